"""Writes an entered effect, such as "Unrest +1", to the board."""

from collections.abc import Mapping

from emptychair.bot.language.expressions import Expression
from emptychair.core.groups import NO_KINDS, kinds_in, some
from emptychair.core.spaces import FIRST_SPACE, Space, Spaces, holds
from emptychair.games.gandhi.actions.support import add_unrest, has_a_state_marker, make_muslim_state
from emptychair.games.gandhi.actions.tracks import move_track
from emptychair.games.gandhi.board.pieces import ACTIVE_GUERRILLAS, BASES, GANDHI, TROOPS, UNDERGROUND
from emptychair.games.gandhi.board.state import MUSLIM_STATE, UNREST
from emptychair.games.gandhi.tactics.facts import Facts
from emptychair.games.gandhi.tactics.vocabulary import GROUPS, LEVELS, MARKERS, TRACKS
from emptychair.rules.board import NEUTRAL, PASSIVE_OPPOSITION, PASSIVE_SUPPORT
from emptychair.rules.bot.decisions import Effects
from emptychair.rules.purposes import PLACE, REMOVE_ENEMY
from emptychair.rules.seat import Seat

_SIDES = {"support": PASSIVE_SUPPORT, "opposition": PASSIVE_OPPOSITION}
_LEANINGS = LEVELS | _SIDES


def can_apply(effects: Effects, *, in_spaces: bool) -> bool:
    known = (*TRACKS, *MARKERS, *_LEANINGS, *GROUPS) if in_spaces else TRACKS
    return bool(effects) and all(name in known and name != "gandhi" for name in effects)


def open_to(facts: Facts, effects: Effects, spaces: Spaces) -> Spaces:
    """Those that can take some effect: an Event obeys stacking and the force pool (5.1.1)."""
    local = {name: effect for name, effect in effects.items() if name not in TRACKS}
    if not can_apply(local, in_spaces=True):
        return spaces
    return facts.state.where(
        lambda space: any(_can_take(facts, space, *one) for one in local.items()), spaces
    )


def _can_take(facts: Facts, space: Space, name: str, effect: Expression) -> object:
    play, state = facts.play, facts.state
    if name in _LEANINGS:
        return state.map.population[space]
    held = facts.read(name, space, state.pieces[space])
    if effect.at(facts, space) <= held:
        return held
    if name in MARKERS:
        return state.room_for(name, space) and (name != MUSLIM_STATE or has_a_state_marker(play))
    kinds = GROUPS[name] & ~(TROOPS if holds(state.states, space) else NO_KINDS)
    return kinds & ~BASES or (kinds and play.with_room_for_a_base(1 << space))


def apply(seat: Seat, facts: Facts, effects: Effects, space: Space | None, moved: Mapping[str, int]) -> None:
    """What the Operation's own rule has `moved` a track by counts toward what the card says."""
    play, state, space = facts.play, facts.state, space or FIRST_SPACE
    values = {name: effect.at(facts, space) for name, effect in effects.items()}
    for name, value in values.items():
        gain = value - facts.read(name, None if name in TRACKS else space, state.pieces[space])
        if name in TRACKS:
            done = moved.get(name, 0) if moved.get(name, 0) * gain > 0 else 0
            move_track(play, name, gain - done if abs(gain) > abs(done) else 0)
        elif name in _SIDES and any(part.name == name for part in effects[name].node.walk()):
            state.shift(space, gain * _SIDES[name])  # "Support +1"
        elif name in _LEANINGS and (value or gain):
            state.set_support(space, _LEANINGS[name] if value > 0 else NEUTRAL)
        elif name in GROUPS:
            _change_pieces(seat, facts, name, space, gain)
        elif name == UNREST and gain > 0:
            for _ in range(gain):
                add_unrest(play, space)
        elif name == MUSLIM_STATE and gain > 0 and state.room_for(MUSLIM_STATE, space):
            make_muslim_state(play, space)
        elif name in MARKERS:
            state.add_marker(name, space, gain)  # An Event ignores the supply of Protests (5.1.1).


def _change_pieces(seat: Seat, facts: Facts, name: str, space: Space, gain: int) -> None:
    play, state, kinds = facts.play, facts.state, GROUPS[name] & ~GANDHI
    if kinds == ACTIVE_GUERRILLAS:
        state.flip(some(abs(gain), UNDERGROUND if gain > 0 else ACTIVE_GUERRILLAS), space)
    elif gain < 0:
        state.remove(seat.pieces(state.pieces[space] & kinds, -gain, REMOVE_ENEMY, at=space), space)
    else:
        pool = seat.supply(kinds & facts.own or kinds)
        state.place(seat.pieces(pool & ~BASES, gain, PLACE, at=space), space)
        for _ in range(gain if not pool & ~BASES else 0):
            if play.with_room_for_a_base(1 << space):
                state.place(seat.pieces(seat.supply(kinds_in(pool)), 1, PLACE, at=space), space)
