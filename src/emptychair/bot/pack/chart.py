"""The eligibility chart, the ratings of Events, and the facts that a chart may ask about."""

from collections.abc import Callable, Mapping
from operator import methodcaller
from typing import Annotated, Literal, NamedTuple

from pydantic import PlainValidator

from emptychair.bot.language.vocabulary import Term
from emptychair.bot.pack.fields import EFFECTIVE, ChartTest
from emptychair.core.errors import UnknownNameError
from emptychair.core.reading import Model
from emptychair.core.sequence import ACTIONS, EVENT, OP_SPECIAL, PASS, Sequence

Action = Literal["event", "op_only", "op_special", "limited_op"]


class SequenceOfPlay(Model):
    """What may be done on an Event card, besides Pass."""

    first: list[Action] = ["event", "op_only", "op_special"]
    after: dict[Action, list[Action]] = {}


class Rating(NamedTuple):
    level: str
    side: str


_RATINGS = {
    f"{level} {side}": Rating(level, side)
    for level in ("critical", "playable", "ignored")
    for side in ("unshaded", "shaded")
}


def _rating(text: object) -> Rating:
    if not isinstance(text, str) or text not in _RATINGS:
        raise UnknownNameError("rating", text, _RATINGS)
    return _RATINGS[text]


RatingField = Annotated[Rating, PlainValidator(_rating)]


class ChartRow(Model):
    test: ChartTest | None = None
    action: Literal["event", "op_only", "op_special", "limited_op", "pass"]


class Chart(Model):
    first: list[ChartRow] = []
    second: list[ChartRow] = []


_NOBODY = Sequence(frozenset())


class Outlook(NamedTuple):
    """What the chart asks about. A scope holds it as `outlook`."""

    faction: str
    sequence: Sequence = _NOBODY
    order: tuple[str, ...] = ()
    next_order: tuple[str, ...] = ()
    open_actions: tuple[str, ...] = ()
    ratings: Mapping[str, Rating] = {}
    next_ratings: Mapping[str, Rating] = {}
    is_effective: Callable[[], bool] = bool

    @property
    def is_first(self) -> bool:
        return not self.sequence.acted

    @property
    def follower(self) -> str | None:
        """The faction that would act next on this card."""
        return next(iter(self.sequence.waiting(self.order)[1:]), None) if self.is_first else None

    @property
    def leads_next_card(self) -> bool:
        return self.sequence.idle(self.next_order)[:1] == [self.faction]

    def first_chose(self, action: str) -> bool:
        return not self.is_first and self.sequence.acted[0][1] == action

    def rated(self, level: str, faction: str | None, *, next_card: bool = False) -> bool:
        rating = (self.next_ratings if next_card else self.ratings).get(faction or "")
        return rating is not None and rating.level == level


def _term(phrase: str, read: Callable[[Outlook], bool]) -> Term:
    """`phrase` holds both ways to say it, as in `it {is|is not} so`."""
    start, _, rest = phrase.partition("{")
    forms, _, end = rest.partition("}")
    affirmed, denied = (start + form + end for form in forms.split("|"))
    return Term(affirmed, lambda scope: read(scope.outlook), denial=denied)


CHART_TERMS = {
    "event.critical": _term("the Event {is|is not} Critical", lambda o: o.rated("critical", o.faction)),
    "event.playable": _term("the Event {is|is not} rated playable", lambda o: o.rated("playable", o.faction)),
    EFFECTIVE: _term("the Event {would|would not} be effective", lambda o: o.is_effective()),
    "event.critical_for_next": _term(
        "the Event {is|is not} Critical for the faction that acts next",
        lambda o: o.rated("critical", o.follower),
    ),
    "next_card.critical": _term(
        "the next card {is|is not} Critical", lambda o: o.rated("critical", o.faction, next_card=True)
    ),
    "next_card.first": _term("it {would|would not} be first on the next card", lambda o: o.leads_next_card),
    "may.event": _term("the Event {is|is not} open to it", lambda o: EVENT in o.open_actions),
    "may.op_special": _term(
        "a full Operation {is|is not} open to it", lambda o: OP_SPECIAL in o.open_actions
    ),
    "turn.first": _term("it {is|is not} the first faction to act", lambda o: o.is_first),
    **{
        f"first.{action}": _term(
            f"the first faction {{chose|did not choose}} {name}", methodcaller("first_chose", action)
        )
        for action, name in ACTIONS.items()
        if action != PASS
    },
}
