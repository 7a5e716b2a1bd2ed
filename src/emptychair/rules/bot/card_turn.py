"""Turns a bot's cards into the Operation and Special Activity of one turn."""

from collections.abc import Iterator, Mapping

from emptychair.bot.pack.cards import CardNode, TwoSidedCard
from emptychair.bot.pack.instructions import Instruction
from emptychair.bot.pack.outline import side_lines
from emptychair.bot.play.cards import Side, draws, play_card, play_deck, real_draws
from emptychair.bot.play.findings import check, record_verdict
from emptychair.core.errors import UserError
from emptychair.core.grammar import capitalised, listing
from emptychair.core.questions import Choice
from emptychair.core.records import Skipped, Told
from emptychair.rules.activity import Activity, Turn
from emptychair.rules.bot.by_hand import read_from_box
from emptychair.rules.bot.card_tests import CardTests
from emptychair.rules.bot.decisions import Bot, Effects
from emptychair.rules.bot.deck import decks_by_faction, label_of
from emptychair.rules.bot.priorities import priority_lines
from emptychair.rules.bot.refereed_turn import refereed_cards, refereed_test
from emptychair.rules.bot.steps import allowed_spaces, follow, might_fit
from emptychair.rules.bot.told_activity import ToldActivity, told_activity
from emptychair.rules.movement import Movement
from emptychair.rules.owner import HandedOver

_FLIP = Choice("flip", "It says to flip")


def drawn_cards(bot: Bot) -> Iterator[str]:
    """The bot's cards as they come up, until it has seen them all."""
    cards, deck = decks_by_faction(bot.pack)[bot.faction], bot.state.bot_deck
    if cards.keys().isdisjoint(deck):
        # Only `step` gets here, and it names fields. A saved game deals a bot the cards that it lacks.
        raise UserError(f"position.bot_deck: it has no card for the {bot.faction} bot")
    if (turn_card := bot.play.turn_bot_card) and bot.faction not in bot.state.understudies:
        return real_draws(deck, cards, bot.faction, turn_card)
    drawn = draws(deck, cards, bot.faction)
    return refereed_cards(bot, drawn) if bot.play.trace.referee else drawn


def title_of(instruction: Instruction) -> str:
    return capitalised(instruction.title)


