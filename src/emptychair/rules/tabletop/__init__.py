"""A game with rules at the table: snapshots, real components, corrections and the view at a glance."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from emptychair.bot.pack.schema import Pack
from emptychair.bot.play.plans import above_printed
from emptychair.core.chance import AskedChance, Chance, Generator
from emptychair.core.errors import UserError, unknown
from emptychair.core.grammar import does as does
from emptychair.core.grammar import listing, whose
from emptychair.core.ledger import Line, Passage, plain_lines
from emptychair.core.questions import Answers, Pending, Question, Recorded
from emptychair.core.reading import Json, Model
from emptychair.core.records import ActivityBegun, BotCard, DeedDone, EventPlayed, TurnBegun
from emptychair.core.report import Change, Report
from emptychair.core.trace import Record, Trace, of_kind
from emptychair.core.view import Corrected, NextStep, Outcome, PositionView, SetUp
from emptychair.rules.position import Factions, Levels, People, in_plain_words, seat_people
from emptychair.rules.report.checklist import checklist
from emptychair.rules.rulebook import Rulebook, check_bot_cards, check_levels
from emptychair.rules.sequence.action import next_faction
from emptychair.rules.sequence.deck import EventDeck
from emptychair.rules.sequence.match import ACTION, COUP, OVER, Match, set_up
from emptychair.rules.sequence.round import VICTORY
from emptychair.rules.state import State as State
from emptychair.rules.tabletop.components import (
    ask_bot_card,
    ask_event_card,
    bot_deck_orders,
    missing_bot_cards,
)
from emptychair.rules.tabletop.corrections import carried_back, corrected
from emptychair.rules.tabletop.glance import Viewer
from emptychair.rules.tabletop.snapshot import Components, Sitting, read_snapshot, write_snapshot
from emptychair.rules.victory import is_last_coup, ranking, winners


class NewGame(Model):
    scenario: str
    players: Factions = []
    people: People = []
    period_events: bool = False
    players_win_early: bool | None = None
    """By default a player may win before the last Coup unless playing alone."""
    play_on: bool = False
    must_lead: bool = False
    levels: Levels = {}
    components: Components | None = None

    @property
    def is_harder(self) -> bool:
        return self.must_lead

    def apply(self, state: Any) -> None:
        """Raises UserError if the choices do not go together."""
        with in_plain_words():
            seat_people(state, self.people)
        if self.is_harder and len(state.people) != 1:
            raise UserError("The difficulty options are for a game that one person plays alone.")
        for name in state.board.names(state.players & self.levels.keys()):
            raise UserError(f"{name} is played by a person, so it has no level.")
        state.levels = above_printed(self.levels)
        state.play_on, state.must_lead = self.play_on, self.must_lead
        if self.players_win_early is not None:
            state.players_win_early = self.players_win_early


class RulesTabletop:
    """The contract of each method is that of `games.protocol.Tabletop`."""

    new_game = NewGame
    options: Mapping[str, tuple[str, str]] = {}
    """The switches of `new_game` that are offered, in words."""

    def __init__(self, rulebook: Rulebook, viewer: Viewer, special_activities: Collection[str] = ()) -> None:
        self.special_activities = special_activities
        self.rulebook, self.viewer, self.board = rulebook, viewer, rulebook.board
        self._on_map = ["spaces", *(self.board.map.place_ids[box] for box in self.board.map.boxes)]

    def read(self, snapshot: object) -> Sitting:
        return read_snapshot(self.rulebook, snapshot)

    def places(self, snapshot: Json) -> Collection[str]:
        return self.board.map.places

    def set_up_choices(self) -> SetUp:
        board = self.board
        scenarios = {id: f"{id.title()} ({s.piles} {board.round_name}s)" for id, s in board.scenarios.items()}
        factions = {id: faction.name for id, faction in board.factions.items()}
        return SetUp(scenarios, factions, [board.in_order(pair) for pair in board.pairs], self.options)

    def new(self, options: Json, pack: Pack, seed: int) -> Outcome:
        chosen, chance = (
            self.new_game.read(options, context=self.board),
            Chance(Generator(seed), Trace(on=False)),
        )
        if chosen.scenario not in self.board.scenarios:
            raise UserError(unknown("scenario", chosen.scenario, self.board.scenarios))
        match = set_up(self.rulebook, chosen.scenario, frozenset(chosen.players), pack, chance)
        chosen.apply(match.state)
        check_levels(match.state, pack)
        match.deck.by_period = chosen.period_events
        real = chosen.components or Components()
        if real.board == "virtual":
            real = real.model_copy(update=dict.fromkeys(("events", "bot_deck", "dice"), "virtual"))
        sitting = Sitting(match, chance.generator, real)
        # Real dice and cards are asked for in the first step. Until then, virtual cards stand in.
        deck, tracks = match.deck.copy(), dict(match.state.tracks)
        match.advance(self.rulebook.start_play(match.state, pack, chance, Recorded()))
        if real.dice == "real":
            match.state.tracks = tracks
        if "real" in (real.events, real.dice):
            match.is_open, match.deck = False, deck
        return _laid_out(sitting, f"Set up the {chosen.scenario.title()} scenario")

    def adopt(self, position: object, pack: Pack, seed: int, seen: list[int] | None = None) -> Outcome:
        """`seen` is every card turned up so far, if that is known."""
        state, generator = self.rulebook.read_position(position), Generator(seed)
        check_bot_cards(state, pack)
        if missing := missing_bot_cards(state, pack):
            state.bot_deck = generator.shuffled(state.bot_deck + missing)
        deck = EventDeck(Generator(generator.below(2**64)), drawn=None if seen is None else len(seen))
        match = Match(self.rulebook, state, deck, is_open=seen != [])
        deck.seen = match.face_up if seen is None else seen
        return _laid_out(Sitting(match, generator, Components()), "Start from a game under way")

    def checked(self, snapshot: object, pack: Pack) -> Json:
        sitting = self.read(snapshot)
        check_bot_cards(sitting.match.state, pack)
        return write_snapshot(sitting)

    def next_step(self, snapshot: Json) -> NextStep:
        match = self.read(snapshot).match
        state, step = match.state, match.next_step()
        if step == OVER:
            winner = state.winner or ranking(state)[0]
            return NextStep("over", winners(state, winner), winner)
        if step == COUP:
            ends = is_last_coup(state) and match.phase == self.rulebook.round.last_stops_after
            part = match.phase or VICTORY
            label = self.board.title_of(part) + ", then the result" * ends
            return NextStep("coup", label, may_ask_first=not self.board.is_a_phase(part))
        if step == ACTION and (faction := next_faction(state)):
            name, others = self.board.factions[faction].name, self.rulebook.interruptions(state)
            turn = f"your turn as {name}" if faction in state.asked else f"{whose(name)} turn"
            label, may_ask = f"Play {', or '.join([turn, *others])}", self.rulebook.may_interrupt(state)
            return NextStep("player" if faction in state.asked else "bot", label, faction, may_ask)
        return NextStep("card", "Turn the next card")

    def play(self, snapshot: Json, pack: Pack, answers: Answers) -> Outcome:
        sitting, trace = self.read(snapshot), Trace()
        match, real = sitting.match, sitting.components
        with in_plain_words():
            check_bot_cards(match.state, pack)
        before = match.state.copy()
        dice = (
            AskedChance(sitting.generator, trace, answers, offers_ties=True)
            if real.dice == "real"
            else Chance(sitting.generator, trace)
        )
        play = self.rulebook.start_play(match.state, pack, dice, answers)
        if real.bot_deck == "real":
            play.turn_bot_card = lambda faction, cards: ask_bot_card(
                answers,
                self.board.factions[faction].name,
                cards,
                is_again=bool(of_kind(BotCard, trace.records)),
            )
        question, was_open = None, match.is_open
        try:
            self.advance(sitting, play, answers)
        except Pending as pending:
            question = _attributed(pending.question, trace)
            if not was_open:
                return Outcome(snapshot, [], Report("", ()), question)
        report = self.rulebook.report(before, match.state, trace.records)
        if real.bot_deck == "real" and not question:
            report = replace(report, changes=(*report.changes, *bot_deck_orders(trace.records)))
        return Outcome(write_snapshot(sitting), trace.records, report, question)

    def advance(self, sitting: Sitting, play: Any, answers: Answers) -> None:
        is_real = sitting.components.events == "real"
        sitting.match.advance(play, partial(ask_event_card, answers, sitting.match) if is_real else None)

    def correct(self, snapshot: Json, correction: Json, pack: Pack) -> Outcome:
        before = self.read(snapshot)
        after, told = corrected(before, correction, pack)
        return Outcome(write_snapshot(after), [], told)

    def correct_under_way(
        self, snapshot: Json, on_table: Json, markers: Json, correction: Json, pack: Pack
    ) -> Corrected:
        table = self.as_on_table(snapshot, on_table)
        after = self.correct(table, correction, pack)
        if correction.get("acted"):
            return Corrected(after, after.snapshot, after.snapshot, keeps_answers=False)
        earlier, carried = snapshot, carried_back(correction, table, snapshot, self.board)
        # What the turn itself has placed cannot be taken from before it. The ledger then asks for it again.
        with suppress(UserError):
            earlier = self.correct(snapshot, carried, pack).snapshot
        told = markers["position"]["tracks"] | correction.get("position", {}).get("tracks", {})
        tracks = {id: told.get(id, value) for id, value in earlier["position"]["tracks"].items()}
        markers = earlier | {"position": earlier["position"] | {"tracks": tracks}}
        return Corrected(after._replace(snapshot=earlier), after.snapshot, markers, keeps_answers=True)

    def as_on_table(self, snapshot: Json, on_table: Json) -> Json:
        moved = {key: on_table["position"][key] for key in (*self._on_map, "tracks")}
        return snapshot | {"position": snapshot["position"] | moved}

    def moment(self, snapshot: Json, trace: Sequence[Record]) -> Json:
        sitting = self.read(snapshot)
        for record in trace:
            sitting.match.state.repeat(record)
        return write_snapshot(sitting)

    def lines(self, passage: Passage[Json]) -> list[Line]:
        old_map, new_map, old, new = map(self.read, passage[:4])
        if new.components.board == "virtual":
            return []
        if old.components.board == "virtual":
            state = new_map.match.state
            return plain_lines(checklist(state, self.rulebook.reporter.own_set_up(state)))
        cards = [
            replace(one, text=f"Take back: {one.text}")
            for one in reversed(passage.undone)
            if one.kind == "deck"
        ]
        cards += [order for order in passage.done if order.kind == "deck"]
        if passage.is_jump and new.components.events == "real" and old.match.face_up != new.match.face_up:
            showing = ", then ".join(str(self.board.cards[card]) for card in new.match.face_up) or "none"
            cards.append(Change("Cards", f"Face up: {showing}. Any other goes back where it was", "deck"))
        states = old_map.match.state, new_map.match.state, old.match.state, new.match.state
        return self.rulebook.reporter.lines(Passage(*states, passage.undone, passage.done), cards)

    def position(self, snapshot: Json) -> Json:
        """Without the victory options, which belong to the game and not to the board."""
        position = self.rulebook.write_position(self.read(snapshot).match.state)
        position.pop("options", None)
        return position

    def margins(self, snapshot: Json) -> dict[str, int]:
        return self.read(snapshot).match.state.margins()

    def glance(self, snapshot: Json, pack: Pack) -> PositionView:
        return self.viewer.glance(self.read(snapshot), pack)


def _attributed(question: Question, trace: Trace) -> Question:
    """A die or a card is for whoever is acting. In an Event that may be anyone, until an activity begins."""
    acting = [
        record
        for record in trace.records
        if isinstance(record, TurnBegun | EventPlayed | ActivityBegun | DeedDone)
    ]
    is_known = acting and not isinstance(acting[-1], EventPlayed) and not question.faction
    return replace(question, faction=acting[-1].faction) if is_known else question


def _laid_out(sitting: Sitting, headline: str) -> Outcome:
    match, real, state, board = (
        sitting.match,
        sitting.components,
        sitting.match.state,
        sitting.match.state.board,
    )
    lines, scenario = [*match.rulebook.reporter.own_set_up(state)], state.setting
    if match.is_open:
        lines.append(f"Face up: {', then '.join(str(board.cards[card]) for card in match.face_up)}")
    elif real.events == "real":
        coups = ", ".join(str(card) for card in board.coups if card not in state.leaders)
        piles = f"{scenario.piles} piles of {scenario.events_per_pile} Events"
        how = f"shuffled with one {board.round_name} card from {coups}"
        if scenario.round_among < scenario.events_per_pile:
            how = f"with one {board.round_name} card near its bottom, as the rulebook says"
        lines.append(f"Deck: {piles}, each {how}")
        if match.deck.by_period:
            lines.append(f"Periods of the piles, top first: {', '.join(map(str, scenario.periods))}")
        if state.cards_in_play() != state.leaders:
            lines.append("Leave the cards in play out of the deck")
    if real.bot_deck == "real" and (bots := board.names(board.factions.keys() - state.players)):
        lines.append(f"Bot deck: shuffle the cards of {listing(bots)} together")
    return Outcome(write_snapshot(sitting), [], Report(headline, checklist(state, lines)))
