"""Events 71 to 80."""

from emptychair.core.groups import NOBODY, Kinds, some
from emptychair.core.spaces import NO_SPACES, Space, each, holds
from emptychair.games.fitl.actions.base import PLACE_TROOPS, Grant
from emptychair.games.fitl.board.pieces import (
    ARVN,
    ARVN_PIECES,
    ARVN_TROOPS,
    COIN_PIECES,
    NVA,
    NVA_FORCES,
    NVA_PIECES,
    NVA_TROOPS,
    US,
    US_PIECES,
    VC,
    VC_PIECES,
    VC_UNDERGROUND,
)
from emptychair.games.fitl.board.spaces import (
    AVAILABLE,
    CAMBODIA,
    CITIES,
    CITIES_AND_PROVINCES,
    EVERYWHERE,
    LAOS,
    LAOS_CAMBODIA,
    OUT_OF_PLAY,
    POPULATED,
    PROVINCES,
    SAIGON,
    SOUTH,
    named,
    next_to,
)
from emptychair.games.fitl.coup.commitment import commitment_phase
from emptychair.games.fitl.events.registry import shaded, unshaded
from emptychair.games.fitl.events.toolkit import ABROAD, EventTurn, terms
from emptychair.games.fitl.operations.assault import Assault
from emptychair.games.fitl.operations.attack import Attack
from emptychair.games.fitl.operations.march import March
from emptychair.games.fitl.operations.rally import Rally
from emptychair.games.fitl.operations.sweep import Sweep
from emptychair.games.fitl.operations.train import Train
from emptychair.games.fitl.specials.infiltrate import Infiltrate
from emptychair.rules.board import ACTIVE_OPPOSITION, ACTIVE_SUPPORT, NEUTRAL
from emptychair.rules.purposes import HIT_ENEMY, PLACE_FORCES, SHIFT_OPPOSITION, SHIFT_SUPPORT

_HUE_AND_DA_NANG = named("hue", "da-nang")


class _TroopMarch(March):
    """Guerrillas may come along, but cannot go in place of the Troops."""

    def unfinished(self) -> str | None:
        city = each(self.grant.destinations)[0]
        has_troops = self.arrived.get(city, NOBODY) & NVA_TROOPS
        return None if has_troops else "the Event requires Troops to March into the City"


def _toward(city: Space, movers: Kinds) -> Grant:
    """A March to one City, which may follow the Trail through Laos and Cambodia."""
    return terms(among=1 << city | LAOS_CAMBODIA, destinations=1 << city, movers=movers)


@unshaded(
    71, "One southern space that holds an ARVN piece loses every NVA Troop and gains three ARVN Troops."
)
def an_loc(turn: EventTurn) -> None:
    state = turn.state
    purpose = HIT_ENEMY.named("stand", "Which space loses its NVA Troops and gains 3 of ARVN's?")
    spaces = SOUTH & state.having(ARVN_PIECES)
    spaces &= state.having(NVA_TROOPS) | turn.could_place(ARVN_TROOPS, spaces)
    for space in turn.choose_spaces(1, spaces, purpose):
        state.remove(state.pieces[space] & NVA_TROOPS, space)
        turn.place_in(space, 3, ARVN_TROOPS)


@shaded(71, "NVA picks a City, Marches Troops to it with any Guerrillas, and gets two Attacks in it.")
def an_loc_shaded(turn: EventTurn) -> None:
    nva = turn.by(NVA)
    in_reach = turn.state.where(lambda city: nva.open_to(March, _toward(city, NVA_TROOPS)), CITIES)
    cities = in_reach | CITIES & nva.open_to(Attack)
    for city in nva.choose_spaces(1, cities, HIT_ENEMY.named("city", "Which City does NVA March on?")):
        if holds(in_reach, city):
            nva.free(_TroopMarch, _toward(city, NVA_FORCES))
        for _ in range(2):
            nva.free(Attack, terms(among=1 << city, required=True))


