"""A space that is closed to a deed is told what it lacks, whether a rule or a ruling asks for that."""

from unittest.mock import patch

from support.guided import GANDHI

from emptychair.core.spaces import each, holds
from emptychair.games.gandhi.understudy import understudy
from emptychair.rules.activity import Activity
from emptychair.rules.menu import menu_of
from emptychair.rules.needs import Need
from emptychair.rules.player.obstacles import deeds_of, lacking
from emptychair.table.starting import start_game


def check(activity):
    for name in deeds_of(activity, in_a_space=True):
        needs, legal = menu_of(activity).needs(name), activity.deeds[name].where()
        parts = needs[activity.faction] if isinstance(needs, dict) else needs
        tested = {part.words for part in parts if isinstance(part, Need)}
        for space in each(activity.state.map.everywhere):
            lacks = lacking(activity, name, space)
            assert not tested & {*lacks} if holds(legal, space) else lacks, (activity.title, name, space)


def test_a_legal_space_lacks_no_part_and_any_other_lacks_one():
    do, titles = Activity.do, set()

    def checked(activity, name, space):
        titles.add(activity.title)
        check(activity)
        do(activity, name, space)

    with patch.object(Activity, "do", checked):
        for seed in range(3):
            GANDHI.simulator.play("practice", understudy(), seed)
    assert len(titles) > 12


def congress_to_act(store, shelf):
    options = {"scenario": "practice", "players": ["congress"]}
    table = start_game(store, shelf, "practice", GANDHI, options, "understudy", 1)
    table.correct({"position": {"sequence": {"eligible": ["congress"]}, "tracks": {"restraint": 1}}})
    return table


def closed(table):
    return {choice.id: choice.note for choice in table.view().question.ruled_out}


def test_a_player_is_told_the_ruling_that_closes_a_space(store, shelf):
    table = congress_to_act(store, shelf)
    table.answer("op_special", "rally")
    assert closed(table)["gujarat"] == "Rally needs a space that is not a State"
    assert closed(table)["delhi"] == "Rally needs a space without Support"


def test_a_player_is_told_of_the_protests_left_and_that_restraint_allows_no_further_space(store, shelf):
    table = congress_to_act(store, shelf)
    table.answer("op_special", "civil_disobedience")
    assert (
        "1 space left, plus any with a Protest or Gandhi, 11 Protests to place"
        in table.view().question.prompt
    )
    assert closed(table)["mysore"] == "Civil Disobedience needs an Activist of the faction's own"
    table.answer("bihar")
    assert (
        closed(table)["orissa"] == "this Civil Disobedience may now use only spaces with a Protest or Gandhi"
    )
