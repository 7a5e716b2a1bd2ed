"""The board offers all that the rules do, and nothing else. As a script, it tries more games.

python -m screens.test_offers FIRST_SEED GAMES   (from tests/)
"""

import json
import re
import sys
import tempfile
from contextlib import closing
from html import unescape
from pathlib import Path
from random import Random

import pytest
from support import sittings
from support.gandhi_tables import GANDHI, start_game
from support.visitor import Visitor

from emptychair.core.questions import ORIGIN, Pick
from emptychair.games.shelf import Shelf
from emptychair.screens.offers import is_on_the_board
from emptychair.table.saves.store import Store


def script(page, id):
    found = re.search(rf'<script[^>]* id="{id}"[^>]*>(.*?)</script>', page)
    return json.loads(found[1]) if found else None


def buttons(page):
    """The fields that each button of a sheet sends, with where to."""
    found = re.findall(r'<button form="\w+" name="(answers|with)" value="([^"]*)"', page)
    return [("move" if name == "with" else "answer", {name: unescape(value)}) for name, value in found]


def tap_at_random(visitor, game, question, random):
    page = visitor.get(f"{game}?on=1").body
    legal, routes = script(page, "map-marks")["legal"], script(page, "routes")
    reached = {id for costs in routes["reach"] for id in costs} if routes else set()
    assert {choice.id for choice in question.choices if choice.is_space} <= {*legal, *reached}
    space = random.choice(legal)
    sheet = visitor.get(f"{game}?on=1&space={space}").body
    taps = buttons(sheet)
    if 'id="hand"' in sheet:
        usual = {id: number for id, number in routes["origins"][space]["usual"].items() if number}
        way = next(way for way in routes["origins"][space]["ways"] if usual.keys() <= way["pool"].keys())
        to = random.choice(list(routes["reach"][way["reach"]]))
        taps.append(("move", {"from": space, "to": to} | {f"amount.{id}": n for id, n in usual.items()}))
    assert taps, f"{space} is lit, but its sheet offers nothing for {question.prompt!r}"
    action, form = random.choice(taps)
    visitor.tap(game, action, **form)


def fire_in_the_lake(store, shelf, seed):
    return sittings.start(store, seed=seed, players=["us", "arvn", "nva", "vc"])


def gandhi(store, shelf, seed):
    players = ["raj", "congress", "league", "revolutionaries"]
    options = {"scenario": "practice", "players": players, "play_on": True}
    return start_game(store, shelf, "practice", GANDHI, options, "understudy", seed)


def play(folder, game, seed, taps):
    """Four players make so many taps on the board. Returns the purposes of the questions that took them."""
    with closing(Store(folder)) as store:
        shelf = Shelf(folder / "packs")
        id = game(store, shelf, seed).saved.id
        visitor, random, purposes = Visitor(store, shelf), Random(seed), set()
        while taps and (table := visitor.site.table(id)).view().step.kind != "over":
            question = table.view().question
            may_end = isinstance(question, Pick) and any(one.id == "done" for one in question.choices)
            if may_end and random.random() < 0.3:
                table.answer("done")
            elif is_on_the_board(question):
                tap_at_random(visitor, f"/games/{id}", question, random)
                purposes.add(question.purpose)
                taps -= 1
            else:
                sittings.act(table, random.random())
        return purposes - {ORIGIN}


@pytest.mark.parametrize("game", [fire_in_the_lake, gandhi])
def test_every_legal_space_can_be_reached_and_every_button_is_taken(tmp_path, game):
    assert len(play(tmp_path, game, seed=1, taps=30)) >= 4


@pytest.mark.parametrize("answers", ["[]", "{}", "[1, 2, 3, 4]", "[", '[{"from": 1}]', '["nowhere"]'])
def test_answers_that_no_sheet_sends_are_refused(tmp_path, answers):
    with closing(Store(tmp_path)) as store:
        table = sittings.play_until(sittings.start(store), lambda view: view.question)
        form = {"revision": table.saved.revision, "answers": answers}
        assert Visitor(store, Shelf()).post(f"/games/{table.saved.id}/answer", **form).status == 400


if __name__ == "__main__":
    first, games = map(int, sys.argv[1:])
    for seed in range(first, first + games):
        with tempfile.TemporaryDirectory() as folder:
            print(
                seed,
                sorted(play(Path(folder), (fire_in_the_lake, gandhi)[seed % 2], seed, taps=200)),
                flush=True,
            )
