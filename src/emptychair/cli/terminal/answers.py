"""Reading what a player types as the answer to a question."""

import re
from collections.abc import Sequence

from emptychair.cli.terminal.names import Named, NoMatchError, closest, fold, one_of, splits, whole_number
from emptychair.cli.terminal.reading import read_reading
from emptychair.core.errors import UserError, quoted
from emptychair.core.grammar import counted
from emptychair.core.owner_questions import ReadOff, Several
from emptychair.core.questions import (
    BOT_CARD,
    DIE,
    EVENT_CARD,
    TIE,
    Amounts,
    Answer,
    Choice,
    Number,
    Pick,
    Question,
    Route,
)
from emptychair.core.view import PositionView
from emptychair.table.moves import Move


def read_answers(text: str, question: Question, glance: PositionView) -> list[Answer]:
    """One answer, or more where the text also answers the questions that follow."""
    if isinstance(question, ReadOff | Several):
        return [read_reading(text, question)]
    if isinstance(question, Pick):
        return [choice.id for choice in _choices(text, question, glance)]
    if isinstance(question, Amounts):
        return [_amounts(text, question)]
    assert isinstance(question, Number)
    if question.purpose == DIE and re.fullmatch(r"[1-6]([\s,]+[1-6])+", text):
        return [int(face) for face in fold(text).split()]
    if fold(text) in ("all", "max", "most") and question.purpose != DIE:
        return [question.most]
    if not re.fullmatch(r"-?[0-9]{1,9}", text):
        raise NoMatchError(f"type a number from {question.least} to {question.most}, not {quoted(text)}")
    return [int(text)]


def read_move(text: str, question: Question, glance: PositionView) -> Move | None:
    """A whole move in one line: the pieces, then where they are, then where they go."""
    text = re.sub(r"(?i)\s(from|to)(?=\s)", "", text)
    if not (isinstance(question, Pick) and question.routes and re.match(r"(?i)(\d+|all)\s+\S+\s+\S", text)):
        return None
    places = {place.id: [place.name, place.full_name, place.id] for place in (*glance.spaces, *glance.boxes)}
    origins = [(id, places[id]) for id in dict.fromkeys(route.origin for route in question.routes)]
    faults: list[UserError] = []
    for rest, goal in reversed(splits(text)):
        for pieces, start in reversed(splits(rest)):
            try:
                origin = one_of(start, origins, "space with pieces to move:")
                routes = [route for route in question.routes if route.origin == origin]
                reached = dict.fromkeys(id for route in routes for id in route.destinations)
                ends = [(id, places[id]) for id in reached]
                destination = one_of(goal, ends, f"destination from {places[origin][0]}:")
                counts = _counted([route for route in routes if destination in route.destinations])
                return Move(origin, destination, _amounts(pieces, counts))
            except UserError as error:
                faults.append(error)
    raise next((fault for fault in faults if "space with pieces" not in str(fault)), faults[0])


def _counted(routes: Sequence[Route]) -> Amounts:
    pool = {id: number for route in routes for id, number in route.pool.items()}
    labels = {id: label for route in routes for id, label in route.labels.items()}
    most = sum(route.most for route in routes)
    return Amounts(faction=None, purpose="", prompt="", pool=pool, labels=labels, least=1, most=most)


def names_a_choice(text: str, question: Question | None, glance: PositionView) -> bool:
    """Whether the text is a choice's whole name or id.

    Such a line is an answer, even if a command has the same name.
    """
    if isinstance(question, Amounts):
        return fold(text) in map(fold, question.labels.values())
    choices = question.choices if isinstance(question, Pick) else ()
    choices += tuple(then for choice in choices if not choice.is_space for then in choice.then)
    names = [fold(name) for choice in choices for name in _names(choice, glance)]
    return fold(text) in names


def why_missing(text: str, question: Question | None, glance: PositionView) -> str:
    if not isinstance(question, Pick):
        raise UserError("no list of options is waiting; for a turn's reasons, give its number")
    onward = tuple(then for choice in question.choices if not choice.is_space for then in choice.then)
    choice = one_of(text, _named(question.choices + question.ruled_out + onward, glance), "option")
    if choice in question.ruled_out:
        return _refusal(choice)
    return f"{choice.label} is on offer" + (f": {choice.note.removesuffix('.')}." if choice.note else ".")


def is_numbered(question: Pick) -> bool:
    """Cards and die results have numbers of their own."""
    return question.purpose not in (EVENT_CARD, BOT_CARD, TIE)


def menu_heading(space: Choice) -> str:
    """Spaces that offer the same at the same cost are listed together."""
    return ", ".join(filter(None, [" / ".join(then.label for then in space.then), space.note]))


