"""A position as the numbers that a pack's model reads. All of them are in plain sight."""

from collections.abc import Collection, Iterator
from math import sqrt

from emptychair.bot.pack.foresight import Foresight
from emptychair.core.groups import NOBODY
from emptychair.core.sequence import EVENT, OP_SPECIAL
from emptychair.core.spaces import FIRST_SPACE, Space
from emptychair.rules.bot.seat import BotSeat
from emptychair.rules.cards import UNSHADED
from emptychair.rules.sequence.deck import EventDeck
from emptychair.rules.state import State
from emptychair.rules.victory import early_winner, is_last_round

_CLOSE = 5
"""A margin within this much of winning starts to count for more."""


def board_numbers(seat: BotSeat, deck: EventDeck, model: Foresight) -> list[float]:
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
    return numbers + model.read_the_board(seat.facts, FIRST_SPACE, NOBODY)


def roles_of(state: State, looking_ahead: Collection[str]) -> list[float]:
    return [id in role for id in state.board.factions for role in (looking_ahead, state.by_player_rules)]


def space_keys(state: State) -> Iterator[tuple[int, ...]]:
    """Each space, with all that is in it."""
    return zip(range(len(state.support)), state.pieces, state.support, *state.markers.values(), strict=False)


def space_numbers(seat: BotSeat, space: Space, model: Foresight) -> list[int]:
    return model.read_a_space(seat.facts, space, seat.state.pieces[space])


def cards_in_reach(state: State) -> Iterator[tuple[str, int]]:
    """The title of each Event that someone may be about to play, or that is in effect, with its slot."""
    board, sequence = state.board, state.sequence
    factions, now = list(board.factions), board.cards[state.card]
    waiting = sequence.waiting(now.order)
    if waiting and EVENT in sequence.open_actions(board.replies):
        for place, id in enumerate(waiting[: 2 - len(sequence.acted)]):
            yield now.title, 2 * factions.index(id) + place
    if state.next_card:
        then, following = board.cards[state.next_card], sequence.for_next_card(board.factions).eligible
        for place, id in enumerate([id for id in then.order if id in following][:2]):
            yield then.title, 2 * factions.index(id) + place
    for card, side in state.lasting:
        yield board.cards[card].title, 2 * len(factions) + (side != UNSHADED)
