"""The practice game, and the Understudy in any seat."""

import pytest
from support import stand_in
from support.gandhi_tables import act, lay_out, prompt, start, until_asked
from support.guided import GANDHI
from support.sittings import position_of

from emptychair.bot.pack.outline import row_line
from emptychair.core.errors import UserError
from emptychair.core.groups import split
from emptychair.core.records import Assumed, BotCard, Note
from emptychair.core.trace import of_kind
from emptychair.games.gandhi.box.rulings import RULINGS
from emptychair.games.gandhi.rulebook import blank_rulebook
from emptychair.games.gandhi.understudy import understudy
from emptychair.games.shelf import Shelf
from emptychair.lab.packs import slips_in
from emptychair.rules.bot.priorities import ranks
from emptychair.table.starting import start_game
from emptychair.table.step import step

FACTIONS = ["raj", "congress", "league", "revolutionaries"]


def practice(store, shelf, players, seed=1):
    options = {"scenario": "practice", "players": players, "play_on": True}
    return start_game(store, shelf, "practice", GANDHI, options, "understudy", seed)


def test_the_understudy_is_whole_and_agrees_with_what_is_published_of_arjuna():
    pack, arjuna = understudy(), Shelf().pack(GANDHI)
    assert slips_in(pack, GANDHI) == []
    assert {len(cards) for cards in pack.cards_of.values()} == {6}
    assert all(card.front and card.back and len(name) > 2 for name, card in pack.cards.items())
    assert [row.action for row in pack.chart.first] == [row.action for row in arjuna.first_eligible]
    assert "garrison" not in {one.activity for one in pack.instructions["raj"].values()}
    for faction, columns in arjuna.columns.items():
        for name, rows in columns.items():
            ours = iter(map(row_line, pack.columns[faction][name]))
            assert all(row_line(row) in ours for row in rows), "the published rows, in their order"


def test_the_practice_deck_has_36_two_sided_events_and_each_faction_leads_a_quarter():
    events = understudy().event_cards.values()
    assert len(events) == 36
    assert all(event.unshaded and event.shaded for event in events)
    assert [sum(event.order[0] == faction for event in events) for faction in FACTIONS] == [9] * 4


def test_every_ruling_has_an_assumption_that_is_one_of_its_answers():
    for ruling in RULINGS.values():
        answer = ruling.default if ruling.assumed is None else ruling.assumed
        assert isinstance(answer, list) == ruling.takes_several
        assert {*(answer if ruling.takes_several else [answer])} <= ruling.answers.keys()


@pytest.mark.parametrize("faction", FACTIONS)
def test_a_practice_game_asks_only_the_player_and_runs_to_its_end(store, shelf, faction):
    table = practice(store, shelf, [faction])
    assert "not the published game" in table.report(0).changes[0].text
    for turn in range(2000):
        view = table.view()
        if view.step.kind == "over":
            break
        assert not view.question or (view.question.faction == faction and not view.question.is_read_off)
        act(table, turn)
    assert table.view().step.kind == "over"
    assert not table.pack.rulings


def test_whole_games_of_understudies_are_simulated_but_arjuna_needs_its_owner():
    assert GANDHI.simulator.play("practice", understudy(), 1).winner in FACTIONS
    with pytest.raises(UserError, match="Simulate the pack 'understudy'"):
        GANDHI.simulator.play("practice", Shelf().pack(GANDHI), 1)


def test_a_seat_changes_bots_in_mid_game_and_why_says_which_played(store, shelf):
    table = start(store, shelf, stand_in.text(), players=[])
    table.correct({"position": {"understudies": FACTIONS}})
    assert {*position_of(table)["bot_deck"]} == understudy().cards.keys()
    while not (drawn := of_kind(BotCard, table.trace(table.saved.head))):
        act(table, 0)
    assert drawn[0].card in understudy().cards
    assert any(
        "played by the Understudy" in note.text for note in of_kind(Note, table.trace(table.saved.head))
    )
    table.correct({"position": {"understudies": ["raj"]}})
    assert [one.remarks for one in table.glance().factions] == [["Understudy"], *[["Arjuna"]] * 3]


def test_the_assumptions_are_accepted_in_one_tap_each_and_a_turn_says_that_it_leant_on_them(store, shelf):
    table = lay_out(start(store, shelf, players=[], understudies=FACTIONS))
    until_asked(table, "model's draft").answer("!assume")
    assert "Look it up in rule" in prompt(table)
    table.answer({"!assume": 1} if hasattr(table.view().question, "pool") else "!assume")
    leant_on = {one.about for one in of_kind(Assumed, table.trace(table.saved.head))}
    assert "map" in leant_on
    assert leant_on - {"map"} <= RULINGS.keys() != leant_on - {"map"} != set()
    assert table.pack.rulings == {"assumptions": {"map": "yes", "ruling": "yes"}}


def test_a_game_from_the_box_is_played_out_with_practice_events(store, shelf):
    table = lay_out(start(store, shelf))
    snapshot = table.snapshot(table.saved.head)
    assert GANDHI.simulator.play_out(snapshot, table.pack, 1).winner in FACTIONS


def test_step_plays_the_understudy_and_asks_a_player(store, shelf):
    position = position_of(practice(store, shelf, []))
    reply = step({"position": position, "pack": "understudy", "seed": 1}, shelf)
    assert reply["position"]["sequence"] != position["sequence"]
    tracks = position["tracks"] | {"raj_resources": 9, "revolutionary_resources": 9}
    asks = step({"position": position | {"players": FACTIONS, "tracks": tracks}, "seed": 1}, shelf)["asks"]
    assert {"event", "pass"} < {choice["id"] for choice in asks["choices"]}


@pytest.mark.parametrize("faction", FACTIONS)
@pytest.mark.parametrize("purpose", ["place", "remove_own", "remove_enemy"])
def test_the_understudy_ranks_every_piece_that_an_event_could_hand_it(faction, purpose):
    ranked = ranks(understudy(), blank_rulebook().board, faction, purpose, ())
    assert [len([*split(kinds)]) for kinds in ranked] == [1] * 9
