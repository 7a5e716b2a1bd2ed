"""The snapshot of a guided game. It names nothing that an edit of the pack could take away."""

from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from emptychair.bot.pack.chart import Action
from emptychair.bot.pack.facts import MAX_FACTIONS
from emptychair.bot.pack.fields import Name, Value, Word
from emptychair.core.errors import UnknownNameError
from emptychair.core.reading import Json, Model
from emptychair.core.sequence import Sequence


class Shown(Model):
    """An Event card on the table, or a card that brings a round of its own."""

    title: Name
    order: list[str] = []
    critical: list[str] = []
    other_side: list[str] = []
    is_round: bool = False


class Acted(Model):
    faction: str
    action: Action


class Amendment(Model):
    """A fact that the owner gave in mid-turn."""

    after: int
    """How many of the turn's answers had been given."""
    space: Name | None
    fact: Word
    value: Value | None


class State(Model):
    model_config = ConfigDict(frozen=False)

    format: Literal[1, 2] = 1
    game: str
    factions: Annotated[dict[Word, Name], Field(min_length=1, max_length=MAX_FACTIONS)]
    players: list[str] = []
    dice: Literal["virtual", "real"] = "virtual"
    generator: int = 0
    card: Shown | None = None
    next_card: Shown | None = None
    cards_played: int = 0
    eligible: list[str] = []
    acted: list[Acted] = []
    passed: list[str] = []
    stay_eligible: list[str] = []
    forced_ineligible: list[str] = []
    bot_deck: list[Name] = []
    spaces: dict[Name, dict[Word, Value]] = {}
    """The sheet: what the owner has told the app. Whatever is absent is unknown."""
    tracks: dict[Word, Value] = {}
    aside: str | None = None
    """The faction whose columns the owner wants to run outside a turn."""
    winner: str | None = None
    asks_next: bool = False
    """The owner wants to name the next card now."""
    amendments: list[Amendment] = []
    """For the turn that is under way. A snapshot is at version 2 only while it has some."""

    @model_serializer(mode="wrap")
    def _without_an_idle_wish(self, dump: SerializerFunctionWrapHandler) -> Json:
        """Equal positions must give equal snapshots, whichever release wrote them."""
        data = {
            key: value for key, value in dump(self).items() if key not in ("asks_next", "amendments") or value
        }
        return data | {"format": 2 if self.amendments else 1}

    @model_validator(mode="after")
    def _known_factions(self) -> Self:
        named = [*self.players, *self.eligible, *self.passed, *self.stay_eligible, *self.forced_ineligible]
        named += [acted.faction for acted in self.acted] + list(filter(None, (self.aside, self.winner)))
        for card in filter(None, (self.card, self.next_card)):
            named += card.order + card.critical + card.other_side
        for faction in named:
            if faction not in self.factions:
                raise UnknownNameError("faction", faction, self.factions)
        return self

    def sequence(self) -> Sequence:
        return Sequence(
            frozenset(self.eligible),
            tuple((acted.faction, acted.action) for acted in self.acted),
            frozenset(self.passed),
            frozenset(self.stay_eligible),
            frozenset(self.forced_ineligible),
        )

    def set_sequence(self, sequence: Sequence) -> None:
        self.acted = [Acted.read({"faction": who, "action": action}) for who, action in sequence.acted]
        self.eligible, self.passed = sorted(sequence.eligible), sorted(sequence.passed)
        self.stay_eligible = sorted(sequence.stay_eligible)
        self.forced_ineligible = sorted(sequence.forced_ineligible)

    def waiting(self) -> list[str]:
        return self.sequence().waiting(self.card.order) if self.card else []

    def standing(self, faction: str) -> str:
        if faction in self.passed:
            return "passed"
        acted = (acted.action for acted in self.acted if acted.faction == faction)
        return next(acted, "eligible" if faction in self.eligible else "ineligible")
