"""Saved games in one SQLite file. Turns form a tree, so going back never deletes."""

import json
import time
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from emptychair.core.errors import UserError, quoted, unknown
from emptychair.core.files import using
from emptychair.core.reading import Json
from emptychair.table.saves import backups
from emptychair.table.saves.database import Database
from emptychair.table.saves.shapes import has_shape

MAX_NAME = 100


class StaleError(UserError):
    """The game has changed since it was read, in another window or process."""


class DamagedTurnError(UserError):
    """One turn of a game is missing or cannot be read."""


class Saved(NamedTuple):
    id: int
    name: str
    game: str
    pack: str
    head: int
    """The turn whose snapshot the game stands on."""
    revision: int
    updated: float


class Turn(NamedTuple):
    id: int
    parent: int | None
    kind: str
    headline: str
    margins: dict[str, int]
    answers: list[Any]
    pack_version: str
    onward: Json
    """How far play has gone on from here: the unfinished turn's answers, and the child last visited."""


class Contents(NamedTuple):
    snapshot: Json
    report: Json
    trace: list[Json]


_TURN = "id, parent, kind, headline, margins, answers, pack_version, onward"


def _damaged(saved: Saved, id: int) -> DamagedTurnError:
    return DamagedTurnError(f"turn {id} of {quoted(saved.name)} is damaged")


def _field(saved: Saved, id: int, name: str, text: str) -> Any:
    with suppress(ValueError, TypeError, RecursionError):
        if has_shape(name, value := json.loads(text)):
            return value
    raise _damaged(saved, id)


def _turn(saved: Saved, row: Any) -> Turn:
    id, parent, kind, headline, margins, answers, pack_version, onward = row
    is_linked = isinstance(parent, int) and 0 <= parent < id if id else parent is None
    if not (is_linked and all(isinstance(text, str) for text in (kind, headline, pack_version))):
        raise _damaged(saved, id)
    margins, answers = _field(saved, id, "margins", margins), _field(saved, id, "answers", answers)
    return Turn(
        id, parent, kind, headline, margins, answers, pack_version, _field(saved, id, "onward", onward)
    )


def is_a_time(value: object) -> bool:
    """Whether it is a number of seconds that every system can show as a date."""
    return isinstance(value, float) and 86_400 < value < 2**34


def clean_name(name: str) -> str:
    """A game's name is only text, but it must be text that can be shown and typed again."""
    name = unicodedata.normalize("NFC", name).strip()
    if not name or len(name) > MAX_NAME:
        raise UserError(f"a game's name needs 1 to {MAX_NAME} characters")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise UserError(f"a game's name cannot hold control characters: {quoted(name)}")
    return name


