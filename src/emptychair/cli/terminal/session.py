"""A game on the screen: the ledger's new lines, and what to ask next."""

from collections.abc import Callable
from itertools import takewhile

from emptychair.cli.terminal.console import Console
from emptychair.cli.terminal.menu import show_question
from emptychair.cli.terminal.positions import show_cards, show_status
from emptychair.core.decisions import PRACTICE
from emptychair.core.grammar import counted
from emptychair.core.reading import Json
from emptychair.core.records import Practised
from emptychair.core.released_names import ROUND
from emptychair.core.story import IN_THE_HEADLINE
from emptychair.core.trace import of_kind
from emptychair.core.view import PositionView
from emptychair.table.dice import sure_throws
from emptychair.table.history import History, has_just_had_round, history
from emptychair.table.ledger import batches
from emptychair.table.stories import story_of
from emptychair.table.table import Table

_MOST_NEWS = 3


class Session:
    def __init__(self, table: Table, console: Console) -> None:
        self.table = table
        self.console = console
        self._told = 0
        """The last line of the ledger that has been printed."""
        self._glance: tuple[int, PositionView] | None = None
        self._cards: list[str] = []
        """Those last shown."""
        self._notice = ""

    @property
    def glance(self) -> PositionView:
        revision = self.table.view().revision
        if self._glance is None or self._glance[0] != revision:
            self._glance = revision, self.table.glance()
        return self._glance[1]

    def history(self) -> History:
        return history(self.table.store.turns(self.table.saved), self.table.saved.head)

    def resume(self) -> None:
        """Show the game to someone who has not seen how it got here."""
        view = self.table.view()
        self.show_status()
        if view.turn and not view.so_far:
            self.console.heading(f"Last turn: {self.table.report(view.turn).headline}", "")
        rows = self.table.ledger.lines()
        self._told = max([self._told, *(row.id for row in rows if row.entry.turn == 0)])
        if any(row.id > self._told for row in rows):
            self.console.heading("You may have made these moves already.")
            self.tell()

    def show_status(self) -> None:
        show_status(self.console, self.glance)
        self._cards = self._face_up()

    def show_next(self) -> None:
        view, console = self.table.view(), self.console
        if self._face_up() != self._cards:
            console.say()
            show_cards(console, self.glance, in_full=self.glance.components.get("events") == "virtual")
            self._cards = self._face_up()
        if view.notice and view.notice != self._notice:
            console.problem(view.notice)
        self._notice = view.notice
        if view.question:
            show_question(console, view.question, self.glance)
            self._show_sure_dice()
            if earlier := self.table.earlier_answer():
                console.say(f"Your answer from before: {earlier.words}. To keep it, type: same")
        elif view.step.kind == "over":
            console.heading(f"The game is over: {view.step.label}.", "bold yellow")
            if self.table.game.looks_ahead(self.table.pack):
                console.say("To see where it was won and lost, type: review", style="dim")
        else:
            if view.step.kind == ROUND and not self._is_in_a_round():
                console.heading(f"A {self.glance.round_name} is next.", "")
            elif self.glance.boxes and self.glance.has_table and has_just_had_round(self.table):
                console.heading("To compare a few spaces with your table, type: check", "")
            console.heading(f"Enter: {view.step.label}", "bold yellow")

    def advance(self, act: Callable[[], object]) -> None:
        table, before = self.table, self.table.view()
        act()
        view, is_new = table.view(), False
        if before.question and before.question.purpose == PRACTICE:
            self._tell_mark()
        ids = [turn.id for turn in self.history().played] if view.turn != before.turn else [before.turn]
        for turn in ids[ids.index(before.turn) + 1 :]:
            is_new = True
            self.console.heading(f"Turn {turn} · {table.report(turn).headline}", "bold green")
            self.tell_news(turn)
        if (
            not self.tell()
            and is_new
            and before.step.kind != "card"
            and self.glance.boxes
            and self.glance.has_table
        ):
            self.console.say("Nothing to move.", 1)
        if is_new and view.step.kind == "over":
            self.show_status()

    def tell_news(self, turn: int) -> None:
        """The headline has already said who passed, and which Event it was."""
        news = [one.text for one in story_of(self.table, turn).news if one.kind not in IN_THE_HEADLINE]
        if news:
            self.console.say(" ".join(news[:_MOST_NEWS]), 1, "bold")

    def jump(self, act: Callable[[], object], title: str) -> None:
        """Go back or forward, however many steps it takes, with one list of what makes the table match."""
        table = self.table
        with table.at_once(title):
            act()
        if withdrawn := table.ledger.withdrawn():
            self.console.heading("You are back where you were. Only if you had already changed the table:")
            self.console.ledger(row.entry.line for row in withdrawn)
        elif not self.tell():
            self.console.heading("Nothing changes on the table.")
        if not (view := table.view()).so_far:
            self.console.say(f"Now after turn {view.turn}: {table.report(view.turn).headline}", style="dim")

    def correct(self, correction: Json) -> None:
        table, was_under_way = self.table, self.table.view().so_far is not None
        table.correct(correction)
        noted = next(turn for turn in reversed(self.history().played) if turn.kind == "correction")
        self.console.heading(f"Turn {noted.id} · {noted.headline}", "bold green")
        listed = ("deck", "set_up") if self.glance.has_table else ()  # The ledger has these.
        self.console.changes(change for change in table.report(noted.id).changes if change.kind not in listed)
        if was_under_way and not table.view().so_far and noted.id == table.saved.head:
            self.console.heading("The unfinished turn starts again; undo brings it back.")
        self.tell()

    def tell_what_is_counted(self) -> None:
        """Before the table is compared with the app in mid-turn."""
        if counted := self.table.ledger.counted_already():
            self.console.heading("This turn's costs and scores are counted. Move their markers first:")
            for step in counted:
                self.console.say(step, 1)

    def tell(self) -> bool:
        """Print the lines that are new. Returns whether there were any."""
        view = self.table.view()
        rows = [row for row in self.table.ledger.lines() if row.id > self._told]
        for last, lot in batches(rows):
            if last.jump is not None:
                is_titled = last.turn is not None  # A correction has just printed its own headline.
                self.console.heading(
                    "Change on the table:" if is_titled else f"{last.title}. Change on the table:"
                )
            elif view.so_far and last.base == view.turn and view.step.kind != "player":
                self.console.heading(f"So far · {last.title}", "green")
            self.console.ledger(row.entry.line for row in lot)
            self._told = lot[-1].id
        return bool(rows)

    def _tell_mark(self) -> None:
        view = self.table.view()
        guesses = of_kind(Practised, view.trace if view.so_far else self.table.trace(view.turn))
        for last in guesses[-1:]:
            self.console.say(f"{last.mark} {last.grounds}", 1, "green" if last.is_right else "red")

    def _show_sure_dice(self) -> None:
        throws = list(takewhile(lambda throw: not throw.is_tie, sure_throws(self.table)))
        if len(throws) > 1:
            later = "; ".join(f"{counted(throw.dice, 'die', 'dice')}: {throw.title}" for throw in throws[1:])
            self.console.say(f"Sure to follow, so type them on the same line. {later}.", 1, "dim")

    def _face_up(self) -> list[str]:
        return [card.id for card in self.glance.cards]

    def _is_in_a_round(self) -> bool:
        kinds = [turn.kind for turn in self.history().played if turn.kind != "correction"]
        return kinds[-1:] == [ROUND]
