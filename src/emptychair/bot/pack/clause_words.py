"""An Event's clauses as sentences."""

import re
from collections.abc import Sequence

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.syntax import Node
from emptychair.bot.language.wording import amount as number_words
from emptychair.bot.language.wording import of_a_space, words
from emptychair.bot.pack.clauses import Clause
from emptychair.bot.pack.event_cards import Option
from emptychair.bot.pack.schema import Pack
from emptychair.core.grammar import capitalised, listing, with_article

Phrases = list[tuple[str, str]]
"""The words of a sentence in order, each run with the part of the clause that it says."""
_NEAR = {"adjacent": "next to", "around": "in or next to", "elsewhere": "other than"}


def side_words(pack: Pack, options: Sequence[Option]) -> str:
    return " Or: ".join(option_words(pack, option) for option in options)


def option_words(pack: Pack, option: Option) -> str:
    return " ".join(f"{clause_words(pack, clause)}." for clause in option.in_order)


def clause_words(pack: Pack, clause: Clause) -> str:
    """With no full stop."""
    return _joined(clause_phrases(pack, clause)).removesuffix(".")


def words_in_a_space(pack: Pack, clause: Clause) -> str:
    """What is done in one of its spaces."""
    return capitalised(_joined(_deed(pack, clause, is_whole=False)))


def clause_phrases(pack: Pack, clause: Clause) -> Phrases:
    (part, first), *rest = [*_deed(pack, clause, is_whole=True), ("where", _place(clause))]
    if clause.by and clause.do not in ("free", "eligible", "ineligible"):
        rest.append(("by", f"(the choice is for {pack.factions[clause.by].name})"))
    if not clause.when:
        start = [(part, capitalised(first))]
    else:
        is_a_name = part in ("track", "by", "factions")
        lowered = first if is_a_name else first[:1].lower() + first[1:]
        start = [("when", f"If {words(clause.when)},"), (part, lowered)]
    return [(part, text) for part, text in (*start, *rest) if text]


def level_name(id: str) -> str:
    return id.replace("_", " ").title()


def box_name(id: str) -> str:
    return id.replace("_", " ").title().replace(" Of ", " of ")


def plural_of(noun: str) -> str:
    return f"{noun[:-1]}ies" if noun.endswith("ty") else f"{noun}s"


def _joined(phrases: Phrases) -> str:
    return " ".join(text for _, text in phrases if text)


def _deed(pack: Pack, clause: Clause, *, is_whole: bool) -> Phrases:
    if clause.pieces:
        return _with_pieces(pack, clause, is_one=clause.is_in_total and not (is_whole or clause.all))
    level = level_name(clause.level or "")
    factions = [pack.factions[id].name for id in clause.factions or filter(None, [clause.by])]
    who = [("by" if clause.do == "free" else "factions", f"{listing(factions)}:")] if factions else []
    match clause.do:
        case "shift":
            return [("do", "Shift"), ("count", _amount(clause.count, "levels")), ("level", f"toward {level}")]
        case "set":
            return [("do", "Set"), ("level", f"to {level}")]
        case "mark" | "unmark":
            markers = f"{pack.facts[clause.marker or ''].name} markers"
            amount = [("count", "all"), ("marker", markers)]
            verb = "Add" if clause.do == "mark" else "Remove"
            return [("do", verb), *(amount if clause.all else _so_many(clause.count, "marker", markers))]
        case "track":
            return _track(pack, clause)
        case "eligible":
            text = "become Eligible at once" if clause.at_once else "stay Eligible for the next card"
            return [*who, ("do", text)]
        case "ineligible":
            return [*who, ("do", "Ineligible through the next card")]
        case "free":
            title = pack.vocabulary.titles.get(clause.activity, clause.activity.replace("_", " ").title())
            extra = " with a Special Activity" if clause.special else ""
            return [*who, ("do", "take a free"), ("activity", f"{title or 'Operation'}{extra}")]
        case "lasting":
            end = f"the next {pack.symbols.round} Round" if clause.until == "round" else "the game ends"
            return [("until", f"Until {end}:"), ("says", clause.says)]
    return [("says", clause.says)]


def _with_pieces(pack: Pack, clause: Clause, *, is_one: bool) -> Phrases:
    kinds = _kinds(pack, clause.pieces)
    if clause.all:
        amount = [("count", "all"), ("pieces", listing(kinds))]
    elif is_one or _is_one(clause.count):
        is_unique = all(pack.facts[id].is_flag for id in clause.pieces)
        one = listing([_singular(kind) for kind in kinds], joiner="or")
        amount = [("count", "" if is_unique else "1"), ("pieces", one)]
    else:
        amount = _so_many(clause.count, "pieces", listing(kinds, joiner="or"))
    verb = "send" if clause.do == "remove" and clause.to_box else clause.do
    may_stop = clause.up_to and not (is_one or clause.spaces)
    phrases = [("do", capitalised(verb)), ("up_to", "up to" if may_stop else ""), *amount]
    if clause.into:
        is_single = is_one or (_is_one(clause.count) and not clause.all)
        phrases.append(("into", _into(_kinds(pack, clause.into), clause.for_each, is_single=is_single)))
    if clause.from_box:
        phrases.append(("from_box", f"from {box_name(clause.from_box)}"))
    if clause.origin or clause.from_adjacent:
        noun, origin = _kind_of_space(clause.origin)
        spaces = f"{'adjacent ' if clause.from_adjacent else ''}{_called('spaces', noun)}"
        phrases.append(("origin", f"from {spaces}{_that(origin, 'spaces')}"))
    if clause.to_box:
        phrases.append(("to_box", f"to {box_name(clause.to_box)}"))
    return phrases


