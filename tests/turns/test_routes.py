"""The legal moves that a question offers as data: each can be made, for exactly the price shown."""

from random import Random

import pytest
from rules.shorthand import VC_HIDDEN, asked_in_turn, take_turn
from support.random_player import RandomPlayer
from support.sittings import adopt
from support.tables import position, question_after, run

from emptychair.core.errors import UserError
from emptychair.core.questions import Move, Pick
from emptychair.games.fitl.board.scenarios import SCENARIOS
from emptychair.games.fitl.coup.commitment import commitment_phase
from emptychair.games.shelf import Shelf
from emptychair.table.saves.store import Store
from emptychair.table.step import step

SHELF = Shelf()
KIEN_GIANG = "kien-giang-an-xuyen"


def move(origin, destination, **pieces):
    return Move(origin, destination, pieces or None).to_answer()


def test_a_march_along_the_trail_shows_its_exact_price_from_each_origin():
    start = position({"north-vietnam": {"nva_troops": 1}, "sihanoukville": {"nva_troops": 1}})
    question = asked_in_turn("nva", start, ["march"])
    costs = {route.origin: route.costs[KIEN_GIANG] for route in question.routes}
    assert costs == {"north-vietnam": "6", "sihanoukville": "1"}
    choice = next(choice for choice in question.choices if choice.id == KIEN_GIANG)
    assert (choice.note, choice.cost, choice.is_move) == ("costs 1 to 6", "1–6", True)
    after = take_turn("nva", start, ["march", move("north-vietnam", KIEN_GIANG), "done"])
    assert after["tracks"]["nva_resources"] == 20 - 6


def first_steps(question):
    """Each way to begin a deed with one tap, and the cost that is shown for it."""
    for route in question.routes:
        one = {next(iter(route.pool)): 1}
        yield from (([move(route.origin, to, **one)], cost) for to, cost in route.costs.items())
    for choice in question.choices:
        for answers, deed in [([choice.id, then.id], then) for then in choice.then] or [
            ([choice.id], choice)
        ]:
            if choice.is_space and not deed.is_move:
                if deed.cost.endswith(" a step"):
                    yield answers + ([1] if deed.asks else []), deed.cost.split()[0]
                else:
                    yield answers, deed.cost


@pytest.mark.parametrize(
    ("faction", "operation", "trail"),
    [("nva", "march", 2), ("nva", "march", 4), ("vc", "march", 2), ("vc", "rally", 2), ("vc", "terror", 2)]
    + [(faction, name, 2) for faction in ("us", "arvn") for name in ("train", "patrol", "sweep", "assault")],
)
def test_every_price_shown_is_the_price_taken(faction, operation, trail):
    spaces = SCENARIOS["medium"].set_up["spaces"] | {
        "hue": {"us_troops": 1, "arvn_troops": 6, "nva_troops": 3}
    }
    start = position(spaces, sequence={"eligible": [faction]}, tracks={"trail": trail})
    purse = "arvn_resources" if faction == "us" else f"{faction}_resources"
    random, answers, checked = Random(trail), [operation], 0

    def funds(answers):
        reply = step({"position": start, "answers": answers, "dice": 1}, SHELF)
        return reply["position"]["tracks"][purse], reply.get("asks")

    for _ in range(3):
        question, (before, _) = asked_in_turn(faction, start, answers), funds(answers)
        taps = list(first_steps(question))
        if not taps:
            break
        for tap, cost in random.sample(taps, min(4, len(taps))):
            after, asks = funds(answers + tap)
            is_transfer = "transfer" in tap
            assert before - after == (int(cost) if cost.isdecimal() else 0) or is_transfer, (tap, cost)
            checked += 1
        answers += tap
        while asks and asks["purpose"] != operation:
            answers.append(RandomPlayer(0).answer(asked_in_turn(faction, start, answers)))
            asks = funds(answers)[1]
        if not asks:
            break
    assert checked


