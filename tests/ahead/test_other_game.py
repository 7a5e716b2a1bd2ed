"""The look ahead and the coach, in Gandhi."""

from support.sittings import VIRTUAL, play_until

from emptychair.ahead.chances import chances
from emptychair.ahead.choices import plans_for
from emptychair.ahead.observation import Given, Observation
from emptychair.ahead.scripts import script_of
from emptychair.ahead.trials import tried
from emptychair.games.registry import installed_games
from emptychair.games.shelf import Shelf
from emptychair.lab.self_play import positions
from emptychair.table.table import new_game

GANDHI = installed_games()["gandhi"]


def test_every_plan_for_the_raj_comes_to_an_end_and_a_player_can_follow_it(store, tmp_path):
    options = {"scenario": "practice", "players": ["raj"], "components": VIRTUAL}
    pack, options = GANDHI.seated("understudy", options)
    table = new_game(store, Shelf(tmp_path / "packs"), "game", GANDHI, options, pack=pack, seed=5)
    snapshot = play_until(table, lambda view: view.step.kind == "player").view().snapshot
    match = GANDHI.tabletop.read(snapshot, table.pack).match
    seen = Observation(match.rulebook, match.state, match.deck, table.pack)
    for plan in plans_for(seen.seat("raj")):
        followed = tried(seen, "raj", script_of(seen, "raj", Given("raj", plan)), 0).state
        assert "raj" not in followed.sequence.eligible
        if plan.side:
            assert followed.pieces == seen.after("raj", plan, 0).state.pieces
    assert GANDHI.coach.stand_ins(snapshot, table.pack) == ""


def test_every_seat_reads_the_same_chances_and_an_expert_plays_a_whole_practice_game():
    pack = Shelf().pack(GANDHI, "understudy")
    rulebook = GANDHI.simulator.rulebook.for_scenario(pack, "practice")
    for match, seat in positions(rulebook, pack, "practice", 3):
        said = [chances(seat.play.seat(id), match.deck) for id in match.state.board.factions]
        assert said == said[:1] * 4
    assert GANDHI.simulator.play("practice", pack, 1, levels={"league": "expert"}).rounds > 0
