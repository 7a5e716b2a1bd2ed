"""The one place that asks the game's owner for what the app lacks, keeps the answer, and hands a turn over.

A question's purpose is its kind and then what it asks about, as in `fact/alarm`. It is stored with the
answer, so that after an edit of the pack an answer is never taken for that of another question.
"""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple, NoReturn, Self

from emptychair.bot.pack.schema import Pack
from emptychair.core.owner_questions import Chore, ReadOff, Several
from emptychair.core.questions import RULING, Answers, Choice, Number, Recorded, ask
from emptychair.core.records import Assumed, Learned, Note
from emptychair.core.trace import Trace

OTHER = "other"
"""The rulebook says something that is not on offer, so the owner carries the step out."""
ENTER_CHANGES = "Enter what changed"
ASSUMPTIONS = "assumptions"
"""The topic of the rulings in which the owner lets the app's guesses stand."""
ASSUME = Choice("!assume", "Use the app's assumptions for now", "They stay marked as unconfirmed")

_WHOLE_TURN = Choice("!turn", "I did it myself: the whole turn")
_YES_OR_NO = (Choice("yes", "Yes"), Choice("no", "No"))

PackEntry = tuple[str, str, str]
"""A place in the owner's pack: a table, a name in it, and a part of that."""


class HandedOver(Exception):
    """The owner takes a turn, or a step of a Round, over from the app.

    With an `action`, they have finished the turn on the table, and that is what it counts as.
    """

    def __init__(self, reason: str = "", action: str = "") -> None:
        super().__init__(reason)
        self.reason, self.action = reason, action


class StepHandedOver(HandedOver):
    """The owner has finished just one instruction on the table, and the app goes on after it."""


class Ruling(NamedTuple):
    """A point that the app's rules leave open, as a question that the owner's rulebook settles."""

    topic: str
    rule: str
    """Where to look it up."""
    question: str
    answers: Mapping[str, str]
    takes_several: bool = False
    assumes: str = ""
    """What the app does whatever the answer, so that the owner can see whether the rulebook differs."""
    assumed: str | list[str] | None = None
    """The app's own guess, which holds only while the owner lets it."""
    default: str | None = None
    """The answer of the family's other booklets. It holds, unasked, until the owner gives another."""

    @property
    def offered(self) -> dict[str, str]:
        return {**self.answers, OTHER: "Something else: I will do this step on the table"}

    @property
    def guess(self) -> str | list[str] | None:
        """What the app plays by for as long as the owner has not answered."""
        return self.assumed if self.default is None else self.default

    def said(self, answer: str | list[str]) -> str:
        ids = [answer] if isinstance(answer, str) else answer
        return "; ".join(self.offered[id] for id in ids) or "None of those"


def _is_other(answer: object) -> bool:
    return OTHER in (answer if isinstance(answer, list) else [answer])


