"""A Viceroy's power, and an Event that lasts, stand on the play screen until they end."""

from support import stand_in
from support.gandhi_tables import act, start
from support.visitor import Visitor

POWER = "Sweeps cost <nothing>"


def shown(visitor, table):
    table.refresh()
    address = f"/games/{table.saved.id}"
    return visitor.words(address, "reminders") if 'id="reminders"' in visitor.get(address).body else ""


def test_a_viceroy_is_typed_once_and_is_one_tap_in_a_later_game(store, shelf):
    visitor = Visitor(store, shelf)
    first, later = start(store, shelf, stand_in.text()), start(store, shelf, name="later")
    assert "Enter the Viceroy" in visitor.words(f"/games/{first.saved.id}", "office")
    visitor.tap(f"/games/{first.saved.id}", "office", name="Made-up", power=POWER)
    assert 'name="name" value="Made-up"' in visitor.get(f"/games/{later.saved.id}/office").body
    visitor.tap(f"/games/{later.saved.id}", "office", name="Made-up")
    assert shown(visitor, first) == shown(visitor, later) == f"In effect Viceroy Made-up: {POWER} Change"


def test_a_viceroy_leaves_at_the_redeploy_and_the_next_outlasts_the_reset(store, shelf):
    visitor, table = Visitor(store, shelf), start(store, shelf, stand_in.text(), players=[])
    reminders = [{"text": "The old one", "until": "replaced"}, {"text": "An Event", "until": "round"}]
    table.correct({"position": {"card": 101, "next_card": 8, "reminders": reminders}})
    while "Redeploy" not in table.view().step.label:
        assert "The old one" in shown(visitor, table)
        act(table, 0)
    assert shown(visitor, table) == "In effect An Event"
    visitor.tap(f"/games/{table.saved.id}", "office", name="New", power=POWER)
    table.refresh()
    while table.view().step.label.startswith("Campaign"):
        act(table, 0)
    assert shown(visitor, table) == f"In effect Viceroy New: {POWER} Change"


def test_a_bots_turn_does_not_ask_for_the_viceroy(store, shelf):
    table = start(store, shelf, stand_in.text(), players=[])
    table.go()
    assert 'id="office"' not in Visitor(store, shelf).get(f"/games/{table.saved.id}").body
