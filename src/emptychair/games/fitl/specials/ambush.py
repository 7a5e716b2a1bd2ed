"""4.4.3 and 4.5.3. A seat picks the space to hit, and then the space to Ambush from."""

from emptychair.core.groups import some
from emptychair.core.questions import DONE
from emptychair.core.spaces import NO_SPACES, Space, Spaces, holds, set_of
from emptychair.games.fitl.actions.base import Activity
from emptychair.games.fitl.actions.combat import COIN_LAYERS, aim, hit
from emptychair.games.fitl.board.pieces import COIN_PIECES, GUERRILLAS, NVA, UNDERGROUND_GUERRILLAS, VC
from emptychair.games.fitl.board.spaces import ADJACENT, LOCS, next_to
from emptychair.games.fitl.operations.attack import Attack, open_fire
from emptychair.games.fitl.operations.march import March
from emptychair.rules.deeds import Deed
from emptychair.rules.funds import Price
from emptychair.rules.purposes import Purpose

_FROM = Purpose("ambush_from", "Ambush from which space?")
_DOUBLE = Purpose("double_ambush", "Remove 2 pieces here with Main Force Bns?")
_SECOND = Purpose("second_ambush", "Main Force Bns: remove a second piece from another space?", usual=DONE)


class Ambush(Activity):
    name, title, factions = "ambush", "Ambush", (NVA, VC)
    is_special, accompanies, joins_operation = True, ("march", "attack"), True

    def space_limit(self) -> int:
        return self.rules.ambush_spaces

    def list_deeds(self) -> dict[str, Deed]:
        return {"ambush": Deed(self._targets, self._ambush, selects=False)}

    def quote(self, name: str, space: Space) -> Price:
        return Price(int(isinstance(self.turn.operation, Attack) and not self.grant.free), self.fund)

    def unfinished(self) -> str | None:
        """A target may lie in a space that has had its own Ambush."""
        is_due = self.grant.required and self.legal("ambush")
        return "the Event requires it in every space it names" if is_due else None

    def _ambushers(self) -> Spaces:
        kinds = (GUERRILLAS if self.grant.even_if_active else UNDERGROUND_GUERRILLAS) & self.own
        spaces = self.state.having(kinds) & self.unselected()
        operation = self.turn.operation
        if isinstance(operation, March):
            return spaces & set_of(space for space, group in operation.arrived.items() if group & kinds)
        if isinstance(operation, Attack):
            return (
                spaces & operation.unselected()
                if operation.fund.affords(1) and not operation.is_closed
                else NO_SPACES
            )
        return NO_SPACES if self.turn.allows_operation else spaces

    def _targets(self) -> Spaces:
        ambushers = self._ambushers()
        return (ambushers | next_to(ambushers & LOCS)) & self.state.having(COIN_PIECES)

    def _ambush(self, target: Space) -> None:
        state, seat, operation = self.state, self.seat, self.turn.operation
        space = seat.space(self._ambushers() & (1 << target | ADJACENT[target] & LOCS), _FROM, at=target)
        assert space is not None
        self.selected |= 1 << space
        if isinstance(operation, Attack):
            operation.pay(1)
            operation.select(space, "ambush")
        open_fire(seat, space)
        ambusher = state.flip(some(1, UNDERGROUND_GUERRILLAS & self.own), space)
        if isinstance(operation, March):
            operation.note_flip(ambusher, space)
        if self.faction != VC or self.turn.used["double_ambush"] >= self.rules.vc_double_ambushes:
            hit(seat, target, 1, COIN_LAYERS)
        elif state.count(COIN_PIECES, target) > 1 and seat.confirm(_DOUBLE, at=target):
            self.turn.used["double_ambush"] += 1
            hit(seat, target, 2, COIN_LAYERS, aim(seat, target, 2, COIN_LAYERS))
        else:
            hit(seat, target, 1, COIN_LAYERS)
            if seat.may_spare and holds(LOCS, space):
                self._hit_another(space, target)

    def _hit_another(self, loc: Space, first: Space) -> None:
        """From a LoC, the two pieces of Main Force Bns may fall in different spaces."""
        others = (1 << loc | ADJACENT[loc]) & self.state.having(COIN_PIECES) & ~(1 << first)
        if (target := self.seat.space(others, _SECOND, optional=True, at=loc)) is not None:
            self.turn.used["double_ambush"] += 1
            hit(self.seat, target, 1, COIN_LAYERS)
