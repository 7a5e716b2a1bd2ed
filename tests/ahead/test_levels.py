import json
import re
from random import Random

import pytest
from support.cases import cases
from support.command import emptychair
from support.lab import overlay
from support.sittings import GAME, REAL, SHELF, act, adopt, play_until, start
from support.tables import pack, position
from support.whole_games import check_legal

from emptychair.bot.play.short_reasons import turn_reasons
from emptychair.bot.play.weighing import valued, worth
from emptychair.core.chance import Chance, Generator
from emptychair.core.errors import UserError
from emptychair.core.questions import Recorded
from emptychair.core.records import ActivationRoll, BotCard, Chose, DeedDone, Option, Weighed
from emptychair.core.trace import Trace, of_kind
from emptychair.games.fitl.rulebook import RULEBOOK
from emptychair.rules.sequence.match import ACTION, OVER, set_up
from emptychair.table.step import step
from emptychair.table.table import new_game

BOTS = {"arvn": "expert", "nva": "expert", "vc": "expert"}
NO_MODEL = "[foresight]\noutputs = []\n"


def choice(reply):
    """What was weighed and chosen, and the first space, which no die has touched yet."""
    kinds = ("weighed", "chose", "activity")
    records = [record for record in reply["trace"] if record["kind"] in kinds][:3]
    return records if records[1]["action"] != "event" else records[:2]


@pytest.mark.parametrize("level", ["sharp", "expert"])
def test_hidden_things_do_not_change_a_choice(level, forget):
    random, chosen = Random(1), set()
    for case in random.sample(cases("operations"), 8):
        seen = []
        for dice, ties, seed in ((1, "first", 1), (6, "last", 1), (None, None, 2)):
            deck = random.sample(case["position"]["bot_deck"], len(case["position"]["bot_deck"]))
            request = {"position": case["position"] | {"bot_deck": deck}, "dice": dice, "ties": ties}
            forget()
            seen.append(choice(step(request | {"seed": seed, "level": level}, SHELF)))
        assert seen[0][0]["kind"] == "weighed"
        assert seen[0] == seen[1] == seen[2]
        chosen.add(seen[0][0]["options"][0]["text"])
    assert len(chosen) > 3


def test_at_the_table_the_cards_and_dice_to_come_do_not_change_a_choice(store, forget):
    table = play_until(start(store, levels=BOTS), lambda view: view.step.kind == "bot" and view.turn > 2)
    snapshot, seen = table.view().snapshot, []
    for word in ("0" * 16, "123456789abcdef0", "f" * 16):
        deck = Random(word).sample(snapshot["position"]["bot_deck"], 18)
        hidden = {"random": word, "deck": snapshot["deck"] | {"random": word[::-1]}}
        forget()
        other = snapshot | hidden | {"position": snapshot["position"] | {"bot_deck": deck}}
        trace = GAME.tabletop.play(other, pack(), Recorded()).trace
        seen.append((of_kind(Weighed, trace), of_kind(Chose, trace)[0]))
    assert seen[0][0]
    assert seen[0] == seen[1] == seen[2]


def test_looking_ahead_uses_none_of_the_games_dice_and_draws_no_bot_card():
    start_at = position(
        {"tay-ninh": {"vc_guerrillas_underground": 1}}, players=[], card=2, sequence={"eligible": ["vc"]}
    )
    reply = step({"position": start_at, "level": "expert", "dice": 6}, SHELF)
    kinds = [record["kind"] for record in reply["trace"]]
    assert kinds.index("weighed") == 1
    assert "bot_card" not in kinds
    assert reply["position"]["bot_deck"] == start_at["bot_deck"]
    assert "options" not in reply["position"]


def test_the_expert_takes_the_win_that_is_there_before_a_coup():
    strongholds = ["quang-tri-thua-thien", "binh-dinh", "tay-ninh", "kien-phong", "kien-hoa-vinh-binh"]
    strongholds += ["kien-giang-an-xuyen", "quang-tin-quang-ngai"]
    spaces = {id: {"support": -2, "vc_bases": 1} for id in strongholds}
    spaces["hue"] = {"vc_guerrillas_underground": 1}
    sequence = {"eligible": ["vc"], "acted": [{"faction": "us", "action": "op_only"}]}
    before = position(spaces, players=[], next_card=125, sequence=sequence, out_of_play={"us_troops": 10})
    assert RULEBOOK.read_position(before).margin("vc") == 0
    reply = step({"position": before, "level": "expert", "seed": 1}, SHELF)
    assert RULEBOOK.read_position(reply["position"]).margin("vc") > 0
    took = r"VC took a Limited Terror\. That was worth about \d+ points of winning chance more than "
    assert re.fullmatch(took + r".*, the next best\.", reply["why"][0]["text"]), reply["why"][0]


@pytest.mark.parametrize(("scenario", "level"), [("short", "expert"), ("medium", "sharp"), ("full", "sharp")])
def test_a_game_of_thinking_bots_keeps_the_rules_and_their_activation_rolls(scenario, level):
    chance = Chance(Generator(5), Trace())
    match = set_up(RULEBOOK, scenario, frozenset(), pack(), chance)
    state = match.state
    state.levels = dict.fromkeys(state.board.factions, level)
    play = RULEBOOK.start_play(state, pack(), chance, Recorded())
    while (kind := match.next_step()) != OVER:
        before, count = state.sequence, len(chance.trace.records)
        match.advance(play)
        check_legal(state)
        if kind == ACTION and len(state.sequence.acted) > len(before.acted):
            allowed = before.open_actions(state.board.replies)
            assert state.sequence.acted[-1][1] in allowed + ("op_only",) * ("op_special" in allowed)
            records = chance.trace.records[count:]
            assert of_kind(Chose, records)[-1].action == "event" or not of_kind(BotCard, records)
    assert any(not roll.passed for roll in of_kind(ActivationRoll, chance.trace.records))


