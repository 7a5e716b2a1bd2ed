"""A step as the few parts that an owner chooses, each in words, and the line that says just those."""

import re
from contextlib import suppress
from dataclasses import dataclass

from emptychair.bot.language.syntax import Node
from emptychair.bot.pack.deeds import Doing, deeds_of, piece_names, read_doing
from emptychair.bot.pack.fields import listed
from emptychair.core.errors import UserError
from emptychair.core.reading import Json
from emptychair.editor.cards.clauses import clauses_of
from emptychair.editor.cards.step import read_step
from emptychair.editor.draft import Draft, is_in_own_words
from emptychair.editor.effects import write_effects
from emptychair.editor.reader.forms import source
from emptychair.editor.rows import write_row
from emptychair.editor.text import spaced, unquoted

AT_RANDOM, NO_SPACE = "at random", "in no space"


@dataclass(frozen=True)
class Parts:
    doing: str
    """The deed with its number and its pieces, or the owner's own words."""
    when: str = ""
    limit: str = ""
    where: str = ""
    not_where: str = ""
    first: tuple[str, ...] = ()
    """Preferences, which outrank the column."""
    picking: tuple[str, ...] = ()
    """Whole clauses: the columns and the rows after them, or one that says that there is no column."""
    moves: str = ""
    mark: str = ""
    legal: str = ""
    rolls: bool = False
    effects: str = ""
    is_by_hand: bool = False

    def line(self) -> str:
        clauses = [
            self.doing,
            self.where and f"where {self.where}",
            self.not_where and f"except where {self.not_where}",
            *(f"preferring {row}" for row in self.first),
            *self.picking,
            self.moves,
            self.limit and f"max {self.limit}",
            self.when and f"only if {self.when}",
            self.legal,
            "with Activation rolls" if self.rolls else "",
            {"star": "starred", "white": "with no roll after it"}.get(self.mark, ""),
            "by hand" if self.is_by_hand else "",
            self.effects and f"effect: {self.effects}",
        ]
        return ", ".join(filter(None, clauses))


def parts_of_step(draft: Draft, faction: str, entry: Json, step: Json) -> Parts:
    """Raises UserError if there are no words for one of its tests."""
    doing, implied = _doing(draft, faction, entry, step)
    where, not_where = _places(draft, step.get("where"), implied)
    if step.get("unconfirmed") and "where" in step and not step.get("do"):
        # Its words may end in one that bears on the place, as in "except", so they are put together again.
        doing, where, not_where = f"{step['says']} where {clause_words(draft, step['where'])}", "", ""
    rows = [{"column": row} if isinstance(row, str) else row for row in listed(step.get("column", []))]
    named = next((at for at, row in enumerate(rows) if "column" in row), len(rows))
    picking = [
        f"using {column_words(row['column'])}" if "column" in row else f"ties by {row_words(draft, row)}"
        for row in rows[named:]
    ]
    if step.get("no_space"):
        picking = [NO_SPACE]
    elif not (picking or "heading" in step or step.get("by_hand")):
        picking = [AT_RANDOM]
    table = f" “{step['moves']}”" if "moves" in step and len(draft.pack.moves) > 1 else ""
    is_free = str(step.get("legal")).casefold() == "true"
    legal = (
        "anywhere" if is_free else f"where {clause_words(draft, step['legal'])}" if "legal" in step else ""
    )
    return Parts(
        doing,
        when=clause_words(draft, step["when"], in_space=False) if "when" in step else "",
        limit=clause_words(draft, step["limit"], in_space=False, is_number=True) if "limit" in step else "",
        where=where,
        not_where=not_where,
        first=tuple(row_words(draft, row) for row in rows[:named]),
        picking=tuple(picking),
        moves=f"using Move Priorities{table}" if "moves" in step else "",
        mark=step.get("mark") or "",
        legal=legal and f"allowed {legal}",
        effects=write_effects(draft, step.get("effects", {})),
        is_by_hand=bool(step.get("by_hand")),
    )


def clause_words(draft: Draft, test: object, *, in_space: bool = True, is_number: bool = False) -> str:
    """In quotes if the owner judges it, or if it has words that would begin another clause."""
    text = draft.plainly(test, in_space=in_space, is_number=is_number)
    if text is None:
        raise UserError("no words for it")
    return as_clause(text, is_asked=is_in_own_words(test))


