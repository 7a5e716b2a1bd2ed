"""A card is typed and played, and the moves that are made are compared with its words."""

from collections import Counter

import pytest
from support import stand_in
from support.gandhi_games import Judge

from emptychair.core.chance import Chance, Generator, ScriptedChance
from emptychair.core.questions import Recorded
from emptychair.core.records import Told
from emptychair.core.trace import Trace, of_kind
from emptychair.editor.cards import read_card
from emptychair.editor.draft import Target
from emptychair.editor.lists import read_listing
from emptychair.games.gandhi.rulebook import rulebook_of
from emptychair.games.shelf import Shelf
from emptychair.rules.bot.card_turn import CardTurn
from emptychair.rules.guided.trial import try_card
from emptychair.table.packs.own_pack import OwnPack, import_pack

TRACKS = {"restraint": 4, "unity": 3, "crisis": 0, "programme": 0}
TRACKS |= {"raj_resources": 10, "revolutionary_resources": 10}
CITIES = {"delhi", "bombay", "calcutta", "madras", "karachi"}


@pytest.fixture(scope="module")
def arjuna(tmp_path_factory):
    return import_pack(Shelf(tmp_path_factory.mktemp("packs")), stand_in.text().encode())


class Played:
    """Card Z on the board. `moved` has each change of a space's contents, by space and kind."""

    def __init__(self, own, faction, lines, spaces, *, limited=False, dice=(), moves=""):
        draft = own.draft()
        if moves:
            read_listing(draft, "moves", Target("", "typed"), moves, is_whole=True)
        read_card(draft, f"Card Z, {faction}\n{lines}\nZZ\nDraw")
        pack = own.preview(draft.edits)
        rulebook, faction = rulebook_of(pack), pack.cards["Z"].faction
        position = {"game": "gandhi", "scenario": "main", "card": 1, "sequence": {}, "players": []}
        state = rulebook.read_position(position | {"spaces": spaces, "tracks": TRACKS})
        chance = ScriptedChance(list(dice), "first", Chance(Generator(0), Trace()))
        bot = rulebook.start_play(state, pack, chance, Judge(0)).seat(faction)
        bot.facts.turn = turn = bot.new_turn(limited=limited, special=not limited)
        CardTurn(bot, turn).play("Z")
        after = rulebook.write_position(state)
        self.tracks, self.told = after["tracks"], [one.text for one in of_kind(Told, chance.trace.records)]
        changes = Counter({(id, kind): n for id, held in after["spaces"].items() for kind, n in held.items()})
        changes.subtract({(id, kind): n for id, held in spaces.items() for kind, n in held.items()})
        self.moved = {key: change for key, change in changes.items() if change}

    def of(self, *kinds):
        return {key: change for key, change in self.moved.items() if key[1] in kinds}


@pytest.mark.parametrize(
    ("line", "placed"),
    [
        ("Place one Troop in a City, at random", [("troops", 1)]),
        ("Place 1 Sepoy, never Troops, max 1, at random", [("sepoys", 1)]),
        ("Place cubes, never Troops, in one space, at random", [("sepoys", 6)]),
        ("Place two Sepoys in two Cities, at random", [("sepoys", 2), ("sepoys", 2)]),
    ],
)
def test_the_pieces_placed_are_the_kind_and_the_number_typed(arjuna, line, placed):
    moved = Played(arjuna, "Raj", f"Deploy:\n1. {line}", {}).moved
    assert [(kind, number) for (_, kind), number in moved.items()] == placed
    assert {space for space, _ in moved} <= CITIES


def test_a_preference_comes_first_and_an_exception_never(arjuna):
    line = "Place 1 Troop first in Cities with Protest, except where Support, at random, max 2"
    spaces = {"madras": {"protest": 1}, "bombay": {"support": 1}, "calcutta": {"support": 1, "protest": 1}}
    used = {space for space, _ in Played(arjuna, "Raj", f"Deploy:\n1. {line}", spaces).moved}
    assert (len(used), used & set(spaces)) == (2, {"madras"})


def test_replace_a_sepoy_replaces_a_sepoy_and_only_where_there_is_one(arjuna):
    hidden = {"underground_guerrillas": 1, "congress_activists": 1}
    spaces = {"assam": hidden, "punjab": hidden | {"sepoys": 1}, "bihar": hidden}
    lines = "Special Activity:\na. Infiltrate: Replace a Sepoy, at random\nRally:\n1. Place Guerrillas, max 1"
    played = Played(arjuna, "Revolutionaries", lines, spaces)
    assert played.of("sepoys", "congress_activists") == {("punjab", "sepoys"): -1}


