"""Brings a file of format 1 up to format 2.

Format 1 kept an owner's steps, activities and pieces as English, which play then read. Here they are read for
the last time. Whatever is not shaped as it should be is left for the checks that follow.
"""

import re
from collections.abc import Iterator
from copy import deepcopy

from emptychair.bot.language.english import words_of
from emptychair.bot.language.headings import heading_among
from emptychair.bot.language.vocabulary import Vocabulary
from emptychair.bot.pack.deeds import Doing, activity_titled, deeds_of, piece_names, read_doing
from emptychair.bot.pack.implied import default_heading, ranked_by_total
from emptychair.bot.pack.priorities import PIECE_LISTS
from emptychair.bot.pack.raw import table_at, tables_in
from emptychair.core.names import slug
from emptychair.core.reading import Json

_SKIPPED_IN_FORMAT_1 = {"a", "an", "the", "one", "marker", "markers", "up", "to"}
_TERMS_OF_A_MODEL = "space_units", "space_terms", "spaces", "space_constants", "roles", "cards", "card_terms"
_CHANGES_A_PLACE = re.compile(
    r"not|never|no|nor|except|but|unless|than|first|last|even|also|or|and|then|best|possible"
    r"|\w*where|\w+ly|\w+ing|don't|avoid|skip|prefer|outside|away|apart|save"
)
"""A last word that turns the sense of the "in …" or "where …" that followed it."""


def from_format_1(file: Json, whole: Json, vocabulary: Vocabulary) -> Json:
    """One file in format 2. `whole` is the pack so far, with that file and its fellows on top."""
    file = deepcopy(file)
    if "format" in file:
        file["format"] = 2
    if "outputs" in table_at(file, "foresight"):
        # A model without terms of its own must not inherit any, since they go with other weights.
        file["foresight"] = {key: [] for key in _TERMS_OF_A_MODEL} | file["foresight"]
    if vocabulary.activities and not vocabulary.had_words_in_format_1:
        # This game's packs have always named its rules by their ids.
        return file
    file.pop("wordings", None)
    for owner, instructions in tables_in(file, "instructions").items():
        for name, entry in tables_in(instructions).items():
            _instruction(entry, table_at(whole, "instructions", owner, name), whole, vocabulary)
    for row in _rows(file):
        row |= ranked_by_total(row, whole)
    _priorities(file, whole)
    if not table_at(whole, "moves") and any(step.get("moves") == "moves" for step in _steps(file)):
        file["moves"] = {"moves": {"origin_column": []}}
    return file


def _instruction(entry: Json, merged: Json, whole: Json, vocabulary: Vocabulary) -> None:
    if isinstance(title := entry.get("activity"), str):
        entry |= {"activity": activity_titled(vocabulary, title), "title": title}
        if "steps" not in entry and (inherited := _listed_tables(merged.get("steps"))):
            # The deeds of these steps were those of another activity.
            entry["steps"] = [_as_words(step) for step in inherited]
    activity = str(entry.get("activity", merged.get("activity", "")))
    if activity:
        entry.pop("during", None)
    title = str(entry.get("title", merged.get("title", vocabulary.titles.get(activity, ""))))
    for step in _listed_tables(entry.get("steps")):
        if isinstance(step.get("do"), str):
            _Step(step, activity, title, whole, vocabulary).upgrade()


def _as_words(step: Json) -> Json:
    kept = {key: value for key, value in step.items() if key not in ("pieces", "count", "says")}
    return deepcopy(kept) | {"do": step.get("says", step.get("do"))}