def test_a_seed_gives_the_same_game_with_or_without_a_trace(forget):
    arguments = (
        "simulate",
        "--scenario",
        "short",
        "--games",
        2,
        "--level",
        "us=sharp",
        "--level",
        "VC=expert",
    )
    plain = emptychair(*arguments, "--jsonl").out
    forget()
    assert emptychair(*arguments, "--jsonl").out == plain
    assert plain != emptychair(*arguments[:5], "--jsonl").out
    report = emptychair(*arguments, "--decisions").out
    assert "VC plays at the expert level." in report
    turns = [json.loads(line)["turns"] for line in plain.splitlines()]
    assert f"from {min(turns)} to {max(turns)}" in " ".join(report.split())


def test_undo_gives_the_same_move_again_and_why_explains_it(store, forget):
    table = play_until(start(store, levels=BOTS), lambda view: view.step.kind == "bot")
    table.go()
    after, trace = table.view().snapshot, table.trace(table.saved.head)
    table.undo("turn")
    forget()
    table.go()
    assert table.view().snapshot == after
    assert "the next best" in turn_reasons(trace, table.glance().names)[0].text


def test_with_real_components_it_asks_only_for_dice(store):
    table = start(store, players=[], levels=dict.fromkeys(["us", *BOTS], "sharp"))
    table.correct({"components": REAL | {"events": "virtual"}})
    asked = set()
    while table.view().turn < 14:
        view = table.view()
        if view.question and not any(
            record == Chose(record.faction, "event") for record in of_kind(Chose, view.trace)
        ):
            asked |= {view.question.purpose} if view.step.kind == "bot" else set()
        act(table, len(view.trace))
    assert asked == {"die"}


def test_a_level_changes_in_mid_game_and_ends_when_a_person_takes_the_seat(store):
    table = adopt(store, position(players=["us"]))
    table.correct({"position": {"options": {"levels": {"vc": "expert", "nva": "sharp"}}}})
    assert "VC's level: printed → expert" in [change.text for change in table.report(1).changes]
    assert "expert bot" in table.glance().faction("vc").remarks
    table.correct({"position": {"players": ["us", "vc"], "tracks": {"vc_resources": 5}}})
    assert table.view().snapshot["position"]["options"]["levels"] == {"nva": "sharp"}
    table.correct({"position": {"options": {"levels": {"nva": "printed"}}}})
    assert "options" not in table.view().snapshot["position"]


def test_a_pack_without_a_model_offers_only_the_printed_level(store, tmp_path):
    bare = str(overlay(tmp_path, NO_MODEL))
    options = {"scenario": "short", "components": {"events": "virtual"}}
    with pytest.raises(UserError, match="has no model of who will win"):
        new_game(store, SHELF, "one", GAME, options | {"levels": BOTS}, pack=bare)
    table = new_game(store, SHELF, "two", GAME, options, pack=bare)
    assert "Bots' levels" not in table.glance().form
    with pytest.raises(UserError, match="has no model of who will win"):
        table.correct({"position": {"options": {"levels": BOTS}}})
    assert (
        "no model" in emptychair("simulate", "--scenario", "short", "--pack", bare, "--level", "us=sharp").err
    )


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("expert", "give FACTION=LEVEL"),
        ("vcc=expert", "faction"),
        ("vc=exprt", "expert"),
        ("us=sharp", "US is played by a person"),
    ],
)
def test_a_bad_level_is_refused_with_its_cause(flag, cause, tmp_path, monkeypatch):
    monkeypatch.setenv("EMPTYCHAIR_HOME", str(tmp_path))
    ran = emptychair("new", "game", "--scenario", "short", "--play", "us", "--level", flag)
    assert ran.status == 2
    assert cause in ran.err


@pytest.mark.parametrize("level", ["best", 3, ["expert"]])
def test_step_names_a_bad_level(level):
    with pytest.raises(UserError, match=r"^level: "):
        step({"position": position(players=[]), "level": level}, SHELF)


def test_why_owns_up_to_a_special_activity_that_the_real_dice_left_idle():
    idle = 0
    for case in cases("operations")[:30]:
        reply = step({"position": case["position"], "level": "sharp", "dice": 1, "ties": "first"}, SHELF)
        why = reply["why"][0]["text"]
        done = {record["activity"] for record in reply["trace"] if record["kind"] == DeedDone.kind}
        assert "took a Pass" not in why
        if told := re.match(r"\w+ (took|chose) [\w ]+ with ([\w ]+)\.", why):
            idle += (is_idle := told[2] not in done)
            assert (told[1] == "chose") == why.endswith(f"the {told[2]} came to nothing.") == is_idle
    assert idle


def test_why_gives_the_gaps_between_choices_and_no_second_chance_to_win():
    options = [Option("a Train", 0.476), Option("a Sweep", 0.344)]
    said = [valued(option, options[0]) for option in options]
    assert said == ["A Train: the best", "A Sweep: about 13 points behind"]
    assert "about 13 points" in worth(options)
