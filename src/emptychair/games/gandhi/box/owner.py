"""The owner, who has the rulebook and the printed board. An answer holds from the moment it is given."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn

from emptychair.core.grammar import listing
from emptychair.core.questions import MAP, RULING, Answers, Choice, ask
from emptychair.core.records import Learned, Note
from emptychair.core.spaces import Spaces, each
from emptychair.core.trace import Trace
from emptychair.games.gandhi.board.spaces import Atlas
from emptychair.games.gandhi.box.rulings import OTHER, RULINGS
from emptychair.games.guided.owner import Asking, DoneByHandError
from emptychair.games.guided.screens import Chore

if TYPE_CHECKING:
    from emptychair.bot.pack.schema import Pack

RIGHT = Choice("right", "Yes, it matches my board")


class Owner(Asking):
    def __init__(self, pack: "Pack", atlas: Atlas, answers: Answers, trace: Trace) -> None:
        super().__init__(answers)
        self.pack, self.answers, self._atlas, self._trace = pack, answers, atlas, trace
        self._learned: dict[tuple[str, str, str], Any] = {}
        self.titles: dict[int, str] = {}
        """The Events whose numbers this turn has learned."""
        self._doubts = {
            part: atlas.named(*(id for id in atlas.ids if not getattr(pack.map.get(id), part, False)))
            for part in ("confirmed", "neighbours_confirmed")
        }

    def learn(self, entry: tuple[str, str, str], value: object) -> None:
        self._learned[entry] = value
        self._trace.add(Learned(entry, value))

    def recall(self, entry: tuple[str, str, str]) -> Any:
        """What this turn has learned, which is not in the pack until the turn ends."""
        return self._learned.get(entry)

    def ruling(self, id: str) -> Any:
        """An answer's id, or a list of them. Raises DoneByHandError if the app cannot follow the rule."""
        topic, _, part = id.partition(".")
        ruling, entry = RULINGS[id], ("rulings", topic, part)
        answer = self._learned.get(entry, self.pack.rulings.get(topic, {}).get(part))
        if answer is None:
            lead = f"Look it up in rule {ruling.rule}. This is asked once. {ruling.assumes}".strip()
            if ruling.takes_several:
                answer = self.several(RULING, f"{ruling.question}\n{lead}", ruling.offered)
            else:
                choices = [Choice(*answer) for answer in ruling.offered.items()]
                answer = self.pick(RULING, ruling.question, choices, [lead])
            self.learn(entry, answer)
        if answer == OTHER or (ruling.takes_several and OTHER in answer):
            self.hand_over(f"The app cannot follow rule {ruling.rule} as your rulebook has it")
        return answer

    def hand_over(self, reason: str) -> NoReturn:
        self._trace.add(Note(reason))
        raise DoneByHandError(reason)

    def agrees(self, id: str) -> bool:
        return bool(self.ruling(id) == "yes")

    def agrees_or_sees_to(self, id: str) -> bool:
        """For a last touch, which is not worth handing the whole step over for."""
        try:
            return self.agrees(id)
        except DoneByHandError:
            ruling = RULINGS[id]
            self._trace.add(Note(f"For you to apply, by rule {ruling.rule}: {ruling.question}", is_news=True))
            return False

    def figure(self, id: str, no_limit: int = 99) -> int:
        return no_limit if (answer := self.ruling(id)) == "any" else int(answer)

    def confirm_spaces(self, spaces: Spaces) -> None:
        """Before their kind, Population or faith decides anything."""
        if doubts := spaces & self._doubts["confirmed"]:
            alike: dict[str, list[str]] = {}
            for space in (self._atlas.printed[space] for space in each(doubts)):
                alike.setdefault(space.facts, []).append(space.name)
            lines = (f"{facts}: {listing(sorted(names), 99)}" for facts, names in alike.items())
            self._confirm("confirmed", doubts, lines)

    def confirm_neighbours(self, spaces: Spaces) -> None:
        if doubts := spaces & self._doubts["neighbours_confirmed"]:
            names, neighbours = self._atlas.names, self._atlas.neighbours
            lines = (
                f"{names[space]}: next to {listing([names[n] for n in neighbours[space]], 99) or 'nothing'}"
                for space in each(doubts)
            )
            self._confirm("neighbours_confirmed", doubts, lines)

    def chore(self, heading: str, lines: Sequence[str], choices: Iterable[Choice], **more: Any) -> str:
        """For something that the owner does on the table, and enters with the board editor."""
        question = Chore(**self._about("by_hand", heading, lines), choices=tuple(choices), **more)
        return str(ask(self.answers, question))

    def _confirm(self, part: str, spaces: Spaces, lines: Iterable[str]) -> None:
        heading = "The app's map is a model's draft. Does this match your board?"
        about = self._about(MAP, heading, sorted(lines))
        ask(self.answers, Chore(**about, choices=(RIGHT,), entry=("box", "map"), edits_board=""))
        self._doubts[part] &= ~spaces
        for space in each(spaces):
            self.learn(("map", self._atlas.ids[space], part), True)
