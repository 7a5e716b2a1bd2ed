"""An Event that the app knows only from a pack, as one bot judges it and carries it out."""

from collections.abc import Sequence
from functools import cached_property

from emptychair.bot.language.headings import heading_among
from emptychair.bot.pack.clause_headings import OF_TRACKS
from emptychair.bot.pack.clause_words import clause_words, option_words
from emptychair.bot.pack.clauses import Clause
from emptychair.bot.pack.event_cards import Option
from emptychair.bot.pack.outline import event_name
from emptychair.bot.pack.status import ASSUMED, USABLE
from emptychair.core.grammar import capitalised, counted, listing
from emptychair.core.questions import Choice
from emptychair.core.records import EventPlayed, Note
from emptychair.rules.bot.by_hand import finish_turn
from emptychair.rules.bot.chart import ratings_of
from emptychair.rules.bot.decisions import Bot
from emptychair.rules.bot.told_clauses import ToldClauses
from emptychair.rules.cards import SHADED, UNSHADED, Top
from emptychair.rules.events.clauses import ClauseTurn
from emptychair.rules.events.entered import options_of


class EnteredEvent:
    def __init__(self, bot: Bot, top: Top, clauses: ClauseTurn | ToldClauses) -> None:
        self._bot, self._pack, self._title, self._clauses = bot, bot.owner.pack, top.title, clauses
        self._rating = ratings_of(self._pack, top)[bot.faction]
        self._check = bot.pack.effective.get(bot.faction)
        self._check_level = bot.pack.level(f"effective.{bot.faction}", self._check)
        self._counts = self._check.counts if self._check and self._check_level in USABLE else None
        self._is_judged = False

    @cached_property
    def side(self) -> str:
        """A faction that has none is asked for it, if the pack has something to follow."""
        if (plan := self._bot.plan) and plan.side:
            return plan.side
        if self._rating.side:
            return self._rating.side
        sides = {side: self._stored(side) for side in (UNSHADED, SHADED)}
        if not any(sides.values()):
            return ""
        choices = [Choice(side, side.title(), "; ".join(map(self._words, sides[side]))) for side in sides]
        heading = f"{event_name(self._title)}: which side does {self._bot.name} play?"
        advice = "If it always plays the same side, say so under Factions in the pack."
        return self._bot.owner.pick(f"event_side/{self._title}", heading, choices, [advice])

    def is_effective(self) -> bool:
        if self._rating.level == "ignored":
            return False
        if self._bot.needs_no_owner and self._rating.level != "critical" and not self._options:
            # A whole bot's turn is one tap, so only a Critical Event is worth a question.
            self._bot.play.trace.add(Note("The Event is not entered, and is not Critical for it"))
            return False
        is_sure = self._bot.owner.is_away or self._can_refuse
        if self._counts is not None and self._options and (self._helpful or is_sure):
            return self._helpful is not None
        lines = [self._check_words, *(f"Option: {self._words(option)}" for option in self._options)]
        notes = getattr(self._pack.events.get(self._title), self.side, None)
        if notes and notes.effective:
            lines = [f"{capitalised(self._bot.facts.sheet.words(notes.effective.node))}?"]
        lacks_check = self._counts is None and bool(self._options)
        return self._bot.owner.confirms(
            f"effective/{self._title}/{self.side}",
            f"{self._called}: can it be carried out, and would it help?",
            lines,
            entry=("effective", self._bot.faction) if lacks_check else self._entry,
        )

    def play(self) -> None:
        bot, option = self._bot, self._option()
        if bot.play.trace.on:
            summary = self._words(option) if option else "as the card says"
            bot.play.trace.add(EventPlayed(bot.faction, bot.state.card, self.side, summary))
        if not option:
            lines = ["Carry it out from the card. Pick its spaces with the column for the kind of action."]
        elif rest := self._clauses.carry_out(option.in_order):
            lines = ["Carry this out by hand:", *(clause_words(self._pack, clause) for clause in rest)]
        else:
            return
        if not bot.owner.is_away:
            finish_turn(bot, f"event/{self._title}", self._called, lines, () if option else self._entry)

    # Judging

    @cached_property
    def _can_refuse(self) -> bool:
        """Tracks count toward effectiveness too, so a check that lists none leaves them to the owner.

        A check that is only assumed may leave out a kind of action that helps, so it cannot refuse that one.
        """
        if self._bot.state.board.cards[self._bot.state.card].event and self._bot.needs_no_owner:
            return True
        has_tracks = any(heading.startswith(OF_TRACKS) for heading in self._counts or ())
        for clause in (clause for option in self._options for clause in option.in_order):
            is_a_track = not clause.is_in_spaces or any(
                self._pack.facts[name].about == "track" for name in clause.effects
            )
            if not self._headings(clause):
                return False
            if is_a_track and (clause.effects or not has_tracks):
                return False
        return self._check_level != ASSUMED or len(self._counted) == len(self._options)

    def _line_of(self, clause: Clause) -> str | None:
        """The line of the bot's effectiveness check that lists this kind of action."""
        lines = (heading_among(self._counts or (), one) for one in self._headings(clause))
        return next(filter(None, lines), None)

    def _headings(self, clause: Clause) -> list[str]:
        return self._clauses.headings(clause) if self._clauses.can_play(clause) else []

    @cached_property
    def _counted(self) -> list[Option]:
        """The options of a kind that helps the bot. The one with the leftmost column comes first."""
        columns = self._bot.column_names()

        def leftmost(option: Option) -> int:
            lines = [line for line in map(self._line_of, option.in_order) if line in columns]
            return min(map(columns.index, lines), default=len(columns))

        return sorted((one for one in self._options if any(map(self._line_of, one.in_order))), key=leftmost)

    @cached_property
    def _helpful(self) -> Option | None:
        self._is_judged, trace = True, self._bot.play.trace
        for option in self._options if trace.on else ():
            if option not in self._counted:
                kinds = [f"“{one}”" for clause in option.in_order for one in self._headings(clause)[:1]]
                cause = f"its effectiveness check does not list {listing(kinds, joiner='or') or 'it'}"
                trace.add(Note(f"{self._words(option)}? No: {cause}"))
        for option in self._counted:
            for clause in option.in_order:
                if line := self._line_of(clause):
                    helps, finding = self._would_help(clause, line)
                    if trace.on:
                        said = clause_words(self._pack, clause)
                        trace.add(Note(f"{said}? {'Yes' if helps else 'No'}: {finding}"))
                    if helps:
                        return option
        return None

    def _would_help(self, clause: Clause, line: str) -> tuple[bool, str]:
        assert self._counts
        clauses, test, facts = self._clauses, self._counts[line], self._bot.facts
        needed = facts.number(clause.spaces, "") if clause.exactly and clause.spaces else 1
        if isinstance(clauses, ToldClauses):
            return clauses.would_help(clause, test, needed, f"{self._called}: {self._check_words}")
        if not clauses.would_act(clause):
            return False, "it would change nothing"
        if not clause.is_in_spaces:
            helps = bool(self._bot.qualifying(test, self._bot.state.map.everywhere))
            return helps, f"its effectiveness check {'lists' if helps else 'does not now allow'} “{line}”"
        found = self._bot.qualifying(test, clauses.sites_of(clause)).bit_count()
        return found >= needed, f"{counted(found, 'space') if found else 'no space'} would help"

    def _option(self) -> Option | None:
        options = self._options
        if len(options) < 2:
            return next(iter(options), None)
        is_told = isinstance(self._clauses, ToldClauses)
        is_placed = all(clause.is_in_spaces for option in options for clause in option.in_order)
        if is_told and is_placed and len(self._counted) == 1 and not self._is_judged:
            # The owner has judged the Event from the box, so the one option that helps is worth no question.
            return self._counted[0]
        if self._counted and self._helpful:
            return self._helpful
        if self._bot.needs_no_owner:
            return options[0]
        choices = [Choice(str(index), self._words(option)) for index, option in enumerate(options)]
        heading, purpose = f"{self._called}: which option?", f"option/{self._title}/{self.side}"
        return options[int(self._bot.owner.pick(purpose, heading, choices, [self._check_words]))]

    # The pack's entry

    @property
    def _entry(self) -> tuple[str, ...]:
        return "event", self._title, self.side

    def _stored(self, side: str) -> Sequence[Option]:
        return options_of(self._pack, self._bot.state.board.cards[self._bot.state.card], side)

    @cached_property
    def _options(self) -> Sequence[Option]:
        return self._stored(self.side)

    def _words(self, option: Option) -> str:
        return option_words(self._pack, option).removesuffix(".")

    @property
    def _called(self) -> str:
        return ", ".join(filter(None, [event_name(self._title), self.side]))

    @property
    def _check_words(self) -> str:
        return self._check.says if self._check else "Read the faction's effectiveness check from the box."
