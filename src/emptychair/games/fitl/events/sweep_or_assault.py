"""The action that cards 92 and 95 grant: in each space, a Sweep without moving or an Assault."""

from emptychair.core.spaces import Space, Spaces, each, holds
from emptychair.games.fitl.actions.base import Activity
from emptychair.games.fitl.actions.combat import assault, exposed, firepower, would_hurt, would_matter
from emptychair.games.fitl.board.pieces import (
    ARVN,
    COIN_CUBES,
    COIN_FORCES,
    COIN_TROOPS,
    INSURGENT_PIECES,
    US,
)
from emptychair.games.fitl.board.spaces import LOCS, NAMES
from emptychair.games.fitl.operations.sweep import activations, search
from emptychair.rules.deeds import Deed
from emptychair.rules.menu import DeedText, Menu
from emptychair.rules.purposes import Purpose

_LABELS = {"sweep": "Sweep in place", "assault": "Assault", "with_arvn": "Assault, then ARVN Assaults too"}


class SweepOrAssault(Activity):
    """A pack instructs it as an Assault, and settles each space with the question `sweep_or_assault`.

    Where the faction picks the spaces, it is offered only what would hurt the Insurgents. Where the card
    names them (`required`), it may pick an action that does nothing so as to avoid the other.
    """

    name, title, factions = "assault", "Sweep or Assault", (US, ARVN)

    def prepare(self) -> None:
        self._may_add_arvn = self.faction == US and self.grant.required

    def list_deeds(self) -> dict[str, Deed]:
        return {"assault": Deed(self._spaces, self._resolve)}

    def _spaces(self) -> Spaces:
        held = self.unselected() & self.state.having(COIN_FORCES & self.own)
        spaces = self.state.where(self._options, held)
        # When every space gets its turn, nobody need be asked for the next.
        return 1 << each(spaces)[0] if spaces and self.grant.required else spaces

    def _options(self, space: Space) -> list[str]:
        legal = self._legal(space)
        hurting = [action for action in legal if self._hurts(action, space)]
        if self.grant.required and (hurting or any(self._backfires(action, space) for action in legal)):
            return legal
        return hurting

    def _legal(self, space: Space) -> list[str]:
        pieces = self.state.pieces[space]
        legal = [] if holds(LOCS, space) else ["sweep"]
        if pieces & COIN_CUBES & self.own and pieces & INSURGENT_PIECES:
            legal.append("assault")
            if self._may_add_arvn and self._hurts("with_arvn", space):
                legal.append("with_arvn")
        return legal

    def _hurts(self, action: str, space: Space) -> bool:
        pieces = self.state.pieces[space]
        if action == "sweep":
            has_gunships = self.turn.used["sweep_strike"] < self.rules.sweep_strikes
            return activations(space, pieces, self.faction) > 0 or (has_gunships and exposed(pieces) > 0)
        if action == "assault":
            return would_hurt(self.turn, space, pieces, self.faction)
        is_open = would_hurt(self.turn, space, pieces, US) or would_hurt(self.turn, space, pieces, ARVN)
        return is_open and firepower(space, pieces, ARVN) > 0

    def _backfires(self, action: str, space: Space) -> bool:
        """Whether a capability would make the faction pay for it, even if it achieves nothing."""
        rules, has_troops = self.rules, self.state.count(COIN_TROOPS & self.own, space) > 0
        if action == "sweep":
            return rules.sweep_losses and has_troops
        return would_matter(self.turn, space, self.faction) or (rules.assault_losses and self.faction == US)

    def _resolve(self, space: Space) -> None:
        purpose = Purpose("sweep_or_assault", f"Sweep or Assault in {NAMES[space]}?")
        action = self.seat.option({id: _LABELS[id] for id in self._options(space)}, purpose, at=space)
        if action == "sweep":
            search(self.turn, space, self.faction)
            return
        assault(self.turn, space, self.faction)
        if action == "with_arvn":
            self._may_add_arvn = False
            assault(self.turn, space, ARVN)


class SweepOrAssaultMenu(Menu[SweepOrAssault], of=SweepOrAssault):
    deeds = {"assault": DeedText("", "your forces there, able to find a Guerrilla or remove an Insurgent")}
