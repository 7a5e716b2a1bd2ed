"""The one tabletop: it plays, corrects and shows a saved game of any kind.

A snapshot is the JSON record of everything between two turns, the dice included. A turn is a function of
a snapshot and a list of answers.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from emptychair.bot.pack.schema import Pack
from emptychair.core.chance import AskedChance, Chance, Dice, RepeatedDice, ScriptedChance, Ties
from emptychair.core.decisions import Overruler
from emptychair.core.errors import UserError
from emptychair.core.grammar import whose
from emptychair.core.ledger import Line, Passage, plain_lines
from emptychair.core.questions import Answers, Pending, Question
from emptychair.core.reading import Json
from emptychair.core.records import ActivityBegun, DeedDone, EventPlayed, TurnBegun
from emptychair.core.report import Change, Report
from emptychair.core.story import Story
from emptychair.core.trace import Record, Trace
from emptychair.core.view import Corrected, Form, NextStep, Outcome, PositionView, SetUp
from emptychair.rules.bot.deck import with_entered
from emptychair.rules.bot.referees import OwnersSay
from emptychair.rules.position import in_plain_words
from emptychair.rules.report.checklist import checklist
from emptychair.rules.seat import Play
from emptychair.rules.sequence.action import next_faction
from emptychair.rules.sequence.match import ACTION, OVER, ROUND
from emptychair.rules.sequence.round import VICTORY
from emptychair.rules.tabletop.components import ask_bot_card, bot_deck_orders
from emptychair.rules.tabletop.corrections import NO_CHANGE, Correction, carried_back, check_cards, corrected
from emptychair.rules.tabletop.edition import Edition
from emptychair.rules.tabletop.following import (
    FOLLOWS_THE_PACK,
    deal_as_the_pack_has_it,
    played_by,
    rescored,
    taken_off,
)
from emptychair.rules.tabletop.joining import emptied, joining_form, position_entered
from emptychair.rules.tabletop.snapshot import FromTheBox, Sitting, write_snapshot
from emptychair.rules.victory import is_last_round, ranking, winners


class Tabletop:
    def __init__(self, *editions: Edition) -> None:
        """The ways to play one game. The last is its usual one, and takes whatever no other claims."""
        self._editions = editions
        self.special_activities: Collection[str] = editions[-1].special_activities
        """The answers that begin a Special Activity."""

    def read(self, snapshot: object, pack: Pack | None = None) -> Sitting:
        return self._edition(snapshot).read(snapshot, pack)

    def checked(self, snapshot: object, pack: Pack) -> Json:
        """A snapshot from outside in its normal form. Raises UserError if it is bad."""
        return write_snapshot(self.read(snapshot, pack))

    # Beginning a game

    def set_up_choices(self) -> SetUp:
        return self._editions[-1].set_up_choices()

    def new(self, options: Json, pack: Pack, seed: int) -> Outcome:
        """A new game. Its report is the set-up, by space. Raises UserError for a bad option."""
        edition = self._edition(options)
        return self._laid_out(edition, edition.begin(options, pack, seed), pack, is_under_way=False)

    def adopt(self, position: object, pack: Pack, seed: int, seen: list[int] | None = None) -> Outcome:
        """A game that starts from a bare position. Raises UserError if the position is bad.

        `seen` is every card turned up so far, if that is known.
        """
        edition = self._edition(position)
        return self._laid_out(edition, edition.join(position, pack, seed, seen), pack, is_under_way=True)

    def empty_board(self, options: Json, pack: Pack) -> tuple[PositionView, Form]:
        """What the owner fills in to join a game: its spaces, and the fields of all that lies beside them."""
        edition = self._edition(options)
        sitting = emptied(edition.begin(options, pack, 0))
        glance = edition.viewer(sitting.match.rulebook).glance(sitting, pack)
        return glance, joining_form(glance.corrections, sitting.match.state.board)

    def join(self, options: Json, entered: Json, pack: Pack, seed: int) -> Outcome:
        """A new game that stands as `entered` on its empty board. Raises UserError if none could."""
        edition = self._edition(options)
        empty = emptied(edition.begin(options, pack, seed))
        # The form showed the tracks of one seed, and a bot may have rolled for its own.
        empty.match.state.tracks = edition.begin(options, pack, 0).match.state.tracks
        with in_plain_words():
            sitting = edition.join(position_entered(empty, entered), pack, seed, None)
        check_cards(sitting.match.state)
        sitting.components, sitting.match.deck.by_period = empty.components, empty.match.deck.by_period
        return self._laid_out(edition, sitting, pack, is_under_way=True)

    def _laid_out(self, edition: Edition, sitting: Sitting, pack: Pack, *, is_under_way: bool) -> Outcome:
        deal_as_the_pack_has_it(sitting, pack)
        sitting = _with_new_tops(edition, sitting, pack)
        report = edition.set_up_report(sitting, pack, is_under_way=is_under_way)
        return Outcome(write_snapshot(sitting), [], report)

    # Playing

    def next_step(self, snapshot: Json) -> NextStep:
        edition = self._edition(snapshot)
        sitting = edition.read(snapshot, None)
        match, state = sitting.match, sitting.match.state
        step, board, rulebook = match.next_step(), state.board, match.rulebook
        if step == OVER:
            winner = state.winner or ranking(state)[0]
            return NextStep("over", winners(state, winner), winner)
        if own := edition.own_step(sitting):
            return own
        if step == ROUND:
            part = match.phase or VICTORY
            ends = is_last_round(state) and part == rulebook.round.last_stops_after
            label = f"{board.title_of(part)}, then the result" if ends else board.title_of(part)
            return NextStep(ROUND, label, may_ask_first=not board.is_a_phase(part))
        if step == ACTION and (faction := next_faction(state)):
            name, others = board.factions[faction].name, rulebook.interruptions(state)
            turn = f"your turn as {name}" if faction in state.asked else f"{whose(name)} turn"
            turn += " (Understudy)" if faction in state.understudies - state.asked else ""
            label, may_ask = f"Play {', or '.join([turn, *others])}", rulebook.may_interrupt(state)
            return NextStep("player" if faction in state.asked else "bot", label, faction, may_ask)
        return NextStep("card", "Turn the next card")

    def play(
        self, snapshot: Json, pack: Pack, answers: Answers, dice: Dice = None, ties: Ties = None
    ) -> Outcome:
        """Take the next step, as far as the answers go. `dice` and `ties` script it, as in `step`."""
        edition, trace = self._edition(snapshot), Trace()
        sitting = edition.read(snapshot, pack)
        if sitting.box and not sitting.box.has_map_of(edition.box_in(pack, sitting)):
            return _following(edition, sitting, pack, Correction.model_construct())
        deal_as_the_pack_has_it(sitting, pack)
        before, was_open, box, question = sitting.match.state.copy(), sitting.match.is_open, sitting.box, None
        try:
            edition.advance(sitting, partial(_start_play, sitting, pack, trace, dice, ties, answers), answers)
        except Pending as pending:
            question = _attributed(pending.question, trace)
            if not (was_open or sitting.match.is_open):
                return Outcome(snapshot, trace.records, Report("", ()), question)
        if sitting.box is not box:
            sitting = played_by(sitting, edition.rulebook_for(sitting.box, pack), sitting.box)
        report = sitting.match.rulebook.report(before, sitting.match.state, trace.records)
        if sitting.components.bot_deck == "real" and not question:
            report = replace(report, changes=(*report.changes, *bot_deck_orders(trace.records)))
        return Outcome(write_snapshot(sitting), trace.records, report, question)

    # Correcting

    def correct(self, snapshot: Json, correction: Json, pack: Pack) -> Outcome:
        """Raises UserError if the correction is malformed, changes nothing or is impossible."""
        edition, wanted = self._edition(snapshot), Correction.read(correction)
        before = edition.read(snapshot, pack)
        if wanted.follows_the_pack:
            outcome = _following(edition, before, pack, wanted)
            if outcome.snapshot == self.checked(snapshot, pack):
                raise UserError(NO_CHANGE)
            return outcome
        deal_as_the_pack_has_it(before, pack)
        after, report = corrected(before, wanted, pack)
        trace = after.match.state.trace.records
        return Outcome(write_snapshot(_with_new_tops(edition, after, pack)), trace, report)

    def correct_under_way(
        self, snapshot: Json, on_table: Json, markers: Json, correction: Json, pack: Pack
    ) -> Corrected:
        """The same in the middle of a turn, when the correction is to the map and tracks of `on_table`.

        `markers` has the tracks as the table was last told them.
        """
        edition, wanted = self._edition(snapshot), Correction.read(correction)
        if wanted.follows_the_pack:
            outcome = self.correct(snapshot, correction, pack)
            shown, told = (
                _following(edition, self.read(one, pack), pack, wanted) for one in (on_table, markers)
            )
            lines = [change for change in shown.report.changes if change.heading != "Tracks"]
            lines += [change for change in outcome.report.changes if change.heading == "Tracks"]
            outcome = outcome._replace(report=Report(FOLLOWS_THE_PACK, tuple(lines)))
            return Corrected(outcome, shown.snapshot, told.snapshot, keeps_answers=True)
        start, table = self.read(snapshot, pack), self._as_on_table(snapshot, on_table)
        if wanted.acted:
            # The turn ends here, so the cards that it drew and the dice that it rolled stay used.
            so_far = self.read(on_table)
            table.match.state.bot_deck, table.generator = so_far.match.state.bot_deck, so_far.generator
            after = self.correct(write_snapshot(table), correction, pack)
            return Corrected(after, after.snapshot, after.snapshot, keeps_answers=False)
        after, earlier = self.correct(write_snapshot(table), correction, pack), snapshot
        carried = carried_back(correction, table, start)
        # What the turn itself has placed cannot be taken from before it. The ledger then asks for it again.
        with suppress(UserError):
            earlier = self.correct(snapshot, carried, pack).snapshot
        told_tracks = self.read(earlier)
        state = told_tracks.match.state
        state.tracks |= self.read(markers).match.state.tracks | wanted.position.get("tracks", {})
        return Corrected(
            after._replace(snapshot=earlier), after.snapshot, write_snapshot(told_tracks), keeps_answers=True
        )

    # What the real table holds, and is told

    def as_on_table(self, snapshot: Json, on_table: Json) -> Json:
        """The first snapshot, with the map and the tracks of the second."""
        return write_snapshot(self._as_on_table(snapshot, on_table))

    def _as_on_table(self, snapshot: Json, on_table: Json) -> Sitting:
        sitting = self.read(snapshot)
        sitting.match.state.take_board_of(_on_map_of(sitting, self.read(on_table)).match.state)
        return sitting

    def moment(self, snapshot: Json, trace: Sequence[Record]) -> Json:
        """The board as it stood once a turn from this snapshot had got as far as these records."""
        sitting = self.read(snapshot)
        for record in trace:
            sitting.match.state.repeat(record)
        return write_snapshot(sitting)

    def story(self, before: Json, after: Json, trace: Sequence[Record]) -> Story:
        """What mattered in the turn between two snapshots. One that only follows an edited map has none."""
        old, new = self.read(before).match, self.read(after).match
        if not trace or old.state.map.ids != new.state.map.ids:
            return Story()
        return new.rulebook.story(old.state, new.state, trace)

    def lines(self, passage: Passage[Json]) -> list[Line]:
        """What to tell the real table."""
        old_map, new_map, old, new = map(self.read, passage[:4])
        reporter, state = new_map.match.rulebook.reporter, new_map.match.state
        if new.components.board == "virtual":
            return []
        if old.components.board == "virtual":
            return plain_lines(checklist(state, reporter.own_set_up(state)))
        undone, done, edited = passage.undone, passage.done, list[Change]()
        if old_map.box and not old_map.box.has_map_of(new_map.box):
            undone, done = (), ()
            edited += taken_off(old_map.match.state, _on_map_of(new_map, old_map).match.state)
            edited += rescored(old.match.state, _on_map_of(new_map, old).match.state)
        orders = [replace(order, text=f"Take back: {order.text}") for order in reversed(undone)]
        orders = [order for order in (*orders, *done) if order.kind in ("deck", "deed")]
        if passage.is_jump and new.components.events == "real" and _face_up(old) != _face_up(new):
            text = f"Face up: {_face_up(new) or 'none'}. Any other goes back where it was"
            orders.append(Change("Cards", text, "deck"))
        was, now, was_beside, is_beside = (
            _on_map_of(new_map, sitting).match.state for sitting in (old_map, new_map, old, new)
        )
        states = Passage(was, now, was_beside, is_beside, undone, done, passage.is_jump)
        return [*plain_lines(edited), *reporter.lines(states, orders)]

    # Looking

    def places(self, snapshot: Json) -> Collection[str]:
        """The ids that a change can give as its `space`, `origin` or `destination`."""
        return self.read(snapshot).match.state.map.places

    def position(self, snapshot: Json) -> Json:
        edition = self._edition(snapshot)
        return edition.position(edition.read(snapshot, None))

    def margins(self, snapshot: Json) -> dict[str, int]:
        """There are none where the scores are only on the table."""
        state = self.read(snapshot).match.state
        return state.margins() if state.board.is_kept else {}

    def glance(self, snapshot: Json, pack: Pack) -> PositionView:
        edition = self._edition(snapshot)
        sitting = edition.read(snapshot, pack)
        return edition.viewer(sitting.match.rulebook).glance(sitting, pack)

    def _edition(self, data: object) -> Edition:
        *others, usual = self._editions
        return next((one for one in others if isinstance(data, dict) and one.claims(data)), usual)


def _start_play(
    sitting: Sitting, pack: Pack, trace: Trace, dice: Dice, ties: Ties, given: Answers, answers: Answers
) -> Play:
    """An edition may put its own `answers` in front of those `given`."""
    match, real, chance = sitting.match, sitting.components, Chance(sitting.generator, trace)
    if real.dice == "real":
        chance = AskedChance(sitting.generator, trace, answers, offers_ties=True)
    if dice or ties:
        chance = ScriptedChance(dice, ties, chance)
    if real.practice or (isinstance(given, Overruler) and given.is_watching):
        chance = RepeatedDice(chance)
        trace.referee = OwnersSay(given, chance, is_practice=real.practice)
    play = match.rulebook.start_play(match.state, pack, chance, answers)
    if real.bot_deck == "real":
        play.turn_bot_card = partial(ask_bot_card, play)
    return play


def _attributed(question: Question, trace: Trace) -> Question:
    """A die or a card is for whoever is acting. In an Event that may be anyone, until an activity begins."""
    acting = [
        record
        for record in trace.records
        if isinstance(record, TurnBegun | EventPlayed | ActivityBegun | DeedDone)
    ]
    is_known = acting and (question.is_read_off or not isinstance(acting[-1], EventPlayed))
    return replace(question, faction=acting[-1].faction) if is_known and not question.faction else question


def _face_up(sitting: Sitting) -> str:
    cards = sitting.match.state.board.cards
    return ", then ".join(str(cards[card]) for card in sitting.match.face_up)


def _on_map_of(other: Sitting, sitting: Sitting) -> Sitting:
    if sitting.box and not sitting.box.has_map_of(other.box):
        return played_by(sitting, other.match.rulebook, other.box)
    return sitting


def _with_box(edition: Edition, sitting: Sitting, box: FromTheBox | None, pack: Pack) -> Sitting:
    return sitting if box == sitting.box else played_by(sitting, edition.rulebook_for(box, pack), box)


def _with_new_tops(edition: Edition, sitting: Sitting, pack: Pack) -> Sitting:
    """With what the pack knows of any card on show that the game has not been told of."""
    if not (sitting.box and (known := edition.box_in(pack, sitting))):
        return sitting
    return _with_box(edition, sitting, sitting.box.with_tops(known.tops | sitting.box.tops), pack)


def _following(edition: Edition, before: Sitting, pack: Pack, correction: Correction) -> Outcome:
    after = _with_box(edition, before, edition.box_in(pack, before), pack)
    old, state = before.match.state, after.match.state
    for place, name in correction.entered.items():
        if place in state.bot_deck and name in pack.cards:
            state.bot_deck = with_entered(state.bot_deck, place, name)
    changes = (*taken_off(old, state), *rescored(old, state))
    return Outcome(write_snapshot(after), [], Report(FOLLOWS_THE_PACK, changes))
