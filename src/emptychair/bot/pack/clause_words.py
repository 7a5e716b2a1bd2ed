"""An Event's clauses as sentences."""

from collections.abc import Sequence

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.syntax import Node
from emptychair.bot.language.wording import amount as number_words
from emptychair.bot.language.wording import of_a_space, words
from emptychair.bot.pack.clauses import Clause
from emptychair.bot.pack.event_cards import Option
from emptychair.bot.pack.schema import Pack
from emptychair.core.grammar import capitalised, listing

_SINGULARS = {"adversaries": "adversary", "Gandhi": "Gandhi"}


def side_words(pack: Pack, options: Sequence[Option]) -> str:
    return " Or: ".join(option_words(pack, option) for option in options)


def option_words(pack: Pack, option: Option) -> str:
    return " ".join(f"{clause_words(pack, clause)}." for clause in option.in_order)


def clause_words(pack: Pack, clause: Clause) -> str:
    """With no full stop."""
    text = " ".join(filter(None, [_deed(pack, clause, is_whole=True), _place(pack, clause)]))
    if clause.by and clause.do not in ("free", "eligible", "ineligible"):
        text += f" (the choice is for {pack.factions[clause.by].name})"
    if clause.when:
        text = f"if {words(clause.when)}, {text[:1].lower() if clause.do != 'track' else text[:1]}{text[1:]}"
    return capitalised(text.removesuffix("."))


def words_in_a_space(pack: Pack, clause: Clause) -> str:
    """What is done in one of its spaces."""
    return capitalised(_deed(pack, clause, is_whole=False))


def _deed(pack: Pack, clause: Clause, *, is_whole: bool) -> str:
    if clause.pieces:
        return _with_pieces(pack, clause, is_one=clause.is_in_total and not (is_whole or clause.all))
    level = (clause.level or "").replace("_", " ").title()
    factions = [pack.factions[id].name for id in clause.factions or filter(None, [clause.by])]
    who = f"{listing(factions)}: " if factions else ""
    match clause.do:
        case "shift":
            return f"Shift {_amount(clause.count, 'levels')} toward {level}"
        case "set":
            return f"Set to {level}"
        case "mark" | "unmark":
            markers = f"{pack.facts[clause.marker or ''].name} markers"
            amount = f"all {markers}" if clause.all else _amount(clause.count, markers)
            return f"{'Add' if clause.do == 'mark' else 'Remove'} {amount}"
        case "track":
            return _track(pack, clause)
        case "eligible":
            return f"{who}stay Eligible for the next card"
        case "ineligible":
            return f"{who}Ineligible through the next card"
        case "free":
            title = pack.vocabulary.titles.get(clause.activity, clause.activity.replace("_", " ").title())
            extra = " with a Special Activity" if clause.special else ""
            return f"{who}take a free {title or 'Operation'}{extra}"
        case "lasting":
            end = f"the next {pack.symbols.round} Round" if clause.until == "round" else "the game ends"
            return f"Until {end}: {clause.says}"
    return clause.says


def _with_pieces(pack: Pack, clause: Clause, *, is_one: bool) -> str:
    kinds = _kinds(pack, clause.pieces)
    if clause.all:
        amount = f"all {listing(kinds)}"
    elif is_one or _is_one(clause.count):
        amount = listing([_singular(kind) for kind in kinds], joiner="or")
        amount = amount if amount == "Gandhi" else f"1 {amount}"
    else:
        amount = _amount(clause.count, listing(kinds, joiner="or"))
    if clause.up_to and not (is_one or clause.spaces):
        amount = f"up to {amount}"
    verb = "send" if clause.do == "remove" and clause.to_box else clause.do
    text = f"{capitalised(verb)} {amount}"
    if clause.into:
        text += f" with {listing(_kinds(pack, clause.into), joiner='or')}"
    if clause.from_box:
        text += f" from {_box(clause.from_box)}"
    if clause.origin or clause.from_adjacent:
        noun, origin = _kind_of_space(clause.origin)
        text += f" from {'adjacent ' if clause.from_adjacent else ''}{_called('spaces', noun)}"
        text += _that(origin, "spaces")
    if clause.to_box:
        text += f" to {_box(clause.to_box)}"
    return text


