"""The victory margins or the chances to win over a game, as lines to draw."""

from collections.abc import Mapping, Sequence

from emptychair.core.reading import Json
from emptychair.table.history import history, rounds
from emptychair.table.saved_game import SavedGame
from emptychair.table.saves.store import Turn

_LEFT, _RIGHT, _TOP, _BOTTOM = 32, 280, 12, 176
_LABEL_GAP = 14


def margin_chart(game: SavedGame) -> Json | None:
    turns = history(game.store.turns(game.saved), game.saved.head).played
    if not turns[-1].margins:
        return None
    values = [0, *(margin for turn in turns for margin in turn.margins.values())]
    step = 10 if max(values) - min(values) <= 60 else 20
    low, high = min(values) // step * step, (max(values) // step + 1) * step
    return _chart(game, turns, [turn.margins for turn in turns], range(low, high + 1, step), ())


def chance_chart(
    game: SavedGame, turns: Sequence[Turn], chances: Sequence[Mapping[str, float]], marked: Sequence[Turn]
) -> Json:
    percents = [{id: round(100 * chance) for id, chance in row.items()} for row in chances]
    return _chart(game, turns, percents, range(0, 101, 25), marked)


def _chart(
    game: SavedGame,
    turns: Sequence[Turn],
    rows: Sequence[Mapping[str, int]],
    levels: range,
    marked: Sequence[Turn],
) -> Json:
    def x(index: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * index / max(1, len(turns) - 1), 1)

    def y(value: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - levels[0]) / (levels[-1] - levels[0]), 1)

    lines, label_y = [], 0.0
    for place, (faction, last) in enumerate(sorted(rows[-1].items(), key=lambda item: -item[1]), 1):
        # Under the chart's foot, a label would run into that of the last Round.
        lowest = _BOTTOM - _LABEL_GAP * (len(rows[-1]) - place)
        label_y = max(min(y(last), lowest), label_y + _LABEL_GAP)
        points = [f"{x(index)},{y(row[faction])}" for index, row in enumerate(rows)]
        lines.append(
            {
                "faction": faction,
                "points": " ".join([*points, f"{_RIGHT},{y(last)}"]),
                "last": last,
                "y": label_y,
            }
        )
    return {
        "left": _LEFT,
        "right": _RIGHT,
        "top": _TOP,
        "bottom": _BOTTOM,
        "lines": lines,
        "levels": [(value, y(value)) for value in levels],
        "rounds": [x(turns.index(phases[0])) for phases in rounds(game, turns)],
        "marks": [x(turns.index(turn)) for turn in marked],
    }
