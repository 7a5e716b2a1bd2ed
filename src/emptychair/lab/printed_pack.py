"""A pack's cards and tables in plain words, on a page to print."""

from collections.abc import Iterator

from pydantic import BaseModel

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.wording import amount, words
from emptychair.bot.pack.instructions import Instruction, Step
from emptychair.bot.pack.moves import MoveRow
from emptychair.bot.pack.schema import Pack
from emptychair.core.sequence import ACTIONS
from emptychair.games.registry import Game
from emptychair.lab.files import page
from emptychair.lab.packs import levels

_INSTRUCTION = {"target": "the number to reach is", "activation": "Activation Number", "stop": "stop once"}
_STEP = {
    "when": "if",
    "where": "where",
    "origins": "from where",
    "until": "until",
    "limit": "spaces: at most",
}
_MOVE = {"during": "during", "toward": "toward", "when": "if", "until": "until", "at_most": "at most"}


def draw(pack: Pack, game: Game) -> str:
    factions, events = (game.simulator.factions, game.simulator.events) if game.simulator else ({}, {})
    return page(
        "pack",
        pack=pack,
        names={id: faction.name for id, faction in pack.factions.items()},
        levels=levels(pack),
        colours={id: faction.colour for id, faction in factions.items()},
        titles={number: card.title for number, card in events.items()},
        actions=ACTIONS,
        words=words,
        amount=amount,
        titled=_title,
        about_instruction=_about_instruction,
        about_step=_about_step,
        about_move=_about_move,
    )


def _title(name: str) -> str:
    """An id as a heading. Anything else is in its author's own words already."""
    return name.replace("_", " ").title() if name.isidentifier() and name.islower() else name


def _clauses(entry: BaseModel, leads: dict[str, str]) -> Iterator[str]:
    for field, lead in leads.items():
        if value := getattr(entry, field):
            say = amount if field in ("target", "activation", "limit") else words
            yield f"{lead} {say(value) if isinstance(value, Expression) else value}"


def _about_instruction(instruction: Instruction) -> str:
    flags = {"Activation rolls apply": instruction.roll, "start again after each space": instruction.restart}
    return "; ".join(
        [*_clauses(instruction, _INSTRUCTION), *(text for text, is_on in flags.items() if is_on)]
    )


def _about_step(step: Step) -> str:
    ranking = ", then ".join(_title(row.column) if row.column else row.text for row in step.column)
    extras = {
        f"by {ranking}": step.column,
        f"pieces: at most {step.at_most}": step.at_most,
        f"move priorities: {_title(step.moves or '')}": step.moves,
        f"routine: {_title(step.tactic or '')}": step.tactic,
        "after an Activation roll": step.roll,
    }
    return "; ".join([*_clauses(step, _STEP), *(text for text, applies in extras.items() if applies)])


def _about_move(row: MoveRow) -> str:
    clauses = list(_clauses(row, _MOVE))
    if row.if_possible:
        clauses.append("only if that can be reached")
    return "; ".join(clauses)
