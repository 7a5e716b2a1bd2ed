"""Questions with lines to read, which the owner answers from the table or the box."""

import re

from emptychair.cli.terminal.console import Console
from emptychair.cli.terminal.names import Named, fold, one_of, whole_number
from emptychair.cli.text import labelled
from emptychair.core.errors import UserError, quoted
from emptychair.core.owner_questions import TYPED, Chore, ReadOff, Several
from emptychair.core.questions import Answer


def show_reading(console: Console, question: ReadOff | Several) -> None:
    heading, *lines = question.prompt.split("\n")
    console.heading(heading, "bold yellow")
    for line in lines:
        console.say(line, 1)
    if not (isinstance(question, ReadOff) and question.typed):
        notes = {one.id: one.note for one in question.choices} if isinstance(question, ReadOff) else {}
        console.say()
        for number, (id, names) in enumerate(_options(question), 1):
            console.lines(labelled(f"{number:>2}", " · ".join(filter(None, [names[0], notes.get(id)])), 2))
    if isinstance(question, Chore) and question.edits_board:
        console.say("First enter the changes with 'fix'. 'help fix' has examples.", 1, "dim")
    if isinstance(question, ReadOff) and question.entry:
        kind, *names = question.entry
        can = f"mend the {names[0]}" if kind == "box" else "store this for good"
        console.say(f"The pack editor on the page can {can}.", 1, "dim")
    if advice := how_to_read(question):
        console.say(advice, 1, "dim")


def how_to_read(question: ReadOff | Several) -> str:
    if isinstance(question, Several):
        others = "or all" if question.least else "or all, or none"
        return f"Type any of them with commas between, {others}"
    if question.typed:
        labels = {choice.id: choice.label[0].lower() + choice.label[1:] for choice in question.choices}
        skip = ", or 'skip'" if "!skip" in labels else ""
        return f"Type its title or number, or 'round' for {labels['!round']}{skip}."
    return "Type the winner, or the tied spaces with commas between." if question.ties else ""


def read_reading(text: str, question: ReadOff | Several) -> Answer:
    options = _options(question)
    if isinstance(question, Several):
        if fold(text) in ("all", "none"):
            return dict(question.pool) if fold(text) == "all" else {}
        return {_option(part, options): 1 for part in _listed(text, options)}
    if question.typed:
        # A new card's title may begin like a known one's, so only a whole name picks from the list.
        words = {"skip": "!skip", "round": "!round"} | {fold(names[0]): id for id, names in options}
        return words.get(fold(text), TYPED + text)
    if question.ties and len(parts := _listed(text, options)) > 1:
        tied, choices = [_option(part, options) for part in parts], question.choices
        if other := next((choice for choice in choices if choice.id in tied and not choice.is_space), None):
            raise UserError(f"only spaces can tie, and {quoted(other.label)} is not one")
        return ",".join(tied)
    return _option(text, options)


def _options(question: ReadOff | Several) -> list[Named[str]]:
    if isinstance(question, Several):
        return [(id, [label]) for id, label in question.labels.items()]
    return [(choice.id, [choice.label]) for choice in question.choices]


def _option(text: str, options: list[Named[str]]) -> str:
    if (number := whole_number(text)) is None:
        return one_of(text, options, "option")
    if not 1 <= number <= len(options):
        raise UserError(f"the options run from 1 to {len(options)}")
    return options[number - 1][0]


def _listed(text: str, options: list[Named[str]]) -> list[str]:
    from emptychair.editor.naming import split_names

    if re.fullmatch(r"[0-9\s,]+", text):
        return re.findall(r"[0-9]+", text) or [text]
    return split_names(text, [names[0] for _, names in options], "type the numbers instead") or [text]
