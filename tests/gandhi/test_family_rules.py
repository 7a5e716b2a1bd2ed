"""The rules that the family's booklets share, each played on a board by a bot made for the purpose."""

import pytest
import tomli_w
from support.guided import GANDHI, Script

from emptychair.core.chance import Chance, Generator, ScriptedChance
from emptychair.core.records import Acted, ActivationRoll, BotCard, DeedDone
from emptychair.core.trace import Trace, of_kind
from emptychair.games.gandhi.rulebook import rulebook_of
from emptychair.rules.sequence.action import act

FACTIONS = ["revolutionaries", "raj", "congress", "league"]
TRACKS = {"restraint": 3, "unity": 3, "crisis": 0, "programme": 0}
RULINGS = {"assumptions": {"ruling": "yes", "map": "yes"}}
HIDDEN = {id: {"underground_guerrillas": 1} for id in ("assam", "bihar", "punjab", "sind")}
UNREST = {"do": "unrest", "limit": 1}


def card(*nodes, faction="revolutionaries"):
    return {"faction": faction, "activation": 3, "front": list(nodes), "back": [{"go": "draw"}]}


def unrest(*steps):
    """A card whose Operation has these steps."""
    mine = {"activity": "unrest", "roll": True, "steps": list(steps)}
    return {"cards": {"A": card({"operation": "mine"})}, "instructions": {"revolutionaries": {"mine": mine}}}


def event(*options):
    side = [{"clauses": clauses} for clauses in options]
    top = {"order": FACTIONS, "critical": [], "other_side": [], "unshaded": side, "shaded": side}
    return {"event_cards": {"1": top}}


def chart(*actions):
    return {"chart": {"first": [{"action": action} for action in actions]}}


class Game:
    """The bot deck has only the cards given, in their order. A tie goes to the first space by name."""

    def __init__(self, path, entries, spaces, *, dice=(), players=(), faction="revolutionaries"):
        whole = {"format": 2, "extends": "understudy", "rulings": RULINGS} | event([{"do": "eligible"}])
        path.write_text(tomli_w.dumps(whole | entries), encoding="utf-8")
        pack = GANDHI.load_pack(str(path), GANDHI.shipped_packs())
        self.rulebook = rulebook_of(pack)
        position = {"game": "gandhi", "scenario": "short", "card": 1, "sequence": {"eligible": FACTIONS}}
        position |= {"spaces": spaces, "players": list(players), "bot_deck": list(entries.get("cards", ()))}
        self.state = self.rulebook.read_position(position | {"tracks": TRACKS | {"raj_resources": 9}})
        chance = ScriptedChance(list(dice), "first", Chance(Generator(0), Trace()))
        self._records = chance.trace.records
        self.bot = self.rulebook.start_play(self.state, pack, chance, Script()).seat(faction)

    def operate(self, **terms):
        self.bot.operate(self.bot.new_turn(**terms))
        return self

    def play_event(self):
        self.bot.play_event("unshaded")
        return self

    def take_turn(self):
        act(self.bot, lambda seat, _, side: seat.play_event(side))
        return of_kind(Acted, self._records)[-1].action

    def holding(self, kind):
        spaces = self.rulebook.write_position(self.state)["spaces"]
        return {id: held[kind] for id, held in spaces.items() if held.get(kind)}

    @property
    def deeds(self):
        return [(one.deed, one.space) for one in of_kind(DeedDone, self._records)]

    @property
    def rolls(self):
        return [one.roll for one in of_kind(ActivationRoll, self._records)]

    @property
    def drawn(self):
        return [one.card for one in of_kind(BotCard, self._records) if one.side == "front"]


@pytest.fixture
def game(tmp_path):
    return lambda *args, **terms: Game(tmp_path / "mine.toml", *args, **terms)


def test_a_starred_step_needs_no_roll_and_leaves_none_owed(game):
    played = game(unrest(UNREST | {"mark": "star"}, UNREST, UNREST | {"mark": "star"}), HIDDEN).operate()
    assert (list(played.holding("unrest")), played.rolls) == (["assam", "bihar", "punjab"], [])