class Owner:
    """The person who can see the table and has the box. An answer holds from the moment it is given."""

    def __init__(
        self, pack: Pack, answers: Answers, trace: Trace, rulings: Mapping[str, Ruling] = {}
    ) -> None:
        self.pack, self.answers = pack, answers
        self._trace, self._rulings = trace, rulings
        self._learned: dict[PackEntry, Any] = {}
        self.assumes = False
        """Whether the app's guesses hold without a question, as they must for a player's menus."""
        self.is_away = False
        """Whether the game is being played out, so that there is nobody to ask."""
        self.may_take_turn = False
        """Whether a bot's turn is under way, which the owner can then take over at any question."""
        self.relied_on: dict[tuple[str, str], int] = {}
        """Each fact that a bot read on the owner's word, by its name and its space's id, if it has one."""

    def absent(self, trace: Trace) -> Self:
        """For a copy of the game. It knows all that this one does, and a question raises Pending."""
        twin = copy(self)
        twin.answers, twin._trace, twin._learned, twin.relied_on = Recorded(), trace, dict(self._learned), {}
        return twin

    # Asking

    def pick(
        self,
        purpose: str,
        heading: str,
        choices: Iterable[Choice],
        lines: Sequence[str] = (),
        kind: type[ReadOff] = ReadOff,
        **more: Any,
    ) -> str:
        offered = (*choices, _WHOLE_TURN) if self.may_take_turn else tuple(choices)
        prompt = "\n".join([heading, *lines])
        question = kind(faction=None, purpose=purpose, prompt=prompt, choices=offered, **more)
        if (answer := ask(self.answers, question)) == _WHOLE_TURN.id:
            raise HandedOver
        return str(answer)

    def confirms(self, purpose: str, heading: str, lines: Sequence[str] = (), **more: Any) -> bool:
        return self.pick(purpose, heading, _YES_OR_NO, lines, **more) == "yes"

    def several(
        self, purpose: str, prompt: str, labels: Mapping[str, str], least: int = 0, **more: Any
    ) -> list[str]:
        question = Several(
            faction=None,
            purpose=purpose,
            prompt=prompt,
            pool=dict.fromkeys(labels, 1),
            labels=dict(labels),
            least=least,
            most=len(labels),
            **more,
        )
        chosen = ask(self.answers, question)
        return [id for id in labels if id in chosen]

    def count(self, purpose: str, prompt: str, least: int, most: int) -> int:
        question = Number(faction=None, purpose=purpose, prompt=prompt, least=least, most=most)
        return int(ask(self.answers, question))

    def chore(
        self, purpose: str, heading: str, lines: Sequence[str], choices: Iterable[Choice], **more: Any
    ) -> str:
        """For something that the owner does or checks on the table."""
        prompt = "\n".join([heading, *lines])
        question = Chore(faction=None, purpose=purpose, prompt=prompt, choices=tuple(choices), **more)
        return str(ask(self.answers, question))

    # Keeping the answer

    def learn(self, entry: PackEntry, value: object) -> None:
        """The table writes it to the owner's pack when the turn ends."""
        self._learned[entry] = value
        self._trace.add(Learned(entry, value))

    def recall(self, entry: PackEntry) -> Any:
        """What this turn has learned, which is not in the pack yet."""
        return self._learned.get(entry)

    # Rulings

    def ruling(self, id: str) -> Any:
        """An answer's id, or a list of them. Raises HandedOver if the app cannot follow the rule."""
        topic, _, part = id.partition(".")
        ruling, entry = self._rulings[id], ("rulings", topic, part)
        answer = self._learned.get(entry, self.pack.rulings.get(topic, {}).get(part, ruling.default))
        if self.is_away and _is_other(answer):
            answer = ruling.default
        if answer is None and not (self.assumes or self.is_away or self.has_accepted(RULING)):
            answer = self._look_up(f"{RULING}/{id}", ruling)
            if answer in (ASSUME.id, [ASSUME.id]):
                self.accept(RULING)
                answer = None
            else:
                self.learn(entry, answer)
        if answer is None:
            answer = ruling.assumed
            self.note_assumed(id, f"{ruling.question} {ruling.said(answer or [])} (rule {ruling.rule})")
        if _is_other(answer):
            self.hand_over(f"The app cannot follow rule {ruling.rule} as your rulebook has it")
        return answer

    def ruling_so_far(self, id: str) -> Any:
        """The answer given, or else the app's guess. It only explains, so nobody is asked."""
        topic, _, part = id.partition(".")
        given = self._learned.get(("rulings", topic, part), self.pack.rulings.get(topic, {}).get(part))
        return self._rulings[id].guess if given is None else given

    def has_accepted(self, what: str) -> bool:
        """Whether the app's assumptions hold for now, for the rulings or for the map."""
        given = self.pack.rulings.get(ASSUMPTIONS, {}).get(what)
        return bool(self._learned.get(("rulings", ASSUMPTIONS, what), given) == "yes")

    def accept(self, what: str) -> None:
        self.learn(("rulings", ASSUMPTIONS, what), "yes")

    def note_assumed(self, id: str, text: str) -> None:
        if self._trace.on and Assumed(id, text) not in self._trace.records:
            self._trace.add(Assumed(id, text))

    def agrees(self, id: str) -> bool:
        return bool(self.ruling(id) == "yes")

    def agrees_or_sees_to(self, id: str) -> bool:
        """For a last touch, which is not worth handing the whole step over for."""
        try:
            return self.agrees(id)
        except HandedOver:
            ruling = self._rulings[id]
            self._trace.add(Note(f"For you to apply, by rule {ruling.rule}: {ruling.question}", is_news=True))
            return False

    def figure(self, id: str, no_limit: int = 99) -> int:
        return no_limit if (answer := self.ruling(id)) == "any" else int(answer)

    def _look_up(self, purpose: str, ruling: Ruling) -> str | list[str]:
        lead = f"Look it up in rule {ruling.rule}. This is asked once. {ruling.assumes}".strip()
        lines = [lead, f"The app's own assumption: {ruling.said(ruling.assumed or [])}"]
        if ruling.takes_several:
            prompt = "\n".join([ruling.question, *lines])
            ticked = self.several(purpose, prompt, {**ruling.offered, ASSUME.id: ASSUME.label})
            return [id for id in ticked if id != ASSUME.id] or ticked
        choices = [Choice(id, label) for id, label in ruling.offered.items()]
        return self.pick(purpose, ruling.question, [*choices, ASSUME], lines)

    # Handing over

    def hand_over(self, reason: str) -> NoReturn:
        if Note(reason) not in self._trace.records:
            self._trace.add(Note(reason))
        raise HandedOver(reason)
