"""A question on the screen."""

from emptychair.cli.terminal.answers import in_menu_order, label_of, menu_heading
from emptychair.cli.terminal.console import Console
from emptychair.cli.terminal.positions import contents
from emptychair.cli.terminal.reading import how_to_read, show_reading
from emptychair.cli.text import in_columns, indented, labelled
from emptychair.core.grammar import capitalised
from emptychair.core.owner_questions import ReadOff, Several
from emptychair.core.questions import BOT_CARD, DIE, EVENT_CARD, TIE, Amounts, Number, Pick, Question
from emptychair.core.view import PositionView

_WIDEST_LABEL = 40


def show_question(console: Console, question: Question, glance: PositionView) -> None:
    if isinstance(question, ReadOff | Several):
        show_reading(console, question)
        return
    who = next((f"{seat.name} · " for seat in glance.factions if seat.id == question.faction), "")
    bounds = f" ({_bounds(question)})" if isinstance(question, Number | Amounts) else ""
    console.heading(f"{who}{question.prompt}{bounds}", "bold yellow")
    if space := glance.space(question.space):
        console.say(f"{space.name} now: {contents(space)}", 1, "dim")
    if isinstance(question, Amounts):
        for id, number in question.pool.items():
            console.lines([f"  {question.labels[id]} ({question.details.get(id, f'of {number}')})"])
        console.say(how_to_answer(question), 1, "dim")
    elif isinstance(question, Pick):
        console.lines(_options(question, glance))
        if question.routes:
            console.say("Or type a whole move: PIECES FROM TO, as in all SPACE SPACE.", 1, "dim")
    elif isinstance(question, Number) and question.details:
        console.lines(in_columns([f"{n} {text}" for n, text in enumerate(question.details, question.least)]))
    elif isinstance(question, Number) and question.in_a_row > 1:
        console.say(how_to_answer(question), 1, "dim")


def how_to_answer(question: Question) -> str:
    if isinstance(question, ReadOff | Several):
        return how_to_read(question) or "Type a number or the start of a name."
    if question.purpose == DIE:
        return 'Type faces, not a total: one at a time, or together as in "5 2 6".'
    if isinstance(question, Number):
        return f"Type a number: {_bounds(question)}."
    if isinstance(question, Amounts):
        ways = ["a number"]
        if len(question.pool) > 1:
            first, second = list(question.labels.values())[:2]
            example = f"1 {first}, 1 {second}" if question.most > 1 else f"1 {first}"
            ways = [f'names, as in "{example.lower()}"', "a number for each line"]
        if sum(question.pool.values()) <= question.most:
            ways.append("all")
        elif len(question.pool) == 1:
            ways.append("max")
        if question.least == 0:
            ways.append("none")
        return f"Type {', or '.join(ways)}."
    return {
        EVENT_CARD: "Type the card's number, or part of its title.",
        BOT_CARD: "Type the card's name.",
        TIE: "Type what you rolled, or the name of the space.",
    }.get(question.purpose, "Type a number or the start of a name. 'why NAME' explains a missing one.")


def suggestions(question: Question | None, glance: PositionView, *, with_missing: bool = False) -> list[str]:
    if isinstance(question, Amounts):
        return [*question.labels.values(), "all", "none"]
    if not isinstance(question, Pick):
        return []
    onward = tuple(then for choice in question.choices if not choice.is_space for then in choice.then)
    choices = question.choices + onward + (question.ruled_out if with_missing else ())
    return [label_of(choice, glance) for choice in choices]


def _bounds(question: Number | Amounts) -> str:
    return str(question.most) if question.least == question.most else f"{question.least} to {question.most}"


def _options(question: Pick, glance: PositionView) -> list[str]:
    if question.purpose == EVENT_CARD:
        return indented(how_to_answer(question), 1)
    if question.purpose == BOT_CARD:
        return indented("  ".join(choice.label for choice in question.choices), 1)
    if question.purpose == TIE:
        rolls = [choice for choice in question.choices if choice.note[0].isdigit()]
        lines = in_columns([f"{choice.note}: {label_of(choice, glance)}" for choice in rolls])
        return lines + [f'  Or "{c.id}": {c.label} {c.note}' for c in question.choices if c not in rolls]
    lots: dict[str, list[str]] = {}
    others = []
    digits = len(str(len(question.choices)))
    for number, choice in enumerate(in_menu_order(question), 1):
        entry = f"{number:>{digits}} {label_of(choice, glance)}"
        if choice.is_space:
            lots.setdefault(menu_heading(choice), []).append(entry)
        else:
            onward = ", ".join(then.label.lower() for then in choice.then)
            others.append(
                (
                    entry,
                    "; ".join(filter(None, [choice.note, choice.detail, onward and f"or type: {onward}"])),
                )
            )
    lines = []
    for heading, entries in lots.items():
        if heading or len(lots) > 1:
            lines += indented(f"{capitalised(heading)}:" if heading else "No cost:", 1)
        lines += in_columns(entries)
    if others and any(lots):
        lines.append("  Or:")
    width = max((len(entry) for entry, note in others if note and len(entry) <= _WIDEST_LABEL), default=10)
    for entry, note in others:
        if len(entry) <= _WIDEST_LABEL:
            lines += labelled(entry, note, width)
        else:
            lines += indented(entry, 1) + (labelled("", note, width) if note else [])
    return lines
