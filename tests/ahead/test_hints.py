"""A hint is played at a real table, and what it said is checked against what then stands there."""

import json
import re
from contextlib import closing
from itertools import dropwhile
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support.sittings import GAME, SHELF, act, play_until, start, with_us_first
from support.tables import pack
from support.visitor import Visitor

from emptychair.ahead.grades import GOOD, MISTAKE
from emptychair.cli.odds import print_odds_as_json
from emptychair.core.records import DeedDone, Moved, Roll
from emptychair.core.trace import of_kind
from emptychair.games.fitl.board.pieces import (
    BASES,
    ENEMIES_OF,
    PIECES_OF,
    UNDERGROUND,
    UNDERGROUND_GUERRILLAS,
)
from emptychair.lab.jobs import Bots, WholeGame
from emptychair.table.hints import play_hint
from emptychair.table.review import graded, review
from emptychair.table.saves.store import Store

VERBS = (
    "raises|cuts|lowers|brings|ends|shifts|removes|builds|adds|takes|strengthens|uncovers|keeps|leaves|puts"
    "|makes|plays|hides"
)


def to_own_turn(table):
    """Outside its own turns the player does as little as it may."""
    while not ((question := table.view().question) and question.purpose == "action"):
        if table.view().step.kind == "over":
            return False
        if any(choice.id == "done" for choice in getattr(question, "choices", ())):
            table.answer("done")
        else:
            act(table, table.view().revision)
    return True


def is_true(claim, old, new, faction):
    spaces = [space for space, name in enumerate(old.map.names[: len(old.map.ids)]) if name in claim]
    enemies, waiting = ENEMIES_OF[faction], new.sequence.waiting(new.board.cards[new.card].order)

    def gained(kinds, space):
        return new.count(kinds, space) - old.count(kinds, space)

    if found := re.match(r"(raises|cuts) (\w+)(?:'s)? score from (\d+) to (\d+)", claim):
        whose = faction if found[2] == "your" else found[2].lower()
        scores = int(found[3]), int(found[4])
        return (old.score(whose), new.score(whose)) == scores and (found[1] == "cuts") == (
            scores[1] < scores[0]
        )
    if found := re.match(r"(?:raises|lowers) (.+) from (\d+) to (\d+)", claim):
        track = found[1].lower().replace(" ", "_")
        return (old.tracks[track], new.tracks[track]) == (int(found[2]), int(found[3]))
    if found := re.match(r"(brings|ends) (\w+ Control)", claim):
        has, lacks = (new, old) if found[1] == "brings" else (old, new)
        return spaces and all(has.control_name(s) == found[2] != lacks.control_name(s) for s in spaces)
    if claim.startswith("shifts"):
        sign = 1 if claim.endswith("Support") else -1
        return spaces and all(sign * (new.support[s] - old.support[s]) > 0 for s in spaces)
    if found := re.match(r"(removes|builds|adds|takes off) (\d+) (enemy )?(Base|piece)", claim):
        side = enemies if found[3] else PIECES_OF[faction] if "of yours" in claim else ~enemies
        kinds = (
            side
            if claim.startswith("adds") and found[3]
            else side & (BASES if found[4] == "Base" else ~BASES)
        )
        sign = 1 if found[1] in ("builds", "adds") else -1
        total = sum(gained(kinds, space) for space in range(len(old.map.ids)))
        return sign * total == int(found[2]) and all(sign * gained(kinds, s) > 0 for s in spaces)
    if claim.startswith("strengthens"):
        return spaces and all(gained(PIECES_OF[faction], s) > 0 for s in spaces)
    if claim.startswith("hides"):
        return spaces and all(gained(UNDERGROUND, s) > 0 for s in spaces)
    if claim.startswith("uncovers"):
        return spaces and all(gained(UNDERGROUND_GUERRILLAS, s) < 0 for s in spaces)
    if claim.startswith("keeps you Eligible"):
        return faction in new.sequence.passed | new.sequence.stay_eligible
    if claim.startswith("keeps"):
        return not waiting or "event" not in new.sequence.open_actions(new.board.replies)
    if claim.startswith("leaves"):
        return claim.endswith(waiting[0].upper()) and "event" in new.sequence.open_actions(new.board.replies)
    if found := re.match(r"plays (.+) in place of (.+)", claim):
        return found.groups() == tuple(state.board.cards[state.card].title for state in (new, old))
    if claim.startswith("makes"):
        return all(id.lower() in new.sequence.forced_ineligible for id in re.findall("US|ARVN|NVA|VC", claim))
    return claim.startswith("puts") and len(new.lasting) == len(old.lasting) + 1


