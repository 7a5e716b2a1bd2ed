"""Where a game stands, as the terminal and the page show it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from emptychair.core.errors import UserError
from emptychair.core.questions import Question
from emptychair.core.reading import Json
from emptychair.core.records import Phase, TurnBegun
from emptychair.core.report import Report
from emptychair.core.trace import Record, of_kind
from emptychair.core.view import NextStep, Outcome
from emptychair.table.engine import Engine
from emptychair.table.progress import Progress
from emptychair.table.saves.store import Saved

_MISFIT = "This turn's answers no longer fit the rules or the pack, so it starts again."
_NEW_PACK = "The pack has changed since this turn began. Its answers still fit, so it goes on."


@dataclass(frozen=True)
class View:
    """With a `question`, answer it; otherwise `go` takes the next step."""

    revision: int
    turn: int
    """The last finished turn."""
    snapshot: Json
    """The board so far, with any unfinished turn's moves."""
    step: NextStep
    can_undo: bool
    can_redo: bool
    question: Question | None = None
    so_far: Report | None = None
    """The report of the unfinished turn, once it has begun."""
    trace: Sequence[Record] = ()
    """Of the unfinished turn."""
    opening: Outcome | None = None
    """The next step as far as `question`, if answering that is what begins it."""
    notice: str = ""

    @property
    def is_a_players_choice(self) -> bool:
        """Whether a player is choosing a move of their own: in their turn, in a Round, or out of turn."""
        question, step = self.question, self.step
        if not (question and question.is_a_choice_of_move):
            return False
        if begun := of_kind(TurnBegun, self.trace_to_question):
            return question.faction == begun[-1].faction
        return step.kind in ("bot", "player") or bool(of_kind(Phase, self.trace_to_question))

    @property
    def trace_to_question(self) -> Sequence[Record]:
        return self.opening.trace if self.opening else self.trace


def look(saved: Saved, progress: Progress, engine: Engine, known: Outcome | None = None) -> View:
    """`known` is the unfinished turn, if it has just been run. A turn that cannot be run becomes a notice."""
    view = View(
        revision=saved.revision,
        turn=saved.head,
        snapshot=engine.snapshot,
        step=engine.tabletop.next_step(engine.snapshot),
        can_undo=progress.is_started or saved.head != 0,
        can_redo=progress.can_redo,
    )
    try:
        outcome = known or (engine.run(progress.answers) if progress.is_started else None)
        if outcome and outcome.question:
            notice = "" if progress.pack_version == engine.pack.version or engine.asks_again else _NEW_PACK
            view = replace(view, question=outcome.question, notice=notice)
            return replace(view, snapshot=outcome.snapshot, so_far=outcome.report, trace=outcome.trace)
        opening = engine.opening()
    except UserError as error:
        return replace(view, notice=str(error))
    question = opening.question if opening else None
    return replace(view, question=question, opening=opening, notice=_MISFIT if progress.is_started else "")
