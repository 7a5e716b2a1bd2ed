"""Corrections at the worst moments: in a Coup Round, after the end, in mid-turn and before the first card."""

import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.forms import fields_of, sent
from support.sittings import (
    GAME,
    VIRTUAL,
    adopt,
    place,
    play_until,
    position_of,
    resume,
    start,
    with_us_first,
)
from support.tables import pack, position

from emptychair.core.errors import UserError
from emptychair.core.records import Phase
from emptychair.core.trace import of_kind
from emptychair.games.fitl.board.position import read_position
from emptychair.games.fitl.rulebook import RULEBOOK
from emptychair.rules.victory import early_winner, ranking
from emptychair.table.saves.store import Store


def at(label):
    return lambda view: view.step.label.startswith(label) and not view.so_far


def in_kys_round(store, until):
    table = start(store, seed=7, components={"events": "real"})
    for card in ("55", "127"):
        table.answer(card)
    play_until(table, at("Turn the next card"))
    table.answer("68")
    return play_until(table, at(until))


def said(table):
    return [change.text for change in table.report(table.saved.head).changes]


def field(table, path):
    return next((field for field in fields_of(table) if field.path == path), None)


SWAPS = [{"card": 128}, {"card": 128, "leaders": [128, 126, 125]}, {"leaders": [128, 126, 125]}]


@pytest.mark.parametrize("fields", SWAPS)
@pytest.mark.parametrize(("step", "coups"), [("Coup: Support Phase", 0), ("Turn the next card", 1)])
def test_a_corrected_coup_card_swaps_the_leader_and_the_round_stays_where_it_was(store, fields, step, coups):
    table = in_kys_round(store, step)
    before = position_of(table)
    assert before["leaders"] == [127, 126, 125]
    table.correct({"position": fields})
    assert position_of(table) == before | {"card": 128, "leaders": [128, 126, 125], "coups_played": coups}
    assert table.view().step.label == step


def test_a_coup_corrected_to_a_failed_attempt_goes_under_the_leaders(store):
    table = in_kys_round(store, "Coup: Support Phase")
    table.correct({"position": {"card": 129}})
    assert position_of(table)["leaders"] == [126, 125, 129]
    assert any("Take off the ARVN cubes that desert" in text for text in said(table))
    table.correct({"position": {"card": 127, "leaders": [127, 125, 129]}})
    assert position_of(table)["leaders"] == [127, 126, 125]


@pytest.mark.parametrize(
    ("step", "fields", "cause"),
    [
        ("Coup: Support Phase", {"card": 9}, "first undo the Round"),
        ("Coup: Support Phase", {"card": 126}, "in the leader box already"),
        ("Turn the next card", {"leaders": []}, "stays in the leader box"),
        ("Coup: Victory Phase", {"leaders": [127, 125]}, "with its Victory Phase"),
        ("Coup: Victory Phase", {"card": 126}, "in the leader box already"),
    ],
)
def test_a_correction_that_would_repeat_or_skip_a_round_is_refused(store, step, fields, cause):
    with pytest.raises(UserError, match=cause):
        in_kys_round(store, step).correct({"position": fields})


def test_a_corrected_count_of_coups_leaves_the_round_where_it_was(store):
    table = in_kys_round(store, "Coup: Support Phase")
    table.correct({"position": {"coups_played": 1}})
    assert table.view().step.label == "Coup: Support Phase"


@pytest.mark.parametrize("played", [0, 5])
def test_an_early_win_that_is_corrected_away_lets_the_round_go_on(store, played):
    opposed = {id: {"support": -2} for id in ("saigon", "hue", "binh-dinh", "tay-ninh")}
    opposed |= {id: {"support": -2} for id in ("kien-giang-an-xuyen", "kien-hoa-vinh-binh", "kien-phong")}
    table = adopt(store, position(opposed, card=125, players=[], coups_played=played))
    table.go()
    assert table.view().step.label == "VC wins"
    table.correct({"position": {"spaces": {"binh-dinh": {"support": 0}}, "tracks": {"patronage": 30}}})
    assert (table.view().step.label, position_of(table)["coups_played"]) == ("Coup: Resources Phase", played)
    table.correct({"position": {"tracks": {"patronage": 51}}})
    assert (table.view().step.label, position_of(table)["coups_played"]) == ("ARVN wins", played + 1)
    assert table.glance().alert == "ARVN is above its threshold of 50 at a Coup."


