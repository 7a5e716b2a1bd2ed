"""The export format. A file may come from anyone, so all of it is checked before any is stored."""

import math
import re
from collections.abc import Collection
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, TypeAdapter

from emptychair.bot.pack.schema import Pack
from emptychair.core.decisions import OVERRULE, Overrule
from emptychair.core.errors import UserError, quoted, require, unknown
from emptychair.core.ledger import Passage
from emptychair.core.questions import BadAnswerError, Move
from emptychair.core.reading import Json, Model, dotted
from emptychair.core.released_names import TurnKind
from emptychair.core.trace import read_trace
from emptychair.core.versions import UPGRADE
from emptychair.games.registry import Game
from emptychair.games.shelf import Shelf, name_of
from emptychair.table.ledger import LedgerCopy
from emptychair.table.progress import Progress, Reach
from emptychair.table.saves.store import Contents, Saved, Turn
from emptychair.table.transfer.repair import WholeGame

FORMAT = 3
MAX_TURNS = 100_000
MAX_ANSWERS = 5_000
MAX_TEXT = 5_000

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_FIELDS = re.compile(r"(?:[\w.\[\]\\-]+: )*")
_PARTS = {"snapshot": "position", "report": "report", "trace": "reasons", "answers": "answers"}
_Id = Annotated[int, Field(ge=0, le=MAX_TURNS)]
_Answers = Annotated[
    list[Annotated[list[Any], Field(min_length=2, max_length=2)]], Field(max_length=MAX_ANSWERS)
]


class _Stop(Model):
    answers: Annotated[int, Field(ge=0)]
    reach: Reach
    turn: _Id | None


class _Onward(Model):
    is_started: bool
    answers: _Answers
    undone: _Answers
    pack_version: str
    child: _Id | None
    stops: list[_Stop]


class _Change(Model):
    heading: str
    text: str
    kind: str
    data: Json


class _Reason(Model):
    depth: Annotated[int, Field(ge=0, le=30)]
    text: str
    record: Annotated[int, Field(ge=0)]


class _Report(Model):
    headline: str
    changes: list[_Change]
    reasons: list[_Reason]


class _Turn(Model):
    id: _Id
    parent: _Id | None
    kind: TurnKind
    pack_version: str
    answers: _Answers
    onward: _Onward
    snapshot: Json
    report: _Report
    trace: list[Json]


class _Export(Model):
    format: Literal[1, 2, 3]
    pack_file: str | None = None
    ledger: Json | None = None
    game: str
    pack: str
    head: _Id
    turns: Annotated[list[_Turn], Field(min_length=1, max_length=MAX_TURNS)]


class Export(NamedTuple):
    pack: str
    head: int
    turns: list[tuple[Turn, Contents]]
    ledger: LedgerCopy | None


def write_export(
    saved: Saved, whole: WholeGame, ledger: LedgerCopy | None, pack_file: str | None = None
) -> Json:
    turns = [
        {
            **{name: getattr(turn, name) for name in ("id", "parent", "kind", "pack_version", "answers")},
            "onward": Progress.from_json(turn.onward).to_json(),
            **record._asdict(),
        }
        for turn, record in whole.turns
    ]
    return {
        "format": FORMAT,
        "game": saved.game,
        # A path means nothing on another machine, where the pack would go by its name.
        "pack": name_of(saved.pack),
        "head": whole.head,
        "turns": turns,
        **({"ledger": TypeAdapter(LedgerCopy).dump_python(ledger, mode="json")} if ledger else {}),
        **({"pack_file": pack_file} if pack_file else {}),
    }


def read_export(data: Json, game: Game, shelf: Shelf, carried: Pack | None = None) -> Export:
    """Raises UserError naming the turn and its part. Nobody writes an export, so its fields mean nothing."""
    # Only a name is accepted, so that a file cannot make us open another.
    if isinstance(name := data.get("pack"), str) and not carried and name not in shelf.paths(game):
        raise UserError(f"this game needs the pack {quoted(name)}; import the pack's file first")
    pack = carried or shelf.pack(game, name if isinstance(name, str) else None)
    try:
        return _read(data, game, pack)
    except UserError as error:
        if UPGRADE in str(error):
            raise UserError(f"this export cannot be read: {UPGRADE}") from None
        where = ""
        if turn := re.match(r"turns\[(\d+)\]\.?(\w*)", str(error)):
            where = f" at turn {turn[1]}" + (f", in its {_PARTS[turn[2]]}" if turn[2] in _PARTS else "")
        cause = _FIELDS.sub("", str(error), count=1)
        cause = re.sub(
            r"^(?=should|runs|cannot)", "a value ", re.sub(r"^missing$", "something is missing", cause)
        )
        raise UserError(f"this export is damaged{where}: {cause}") from None


def _read(data: Json, game: Game, pack: Pack) -> Export:
    given = _Export.read(data)
    _check_plain(data | {"pack_file": None}, ())
    require(given.head < len(given.turns), "head", f"there is no turn {given.head}")
    turns = []
    for index, turn in enumerate(given.turns):
        try:
            _check_links(turn, index, given.turns)
            turns.append(_stored(turn, game, pack))
        except UserError as error:
            raise UserError(f"turns[{index}].{error}") from None
    return Export(given.pack, given.head, turns, _ledger(given.ledger, game, pack) if given.ledger else None)


