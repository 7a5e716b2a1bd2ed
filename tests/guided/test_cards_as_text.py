"""Cards typed or scanned as they are printed."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import printed_bot

from emptychair.bot.pack.outline import side_lines
from emptychair.core.errors import UserError
from emptychair.core.questions import Recorded
from emptychair.editor.cards import read_card, write_card
from emptychair.editor.grid import Grid, read_grid, write_grid
from emptychair.rules.guided.trial import try_card
from emptychair.table.packs.own_pack import OwnPack

TYPED = """Card U, Revolutionaries, AN 3
4+ Guerrillas in any space with Support?
No: flip
Select 1 Special Activity:
a. If Crisis: Infiltrate to place a Base using Place Bases
b. Infiltrate in one space with Sepoys using Remove or Replace
Rally (max 3):
1. Place 1 Base where 3+ Guerrillas
2. 4+ Available Guerrillas: Place Guerrillas in spaces with Revolutionary Bases
* Go Underground where Active Guerrillas, max 1d3
UU, AN 2
Any City with Unrest?
Yes:
March:
1. Using Move Priorities
Aid:
a. Go Underground in 2 spaces
March:
1. March in Cities using Move Priorities
No:
Unrest:
1. Place Unrest
Then Restraint -1
"""
SCANNED = """Revolutionaries-U  AN=3\r
| 4+ Guerrillas in any\r
space with Sup-\r
port? |\r
ig $)\r
✗ → UU\r
( Select 1 Special Activity: )\r
® ✓ Crisis: Infiltrate to place a Base using\r
Place Bases\r
© Infiltrate in one space with Sepoys using Remove or\r
Replace\r
Rally (max 3 spaces)\r
① Place 1 Base where 3+ Guerrillas\r
@ v 4+ Available Guerrillas: Place Guer-\r
rillas in spaces with Revolutionary\r
Bases\r
\r
★ Go Underground where Active Guerrillas (max 1d3)\r
UU Activation Number: 2\r
[ Any City with Unrest?\r
Yes\r
March: Using Move Priorities\r
Aid:\r
(a) Go Underground in two spaces\r
March:\r
• March in Cities using Move Priorities\r
No\r
Unrest:\r
1) Place Unrest\r
Afterwards: Restraint −1\r
"""


def entered(shelf, text, pack="arjuna"):
    own = OwnPack(shelf, pack)
    draft = own.draft()
    deck = read_card(draft, text)
    own.save(draft.edits)
    return own, deck


def said(own, name):
    pack = own.load()
    card = pack.cards[name]
    return [list(side_lines(pack, card.faction, side)) for side in (card.front, card.back)]


def test_a_card_as_printed_gives_its_boxes(shelf):
    pack = entered(shelf, TYPED)[0].load()
    (test, special, rally), (branches,) = pack.cards["U"].front, pack.cards["U"].back
    assert (test.no[0].go, [bool(letter.when) for letter in special.special]) == ("flip", [True, False])
    rally = pack.instruction("revolutionaries", rally.operation)
    assert (rally.activity, rally.roll, rally.limit.node.name) == ("rally", True, "3")
    assert [(step.do, step.mark, [row.column for row in step.column]) for step in rally.steps] == [
        ("base", None, ["Place Bases"]),
        ("place", None, ["Place Guerrillas"]),
        ("", "star", ["Go Underground"]),
    ]
    assert [box.more for box in branches.yes] == [True, False, False]
    march = pack.instruction("revolutionaries", branches.yes[0].operation)
    assert (march.activation.node.name, march.steps[0].do, march.steps[0].moves) == ("2", "move", "moves")


def test_a_scan_reads_as_the_typed_card_does(shelf):
    typed = said(entered(shelf, TYPED)[0], "U")
    own, deck = entered(shelf, SCANNED)
    assert said(own, "U") == typed
    assert [line.typed for line in deck.meanings if line.mark == "warning"] == ["ig $)"]


def test_a_card_reopens_in_words_and_saves_back_the_same(shelf):
    own, _ = entered(shelf, TYPED)
    before, text = said(own, "U"), write_card(own.draft(), "U")
    assert "_" not in text
    assert said(entered(shelf, text)[0], "U") == before


def test_a_whole_deck_is_read_at_once_with_every_test_understood(shelf):
    own, deck = entered(shelf, printed_bot.deck())
    assert (len(deck.names), deck.replaced) == (24, [])
    assert not [name for name in own.load().facts if name.startswith("asked_")]
    assert "Either way:" in write_card(own.draft(), "Z")


def test_a_step_is_a_deed_of_the_rules_or_else_is_left_to_the_owner(shelf):
    own, deck = entered(shelf, "C Raj\nDeploy:\n1. Using Place Troops\n2. Sing, at random")
    steps = own.load().instruction("raj", "C front 1").steps
    assert [(step.do, step.by_hand) for step in steps] == [("troops", False), ("", True)]
    assert [line.mark for line in deck.meanings[-2:]] == ["", "warning"]


def test_the_manuals_card_is_read_and_reopens(shelf):
    manual = (Path(__file__).parents[2] / "docs" / "editor.md").read_text(encoding="utf-8")
    own, deck = entered(shelf, manual.partition("```card")[2].partition("```")[0], "lanterns")
    assert "A failed roll ends only the use of boats" in write_card(own.draft(), "C")
    assert [line.typed for line in deck.meanings if line.mark == "judged"] == [
        "a. If Alarm 4+: Douse: Remove the lantern where lit, max 1d3",
        "> Never land beside a patrol boat",
        "",
    ]


def test_what_the_box_by_box_editor_saved_reopens_in_the_words_of_play(shelf):
    own = OwnPack(shelf, "arjuna")
    step = {"do": "move", "moves": "moves", "roll": True, "effects": {}, "where": "raj_control"}
    front = [{"test": "1d6 <= (6)", "yes": [], "no": [{"go": "draw"}]}, {"operation": "Q front 1"}]
    own.save(
        [
            (("moves", "moves"), {"origin_column": []}),
            (("instructions", "raj", "Q front 1"), {"activity": "sweep", "steps": [step]}),
            (("cards", "Q"), {"faction": "raj", "activation": "restraint", "front": front, "back": []}),
        ]
    )
    assert write_card(own.draft(), "Q").splitlines()[:5] == [
        "Card Q, Raj, AN Restraint",
        "1d6 ≤ 6?",
        "No: draw",
        "Sweep:",
        "1. Move cubes, where Raj Control, at random, using Move Priorities",
    ]


def test_steps_that_text_cannot_hold_are_named_and_stay_as_they_are(shelf):
    own = OwnPack(shelf, "lanterns")
    own.save([(("instructions", "watch", "seize", "restart"), True)])
    text = write_card(own.draft(), "B")
    pack = entered(shelf, text.replace("No: flip", "No: draw"), "lanterns")[0].load()
    test, seize = pack.cards["B"].front
    assert ("Follow “seize”" in text, test.no[0].go) == (True, "draw")
    assert pack.instruction("watch", seize.operation).restart


def test_a_side_that_the_text_lacks_stays_as_it_was(shelf):
    before = said(OwnPack(shelf, "lanterns"), "A")
    own, deck = entered(shelf, "AA\nDraw", "lanterns")
    assert (said(own, "A"), deck.replaced) == ([before[0], [(0, "go", "Draw another card")]], ["A"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Rally:\n1. Place Guerrillas", "line 1.*begin with the card's letter"),
        ("Card A\nRally:", "say whose card it is"),
        ("Card A, Rajj", "did you mean 'Raj'"),
        ("A Raj\nCrisis?\nDeploy:", "say where Yes or No leads"),
        ("A Raj\nNo: flip", "line 2.*no test above"),
        ("A Raj\n1. Place cubes", "belongs under the name of an Operation"),
        ("A Raj\nDraw\nAA\nFlip", "back of a card cannot flip"),
        ("A Raj\nDraw\nA Raj\nDraw", "front of card A twice"),
        ("A Raj\nDeploy:\n1. Place cubes, max 2, max 3", "two limits"),
        ("A Raj\nDeploy:\nA failed roll ends only Sepoys", "no Activation Number"),
        ("x\n" * 2001, "at most 2,000 lines"),
    ],
)
def test_a_doubtful_card_is_refused_by_its_line(shelf, text, cause):
    with pytest.raises(UserError, match=cause):
        entered(shelf, text)


PIECES = [*TYPED.splitlines(), *SCANNED.splitlines(), "Either way:", "> A note", "Back", "“", ":", "a.", "?"]


@settings(
    derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck), max_examples=80
)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=8))
def test_any_lines_are_read_or_refused_clearly(shelf, lines):
    own = OwnPack(shelf, "arjuna")
    draft = own.draft()
    try:
        deck = read_card(draft, "\n".join(["Card Z, Raj", *lines]))
        assert set(deck.names) <= set(own.preview(draft.edits).cards)
    except UserError as error:
        assert str(error)  # noqa: PT017


def played(shelf, steps, seed=1):
    """What card C tells the owner, on a map that leaves nothing to ask."""
    own, _ = entered(shelf, f"Card C, Watch, AN 6\n{steps}", "lanterns")
    outcome = try_card(own.load(), "C", seed, Recorded())
    return outcome, [step for change in outcome.report.changes for step in [str(change)]]


def test_a_limit_holds_across_steps_and_across_a_special_activity(shelf):
    step = "at random, allowed anywhere"
    text = (
        f"Patrol (no AN, max 3):\n1. “Look”, {step}, max 2\nSignal:\na. “Wave”, {step}, max 1\nPatrol"
        f" (no AN):\n1. “Listen”, {step}"
    )
    outcome, told = played(shelf, text)
    assert [sum(word in line for line in told) for word in ("Look", "Wave", "Listen")] == [2, 1, 1]
    assert outcome.question is None


def test_a_failed_roll_ends_the_steps_but_not_a_starred_one(shelf):
    _, told = played(
        shelf,
        "Patrol:\n1. “Look”, at random, allowed anywhere\n* “Listen”, at random, allowed anywhere, max 1",
    )
    assert [sum(word in line for line in told) for word in ("Look", "Listen")] == [1, 1]


def test_a_failed_roll_that_ends_only_a_part_goes_on_without_it(shelf):
    outcome, told = played(
        shelf, "Patrol:\n1. “Look”, at random, allowed anywhere\nA failed roll ends only the use of dogs"
    )
    assert "The roll ends the use of dogs" in told[-1]
    assert "A failed roll has ended the use of dogs." in outcome.question.prompt


def test_a_step_finds_its_column_when_the_table_is_entered_later(shelf):
    own, _ = entered(shelf, "A Raj\nDeploy:\n1. Place 1 Cube\nAA\nSweep using Move Priorities")
    draft = own.draft()
    read_grid(
        draft, "raj", Grid(["City", "most Pop"], ["Place Cubes", "Sweep Destination"], {(0, 0), (1, 1)})
    )
    steps = [one.steps[0] for one in own.preview(draft.edits).instructions["raj"].values()]
    assert [step.column[0].column for step in steps] == ["Place Cubes", "Sweep Destination"]


def test_columns_with_rows_in_opposite_orders_reopen_as_one_grid(shelf):
    own = OwnPack(shelf, "arjuna")
    draft = own.draft()
    rows = ["City", "Protest", "City", "Raj is player: most Support"]
    read_grid(draft, "raj", Grid(rows, ["One", "Other"], {(0, 0), (1, 0), (1, 1), (2, 1), (3, 1)}))
    own.save(draft.edits)
    before, draft = own.load().data["columns"], own.draft()
    read_grid(draft, "raj", grid := write_grid(draft, "raj"))
    assert (len(grid.rows), own.preview(draft.edits).data["columns"]) == (4, before)
