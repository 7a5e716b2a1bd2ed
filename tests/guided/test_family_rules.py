"""The rules that the family's booklets share, each played with no board by a bot made for the purpose."""

import pytest
import tomli_w
from support.guided import Script

from emptychair.core.records import Acted, ActivationRoll, BotCard, Told
from emptychair.core.trace import of_kind
from emptychair.games.guided.game import GuidedGame

GAME = GuidedGame()
SPACES = ("cove", "harbour", "market", "marsh")
FACTIONS = {"smugglers": "Smugglers", "watch": "Watch"}
LAND = {"says": "Land", "legal": "true", "limit": 1}
SECOND_TO_ACT = {"eligible": ["smugglers"], "acted": [{"faction": "watch", "action": "op_only"}]}


def card(*nodes):
    return {"faction": "smugglers", "activation": 3, "front": list(nodes), "back": [{"go": "draw"}]}


def landing(*steps):
    """A card whose Operation has these steps."""
    mine = {"title": "Land", "roll": True, "steps": list(steps)}
    return {"cards": {"C": card({"operation": "mine"})}, "instructions": {"smugglers": {"mine": mine}}}


def event(*options):
    """An Event that the Smugglers play, whatever it does."""
    top = {"order": list(FACTIONS), "critical": [], "shaded": [{"clauses": clauses} for clauses in options]}
    return {"event_cards": {"Tide": top}} | chart("event")


def chart(*actions):
    return {"chart": {"first": [{"action": action} for action in actions]}}


class Turn:
    """The next step of Lanterns, with only the Smugglers' cards that are given. Ties go to the first."""

    def __init__(self, path, entries, *answers, dice=(), cargo=(0, 0, 0, 0), **fields):
        cards = entries.get("cards", {"C": card({"operation": "land"})})
        whole = {"format": 2, "extends": "lanterns"} | chart("op_special") | entries
        path.write_text(tomli_w.dumps(whole | {"cards": {"A": False} | cards}), encoding="utf-8")
        pack, script = GAME.load_pack(str(path), GAME.shipped_packs()), Script(*answers)
        position = {"game": "guided", "factions": FACTIONS, "eligible": list(FACTIONS), "cards_played": 1}
        position |= {"card": {"title": "Tide", "order": list(FACTIONS)}, "bot_deck": ["B", *cards]}
        position["spaces"] = {id: {"lit": 0, "cargo": held} for id, held in zip(SPACES, cargo, strict=True)}
        snapshot = GAME.tabletop.checked(position | {"tracks": {"alarm": 2}} | fields, pack)
        outcome = GAME.tabletop.play(snapshot, pack, script, list(dice), "first")
        assert not script.left
        self.question, self.position = outcome.question, GAME.tabletop.position(outcome.snapshot)
        self.told = [(one.space, one.text) for one in of_kind(Told, outcome.trace)]
        self.spaces = [space for space, _ in self.told if space]
        self.rolls = [one.roll for one in of_kind(ActivationRoll, outcome.trace)]
        self.drawn = [one.card for one in of_kind(BotCard, outcome.trace) if one.side == "front"]
        self.actions = [one.action for one in of_kind(Acted, outcome.trace)]


@pytest.fixture
def turn(tmp_path):
    return lambda *args, **terms: Turn(tmp_path / "mine.toml", *args, **terms)


STAR = LAND | {"says": "Signal", "mark": "star", "where": "wealth == 3"}


def test_a_starred_step_needs_no_roll(turn):
    played = turn(landing(LAND, STAR))
    assert (played.told, played.rolls) == ([("cove", "Land"), ("harbour", "Signal")], [])


def test_a_starred_step_is_carried_out_after_a_failed_roll(turn):
    played = turn(landing(LAND, LAND, STAR), dice=[3])
    assert (played.told, played.rolls) == ([("cove", "Land"), ("harbour", "Signal")], [3])


def test_a_starred_step_is_carried_out_in_the_one_space_of_a_limited_operation(turn):
    played = turn(landing(LAND | {"where": "not coastal"}, LAND, STAR), **SECOND_TO_ACT)
    assert (played.actions, played.told) == (["limited_op"], [("market", "Land"), ("market", "Signal")])


