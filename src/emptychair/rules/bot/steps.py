"""The one place that performs the steps of a bot's instruction, in every game.

Every pass either gets something done, within the activity's limits, or uses up a candidate.
"""

from dataclasses import replace
from itertools import chain

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.wording import words
from emptychair.bot.pack.instructions import Instruction, Step
from emptychair.bot.play.columns import choose, ranked, take_as_planned
from emptychair.bot.play.findings import check
from emptychair.bot.play.moves import Mover
from emptychair.core.errors import UserError
from emptychair.core.grammar import capitalised
from emptychair.core.groups import ANY_KIND
from emptychair.core.questions import Choice
from emptychair.core.records import ActivityBegun, CarriedOut, Note, NothingMoved, PassedOver, Stopped, Told
from emptychair.core.spaces import NO_SPACES, Space, Spaces, each, holds
from emptychair.rules.activity import FAILED_ROLL, Activity
from emptychair.rules.bot.decisions import Bot
from emptychair.rules.bot.facts import ELSEWHERE
from emptychair.rules.bot.moving_by_owner import can_follow_moves, gather_by_owner, pick_origins, tell_moves
from emptychair.rules.bot.planned_steps import planned_candidates
from emptychair.rules.bot.stops import ENOUGH, Progress, Stop, ruled_out, why_stopped
from emptychair.rules.bot.told_activity import TOLD, ToldActivity
from emptychair.rules.deeds import NOWHERE
from emptychair.rules.menu import menu_of
from emptychair.rules.movement import Movement
from emptychair.rules.owner import StepHandedOver

_NOWHERE = 1 << NOWHERE
_READ = Choice("read", "I will read them from the box", "and say what moves")
_FURTHER = Choice("next", "Try its next destination"), Choice("stop", "Nothing more can move")


def follow(bot: Bot, activity: Activity, instruction: Instruction, *, reminder: str = "") -> bool:
    """Returns whether the instruction did anything. The owner reads `reminder` if they pick its spaces."""
    facts = bot.facts
    outer, facts.turn, facts.activity = facts.activity, activity.turn, activity
    if facts.trace.on:
        facts.trace.add(ActivityBegun(activity.faction, activity.title))
    if instruction.activity != activity.name and not isinstance(activity, ToldActivity):
        raise UserError(f"The pack {bot.pack.name!r} gives the wrong instruction for {activity.title}.")
    if instruction.limit and activity not in bot.followed:
        limit = facts.number(instruction.limit, f"{activity.title}: how many spaces it may use")
        activity.limit = min(activity.limit, max(0, limit))
    bot.followed.add(activity)
    has_acted = _Steps(bot, activity, instruction, reminder).carry_out()
    facts.activity = outer
    return has_acted


def allowed_spaces(bot: Bot, activity: Activity, step: Step) -> Spaces:
    """Where the rules might allow a step."""
    if isinstance(activity, ToldActivity):
        return bot.qualifying(step.legal, activity.open_to(step))
    return activity.legal(step.do) if step.do in activity.deeds else _NOWHERE


def might_fit(bot: Bot, step: Step, allowed: Spaces) -> bool:
    """Whether a step's own conditions might leave it one of the spaces that the rules allow."""
    if allowed & _NOWHERE:
        return True
    for test in (step.when, step.where):
        if test and not test.rolls and "target" not in test.names:  # The target is not settled yet.
            allowed = bot.qualifying(test, allowed)
    return bool(allowed)


