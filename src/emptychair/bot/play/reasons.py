"""Puts a trace's decisions into words: the report's third layer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import takewhile

from emptychair.bot.play.grounds import only_candidate
from emptychair.bot.play.picks import ORIGIN, sent_from
from emptychair.bot.play.weighing import valued
from emptychair.core.grammar import NAMED_IN_FULL, capitalised, does, listing
from emptychair.core.records import (
    Abandoned,
    ActivationRoll,
    ActivityBegun,
    BotCard,
    ChartRead,
    Chose,
    Finding,
    Kept,
    Note,
    NothingMoved,
    Overruled,
    OwnerPicked,
    PassedOver,
    Practised,
    Roll,
    Sent,
    Skipped,
    SpacePicked,
    Stopped,
    Tested,
    Weighed,
)
from emptychair.core.report import Reason
from emptychair.core.sequence import ACTIONS
from emptychair.core.trace import Record

Lines = Iterator[tuple[int, str]]


def with_numbers(finding: Finding) -> str:
    values = [str(value) for value in finding.values or () if value is not None]
    if None in (finding.values or ()):
        return f"{finding.text} ({', so '.join([*values, 'no roll is needed'])})"
    return f"{finding.text} ({' against '.join(values)})" if values else finding.text


def _is_sentence(text: str) -> bool:
    return text.endswith(("?", "."))


def _answered(about: str, answer: str) -> str:
    return f"{about} {answer}" if _is_sentence(about) else f"{about}: {answer}"


def explain(
    trace: Sequence[Record], names: Mapping[str, str], own_words: Callable[[Record], tuple[int, str] | None]
) -> Iterator[Reason]:
    """`names` has the spaces and factions. `own_words` puts the game's own records, at a depth."""
    outliner = _Outliner(names)
    for index, record in enumerate(trace):
        if line := own_words(record):
            outliner.depth = min(line[0] + 1, 2)
            yield Reason(*line, index)
        elif _is_skipped_again(trace, index):
            continue
        elif not (isinstance(record, Roll) and _is_told_later(record, trace[index:])):
            is_origin = isinstance(record, SpacePicked) and record.about == ORIGIN
            lines = outliner.tell(record, is_idle=is_origin and not sent_from(trace, index))
            yield from (Reason(depth, text, index) for depth, text in lines)


def _is_skipped_again(trace: Sequence[Record], index: int) -> bool:
    """A card may list one instruction twice, and the reason for skipping it is given once."""
    if not isinstance(trace[index], Skipped):
        return False
    run = takewhile(lambda record: isinstance(record, Skipped | Tested), reversed(trace[:index]))
    return trace[index] in run


def _is_told_later(roll: Roll, rest: Sequence[Record]) -> bool:
    """Whether a roll shows, with its meaning, in the test or Activation that it was for."""
    then = next((record for record in rest if not isinstance(record, Roll)), None)
    return isinstance(then, ActivationRoll) or (isinstance(then, Tested) and roll.reason in then.text)


