"""A game in progress. The terminal and the page are views of this."""

import json
import secrets
import traceback
from dataclasses import dataclass, replace
from typing import Literal

from emptychair.bot.pack import Pack
from emptychair.core.errors import UserError
from emptychair.core.questions import BadAnswerError, Question
from emptychair.core.reading import Json
from emptychair.core.report import Change, Report
from emptychair.games.registry import Game, installed_games
from emptychair.games.shelf import Shelf
from emptychair.games.tabletop import NextStep, Outcome
from emptychair.table.progress import Given, Progress, Replay
from emptychair.table.store import Record, Saved, StaleError, Store, Turn

Reach = Literal["answer", "special", "turn"]
Changes = tuple[Change, ...]


class EngineError(UserError):
    """The engine itself failed. The game stands as it did before."""


@dataclass(frozen=True)
class View:
    """Where a game stands. With a `question`, answer it; otherwise `go` takes the next step."""

    revision: int
    turn: int
    """The last finished turn."""
    snapshot: Json
    """The board so far, with any unfinished turn's moves."""
    step: NextStep
    question: Question | None
    so_far: Report | None
    """The report of the unfinished turn, once it has begun."""
    can_undo: bool
    can_redo: bool
    notice: str = ""


def new_game(
    store: Store,
    shelf: Shelf,
    name: str,
    game: Game,
    options: Json,
    *,
    pack: str | None = None,
    seed: int | None = None,
) -> "Table":
    loaded = shelf.pack(game, pack)
    opening = game.tabletop.new(options, loaded, secrets.randbits(64) if seed is None else seed)
    return start_from(store, shelf, name, game, opening, pack)


def start_from(
    store: Store, shelf: Shelf, name: str, game: Game, opening: Outcome, pack: str | None = None
) -> "Table":
    first = _entry(game, 0, None, "set_up", opening, Progress())
    return Table(store, shelf, store.create(name, game.id, pack or game.default_pack, 0, [first]))


def _entry(
    game: Game, id: int, parent: int | None, kind: str, outcome: Outcome, progress: Progress
) -> tuple[Turn, Record]:
    margins, report = game.tabletop.margins(outcome.snapshot), outcome.report
    turn = Turn(id, parent, kind, report.headline, margins, list(progress.answers), progress.pack_version, {})
    return turn, Record(outcome.snapshot, report.to_json(), outcome.trace)


