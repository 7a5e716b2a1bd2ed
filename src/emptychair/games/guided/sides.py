"""Plays bot cards with the shared code. All that a side asks of the board goes on one screen."""

from collections.abc import Iterator
from functools import cache, partial

from emptychair.bot.language.syntax import Node
from emptychair.bot.pack.cards import Card, CardNode, Special
from emptychair.bot.pack.outline import GO, side_lines
from emptychair.bot.pack.status import USABLE
from emptychair.bot.play.cards import draws, play_card, play_deck
from emptychair.core.grammar import capitalised
from emptychair.core.questions import Choice
from emptychair.core.records import Told
from emptychair.games.guided.by_hand import ByHand
from emptychair.games.guided.deck import cards_of, label_of, refreshed
from emptychair.games.guided.follower import BY_HAND, GuidedTurn, title_of
from emptychair.games.guided.owner import Owner

_MOST_AT_ONCE = 4
"""Tests on one screen."""

Route = list[tuple[CardNode, bool]]
"""Tests that the sheet leaves open, each with an answer."""


def play_cards(owner: Owner, turn: GuidedTurn) -> None:
    sheet, cards = owner.sheet, cards_of(owner.sheet.pack)
    deck = sheet.state.bot_deck = refreshed(sheet.state.bot_deck, sheet.pack, sheet.chance)
    play_deck(
        draws(deck, cards, sheet.faction), lambda name: play_one(owner, turn, name, cards[name]), sheet.trace
    )


def play_one(owner: Owner, turn: GuidedTurn, name: str, card: Card) -> bool:
    sides = {side: _Side(owner, turn, name, card, side).path() for side in ("front", "back")}
    return play_card(name, card.model_copy(update=sides), owner.sheet, turn)