def _into(kinds: Sequence[str], for_each: int, *, is_single: bool) -> str:
    if for_each > 1:
        return f"with {for_each} {listing(kinds, joiner='or')}{'' if is_single else ' each'}"
    if is_single:
        return f"with 1 {listing([_singular(kind) for kind in kinds], joiner='or')}"
    return f"with {listing(kinds, joiner='or')}"


def _track(pack: Pack, clause: Clause) -> Phrases:
    assert clause.count
    name, amount = pack.facts[clause.track or ""].name, number_words(clause.count)
    if clause.sets:
        return [("track", name), ("count", f"goes to {amount}")]
    if clause.to_track:
        to = pack.facts[clause.to_track].name
        return [("do", "Move"), ("count", amount), ("track", f"from {name}"), ("to_track", f"to {to}")]
    size = amount.removeprefix("0 less ").lstrip("-− ")
    rises = size == amount
    if size.isdecimal():
        return [("track", name), ("count", f"{'+' if rises else '−'}{size}")]
    return [("track", name), ("count", f"goes {'up' if rises else 'down'} by {size}")]


def _place(clause: Clause) -> str:
    is_placed = clause.where or clause.named or clause.near or clause.spaces or clause.each
    if clause.do == "change" or not (clause.is_in_spaces or is_placed):
        return ""
    lead = {"move": "to", "remove": "from", "unmark": "from"}.get(clause.do, "in")
    if clause.named and clause.near in (None, "same"):
        is_everywhere = clause.each or (clause.is_in_total and clause.all)
        names = listing(clause.named, 12, joiner="and" if is_everywhere else "or")
        some = "" if _is_one(clause.spaces) else f"{_how_many_spaces(clause)} among "
        return f"{lead} {some}{names}{_if_it(clause.where)}"
    if clause.near == "same":
        if clause.spaces:
            return f"{lead} {number_words(clause.spaces)} of those spaces{_if_it(clause.where)}"
        return f"{'from ' if lead == 'from' else ''}there{_if_it(clause.where)}"
    noun, where = _kind_of_space(clause.where)
    spaces = _how_many_spaces(clause)
    test, spaces = _that(where, spaces), _called(spaces, noun)
    if clause.near:
        joiner = "and" if clause.near == "elsewhere" else "or"
        spaces += f" {_NEAR[clause.near]} {listing(clause.named, 12, joiner=joiner) or 'that'}"
    if clause.is_in_total and not (clause.where or clause.near):
        return "anywhere" if lead == "in" else "from anywhere"
    return f"{lead} {spaces}{test}"


def _kind_of_space(test: Expression | None) -> tuple[str, Expression | None]:
    """The noun for its spaces, such as "City", and what else a test asks of them."""
    parts = [] if test is None else test.parts if test.node.op == "and" else [test]
    for part in parts:
        kinds = part.parts if part.node.op == "or" else [part]
        nouns = [re.fullmatch("is an? (.+)", of_a_space(kind)) for kind in kinds if kind.node.op == "term"]
        if len(nouns) == len(kinds) and all(nouns):
            said = " or ".join(noun[1] for noun in nouns if noun)
            rest = tuple(other.node for other in parts if other is not part)
            node = Node("and", rest) if len(rest) > 1 else next(iter(rest), None)
            return said, Expression(node, part.vocabulary) if node else None
    return "space", test


def _called(spaces: str, noun: str) -> str:
    if "spaces" in spaces:
        return spaces.replace("spaces", " or ".join(map(plural_of, noun.split(" or "))), 1)
    return with_article(noun) if spaces == "a space" else spaces.replace("space", noun)


def _that(test: Expression | None, spaces: str) -> str:
    """Says "without Bases" for "that has no Bases", where a test is only of what a space has."""
    if not test:
        return ""
    said = [of_a_space(part) for part in (test.parts if test.node.op == "and" else [test])]
    if all(re.fullmatch(r"has ((?!\b(is|has|or)\b).)+", one) for one in said):
        return (
            f" {listing([one.replace('has no ', 'without ', 1).replace('has ', 'with ', 1) for one in said])}"
        )
    return f" that {of_a_space(test, plural='spaces' in spaces)}"


def _if_it(test: Expression | None) -> str:
    return f", if it {of_a_space(test)}" if test else ""


def _how_many_spaces(clause: Clause) -> str:
    if clause.each or (clause.is_in_total and clause.all):
        return "each space"
    if clause.is_in_total and not _is_one(clause.count):
        return "any spaces"
    if clause.do == "free" and not clause.spaces:
        return "any spaces"
    if _is_one(clause.spaces):
        return "up to 1 space" if clause.up_to and clause.spaces else "a space"
    bound = "up to " if clause.up_to else "exactly " if clause.exactly else ""
    number = f"{bound}{_amount(clause.spaces, 'spaces')}"
    return number if clause.do == "free" else f"each of {number}"


def _amount(count: Expression | None, plural: str) -> str:
    return _joined(_so_many(count, "", plural))


def _so_many(count: Expression | None, part: str, plural: str) -> Phrases:
    if count is None or _is_one(count):
        return [("count", "1"), (part, _singular(plural))]
    if count.node.op in ("number", "dice"):
        return [("count", count.node.name), (part, plural)]
    return [("count", "as many"), (part, plural), ("count", f"as {number_words(count)}")]


def _is_one(count: Expression | None) -> bool:
    return count is None or (count.node.op, count.node.name) == ("number", "1")


def _kinds(pack: Pack, ids: Sequence[str]) -> list[str]:
    return [pack.facts[id].name for id in ids]


def _singular(plural: str) -> str:
    return re.sub(r"(?<!s)s$", "", re.sub(r"ies$", "y", plural))