unshaded(
    72,
    "Momentum: ARVN stops paying to Patrol or Assault, and Guerrillas that fall to either are worth "
    "3 Aid each.",
)(EventTurn.start_lasting)


@shaded(
    72, "Active Opposition yields a VC Guerrilla per space, and Laos and Cambodia two NVA Troops per space."
)
def body_count_shaded(turn: EventTurn) -> None:
    state = turn.state
    hostile = state.where(lambda space: state.support[space] == ACTIVE_OPPOSITION, state.at_opposition)
    purpose = PLACE_FORCES.named("guerrillas", "Too few are Available. Which space gets a VC Guerrilla next?")
    turn.place_each(1, VC_UNDERGROUND, hostile, purpose)
    purpose = PLACE_TROOPS.named("troops", "Too few are Available. Which space gets NVA Troops next?")
    turn.place_each(2, NVA_TROOPS, LAOS_CAMBODIA, purpose)


@unshaded(73, "Casualties and US deployments are settled now, as in a Coup Round's Commitment Phase.")
def great_society(turn: EventTurn) -> None:
    commitment_phase(turn.play)


@shaded(73, "The US picks three of its Available pieces to go Out of Play.")
def great_society_shaded(turn: EventTurn) -> None:
    turn.by(US).remove_from(AVAILABLE, 3, US_PIECES, to=OUT_OF_PLAY)


@unshaded(
    74, "As many as six ARVN Troops enter one space of Laos, where ARVN gets an Operation. The Trail drops 2."
)
def lam_son_719(turn: EventTurn) -> None:
    # A Patrol cannot enter a Province. The card names no Operation, so Monsoon still rules out Sweep (5.5).
    kinds = (Train, Assault) if turn.state.is_monsoon else (Train, Sweep, Assault)
    purpose = PLACE_TROOPS.named("", "Which space of Laos gets the Troops and the Operation?")
    for space in turn.choose_spaces(1, LAOS, purpose):
        turn.place_in(space, 6, ARVN_TROOPS, up_to=True)
        grant = terms(spaces=1, among=1 << space, required=True)
        turn.by(ARVN).free_one_of(kinds, grant, "operation", at=space)
    turn.state.add("trail", -2)


@shaded(74, "NVA gains as many Resources as ARVN has pieces in Laos, plus 6.")
def lam_son_719_shaded(turn: EventTurn) -> None:
    turn.state.add_resources(NVA, 6 + turn.state.on_map(ARVN_PIECES, LAOS))


@unshaded(
    75, "A COIN faction gets a Sweep with Cambodia as its destinations, and an Assault in one space there."
)
def sihanouk(turn: EventTurn) -> None:
    pursuer = turn.choose_faction((US, ARVN), "Which faction Sweeps and Assaults in Cambodia?")
    pursuer.free(Sweep, terms(among=CAMBODIA))
    pursuer.free(Assault, terms(spaces=1, among=CAMBODIA, required=True))


@shaded(
    75, "Each Insurgent faction, the VC first, Rallies in Cambodia and may March out of where it Rallied."
)
def sihanouk_shaded(turn: EventTurn) -> None:
    for faction in (VC, NVA):
        insurgent = turn.by(faction)
        if rallied := insurgent.free(Rally, terms(among=CAMBODIA), f"{faction}_rally").selected:
            insurgent.free(March, terms(origins=rallied), f"{faction}_march")


@unshaded(76, "Every space that NVA and the VC share costs each of them a Resource. Patronage rises 2.")
def annam(turn: EventTurn) -> None:
    state = turn.state
    shared = (state.having(NVA_PIECES) & state.having(VC_PIECES)).bit_count()
    state.add_resources(NVA, -shared)
    state.add_resources(VC, -shared)
    state.add("patronage", 2)


