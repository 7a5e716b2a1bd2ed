"""Guided play, proved where the truth is known: against the tracked game."""

from itertools import takewhile
from statistics import median

from support.cases import cases, request
from support.truthful import guided_trung, play_guided

from emptychair.games.fitl.catalogue import ACTIVITIES
from emptychair.games.shelf import Shelf
from emptychair.table.step import step

POSITIONS = 500
OPERATIONS = {kind.title.lower() for kind in ACTIVITIES.values() if not kind.is_special}


def decisions(trace):
    """The action, the card sides, and the first space of each activity, up to the Operation's."""
    found, activity, last = [], None, None
    for index, record in enumerate(trace):
        match record:
            case {"kind": "chose", "action": action}:
                found.append(action)
                if action == "event":
                    break
            case {"kind": "bot_card", "card": card, "side": side}:
                found.append((card, side))
            case {"kind": "activity", "activity": title}:
                activity = title.lower()
            case {"kind": "pick" | "picked", "space": space} if activity and is_used(trace, index):
                found.append((activity, space))
                last, activity = activity, None
                if last in OPERATIONS or last == "ambush":
                    break
    return found


def is_used(trace, index):
    """Whether a pick is the activity's own space: not an origin, nor a destination that nothing moved to."""
    passed_over = {"kind": "nothing_moved", "space": trace[index]["space"]}
    rest = takewhile(lambda record: record["kind"] != "stopped", trace[index:])
    return trace[index]["about"] != "Origin" and passed_over not in rest


def test_guided_trung_decides_as_the_tracked_game_does(tmp_path):
    pack, shelf, screens, differing = guided_trung(tmp_path), Shelf(), [], {}
    for case in cases("operations")[::4][:POSITIONS]:
        tracked, guided = decisions(step(request(case), shelf)["trace"]), play_guided(case, pack)
        if decisions(guided.trace) != tracked:
            differing[case["id"]] = tracked, decisions(guided.trace)
        if len(tracked) > 1:
            screens.append(guided.screens)
    print(f"{len(screens)} turns with an Operation; median screens {median(screens)}, most {max(screens)}")
    assert not differing
    assert len(screens) > POSITIONS * 0.8
    assert median(screens) <= 5
