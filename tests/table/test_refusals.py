"""No refusal that a player can reach holds a field path or an id."""

import re
from itertools import combinations

import pytest
import tomlkit
from support.command import emptychair
from support.forms import fields_of, sent
from support.sittings import GAME, REAL, SHELF, VIRTUAL, act, adopt, play_until, position_of, start
from support.tables import pack, position

from emptychair.cli.terminal.answers import read_answers
from emptychair.cli.terminal.corrections import Draft
from emptychair.core.errors import UserError
from emptychair.core.questions import Amounts, Number
from emptychair.games.fitl.board.spaces import IDS
from emptychair.games.shelf import Shelf
from emptychair.table.starting import new_guided_game
from emptychair.table.table import new_game

CODE = re.compile(
    rf"\w_\w|[a-z]\.[a-z]|\w\[|[{{}}]|^[a-z]+:|\b(?:us|arvn|nva|vc|None|True|False|{'|'.join(IDS)})\b"
)


class Refusals(set):
    def attempt(self, deed, *arguments, typed=""):
        """What the player typed may be quoted back."""
        try:
            deed(*arguments)
        except UserError as error:
            self.add(re.sub("'([^']*)'", lambda word: "" if word[1] in typed else word[0], str(error)))

    def assert_plain(self, at_least):
        # A list of options may end with the button that says "None".
        worded = (re.sub(r"(expected one of: .*), None$", r"\1", message) for message in self)
        assert sorted(message for message in worded if CODE.search(message)) == []
        assert len(self) >= at_least


@pytest.fixture
def refusals():
    return Refusals()


@pytest.fixture
def moments(store):
    """Before the first card, on an Event, in a Coup Round and after the end."""
    in_round, over = (adopt(store, position(card=125, coups_played=5), name) for name in ("round", "over"))
    in_round.go()
    play_until(over, lambda view: view.step.kind == "over")
    return [start(store, "unopened", components=REAL), start(store, "open"), in_round, over]


def trying(table, correction):
    table.tabletop.correct(table.snapshot(table.saved.head), correction, table.pack)


def extremes(field):
    if field.kind == "number":
        return [0, min(3, field.most), field.most, field.most + 1]
    values = [value for value, _ in field.options]
    if field.kind == "some":
        return [[], values, *([value] for value in values[:4])]
    return values[:3] + values[3:][-10:]


def test_the_correction_form(moments, refusals):
    def submit(table, changed, space=None):
        trying(table, sent(table, changed, space))

    for table in moments:
        for field in fields_of(table):
            for value in extremes(field):
                refusals.attempt(submit, table, {field.path: value})
    table = moments[1]
    cylinders = [field for field in fields_of(table) if "sequence" in field.path]
    for both in combinations(cylinders, 2):
        refusals.attempt(submit, table, {field.path: extremes(field)[1] for field in both})
    spaces = table.glance().spaces
    for space in (
        spaces[0],
        spaces[-1],
        *(each for each in spaces if each.id in ("north-vietnam", "hue")),
    ):
        for field in fields_of(table, space):
            for value in extremes(field):
                refusals.attempt(submit, table, {field.path: value}, space)
    refusals.assert_plain(at_least=60)


FIXES = """
add 3 vc bases to hue | add 9 rangers to hue | add 1 us troops to north vietnam | add 1 police to casualties
add 2 troops to hue | add vc guerrilla to xyz | add xyz to hue | add all police to hue | add | move police
remove 9 police from hue | flip police in saigon | hue 16 terror | hue xyz | central laos active support
available 3 police | aid 99 | aid x | aid | xyz 3 | vc resources 5 | agitate total 2 | card 999 | card xyz
card 125 | next card 121 | next card 128 | card 7; next card 7 | coups played 9 | leaders ky, ky | leaders 1
leaders none | lasting +cobras shaded, +cobras unshaded | lasting -cobras | lasting xyz | deck | deck xyz
seat | seat xyz bot | seat nva xyz | seat nva player | people us and arvn | people xyz | people -nva
cylinder us limited | cylinder us event; cylinder nva event; cylinder vc event | cylinder us xyz | passed us
stay eligible us; forced ineligible us | acted phase | acted limited | acted xyz
cylinder us pass; acted pass | play on maybe | us policy xyz | dice xyz | pivotal xyz | show ratings yes
"""


