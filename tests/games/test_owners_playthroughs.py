"""Whole sittings of the games that ask their owner, with every tap that they take."""

from random import Random

import pytest
from support import stand_in
from support.gandhi_tables import start
from support.guided import EXAMPLE_PACK
from support.playthroughs import assert_as_stored, told

from emptychair.core.questions import Amounts, Number
from emptychair.table.packs.own_pack import import_pack
from emptychair.table.starting import new_guided_game


def plain_answer(question, turn, times_asked):
    """It hangs only on the turn and the question, so that one change does not alter all that follows."""
    random = Random(f"{turn} {question.purpose.partition('/')[0]} {times_asked}")
    if isinstance(question, Number):
        return random.randint(question.least, question.most)
    if isinstance(question, Amounts):
        return dict.fromkeys(random.sample(list(question.pool), max(question.least, 1)), 1)
    ids = [choice.id for choice in question.choices]
    if question.purpose.startswith("event_card"):
        return "!round" if turn % 11 == 10 else random.choice([id for id in ids if id[0] != "!"] or ["!skip"])
    if question.purpose.startswith(("by_hand", "round")) or "!none" in ids[:1]:
        return ids[0]
    return random.choice([id for id in ids if id[0] != "!"] or ["!none"])


def sitting(table, turns):
    lines = []
    while table.saved.head < turns and table.view().step.kind != "over":
        turn, taps = table.saved.head, 0
        while table.saved.head == turn:
            if question := table.view().question:
                table.answer(plain_answer(question, turn, taps))
            else:
                table.go()
            taps += 1
        headline, *moves = told(table.report(table.saved.head))
        lines += [f"{headline} [taps: {taps}]", *moves]
    return lines


@pytest.mark.parametrize("pack", ["lanterns", "arjuna", "arjuna-example"])
def test_a_guided_game_is_played_the_same(store, shelf, pack):
    import_pack(shelf, EXAMPLE_PACK.read_bytes())
    table = new_guided_game(store, shelf, "Evening", pack, {}, seed=4)
    assert_as_stored(f"guided-{pack}", sitting(table, 36))


@pytest.mark.parametrize(("scenario", "seed"), [("short", 0), ("main", 1)])
def test_gandhi_is_played_the_same(store, shelf, scenario, seed):
    table = start(store, shelf, stand_in.text(seed), players=[], scenario=scenario, seed=seed)
    assert_as_stored(f"gandhi-{scenario}", sitting(table, 110))
