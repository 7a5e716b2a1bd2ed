"""With no table, the game screen must say all that has happened."""

import re

import pytest
from support.sittings import VIRTUAL, play_until, start


@pytest.fixture
def table(visitor):
    components = VIRTUAL | {"board": "virtual"}
    return start(visitor.site.store, scenario="short", players=["us"], seed=3, components=components)


def game_at(table, is_reached):
    return f"/games/{play_until(table, is_reached).saved.id}"


def test_a_question_in_a_round_still_leads_to_the_turns_before_it(visitor, table):
    game = game_at(table, lambda view: view.step.kind == "coup" and view.so_far)
    before = visitor.get(game).body.partition('id="log"')[2].partition("</section>")[0]
    assert "Coup: Victory Phase" in before


def test_the_players_own_turn_lists_what_it_changed(visitor, table):
    def has_changed_the_map(view):
        is_own = table.store.turn(table.saved, view.turn).kind == "player" and not view.so_far
        return is_own and any(change.kind == "move" for change in table.report(view.turn).changes)

    body = visitor.get(game_at(table, has_changed_the_map)).body
    moves = [change.text for change in table.report(table.saved.head).changes if change.kind == "move"]
    assert moves[0] in body.partition('id="outcome"')[2]


def test_the_large_button_under_an_earlier_turn_changes_nothing(visitor, table):
    game = game_at(table, lambda view: view.turn > 2)
    large = re.findall(r"<(\w+) class=\"[^\"]*primary[^>]*>([^<]+)", visitor.get(f"{game}/turns/1").body)
    assert large == [("a", "Back to the game")]
