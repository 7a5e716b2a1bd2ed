"""The board, as a browser draws it."""

from functools import cache
from itertools import islice
from pathlib import Path

import pytest
from support import crowded
from web.harness import LAPTOP, SHORT_PHONE, TABLET

from emptychair.screens.board import Marks, contents
from emptychair.screens.rendering import board_values
from emptychair.screens.templating import templates

FAULTS = Path(__file__).with_name("board_faults.js").read_text(encoding="utf-8")
ARROW_FAULTS = Path(__file__).with_name("arrow_faults.js").read_text(encoding="utf-8")
POSITIONS_A_GAME = 100


@cache
def boards(game):
    return [
        {
            "markup": templates.get_template("map.html").render(board_values(position, Marks())),
            "stacks": {space.id: contents(space, position)["stacks"] for space in position.spaces},
        }
        for position in islice(game(), POSITIONS_A_GAME)
    ]


def show(player, game):
    """A game's screen with a dock as high as a player's, whose board the test then fills."""
    player.go_to(f"/new?game={'gandhi' if game is crowded.gandhi else 'fitl'}")
    player.press("Start")
    player.page.evaluate(
        """() => {
            document.querySelector("#app").className = "board mapped with-map map-first";
            document.querySelector("#panel").innerHTML = "<p>A line of news</p>";
            document.querySelector("#dock").innerHTML = "<p></p>";
            document.querySelector("#dock").style.height = "140px";
        }"""
    )


@pytest.mark.parametrize("size", [SHORT_PHONE, TABLET, LAPTOP], ids=["phone", "tablet", "laptop"])
@pytest.mark.parametrize("game", [crowded.fire_in_the_lake, crowded.gandhi])
def test_in_crowded_positions_nothing_is_clipped_covered_or_astray(device, size, game):
    player = device(size)
    show(player, game)
    faults = player.page.evaluate(FAULTS, boards(game))
    assert not faults, f"{len(faults)} faults: {faults[:12]}"


@pytest.mark.parametrize("game", [crowded.fire_in_the_lake, crowded.gandhi])
def test_an_arrow_ends_in_the_space_that_it_leads_to(device, game):
    player = device(SHORT_PHONE)
    show(player, game)
    drawn, faults = player.page.evaluate(ARROW_FAULTS)
    assert (drawn > 50, faults) == (True, [])
