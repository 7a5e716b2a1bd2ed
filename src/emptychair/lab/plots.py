"""A report's plots, as SVG to put in a page. Needs the extra `lab`.

No name from a pack goes into a plot, where it could be read as a formula.
"""

import io
from collections.abc import Callable, Mapping
from math import nan

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import MaxNLocator, PercentFormatter

from emptychair.lab.report import Figure, Report
from emptychair.rules.simulator import Faction

Factions = Mapping[str, Faction]

_STYLE = {"svg.fonttype": "none", "axes.spines.top": False, "axes.spines.right": False, "font.size": 10}
_GREY = "#666666"


def plots(report: Report, factions: Factions) -> dict[str, str]:
    """By the title of the sheet that each one shows."""
    wins, margins = report.section("wins"), report.section("margins")
    drawings: dict[str, Callable[[Axes], None]]
    if report.section("verdict"):
        drawings = {
            "Share of wins": lambda axes: _estimates(axes, _changes(wins), factions, "B − A", percent=True),
            "Final margin": lambda axes: _estimates(
                axes, _changes(margins), factions, "B − A", percent=False
            ),
        }
    else:
        word = margins[0].name.split()[0]
        drawings = {
            "Wins": lambda axes: _estimates(axes, wins, factions, "Share of wins", percent=True),
            f"Margins by {word}": lambda axes: _margins(axes, margins, factions, word),
            "Game length": lambda axes: _lengths(axes, report.section("turns")),
        }
    return {title: _svg(title, draw) for title, draw in drawings.items()}


def _svg(title: str, draw: Callable[[Axes], None]) -> str:
    # The salt keeps ids apart between the plots of a page, and the same from run to run.
    with rc_context({**_STYLE, "svg.hashsalt": title}):  # type: ignore[dict-item, unused-ignore]
        canvas, text = Canvas(figsize=(5.2, 2.8), layout="constrained"), io.StringIO()
        draw(canvas.subplots())
        canvas.savefig(text, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    svg = text.getvalue()
    return svg[svg.index("<svg") :]


def _changes(figures: list[Figure]) -> list[Figure]:
    return [figure for figure in figures if figure.name == "difference"]


def _bounds(figure: Figure) -> tuple[float, float]:
    """Without an interval, nothing is drawn."""
    return (nan, nan) if figure.low is None or figure.high is None else (figure.low, figure.high)


def _estimates(axes: Axes, figures: list[Figure], factions: Factions, label: str, *, percent: bool) -> None:
    for figure in figures:
        name, colour, _ = factions[figure.faction]
        axes.barh(name, figure.value or 0, height=0.6, color=colour)
        axes.plot(_bounds(figure), [name, name], color="black", marker="|")
    axes.axvline(0, color=_GREY, linewidth=0.8)
    axes.invert_yaxis()
    axes.set_xlabel(f"{label}, with its interval")
    if percent:
        axes.xaxis.set_major_formatter(PercentFormatter(1))


def _margins(axes: Axes, figures: list[Figure], factions: Factions, round_name: str) -> None:
    for (id, faction), marker in zip(factions.items(), "os^Dv<>", strict=False):
        own = [figure for figure in figures if figure.faction == id and figure.name != "End"]
        rounds = range(1, len(own) + 1)
        means = [figure.value or 0 for figure in own]
        axes.plot(rounds, means, color=faction.colour, marker=marker, label=faction.name)
        lows, highs = zip(*map(_bounds, own), strict=True)
        axes.fill_between(rounds, lows, highs, color=faction.colour, alpha=0.15, linewidth=0)
    axes.axhline(0, color=_GREY, linewidth=0.8)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.set(xlabel=round_name, ylabel="Mean margin")
    axes.legend(frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))


def _lengths(axes: Axes, figures: list[Figure]) -> None:
    turns, games = [int(figure.name) for figure in figures], [figure.number or 0 for figure in figures]
    axes.hist(turns, range(min(turns) // 5 * 5, max(turns) + 6, 5), weights=games, color=_GREY, rwidth=0.9)
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="Bot turns", ylabel="Games")
