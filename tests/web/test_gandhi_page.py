import json
from statistics import mean

from support import stand_in
from web.gandhi_owner import Owner
from web.harness import SHORT_PHONE, Server


def test_a_set_up_outlasts_a_reload_and_a_visit_to_the_pack_and_a_bot_moves_soon_after(device, tmp_path):
    with Server(tmp_path) as server:
        phone = device(SHORT_PHONE, at=server)
        owner, phone.taps = Owner(phone).start(bot="understudy"), 0
        phone.tap("#by-hand")
        owner.enter_spaces(stand_in.SET_UP["spaces"])
        so_far = phone.taps
        phone.page.reload()
        phone.tap("#mend-it")
        phone.go_to("/games/1")
        phone.tap("#by-hand")
        phone.page.wait_for_selector("[name$='delhi-bombay.strike'][value='1']:checked")
        phone.taps = so_far
        owner.finish_laying_out("!assume")
        assert phone.taps <= 50
        position = json.loads(phone.page.request.get(f"{server.url}/games/1/export").text())
        assert stand_in.SET_UP["spaces"] == position["turns"][-1]["snapshot"]["position"]["spaces"]
        phone.taps = 0
        phone.choose("12")
        phone.choose("40")
        for _ in range(2):
            phone.tap("[name=order][value='congress league raj revolutionaries']")
            phone.tap("[name='mark0.raj']")
            phone.tap("#ticked")
        phone.tap("#go")
        assert phone.text("#headline").startswith("Congress")
        assert phone.has(".assumed")
        assert phone.taps <= 9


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
