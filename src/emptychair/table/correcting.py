"""Saves a correction as a turn of its own, and picks up the turn that it broke into.

What a correction does to a position is for the game's tabletop to say.
"""

from contextlib import suppress

from emptychair.core.ledger import plain_lines
from emptychair.core.questions import ABOUT_THE_BOX, BadAnswerError
from emptychair.core.reading import Json
from emptychair.core.records import EventPlayed
from emptychair.core.trace import of_kind
from emptychair.core.view import Corrected, NextStep, PositionView, follows_the_pack
from emptychair.table.ledger import AskedPosition, LedgerEntry
from emptychair.table.old_answers import is_for
from emptychair.table.playing import PlayableGame
from emptychair.table.progress import Progress, is_overruled
from emptychair.table.teaching import teach_pack


def correct(game: PlayableGame, correction: Json, *, but_last: object = None) -> None:
    """Say how the table stands, which adds no line. An unfinished turn goes on as far as it still fits.

    A last answer of `but_last` is left out.
    """
    progress, view, asked = game.progress(), game.view(), game.ledger.asked()
    before = game.snapshot(game.saved.head)
    orders = () if asked.turn == game.saved.head else asked.orders
    # After an edit of the pack, a turn that the table has begun may no longer stop at a question.
    if view.so_far or (progress.is_started and asked.turn is None):
        corrected = game.tabletop.correct_under_way(before, asked.map, asked.rest, correction, game.pack)
    else:
        outcome = game.tabletop.correct(before, correction, game.pack)
        corrected = Corrected(outcome, outcome.snapshot, outcome.snapshot, keeps_answers=False)
    outcome, on_table, markers, goes_on = corrected
    # The choices within one card's Event mean nothing for another's.
    if "card" in correction.get("position", {}) and of_kind(EventPlayed, view.trace):
        goes_on = False
    with game.at_once("" if follows_the_pack(correction) else "To match the corrected turn"):
        if correction.get("acted"):
            game.ledger.move_on()
            teach_pack(game, view.trace)
        game.add_turn("correction", outcome, Progress(answers=progress.answers if goes_on else ()), progress)
        # The table cannot hold already what the app has only now rolled or dealt.
        lines = plain_lines(change for change in outcome.report.changes if change.kind in ("deck", "set_up"))
        head, revision = game.saved.head, game.saved.revision
        entries = [LedgerEntry(line, outcome.report.headline, head, head, revision) for line in lines]
        game.ledger.add(AskedPosition(on_table, markers, head, None, orders), entries)
        if goes_on:
            _answer_again(game, progress, view.step, but_last)


def glance_on_table(game: PlayableGame) -> PositionView:
    """The position that the real table has been asked to show, which is what a correction is made to."""
    return game.tabletop.glance(game.ledger.on_table(), game.pack)


def carry_on(game: PlayableGame, *, but_last: object = None) -> None:
    """After an edit of the pack, give the unfinished turn's answers that still fit."""
    progress, step = game.progress(), game.view().step
    if progress.is_started:
        with game.at_once():
            game.save(game.saved.head, {game.saved.head: progress.unwound()})
            _answer_again(game, progress, step, but_last)


def _answer_again(game: PlayableGame, progress: Progress, step: NextStep, but_last: object) -> None:
    answers, head = list(progress.answers), game.saved.head
    if answers and answers[-1][1] == but_last:
        answers.pop()
    if (game.view().step.kind, game.view().step.faction) != (step.kind, step.faction):
        return
    if is_overruled(answers) and game.engine().run(tuple(answers)):
        # No question waits for an overrule, so these answers cannot be given one at a time.
        game.play(Progress(True, tuple(answers)))
        return
    if not game.view().question:
        game.go()
    with suppress(BadAnswerError):
        for purpose, answer in answers:
            question = game.view().question
            if game.saved.head != head or not question:
                break
            if is_for(question, purpose):
                game.answer(answer)
            elif not purpose.startswith(ABOUT_THE_BOX):  # The pack may have that answer by now.
                break
