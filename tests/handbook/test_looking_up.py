"""The search box and its topics, as a player meets them."""

import re
from contextlib import closing
from functools import cache
from html import unescape
from urllib.parse import quote

import pytest
from support.command import emptychair
from support.random_player import RandomPlayer
from support.tables import pack
from support.visitor import Visitor

from emptychair.games.fitl.board.lasting import EFFECTS, LEADERS
from emptychair.games.fitl.handbook.changes import changes
from emptychair.games.registry import installed_games
from emptychair.games.shelf import Shelf
from emptychair.handbook.manual import manual
from emptychair.handbook.search import search
from emptychair.table.saves.store import Store


@pytest.fixture
def visitor(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield Visitor(store, Shelf(tmp_path / "packs"))


def start(visitor, scenario="medium", **form):
    return visitor.post("/new", name="Game", scenario=scenario, seed=1, **form).location


def shown(visitor, address):
    reply = visitor.get(address)
    assert reply.status == 200
    article = re.search(r"(?s)<article>.*</article>", reply.body)[0]
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", article)).split())


@cache
def topics():
    return [*installed_games()["fitl"].handbook(pack()).topics(), *manual("fitl")]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("When do marching guerrillas become active?", "more than 3"),
        ("how much does a sweep cost", "A US Sweep costs nothing"),
        ("Can I Sweep in Monsoon?", "Nobody may Sweep"),
        ("how many bases fit in a space", "at most 2 Bases"),
        ("How does the US win?", "Total Support"),
        ("what do I gain for passing", "gains 3 ARVN Resources"),
        ("can police assault in a province", "Police count only in Cities"),
        ("govern patronage cubes", "must outnumber US cubes"),
        ("pacification cost", "3 ARVN Resources a step"),
        ("does VC count against NVA control", "VC's included"),
        ("how long does momentum last", "until the Reset Phase"),
        ("who wins a tie", "VC, ARVN, NVA, US"),
        ("where can vc not rally", "with Support, or on a LoC"),
        ("vc rally cost", "1 Resource a space"),
        ("How do you remove a Tunneled Base?", "on 4 or more"),
        ("monsoon", "Air Strike only 2"),
        ("What happens to Terror markers and Guerrillas at the end of a Coup Round?", "cleared of Terror"),
        ("What must be true before the VC can play its Pivotal Event?", "over 20 VC Guerrillas"),
        ("VC Pivotal Event", "over 20 VC Guerrillas"),
        ("terror markers end of coup", "cleared of Terror"),
    ],
)
def test_the_first_result_answers_a_question_without_being_opened(question, answer):
    assert answer in " ".join(search(topics(), question)[0].lines)


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("41", "41 Bombing Pause"),
        ("TET", "124 Tet Offensive"),
        ("Nguyễn Cao Kỳ", "127 Nguyen Cao Ky"),
        ("bot card a", "US card A"),
        ("nva cards", "NVA card N"),
        ("3.3.2", "March"),
        ("air str", "Air Strike"),
        ("infiltarte", "Infiltrate"),
        ("coup", "Coup Round"),
        ("backup", "Backups"),
    ],
)
def test_a_name_finds_its_topic_however_it_is_typed(typed, title):
    assert search(topics(), typed)[0].topic.title == title


@pytest.mark.parametrize(
    "form",
    [
        {"scenario": "medium", "period_capabilities": "on"},
        {"game": "gandhi", "scenario": "practice"},
        {"game": "gandhi", "scenario": "main"},
        {"pack": "lanterns", "players": "watch"},
    ],
    ids=lambda form: " ".join(form.values()),
)
def test_every_topic_is_in_a_players_words_and_its_links_lead_somewhere(visitor, form):
    game = start(visitor, **form) if "scenario" in form else visitor.post("/guided", **form).location
    found = visitor.site.table(1).handbook().topics()
    ids = {topic.id for topic in found}
    for topic in found:
        parts = [line for part in topic.parts for line in (part.heading, *part.lines())]
        text = " ".join([topic.title, topic.caption, *parts])
        assert not re.findall(
            r"\w+_\w+|[{}<>=]|\bNone\b[,.]|fixed for this bot|to be continued|in play while", text
        )
        assert (
            not {link for part in topic.parts for link in part.links if not link.startswith("column")} - ids
        )
    for topic in {topic.section: topic for topic in found}.values():
        assert topic.title in shown(visitor, f"{game}/lookup?topic={quote(topic.id)}")


def test_every_event_and_bot_card_is_there():
    ids = {topic.id for topic in topics()}
    assert {f"event.{number}" for number in range(1, 131)} | {f"card.{name}" for name in pack().cards} <= ids


def test_every_lasting_card_says_what_it_changes():
    assert all(list(changes(values)) for values in (*EFFECTS.values(), *LEADERS.values()))


