"""Seats and options have a screen of their own."""

from support.sittings import position_of, start


def test_a_seat_changes_hands_in_the_settings_and_nothing_else_changes(visitor):
    table = start(visitor.site.store, players=["us", "arvn"])
    before = position_of(table)
    visitor.tap(f"/games/{table.saved.id}", "settings", **{"position.players": '"us"'})
    table.refresh()
    after = position_of(table)
    assert after["players"] == ["us"]
    assert (after["sequence"], after["lasting"]) == (before["sequence"], before["lasting"])


def test_history_holds_no_settings(visitor, game):
    history, settings = (visitor.get(f"{game}/{screen}").body for screen in ("history", "settings"))
    for words in ("Check the table", "Keep the screen awake", "Delete this game", "Played by people"):
        assert (words in history, words in settings) == (False, True)


def test_a_game_with_no_table_has_no_table_check(visitor):
    game = f"/games/{start(visitor.site.store, components={'board': 'virtual'}).saved.id}"
    assert "Check the table" not in visitor.get(f"{game}/settings").body
    assert "no table to check" in visitor.get(f"{game}/check").body


def test_a_new_game_does_not_offer_the_pack_of_the_worked_turn(visitor):
    body = visitor.get("/new").body
    assert ('<option value="trung"' in body, "trung-preview" in body) == (True, False)
