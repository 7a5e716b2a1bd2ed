"""A bot's seat, with the rules that only this game's bots play by."""

from emptychair.bot.play.findings import check
from emptychair.core.groups import Group
from emptychair.core.records import Note
from emptychair.core.spaces import Space, Spaces
from emptychair.games.fitl.actions.base import AGITATION, SUPPORT_PHASE, Seat
from emptychair.games.fitl.board.pieces import BASES, US, VC
from emptychair.games.fitl.board.scenarios import SCENARIOS
from emptychair.games.fitl.board.spaces import AVAILABLE
from emptychair.games.fitl.catalogue import ACTIVITIES
from emptychair.games.fitl.tactics.facts import Facts
from emptychair.games.fitl.tactics.registry import ROUTINES
from emptychair.rules.bot import seat
from emptychair.rules.funds import OPERATION, Budget, Fund, TrackFund

_ROLLS = {
    "support_budget": "Steps to Pacify with, for US and ARVN",
    "agitate_total": "The VC's Agitate Total",
}


class BotSeat(Seat, seat.BotSeat):
    activities, routines, value_names, facts_class = ACTIVITIES, ROUTINES, _ROLLS, Facts
    pack_says_all = keeps_what_it_can = checks_only_the_rules = True
    facts: Facts

    def next_to_place(self, pool: Group, among: Spaces, source: Space) -> Group:
        """A new Base waits for a space with two of the bot's forces."""
        guarded = self.state.having(self.facts.own & ~BASES, 2) & self.state.with_room_for_base() & among
        if source == AVAILABLE and pool & ~BASES and not guarded:
            pool &= ~BASES
        return super().next_to_place(pool, among, source)

    def spread_over(self, among: Spaces, used: Spaces) -> Spaces:
        return among & ~used or among

    def plays_pivotal(self, against: str | None) -> bool:
        if self.play.planner and (verdict := self.play.planner.plays_held_card(self)) is not None:
            return verdict
        rating = self.ratings(self.state.card).get(self.faction)
        about = f"{self.faction.upper()} plays its Pivotal Event"
        if rating and rating.level == "critical":
            self.play.trace.add(Note(f"{about}? No: the current Event is Critical for it"))
            return False
        return "pivotal" in self.pack.values and check(self.pack.values["pivotal"], self.facts, about)

    def support_sought(self) -> int:
        """The US bot keeps to shaded CORDS even where the card does not bind it."""
        return self.state.rules.us_pacifies_to if self.faction == US else super().support_sought()

    def fund(self, use: str = OPERATION, *, free: bool = False) -> Fund:
        if self.stands_in:
            return super().fund(use, free=free)
        if use == AGITATION:
            return TrackFund(self.state, "agitate_total")
        if use == SUPPORT_PHASE and (free or not self.state.is_tracked("arvn_resources")):
            self.play.support_budget = self.play.support_budget or Budget(
                lambda: self.rule_value("support_budget", 0)
            )
            return self.play.support_budget
        return super().fund(use, free=free)

    def begin_phase(self, phase: str) -> None:
        state = self.state
        if phase in ("set-up", "reset") and self.faction == VC and not state.tracks["agitate_total"]:
            state.add("agitate_total", self.rule_value("agitate_total", 0))
        elif phase == "commitment" and self.faction == US:
            if state.rounds_played == SCENARIOS[state.scenario].piles - 2:
                state.us_policy = "nixon"
            else:
                lead = self.play.chance.roll(
                    f"US policy, with {len(state.leaders)} cards in the leader box"
                ) - len(state.leaders)
                state.us_policy = "jfk" if lead == 0 else "lbj" if lead > 0 else "nixon"