class _Side:
    def __init__(self, owner: Owner, turn: GuidedTurn, name: str, card: Card, side: str) -> None:
        self._owner, self._sheet, self._turn = owner, owner.sheet, turn
        self._name, self._side = name, side
        self._boxes: list[CardNode] = getattr(card, side)
        self._title = f"Card {label_of(self._sheet.pack, name)}" + ", back" * (side == "back")
        self._tests: dict[int, Node] = {}
        """By the identity of its box, each test with its dice rolled."""
        self._answers: dict[int, bool] = {}

    def path(self) -> list[CardNode]:
        """The side, with tests that the shared code can evaluate whatever is unknown."""
        if self._sheet.pack.level(f"cards.{self._name}.{self._side}", self._boxes) in USABLE:
            return self._guided(self._boxes, [])
        ending = cache(self._read_from_box)
        exits = [
            CardNode.model_construct(
                test=self._owner.stand_in(None, partial(lambda go: ending() == go, go)),
                yes=[CardNode.model_construct(go=go)],
            )
            for go in GO
        ]
        return [*exits, CardNode.model_construct(operation=BY_HAND)]

    def _guided(self, path: list[CardNode], after: list[CardNode]) -> list[CardNode]:
        boxes = []
        for index, box in enumerate(path):
            onward = path[index + 1 :] + after
            if box.test:
                test = self._owner.stand_in(box.test.node, partial(self._decide, box, onward))
                yes, no = self._guided(box.yes, onward), self._guided(box.no, onward)
                box = box.model_copy(update={"test": test, "yes": yes, "no": no})
            elif box.special:
                box = box.model_copy(update={"special": [self._lettered(one) for one in box.special]})
            boxes.append(box)
        return boxes

    def _lettered(self, special: Special) -> Special:
        if not special.when:
            return special
        about = title_of(self._turn.instruction(special.do))
        test = self._owner.stand_in(special.when.node, partial(self._owner.holds, special.when.node, about))
        return special.model_copy(update={"when": test})

    def _test(self, box: CardNode) -> Node:
        assert box.test
        if id(box) not in self._tests:
            self._sheet.reason = self._title
            self._tests[id(box)] = self._sheet.with_dice(box.test.node)
        return self._tests[id(box)]

    def _decide(self, box: CardNode, onward: list[CardNode]) -> bool:
        if (truth := self._sheet.holds(self._test(box))) is not None:
            return truth
        if id(box) not in self._answers:
            self._ask([box, *onward])
        return self._answers[id(box)]

    def _routes(self, path: list[CardNode], so_far: Route) -> Iterator[tuple[Route, str]]:
        """Each way through the open tests, as far as the first box that could change the board."""
        while path:
            box, path = path[0], path[1:]
            if box.go:
                yield so_far, GO[box.go]
                return
            if box.operation or (box.special and not self._turn.may_add("")):
                first = box.operation or (box.special or [])[0].do
                is_plain = box.operation or len(box.special or ()) == 1
                yield so_far, title_of(self._turn.instruction(first)) if is_plain else "Special Activity"
                return
            if box.test and (truth := self._sheet.holds(self._test(box))) is not None:
                path = (box.yes if truth else box.no) + path
            elif box.test:
                if len(so_far) == _MOST_AT_ONCE:
                    break
                yield from self._routes(box.no + path, [*so_far, (box, False)])
                yield from self._routes(box.yes + path, [*so_far, (box, True)])
                return
        yield so_far, "Go on"

    def _ask(self, path: list[CardNode]) -> None:
        sheet, routes = self._sheet, list(self._routes(path, []))
        boxes = {id(box): box for route, _ in routes for box, _ in route}
        numbers = {key: index + 1 for index, key in enumerate(boxes)}
        tests = {key: sheet.rest(self._tests[key]) for key in boxes}
        lines, choices, subject = [], [], {}
        for key, test in tests.items():
            rolled = " (dice already rolled)" * bool((printed := boxes[key].test) and printed.rolls)
            lines.append(
                f"Test {numbers[key]}: " * (len(tests) > 1) + f"{capitalised(sheet.words(test))}?{rolled}"
            )
        for route, end in routes:
            said = [
                f"test {numbers[id(box)]} " * (len(boxes) > 1) + ("no", "yes")[truth] for box, truth in route
            ]
            choices.append(
                Choice("".join("ny"[truth] for _, truth in route), capitalised(", ".join(said)), end)
            )
            subject[choices[-1].id] = [(tests[id(box)], truth) for box, truth in route]
        answer = self._owner.pick("side", self._title, choices, lines, subject=subject)
        route = routes[list(subject).index(answer)][0]
        self._answers |= {id(box): truth for box, truth in route}

    def _read_from_box(self) -> str:
        sheet, turn = self._sheet, self._turn
        lines = ["Read this side from the box."]
        if not turn.allows_special:
            lines.append("No Special Activity is allowed." + " One space only." * sheet.turn["limited"])
        if known := [text for _, _, text in side_lines(sheet.pack, sheet.faction, self._boxes)]:
            lines.append(f"The app knows only this much: {' → '.join(known)}")
        endings = [Choice("operated", "Done: an Operation")]
        if turn.allows_special and not turn.has_used_special:
            endings.append(Choice("special", "Done: with a Special Activity"))
        endings += [Choice("flip", "It says to flip")] * (self._side == "front")
        is_drawn_here = self._name in sheet.pack.cards or sheet.pack.factions[sheet.faction].cards
        way_out = "It says to draw, or nothing can be done" if is_drawn_here else "No card can be carried out"
        endings.append(Choice("draw", way_out))
        entry = ("card", sheet.faction, *[""] * (self._name not in sheet.pack.cards), self._name)
        ending = ByHand(self._owner, with_activation=True).run(self._title, lines, endings, entry=entry)
        if ending not in GO:
            turn.has_operated = True
            turn.has_used_special |= ending == "special"
            sheet.trace.add(Told(None, "By hand", f"You carried out: {self._title}"))
        return ending
