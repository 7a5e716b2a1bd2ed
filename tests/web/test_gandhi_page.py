import json
from statistics import mean

from support.laying_out import enter_board
from web.gandhi_owner import Owner
from web.harness import SHORT_PHONE, Server
from web.thumb import BrowserThumb


def test_a_set_up_outlasts_a_reload_a_visit_to_the_pack_and_a_closed_tab(device, tmp_path):
    with Server(tmp_path) as server:
        phone = device(SHORT_PHONE, at=server)
        Owner(phone).start(bot="understudy")
        phone.tap("#by-hand")
        enter_board(BrowserThumb(phone), {"spaces": {"delhi": {"troops": 2}}, "tracks": {"unity": 4}})
        phone.page.reload()
        phone.tap("#mend-it")
        closed, phone.page = phone.page, phone.page.context.new_page()
        closed.close()
        phone.go_to("/games/1")
        phone.tap("#by-hand")
        phone.page.wait_for_selector("[name$='tracks.unity'][value='4']:checked")
        phone.choose("!totals")
        phone.choose("!assume")
        turns = json.loads(phone.page.request.get(f"{server.url}/games/1/export").text())["turns"]
        assert turns[-1]["snapshot"]["position"]["spaces"] == {"delhi": {"troops": 2}}


def test_the_taps_for_a_bots_turn_fall_over_a_campaign(device, tmp_path):
    """Run with -s to see the curve. Entering a card or a column counts in the turn that asked for it."""
    with Server(tmp_path) as server:
        phone, curve = device(at=server), []
        owner = Owner(phone).start().lay_out()
        assert phone.page.evaluate("document.documentElement.scrollWidth") == 390
        while not (turn := owner.turn())[0].startswith("Campaign"):
            curve += [turn[1]] * turn[0].startswith(("Congress", "Muslim League", "Revolutionaries"))
    print(curve)
    assert mean(curve[-6:]) < mean(curve[:6]) / 2
    assert 1 in curve[-6:]


def test_restraint_and_unity_are_in_sight_on_a_phones_whole_map(device, tmp_path):
    with Server(tmp_path) as server:
        phone = device(SHORT_PHONE, at=server)
        phone.go_to("/new?game=gandhi")
        phone.press("Start")
        turns = json.loads(phone.page.request.get(f"{server.url}/games/1/export").text())["turns"]
        tracks = turns[-1]["snapshot"]["position"]["tracks"]
        assert phone.page.locator("#in-sight").is_visible()
        assert phone.text("#in-sight") == f"Restraint {tracks['restraint']} Unity {tracks['unity']}"
