"""Every screen can be opened by its address, and a visit changes nothing."""

import sqlite3
from contextlib import closing
from html import unescape

import pytest

# Each address, with words that only the right page has.
OUTSIDE_A_GAME = {
    "/": "Carry on",
    "/new": "Name and more options",
    "/new?game=fitl": "Name and more options",
    "/guided": "Start Lanterns",
    "/packs/lanterns": "New column",
    "/packs/lanterns?back=2": "To the game",
    "/packs/lanterns/export": "format = ",
    "/packs/lanterns/list/spaces": "Harbour",
    "/packs/arjuna/list/column?faction=raj&name=Gather": "Gather",
    "/packs/arjuna/card": "Activation Number",
    "/packs/arjuna/card?name=Y": "Bot card Y",
    "/packs/arjuna/try?name=Y": "Trying card Y",
}
TRACKED = {
    "/games/1": "Play",
    "/games/1?pad=1": "Play",
    "/games/1/revision": "1",
    "/games/1/standing": "Sequence of play",
    "/games/1/spaces": "Whose pieces",
    "/games/1/spaces?faction=vc": "Whose pieces",
    "/games/1/spaces/hue": "Next to",
    "/games/1/spaces/hue/correct": "Correct Hue",
    "/games/1/correct": "A correction goes into the history",
    "/games/1/check": "Something differs",
    "/games/1/check?spaces=1": "Correct something else",
    "/games/1/history": "Turns, in order",
    "/games/1/settings": "Dice, decks and options",
    "/games/1/turns/0": "Rewind to here",
    "/games/1/turns/1/why": "Why",
    "/games/1/turns/1/why?space=hue": "Why",
    "/games/1/odds": "with 95% intervals",
    "/games/1/export": '"turns"',
    "/games/1/log": "Set up the Short scenario",
}
GUIDED = {
    "/games/2/facts": "What the app knows",
    "/games/2/correct": "Shuffle the bot deck",
    "/games/2/turns/0": "Rewind to here",
    "/games/2": "Spring Tide",
    "/games/2/history": "Turns, in order",
    "/games/2/settings": "Delete this game",
    "/games/2/export": '"turns"',
    "/games/2/log": "Spring Tide",
}


@pytest.fixture
def with_two_games(visitor, game, guided_game):
    visitor.tap(game, "go")
    for answer in ("card:Spring Tide", "!skip"):
        visitor.tap(guided_game, "answer", answer=answer)
    return visitor


def stored(visitor):
    with closing(sqlite3.connect(visitor.site.store.path)) as database:
        return list(database.iterdump())


def test_every_address_shows_its_page(with_two_games):
    before, wrong = stored(with_two_games), {}
    for address, words in (OUTSIDE_A_GAME | TRACKED | GUIDED).items():
        shown = with_two_games.get(address)
        if shown.status != 200 or words not in unescape(shown.body):
            wrong[address] = shown.status
    assert wrong == {}
    assert stored(with_two_games) == before


def test_any_game_can_be_asked_for_any_screen(with_two_games):
    """A screen for something that the game lacks may refuse, but never fails."""
    swapped = [address.replace("/1", "/2", 1) for address in TRACKED]
    swapped += [address.replace("/2", "/1", 1) for address in GUIDED]
    refused = [address for address in swapped if with_two_games.get(address).status != 200]
    assert refused == ["/games/2/spaces/hue", "/games/2/spaces/hue/correct", "/games/2/odds"]