def test_typed_corrections(moments, refusals):
    def type_in(table, glance, line):
        draft = Draft(glance, table.tabletop.position(table.snapshot(table.saved.head)))
        draft.read(line)
        trying(table, draft.correction)

    for table in moments:
        glance = table.glance(table.saved.head)
        for line in re.split(r" \| |\n", FIXES.strip()):
            refusals.attempt(type_in, table, glance, line, typed=line)
    refusals.assert_plain(at_least=45)


def wrong_answers(question):
    if isinstance(question, Number):
        return [question.most + 1]
    if isinstance(question, Amounts):
        return [{"xyz": 1}, *({id: 999} for id in question.pool)]
    return ["xyz", *(choice.id for choice in question.ruled_out)]


def test_answers(store, refusals):
    table = start(store, players=["us", "nva"], components=REAL)
    for step in range(120):
        if question := table.view().question:
            for answer in wrong_answers(question):
                refusals.attempt(table.answer, answer)
            for line in ("xyz", "a", "999", "9 xyz", "1 2 3 4 5 6 7"):
                refusals.attempt(read_answers, line, question, table.glance(), typed=line)
        act(table, step)
    refusals.assert_plain(at_least=40)


def test_a_pack_or_a_deck_that_lacks_what_a_bot_needs(store, tmp_path, refusals):
    (path := tmp_path / "mine.toml").write_text(tomlkit.dumps(pack().data | {"events": {}}), encoding="utf-8")
    options = {"scenario": "short", "players": [], "components": VIRTUAL}
    table = new_game(store, SHELF, "no notes", GAME, options, pack=str(path), seed=1)
    refusals.attempt(play_until, table, lambda view: view.step.kind == "over")
    refusals.assert_plain(at_least=1)
    table = adopt(store, position(players=[], bot_deck=["A"]))
    dealt = {pack().cards[name].faction for name in position_of(table)["bot_deck"]}
    assert dealt == {"us", "arvn", "nva", "vc"}


def test_the_set_up(tmp_path, monkeypatch, refusals):
    monkeypatch.setenv("EMPTYCHAIR_HOME", str(tmp_path))
    for options in (
        "--play xyz",
        "--play US+VC",
        "--play US+ARVN --play US",
        "--play US --play VC --must-lead",
        "--hostile-capabilities --seed x",
    ):
        ran = emptychair("new", "game", "--scenario", "short", *options.split())
        assert ran.status
        refusals.add(re.sub(r"(?i)^(error|emptychair): ", "", ran.err.strip().splitlines()[-1]))
    refusals.assert_plain(at_least=5)


def test_a_guided_games_corrections_and_answers(store, tmp_path, refusals):
    table = new_guided_game(store, Shelf(tmp_path / "packs"), "evening", "lanterns", {}, 1)
    glance = table.glance()
    space, fact, track = glance.spaces[0].id, glance.spaces[0].facts[0].id, glance.tracks[0].id
    corrections = [
        *(fix.correction for fixes in glance.fixes.values() for fix in fixes),
        *(
            {"facts": {"spaces": {id: {name: 999}}}}
            for id in (space, "gone_by")
            for name in (fact, "gone_by")
        ),
        *({"facts": {"tracks": {name: -999}}} for name in (track, "gone_by")),
        {"position": {"game_over": True, "won_by": "gone_by"}},
        {"components": {"dice": "virtual"}},
        {"entered": {"gone_by": "Z"}},
    ]
    for step in range(20):
        for correction in corrections:
            refusals.attempt(trying, table, correction)
        if question := table.view().question:
            for answer in wrong_answers(question):
                refusals.attempt(table.answer, answer)
        act(table, step)
    refusals.assert_plain(at_least=12)
