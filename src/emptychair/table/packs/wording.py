"""The entries of a pack, and the changes between its versions, in a player's words."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from difflib import SequenceMatcher
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from emptychair.bot.pack.loading import parse_toml
from emptychair.bot.pack.schema import Pack
from emptychair.core.errors import UserError
from emptychair.core.grammar import capitalised, listing
from emptychair.core.reading import Json, decode
from emptychair.editor.entry_words import EntryWords, entry_words
from emptychair.games.registry import installed_games
from emptychair.table.packs.entries import Entry, compare
from emptychair.table.packs.merging import WaitingCopy
from emptychair.table.packs.stored_pack import StoredPack, in_newest_format
from emptychair.table.packs.toml_edits import Place

_MOST_NAMED = 4
_MOST_LETTERS = 120
_MOST_LINES = 8
"""Of a longer entry, only the lines that differ are shown, with their neighbours."""


def words_for(pack: Pack, place: Place) -> EntryWords:
    own = installed_games()[pack.game].entry_words(pack, place)
    return EntryWords(*own) if own else entry_words(pack, place)


class Line(NamedTuple):
    text: str
    """Empty where only the other copy has lines."""
    differs: bool


class Difference(NamedTuple):
    place: Place
    title: str
    mine: list[Line]
    theirs: list[Line]


def differences(copy: WaitingCopy) -> list[Difference]:
    """Raises UserError if either copy is not a sound pack."""
    mine, theirs = copy.pack.checked(copy.pack.text().encode()), copy.pack.checked(copy.content)
    found = []
    for entry in copy.differing:
        here, there = words_for(mine, entry.place), words_for(theirs, entry.place)
        title = here.title if entry.is_in_mine else there.title
        sides = map(_shortened, _marked(here.lines, there.lines))
        found.append(Difference(entry.place, capitalised(title), *sides))
    return found


def _marked(one: list[str], other: list[str]) -> tuple[list[Line], list[Line]]:
    first: list[Line] = []
    second: list[Line] = []
    for kind, start, end, other_start, other_end in SequenceMatcher(None, one, other).get_opcodes():
        first += (Line(text, kind != "equal") for text in one[start:end])
        second += (Line(text, kind != "equal") for text in other[other_start:other_end])
        if kind != "equal" and one and other and (start == end or other_start == other_end):
            (first if start == end else second).append(Line("", True))
    return first, second


def _shortened(lines: list[Line]) -> list[Line]:
    if len(lines) <= _MOST_LINES or not any(line.differs for line in lines):
        return lines
    shown: list[Line] = []
    for index, line in enumerate(lines):
        if any(near.differs for near in lines[max(index - 1, 0) : index + 3]):
            shown.append(line)
        elif not shown or shown[-1].text != "…":
            shown.append(Line("…", False))
    return shown


class Version(NamedTuple):
    number: int | None
    """None for the pack as it is now."""
    made: datetime | None
    changes: list[str]
    """From the version before it, in sentences."""


def versions_of(stored: StoredPack, start: int, most: int) -> list[Version]:
    """The latest first, beginning with the pack as it is now unless that is deleted."""
    earlier = list(stored.versions().items())
    files = [(None, stored.path), *earlier] if stored.exists() else earlier

    @cache
    def loaded(path: Path) -> Pack | None:
        with suppress(UserError, OSError):
            return stored.checked(_content(stored, path))
        return None

    found = []
    for index, (number, path) in islice(enumerate(files), start, start + most):
        before = files[index + 1][1] if index + 1 < len(files) else None
        old, new = _data(stored, before) if before else {}, _data(stored, path)
        entries = compare(old or {}, new or {})
        # Only an entry that was changed or removed needs the words of the versions themselves.
        is_just_added = not any(entry.is_in_mine for entry in entries)
        pack = (is_just_added and loaded(files[0][1])) or loaded(path)
        if new is None or pack is None:
            changes = ["This version cannot be read."]
        else:
            old_pack = None if is_just_added or not before else loaded(before)
            changes = list(_changes(entries, old_pack, pack)) or [_no_change(old, new)]
        # A version's file was written when the next took its place.
        made = datetime.fromtimestamp(before.stat().st_mtime) if before else None
        found.append(Version(number, made, changes))
    return found


def _content(stored: StoredPack, path: Path) -> bytes:
    return stored.text().encode() if path == stored.path else path.read_bytes()


def _data(stored: StoredPack, path: Path) -> Json | None:
    with suppress(UserError, OSError):
        return parse_toml(in_newest_format(stored.shelf, decode(_content(stored, path))))
    return None


def _changes(entries: list[Entry], old: Pack | None, new: Pack) -> Iterator[str]:
    """The entries compare the older version, as mine, with the newer."""
    entries = sorted((one for one in entries if one.is_worth_naming), key=lambda one: one.place[0] != "cards")
    changed = [entry for entry in entries if entry.is_in_mine and entry.is_news]
    removed = [entry for entry in entries if entry.is_in_mine and not entry.is_in_theirs]
    added = [entry for entry in entries if entry.is_in_theirs and not entry.is_in_mine]
    marked = [entry for entry in entries if entry.is_in_mine and entry.is_in_theirs and not entry.is_news]
    if added:
        yield f"Added {_titles(new, added)}."
    if old and len(changed) <= _MOST_NAMED:
        yield from (_change(words_for(old, entry.place), words_for(new, entry.place)) for entry in changed)
    elif changed:
        yield f"Changed {_titles(new, changed)}."
    if removed:
        yield f"Removed {_titles(old or new, removed)}."
    if marked and not (added or changed or removed):
        yield f"Changed how much is confirmed of {_titles(new, marked)}."


def _change(old: EntryWords, new: EntryWords) -> str:
    went, came = map(_quoted_differences, _marked(old.lines, new.lines))
    if came and went:
        return f"Changed {new.title}: {came} in place of {went}."
    if came or went:
        return f"Changed {new.title}: added {came}." if came else f"Changed {new.title}: took out {went}."
    return f"Changed {new.title}."


def _quoted_differences(lines: list[Line]) -> str:
    text = "; ".join(line.text.strip() for line in lines if line.differs and line.text)
    if len(text) > _MOST_LETTERS:
        text = text[:_MOST_LETTERS] + "…"
    return f"“{text}”" if text else ""


def _titles(pack: Pack, entries: list[Entry]) -> str:
    """Several parts of one Event go by the Event's name."""
    places = [entry.place for entry in entries]
    if len(places) > 1:
        places = list(dict.fromkeys(place[:2] if place[0] == "event_cards" else place for place in places))
    if len(places) <= _MOST_NAMED:
        return listing([words_for(pack, place).title for place in places], _MOST_NAMED)
    first = [words_for(pack, place).title for place in places[: _MOST_NAMED - 1]]
    return f"{len(places)} entries, among them {listing(first)}"


def _no_change(old: Json | None, new: Json) -> str:
    return (
        "Changed only its comments or its layout." if old and compare(new, {}) else "Nothing was entered yet."
    )
