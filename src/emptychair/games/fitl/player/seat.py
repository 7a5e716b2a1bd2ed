"""A player's seat, with Pivotal Events, transfers and this game's words."""

from collections.abc import Iterator

from emptychair.core.groups import Kinds
from emptychair.core.questions import Answers, Choice
from emptychair.core.spaces import Space, holds
from emptychair.games.fitl.actions.base import Play, Seat
from emptychair.games.fitl.actions.support import AGITATE, PACIFY, after_steps
from emptychair.games.fitl.board.cards import CARDS, PIVOTAL_OF
from emptychair.games.fitl.board.pieces import BASES, COIN_PIECES, ENEMIES_OF
from emptychair.games.fitl.board.spaces import LOCS, OPEN_TO_COIN
from emptychair.games.fitl.catalogue import OPERATIONS, SPECIALS
from emptychair.games.fitl.events import EVENTS, play_event
from emptychair.games.fitl.menus.coup import POSTS
from emptychair.games.fitl.pivotal import ASKED, PIVOT
from emptychair.games.fitl.player.transfers import TRANSFER, Transfers
from emptychair.rules.cards import UNSHADED
from emptychair.rules.player import seat
from emptychair.rules.purposes import Purpose
from emptychair.rules.sequence.action import next_faction

_LEFT_OUT = {
    "relocate_police": "the Police must come from another space that has one",
    "raid_origin": "Rangers come from an adjacent space, and move once",
    "ambush_from": "the Ambush needs an Underground Guerrilla of this Operation there or on a LoC beside it",
    "attack_boost": "it needs a space where Troops Attacked and a COIN piece is left",
    "patrol_losses": "no cube Patrolled into it",
    "more_patrol_losses": "no cube that Patrolled into it is left to choose",
    "second_ambush": "it needs a COIN piece, on the LoC of the Ambush or beside it",
    "activate_now": "it needs Guerrillas that this Operation has yet to find",
    "strike_outside": "it needs an NVA piece, not a Tunneled Base, outside South Vietnam",
    "cavalry": "it needs a Transport destination where an ARVN Assault would remove a piece",
    "sabotage": "it needs an unmarked LoC with more Guerrillas than COIN, or by a City without COIN Control",
    "withdrawal": "a space shifts once, short of Active Opposition, and its Population must fit what is left",
    "relocate_base": f"the Base needs room in another space: {POSTS}",
    "place_troops": f"the Troops need another space: {POSTS}",
}


class PlayerSeat(Seat, seat.PlayerSeat):
    operations, specials = OPERATIONS, SPECIALS
    listed_last = LOCS
    left_out = {**seat.PlayerSeat.left_out, **_LEFT_OUT}

    def __init__(self, play: Play, faction: str, answers: Answers) -> None:
        super().__init__(play, faction, answers)
        self._transfers = Transfers(self)

    def event_summary(self, card: int, side: str) -> str:
        return EVENTS[card, side].summary

    def play_event(self, side: str) -> None:
        play_event(self, self.state.card, side)

    def enemies(self) -> Kinds:
        return ENEMIES_OF[self.faction]

    def why_not_placed(self, kinds: Kinds, space: Space) -> str:
        if not kinds & ~BASES and not holds(self.state.with_room_for_base(), space):
            return "it has no room for a Base"
        return (
            "" if kinds & ~COIN_PIECES or holds(OPEN_TO_COIN, space) else "US and ARVN pieces never go there"
        )

    def number_details(self, numbers: range, purpose: Purpose, at: Space) -> tuple[str, ...]:
        sign = {PACIFY.id: 1, AGITATE.id: -1}.get(purpose.id)
        return tuple(after_steps(self.state, at, steps, sign) for steps in numbers) if sign else ()

    def choose_actions(self, open_actions: tuple[str, ...]) -> Iterator[str]:
        self._transfers = Transfers(self)
        return super().choose_actions(open_actions)

    def asides(self) -> list[Choice]:
        return self._transfers.choices()

    def take_aside(self, answer: str) -> bool:
        if answer == TRANSFER:
            self._transfers.make()
        return answer == TRANSFER

    def why_not_pass(self) -> str:
        return "a transfer goes with an Operation or the Event" if self._transfers.is_made else ""

    def other_actions(self, open_actions: tuple[str, ...]) -> list[Choice]:
        return [
            Choice(PIVOT + id, f"Pivotal Event: {CARDS[card].title}", EVENTS[card, UNSHADED].summary)
            for id, card in PIVOTAL_OF.items()
            if PIVOT + id in open_actions
        ]

    def plays_pivotal(self, against: str | None) -> bool:
        card = CARDS[PIVOTAL_OF[self.faction]]
        rival = (against or next_faction(self.state) or "").upper()
        threat = f"{rival} is about to {'play its Pivotal Event' if against else 'act'}"
        is_last_to_decide = len(self.state.players & self.state.pivotal) == 1
        choices = [
            Choice("yes", "Yes", EVENTS[card.number, card.sides[0]].summary),
            Choice("no", "No", f"{rival} goes ahead" if is_last_to_decide else ""),
        ]
        return self._pick(choices, Purpose(ASKED, f"{threat}. Play {card.title} first?"), None) == "yes"
