"""Each drawing agrees with its board."""

from itertools import combinations
from math import dist

import pytest
from support import stand_in

from emptychair.games.fitl.board.spaces import IDS, INDEX, NEIGHBOURS
from emptychair.games.fitl.tabletop.looks import the_map
from emptychair.games.gandhi.board.spaces import Printed
from emptychair.games.gandhi.rulebook import rulebook_of
from emptychair.games.gandhi.tabletop.looks import map_of

SHAPES = the_map().shapes
DRAFT = rulebook_of(stand_in.pack()).printed


def test_every_space_is_drawn():
    assert sorted(SHAPES) == sorted(IDS)


def test_areas_share_a_border_only_if_adjacent_and_touch_if_they_are():
    areas = {id: set(shape.points.split()) for id, shape in SHAPES.items() if shape.form == "area"}
    for one, other in combinations(areas, 2):
        shared = len(areas[one] & areas[other])
        assert shared >= 1 if INDEX[other] in NEIGHBOURS[INDEX[one]] else shared <= 1, (one, other)


def india(without=(), **changed):
    """The drawing of the draft map after some changes, by the spaces' ids with underscores."""
    spaces = {id: space.model_dump() for id, space in DRAFT.items() if id not in without}
    for name, fields in changed.items():
        spaces[name.replace("_", "-")] = spaces.get(name.replace("_", "-"), {}) | fields
    for space in spaces.values():
        space["next_to"] = [id for id in space.get("next_to", ()) if id in spaces]
    return map_of({id: Printed.read(space) for id, space in spaces.items()})


def test_on_the_draft_one_border_is_barred_and_nothing_needs_joining():
    drawn = india()
    assert (drawn.shapes.keys(), len(drawn.walls), drawn.links) == (DRAFT.keys(), 1, [])
    assert india(eastern_states={"next_to": ["orissa", "west-bengal", "united-provinces"]}).walls == []


def test_spaces_that_the_owner_parts_are_barred_and_those_joined_are_linked():
    drawn = india(kashmir={"next_to": ["assam"]})
    assert (len(drawn.walls), drawn.links) == (2, [("assam", "kashmir")])


def test_a_removed_space_is_not_drawn_and_its_railway_runs_through_what_is_left():
    drawn = india(without=["karachi"])
    assert "karachi" not in drawn.shapes
    stops = {"{},{}".format(*drawn.shapes[id].centre) for id in ("sind", "punjab", "rajputana", "delhi")}
    assert set(drawn.shapes["karachi-delhi"].points.split()) == stops


@pytest.mark.parametrize(("kind", "form"), [("city", "disc"), ("province", "area"), ("railway", "line")])
def test_an_added_space_stands_where_the_owner_put_it(kind, form):
    shape = india(goa={"name": "Goa", "kind": kind, "next_to": ["mysore"], "spot": [270, 660]}).shapes["goa"]
    assert (shape.form, list(shape.centre)) == (form, [270, 660])


def test_a_space_that_an_earlier_release_added_gets_room_near_its_neighbour():
    drawn = india(goa={"name": "Goa", "next_to": ["mysore"]})
    gaps = {id: dist(shape.centre, drawn.shapes["goa"].centre) for id, shape in drawn.shapes.items()}
    assert min(gap for id, gap in gaps.items() if id != "goa") > 80
    assert gaps["mysore"] < 130
    assert drawn.links == [("goa", "mysore")]
