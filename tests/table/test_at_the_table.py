"""What an owner is told and spared in a saved game."""

import pytest
from support.sittings import adopt, start, with_us_first
from support.tables import position

from emptychair.core.questions import BadAnswerError

VC_HIDDEN = "vc_guerrillas_underground"


def answer(table, *answers):
    for given in answers:
        table.answer(given)
    return table


def texts(report):
    return [change.text for change in report.changes]


def last_report(table):
    return table.report(table.view().turn)


def test_answers_that_one_tap_gave_are_undone_and_redone_together(store):
    table = answer(with_us_first(start(store)), "train", "saigon", "cubes")
    prompts = []
    for _ in range(2):
        table.undo(in_pairs=True)
        prompts.append(table.view().question.purpose)
    assert prompts == ["train", "action"]
    table.redo()
    assert table.view().question.purpose == "train"


def test_answers_given_together_are_one_change_or_none(store):
    table = with_us_first(start(store))
    revision = table.view().revision
    with pytest.raises(BadAnswerError):
        table.answer("train", "rally")
    table.answer("train", "saigon")
    assert (table.view().revision, table.view().question.purpose) == (revision + 1, "deed")


def test_a_pivotal_event_is_offered_without_a_tap_on_the_bots_turn(store):
    fields = {"players": ["vc"], "pivotal": ["vc"], "leaders": [128, 127]}
    table = adopt(store, position({"hue": {VC_HIDDEN: 21}}, **fields))
    assert table.view().question.prompt == "US is about to act. Play Tet Offensive first?"
    assert last_report(answer(table, "no")).headline.startswith("US")


def test_a_players_checklist_keeps_a_march_apart_from_what_is_placed_behind_it(store):
    spaces = {"north-vietnam": {"nva_troops": 3, "nva_bases": 1}}
    table = adopt(store, position(spaces, sequence={"eligible": ["nva"]}))
    answer(
        table,
        "op_special",
        "march",
        "quang-tri-thua-thien",
        {"nva_troops": 3},
        "infiltrate",
        {"nva_troops": 3},
    )
    assert {"3 NVA Troops: North Vietnam → Quang Tri", "3 NVA Troops: Available → North Vietnam"} <= set(
        texts(table.view().so_far or last_report(table))
    )


def test_a_march_along_the_trail_is_headed_by_where_it_ends(store):
    table = adopt(store, position({"central-laos": {"nva_troops": 1}}, sequence={"eligible": ["nva"]}))
    assert (
        last_report(answer(table, "op_special", "march", "kien-phong")).headline == "NVA: March to Kien Phong"
    )


def test_a_player_sees_their_own_roll(store):
    spaces = {"hue": {VC_HIDDEN: 2, "arvn_police": 1}}
    table = adopt(store, position(spaces, sequence={"eligible": ["vc"]}), dice="real")
    answer(table, "op_special", "attack", "hue", 5)
    report = table.view().so_far or last_report(table)
    assert report.headline == "VC: Attack in Hue. Rolled 5 (Attack succeeds on 2 or less)"


def test_real_dice_say_whose_they_are_and_ties_can_be_left_to_the_app(store):
    table = start(store, players=[], components={"events": "virtual", "dice": "real"})
    ties, prompts = {}, []
    while len(ties) < 6:
        view = table.view()
        if not view.question:
            table.go()
        elif view.question.purpose == "tie":
            assert view.question.faction
            assert view.question.prompt.endswith(")")
            ties[view.turn] = ties.get(view.turn, 0) + 1
            table.answer("app")
        else:
            prompts.append(view.question.prompt)
            table.answer(4)
    assert set(ties.values()) == {1}
    assert any("(yes on a total of 3–" in prompt for prompt in prompts)


def test_a_tie_among_cards_is_not_taken_for_one_among_spaces(store):
    lasting = [(4, "shaded"), (8, "shaded")]
    fields = {"players": [], "card": 52, "sequence": {"eligible": ["us"]}, "lasting": lasting}
    table = adopt(store, position(**fields), dice="real")
    table.go()
    assert [(choice.label, choice.is_space) for choice in table.view().question.choices[:2]] == [
        ("Arc Light", False),
        ("Top Gun", False),
    ]


def high_support(**fields):
    """The US is at +14 and ARVN at +1."""
    spaces = {"saigon": {"support": 2}, "hue": {"support": 2}, "kontum": {"support": 2}}
    return position(spaces, players=["us"], **fields)


def test_a_bot_that_will_win_at_the_next_coup_is_pointed_out(store):
    table = adopt(store, high_support(next_card=125, tracks={"patronage": 51}))
    assert table.glance().alert == "Monsoon: a Coup is next. ARVN wins there unless it falls to 50."


def test_the_end_says_why_a_bot_beat_a_higher_margin(store):
    table = adopt(store, high_support(card=125, tracks={"patronage": 51}))
    table.go()
    assert table.view().step.label == "ARVN wins"
    assert "whatever their margins" in table.glance().alert


def test_coup_phases_give_their_result_and_its_cause(store):
    table = adopt(store, high_support(card=129, casualties={"us_troops": 2}))
    headlines = []
    for _ in range(2):
        table.go()
        headlines.append(last_report(table).headline)
    assert headlines == [
        "Coup: Victory Phase. Failed Attempt: every third ARVN cube in a space leaves the map. "
        "Nobody wins yet: US is above its threshold, but as a player cannot win early",
        "Coup: Resources Phase. ARVN earns 20 from Aid and 0 from Econ. "
        "Each piece in Casualties (2) costs 3 Aid",
    ]


def test_a_march_into_a_space_that_others_leave_is_in_the_headline(store):
    spaces = {"the-parrots-beak": {VC_HIDDEN: 1}, "kien-giang-an-xuyen": {VC_HIDDEN: 1}}
    table = adopt(store, position(spaces, sequence={"eligible": ["vc"]}))
    answer(table, "op_special", "march", "kien-giang-an-xuyen", "can-tho")
    assert (table.view().so_far or last_report(table)).headline == "VC: March to Kien Giang and Can Tho"


def test_a_transport_still_takes_the_answer_that_the_page_leaves_out(store):
    spaces = {"hue": {"rangers_active": 1}}
    table = adopt(store, position(spaces, sequence={"eligible": ["arvn"]}))
    answer(table, "op_special", "transport", "da-nang")
    assert [choice.is_minor for choice in table.view().question.choices if choice.id == "hide"] == [True]
    assert "Flip 1 Ranger to Underground" in texts(answer(table, "hide").view().so_far)


def test_a_choice_among_one_kind_of_piece_asks_how_many(store):
    spaces = {"north-vietnam": {"nva_bases": 1, "nva_guerrillas_underground": 2}}
    table = adopt(store, position(spaces, sequence={"eligible": ["nva"]}))
    table.answer("op_special", "infiltrate", {"nva_troops": 1})
    assert table.view().question.prompt == "North Vietnam: How many NVA Guerrillas become Troops?"
