"""A guided game's position as a file: the flat sheet that `export --position` writes.

With its dice, this was also the whole of a guided snapshot at versions 1 and 2.
"""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from emptychair.bot.pack.chart import Action
from emptychair.bot.pack.facts import MAX_FACTIONS
from emptychair.bot.pack.fields import Name, Word
from emptychair.core.errors import UnknownNameError
from emptychair.core.reading import Json, Model
from emptychair.core.released_names import ROUND_PILE
from emptychair.rules.guided.board import (
    EVENT_SLOTS,
    ROUND_SLOTS,
    SCENARIO,
    GuidedBox,
    Sheet,
    State,
    sheet_of,
)
from emptychair.rules.state import Amendment
from emptychair.rules.tabletop.snapshot import Sitting

_STANDINGS = ("eligible", "passed", "stay_eligible", "forced_ineligible")


class _Shown(Model):
    """An Event card on the table, or a card that brings on a Round."""

    title: Name
    order: list[str] = []
    critical: list[str] = []
    other_side: list[str] = []
    is_round: bool = False


class _Acted(Model):
    faction: str
    action: Action


class SheetFile(Sheet):
    format: Literal[1, 2] = 1
    game: str
    factions: Annotated[dict[Word, Name], Field(min_length=1, max_length=MAX_FACTIONS)]
    players: list[str] = []
    dice: Literal["virtual", "real"] = "virtual"
    generator: int = 0
    card: _Shown | None = None
    next_card: _Shown | None = None
    cards_played: int = 0
    eligible: list[str] = []
    acted: list[_Acted] = []
    passed: list[str] = []
    stay_eligible: list[str] = []
    forced_ineligible: list[str] = []
    bot_deck: list[Name] = []
    aside: str | None = None
    winner: str | None = None
    asks_next: bool = False
    amendments: list[Amendment] = []

    @model_validator(mode="after")
    def _known_factions(self) -> Self:
        named = [*self.players, *(id for standing in _STANDINGS for id in getattr(self, standing))]
        named += [acted.faction for acted in self.acted] + list(filter(None, (self.aside, self.winner)))
        for card in filter(None, (self.card, self.next_card)):
            named += card.order + card.critical + card.other_side
        for faction in named:
            if faction not in self.factions:
                raise UnknownNameError("faction", faction, self.factions)
        return self

    def snapshot(self, round_name: str = "Round") -> Json:
        """The same game as the tabletop stores it."""
        shown = (self.card, self.next_card)
        card, next_card = (_slot(one, index) for index, one in enumerate(shown))
        if not self.card:
            # Between two cards, the game stands as it does after a Round.
            card, next_card = (ROUND_SLOTS[0], next_card) if self.next_card else EVENT_SLOTS[:2]
        position = {
            **self.model_dump(include={"game", "cards_played", "aside", "asks_next", "amendments"}),
            "scenario": SCENARIO,
            "players": list(dict.fromkeys(self.players)),
            "card": card,
            "next_card": next_card,
            ROUND_PILE: [card] if self.next_card and not self.card else [],
            "sequence": self.model_dump(include={"acted", *_STANDINGS}),
            "tracks": {},
            "spaces": {},
            "told": self.model_dump(include={"spaces", "tracks"}),
            "bot_deck": list(dict.fromkeys(self.bot_deck)),
            "game_over": bool(self.winner),
            "won_by": self.winner,
        }
        tops = {
            str(number): one.model_dump(exclude={"is_round"}) | {"order": one.order or [*self.factions]}
            for number, one in zip((card, next_card), shown, strict=True)
            if one and not one.is_round
        }
        round_name = next((one.title for one in shown if one and one.is_round), round_name)
        return {
            "format": GuidedBox.snapshot_format,
            "position": position,
            "deck": {"random": f"{0:016x}", "by_period": False, "seen": [], "drawn": None},
            "is_open": any(shown),
            "phase": None,
            "winner": self.winner,
            "random": f"{self.generator % 2**64:016x}",
            "components": {"dice": self.dice},
            "box": {"factions": self.factions, "round": round_name, "tops": tops},
        }


def _slot(card: _Shown | None, index: int) -> int | None:
    return (ROUND_SLOTS if card.is_round else EVENT_SLOTS)[index] if card else None


def write_sheet_file(sitting: Sitting) -> Json:
    match, state = sitting.match, sitting.match.state
    assert isinstance(state, State)
    sequence, factions = state.sequence, state.board.factions
    is_between_cards = not match.is_open or match.has_begun_round
    sheet = {
        "format": 2 if state.amendments else 1,
        "game": state.board.game,
        "factions": {id: faction.name for id, faction in factions.items()},
        "players": state.board.in_order(state.players),
        "dice": sitting.components.dice,
        "card": None if is_between_cards else _shown(state, state.card),
        "next_card": _shown(state, state.next_card) if match.is_open and state.next_card else None,
        "cards_played": state.cards_played,
        "acted": [{"faction": faction, "action": action} for faction, action in sequence.acted],
        **{standing: sorted(getattr(sequence, standing)) for standing in _STANDINGS},
        "bot_deck": list(state.bot_deck),
        **sheet_of(state.told),
        "aside": state.aside,
        "winner": state.won_by,
    }
    if state.asks_next:
        sheet["asks_next"] = True
    if state.amendments:
        sheet["amendments"] = [amendment.model_dump() for amendment in state.amendments]
    return sheet


def _shown(state: State, number: int) -> Json:
    card = state.board.cards[number]
    top = card.top.model_dump(exclude={"ignored"}) if card.top else {"title": card.title}
    return _Shown.read(top | {"is_round": card.is_round}).model_dump()
