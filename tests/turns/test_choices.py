"""What stands beside a choice: its effect, its catch, and what is left to spend."""

import pytest
from rules.shorthand import VC_HIDDEN, asked, asked_in_turn, second_after
from support.random_player import RandomPlayer
from support.tables import pack, position, question_after

from emptychair.core.chance import Chance
from emptychair.core.questions import Pick, Recorded
from emptychair.core.trace import Trace
from emptychair.games.fitl.rulebook import RULEBOOK
from emptychair.games.fitl.tabletop import TABLETOP
from emptychair.rules.tabletop.snapshot import read_snapshot, write_snapshot

NVA_HIDDEN = "nva_guerrillas_underground"


def choice(question, id, then=None):
    found = next(choice for choice in question.choices if choice.id == id)
    return next(deed for deed in found.then if deed.id == then) if then else found


def spaces(question):
    return [choice.id for choice in question.choices if choice.is_space]


def twice(contents):
    """With one legal space, nothing would be asked."""
    return {"hue": contents, "kontum": contents}


def in_phase(phase, start, answers=()):
    return question_after(start | {"card": 125}, lambda play: RULEBOOK.round.play_phase(play, phase), answers)


def test_terror_says_what_each_space_would_score_and_lists_the_useless_last():
    start = position({"an-loc": {VC_HIDDEN: 1, "support": -2}, "hue": {VC_HIDDEN: 1, "support": 1}})
    question = asked("vc", "terror", start)
    assert spaces(question) == ["hue", "an-loc"]
    assert choice(question, "hue").detail == "Neutral, US −2"
    assert choice(question, "an-loc").detail == "+1 Terror"


def test_govern_gives_its_amounts():
    question = asked("arvn", "govern", position(twice({"arvn_police": 1, "support": 2})))
    assert choice(question, "hue", "aid").detail == "Aid +6"
    assert (
        choice(question, "hue", "patronage").detail == "Passive Support, Aid −2, Patronage +2, US −2, ARVN +2"
    )


def test_an_assault_says_what_it_removes():
    question = asked("us", "assault", position(twice({"us_troops": 2, "nva_troops": 3})))
    assert choice(question, "hue").detail == "−2 NVA Troops, COIN Control, ARVN +2, NVA −2"


@pytest.mark.parametrize(
    ("on_the_map", "said"),
    [(27, "up to +3 VC Guerrillas"), (29, "up to +1 VC Guerrilla, or more with pieces from the map")],
)
def test_a_rally_says_when_more_can_come_from_the_map_than_is_available(on_the_map, said):
    start = position({"hue": {"vc_bases": 1}, "kontum": {VC_HIDDEN: on_the_map}})
    assert choice(asked("vc", "rally", start), "hue").detail == said


def test_nothing_that_hangs_on_a_die_is_given_away():
    start = position(twice({VC_HIDDEN: 3, "arvn_police": 1}))
    assert choice(asked("vc", "attack", start, dice=1), "hue").detail == "hits on 3 or less"


def test_an_event_shows_its_score_change_unless_it_has_something_to_ask():
    start = position({"hue": {"support": 1}, "saigon": {"support": 1}}, card=89)
    assert [side.detail for side in choice(asked_in_turn("us", start), "event").then] == ["ARVN +6", ""]


@pytest.mark.parametrize("players", [["us", "nva"], ["arvn", "vc"]])
def test_trying_choices_out_leaves_the_turn_as_it_was(players):
    """At each question of a random game, the board, dice and trace are those of a turn that stops dead."""
    tabletop, player, compared = TABLETOP, RandomPlayer(1), 0
    options = {"scenario": "medium", "players": players, "play_on": True}
    snapshot = tabletop.new(options | {"components": {"events": "virtual"}}, pack(), 1).snapshot
    while compared < 100:
        answers = []
        while (tried := tabletop.play(snapshot, pack(), Recorded(answers))).question:
            assert (tried.snapshot, tried.trace) == stopped_dead(snapshot, answers)
            compared += isinstance(tried.question, Pick)
            answers.append(player.answer(tried.question))
        snapshot = tried.snapshot