@settings(max_examples=6, deadline=None, derandomize=True, database=None, phases=[Phase.generate])
@given(st.integers(0, 10**6), st.sampled_from(["us", "arvn", "nva", "vc"]))
def test_each_reason_and_cost_of_a_hint_comes_true_when_it_is_played(seed, faction):
    with TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        table = start(store, seed=seed, players=[faction], scenario=("short", "medium")[seed % 2])
        for _ in range(2):
            if not to_own_turn(table):
                return
            before = table.snapshot(table.saved.head)
            hint = GAME.coach.hint(before, pack())
            play_hint(table)
            old, new = (
                GAME.tabletop.read(one).match.state for one in (before, table.snapshot(table.saved.head))
            )
            assert faction not in new.sequence.eligible
            if hint.has_dice:
                continue
            assert not of_kind(Roll, dropwhile(lambda one: one.kind != "turn", table.trace(table.saved.head)))
            for text in (hint.reason, hint.cost):
                if text and not text.startswith("Gains nothing"):
                    for claim in re.split(f", (?:and )?(?={VERBS})", text[0].lower() + text[1:-1]):
                        assert is_true(claim, old, new, faction), claim


def test_the_first_hint_of_medium_has_no_idle_space_and_owns_up_to_helping_arvn(store):
    table = start(store, scenario="medium", seed=1968)
    to_own_turn(table)
    before = table.snapshot(table.saved.head)
    hint = GAME.coach.hint(before, pack())
    play_hint(table)
    old, new = (GAME.tabletop.read(one).match.state for one in (before, table.snapshot(table.saved.head)))
    spaces = {old.map.index[deed.space] for deed in of_kind(DeedDone, table.trace(table.saved.head))}
    assert spaces
    origins = {old.map.places[move.origin] for move in of_kind(Moved, table.trace(table.saved.head))}
    # A space that looks as it did has taken in pieces so as to send its own on.
    assert {space for space in spaces if new.pieces[space] == old.pieces[space]} <= origins
    score = new.score("arvn")
    assert (f"ARVN's score from 44 to {score}" in hint.cost) == (score > 44)


def test_a_hint_for_the_whole_turn_replaces_what_was_begun_and_one_undo_takes_it_back(store):
    table = with_us_first(start(store))
    head = table.saved.head
    play_hint(table)
    played = table.snapshot(table.saved.head)
    table.undo("turn")
    assert table.saved.head == head
    table.answer("patrol")
    play_hint(table, afresh=True)
    assert table.snapshot(table.saved.head) == played


def test_passing_again_and_again_is_marked_and_a_tap_plays_the_better_move(store):
    table = start(store, scenario="medium", seed=1968)
    for _ in range(5):
        to_own_turn(table)
        table.answer("pass")
    grades = list(graded(table, review(table).own_turns))
    mistakes = [one for one in grades if one.grade.verdict == MISTAKE]
    assert len(mistakes) >= 3
    assert not any(one.grade.luck for one in grades)
    visitor, here, turn = Visitor(store, SHELF), f"/games/{table.saved.id}", mistakes[0].back_to
    assert f"/hint?turn={turn}&amp;played=" in visitor.get(f"{here}/review").body
    assert "Go back and play this" in visitor.get(f"{here}/hint?turn={turn}").body
    visitor.post(f"{here}/hint", turn=turn, revision=table.saved.revision)
    table.refresh()
    last = list(graded(table, review(table).own_turns))[-1]
    assert (last.back_to, last.grade.verdict) == (turn, GOOD)


def test_the_odds_as_json_give_both_figures(store, capsys):
    print_odds_as_json(play_until(start(store), lambda view: view.step.kind == "player"), 2)
    reply = json.loads(capsys.readouterr().out)
    assert reply["games"] == 2
    assert [round(sum(reply[name].values()), 6) for name in ("played", "stated")] == [1, 1]


def test_a_coached_player_in_the_lab_cannot_win_before_the_last_round():
    played = WholeGame(Bots.of(GAME, pack()), "short", levels={"us": "coach"}).play(1)
    assert played.lines[0]["winner"] != "us" or played.lines[0]["coups"] == 3
    assert played.lines != WholeGame(Bots.of(GAME, pack()), "short").play(1).lines
