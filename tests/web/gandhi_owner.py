"""Someone who owns the stand-in box, and enters each part of it when the page first asks for it."""

import re
from random import Random
from urllib.parse import parse_qs, urlsplit

from support import printed_bot, stand_in
from support.laying_out import enter_board
from web.thumb import BrowserThumb

from emptychair.games.gandhi.board.pieces import FACTIONS
from emptychair.games.gandhi.box.rulings import RULINGS

_RULINGS = {RULINGS[id].question: answer for id, answer in stand_in.rulings(0).items()}
_NAMES = {id: faction.name for id, faction in FACTIONS.items()}


class Owner:
    def __init__(self, player, seed=1):
        """`player` is a `Player` of the server's page or of the site."""
        self.player, self.page = player, player.page
        events = Random(seed).sample(range(1, 73), 30)
        self._deck = [*events[:12], "round", *events[12:]]

    def start(self, seed=1, bot="printed"):
        player = self.player
        player.go_to("/new?game=gandhi")
        player.tap("[name=scenario][value=short]")
        player.tap(f"[name=bot][value={bot}]")
        player.press("Name and more options")
        self.page.fill("[name=seed]", str(seed))
        player.tap("button.afloat")
        return self

    def lay_out(self, ending="done"):
        self.player.go_on().tap("#by-hand")
        enter_board(BrowserThumb(self.player), stand_in.SET_UP)
        self.player.choose("!totals")
        self.player.choose(ending)
        return self

    def turn(self):
        """Play the next step to its end. Returns its headline, and the taps that it took."""
        player, before, turn = self.player, self.player.taps, self._turn()
        while self._turn() == turn:
            assert player.taps < before + 100, player.text("#app")
            self.tap_once()
        return player.text("#headline") if player.has("#headline") else "", player.taps - before

    def tap_once(self):
        player = self.player
        if player.has("#go"):
            player.tap("#go")
        elif player.has("#pad"):
            self._turn_a_card()
        elif player.has("#enter-it") and self._enter():
            pass
        elif player.has("#ask"):
            self._answer(player.text("#prompt"))
        else:
            player.move(Random(player.taps))
            player.taps += 1
            player.settle()

    def _turn(self):
        return self.page.get_attribute("#app", "data-turn")

    def _turn_a_card(self):
        self.player.choose(str(self._deck.pop(0)))

    def _enter(self):
        address = urlsplit(self.page.get_attribute("#enter-it", "href"))
        kind, query = address.path.rpartition("/")[2], {k: v[0] for k, v in parse_qs(address.query).items()}
        faction = query.get("faction")
        text = {
            "card": stand_in.cards_of(_NAMES.get(faction)),
            "column": "2+ Pop\nmost Activists\nfewest cubes",
            "chart": printed_bot.CHART["second"],
            "moves": printed_bot.MOVES,
            "round": stand_in.ROUNDS.get(faction),
            "priorities": stand_in.PRIORITIES,
        }.get(kind)
        if text:
            self.player.tap("#enter-it")
            self.player.tap("[name=text]")
            self.page.fill("[name=text]", text)
            self.player.tap("#save")
        return bool(text)

    def _answer(self, prompt):
        player, event = self.player, re.match(r"(?:Event )?(\d+)", prompt)
        top = stand_in.top_of(int(event[1])) if event else {}
        if isinstance(answer := _RULINGS.get(prompt), list):
            self._tick(answer)
        elif answer:
            player.choose(answer)
        elif player.has(".card-top"):
            player.tap(f"[name=order][value='{' '.join(top['order'])}']")
            self._tick(top["critical"], "mark0")
        else:
            player.tap("#ask button:visible")

    def _tick(self, ids, name="amount"):
        for id in ids:
            self.player.tap(f"[name='{name}.{id}']")
        self.player.tap("#ticked")
