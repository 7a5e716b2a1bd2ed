"""Draws from the bot deck, and follows a card's tests to its instructions."""

from collections.abc import Callable, Iterator, Mapping
from typing import Literal, Protocol

from emptychair.bot.language.scope import Scope
from emptychair.bot.pack.cards import CardNode, Special, TwoSidedCard
from emptychair.bot.play.findings import check
from emptychair.core.records import Abandoned, BotCard, Note, Skipped
from emptychair.core.trace import Trace

Side = Literal["front", "back"]


class Performer(Protocol):
    """What carries out a card's instructions."""

    def take_up(self, card: TwoSidedCard) -> None: ...

    def turn_to(self, side: Side, nodes: list[CardNode]) -> str | None:
        """For a side that the owner has read in the app's place, whether it said "flip" or "draw"."""

    def passes(self, node: CardNode, onward: list[CardNode]) -> bool:
        """Whether a node's test holds. `onward` is what the side goes on with after it."""

    def obstacle(self, instruction: str, special: str) -> str | None:
        """Why the first instruction's Operation could not follow the second's Special Activity."""

    def operate(self, instruction: str, *, more: bool) -> bool:
        """Carry out (part of) an Operation. Returns whether the Operation has done anything yet."""

    def may_add(self, instruction: str) -> str | None:
        """Why this Special Activity is not allowed now; None if it is."""

    def add_special(self, instruction: str) -> bool: ...

    def has_acted(self) -> bool: ...

    def title(self, instruction: str) -> str: ...


_End = Literal["draw", "flip", "no effect"]


def draws(deck: list[str], cards: Mapping[str, TwoSidedCard], faction: str) -> Iterator[str]:
    """Turn cards to the back of the deck, and give the faction's own until its first comes round again."""
    tried: set[str] = set()
    while True:
        for own in filter(cards.__contains__, deck):
            if cards[own].faction == faction:
                break
        else:
            return
        turned = deck.index(own) + 1
        deck += deck[:turned]
        del deck[:turned]
        if own in tried:
            return
        tried.add(own)
        yield own


def real_draws(
    deck: list[str],
    cards: Mapping[str, TwoSidedCard],
    faction: str,
    turn_card: Callable[[str, list[str]], str],
) -> Iterator[str]:
    """The same from the owner's deck. `turn_card` asks which of some cards came up."""
    untried = [name for name in cards if name in deck and cards[name].faction == faction]
    while untried:
        untried.remove(name := turn_card(faction, untried))
        yield name


def play_deck(drawn: Iterator[str], play: Callable[[str], bool], trace: Trace) -> None:
    """Draw until a card gets something done."""
    if not any(map(play, drawn)):
        trace.add(Note("No card gave it anything to do"))


def play_card(name: str, card: TwoSidedCard, scope: Scope, turn: Performer) -> bool:
    """A card with no name was chosen and not drawn, so nothing is said of it."""
    reader = _Reader(card, scope, turn)
    turn.take_up(card)
    if name and scope.trace.on:
        scope.trace.add(BotCard(name, "front"))
    end = turn.turn_to("front", card.front) or reader.follow(card.front, [])
    if end == "flip":
        if scope.trace.on:
            scope.trace.add(BotCard(name, "back"))
        end = turn.turn_to("back", card.back) or reader.follow(card.back, [])
    if turn.has_acted() or not (name and scope.trace.on):
        return turn.has_acted()
    reason = "its test says to draw again" if end == "draw" else "its instructions would do nothing"
    scope.trace.add(Abandoned(name, reason))
    return False


class _Reader:
    def __init__(self, card: TwoSidedCard, scope: Scope, turn: Performer) -> None:
        self._card, self._scope, self._turn = card, scope, turn

    def follow(self, path: list[CardNode], after: list[CardNode]) -> _End | None:
        """`after` is what the side goes on with once this path is done."""
        for index, box in enumerate(path):
            if box.test:
                onward = path[index + 1 :] + after
                branch = box.yes if self._turn.passes(box, onward) else box.no
                if branch and (end := branch[0].go or self.follow(branch, onward)):
                    return end
            elif operation := box.operation:
                if not self._turn.operate(operation, more=box.more) and not box.more:
                    return "no effect"
            elif special := box.special:
                self._add_special(special, path[index + 1 :] + after)
            elif box.go:
                return box.go
        return None

    def _add_special(self, lettered: list[Special], onward: list[CardNode]) -> None:
        """Carry out the first instruction that can be done, and no other."""
        scope, turn = self._scope, self._turn
        for special in lettered:
            if obstacle := turn.may_add(special.do) or self._lack_of_operation(special.do, onward):
                if scope.trace.on:
                    scope.trace.add(Skipped(special.do, obstacle, turn.title(special.do)))
                continue
            about = turn.title(special.do) if special.when else ""
            if (not special.when or check(special.when, scope, about)) and turn.add_special(special.do):
                return

    def _lack_of_operation(self, special: str, onward: list[CardNode]) -> str | None:
        if self._turn.has_acted():
            return None
        first = None
        for operation in self._operations_in(onward):
            if not (reason := self._turn.obstacle(operation, special)):
                return None
            first = first or reason
        return first and f"no Operation could follow, as {first}"

    def _operations_in(self, path: list[CardNode]) -> Iterator[str]:
        """Those that the path leads to as the board stands. Dice or an unknown fact could go either way."""
        for index, box in enumerate(path):
            if box.operation:
                yield box.operation
            if box.test:
                is_open = box.test.rolls or not self._scope.unknown.isdisjoint(box.test.names)
                could_be = (True, False) if is_open else (box.test.at(self._scope),)
                for holds in could_be:
                    yield from self._operations_in((box.yes if holds else box.no) + path[index + 1 :])
            elif box.go == "flip":
                yield from self._operations_in(self._card.back)
            if box.test or box.go or (box.operation and not box.more):
                return
