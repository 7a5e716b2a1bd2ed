"""A turn's reasons, arranged to be drawn: the bot's cards as paths, and its columns row by row."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, takewhile

from emptychair.bot.language.wording import of_a_space, words
from emptychair.bot.pack.cards import CardNode, TwoSidedCard
from emptychair.bot.pack.outline import GO
from emptychair.bot.pack.schema import Pack
from emptychair.bot.play.short_reasons import about_spaces, turn_reasons
from emptychair.core.reading import Json
from emptychair.core.records import ActivationRoll, BotCard, ChartRead, Roll, SpacePicked, Tested, Weighed
from emptychair.core.report import Report
from emptychair.core.trace import Record, of_kind
from emptychair.core.view import PositionView
from emptychair.rules.tabletop.tabletop import Tabletop
from emptychair.screens.board import Marks

_CARD_TEST = "Card test"


def explained(
    tabletop: Tabletop,
    pack: Pack,
    start: Json,
    report: Report,
    trace: Sequence[Record],
    asked: Sequence[str],
    at: int | None,
) -> tuple[Marks, PositionView, Json]:
    """All that the Why screen shows of a turn, or of the spaces `asked`. `at` is the record to lead with."""
    glance = tabletop.glance(start, pack)
    spaces = [id for id in dict.fromkeys(asked) if glance.space(id)]
    said = about_spaces(spaces, trace, glance.names) if spaces else turn_reasons(trace, glance.names)
    said.sort(key=lambda one: one.record != at)
    space = (said[0].about if said else spaces[0]) if spaces else None
    if said and space:
        glance = tabletop.glance(tabletop.moment(start, trace[: said[0].record]), pack)
    found = sections(report, trace, pack) if glance.map else []
    values = {"report": report, "said": said, "space": glance.space(space), "sections": found}
    values |= {"picks": picks_of(found, space), "has_weighed": bool(of_kind(Weighed, trace))}
    values["has_decisions"] = any(isinstance(record, SpacePicked | ChartRead | Weighed) for record in trace)
    return Marks(lit=tuple(spaces)), glance, values


def sections(report: Report, trace: Sequence[Record], pack: Pack) -> list[Json]:
    """One section for each top-level reason. A bot card's has a `path`, and its tests are told there."""
    found: list[Json] = []
    for index, lot in groupby(report.reasons, lambda reason: reason.record):
        first, *rest = lot
        record = trace[index] if 0 <= index < len(trace) else None
        if first.depth == 0 or not found:
            found.append({"title": first.text if first.depth == 0 else "", "record": index, "steps": []})
            if first.depth == 0:
                found[-1]["steps"] += (_plain(reason.text) for reason in rest if isinstance(record, Weighed))
                continue
        step = {
            "id": index,
            "kind": record.kind if record else "",
            "text": first.text,
            "depth": first.depth,
            "record": record,
        }
        found[-1]["steps"].append(step | {"faces": _faces_before(trace, index)})
        found[-1]["steps"] += (_plain(reason.text) for reason in rest if reason.depth == 0)
    for section in found:
        section["path"] = _path(section, trace, pack)
        if section["path"]:
            section["steps"] = [step for step in section["steps"] if not _is_card_test(step)]
    return found


def _plain(text: str) -> Json:
    return {"kind": "", "text": text, "depth": 0, "faces": [], "record": None}


def picks_of(found: list[Json], space: str | None) -> list[Json]:
    """The choices that came out as this space."""
    steps = (step for section in found for step in section["steps"])
    return [step for step in steps if step["kind"] == "pick" and step["record"].space == space]


def _is_card_test(step: Json) -> bool:
    return bool(step["kind"] == "test" and step["record"].about == _CARD_TEST)


def _faces_before(trace: Sequence[Record], index: int) -> list[int]:
    """The dice of a roll, or of the rolls that a test or an Activation has just made."""
    earlier = takewhile(lambda record: isinstance(record, Roll), reversed(trace[:index]))
    rolls = of_kind(Roll, earlier)[::-1]
    match trace[index] if 0 <= index < len(trace) else None:
        case Roll(faces=faces):
            return faces
        case Tested(text=text):
            return [face for roll in rolls if roll.reason in text for face in roll.faces]
        case ActivationRoll(roll=face) if face and rolls:
            return rolls[-1].faces
    return []


class _PackChangedError(Exception):
    """The card is no longer the one that was played, so only the trace can be shown."""


def _path(section: Json, trace: Sequence[Record], pack: Pack) -> list[Json]:
    record = trace[section["record"]] if 0 <= section["record"] < len(trace) else None
    if not isinstance(record, BotCard) or record.card not in pack.cards:
        return []
    card, steps = pack.cards[record.card], section["steps"]
    was_abandoned = any(step["kind"] == "abandoned" for step in steps)
    walk = _Walk(filter(_is_card_test, steps), was_abandoned, partial(_title, pack, card))
    try:
        return walk.along(card.front if record.side == "front" else card.back, is_taken=True)
    except _PackChangedError:
        return []


def _title(pack: Pack, card: TwoSidedCard, name: str) -> str:
    """The activity, and where its first step goes if that is what tells it from others."""
    instruction = pack.instruction(card.faction, name)
    if not (instruction.steps and instruction.activity):
        return instruction.title
    title, first = instruction.title, instruction.steps[0].where
    if not first or name == instruction.activity:
        return title
    return f"{title}, {'first' if instruction.steps[1:] else 'only'} in a space that {of_a_space(first)}"


class _Walk:
    """Follows one side of a card with the results that its tests had."""

    def __init__(self, tests: Iterator[Json], was_abandoned: bool, title: Callable[[str], str]) -> None:
        self._title = title
        self._tests = tests
        self._was_abandoned = was_abandoned
        self._has_ended = False

    def along(self, boxes: list[CardNode], *, is_taken: bool) -> list[Json]:
        return [self._node(box, is_taken and not self._has_ended) for box in boxes]

    def _node(self, box: CardNode, is_taken: bool) -> Json:
        node: Json = {"is_taken": is_taken, "told": None, "branches": []}
        if box.test:
            told = next(self._tests, None) if is_taken else None
            if is_taken and (told is None or told["record"].text != words(box.test)):
                raise _PackChangedError
            result = told["record"].holds if told else None
            branches = [
                (label, result is holds, self.along(boxes, is_taken=result is holds))
                for label, holds, boxes in (("Yes", True, box.yes), ("No", False, box.no))
                if boxes
            ]
            return node | {"kind": "test", "text": f"{words(box.test)}?", "told": told, "branches": branches}
        if box.go:
            self._has_ended |= is_taken
            return node | {"kind": "go", "text": GO[box.go]}
        if box.operation:
            self._has_ended |= is_taken and self._was_abandoned and not box.more
            return node | {"kind": "operation", "text": self._title(box.operation)}
        names = ", or else ".join(self._title(special.do).partition(",")[0] for special in box.special or ())
        return node | {"kind": "special", "text": f"Special Activity: {names}"}
