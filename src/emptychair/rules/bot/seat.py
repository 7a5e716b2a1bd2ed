"""The one bot's seat: it reads its chart, and plays an Event, a card, or a step of a Round."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import ClassVar, Self, TypeVar, cast

from emptychair.bot.language.headings import same_words
from emptychair.bot.pack.cards import nodes_in
from emptychair.bot.pack.chart import ChartRow, Outlook, Rating
from emptychair.bot.pack.instructions import Instruction
from emptychair.bot.play.answers import PlanInHand
from emptychair.bot.play.eligibility import chart_actions
from emptychair.bot.play.findings import check
from emptychair.bot.play.plans import Plan
from emptychair.core.chance import Generator
from emptychair.core.errors import UserError
from emptychair.core.records import ActivityBegun, BotCard, Note, SideChosen
from emptychair.core.sequence import ACTIONS
from emptychair.core.trace import of_kind
from emptychair.rules.activity import Activity, Turn
from emptychair.rules.bot.by_hand import endings, finish_turn
from emptychair.rules.bot.card_turn import CardTurn, drawn_cards
from emptychair.rules.bot.chart import actions_from_the_box, ratings_of
from emptychair.rules.bot.entered_event import EnteredEvent
from emptychair.rules.bot.planned_bot import PlannedBot
from emptychair.rules.bot.refereed_turn import refereed_action
from emptychair.rules.bot.steps import follow
from emptychair.rules.bot.told_activity import ToldActivity
from emptychair.rules.bot.told_clauses import ToldClauses
from emptychair.rules.cards import UNSHADED
from emptychair.rules.events.clauses import ClauseTurn
from emptychair.rules.owner import HandedOver
from emptychair.rules.purposes import Purpose

T = TypeVar("T")

_UNRATED: Mapping[str, Rating] = {}


class BotSeat(PlannedBot):
    clause_turn: ClassVar[type[ClauseTurn] | None] = None
    """For a game with a board whose Events come from a pack."""

    last_planned: PlanInHand | None = None
    """That of its last plan, from which a search learns what else it could have answered."""

    _is_effective: bool | None = None
    _entered_event: EnteredEvent | None = None

    # Choosing an action

    def choose_actions(self, open_actions: tuple[str, ...]) -> Iterator[str]:
        state, facts, cards = self.state, self.facts, self.state.board.cards
        facts.turn, facts.activity = self.new_turn(), None
        self.is_in_turn = self.owner.may_take_turn = True
        if self.pack.called and self.play.trace.on:
            self.play.trace.add(Note(f"{self.name} is played by {self.pack.called}"))
        for plan in self.play.planner.for_action(self) if self.play.planner else ():
            self._take_up(plan)
            self.action = plan.action
            if self.play.trace.referee:
                self.action = refereed_action(self, plan.action, open_actions)
                if self.action != plan.action:
                    self.plan = self.planned = self.play.chance.own_ties = None
            yield self.action
            facts.turn, facts.activity = self.new_turn(), None
        self.action, self._is_effective = "", None
        facts.outlook = Outlook(
            self.faction,
            state.sequence,
            cards[state.card].order,
            cards[state.next_card].order if state.next_card else (),
            open_actions,
            self.ratings(state.card),
            self.ratings(state.next_card),
            self._judge_event_once,
        )
        for action in self.read_chart(facts.outlook):
            self.action = action
            yield action
            self.action, facts.turn, facts.activity = "", self.new_turn(), None
            self.play.trace.add(Note("It reads on down the eligibility chart"))

    def begin_held_card(self) -> None:
        for plan in self.play.planner.for_action(self)[:1] if self.play.planner else ():
            self._take_up(plan)

    def take_up_phase(self, plan: Plan | None) -> None:
        self.planned = PlanInHand(plan.answers) if plan else None
        self.last_planned = self.planned or self.last_planned

    def _take_up(self, plan: Plan) -> None:
        self.plan, self.planned = plan, PlanInHand(plan.answers)
        self.play.chance.own_ties, self.last_planned = Generator(plan.ties), self.planned

    def read_chart(self, outlook: Outlook) -> Iterator[str]:
        rows = self.chart_rows(is_first=outlook.is_first)
        if rows is None:
            return actions_from_the_box(self, outlook)
        actions = chart_actions(rows, self.facts, outlook)
        if self.play.trace.referee:
            return (refereed_action(self, action, outlook.open_actions) for action in actions)
        return actions

    def chart_rows(self, *, is_first: bool) -> Sequence[ChartRow] | None:
        """None if only the box has them."""
        entry, rows = ("first", self.pack.chart.first) if is_first else ("second", self.pack.chart.second)
        return rows if self.needs_no_owner or self.can_follow(f"chart.{entry}", rows) else None

    def end_action(self) -> None:
        self.plan = self.planned = self.play.chance.own_ties = self._entered_event = None
        self.action = self.card = ""
        self.is_in_turn = self.owner.may_take_turn = False
        while self.followed:
            self.followed.pop().discard()

    def finish_by_hand(self, reason: str) -> str:
        self.owner.may_take_turn = False
        if not (reason or self.state.board.is_kept) and len(only := endings(self)) == 1:
            return only[0].id
        heading = f"{self.name}: {ACTIONS.get(self.action, 'its turn')}"
        lead = ". ".join(filter(None, [reason, self._where_it_stopped(), "Finish its turn on the table."]))
        try:
            finish_turn(self, "turn", heading, [lead], self.card_entry() if self.card and reason else ())
        except HandedOver as done:
            return done.action

    def _where_it_stopped(self) -> str:
        records = self.play.trace.records
        for drawn in of_kind(BotCard, records)[-1:]:
            begun = of_kind(ActivityBegun, records[records.index(drawn) :])
            at = f", at {begun[-1].activity}" if begun else ""
            return f"It is on the {drawn.side} of card {drawn.card}{at}"
        return ""

    # Events

    def ratings(self, card: int | None) -> Mapping[str, Rating]:
        if card and (top := self.state.board.cards[card].top):
            return ratings_of(self.owner.pack, top)
        return self.pack.ratings_by_number.get(card, _UNRATED) if self.pack_says_all else _UNRATED

    def choose_side(self) -> str:
        side, card = self.preferred_side(), self.state.card
        if self.play.trace.on and side and not self.plan and self.state.board.cards[card].two_sided:
            rating = self.ratings(card).get(self.faction)
            self.play.trace.add(SideChosen(self.faction, side, rating.level if rating else ""))
        return side

    def preferred_side(self) -> str:
        if self.plan and self.plan.side:
            return self.plan.side
        if entered := self.entered_event():
            return entered.side
        rating = self.ratings(self.state.card).get(self.faction)
        return rating.side if rating and self.state.board.cards[self.state.card].two_sided else UNSHADED

    def entered_event(self) -> EnteredEvent | None:
        """The current Event, if the app knows it only from the owner."""
        if not self._entered_event and (top := self.state.board.cards[self.state.card].top):
            self._entered_event = EnteredEvent(self, top, self.clauses())
        return self._entered_event

    def clauses(self) -> ClauseTurn | ToldClauses:
        """What carries out the clauses of such an Event."""
        if not self.clause_turn:
            return ToldClauses(self)
        clauses, check = self.clause_turn(self), self.pack.effective.get(self.faction)
        if check and check.counts and self.can_follow(f"effective.{self.faction}", check):
            clauses.preferred = check.counts
        return clauses

    def play_event(self, side: str) -> None:
        entered = self.entered_event()
        assert entered
        entered.play()

    def is_event_effective(self) -> bool:
        """Whether the current Event, on the side that this bot plays, would do it any good."""
        if entered := self.entered_event():
            return entered.is_effective()
        card, side = self.state.board.cards[self.state.card], self.preferred_side()
        notes = self.event_notes((card.number, side))
        if notes is None:
            raise UserError(
                f"The pack {self.pack.name!r} does not say when the {side} side of {card} is"
                " effective. Add that to the pack, or play this turn on the table and correct the position."
            )
        if notes.effective and not check(notes.effective, self.facts, "Effective"):
            return False
        return not notes.tactic or bool(self.routines[notes.tactic](self))

    def _judge_event_once(self) -> bool:
        if self._is_effective is None:
            self._is_effective = self.is_event_effective()
        return self._is_effective

    def try_out(self, action: Callable[[Self], T]) -> T:
        """Run an action on a copy of the position, with silent dice and a bot in every seat."""
        seating = partial(type(self), pack=self.pack)
        play = type(self.play)(self.state.copy(), self.play.chance.fork(), seating, self.owner)
        play.event = self.play.event or (self.state.card, self.preferred_side())
        return action(cast("Self", play.seat(self.faction)))

    # Operations, and the steps of a Round

    def operate(self, turn: Turn) -> None:
        self.facts.purpose = ""
        self.facts.turn, self.facts.activity = turn, None
        if self.plan and self.plan.route:
            CardTurn(self, turn).play("", self.plan.route)
        else:
            CardTurn(self, turn).play_deck()

    def conduct(self, activity: Activity, name: str = "") -> None:
        """No Activation roll is made."""
        guide = self._attend(Purpose(activity.name, activity.title, name), None)
        self.activation.reset(0)
        if guide.instruction or self.pack_says_all:
            instructions = [self.pack.instruction(self.faction, guide.instruction or activity.name)]
        elif self.state.board.cards[self.state.card].is_round:
            instructions = [one for one in self.round_steps() if one.activity == activity.name]
        else:
            instructions = self._draw_for(activity)
        for instruction in instructions:
            self.follow(activity, instruction)
        activity.close()

    def follow(self, activity: Activity, instruction: Instruction) -> None:
        if follow(self, activity, instruction) and isinstance(activity, ToldActivity):
            self.apply_after(activity, instruction.effects)  # No rule of the app's moves its tracks.

    def round_steps(self) -> list[Instruction]:
        """Raises HandedOver if only the box has them. A step that they leave out is one that it skips."""
        if not self.pack.has_round_steps(self.faction):
            raise HandedOver
        return [self.pack.instruction(self.faction, name) for name in self.pack.round_steps[self.faction]]

    def _draw_for(self, activity: Activity) -> list[Instruction]:
        """For a free Operation, the family's bots draw until a card has that Operation."""
        for name in drawn_cards(self):
            card = self.pack.cards.get(name)
            for side in ("front", "back"):
                nodes = getattr(card, side, [])
                if not self.can_follow(f"cards.{name}.{side}", nodes):
                    self.owner.hand_over(f"Draw until a card has {activity.title}, and make no rolls for it")
                named = [node.operation for node in nodes_in(nodes) if node.operation]
                named += [special.do for node in nodes_in(nodes) for special in node.special or ()]
                found = [self.pack.instruction(self.faction, one) for one in dict.fromkeys(named)]
                if found := [one for one in found if _is_for(one, activity)]:
                    self.play.trace.add(BotCard(name, side))
                    return found
        return []


def _is_for(instruction: Instruction, activity: Activity) -> bool:
    """One for which the app has no rule is known by its title."""
    if instruction.activity or not isinstance(activity, ToldActivity):
        return instruction.activity == activity.name
    return same_words(instruction.title, activity.title)
