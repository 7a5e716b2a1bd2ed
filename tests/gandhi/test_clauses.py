"""Events that are entered as clauses: each is played, and the board is compared with its words."""

import pytest
import tomli_w
from support.guided import GANDHI, Script

from emptychair.bot.pack.clause_words import side_words
from emptychair.core.chance import Chance, Generator, ScriptedChance
from emptychair.core.errors import UserError
from emptychair.core.questions import Pending
from emptychair.core.trace import Trace
from emptychair.games.gandhi.rulebook import rulebook_of

FACTIONS = ["raj", "congress", "league", "revolutionaries"]
SPACES = {
    "delhi": {"troops": 2, "sepoys": 2, "support": 1},
    "punjab": {"sepoys": 1, "league_activists": 2, "protest": 1, "underground_guerrillas": 1},
    "bihar": {"gandhi": 1, "congress_activists": 2, "unrest": 2, "support": -1},
    "sind": {"league_bases": 2, "muslim_state": 1},
}


def pack_with(tmp_path, *options):
    top = {"order": FACTIONS, "critical": [], "other_side": []}
    side = [{"clauses": clauses} for clauses in options]
    data = {
        "format": 2,
        "extends": "understudy",
        "event_cards": {"1": top | {"unshaded": side, "shaded": side}},
    }
    path = tmp_path / "mine.toml"
    path.write_text(tomli_w.dumps(data | {"rulings": {"assumptions": {"ruling": "yes", "map": "yes"}}}))
    return GANDHI.load_pack(str(path), GANDHI.shipped_packs())


def played(tmp_path, *clauses, faction="raj", answers=None, dice=None):
    """The position after the Event, and its words. With `answers`, a person plays it."""
    pack = pack_with(tmp_path, list(clauses))
    rulebook, tracks = rulebook_of(pack), {"restraint": 3, "unity": 3, "crisis": 0, "programme": 0}
    position = {"game": "gandhi", "scenario": "short", "card": 1, "sequence": {"eligible": FACTIONS}}
    position |= {"spaces": SPACES, "jail": {"congress_activists": 3}, "out_of_play": {"troops": 2}}
    position |= {"bot_deck": list(pack.cards)}
    position |= {"players": [] if answers is None else [faction]}
    state = rulebook.read_position(position | {"tracks": tracks | {"raj_resources": 9}})
    script, chance = Script(*answers or ()), ScriptedChance(dice, "first", Chance(Generator(0), Trace()))
    rulebook.start_play(state, pack, chance, script).seat(faction).play_event("unshaded")
    assert not script.left
    return rulebook.write_position(state), side_words(pack, pack.event_cards["1"].unshaded)


def changed(position):
    return {
        id: held
        for id in {*SPACES, *position["spaces"]}
        if (held := position["spaces"].get(id)) != SPACES.get(id)
    }


def with_(space, **more):
    return {space: {name: number for name, number in (SPACES.get(space, {}) | more).items() if number}}


@pytest.mark.parametrize(
    ("clause", "words", "after"),
    [
        (
            {"do": "place", "pieces": "troops", "named": "Madras"},
            "Place 1 Troop in Madras.",
            with_("madras", troops=1),
        ),
        (
            {"do": "place", "pieces": "troops", "count": 5, "from_box": "out_of_play", "named": "Madras"},
            "Place 5 Troops from Out of Play in Madras.",
            with_("madras", troops=2),
        ),
        ({"do": "place", "pieces": "troops", "named": "Sind"}, "Place 1 Troop in Sind.", {}),
        (
            {"do": "place", "pieces": "league_bases", "named": "Sind"},
            "Place 1 Muslim League Base in Sind.",
            {},
        ),
        (
            {
                "do": "place",
                "pieces": "sepoys",
                "count": "population",
                "each": True,
                "named": ["Punjab", "Assam"],
            },
            "Place as many Sepoys as its Population in Punjab and Assam.",
            with_("punjab", sepoys=3) | with_("assam", sepoys=1),
        ),
        (
            {"do": "remove", "pieces": "active_adversaries", "all": True},
            "Remove all Active adversaries from anywhere.",
            with_("punjab", league_activists=0) | with_("sind", league_bases=0),
        ),
        (
            {"do": "replace", "pieces": "sepoys", "into": "guerrillas", "where": "province"},
            "Replace 1 Sepoy with 1 Guerrilla in a Province.",
            with_("punjab", sepoys=0, underground_guerrillas=2),
        ),
        (
            {"do": "replace", "pieces": "sepoys", "into": "guerrillas", "for_each": 2, "named": "Punjab"},
            "Replace 1 Sepoy with 2 Guerrillas in Punjab.",
            with_("punjab", sepoys=0, underground_guerrillas=3),
        ),
        (
            {"do": "remove", "pieces": "sepoys", "all": True, "named": "Delhi", "near": "elsewhere"},
            "Remove all Sepoys from each space other than Delhi.",
            with_("punjab", sepoys=0),
        ),
        (
            {"do": "remove", "pieces": "bases", "where": "state and not unrest"},
            "Remove 1 Base from a State without Unrest.",
            with_("sind", league_bases=1),
        ),
        (
            {"do": "flip", "pieces": "underground_guerrillas", "all": True},
            "Flip all Underground Guerrillas anywhere.",
            with_("punjab", underground_guerrillas=0, active_guerrillas=1),
        ),
        (
            {"do": "move", "pieces": "troops", "count": 2, "named": "Punjab", "from_adjacent": True},
            "Move 2 Troops from adjacent spaces to Punjab.",
            with_("delhi", troops=0) | with_("punjab", troops=2),
        ),
        (
            {"do": "shift", "level": "neutral", "count": 2, "each": True},
            "Shift 2 levels toward Neutral in each space.",
            with_("delhi", support=0) | with_("bihar", support=0),
        ),
        (
            {"do": "set", "level": "active_opposition", "where": "city and cubes"},
            "Set to Active Opposition in a City with cubes.",
            with_("delhi", support=-2),
        ),
        ({"do": "mark", "marker": "unrest", "named": "Bihar"}, "Add 1 Unrest marker in Bihar.", {}),
        (
            {"do": "unmark", "marker": "unrest", "all": True},
            "Remove all Unrest markers from a space.",
            with_("bihar", unrest=0),
        ),
    ],
)
def test_a_clause_does_what_it_says(tmp_path, clause, words, after):
    position, said = played(tmp_path, clause)
    assert (said, changed(position)) == (words, after)


