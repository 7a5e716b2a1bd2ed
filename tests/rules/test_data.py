"""The shape of the game's data, which catches the errors of typing it in."""

from collections import Counter
from itertools import permutations

import pytest
from support.tables import EVERYONE, position, run

from emptychair.games.fitl.actions.base import Turn
from emptychair.games.fitl.board.cards import CARDS, COUPS, PIVOTAL_OF
from emptychair.games.fitl.board.lasting import CAPABILITIES, EFFECTS, MOMENTUM, Rules, rules_under
from emptychair.games.fitl.board.pieces import ALL_PIECES
from emptychair.games.fitl.board.position import read_position
from emptychair.games.fitl.board.scenarios import PERIOD_CAPABILITIES, SCENARIOS
from emptychair.games.fitl.board.spaces import read_data
from emptychair.games.fitl.catalogue import ACTIVITIES
from emptychair.rules.menu import menu_class

SPACES = read_data("spaces")
EVENTS = [CARDS[number] for number in range(1, 121)]


def test_the_map_has_8_cities_22_provinces_and_17_locs():
    types = Counter(space["type"] for space in SPACES.values())
    assert (types["city"], types["highland"] + types["lowland"] + types["jungle"], types["loc"]) == (
        8,
        22,
        17,
    )
    assert len({space["name"] for space in SPACES.values()}) == len(SPACES) == 47


def test_adjacency_runs_both_ways_and_is_listed_once():
    borders = [(id, other) for id, space in SPACES.items() for other in space["adjacent"]]
    assert sorted(borders) == sorted({(other, id) for id, other in borders if id != other})


def test_every_space_can_be_reached_from_saigon():
    reached = ["saigon"]
    for id in reached:
        reached += [other for other in SPACES[id]["adjacent"] if other not in reached]
    assert set(reached) == set(SPACES)


def test_a_loc_is_adjacent_to_the_cities_in_its_name():
    cities = [id for id, space in SPACES.items() if space["type"] == "city"]
    for id, loc in SPACES.items():
        if loc["type"] == "loc":
            assert {city for city in cities if city in id} == set(cities) & set(loc["adjacent"]), id


def test_total_econ_is_15_and_all_of_it_is_on_locs():
    assert sum(space.get("econ", 0) for space in SPACES.values()) == 15
    assert {space["type"] for space in SPACES.values() if space.get("econ")} == {"loc"}


def test_population_is_within_the_range_of_its_type_and_all_in_the_south():
    for id, space in SPACES.items():
        allowed = {"city": {1, 2, 6}, "loc": {0}}.get(space["type"], {0, 1, 2})
        assert space.get("population", 0) in (allowed if space["country"] == "south-vietnam" else {0}), id


def test_seven_provinces_are_foreign():
    countries = Counter(space["country"] for space in SPACES.values())
    assert countries == {"south-vietnam": 40, "north-vietnam": 1, "laos": 2, "cambodia": 4}


def test_the_deck_has_120_events_4_pivotal_events_and_6_coups():
    assert list(CARDS) == list(range(1, 131))
    assert (sorted(PIVOTAL_OF.values()), COUPS) == ([121, 122, 123, 124], (125, 126, 127, 128, 129, 130))
    assert len({card.title for card in EVENTS}) == 120


def test_the_events_share_the_24_faction_orders_equally():
    assert Counter(card.order for card in EVENTS) == dict.fromkeys(permutations(EVERYONE), 5)


def test_cards_with_the_same_order_are_numbered_together():
    assert all(len({card.order for card in EVENTS[first : first + 5]}) == 1 for first in range(0, 120, 5))


def test_a_pivotal_event_lists_every_faction_with_its_owner_first():
    for faction, number in PIVOTAL_OF.items():
        assert (CARDS[number].order[0], sorted(CARDS[number].order)) == (faction, sorted(EVERYONE))


def test_the_periods_have_24_48_and_48_events():
    assert Counter(card.period for card in EVENTS) == {1964: 24, 1965: 48, 1968: 48}


def test_a_capability_has_two_sides_and_every_lasting_effect_is_on_a_side_that_exists():
    assert set(Counter(card for card, _ in CAPABILITIES).values()) == {2}
    assert not CAPABILITIES.keys() & MOMENTUM.keys()
    assert all(side in CARDS[card].sides for card, side in EFFECTS)


def test_every_lasting_effect_changes_a_rule():
    assert [effect for effect in EFFECTS if rules_under((effect,), None) == Rules()] == []


def test_the_box_has_229_pieces():
    assert read_position(position()).available(ALL_PIECES) == 229


@pytest.mark.parametrize(
    ("name", "scores", "deck"),
    [
        ("short", {"us": 38, "arvn": 41, "nva": 10, "vc": 23}, (3, 8)),
        ("medium", {"us": 37, "arvn": 44, "nva": 8, "vc": 23}, (3, 12)),
        ("full", {"us": 38, "arvn": 35, "nva": 4, "vc": 27}, (6, 12)),
    ],
)
def test_a_scenario_sets_up_legally_with_its_printed_scores_and_deck(name, scores, deck):
    scenario = SCENARIOS[name]
    state = read_position(position(scenario=name) | scenario.set_up)
    assert {faction: state.score(faction) for faction in EVERYONE} == scores
    assert (scenario.piles, scenario.events_per_pile) == deck
    assert set(PERIOD_CAPABILITIES[name]) <= CAPABILITIES.keys()


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("short", [15, 18, 2, 30, 15, 10]),
        ("medium", [30, 15, 3, 30, 20, 15]),
        ("full", [15, 15, 1, 30, 10, 5]),
    ],
)
def test_a_scenario_has_its_printed_tracks(name, values):
    names = ["aid", "patronage", "trail", "arvn_resources", "nva_resources", "vc_resources"]
    assert SCENARIOS[name].set_up["tracks"] == dict(zip(names, values, strict=True)) | {"econ": 15}


@pytest.mark.parametrize(
    ("name", "faction"), [(name, faction) for name, kind in ACTIVITIES.items() for faction in kind.factions]
)
def test_an_activity_declares_exactly_the_deeds_it_has(name, faction):
    kind, deeds = ACTIVITIES[name], []
    run(position(), lambda play: deeds.extend(kind(Turn(play.seat(faction))).deeds))
    assert sorted(deeds) == sorted(menu_class(kind).deeds)
