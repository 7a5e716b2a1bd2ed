"""Events 61 to 70."""

from emptychair.core.spaces import Spaces, each
from emptychair.games.fitl.actions.base import Turn
from emptychair.games.fitl.actions.combat import would_hurt
from emptychair.games.fitl.board.pieces import (
    ARVN,
    ARVN_CUBES,
    COIN_TROOPS,
    INSURGENT_BASES,
    IRREGULARS,
    NVA,
    NVA_FORCES,
    PIECES_OF,
    RANGERS,
    SPECIAL_FORCES,
    US,
    US_PIECES,
    VC,
    VC_PIECES,
)
from emptychair.games.fitl.board.spaces import (
    AVAILABLE,
    CAMBODIA,
    CITIES,
    COASTAL,
    EVERYWHERE,
    NAMES,
    OPEN_TO_COIN,
    OUT_OF_PLAY,
    PROVINCES,
    SAIGON,
    SOUTH,
    named,
)
from emptychair.games.fitl.board.state import TRACKS
from emptychair.games.fitl.coup.support import support_phase
from emptychair.games.fitl.events.registry import capability, shaded, unshaded
from emptychair.games.fitl.events.toolkit import EventTurn, terms, within_one
from emptychair.games.fitl.operations.assault import Assault
from emptychair.games.fitl.operations.sweep import Sweep, activations
from emptychair.games.fitl.specials.air_lift import AirLift
from emptychair.rules.board import ACTIVE_OPPOSITION, ACTIVE_SUPPORT, NEUTRAL
from emptychair.rules.purposes import GIVE_UP, HIT_ENEMY, SHIFT_OPPOSITION, SHIFT_SUPPORT
from emptychair.rules.state import at_most

_PHU_BON = named("phu-bon-phu-yen")


class _ThoroughSweep(Sweep):
    """Troops need not move, but no space in which Guerrillas would be found may be left out."""

    def unfinished(self) -> str | None:
        for space in each(self.legal("move") & ~self.selected):
            if activations(space, self.state.pieces[space], self.faction, self.grant.as_us):
                return f"the Event requires a Sweep in {NAMES[space]}"
        return super().unfinished()


capability(
    61,
    "Capability: once its Operation is over, ARVN gets a free Assault in one space that it Transported to.",
    "Capability: Transport no longer carries Troops.",
)


@unshaded(
    62, "COIN raids Cambodia: a US Air Lift in, a Sweep by either ally, and two untunneled enemy Bases lost."
)
def cambodian_civil_war(turn: EventTurn) -> None:
    turn.by(US).free(AirLift, terms(destinations=CAMBODIA))
    sweeper = turn.choose_faction((US, ARVN), "Which faction Sweeps in Cambodia?")
    sweeper.free(Sweep, terms(among=CAMBODIA, origins=CAMBODIA))
    turn.remove(2, INSURGENT_BASES, CAMBODIA)


@shaded(62, "Cambodia gains twelve NVA forces, in the mix and spaces that NVA picks.")
def cambodian_civil_war_shaded(turn: EventTurn) -> None:
    turn.by(NVA).place(12, NVA_FORCES, CAMBODIA)


@unshaded(
    63, "Aid rises 6. The South gains two Out of Play US pieces, or a die of Patronage turns into Resources."
)
def fact_finding(turn: EventTurn) -> None:
    state = turn.state
    options = {"pieces": "Bring 2 US pieces into play"} if state.count(US_PIECES, OUT_OF_PLAY) else {}
    options |= {"transfer": "Turn Patronage into ARVN Resources"} if state.tracks["patronage"] else {}
    choice = options and turn.option(options)
    if choice == "pieces":
        turn.place(2, US_PIECES, SOUTH, source=OUT_OF_PLAY)
    elif choice == "transfer":
        turn.transfer(turn.roll("Patronage to transfer"), "patronage", "arvn_resources")
    state.add("aid", 6)


@shaded(
    63, "A City at Support that COIN holds, not Saigon, turns Neutral. Patronage or the VC's purse gains 4."
)
def fact_finding_shaded(turn: EventTurn) -> None:
    state = turn.state
    _remove_support(turn, 1, CITIES & state.coin_control)
    if turn.option({"patronage": "Add 4 Patronage", "resources": "Add 4 VC Resources"}) == "patronage":
        state.add("patronage", 4)
    else:
        state.add_resources(VC, 4)


@unshaded(
    64,
    "Aid ±10, and Patronage +3 or −5. A COIN faction then Pacifies; an Insurgent keeps its next turn.",
)
def honolulu_conference(turn: EventTurn) -> None:
    for track, rise, fall in (("aid", 10, 10), ("patronage", 3, 5)):
        options = {"up": f"Up by {rise}", "down": f"Down by {fall}"}
        way = turn.option(options, track, f"Which way does {TRACKS[track]} go?")
        turn.state.add(track, rise if way == "up" else -fall)
    if turn.faction in (US, ARVN):
        support_phase(turn.play, [turn.faction])
    else:
        turn.stay_eligible()


@unshaded(65, "Four of the US's Out of Play pieces arrive wherever they may stand.")
def international_forces(turn: EventTurn) -> None:
    turn.place(4, US_PIECES, EVERYWHERE, source=OUT_OF_PLAY)


@shaded(65, "A die says how many US pieces go Out of Play from the map. The US picks them.")
def international_forces_shaded(turn: EventTurn) -> None:
    if turn.state.having(US_PIECES):
        turn.by(US).remove(turn.roll("US pieces to withdraw"), US_PIECES, EVERYWHERE, to=OUT_OF_PLAY)


