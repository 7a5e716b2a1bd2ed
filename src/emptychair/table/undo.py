"""Going back and forward through a game: undo, redo, and a jump to any turn."""

from collections.abc import Sequence
from dataclasses import replace

from emptychair.core.decisions import OVERRULE
from emptychair.core.errors import UserError
from emptychair.table.moves import start_of_move
from emptychair.table.old_answers import upgraded
from emptychair.table.playing import PlayableGame
from emptychair.table.progress import Given, Progress, Reach, Stop
from emptychair.table.saves.store import Turn


def undo(game: PlayableGame, reach: Reach = "answer", *, in_pairs: bool = False) -> None:
    """Take back the last answer, everything since a Special Activity began, or the whole turn.

    With `in_pairs`, answers go together if a view offers them in one tap.
    """
    head, progress, title = game.saved.head, game.progress(), "Undone"
    if progress.is_started and not _is_just_corrected(game, progress):
        progress = progress.rewound(_answers_kept(game, head, progress, reach, in_pairs), reach)
    else:
        turn = game.store.turn(game.saved, head)
        if turn.parent is None:
            raise UserError("there is nothing to undo")
        head, progress = turn.parent, _reopened(game, turn, turn.parent, reach, in_pairs)
        if not progress.is_started:
            title = f"Undone: {turn.headline.partition('. ')[0]}"
    with game.at_once(title):
        game.save(head, {head: progress})


def redo(game: PlayableGame, reach: Reach = "answer") -> None:
    """Reverse the last undo, however far it went. "turn" reverses a run of smaller ones at once."""
    head, progress = game.saved.head, game.progress()
    if not progress.can_redo:
        raise UserError("there is nothing to redo")
    stop, *later = progress.stops or (Stop(0, "turn", progress.child),)
    while reach == "turn" and later and stop.reach != "turn" and stop.turn is None:
        stop, *later = later
    progress = replace(progress, stops=tuple(later))
    with game.at_once("Redone"):
        if stop.turn is None:
            game.save(head, {head: progress.at(stop.answers)})
            return
        if game.store.turn(game.saved, stop.turn).kind != "correction":
            progress = Progress()
        elif stop.answers:
            progress = progress.at(stop.answers)
        game.save(stop.turn, {head: replace(progress, child=stop.turn)})


def go_to(game: PlayableGame, turn: int) -> None:
    """Stand after any finished turn, on any branch. Redo brings back what was begun from there."""
    step = game.store.turn(game.saved, turn)
    turns = {other.id: other for other in game.store.turns(game.saved)}
    onward = {turn: Progress.from_json(step.onward).unwound()}
    while step.parent is not None:
        child, step = step.id, turns[step.parent]
        if step.onward.get("child") != child:
            onward[step.id] = replace(Progress.from_json(step.onward), child=child, undone=(), stops=())
    with game.at_once(f"Moved to turn {turn}"):
        game.save(turn, onward)


def has_special(game: PlayableGame) -> bool:
    """Whether the turn that an undo would go into has had a Special Activity."""
    progress, last = game.progress(), game.store.turn(game.saved, game.saved.head)
    return bool(_special_starts(game, progress.answers if progress.is_started else last.answers))


def _is_just_corrected(game: PlayableGame, progress: Progress) -> bool:
    """Whether the unfinished turn stands where a correction broke into it."""
    head = game.store.turn(game.saved, game.saved.head)
    return head.kind == "correction" and bool(head.answers) and upgraded(head.answers) == progress.answers


def _reopened(game: PlayableGame, turn: Turn, parent: int, reach: Reach, in_pairs: bool) -> Progress:
    """The progress from a finished turn's parent, once it is undone."""
    progress = Progress(True, upgraded(turn.answers), (), turn.pack_version, turn.id)
    keep = _answers_kept(game, parent, progress, reach, in_pairs)
    if turn.kind != "correction":
        return progress.rewound(keep, reach, turn.id)
    # The turn that the correction broke into comes back as it was.
    progress = game.progress(parent)
    return replace(progress, stops=(Stop(len(progress.answers), reach, turn.id), *progress.stops))


def _answers_kept(
    game: PlayableGame, turn: int, progress: Progress, reach: Reach, in_pairs: bool
) -> int | None:
    """How many answers an undo leaves, or None if it goes back to before the turn began."""
    keep = len(progress.answers) - 1
    # No question waits at an overrule, so it goes together with the answer before it.
    while keep >= 0 and progress.answers[keep][0] == OVERRULE:
        keep, in_pairs = keep - 1, False
    if reach == "special":
        starts = _special_starts(game, progress.answers)
        if not starts:
            raise UserError("this turn has had no Special Activity")
        keep = starts[-1]
    if reach == "turn" or keep < 0:
        return None
    try:
        engine = game.engine(turn)
        if in_pairs and reach == "answer" and keep:
            in_tap = engine.answers_in_last_tap(progress.answers)
            keep = keep + 1 - in_tap if in_tap > 1 else start_of_move(progress.answers, keep)
        # With its first answer undone, a turn that took a tap to begin waits at its first question.
        return None if keep == 0 and engine.opening() else keep
    except UserError:
        return None


def _special_starts(game: PlayableGame, answers: Sequence[Given]) -> list[int]:
    specials = game.tabletop.special_activities
    return [index for index, (_, given) in enumerate(answers) if str(given) in specials]
