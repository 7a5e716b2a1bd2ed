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


def position(phone):
    return json.loads(phone.export())["turns"][-1]["snapshot"]["position"]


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
    run(phone)


def run(phone):
    thumb = BrowserThumb(phone)
    with at_most(phone, 4, "from the home page to a bot's first move, in the practice game"):
        phone.tap("a[href*='game=gandhi']")
        phone.tap("button.afloat")
        if not phone.has("#go"):  # The deck is dealt at random, and the player is first.
            phone.press("Pass")
        phone.tap("#go")
    assert phone.has("#story")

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
    played = json.loads(phone.export())["turns"]
    assert stand_in.SET_UP["spaces"] in [turn["snapshot"]["position"]["spaces"] for turn in played]
    assert played[-1]["snapshot"]["position"]["coups_played"] == 1

    wanted = at_its_first_coup(Shelf(), 1)
    phone.go_to("/new")
    phone.tap("[name=scenario][value=medium]")
    with at_most(phone, 200, "joining a Medium game at its first Coup"):
        join(thumb, wanted)
    assert position(phone)["spaces"] == wanted["spaces"]
