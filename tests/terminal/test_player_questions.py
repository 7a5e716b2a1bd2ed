"""What a player is told about the options that are on offer, and those that are not."""

import json
from pathlib import Path

import pytest
from rules.shorthand import VC_HIDDEN, asked, asked_in_turn, do, reasons, second_after
from support.random_player import RandomPlayer
from support.tables import pack, position

from emptychair.core.questions import Pick, Recorded
from emptychair.games.fitl.actions.base import Activity
from emptychair.games.fitl.board.spaces import IDS, named
from emptychair.games.fitl.tabletop import TABLETOP
from emptychair.rules.menu import menu_class

TESTS = Path(__file__).parent.parent


def notes(question):
    return {choice.id: choice.note for choice in question.choices}


def all_activities(base=Activity):
    for kind in base.__subclasses__():
        if hasattr(kind, "name"):
            yield kind
        yield from all_activities(kind)


@pytest.mark.parametrize("kind", list(all_activities()), ids=lambda kind: kind.__name__)
def test_every_deed_has_its_requirement_in_words(kind):
    menu = menu_class(kind)
    needs = [text.needs for text in menu.deeds.values()]
    assert all(needs)
    assert menu.needs_for_any or len({*map(repr, needs)}) == 1


def test_a_space_says_which_requirement_it_fails():
    question = asked("vc", "rally", position({"hue": {"support": 1}}))
    assert reasons(question)["hue"] == "Rally needs a space without Support"
    assert notes(question)["kontum"] == "Place Guerrillas, costs 1"


def test_a_space_says_that_it_is_selected_already():
    assert "already selected" in reasons(asked("vc", "rally", position(), ["hue"]))["hue"]


def test_a_space_says_that_the_limit_is_reached():
    question = asked("nva", "rally", position(), ["hue"], spaces=1)
    assert reasons(question)["kontum"] == "a Limited Operation has only 1 space"


def test_a_space_says_that_resources_are_too_few():
    spaces = {id: {VC_HIDDEN: 1} for id in ("hue", "loc-hue-da-nang", "loc-hue-khe-sanh")}
    question = asked("vc", "terror", position(spaces, tracks={"vc_resources": 0}))
    assert reasons(question)["hue"] == "too few Resources: it costs 1, and you have 0 Resources"
    assert "needs an Underground VC Guerrilla" in reasons(question)["kontum"]


def test_a_space_says_that_the_event_leaves_it_out():
    question = asked("vc", "rally", position(), among=named("hue"), by_event=True, free=True)
    assert reasons(question)["kontum"] == "it is outside what the Event allows"


def test_a_deed_says_what_it_needs_and_a_space_lists_its_deeds():
    start = position({"hue": {VC_HIDDEN: 2}})
    hue = next(choice for choice in asked("vc", "rally", start).choices if choice.id == "hue")
    question = asked("vc", "rally", start, ["hue"])
    assert hue.then == question.choices
    assert reasons(question) == {"hide": "it needs a VC Base and an Active VC Guerrilla"}


def test_an_origin_says_why_its_pieces_cannot_come():
    spaces = {id: {VC_HIDDEN: 2} for id in ("saigon", "quang-tri-thua-thien", "loc-hue-da-nang")}
    question = asked("vc", "march", position(spaces), ["hue"])
    assert reasons(question)["saigon"] == "March has no open route from there to Hue"
    assert reasons(question)["kontum"] == "it has no piece that this move can take"
    movers = asked("vc", "march", position(spaces), ["hue", "quang-tri-thua-thien"])
    assert movers.prompt == "How many VC Guerrillas move from Quang Tri to Hue?"


def test_activities_and_actions_say_why_they_are_closed():
    start = position({"hue": {VC_HIDDEN: 1}}, sequence=second_after("op_only"))
    closed = reasons(asked_in_turn("vc", start))
    assert closed["event"].startswith("ARVN went first with Operation Only")
    assert closed["attack"] == "no space qualifies; Attack needs a VC Guerrilla and a COIN piece"


@pytest.mark.parametrize(
    ("faction", "name", "answers"),
    [("arvn", "sweep", ["hue"]), ("arvn", "patrol", ["loc-hue-da-nang"]), ("vc", "march", ["hue"])],
)
def test_the_cost_shown_is_the_cost_paid(faction, name, answers):
    start = position({"quang-tri-thua-thien": {"arvn_troops": 1, VC_HIDDEN: 1}})
    shown = int(notes(asked(faction, name, start))[answers[0]].split()[1])
    after = do(faction, name, start, answers)
    assert start["tracks"][f"{faction}_resources"] - after["tracks"][f"{faction}_resources"] == shown > 0


def test_in_random_play_every_space_is_offered_or_has_a_reason():
    tabletop, player, seen = TABLETOP, RandomPlayer(1), 0
    options = {
        "scenario": "short",
        "players": ["us", "arvn", "nva", "vc"],
        "components": {"events": "virtual"},
    }
    snapshot, answers = tabletop.new(options, pack(), 1).snapshot, []
    while tabletop.next_step(snapshot).kind != "over":
        outcome = tabletop.play(snapshot, pack(), Recorded(answers))
        if not (question := outcome.question):
            snapshot, answers = outcome.snapshot, []
            continue
        if isinstance(question, Pick):
            assert all(choice.note and "None" not in choice.note for choice in question.ruled_out)
            if spaces := [choice.id for choice in question.choices + question.ruled_out if choice.is_space]:
                assert sorted(spaces) == sorted(IDS)
                seen += 1
        answers.append(player.answer(question))
    assert seen > 100


def test_the_only_operation_is_begun_by_its_name(terminal):
    terminal.start_from(json.loads((TESTS / "rules/faults/typed-name.json").read_text(encoding="utf-8")))
    assert "Rally: where?" in terminal.replies("rally")[0]


def test_aid_is_the_answer_where_it_is_one_and_not_the_command(terminal):
    governed = {"hue": {"arvn_police": 1, "support": 1}}
    terminal.start_from(position(governed, players=["arvn"], sequence={"eligible": ["arvn"]}))
    terminal.play("govern", "aid", "train", "done")
    assert terminal.position()["tracks"]["aid"] == 26


def test_a_whole_move_may_come_from_available(terminal):
    terminal.start_from(position(players=["arvn"], sequence={"eligible": ["arvn"]}))
    terminal.play("train", "6 police available hue", "done")
    assert terminal.position()["spaces"] == {"hue": {"arvn_police": 6}}
