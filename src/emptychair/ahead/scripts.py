"""A plan as a player would carry it out: what a bot did with it, written down as orders and answers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from emptychair.ahead.observation import Given, Observation, bot_in
from emptychair.bot.play.plans import Plan
from emptychair.core.questions import DONE, Amounts, Move, Number, Pick, Question
from emptychair.core.records import ActivityBegun, DeedDone, EventPlayed, Moved
from emptychair.core.sequence import EVENT, PASS
from emptychair.core.spaces import Space
from emptychair.core.trace import Record, Trace, of_kind
from emptychair.rules.activity import Activity
from emptychair.rules.bot.seat import BotSeat
from emptychair.rules.movement import Movement
from emptychair.rules.purposes import Purpose
from emptychair.rules.state import State

MOVING = "move"
"""The deed of every activity that moves pieces."""


class Order(NamedTuple):
    """One step of an activity."""

    activity: str
    deed: str
    space: str | None
    move: Move | None = None


class Decision(NamedTuple):
    """The answer to a question that a rule or an Event puts along the way."""

    kind: type[Question]
    purpose: str
    space: str | None
    answer: Any


class Script(NamedTuple):
    action: str
    """The Event, a Pass, or nothing if the first order begins the turn."""
    side: str = ""
    orders: tuple[Order, ...] = ()
    decisions: tuple[Decision, ...] = ()
    closes_first: bool = False
    """Whether the Operation is closed before a Special Activity that comes last."""
    option: str = ""
    """The words of the part of the Event that is played, where it offers several."""
    begun: tuple[Sequence[Any], ...] = ()
    """The answers that come before all of this, each with the purpose of its question."""
    faces: tuple[int, ...] = ()
    """The dice that have fallen among them."""

    def without(self, orders: Sequence[Order]) -> "Script":
        return self._replace(orders=tuple(order for order in self.orders if order not in orders))


def script_of(observation: Observation, faction: str, planner: Given) -> Script:
    trace, decisions, plan = Trace(), list[Decision](), planner.plan or Plan("")
    play = observation.sample(0, trace)
    bot = bot_in(play, faction)
    _take_notes(bot, decisions)
    observation.advance(play, planner, 0)
    action = plan.action if plan.action in (EVENT, PASS) else ""
    # Two factions' activities may share a title, so its own come first.
    activities = {name: kind for name, kind in bot.activities.items() if faction in kind.factions}
    orders = _orders(trace.records, faction, {**activities, **bot.activities}, play.state)
    option = next((event.summary for event in of_kind(EventPlayed, trace.records)), "")
    return Script(action, plan.side, orders, tuple(decisions), option=option)


def _take_notes(bot: BotSeat, decisions: list[Decision]) -> None:
    """Rules put the same questions to every seat, so this one bot's answers will do for a player."""
    ids, forces = bot.state.map.ids, bot.state.forces

    def noting(ask: Callable[..., Any], kind: type[Question], as_answer: Callable[[Any], object]) -> object:
        def ask_and_note(*given: Any, at: Space | None = None, **more: Any) -> Any:
            answer = ask(*given, at=at, **more)
            purpose = next(one for one in given if isinstance(one, Purpose))
            space = None if at is None or at >= len(ids) else ids[at]
            decisions.append(Decision(kind, purpose.name or purpose.id, space, as_answer(answer)))
            return answer

        return ask_and_note

    vars(bot).update(
        space=noting(bot.space, Pick, lambda space: DONE if space is None else ids[space]),
        pieces=noting(bot.pieces, Amounts, forces.counts_of),
        number=noting(bot.number, Number, int),
        option=noting(bot.option, Pick, str),
        confirm=noting(bot.confirm, Pick, lambda agrees: "yes" if agrees else "no"),
    )


def _orders(
    trace: Sequence[Record], faction: str, activities: Mapping[str, type[Activity]], state: State
) -> tuple[Order, ...]:
    """A move selects its spaces by itself, so they need no orders of their own."""
    orders = list(_all_orders(trace, faction, activities, state))
    covered = {(order.activity, order.space) for order in orders if order.move}
    covered |= {
        (one.activity, one.move.origin) for one in orders if one.move and activities[one.activity].is_special
    }
    return tuple(
        one for one in orders if one.move or one.deed != MOVING or (one.activity, one.space) not in covered
    )


def _all_orders(
    trace: Sequence[Record], faction: str, activities: Mapping[str, type[Activity]], state: State
) -> Iterator[Order]:
    by_title, spaces = {kind.title: kind for kind in reversed([*activities.values()])}, state.map.index
    under_way = None
    for record in trace:
        match record:
            case ActivityBegun():
                under_way = by_title.get(record.activity) if record.faction == faction else None
            case DeedDone() if record.faction == faction and record.activity in by_title:
                under_way = by_title[record.activity]
                yield Order(under_way.name, record.deed, record.space)
            case Moved() if under_way and issubclass(under_way, Movement):
                if record.origin in spaces and record.destination in spaces:
                    move = Move(record.origin, record.destination, record.pieces)
                    yield Order(under_way.name, MOVING, record.destination, move)
