"""The taps from an empty phone to Gandhi's bots, and to a joined game. One session, as each costs a start."""

import json
from contextlib import contextmanager

from support import stand_in
from support.laying_out import at_its_first_coup, first_cards, join, turn_a_card
from web.gandhi_owner import Owner
from web.harness import SHORT_PHONE
from web.thumb import BrowserThumb

from emptychair.games.shelf import Shelf


@contextmanager
def at_most(phone, taps, what):
    phone.taps = 0
    yield
    print(f"{what}: {phone.taps} taps")
    assert phone.taps <= taps, what


def turns(phone):
    return json.loads(phone.export())["turns"]


def has_operated(phone, faction):
    return phone.text("#headline").startswith(f"{faction}: ")


def play_the_round(phone):
    """The player declines each choice of their own, and those taps are not counted."""
    for _ in range(30):
        if phone.has("#pad"):
            return
        if phone.has("#go"):
            phone.tap("#go")
        else:
            phone.tap("#app button:visible:is([value=done], [value='0'], [value='[0]'])")
            phone.taps -= 1
    raise AssertionError(phone.text("#app"))


def test_the_taps_are_few(new_phone):
    phone = new_phone("if (location.host) localStorage.warned = 'yes'", **SHORT_PHONE).open()
    thumb = BrowserThumb(phone)
    with at_most(phone, 4, "from the home page to a bot's first move, in the practice game"):
        phone.tap("a[href*='game=gandhi']")
        phone.page.evaluate("document.querySelector('[name=seed]').value = 1")
        phone.tap("button.afloat")
        phone.tap("#go")
    assert "bot" in [turn["kind"] for turn in turns(phone)]

    owner = Owner(phone).start(bot="understudy")
    with at_most(phone, 50, "setting up 11 spaces from the box"):
        owner.lay_out("!assume")
    with at_most(phone, 9, "from that set-up to a bot's first move"):
        first_cards(thumb, "congress league raj revolutionaries")
        phone.tap("#go")
    assert has_operated(phone, "Congress")
    assert phone.has(".assumed")
    with at_most(phone, 1, "an Understudy's Operation"):
        phone.tap("#go")
    assert has_operated(phone, "Muslim League")
    phone.go_on()
    with at_most(phone, 8, "a Campaign Round with three bots"):
        phone.choose("round")
        play_the_round(phone)
    with at_most(phone, 5, "a new Event card"):
        turn_a_card(thumb, 63, "congress raj revolutionaries league", ["congress", "league"])
    positions = [turn["snapshot"]["position"] for turn in turns(phone)]
    assert stand_in.SET_UP["spaces"] in [position["spaces"] for position in positions]
    assert positions[-1]["coups_played"] == 1

    wanted = at_its_first_coup(Shelf(), 1)
    phone.go_to("/new")
    phone.tap("[name=scenario][value=medium]")
    with at_most(phone, 200, "joining a Medium game at its first Coup"):
        join(thumb, wanted)
    assert turns(phone)[-1]["snapshot"]["position"]["spaces"] == wanted["spaces"]
