"""Renders screens, with the values that every screen of a game needs."""

from typing import Any
from urllib.parse import quote

from emptychair.core.reading import Json
from emptychair.core.records import Assumed
from emptychair.core.trace import of_kind
from emptychair.core.view import PositionView
from emptychair.screens.board import Marks, board_data
from emptychair.screens.exchange import Response
from emptychair.screens.log import kept_story
from emptychair.screens.templating import templates
from emptychair.table.table import Table


def render(template: str, *, status: int = 200, **values: Any) -> Response:
    return Response(templates.get_template(template).render(values), status)


def board_values(glance: PositionView, marks: Marks) -> Json:
    spaces = {space.id: space for space in glance.spaces}
    return {
        "glance": glance,
        "factions": {faction.id: faction for faction in glance.factions},
        "spaces": spaces,
        "looks": glance.looks,
        "scored": [faction for faction in glance.factions if faction.score],
        "map": glance.map and board_data(glance, glance.map, marks),
    }


def render_game(
    template: str, table: Table, marks: Marks | None = None, glance: PositionView | None = None, **values: Any
) -> Response:
    """A screen inside the game's frame. It shows the present position unless given another `glance`."""
    saved, view = table.saved, table.view()
    values |= board_values(glance or table.glance(), marks or Marks())
    values["has_odds"] = (
        values.get("is_present", not glance)
        and table.game.simulator
        and table.game.plays_alone(table.pack)
        and view.step.kind != "over"
    )
    values["story_of"] = lambda id: kept_story(table, table.store.turn(saved, id))
    values["assumed_in"] = lambda turn: (
        of_kind(Assumed, table.trace(turn)) if table.pack.needs_the_box else []
    )
    values["has_coach"] = bool(table.game.coach) and table.game.plays_alone(table.pack)
    values["looks_ahead"] = table.game.looks_ahead(table.pack)
    values["own_pack"] = f"/packs/{quote(saved.pack, safe='')}" if table.pack.needs_the_box else ""
    return render(template, saved=saved, view=view, here=f"/games/{saved.id}", **values)