def test_an_aid_says_what_a_capability_in_play_changes_and_until_when(visitor):
    game = start(visitor)
    assert "Changed in this game" not in shown(visitor, f"{game}/lookup?topic=activity.march")
    visitor.site.table(1).correct({"position": {"lasting": [{"card": 104, "side": "unshaded"}]}})
    march = shown(visitor, f"{game}/lookup?topic=activity.march")
    assert "more than 1. 104 Main Force Bns (unshaded), for the rest of the game" in march
    assert "Unshaded in play" in shown(visitor, f"{game}/lookup?topic=event.104")


def test_an_event_says_whether_it_has_come_up(visitor):
    game, table = start(visitor), visitor.site.table(1)
    first, second = (card.number for card in table.glance().cards)
    assert "The next card" in shown(visitor, f"{game}/lookup?topic=event.{second}")
    while table.glance().cards[0].number == first:
        table.go()
    assert "Played earlier" in shown(visitor, f"{game}/lookup?topic=event.{first}")


def test_an_enemy_pivotal_event_says_how_near_it_is(visitor):
    game = start(visitor, players="us")
    # The Medium scenario starts with 18 NVA Troops and 30 US Troops on the map.
    text = shown(visitor, f"{game}/lookup?topic=event.122")
    assert "It cannot be played yet." in text
    assert "It needs more than the 30 US Troops. 18" in text


@pytest.mark.parametrize("form", [{}, {"game": "gandhi", "scenario": "practice"}], ids=["fitl", "gandhi"])
def test_the_parts_of_a_score_add_up_to_it_as_a_game_goes_on(visitor, form):
    game, table = start(visitor, **form), visitor.site.table(1)
    for _ in range(12):
        book = table.handbook()
        for faction in table.glance().factions:
            assert sum(share.points for share in book.shares(faction.id)) == faction.score.value
        table.answer(RandomPlayer(0).answer(question)) if (question := table.view().question) else table.go()
    assert f'href="{game}/lookup?topic=faction.{faction.id}"' in visitor.get(game).body


def test_a_score_lights_the_spaces_that_make_it(visitor):
    page = visitor.get(f"{start(visitor)}/lookup?topic=faction.us").body
    lit = set(re.findall(r'"([\w-]+)"', re.search(r'"lit":\[(.*?)\]', page)[1]))
    assert lit == {space.id for space in visitor.site.table(1).glance().spaces if space.support > 0}


def test_gandhis_aids_say_that_they_are_second_hand_and_what_is_unconfirmed(visitor, tmp_path):
    address, question = "/lookup?pack=arjuna&topic=activity.garrison", "May Garrison end on a Railway?"
    text = shown(visitor, address)
    assert "second-hand" in text
    assert question in text.partition("Unconfirmed")[2]
    (tmp_path / "packs").mkdir(exist_ok=True)
    mine = 'format = 2\nname = "mine"\nextends = "arjuna"\nrulings.movement.garrison = "no"\n'
    (tmp_path / "packs" / "mine.toml").write_text(mine, encoding="utf-8")
    settled, _, unconfirmed = shown(visitor, address.replace("arjuna", "mine")).partition("Unconfirmed")
    assert f"As you have ruled {question} No." in settled
    assert question not in unconfirmed


def test_the_manuals_links_stay_in_the_app():
    pages = manual("gandhi")
    links = {link for topic in pages for link in re.findall(r'href="([^"]*)"', topic.parts[0].html)}
    assert links
    assert links <= {f"?topic={quote(topic.id)}" for topic in pages} | {
        f"?topic={topic.id}" for topic in pages
    }


def test_bad_queries_get_a_reason_and_typed_text_stays_text(visitor):
    assert "<script>" not in visitor.get("/lookup?q=%22%3E%3Cscript%3E").body.partition("<body>")[2]
    assert "Nothing has those words" in visitor.get("/lookup?q=%3F%3F").body
    for query, reason in (
        ("q=" + "a" * 201, "200 characters"),
        ("topic=x", "no such topic"),
        ("pack=../x", "pack"),
    ):
        reply = visitor.get(f"/lookup?{query}")
        assert (reply.status, reason in reply.body) == (400, True)


def test_the_home_page_offers_a_newcomer_four_things(visitor):
    main = re.search(r"(?s)<main.*</main>", visitor.get("/").body)[0]
    in_sight = re.sub(r"(?s)(?<=</summary>).*?</details>", "", main)
    assert " open" not in re.search(r"<details[^>]*>", main)[0]
    assert len(re.findall(r'<(?:a|label) class="button|<summary|<button', in_sight)) == 4
    assert 'href="/new?game=gandhi"' in in_sight


def test_the_terminal_has_the_same_aids_and_search(tmp_path, monkeypatch):
    monkeypatch.setenv("EMPTYCHAIR_HOME", str(tmp_path))
    assert emptychair("new", "game", "--scenario", "short", "--seed", "1").status == 0
    said = " ".join(emptychair("play", "game", typed=b"aid vc\nlookup monsoon\nquit\n").out.split())
    assert "Tax (VC, with any Operation · Rule 4.5.1)" in said
    assert "Nobody may Sweep" in said