def _ledger(data: Json, game: Game, pack: Pack) -> LedgerCopy:
    """Its lines are tried out, since they will be shown and built on."""
    try:
        kept = TypeAdapter(LedgerCopy).validate_python(data)
        for snapshot in (kept.asked.map, kept.asked.rest):
            game.tabletop.checked(snapshot, pack)
        asked = kept.asked
        game.tabletop.lines(Passage(asked.map, asked.map, asked.rest, asked.rest, asked.orders, is_jump=True))
        factions = {faction.id for faction in game.tabletop.glance(kept.asked.map, pack).factions}
        drawn = (pieces for _, entry in kept.lines for held in entry.line.holds for pieces in held.pieces)
        require(all(pieces.faction in factions for pieces in drawn), "ledger", "unknown faction")
        pictures = (picture for _, entry in kept.lines for picture in entry.line.pictures)
        require(all(picture.can_be_drawn(factions) for picture in pictures), "ledger", "bad picture")
    except (ValueError, LookupError, TypeError, AttributeError, UserError):
        raise UserError("ledger: its list of moves cannot be read") from None
    return kept


def _check_plain(value: object, place: tuple[str | int, ...]) -> None:
    """Refuse what could not be stored, sent as JSON or safely printed."""
    cause = None
    if isinstance(value, str):
        if len(value) > MAX_TEXT:
            cause = f"text may have at most {MAX_TEXT:,} characters"
        elif not value.isprintable() and _UNPRINTABLE.search(value):
            cause = "control characters are not allowed"
    elif isinstance(value, dict):
        for key, item in value.items():
            _check_plain(key, place)
            _check_plain(item, (*place, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            _check_plain(item, (*place, index))
    elif isinstance(value, float) and not math.isfinite(value):
        cause = "not a finite number"
    if cause:
        raise UserError(f"{dotted(place) or 'a field name'}: {cause}")


def _check_links(turn: _Turn, index: int, turns: list[_Turn]) -> None:
    """Turns must form one tree, and whatever redo would follow must be in it."""
    require(turn.id == index, "id", f"should be {index}, since turns are numbered in order")
    if index == 0:
        require(turn.parent is None and turn.kind == "set_up", "kind", "the first turn is the set-up")
    else:
        require(turn.parent is not None and turn.parent < index, "parent", "should be an earlier turn")
    onward = turn.onward
    for child in (onward.child, *(stop.turn for stop in onward.stops)):
        is_child = child is None or (child < len(turns) and turns[child].parent == index)
        require(is_child, "onward", f"turn {child} does not follow this one")
    require(onward.is_started or not onward.answers, "onward.answers", "the turn has not started")
    most = len(onward.answers) + len(onward.undone)
    require(all(stop.answers <= most for stop in onward.stops), "onward.stops", "past the last answer")
    for field, answers in (("answers", turn.answers), ("onward", onward.answers + onward.undone)):
        for purpose, answer in answers:
            is_answer = isinstance(purpose, str) and _is_an_answer(purpose, answer)
            require(is_answer, field, f"{quoted([purpose, answer])} is not a purpose and an answer")


def _is_an_answer(purpose: str, answer: object) -> bool:
    if not isinstance(answer, dict):
        return type(answer) in (str, int)
    if purpose != OVERRULE and all(type(number) is int for number in answer.values()):
        return True
    try:
        (Overrule if purpose == OVERRULE else Move).from_answer(answer)
    except BadAnswerError:
        return False
    return True


def _stored(turn: _Turn, game: Game, pack: Pack) -> tuple[Turn, Contents]:
    try:
        snapshot = game.tabletop.checked(turn.snapshot, pack)
    except UserError as error:
        raise UserError(f"snapshot: {error}") from None
    _check_report(turn, game.tabletop.places(snapshot))
    margins, headline = game.tabletop.margins(snapshot), turn.report.headline
    onward = turn.onward.model_dump()
    stored = Turn(turn.id, turn.parent, turn.kind, headline, margins, turn.answers, turn.pack_version, onward)
    return stored, Contents(snapshot, turn.report.model_dump(), turn.trace)


def _check_report(turn: _Turn, places: Collection[str]) -> None:
    read_trace(turn.trace)
    for index, reason in enumerate(turn.report.reasons):
        require(reason.record < len(turn.trace), f"report.reasons[{index}].record", "not in the trace")
    for index, change in enumerate(turn.report.changes):
        is_half_a_move = "origin" in change.data and "destination" not in change.data
        require(not is_half_a_move, f"report.changes[{index}].data.destination", "missing")
        for key in ("space", "origin", "destination"):
            place = change.data.get(key)
            if key in change.data and not (isinstance(place, str) and place in places):
                raise UserError(f"report.changes[{index}].data.{key}: {unknown('space', place, places)}")
