"""Events 31 to 40."""

from emptychair.core.groups import size, some
from emptychair.core.spaces import NO_SPACES, each
from emptychair.games.fitl.actions.base import PLACE_TROOPS
from emptychair.games.fitl.board.pieces import (
    ALL_PIECES,
    ARVN,
    BASES,
    COIN_PIECES,
    INSURGENT_BASES,
    NVA,
    NVA_PIECES,
    NVA_TROOPS,
    PLAIN_BASES,
    TUNNELS,
    US,
    US_BASES,
    US_TROOPS,
)
from emptychair.games.fitl.board.spaces import (
    AVAILABLE,
    CASUALTIES,
    CITIES,
    HIGHLANDS,
    LAOS,
    LAOS_CAMBODIA,
    NAMES,
    NORTH_VIETNAM,
    OPEN_TO_COIN,
    OUT_OF_PLAY,
)
from emptychair.games.fitl.board.state import TUNNEL_MARKERS
from emptychair.games.fitl.events.cards_001_010 import UNSHADED_TOP_GUN
from emptychair.games.fitl.events.registry import capability, shaded, unshaded
from emptychair.games.fitl.events.toolkit import EventTurn, within_one
from emptychair.games.fitl.specials.air_strike import LentAirStrike
from emptychair.rules.purposes import HIT_ENEMY, MOVE, PLACE, PLACE_BASES, PLACE_FORCES

capability(
    31,
    "Capability: NVA cannot both improve the Trail and Rally in more than one space.",
    "Capability: Air Strikes leave the Trail at 2 or better.",
)

capability(32, "Capability: Bombard is held to one space.", "Capability: Bombard reaches three spaces.")

unshaded(33, "Capability: every Reset Phase costs NVA 6 Resources.")(EventTurn.start_lasting)


@shaded(33, "Capability: striking the Trail costs the US an Available Troop. Void under unshaded Top Gun.")
def migs_shaded(turn: EventTurn) -> None:
    if UNSHADED_TOP_GUN not in turn.state.lasting:
        turn.start_lasting()


capability(
    34,
    "Capability: striking the Trail also costs NVA a piece abroad.",
    "Capability: the Trail rises 2 when a Rally improves it.",
)


@unshaded(35, "The Trail drops 3.")
def thanh_hoa(turn: EventTurn) -> None:
    turn.state.add("trail", -3)


@shaded(35, "NVA earns 3 Resources for each Trail level, counting one that this Event adds.")
def thanh_hoa_shaded(turn: EventTurn) -> None:
    turn.state.add("trail", 1)
    turn.state.add_resources(NVA, 3 * turn.state.trail)


@unshaded(36, "Four US Troops converge on one Highland and destroy an Insurgent Base there, Tunnel or not.")
def hamburger_hill(turn: EventTurn) -> None:
    purpose = HIT_ENEMY.named("hill", "Which Highland do the US Troops move to?")
    for space in turn.choose_spaces(1, HIGHLANDS & OPEN_TO_COIN, purpose):
        turn.bring(space, 4, US_TROOPS)
        turn.remove_from(space, 1, INSURGENT_BASES, even_protected=True)


@shaded(36, "An Insurgent Base in a Highland gains a Tunnel, and three US Troops in its space fall.")
def hamburger_hill_shaded(turn: EventTurn) -> None:
    state = turn.state
    can_dig = HIGHLANDS & state.having(PLAIN_BASES) if state.on_map(TUNNELS) < TUNNEL_MARKERS else NO_SPACES
    has_troops = HIGHLANDS & state.having(INSURGENT_BASES) & state.having(US_TROOPS)
    # A Base that gets no Tunnel will do only if the whole Event can happen nowhere (5.1.3).
    hills = can_dig if can_dig & has_troops else can_dig | has_troops
    prompt = "In which Highland does a Base get a Tunnel?" if hills == can_dig else "Which Highland is it?"
    for space in turn.choose_spaces(1, hills, PLACE_BASES.named("", prompt)):
        if can_dig:
            which = PLACE.named("dig_in", "Which Base gets the Tunnel?")
            state.flip(turn.seat.pieces(state.pieces[space] & PLAIN_BASES, 1, which, at=space), space)
        state.kill(some(3, US_TROOPS), space)


