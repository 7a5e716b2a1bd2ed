"""Events 111 to 120."""

from emptychair.core.groups import size, some
from emptychair.core.spaces import NO_SPACES, Spaces, each, holds, set_of
from emptychair.games.fitl.board.pieces import (
    ARVN,
    ARVN_PIECES,
    ARVN_POLICE,
    ARVN_TROOPS,
    INSURGENT_PIECES,
    NVA_BASES,
    UNDERGROUND_GUERRILLAS,
    US,
    US_BASES,
    US_PIECES,
    US_TROOPS,
    VC,
    VC_ACTIVE,
    VC_BASES,
    VC_GUERRILLAS,
    VC_PIECES,
    VC_PLAIN_BASES,
    VC_UNDERGROUND,
)
from emptychair.games.fitl.board.spaces import (
    AVAILABLE,
    CASUALTIES,
    CITIES,
    EVERYWHERE,
    HIGHLANDS,
    JUNGLES,
    LOCS,
    OPEN_TO_COIN,
    OUT_OF_PLAY,
    PROVINCES,
    SAIGON,
    SOUTH,
    named,
)
from emptychair.games.fitl.events.registry import capability, shaded, unshaded
from emptychair.games.fitl.events.toolkit import EventTurn, in_serving_order, terms, within_one
from emptychair.games.fitl.operations.sweep import Sweep
from emptychair.games.fitl.specials.air_strike import AirStrike
from emptychair.rules.board import ACTIVE_OPPOSITION, PASSIVE_SUPPORT
from emptychair.rules.purposes import HIT_ENEMY, PLACE_BASES, PLACE_FORCES, SHIFT_OPPOSITION, SHIFT_SUPPORT


def _within_pair(used: Spaces) -> Spaces:
    """Where an action that is confined to one space or two adjacent ones may go next."""
    if not used:
        return EVERYWHERE
    return within_one(used) if used.bit_count() == 1 else used


@unshaded(
    111,
    "Jungle hides no Guerrilla. A US Air Strike follows in two Jungles at most, COIN present or "
    "not, sparing the Trail.",
)
def agent_orange(turn: EventTurn) -> None:
    turn.state.flip_all(UNDERGROUND_GUERRILLAS, JUNGLES)
    # As on Aces and USS New Jersey, the card opens the spaces to a Strike without a COIN piece.
    turn.by(US).free(AirStrike, terms(spaces=2, among=JUNGLES, unspotted=True, may_degrade=False))


@shaded(111, "Opposition grows a level wherever Insurgents stand in Highland or Jungle.")
def agent_orange_shaded(turn: EventTurn) -> None:
    for space in each((JUNGLES | HIGHLANDS) & turn.state.having(INSURGENT_PIECES)):
        turn.state.shift(space, -1)


@unshaded(112, "Six Provinces gain a Police apiece.")
def colonel_chau(turn: EventTurn) -> None:
    purpose = PLACE_FORCES.named("", "Which Province gains a Police?")
    turn.place_each(1, ARVN_POLICE, PROVINCES & OPEN_TO_COIN, purpose, spaces=6)


@shaded(112, "Three Provinces where ARVN is present each gain a level of Opposition and a VC Guerrilla.")
def colonel_chau_shaded(turn: EventTurn) -> None:
    held = PROVINCES & turn.state.having(ARVN_PIECES)
    fresh, guerrillas = turn.short_of(ACTIVE_OPPOSITION, held), size(turn.seat.supply(VC_UNDERGROUND))
    purpose = SHIFT_OPPOSITION.named("", "Which Province moves toward Opposition and gains a Guerrilla?")
    provinces = held if held.bit_count() <= 3 else NO_SPACES
    for _ in range(0 if provinces else 3):
        # One that cannot shift is on offer only while there is a Guerrilla for it.
        among = held if (provinces & ~fresh).bit_count() < guerrillas else fresh
        provinces |= set_of(turn.choose_spaces(1, among & ~provinces, purpose))
    for space in in_serving_order(turn, provinces, VC_UNDERGROUND, SHIFT_OPPOSITION):
        turn.state.shift(space, -1)
        turn.place_in(space, 1, VC_GUERRILLAS)


