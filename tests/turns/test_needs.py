"""A space that is closed to a deed is told the part that it lacks, and no part that it has."""

from unittest.mock import patch

import pytest
from support.sittings import adopt, play, start
from support.tables import position
from support.whole_games import steps

from emptychair.bot.play.short_reasons import about_spaces
from emptychair.core.spaces import each, holds
from emptychair.rules.activity import Activity
from emptychair.rules.deeds import NOWHERE
from emptychair.rules.menu import menu_of
from emptychair.rules.needs import Need
from emptychair.rules.player.obstacles import deeds_of, lacking
from emptychair.table.saves.store import Store


@pytest.fixture
def store(tmp_path):
    yield (store := Store(tmp_path))
    store.close()


def check(activity):
    for in_a_space in (True, False):
        for name in deeds_of(activity, in_a_space=in_a_space):
            deed, needs = activity.deeds[name], menu_of(activity).deeds[name].needs
            parts = needs[activity.faction] if isinstance(needs, dict) else needs
            tested, legal = {part.words for part in parts if isinstance(part, Need)}, deed.where()
            for space in each(activity.state.map.everywhere) if in_a_space else [NOWHERE]:
                lacks = lacking(activity, name, space)
                is_true = not tested & {*lacks} if holds(legal, space) else lacks
                assert is_true, (activity.title, name, space, lacks)


@pytest.mark.parametrize("seed", range(3))
def test_a_legal_space_lacks_no_part_and_any_other_lacks_one(seed):
    do, titles = Activity.do, set()

    def checked(activity, name, space):
        titles.add(activity.title)
        check(activity)
        do(activity, name, space)

    with patch.object(Activity, "do", checked):
        for _ in steps(("short", "medium", "full")[seed], seed, traced=True):
            pass
    assert len(titles) > 10


def test_a_bot_names_the_deed_and_what_the_space_lacks_for_it(store):
    table = start(store, components={}, seed=7)
    table.answer("55", "68")
    table.go()
    trace, names = table.trace(table.saved.head), table.glance().names
    assert [one.text for one in about_spaces(["saigon"], trace, names)] == [
        "NVA did not choose Saigon for Rally (Place Guerrillas). That needs a space without Support.",
        "NVA did not choose Saigon for Infiltrate (Place Troops). That needs an NVA Base.",
    ]


def test_a_bots_govern_and_subvert_name_a_rule_too(store):
    table = play(start(store, players=[], seed=23), 70)
    said = {
        one.text
        for turn in range(1, table.saved.head)
        for one in about_spaces(["north-vietnam"], table.trace(turn), table.glance().names)
    }
    assert {text for text in said if "Govern" in text or "Subvert" in text} == {
        "ARVN did not choose North Vietnam for Govern. That needs COIN Control and Support.",
        "VC did not choose North Vietnam for Subvert."
        " That needs an Underground VC Guerrilla and an ARVN cube.",
    }


def test_a_player_is_told_only_what_is_lacking(store):
    spaces = {
        "hue": {"us_troops": 2, "nva_troops": 1},
        "kontum": {"us_troops": 1},
        "an-loc": {"nva_troops": 1},
    }
    table = adopt(store, position(spaces | {"saigon": spaces["hue"]}))
    table.answer("op_special", "assault")
    closed = {choice.id: choice.note for choice in table.view().question.ruled_out}
    assert closed["kontum"] == "Assault needs an Insurgent piece"
    assert closed["an-loc"] == "Assault needs US Troops"


def test_a_step_with_several_tests_names_the_one_that_the_space_fails(store):
    table = play(start(store, players=[], seed=23), 70)
    said = {
        one.text
        for turn in range(1, table.saved.head)
        for one in about_spaces(["kontum"], table.trace(turn), table.glance().names)
    }
    # Kontum has the Support that the step also asks for.
    wanted = "That step of its card wants a space that has Guerrillas that ARVN would find by a Sweep."
    assert f"US did not choose Kontum for Advise (ARVN Sweeps in place). {wanted}" in said