class Table:
    """Every change is saved before its method returns.

    A change raises StaleError if the game has moved on elsewhere; `refresh` catches up. Methods that
    go back or forward return what to change on the real table.
    """

    def __init__(self, store: Store, shelf: Shelf, saved: Saved) -> None:
        if saved.game not in installed_games():
            raise UserError(f"{saved.name!r} is a game of {saved.game!r}, which is not installed")
        self.store = store
        self.saved = saved
        self.game = installed_games()[saved.game]
        self.tabletop = self.game.tabletop
        self._shelf = shelf
        self._view: View | None = None

    @property
    def pack(self) -> Pack:
        return self._shelf.pack(self.game, self.saved.pack)

    def refresh(self) -> None:
        saved = self.store.get(self.saved.id)
        if saved.revision != self.saved.revision:
            self._view = None
        self.saved = saved

    def expect(self, revision: int) -> None:
        """Refuse a request that was made from an outdated view, such as a second tap."""
        self.refresh()
        if revision != self.saved.revision:
            raise StaleError("the game has moved on since that was shown; nothing was changed")

    # Looking

    def view(self) -> View:
        if self._view is None:
            self._view = self._look()
        return self._view

    def glance(self, turn: int | None = None) -> Json:
        """The present position, or the one after any finished turn."""
        return self.tabletop.glance(self.view().snapshot if turn is None else self.snapshot(turn), self.pack)

    def snapshot(self, turn: int) -> Json:
        return dict(self.store.part(self.saved, turn, "snapshot"))

    def report(self, turn: int) -> Report:
        return Report.from_json(self.store.part(self.saved, turn, "report"))

    def trace(self, turn: int) -> list[Json]:
        return list(self.store.part(self.saved, turn, "trace"))

    # Playing

    def go(self) -> None:
        """Take the next step: a bot's turn, a new card or a phase of a Coup."""
        view = self.view()
        if view.question or view.step.kind == "over":
            raise UserError("a question is waiting for its answer" if view.question else "the game is over")
        progress = self._progress()
        self._play(replace(progress, answers=(), undone=progress.undone if not progress.answers else ()))

    def answer(self, answer: object) -> None:
        """Raises BadAnswerError, with the reason, if the answer is not legal."""
        question = self.view().question
        if question is None:
            raise UserError("no question is waiting")
        given, progress = [question.purpose, question.check(answer)], self._progress()
        kept = progress.answers if self.view().so_far else ()
        undone = progress.undone[1:] if list(progress.undone[:1]) == [given] else ()
        self._play(replace(progress, answers=(*kept, given), undone=undone))

    def correct(self, correction: Json) -> Changes:
        """Log a correction to the last finished position. An unfinished turn starts again after it."""
        shown, snapshot = self.view().snapshot, self.snapshot(self.saved.head)
        outcome = self.tabletop.correct(snapshot, correction, self.pack)
        self._add_turn("correction", outcome, Progress(), self._progress())
        return self.tabletop.difference(shown, snapshot)

    # Going back and forward

    def undo(self, reach: Reach = "answer") -> Changes:
        """Take back the last answer, everything since a Special Activity began, or the whole turn."""
        shown, turn, progress = (
            self.view().snapshot,
            self.store.turn(self.saved, self.saved.head),
            self._progress(),
        )
        if not progress.is_started:
            if turn.parent is None:
                raise UserError("there is nothing to undo")
            progress = Progress(True, tuple(turn.answers), (), turn.pack_version, turn.id)
            turn = self.store.turn(self.saved, turn.parent)
        answers = progress.answers
        keep = 0 if reach == "turn" else max(0, len(answers) - 1)
        if reach == "special":
            starts = [
                i for i, (_, given) in enumerate(answers) if str(given) in self.tabletop.special_activities
            ]
            if not starts:
                raise UserError("this turn has had no Special Activity")
            keep = starts[-1]
        # With its first answer undone, a turn that took a tap to begin waits at its first question.
        is_started = keep > 0 or (bool(answers) and reach != "turn" and not self._begins_itself(turn.id))
        rewound = replace(
            progress, is_started=is_started, answers=answers[:keep], undone=answers[keep:] + progress.undone
        )
        self._save(turn.id, {turn.id: rewound})
        return self.tabletop.difference(shown, self.view().snapshot)

    def redo(self, reach: Reach = "answer") -> Changes:
        shown, progress = self.view().snapshot, self._progress()
        if not self.view().can_redo:
            raise UserError("there is nothing to redo")
        steps = 1 if reach == "answer" else len(progress.undone)
        replayed = replace(
            progress, answers=progress.answers + progress.undone[:steps], undone=progress.undone[steps:]
        )
        child = None if progress.child is None else self.store.turn(self.saved, progress.child)
        if child and not replayed.undone and list(replayed.answers) == child.answers:
            self._save(child.id, {self.saved.head: Progress(child=child.id)})
        else:
            self._play(replayed)
        return self.tabletop.difference(shown, self.view().snapshot)

    def go_to(self, turn: int) -> Changes:
        """Stand after any finished turn, on any branch. Nothing is deleted."""
        shown, turns = self.view().snapshot, {other.id: other for other in self.store.turns(self.saved)}
        step = self.store.turn(self.saved, turn)
        onward: dict[int, Progress] = {}
        while step.parent is not None:
            child, step = step.id, turns[step.parent]
            if step.onward.get("child") != child:
                onward[step.id] = replace(Progress.from_json(step.onward), child=child, undone=())
        self._save(turn, onward)
        return self.tabletop.difference(shown, self.view().snapshot)

    # Inside

    def _progress(self) -> Progress:
        return Progress.from_json(self.store.turn(self.saved, self.saved.head).onward)

    def _begins_itself(self, turn: int) -> bool:
        return self.tabletop.next_step(self.snapshot(turn)).kind in ("player", "card")

    def _look(self, known: Outcome | None = None) -> View:
        head, progress = self.saved.head, self._progress()
        snapshot = self.snapshot(head)
        step, outcome, notice = self.tabletop.next_step(snapshot), known, ""
        try:
            if progress.is_started and not outcome:
                outcome = self._replay(snapshot, progress.answers)
                if not (outcome and outcome.question):
                    outcome, notice = (
                        None,
                        "This turn's answers no longer fit the rules or the pack, so it starts again.",
                    )
            is_under_way = outcome is not None
            if not outcome and step.kind in ("player", "card"):
                outcome = self._replay(snapshot, ())
        except EngineError as error:
            outcome, is_under_way, notice = None, False, str(error)
        question = outcome.question if outcome else None
        can_redo = bool(progress.undone) or (progress.child is not None and not progress.answers)
        return View(
            revision=self.saved.revision,
            turn=head,
            snapshot=outcome.snapshot if outcome and is_under_way else snapshot,
            step=step,
            question=question,
            so_far=outcome.report if outcome and is_under_way else None,
            can_undo=progress.is_started or head != 0,
            can_redo=can_redo and not notice,
            notice=notice,
        )

    def _replay(self, snapshot: Json, answers: tuple[Given, ...]) -> Outcome | None:
        """None if the answers do not fit."""
        replay = Replay(answers)
        try:
            outcome = self.tabletop.play(snapshot, self.pack, replay)
        except BadAnswerError:
            return None
        except UserError:
            raise
        except Exception as error:
            raise self._failure(snapshot, answers) from error
        return outcome if replay.is_spent else None

    def _play(self, progress: Progress) -> None:
        head = self.saved.head
        snapshot = self.snapshot(head)
        progress = replace(progress, is_started=True, pack_version=progress.pack_version or self.saved.pack)
        try:
            outcome = self._replay(snapshot, progress.answers)
        except EngineError:
            self._save(head, {head: Progress(child=progress.child)})
            raise
        if outcome is None:
            self._save(head, {head: Progress(child=progress.child)})
            raise UserError("those answers no longer fit the rules or the pack, so the turn starts again")
        if outcome.question:
            self._save(head, {head: progress})
            self._view = self._look(outcome)
        else:
            self._add_turn(self.tabletop.next_step(snapshot).kind, outcome, progress, Progress())

    def _add_turn(self, kind: str, outcome: Outcome, progress: Progress, left_behind: Progress) -> None:
        """Move on to a finished turn: the one that was played from here before, if it is the same."""
        head, new = self.saved.head, None
        alike = (
            turn for turn in self.store.children(self.saved, head) if turn.answers == list(progress.answers)
        )
        id = next((turn.id for turn in alike if self.snapshot(turn.id) == outcome.snapshot), None)
        if id is None:
            id = self.store.next_turn_id(self.saved)
            new = _entry(self.game, id, head, kind, outcome, progress)
        self._save(id, {head: replace(left_behind, child=id)}, new)

    def _save(self, head: int, onward: dict[int, Progress], new: tuple[Turn, Record] | None = None) -> None:
        self.saved = self.store.save(self.saved, head, {id: p.to_json() for id, p in onward.items()}, new)
        self._view = None

    def _failure(self, snapshot: Json, answers: tuple[Given, ...]) -> EngineError:
        path = self.store.path.with_name(f"bug-report-{self.saved.id}-{self.saved.revision}.json")
        report = {"format": 1, "pack": self.saved.pack, "snapshot": snapshot, "answers": answers}
        try:
            path.write_text(
                json.dumps(report | {"error": traceback.format_exc()}, indent=1), encoding="utf-8"
            )
            where = f"A file for a bug report is at {path}."
        except OSError as error:
            where = f"A bug report could not be written: {error.strerror}."
        advice = "The game stands as it did before this turn. To go on, enter its result as a correction."
        return EngineError(f"The engine failed. {advice} {where}")
