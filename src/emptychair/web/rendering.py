"""Templates, and the values that every screen of a game needs."""

import json
from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from emptychair.core.errors import UserError
from emptychair.core.reading import Json
from emptychair.games.simulator import simulator_if_any
from emptychair.table.table import Table
from emptychair.web.drawing import Marks, draw_map


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


_templates = Environment(
    loader=PackageLoader("emptychair.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters |= {"sentence": _sentence, "signed": _signed, "as_value": json.dumps}


def render(template: str, *, status: int = 200, **values: Any) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(template).render(values), status)


def board_values(glance: Json, marks: Marks) -> Json:
    if "looks" not in glance:
        raise UserError("this game has no map for the page; play it with `emptychair play`")
    looks = glance["looks"]["factions"]
    return {
        "glance": glance,
        "factions": {faction["id"]: faction | looks[faction["id"]] for faction in glance["factions"]},
        "spaces": {space["id"]: space for space in glance["spaces"]},
        "map": draw_map(glance, marks),
    }


def render_game(
    template: str, table: Table, marks: Marks | None = None, glance: Json | None = None, **values: Any
) -> HTMLResponse:
    """A screen inside the game's frame. It shows the present position unless given another `glance`."""
    board = board_values(glance or table.glance(), marks or Marks())
    board["has_odds"] = not glance and simulator_if_any(table.game) and table.view().step.kind != "over"
    return render(
        template, saved=table.saved, view=table.view(), here=f"/games/{table.saved.id}", **board, **values
    )
