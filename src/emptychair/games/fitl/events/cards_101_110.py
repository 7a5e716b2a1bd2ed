"""Events 101 to 110."""

from emptychair.core.groups import some
from emptychair.core.spaces import each, set_of
from emptychair.games.fitl.board.pieces import (
    ACTIVE,
    ACTIVE_GUERRILLAS,
    ALL_PIECES,
    ARVN,
    ARVN_POLICE,
    GUERRILLAS,
    INSURGENT_BASES,
    NVA_GUERRILLAS,
    PLAIN_BASES,
    SPECIAL_FORCES,
    TUNNELS,
    US,
    US_PIECES,
    US_TROOPS,
    VC_BASES,
    VC_GUERRILLAS,
    VC_PIECES,
    VC_UNDERGROUND,
)
from emptychair.games.fitl.board.spaces import (
    ADJACENT,
    AVAILABLE,
    CASUALTIES,
    CITIES,
    EVERYWHERE,
    NAMES,
    OUT_OF_PLAY,
    PROVINCES,
    SAIGON,
)
from emptychair.games.fitl.board.state import TUNNEL_MARKERS
from emptychair.games.fitl.events.registry import capability, shaded, unshaded
from emptychair.games.fitl.events.toolkit import EventTurn, in_serving_order, terms
from emptychair.rules.board import ACTIVE_OPPOSITION, ACTIVE_SUPPORT, SUPPORT_NAMES
from emptychair.rules.purposes import HIT_ENEMY, PLACE, PLACE_BASES, SHIFT_OPPOSITION, SHIFT_SUPPORT

capability(
    101,
    "Capability: an Ambush, by either Insurgent, has only one space.",
    "Capability: half the time, a Sweep space costs the sweeper a Troop.",
)


@unshaded(102, "One COIN-controlled space that has a Tunnel is emptied of Guerrillas.")
def cu_chi(turn: EventTurn) -> None:
    state = turn.state
    targets = state.coin_control & state.having(TUNNELS) & state.having(GUERRILLAS)
    for space in turn.choose_spaces(1, targets, HIT_ENEMY.named("", "Which space loses its Guerrillas?")):
        state.remove(state.pieces[space] & GUERRILLAS, space)


@shaded(102, "One Province's Insurgent Bases become Tunneled, and each Insurgent gains a Guerrilla in it.")
def cu_chi_shaded(turn: EventTurn) -> None:
    state = turn.state
    markers = TUNNEL_MARKERS - state.on_map(TUNNELS)
    provinces = turn.could_place(GUERRILLAS, PROVINCES & state.having(INSURGENT_BASES) or PROVINCES)
    if markers:
        provinces |= PROVINCES & state.having(PLAIN_BASES)
    purpose = PLACE_BASES.named("", "Which Province gets the Tunnels and Guerrillas?")
    for space in turn.choose_spaces(1, provinces, purpose):
        which = PLACE.named("tunnel", "Which Base gets the last Tunnel marker?")
        state.flip(turn.seat.pieces(state.pieces[space] & PLAIN_BASES, markers, which, at=space), space)
        turn.place_in(space, 1, NVA_GUERRILLAS)
        turn.place_in(space, 1, VC_GUERRILLAS)


@unshaded(
    103,
    "The US comes out eligible, with two Casualties Available again and a one-space Operation at no cost.",
)
def kent_state(turn: EventTurn) -> None:
    turn.change_box(2, US_PIECES, CASUALTIES, AVAILABLE, name="recover")
    # The card names no Operation, so Monsoon and momentum still rule some out (5.5).
    turn.by(US).free_choice(terms(spaces=1, by_event=False))
    turn.make_eligible(US)


@shaded(
    103,
    "The US misses the next card and 6 Aid is lost. Out of Play may claim three Troops from the Casualties.",
)
def kent_state_shaded(turn: EventTurn) -> None:
    turn.from_box(CASUALTIES, 3, US_TROOPS, OUT_OF_PLAY, name="troops")
    turn.state.add("aid", -6)
    turn.make_ineligible(US)


capability(
    104,
    "Capability: Marching Guerrillas are spotted once they and the COIN forces they meet number two.",
    "Capability: a VC Ambush takes a second piece in one of its spaces.",
)