def as_clause(text: str, *, is_asked: bool) -> str:
    is_one_clause = clauses_of(f"where {text}", []).parts == [("where", text)]
    is_plain = is_one_clause and not re.search(r"(?i)[:?]|^(most|fewest|highest|lowest) | only$", text)
    return text if is_plain and not is_asked else f"“{text}”"


def column_words(name: str) -> str:
    name = spaced(name)
    return f"“{name}”" if clauses_of(name, []).verb != name or re.search(r"[:?()\d]", name) else name


def deed_phrase(draft: Draft, activity: str, doing: Doing) -> str:
    """Words that read as this deed, with these pieces and this number."""
    vocabulary = draft.pack.vocabulary
    ways, names = (
        deeds_of(vocabulary, activity)[doing.deed].ways,
        piece_names(vocabulary, draft.table("facts")),
    )
    pieces = " or ".join(draft.pack.facts[id].name for id in doing.pieces if id in draft.pack.facts)
    phrases = []
    for way in ways:
        verb, _, rest = way.partition(" ")
        things = pieces or re.sub(r"^an? " if doing.count else "^$", "", rest)
        if doing.count == "1":
            things = re.sub(r"s\b", "", things)
        phrases.append(" ".join(filter(None, [verb, doing.count, things])))
    # Some pieces have a deed of their own, which comes to the same thing.
    readings = {text: read_doing(vocabulary, activity, text, names) for text in phrases}
    fitting = (
        text for text, read in readings.items() if read == doing or (read and pieces and not read.pieces)
    )
    return next(fitting, phrases[0])


def own_words(draft: Draft, faction: str, title: str, words: str, *, may_be_a_deed: bool = True) -> str:
    """In quotes, unless they say only what is done. Quotes keep the reader out of them."""
    with suppress(UserError):
        again = read_step(draft.trial(), faction, title, words)
        keys = {"says", "heading", "no_space", *(("do", "pieces", "count") if may_be_a_deed else ())}
        if not again.unread and again.step.keys() <= keys and again.step["says"] == words:
            return words
    return "“" + re.sub('[“”"]', "'", unquoted(words)) + "”"


def doing_of(step: Json) -> Doing:
    return Doing(
        step["do"], tuple(listed(step.get("pieces", []))), str(step.get("count", step.get("at_most", "")))
    )


def _doing(draft: Draft, faction: str, entry: Json, step: Json) -> tuple[str, str]:
    """The words for what is done, and any test of the space that they imply. The owner's own come first."""
    says, vocabulary = step.get("says", ""), draft.pack.vocabulary
    if not step.get("do"):
        return own_words(draft, faction, entry["title"], says, may_be_a_deed=False), ""
    doing = doing_of(step)
    read = read_doing(vocabulary, entry["activity"], says, piece_names(vocabulary, draft.table("facts")))
    if read and read == Doing(doing.deed, doing.pieces, doing.count, read.where):
        has_its_place = (
            read.where and "where" in step and draft.parse(read.where) in _conjuncts(draft, step["where"])
        )
        if has_its_place or not read.where:
            return says, read.where
    if step.get("unconfirmed") and not read:
        return says, ""
    return deed_phrase(draft, entry["activity"], doing), ""


def _conjuncts(draft: Draft, test: object) -> list[Node]:
    def flat(node: Node) -> list[Node]:
        return [inner for part in node.parts for inner in flat(part)] if node.op == "and" else [node]

    return flat(draft.parse(str(test)))


def _places(draft: Draft, test: object, implied: str) -> tuple[str, str]:
    """What a space must have, and what rules one out."""
    if test is None:
        return "", ""
    parts = [part for part in _conjuncts(draft, test) if not implied or part != draft.parse(implied)]
    denied = next((part for part in reversed(parts) if part.op == "not"), None)
    wanted = [part for part in parts if part is not denied]
    try:
        return (
            clause_words(draft, source(Node("and", tuple(wanted)) if wanted[1:] else wanted[0]))
            if wanted
            else "",
            clause_words(draft, source(denied.parts[0])) if denied else "",
        )
    except (UserError, IndexError):
        return clause_words(draft, test), ""


def row_words(draft: Draft, row: Json) -> str:
    words = write_row(draft, row)
    if not any(map(is_in_own_words, row.values())) or "“" in words:
        return words
    lead, _, rest = words.partition(" ")
    return f"“{words}”" if "prefer" in row else f"{lead} “{rest}”"