@unshaded(37, "NVA loses ten Troops in and around one space where US Troops guard a US Base.")
def khe_sanh(turn: EventTurn) -> None:
    state = turn.state
    purpose = HIT_ENEMY.named("garrison", "Around which US Base are NVA Troops removed?")
    garrisons = state.having(US_BASES) & state.having(US_TROOPS) & within_one(state.having(NVA_TROOPS))
    for space in turn.choose_spaces(1, garrisons, purpose):
        turn.remove(10, NVA_TROOPS, within_one(1 << space))


@shaded(37, "As many as three US Troops fall in one space that NVA is in. The US sits out the next card.")
def khe_sanh_shaded(turn: EventTurn) -> None:
    state = turn.state
    purpose = HIT_ENEMY.named("", "Where do US Troops become Casualties?")
    for space in turn.choose_spaces(1, state.having(US_TROOPS) & state.having(NVA_PIECES), purpose):
        turn.remove_from(space, 3, US_TROOPS, to=CASUALTIES, up_to=True)
    turn.make_ineligible(US)


@unshaded(
    38,
    "COIN pieces, Bases too, leave Laos and Cambodia for Cities under COIN Control, and ARVN "
    "loses 12 Resources. Momentum: Infiltrate is banned, and no Rally improves the Trail.",
)
def mcnamara_line(turn: EventTurn) -> None:
    state, seat = turn.state, turn.seat
    cities = CITIES & state.coin_control
    for origin in each(state.having(COIN_PIECES) & LAOS_CAMBODIA):
        # Bases are forces too (1.4), and one stays only if no City has room for it.
        while forces := turn.fitting(state.pieces[origin] & COIN_PIECES, cities):
            forces = forces & ~BASES or forces
            purpose = PLACE_BASES if forces & BASES else PLACE_TROOPS if forces & US_TROOPS else PLACE_FORCES
            prompt = f"Which City takes {'a Base' if forces & BASES else 'pieces'} from {NAMES[origin]}?"
            city = seat.space(turn.sites(forces, cities), purpose.named("", prompt))
            assert city is not None
            most = 1 if forces & BASES else size(forces)
            least = 1 if cities.bit_count() > 1 else None
            state.move(
                seat.pieces(forces, most, MOVE.named("one_at_a_time"), least=least, at=origin), origin, city
            )
    state.add_resources(ARVN, -12)
    turn.start_lasting()


@unshaded(39, "North Vietnam loses four pieces, with Laos making up any shortfall. The Trail drops 2.")
def oriskany(turn: EventTurn) -> None:
    taken = size(turn.remove_from(NORTH_VIETNAM, 4, ALL_PIECES))
    turn.remove(4 - taken, ALL_PIECES, LAOS)
    turn.state.add("trail", -2)


@shaded(39, "One US Troop leaves Available for Out of Play. Momentum: only an Event can lower the Trail.")
def oriskany_shaded(turn: EventTurn) -> None:
    turn.state.move(some(1, US_TROOPS), AVAILABLE, OUT_OF_PLAY)
    turn.start_lasting()


@unshaded(40, "Whoever plays this directs an Air Strike, and two fallen US Troops become Available.")
def pows(turn: EventTurn) -> None:
    turn.free(LentAirStrike)
    turn.state.move(some(2, US_TROOPS), CASUALTIES, AVAILABLE)


@shaded(40, "Casualties gains three US Troops that were Available.")
def pows_shaded(turn: EventTurn) -> None:
    turn.state.move(some(3, US_TROOPS), AVAILABLE, CASUALTIES)
