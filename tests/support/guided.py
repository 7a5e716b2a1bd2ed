"""Arjuna's worked example with no board in the app, and ways to answer a guided game."""

import copy
import json
from functools import cache
from pathlib import Path

from emptychair.core.questions import Amounts, Pending
from emptychair.games.gandhi.game import Gandhi

GANDHI = Gandhi()
EXAMPLE_PACK = Path(__file__).parents[1] / "guided" / "boardless" / "arjuna.toml"
_SCRIPT = json.loads(EXAMPLE_PACK.with_suffix(".json").read_text(encoding="utf-8"))


@cache
def example_pack():
    return GANDHI.load_pack(str(EXAMPLE_PACK), GANDHI.shipped_packs())


def example_position(**fields):
    return copy.deepcopy(_SCRIPT["position"]) | fields


class Script:
    """Answers in order. A list stands for several things ticked. Keeps the questions that it was asked."""

    def __init__(self, *answers):
        self.left, self.asked = list(answers), []

    def answer(self, question):
        self.asked.append(question)
        if not self.left:
            raise Pending(question)
        answer = self.left.pop(0)
        return dict.fromkeys(answer, 1) if isinstance(question, Amounts) else answer


def play(position, *answers, pack=None, dice=None, ties="first"):
    """One step from a position or a snapshot. Every answer must be used, and a position comes back."""
    script, pack = Script(*answers), pack or example_pack()
    outcome = GANDHI.tabletop.play(GANDHI.tabletop.checked(position, pack), pack, script, dice, ties)
    assert not script.left, f"answers left over: {script.left}"
    return outcome._replace(snapshot=GANDHI.tabletop.position(outcome.snapshot))


def deeds(outcome):
    return [(change.heading, change.text) for change in outcome.report.changes]
