"""Events 91 to 100."""

from emptychair.core.groups import some
from emptychair.core.records import Note
from emptychair.core.spaces import Space, Spaces, each
from emptychair.games.fitl.actions.base import PLACE_TROOPS
from emptychair.games.fitl.board.cards import FAILED_ATTEMPTS, PIVOTAL_OF
from emptychair.games.fitl.board.pieces import (
    ARVN,
    ARVN_POLICE,
    ARVN_TROOPS,
    COIN_CUBES,
    GUERRILLAS,
    NVA,
    NVA_BASES,
    NVA_GUERRILLAS,
    PIECES_OF,
    PLAIN_BASES,
    TUNNELS,
    US,
    US_BASES,
    US_PIECES,
    US_TROOPS,
    VC,
    VC_GUERRILLAS,
    VC_PIECES,
)
from emptychair.games.fitl.board.spaces import (
    ADJACENT,
    AVAILABLE,
    CAMBODIA,
    CAN_THO,
    CASUALTIES,
    CITIES,
    EVERYWHERE,
    JUNGLES,
    LOWLANDS,
    NAMES,
    OPEN_TO_COIN,
    OUT_OF_PLAY,
    PROVINCES,
    named,
)
from emptychair.games.fitl.board.state import TUNNEL_MARKERS
from emptychair.games.fitl.coup.support import support_phase
from emptychair.games.fitl.events.registry import EVENTS, shaded, unshaded
from emptychair.games.fitl.events.sweep_or_assault import SweepOrAssault
from emptychair.games.fitl.events.toolkit import EventTurn, terms
from emptychair.games.fitl.operations.assault import Assault
from emptychair.games.fitl.operations.march import March
from emptychair.games.fitl.operations.sweep import Sweep
from emptychair.games.fitl.specials.air_lift import AirLift
from emptychair.games.fitl.specials.air_strike import AirStrike
from emptychair.games.fitl.specials.ambush import Ambush
from emptychair.rules.board import ACTIVE_OPPOSITION
from emptychair.rules.cards import UNSHADED
from emptychair.rules.funds import UNLIMITED
from emptychair.rules.purposes import GIVE_UP, HIT_ENEMY, PLACE, PLACE_BASES, SHIFT_OPPOSITION, Purpose

_TET_OFFENSIVE = (PIVOTAL_OF[VC], UNSHADED)
_SCENARIO_WITHOUT_PIVOTALS = "short"


