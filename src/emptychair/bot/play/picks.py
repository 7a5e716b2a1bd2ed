"""Reads from a trace who chose each space, what for, and what came of it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Final, Literal

from emptychair.core.grammar import capitalised
from emptychair.core.records import (
    CHANGES,
    ActivityBegun,
    DeedDone,
    EventPlayed,
    Flipped,
    Moved,
    NothingMoved,
    PassedOver,
    Phase,
    RuledOut,
    Sent,
    SpacePicked,
    Stopped,
    SupportSet,
    spaces_changed,
)
from emptychair.core.trace import Record

ORIGIN: Final = "Origin"
"""What a pick is about when it chooses where pieces come from."""
DESTINATION: Final = " destination"
"""How the title of a step ends when it chooses where pieces go."""

Names = Mapping[str, str]


@dataclass(frozen=True)
class Occasion:
    """A moment at which a bot weighed spaces."""

    index: int
    who: str
    activity: str
    kind: Literal["step", "origin", "question"]
    """A step of its card, the origin of a move, or a question that a rule or an Event put."""
    purpose: str
    """It follows the name of the space chosen: "to gain pieces", or "for" and the title of a step."""
    setting: str = ""
    """It opens the sentence, as in "In the Event"."""

    @property
    def topic(self) -> tuple[str, str, str]:
        """A space that was chosen once under a topic needs no reason for the times that it was not."""
        return self.who, self.activity, self.kind

    @property
    def short_purpose(self) -> str:
        return self.purpose.partition(" (")[0]

    def says(self, predicate: str) -> str:
        opening = f"{self.setting}, {self.who}" if self.setting else self.who
        return f"{capitalised(opening)} {predicate}"


def occasions(trace: Sequence[Record], names: Names) -> Iterator[Occasion]:
    """One for each `SpacePicked` and each `RuledOut`."""
    under_way: list[ActivityBegun] = []
    whole, is_event = "its turn", False
    for index, record in enumerate(trace):
        if isinstance(record, ActivityBegun):
            under_way.append(record)
        elif isinstance(record, Stopped):
            del under_way[-1:]
        elif isinstance(record, EventPlayed):
            whole, is_event = "the Event", True
        elif isinstance(record, Phase):
            whole = f"the {record.name} Phase"
        elif isinstance(record, SpacePicked | RuledOut):
            activity = under_way[-1].activity if under_way else ""
            # In an activity, a bot may borrow the priorities of another, but the choice is its own.
            who = names.get(under_way[-1].faction if under_way else record.faction, "the bot")
            is_title = record.about.startswith(activity) if activity else not is_event
            if record.about == ORIGIN:
                yield Occasion(index, who, activity, "origin", f"as an origin for {activity or 'the move'}")
            elif is_title and not re.search(r"[?._]", record.about):
                yield Occasion(index, who, activity, "step", f"for {record.about.removesuffix(DESTINATION)}")
            else:
                part = f"its {activity}" if activity else whole
                effect = _effect(trace[index:])
                setting = f"In {part}" if effect else ""
                who = names.get(record.faction, who)
                yield Occasion(index, who, activity, "question", effect or f"for {part}", setting)


def _effect(rest: Sequence[Record]) -> str:
    """What the next pick is for, told by the first thing to happen after it. A question has no title."""
    space = next((record.space for record in rest if isinstance(record, SpacePicked)), None)
    change = next((record for record in rest if isinstance(record, (*CHANGES, ActivityBegun, Stopped))), None)
    if change is None or space not in spaces_changed(change):
        return ""
    match change:
        case Moved(destination=destination) if destination == space:
            return "to gain pieces"
        case Moved():
            return "to give up pieces"
        case Flipped():
            return "to have pieces flipped"
        case SupportSet():
            return "for a shift"
    return "to gain or lose a marker"


def came_to_nothing(trace: Sequence[Record], index: int) -> bool:
    """Whether nothing was done, after all, in the space that a step picked at this record."""
    pick = trace[index]
    assert isinstance(pick, SpacePicked)
    for record in trace[index + 1 :]:
        if pick.space in spaces_changed(record) or (
            isinstance(record, DeedDone) and record.space == pick.space
        ):
            return False
        is_next_move = isinstance(record, SpacePicked) and record.about.endswith(DESTINATION)
        if is_next_move or isinstance(record, NothingMoved | Stopped):
            return True
    return False


def sent_from(trace: Sequence[Record], index: int) -> tuple[int, str] | None:
    """How many pieces left the origin that was picked at this record, and for where. None if none did."""
    origin, destination = trace[index], None
    assert isinstance(origin, SpacePicked)
    for record in trace[index + 1 :]:
        if isinstance(record, Sent):
            destination = record.space
        elif isinstance(record, Moved) and destination and record.origin == origin.space:
            return sum(record.pieces.values()), destination
        elif isinstance(record, Stopped) or (isinstance(record, SpacePicked) and record.about == ORIGIN):
            break
    return None


def passed_over(trace: Sequence[Record], index: int) -> Sequence[str]:
    """The better destinations that the pick at this record left out, since nothing would move to them."""
    before = trace[index - 1]
    return before.spaces if isinstance(before, PassedOver) else ()