@pytest.mark.parametrize(("roll", "alarm"), [(1, 3), (6, 4)])
def test_an_instructions_effects_count_the_spaces_that_it_selected(turn, roll, alarm):
    entries = landing(LAND, LAND)
    entries["instructions"]["smugglers"]["mine"]["effects"] = {"alarm": "alarm + spaces_selected"}
    assert turn(entries, dice=[roll]).position["tracks"]["alarm"] == alarm


@pytest.mark.parametrize("name", ["Land", "mine"])
def test_a_special_activity_that_begins_its_operation_leaves_a_roll_owed(turn, name):
    entries = landing(LAND)
    signal = {"title": "Signal", "during": name, "steps": [LAND | {"says": "Signal"}]}
    entries["instructions"]["smugglers"]["signal"] = signal
    played = turn(entries | {"cards": {"C": card({"special": "signal"}, {"operation": "mine"})}}, dice=[1])
    assert (played.told, played.rolls) == ([("cove", "Signal")], [1])


def test_a_space_that_is_not_listed_counts_toward_the_operation_that_it_began(turn):
    entries = landing(LAND | {"limit": 3})
    mine = entries["instructions"]["smugglers"]
    mine["mine"] |= {"limit": 2, "roll": False}
    mine["signal"] = {"title": "Signal", "during": "Land", "steps": [LAND | {"says": "Signal"}]}
    entries["cards"] = {"C": card({"special": "signal"}, {"operation": "mine"})}
    entries["spaces"] = dict.fromkeys(map(str.title, SPACES), False)
    played = turn(entries, "!elsewhere", "!elsewhere", spaces={})
    assert ([text for _, text in played.told], played.question) == (["Signal", "Land"], None)


def test_no_roll_follows_a_white_numeral(turn):
    played = turn(landing(LAND | {"mark": "white"}, LAND, LAND), dice=[1])
    assert (played.spaces, played.rolls) == (["cove", "harbour"], [1])


def test_an_earlier_failure_stops_a_white_numeral(turn):
    played = turn(landing(LAND, LAND, LAND | {"mark": "white"}), dice=[2])
    assert (played.spaces, played.rolls) == (["cove"], [2])


@pytest.mark.parametrize("lack", [{"legal": "lit"}, {"where": "lit"}, {"when": "alarm > 2"}])
def test_a_special_activity_whose_operation_has_no_space_means_a_new_card(turn, lack):
    entries = landing(LAND | lack)
    entries["instructions"]["smugglers"]["signal"] = {"title": "Signal", "steps": [LAND | {"says": "Signal"}]}
    entries["cards"] = {"C": card({"special": "signal"}, {"operation": "mine"})}
    entries["cards"]["D"] = card({"operation": "land"})
    played = turn(entries, dice=[1])
    assert (played.drawn, played.spaces) == (["C", "D"], ["harbour"])
    assert "Signal" not in dict(played.told).values()


@pytest.mark.parametrize(("rows", "action"), [(["op_special", "event"], "event"), (["op_special"], "pass")])
def test_when_every_card_fails_the_bot_takes_the_charts_next_row_or_passes(turn, rows, action):
    entries = landing(LAND | {"legal": "lit"}) | event([{"do": "eligible"}]) | chart(*rows)
    played = turn(entries | {"cards": {name: card({"operation": "mine"}) for name in "CDEFGH"}})
    assert (played.actions, played.drawn) == ([action], list("CDEFGH"))


def test_the_deck_is_not_shuffled_when_it_has_been_gone_through_but_is_after_a_round(turn):
    entries = landing(LAND | {"legal": "lit"})
    entries["cards"] = {name: card({"operation": "mine"}) for name in "CDEFGH"}
    assert "".join(turn(entries).position["bot_deck"]) in "BCDEFGH" * 2
    deck = turn(entries, "!done", card={"title": "Dawn", "is_round": True}).position["bot_deck"]
    assert sorted(deck) == list("BCDEFGH")
    assert "".join(deck) not in "BCDEFGH" * 2


