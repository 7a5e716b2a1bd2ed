"""Holds the cause of a stop against what is legal, while the activity is still open."""

import re

from emptychair.core.records import ActivationRoll
from emptychair.core.spaces import each, set_of
from emptychair.core.trace import of_kind
from emptychair.games.fitl.board.pieces import FORCES
from emptychair.rules.deeds import NOWHERE

BY_NOUN = {FORCES.name(single, face=False): single for single, piece in FORCES.pieces.items() if piece.in_box}


def checked_stop(why_stopped):
    def check(activity, facts, progress, known):
        reason, cause = why_stopped(activity, facts, progress, known)
        legal = [(one, each(activity.legal(one.step.do) & ~(1 << NOWHERE))) for one in progress]
        if reason.endswith("space was legal"):
            assert not any(spaces for _, spaces in legal)
        elif cause == "no_space":
            for one, spaces in legal:
                fitting = each(one.step.where.passing(facts, set_of(spaces))) if one.step.where else spaces
                is_spent = one.is_open is False or one.left == 0
                assert is_spent or all(one.tried >> space & 1 for space in fitting), (reason, one.step)
        elif lacking := re.fullmatch("it had no (.*) left to place", reason):
            assert not any(
                activity.state.available(BY_NOUN[noun]) for noun in re.split(", | or ", lacking[1])
            )
        elif limit := re.fullmatch(r"it may use only (\d) spaces?", reason):
            assert activity.selected.bit_count() == int(limit[1])
        elif cause == "activation":
            assert not of_kind(ActivationRoll, facts.trace.records)[-1].passed
        return reason, cause

    return check
