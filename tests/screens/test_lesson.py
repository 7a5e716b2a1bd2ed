"""Learn to play: the lesson over an ordinary game."""

import re
from html import unescape

import pytest
from support.sittings import GAME, act

from emptychair.table.lesson import lesson_of, note_for

NOTES = lesson_of(GAME).notes


@pytest.fixture
def lesson(visitor):
    """Its address, and a function that gives its table as it now stands."""
    address = visitor.post("/learn", game="fitl").location
    return address, lambda: visitor.site.table(int(address.rpartition("/")[2]))


def us_score(table):
    return next(faction.score.value for faction in table.glance().factions if faction.id == "us")


def test_a_learner_who_follows_it_reads_each_note_and_what_they_promise_happens(visitor, lesson):
    (address, table), read, markers, scores = lesson, [], {}, {}
    for step in range(80):
        if (note := note_for(table())) and note not in read:
            read.append(note)
            markers[note.pages[-1].title] = table().glance().space("pleiku-darlac").markers
            scores[note.pages[-1].title] = us_score(table())
            last = unescape(visitor.get(f"{address}?page=9").body)
            assert note.pages[-1].text in last
            assert ('id="lesson-show"' in last) == bool(note.suggests)
            if note.offers_why:
                why = re.search(r'id="lesson-why" href="([^"]+)"', last)[1]
                assert "Check its work" in visitor.get(why).body
        if note and note.is_last:
            break
        if note and note.suggests:
            visitor.tap(address, "lesson/show")
        elif not (question := table().view().question):
            visitor.tap(address, "go", until_asked="on")
        elif question.purpose == "action":
            table().answer("pass")
        else:
            act(table(), step)

    unread = [note.pages[0].title for note in NOTES if note not in read]
    assert unread == ["Your own way", "Check its work", "Your own way", "Pick a side"]
    assert "COIN Control" not in markers["Control is a count of pieces"]
    assert "COIN Control" in markers["Add a Special Activity"]
    assert (scores["Take an Operation"], scores["The second faction answers"]) == (38, 42)


def test_each_page_points_to_real_spaces_and_topics(lesson):
    table = lesson[1]()
    topics = {topic.id for topic in table.handbook().topics()}
    for page in (page for note in NOTES for page in note.pages):
        assert page.topic in ("", *topics)
        assert all(map(table.glance().space, page.lit))


def test_a_learner_may_stray_undo_or_leave_it(visitor, lesson):
    address, table = lesson
    first = visitor.get(address).body
    assert "You are the US" in first
    assert 'value="train"' not in first

    assert "Your own way" in visitor.tap(address, "answer", answer="sweep")
    assert "You are the US" in visitor.tap(address, "undo")
    shown = visitor.tap(address, "lesson/end")
    assert 'id="lesson"' not in shown
    assert 'value="train"' in shown
    assert note_for(table()) is None