class _Steps:
    def __init__(self, bot: Bot, activity: Activity, instruction: Instruction, reminder: str) -> None:
        self._bot, self._facts, self._activity, self._instruction = bot, bot.facts, activity, instruction
        self._told = activity if isinstance(activity, ToldActivity) else None
        """The activity, if the owner carries it out."""
        self._reminder = reminder
        self._planned = bot.planned
        self._is_over = self._has_acted = self._has_offered_moves = False
        self._legal: dict[str, Spaces] = {}
        """The spaces of each deed that was asked about, until something is done."""
        self._stop: Stop | None = None

    def carry_out(self) -> bool:
        instruction, activity, facts = self._instruction, self._activity, self._facts
        allowed = (allowed_spaces(self._bot, activity, step) for step in instruction.steps)
        if instruction.target and any(allowed):
            about = f"{activity.title}: how many pieces each space should get"
            facts.target = facts.number(instruction.target, about)
        steps = list(map(Progress, instruction.steps))
        for index, progress in enumerate(steps if self._planned else ()):
            progress.topic = activity.name, progress.step.do, index
        try:
            self._take_in_order(steps)
            turn = activity.turn
            if (
                self._planned
                and activity is turn.operation
                and turn.has_used_special
                and not activity.is_done
            ):
                # A plan may not leave a Special Activity without its Operation.
                self._planned, self._stop, steps = None, None, list(map(Progress, instruction.steps))
                self._take_in_order(steps)
        except StepHandedOver:
            facts.trace.add(Note(f"You finished {activity.title} on the table"))
            self._has_acted = activity.is_done = True
        if not steps:
            self._has_acted = activity.is_done = True
        if facts.trace.on:
            self._record_the_end(steps)
        return self._has_acted

    def _take_in_order(self, steps: list[Progress]) -> None:
        """With `restart`, each space goes to the first step that can take one."""
        if self._instruction.restart:
            while any(map(self._advance, steps)):
                pass
            return
        for progress in steps:
            while self._advance(progress):
                pass

    def _record_the_end(self, steps: list[Progress]) -> None:
        activity, facts, title = self._activity, self._facts, self._activity.title
        for note in self._instruction.notes if self._has_acted else ():
            facts.trace.add(Told(None, title, note))
        if self._told:
            stopped = Stopped(title, "no space qualifies", "no_space")
            facts.trace.add(CarriedOut(title) if self._has_acted else stopped)
            return
        # A closing step shuts the earlier ones, but they had ended for reasons of their own.
        stage, activity.stage = activity.stage, 0
        facts.trace.add(Stopped(title, *why_stopped(activity, facts, steps, self._stop)))
        activity.stage = stage

    # One space of one step

    def _advance(self, progress: Progress) -> bool:
        """Take a step in one more space. Returns False when it has nothing left to do."""
        if progress.is_open is False or progress.left == 0 or self._is_over:
            return False
        step = progress.step
        if not (step.pieces or step.count):
            return self._advance_freely(progress)
        # The rules see only the pieces that the step names.
        grant, own, pieces = self._activity.grant, self._facts.own, step.pieces or ANY_KIND
        movers = grant.movers & pieces if pieces & own else grant.movers
        targets = grant.targets & pieces if pieces & ~own else grant.targets
        self._activity.settle_for(replace(grant, movers=movers, targets=targets))
        self._bot.step, self._legal = step, {}
        goes_on = self._advance_freely(progress)
        self._activity.settle_for(grant)
        self._bot.step, self._legal = None, {}
        return goes_on

    def _advance_freely(self, progress: Progress) -> bool:
        """A step's condition and limit are read only once it has a candidate, since they may roll."""
        if not (candidates := self._candidates(progress)):
            return False
        if progress.is_open is None:
            step = progress.step
            progress.is_open = (
                not step.when or progress.is_loose or check(step.when, self._facts, self._label(step))
            )
            if progress.is_open and step.limit:
                progress.left = self._limit(step.limit, candidates)
            if not progress.is_open or progress.left == 0:
                return False
        if (wanted := progress.wanted) is None:
            return self._take(progress, candidates)
        # The step goes on by its column if nothing comes of the space that the plan wanted.
        return self._take(progress, candidates) or holds(progress.tried, wanted)

    def _candidates(self, progress: Progress) -> Spaces:
        """The spaces that might qualify."""
        step, activity, bot = progress.step, self._activity, self._bot
        if self._told or step.mark or step.do not in activity.deeds:
            legal = self._legal_by_the_card(step)
        elif (known := self._legal.get(step.do)) is None:
            legal = self._legal[step.do] = activity.legal(step.do)
        else:
            legal = known
        spaces = legal & ~progress.tried
        if not spaces:
            return spaces
        if spaces == _NOWHERE:
            return self._as_planned(progress, spaces, spaces)
        if step.moves and isinstance(activity, Movement):
            if self._instruction.ends_when_stuck:
                spaces = activity.open_destinations() & activity.grant.destinations
            if not step.repeat:
                spaces &= ~activity.destinations
        if spaces and self._instruction.stop and self._has_stopped(self._instruction.stop):
            return NO_SPACES
        if step.legal:
            spaces = bot.qualifying(step.legal, spaces)
        fitting = bot.qualifying(step.where, spaces) if step.where else spaces
        return self._as_planned(progress, spaces, fitting) if self._planned else fitting

    def _as_planned(self, progress: Progress, legal: Spaces, fitting: Spaces) -> Spaces:
        if not self._planned or progress.step.tactic:
            return fitting
        candidates = planned_candidates(self._planned, self._activity, progress, legal, fitting)
        if progress.left_out and not candidates and progress.is_open is not False:
            self._stop = self._stop or ENOUGH
        return candidates

    def _legal_by_the_card(self, step: Step) -> Spaces:
        activity = self._activity
        if self._told:
            return _NOWHERE if step.no_space else self._told.open_to(step)
        if step.do not in activity.deeds:
            self._bot.owner.hand_over(f"This step of {activity.title} is yours to do: {step.says}")
        legal = activity.legal(step.do)
        if step.mark == "star" and activity.spaces_left() <= 0:
            # A starred step is carried out in a Limited Operation too, in the space that it has.
            legal |= activity.selected & activity.deeds[step.do].where()
        return legal

    def _has_stopped(self, stop: Expression) -> bool:
        facts = self._facts
        if not (stop.at(facts) if facts.knows(stop) else facts.sheet.holds(stop.node)):
            return False
        if facts.trace.on:
            self._stop = f"its card allows no more once {words(stop)}", "limit"
        return True

    def _limit(self, limit: Expression, candidates: Spaces) -> int:
        facts, about = self._facts, f"{self._activity.title}: how many spaces it may use"
        if self._told or not facts.knows(limit):
            return max(0, facts.number(limit, about))
        facts.reason = about
        return limit.between(0, candidates.bit_count(), facts)

    def _take(self, progress: Progress, candidates: Spaces) -> bool:
        step, activity, facts = progress.step, self._activity, self._facts
        self._legal.clear()
        if facts.trace.on and not (progress.is_explained or self._told or candidates == _NOWHERE):
            progress.is_explained = True
            about = activity.title if step.tactic else self._label(step)
            facts.trace.add(ruled_out(activity, facts, progress, each(candidates), about))
        if step.tactic and not self._told:
            progress.is_open = False
            self._bot.routines[step.tactic](self._bot, activity, step)
            self._has_acted |= activity.is_done
            return False
        if progress.wanted is not None:
            candidates = 1 << progress.wanted
        # Rows that depend on what is being placed go by the column that the step names.
        facts.purpose = step.column[0].column or "" if step.column else ""
        if step.moves and isinstance(activity, Movement):
            return self._move(progress, activity, candidates)
        if not self._may_go_on(step):
            return self._outlasts_failed_roll()
        if (space := self._choose(progress, candidates)) is None:
            progress.is_open = False
            return False
        changes, payments = activity.state.changes, activity.payments
        if not self._told:
            activity.do(step.do, space)
        elif not self._tell(self._told, step, space):
            facts.trace.add(NothingMoved(facts.ids[space]) if space != ELSEWHERE else Note("Nothing moved"))
            progress.tried |= 1 << space & activity.state.map.everywhere
            return True
        if space != ELSEWHERE and (activity.state.changes == changes or step.mark):
            progress.tried |= 1 << space
        return self._count(progress, payments, space)

    def _tell(self, activity: ToldActivity, step: Step, space: Space) -> bool:
        """Returns False for a destination that gets nothing, which is not selected."""
        bot = self._bot
        if space == NOWHERE:
            activity.is_done = True
            self._facts.trace.add(Told(None, activity.title, self._words(step)))
            bot.apply(step.effects)
            return True
        origins = pick_origins(bot, space, step.moves, activity.destinations) if step.moves else iter(())
        first = next(origins, None)
        if step.moves and first is None and not (step.in_place and bot.qualifying(step.in_place, 1 << space)):
            return False
        activity.select(space, TOLD)
        bot.order_done(space, self._words(step), step.effects)
        if first is not None:
            tell_moves(bot, chain([first], origins), space)
            activity.destinations |= 1 << space
        return True

    def _count(self, progress: Progress, payments_before: int, space: Space) -> bool:
        if self._planned:
            self._stop = None if self._stop == ENOUGH else self._stop
            self._planned.note(progress.topic, progress.legal, space, is_optional=progress.is_optional)
        self._activity.settle_space()
        if progress.step.mark:
            self._activity.payments = payments_before  # No roll follows a star or a white numeral.
        if progress.left:
            progress.left -= 1
        self._has_acted = True
        return True

    # Choosing its space

    def _choose(self, progress: Progress, candidates: Spaces) -> Space | None:
        bot, facts, step = self._bot, self._facts, progress.step
        if candidates == _NOWHERE:
            return NOWHERE
        if progress.wanted is not None:
            return take_as_planned(facts, progress.wanted, self._label(step), self._for_a_referee(progress))
        if not bot.needs_no_owner:
            return self._choose_with_owner(step, candidates, self._for_a_referee(progress))
        if facts.trace.on:
            legal = self._for_a_referee(progress)
            test = None if progress.is_loose or progress.left_out else step.where
            return choose(bot.rows(step.column), facts, candidates, self._label(step), test, legal)
        if candidates & candidates - 1:
            return choose(bot.rows(step.column), facts, candidates, "")
        return Space(candidates.bit_length() - 1)

    def _for_a_referee(self, progress: Progress) -> Spaces:
        """Where the rules allow a step, whatever the card wants of a space."""
        if not self._facts.trace.referee or self._told:
            return NO_SPACES
        return self._legal_by_the_card(progress.step) & ~progress.tried

    def _choose_with_owner(self, step: Step, candidates: Spaces, legal: Spaces) -> Space | None:
        instruction, lines = self._instruction, [self._words(step)] if step.says or self._told else []
        is_exact = not self._told or bool(step.legal)
        if step.moves and self._told:
            lines.append("A destination needs pieces that can move there.")
        lines += [*instruction.notes, *filter(None, [self._reminder])]
        if instruction.stop and not self._facts.knows(instruction.stop):
            lines.append(f"No further space once {words(instruction.stop)}.")
            is_exact &= self._facts.sheet.holds(instruction.stop.node) is False
        if instruction.failure and self._activity.turn.used.get(FAILED_ROLL):
            lines.append(f"A failed roll has ended {instruction.failure}.")
            is_exact = False
        return self._bot.pick(
            self._label(step),
            candidates,
            None if step.by_hand and not step.column else step.column,
            tests=[test for test in (step.legal, step.where) if test],
            is_exact=is_exact,
            lines=lines,
            source=(instruction, step),
            legal=legal,
        )

    # Moving pieces to it

    def _move(self, progress: Progress, activity: Movement, candidates: Spaces) -> bool:
        """Fill the best destination that anything would move to."""
        step, bot = progress.step, self._bot
        if not (bot.needs_no_owner or can_follow_moves(bot, step.moves or "")):
            return self._move_by_owner(progress, activity, candidates)
        mover = self._mover(progress, activity)
        origins = bot.qualifying(step.origins, activity.origins() & ~activity.destinations)
        if not origins and not step.in_place:
            return self._instruction.ends_when_stuck and self._give_up()
        in_place = bot.qualifying(step.in_place, candidates) if step.in_place else NO_SPACES
        if not (worthwhile := self._worth_filling(progress, mover, candidates, origins, in_place)):
            return False
        if not self._may_go_on(step):
            return self._outlasts_failed_roll()
        if (space := self._destination(progress, candidates, worthwhile)) is None:
            progress.is_open = False
            return False
        payments = activity.payments
        if not mover.fill(space, origins, useful_only=step.useful_origins_only):
            if not holds(in_place, space):
                self._facts.trace.add(NothingMoved(self._facts.ids[space]))
                progress.tried |= 1 << space
                return not self._ends_when_stuck(progress) or self._give_up()
            activity.arrive(space, space)
        return self._count(progress, payments, space)

    def _ends_when_stuck(self, progress: Progress) -> bool:
        return self._instruction.ends_when_stuck and progress.wanted is None and not progress.is_loose

    def _mover(self, progress: Progress, activity: Movement) -> Mover:
        if not progress.mover:
            progress.mover = self._bot.mover(activity, progress.step)
            if self._planned:
                topic = *progress.topic, "table"
                progress.mover.set_aside(self._planned.choice(topic, (), progress.mover.liberties()))
            if self._last_mover:
                progress.mover.learn_from(self._last_mover)
            self._last_mover = progress.mover
        return progress.mover

    _last_mover: Mover | None = None

    def _worth_filling(
        self, progress: Progress, mover: Mover, candidates: Spaces, origins: Spaces, in_place: Spaces
    ) -> Spaces:
        """The best lot of destinations that would get anything. Those that would not count as tried."""
        if not self._bot.needs_no_owner:
            for space in each(candidates & ~in_place):
                if not mover.might_fill(1 << space, origins):
                    progress.tried |= 1 << space
            return candidates & ~progress.tried
        for tied in ranked(self._bot.rows(progress.step.column), self._facts, candidates):
            if tied & in_place or mover.might_fill(tied, origins):
                return tied
            if self._ends_when_stuck(progress):
                self._give_up()
                break
            progress.tried |= tied
        return NO_SPACES

    def _destination(self, progress: Progress, candidates: Spaces, worthwhile: Spaces) -> Space | None:
        facts = self._facts
        if self._bot.needs_no_owner and not facts.trace.on:
            return facts.chance.tie(each(worthwhile), facts.ids)
        if passed := [facts.ids[space] for space in each(candidates & progress.tried)]:
            facts.trace.add(PassedOver(passed))
        return self._choose(progress, candidates & ~progress.tried)

    def _move_by_owner(self, progress: Progress, activity: Movement, candidates: Spaces) -> bool:
        owner, step, title = self._bot.owner, progress.step, activity.title
        if not self._has_offered_moves:
            self._has_offered_moves = True
            heading = f"{title}: the app cannot follow the Move Priorities yet"
            owner.chore("by_hand/moves", heading, [], [_READ], entry=("moves", str(step.moves)))
        if not self._may_go_on(step):
            return self._outlasts_failed_roll()
        if (space := self._choose(progress, candidates)) is None:
            progress.is_open = False
            return False
        progress.tried |= 1 << space
        payments = activity.payments
        if gather_by_owner(self._bot, activity, space):
            return self._count(progress, payments, space)
        heading = f"{title}: nothing moves to {activity.state.map.names[space]}"
        return owner.pick(f"further/{self._facts.ids[space]}", heading, _FURTHER) == "next"

    def _give_up(self) -> bool:
        self._is_over = True
        self._stop = "its move priorities freed no more pieces", "no_pieces"
        return False

    # Activation

    def _may_go_on(self, step: Step) -> bool:
        """A starred step needs no roll, and is carried out after a failed one too."""
        rolls = self._instruction.roll if step.roll is None else step.roll
        return step.mark == "star" or not rolls or self._bot.activates(self._activity.turn)

    def _outlasts_failed_roll(self) -> bool:
        """Whether the step is to be tried again, without what the roll has ended."""
        if not (ended := self._bot.ended_by_failed_roll(self._instruction)):
            self._stop = "its Activation roll failed", "activation"
            return False
        self._activity.turn.used[FAILED_ROLL] += 1
        text = f"The roll ends {ended}"
        self._facts.trace.add(Told(None, self._activity.title, text) if self._told else Note(text))
        return True

    # Words

    def _words(self, step: Step) -> str:
        return capitalised(step.says or step.do.replace("_", " "))

    def _label(self, step: Step) -> str:
        """Only a trace or a question to the owner reads it, and no owner is asked without a trace."""
        if not self._facts.trace.on:
            return ""
        title, deeds = self._activity.title, self._activity.deeds
        if self._told:
            return title
        if step.moves:
            return f"{title} destination"
        label = menu_of(self._activity).label(step.do)
        return title if label == title or len(deeds) == 1 else f"{title} ({label})"
