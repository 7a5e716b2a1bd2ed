"""Events 41 to 50."""

from emptychair.core.groups import some
from emptychair.games.fitl.actions.base import PLACE_TROOPS, Grant, Turn
from emptychair.games.fitl.actions.combat import would_hurt
from emptychair.games.fitl.board.pieces import (
    ARVN,
    ARVN_PIECES,
    ARVN_TROOPS,
    COIN_BASES,
    COIN_CUBES,
    GUERRILLAS,
    NVA,
    NVA_PIECES,
    NVA_TROOPS,
    PIECES_OF,
    US,
    US_TROOPS,
    VC,
)
from emptychair.games.fitl.board.spaces import (
    AVAILABLE,
    CASUALTIES,
    EVERYWHERE,
    NORTH_VIETNAM,
    OPEN_TO_COIN,
    OUT_OF_PLAY,
    PROVINCES,
    SOUTH,
)
from emptychair.games.fitl.board.state import track_limit
from emptychair.games.fitl.events.registry import capability, shaded, unshaded
from emptychair.games.fitl.events.toolkit import EventTurn, terms, within_one
from emptychair.games.fitl.operations.assault import Assault
from emptychair.games.fitl.operations.sweep import Sweep
from emptychair.games.fitl.specials.air_lift import AirLift
from emptychair.games.fitl.specials.bombard import Bombard
from emptychair.games.fitl.specials.infiltrate import Infiltrate
from emptychair.rules.board import ACTIVE_OPPOSITION, ACTIVE_SUPPORT, PASSIVE_SUPPORT
from emptychair.rules.purposes import HIT_ENEMY, SHIFT_OPPOSITION, SHIFT_SUPPORT

_ANY_LIMITED = Grant(spaces=1, free=True)
"""The card names no Operation, so Monsoon and momentum still rule some out (5.5)."""


@unshaded(41, "Patronage rises 2, and two more spaces have Passive Support. Momentum: Air Strike is banned.")
def bombing_pause(turn: EventTurn) -> None:
    purpose = SHIFT_SUPPORT.named("", "Which space goes to Passive Support?")
    turn.set_support(2, EVERYWHERE, PASSIVE_SUPPORT, purpose)
    turn.state.add("patronage", 2)
    turn.start_lasting()


@unshaded(42, "NVA loses 10 Resources, and a die says how many Troops it gives up.")
def chou_en_lai(turn: EventTurn) -> None:
    turn.state.add_resources(NVA, -10)
    if turn.state.having(NVA_TROOPS):
        turn.by(NVA).remove(turn.roll("Troops to remove"), NVA_TROOPS, EVERYWHERE)


@shaded(42, "Both Insurgents gain Resources: VC one for each Trail level, and NVA a flat 10.")
def chou_en_lai_shaded(turn: EventTurn) -> None:
    turn.state.add_resources(NVA, 10)
    turn.state.add_resources(VC, turn.state.trail)


@unshaded(
    43, "One COIN faction gets back two Bases from Out of Play. Aid rises 12, or ARVN gains 6 Resources."
)
def economic_aid(turn: EventTurn) -> None:
    state = turn.state
    bases = state.pieces[OUT_OF_PLAY] & COIN_BASES
    if owners := {faction: faction.upper() for faction in (US, ARVN) if bases & PIECES_OF[faction]}:
        owner = turn.option(owners, "owner", "Whose Bases become Available?")
        state.move(some(2, COIN_BASES & PIECES_OF[owner]), OUT_OF_PLAY, AVAILABLE)
    if turn.option({"aid": "12 Aid", "resources": "6 ARVN Resources"}, prompt="Add which?") == "aid":
        state.add("aid", 12)
    else:
        state.add_resources(ARVN, 6)


@shaded(43, "The Trail rises 2. Its second level may be traded for 10 NVA Resources.")
def economic_aid_shaded(turn: EventTurn) -> None:
    state = turn.state
    state.add("trail", 1)
    options = {"trail": "A second Trail level"} if state.trail < track_limit("trail") else {}
    if turn.option(options | {"resources": "10 NVA Resources"}, prompt="What else does NVA gain?") == "trail":
        state.add("trail", 1)
    else:
        state.add_resources(NVA, 10)


@unshaded(44, "One space that holds NVA is the target of a US Air Lift, Sweep and Assault, all at no cost.")
def ia_drang(turn: EventTurn) -> None:
    us, state = turn.by(US), turn.state
    purpose = HIT_ENEMY.named("target", "Where does the US Air Lift, Sweep and Assault?")
    for space in us.choose_spaces(1, state.having(NVA_PIECES) & OPEN_TO_COIN, purpose):
        there = 1 << space
        us.free(AirLift, terms(destinations=there, required=True))
        us.free(Sweep, terms(among=there, required=True))
        us.free(Assault, terms(among=there, required=True))


@shaded(
    44, "A die says how many US Troops become Casualties in and around one Province that holds NVA Troops."
)
def ia_drang_shaded(turn: EventTurn) -> None:
    state = turn.state
    provinces = PROVINCES & state.having(NVA_TROOPS) & within_one(state.having(US_TROOPS))
    purpose = HIT_ENEMY.named("province", "In and around which Province do US Troops fall?")
    for space in turn.choose_spaces(1, provinces, purpose):
        turn.remove(turn.roll("US Troops to remove"), US_TROOPS, within_one(1 << space), to=CASUALTIES)


