"""A worked turn, played by the real engine."""

from dataclasses import replace
from typing import NamedTuple

from emptychair.core.errors import UserError, unknown
from emptychair.core.reading import Json
from emptychair.core.records import Roll
from emptychair.core.report import Reason, Report
from emptychair.core.trace import Record, read_trace
from emptychair.games.lookup import demo_names
from emptychair.games.registry import Example, installed_games, stepper_of
from emptychair.games.shelf import Shelf
from emptychair.table.step import game_of, step

_END = "The published example ends here. The rest of the turn uses seeded dice."


class WorkedTurn(NamedTuple):
    intro: str
    report: Report
    before: Json
    trace: list[Record]


def worked_example(name: str) -> Example:
    """The demo of this name, whether its game is tracked or guided."""
    for game in installed_games().values():
        if name in game.examples:
            return game.examples[name]()
    turn = worked_turn(name)
    return Example(turn.intro, [turn.report], [stepper_of(game_of(turn.before)).why(turn.trace)], [])


def worked_turn(name: str) -> WorkedTurn:
    demos = {key: (game, demo) for game in installed_games().values() for key, demo in game.demos.items()}
    if name not in demos:
        raise UserError(unknown("demo", name, demo_names()))
    game, (intro, request) = demos[name]
    reply = step(request, Shelf())
    before, after, trace = request["position"], reply["position"], read_trace(reply["trace"])
    stepper = stepper_of(game)
    old, new = stepper.read_position(before), stepper.read_position(after)
    report = stepper.report(old, new, trace)
    # The last scripted roll is told together with the record after it.
    end = _last_scripted_roll(trace, len(request["dice"])) + 1
    published = [reason for reason in report.reasons if reason.record <= end]
    reasons = (*published, Reason(0, _END, end), *report.reasons[len(published) :])
    return WorkedTurn(intro, replace(report, reasons=reasons), before, trace)


def _last_scripted_roll(trace: list[Record], dice: int) -> int:
    for index, record in enumerate(trace):
        dice -= len(record.faces) if isinstance(record, Roll) else 0
        if dice <= 0:
            return index
    return len(trace)