def test_the_final_result_is_worked_out_again(store):
    table = adopt(store, position(card=125, players=[], coups_played=5))
    play_until(table, lambda view: view.step.kind == "over")
    assert table.view().step.label == "US wins"
    table.correct({"position": {"tracks": {"patronage": 75}}})
    assert "Game over: US wins → ARVN wins" in said(table)
    table.correct({"position": {"coups_played": 5}})
    assert (table.view().step.label, position_of(table)["coups_played"]) == ("Coup: Commitment Phase", 4)


def test_a_seat_taken_back_is_offered_its_last_tracks(store):
    table = start(store)
    table.correct({"position": {"tracks": {"arvn_resources": 41}}})
    before = position_of(table)["tracks"]
    table.correct({"position": {"players": []}})
    table = resume(store)
    assert field(table, "position.tracks.arvn_resources").value == 41
    table.correct(sent(table, {"position.players": ["us"]}))
    assert position_of(table)["tracks"] == before
    assert "ARVN Resources: put its marker on 41" in said(table)
    assert not field(table, "position.options.players_win_early").value


@pytest.mark.parametrize(("die", "totals"), [({}, {1, 2, 3}), ({"die": 1}, {1}), ({"die": 6}, {3})])
def test_a_new_vc_bot_gets_an_agitate_total_and_keeps_its_cards_secret(store, die, totals):
    table = with_us_first(start(store, players=["vc"], components={"dice": "real"}))
    table.correct(sent(table, {"position.players": []} | die))
    assert position_of(table)["tracks"]["agitate_total"] in totals
    assert "The cards for VC are shuffled into the bot deck" in said(table)
    assert " ".join(position_of(table)["bot_deck"][:3]) not in " ".join(said(table))


def test_a_card_put_on_top_of_the_bot_deck_tells_nothing_of_the_rest(store):
    table = start(store)
    *rest, last = position_of(table)["bot_deck"]
    table.correct({"position": {"bot_deck": [last, *rest]}})
    assert said(table) == [f"Bot deck: {last} on top"]


def test_a_second_person_may_win_early_but_one_with_two_factions_may_not(store):
    table = start(store)
    table.correct(sent(table, {"position.players": ["us", "arvn"]}))
    assert "Players may win early: no → yes" in said(table)
    table.correct(sent(table, {"position.people": [["us", "arvn"]]}))
    assert said(table) == ["One person plays US and ARVN: no → yes", "Players may win early: yes → no"]
    table.correct(sent(table, {"position.players": ["arvn"]}))
    assert "people" not in position_of(table)


def test_a_piece_that_is_not_available_is_named(store):
    with pytest.raises(UserError) as refusal:
        start(store).correct({"position": {"spaces": {"hue": {"rangers_underground": 1}}}})
    assert str(refusal.value) == "No Ranger is Available. Take it from its old space first."


def test_an_option_changed_in_mid_turn_lets_the_turn_go_on(store):
    table = with_us_first(start(store))
    table.answer("op_special", "train", "saigon")
    before = table.view()
    table.correct(sent(table, {"components.show_ratings": False}))
    after = resume(store).view()
    assert (after.question, after.so_far, after.notice) == (before.question, before.so_far, "")
    assert not after.snapshot["components"]["show_ratings"]
    table.correct({"position": {"card": 55}})  # Another faction is first on it.
    assert table.view().so_far is None


def test_before_the_first_card_the_form_shows_none_and_offers_only_what_can_be(store):
    table = start(store, components={"dice": "real"})
    assert [field(table, f"position.{card}").value for card in ("card", "next_card")] == [None, None]
    assert field(table, "acted") is None
    assert field(table, "position.coups_played").most == 2
    table.correct(sent(table, {"position.coups_played": 2}))
    assert table.glance().cards == []
    hidden = position_of(table)
    table.correct(sent(table, {f"position.{card}": hidden[card] for card in ("card", "next_card")}))
    assert len(table.glance().cards) == 2
    assert position_of(table)["tracks"]["agitate_total"]


# Any field, at any moment