def test_a_starred_step_is_carried_out_after_a_failed_roll(game):
    steps = unrest({"do": "unrest"}, UNREST | {"mark": "star", "where": "muslim"})
    played = game(steps, HIDDEN, dice=[3]).operate()
    assert (list(played.holding("unrest")), played.rolls) == (["assam", "punjab"], [3])


def test_a_starred_step_is_carried_out_in_the_one_space_of_a_limited_operation(game):
    steps = [{"do": "troops", "count": 1}, {"do": "sepoys", "count": 1, "mark": "star"}]
    entries = {"cards": {"A": card({"operation": "mine"}, faction="raj")}}
    entries["instructions"] = {"raj": {"mine": {"activity": "deploy", "roll": True, "steps": steps}}}
    played = game(entries, {}, faction="raj").operate(limited=True)
    assert played.holding("troops") == played.holding("sepoys") == {"bombay": 1}


def test_no_roll_follows_a_white_numeral(game):
    played = game(unrest(UNREST | {"mark": "white"}, UNREST, UNREST), HIDDEN, dice=[1]).operate()
    assert (list(played.holding("unrest")), played.rolls) == (["assam", "bihar"], [1])


def test_an_earlier_failure_stops_a_white_numeral(game):
    played = game(unrest(UNREST, UNREST, UNREST | {"mark": "white"}), HIDDEN, dice=[2]).operate()
    assert (list(played.holding("unrest")), played.rolls) == (["assam"], [2])


def test_a_special_activity_whose_operation_has_no_space_means_a_new_card(game):
    cards = {"A": card({"special": "go_underground"}, {"operation": "attack"})}
    cards["B"] = card({"operation": "unrest"})
    spaces = {"assam": {"active_guerrillas": 1}, "bihar": {"underground_guerrillas": 1}}
    played = game({"cards": cards}, spaces, dice=[1]).operate(special=True)
    assert (played.drawn, played.deeds) == (["A", "B"], [("unrest", "bihar")])


@pytest.mark.parametrize(("rows", "action"), [(["op_special", "event"], "event"), (["op_special"], "pass")])
def test_when_every_card_fails_the_bot_takes_the_charts_next_row_or_passes(game, rows, action):
    cards = {name: card({"operation": "attack"}) for name in "ABCDEF"}
    played = game({"cards": cards} | chart(*rows), HIDDEN)
    assert (played.take_turn(), played.drawn) == (action, list("ABCDEF"))


def test_the_deck_is_not_shuffled_when_it_has_been_gone_through_but_is_at_a_reset(game):
    played = game({"cards": {name: card({"operation": "attack"}) for name in "ABCDEF"}}, HIDDEN).operate()
    deck = played.state.bot_deck
    assert "".join(deck) in "ABCDEF" * 2
    played.rulebook.round.play_phase(played.bot.play, "Reset")
    assert sorted(played.state.bot_deck) == sorted(deck)
    assert "".join(played.state.bot_deck) not in "ABCDEF" * 2


def test_an_earlier_destination_is_no_origin(game):
    """Punjab has Guerrillas to spare, and they are the only ones next to Northwest Frontier."""
    goal = {"do": "move", "moves": "near", "limit": 1, "at_most": 1}
    steps = [goal | {"where": "total_support == 2"}, goal | {"where": "total_support == 1"}]
    entries = {"cards": {"A": card({"operation": "mine"})}}
    entries["instructions"] = {"revolutionaries": {"mine": {"activity": "march", "steps": steps}}}
    entries["moves"] = {"near": {"origin_column": [], "move": {"all": {"says": "One", "at_most": 1}}}}
    spaces = {"punjab": {"active_guerrillas": 3, "support": 1}, "northwest-frontier": {"support": 1}}
    played = game(entries, spaces | {"delhi": {"active_guerrillas": 1}}).operate()
    assert played.holding("active_guerrillas") == {"punjab": 4}


def test_its_own_pieces_go_one_at_a_time_from_the_space_with_most(game):
    spaces = {"assam": {"troops": 1}, "bihar": {"troops": 3}, "punjab": {"troops": 4}}
    entries = event([{"do": "remove", "pieces": "troops", "count": 3}])
    played = game(entries, spaces, faction="raj").play_event()
    assert played.holding("troops") == {"assam": 1, "bihar": 2, "punjab": 2}


