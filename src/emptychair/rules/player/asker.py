"""A player's answers to the questions that a rule or an Event puts."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from emptychair.core.grammar import counted
from emptychair.core.groups import NO_KINDS, Group, Kinds, common, joined, kinds_in, size, split
from emptychair.core.questions import (
    DONE,
    ORIGIN,
    Amounts,
    Answers,
    Choice,
    Move,
    Number,
    Pending,
    Pick,
    Question,
    Route,
    ask,
)
from emptychair.core.spaces import NO_SPACES, Space, Spaces, each, holds
from emptychair.rules.activity import Activity
from emptychair.rules.menu import menu_of, movement_menu
from emptychair.rules.movement import Movement
from emptychair.rules.player import moves, prompts
from emptychair.rules.player.obstacles import OUTSIDE, why_not_origin
from emptychair.rules.player.offers import space_choice
from emptychair.rules.purposes import EVENT_HIT, GIVE_UP, MOVE, PLACE, RECALL, Purpose
from emptychair.rules.seat import Play, Seat

Q = TypeVar("Q", bound=Question)

_Explain = Callable[[], tuple[Iterable[Choice], Iterable[Choice]]]
"""Gives a question's choices with their notes, and what is ruled out."""
_Routes = Callable[[], tuple[Route, ...]]


class Doing(NamedTuple):
    activity: Activity
    deed: str
    space: Space


