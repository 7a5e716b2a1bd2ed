"""A bot's seat: it answers every question from its pack."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, ClassVar, Self, TypeVar, cast

from emptychair.bot.language.expressions import Expression
from emptychair.bot.pack.chart import Outlook, Rating
from emptychair.bot.pack.columns import Row
from emptychair.bot.pack.instructions import EventSide, Guide, Instruction, Step
from emptychair.bot.pack.schema import Pack
from emptychair.bot.play.activation import Activation
from emptychair.bot.play.cards import draws, play_card, play_deck, real_draws
from emptychair.bot.play.columns import choose
from emptychair.bot.play.eligibility import chart_actions
from emptychair.bot.play.findings import check
from emptychair.bot.play.moves import Mover
from emptychair.bot.play.plans import USUAL_PAYMENTS, Plan
from emptychair.core.chance import Generator
from emptychair.core.errors import UserError
from emptychair.core.grammar import whose
from emptychair.core.groups import NO_KINDS, NOBODY, Group, Kinds, Order, kinds_in, size, take
from emptychair.core.records import ActivityBegun, Lost, Note, SideChosen
from emptychair.core.spaces import NO_SPACES, Space, Spaces
from emptychair.rules.activity import Activity
from emptychair.rules.bot.card_turn import CardTurn
from emptychair.rules.bot.facts import Facts
from emptychair.rules.bot.steps import Steps
from emptychair.rules.bot.stops import turned_down
from emptychair.rules.cards import UNSHADED
from emptychair.rules.movement import Movement
from emptychair.rules.purposes import REMOVE_ENEMY, Purpose
from emptychair.rules.seat import Play, Seat
from emptychair.rules.turn import Turn

T = TypeVar("T")

_UNRATED: Mapping[str, Rating] = {}
_NO_GUIDE = Guide.model_construct()


class BotSeat(Seat):
    """A game's subclass names its activities, and adds any rules that only its bots play by."""

    activities: ClassVar[Mapping[str, type[Activity]]]
    routines: ClassVar[Mapping[str, Callable[..., Any]]] = {}
    """What a pack may name as a `tactic`."""
    value_names: ClassVar[Mapping[str, str]] = {}
    """What a player who rolls for one of the pack's `values` is told that it is for."""
    facts_class: ClassVar[type[Facts]] = Facts

    def __init__(self, play: Play, faction: str, pack: Pack) -> None:
        super().__init__(play, faction)
        self.pack, self._guides = pack, pack.guides_of[faction]
        self._expanded = pack.expanded[faction]
        self.facts = self.facts_class(self)
        self.activation = Activation(play.chance)
        self._payments_rolled_for: tuple[Activity | None, int] = None, 0
        self.stands_in = faction in self.state.by_player_rules and faction not in self.state.asked
        """Whether it plays a person's faction by a player's rules, as in a look ahead."""
        self._followed: set[Activity] = set()
        self._is_effective: bool | None = None
        self.plan: Plan | None = None

    # Questions

    def space(
        self,
        among: Spaces,
        purpose: Purpose,
        *,
        optional: bool = False,
        at: Space | None = None,
        kinds: Kinds = NO_KINDS,
    ) -> Space | None:
        if not among:
            return None
        guide = self._attend(purpose, at)
        self.facts.asked, allowed = kinds, among
        if guide.tactic:
            among = self.routines[guide.tactic](self, among) or (NO_SPACES if optional else among)
        candidates = self.qualifying(guide.where, among)
        if not candidates:
            if optional:
                return None
            candidates = among
        rows = self.pack.column(self.faction, purpose.id) if guide.column is None else self.rows(guide.column)
        if self.play.trace.on and candidates != allowed:
            record = turned_down(self.facts, guide.where, allowed, among, candidates, purpose.prompt)
            self.play.trace.add(record)
        test = None if candidates == among else guide.where
        return choose(rows, self.facts, candidates, purpose.prompt, test)

    def pieces(
        self, pool: Group, most: int, purpose: Purpose, *, least: int | None = None, at: Space | None = None
    ) -> Group:
        guide = self._attend(purpose, at)
        most = max(0, min(most, size(pool)))
        if guide.tactic:
            pool = self.routines[guide.tactic](self, pool, at)
        if least is not None and guide.count:
            most = guide.count.between(min(least, most), most, self.facts, self._on_map(at))
        taken = pool if most >= size(pool) else take(most, pool, self.order(guide.order or purpose.id))
        if self.play.trace.on and taken and purpose.prompt == REMOVE_ENEMY.prompt and at is not None:
            self._note_loss(taken, pool, at)
        return taken

    def _note_loss(self, taken: Group, pool: Group, at: Space) -> None:
        activity, forces = self.facts.activity, self.state.forces
        cause = "the Event" if self.play.event else self.name
        if activity:
            cause = f"{whose(self.name)} {activity.title}"
        if kinds_in(taken) != kinds_in(pool):
            cause += ", first in the bot's order of targets"
        self.play.trace.add(Lost(self.state.map.place_ids[at], forces.text(taken, NOBODY), cause))

    def number(self, least: int, most: int, purpose: Purpose, *, at: Space | None = None) -> int:
        guide = self._attend(purpose, at)
        if guide.tactic:
            return max(least, min(most, int(self.routines[guide.tactic](self, at))))
        return (
            guide.count.between(least, most, self.facts, self._on_map(at))
            if guide.count and least < most
            else most
        )

    def option(self, labels: Mapping[str, str], purpose: Purpose, *, at: Space | None = None) -> str:
        guide = self._attend(purpose, at)
        if len(labels) > 1 and guide.tactic and (pick := self.routines[guide.tactic](self, at)) in labels:
            return str(pick)
        for preference in guide.option if len(labels) > 1 else ():
            label = labels.get(preference.pick)
            about = f"{purpose.prompt} {label}"
            if label and (not preference.when or check(preference.when, self.facts, about, self._on_map(at))):
                return preference.pick
        return self.faction if self.faction in labels else next(iter(labels))

    def confirm(self, purpose: Purpose, *, at: Space | None = None) -> bool:
        return self.number(0, 1, purpose, at=at) == 1

    def quota(self, most: int, purpose: Purpose) -> int:
        guide = self._attend(purpose, None)
        return guide.count.between(0, most, self.facts) if guide.count else most

    def next_to_place(self, pool: Group, among: Spaces, source: Space) -> Group:
        """One piece at a time."""
        return take(1, pool, self.order("place"))

    # Whole actions

    def choose_actions(self, open_actions: tuple[str, ...]) -> Iterator[str]:
        state, facts = self.state, self.facts
        facts.turn, facts.activity = self.new_turn(), None
        for plan in self.play.planner(self) if self.play.planner else ():
            self.plan, self.play.chance.own_ties = plan, Generator(plan.ties)
            yield plan.action
            facts.turn, facts.activity = self.new_turn(), None
        cards, self._is_effective = state.board.cards, None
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
        for action in chart_actions(self.pack.chart, facts, facts.outlook):
            yield action
            facts.turn, facts.activity = self.new_turn(), None
            self.play.trace.add(Note("It reads on down the eligibility chart"))

    def _judge_event_once(self) -> bool:
        if self._is_effective is None:
            self._is_effective = self.is_event_effective()
        return self._is_effective

    def end_action(self) -> None:
        self.plan = self.play.chance.own_ties = None
        while self._followed:
            self._followed.pop().discard()

    def ratings(self, card: int | None) -> Mapping[str, Rating]:
        return self.pack.ratings_by_number.get(card, _UNRATED)

    def choose_side(self) -> str:
        side, card = self.preferred_side(), self.state.card
        if self.play.trace.on and not self.plan and self.state.board.cards[card].two_sided:
            rating = self.ratings(card).get(self.faction)
            self.play.trace.add(SideChosen(self.faction, side, rating.level if rating else ""))
        return side

    def preferred_side(self) -> str:
        if self.plan and self.plan.side:
            return self.plan.side
        rating = self.ratings(self.state.card).get(self.faction)
        return rating.side if rating and self.state.board.cards[self.state.card].two_sided else UNSHADED

    def is_event_effective(self) -> bool:
        """Whether the current Event, on the side that this bot plays, would do it any good."""
        card, side = self.state.board.cards[self.state.card], self.preferred_side()
        notes = self._notes((card.number, side))
        if notes is None:
            raise UserError(
                f"The pack {self.pack.name!r} does not say when the {side} side of {card} is"
                " effective. Add that to the pack, or play this turn on the table and correct the position."
            )
        if notes.effective and not check(notes.effective, self.facts, "Effective"):
            return False
        return not notes.tactic or bool(self.routines[notes.tactic](self))

    def operate(self, turn: Turn) -> None:
        self.facts.purpose = ""
        if self.pack.cards_of[self.faction].keys().isdisjoint(self.state.bot_deck):
            # Only `step` gets here, and it names fields. A saved game deals a bot the cards that it lacks.
            raise UserError(f"position.bot_deck: it has no card for the {self.faction} bot")
        self.facts.turn, self.facts.activity = turn, None
        performer, cards = CardTurn(self, turn), self.pack.cards_of[self.faction]
        if self.plan and self.plan.route:
            play_card("", self.plan.route, self.facts, performer, performer.obstacle)
            return
        turn_card = self.play.turn_bot_card
        drawn = real_draws(self.state.bot_deck, cards, self.faction, turn_card) if turn_card else None
        play_deck(
            drawn or draws(self.state.bot_deck, cards, self.faction),
            lambda name: play_card(name, cards[name], self.facts, performer, performer.obstacle),
            self.play.trace,
        )

    def conduct(self, activity: Activity, name: str = "") -> None:
        guide = self._attend(Purpose(activity.name, activity.title, name), None)
        self.activation.reset(0)
        self.follow(activity, self.pack.instruction(self.faction, guide.instruction or activity.name))
        activity.close()

    def follow(self, activity: Activity, instruction: Instruction) -> None:
        facts = self.facts
        outer, facts.turn, facts.activity = facts.activity, activity.turn, activity
        if facts.trace.on:
            facts.trace.add(ActivityBegun(self.faction, activity.title))
        if instruction.activity != activity.name:
            raise UserError(f"The pack {self.pack.name!r} gives the wrong instruction for {activity.title}.")
        self._followed.add(activity)
        Steps(self, activity, instruction).carry_out()
        facts.activity = outer

    def try_out(self, action: Callable[[Self], T]) -> T:
        """Run an action on a copy of the position, with silent dice and a bot in every seat."""
        seating = partial(type(self), pack=self.pack)
        play = type(self.play)(self.state.copy(), self.play.chance.fork(), seating)
        play.event = self.play.event or (self.state.card, self.preferred_side())
        return action(cast("Self", play.seat(self.faction)))

    # Rules that only bots play by

    def rule_value(self, name: str, default: int) -> int:
        if self.stands_in:
            return default
        if (value := self.pack.values.get(name)) and value.rolls:
            self.facts.reason = self.value_names.get(name) or name.replace("_", " ").capitalize()
        return int(value.at(self.facts)) if value else default

    def activates(self, turn: Turn) -> bool:
        """Whether the Operation goes on, after a roll if it has paid for anything since the last."""
        if self.stands_in:
            most = self.plan.payments if self.plan else USUAL_PAYMENTS
            return not turn.operation or turn.operation.payments < most
        if turn.operation and turn.operation.payments:
            payments = turn.operation, turn.operation.payments
            self.activation.is_owed = payments != self._payments_rolled_for
            self._payments_rolled_for = payments
        return self.activation.go_on()

    # What steps and routines build on

    def rows(self, column: list[Row]) -> Sequence[Row]:
        if not column:
            return ()
        return self._expanded.get(id(column)) or self.pack.rows(self.faction, column)

    def qualifying(self, test: Expression | None, spaces: Spaces) -> Spaces:
        return test.passing(self.facts, spaces) if test and spaces else spaces

    def best(self, column: list[Row], candidates: Spaces, about: str) -> Space:
        return choose(self.rows(column), self.facts, candidates, about)

    def order(self, name: str) -> Order:
        order = self.pack.piece_orders.get(name) or self.pack.piece_orders["place"]
        if name != "remove_enemy" or not (players := self.state.by_player_rules):
            return order
        return _players_first(order, sum(self.state.board.factions[faction].pieces for faction in players))

    def mover(self, movement: Movement, step: Step) -> Mover:
        table = self.pack.moves[step.moves or ""]
        orders = self.order("place"), self.order(movement.name)
        return Mover(table, self.facts, movement, *orders, self.rows(table.origin_column), step.goal)

    def _notes(self, event: tuple[int, str]) -> EventSide | None:
        notes = self.pack.events.get(str(event[0]))
        return None if notes is None else notes.unshaded if event[1] == UNSHADED else notes.shaded

    def _attend(self, purpose: Purpose, at: Space | None) -> Guide:
        """Turn to a question, and find the most particular guidance for it."""
        facts = self.facts
        facts.purpose, facts.reason = purpose.id, purpose.prompt
        if at is not None and at < self.state.map.available:
            facts.destination = at
        guides = self._guides
        if self.play.event and (notes := self._notes(self.play.event)) and notes.questions:
            guides = guides | notes.questions
        return guides.get(purpose.name) or guides.get(purpose.id, _NO_GUIDE)

    def _on_map(self, at: Space | None) -> Space:
        """Where a guide's expression is read. A box has no facts of a space, so any space will do for it."""
        return at if at is not None and at < self.state.map.available else Space(0)


@lru_cache(maxsize=64)
def _players_first(order: Order, theirs: Kinds) -> Order:
    return Order(sorted(order, key=lambda tier: not tier[0] & theirs))
