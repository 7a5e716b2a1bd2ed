"""The board of a guided game. It has the pack's spaces and factions, and no pieces.

The app does not know the deck, so a card that comes up takes one of a few numbers that are used in turn.
"""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Final

from pydantic import Field

from emptychair.bot.pack.facts import MAX_FACTIONS
from emptychair.bot.pack.fields import Name, Value, Word
from emptychair.bot.pack.outline import event_name
from emptychair.bot.pack.schema import Pack, per_pack
from emptychair.bot.pack.status import USABLE
from emptychair.core.errors import unknown
from emptychair.core.groups import NO_KINDS
from emptychair.core.names import slug
from emptychair.core.reading import Json, Model
from emptychair.core.sequence import ACTIONS, PASS
from emptychair.rules import position, state
from emptychair.rules.board import Board, Faction, Forces, Map, MapSpace
from emptychair.rules.cards import Card, Scenario
from emptychair.rules.state import Amendment
from emptychair.rules.tabletop.snapshot import FromTheBox

EVENT_SLOTS: Final = (1, 2, 3)
ROUND_SLOTS: Final = (4, 5, 6)
SCENARIO: Final = "guided"
ALL_ACTIONS: Final = tuple(action for action in ACTIONS if action != PASS)

NO_MAP: Final = Map({}, {})
_NO_FORCES = Forces({})
_ENDLESS = Scenario(piles=9999, events_per_pile=0, set_up={"spaces": {}, "tracks": {}})


class GuidedBox(FromTheBox):
    snapshot_format: ClassVar[int] = 3

    factions: Annotated[dict[Word, Name], Field(min_length=1, max_length=MAX_FACTIONS)]
    round: Name
    """What the game calls a card that brings on a Round."""


@per_pack
def map_of(pack: Pack) -> Map:
    beside: dict[str, set[str]] = {id: set() for id in pack.space_names}
    for name, others in pack.next_to.items():
        for other in others:
            beside[slug(name)].add(slug(other))
            beside[slug(other)].add(slug(name))
    places = Map({id: MapSpace(name, sorted(beside[id])) for id, name in pack.space_names.items()}, {})
    places.has_every_space = pack.level("spaces", pack.spaces) in USABLE
    places.with_every_neighbour = places.named(*map(slug, pack.next_to))
    return places


def board_of(game: str, box: GuidedBox, places: Map) -> Board:
    box.check_factions(box.factions)
    cards = {number: Card(number, box.round, shows_number=False) for number in ROUND_SLOTS}
    for number in EVENT_SLOTS:
        top = box.top_of(number)
        title, order = (event_name(top.title), top.order) if top else ("Event", [*box.factions])
        cards[number] = Card(number, title, tuple(order), two_sided=True, shows_number=False, top=top)
    return Board(
        game=game,
        map=places,
        forces=_NO_FORCES,
        factions={id: Faction(name, NO_KINDS, "", 0) for id, name in box.factions.items()},
        tracks={},
        cards=dict(sorted(cards.items())),
        scenarios={SCENARIO: _ENDLESS},
        replies=dict.fromkeys(ALL_ACTIONS, ALL_ACTIONS),
        round_name=box.round,
    )


class State(state.State):
    cards_played = 0
    won_by: str | None = None
    aside: str | None = None
    """The faction whose columns the owner wants to run outside a turn."""
    asks_next = False
    """The owner wants to name the next card now."""

    def score(self, faction: str) -> int:
        """The scores are on the table, so the app knows only whom the owner names as the winner."""
        return int(faction == self.won_by)


class Sheet(Model):
    """What the owner has told the app. It names nothing that an edit of the pack could take away."""

    spaces: dict[Name, dict[Word, Value]] = {}
    tracks: dict[Word, Value] = {}


class Position(position.Position):
    cards_played: Annotated[int, Field(ge=0)] = 0
    won_by: Word | None = None
    aside: position.Faction | None = None
    asks_next: bool = False
    told: Sheet | None = None
    amendments: list[Amendment] = []

    def fill_own(self, state: State) -> None:
        if self.won_by:
            cause = unknown("faction", self.won_by, state.board.factions)
            plain = "That faction is not in this game."
            position.insist(self.won_by in state.board.factions, "won_by", cause, plain=plain)
        state.cards_played, state.won_by = self.cards_played, self.won_by
        state.aside, state.asks_next, state.amendments = self.aside, self.asks_next, tuple(self.amendments)
        if self.told:
            state.told = {(name, ""): value for name, value in self.told.tracks.items()}
            for space, facts in self.told.spaces.items():
                state.told |= {(name, space): value for name, value in facts.items()}

    @classmethod
    def own_fields(cls, state: State) -> Json:
        return {
            "cards_played": state.cards_played,
            "won_by": state.won_by,
            "aside": state.aside,
            "asks_next": state.asks_next,
            "told": sheet_of(state.told),
            "amendments": [amendment.model_dump() for amendment in state.amendments],
        }


def sheet_of(told: Mapping[tuple[str, str], int]) -> Json:
    sheet: Json = {"spaces": {}, "tracks": {}}
    for (name, space), value in sorted(told.items(), key=lambda item: item[0][::-1]):
        (sheet["spaces"].setdefault(space, {}) if space else sheet["tracks"])[name] = value
    return sheet
