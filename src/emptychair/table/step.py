"""One `step` request and its reply, as docs/step.md describes them."""

from typing import Annotated, Any, Literal

from pydantic import Field, PlainValidator

from emptychair.bot.play.plans import LEVELS
from emptychair.core.chance import AskedChance, Chance, Dice, Generator, ScriptedChance, Ties
from emptychair.core.errors import UnknownNameError, UserError, quoted, require
from emptychair.core.ledger import Line, Passage, apart, orders_in
from emptychair.core.questions import BY_CHANCE, BadAnswerError, Pending, Question, Recorded
from emptychair.core.reading import Json, Model
from emptychair.core.report import Change
from emptychair.core.trace import Trace, write_trace
from emptychair.games.lookup import game_named
from emptychair.games.registry import Game, Stepper, stepper_of
from emptychair.games.shelf import Shelf
from emptychair.rules.bot.referees import ConfirmsSpaces


def _dice(value: Any) -> Any:
    faces = [] if value is None else value if isinstance(value, list) else [value]
    for face in faces:
        if type(face) is not int or not 1 <= face <= 6:
            raise ValueError(f"a die shows 1 to 6, not {quoted(face)}")
    return value


def _ties(value: Any) -> Any:
    is_list = isinstance(value, list) and all(isinstance(pick, str) for pick in value)
    if not is_list and value not in (None, "first", "last"):
        raise ValueError(f'should be "first", "last" or a list of spaces, not {quoted(value)}')
    return value


def _level(value: Any) -> Any:
    if value is not None and value not in LEVELS:
        raise UnknownNameError("level", value, LEVELS)
    return value


class Request(Model):
    format: Literal[1] = 1
    position: dict[str, Any]
    dice: Annotated[Dice, PlainValidator(_dice)] = None
    ties: Annotated[Ties, PlainValidator(_ties)] = None
    seed: int | None = None
    pack: Annotated[str, Field(max_length=4096)] | None = None
    level: Annotated[str | None, PlainValidator(_level)] = None
    answers: list[Any] = []
    confirm: bool = False


class _Teller(Recorded):
    """Gives the answers, and keeps the lines that the page would have shown on the way."""

    def __init__(self, answers: list[Any], stepper: Stepper, state: Any, trace: Trace) -> None:
        super().__init__(answers)
        self._stepper, self._state, self._trace = stepper, state, trace
        self._start = self._shown = state.copy()
        self._orders: tuple[Change, ...] = ()
        self.lines: list[Line] = []

    def answer(self, question: Question) -> object:
        if question.purpose not in BY_CHANCE:
            self.tell(is_over=False)
        return super().answer(question)

    def tell(self, *, is_over: bool) -> None:
        start, now = self._start, self._state.copy()
        orders = orders_in(self._stepper.report(start, now, self._trace.records).changes)
        passage = Passage(self._shown, now, start, now if is_over else start, *apart(self._orders, orders))
        self.lines += self._stepper.lines(passage)
        self._shown, self._orders = now, orders


def game_of(position: Json) -> Game:
    require(position.get("game") is not None, "position.game", "missing")
    return game_named(position["game"], "position.game")


def step(data: object, shelf: Shelf) -> Json:
    """The reply to a request. Raises UserError if the request is bad."""
    if not isinstance(data, dict):
        raise UserError(f"request: should be an object, not {quoted(data)}")
    request = Request.read(data)
    game = game_of(request.position)
    stepper, pack = stepper_of(game), shelf.pack(game, request.pack)
    stepper = stepper.for_scenario(pack, request.position.get("scenario"))
    state = stepper.read_position(request.position)
    before = state.copy()
    trace, generator = Trace(), Generator(request.seed or 0)
    answers = _Teller(request.answers, stepper, state, trace)
    rest = AskedChance(generator, trace, answers) if request.seed is None else Chance(generator, trace)
    trace.referee = ConfirmsSpaces(answers) if request.confirm else None
    asks: Json = {}
    try:
        stepper.step(state, pack, ScriptedChance(request.dice, request.ties, rest), answers, request.level)
    except Pending as pending:
        asks = {"asks": pending.question.to_json()}
    except BadAnswerError as error:
        raise UserError(f"answers[{answers.used - 1}]: {error}") from None
    if answers.used < len(request.answers):
        raise UserError(f"answers[{answers.used}]: the action was over before this answer")
    if not asks:
        answers.tell(is_over=True)
    ledger = [
        {"text": line.text, "changes": [delta._asdict() for delta in line.changes]} for line in answers.lines
    ]
    reply = {"position": stepper.write_position(state), "trace": write_trace(trace.records)}
    if asks:
        return {**reply, "ledger": ledger, **asks}
    why = [{"about": about, "text": text} for about, text, _ in stepper.why(trace.records)]
    story = stepper.story(before, state, trace.records)
    news = [{"text": one.text, "spaces": list(one.spaces)} for one in story.news]
    return {**reply, "ledger": ledger, "why": why, "news": news}
