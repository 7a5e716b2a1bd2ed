"""What a choice would do, found by playing it on a copy."""

from collections.abc import Callable
from typing import NamedTuple, cast

from emptychair.core.grammar import counted
from emptychair.core.groups import Group, count, size, split
from emptychair.core.questions import DONE, Amounts, Number, Pick, Question
from emptychair.core.records import BotCard
from emptychair.core.spaces import Space
from emptychair.core.trace import of_kind
from emptychair.rules.activity import Activity
from emptychair.rules.board import SUPPORT_NAMES
from emptychair.rules.deeds import NOWHERE
from emptychair.rules.menu import menu_of
from emptychair.rules.player.asker import Asker
from emptychair.rules.purposes import RECALL
from emptychair.rules.state import State


class _UncertainError(Exception):
    """The trial has met a choice that it cannot make for the player."""


class Effect(NamedTuple):
    text: str = ""
    is_gain: bool = False
    """Whether the faction's score rises against the others'."""
    asks: Question | None = None
    """The first question, if it is for a number or for pieces and no die comes before it."""


class _Trial:
    """A copy of a player's seat, which answers with as many pieces and steps as it may, and no extras."""

    def __init__(self, seat: Asker, activity: Activity | None = None) -> None:
        self.seat = cast(Asker, seat.play.copy().seat(seat.faction))
        self.seat.answers, self.state, self._activity = self, self.seat.state, activity
        self.had_choice = self.had_kinds = self.lacked_pieces = False
        self.first_question: Question | None = None
        self._has_asked, self._dice = False, self.seat.play.chance.generator.state

    def answer(self, question: Question) -> object:
        if self._activity is None:
            raise _UncertainError
        if not self._has_asked and self._is_foreseeable() and isinstance(question, Number | Amounts):
            self.first_question = question
        self._has_asked = True
        self.lacked_pieces |= question.purpose == RECALL.name
        if isinstance(question, Number):
            self.had_choice = True
            return question.most
        if isinstance(question, Amounts) and (
            len(question.pool) == 1 or not self.state.forces.group_of(question.pool) & self.state.board.bases
        ):
            self.had_choice |= question.least < question.most
            self.had_kinds |= len(question.pool) > 1
            return _fill(question, 0 if question.purpose in menu_of(self._activity).extras else question.most)
        if isinstance(question, Pick) and question.usual:
            return question.usual
        for choice in question.choices if isinstance(question, Pick) else ():
            if choice.id in (DONE, "no"):
                return choice.id
        raise _UncertainError

    def is_certain(self, act: Callable[[], object]) -> bool:
        """Act, and say whether the result is one that a player may know beforehand."""
        try:
            act()
        except Exception:  # A question, or a fault that must not keep the other choices from being shown.
            return False
        return self._is_foreseeable()

    def _is_foreseeable(self) -> bool:
        play = self.seat.play
        return self._dice == play.chance.generator.state and not of_kind(BotCard, play.trace.records)


def of_deed(seat: Asker, activity: Activity, deed: str, space: Space) -> Effect:
    trial, before, menu = _Trial(seat, activity), seat.state, menu_of(activity)
    twin, state = activity.copy(trial.seat), trial.state
    if not trial.is_certain(lambda: trial.seat.do(twin, deed, space)):
        return Effect(asks=trial.first_question)
    if menu.settles_at_close:
        before = _closed(seat, activity) or before
        twin.close()
    words = []
    if space != NOWHERE:
        words = [] if menu.deeds[deed].is_uniform else _forces(trial, before.pieces[space], space)
        words += _standing(before, state, space)
    gains = _gains(before, state)
    words += [
        *_tracks(before, state, paid=state.board.factions[seat.faction].resources),
        *_scores(state, gains),
    ]
    if not words and space != NOWHERE:
        added = {id: held[space] - before.markers[id][space] for id, held in state.markers.items()}
        words = [f"{_signed(n)} {state.board.markers[id].name_in(space)}" for id, n in added.items() if n]
    is_example = trial.had_kinds and (any(gains.values()) or menu.kinds_matter)
    text = ", ".join(words)
    if text and trial.had_choice:
        text = f"up to {text}" if text[0] in "+−" else f"can give {text}"
    elif text and is_example:
        text = f"e.g. {text}"
    if text and trial.lacked_pieces:
        text += ", or more with pieces from the map"
    return Effect(text, 2 * gains[seat.faction] > sum(gains.values()), trial.first_question)


def closes_quietly(seat: Asker, activity: Activity) -> bool:
    """Whether ending an activity now would change nothing."""
    after = _closed(seat, activity)
    return after is not None and after.changes == seat.state.changes


def of_event(seat: Asker, side: str) -> str:
    """Known only for an Event that asks and rolls nothing."""
    trial = _Trial(seat)
    if not trial.is_certain(lambda: trial.seat.play_event(side)):
        return ""
    return ", ".join(_scores(seat.state, _gains(seat.state, trial.state))) or "no score changes"


def _closed(seat: Asker, activity: Activity) -> State | None:
    trial = _Trial(seat, activity)
    return trial.state if trial.is_certain(activity.copy(trial.seat).close) else None


def _fill(question: Amounts, left: int) -> dict[str, int]:
    chosen = {}
    for id, held in question.pool.items():
        chosen[id] = min(left, held)
        left -= chosen[id]
    return chosen


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _forces(trial: _Trial, old: Group, space: Space) -> list[str]:
    state, enemies, words = trial.state, trial.seat.enemies(), []
    new, bases, boxed = state.pieces[space], state.board.bases, state.forces.boxed
    for kinds in (bases & ~enemies, bases & enemies, ~bases & ~enemies, ~bases & enemies):
        side = "enemy" if kinds & enemies else "friendly"
        whose = side if trial.had_kinds and not kinds & bases else ""
        words += _pieces(state, boxed(old & kinds), boxed(new & kinds), whose)
    hidden = state.forces.first_faces & ~bases & enemies
    if size(old) == size(new) and (found := count(old, hidden) - count(new, hidden)):
        words.append(f"Activates {found}")
    return words


def _standing(before: State, after: State, space: Space) -> list[str]:
    words = []
    if before.support[space] != after.support[space]:
        words.append(SUPPORT_NAMES[after.support[space]])
    if before.control_name(space) != (control := after.control_name(space)):
        words.append(control or "No Control")
    return words


def _pieces(state: State, old: Group, new: Group, whose: str) -> list[str]:
    """Of several kinds, the player may pick others than the trial did, so given `whose` it only counts."""
    if old == new:
        return []
    singles = [single for single, _ in split(old | new)]
    changes = {single: count(new, single) - count(old, single) for single in singles}
    total = sum(changes.values())
    if whose and len(singles) > 1 and sum(map(abs, changes.values())) == -total:
        return ["−" + counted(-total, f"{whose} piece")]
    name = state.forces.name
    return [f"{_signed(n)} {name(single, abs(n), face=False)}" for single, n in changes.items() if n]


def _tracks(before: State, after: State, paid: str | None) -> list[str]:
    """A choice's note has its cost already."""
    tracks = after.board.tracks
    changes = {id: after.tracks[id] - before.tracks[id] for id in tracks if tracks[id].has_marker}
    return [f"{tracks[id].name} {_signed(n)}" for id, n in changes.items() if n > 0 or (n and id != paid)]


def _gains(before: State, after: State) -> dict[str, int]:
    return {faction: after.score(faction) - before.score(faction) for faction in after.board.factions}


def _scores(state: State, gains: dict[str, int]) -> list[str]:
    return [f"{state.board.factions[id].name} {_signed(gain)}" for id, gain in gains.items() if gain]
