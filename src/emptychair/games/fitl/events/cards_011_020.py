"""Events 11 to 20."""

from emptychair.games.fitl.board.pieces import (
    ARVN_POLICE,
    COIN_BASES,
    COIN_TROOPS,
    NVA_ACTIVE,
    NVA_BASES,
    UNDERGROUND_GUERRILLAS,
)
from emptychair.games.fitl.board.spaces import CASUALTIES, EVERYWHERE
from emptychair.games.fitl.events.registry import capability, shaded, unshaded
from emptychair.games.fitl.events.toolkit import ABROAD, EventTurn
from emptychair.rules.board import ACTIVE_OPPOSITION
from emptychair.rules.purposes import HIT_ENEMY, PLACE_FORCES

capability(
    11,
    "Capability: once in each US Assault, a Base without a Tunnel can fall ahead of its defenders.",
    "Capability: a US Assault is held to two spaces.",
)


@unshaded(12, "No Guerrilla abroad stays Underground, and NVA loses one Base there. Tunnels are safe.")
def capt_buck_adams(turn: EventTurn) -> None:
    turn.state.flip_all(UNDERGROUND_GUERRILLAS, ABROAD)
    turn.remove(1, NVA_BASES, ABROAD)


@shaded(12, "NVA gains a Base in a space abroad that it controls, and three of its Guerrillas hide.")
def capt_buck_adams_shaded(turn: EventTurn) -> None:
    turn.place(1, NVA_BASES, turn.state.nva_control & ABROAD)
    turn.flip(
        3, NVA_ACTIVE, EVERYWHERE, PLACE_FORCES.named("hide", "Where do NVA Guerrillas go Underground?")
    )


capability(
    13,
    "Capability: a Sweep also takes one exposed enemy piece in each of two spaces.",
    "Capability: wherever the US Assaults, it has an even chance of losing a Troop.",
)

capability(
    14,
    "Capability: a US Assault scores two more hits in each of two spaces, Lowlands excepted.",
    "Capability: a Patrol costs as many as two of the cubes that moved, which NVA picks.",
)

unshaded(15, "Momentum: the next Commitment sends every fallen US Troop to Available.")(
    EventTurn.start_lasting
)


@shaded(15, "Whoever plays this can act on the next card too. Momentum: Air Lift is banned.")
def medevac_shaded(turn: EventTurn) -> None:
    turn.stay_eligible()
    turn.start_lasting()


@unshaded(16, "Aid rises 10. Momentum: in the coming Coup, the price of Pacifying falls to 1.")
def blowtorch_komer(turn: EventTurn) -> None:
    turn.state.add("aid", 10)
    turn.start_lasting()


@shaded(16, "Aid drops 10, and Opposition gains a level where Police stand beside COIN Troops.")
def blowtorch_komer_shaded(turn: EventTurn) -> None:
    state = turn.state
    state.add("aid", -10)
    turn.shift(1, state.having(COIN_TROOPS) & state.having(ARVN_POLICE), ACTIVE_OPPOSITION)


@unshaded(
    17,
    "Whoever plays this can act on the next card too. "
    "Momentum: Ambush is banned, and a group that is seen Marching loses a Guerrilla.",
)
def claymores(turn: EventTurn) -> None:
    turn.stay_eligible()
    turn.start_lasting()


@shaded(17, "An Underground Guerrilla is spent to destroy a COIN Base in its space.")
def claymores_shaded(turn: EventTurn) -> None:
    targets = turn.state.having(COIN_BASES) & turn.state.having(UNDERGROUND_GUERRILLAS)
    for space in turn.choose_spaces(1, targets, HIT_ENEMY.named("", "Where is a COIN Base destroyed?")):
        turn.remove_from(space, 1, COIN_BASES, to=CASUALTIES)
        turn.remove_from(space, 1, UNDERGROUND_GUERRILLAS, name="guerrilla")


capability(
    18,
    "Capability: each US Train also brings one Police to some space that has US Troops.",
    "Capability: a US Sweep is held to two spaces.",
)

capability(
    19,
    "Capability: a US Train gets a second space to Pacify.",
    "Capability: Active Support is out of reach when a US Train Pacifies.",
)

capability(
    20,
    "Capability: an Air Strike costs no Support where it takes a single piece.",
    "Capability: two pieces are the most that a whole Air Strike can take.",
)