@shaded(76, "Any Support in Hue and Da Nang turns Neutral, as does that of one Province next to either.")
def annam_shaded(turn: EventTurn) -> None:
    state = turn.state
    purpose = SHIFT_OPPOSITION.named("", "Which Province loses its Support?")
    turn.set_support(1, next_to(_HUE_AND_DA_NANG) & PROVINCES & state.at_support, NEUTRAL, purpose)
    for city in each(_HUE_AND_DA_NANG & state.at_support):
        state.set_support(city, NEUTRAL)


@unshaded(
    77,
    "Out of Play claims five NVA Troops from Available. Each Insurgent keeps half its Resources, "
    "odd one lost.",
)
def detente(turn: EventTurn) -> None:
    turn.halve("nva_resources")
    turn.halve("vc_resources")
    turn.state.move(some(5, NVA_TROOPS), AVAILABLE, OUT_OF_PLAY)


@shaded(77, "NVA picks between 9 Resources and an Infiltrate. The VC gets a Rally of six spaces at most.")
def detente_shaded(turn: EventTurn) -> None:
    nva = turn.by(NVA)
    options = {"infiltrate": "Infiltrate"} if nva.open_to(Infiltrate) else {}
    if nva.option(options | {"resources": "Take 9 Resources"}) == "infiltrate":
        nva.free(Infiltrate)
    else:
        turn.state.add_resources(NVA, 9)
    turn.by(VC).free(Rally, terms(spaces=6))


@unshaded(
    78,
    "Active Support comes with a Terror marker in one space where COIN stands, never Saigon. ARVN "
    "gains 1 Patronage.",
)
def general_lansdale(turn: EventTurn) -> None:
    state = turn.state
    purpose = SHIFT_SUPPORT.named("", "Which space gets Active Support and a Terror marker?")
    held = CITIES_AND_PROVINCES & state.having(COIN_PIECES) & ~(1 << SAIGON)
    spaces = turn.short_of(ACTIVE_SUPPORT, held) | turn.could_mark("terror", held)
    # A Province without Population takes only the marker, and so comes last (5.1.3).
    for space in turn.choose_spaces(1, spaces & POPULATED or spaces, purpose):
        state.set_support(space, ACTIVE_SUPPORT)
        state.add_terror(space)
    state.add("patronage", 1)


@shaded(78, "Momentum: Assault is closed to the US. ARVN gains 3 Patronage at once.")
def general_lansdale_shaded(turn: EventTurn) -> None:
    turn.state.add("patronage", 3)
    turn.start_lasting()


@unshaded(79, "Aid rises 20.")
def henry_cabot_lodge(turn: EventTurn) -> None:
    turn.state.add("aid", 20)


@shaded(
    79,
    "ARVN sits out the next card, and is paid 2 Patronage for each piece taken off the map, three at most.",
)
def henry_cabot_lodge_shaded(turn: EventTurn) -> None:
    state = turn.state
    before = state.on_map(ARVN_PIECES)
    turn.remove(3, ARVN_PIECES, EVERYWHERE, up_to=True, name="purge")
    state.add("patronage", 2 * (before - state.on_map(ARVN_PIECES)))
    turn.make_ineligible(ARVN)


@unshaded(
    80,
    "One to four US pieces become Available. Each brings 2 Patronage, a shift to Opposition and four NVA "
    "Troops abroad. Whoever played the card keeps its next turn.",
)
def light_at_the_end_of_the_tunnel(turn: EventTurn) -> None:
    state = turn.state
    if most := min(4, state.on_map(US_PIECES)):
        number = turn.number(1, most, "withdrawn", "How many US pieces leave the map?")
        turn.remove(number, US_PIECES, EVERYWHERE, to=AVAILABLE)
        state.add("patronage", 2 * number)
        shifted = NO_SPACES
        for _ in range(number):
            spaces = turn.seat.spread_over(turn.short_of(ACTIVE_OPPOSITION), shifted)
            shifted |= turn.shift(1, spaces, ACTIVE_OPPOSITION)
        turn.place(4 * number, NVA_TROOPS, ABROAD)
    turn.stay_eligible()
