"""One faction's action on an Event card."""

from collections.abc import Callable
from typing import Any

from emptychair.core.records import Acted, Chose, Note, TurnBegun
from emptychair.core.sequence import ACTIONS, EVENT, LIMITED_OP, OP_ONLY, OP_SPECIAL, PASS
from emptychair.rules.cards import UNSHADED
from emptychair.rules.owner import HandedOver
from emptychair.rules.seat import Seat
from emptychair.rules.state import State


def card_owner(state: State) -> str | None:
    """Who has put the current card in play from its hand, and has yet to carry it out."""
    return None if state.sequence.acted else state.board.cards[state.card].owner


def next_faction(state: State) -> str | None:
    """Who acts next on the current Event card, or None if the card is done."""
    return card_owner(state) or state.sequence.next_in(state.board.cards[state.card].order)


def act(seat: Seat, play_event: Callable[[Any, int, str], None], others: tuple[str, ...] = ()) -> str:
    """Let a faction act or Pass, and return what the sequence of play records.

    If it picks one of `others` instead, that is returned and nothing is done.
    """
    state, play, faction = seat.state, seat.play, seat.faction
    if play.trace.on:
        play.trace.add(TurnBegun(faction, state.card))
    try:
        action = _choose_and_act(seat, play_event, others)
    except HandedOver as stop:
        action = stop.action or seat.finish_by_hand(stop.reason)
        if action != PASS:
            what = "Played" if action == EVENT else f"{ACTIONS[action]}, played"
            play.trace.add(Note(f"{what} on the table", is_news=True))
    if action in others:
        return action
    seat.end_action()
    if action == PASS:
        play.reward_pass(seat)
    state.sequence = state.sequence.after(faction, action)
    if play.trace.on:
        play.trace.add(Acted(faction, action))
    return action


def _choose_and_act(seat: Seat, play_event: Callable[[Any, int, str], None], others: tuple[str, ...]) -> str:
    state, trace = seat.state, seat.play.trace
    is_own = card_owner(state) == seat.faction
    offered = state.sequence.open_actions(state.board.replies) + others
    if is_own:
        seat.begin_held_card()
    for chosen in [EVENT] if is_own else seat.choose_actions(offered):
        if chosen in others:
            return chosen
        if trace.on:
            trace.add(Chose(seat.faction, chosen))
        if chosen == EVENT:
            play_event(seat, state.card, UNSHADED if is_own else seat.choose_side())
        if done := chosen if chosen in (EVENT, PASS) else _operate(seat, chosen):
            return done
    return PASS


def _operate(seat: Seat, action: str) -> str | None:
    """What the sequence of play records, or None if nothing was done."""
    turn = seat.new_turn(limited=action == LIMITED_OP, special=action == OP_SPECIAL)
    seat.operate(turn)
    turn.finish()
    if not (turn.has_operated or turn.has_used_special):
        return None
    if seat.state.sequence.acted:
        return action
    return OP_SPECIAL if turn.has_used_special else OP_ONLY