class Store(Database):
    def games(self) -> list[Saved]:
        """Most recently played first."""
        return [Saved(*row) for row in self._rows("SELECT * FROM games ORDER BY updated DESC, id DESC")]

    def find(self, name: str) -> Saved:
        for row in self._rows("SELECT * FROM games WHERE name = ?", clean_name(name)):
            return Saved(*row)
        raise UserError(unknown("saved game", name, [saved.name for saved in self.games()]))

    def free_name(self, name: str) -> str:
        """The name as it would be stored. Raises UserError if it is taken or cannot be one."""
        name = clean_name(name)
        self._require_free(name)
        return name

    def get(self, id: int) -> Saved:
        for row in self._rows("SELECT * FROM games WHERE id = ?", id) if 0 <= id < 2**63 else ():
            return Saved(*row)
        raise UserError("that game has been deleted")

    def headline(self, saved: Saved) -> str:
        """Of the turn that the game stands after. One damaged game must not keep the others off a list."""
        try:
            return self.turn(saved, saved.head).headline
        except DamagedTurnError:
            return "Its last turn is damaged, so it will open at the last good one"

    def turn(self, saved: Saved, id: int) -> Turn:
        return _turn(saved, self._one(f"SELECT {_TURN} FROM turns WHERE game = ? AND id = ?", saved, id))

    def turns(self, saved: Saved) -> list[Turn]:
        rows = self._rows(f"SELECT {_TURN} FROM turns WHERE game = ? ORDER BY id", saved.id)
        return [_turn(saved, row) for row in rows]

    def parents(self, saved: Saved) -> dict[int, object]:
        """By turn, and unchecked."""
        return dict(self._rows("SELECT id, parent FROM turns WHERE game = ? ORDER BY id", saved.id))

    def children(self, saved: Saved, id: int) -> list[Turn]:
        # Without statistics, SQLite would rather go through all of a game's turns.
        query = f"SELECT {_TURN} FROM turns INDEXED BY turns_by_parent WHERE game = ? AND parent = ?"
        return [_turn(saved, row) for row in self._rows(query, saved.id, id)]

    def next_turn_id(self, saved: Saved) -> int:
        return int(self._rows("SELECT coalesce(max(id), 0) + 1 FROM turns WHERE game = ?", saved.id)[0][0])

    def part(self, saved: Saved, id: int, name: str) -> Any:
        """One field of a turn's `Contents`."""
        assert name in Contents._fields
        query = f"SELECT {name} FROM records WHERE game = ? AND turn = ?"
        return _field(saved, id, name, self._one(query, saved, id)[0])

    def moments(self, saved: Saved) -> dict[int, float]:
        """When each turn was played, where that is known."""
        rows = self._rows("SELECT turn, played FROM moments WHERE game = ?", saved.id)
        return {turn: played for turn, played in rows if is_a_time(played)}

    def set_moments(self, saved: Saved, moments: dict[int, float]) -> None:
        with self.transaction():
            for turn, played in moments.items():
                self._rows("REPLACE INTO moments VALUES (?, ?, ?)", saved.id, turn, played)

    def packs(self) -> dict[str, bytes]:
        """The files of the owner's packs, which only a backup holds."""
        if not self._rows("SELECT 1 FROM sqlite_master WHERE name = 'packs'"):
            return {}
        return {str(name): data for name, data in self._rows("SELECT * FROM packs") if type(data) is bytes}

    def asked(self, saved: Saved) -> str | None:
        return next(
            (row[0] for row in self._rows("SELECT standing FROM asked WHERE game = ?", saved.id)), None
        )

    def lines(self, saved: Saved) -> list[tuple[int, str, str]]:
        """Those that are not closed, each with its number and its state."""
        query = "SELECT id, state, entry FROM lines WHERE game = ? AND state != 'closed' ORDER BY id"
        return self._rows(query, saved.id)

    def lines_since(self, saved: Saved, id: int) -> list[tuple[int, str, str]]:
        """The same for all that come after one line, whatever their state."""
        query = "SELECT id, state, entry FROM lines WHERE game = ? AND id > ? ORDER BY id"
        return self._rows(query, saved.id, id)

    def last_line(self, saved: Saved) -> int:
        return int(self._rows("SELECT coalesce(max(id), 0) FROM lines WHERE game = ?", saved.id)[0][0])

    def add_lines(self, saved: Saved, asked: str, lines: Iterable[tuple[str, str]]) -> None:
        with self.transaction():
            self._rows("REPLACE INTO asked VALUES (?, ?)", saved.id, asked)
            for id, line in enumerate(lines, self.last_line(saved) + 1):
                self._rows("INSERT INTO lines VALUES (?, ?, ?, ?)", saved.id, id, *line)

    def mark_lines(self, saved: Saved, ids: Iterable[int], state: str) -> None:
        with self.transaction():
            for id in ids:
                query = "UPDATE lines SET state = ? WHERE game = ? AND id = ? AND state != 'closed'"
                self._rows(query, state, saved.id, id)

    def create(
        self,
        name: str,
        game: str,
        pack: str,
        head: int,
        turns: Iterable[tuple[Turn, Contents]],
        updated: float | None = None,
    ) -> Saved:
        """Raises UserError if the name is taken."""
        name = clean_name(name)
        with self.transaction():
            self._require_free(name)
            values = (name, game, pack, head, updated or time.time())
            id = self._db.execute("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, 0, ?)", values).lastrowid
            assert id is not None
            for turn, record in turns:
                self._insert(id, turn, record)
        return self.get(id)

    def save(
        self, saved: Saved, head: int, onward: dict[int, Json], new: tuple[Turn, Contents] | None = None
    ) -> Saved:
        """Move the head, note how far play has gone from some turns, and perhaps add a turn."""
        with self.transaction():
            self._move_head(saved, head)
            if new:
                self._insert(saved.id, *new)
                self._rows("REPLACE INTO moments VALUES (?, ?, ?)", saved.id, new[0].id, time.time())
            for id, progress in onward.items():
                values = (json.dumps(progress), saved.id, id)
                self._db.execute("UPDATE turns SET onward = ? WHERE game = ? AND id = ?", values)
            return self.get(saved.id)

    def repair(self, saved: Saved, head: int, turns: Iterable[tuple[Turn, Contents]]) -> None:
        """Put turns in the place of damaged ones. The file as it was is kept beside it."""
        with using(self.path):
            backups.keep_damaged(self.path)
        with self.transaction():
            self._move_head(saved, head)
            for turn, record in turns:
                self._db.execute("DELETE FROM turns WHERE game = ? AND id = ?", (saved.id, turn.id))
                self._db.execute("DELETE FROM records WHERE game = ? AND turn = ?", (saved.id, turn.id))
                self._insert(saved.id, turn, record)
            query = "DELETE FROM records WHERE game = ? AND turn >= ?"
            self._db.execute(query, (saved.id, self.next_turn_id(saved)))

    def rename(self, saved: Saved, name: str) -> None:
        name = clean_name(name)
        with self.transaction():
            if name != self.get(saved.id).name:
                self._require_free(name)
            self._db.execute("UPDATE games SET name = ? WHERE id = ?", (name, saved.id))

    def change_pack(self, saved: Saved, pack: str) -> None:
        with self.transaction():
            self._db.execute("UPDATE games SET pack = ? WHERE id = ?", (pack, saved.id))

    def delete(self, saved: Saved) -> None:
        with self.transaction():
            self._db.execute("DELETE FROM games WHERE id = ?", (saved.id,))
        self._shrink()

    def _move_head(self, saved: Saved, head: int) -> None:
        query = (
            "UPDATE games SET head = ?, revision = revision + 1, updated = ? WHERE id = ? AND revision = ?"
        )
        if not self._db.execute(query, (head, time.time(), saved.id, saved.revision)).rowcount:
            self.get(saved.id)
            raise StaleError("the game has moved on in another window; nothing was changed here")

    def _require_free(self, name: str) -> None:
        if self._rows("SELECT 1 FROM games WHERE name = ?", name):
            raise UserError(f"a game named {quoted(name)} exists already; choose another name")

    def _insert(self, game: int, turn: Turn, record: Contents) -> None:
        margins, answers, onward = map(json.dumps, (turn.margins, turn.answers, turn.onward))
        values = (
            game,
            turn.id,
            turn.parent,
            turn.kind,
            turn.headline,
            margins,
            answers,
            turn.pack_version,
            onward,
        )
        self._db.execute("INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", values)
        self._db.execute(
            "INSERT INTO records VALUES (?, ?, ?, ?, ?)", (game, turn.id, *map(json.dumps, record))
        )

    def _one(self, query: str, saved: Saved, id: int) -> Any:
        for row in self._rows(query, saved.id, id) if 0 <= id < 2**63 else ():
            return row
        if id == self.get(saved.id).head or 0 <= id < self.next_turn_id(saved):
            raise _damaged(saved, id)
        raise UserError(f"this game has no turn {id}")
