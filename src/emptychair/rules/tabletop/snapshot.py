"""The stored form of a game between two turns."""

import json
import marshal
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Annotated, Any, ClassVar, Literal, Self, cast

from pydantic import Field

from emptychair.core.chance import Generator
from emptychair.core.errors import UserError, require, unknown
from emptychair.core.reading import Json, Model
from emptychair.core.versions import UPGRADE, is_newer
from emptychair.rules.cards import Top
from emptychair.rules.position import CardNumber, Faction
from emptychair.rules.rulebook import Rulebook
from emptychair.rules.sequence.deck import EventDeck
from emptychair.rules.sequence.match import Match
from emptychair.rules.state import State

FORMAT = 1

Source = Literal["real", "virtual"]
_Word = Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]
"""A generator's state. As a number it would be rounded by many programs that handle JSON."""


class Components(Model):
    """Which of its parts the owner handles, and what the app keeps to itself."""

    events: Source = "real"
    bot_deck: Source = "virtual"
    dice: Source = "virtual"
    board: Source = "real"
    show_ratings: bool = True
    practice: bool = False
    """Whether the owner guesses each of a bot's decisions first."""
    lesson: bool = False
    """Whether the game's lesson is shown over it."""


class FromTheBox(Model):
    """What the owner has entered from their box, as far as a saved turn rests on it. A game adds its map."""

    snapshot_format: ClassVar[int] = FORMAT
    older_formats: ClassVar[tuple[int, ...]] = ()
    """Those that lack only fields which have a default."""

    tops: Annotated[dict[Annotated[str, Field(pattern=r"^[0-9]{1,2}$")], Top], Field(max_length=4)] = {}
    """Of the cards on show, by number."""
    is_laid_out: bool = True
    """False until the owner has entered the scenario's set-up."""

    @classmethod
    def of(cls, snapshot: Json) -> Self:
        """Raises UserError naming the field."""
        if is_newer(snapshot.get("format"), cls.snapshot_format):
            raise UserError(f"format: {UPGRADE}")
        return cast(Self, _parsed_box(cls, marshal.dumps(snapshot.get("box"), 0)))

    @cached_property
    def key(self) -> str:
        """The same for equal boxes, so that a rulebook can be kept under it."""
        return self.model_dump_json(exclude_none=True)

    def top_of(self, card: int) -> Top | None:
        return self.tops.get(str(card))

    def with_tops(self, tops: Mapping[str, Top]) -> Self:
        return self.changed(tops={**self.tops, **tops})

    def changed(self, **fields: object) -> Self:
        kept = {name: getattr(self, name) for name in type(self).model_fields}
        return self.model_construct(None, **kept | fields)

    def has_map_of(self, other: "FromTheBox | None") -> bool:
        return True

    def check_factions(self, factions: Collection[str]) -> None:
        for card, top in self.tops.items():
            named = {*top.order, *top.critical, *top.other_side, *top.ignored}
            require(top.order and named <= {*factions}, f"box.tops.{card}", "not the factions of this game")


@lru_cache(maxsize=16)
def _parsed_box(model: type[FromTheBox], marshalled: bytes) -> FromTheBox:
    given = marshal.loads(marshalled)
    if isinstance(given, dict):
        # Up to release 0.2.0, an unfinished turn kept two notes of its own here.
        given = {key: value for key, value in given.items() if key not in ("learned", "tracks_told")}
    return model.read(given, "box")


@dataclass
class Sitting:
    """A game between two turns."""

    match: Match
    generator: Generator
    components: Components
    idle_tracks: dict[str, int] = field(default_factory=dict)
    """Where each track stood when a change of seats stopped it from counting."""
    box: FromTheBox | None = None


class _Deck(Model):
    random: _Word
    by_period: bool
    seen: Annotated[list[CardNumber], Field(max_length=500)]
    drawn: Annotated[int, Field(ge=0, le=500)] | None


class _Snapshot(Model):
    format: int
    position: dict[str, Any]
    deck: _Deck
    is_open: bool
    phase: str | None
    winner: Faction | None
    random: _Word
    components: Components
    idle_tracks: dict[str, int] = {}
    box: dict[str, Any] | None = None


def read_snapshot(rulebook: Rulebook, data: Any, box: FromTheBox | None = None) -> Sitting:
    """Raises UserError naming the field. `box` is what the snapshot has from the owner's box, if anything."""
    version, given_version = (
        box.snapshot_format if box else FORMAT,
        isinstance(data, dict) and data.get("format"),
    )
    if is_newer(given_version, version):
        raise UserError(f"format: {UPGRADE}")
    # The box has been read already, and with a map it is most of the snapshot.
    given, shared = _parsed(rulebook, marshal.dumps(data | {"box": None} if box else data, 0))
    state, word = shared.copy(), rulebook.board.round_name
    require(given.format in (version, *(box.older_formats if box else ())), "format", f"should be {version}")
    require(box or given.box is None, "box", "unknown field")
    if given.phase is not None and given.phase not in rulebook.round.phases:
        raise UserError(f"phase: {unknown('phase', given.phase, rulebook.round.phases)}")
    if given.phase and state.card not in state.board.round_cards:
        raise UserError(f"phase: a {word} Round needs a {word} card")
    if given.winner and not state.game_over:
        raise UserError("winner: the game is not over")
    state.winner = given.winner
    deck = EventDeck(
        Generator(int(given.deck.random, 16)), given.deck.by_period, list(given.deck.seen), given.deck.drawn
    )
    match = Match(rulebook, state, deck, given.is_open, given.phase)
    return Sitting(match, Generator(int(given.random, 16)), given.components, dict(given.idle_tracks), box)


@lru_cache(maxsize=8)
def _parsed(rulebook: Rulebook, marshalled: bytes) -> tuple[_Snapshot, State]:
    """One tap reads the same snapshot several times, and marshal makes a key of it faster than JSON does."""
    given = _Snapshot.read(marshal.loads(marshalled), context=rulebook.board)
    for track, value in given.idle_tracks.items():
        scale = rulebook.board.tracks.get(track)
        require(bool(scale and scale.least <= value <= scale.most), "idle_tracks", "not a track's value")
    return given, rulebook.read_position(given.position)


def _at_default(components: Components) -> set[str]:
    """Of those that the first release lacked, which are stored only where they say something."""
    fields = Components.model_fields
    return {
        name for name in ("board", "practice", "lesson") if getattr(components, name) == fields[name].default
    }


def write_snapshot(sitting: Sitting) -> Json:
    match, deck, box = sitting.match, sitting.match.deck, sitting.box
    snapshot: Json = {
        "format": box.snapshot_format if box else FORMAT,
        "position": match.rulebook.write_position(match.state),
        "deck": {
            "random": f"{deck.generator.state:016x}",
            "by_period": deck.by_period,
            "seen": deck.seen[:],
            "drawn": deck.drawn,
        },
        "is_open": match.is_open,
        "phase": match.phase,
        "winner": match.state.winner,
        "random": f"{sitting.generator.state:016x}",
        "components": sitting.components.model_dump(exclude=_at_default(sitting.components)),
    }
    if sitting.idle_tracks:
        snapshot["idle_tracks"] = dict(sitting.idle_tracks)
    if box:
        snapshot["box"] = json.loads(box.key)
        tops = snapshot["box"]["tops"]
        snapshot["box"]["tops"] = {str(card): tops[str(card)] for card in match.face_up if str(card) in tops}
    return snapshot