@unshaded(105, "Support grows a level in four Provinces where VC is present.")
def rural_pressure(turn: EventTurn) -> None:
    turn.shift(4, PROVINCES & turn.state.having(VC_PIECES), ACTIVE_SUPPORT)


@shaded(105, "Opposition grows a level in three Provinces that hold Police. Patronage moves 6 either way.")
def rural_pressure_shaded(turn: EventTurn) -> None:
    state = turn.state
    turn.shift(3, PROVINCES & state.having(ARVN_POLICE), ACTIVE_OPPOSITION)
    way = turn.option({"lower": "Down 6", "raise": "Up 6"}, "patronage", "Which way does Patronage move?")
    state.add("patronage", 6 if way == "raise" else -6)


@unshaded(
    106, "Two of Saigon's neighbouring Provinces each shift either way and gain a Police or VC Guerrilla."
)
def binh_duong(turn: EventTurn) -> None:
    purpose = SHIFT_SUPPORT if turn.faction in (US, ARVN) else SHIFT_OPPOSITION
    which = purpose.named("province", "Which Province shifts and gains a piece?")
    provinces = set_of(turn.choose_spaces(2, ADJACENT[SAIGON] & PROVINCES, which))
    ends = {"opposition": ACTIVE_OPPOSITION, "support": ACTIVE_SUPPORT}
    kinds = VC_UNDERGROUND | ARVN_POLICE
    for space in in_serving_order(turn, provinces, kinds, purpose):
        ways = {
            id: f"Toward {SUPPORT_NAMES[end]}" for id, end in ends.items() if turn.state.support[space] != end
        }
        turn.shift_in(space, ends[turn.option(ways, "way", f"Which way does {NAMES[space]} shift?")])
        turn.place_in(space, 1, kinds)


@unshaded(107, "ARVN gains Patronage: 6 while Saigon has Active Support, and otherwise 3.")
def burning_bonze(turn: EventTurn) -> None:
    turn.state.add("patronage", 6 if turn.state.support[SAIGON] == ACTIVE_SUPPORT else 3)


@shaded(107, "Opposition grows a level in Saigon, and Aid drops 12.")
def burning_bonze_shaded(turn: EventTurn) -> None:
    turn.state.shift(SAIGON, -1)
    turn.state.add("aid", -12)


@unshaded(108, "Three Out of Play US Troops become Available, unless there are three or more Casualties.")
def draft_dodgers(turn: EventTurn) -> None:
    if turn.state.count(ALL_PIECES, CASUALTIES) < 3:
        turn.state.move(some(3, US_TROOPS), OUT_OF_PLAY, AVAILABLE)


@shaded(108, "Each of the first three Casualties costs the US an Available Troop, which goes Out of Play.")
def draft_dodgers_shaded(turn: EventTurn) -> None:
    number = min(3, turn.state.count(ALL_PIECES, CASUALTIES))
    turn.state.move(some(number, US_TROOPS), AVAILABLE, OUT_OF_PLAY)


@unshaded(109, "Support grows a level in all Cities where VC is present.")
def nguyen_huu_tho(turn: EventTurn) -> None:
    for city in each(CITIES & turn.state.having(VC_PIECES)):
        turn.state.shift(city, 1)


@shaded(
    109,
    "Without losing its next turn, the executing faction gives VC a foothold in Saigon: a Base and "
    "a Guerrilla.",
)
def nguyen_huu_tho_shaded(turn: EventTurn) -> None:
    turn.place_in(SAIGON, 1, VC_BASES)
    turn.place_in(SAIGON, 1, VC_GUERRILLAS)
    turn.stay_eligible()


@unshaded(
    110,
    "No Special Forces stay Active, and the executing faction picks spaces for two pieces from the "
    "Casualties.",
)
def no_contact(turn: EventTurn) -> None:
    turn.place(2, US_PIECES, EVERYWHERE, source=CASUALTIES)
    turn.state.flip_all(SPECIAL_FORCES & ACTIVE)


@shaded(110, "No Guerrilla stays Active.")
def no_contact_shaded(turn: EventTurn) -> None:
    turn.state.flip_all(ACTIVE_GUERRILLAS)
