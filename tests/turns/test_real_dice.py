"""A player gives the face rolled, and reads every range in faces."""

from contextlib import closing

import pytest
from support.sittings import start

from emptychair.bot.language.scope import Scope
from emptychair.core.chance import AskedChance, Generator
from emptychair.core.questions import Pending, Recorded
from emptychair.core.trace import Trace
from emptychair.table.saves.store import Store


def scope(*faces):
    return Scope("nva", AskedChance(Generator(0), Trace(), Recorded(faces)), [], [], [])


@pytest.mark.parametrize(("face", "total"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_the_agitate_total_is_half_the_face_rolled(tmp_path, face, total):
    with closing(Store(tmp_path)) as store:
        table = start(store, components={"events": "virtual", "dice": "real"})
        prompt = table.view().question.prompt
        assert "give the face rolled" in prompt
        assert "halve" not in prompt
        table.answer(face)
        assert table.tabletop.position(table.view().snapshot)["tracks"]["agitate_total"] == total


@pytest.mark.parametrize(
    ("sides", "comparison", "target", "faces"),
    [(3, ">=", 2, "3–6"), (3, ">=", 3, "5–6"), (3, "<", 2, "1–2"), (3, "==", 2, "3–4"), (6, "<", 2, "1")],
)
def test_the_faces_that_a_prompt_names_are_those_that_pass(sides, comparison, target, faces):
    with pytest.raises(Pending, match=rf"\(yes on {faces}\)$"):
        scope().roll_against(1, sides, comparison, target)
    passing = [face for face in range(1, 7) if scope(face).roll_against(1, sides, comparison, target)]
    assert passing == list(range(int(faces[0]), int(faces[-1]) + 1))


def test_a_range_for_several_dice_says_that_it_is_their_total():
    with pytest.raises(Pending, match=r"Roll 2 dice \(yes on a total of 2–7\)"):
        scope().roll_against(2, 6, "<=", 7)


def test_a_bots_rolls_say_how_many_dice_what_for_and_what_passes(tmp_path):
    with closing(Store(tmp_path)) as store:
        table = start(store, components={"dice": "real", "bot_deck": "real"})
        table.answer("55", "68", 1)
        table.go()
        table.answer("S")
        assert table.view().question.prompt == (
            "Roll 2 dice: Card test (yes on a total of 2–6; "
            "the test: a roll of 2 dice is at most the number of Available NVA Guerrillas)"
        )
        table.answer(1, 1)
        assert table.view().question.prompt == "Roll a die: Activation, to go on (yes on 3–6)"
