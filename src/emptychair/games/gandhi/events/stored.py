"""A side of the current Event, as one bot judges it and carries it out."""

from typing import TYPE_CHECKING

from emptychair.bot.language.expressions import Expression
from emptychair.bot.pack.event_cards import Option
from emptychair.bot.pack.status import COMPLETE, USABLE
from emptychair.bot.play.columns import choose
from emptychair.core.questions import Choice
from emptychair.core.records import EventPlayed, Note
from emptychair.core.spaces import Spaces
from emptychair.games.gandhi.events.effects import apply, can_apply, open_to
from emptychair.games.gandhi.tactics.by_hand import finish_by_hand

if TYPE_CHECKING:
    from emptychair.games.gandhi.tactics.seat import BotSeat


class StoredEvent:
    def __init__(self, bot: "BotSeat", side: str) -> None:
        self._bot, self._side, pack, card = bot, side, bot.pack, bot.state.card
        self._title = bot.play.tops[card].title
        self._called = f"{bot.state.board.cards[card]}, {side}"
        options = getattr(pack.event_cards.get(self._title), side, [])
        is_whole = pack.level(f"event_cards.{self._title}.{side}", options) in USABLE
        self._options: list[Option] = options if is_whole else []
        check = self._check = pack.effective.get(bot.faction)
        level = pack.level(f"effective.{bot.faction}", check)
        self._counts: dict[str, Expression] | None = check.counts if check and level in USABLE else None
        self._is_check_whole = level == COMPLETE

    def is_effective(self) -> bool:
        bot = self._bot
        if self._can_judge():
            return self._helpful(is_told=True) is not None
        words = self._check.says if self._check else "Read the faction's effectiveness check from the box."
        lines = [words, *(f"Option: {option.says}" for option in self._options)]
        entry = ("effective", bot.faction) if self._options else ("event", self._title)
        return bot.owner.confirms(
            "effective", f"{self._called}: can it be carried out, and would it help?", lines, entry=entry
        )

    def play(self) -> None:
        bot, option = self._bot, self._helpful(is_told=False) or self._chosen()
        summary = option.says if option else "as the card says"
        bot.play.trace.add(EventPlayed(bot.faction, bot.state.card, self._side, summary))
        if not option or not can_apply(option.effects, has_spaces=bool(option.column)):
            lead = f"Carry out {self._called}. Pick its spaces with the column for the kind of action."
            finish_by_hand(bot, lead, ("event", self._title))
        elif not option.column:
            apply(bot, option.effects)
        else:
            left = self._spaces(option)
            for _ in range(option.count):
                if not (left := open_to(bot, option.effects, left)):
                    break
                space = choose(bot.columns.named(option.column), bot.facts, left, option.column)
                apply(bot, option.effects, space)
                left &= ~(1 << space)

    def _can_judge(self) -> bool:
        """A check that is only assumed may leave out a column that helps, so it cannot refuse that one."""
        if not (self._options and self._counts is not None and all(one.column for one in self._options)):
            return False
        is_covered = self._is_check_whole or all(map(self._counted, self._options))
        return is_covered or self._helpful(is_told=False) is not None

    def _chosen(self) -> Option | None:
        choices = [Choice(str(index), option.says) for index, option in enumerate(self._options)]
        if len(choices) < 2:
            return next(iter(self._options), None)
        return self._options[int(self._bot.owner.pick("option", f"{self._called}: which option?", choices))]

    def _helpful(self, *, is_told: bool) -> Option | None:
        for option in self._options if self._counts else ():
            spaces = self._spaces(option).bit_count() if self._counted(option) else 0
            helps = spaces >= (option.count if option.exactly else 1)
            if is_told:
                found = f"{spaces} space{'s' * (spaces != 1)} would help" if spaces else "no space would help"
                if not self._counted(option):
                    found = f"its effectiveness check does not list the column “{option.column}”"
                self._bot.play.trace.add(Note(f"{option.says}? {'Yes' if helps else 'No'}: {found}"))
            if helps:
                return option
        return None

    def _counted(self, option: Option) -> bool:
        return option.column in (self._counts or ())

    def _spaces(self, option: Option) -> Spaces:
        bot = self._bot
        spaces = bot.facts.among = bot.state.map.everywhere
        for test in (option.where, (self._counts or {}).get(option.column or "")):
            spaces = bot.facts.among = bot.qualifying(test, spaces)
        bot.owner.confirm_spaces(spaces)
        return open_to(bot, option.effects, spaces)