GUERRILLAS = {id: {"underground_guerrillas": 1} for id in ("punjab", "bihar", "assam", "delhi-bombay")}


def test_place_strike_places_a_strike_and_place_unrest_places_none(arjuna):
    strike = Played(arjuna, "Revolutionaries", "Unrest:\n1. Place Strike using Place Unrest", GUERRILLAS)
    assert strike.of("strike", "unrest") == {("delhi-bombay", "strike"): 1}
    unrest = Played(arjuna, "Revolutionaries", "Unrest:\n1. Place Unrest", GUERRILLAS)
    assert unrest.of("strike", "unrest") == {(id, "unrest"): 1 for id in ("punjab", "bihar", "assam")}


@pytest.mark.parametrize("fall", [1, 2])
def test_a_track_falls_by_what_the_card_says_although_the_rule_moves_it_too(arjuna, fall):
    lines = f"Unrest:\n1. Place Unrest, max 1\nThen Restraint -{fall}"
    assert Played(arjuna, "Revolutionaries", lines, GUERRILLAS).tracks["restraint"] == 4 - fall


def test_a_reminder_is_shown_and_changes_nothing(arjuna):
    lines = "Unrest (AN 3):\n1. Place Unrest\n> No AN roll after a Railway"
    played = Played(arjuna, "Revolutionaries", lines, GUERRILLAS, dice=[4, 3])
    assert (len(played.of("unrest")), played.told) == (2, ["No AN roll after a Railway"])


def test_keeping_a_number_keeps_enough_to_reach_it(arjuna):
    moves = "keep: cubes = Population\nmove: all"
    lines = "Sweep:\n1. Using Move Priorities “typed”, in 1 space with Underground Guerrillas"
    spaces = {"punjab": {"troops": 5}, "delhi": {"underground_guerrillas": 1}}
    played = Played(arjuna, "Raj", lines, spaces, moves=moves)
    assert played.of("troops") == {("punjab", "troops"): -3, ("delhi", "troops"): 3}


STEPS = "Deploy (AN 3):\n1. Place 1 Troop, at random{}\n* Place 1 Sepoy, at random, max 1"


def test_a_starred_step_is_carried_out_in_a_limited_operation(arjuna):
    played = Played(arjuna, "Raj", STEPS.format(""), {}, limited=True)
    assert sorted((kind, n) for (_, kind), n in played.moved.items()) == [("sepoys", 1), ("troops", 1)]


def test_no_roll_follows_a_white_numeral(arjuna):
    lines = "Unrest (AN 6):\n1. Place Unrest, max 2 (no AN roll)\n2. Place Strike\n3. Place Unrest"
    played = Played(arjuna, "Revolutionaries", lines, GUERRILLAS)
    assert (len(played.of("unrest")), len(played.of("strike"))) == (2, 1)


def told_in_lanterns(shelf, step):
    own = OwnPack(shelf, "lanterns")
    draft = own.draft()
    read_card(draft, f"Card C, Smugglers\nLand:\n1. {step}")
    outcome = try_card(own.preview(draft.edits), "C", 1, Recorded())
    return outcome, [change.heading for change in outcome.report.changes]


@pytest.mark.parametrize("joint", ["except where", "not in", "never in", "anywhere but in"])
def test_cargo_is_placed_only_in_the_space_that_is_not_coastal(shelf, joint):
    where = "coastal" if joint.endswith("where") else "coastal spaces"
    outcome, spaces = told_in_lanterns(shelf, f"Place Cargo {joint} {where}, at random, allowed anywhere")
    assert (spaces, outcome.question) == (["Market"], None)


def test_first_in_is_a_preference_and_no_bar(shelf):
    _, spaces = told_in_lanterns(shelf, "Place Cargo first in coastal spaces, at random, allowed anywhere")
    assert (sorted(spaces[:3]), spaces[3:]) == (["Cove", "Harbour", "Marsh"], ["Market"])


def test_a_line_that_was_not_read_is_shown_whole_with_every_space_on_offer(shelf):
    outcome, spaces = told_in_lanterns(shelf, line := "Place Cargo even in coastal spaces, using land")
    assert (spaces, line in outcome.question.prompt) == ([], True)
    assert {"cove", "harbour", "market", "marsh"} <= {choice.id for choice in outcome.question.choices}


def test_a_step_with_no_space_is_told_once(shelf):
    outcome, _ = told_in_lanterns(shelf, "Raise Alarm by 1")
    assert ([change.text for change in outcome.report.changes], outcome.question) == (
        ["Raise Alarm by 1"],
        None,
    )
