"""`emptychair demo`: all three layers of a worked turn's report."""

from emptychair.cli.text import change_lines, indented, reason_lines
from emptychair.table.demo import worked_turn


def show_demo(name: str) -> None:
    turn = worked_turn(name)
    report = turn.report
    sections = (
        indented(turn.intro),
        indented(report.headline),
        ["On the table", *change_lines(report)],
        ["Why", *reason_lines(report.reasons)],
    )
    print("\n\n".join("\n".join(section) for section in sections))
