"""Someone at the screens, with no browser and no server."""

import re
from html import unescape
from urllib.parse import urlencode

from emptychair.lab.jobs import Bots, RestOfGame
from emptychair.lab.odds import running_odds
from emptychair.screens.app import respond
from emptychair.screens.exchange import Request
from emptychair.screens.site import Site


class OneGameAtATime:
    """Works out odds with no thread or process: it plays one more game whenever it is asked."""

    def __init__(self, games=3):
        self._games, self._snapshot = games, None

    def odds(self, game, pack, snapshot):
        if snapshot != self._snapshot:
            job, self._snapshot = RestOfGame(Bots.of(game, pack), snapshot), snapshot
            self._coming = running_odds(job, self._games, map(job.play, range(self._games)))
            self._odds = None
        self._odds = next(self._coming, self._odds)
        return self._odds


class Visitor:
    def __init__(self, store, shelf):
        self.site = Site(store, shelf, OneGameAtATime)

    def get(self, address):
        return respond(self.site, Request("GET", address, follows=True))

    def post(self, address, **form):
        return respond(
            self.site, Request("POST", address, urlencode(form, doseq=True).encode(), follows=True)
        )

    def upload(self, address, content):
        return respond(self.site, Request("POST", address, content, follows=True))

    def words(self, address, id):
        """The text of the element with that id, on the screen at that address."""
        element = re.search(rf'(?s)<(\w+)[^>]* id="{id}"[^>]*>(.*?)</\1>', self.get(address).body)[2]
        return " ".join(unescape(re.sub(r"<[^>]+>", " ", element)).split())

    def tap(self, game, action, **form):
        """Send a form from an up-to-date screen of a game, and return the text of the next screen."""
        revision = re.search(r'data-revision="(\d+)"', self.get(game).body)[1]
        shown = self.post(f"{game}/{action}", revision=revision, **form)
        assert shown.status == 200, shown.body
        return unescape(shown.body)
