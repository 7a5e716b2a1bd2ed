"""Plays a finished turn again, with the owner's choice in place of one of a bot's."""

from typing import NamedTuple

from emptychair.core.decisions import OVERRULE, Decision, Overrule
from emptychair.core.errors import UserError, require
from emptychair.core.questions import DIE, Answer, Question
from emptychair.core.records import Overruled, Roll
from emptychair.core.trace import Record, of_kind
from emptychair.table.engine import Engine
from emptychair.table.old_answers import upgraded
from emptychair.table.playing import PlayableGame
from emptychair.table.progress import Given, Progress, Replay, is_overruled
from emptychair.table.saved_game import SavedGame
from emptychair.table.saves.store import Turn
from emptychair.table.undo import go_to

_PACK_CHANGED = "the pack or the rules have changed since this turn, so undo it and play it again first"


class Decided(NamedTuple):
    """One decision of a finished turn."""

    decision: Decision
    own: str
    taken: str
    """It differs from the bot's `own` choice if the owner has overruled that already."""
    record: int
    """How much of the trace came before it."""
    answers: int
    """How many of the turn's answers came before it."""


class _Watcher(Replay):
    def __init__(self, answers: tuple[Given, ...]) -> None:
        super().__init__(answers)
        self.is_watching = True
        self.decided: list[Decided] = []
        self.asked: list[tuple[int, Question, Answer]] = []
        """Each question with its answer, after how many decisions came before it."""

    def answer(self, question: Question) -> object:
        answer = super().answer(question)
        self.asked.append((len(self.decided), question, question.check(answer)))
        return answer

    def overrule(self, decision: Decision, own: str, record: int) -> Overrule | None:
        used = len(self.answers) - len(self._left)
        overrule = super().overrule(decision, own, record)
        self.decided.append(Decided(decision, own, overrule.choice if overrule else own, record, used))
        return overrule


def decisions_of(game: SavedGame, turn: int) -> list[Decided]:
    """Raises UserError if the turn can no longer be played as it was."""
    return _watched(game, game.store.turn(game.saved, turn))[0].decided


def overrule(game: PlayableGame, turn: int, at: int, choice: str) -> None:
    """Go on from the decision `at` with another choice. The turn as it was stays in the history.

    The same dice fall after it, and a question that comes again unchanged gets the same answer.
    """
    played = game.store.turn(game.saved, turn)
    watcher, trace = _watched(game, played)
    require(0 <= at < len(watcher.decided), "decision", "this turn has no such decision")
    decided = watcher.decided[at]
    if choice == decided.taken or all(one.id != choice for one in decided.decision.choices):
        raise UserError("that is not one of the other choices that the bot had")
    faces = tuple(face for roll in of_kind(Roll, trace[decided.record :]) for face in roll.faces)
    answers = (
        *upgraded(played.answers)[: decided.answers],
        [OVERRULE, Overrule(at, choice, faces).to_answer()],
    )
    later = [(question, answer) for after, question, answer in watcher.asked if after > at]
    assert played.parent is not None
    engine = game.engine(played.parent)
    answers = _with_those_that_fit(engine, answers, [one for one in later if one[0].purpose != DIE])
    # Whatever can go wrong does so here, while the game still stands where it did.
    if engine.run(answers) is None:
        raise UserError(_PACK_CHANGED)
    label = decided.decision.label
    with game.at_once(f"Overruled: {label(choice)}, not {label(decided.taken)}"):
        go_to(game, played.parent)
        game.play(Progress(True, answers))


def overrules_in(game: SavedGame, turn: int) -> dict[int, Overruled]:
    """By their places in the trace."""
    trace = game.trace(turn) if is_overruled(game.store.turn(game.saved, turn).answers) else []
    return {index: record for index, record in enumerate(trace) if isinstance(record, Overruled)}


def switch_to_own_pack(game: SavedGame) -> str:
    """Have the game play by the owner's copy of its pack, which is made if need be. Returns its name."""
    from emptychair.table.packs.own_pack import OwnPack

    own = OwnPack(game.shelf, game.saved.pack)
    own.save()
    game.store.change_pack(game.saved, own.name)
    game.refresh()
    return own.name


def _watched(game: SavedGame, turn: Turn) -> tuple[_Watcher, list[Record]]:
    watcher = _Watcher(upgraded(turn.answers))
    if turn.parent is None or turn.kind == "correction":
        return watcher, []
    outcome = game.engine(turn.parent).replay(watcher)
    if outcome is None or outcome.question or outcome.snapshot != game.snapshot(turn.id):
        raise UserError(_PACK_CHANGED)
    return watcher, list(outcome.trace)


def _with_those_that_fit(
    engine: Engine, answers: tuple[Given, ...], later: list[tuple[Question, Answer]]
) -> tuple[Given, ...]:
    for asked, answer in later:
        question = engine.question_after(answers)
        if question is None or question.to_json() != asked.to_json():
            break
        answers = (*answers, [question.purpose, answer])
    return answers
