"""One game as a model learns from it: the numbers of every position, in a form that is small to send."""

from array import array
from collections.abc import Collection

from emptychair.ahead.inputs import board_numbers, cards_in_reach, roles_of, space_keys, space_numbers
from emptychair.bot.pack.foresight import Foresight
from emptychair.core.reading import Json
from emptychair.core.spaces import Space
from emptychair.rules.bot.seat import BotSeat
from emptychair.rules.sequence.deck import EventDeck
from emptychair.rules.state import State


class Example:
    """A space is written down only when its contents change, with the positions through which they last."""

    def __init__(self, model: Foresight, *, looking_ahead: Collection[str], strays: bool) -> None:
        self._model, self._looking_ahead, self.strays = model, looking_ahead, strays
        self._positions = 0
        self._board, self._margins, self._spaces = array("f"), array("f"), array("f")
        self._stays: list[list[int]] = []
        """For each row of `_spaces`: its space, its first position, and the position after its last."""
        self._now: dict[int, list[int]] = {}
        """By space, the stay that has not ended."""
        self._keys: set[tuple[int, ...]] = set()
        self._cards: list[tuple[int, str, int]] = []

    def add(self, seat: BotSeat, deck: EventDeck) -> None:
        state, position = seat.state, self._positions
        self._positions += 1
        self._board.extend(board_numbers(seat, deck, self._model))
        self._board.extend([*roles_of(state, self._looking_ahead), self.strays])
        self._margins.extend([state.rounds_played, *state.margins().values()])
        self._cards += [(position, title, slot) for title, slot in cards_in_reach(state)]
        earlier, self._keys = self._keys, set(space_keys(state))
        for space, *_ in sorted(self._keys - earlier):
            if space in self._now:
                self._now[space].append(position)
            self._now[space] = [space, position]
            self._stays.append(self._now[space])
            self._spaces.extend(space_numbers(seat, Space(space), self._model))

    def finished(self, state: State) -> Json:
        for stay in self._now.values():
            stay.append(self._positions)
        return {
            "positions": self._positions,
            "board": self._board,
            "margins": self._margins,
            "spaces": self._spaces,
            "stays": array("i", [number for stay in self._stays for number in stay]),
            "space_ids": state.map.ids,
            "cards": self._cards,
            "winner": list(state.board.factions).index(str(state.winner)),
            "last_margins": list(state.margins().values()),
        }
