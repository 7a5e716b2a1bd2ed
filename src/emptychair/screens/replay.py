"""A finished turn as the scenes that static/replay.js plays on the board."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from emptychair.core.reading import Json
from emptychair.core.released_names import ROUND
from emptychair.core.story import Scene
from emptychair.core.view import PositionView
from emptychair.screens.board import Marks, contents
from emptychair.screens.rendering import board_values
from emptychair.screens.templating import templates
from emptychair.table.stories import story_of
from emptychair.table.table import Table


def replay(table: Table, id: int) -> Json:
    """`holds` has every space as the turn began, and each scene has those that it changes."""
    turn, story, trace = table.store.turn(table.saved, id), story_of(table, id), table.trace(id)
    start = table.snapshot(id if turn.parent is None else turn.parent)
    scenes = story.scenes or [Scene(story.faction, story.deed, turn.headline)]
    glance = table.tabletop.glance(start, table.pack)
    first, played = _holds(glance), []
    before, end = first, 0
    why = (
        f"/games/{table.saved.id}/turns/{id}/why"
        if turn.kind in ("bot", ROUND) or story.is_interruption
        else ""
    )
    for number, scene in enumerate(scenes, 1):
        if scene.end > end:
            end, glance = (
                scene.end,
                table.tabletop.glance(table.tabletop.moment(start, trace[: scene.end]), table.pack),
            )
        after, values = (
            _holds(glance),
            board_values(replace(glance, map=None), Marks()) | {"due": scene.faction},
        )
        values |= {"scene": scene, "number": number, "total": len(scenes), "kind": turn.kind}
        colour = glance.faction(scene.faction).colour if scene.faction else "ink"
        played.append(
            {
                "caption": templates.get_template("play/caption.html").render(values),
                "scores": templates.get_template("score_strip.html").render(values),
                "colour": colour,
                "why": why and f"{why}?{'&'.join(f'space={space}' for space in scene.spaces)}",
                "lit": scene.spaces,
                "arrows": list(_arrows(scene, glance, colour)),
                "notes": _losses(scene, glance),
                "moves": [
                    {"from": origin, "to": destination, "look": glance.looks[piece], "count": count}
                    for origin, destination, piece, count in scene.flights
                ],
                "holds": {space: held for space, held in after.items() if held != before[space]},
            }
        )
        before = after
    return {"holds": first, "scenes": played}


def _holds(glance: PositionView) -> Json:
    return {space.id: contents(space, glance) for space in glance.spaces}


def _arrows(scene: Scene, glance: PositionView, colour: str) -> Iterator[Json]:
    for origin, destination in dict.fromkeys(flight[:2] for flight in scene.flights):
        if glance.space(origin) and glance.space(destination):
            yield {"from": origin, "to": destination, "colour": colour}


def _losses(scene: Scene, glance: PositionView) -> dict[str, str]:
    """How many pieces each space has lost on balance."""
    change: Counter[str] = Counter()
    for flight in scene.flights:
        change[flight.origin] -= flight.number
        change[flight.destination] += flight.number
    return {id: f"−{-by}" for id, by in change.items() if by < 0 and glance.space(id)}
