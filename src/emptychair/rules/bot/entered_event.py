"""An Event that the app knows only from the owner's pack, as one bot judges it and carries it out."""

from contextlib import suppress
from functools import cached_property

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.syntax import Node
from emptychair.bot.pack.columns import Row
from emptychair.bot.pack.event_cards import Option
from emptychair.bot.pack.outline import event_name
from emptychair.bot.pack.status import ASSUMED, USABLE
from emptychair.core.grammar import capitalised, counted
from emptychair.core.questions import Choice
from emptychair.core.records import EventPlayed, Note, Told
from emptychair.core.spaces import NO_SPACES, Spaces
from emptychair.rules.bot.by_hand import finish_turn
from emptychair.rules.bot.chart import ratings_of
from emptychair.rules.bot.decisions import Bot
from emptychair.rules.bot.facts import ELSEWHERE
from emptychair.rules.bot.ranges import all_of, number
from emptychair.rules.cards import SHADED, UNSHADED, Top
from emptychair.rules.owner import StepHandedOver


class EnteredEvent:
    def __init__(self, bot: Bot, top: Top) -> None:
        self._bot, self._pack, self._title = bot, bot.pack, top.title
        self._rating = ratings_of(bot.pack, top)[bot.faction]
        self._check = bot.pack.effective.get(bot.faction)
        self._check_level = bot.pack.level(f"effective.{bot.faction}", self._check)
        self._counts = self._check.counts if self._check and self._check_level in USABLE else None
        self._is_judged = False

    @cached_property
    def side(self) -> str:
        """A faction that has none is asked for it, if the pack has something to follow."""
        sides = {side: self._stored(side) for side in (UNSHADED, SHADED)}
        if self._rating.side or not any(sides.values()):
            return self._rating.side
        choices = [Choice(side, side.title(), "; ".join(one.says for one in sides[side])) for side in sides]
        heading = f"{event_name(self._title)}: which side does {self._bot.name} play?"
        advice = "If it always plays the same side, say so under Factions in the pack."
        return self._bot.owner.pick(f"event_side/{self._title}", heading, choices, [advice])

    def is_effective(self) -> bool:
        if self._rating.level == "ignored":
            return False
        if self._counts is not None and self._options and (self._helpful or self._can_refuse()):
            return self._helpful is not None
        lines = [self._check_words, *(f"Option: {option.says}" for option in self._options)]
        notes = getattr(self._pack.events.get(self._title), self.side, None)
        if notes and notes.effective:
            lines = [f"{capitalised(self._bot.facts.sheet.words(notes.effective.node))}?"]
        lacks_check = self._counts is None and (self._options or not self._check)
        return self._bot.owner.confirms(
            f"effective/{self._title}/{self.side}",
            f"{self._called}: can it be carried out, and would it help?",
            lines,
            entry=("effective", self._bot.faction) if lacks_check else ("event", self._title),
        )

    def play(self) -> None:
        bot, option = self._bot, self._option()
        summary = option.says if option else "as the card says"
        bot.play.trace.add(EventPlayed(bot.faction, bot.state.card, self.side, summary))
        if not option or not bot.can_apply(option.effects, in_spaces=bool(option.column)):
            lead = "Carry it out from the card. Pick its spaces with the column for the kind of action."
            finish_turn(bot, f"event/{self._title}", self._called, [lead], ("event", self._title))
        if option.column:
            with suppress(StepHandedOver):
                self._play_in_spaces(option, option.column)
            return
        if not bot.state.board.is_kept:
            bot.play.trace.add(Told(None, "Event", option.says))
        bot.apply(option.effects)

    def _play_in_spaces(self, option: Option, column: str) -> None:
        bot, left = self._bot, self._spaces(option)
        for index in range(option.count):
            if not (left := bot.open_to(option.effects, left)):
                return
            lines = [f"{option.says} ({index + 1} of {option.count})"]
            rows = [Row.model_construct(column=column)]
            space = bot.pick(capitalised(column), left, rows, tests=self._tests(option), lines=lines)
            if space is None:
                return
            bot.order_done(space, option.says, option.effects)
            left &= ~(NO_SPACES if space == ELSEWHERE else 1 << space)

    # Judging

    def _can_refuse(self) -> bool:
        """Tracks count toward effectiveness too, and only the owner can judge those.

        A check that is only assumed may leave out a column that helps, so it cannot refuse that one.
        """
        facts = self._pack.facts
        for option in self._options:
            if not option.column or any(facts[name].about == "track" for name in option.effects):
                return False
        return self._check_level != ASSUMED or len(self._counted) == len(self._options)

    @cached_property
    def _counted(self) -> list[Option]:
        """The options of a kind that helps the bot. The one with the leftmost column comes first."""
        columns = self._pack.column_names(self._bot.faction)
        options = [option for option in self._options if option.column in (self._counts or ())]
        return sorted(options, key=lambda one: columns.index(one.column) if one.column in columns else 99)

    @cached_property
    def _helpful(self) -> Option | None:
        self._is_judged, trace = True, self._bot.play.trace
        for option in (option for option in self._options if option.column and option not in self._counted):
            cause = f"its effectiveness check does not list the column “{option.column}”"
            trace.add(Note(f"{option.says}? No: {cause}"))
        for option in self._counted:
            helps, finding = self._would_help(option)
            trace.add(Note(f"{option.says}? {'Yes' if helps else 'No'}: {finding}"))
            if helps:
                return option
        return None

    def _would_help(self, option: Option) -> tuple[bool, str]:
        facts, tests, needed = self._bot.facts, self._tests(option), option.count if option.exactly else 1
        if all(map(facts.knows, tests)) and facts.state.map.has_every_space:
            found = self._spaces(option).bit_count()
            return found >= needed, f"{counted(found, 'space') if found else 'no space'} would help"
        enough = Node(">=", (Node("count", (all_of(*(test.node for test in tests)),)), number(needed)))
        holds = facts.sheet.ask_whether(enough, f"{self._called}: {self._check_words}")
        return holds, facts.sheet.words(enough, denied=not holds)

    def _option(self) -> Option | None:
        options, facts = self._options, self._bot.facts
        if len(options) < 2:
            return next(iter(options), None)
        is_only_one = len(self._counted) == 1 and all(option.column for option in options)
        if is_only_one and not (self._is_judged or all(map(facts.knows, self._tests(self._counted[0])))):
            # The owner has judged the Event from the box, so the one option that helps is worth no question.
            return self._counted[0]
        if self._counted and self._helpful:
            return self._helpful
        choices = [Choice(str(index), option.says) for index, option in enumerate(options)]
        heading, purpose = f"{self._called}: which option?", f"option/{self._title}/{self.side}"
        return options[int(self._bot.owner.pick(purpose, heading, choices, [self._check_words]))]

    # The pack's entry

    def _stored(self, side: str) -> list[Option]:
        options: list[Option] = getattr(self._pack.event_cards.get(self._title), side, [])
        return options if self._pack.level(f"event_cards.{self._title}.{side}", options) in USABLE else []

    @cached_property
    def _options(self) -> list[Option]:
        return self._stored(self.side)

    def _tests(self, option: Option) -> list[Expression]:
        return [test for test in (option.where, (self._counts or {}).get(option.column or "")) if test]

    def _spaces(self, option: Option) -> Spaces:
        bot, places = self._bot, self._bot.state.map
        spaces = places.everywhere | (NO_SPACES if places.has_every_space else 1 << ELSEWHERE)
        for test in self._tests(option):
            spaces = bot.qualifying(test, spaces)
        bot.check_map(spaces)
        return bot.open_to(option.effects, spaces)

    @property
    def _called(self) -> str:
        return ", ".join(filter(None, [event_name(self._title), self.side]))

    @property
    def _check_words(self) -> str:
        return self._check.says if self._check else "Read the faction's effectiveness check from the box."