def _track(pack: Pack, clause: Clause) -> str:
    assert clause.count
    name, amount = pack.facts[clause.track or ""].name, number_words(clause.count)
    if clause.sets:
        return f"{name} goes to {amount}"
    if clause.to_track:
        return f"Move {amount} from {name} to {pack.facts[clause.to_track].name}"
    is_a_loss = amount.startswith(("-", "−"))
    return f"{name} {'−' if is_a_loss else '+'}{amount.lstrip('-− ')}"


def _place(pack: Pack, clause: Clause) -> str:
    is_placed = clause.where or clause.named or clause.near or clause.spaces
    if clause.do == "change" or not (clause.is_in_spaces or is_placed):
        return ""
    lead = {"move": "to", "remove": "from", "unmark": "from"}.get(clause.do, "in")
    if clause.named and not clause.near:
        names = listing(clause.named, 12, joiner="and" if clause.each else "or")
        return f"{lead} {names}{_if_it(clause.where)}"
    if clause.near == "same" and not clause.named:
        return f"{'from ' if lead == 'from' else ''}there{_if_it(clause.where)}"
    noun, where = _kind_of_space(clause.where)
    spaces = _how_many_spaces(clause)
    test, spaces = _that(where, spaces), _called(spaces, noun)
    if clause.near:
        beside = listing(clause.named, joiner="or") or "there"
        spaces += f" {'next to' if clause.near == 'adjacent' else 'in or next to'} {beside}"
    if clause.is_in_total and not (clause.where or clause.near):
        return "anywhere" if lead == "in" else "from anywhere"
    return f"{lead} {spaces}{test}"


def _kind_of_space(test: Expression | None) -> tuple[str, Expression | None]:
    """The noun for its spaces, such as "City", and what else a test asks of them."""
    parts = [] if test is None else test.parts if test.node.op == "and" else [test]
    for part in parts:
        if part.node.op == "term" and (said := of_a_space(part)).startswith("is a "):
            rest = tuple(other.node for other in parts if other is not part)
            node = Node("and", rest) if len(rest) > 1 else next(iter(rest), None)
            return said.removeprefix("is a "), Expression(node, part.vocabulary) if node else None
    return "space", test


def _called(spaces: str, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("ty") else f"{noun}s"
    return spaces.replace("spaces", plural) if spaces.endswith("spaces") else spaces.replace("space", noun)


def _that(test: Expression | None, spaces: str) -> str:
    return f" that {of_a_space(test, plural=spaces.endswith('spaces'))}" if test else ""


def _if_it(test: Expression | None) -> str:
    return f", if it {of_a_space(test)}" if test else ""


def _how_many_spaces(clause: Clause) -> str:
    if clause.each or (clause.is_in_total and clause.all):
        return "each space"
    if clause.is_in_total and not _is_one(clause.count):
        return "any spaces"
    if _is_one(clause.spaces):
        return "a space"
    number = f"{'up to ' if clause.up_to else ''}{_amount(clause.spaces, 'spaces')}"
    return number if clause.do == "free" else f"each of {number}"


def _amount(count: Expression | None, plural: str) -> str:
    if count is None or _is_one(count):
        return f"1 {_singular(plural)}"
    if count.node.op in ("number", "dice"):
        return f"{count.node.name} {plural}"
    return f"as many {plural} as {number_words(count)}"


def _is_one(count: Expression | None) -> bool:
    return count is None or (count.node.op, count.node.name) == ("number", "1")


def _kinds(pack: Pack, ids: Sequence[str]) -> list[str]:
    return [pack.facts[id].name for id in ids]


def _singular(plural: str) -> str:
    *start, last = plural.split()
    return " ".join([*start, _SINGULARS.get(last, last.removesuffix("s"))])


def _box(id: str) -> str:
    return id.replace("_", " ").title().replace(" Of ", " of ")