def stopped_dead(snapshot, answers):
    class Halting(Recorded):
        def answer(self, question):
            if self.used == len(answers):
                raise InterruptedError
            return super().answer(question)

    sitting, trace = read_snapshot(RULEBOOK, snapshot), Trace()
    play = RULEBOOK.start_play(
        sitting.match.state, pack(), Chance(sitting.generator, trace), Halting(answers)
    )
    with pytest.raises(InterruptedError):
        sitting.match.advance(play)
    return write_snapshot(sitting), trace.records


def test_a_limited_operation_is_called_one():
    start = position({"hue": {VC_HIDDEN: 1}}, sequence=second_after("op_special"))
    assert "Limited Operation" in asked_in_turn("vc", start).prompt
    assert asked_in_turn("vc", start, ["limited_op", "rally"]).prompt.startswith("Limited Rally: where?")
    assert "Limited" not in asked_in_turn("vc", position()).prompt


def test_a_rally_says_what_is_left_to_place_and_to_spend():
    question = asked(
        "vc", "rally", position({"hue": {VC_HIDDEN: 23, "vc_bases": 2}}, tracks={"vc_resources": 1})
    )
    assert question.prompt == "Rally: where? (1 Resource to spend, 7 Guerrillas and 7 Bases Available)"


def test_pieces_to_place_are_counted_in_available():
    start = position({"hue": {"arvn_police": 26, "arvn_troops": 10}})
    question = asked("arvn", "train", start, ["saigon", "cubes"])
    assert question.details == {
        "arvn_troops": "20 Available",
        "arvn_police": "4 Available, then from the map",
    }


def test_a_step_that_closes_the_others_says_so():
    assert choice(asked("nva", "rally", position()), "improve_trail").note == "costs 2, do this last"


@pytest.mark.parametrize(
    ("answers", "label", "note", "is_minor"),
    [
        (
            ["train", "hue", "irregulars", {"irregulars_underground": 1}],
            "Done",
            "ends the turn with no Special Activity",
            False,
        ),
        (["sweep", "hue"], "Activate Guerrillas", "a Special Activity can follow", False),
        (["advise", "saigon"], "Done", "without the 6 Aid", True),
        (["patrol", "search"], "Done", "without the free Assault", True),
    ],
)
def test_done_says_what_it_ends_or_gives_up(answers, label, note, is_minor):
    hidden = {VC_HIDDEN: 1}
    start = position(
        {
            "hue": {"us_troops": 2} | hidden,
            "saigon": {"arvn_troops": 2} | hidden,
            "kontum": {"arvn_troops": 2} | hidden,
            "loc-saigon-can-tho": {"us_troops": 1} | hidden,
        }
    )
    done = choice(asked_in_turn("us", start, ["op_special", *answers]), "done")
    assert (done.label, done.note, done.is_minor) == (label, note, is_minor)


def test_agitation_is_skipped_not_done_and_its_steps_name_their_result():
    start = position({"hue": {VC_HIDDEN: 1, "terror": 1, "support": 1}})
    assert choice(in_phase("Support", start), "done").is_minor
    assert in_phase("Support", start, ["hue"]).details == ("no Terror left", "Neutral", "Passive Opposition")


def test_a_march_prices_the_trail_at_each_origin_and_lists_neighbours_first():
    start = position({"central-laos": {NVA_HIDDEN: 1}, "the-parrots-beak": {"nva_troops": 3}})
    assert choice(asked("nva", "march", start), "kien-phong").note == "costs 1 to 5"
    question = asked("nva", "march", start, ["kien-phong"])
    assert [(each.id, each.detail) for each in question.choices] == [
        ("the-parrots-beak", "3 NVA Troops"),
        ("central-laos", "1 NVA Guerrilla, 4 Trail stops, costs 5"),
    ]


