"""The scope that a bot's expressions read. A fact that rests on the map waits for the owner to confirm it."""

from collections.abc import Sequence
from typing import Any

from emptychair.bot.pack.schema import Pack
from emptychair.core.groups import NOBODY, Group, size
from emptychair.core.spaces import Space, Spaces, holds
from emptychair.games.gandhi.actions.base import Play
from emptychair.games.gandhi.actions.tracks import protests_left
from emptychair.games.gandhi.board.state import State
from emptychair.games.gandhi.tactics.vocabulary import OF_A_SPACE, OF_THE_GAME, OF_THE_MAP, OF_THE_SIDES
from emptychair.rules.bot import facts
from emptychair.rules.seat import Seat

BOARD_FACTS = frozenset(
    {*OF_A_SPACE, *OF_THE_MAP, *OF_THE_SIDES, *OF_THE_GAME, "free_to_move", "available_protest", "base_room"}
)
_OF_A_SURE_MAP = OF_A_SPACE | OF_THE_MAP


class _Neighbours(Sequence[Any]):
    """Each space's neighbours, once the owner has confirmed them."""

    def __init__(self, play: Play) -> None:
        self._play = play

    def __len__(self) -> int:
        return len(self._play.state.map.ids)

    def __getitem__(self, space: Any) -> Any:
        self._play.owner.confirm_neighbours(self._play.state.map.everywhere)
        return self._play.state.map.neighbours[space]


class Facts(facts.Facts):
    state: State

    def __init__(self, seat: Seat, pack: Pack | None = None) -> None:
        super().__init__(seat, pack)
        assert isinstance(seat.play, Play)
        self.play, self.neighbours = seat.play, _Neighbours(seat.play)
        self._at_once = OF_A_SPACE if self.play.owner.doubts_a_space else _OF_A_SURE_MAP
        """The facts of a space that need no word from the owner."""

    def read(self, name: str, space: Space | None, pieces: Group) -> int:
        if space is not None and name in self._at_once:
            return self._at_once[name](self.state, space, pieces)
        if name not in BOARD_FACTS:
            return super().read(name, space, pieces)
        if space is None:
            return self._of_the_game(name)
        if name == "free_to_move":
            return size(self.spares.get(space, NOBODY))
        self.play.owner.confirm_spaces(self._compared_with(space))
        if name in OF_THE_SIDES:
            return OF_THE_SIDES[name](self.state, space, pieces, self.own)
        if name in OF_THE_MAP:
            return OF_THE_MAP[name](self.state, space, pieces)
        return bool(self.play.with_room_for_a_base(1 << space))

    def _of_the_game(self, name: str) -> int:
        if name == "available_protest":
            return max(0, protests_left(self.play))
        if name.endswith("_score"):
            self.play.owner.confirm_spaces(self.state.map.everywhere)
        return OF_THE_GAME[name](self.state)

    def _compared_with(self, space: Space) -> Spaces:
        return self.among if holds(self.among, space) else self.state.map.everywhere