@unshaded(113, "South Vietnam gains as many as eight Police.")
def ruff_puff(turn: EventTurn) -> None:
    turn.place(8, ARVN_POLICE, SOUTH, up_to=True)


@shaded(113, "Five Police in Provinces or on LoCs turn into VC Guerrillas. One may turn into a Base instead.")
def ruff_puff_shaded(turn: EventTurn) -> None:
    state, base = turn.state, 0
    for left in range(5, 0, -1):
        purpose = HIT_ENEMY.named("", f"{left} to replace. Where is the next Police?")
        space = turn.seat.space(state.having(ARVN_POLICE) & ~CITIES, purpose)
        if space is None:
            return
        state.remove(some(1, ARVN_POLICE), space)
        may_build = not base and state.admitted(turn.seat.supply(VC_PLAIN_BASES, space), space)
        wants_base = may_build and turn.confirm(
            "base", "Replace this Police with a VC Base rather than a Guerrilla?", space
        )
        if not (wants_base and (base := turn.seat.place(some(1, VC_PLAIN_BASES), space))):
            turn.place_in(space, 1, VC_GUERRILLAS)


@unshaded(114, "As many as three Cities that lack Support go to Passive Support.")
def tri_quang(turn: EventTurn) -> None:
    turn.set_support(3, CITIES & ~turn.state.at_support, PASSIVE_SUPPORT, SHIFT_SUPPORT, up_to=True)


@shaded(114, "VC gets a Guerrilla or Base in Saigon, and a level of Opposition there, in Hue and in Da Nang.")
def tri_quang_shaded(turn: EventTurn) -> None:
    for city in each(named("hue", "da-nang", "saigon")):
        turn.state.shift(city, -1)
    turn.place_in(SAIGON, 1, VC_PIECES)


@unshaded(
    115,
    "Momentum: Special Activities have one space, and Air Lift, Transport and Bombard are banned. "
    "Whoever played this keeps their eligibility.",
)
def typhoon_kate(turn: EventTurn) -> None:
    turn.start_lasting()
    turn.stay_eligible()


capability(
    116,
    "Capability: each space of VC Terror or Agitation uses up two Guerrillas.",
    "Capability: a VC Rally can also Agitate at one of its existing Bases, whoever has Control.",
)


@unshaded(117, "ARVN adds three Troops to a space or an adjacent pair, and Sweeps there at no cost.")
def corps_commanders(turn: EventTurn) -> None:
    arvn, state, used = turn.by(ARVN), turn.state, NO_SPACES
    most = min(3, state.count(ARVN_TROOPS, OUT_OF_PLAY))
    least = min(most, max(0, 3 - size(arvn.seat.supply(ARVN_TROOPS))))
    returning = arvn.number(least, most, "returning", "How many of the Troops come from Out of Play?")
    for number, source in enumerate([OUT_OF_PLAY] * returning + [AVAILABLE] * (3 - returning), 1):
        prompt = f"All go to one space or two adjacent. Where does Troop {number} of 3 go?"
        space = arvn.place(1, ARVN_TROOPS, _within_pair(used), source=source, prompt=prompt)
        # A Troop that ARVN could have taken from the map, and did not, comes from Out of Play (5.1.3).
        space = space or arvn.place(1, ARVN_TROOPS, _within_pair(used), source=OUT_OF_PLAY, prompt=prompt)
        if not space:
            break
        used |= space
    if used & ~LOCS:
        arvn.free(Sweep, terms(among=used & ~LOCS, required=True))


@shaded(
    117, "A die says how many ARVN pieces a space or an adjacent pair loses. ARVN sits out the next card."
)
def corps_commanders_shaded(turn: EventTurn) -> None:
    state, used = turn.state, NO_SPACES
    number = turn.roll("Pieces to remove") if state.having(ARVN_PIECES) else 0
    for left in range(number, 0, -1):
        purpose = HIT_ENEMY.named("", f"{left} to take, from one space or two adjacent. Where is the next?")
        spaces = state.having(ARVN_PIECES) & _within_pair(used)
        # Once the first space is empty, the seat need not go on to a second.
        space = turn.seat.space(spaces, purpose, optional=used.bit_count() == 1 and not spaces & used)
        if space is None:
            break
        turn.remove_from(space, 1, ARVN_PIECES)
        used |= 1 << space
    turn.make_ineligible(ARVN)


