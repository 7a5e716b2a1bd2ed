"""A whole game as readable text."""

from collections.abc import Iterator

from emptychair.core.report import Report
from emptychair.table.history import history
from emptychair.table.progress import is_overruled
from emptychair.table.table import Table


def game_log(table: Table) -> str:
    """The line of play from the set-up to the present, then the scores and any other branches."""
    return "\n".join(_lines(table)) + "\n"


def _lines(table: Table) -> Iterator[str]:
    view, glance = table.view(), table.glance()
    lines = history(table.store.turns(table.saved), view.turn)
    seats = (f"{seat.name} ({'player' if seat.is_player else 'bot'})" for seat in glance.factions)
    yield from (table.saved.name, glance.title, f"Seats now: {', '.join(seats)}")
    for turn in lines.played:
        mark = " (overruled)" if is_overruled(turn.answers) else ""
        yield from _turn(f"Turn {turn.id}{mark}", table.report(turn.id))
    if view.so_far:
        yield from _turn("Unfinished turn", view.so_far)
    scored = {seat.name: seat.score for seat in glance.factions if seat.score}
    if scored or view.step.kind == "over":
        yield from ("", view.step.label if view.step.kind == "over" else "Scores so far")
    for name, score in scored.items():
        yield f"  {name}: {score.value} against {score.threshold} ({score.margin:+})"
    if ends := lines.ahead[-1:] + [branch.turns[-1] for branch in lines.branches]:
        yield from ("", "Other lines of play end at")
        yield from (f"  Turn {turn.id}: {turn.headline}" for turn in ends)


def _turn(label: str, report: Report) -> Iterator[str]:
    yield from ("", f"{label}: {report.headline}" if report.headline else label)
    for heading, changes in report.by_heading():
        yield f"  {heading}"
        yield from (f"    {change.text}" for change in changes)
