"""Why a space changed in a turn, and why a bot passed it by."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

from emptychair.bot.play.grounds import why_it_lost, why_it_won
from emptychair.bot.play.picks import (
    DESTINATION,
    Names,
    Occasion,
    came_to_nothing,
    occasions,
    passed_over,
    sent_from,
)
from emptychair.core.grammar import capitalised, counted, listing, whose
from emptychair.core.records import (
    CHANGES,
    ActivationRoll,
    ActivityBegun,
    DeedDone,
    EventPlayed,
    Lost,
    OwnerPicked,
    Phase,
    RoundCard,
    RuledOut,
    SpacePicked,
    Stopped,
    TurnBegun,
    spaces_changed,
)
from emptychair.core.report import Because
from emptychair.core.trace import Record, of_kind


class _Miss(IntEnum):
    """How a space came to be left out, the nearest miss first."""

    CHOSEN_IN_VAIN = 0
    PASSED_OVER = 1
    BEATEN = 2
    NEVER_REACHED = 3
    RULED_OUT = 4
    NO_CANDIDATE = 5


class _Refusal(NamedTuple):
    miss: _Miss
    occasion: Occasion
    grounds: str


class SpaceReasons:
    def __init__(self, trace: Sequence[Record], names: Names) -> None:
        self._trace, self._names = trace, names
        self._occasions = list(occasions(trace, names))
        changes = (index for index, record in enumerate(trace) if isinstance(record, CHANGES))
        self._first_change = next(changes, len(trace))
        self._decided = [*self._losses(), *self._choices(), *self._owners_picks()]
        self._side_effects = list(self._changes())

    def first_of_each(self) -> list[Because]:
        """The leading reason of every space, and every box, that the turn touched."""
        firsts: dict[str, Because] = {}
        for because in (*self._decided, *self._side_effects):
            firsts.setdefault(because.about, because)
        return list(firsts.values())

    def why(self, space: str) -> list[Because]:
        """Losses lead, and then choices. A space that nobody chose is told what changed it."""
        decided = [because for because in self._decided if because.about == space]
        return decided or [because for because in self._side_effects if because.about == space][:1]

    def why_not(self, space: str) -> list[Because]:
        """For each purpose that a space was not chosen for, the nearest that it came."""
        taken = {occasion.topic for occasion, pick in self._fruitful_picks() if pick.space == space}
        deeds = (deed for deed in of_kind(DeedDone, self._trace) if deed.space == space)
        taken |= {(self._names[deed.faction], deed.activity, "step") for deed in deeds}
        by_purpose: dict[tuple[object, ...], list[_Refusal]] = {}
        for occasion in self._occasions:
            if occasion.topic not in taken and (refusal := self._refusal(space, occasion)):
                by_purpose.setdefault((occasion.topic, occasion.purpose), []).append(refusal)
        nearest = [refusal for refusals in by_purpose.values() for refusal in _nearest(refusals)]
        said: dict[tuple[object, ...], Because] = {}
        for miss, occasion, grounds in sorted(nearest, key=lambda refusal: refusal.miss):
            # Steps that turn a space down for the same reason share one sentence.
            alike = {one.occasion.purpose for one in nearest if one.occasion.topic == occasion.topic}
            others = {one.grounds for one in nearest if one.occasion.topic == occasion.topic} - {grounds}
            purpose = occasion.purpose if others or len(alike) == 1 else occasion.short_purpose
            verb = "tried" if miss is _Miss.CHOSEN_IN_VAIN else "did not choose"
            text = f"{occasion.says(f'{verb} {self._names[space]} {purpose}')}. {grounds}"
            said.setdefault((text,), Because(space, text, occasion.index))
        return list(said.values())

    def _fruitful_picks(self) -> Iterator[tuple[Occasion, SpacePicked]]:
        for occasion in self._occasions:
            if isinstance(pick := self._trace[occasion.index], SpacePicked) and not self._is_vain(occasion):
                yield occasion, pick

    def _is_vain(self, occasion: Occasion) -> bool:
        if occasion.kind == "origin":
            return sent_from(self._trace, occasion.index) is None
        return occasion.kind == "step" and came_to_nothing(self._trace, occasion.index)

    def _choices(self) -> Iterator[Because]:
        """Origins come last. A space that is chosen again for the same purpose gets no second reason."""
        names, purposes = self._names, dict[tuple[str, str], list[str]]()
        for occasion, pick in sorted(self._fruitful_picks(), key=lambda pair: pair[0].kind == "origin"):
            sent = sent_from(self._trace, occasion.index) if occasion.kind == "origin" else None
            earlier = purposes.setdefault((occasion.who, pick.space), [])
            if sent:
                deed = f"moved {counted(sent[0], 'piece')} from {names[pick.space]} to {names[sent[1]]}"
            elif occasion.purpose in earlier:
                continue
            else:
                deed = f"chose {names[pick.space]} {occasion.purpose if earlier else occasion.short_purpose}"
                earlier.append(occasion.purpose)
            grounds = why_it_won(pick, names, is_origin=bool(sent), is_mid_turn=self._is_mid_turn(occasion))
            yield Because(pick.space, f"{occasion.says(deed)}. {grounds}", occasion.index)

    def _losses(self) -> Iterator[Because]:
        lots: dict[tuple[str, str], list[tuple[int, Lost]]] = {}
        for index, record in enumerate(self._trace):
            if isinstance(record, Lost):
                lots.setdefault((record.space, record.cause.partition(", ")[0]), []).append((index, record))
        for (space, cause), [(index, first), *later] in lots.items():
            loss = f"{first.pieces} to {first.cause}"
            if later:
                numbers = re.findall(r"\d+", " ".join([first.pieces, *(lost.pieces for _, lost in later)]))
                loss = f"{sum(map(int, numbers))} pieces to {cause}"
            yield Because(space, f"{self._names[space]} lost {loss}.", index)

    def _owners_picks(self) -> Iterator[Because]:
        for index, record in enumerate(self._trace):
            if isinstance(record, OwnerPicked):
                how = "your own reading of the board"
                if len(record.tied) > 1:
                    how = f"drawn at random from {len(record.tied)} that tied"
                text = f"{self._names[record.space]} for {record.about} was {how}."
                yield Because(record.space, text, index)

    def _changes(self) -> Iterator[Because]:
        """Each change, with the activity, the Event or the phase that it was a part of."""
        wholes = [""]
        for index, record in enumerate(self._trace):
            match record:
                case TurnBegun(faction=faction):
                    wholes = [f"{whose(self._names[faction])} turn."]
                case RoundCard():
                    wholes = ["the card's own effect."]
                case Phase(name=name):
                    wholes = [f"the {name} Phase."]
                case EventPlayed(summary=summary):
                    wholes = [f"the Event: {summary}" if summary else "the Event."]
                case ActivityBegun(faction=faction, activity=activity):
                    wholes.append(f"{whose(self._names[faction])} {activity}.")
                case Stopped():
                    wholes = wholes[:-1] or wholes
            for id in spaces_changed(record):
                if wholes[-1]:
                    yield Because(id, f"{self._names[id]} changed as part of {wholes[-1]}", index)

    def _refusal(self, space: str, occasion: Occasion) -> _Refusal | None:
        record, names = self._trace[occasion.index], self._names
        if isinstance(record, RuledOut):
            if reason := next((text for text, spaces in record.reasons.items() if space in spaces), None):
                if occasion.kind == "step":
                    reason = reason.replace("the bot wants", "that step of its card wants")
                return _Refusal(_Miss.RULED_OUT, occasion, _about(names[space], reason))
            cause = self._why_never_reached(occasion) if occasion.kind == "step" else None
            return _Refusal(_Miss.NEVER_REACHED, occasion, cause) if cause else None
        assert isinstance(record, SpacePicked)
        if record.space == space:
            outcome = "Nothing came of it."
            if occasion.kind == "origin":
                outcome = "Its move priorities sent nothing from there."
            elif record.about.endswith(DESTINATION):
                outcome = "Its move priorities sent nothing there."
            return _Refusal(_Miss.CHOSEN_IN_VAIN, occasion, outcome)
        if space in passed_over(self._trace, occasion.index):
            return _Refusal(_Miss.PASSED_OVER, occasion, "Its move priorities would send nothing there.")
        if space in record.candidates:
            grounds = why_it_lost(space, record, names, is_mid_turn=self._is_mid_turn(occasion))
            return _Refusal(_Miss.BEATEN, occasion, grounds)
        if record.is_planned:
            return _Refusal(_Miss.NO_CANDIDATE, occasion, f"Its look ahead preferred {names[record.space]}.")
        if occasion.kind == "origin" or (occasion.kind == "question" and occasion.activity):
            return None  # The activity's own step has said why it passed the space by.
        others = listing([names[id] for id in record.candidates], 5)
        only = "candidates were" if len(record.candidates) > 1 else "candidate was"
        return _Refusal(_Miss.NO_CANDIDATE, occasion, f"The only {only} {others}.")

    def _why_never_reached(self, occasion: Occasion) -> str | None:
        """For a step that had candidates, and picked none of them."""
        step, earlier = self._trace[occasion.index], self._trace[: occasion.index]
        assert isinstance(step, RuledOut)
        during = list(takewhile(_is_same_step, self._trace[occasion.index + 1 :]))
        if of_kind(SpacePicked, during):
            return None
        since = takewhile(lambda record: not isinstance(record, ActivityBegun), reversed(earlier))
        if any(not roll.passed for roll in of_kind(ActivationRoll, [*since, *during])):
            return "Its Activation roll failed first."
        return "Its move priorities freed no more pieces." if step.about.endswith(DESTINATION) else None

    def _is_mid_turn(self, occasion: Occasion) -> bool:
        return occasion.index > self._first_change


def _is_same_step(record: Record) -> bool:
    return not isinstance(record, RuledOut | Stopped)


def _nearest(refusals: Sequence[_Refusal]) -> list[_Refusal]:
    """Each step that ruled the space out has its say. Otherwise the last pick shows where the line fell."""
    miss = min(refusal.miss for refusal in refusals)
    nearest = [refusal for refusal in refusals if refusal.miss == miss]
    if miss is _Miss.RULED_OUT:
        return nearest
    return nearest[:1] if miss is _Miss.NO_CANDIDATE else nearest[-1:]


def _about(name: str, reason: str) -> str:
    """A recorded reason as a sentence of its own, in which "it" would seem to be the bot."""
    if reason.startswith("it needs "):
        return f"That {reason.removeprefix('it ')}."
    return f"{name}{reason.removeprefix('it')}." if reason.startswith("it ") else f"{capitalised(reason)}."