def test_a_march_warns_of_being_seen():
    start = position({"quang-tri-thua-thien": {VC_HIDDEN: 4}, "hue": {"support": 1, "arvn_police": 2}})
    assert asked("vc", "march", start, ["hue"]).prompt.endswith("(Guerrillas turn Active if over 1 move)")


def test_redeploy_names_the_troops_that_must_leave():
    start = position({"tay-ninh": {"arvn_troops": 2}, "hue": {"arvn_troops": 1}})
    assert "Troops must leave Tay Ninh" in in_phase("Redeploy", start).prompt
    assert spaces(in_phase("Redeploy", start, ["saigon"])) == ["tay-ninh", "hue"]


def test_commitment_gives_its_limits_lists_locs_last_and_names_both_ends_of_a_move():
    start = position({"kontum": {"us_troops": 3}, "hue": {"arvn_police": 1}})
    question = in_phase("Commitment", start)
    assert "Troops left to move: 10, Bases: 2" in question.prompt
    assert spaces(question)[:3] == ["kontum", "saigon", "hue"]
    moving = in_phase("Commitment", start, ["kontum", "move_troops", "hue"])
    assert moving.prompt == "How many Troops go from Kontum to Hue?"


def test_a_withdrawal_gives_the_population_left_to_shift():
    start = position({"kontum": {"us_troops": 4}})
    question = in_phase("Commitment", start, ["kontum", "withdraw_troops", 4, "done"])
    assert "2 Population left" in question.prompt
    assert choice(question, "hue").detail == "Population 2, Neutral"


def test_subvert_counts_the_patronage_that_it_costs():
    question = asked("vc", "subvert", position(twice({VC_HIDDEN: 1, "arvn_police": 4})))
    assert choice(question, "hue", "remove").detail == "−2 Police, Patronage −1, ARVN −1"


def test_a_result_that_hangs_on_which_pieces_fall_is_only_an_example():
    start = position(twice({"rangers_underground": 1, "nva_troops": 3, VC_HIDDEN: 1}))
    assert choice(asked("us", "advise", start), "hue", "strike").detail.startswith("e.g. −2 enemy pieces")


def test_a_second_group_over_one_border_is_warned_too():
    start = position({"kien-phong": {VC_HIDDEN: 4}})
    answers = ["loc-saigon-can-tho", {VC_HIDDEN: 2}, "loc-saigon-can-tho"]
    assert "earlier ones included" in asked("vc", "march", start, answers).prompt


def test_a_special_activity_with_one_space_names_it_before_it_is_chosen():
    question = asked_in_turn("vc", position({"hue": {VC_HIDDEN: 1, "support": -2}}), ["op_special"])
    assert choice(question, "tax").detail == "in Hue: Passive Opposition, VC Resources +4, VC −2"


def test_a_special_activity_in_the_middle_of_a_sweep_says_that_nothing_is_activated_yet():
    start = position(twice({"us_troops": 2, VC_HIDDEN: 1}))
    question = asked_in_turn("us", start, ["op_special", "sweep", "hue"])
    assert choice(question, "air_lift").note == "before the Sweep Activates"


def test_an_arvn_follow_up_that_would_add_nothing_is_not_offered():
    question = asked("us", "assault", position(twice({"us_troops": 2, "arvn_troops": 2, "nva_troops": 1})))
    assert (choice(question, "hue").then, choice(question, "hue").note) == ((), "")


def test_an_origin_with_both_faces_of_a_piece_names_them():
    both = {VC_HIDDEN: 1, "vc_guerrillas_active": 1}
    question = asked("vc", "march", position({"tay-ninh": both, "kien-phong": both}), ["saigon"])
    assert choice(question, "tay-ninh").detail == "1 Underground VC Guerrilla and 1 Active VC Guerrilla"
