"""A bot's seat, with the rules that only Arjuna plays by (8.6)."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from emptychair.bot.pack.chart import Rating
from emptychair.bot.pack.columns import Row
from emptychair.bot.pack.instructions import Instruction
from emptychair.bot.pack.schema import Pack
from emptychair.bot.pack.status import USABLE
from emptychair.bot.play.columns import choose
from emptychair.core.groups import NO_KINDS, Group, Kinds, Order, count, kinds_in, size, split
from emptychair.core.questions import Choice
from emptychair.core.records import ActivityBegun, Note
from emptychair.core.sequence import ACTIONS, PASS
from emptychair.core.spaces import Space, Spaces
from emptychair.games.gandhi.actions.base import Activity, Play
from emptychair.games.gandhi.actions.cubes import NO_SEPOYS
from emptychair.games.gandhi.actions.passing import RECRUIT
from emptychair.games.gandhi.actions.support import IMPERIALISM
from emptychair.games.gandhi.board.pieces import NONVIOLENT, RAJ
from emptychair.games.gandhi.board.state import State
from emptychair.games.gandhi.catalogue import ACTIVITIES
from emptychair.games.gandhi.events.stored import StoredEvent
from emptychair.games.gandhi.player.seat import PlayerSeat
from emptychair.games.gandhi.specials.negotiate import CONSENT
from emptychair.games.gandhi.tactics.card_turn import CardTurn
from emptychair.games.gandhi.tactics.columns import Columns
from emptychair.games.gandhi.tactics.facts import Facts
from emptychair.games.gandhi.tactics.piece_orders import order_of, ranks
from emptychair.games.gandhi.tactics.steps import Steps
from emptychair.games.guided.owner import DoneByHandError
from emptychair.rules import activity as any_game
from emptychair.rules.bot import seat
from emptychair.rules.cards import SHADED, UNSHADED
from emptychair.rules.funds import OPERATION, UNLIMITED, Budget, Fund
from emptychair.rules.purposes import PLACE, Purpose
from emptychair.rules.turn import Turn

_READ = Choice("read", "I will read them from the box")


class BotSeat(seat.BotSeat):
    activities, facts_class = ACTIVITIES, Facts
    play: Play
    state: State
    facts: Facts
    pack: Pack

    def __init__(self, play: Play, faction: str, pack: Pack) -> None:
        super().__init__(play, faction, pack)
        self.owner = play.owner
        self.columns = Columns(play.owner, self.facts)
        self.clerk = PlayerSeat(play, faction, play.owner.answers)
        """The owner, who reads from the box what the pack does not say."""
        self.action = ""
        """What it has chosen to do on this card, so far."""
        self.most_to_place: int | None = None
        self._orders: dict[str, list[Kinds]] = {}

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
        self.facts.among = among
        return choose(self.columns.named(purpose.id), self.facts, among, purpose.id) if among else None

    def pieces(
        self, pool: Group, most: int, purpose: Purpose, *, least: int | None = None, at: Space | None = None
    ) -> Group:
        most = min(most, size(pool), self.most_to_place if purpose == PLACE and self.most_to_place else most)
        left = most
        for kinds in self._ranks(purpose.id):
            if 0 < left < count(pool, kinds) and len([*split(kinds_in(pool & kinds))]) > 1:
                heading = f"{self.name}: the app lacks the priorities for which pieces it takes"
                self.owner.chore(heading, [], [_READ], entry=("priorities", self.faction), edits_board="")
                asked = purpose._replace(prompt=f"{purpose.prompt} (see the bot's priorities in the box)")
                return self.clerk.pieces(pool, most, asked, at=at)
            left -= count(pool, kinds)
        return super().pieces(pool, most, purpose, at=at)

    def confirm(self, purpose: Purpose, *, at: Space | None = None) -> bool:
        if purpose == RECRUIT:
            return self.owner.agrees_or_sees_to("chart.recruit")
        return purpose != CONSENT  # 8.6.3

    # Whole actions

    def choose_actions(self, open_actions: tuple[str, ...]) -> Iterator[str]:
        self.action = ""
        is_known = not self.state.sequence.acted or self.pack.chart.second
        for action in super().choose_actions(open_actions) if is_known else self._from_the_box(open_actions):
            self.action = action
            yield action
            self.action = ""
            if self.owner.ruling("chart.no_card") == "pass":
                self.action = PASS
                yield PASS

    def ratings(self, card: int | None) -> Mapping[str, Rating]:
        if not (top := self.play.tops.get(card or 0)):
            return {}
        return {
            faction: Rating(
                "ignored"
                if faction in top.ignored
                else "critical"
                if faction in top.critical
                else "playable",
                UNSHADED if faction == RAJ or faction in top.other_side else SHADED,
            )
            for faction in self.state.board.factions
        }

    def is_event_effective(self) -> bool:
        return StoredEvent(self, self.preferred_side()).is_effective()

    def operate(self, turn: Turn) -> None:
        self.facts.turn, self.facts.activity = turn, None
        CardTurn(self, turn).play()

    def conduct(self, activity: any_game.Activity, name: str = "") -> None:
        """A step of a Campaign Round. One that its entered steps leave out is one that it does not take."""
        if not self.pack.has_round_steps(self.faction):
            raise DoneByHandError
        self.activation.reset(0)
        for given in (
            self.pack.instruction(self.faction, one) for one in self.pack.round_steps[self.faction]
        ):
            if given.activity == activity.name:
                self.follow(activity, given)
        activity.close()

    def follow(self, activity: any_game.Activity, instruction: Instruction) -> None:
        assert isinstance(activity, Activity)
        facts = self.facts
        outer, facts.turn, facts.activity = facts.activity, activity.turn, activity
        facts.trace.add(ActivityBegun(self.faction, activity.title))
        if instruction.limit:
            facts.reason = f"{activity.title}: how many spaces it may use"
            activity.limit = min(activity.limit, max(0, instruction.limit.at(facts)))
        Steps(self, activity, instruction).carry_out()
        facts.activity, self.most_to_place = outer, None

    # Rules that only bots play by

    def fund(self, use: str = OPERATION, *, free: bool = False) -> Fund:
        return Budget(self._imperialism_steps) if use == IMPERIALISM else super().fund(use, free=free)

    def rule_value(self, name: str, default: int) -> int:
        """The only one is the count of spaces for Congress and the League."""
        limits = {"players": default, "number": self.activation.number or default}
        return limits.get(self.owner.ruling("bots.spaces"), UNLIMITED)

    def activates(self, turn: Turn) -> bool:
        if self.faction == RAJ or not (turn.operation and turn.operation.payments):
            return True
        is_free = self.faction in NONVIOLENT and self.owner.ruling("bots.spaces") != "roll"
        return is_free or super().activates(turn)

    def loses_sepoys(self, turn: Turn) -> bool:
        """A failed roll ends only the Raj's use of Sepoys (8.6.2)."""
        if self.faction != RAJ or turn.used[NO_SEPOYS] or super().activates(turn):
            return False
        turn.used[NO_SEPOYS] += 1
        self.play.trace.add(Note("It goes on with Troops alone"))
        return True

    # What steps build on

    @cached_property
    def knows_its_moves(self) -> bool:
        """Whether the pack's move priorities are all in words that the app understands."""
        name, table = next(iter(self.pack.moves.items()), ("", None))
        if not table or self.pack.level(f"moves.{name}", table.move) not in USABLE:
            return False
        rows = [
            row
            for row in (*table.keep.values(), *table.move.values())
            if self.faction in (row.factions or [self.faction])
        ]
        tests = [test for row in rows for test in (row.until, row.when, row.toward) if test]
        return all(row.until or row.at_most for row in rows) and not any(
            self.facts.needs_judging(test.node) for test in tests
        )

    def rows(self, column: list[Row]) -> Sequence[Row]:
        return self.columns.rows(column)

    def order(self, name: str) -> Order:
        return order_of(tuple(self._ranks(name)))

    def _ranks(self, purpose: str) -> list[Kinds]:
        purpose = purpose if purpose in ("remove_own", "remove_enemy") else "place"
        if purpose not in self._orders:
            self._orders[purpose] = ranks(self.pack, self.faction, purpose)
        return self._orders[purpose]

    def _imperialism_steps(self) -> int:
        dice, sides = map(int, self.owner.ruling("bots.imperialism").split("d"))
        return self.play.chance.roll("Steps of Imperialism", dice, sides)

    def _from_the_box(self, open_actions: tuple[str, ...]) -> Iterator[str]:
        """The second faction's chart, which only the box has."""
        state, cards = self.state, self.state.board.cards
        rating = self.ratings(state.card)[self.faction]
        lines = [
            "Read the eligibility chart from the box.",
            f"This Event: {_rated(rating)}. Its side is {rating.side}.",
        ]
        if coming := self.ratings(state.next_card).get(self.faction):
            leads = state.next_card and state.sequence.idle(cards[state.next_card].order)[:1] == [
                self.faction
            ]
            lines.append(f"Next card: {_rated(coming)}, and it {'would' if leads else 'would not'} be first.")
        choices = [Choice(action, ACTIONS[action]) for action in (*open_actions, PASS)]
        while True:
            heading = f"{self.name}, second to act"
            yield self.owner.pick("chart", heading, choices, lines, entry=("chart", "second"))


def _rated(rating: Rating) -> str:
    return "Critical for it" if rating.level == "critical" else "not Critical for it"