def in_menu_order(question: Pick) -> list[Choice]:
    spaces = [choice for choice in question.choices if choice.is_space]
    spaces.sort(key=lambda space: (menu_heading(space), space.id))
    return spaces + [choice for choice in question.choices if not choice.is_space]


def label_of(choice: Choice, glance: PositionView) -> str:
    return _names(choice, glance)[0]


def count_pieces(text: str) -> list[tuple[int | None, str]]:
    """The parts of "2 A, all B and C". None stands for all, and no number for 1."""
    parts = []
    for part in re.split(r",|\band\b|(?<=[^\d\s])\s*(?=\d)|\s(?=all\b)", text.lower()):
        if match := re.fullmatch(r"\s*(all\b|[0-9]{1,4}(?![0-9]))?\s*(\S.*?)?\s*", part):
            number, name = match.groups()
            if number or name:
                parts.append((None if number == "all" else int(number or 1), name or ""))
    return parts


def _names(choice: Choice, glance: PositionView) -> list[str]:
    if choice.is_space and (space := glance.space(choice.id)):
        return [space.name, space.full_name, choice.id]
    return [choice.label, choice.id]


def _named(choices: Sequence[Choice], glance: PositionView) -> list[Named[Choice]]:
    return [(choice, _names(choice, glance)) for choice in choices]


def _refusal(choice: Choice) -> str:
    return f"Not {choice.label}: {choice.note}."


def _choices(text: str, question: Pick, glance: PositionView) -> list[Choice]:
    if question.purpose == TIE and re.fullmatch(r"[0-9\s,]+", text):
        return [_rolled(text, question)]
    if (number := whole_number(text)) is not None:
        if is_numbered(question):
            if not 1 <= number <= len(question.choices):
                raise UserError(f"the options run from 1 to {len(question.choices)}")
            return [in_menu_order(question)[number - 1]]
        if all(choice.id != str(number) for choice in question.choices + question.ruled_out):
            raise UserError(f"there is no card {number}")
        text = str(number)
    paths = [([choice], names) for choice, names in _named(question.choices + question.ruled_out, glance)]
    paths += [
        ([choice, then], names)
        for choice in question.choices
        if not choice.is_space
        for then, names in _named(choice.then, glance)
    ]
    found = closest(text, paths)
    for first, rest in splits(text) if not found else ():
        leads = closest(first, _named(question.choices, glance))
        if len(leads) == 1 and (lead := leads[0][0]).then:
            return [lead, one_of(rest, _named(lead.then, glance), f"choice in {lead.label}:")]
    offered = [path for path in found if path[0][0] not in question.ruled_out]
    if question.purpose == EVENT_CARD:
        offered = [(path, [f"{path[0].id} {names[0]}", *names]) for path, names in offered]
    on_offer = [path for path in paths if path[0][0] not in question.ruled_out]
    chosen = one_of(
        text, offered or found or on_offer, "card" if question.purpose == EVENT_CARD else "option"
    )
    if chosen[0] in question.ruled_out:
        raise UserError(_refusal(chosen[0]))
    return chosen


def _rolled(text: str, question: Pick) -> Choice:
    """A note gives a range for each die, as in "1–3 then 5"."""
    faces = [int(face) for face in re.findall(r"[0-9]", text)]
    dice = len(question.choices[0].note.split(" then "))
    if len(faces) != dice or not all(1 <= face <= 6 for face in faces):
        raise UserError("type the die's face, 1 to 6" if dice == 1 else f"type the {dice} dice in order")
    for choice in (choice for choice in question.choices if choice.note[0].isdigit()):
        ranges = choice.note.split(" then ")
        if all(int(span[0]) <= face <= int(span[-1]) for span, face in zip(ranges, faces, strict=True)):
            return choice
    raise UserError("that result is not listed, so roll again")


def _amounts(text: str, question: Amounts) -> dict[str, int]:
    pool, words = question.pool, fold(text)
    if words in ("none", "0"):
        return {}
    if words in ("all", "max", "most"):
        if len(pool) > 1 and sum(pool.values()) > question.most:
            raise UserError(f"only {question.most} of them can be chosen, so say which")
        return {id: min(number, question.most) for id, number in pool.items()}
    if re.fullmatch(r"[0-9]{1,4}([\s,]+[0-9]{1,4})*", text):
        numbers = [int(number) for number in words.split()]
        if len(numbers) != len(pool):
            raise UserError(f"name the pieces, or give {counted(len(pool), 'number')} in the order shown")
        return dict(zip(pool, numbers, strict=True))
    kinds, chosen = [(id, [label, id]) for id, label in question.labels.items()], dict.fromkeys(pool, 0)
    for number, name in count_pieces(text) or [(1, text)]:
        id = one_of(name, kinds, "piece")
        chosen[id] += min(pool[id], question.most) if number is None else number
    return chosen
