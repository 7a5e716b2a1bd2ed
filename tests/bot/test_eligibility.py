from support.toy import entry, scope

from emptychair.bot.pack.chart import Chart, Outlook, Rating
from emptychair.bot.play.eligibility import chart_actions
from emptychair.core.sequence import EVENT, LIMITED_OP, OP_ONLY, OP_SPECIAL, PASS, Sequence

CHART = {
    "first": [
        {"test": "event.critical and event.effective", "action": "event"},
        {"test": "event.critical_for_next", "action": "op_only"},
        {"test": "next_card.first and next_card.critical", "action": "pass"},
        {"action": "op_special"},
    ],
    "second": [
        {"test": "may.op_special and rain", "action": "limited_op"},
        {"test": "event.playable and event.effective", "action": "event"},
        {"action": "op_special"},
    ],
}


def chosen(*open_actions, effective=lambda: True, next_card=None, leads=False, rain=0, **levels):
    """Red's action. With no `open_actions` it is first, and blue follows."""
    view = scope(rain=rain)
    view.outlook = Outlook(
        faction="red",
        sequence=Sequence(frozenset({"red", "blue"}), (("green", EVENT),) if open_actions else ()),
        open_actions=open_actions or (EVENT, OP_ONLY, OP_SPECIAL),
        order=("red", "blue"),
        next_order=("red", "blue") if leads else ("blue", "red"),
        ratings={faction: Rating(level, "shaded") for faction, level in levels.items()},
        next_ratings={"red": Rating(next_card, "shaded")} if next_card else {},
        is_effective=effective,
    )
    chart = entry(Chart, CHART)
    return next(chart_actions(chart.first if view.outlook.is_first else chart.second, view, view.outlook))


def test_the_first_row_that_holds_decides():
    assert chosen(red="critical", blue="critical") == EVENT
    assert chosen(red="playable") == chosen() == OP_SPECIAL


def test_an_ineffective_event_is_not_played():
    assert chosen(red="critical", effective=lambda: False) == OP_SPECIAL


def test_an_ignored_event_is_never_judged():
    assert chosen(red="ignored", effective=None) == OP_SPECIAL


def test_operation_only_denies_the_next_faction_its_critical_event():
    assert chosen(blue="critical") == OP_ONLY


def test_a_bot_passes_for_a_critical_next_card_only_if_it_would_be_first():
    assert [chosen(next_card="critical", leads=leads) for leads in (True, False)] == [PASS, OP_SPECIAL]


def test_a_row_whose_action_is_not_open_is_skipped():
    assert chosen(EVENT, LIMITED_OP, red="playable") == EVENT
    assert chosen(OP_SPECIAL, red="playable") == OP_SPECIAL


def test_a_second_faction_may_do_less_than_a_full_operation():
    assert chosen(OP_SPECIAL, rain=1) == LIMITED_OP


def test_with_no_row_left_the_bot_passes():
    assert chosen(LIMITED_OP) == PASS