class Asker(Seat):
    recalls = may_spare = True
    listed_last: Spaces = NO_SPACES
    """Spaces that are many and seldom wanted."""
    left_out: Mapping[str, str] = {RECALL.name: "it has none of those pieces to spare"}
    """By purpose, why a question that comes up in the middle of a rule leaves a space out."""

    def __init__(self, play: Play, faction: str, answers: Answers) -> None:
        super().__init__(play, faction)
        self.answers = answers
        self._doing: Doing | None = None
        self._last_space_question: object = None
        self._movers: tuple[Group, int] | None = None
        """The pieces that were given with their origin, and the state's `changes` until they have moved."""

    @abstractmethod
    def event_summary(self, card: int, side: str) -> str: ...

    @abstractmethod
    def play_event(self, side: str) -> None:
        """Carry out a side of the current card, for a trial."""

    def enemies(self) -> Kinds:
        return ~self.state.board.factions[self.faction].pieces

    def why_not_placed(self, kinds: Kinds, space: Space) -> str:
        """What keeps such pieces out of a space, if anything does."""
        return ""

    def number_details(self, numbers: range, purpose: Purpose, at: Space) -> tuple[str, ...]:
        """What each answer would lead to, where that can be told."""
        return ()

    def do(self, activity: Activity, deed: str, space: Space) -> None:
        """Carry out a deed, so that the questions within it can say what they are for."""
        self._doing, self._last_space_question = Doing(activity, deed, space), None
        activity.do(deed, space)
        self._doing = None

    def in_reading_order(self, spaces: Mapping[Space, Choice], first: Collection[Space]) -> list[Choice]:
        """After those that are `first` come the spaces with enemies, and those where more people live."""
        enemies, people = self.state.having(self.enemies()), self.state.map.population

        def rank(space: Space) -> tuple[bool, bool, bool, int]:
            return (
                space not in first,
                holds(self.listed_last, space),
                not holds(enemies, space),
                -people[space],
            )

        return [spaces[space] for space in sorted(spaces, key=rank)]

    def space(
        self,
        among: Spaces,
        purpose: Purpose,
        *,
        optional: bool = False,
        at: Space | None = None,
        kinds: Kinds = NO_KINDS,
    ) -> Space | None:
        state, asking = self.state, (purpose.id, purpose.name, at)
        is_again, self._last_space_question = asking == self._last_space_question, asking
        doing = self._doing if purpose.name == ORIGIN else None
        movement = doing.activity if doing and isinstance(doing.activity, Movement) else None
        ending = [_no_space(movement, is_again=is_again)] if optional or not among else []
        if is_again:
            purpose = purpose._replace(prompt=purpose.prompt.replace("from where?", "from where else?"))

        def explain() -> tuple[list[Choice], list[Choice]]:
            others = each(state.map.everywhere & ~among)
            if doing and movement:
                facts = {space: prompts.at_origin(movement, space, doing.space) for space in each(among)}
                reasons = {space: why_not_origin(movement, space, doing.space) for space in others}
            else:
                facts = {s: (prompts.in_space(state, s, purpose, kinds), False) for s in each(among)}
                reasons = {space: self._why_not_asked(space, purpose, kinds) for space in others}
            spaces = {s: replace(space_choice(state, s), detail=text) for s, (text, _) in facts.items()}
            listed = self.in_reading_order(spaces, [s for s, (_, is_first) in facts.items() if is_first])
            return listed + ending, [space_choice(state, *reason) for reason in reasons.items()]

        choices = [space_choice(state, space) for space in each(among)]
        if not (doing and movement):
            return state.map.index.get(self._pick(choices + ending, purpose, at, explain))
        routes = partial(moves.routes, movement, among, 1 << doing.space)
        answer = self._pick_or_move(choices + ending, purpose, at, explain, routes)
        if isinstance(answer, str):
            return state.map.index.get(answer)
        parts = moves.chosen_pieces(movement, answer, among, 1 << doing.space)
        self._movers = joined(group for _, group in parts), state.changes
        return state.map.index[answer.origin]

    def counting_down(self, purpose: Purpose, left: int) -> Purpose:
        remark = f"{counted(left, 'space')} left" if purpose.prompt.endswith("?") else ""
        return purpose._replace(prompt=prompts.with_remark(purpose.prompt, remark))

    def pieces(
        self, pool: Group, most: int, purpose: Purpose, *, least: int | None = None, at: Space | None = None
    ) -> Group:
        if self._movers and self._movers[1] == self.state.changes and purpose == MOVE:
            return common(self._movers[0], pool)
        most, forces, names = max(0, min(most, size(pool))), self.state.forces, self.state.map.names
        labels = {forces.pieces[single].id: forces.name(single) for single, _ in split(pool)}
        bounds = {"least": most if least is None else min(least, most), "most": most}
        prompt = purpose.prompt
        if self._doing and at is not None and purpose._replace(name="") == MOVE:
            prompt = f"Which pieces move from {names[at]} to {names[self._doing.space]}?"
        is_supply = purpose.id == PLACE.id and " placed" in prompt and self._is_supply(pool, at)
        details = prompts.sources_of(self.state, pool, most) if is_supply else {}
        warning = menu_of(self._doing.activity).warning(self._doing.space, pool) if self._doing else ""
        purpose = purpose._replace(
            prompt=prompts.with_remark(prompts.for_one_kind(self.state, prompt, pool), warning)
        )
        fields = {"pool": forces.counts_of(pool), "labels": labels, "details": details}
        return forces.group_of(self._ask(Amounts, purpose, at, **fields, **bounds))

    def number(self, least: int, most: int, purpose: Purpose, *, at: Space | None = None) -> int:
        doing, least = self._doing, min(least, most)
        if doing and purpose.id == doing.deed and (price := doing.activity.quote(*doing[1:])).amount:
            purpose = purpose._replace(prompt=f"{purpose.prompt} It {price}.")
        details = () if at is None else self.number_details(range(least, most + 1), purpose, at)
        return int(self._ask(Number, purpose, at, least=least, most=most, details=details))

    def option(self, labels: Mapping[str, str], purpose: Purpose, *, at: Space | None = None) -> str:
        return self._pick([Choice(id, label) for id, label in labels.items()], purpose, at)

    def confirm(self, purpose: Purpose, *, at: Space | None = None) -> bool:
        return self.option({"yes": "Yes", "no": "No"}, purpose, at=at) == "yes"

    def _why_not_asked(self, space: Space, purpose: Purpose, kinds: Kinds) -> str:
        """For a space that an Event, or a step within a rule, leaves out."""
        if purpose.name in self.left_out or not self.play.event:
            return self.left_out.get(purpose.name or purpose.id, "this step does not reach it")
        if kinds and purpose.id in (EVENT_HIT.id, GIVE_UP.id):
            if not self.state.count(kinds, space):
                return "it has none of the pieces that the Event takes"
        elif kinds and (reason := self.why_not_placed(kinds, space)):
            return reason
        return f"{OUTSIDE}: {self.event_summary(*self.play.event).removesuffix('.')}"

    def _is_supply(self, pool: Group, at: Space | None) -> bool:
        return any(pool == self.supply(kinds_in(pool), space) for space in (at, None))

    def _pick(
        self,
        choices: Iterable[Choice],
        purpose: Purpose,
        at: Space | None,
        explain: _Explain | None = None,
        unlisted: tuple[str, ...] = (),
    ) -> str:
        fields = {"choices": tuple(choices), "unlisted": unlisted, "usual": purpose.usual}
        return str(self._put(self._question(Pick, purpose, at, **fields), explain, tuple))

    def _pick_or_move(
        self,
        choices: Iterable[Choice],
        purpose: Purpose,
        at: Space | None,
        explain: _Explain,
        routes: _Routes,
    ) -> str | Move:
        """The caller checks a move against the rules."""
        fields = {"choices": tuple(choices), "takes_moves": True, "usual": purpose.usual}
        answer = self._put(self._question(Pick, purpose, at, **fields), explain, routes)
        return answer if isinstance(answer, str) else Move.from_answer(answer)

    def _put(self, question: Pick, explain: _Explain | None, routes: _Routes) -> Any:
        """A turn is replayed at each answer, so costs and reasons wait for the question that it stops at."""
        try:
            return ask(self.answers, question)
        except Pending:
            if explain is None:
                raise
            noted, ruled_out = map(tuple, explain())
            shown = replace(question, choices=noted, ruled_out=ruled_out, routes=routes())
            raise Pending(replace(shown, takes_moves=bool(shown.routes))) from None

    def _ask(self, kind: type[Question], purpose: Purpose, at: Space | None, **fields: Any) -> Any:
        return ask(self.answers, self._question(kind, purpose, at, **fields))

    def _question(self, kind: type[Q], purpose: Purpose, at: Space | None, **fields: Any) -> Q:
        ids, names = self.state.map.ids, self.state.map.names
        space = None if at is None or at >= len(ids) else ids[at]
        prompt = (
            purpose.prompt if at is None or names[at] in purpose.prompt else f"{names[at]}: {purpose.prompt}"
        )
        name = purpose.name or purpose.id
        return kind(faction=self.faction, purpose=name, prompt=prompt, space=space, **fields)


def _no_space(movement: Movement | None, *, is_again: bool) -> Choice:
    """The answer that declines a question for a space. `movement` is the one that asks for an origin."""
    if is_again:
        return Choice(DONE, "No more")
    note = movement_menu(movement).without_moving if movement else ""
    return Choice(DONE, "None", note, is_minor=not note)
