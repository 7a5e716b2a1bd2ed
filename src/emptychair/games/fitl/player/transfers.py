"""Resources that NVA and VC hand each other while one of them acts (1.5.2)."""

from emptychair.core.grammar import counted
from emptychair.core.questions import Choice
from emptychair.core.records import Note
from emptychair.games.fitl.actions.base import Seat
from emptychair.games.fitl.board.pieces import NVA, VC
from emptychair.games.fitl.board.state import RESOURCES_OF, track_limit
from emptychair.rules.purposes import Purpose

TRANSFER = "transfer_resources"

_PARTNER = {NVA: VC, VC: NVA}


class Transfers:
    """Those of one action. In all, each faction gives at most half of its Resources."""

    def __init__(self, seat: Seat) -> None:
        self._seat, self._state = seat, seat.state
        self._given = dict.fromkeys(_PARTNER, 0)

    @property
    def is_made(self) -> bool:
        return any(self._given.values())

    def choices(self) -> list[Choice]:
        """The entry for a menu, if anything can be given."""
        offers = " or ".join(self._offers().values())
        return [Choice(TRANSFER, "Transfer Resources", offers, is_minor=True)] if offers else []

    def make(self) -> None:
        state, play = self._state, self._seat.play
        giver = self._seat.option(self._offers(), Purpose("giver", "Who gives Resources?"))
        names = giver.upper(), _PARTNER[giver].upper()
        purpose = Purpose("gift", "How many Resources does {} give to {}?".format(*names))
        amount = play.seat(giver).number(1, self._most(giver), purpose)
        self._given[giver] += amount
        state.add_resources(giver, -amount)
        state.add_resources(_PARTNER[giver], amount)
        text = f"{names[0]} gives {names[1]} {counted(amount, 'Resource')}"
        play.trace.add(Note(text, is_news=True))

    def _offers(self) -> dict[str, str]:
        state = self._state
        are_separate = state.players >= {NVA, VC} and VC not in state.held_with(NVA)
        return {
            giver: f"{giver.upper()} gives {taker.upper()} up to {most}"
            for giver, taker in _PARTNER.items()
            if are_separate and self._seat.faction in _PARTNER and (most := self._most(giver)) > 0
        }

    def _most(self, giver: str) -> int:
        tracks, given, theirs = self._state.tracks, self._given[giver], RESOURCES_OF[_PARTNER[giver]]
        return min((tracks[RESOURCES_OF[giver]] + given) // 2 - given, track_limit(theirs) - tracks[theirs])