def test_a_clause_can_refer_to_the_space_before_and_to_its_neighbours(tmp_path):
    position, _ = played(
        tmp_path,
        {"do": "place", "pieces": "troops", "named": "Madras"},
        {"do": "shift", "level": "active_support", "near": "same"},
        {"do": "place", "pieces": "sepoys", "near": "adjacent", "where": "province"},
    )
    assert changed(position) == with_("madras", troops=1, support=1) | with_("madras-presidency", sepoys=1)


@pytest.mark.parametrize(("die", "restraint"), [(6, 1), (3, 3)])
def test_a_die_can_decide_whether_a_clause_applies(tmp_path, die, restraint):
    position, _ = played(
        tmp_path, {"do": "track", "track": "restraint", "count": -2, "when": "1d6 > 3"}, dice=die
    )
    assert position["tracks"]["restraint"] == restraint


def test_boxes_eligibility_and_a_reminder(tmp_path):
    position, _ = played(
        tmp_path,
        {"do": "move", "pieces": "activists", "count": 2, "from_box": "jail", "to_box": "available"},
        {"do": "ineligible", "factions": "league"},
        {"do": "eligible"},
        {"do": "lasting", "says": "Sweeps cost nothing"},
    )
    assert position["jail"] == {"congress_activists": 1}
    assert (position["sequence"]["stay_eligible"], position["sequence"]["forced_ineligible"]) == (
        ["raj"],
        ["league"],
    )
    assert position["reminders"] == [{"text": "Sweeps cost nothing", "until": "round"}]


def test_a_free_operation_is_carried_out_by_the_faction_that_has_it(tmp_path):
    position, _ = played(tmp_path, {"do": "free", "activity": "non_cooperation", "by": "league", "spaces": 1})
    assert changed(position) == with_("punjab", support=-1)


def test_a_clause_can_follow_a_free_operation_into_its_space(tmp_path):
    free = {"do": "free", "activity": "non_cooperation", "by": "league", "spaces": 1}
    position, _ = played(tmp_path, free, {"do": "place", "pieces": "troops", "near": "same"})
    assert changed(position) == with_("punjab", support=-1, troops=1)


def test_a_player_is_asked_for_each_space_of_the_same_event(tmp_path):
    clause = {"do": "place", "pieces": "sepoys", "count": 2, "where": "city"}
    position, _ = played(tmp_path, clause, answers=["madras", "bombay"])
    assert changed(position) == with_("madras", sepoys=1) | with_("bombay", sepoys=1)


@pytest.mark.parametrize("answers", [None, []])
def test_what_fits_no_clause_goes_to_the_owner_with_all_that_follows_it(tmp_path, answers):
    with pytest.raises(Pending) as stop:
        played(tmp_path, {"do": "by_hand", "says": "Swap the Viceroy"}, {"do": "eligible"}, answers=answers)
    assert "Swap the Viceroy\nStay Eligible for the next card" in stop.value.question.prompt


@pytest.mark.parametrize(
    ("clause", "cause"),
    [
        ({"do": "place"}, "needs pieces"),
        ({"do": "place", "pieces": "tanks"}, "unknown piece 'tanks'"),
        ({"do": "track", "track": "unity", "count": 1, "where": "city"}, "has no where"),
        ({"do": "remove", "pieces": "cubes", "all": True, "count": 2}, "cannot go together"),
    ],
)
def test_a_clause_that_makes_no_sense_is_refused_with_its_cause(tmp_path, clause, cause):
    with pytest.raises(UserError, match=cause):
        pack_with(tmp_path, [clause])