@unshaded(91, "US Troops leave one Province for a City that COIN holds. Each pair brings back a Casualty.")
def bob_hope(turn: EventTurn) -> None:
    state, seat = turn.state, turn.seat
    provinces, cities = PROVINCES & state.having(US_TROOPS), CITIES & state.coin_control
    if not (provinces and cities):
        return
    city = seat.space(cities, PLACE_TROOPS.named("", "Which City hosts the Troops?"))
    assert city is not None
    province = seat.space(
        provinces,
        GIVE_UP.named("", f"Which Province do Troops leave for {NAMES[city]}?"),
        at=city,
        kinds=US_TROOPS,
    )
    assert province is not None
    number = turn.number(0, state.count(US_TROOPS, province), "audience", "How many Troops move?", province)
    state.move(some(number, US_TROOPS), province, city)
    turn.change_box(number // 2, US_PIECES, CASUALTIES, AVAILABLE, name="recover")


@shaded(
    91,
    "An Insurgent faction sends as many as three US Troops to Cities, and its Guerrillas take their place.",
)
def bob_hope_shaded(turn: EventTurn) -> None:
    actor, state = turn.choose_faction((NVA, VC), "Who moves the Troops, and places Guerrillas?"), turn.state
    for left in range(3, 0, -1):
        purpose = HIT_ENEMY.named("", f"As many as {left} to move. Which Province does a US Troop leave?")
        province = actor.seat.space(PROVINCES & state.having(US_TROOPS), purpose, optional=True)
        if province is None:
            return
        for city in actor.choose_spaces(1, CITIES, Purpose("city", "Which City does it go to?")):
            state.move(some(1, US_TROOPS), province, city)
        actor.place_in(province, 1, GUERRILLAS & PIECES_OF[actor.faction])


@unshaded(92, "All round Can Tho, first ARVN and then the US either Assault or Sweep without moving.")
def sealords(turn: EventTurn) -> None:
    for faction in (ARVN, US):
        turn.by(faction).free(SweepOrAssault, terms(among=ADJACENT[CAN_THO], required=True))


@shaded(
    92,
    "One Insurgent faction ships what it likes, Tunnels apart, from Tay Ninh and Cambodia to round Can Tho.",
)
def sealords_shaded(turn: EventTurn) -> None:
    actor = turn.choose_faction((NVA, VC), "Whose pieces move to the spaces round Can Tho?")
    movers = PIECES_OF[actor.faction] & ~TUNNELS
    actor.relocate(movers, CAMBODIA | named("tay-ninh"), ADJACENT[CAN_THO])


@unshaded(93, "The US withdraws four pieces of its choosing to Available.")
def senator_fulbright(turn: EventTurn) -> None:
    turn.by(US).remove(4, US_PIECES, EVERYWHERE, to=AVAILABLE)


@shaded(93, "Aid drops 9, and Out of Play claims a US Base from Available.")
def senator_fulbright_shaded(turn: EventTurn) -> None:
    turn.state.move(some(1, US_BASES), AVAILABLE, OUT_OF_PLAY)
    turn.state.add("aid", -9)


@unshaded(
    94, "Either two Provinces gain a Tunnel each, or US Troops destroy one Tunneled Base where they stand."
)
def tunnel_rats(turn: EventTurn) -> None:
    state = turn.state
    markers = min(2, TUNNEL_MARKERS - state.on_map(TUNNELS))
    sites, targets = PROVINCES & state.having(PLAIN_BASES), state.having(TUNNELS) & state.having(US_TROOPS)
    options = {"dig": "Add a Tunnel in each of 2 Provinces"} if markers and sites else {}
    options |= {"destroy": "Remove a Tunneled Base"} if targets else {}
    if options and turn.option(options) == "dig":
        for space in turn.choose_spaces(
            markers, sites, PLACE_BASES.named("dig", "Which Province gets a Tunnel?")
        ):
            purpose = PLACE.named("", "Which Base gets the Tunnel?")
            state.flip(turn.seat.pieces(state.pieces[space] & PLAIN_BASES, 1, purpose, at=space), space)
    else:
        for space in turn.choose_spaces(
            1, targets, HIT_ENEMY.named("", "Where is the Tunneled Base removed?")
        ):
            turn.remove_from(space, 1, TUNNELS, even_protected=True)


@unshaded(
    95, "The US gets an Air Lift, two spaces of Assault or standing Sweep on its own, and an Air Strike."
)
def westmoreland(turn: EventTurn) -> None:
    us = turn.by(US)
    us.free(AirLift)
    us.free(SweepOrAssault, terms(spaces=2))
    us.free(AirStrike)


@shaded(95, "Opposition gains two levels in three Provinces that lack Police.")
def westmoreland_shaded(turn: EventTurn) -> None:
    turn.shift(3, PROVINCES & ~turn.state.having(ARVN_POLICE), ACTIVE_OPPOSITION, levels=2)


@unshaded(96, "COIN holds a Coup's Pacification now, for free, with one level to a space.")
def apc(turn: EventTurn) -> None:
    support_phase(turn.play, (US, ARVN), free=True, levels=1)


@shaded(96, "VC gets back a spent Tet Offensive. An unspent one takes effect now, and is not used up.")
def apc_shaded(turn: EventTurn) -> None:
    state, play = turn.state, turn.play
    if VC not in state.pivotal and state.scenario != _SCENARIO_WITHOUT_PIVOTALS:
        state.pivotal |= {VC}
        play.trace.add(Note("VC takes Tet Offensive back"))
        return
    # A bot answers as it would on that card.
    this_event, play.event = play.event, _TET_OFFENSIVE
    EVENTS[_TET_OFFENSIVE].carry_out(turn.by(VC))
    play.event = this_event


@unshaded(97, "Aid rises 10, or else ARVN cashes in 4 Patronage. The leader in office loses all effect.")
def brinks_hotel(turn: EventTurn) -> None:
    state = turn.state
    if turn.option({"aid": "Raise Aid by 10", "transfer": "Turn 4 Patronage into ARVN Resources"}) == "aid":
        state.add("aid", 10)
    else:
        turn.transfer(4, "patronage", "arvn_resources")
    if state.leaders and state.leaders[0] not in FAILED_ATTEMPTS:
        state.set_leaders(state.leaders, flipped=True)


@shaded(97, "One City with a VC piece gains Terror, and Opposition gains two levels there.")
def brinks_hotel_shaded(turn: EventTurn) -> None:
    cities = CITIES & turn.state.having(VC_PIECES)
    cities &= turn.short_of(ACTIVE_OPPOSITION) | turn.could_mark("terror")
    purpose = SHIFT_OPPOSITION.named("", "Which City gets Terror and moves two levels toward Opposition?")
    for space in turn.choose_spaces(1, cities, purpose):
        turn.state.shift(space, -2)
        turn.state.add_terror(space)


@unshaded(
    98,
    "Either a Province gains two US Troops from Out of Play, or US Troops rid their Jungles of Guerrillas.",
)
def long_tan(turn: EventTurn) -> None:
    state = turn.state
    jungles = JUNGLES & state.having(US_TROOPS) & state.having(GUERRILLAS)
    options = {"troops": "Bring 2 US Troops from Out of Play"} if state.count(US_TROOPS, OUT_OF_PLAY) else {}
    options |= {"guerrillas": "Remove the Guerrillas in Jungles that hold US Troops"} if jungles else {}
    if options and turn.option(options) == "troops":
        for space in turn.choose_spaces(1, PROVINCES & OPEN_TO_COIN, PLACE_TROOPS):
            state.move(some(2, US_TROOPS), OUT_OF_PLAY, space)
    else:
        for space in each(jungles):
            state.remove(state.pieces[space] & GUERRILLAS, space)


@shaded(
    98, "In one Jungle where VC has two Guerrillas or more, the US loses a Troop and a Base as Casualties."
)
def long_tan_shaded(turn: EventTurn) -> None:
    state = turn.state
    jungles = JUNGLES & state.having(VC_GUERRILLAS, 2) & state.having(US_TROOPS | US_BASES)
    # One that has only a Troop or only a Base will do if none has both (5.1.3).
    jungles = jungles & state.having(US_TROOPS) & state.having(US_BASES) or jungles
    purpose = HIT_ENEMY.named("", "In which Jungle does the US take losses?")
    for space in turn.choose_spaces(1, jungles, purpose):
        state.kill(some(1, US_TROOPS) + some(1, US_BASES), space)


def masher_targets(turn: EventTurn) -> Spaces:
    return turn.open_to(Sweep, terms(among=EVERYWHERE & ~JUNGLES, as_us=ARVN_TROOPS))


def masher_attack(turn: EventTurn, space: Space) -> None:
    grant = terms(among=1 << space, as_us=ARVN_TROOPS, required=True)
    turn.free(Sweep, grant)
    turn.free(Assault, grant)


def masher_march(turn: EventTurn) -> Spaces:
    """Returns the destinations."""
    return turn.free(March, terms(spaces=3, movers=GUERRILLAS), "masher_march").destinations


@unshaded(
    99,
    "One COIN faction Sweeps and then Assaults a space outside the Jungle, with ARVN Troops counting as US.",
)
def masher_white_wing(turn: EventTurn) -> None:
    actor = turn.choose_faction((US, ARVN), "Which faction Sweeps and Assaults?")
    for space in actor.choose_spaces(1, masher_targets(actor), Purpose("target", "Sweep and Assault where?")):
        masher_attack(actor, space)


@shaded(
    99,
    "One Insurgent faction's Guerrillas get three March destinations, and Ambush there, hidden or not.",
)
def masher_white_wing_shaded(turn: EventTurn) -> None:
    actor = turn.choose_faction((NVA, VC), "Which faction Marches and Ambushes?")
    actor.free(Ambush, terms(spaces=3, among=masher_march(actor), even_if_active=True, required=True))


@unshaded(100, "US Troops clear one Lowland of VC, or of NVA Guerrillas and Bases. Tunnels are safe.")
def rach_ba_rai(turn: EventTurn) -> None:
    state = turn.state
    victims = {VC: turn.removable(VC_PIECES), NVA: turn.removable(NVA_GUERRILLAS | NVA_BASES)}
    kinds = victims[VC] | victims[NVA]
    lowlands = LOWLANDS & state.having(US_TROOPS) & state.having(kinds)
    purpose = HIT_ENEMY.named("", "Which Lowland is cleared?")
    space = turn.seat.space(lowlands, purpose, optional=not lowlands & state.having(kinds & ~TUNNELS))
    if space is not None:
        options = {faction: faction.upper() for faction in victims if state.count(victims[faction], space)}
        faction = turn.seat.option(options, Purpose("victim", "Whose pieces are removed?"), at=space)
        turn.remove_from(space, UNLIMITED, victims[faction], at_least_one=True)


@shaded(100, "One Lowland that holds VC loses as many COIN cubes as a die shows, and gains a VC piece.")
def rach_ba_rai_shaded(turn: EventTurn) -> None:
    state = turn.state
    purpose = HIT_ENEMY.named("river", "Which Lowland loses cubes and gains a VC piece?")
    lowlands = LOWLANDS & state.having(VC_PIECES)
    lowlands &= state.having(COIN_CUBES) | turn.could_place(VC_PIECES, lowlands)
    for space in turn.choose_spaces(1, lowlands, purpose):
        if cubes := state.count(COIN_CUBES, space):
            turn.remove_from(
                space, turn.roll("Cubes to remove") if cubes > 1 else 1, COIN_CUBES, to=CASUALTIES
            )
        turn.place_in(space, 1, VC_PIECES, name="recruit")