class _Step:
    def __init__(self, step: Json, activity: str, title: str, whole: Json, vocabulary: Vocabulary) -> None:
        self._step, self._activity, self._title = step, activity, title
        self._whole, self._vocabulary = whole, vocabulary
        self._words: str = step.pop("do")
        self._deeds = deeds_of(vocabulary, activity)

    def upgrade(self) -> None:
        step, words = self._step, self._words
        step["says"] = words
        if step.get("roll") is False:
            del step["roll"]
            step["mark"] = "star"
        last = words.casefold().split()[-1:]
        if "where" in step and last and last != ["only"] and _CHANGES_A_PLACE.fullmatch(last[0]):
            step["unconfirmed"] = True
        if doing := self._doing():
            self._take(doing)
        if step.pop("by_heading", False) is True:
            step["heading"] = default_heading(step, self._title)

    def _doing(self) -> Doing | None:
        """What the words mean now. The step is unconfirmed if that is not what was played."""
        answered = table_at(self._whole, "wordings", self._activity).get(self._words)
        if answered == "":
            return None
        played = answered if isinstance(answered, str) and answered in self._deeds else self._deed_matched()
        number = found[0] if (found := re.search(r"\d+", self._words)) else ""
        names = piece_names(self._vocabulary, _facts(self._whole))
        doing = read_doing(self._vocabulary, self._activity, self._words, names)
        if not played:
            return doing
        if doing is None:
            self._step["unconfirmed"] = True
            return Doing(played)
        deed = self._deeds[doing.deed]
        # Where a deed's own wording names the pieces that it places, a faction has no others to place.
        is_narrower = doing.pieces and not (deed.count == "any" and heading_among(deed.ways, self._words))
        is_counted_anew = deed.count == "any" and doing.count != number
        if doing.deed != played or is_narrower or is_counted_anew or self._adds_a_place(doing):
            self._step["unconfirmed"] = True
        return doing

    def _deed_matched(self) -> str:
        """As play matched the words in format 1."""

        def gist(words: str) -> list[str]:
            kept = (word for word in slug(words).split("-") if word not in _SKIPPED_IN_FORMAT_1)
            return [word.removesuffix("s") for word in kept if not word.isdecimal()]

        wanted = gist(self._words)
        return next((deed for deed, its in self._deeds.items() if wanted in map(gist, its.ways)), "")

    def _adds_a_place(self, doing: Doing) -> bool:
        if self._step.get("column") == self._words:
            # The line was only "using" that column, which says nothing of the outcome.
            return False
        return bool(doing.where) and words_of(doing.where) != words_of(str(self._step.get("where", "")))

    def _take(self, doing: Doing) -> None:
        step = self._step
        step["do"] = doing.deed
        if doing.pieces:
            step["pieces"] = list(doing.pieces)
        if self._adds_a_place(doing):
            step["where"] = f"({step['where']}) and {doing.where}" if "where" in step else doing.where
        if doing.deed == "move":
            step.setdefault("moves", next(iter(table_at(self._whole, "moves")), "moves"))
            if doing.count.isdecimal():
                step.setdefault("at_most", int(doing.count))
            return
        for key in ("moves", "origins", "useful_origins_only", "until", "at_most", "repeat", "in_place"):
            step.pop(key, None)
        if doing.count:
            step["count"] = doing.count


def _facts(whole: Json) -> dict[str, Json]:
    """Those whose names can be read."""
    return {
        id: fact
        for id, fact in tables_in(whole, "facts").items()
        if isinstance(also := fact.get("also", []), list)
        and all(isinstance(name, str) for name in (fact.get("name"), *also))
    }


def _priorities(file: Json, whole: Json) -> None:
    ids = {fact["name"]: id for id, fact in _facts(whole).items() if fact.get("about", "space") == "space"}
    for lists in tables_in(file, "priorities").values():
        for key in PIECE_LISTS:
            if isinstance(names := lists.get(key), list) and all(isinstance(name, str) for name in names):
                lists[key] = [ids.get(heading_among(ids, name) or "", name) for name in names]


def _listed_tables(value: object) -> list[Json]:
    return [one for one in (value if isinstance(value, list) else [value]) if isinstance(one, dict)]


def _steps(file: Json) -> Iterator[Json]:
    for instructions in tables_in(file, "instructions").values():
        for entry in tables_in(instructions).values():
            yield from _listed_tables(entry.get("steps"))


def _rows(file: Json) -> Iterator[Json]:
    columns = [column for own in tables_in(file, "columns").values() for column in own.values()]
    columns += [step.get("column") for step in _steps(file)]
    columns += [table.get("origin_column") for table in tables_in(file, "moves").values()]
    return (row for column in columns for row in _listed_tables(column))