@unshaded(118, "Every group of two or more VC Guerrillas loses one of VC's choosing, except at an NVA Base.")
def korean_war_arms(turn: EventTurn) -> None:
    vc, state = turn.by(VC), turn.state
    spaces = state.having(VC_GUERRILLAS, 2) & ~state.having(NVA_BASES)
    mixed = spaces & state.having(VC_ACTIVE) & state.having(VC_UNDERGROUND)
    # One answer nearly always does for every space.
    takes_active = mixed.bit_count() > 1 and vc.confirm(
        "active_first", "Lose an Active Guerrilla wherever you can?"
    )
    for space in each(spaces):
        vc.remove_from(space, 1, VC_ACTIVE if takes_active and holds(mixed, space) else VC_GUERRILLAS)


@shaded(118, "Three spaces gain a VC Guerrilla or Base apiece.")
def korean_war_arms_shaded(turn: EventTurn) -> None:
    sites = turn.state.with_room_for_base()
    purpose = PLACE_BASES.named("", "Bases first: which space, if any, gains one?")
    used = turn.place_each(1, VC_PLAIN_BASES, sites, purpose, spaces=3, up_to=True)
    purpose = PLACE_FORCES.named("", "Which space gains a Guerrilla?")
    used |= turn.place_each(1, VC_UNDERGROUND, EVERYWHERE & ~used, purpose, spaces=3 - used.bit_count())
    # Bases make up for Guerrillas that ran out (5.1.3).
    owed = min(3 - used.bit_count(), turn.state.available(VC_BASES))
    turn.place_each(1, VC_PLAIN_BASES, sites & ~used, PLACE_BASES, spaces=owed)


@unshaded(119, "Patronage rises 2, and the US loses two Troops from Available to Out of Play.")
def my_lai(turn: EventTurn) -> None:
    turn.state.move(some(2, US_TROOPS), AVAILABLE, OUT_OF_PLAY)
    turn.state.add("patronage", 2)


@shaded(
    119,
    "Where US Troops stand, one Province turns to Active Opposition and gains a VC Base and "
    "Guerrilla. Aid drops 6.",
)
def my_lai_shaded(turn: EventTurn) -> None:
    state = turn.state
    provinces = PROVINCES & state.having(US_TROOPS)
    fresh = turn.short_of(ACTIVE_OPPOSITION, provinces)
    provinces = fresh | turn.by(VC).could_place(VC_PIECES, provinces)
    placing = PLACE_BASES if state.available(VC_BASES) else PLACE_FORCES
    purpose = (SHIFT_OPPOSITION if fresh else placing).named("", "Which Province goes to Active Opposition?")
    for space in turn.choose_spaces(1, provinces, purpose):
        state.set_support(space, ACTIVE_OPPOSITION)
        turn.by(VC).place_in(space, 1, VC_BASES)
        turn.by(VC).place_in(space, 1, VC_GUERRILLAS)
    state.add("aid", -6)


@unshaded(120, "Four Out of Play US pieces reach the map, or just two once the leader box has three cards.")
def us_press_corps(turn: EventTurn) -> None:
    cards = len(turn.state.leaders)
    turn.place(4 if cards <= 2 else 2 if cards <= 5 else 0, US_PIECES, EVERYWHERE, source=OUT_OF_PLAY)


@shaded(
    120,
    "Fallen US Bases go Out of Play, with as many as one fallen Troop for each card in the leader box.",
)
def us_press_corps_shaded(turn: EventTurn) -> None:
    state = turn.state
    turn.from_box(CASUALTIES, len(state.leaders), US_TROOPS, OUT_OF_PLAY, name="troops")
    state.move(state.pieces[CASUALTIES] & US_BASES, CASUALTIES, OUT_OF_PLAY)
