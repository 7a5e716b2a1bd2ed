"""The first answer to "Why?": a sentence or two, made only of what the trace recorded."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from emptychair.bot.pack.columns import A_SPACE_THAT, AMONG
from emptychair.bot.play.reasons import only_candidate
from emptychair.bot.play.weighing import why_taken
from emptychair.core.grammar import listing, whose
from emptychair.core.records import (
    Acted,
    ActivityBegun,
    BotCard,
    ChartRead,
    Chose,
    DeedDone,
    EventPlayed,
    Flipped,
    Lost,
    Moved,
    NothingMoved,
    OwnerPicked,
    PassedOver,
    Phase,
    RowApplied,
    RuledOut,
    SpacePicked,
    Stopped,
    SupportSet,
    TerrorSet,
    Tested,
    Weighed,
)
from emptychair.core.sequence import ACTIONS, EVENT, PASS
from emptychair.core.trace import Record, of_kind

ACTION, STOP = "action", "stop"
ORIGIN = "Origin"
CHANGES = (Moved, Flipped, SupportSet, TerrorSet)

Names = Mapping[str, str]


class Because(NamedTuple):
    about: str
    """The action, a stop, or a space."""
    text: str
    record: int
    """The index of the trace record at which it was decided."""


def short_reasons(trace: Sequence[Record], names: Names) -> list[Because]:
    """One for the action, one for each space that the turn touched, and one for each end of an activity."""
    firsts = {found.about: found for found in reversed(of_spaces(trace, names))}
    stops = {found.text.partition(" ended")[0]: found for found in _stops(trace, names)}
    return [*_action(trace, names), *sorted([*firsts.values(), *stops.values()], key=lambda one: one.record)]


def of_spaces(trace: Sequence[Record], names: Names) -> list[Because]:
    """Every reason about a space. Losses lead, then choices, then origins, then mere effects."""
    ranked: list[tuple[int, Because]] = []
    doing, has_changed, destination, theirs = "", False, "", ""
    picked: set[str] = set()
    is_shared = len({begun.faction for begun in of_kind(ActivityBegun, trace)}) > 1
    for index, record in enumerate(trace):
        match record:
            case Lost(space=space, pieces=pieces, cause=cause):
                ranked.append((0, Because(space, f"{names[space]} lost {pieces} to {cause}.", index)))
            case SpacePicked(about=about, space=space) if not _came_to_nothing(space, trace[index + 1 :]):
                purpose = _purpose(about, in_full=space in picked)
                picked.add(space)
                lead = names[space] + f" for {theirs}{purpose}" * (purpose != "this choice")
                if about == ORIGIN:
                    lead = (
                        f"Pieces{f' for {names[destination]}' if destination else ''} come from"
                        f" {names[space]}"
                    )
                destination = destination if about == ORIGIN else space
                text = _picked(record, names, lead, has_changed)
                ranked.append((1 + (about == ORIGIN), Because(space, text, index)))
            case ActivityBegun(faction=faction) if is_shared:
                theirs = f"{whose(names[faction])} "
            case OwnerPicked(about=about, tied=tied, space=space):
                how = (
                    f"drawn at random from {len(tied)} that tied"
                    if len(tied) > 1
                    else "your own reading of the board"
                )
                ranked.append((1, Because(space, f"{names[space]} for {about} was {how}.", index)))
            case EventPlayed():
                doing = "the Event"
            case Phase(name=name):
                doing = f"the {name} Phase"
            case DeedDone(faction=faction, activity=activity):
                doing = f"{whose(names[faction])} {activity}"
            case Moved() | Flipped() | SupportSet() | TerrorSet():
                has_changed = True
                for id in (
                    (record.origin, record.destination) if isinstance(record, Moved) else (record.space,)
                ):
                    ranked += [
                        (3, Because(id, f"{names[id]} changed as a result of {doing}.", index))
                    ] * bool(doing)
    ordered = sorted(ranked, key=lambda entry: entry[0])
    return [found for _, found in ordered if found.about not in ("available", "casualties", "out_of_play")]


def why_not(space: str, trace: Sequence[Record], names: Names) -> list[Because]:
    """For each kind of choice in the turn, the rule or the row that kept a space out of it."""
    found: dict[str, Because] = {}
    name = names[space]
    for index, record in enumerate(trace):
        about = text = ""
        if isinstance(record, RuledOut):
            about = record.about
            text = next((reason for reason, spaces in record.reasons.items() if space in spaces), "")
        elif isinstance(record, PassedOver) and space in record.spaces:
            about, text = "destination", "the move priorities would send nothing there"
        elif isinstance(record, SpacePicked) and record.about != ORIGIN and record.space != space:
            about, winner = record.about, names[record.space]
            row = next((row for row in record.rows if space not in row.left), None)
            if space not in record.candidates:
                others = listing([names[id] for id in record.candidates])
                text = f"the only candidate{'s were' if record.candidates[1:] else ' was'} {others}"
            else:
                text = (
                    f"{winner} won, because it {_merit(row, False)}"
                    if row
                    else f"it lost a random draw to {winner}"
                )
        if text and about not in found:
            found[about] = Because(space, f"Not {name} for {_purpose(about, in_full=True)}: {text}.", index)
    return list(found.values())


def _action(trace: Sequence[Record], names: Names) -> Iterator[Because]:
    chosen = [(index, record) for index, record in enumerate(trace) if isinstance(record, Chose)]
    for weighed in of_kind(Weighed, trace) if chosen else ():
        activities = {deed.activity for deed in of_kind(DeedDone, trace)}
        text = why_taken(weighed, names[weighed.faction], activities, is_first_choice=len(chosen) == 1)
        yield Because(ACTION, text, chosen[-1][0])
    if not chosen or not (charts := of_kind(ChartRead, trace)):
        return
    index, chose = chosen[-1]
    who, test = names[charts[-1].faction], trace[index - 1]
    counts_as = next((one.action for one in of_kind(Acted, trace) if one.action != chose.action), None)
    verb = "chose" if counts_as else "took"
    deed = {PASS: "passed", EVENT: f"{verb} the Event"}.get(chose.action) or f"{verb} {ACTIONS[chose.action]}"
    if isinstance(test, Tested) and test.holds and test.about == ACTIONS[chose.action]:
        deciding = [one for one in test.findings if not one.is_moot]
        found = [one.text for one in deciding if one.holds] or [one.text for one in deciding]
        text = f"{who} {deed} because {_joined(found[:2])}."
    elif len(chosen) > 1:
        text = f"{who} {deed} because none of its cards gave it an Operation."
    else:
        text = f"{who} {deed}, as no earlier row of its chart applied."
    cards = [(at, card) for at, card in enumerate(trace) if isinstance(card, BotCard) and at > index]
    if cards and (done := dict.fromkeys(one.activity for one in of_kind(DeedDone, trace[cards[-1][0] :]))):
        text += f" Bot card {cards[-1][1].card} led to {listing(list(done))}."
    if counts_as:
        text += f" It counts as {ACTIONS[counts_as]}."
    yield Because(ACTION, text, index)


def _joined(findings: Sequence[str]) -> str:
    """A subject that two findings share is said once."""
    return re.sub(r"^(the \w+|it) (.*) and \1 (?=is |would |has )", r"\1 \2 and ", listing(findings))


def _stops(trace: Sequence[Record], names: Names) -> Iterator[Because]:
    who, has_acted = "", False
    for index, record in enumerate(trace):
        if isinstance(record, ActivityBegun):
            who, has_acted = names[record.faction], False
        has_acted |= isinstance(record, CHANGES)
        if isinstance(record, Stopped) and record.cause and has_acted:
            yield Because(STOP, f"{whose(who)} {record.activity} ended because {record.reason}.", index)


def _picked(pick: SpacePicked, names: Names, lead: str, has_changed: bool) -> str:
    left, deciding = pick.candidates, None
    if len(left) == 1:
        return f"{lead}, as {only_candidate(pick)}."
    for row in pick.rows:
        left, deciding = row.left, row if len(row.left) < len(left) else deciding
    if len(left) > 1:
        others = listing([names[id] for id in left if id != pick.space], 3)
        return f"{lead}, by a random draw. It tied with {others} on every row."
    assert deciding
    second = f" ({pick.runner_up_value})" * (pick.runner_up_value is not None)
    others = f" and {pick.level_with_it} more" * bool(pick.level_with_it)
    runner_up = (
        f" Runner{'s' * bool(others)}-up: {names[pick.runner_up]}{others}{second}." if pick.runner_up else ""
    )
    is_first = len(
        pick.rows[pick.rows.index(deciding) - 1].left if pick.rows.index(deciding) else pick.candidates
    ) == len(pick.candidates)
    scope = " " if is_first else ", of those left, "
    return f"{lead}, because{scope}it {_merit(deciding, has_changed)}.{runner_up}"


def _merit(row: RowApplied, has_changed: bool) -> str:
    """What a row's winner is or has. A count from the middle of a turn says so."""
    text = row.text.partition(AMONG)[0]
    if text.startswith(A_SPACE_THAT):
        return text.removeprefix(A_SPACE_THAT)
    has_changed &= not text.startswith(("the highest", "the lowest"))
    value = f" ({row.value}{' at that moment' * has_changed})" * (row.value is not None)
    return f"has {text}{value}" if text.startswith("the ") else f"is best on the row “{row.text}”{value}"


def _purpose(about: str, *, in_full: bool) -> str:
    """The title of a step, or else a question that an Event put. In full, it names the deed too."""
    if re.search(r"[?.]", about):
        return "this choice"
    return (
        about.removesuffix(" destination")
        if in_full
        else about.removesuffix(" destination").partition(" (")[0]
    )


def _came_to_nothing(space: str, rest: Sequence[Record]) -> bool:
    ending = next((one for one in rest if isinstance(one, (NothingMoved, DeedDone, *CHANGES))), None)
    return isinstance(ending, NothingMoved) and ending.space == space
