"""What this game's rules add to the clauses of an Event."""

from collections.abc import Mapping

from emptychair.bot.language.expressions import Expression
from emptychair.core.groups import Group, Kinds, kinds_in
from emptychair.core.spaces import ANY_SPACE, NO_SPACES, Space, Spaces
from emptychair.games.gandhi.actions.base import Play
from emptychair.games.gandhi.actions.support import add_unrest, has_a_state_marker, make_muslim_state
from emptychair.games.gandhi.actions.tracks import move_track
from emptychair.games.gandhi.board.pieces import ACTIVISTS, ALL_PIECES, BASES, GANDHI, UNDERGROUND
from emptychair.games.gandhi.board.state import MUSLIM_STATE, UNREST, State
from emptychair.games.gandhi.catalogue import ACTIVITIES
from emptychair.games.gandhi.events import effects as entered
from emptychair.games.gandhi.tactics.facts import BOARD_FACTS, Facts
from emptychair.rules.events.clauses import ClauseTurn


class Clauses(ClauseTurn):
    """An Event obeys stacking and the force pool, but not the supply of Protests (5.1.1)."""

    activities = ACTIVITIES
    play: Play
    state: State
    facts: Facts

    def reader(self) -> Facts:
        facts = Facts(self.seat)
        facts.unknown = frozenset(self.pack.facts.keys() - BOARD_FACTS)
        return facts

    def kinds_named(self, name: str, space: Space | None = None) -> Kinds:
        if name == "adversary_bases":
            return BASES & ~self.own
        active = {"active_pieces": ALL_PIECES, "active_activists": ACTIVISTS, "active_adversaries": ~self.own}
        if name not in active:
            return super().kinds_named(name, space)
        return active[name] & (~UNDERGROUND if space is None else kinds_in(self.state.active(space)))

    def never_removed(self) -> Kinds:
        return GANDHI  # 1.4.5

    def sites(self, pool: Group, among: Spaces) -> Spaces:
        spaces = super().sites(pool, among)
        return spaces if pool & ~BASES else self.play.with_room_for_a_base(spaces)

    def could_mark(self, marker: str, among: Spaces = ANY_SPACE) -> Spaces:
        spaces, held = super().could_mark(marker, among), self.state.markers[marker]
        if marker == UNREST and spaces & self.state.marked(UNREST):
            most = self.play.owner.figure("unrest.per_space")
            return self.state.where(lambda space: held[space] < most, spaces)
        return spaces if marker != MUSLIM_STATE or has_a_state_marker(self.play) else NO_SPACES

    def add_marker(self, marker: str, space: Space) -> None:
        if marker == UNREST:
            add_unrest(self.play, space)
        elif marker == MUSLIM_STATE:
            if self.state.room_for(marker, space):
                make_muslim_state(self.play, space)
        else:
            super().add_marker(marker, space)

    def move_track(self, track: str, amount: int) -> None:
        move_track(self.play, track, amount)

    def change(self, effects: Mapping[str, Expression], space: Space | None) -> None:
        entered.apply(self.seat, self.facts, effects, space, {})

    def could_change(self, effects: Mapping[str, Expression], spaces: Spaces | None) -> Spaces | None:
        if not entered.can_apply(effects, in_spaces=spaces is not None):
            return None
        return entered.open_to(self.facts, effects, spaces) if spaces else NO_SPACES
