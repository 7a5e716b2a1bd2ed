"""Events 21 to 30."""

from emptychair.core.groups import size, some, split
from emptychair.core.spaces import Space, each, holds
from emptychair.games.fitl.actions.base import PLACE_TERROR
from emptychair.games.fitl.board.pieces import (
    ARVN,
    COIN_PIECES,
    INSURGENT_PIECES,
    IRREGULARS,
    TUNNELS,
    US,
    US_TROOPS,
    VC_ACTIVE,
    VC_GUERRILLAS,
    VC_PIECES,
    VC_UNDERGROUND,
)
from emptychair.games.fitl.board.spaces import (
    AVAILABLE,
    CASUALTIES,
    COASTAL,
    EVERYWHERE,
    HIGHLANDS,
    INDEX,
    LAOS_CAMBODIA,
    LOWLANDS,
    OPEN_TO_COIN,
    OUT_OF_PLAY,
    PROVINCES,
    SAIGON,
    named,
    next_to,
)
from emptychair.games.fitl.events.registry import capability, shaded, unshaded
from emptychair.games.fitl.events.toolkit import EventTurn, terms, within_one
from emptychair.games.fitl.operations.assault import Assault
from emptychair.games.fitl.operations.sweep import Sweep, sweepers
from emptychair.games.fitl.specials.air_lift import AirLift
from emptychair.games.fitl.specials.air_strike import AirStrike, LentAirStrike
from emptychair.rules.board import ACTIVE_OPPOSITION, NEUTRAL
from emptychair.rules.funds import UNLIMITED
from emptychair.rules.purposes import GIVE_UP, HIT_ENEMY, PLACE_FORCES, SHIFT_OPPOSITION

MEKONG = named("loc-saigon-can-tho", "loc-can-tho-chau-doc", "loc-can-tho-long-phu")
DELTA = next_to(MEKONG) & LOWLANDS

_DA_NANG = INDEX["da-nang"]


class _Shelling(LentAirStrike):
    def unfinished(self) -> str | None:
        return None if self.is_done else "the Event requires a strike in at least one space"


@unshaded(
    21, "The US gathers Troops in one space or in Available: two at most from Out of Play, two from the map."
)
def americal(turn: EventTurn) -> None:
    us, state = turn.by(US), turn.state
    if not state.having(US_TROOPS) and not state.count(US_TROOPS, OUT_OF_PLAY):
        return
    target: Space | None = AVAILABLE
    if us.option({"map": "To one space", "available": "To Available"}, prompt="Where do Troops go?") == "map":
        target = us.seat.space(OPEN_TO_COIN, PLACE_FORCES.named("", "Which space receives the Troops?"))
    assert target is not None
    us.from_box(OUT_OF_PLAY, 2, US_TROOPS, target)
    most = min(2, state.on_map(US_TROOPS, EVERYWHERE & ~(1 << target)))
    moving = us.number(0, most, "from_map", "How many Troops come from the map?")
    if target == AVAILABLE:
        us.remove(moving, US_TROOPS, EVERYWHERE, to=AVAILABLE)
    elif moving:
        us.bring(target, moving, US_TROOPS)


@shaded(21, "VC gives up a piece for Active Opposition, once or twice, in Provinces that have US Troops.")
def americal_shaded(turn: EventTurn) -> None:
    state = turn.state
    left = PROVINCES & state.having(US_TROOPS) & state.having(turn.removable(VC_PIECES))
    purpose = GIVE_UP.named("", "Which Province loses a VC piece and goes to Active Opposition?")
    for is_second in (False, True):
        # Those that would change come first. One where VC has only Tunnels is never forced on it.
        fresh, bound = turn.short_of(ACTIVE_OPPOSITION, left), left & state.having(VC_PIECES & ~TUNNELS)
        among = fresh if fresh & bound else left
        space = turn.seat.space(among, purpose, optional=is_second or not bound, kinds=VC_PIECES & ~TUNNELS)
        if space is None:
            return
        left &= ~(1 << space)
        turn.remove_from(space, 1, VC_PIECES, at_least_one=True)
        state.set_support(space, ACTIVE_OPPOSITION)


