"""Plays the coach's hint, by giving the answers that the player would give."""

from collections.abc import Sequence

from emptychair.ahead.following import ACTION, Follower, perform
from emptychair.core.errors import UserError
from emptychair.core.questions import Listener, Pending, Question
from emptychair.games.registry import coach_of
from emptychair.table.playing import PlayableGame
from emptychair.table.progress import Given, Progress


class _Scribe(Listener):
    """Writes the follower's answers down. The turn's `earlier` dice stand while the answers agree."""

    def __init__(self, follower: Follower, earlier: Sequence[Given]) -> None:
        self._follower, self._earlier = follower, list(earlier)
        self.given: list[Given] = []
        self.has_begun = False

    def overhear(self, question: Question) -> None:
        self._follower.overhear(question)

    def answer(self, question: Question) -> object:
        is_mine, count = self._follower.is_mine(question), len(self.given)
        self.has_begun |= is_mine and question.purpose == ACTION
        if is_mine and self.has_begun:
            answer = question.check(self._follower.answer(question))
        elif len(self._earlier) > count and self._earlier[:count] == self.given:
            answer = self._earlier[count][1]
        else:
            raise Pending(question)
        self.given.append([question.purpose, answer])
        return answer


def play_hint(game: PlayableGame) -> None:
    """It replaces whatever the player has begun, and stops at a real die or another person's question."""
    snapshot, progress = game.snapshot(game.saved.head), game.shown_progress()
    hint, engine = coach_of(game.game).hint(snapshot, game.pack), game.engine()

    def run(follower: Follower) -> _Scribe:
        scribe = _Scribe(follower, progress.answers)
        game.tabletop.play(snapshot, engine.pack, scribe)
        return scribe

    scribe, _ = perform(hint.faction, hint.script, run)
    if not scribe.has_begun:
        raise UserError("the hint can be played once you are asked for your action")
    is_fresh = not game.view().so_far
    with game.at_once():
        if is_fresh:
            game.ledger.move_on()
        game.play(Progress(True, tuple(scribe.given)))