@unshaded(
    66,
    "ARVN gets 9 Resources and 9 Aid. On offer too: two Out of Play US pieces for the South, or 3 "
    "less Patronage.",
)
def ambassador_taylor(turn: EventTurn) -> None:
    turn.state.add("aid", 9)
    turn.state.add_resources(ARVN, 9)
    options = (
        {"pieces": "Bring 1 or 2 US pieces into play"} if turn.state.count(US_PIECES, OUT_OF_PLAY) else {}
    )
    choice = turn.option(options | {"patronage": "Cut Patronage by 3", "neither": "Neither"})
    if choice == "pieces":
        turn.place(2, US_PIECES, SOUTH, source=OUT_OF_PLAY, up_to=True)
    elif choice == "patronage":
        turn.state.add("patronage", -3)


@shaded(
    66,
    "Patronage drops 3, and the executing faction picks three spaces at Support to turn Neutral, "
    "never Saigon.",
)
def ambassador_taylor_shaded(turn: EventTurn) -> None:
    _remove_support(turn, 3, EVERYWHERE)
    turn.state.add("patronage", -3)


@unshaded(
    67,
    "A COIN faction shifts its Troops along the coast, and gets a Sweep and an Assault in one space on it.",
)
def amphib_landing(turn: EventTurn) -> None:
    lander = turn.choose_faction((US, ARVN), "Whose Troops make the landing?")
    coast = COASTAL & OPEN_TO_COIN
    lander.relocate(COIN_TROOPS & PIECES_OF[lander.faction], coast, coast)
    beaches = coast & (lander.open_to(Sweep) | lander.open_to(Assault))
    for beach in lander.choose_spaces(
        1, beaches, HIT_ENEMY.named("beach", "Sweep and Assault in which space?")
    ):
        for operation in (Sweep, Assault):
            lander.free(operation, terms(among=1 << beach, required=True))


@shaded(
    67,
    "As many as three VC pieces slip away from one coastal space. Both COIN factions sit out the next card.",
)
def amphib_landing_shaded(turn: EventTurn) -> None:
    vc, purpose = turn.by(VC), GIVE_UP.named("origin", "Which coastal space do VC pieces leave?")
    for origin in vc.choose_spaces(1, COASTAL & turn.state.having(VC_PIECES), purpose, up_to=True):
        vc.place(3, VC_PIECES, EVERYWHERE, source=origin, up_to=True)
    turn.make_ineligible(US)
    turn.make_ineligible(ARVN)


@unshaded(
    68, "A Province that NVA does not hold goes to Active Support and gains three Special Forces of one kind."
)
def green_berets(turn: EventTurn) -> None:
    state = turn.state
    provinces = PROVINCES & OPEN_TO_COIN & ~state.nva_control
    provinces = turn.short_of(ACTIVE_SUPPORT, provinces) | turn.could_place(SPECIAL_FORCES, provinces)
    purpose = SHIFT_SUPPORT.named("", "Which Province gets the Special Forces and Active Support?")
    for space in turn.choose_spaces(1, provinces, purpose):
        kinds = {"irregulars": IRREGULARS, "rangers": RANGERS}
        options = {name: name.title() for name, kind in kinds.items() if turn.could_place(kind, 1 << space)}
        if options:
            chosen = kinds[turn.option(options, prompt="Which Special Forces are placed?")]
            if not turn.place_in(space, 3, chosen):
                # It left its choice on the map, so the kind that is Available must come (5.1.3).
                state.place(at_most(3, SPECIAL_FORCES, state.pieces[AVAILABLE] & SPECIAL_FORCES), space)
        state.set_support(space, ACTIVE_SUPPORT)


@shaded(68, "Three Irregulars become Available, and one Province that they left swings to Active Opposition.")
def green_berets_shaded(turn: EventTurn) -> None:
    left = turn.remove(3, IRREGULARS, EVERYWHERE)
    purpose = SHIFT_OPPOSITION.named("", "Which of the Provinces that they left goes to Active Opposition?")
    turn.set_support(1, left & PROVINCES, ACTIVE_OPPOSITION, purpose)


@unshaded(
    69, "Both factions of one side get a Special Activity. Whoever played the card keeps its next turn."
)
def macv(turn: EventTurn) -> None:
    options = {"coin": "The US, then ARVN", "insurgents": "NVA, then the VC"}
    side = turn.option(options, prompt="Who gets a Special Activity?")
    for faction in (US, ARVN) if side == "coin" else (NVA, VC):
        turn.by(faction).free_choice(operation=False, special=True)
    turn.stay_eligible()


@unshaded(
    70, "In and around Phu Bon a COIN faction Sweeps and Assaults, every cube fighting like a US Troop."
)
def roks(turn: EventTurn) -> None:
    koreans = turn.choose_faction((US, ARVN), "Which faction Sweeps and Assaults?")
    region = within_one(_PHU_BON)
    koreans.free(_ThoroughSweep, terms(among=region, as_us=ARVN_CUBES))
    state, trial = turn.state, Turn(koreans.seat, terms(as_us=ARVN_CUBES))
    spaces = state.where(lambda at: would_hurt(trial, at, state.pieces[at], koreans.faction), region)
    koreans.free(Assault, terms(among=spaces, spaces=spaces.bit_count(), required=True, as_us=ARVN_CUBES))


@shaded(70, "Opposition gains a level in each of Khanh Hoa, Phu Bon and Qui Nhon.")
def roks_shaded(turn: EventTurn) -> None:
    for space in each(_PHU_BON | named("qui-nhon", "khanh-hoa")):
        turn.state.shift(space, -1)


def _remove_support(turn: EventTurn, number: int, among: Spaces) -> None:
    """Saigon is spared."""
    purpose = SHIFT_OPPOSITION.named("remove_support", "Which space loses its Support?")
    turn.set_support(number, among & turn.state.at_support & ~(1 << SAIGON), NEUTRAL, purpose)