@pytest.fixture(scope="module")
def games():
    """Whole games of bots, each with its turns by kind of moment: one won early, and one played out."""
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        played = []
        for name, play_on in (("early", False), ("late", True)):
            table = start(store, name, seed=5, players=[], play_on=play_on, components=VIRTUAL)
            play_until(table, lambda view: view.step.kind == "over")
            moments = {}
            for turn in store.turns(table.saved):
                step = table.tabletop.next_step(table.snapshot(turn.id))
                moments.setdefault((turn.kind == "coup", step.kind), []).append(turn.id)
            played.append((table, list(moments.values())))
        yield played


def any_value(data, field):
    if field.kind == "number":
        return data.draw(st.integers(0, field.most))
    values = [value for value, _ in field.options]
    if field.kind == "some":
        return [value for value in values if data.draw(st.booleans())][:4]
    return data.draw(st.sampled_from(values) | st.sampled_from(values[-6:]))


def stand_anywhere(data, games):
    table, moments = data.draw(st.sampled_from(games))
    table.go_to(data.draw(st.sampled_from(data.draw(st.sampled_from(moments)))))
    return table


def assert_the_result_follows(table):
    snapshot, step = table.view().snapshot, table.view().step
    state = read_position(snapshot["position"])
    is_at_victory = snapshot["phase"] == "Resources"
    if step.kind == "over":
        state.rounds_played -= 1
        assert is_at_victory or state.rounds_played == 2
        assert step.faction == (early_winner(state) if is_at_victory else ranking(state)[0])
    elif is_at_victory:
        assert not early_winner(state) or state.play_on


def phases_left(table):
    """Those that the Round on the table still plays."""
    phases = []
    while (view := table.view()).step.kind == "coup":
        phases.append(view.step.label.split()[1])
        play_until(table, lambda later, turn=view.turn: later.turn != turn)
    return phases


def paths():
    opening = GAME.tabletop.new({"scenario": "short", "components": VIRTUAL}, pack(), 1)
    groups = GAME.tabletop.glance(opening.snapshot, pack()).form.values()
    return [*(field.path for group in groups for field in group), "a space"]


@pytest.mark.parametrize("path", paths())
def test_any_correction_plays_each_phase_once_and_gives_the_positions_result(games, path):
    examples = 20 if path.endswith(("card", "leaders", "coups_played", "space", "patronage")) else 3

    @settings(max_examples=examples, derandomize=True, deadline=None, database=None)
    @given(st.data())
    def check(data):
        table = stand_anywhere(data, games)
        step, turn = table.view().step, table.store.turn(table.saved, table.saved.head)
        played = [phase.name for phase in of_kind(Phase, table.trace(turn.id))]
        space = data.draw(st.sampled_from(table.glance().spaces)) if path == "a space" else None
        offered = [each for each in fields_of(table, space) if space or each.path == path]
        if not offered:
            return
        chosen = data.draw(st.sampled_from(offered))
        try:
            table.correct(sent(table, {chosen.path: any_value(data, chosen)}, space))
        except UserError:
            assert (table.saved.head, table.view().step) == (turn.id, step)
            return
        assert_the_result_follows(table)
        if turn.kind == "coup" and not table.snapshot(turn.id)["position"]["previous_was_coup"]:
            done = RULEBOOK.round.names.index(played[0]) + 1 + (path == "acted")
            left = phases_left(table)
            assert left == list(RULEBOOK.round.names[done : done + len(left)])
            assert done + len(left) == len(RULEBOOK.round.names) or table.view().step.kind == "over"
            assert_the_result_follows(table)

    check()


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_a_correction_and_its_reverse_leave_the_same_game(games, data):
    """The snapshot holds the dice and the decks, so an equal one plays on in the same way."""
    table = stand_anywhere(data, games)
    before = place(table)[1:]
    space = data.draw(st.none() | st.sampled_from(table.glance().spaces))
    # A card that was turned up has been seen, and a cylinder or leader that is gone is no longer on offer.
    lasting = ("card", "acted", "leaders", "players", "position.lasting")
    chosen = data.draw(st.sampled_from([f for f in fields_of(table, space) if not f.path.endswith(lasting)]))
    try:
        table.correct(sent(table, {chosen.path: any_value(data, chosen)}, space))
    except UserError:
        assert place(table)[1:] == before
        return
    # A Coup counts as played once it ends the game, so the reverse of that count is another number.
    if (
        chosen.path != "position.coups_played"
        or position_of(table)["game_over"] == before[0]["position"]["game_over"]
    ):
        table.correct(sent(table, {chosen.path: chosen.value}, space))
        assert place(table)[1:] == before
