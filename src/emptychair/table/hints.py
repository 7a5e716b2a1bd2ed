"""Gets the coach's hint for a game as it stands, and plays it by giving the answers that the player would."""

from collections.abc import Sequence
from itertools import takewhile

from emptychair.ahead.following import ACTION, Follower, perform
from emptychair.ahead.hints import Hint
from emptychair.ahead.under_way import UnderWay
from emptychair.core.errors import UserError
from emptychair.core.questions import Listener, Question
from emptychair.games.registry import coach_of
from emptychair.table.playing import PlayableGame
from emptychair.table.progress import Given, Progress


class _Scribe(Listener):
    """Writes down the follower's answers."""

    def __init__(self, follower: Follower) -> None:
        self._follower = follower
        self.given: list[Given] = []

    def overhear(self, question: Question) -> None:
        self._follower.overhear(question)

    def answer(self, question: Question) -> object:
        is_new = not self._follower.is_replaying(question)
        answer = question.check(self._follower.answer(question))
        if is_new:
            self.given.append([question.purpose, answer])
        return answer


def _standing_answers(game: PlayableGame, *, afresh: bool) -> Sequence[Given]:
    answers = game.shown_progress().answers
    return tuple(takewhile(lambda given: given[0] != ACTION, answers)) if afresh else answers


def hint_now(game: PlayableGame, *, afresh: bool = False) -> Hint:
    """It finishes what the player has begun or, `afresh`, takes their turn from its start."""
    view, answers = game.view(), _standing_answers(game, afresh=afresh)
    under_way = UnderWay(view.question, answers, view.trace_to_question) if view.question else None
    return coach_of(game.game).hint(game.snapshot(game.saved.head), game.pack, under_way)


def play_hint(game: PlayableGame, *, afresh: bool = False) -> None:
    """It stops at a real die, or at another person's question."""
    hint, snapshot, engine = hint_now(game, afresh=afresh), game.snapshot(game.saved.head), game.engine()
    standing = _standing_answers(game, afresh=afresh)
    script = hint.script._replace(begun=hint.script.begun or tuple(standing))

    def run(follower: Follower) -> list[Given]:
        scribe = _Scribe(follower)
        game.tabletop.play(snapshot, engine.pack, scribe)
        return [*map(list, script.begun), *scribe.given]

    answers, _ = perform(hint.faction, script, run)
    if len(answers) == len(standing):
        raise UserError("the hint can be played once the app asks for your next choice")
    is_fresh = not game.view().so_far
    with game.at_once():
        if is_fresh:
            game.ledger.move_on()
        game.play(Progress(True, tuple(answers)))