ROW = {"says": "Row here", "legal": "true", "moves": "boats"}
BOATS = {"moves": {"boats": {"origin_column": [], "move": {"all": {"says": "Every boat"}}}}}


def offered(question):
    return [choice.id for choice in question.choices if choice.is_space]


def test_an_earlier_destination_is_no_origin(turn):
    played = turn(landing(ROW) | BOATS, "marsh", "!none", dice=[6])
    assert played.question.prompt.startswith("Origin for Harbour")
    assert offered(played.question) == ["market", "marsh"]


def test_a_space_that_was_selected_but_got_no_move_is_still_an_origin(turn):
    played = turn(landing(LAND, ROW) | BOATS, dice=[6])
    assert played.question.prompt.startswith("Origin for Harbour")
    assert offered(played.question) == ["cove", "market", "marsh"]


def test_a_destination_that_gets_nothing_costs_no_roll_and_is_still_an_origin(turn):
    played = turn(landing(ROW) | BOATS, "!none")
    assert played.question.prompt.startswith("Origin for Harbour")
    assert (played.rolls, offered(played.question)) == ([], ["cove", "market", "marsh"])


def test_a_destination_that_gets_nothing_does_not_use_up_a_limited_operation(turn):
    played = turn(landing(ROW) | BOATS, "!none", "marsh", "!none", **SECOND_TO_ACT)
    assert (played.actions, played.spaces) == (["limited_op"], ["harbour", "marsh"])


@pytest.mark.parametrize("step", [1, -1])
def test_of_several_useful_effects_the_one_with_the_leftmost_column_is_taken(turn, step):
    names = ["Hide", "Bribe"]
    entries = event(*([{"do": "change", "says": name, "column": name}] for name in names[::step]))
    entries["columns"] = {"smugglers": {"Hide": [{"most": "cargo"}], "Bribe": [{"most": "wealth"}]}}
    entries["effective"] = {"smugglers": {"says": "Either", "counts": dict.fromkeys(names[::-1], "true")}}
    assert turn(entries, cargo=(0, 0, 0, 2)).told == [("marsh", "Hide")]


def with_a_free_operation(**parts):
    """The first card has another Operation, and the second has Land, which raises the Alarm."""
    entries = landing(LAND | {"limit": 3}) | event([{"do": "free", **parts}])
    instructions = entries["instructions"]["smugglers"]
    instructions["mine"]["effects"] = {"alarm": "alarm + 1"}
    instructions["wait"] = {"title": "Wait", "roll": True, "steps": [LAND | {"says": "Wait", "limit": 2}]}
    return entries | {"cards": {"D": card({"operation": "wait"})} | entries["cards"]}


def test_a_free_operation_draws_until_a_card_has_it_and_makes_no_rolls(turn):
    played = turn(with_a_free_operation(activity="land"))
    assert (played.drawn[-1], played.spaces, played.rolls) == ("C", ["cove", "harbour", "market"], [])
    assert (played.actions, played.position["tracks"]) == (["event"], {"alarm": 3})


def test_a_free_operation_of_the_bots_own_choice_is_its_next_cards_and_makes_no_rolls(turn):
    played = turn(with_a_free_operation())
    assert (played.drawn, played.spaces, played.rolls) == (["D"], ["cove", "harbour"], [])


def test_a_free_operation_keeps_to_the_events_number_of_spaces(turn):
    assert turn(with_a_free_operation(activity="land", spaces=1)).spaces == ["cove"]


def test_a_free_operation_that_is_bound_to_some_spaces_is_left_to_the_owner_with_its_rule(turn):
    played = turn(with_a_free_operation(activity="land", where="not coastal"))
    assert played.spaces == []
    assert played.told[-1][1].startswith("Draw until a card has that Operation")


def test_a_free_operation_that_may_be_on_a_card_in_the_box_does_not_hold_up_the_rest_of_the_event(turn):
    entries = with_a_free_operation() | event([{"do": "free", "activity": "land"}, {"do": "eligible"}])
    played = turn(entries | {"factions": {"smugglers": {"cards": 6}}})
    assert (played.spaces, played.position["stay_eligible"]) == ([], ["smugglers"])
