"""Ridges, a made-up game with three spaces, two factions and one Operation, built from the shared engine."""

from pathlib import Path

from emptychair.bot.language.vocabulary import Term, Vocabulary
from emptychair.bot.pack.chart import CHART_TERMS
from emptychair.core.groups import count, kind, some
from emptychair.core.sequence import EVENT, LIMITED_OP, OP_ONLY, OP_SPECIAL
from emptychair.games.registry import Game
from emptychair.rules import state
from emptychair.rules.activity import Activity
from emptychair.rules.board import Board, Faction, Forces, Map, MapSpace, Piece, Track
from emptychair.rules.bot.seat import BotSeat
from emptychair.rules.cards import Card, Scenario
from emptychair.rules.deeds import Deed
from emptychair.rules.menu import DeedText, Menu
from emptychair.rules.player.seat import PlayerSeat
from emptychair.rules.purposes import PLACE_FORCES
from emptychair.rules.rulebook import Rulebook
from emptychair.rules.sequence.round import Round
from emptychair.rules.simulator import Faction as Side
from emptychair.rules.simulator import Simulator
from emptychair.rules.tabletop.edition import Edition
from emptychair.rules.tabletop.tabletop import Tabletop
from emptychair.rules.tabletop.viewer import Viewer

RIDERS, HERDERS = kind(0), kind(1)
ORDERS = ("hill", "vale"), ("vale", "hill")
EVENTS = {number: Card(number, f"Fair Day {number}", ORDERS[number % 2]) for number in range(1, 9)}
SUMMARY = "The faction places a piece."

BOARD = Board(
    game="ridges",
    map=Map(
        {
            "ford": MapSpace("Ford", ["mill"], 1),
            "mill": MapSpace("Mill", ["ford", "peak"], 2),
            "peak": MapSpace("Peak", ["mill"], 1),
        },
        boxes={},
    ),
    forces=Forces(
        {RIDERS: Piece("riders", "Rider", in_box=9), HERDERS: Piece("herders", "Herder", in_box=9)}
    ),
    factions={
        "hill": Faction("Hill", RIDERS, "Population held", 3, "hill_grain", pass_gain=1),
        "vale": Faction("Vale", HERDERS, "Population held", 3, "vale_grain", pass_gain=1),
    },
    tracks={"hill_grain": Track("Hill Grain", 9), "vale_grain": Track("Vale Grain", 9)},
    cards=EVENTS | {9: Card(9, "First Frost"), 10: Card(10, "Deep Snow")},
    scenarios={"year": Scenario(2, 3, {"spaces": {}, "tracks": {"hill_grain": 3, "vale_grain": 3}})},
    replies={EVENT: (OP_SPECIAL,), OP_ONLY: (LIMITED_OP,), OP_SPECIAL: (LIMITED_OP, EVENT)},
    round_name="Winter",
)


class State(state.State):
    def score(self, faction):
        own = BOARD.factions[faction].pieces
        held = (space for space in range(3) if self.count(own, space) > self.count(~own, space))
        return sum(BOARD.map.population[space] for space in held)


class Muster(Activity):
    name, title, factions = "muster", "Muster", ("hill", "vale")

    def list_deeds(self):
        return {"place": Deed(self._sites, self._place, price=1)}

    def _sites(self):
        return BOARD.map.everywhere if self.state.available(self.own) else 0

    def _place(self, space):
        self.state.place(some(1, self.own), space)


class MusterMenu(Menu, of=Muster):
    deeds = {"place": DeedText("Place a piece", "a piece in Available")}


def play_event(seat, card, side):
    space = seat.space(BOARD.map.everywhere, PLACE_FORCES)
    seat.place(some(1, BOARD.factions[seat.faction].pieces), space)


def harvest(play):
    for faction in BOARD.factions:
        play.state.add_resources(faction, 2)


class Player(PlayerSeat):
    operations = (Muster,)

    def event_summary(self, card, side):
        return SUMMARY

    def play_event(self, side):
        play_event(self, self.state.card, side)


class Bot(BotSeat):
    activities = {"muster": Muster}


class Rules(Rulebook):
    board, state_kind, player_seat, bot_seat = BOARD, State, Player, Bot
    round = Round({"Harvest": harvest}, last_stops_after="Harvest")
    play_event = staticmethod(play_event)


class Looks(Viewer):
    summaries = {(number, "unshaded"): SUMMARY for number in EVENTS}


class Ridges(Game):
    id, title, default_pack, scenarios = "ridges", "Ridges", "crow", ("year",)
    folder = Path(__file__).parent
    vocabulary = Vocabulary(
        game="ridges",
        factions=tuple(BOARD.factions),
        terms={
            **CHART_TERMS,
            "own_pieces": Term("own pieces", lambda c, _, held: count(held, c.own), spatial=True),
        },
        pieces=BOARD.forces.by_id,
        activities={"muster": ("place",)},
    )
    stepper = Rules()
    tabletop = Tabletop(Edition(stepper, Looks(BOARD)))
    simulator = Simulator(stepper, {id: Side(side.name, "#555", ()) for id, side in BOARD.factions.items()})
