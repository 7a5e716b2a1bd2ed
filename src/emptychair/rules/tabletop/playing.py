"""Says which step of a saved game is due, and plays it with the real or virtual dice and decks."""

from dataclasses import replace
from functools import partial

from emptychair.bot.pack.schema import Pack
from emptychair.core.chance import AskedChance, Chance, Dice, RepeatedDice, ScriptedChance, Ties
from emptychair.core.decisions import Overruler
from emptychair.core.grammar import whose
from emptychair.core.questions import Answers, Pending, Question
from emptychair.core.reading import Json
from emptychair.core.records import ActivityBegun, DeedDone, EventPlayed, TurnBegun
from emptychair.core.report import Report
from emptychair.core.trace import Trace
from emptychair.core.view import NextStep, Outcome
from emptychair.rules.bot.referees import OwnersSay
from emptychair.rules.seat import Play
from emptychair.rules.sequence.action import next_faction
from emptychair.rules.sequence.match import ACTION, OVER, ROUND
from emptychair.rules.sequence.round import VICTORY
from emptychair.rules.tabletop.components import ask_bot_card, bot_deck_orders
from emptychair.rules.tabletop.edition import Edition
from emptychair.rules.tabletop.following import deal_as_the_pack_has_it, following_the_pack, played_by
from emptychair.rules.tabletop.snapshot import Sitting, write_snapshot
from emptychair.rules.victory import is_last_round, ranking, winners


def next_step(edition: Edition, sitting: Sitting) -> NextStep:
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


def play_step(
    edition: Edition, snapshot: Json, pack: Pack, answers: Answers, dice: Dice, ties: Ties
) -> Outcome:
    sitting, trace = edition.read(snapshot, pack), Trace()
    if sitting.box and not sitting.box.has_map_of(edition.box_in(pack, sitting)):
        return following_the_pack(edition, sitting, pack, {})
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
        orders = bot_deck_orders(sitting.match.state, pack, trace.records)
        report = replace(report, changes=(*report.changes, *orders))
    return Outcome(write_snapshot(sitting), trace.records, report, question)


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
