"""4.3.3"""

from emptychair.core.groups import NOBODY, Group, Kinds, joined, size, some, without
from emptychair.core.spaces import ANY_SPACE, NO_SPACES, Space, Spaces, each, holds
from emptychair.games.fitl.actions.base import Activity, Seat
from emptychair.games.fitl.actions.combat import RAIDED_LAYERS, aim, hit
from emptychair.games.fitl.board.pieces import ARVN, RANGERS, RANGERS_UNDERGROUND, turned
from emptychair.games.fitl.board.spaces import ADJACENT, NAMES, OPEN_TO_COIN, next_to
from emptychair.games.fitl.board.state import State
from emptychair.rules.deeds import Deed, Lane
from emptychair.rules.purposes import GIVE_UP, MOVE, PLACE, Purpose

SPACES = 2
HITS = 2
_STRIKER = PLACE.named("striker", "Which piece turns Active?")
_STRIKE = Purpose("raid_strike", "Turn a Ranger Active to remove 2 enemy pieces?")


def strike_spaces(state: State, strikers: Kinds) -> Spaces:
    return state.having(strikers) & state.having(joined(RAIDED_LAYERS))


def strike(seat: Seat, space: Space, strikers: Kinds) -> None:
    """A hidden Ranger or Irregular shows itself and takes two enemy pieces."""
    seat.state.flip(seat.pieces(seat.state.pieces[space] & strikers, 1, _STRIKER, at=space), space)
    hit(seat, space, HITS, RAIDED_LAYERS, aim(seat, space, HITS, RAIDED_LAYERS))


class Raid(Activity):
    name, title, factions = "raid", "Raid", (ARVN,)
    is_special, accompanies = True, ("patrol", "sweep", "assault")

    def prepare(self) -> None:
        self._arrived: dict[Space, Group] = {}

    def space_limit(self) -> int:
        return SPACES

    def list_deeds(self) -> dict[str, Deed]:
        return {"raid": Deed(self._spaces, self._raid)}

    def lanes(self, origins: Spaces = ANY_SPACE, destinations: Spaces = ANY_SPACE) -> list[Lane]:
        spaces = self.legal("raid") & destinations
        return [
            Lane(
                "raid", origin, ADJACENT[origin] & spaces, self._unmoved(origin), size(self._unmoved(origin))
            )
            for origin in each(self._origins() & origins & next_to(spaces))
        ]

    def send(self, lane: Lane, destination: Space, group: Group) -> None:
        self.select(destination, "raid")
        self._raid(destination, self.state.move(group, lane.origin, destination), 1 << lane.origin)

    def _unmoved(self, space: Space) -> Group:
        return without(self.state.pieces[space] & RANGERS, self._arrived.get(space, NOBODY))

    def _origins(self) -> Spaces:
        # A Raid's Rangers all move before any strikes, so one that has struck stays where it is.
        return self.state.where(self._unmoved, self.state.having(RANGERS))

    def _spaces(self) -> Spaces:
        return (strike_spaces(self.state, RANGERS_UNDERGROUND) | next_to(self._origins())) & OPEN_TO_COIN

    def _raid(self, space: Space, arrived: Group = NOBODY, came_from: Spaces = NO_SPACES) -> None:
        state, seat = self.state, self.seat
        purpose = GIVE_UP.named("raid_origin", f"Bring Rangers to {NAMES[space]} from where?")
        left = ADJACENT[space] & ~came_from
        while (origin := seat.space(self._origins() & left, purpose, optional=True, at=space)) is not None:
            pool = self._unmoved(origin)
            movers = seat.pieces(pool, size(pool), MOVE.named("raiders"), least=1, at=origin)
            arrived += state.move(movers, origin, space)
            left &= ~(1 << origin)
        can_strike = holds(strike_spaces(state, RANGERS_UNDERGROUND), space)
        if can_strike and (not arrived or seat.confirm(_STRIKE, at=space)):
            strike(seat, space, RANGERS_UNDERGROUND)
            striker = some(1, RANGERS_UNDERGROUND)
            arrived = without(arrived, striker) + turned(striker)
        self._arrived[space] = arrived
