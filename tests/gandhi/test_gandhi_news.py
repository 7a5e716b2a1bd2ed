"""The news, the replay and Why? of Gandhi come from the same shared layers."""

import json
from contextlib import closing

from support import stand_in
from support.gandhi_tables import act, start
from support.visitor import Visitor

from emptychair.games.shelf import Shelf
from emptychair.screens.board import contents
from emptychair.table.saves.store import Store
from emptychair.table.stories import story_of


def test_the_news_fits_the_two_positions_and_the_replay_ends_on_the_second(tmp_path):
    shelf, kinds = Shelf(tmp_path / "packs"), set()
    with closing(Store(tmp_path)) as store:
        table = start(store, shelf, stand_in.text(), players=[])
        for step in range(12):
            act(table, step)
        for turn in store.turns(table.saved)[1:]:
            old, new, story = table.glance(turn.parent), table.glance(turn.id), story_of(table, turn.id)
            for news in story.news:
                kinds.add(news.kind)
                assert len(news.text.split()) <= 20
                assert all(old.space(id) != new.space(id) for id in news.spaces)
            gains = {now.id: now.score.value - old.faction(now.id).score.value for now in new.factions}
            assert story.scores == {id: by for id, by in gains.items() if by}
            played = json.loads(
                Visitor(store, shelf).get(f"/games/{table.saved.id}/turns/{turn.id}/replay").body
            )
            for scene in played["scenes"]:
                played["holds"] |= scene["holds"]
            assert played["holds"] == json.loads(
                json.dumps({one.id: contents(one, new) for one in new.spaces})
            )
    assert kinds >= {"score", "gain", "marker"}
