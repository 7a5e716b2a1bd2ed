"""Answers as release 0.2.0 stored them, under a checksum of their question's words."""

from dataclasses import replace

import pytest
from support.gandhi_tables import lay_out, start
from support.guided import GANDHI

from emptychair.core.questions import Pending
from emptychair.core.trace import Trace
from emptychair.games.gandhi.box.rulings import RULINGS
from emptychair.rules.owner import Owner
from emptychair.table.old_answers import upgraded
from emptychair.table.progress import Replay

PROTESTS_AT_2, ON_RAILWAYS, RAJ_REDEPLOY = "ruling:e388d667", "ruling:c9f8f206", "by_hand:b8c1cb0e"


def test_a_ruling_gets_its_own_answer_in_any_order_and_never_anothers(shelf):
    replay = Replay(upgraded([[PROTESTS_AT_2, "4"], [ON_RAILWAYS, "3"]]))
    owner = Owner(shelf.pack(GANDHI), replay, Trace(), RULINGS)
    assert [owner.ruling("demonstrate.railways"), owner.ruling("protests.at_2")] == ["3", "4"]
    owner = Owner(shelf.pack(GANDHI), Replay(upgraded([[ON_RAILWAYS, "3"]])), Trace(), RULINGS)
    with pytest.raises(Pending):
        owner.ruling("bases.per_space")


@pytest.mark.parametrize("phase", ["Raj Redeploy", "Imperialism"])
def test_a_players_round_step_that_was_marked_done_stays_done_and_no_other_does(store, shelf, phase):
    table = lay_out(start(store, shelf))
    snapshot = table.view().snapshot
    cards = {"card": 102, "next_card": None, "leaders": [102]}
    snapshot = snapshot | {"phase": phase, "position": snapshot["position"] | cards}
    engine = replace(table.engine(), snapshot=snapshot)
    assert engine.run(()).question.faction == "raj"
    outcome = engine.run(upgraded([[RAJ_REDEPLOY, "done"]]))
    if phase == "Raj Redeploy":
        assert "Raj Redeploy was played on the table" in outcome.report.headline
    else:
        assert outcome is None