class CardTurn:
    def __init__(self, bot: Bot, turn: Turn) -> None:
        self._bot, self._turn = bot, turn
        self._card: TwoSidedCard | None = None
        self._name = ""
        self._number = 0
        self._tests: CardTests | None = None
        self._side: Side = "front"
        self._unsure_of: list[str] = []
        """The Operations that a Special Activity needs, where only the owner can tell if one is possible."""

    def play_deck(self) -> None:
        """Draw until a card gets something done."""
        play_deck(drawn_cards(self._bot), self.play, self._bot.play.trace)
        self.tell_priorities()

    def tell_priorities(self) -> None:
        """An owner who moves the pieces without the app needs to know which go first."""
        if not self._bot.state.board.is_kept and self.has_acted():
            for line in priority_lines(self._bot.pack, self._bot.faction):
                self._bot.play.trace.add(Told(None, "Which pieces", line))

    def play(self, name: str, card: TwoSidedCard | None = None) -> bool:
        """A `card` that is given was chosen and not drawn, so nothing is said of it."""
        pack, self._name = self._bot.pack, name
        self._bot.card = name
        label = name if card or name in pack.cards else label_of(pack, name)
        return play_card(
            label, card or decks_by_faction(pack)[self._bot.faction][name], self._bot.facts, self
        )

    # What the reader of a card calls on

    def take_up(self, card: TwoSidedCard) -> None:
        bot, self._card = self._bot, card
        self._turn.operation = self._turn.special = None
        is_known = card.activation and bot.facts.knows(card.activation)
        self._number = card.activation.at(bot.facts) if is_known else 0
        bot.activation.reset(self._number)

    def turn_to(self, side: Side, nodes: list[CardNode]) -> str | None:
        bot, name = self._bot, self._name
        self._side, self._tests = side, None
        if bot.needs_no_owner or not name or bot.can_follow(f"cards.{name}.{side}", nodes):
            return None
        lines = ["Read this side from the box."]
        if known := [text for _, _, text in side_lines(bot.pack, bot.faction, nodes)]:
            lines.append(f"The app knows only this much: {' → '.join(known)}")
        is_drawn_here = name in bot.pack.cards or bot.pack.factions[bot.faction].cards
        way_out = "It says to draw, or nothing can be done" if is_drawn_here else "No card can be carried out"
        exits = [_FLIP, Choice("draw", way_out)] if side == "front" else [Choice("draw", way_out)]
        return read_from_box(bot, f"card/{name}/{side}", self._heading(), lines, bot.card_entry(), exits)

    def passes(self, node: CardNode, onward: list[CardNode]) -> bool:
        facts, test = self._bot.facts, node.test
        assert test
        if facts.knows(test):
            holds = check(test, facts, "Card test")
            return refereed_test(self._bot, self._heading()) if facts.trace.referee and self._name else holds
        self._tests = self._tests or CardTests(facts, self._heading(), self._leads_to)
        return record_verdict(test, facts, "Card test", self._tests.passes(node, onward))

    def operate(self, instruction: str, *, more: bool) -> bool:
        if not self._turn.allows_operation:
            return True
        bot, found = self._bot, self._instruction(instruction)
        if not found.steps:
            bot.apply(found.effects, moved=self._moved_by_rule)
            return True
        if operation := self._operation(self._kind(found)):
            self._use_number_of(found)
            has_acted = follow(bot, operation, found)
            self._close(operation, found.effects if has_acted else {}, is_over=not more)
        return self._turn.has_operated

    def obstacle(self, instruction: str, special: str) -> str | None:
        """A Special Activity needs an Operation, and one with no space means a new card."""
        found = self._instruction(instruction)
        if not (self._turn.allows_operation and found.steps):
            return None
        kind = self._kind(found)
        if obstacle := self._turn.obstacle(kind):
            return obstacle
        if issubclass(self._kind(self._instruction(special), is_special=True), Movement):
            return None  # The pieces that it moves may give the Operation a space.
        operation = kind(self._turn)
        try:
            lack = self._lack_of_space(operation, found)
        except HandedOver:
            lack = None  # The owner will have the Operation, once the Special Activity is done.
        if isinstance(operation, ToldActivity) and not all(step.legal for step in found.steps):
            self._unsure_of = [kind.title]
        operation.discard()
        return lack

    def may_add(self, instruction: str) -> str | None:
        if not self._bot.needs_no_owner and (obstacle := self._turn.why_no_special()):
            return obstacle
        kind = self._kind(self._instruction(instruction), is_special=True)
        if kind.joins_operation and not self._turn.allows_operation:
            return "a bot uses it only as part of an Operation"
        return self._turn.obstacle(kind) if kind.is_special else "it is no Special Activity"

    def add_special(self, instruction: str) -> bool:
        found, operation = self._instruction(instruction), None
        if found.during:
            operation = self._operation(self._kind_named(found.during, found.during, is_special=False))
            if not operation or self.may_add(instruction):  # Beginning the Operation may rule it out.
                return False
        special = self._turn.take_up(self._kind(found, is_special=True))
        is_unsure = self._unsure_of and not self._turn.has_operated
        reminder = f"Only if {listing(self._unsure_of)} can follow." if is_unsure else ""
        has_acted = follow(self._bot, special, found, reminder=reminder)
        self._close(special, found.effects if has_acted else {}, is_over=True)
        if operation and isinstance(special, ToldActivity):
            operation.count_in(special)
        return special.is_done

    def has_acted(self) -> bool:
        return self._turn.has_operated or self._turn.has_used_special

    def title(self, instruction: str) -> str:
        found = self._instruction(instruction)
        kind = self._bot.activities.get(found.activity)
        return kind.title if kind else title_of(found)

    # Inside

    _moved_by_rule: Mapping[str, int] = {}
    """How far the last activity moved each track as it closed."""

    def _lack_of_space(self, operation: Activity, instruction: Instruction) -> str | None:
        bot, lack = self._bot, f"{operation.title} has no legal space"
        for step in instruction.steps:
            if allowed := allowed_spaces(bot, operation, step):
                if bot.checks_only_the_rules or might_fit(bot, step, allowed):
                    return None
                lack = f"no space fits its instructions for {operation.title}"
        return lack

    def _close(self, activity: Activity, effects: Effects, *, is_over: bool) -> None:
        bot = self._bot
        if is_over:
            before = bot.state.tracks.copy()
            activity.close()
            if before != bot.state.tracks:
                self._moved_by_rule = {id: bot.state.tracks[id] - value for id, value in before.items()}
        if effects:
            bot.apply_after(activity, effects, self._moved_by_rule)

    def _use_number_of(self, instruction: Instruction) -> None:
        """An Activation Number that hangs on an unknown fact is asked for only when a roll needs it."""
        facts, activation = self._bot.facts, self._bot.activation
        numbers = [one for one in (instruction.activation, self._card and self._card.activation) if one]
        if facts.unknown and not all(map(facts.knows, numbers)):
            activation.find_number = lambda: next(
                filter(None, (facts.number(number, "Activation Number") for number in numbers)), 0
            )
        else:
            own_number = instruction.activation.at(facts) if instruction.activation else 0
            activation.number = own_number or self._number

    def _heading(self) -> str:
        title = f"Card {label_of(self._bot.pack, self._name)}"
        return f"{title}, back" if self._side == "back" else title

    def _leads_to(self, node: CardNode) -> str | None:
        if node.operation:
            return self.title(node.operation)
        if not node.special or self._turn.why_no_special():
            return None
        return self.title(node.special[0].do) if len(node.special) == 1 else "Special Activity"

    def _instruction(self, name: str) -> Instruction:
        return self._bot.pack.instruction(self._bot.faction, name)

    def _kind(self, instruction: Instruction, *, is_special: bool = False) -> type[Activity]:
        kind = self._bot.activities.get(instruction.activity)
        return kind or self._kind_named(instruction.activity, title_of(instruction), is_special=is_special)

    def _kind_named(self, name: str, title: str, *, is_special: bool) -> type[Activity]:
        bot = self._bot
        if name in bot.activities:
            return bot.activities[name]
        if bot.state.board.is_kept:
            bot.owner.hand_over(f"The app has no rule called “{title}”")
        return told_activity(name or title, title, (bot.faction,), is_special=is_special)

    def _operation(self, kind: type[Activity]) -> Activity | None:
        """The Operation of this kind, begun now unless it is under way. None if it is not allowed."""
        turn = self._turn
        if turn.operation and turn.operation.name == kind.name and not turn.operation.is_closed:
            return turn.operation
        if (earlier := turn.operation) and earlier.is_done and issubclass(kind, ToldActivity):
            # Only the owner knows the rules here, so a card that names a second Operation gets it.
            further = turn.take_up(kind)
            further.is_done = True
            if earlier not in self._bot.followed:  # A Special Activity began it, under another name.
                further.count_in(earlier)
            return further
        if obstacle := turn.obstacle(kind):
            self._bot.play.trace.add(Skipped(kind.name, obstacle, kind.title))
            return None
        operation = turn.take_up(kind)
        if isinstance(operation, Movement) and isinstance(turn.special, Movement):
            # A bot leaves pieces where its Special Activity has just put them.
            operation.spent |= turn.special.spent
        return operation
