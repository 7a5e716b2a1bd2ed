"""A position as the numbers that a pack's model reads. All of them are in plain sight."""

from math import sqrt

from emptychair.bot.pack.foresight import Foresight
from emptychair.core.sequence import EVENT, OP_SPECIAL
from emptychair.rules.bot.seat import BotSeat
from emptychair.rules.sequence.deck import EventDeck
from emptychair.rules.victory import early_winner, is_last_round

_CLOSE = 5
"""A margin within this much of winning starts to count for more."""


def inputs_of(seat: BotSeat, deck: EventDeck, model: Foresight) -> list[float]:
    """Any seat will do. A change here calls for new counts in `bot/pack/foresight.py`, and a new fit."""
    state, ratings = seat.state, seat.ratings
    board, sequence = state.board, state.sequence
    waiting = sequence.waiting(board.cards[state.card].order)
    offered = sequence.open_actions(board.replies) if waiting else ()
    wait, rounds_left = deck.cards_to_round(state), state.setting.piles - state.rounds_played
    turns = wait + bool(waiting) / (1 + len(sequence.acted))
    near = 1 / sqrt(1 + turns)
    late = 1 / sqrt(1 + turns + (rounds_left - 1) * state.setting.events_per_pile)
    is_last, is_due = is_last_round(state), not turns
    numbers: list[float] = [near, late, turns, rounds_left, is_last, is_due, not wait]

    margins = state.margins()
    second, best = sorted(margins.values())[-2:]
    winner = early_winner(state) if best > 0 else None
    following = sequence.for_next_card(board.factions).eligible
    line = [id for id in board.cards[state.next_card].order if id in following] if state.next_card else []
    now, then = ratings(state.card), ratings(state.next_card)
    for id, margin in margins.items():
        lead = margin - (second if margin == best else best)
        is_held_back = id in state.players and not state.players_win_early
        early = 0 if is_held_back or is_last else near
        is_up = id in waiting[: 2 - len(sequence.acted)]
        wants = now[id].level if is_up and EVENT in offered and id in now else ""
        will_want = then[id].level if id in line[:2] and id in then else ""
        numbers += (
            margin,
            margin * early,
            max(0, margin + _CLOSE) * early,
            margin * late,
            max(-_CLOSE, min(_CLOSE, lead)) * near * is_last,
            (id == winner) * early,
            id == winner and is_due and not is_last,
            id in state.players,
            is_held_back,
            is_up,
            is_up and id == waiting[0] and OP_SPECIAL in offered,
            wants == "critical",
            wants == "playable",
            id in line,
            id in line[:1],
            id in line[:2],
            will_want == "critical" and id == line[0],
            will_want in ("critical", "playable"),
        )
    return numbers + [fact.at(seat.facts) for fact in model.facts]
