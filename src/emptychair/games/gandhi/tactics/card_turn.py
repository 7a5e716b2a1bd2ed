"""A bot's cards on the board. A card or a side that the pack lacks is read from the box."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from emptychair.bot.pack.cards import CardNode
from emptychair.bot.pack.instructions import Instruction
from emptychair.bot.pack.status import USABLE
from emptychair.bot.play.cards import draws, play_card, play_deck
from emptychair.core.questions import Choice
from emptychair.core.records import TrackSet
from emptychair.core.trace import of_kind
from emptychair.games.gandhi.events.effects import apply
from emptychair.games.gandhi.tactics.by_hand import finish_by_hand
from emptychair.games.guided.deck import label_of
from emptychair.rules.bot import card_turn
from emptychair.rules.turn import Turn

if TYPE_CHECKING:
    from emptychair.games.gandhi.tactics.seat import BotSeat

_FROM_THE_BOX = ""
"""The instruction of a side that is not entered."""
_DRAW = Choice("draw", "It says to draw another card")
_NO_CARD = Choice("!none", "None of its cards gives an Operation")
_ANOTHER = Choice("!other", "A card that I have not entered")


class CardTurn(card_turn.CardTurn):
    def __init__(self, bot: "BotSeat", turn: Turn) -> None:
        super().__init__(bot, turn)
        self._seat, self._owner, self._card = bot, bot.owner, ""

    def play(self) -> None:
        seat = self._seat
        entered = [
            name
            for name, card in self._owner.pack.cards.items()
            if card.faction == seat.faction and self._has(name, "front")
        ]
        if not entered:
            # A card that the owner draws and then enters must be the one that the app follows.
            top = next(draws(list(seat.state.bot_deck), seat.pack.cards, seat.faction), "")
            entry = ("card", seat.faction, "", top)
            finish_by_hand(seat, "Draw its card, and read it from the box.", entry, _NO_CARD)
            return
        drawn = (
            self._real_draws(entered)
            if seat.play.turn_bot_card
            else draws(seat.state.bot_deck, seat.pack.cards, seat.faction)
        )
        play_deck(drawn, self._play_card, seat.play.trace)

    def operate(self, instruction: str, *, more: bool) -> bool:
        if instruction == _FROM_THE_BOX:
            self._read_from_the_box(f"Read card {self._card} from the box, from the side that is up.")
            return False
        given = self._seat.pack.instruction(self._seat.faction, instruction)
        if given.steps:
            return super().operate(instruction, more=more)
        # A card may repeat what its Operation's rule has just done.
        moved = {record.track for record in of_kind(TrackSet, self._seat.play.trace.records)}
        if not self._turn.has_operated:
            moved = set()
        apply(self._seat, {name: effect for name, effect in given.effects.items() if name not in moved})
        return True

    def may_add(self, instruction: str) -> str | None:
        if not self._turn.allows_special:
            return "no Special Activity is allowed"
        return (
            "the turn has had its Special Activity"
            if self._turn.has_used_special
            else super().may_add(instruction)
        )

    def title(self, instruction: str) -> str:
        return self._seat.pack.instruction(self._seat.faction, instruction).title

    def _instruction(self, name: str) -> Instruction:
        given = super()._instruction(name)
        if not given.activity:
            finish_by_hand(
                self._seat,
                f"The app has no rule called “{given.title}”, so finish card {self._card} yourself.",
            )
        return given

    def _has(self, name: str, side: str) -> bool:
        pack = self._owner.pack
        return (
            name in pack.cards
            and pack.level(f"cards.{name}.{side}", getattr(pack.cards[name], side)) in USABLE
        )

    def _real_draws(self, untried: list[str]) -> Iterator[str]:
        seat = self._seat
        others = [_ANOTHER] * (len(untried) < self._owner.pack.factions[seat.faction].cards)
        while untried or others:
            heading = f"Draw until a card for {seat.name} comes up. Which is it?"
            name = self._owner.pick("bot_card", heading, [*(Choice(name, name) for name in untried), *others])
            untried = [other for other in untried if other != name]
            yield name

    def _play_card(self, name: str) -> bool:
        pack, self._card = self._owner.pack, name
        if not self._has(name, "front"):
            label = "it" if name == _ANOTHER.id else f"card {label_of(pack, name)}"
            self._read_from_the_box(f"Read {label} from the box.")
            return False
        card = pack.cards[name]
        if not self._has(name, "back"):
            card = card.model_copy(update={"back": [CardNode.model_construct(operation=_FROM_THE_BOX)]})
        return play_card(name, card, self._seat.facts, self)

    def _read_from_the_box(self, lead: str) -> None:
        name, is_entered = self._card, self._card in self._owner.pack.cards
        place = () if name == _ANOTHER.id else (name,) if is_entered else ("", name)
        finish_by_hand(self._seat, lead, ("card", self._seat.faction, *place), _DRAW)
