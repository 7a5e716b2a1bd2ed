"""A guided game at the table."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal

from emptychair.bot.pack.schema import Pack
from emptychair.core.chance import AskedChance, Chance, Dice, Generator, ScriptedChance, Ties
from emptychair.core.errors import UserError, quoted, unknown
from emptychair.core.ledger import Line, Passage, plain_lines
from emptychair.core.questions import Answers, Pending
from emptychair.core.reading import Json, Model
from emptychair.core.records import Relied
from emptychair.core.report import Change, Report
from emptychair.core.sequence import OP_SPECIAL
from emptychair.core.trace import Record, Trace
from emptychair.core.view import Corrected, NextStep, Outcome, PositionView, SetUp
from emptychair.games.guided import turns
from emptychair.games.guided.amendments import Amending
from emptychair.games.guided.corrections import Correction, correct
from emptychair.games.guided.deck import refreshed
from emptychair.games.guided.follower import GuidedTurn
from emptychair.games.guided.glance import glance
from emptychair.games.guided.owner import Owner
from emptychair.games.guided.report import differences, report
from emptychair.games.guided.sheet import Sheet
from emptychair.games.guided.sides import play_one
from emptychair.games.guided.state import State


class NewGame(Model):
    players: list[str] = []
    dice: Literal["virtual", "real"] = "virtual"


def _sheet(state: State, pack: Pack, faction: str | None = None, chance: Chance | None = None) -> Sheet:
    return Sheet(faction or "", chance or Chance(Generator(state.generator), Trace()), pack, state)


def _snapshot(sheet: Sheet) -> Json:
    sheet.state.generator = sheet.chance.generator.state
    return sheet.state.model_dump()


class GuidedTabletop:
    special_activities: Collection[str] = ()

    def places(self, snapshot: Json) -> Collection[str]:
        return ()

    def set_up_choices(self) -> SetUp:
        """The factions depend on the pack."""
        return SetUp({}, {})

    def new(self, options: Json, pack: Pack, seed: int) -> Outcome:
        chosen = NewGame.read(options)
        for faction in chosen.players:
            if faction not in pack.factions:
                raise UserError(unknown("faction", faction, pack.factions))
        factions = {id: seat.name for id, seat in pack.factions.items()}
        start = {"game": pack.game, "factions": factions, "eligible": sorted(factions), **chosen.model_dump()}
        return self.adopt(start, pack, seed)

    def adopt(self, position: object, pack: Pack, seed: int) -> Outcome:
        sheet = _sheet(State.read(position, "position"), pack, chance=Chance(Generator(seed), Trace()))
        sheet.state.bot_deck = refreshed(sheet.state.bot_deck, sheet.pack, sheet.chance)
        first = Change("The table", "Set the game up as its rules say. The app keeps no board.", "set_up")
        return Outcome(_snapshot(sheet), [], Report(f"Start {sheet.pack.title}", (first,)))

    def checked(self, snapshot: object, pack: Pack) -> Json:
        state = State.read(snapshot, "snapshot")
        if state.game != pack.game:
            raise UserError(f"snapshot.game: should be {pack.game!r}, not {quoted(state.game)}")
        return state.model_dump()

    def next_step(self, snapshot: Json) -> NextStep:
        state = State.read(snapshot)
        if state.winner:
            return NextStep("over", f"{state.factions[state.winner]} won", state.winner)
        if state.aside:
            return NextStep("player", "Run a column", state.aside)
        if state.asks_next and state.card:
            return NextStep("card", "Name the next card")
        if state.card and state.card.is_round:
            return NextStep("coup", f"Play the {state.card.title} round", may_ask_first=True)
        for faction in state.waiting():
            kind: Literal["player", "bot"] = "player" if faction in state.players else "bot"
            return NextStep(kind, f"Play the turn of {state.factions[faction]}", faction, may_ask_first=True)
        return NextStep("card", "Turn the next card")

    def play(
        self, snapshot: Json, pack: Pack, answers: Answers, dice: Dice = None, ties: Ties = None
    ) -> Outcome:
        """`dice` and `ties` script the turn, as in a `step` request."""
        state, step, trace = State.read(snapshot), self.next_step(snapshot), Trace()
        generator, answers = Generator(state.generator), (amending := Amending(answers))
        rest = AskedChance(generator, trace, answers) if state.dice == "real" else Chance(generator, trace)
        sheet = amending.sheet = _sheet(state, pack, step.faction, ScriptedChance(dice, ties, rest))
        steps = {"card": turns.turn_card, "coup": turns.play_round}
        take, question = turns.run_aside if state.aside else steps.get(step.kind, turns.take_turn), None
        try:
            take(Owner(sheet, answers))
        except Pending as pending:
            question = pending.question
        amending.amend()
        if sheet.relied:
            trace.add(Relied([(*cell, value) for cell, value in sheet.relied.items()]))
        return Outcome(_snapshot(sheet), trace.records, report(sheet.pack, state, trace.records), question)

    def try_card(self, pack: Pack, name: str, seed: int, answers: Answers) -> Outcome:
        """Play one card outside any game, with a Special Activity allowed."""
        if name not in pack.cards:
            raise UserError(unknown("card", name, pack.cards))
        state = State.read(self.new({}, pack, seed).snapshot)
        sheet, question = _sheet(state, pack, pack.cards[name].faction), None
        owner = Owner(sheet, answers)
        try:
            play_one(owner, GuidedTurn(owner, OP_SPECIAL), name, pack.cards[name])
        except Pending as pending:
            question = pending.question
        return Outcome({}, [], report(pack, state, sheet.trace.records), question)

    def correct(self, snapshot: Json, correction: Json, pack: Pack) -> Outcome:
        sheet = _sheet(State.read(snapshot), pack)
        changes = tuple(correct(sheet, Correction.read(correction)))
        if not changes:
            raise UserError("that would change nothing")
        more = f", and {len(changes) - 1} more" * (len(changes) > 1)
        headline = f"{changes[0].heading}: {changes[0].text}{more}"
        return Outcome(_snapshot(sheet), sheet.trace.records, Report(headline, changes))

    def correct_under_way(
        self, snapshot: Json, on_table: Json, markers: Json, correction: Json, pack: Pack
    ) -> Corrected:
        """Its questions say all that they rest on, so their answers outlast a correction."""
        outcome = self.correct(snapshot, correction, pack)
        return Corrected(outcome, outcome.snapshot, outcome.snapshot, keeps_answers=True)

    def as_on_table(self, snapshot: Json, on_table: Json) -> Json:
        return snapshot

    def moment(self, snapshot: Json, trace: Sequence[Record]) -> Json:
        """A guided turn reads the sheet as it was when the turn began."""
        return snapshot

    def lines(self, passage: Passage[Json]) -> list[Line]:
        """With no board to compare, they are the orders themselves."""
        changes = [replace(order, text=f"Take back: {order.text}") for order in reversed(passage.undone)]
        changes += passage.done
        if passage.is_jump and not passage.done:
            changes += differences(State.read(passage.old_rest), State.read(passage.new_rest))
        return plain_lines(changes)

    def position(self, snapshot: Json) -> Json:
        return {key: value for key, value in snapshot.items() if key != "generator"}

    def margins(self, snapshot: Json) -> dict[str, int]:
        """Scores are on the table."""
        return {}

    def glance(self, snapshot: Json, pack: Pack) -> PositionView:
        return glance(_sheet(State.read(snapshot), pack))
