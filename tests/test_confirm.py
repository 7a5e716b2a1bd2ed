"""`confirm` in a request to `step`."""

from random import Random

from support.cases import cases, request
from support.sittings import GAME, SHELF

from emptychair.core.chance import Chance, Generator, ScriptedChance
from emptychair.core.questions import Recorded
from emptychair.core.trace import Trace
from emptychair.rules.bot.referees import ConfirmsSpaces
from emptychair.table.step import step

RALLY = {
    "dice": 4,
    "ties": "first",
    "position": {
        "game": "fitl",
        "scenario": "full",
        "card": 41,
        "next_card": 2,
        "us_policy": "jfk",
        "sequence": {"eligible": ["nva"]},
        "tracks": {"aid": 15, "patronage": 15, "trail": 1, "agitate_total": 2},
        "spaces": {"north-vietnam": {"nva_bases": 1}},
        "bot_deck": ["N", "P", "Q", "R", "S", "T"],
    },
}


class Confirming:
    def __init__(self, pick):
        self.pick, self.asked = pick, 0

    def answer(self, question):
        assert question.purpose == "confirm"
        self.asked += 1
        return self.pick(question.choices).id


def played(case, answers=None):
    """The position and the trace, with each pick put to `answers` if there are any."""
    stepper, trace = GAME.stepper, Trace()
    state = stepper.read_position(case["position"])
    trace.referee = answers and ConfirmsSpaces(answers)
    chance = ScriptedChance(case["dice"], case["ties"], Chance(Generator(0), trace))
    stepper.step(state, SHELF.pack(GAME), chance, Recorded())
    return stepper.write_position(state), trace.records


def recorded(operations, events, coups):
    wanted = {"operations": operations, "events": events, "coups": coups}
    every = {name: [case for case in cases(name) if not case["position"].get("players")] for name in wanted}
    return [
        request(case) for name, number in wanted.items() for case in Random(1).sample(every[name], number)
    ]


def test_agreeing_with_every_pick_gives_the_bots_own_turn_in_500_recorded_positions():
    agreeing = Confirming(lambda choices: choices[0])
    for case in recorded(280, 200, 20):
        assert played(case, agreeing) == played(case)
    assert agreeing.asked > 1000


def test_any_answers_leave_a_legal_position():
    anything = Confirming(Random(1).choice)
    for case in recorded(60, 130, 10):
        position, _ = played(case, anything)
        assert GAME.stepper.write_position(GAME.stepper.read_position(position)) == position


def picks(reply):
    return [record for record in reply["trace"] if record["kind"] == "pick"]


def test_each_space_is_put_first_with_the_bots_own_at_the_head_and_the_bot_goes_on_from_the_answer():
    own = picks(step(RALLY, SHELF))[0]["space"]
    asks = step(RALLY | {"confirm": True}, SHELF)["asks"]
    assert (asks["type"], asks["purpose"], asks["faction"]) == ("pick", "confirm", "nva")
    assert asks["choices"][0]["id"] == own

    answers = [other := asks["choices"][-1]["id"]]
    while "asks" in (reply := step(RALLY | {"confirm": True, "answers": answers}, SHELF)):
        answers.append(reply["asks"]["choices"][0]["id"])
    assert (picks(reply)[0]["space"], picks(reply)[0]["in_place_of"]) == (other, own)
    assert reply["position"]["spaces"][other] != RALLY["position"]["spaces"].get(other)
    assert any(why["about"] == other and "your choice" in why["text"] for why in reply["why"])
