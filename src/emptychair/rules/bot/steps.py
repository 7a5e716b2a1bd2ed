"""Carries out an instruction on a board that the app can see."""

from typing import TYPE_CHECKING

from emptychair.bot.language.wording import words
from emptychair.bot.pack.instructions import Instruction, Step
from emptychair.bot.play.columns import choose, ranked
from emptychair.bot.play.findings import check
from emptychair.bot.play.moves import Mover
from emptychair.bot.play.steps import Follower, Progress
from emptychair.core.records import NothingMoved, PassedOver, Stopped
from emptychair.core.spaces import NO_SPACES, Space, Spaces, each, holds
from emptychair.rules.activity import NOWHERE, Activity
from emptychair.rules.bot.stops import Stop, ruled_out, why_stopped
from emptychair.rules.movement import Movement

if TYPE_CHECKING:
    from emptychair.rules.bot.seat import BotSeat

_NOWHERE = 1 << NOWHERE


class Steps(Follower[Step]):
    def __init__(self, bot: "BotSeat", activity: Activity, instruction: Instruction) -> None:
        self._bot = bot
        self._facts = bot.facts
        self._activity = activity
        self._instruction = instruction
        self._is_over = False
        self._found: Spaces = NO_SPACES
        self._legal: dict[str, Spaces] = {}
        """The spaces of each deed that was asked about, until something is done."""
        self._movers: dict[Progress[Step], Mover] = {}
        self._stop: Stop | None = None
        self._told: set[int] = set()

    def carry_out(self) -> None:
        instruction, facts = self._instruction, self._facts
        if instruction.target and any(self._activity.legal(step.do) for step in instruction.steps):
            facts.reason = f"{self._activity.title}: how many pieces each space should get"
            facts.target = instruction.target.at(facts)
        steps = self.follow(instruction.steps, restart=instruction.restart)
        if facts.trace.on:
            # A closing step shuts the earlier ones, but they had ended for reasons of their own.
            stage, self._activity.stage = self._activity.stage, 0
            with facts.musing():
                stop = why_stopped(self._activity, facts, steps, self._stop)
            facts.trace.add(Stopped(self._activity.title, *stop))
            self._activity.stage = stage

    def find_candidates(self, progress: Progress[Step]) -> bool:
        step, activity = progress.step, self._activity
        if self._is_over:
            return False
        if (legal := self._legal.get(deed := step.do)) is None:
            legal = self._legal[deed] = activity.legal(deed)
        if not (spaces := legal & ~progress.tried):
            return False
        if spaces != _NOWHERE:
            if step.moves and isinstance(activity, Movement):
                if self._instruction.ends_when_stuck:
                    spaces = activity.open_destinations() & activity.grant.destinations
                if not step.repeat:
                    spaces &= ~activity.destinations
            if spaces and (stop := self._instruction.stop) and stop.at(self._facts):
                self._stop = (
                    (f"its card allows no more once {words(stop)}", "limit") if self._facts.trace.on else None
                )
                return False
            if spaces and step.where:
                spaces = step.where.passing(self._facts, spaces)
        self._found = spaces
        return spaces != 0

    def forget_legal_spaces(self) -> None:
        self._legal.clear()

    def applies(self, step: Step) -> bool:
        return not step.when or check(step.when, self._facts, self._label(step))

    def limit(self, step: Step) -> int | None:
        if not step.limit:
            return None
        self._facts.reason = f"{self._activity.title}: how many spaces it may use"
        return step.limit.between(0, self._found.bit_count(), self._facts)

    def take(self, progress: Progress[Step]) -> bool:
        step, activity, facts, candidates = progress.step, self._activity, self._facts, self._found
        self._legal.clear()
        if facts.trace.on and candidates != _NOWHERE and id(step) not in self._told:
            self._told.add(id(step))
            about = activity.title if step.tactic else self._label(step)
            facts.trace.add(ruled_out(activity, facts, step, each(candidates), about))
        if step.tactic:
            progress.is_open = False
            self._bot.routines[step.tactic](self._bot, activity, step)
            return False
        # Rows that depend on what is being placed go by the column that the step names.
        facts.purpose = step.column[0].column or "" if step.column else ""
        if step.moves and isinstance(activity, Movement):
            return self._move(progress, activity, candidates)
        if not self._may_go_on(step):
            return False
        is_choice = candidates & candidates - 1 or (facts.trace.on and candidates != _NOWHERE)
        space = self._choose(step, candidates) if is_choice else Space(candidates.bit_length() - 1)
        changes = activity.state.changes
        activity.do(step.do, space)
        if activity.state.changes == changes:
            progress.tried |= 1 << space
        return progress.count_space()

    def _move(self, progress: Progress[Step], activity: Movement, candidates: Spaces) -> bool:
        """Fill the best destination that anything would move to."""
        step, facts = progress.step, self._facts
        if not (mover := self._movers.get(progress)):
            mover = self._bot.mover(activity, step)
            for earlier in self._movers.values():
                mover.learn_from(earlier)
            self._movers[progress] = mover
        origins = activity.origins() & ~activity.destinations
        if step.origins:
            origins = self._bot.qualifying(step.origins, origins)
        if not origins and not step.in_place:
            return self._instruction.ends_when_stuck and self._give_up()
        in_place = step.in_place.passing(facts, candidates) if step.in_place else NO_SPACES
        for tied in ranked(self._bot.rows(step.column), facts, candidates):
            if not (tied & in_place or mover.might_fill(tied, origins)):
                if self._instruction.ends_when_stuck:
                    return self._give_up()
                progress.tried |= tied
                continue
            if not self._may_go_on(step):
                return False
            if facts.trace.on:
                if passed := [facts.ids[space] for space in each(candidates & progress.tried)]:
                    facts.trace.add(PassedOver(passed))
                tied = candidates & ~progress.tried
            space = self._choose(step, tied) if facts.trace.on else facts.chance.tie(each(tied), facts.ids)
            if not mover.fill(space, origins, useful_only=step.useful_origins_only):
                if not holds(in_place, space):
                    facts.trace.add(NothingMoved(facts.ids[space]))
                    progress.tried |= 1 << space
                    return not self._instruction.ends_when_stuck or self._give_up()
                activity.arrive(space, space)
            return progress.count_space()
        return False

    def _give_up(self) -> bool:
        self._is_over = True
        self._stop = "its move priorities freed no more pieces", "no_pieces"
        return False

    def _choose(self, step: Step, candidates: Spaces) -> Space:
        return choose(self._bot.rows(step.column), self._facts, candidates, self._label(step), step.where)

    def _label(self, step: Step) -> str:
        """Only a trace or a question to the owner reads it, and no owner is asked without a trace."""
        if not self._facts.trace.on:
            return ""
        title, label = self._activity.title, self._activity.deeds[step.do].label
        is_obvious = label == title or len(self._activity.deeds) == 1
        return f"{title} destination" if step.moves else title if is_obvious else f"{title} ({label})"

    def _may_go_on(self, step: Step) -> bool:
        if not (self._instruction.roll if step.roll is None else step.roll):
            return True
        if self._bot.activates(self._activity.turn):
            return True
        self._stop = "its Activation roll failed", "activation"
        return False