def test_its_own_pieces_go_in_the_reverse_of_its_piece_priorities(game):
    """The Raj places Troops before Sepoys."""
    entries = event([{"do": "remove", "pieces": "cubes", "count": 3}])
    played = game(entries, {"bihar": {"troops": 2, "sepoys": 2}}, faction="raj").play_event()
    assert (played.holding("troops"), played.holding("sepoys")) == ({"bihar": 1}, {})


@pytest.mark.parametrize(("player", "spared"), [("congress", "league"), ("league", "congress")])
def test_a_players_pieces_are_removed_first(game, player, spared):
    entries = event([{"do": "remove", "pieces": "activists", "count": 1}])
    spaces = {"bihar": {"congress_activists": 1, "league_activists": 1}}
    played = game(entries, spaces, faction="raj", players=[player]).play_event()
    assert played.holding(f"{player}_activists") == {}
    assert played.holding(f"{spared}_activists") == {"bihar": 1}


@pytest.mark.parametrize("step", [1, -1])
def test_of_several_useful_effects_the_one_with_the_leftmost_column_is_taken(game, step):
    """The Raj's table has Place cubes to the left of Remove Unrest."""
    options = [[{"do": "unmark", "marker": "unrest"}], [{"do": "place", "pieces": "troops"}]][::step]
    played = game(event(*options), {"bihar": {"unrest": 1}}, faction="raj").play_event()
    assert (played.holding("unrest"), sum(played.holding("troops").values())) == ({"bihar": 1}, 1)


@pytest.mark.parametrize(("step", "is_effective"), [(1, True), (-1, False)])
def test_a_track_counts_toward_effectiveness(game, step, is_effective):
    played = game(event([{"do": "track", "track": "restraint", "count": step}]), {}, faction="raj")
    assert played.bot.is_event_effective() is is_effective


def test_a_free_operation_draws_until_a_card_has_it_and_makes_no_rolls(game):
    entries = unrest({"do": "unrest"}) | event([{"do": "free", "activity": "unrest"}])
    entries["cards"] = {"Z": card({"operation": "rally"})} | entries["cards"]
    played = game(entries, HIDDEN).play_event()
    assert (list(played.holding("unrest")), played.rolls) == (list(HIDDEN), [])
    assert played.state.bot_deck == ["Z", "A"]
    assert played.drawn[-1] == "A"


@pytest.mark.parametrize("faction", ["revolutionaries", "congress"])
def test_a_free_operation_of_the_bots_own_choice_makes_no_rolls(game, faction):
    mine = {"activity": "rally", "roll": True, "steps": [{"do": "place", "limit": 3}]}
    entries = event([{"do": "free"}]) | {"rulings": RULINGS | {"bots": {"spaces": "roll"}}}
    entries["cards"] = {"A": card({"operation": "mine"}, faction=faction)}
    played = game(entries | {"instructions": {faction: {"mine": mine}}}, {}, faction=faction, dice=[1])
    assert (len(played.play_event().deeds), played.rolls) == (3, [])


def test_a_special_activity_is_not_done_if_no_space_fits_the_steps_of_its_operation(game):
    entries = unrest(UNREST | {"where": "city"})
    entries["cards"] = {"A": card({"special": "go_underground"}, {"operation": "mine"})}
    assert game(entries, HIDDEN | {"orissa": {"active_guerrillas": 1}}).operate(special=True).deeds == []


def test_an_events_number_of_spaces_for_an_operation_does_not_widen_its_special_activity(game):
    entries = unrest(UNREST) | event([{"do": "free", "special": True, "spaces": 2}])
    entries["cards"] = {"A": card({"special": "infiltrate"}, {"operation": "mine"})}
    spaces = {id: {"underground_guerrillas": 1, "sepoys": 1} for id in HIDDEN}
    assert [deed for deed, _ in game(entries, spaces).play_event().deeds] == ["replace", "unrest"]
