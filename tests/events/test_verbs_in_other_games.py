"""The verbs know no game. Here a list of clauses runs over them in a made-up one, for a player and a bot."""

import pytest
from support.ridges import BOARD, HERDERS, RIDERS, Ridges

from emptychair.core.chance import Chance, Generator, ScriptedChance
from emptychair.core.questions import Recorded
from emptychair.core.trace import Trace
from emptychair.games.shelf import Shelf
from emptychair.rules.board import ACTIVE_SUPPORT
from emptychair.rules.events.lasting import values_in_force
from emptychair.rules.events.verbs import EventTurn
from emptychair.rules.purposes import PLACE_FORCES

FORD, MILL, PEAK = (BOARD.map.named(id) for id in ("ford", "mill", "peak"))


def carry_out(clauses, spaces, players=(), answers=()):
    """A clause is a verb with its arguments. `...` stands for the spaces that the clause before used."""
    rules, recorded, used = Ridges.stepper, Recorded(answers), None
    position = {"game": "ridges", "scenario": "year", "card": 1, "players": list(players), "spaces": spaces}
    tracks = {"hill_grain": 3, "vale_grain": 3}
    state = rules.read_position(position | {"sequence": {"eligible": ["hill", "vale"]}, "tracks": tracks})
    chance = ScriptedChance(3, "first", Chance(Generator(0), Trace()))
    play = rules.start_play(state, Shelf().pack(Ridges(), "crow"), chance, recorded)
    play.event = 1, "unshaded"
    turn = EventTurn(play.seat("hill"))
    for verb, *arguments in clauses:
        used = getattr(turn, verb)(*(used if one is ... else one for one in arguments))
    assert recorded.used == len(answers)
    return state, rules.write_position(state)


@pytest.mark.parametrize(("players", "answers"), [([], []), (["hill"], ["mill"])])
def test_the_same_clauses_serve_a_bot_and_a_player(players, answers):
    clauses = [
        ("place", 1, RIDERS, FORD | MILL),
        ("shift", 1, ..., ACTIVE_SUPPORT),
        ("remove", 2, HERDERS, ...),
        ("make_ineligible", "vale"),
        ("start_lasting",),
    ]
    state, after = carry_out(clauses, {"ford": {"riders": 1}, "mill": {"herders": 2}}, players, answers)
    assert after["spaces"] == {"ford": {"riders": 1}, "mill": {"riders": 1, "support": 1}}
    assert (after["sequence"]["forced_ineligible"], state.lasting) == (["vale"], ((1, "unshaded"),))


def test_a_player_replaces_and_then_moves_as_many_as_it_likes():
    clauses = [("replace", 1, HERDERS, RIDERS, MILL, PLACE_FORCES), ("relocate", RIDERS, ..., PEAK)]
    spaces = {"mill": {"riders": 1, "herders": 1}}
    _, after = carry_out(clauses, spaces, ["hill"], ["peak", {"riders": 2}])
    assert after["spaces"] == {"peak": {"riders": 2}}


def test_the_later_of_two_lasting_effects_wins_and_their_bans_add_up():
    effects = {
        (1, "shaded"): {"price": 2, "banned": ["muster"]},
        (2, "shaded"): {"price": 5, "banned": ["feast"]},
    }
    values = values_in_force([(2, "shaded"), (3, "shaded"), (1, "shaded")], effects, BOARD.cards)
    assert values == {"price": 2, "banned": {"feast": "Fair Day 2", "muster": "Fair Day 1"}}