def test_a_commitment_is_three_whole_moves():
    start = position({"hue": {"us_troops": 4}, "kontum": {"arvn_police": 1}})
    moves = [
        move("available", "saigon", us_troops=3, us_bases=1),
        move("available", "kontum", us_troops=3),
        move("hue", "available", us_troops=2),
    ]
    after = run(start, commitment_phase, [*moves, "done"])
    assert after["spaces"] == {
        "hue": {"us_troops": 2},
        "kontum": {"us_troops": 3, "arvn_police": 1},
        "saigon": {"us_troops": 3, "us_bases": 1},
    }
    left = question_after(start, commitment_phase, moves)
    assert {route.most for route in left.routes if "us_troops" in route.pool} == {2}


def test_casualties_return_to_the_map_by_a_route():
    start = position(casualties={"us_troops": 3})
    (route,) = question_after(start, commitment_phase).routes
    assert (route.origin, route.pool) == ("casualties", {"us_troops": 2})
    assert run(start, commitment_phase, [move("casualties", "saigon"), "done"])["spaces"] == {
        "saigon": {"us_troops": 2}
    }


def test_a_rally_places_from_available_up_to_each_spaces_own_limit():
    start = position({"tay-ninh": {"vc_bases": 1}})
    routes = asked_in_turn("vc", start, ["rally"]).routes
    assert {route.most: "tay-ninh" in route.destinations for route in routes} == {1: False, 3: True}
    after = take_turn("vc", start, ["rally", move("available", "tay-ninh"), "done"])
    assert (after["spaces"]["tay-ninh"][VC_HIDDEN], after["tracks"]["vc_resources"]) == (3, 19)


def test_a_route_previews_control_and_what_is_seen():
    start = position({"hue": {"arvn_police": 2, "support": 1}, "quang-tri-thua-thien": {VC_HIDDEN: 2}})
    (route,) = asked_in_turn("vc", start, ["march"]).routes
    assert route.details == {"hue": "Guerrillas turn Active, No Control"}


def test_a_route_says_when_leaving_would_give_up_control():
    start = position({"hue": {"nva_troops": 2}, "tay-ninh": {"nva_troops": 2, "nva_bases": 1}})
    routes = asked_in_turn("nva", start, ["march"]).routes
    assert {route.origin: route.leaves for route in routes} == {"hue": "No Control", "tay-ninh": ""}


def test_a_deed_carries_the_question_that_it_leads_to():
    start = position({"hue": {"arvn_troops": 1, "arvn_police": 1}})
    hue = next(choice for choice in asked_in_turn("arvn", start, ["train"]).choices if choice.id == "hue")
    pacify = next(deed for deed in hue.then if deed.id == "pacify")
    assert (pacify.cost, pacify.asks.details) == ("3 a step", ("Passive Support", "Active Support"))
    assert pacify.asks == asked_in_turn("arvn", start, ["train", "hue", "pacify"])


@pytest.fixture
def training(tmp_path):
    store = Store(tmp_path)
    table = adopt(store, position(sequence={"eligible": ["arvn"]}))
    table.answer("train", "hue", "cubes", {"arvn_police": 2})
    yield table
    store.close()


@pytest.mark.parametrize(
    "wrong",
    [
        Move("available", "saigon", {"arvn_police": 1, "rangers_underground": 1}),
        Move("available", "saigon", {"arvn_police": 7}),
        Move("available", "saigon", {"us_troops": 1}),
        Move("available", "saigon", {"arvn_police": 0}),
        Move("available", "saigon"),
        Move("available", "hue", {"arvn_police": 1}),
        Move("hue", "saigon"),
    ],
)
def test_a_move_that_the_routes_do_not_allow_is_refused_and_the_turn_stands(training, wrong):
    before = training.view().question
    with pytest.raises(UserError):
        training.move(wrong)
    assert training.view().question == before


def test_one_undo_takes_back_a_space_with_its_deed_and_its_pieces(training):
    training.undo(in_pairs=True)
    question = training.view().question
    assert isinstance(question, Pick)
    assert question.prompt.startswith("Train: where? (30 Resources")