@unshaded(22, "Da Nang gets as many as six US Troops. Three of them can come back from Out of Play.")
def da_nang(turn: EventTurn) -> None:
    us = turn.by(US)
    us.from_box(AVAILABLE, 6 - us.from_box(OUT_OF_PLAY, 3, US_TROOPS, _DA_NANG), US_TROOPS, _DA_NANG)


@shaded(22, "Support in Da Nang and its neighbours falls to Neutral. Momentum: Air Strike is banned.")
def da_nang_shaded(turn: EventTurn) -> None:
    for space in each(turn.state.at_support & within_one(1 << _DA_NANG)):
        turn.state.set_support(space, NEUTRAL)
    turn.start_lasting()


@unshaded(23, "One space's Tunnels give no shelter from a US Air Lift, Sweep and Assault.")
def operation_attleboro(turn: EventTurn) -> None:
    us = turn.by(US)
    purpose = HIT_ENEMY.named("", "Which space with a Tunnel is the target?")
    for space in us.choose_spaces(1, turn.state.having(TUNNELS) & OPEN_TO_COIN, purpose):
        us.free(AirLift, terms(destinations=1 << space, required=True))
        us.free(Sweep, terms(among=1 << space, required=True))
        us.free(Assault, terms(among=1 << space, required=True, through_tunnels=True))


@shaded(23, "A die says how many US Troops fall in and around one space that has a Tunnel.")
def operation_attleboro_shaded(turn: EventTurn) -> None:
    state = turn.state
    purpose = HIT_ENEMY.named("tunnel_space", "Around which space with a Tunnel do US Troops fall?")
    for space in turn.choose_spaces(1, state.having(TUNNELS) & within_one(state.having(US_TROOPS)), purpose):
        turn.remove(turn.roll("US Troops to remove"), US_TROOPS, within_one(1 << space), to=CASUALTIES)


@unshaded(
    24, "VC is wiped out in one Province on the coast that US Troops are in or beside. Tunnels are safe."
)
def operation_starlite(turn: EventTurn) -> None:
    targets = PROVINCES & COASTAL & within_one(turn.state.having(US_TROOPS))
    turn.remove_from_one(
        UNLIMITED, VC_PIECES, targets, HIT_ENEMY.named("", "Which Province is cleared of VC?")
    )


@shaded(
    24, "VC Guerrillas hide in as many as three Provinces. Whoever plays this can act on the next card too."
)
def operation_starlite_shaded(turn: EventTurn) -> None:
    purpose = PLACE_FORCES.named("hide", "Where do the VC Guerrillas go Underground?")
    for space in turn.choose_spaces(3, PROVINCES & turn.state.having(VC_ACTIVE), purpose, up_to=True):
        turn.state.flip_all(VC_ACTIVE, 1 << space)
    turn.stay_eligible()


@unshaded(25, "The Mekong is cleared of Insurgents. One COIN faction Sweeps and Assaults along its banks.")
def tf_116_riverines(turn: EventTurn) -> None:
    state, left = turn.state, DELTA
    for space in each(MEKONG):
        state.remove(state.pieces[space] & INSURGENT_PIECES, space)
    coin = turn.choose_faction((US, ARVN), "Who Sweeps and Assaults?")
    purpose = HIT_ENEMY.named("lowland", "Which Lowland is Swept and Assaulted next?")
    while True:
        lowland = coin.seat.space(left, purpose, optional=not left & state.having(INSURGENT_PIECES))
        if lowland is None:
            return
        left &= ~(1 << lowland)
        is_there = holds(state.having(sweepers(coin.faction)), lowland)
        coin.free(Sweep, terms(among=1 << lowland, required=is_there))
        coin.free(Assault, terms(among=1 << lowland, required=True))


@shaded(
    25, "Six VC Guerrillas spread evenly along the Mekong. Sabotage follows wherever COIN is outnumbered."
)
def tf_116_riverines_shaded(turn: EventTurn) -> None:
    state = turn.state
    purpose = PLACE_FORCES.named("", "Too few are Available. Which Mekong LoC gets its Guerrillas next?")
    turn.place_each(2, VC_GUERRILLAS, MEKONG, purpose)
    held = state.where(lambda space: state.count(VC_PIECES, space) > state.count(COIN_PIECES, space), MEKONG)
    turn.mark(3, "terror", held, PLACE_TERROR.named("sabotage", "Markers are short. Which LoC is Sabotaged?"))