class _Outliner:
    """Gives each record its words, and its depth in the outline."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self._names = names
        self.depth = 1
        self._under_card = False

    def tell(self, record: Record, *, is_idle: bool) -> Lines:
        """`is_idle` marks the pick of an origin that then sent nothing."""
        match record:
            case ChartRead(faction=faction, first=first):
                self.depth = 1
                yield (
                    0,
                    f"Eligibility chart: {does(self._names[faction], 'is', 'are')}"
                    f" {'first' if first else 'second'} to act",
                )
            case Weighed(faction=faction, level=level, options=options):
                self.depth = 1
                yield 0, f"{self._names[faction]} looks ahead, at the {level} level"
                yield from ((1, valued(option, options[0])) for option in options)
            case Chose(action=action):
                yield 1, f"Choice: {ACTIONS[action]}"
            case BotCard(card=card, side=side):
                self.depth, self._under_card = 1, True
                back = card * 2 if len(card) == 1 else "its back"
                yield 0, f"Bot card {card}" if side == "front" else f"Flipped to {back}"
            case ActivityBegun(faction=faction, activity=activity):
                self.depth = 2
                yield 1, activity if self._under_card else f"{self._names[faction]}: {activity}"
            case Stopped(activity=activity, reason=reason):
                self.depth = 1
                yield 2, f"{activity} ends: {reason}"
            case Abandoned(card=card, reason=reason):
                yield 1, f"Card {card} is put aside: {reason}"
            case SpacePicked():
                yield from self._pick(record, is_idle=is_idle)
            case _ if text := self._detail(record):
                yield self.depth, text

    def _detail(self, record: Record) -> str | None:
        match record:
            case Tested(about=about, findings=findings, holds=holds):
                told = [self._finding(finding) for finding in findings if not finding.is_moot]
                return f"{about.rstrip('?.')}? {'Yes' if holds else 'No'}: {'; '.join(told)}"
            case Roll(reason=reason, dice=dice, total=total, faces=faces):
                shown = listing([str(face) for face in faces])
                rolled = f"rolled {shown}, halved to {total}" if dice.endswith("d3") else f"rolled {total}"
                return _answered(reason, capitalised(rolled) if _is_sentence(reason) else rolled)
            case ActivationRoll(roll=roll, number=number, passed=passed):
                return f"Activation: {roll or 'any roll'} is {'' if passed else 'not '}above {number}"
            case Kept(text=text, number=number):
                one, many = ("goes", "go") if isinstance(record, Sent) else ("stays", "stay")
                return f"{number} {f'piece {one}' if number == 1 else f'pieces {many}'}, by the rule “{text}”"
            case Skipped(instruction=instruction, reason=reason, title=title):
                return f"{title or instruction.replace('_', ' ').capitalize()} is skipped: {reason}"
            case PassedOver(spaces=spaces):
                return f"Passed over, as nothing would move there: {self._spaces(spaces)}"
            case OwnerPicked(about=about, tied=tied, space=space):
                how = f"at random out of {self._spaces(tied)}" if len(tied) > 1 else "as you said"
                return f"{about}: {self._names[space]}, {how}"
            case Overruled(own=own, taken=taken):
                return f"You overruled it: {taken}, in place of {own}"
            case Practised(guess=guess, is_right=is_right):
                return f"You answered {guess}, which is {'right' if is_right else 'wrong'}"
            case NothingMoved(space=space):
                return f"Nothing moves to {self._names[space]}"
            case Note(text=text):
                return text
        return None

    def _finding(self, finding: Finding) -> str:
        if finding.spaces and not finding.text.startswith(self._names[finding.spaces[0]]):
            return f"{finding.text} ({self._spaces(finding.spaces, 3)})"
        return with_numbers(finding)

    def _pick(self, record: SpacePicked, *, is_idle: bool) -> Lines:
        left, chosen = record.candidates, self._names[record.space]
        in_vain = ", but it sends nothing" if is_idle else ""
        if len(left) == 1:
            yield self.depth, _answered(record.about, f"{chosen}, {only_candidate(record)}{in_vain}")
            return
        yield self.depth, _answered(record.about, f"{chosen}{in_vain}")
        yield self.depth + 1, f"Candidates: {self._spaces(left)}"
        for row in record.rows:
            text = row.text if row.value is None else f"{row.text} ({row.value})"
            outcome = (
                "none fits" if not row.matched else "all fit" if row.left == left else self._spaces(row.left)
            )
            yield self.depth + 1, f"{capitalised(text)} → {outcome}"
            left = row.left
        if len(left) > 1:
            yield self.depth + 1, f"Tie, broken at random → {self._names[record.in_place_of or record.space]}"

    def _spaces(self, ids: Sequence[str], most: int = NAMED_IN_FULL) -> str:
        return listing([self._names[id] for id in ids], most)
