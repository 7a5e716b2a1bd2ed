"""A plan's answers change what a bot does, within the rules, and Why? says so."""

from random import Random

import pytest
from support.sittings import GAME
from support.tables import pack, position
from support.whole_games import check_legal

from emptychair.ahead.choices import plans_for, title_of
from emptychair.ahead.improving import other_answers
from emptychair.ahead.observation import Given, Observation, bot_in
from emptychair.bot.play.answers import Answer
from emptychair.bot.play.plans import Plan
from emptychair.bot.play.short_reasons import about_spaces
from emptychair.core.records import DeedDone
from emptychair.core.spaces import ANY_SPACE
from emptychair.core.trace import Trace, of_kind
from emptychair.games.fitl.board.pieces import ARVN_TROOPS, COIN_BASES, US_TROOPS
from emptychair.games.fitl.board.spaces import CASUALTIES, CITIES, INDEX
from emptychair.games.fitl.rulebook import RULEBOOK
from emptychair.lab.self_play import positions
from emptychair.rules.sequence.action import next_faction
from emptychair.rules.simulator import Log

TERROR = ("terror", "terror", 0)
GUERRILLAS = {id: {"vc_guerrillas_underground": 3} for id in ("hue", "binh-dinh", "pleiku-darlac")}
SECOND = {"eligible": ["vc"], "acted": [{"faction": "us", "action": "op_only"}]}


def seen(phase=None, **fields):
    return Observation(
        RULEBOOK, RULEBOOK.read_position(position(players=[], **fields)), None, pack(), phase=phase
    )


def plan_called(observation, faction, title):
    seat = observation.seat(faction)
    return next(plan for plan in plans_for(seat) if title_of(plan, seat) == title)


def terror_with(*answers):
    observation, trace = seen(spaces=GUERRILLAS, sequence=SECOND), Trace()
    plan = plan_called(observation, "vc", "a Limited Terror")._replace(answers=answers)
    observation.after("vc", plan, 0, trace)
    return [deed.space for deed in of_kind(DeedDone, trace.records)], trace.records


def why(space, trace):
    names = RULEBOOK.reporter.wording(RULEBOOK.board, trace).names
    return " ".join(because.text for because in about_spaces([space], trace, names))


def test_a_plan_takes_a_space_that_the_column_ranks_lower_and_why_owns_up():
    (printed,), _ = terror_with()
    taken, trace = terror_with(Answer(TERROR, "take", INDEX["pleiku-darlac"]))
    assert taken == ["pleiku-darlac"] != [printed]
    assert "It was the choice of its look ahead." in why("pleiku-darlac", trace)
    assert "Its look ahead preferred Pleiku" in why(printed, trace)


def test_a_plan_leaves_a_space_out_and_the_column_picks_among_the_rest():
    (printed,), _ = terror_with()
    (taken,), trace = terror_with(Answer(TERROR, "leave", 1 << INDEX[printed]))
    assert taken in GUERRILLAS.keys() - {printed}
    assert "Its look ahead leaves it out." in why(printed, trace)


def test_an_answer_that_the_rules_forbid_is_passed_over():
    assert terror_with(Answer(TERROR, "take", INDEX["saigon"]))[0] == terror_with()[0]


@pytest.mark.parametrize("seed", [1, 2])
def test_any_answers_leave_a_legal_position_and_no_special_activity_without_its_operation(seed):
    random = Random(seed)
    for match, _ in positions(RULEBOOK, pack(), "medium", seed):
        if not (faction := next_faction(match.state)):
            continue
        observation = Observation(RULEBOOK, match.state, match.deck, pack())
        plan = random.choice(plans_for(observation.seat(faction)))
        for sample in range(3):
            trace = Trace()
            play, silent = (
                observation.after(faction, plan, sample, trace),
                observation.after(faction, plan, sample),
            )
            check_legal(play.state)
            assert play.state.pieces == silent.state.pieces
            seat = bot_in(play, faction)
            turn, printed = (
                seat.facts.turn,
                bot_in(observation.after(faction, plan._replace(answers=()), sample), faction),
            )
            if plan.route and turn.has_used_special and printed.facts.turn.has_operated:
                assert (
                    turn.has_operated
                    or not turn.operation
                    or not any(map(turn.operation.legal, turn.operation.deeds))
                )
            others = list(other_answers(seat.last_planned, match.state.map))
            plan = plan._replace(answers=(*plan.answers, *random.sample(others, min(3, len(others)))))


def after_phase(phase, faction, activity, deeds, **fields):
    observation = seen(phase, card=125, **fields)
    observation.state.pile_round_card(())
    answers = [Answer((activity, deed, index), "leave", ANY_SPACE) for deed in deeds for index in range(9)]
    play = observation.sample(0)
    observation.advance(play, Given(faction, Plan("", answers=tuple(answers)), phase), 0)
    return play.state


def test_a_plan_cannot_leave_out_what_a_round_requires():
    spaces = {"saigon": {"us_troops": 2}, "binh-dinh": {"arvn_troops": 3}}
    state = after_phase("Redeploy", "arvn", "redeploy_troops", ["move"], spaces=spaces)
    assert not state.having(ARVN_TROOPS) & ~CITIES & ~state.having(COIN_BASES)
    fallen = {"us_troops": 2}
    state = after_phase(
        "Commitment", "us", "commitment", ["return", "place_troops"], spaces=spaces, casualties=fallen
    )
    assert (state.count(US_TROOPS, CASUALTIES), state.on_map(US_TROOPS)) == (0, 4)


def test_an_expert_chooses_spaces_and_its_moves_in_a_round_and_its_pivotal_event():
    trace = Trace()

    GAME.simulator.play("medium", pack(), 3, Log(trace), levels={"us": "expert", "vc": "expert"})
    in_round, planned = False, set()
    for record in trace.records:
        in_round = record.kind == "phase" or (in_round and record.kind != "turn")
        if getattr(record, "is_planned", False) or "saw no gain" in getattr(record, "reason", ""):
            planned.add(in_round)
    assert planned == {True, False}
    assert any(
        "looks ahead, and keeps its Pivotal Event" in getattr(one, "text", "") for one in trace.records
    )