@unshaded(26, "The US gets an Air Strike, with three new Irregulars in Laos or Cambodia to spot for it.")
def lrrp(turn: EventTurn) -> None:
    us = turn.by(US)
    us.place(3, IRREGULARS, LAOS_CAMBODIA)
    us.free(AirStrike)


@shaded(26, "Three Irregulars fall, and Opposition gains a level wherever one did.")
def lrrp_shaded(turn: EventTurn) -> None:
    for space in each(turn.remove(3, IRREGULARS, EVERYWHERE, to=CASUALTIES)):
        turn.state.shift(space, -1)


@unshaded(27, "VC loses three pieces where COIN has Control. Tunnels are safe.")
def phoenix_program(turn: EventTurn) -> None:
    turn.remove(3, VC_PIECES, turn.state.coin_control)


@shaded(27, "Terror and Active Opposition come to two COIN-controlled spaces that hold VC. Saigon is exempt.")
def phoenix_program_shaded(turn: EventTurn) -> None:
    state = turn.state
    targets = state.coin_control & state.having(VC_PIECES) & ~(1 << SAIGON)
    purpose = SHIFT_OPPOSITION.named("", "Which space gets Terror and Active Opposition?")
    targets &= turn.short_of(ACTIVE_OPPOSITION) | turn.could_mark("terror")
    for space in turn.choose_spaces(2, targets, purpose, order_matters=state.terror_markers_left() == 1):
        state.add_terror(space)
        state.set_support(space, ACTIVE_OPPOSITION)


capability(
    28,
    "Capability: wherever the US Assaults, it may take one Underground Guerrilla, even with no hit.",
    "Capability: any Assault in a Province gives Opposition a level there.",
)


@unshaded(29, "The Insurgents lose four pieces where Irregulars are. Tunnels are safe.")
def tribesmen(turn: EventTurn) -> None:
    turn.remove(4, INSURGENT_PIECES, turn.state.having(IRREGULARS))


@shaded(
    29,
    "Every Irregular on the map gives way to a VC Guerrilla, Patronage drops 3, "
    "and Active Opposition takes one Highland that was Neutral.",
)
def tribesmen_shaded(turn: EventTurn) -> None:
    state = turn.state
    _replace_irregulars(turn)
    purpose = SHIFT_OPPOSITION.named("", "Which Highland goes to Active Opposition?")
    turn.set_support(1, HIGHLANDS & ~state.at_support & ~state.at_opposition, ACTIVE_OPPOSITION, purpose)
    state.add("patronage", -3)


def _replace_irregulars(turn: EventTurn) -> None:
    state, seat = turn.state, turn.seat
    purpose = HIT_ENEMY.named("", "VC Guerrillas are short. Where does one replace an Irregular?")
    while state.available(VC_GUERRILLAS) < state.on_map(IRREGULARS) and seat.supply(VC_UNDERGROUND):
        space = seat.space(state.having(IRREGULARS), purpose, optional=not state.available(VC_GUERRILLAS))
        if space is None or not seat.place(some(1, VC_UNDERGROUND), space):
            break
        face, _ = next(split(state.pieces[space] & IRREGULARS))
        state.remove(some(1, face), space)
    # One that nothing can replace is removed all the same (5.1.1).
    for held in each(state.having(IRREGULARS)):
        gone = state.remove(state.pieces[held] & IRREGULARS, held)
        state.place(some(size(gone), VC_UNDERGROUND), held)


@unshaded(30, "One COIN faction gets an Air Strike on the coast: three spaces at most, two hits in each.")
def uss_new_jersey(turn: EventTurn) -> None:
    grant = terms(spaces=3, among=COASTAL, hits=6, hits_per_space=2, unspotted=True, may_degrade=False)
    turn.choose_faction((US, ARVN), "Who directs the Air Strike?").free(_Shelling, grant)


@shaded(30, "Opposition gains two levels in each of two Provinces on the coast that have US Troops.")
def uss_new_jersey_shaded(turn: EventTurn) -> None:
    targets = PROVINCES & COASTAL & turn.state.having(US_TROOPS)
    prompt = "Which Province moves two levels toward Opposition?"
    turn.shift(2, targets, ACTIVE_OPPOSITION, levels=2, prompt=prompt)
