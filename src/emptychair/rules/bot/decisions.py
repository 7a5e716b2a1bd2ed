"""How a bot decides one thing: a space, some pieces, a number or an option.

It answers from its pack, and asks the owner only where the pack or the board falls short.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, ClassVar

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.headings import heading_among
from emptychair.bot.pack.clause_headings import OWN_PIECES
from emptychair.bot.pack.columns import Row
from emptychair.bot.pack.instructions import EventSide, Guide, Instruction, Step
from emptychair.bot.pack.outline import effect_words
from emptychair.bot.pack.schema import Pack
from emptychair.bot.pack.status import MISSING, USABLE
from emptychair.bot.play.activation import Activation
from emptychair.bot.play.answers import PlanInHand
from emptychair.bot.play.columns import choose
from emptychair.bot.play.findings import check
from emptychair.bot.play.moves import Mover
from emptychair.bot.play.plans import Plan
from emptychair.core.grammar import whose
from emptychair.core.groups import NO_KINDS, NOBODY, Group, Kinds, Order, count, kinds_in, size, split, take
from emptychair.core.questions import Choice
from emptychair.core.records import Lost, Told
from emptychair.core.sequence import ACTIONS, PASS
from emptychair.core.spaces import FIRST_SPACE, NO_SPACES, Space, Spaces, each
from emptychair.rules.activity import FAILED_ROLL, Activity, Turn
from emptychair.rules.bot.facts import Facts, listed
from emptychair.rules.bot.picking import Wanted, pick_space, space_name
from emptychair.rules.bot.priorities import order_of, players_first, ranks
from emptychair.rules.bot.stops import turned_down
from emptychair.rules.cards import UNSHADED
from emptychair.rules.movement import Movement
from emptychair.rules.player.at_the_table import SeatAtTheTable
from emptychair.rules.purposes import GIVE_UP, PLACE, REMOVE_ENEMY, Purpose
from emptychair.rules.seat import Play, Seat

Effects = Mapping[str, Expression]
"""New values for facts, by their names."""

NOTHING_MOVED: Mapping[str, int] = MappingProxyType({})
NO_EFFECTS: Effects = MappingProxyType({})
USUAL_PAYMENTS = 3
_NO_GUIDE = Guide.model_construct()
_READ = Choice("read", "I will read them from the box")


class Bot(Seat):
    """A game's subclass names its activities, and adds any rules that only its bots play by."""

    activities: ClassVar[Mapping[str, type[Activity]]] = {}
    routines: ClassVar[Mapping[str, Callable[..., Any]]] = {}
    """What a pack may name as a `tactic`."""
    value_names: ClassVar[Mapping[str, str]] = {}
    """What a player who rolls for one of the pack's `values` is told that it is for."""
    facts_class: ClassVar[type[Facts]] = Facts
    board_facts: ClassVar[Collection[str]] = ()
    """The names that the game's board can answer. Any other fact of a pack is for the owner to tell."""
    pack_says_all: ClassVar[bool] = False
    """Whether the game's pack has the whole printed bot, so that what it leaves out is in no box either."""
    keeps_what_it_can: ClassVar[bool] = False
    """The family's bots ignore a Keep that they cannot meet. One with this set keeps all that it has."""
    checks_only_the_rules: ClassVar[bool] = False
    """Before a Special Activity, any legal space for its Operation will do, whatever its card asks of one."""

    is_in_turn = False
    action = ""
    """What it has chosen to do on this Event card, so far."""
    card = ""
    """The bot card that it has drawn."""
    step: Step | None = None
    """The step in hand, if that says which pieces or how many."""

    def __init__(self, play: Play, faction: str, pack: Pack) -> None:
        super().__init__(play, faction)
        self.pack, self.owner, self._guides = pack, play.owner, pack.guides_of[faction]
        self._expanded = pack.expanded[faction]
        self.facts = self.facts_class(self, pack)
        self.facts.unknown = self.unknown_facts()
        is_printed = self.pack_says_all and not pack.asks_the_owner
        self.needs_no_owner = is_printed or (pack.is_whole and not self.facts.unknown)
        self.activation = Activation(play.chance)
        self._payments_rolled_for: tuple[Activity | None, int] = None, 0
        self.stands_in = faction in self.state.by_player_rules and faction not in self.state.asked
        """Whether it plays a person's faction by a player's rules, as in a look ahead."""
        self.followed: set[Activity] = set()
        self.plan: Plan | None = None
        self.planned: PlanInHand | None = None

    def unknown_facts(self) -> frozenset[str]:
        facts = self.pack.facts_in_use if self.pack.is_whole else self.pack.facts
        return frozenset(facts.keys() - self.board_facts) if facts else frozenset()

    def column_names(self) -> list[str]:
        return self.pack.column_names(self.faction)

    @cached_property
    def clerk(self) -> Seat:
        """The owner, who reads from the box what the pack does not say."""
        return SeatAtTheTable(self.play, self.faction, self.owner.answers)

    def card_entry(self) -> tuple[str, ...]:
        """Where the editor has the card that it has drawn, or a place for it."""
        is_entered = self.card in self.pack.cards
        return ("card", self.faction, self.card) if is_entered else ("card", self.faction, "", self.card)

    def check_map(self, spaces: Spaces) -> None:
        """Called before a choice rests on what the map prints for some spaces."""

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
        if self.play.trace.on and candidates != allowed:
            record = turned_down(self.facts, guide.where, allowed, among, candidates, purpose.prompt)
            self.play.trace.add(record)
        if not (self.needs_no_owner and (self.pack_says_all or guide.column is not None)):
            return self._space_by_heading(candidates, purpose, guide.column, kinds, allowed)
        rows = self.pack.column(self.faction, purpose.id) if guide.column is None else self.rows(guide.column)
        test = None if candidates == among else guide.where
        return choose(rows, self.facts, candidates, purpose.prompt, test, allowed)

    def _space_by_heading(
        self, among: Spaces, purpose: Purpose, column: list[Row] | None, kinds: Kinds, legal: Spaces
    ) -> Space | None:
        if column is None:
            name = heading_among(self.pack.column_names(self.faction), purpose.id)
            column = [Row.model_construct(column=name or purpose.id)]
            if purpose.id in (GIVE_UP.id, OWN_PIECES) and not (name or self.pack_says_all):
                among, column = self._with_most(kinds or self.facts.own, among), []
        if self.needs_no_owner:
            rows = self.pack.column(self.faction, column[0].column or "") if column else ()
            return choose(rows, self.facts, among, purpose.prompt, legal=legal)
        return self.pick(purpose.prompt, among, column, legal=legal)

    def _with_most(self, kinds: Kinds, spaces: Spaces) -> Spaces:
        """The family's bots give up their own pieces from the space that has most of them."""
        most = max(self.state.count(kinds, space) for space in each(spaces))
        return self.state.where(lambda space: self.state.count(kinds, space) == most, spaces) or spaces

    def pieces(
        self, pool: Group, most: int, purpose: Purpose, *, least: int | None = None, at: Space | None = None
    ) -> Group:
        guide = self._attend(purpose, at)
        if self.step and at is not None and purpose in (PLACE, REMOVE_ENEMY):
            pool, most = self._as_the_step_says(self.step, pool, most, at)
        most = max(0, min(most, size(pool)))
        if guide.tactic:
            pool = self.routines[guide.tactic](self, pool, at)
        if least is not None and guide.count:
            most = self._between(guide.count, min(least, most), most, at)
        if most >= size(pool):
            taken = pool
        elif self.pack.piece_orders or self._can_rank(pool, most, purpose):
            taken = take(most, pool, self.order(guide.order or purpose.id))
        else:
            return self._pieces_by_owner(pool, most, purpose, at)
        if self.play.trace.on and taken and purpose.prompt == REMOVE_ENEMY.prompt and at is not None:
            self._note_loss(taken, pool, at)
        return taken

    def _as_the_step_says(self, step: Step, pool: Group, most: int, at: Space) -> tuple[Group, int]:
        """A step that names the bot's own pieces says nothing of the enemy's, and the other way round."""
        side = self.facts.own if pool & self.facts.own else ~self.facts.own
        if step.pieces and not step.pieces & side:
            return pool, most
        if step.count:
            most = min(most, self.facts.number(step.count, "How many pieces", self._on_map(at)))
        return pool & (step.pieces or side), most

    def _can_rank(self, pool: Group, number: int, purpose: Purpose) -> bool:
        for kinds in self._ranks(purpose.id):
            if 0 < number < count(pool, kinds) and len([*split(kinds_in(pool & kinds))]) > 1:
                return False
            number -= count(pool, kinds)
        return True

    def _pieces_by_owner(self, pool: Group, number: int, purpose: Purpose, at: Space | None) -> Group:
        heading = f"{self.name}: the app lacks the priorities for which pieces it takes"
        self.owner.chore("by_hand/priorities", heading, [], [_READ], entry=("priorities", self.faction))
        asked = purpose._replace(prompt=f"{purpose.prompt} (see the bot's priorities in the box)")
        return self.clerk.pieces(pool, number, asked, at=at)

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
        return self._between(guide.count, least, most, at) if guide.count and least < most else most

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
        return self._between(guide.count, 0, most, None) if guide.count else most

    def next_to_place(self, pool: Group, among: Spaces, source: Space) -> Group:
        """One piece at a time."""
        return take(1, pool, self.order("place"))

    def supply(self, kinds: Kinds, space: Space | None = None) -> Group:
        if self.step and self.step.pieces and self.step.pieces & self.facts.own:
            kinds &= self.step.pieces
        return super().supply(kinds, space)

    # Rules that only bots play by

    def rule_value(self, name: str, default: int) -> int:
        if self.stands_in or not (value := self.pack.values.get(name)):
            return default
        if not value.rolls and self.facts.knows(value):
            return int(value.at(self.facts))
        return int(
            self.facts.number(value, self.value_names.get(name) or name.replace("_", " ").capitalize())
        )

    def activates(self, turn: Turn) -> bool:
        """Whether the Operation goes on, after a roll if it has paid for anything since the last."""
        if turn.used.get(FAILED_ROLL):
            return True
        if self.stands_in:
            return not turn.operation or self.pays_again(turn.operation.payments)
        if turn.operation and turn.operation.payments:
            payments = turn.operation, turn.operation.payments
            self.activation.is_owed = payments != self._payments_rolled_for
            self._payments_rolled_for = payments
        return self.activation.go_on()

    def pays_again(self, paid: int) -> bool:
        """For a bot that pays as a player does, and so makes no rolls."""
        return paid < USUAL_PAYMENTS

    def ended_by_failed_roll(self, instruction: Instruction) -> str:
        """What a failed Activation roll ends, if the Operation goes on without that."""
        return instruction.failure

    def action_choices(self) -> list[Choice]:
        """For an owner who reads the bot's chart from the box."""
        return [Choice(action, ACTIONS[action]) for action in (*self.facts.outlook.open_actions, PASS)]

    # Effects that the owner has entered

    def apply(
        self, effects: Effects, space: Space | None = None, moved: Mapping[str, int] = NOTHING_MOVED
    ) -> None:
        """`moved` is how far the Operation's own rule has just moved each track, which a card may repeat.

        A fact that the owner does not keep stays unknown, since the app would not hear of its next change.
        """
        sheet = self.facts.sheet
        values = {name: sheet.exactly(effect.node, space) for name, effect in effects.items()}
        for name, value in values.items():
            fact, before = self.pack.facts[name], sheet.value(name, space)
            if before is not None:
                sheet.write(name, space, value)
            if fact.about == "track":
                text, now = effect_words(name, fact, effects[name]), sheet.value(name)
                if now is not None:
                    shown = fact.shown(now)
                    text = f"{fact.name} stays at {shown}" if now == before else f"{text}: now {shown}"
                self.play.trace.add(Told(None, "Tracks", text))

    def apply_after(
        self, activity: Activity, effects: Effects, moved: Mapping[str, int] = NOTHING_MOVED
    ) -> None:
        """An instruction's effects may count the spaces that it selected."""
        outer, self.facts.activity = self.facts.activity, activity
        self.apply(effects, moved=moved)
        self.facts.activity = outer

    def order_done(self, space: Space, text: str, effects: Effects = NO_EFFECTS) -> None:
        """Have something done in a space: by the owner, unless the app keeps the board."""
        if not self.state.board.is_kept:
            id = None if listed(space) is None else self.facts.ids[space]
            self.play.trace.add(Told(id, space_name(self.facts, space), text))
        self.apply(effects, listed(space))

    # What steps and routines build on

    def rows(self, column: list[Row]) -> Sequence[Row]:
        if not column:
            return ()
        return self._expanded.get(id(column)) or self.pack.rows(self.faction, column)

    def qualifying(self, test: Expression | None, spaces: Spaces) -> Spaces:
        if not (test and spaces):
            return spaces
        return (
            test.passing(self.facts, spaces) if self.needs_no_owner else self.facts.might_pass(test, spaces)
        )

    def best(self, column: list[Row], candidates: Spaces, about: str) -> Space:
        return choose(self.rows(column), self.facts, candidates, about)

    def pick(self, about: str, among: Spaces, column: list[Row] | None, **more: Any) -> Space | None:
        """The best space, with the owner's help if need be. `more` are further fields of a `Wanted`."""
        is_entered = column is not None and self.has_entered(column)
        return pick_space(self.facts, Wanted(about, among, column, is_entered, **more))

    def has_entered(self, column: list[Row]) -> bool:
        """Whether the pack has all of each column that this one names."""
        for name in (row.column for row in column if row.column):
            whose = self.faction if name in self.pack.columns.get(self.faction, {}) else "all"
            rows = self.pack.columns.get(whose, {}).get(name, [])
            if not (self.can_follow(f"columns.{whose}.{name}", rows) and self.has_entered(rows)):
                return False
        return True

    def can_follow(self, entry: str, content: object) -> bool:
        """Whether the app follows an entry of the pack. Otherwise the owner reads it from the box."""
        level = self.pack.level(entry, content)
        return level in USABLE or (level == MISSING and (self.pack_says_all or self.pack.is_whole))

    def order(self, name: str) -> Order:
        if not (orders := self.pack.piece_orders):
            return order_of(tuple(self._ranks(name)))
        order = orders.get(name) or orders["place"]
        if name != "remove_enemy" or not (players := self.state.by_player_rules):
            return order
        return players_first(order, sum(self.state.board.factions[faction].pieces for faction in players))

    def mover(self, movement: Movement, step: Step) -> Mover:
        table = self.pack.moves[step.moves or ""]
        orders = self.order("place"), self.order(movement.name)
        origin_rows = self.rows(table.origin_column)
        return Mover(table, self.facts, movement, *orders, origin_rows, step.goal, self.keeps_what_it_can)

    def event_notes(self, event: tuple[int, str]) -> EventSide | None:
        notes = self.pack.events.get(str(event[0]))
        return None if notes is None else notes.unshaded if event[1] == UNSHADED else notes.shaded

    def _ranks(self, purpose: str) -> list[Kinds]:
        return ranks(self.pack, self.state.board, self.faction, purpose, self.state.by_player_rules)

    def _between(self, number: Expression, least: int, most: int, at: Space | None) -> int:
        if self.facts.knows(number):
            return number.between(least, most, self.facts, self._on_map(at))
        return max(least, min(most, self.facts.number(number, self.facts.reason, self._on_map(at))))

    def _attend(self, purpose: Purpose, at: Space | None) -> Guide:
        """Turn to a question, and find the most particular guidance for it."""
        facts = self.facts
        facts.purpose, facts.reason = purpose.id, purpose.prompt
        if at is not None and at < self.state.map.available:
            facts.destination = at
        guides = self._guides
        if self.play.event and (notes := self.event_notes(self.play.event)) and notes.questions:
            guides = guides | notes.questions
        return guides.get(purpose.name) or guides.get(purpose.id, _NO_GUIDE)

    def _on_map(self, at: Space | None) -> Space:
        """Where a guide's expression is read. A box has no facts of a space, so any space will do for it."""
        return at if at is not None and at < self.state.map.available else FIRST_SPACE
