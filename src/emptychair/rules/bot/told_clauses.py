"""An Event's clauses in a game with no board in the app. The bot picks the spaces, and the owner acts."""

from collections.abc import Sequence
from contextlib import suppress

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.headings import heading_among
from emptychair.bot.language.syntax import Node
from emptychair.bot.pack.clause_headings import headings_of
from emptychair.bot.pack.clause_words import clause_words, words_in_a_space
from emptychair.bot.pack.clauses import LEVELS, Clause
from emptychair.bot.pack.columns import Row
from emptychair.core.grammar import capitalised, counted
from emptychair.core.names import slug
from emptychair.core.records import Told
from emptychair.core.spaces import NO_SPACES, Space, Spaces, each, set_of
from emptychair.rules.activity import Turn
from emptychair.rules.bot.decisions import Bot
from emptychair.rules.bot.deck import decks_by_faction
from emptychair.rules.bot.facts import ELSEWHERE, listed
from emptychair.rules.bot.ranges import all_of, number
from emptychair.rules.bot.told_activity import told_activity
from emptychair.rules.cards import Reminder
from emptychair.rules.deeds import Grant
from emptychair.rules.owner import StepHandedOver

_DRAW_FOR_IT = "Draw until a card has that Operation, and make no Activation rolls"


class ToldClauses:
    def __init__(self, bot: Bot) -> None:
        self._bot, self._pack, self._facts = bot, bot.pack, bot.facts
        self._before: Spaces = NO_SPACES

    def can_play(self, clause: Clause) -> bool:
        return clause.do != "by_hand"

    def headings(self, clause: Clause) -> list[str]:
        falls = clause.count is not None and clause.count.text.lstrip().startswith("-")
        return headings_of(self._pack, clause, rises=not falls)

    def would_help(self, clause: Clause, test: Expression, needed: int, about: str) -> tuple[bool, str]:
        """`test` is where its kind of action helps the bot, and it needs so many such spaces."""
        facts, tests = self._facts, [*self._tests(clause), test]
        if not clause.is_in_spaces:
            return True, "its effectiveness check lists this kind of action"
        if all(map(facts.knows, tests)) and facts.state.map.has_every_space:
            found = self._bot.qualifying(test, self._spaces(clause)).bit_count()
            return found >= needed, f"{counted(found, 'space') if found else 'no space'} would help"
        enough = Node(">=", (Node("count", (all_of(*(one.node for one in tests)),)), number(needed)))
        holds = facts.sheet.ask_whether(enough, about)
        return holds, facts.sheet.words(enough, denied=not holds)

    def carry_out(self, clauses: Sequence[Clause]) -> Sequence[Clause]:
        """Returns the rest, from the first clause that the app can give no help with."""
        for index, clause in enumerate(clauses):
            if not self.can_play(clause):
                return clauses[index:]
            if clause.when and not self._facts.sheet.ask_whether(clause.when.node, "The Event's condition"):
                continue
            is_picked = clause.is_in_spaces and not (clause.each or (clause.all and not clause.spaces))
            if is_picked and clause.by in (None, self._bot.faction):
                with suppress(StepHandedOver):
                    self._in_spaces(clause)
            else:
                self._in_one_line(clause)
                if clause.is_in_spaces or clause.do == "free":
                    self._before = NO_SPACES  # Only the owner knows where that was.
        return ()

    def _in_one_line(self, clause: Clause) -> None:
        bot = self._bot
        text = clause_words(self._pack, clause)
        if (now := self._move_track(clause)) is not None and not clause.sets:
            text += f": now {now}"
        bot.play.trace.add(Told(None, "Event", text))
        bot.apply(clause.effects)
        if clause.do == "free" and clause.by in (None, bot.faction):
            self._operate_freely(clause)
        for space in each(bot.state.map.everywhere) if clause.is_in_spaces else ():
            self._forget(clause, space)
        sequence = bot.state.sequence
        for faction in clause.factions or [clause.by or bot.faction]:
            if clause.at_once:
                sequence = sequence.made_eligible(faction, bot.faction)
            elif clause.do == "eligible":
                sequence = sequence.keeping_eligible(faction)
            elif clause.do == "ineligible":
                sequence = sequence.barring(faction)
        bot.state.sequence = sequence
        if clause.do == "lasting":
            bot.state.reminders += (Reminder(text=clause.says, until=clause.until),)

    def _move_track(self, clause: Clause) -> int | None:
        """Returns where the clause's track then stands, if it has one and the app can tell."""
        sheet = self._facts.sheet
        if clause.to_track:
            sheet.write(clause.to_track, None, None)
        if not (clause.track and clause.count):
            return None
        now, step = sheet.value(clause.track), sheet.exactly(clause.count.node)
        if clause.to_track or step is None or now is None:
            sheet.write(clause.track, None, None)
        else:
            sheet.write(clause.track, None, step if clause.sets else now + step)
        return sheet.value(clause.track)

    def _operate_freely(self, clause: Clause) -> None:
        """The owner draws for it if the Event binds it to some spaces, or a card is only in the box."""
        bot = self._bot
        if clause.where or clause.named or clause.near or clause.each or not self._has_every_card():
            bot.play.trace.add(Told(None, "Event", _DRAW_FOR_IT))
            return
        limit = self._facts.number(clause.spaces, "The Event's number of spaces") if clause.spaces else None
        turn = Turn(bot, Grant(free=True, by_event=True, spaces=limit), special=clause.special)
        if clause.activity:
            title = capitalised(clause.activity.replace("_", " "))
            bot.conduct(turn.begin(told_activity(clause.activity, title, (bot.faction,), is_special=False)))
        else:
            bot.operate(turn)
        turn.finish()

    def _has_every_card(self) -> bool:
        return all(
            self._bot.can_follow(f"cards.{name}.{side}", getattr(card, side))
            for name, card in decks_by_faction(self._pack)[self._bot.faction].items()
            for side in ("front", "back")
        )

    def _in_spaces(self, clause: Clause) -> None:
        """Pieces in total go one at a time, with the space picked anew for each."""
        bot, left, text = self._bot, self._spaces(clause), words_in_a_space(self._pack, clause)
        if clause.near == "same" and not (clause.named or clause.spaces) and self._before:
            for same in each(
                self._bot.qualifying(clause.where, self._before) if clause.where else self._before
            ):
                self._order(clause, same, clause_words(self._pack, clause))
            return
        amount = clause.count if clause.is_in_total else clause.spaces
        times = self._facts.number(amount, "The Event's number") if amount else 1
        headings = self.headings(clause)
        column = next(filter(None, (heading_among(bot.column_names(), one) for one in headings)), headings[0])
        tests, self._before = [*self._tests(clause), *self._helping(column)], NO_SPACES
        is_exact = clause.do == "change"
        for index in range(times):
            for test in tests:
                left = bot.qualifying(test, left)
            if not left:
                return
            lines = [f"{text} ({index + 1} of {times})"]
            lines += [clause_words(self._pack, clause)] if clause.near or clause.origin else []
            rows = [Row.model_construct(column=column)]
            space = bot.pick(capitalised(column), left, rows, tests=tests, lines=lines, is_exact=is_exact)
            if space is None:
                return
            self._order(clause, space, text)
            self._before |= 1 << space
            left &= ~(NO_SPACES if space == ELSEWHERE or clause.is_in_total else 1 << space)

    def _order(self, clause: Clause, space: Space, text: str) -> None:
        self._bot.order_done(space, text, clause.effects)
        if listed(space) is not None:
            self._forget(clause, space)

    def _forget(self, clause: Clause, space: Space) -> None:
        """The sheet cannot tell how much could be done, so what the clause touches is no longer known."""
        leanings = ["support", "opposition", *LEVELS] if clause.level else []
        for name in (*clause.pieces, *clause.into, clause.marker, *leanings):
            if name in self._pack.facts and not self._pack.facts[name].permanent:
                self._facts.sheet.write(name, space, None)

    def _tests(self, clause: Clause) -> list[Expression]:
        return [clause.where] if clause.where else []

    def _helping(self, column: str) -> list[Expression]:
        """Where its effectiveness check says that this kind of action does it good."""
        check = self._pack.effective.get(self._bot.faction)
        counts = (
            check and self._bot.can_follow(f"effective.{self._bot.faction}", check) and check.counts
        ) or {}
        return [counts[column]] if column in counts else []

    def _spaces(self, clause: Clause) -> Spaces:
        places, wanted = self._bot.state.map, {slug(name) for name in clause.named}
        named = set_of(space for space in each(places.everywhere) if slug(places.names[space]) in wanted)
        if named and not clause.near and named.bit_count() == len(wanted):
            return named
        spaces = places.everywhere | (NO_SPACES if places.has_every_space else 1 << ELSEWHERE)
        if clause.near == "elsewhere":
            spaces &= ~(named if clause.named else self._before & places.everywhere)
        for test in self._tests(clause):
            spaces = self._bot.qualifying(test, spaces)
        return spaces