capability(
    45,
    "Capability: wherever NVA Attacks, it loses a Troop before any hit is scored.",
    "Capability: in one space of an NVA Attack, every Troop scores a hit.",
)


@unshaded(46, "The Trail drops 2. Momentum: Infiltrate loses its second space.")
def transport_group(turn: EventTurn) -> None:
    turn.state.add("trail", -2)
    turn.start_lasting()


@shaded(46, "NVA gets an Infiltrate. Each level of the Trail then pays NVA 3 Resources and VC 2.")
def transport_group_shaded(turn: EventTurn) -> None:
    turn.by(NVA).free(Infiltrate)
    turn.state.add_resources(NVA, 3 * turn.state.trail)
    turn.state.add_resources(VC, 2 * turn.state.trail)


@unshaded(
    47, "In one space shared with NVA, each ARVN piece gains a Troop. ARVN then hits NVA wherever it can."
)
def chu_luc(turn: EventTurn) -> None:
    arvn, state = turn.by(ARVN), turn.state
    shared = turn.could_place(ARVN_TROOPS, state.having(ARVN_PIECES) & state.having(NVA_PIECES))
    for space in turn.choose_spaces(1, shared, PLACE_TROOPS.named("", "Where is ARVN doubled?")):
        turn.place_in(space, state.count(ARVN_PIECES, space), ARVN_TROOPS)
    against_nva = Turn(arvn.seat, terms(targets=NVA_PIECES))
    targets = state.where(lambda space: would_hurt(against_nva, space, state.pieces[space], ARVN))
    arvn.free(Assault, terms(among=targets, targets=NVA_PIECES, required=True))


@shaded(47, "North Vietnam and its neighbours gain as many as ten NVA Troops.")
def chu_luc_shaded(turn: EventTurn) -> None:
    turn.place(10, NVA_TROOPS, within_one(1 << NORTH_VIETNAM), up_to=True)


@unshaded(
    48, "One Province that holds a COIN Base goes to Active Support and loses as many as three Guerrillas."
)
def nam_dong(turn: EventTurn) -> None:
    state = turn.state
    changeable = state.having(GUERRILLAS) | turn.short_of(ACTIVE_SUPPORT)
    purpose = SHIFT_SUPPORT.named("", "Which Province loses Guerrillas and goes to Active Support?")
    for space in turn.choose_spaces(1, PROVINCES & state.having(COIN_BASES) & changeable, purpose):
        turn.remove_from(space, 3, GUERRILLAS, up_to=True)
        state.set_support(space, ACTIVE_SUPPORT)


@shaded(
    48, "A COIN Base guarded by fewer than three cubes falls, and its Province goes to Active Opposition."
)
def nam_dong_shaded(turn: EventTurn) -> None:
    state = turn.state
    camps = PROVINCES & state.having(COIN_BASES) & ~state.having(COIN_CUBES, 3)
    for space in turn.choose_spaces(1, camps, SHIFT_OPPOSITION.named("", "Which Province loses a Base?")):
        turn.remove_from(space, 1, COIN_BASES, to=CASUALTIES)
        state.set_support(space, ACTIVE_OPPOSITION)


@unshaded(49, "The South gains six ARVN pieces.")
def russian_arms(turn: EventTurn) -> None:
    turn.place(6, ARVN_PIECES, SOUTH)


@shaded(49, "NVA's Troops double in three spaces of its choosing, and it gets a Bombard.")
def russian_arms_shaded(turn: EventTurn) -> None:
    nva, state = turn.by(NVA), turn.state
    purpose = PLACE_TROOPS.named("", "Where are NVA Troops doubled?")
    is_short = state.available(NVA_TROOPS) < state.on_map(NVA_TROOPS)
    spaces = nva.could_place(NVA_TROOPS, state.having(NVA_TROOPS))
    for space in nva.choose_spaces(3, spaces, purpose, order_matters=is_short):
        nva.place_in(space, state.count(NVA_TROOPS, space), NVA_TROOPS)
        if not nva.seat.supply(NVA_TROOPS):
            break
    nva.free(Bombard, terms(spaces=state.rules.bombard_spaces))  # Even under Typhoon Kate


@unshaded(
    50,
    "ARVN gets two Limited Operations, after 9 Resources or the return of four US Troops to the South.",
)
def uncle_ho(turn: EventTurn) -> None:
    options = {"troops": "US Troops from Out of Play", "resources": "9 ARVN Resources"}
    prompt = "What comes before ARVN's two Limited Operations?"
    if turn.state.count(US_TROOPS, OUT_OF_PLAY) and turn.option(options, prompt=prompt) == "troops":
        turn.place(4, US_TROOPS, SOUTH, source=OUT_OF_PLAY)
    else:
        turn.state.add_resources(ARVN, 9)
    for _ in range(2):
        turn.by(ARVN).free_choice(_ANY_LIMITED)


@shaded(50, "The Insurgents share six Limited Operations at no cost. The first three are VC's.")
def uncle_ho_shaded(turn: EventTurn) -> None:
    for faction in (VC, NVA):
        for _ in range(3):
            turn.by(faction).free_choice(_ANY_LIMITED)
