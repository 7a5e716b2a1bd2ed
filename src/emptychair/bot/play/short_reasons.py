"""The first answer to "Why?": a sentence or two, made only of what the trace recorded."""

import re
from collections.abc import Collection, Iterator, Sequence

from emptychair.bot.play.picks import Names
from emptychair.bot.play.reasons import with_numbers
from emptychair.bot.play.space_reasons import SpaceReasons
from emptychair.bot.play.weighing import why_taken
from emptychair.core.grammar import listing, whose
from emptychair.core.records import (
    CHANGES,
    Acted,
    ActivityBegun,
    BotCard,
    ChartRead,
    Chose,
    DeedDone,
    HeldCardPlayed,
    Overruled,
    Practised,
    SideChosen,
    Stopped,
    Tested,
    Weighed,
)
from emptychair.core.report import Because
from emptychair.core.sequence import ACTIONS, EVENT, PASS
from emptychair.core.trace import Record, of_kind

ACTION, STOP = "action", "stop"


def short_reasons(trace: Sequence[Record], names: Names, spaces: Collection[str]) -> list[Because]:
    """Those for the action, one for each space that the turn touched, and one for each activity's end."""
    touched = (because for because in SpaceReasons(trace, names).first_of_each() if because.about in spaces)
    later = [*touched, *_stops(trace, names)]
    return [*_action(trace, names), *sorted(later, key=lambda because: because.record)]


def turn_reasons(trace: Sequence[Record], names: Names) -> list[Because]:
    """Those that are about no one space."""
    return [*_action(trace, names), *_stops(trace, names)]


def about_spaces(spaces: Sequence[str], trace: Sequence[Record], names: Names) -> list[Because]:
    """Why each of a line's spaces is in it. A space on its own is also told what it was not chosen for."""
    reasons = SpaceReasons(trace, names)
    if len(spaces) == 1:
        return [*reasons.why(spaces[0]), *reasons.why_not(spaces[0])]
    said = reasons.why(spaces[0])
    for space in spaces[1:]:
        # An origin may have sent pieces to several lines, and this one's destination comes first.
        said += sorted(reasons.why(space), key=lambda because: names[spaces[0]] not in because.text)[:1]
    return said


def _action(trace: Sequence[Record], names: Names) -> Iterator[Because]:
    yield from _held_card(trace, names)
    chosen = [(index, record) for index, record in enumerate(trace) if isinstance(record, Chose)]
    if not chosen:
        return
    index, chose = chosen[-1]
    who = names[chose.faction]
    if isinstance(overruled := trace[index - 1], Overruled):
        yield Because(ACTION, f"You chose {overruled.taken} for {who}, in place of {overruled.own}.", index)
        return
    for weighed in of_kind(Weighed, trace):
        activities = {deed.activity for deed in of_kind(DeedDone, trace)}
        yield Because(ACTION, why_taken(weighed, who, activities, is_first_choice=len(chosen) == 1), index)
    if of_kind(ChartRead, trace):
        yield Because(ACTION, _by_the_chart(trace, index, chose, who, is_first=len(chosen) == 1), index)
        yield from _event_left(trace, chose)
    for at, side in enumerate(trace):
        if isinstance(side, SideChosen):
            grounds = "it has no rating for this card"
            if side.rating:
                grounds = f"that is the side that it rates {side.rating.title()} on this card"
            yield Because(ACTION, f"{names[side.faction]} took the {side.side} side because {grounds}.", at)


def _held_card(trace: Sequence[Record], names: Names) -> Iterator[Because]:
    """A card from a bot's hand follows from a test, which says what the game calls it."""
    for index, played in enumerate(trace):
        if isinstance(played, HeldCardPlayed):
            who = names[played.faction]
            for test in of_kind(Tested, trace[:index]):
                if test.holds and test.about.startswith(f"{who} "):
                    found = listing([with_numbers(one) for one in test.findings if not one.is_moot])
                    deed = test.about.replace(" plays ", " played ", 1)
                    text = f"{deed} because its condition is met, and {found}."
                    yield Because(ACTION, text, index)


def _by_the_chart(trace: Sequence[Record], index: int, chose: Chose, who: str, *, is_first: bool) -> str:
    test = trace[index - 2] if isinstance(trace[index - 1], Practised) else trace[index - 1]
    counts_as = next((one.action for one in of_kind(Acted, trace) if one.action != chose.action), None)
    verb = "chose" if counts_as else "took"
    deed = {PASS: "passed", EVENT: f"{verb} the Event"}.get(chose.action) or f"{verb} {ACTIONS[chose.action]}"
    if not is_first:
        text = f"{who} {deed} because none of its cards gave it an Operation for its first choice."
    elif isinstance(test, Tested) and test.holds and test.about == ACTIONS[chose.action]:
        text = f"{who} {deed} because {_found(test)}."
    else:
        text = f"{who} {deed}, as no earlier row of its chart applied."
    cards = [(at, card) for at, card in enumerate(trace) if isinstance(card, BotCard) and at > index]
    if cards:
        deeds = of_kind(DeedDone, trace[cards[-1][0] :])
        if done := dict.fromkeys(deed.activity for deed in deeds if deed.faction == chose.faction):
            text += f" Bot card {cards[-1][1].card} led to {listing(list(done))}."
    return f"{text} It counts as {ACTIONS[counts_as]}." if counts_as else text


def _event_left(trace: Sequence[Record], chose: Chose) -> Iterator[Because]:
    for index, test in enumerate(trace):
        if isinstance(test, Tested) and test.about == ACTIONS[EVENT] and chose.action != EVENT:
            yield Because(ACTION, f"It left the Event because {_found(test)}.", index)


def _found(test: Tested) -> str:
    """The one or two findings that settled a test. A subject that they share is said once."""
    deciding = [one for one in test.findings if not one.is_moot]
    found = [one.text for one in deciding if one.holds == test.holds] or [one.text for one in deciding]
    return re.sub(r"^(the \w+|it) (.*) and \1 (?=is |would |has )", r"\1 \2 and ", listing(found[:2]))


def _stops(trace: Sequence[Record], names: Names) -> list[Because]:
    """An activity that goes on in a later box of the card has only its last end told."""
    under_way: list[tuple[int, str]] = []
    ends: dict[tuple[str, str], Because] = {}
    last_change = -1
    for index, record in enumerate(trace):
        if isinstance(record, ActivityBegun):
            under_way.append((index, names[record.faction]))
        elif isinstance(record, (*CHANGES, DeedDone)):
            last_change = index
        elif isinstance(record, Stopped) and under_way:
            begun, who = under_way.pop()
            if record.cause and last_change > begun:
                text = f"{whose(who)} {record.activity} ended because {record.reason}."
                ends[who, record.activity] = Because(STOP, text, index)
    return sorted(ends.values(), key=lambda because: because.record)
