"""What the four Pivotal Events do, once played."""

from emptychair.core.groups import count, size, some
from emptychair.core.spaces import Space, Spaces, each, set_of
from emptychair.games.fitl.actions.base import PLACE_TERROR
from emptychair.games.fitl.actions.combat import COIN_LAYERS, hit
from emptychair.games.fitl.actions.relocation import Relocation
from emptychair.games.fitl.board.pieces import (
    ARVN,
    ARVN_CUBES,
    ARVN_PIECES,
    COIN_PIECES,
    GUERRILLAS,
    NVA,
    NVA_ACTIVE,
    NVA_BASES,
    NVA_TROOPS,
    UNDERGROUND_GUERRILLAS,
    US,
    US_BASES,
    US_PIECES,
    US_TROOPS,
    VC,
    VC_ACTIVE,
    VC_BASES,
    VC_GUERRILLAS,
    VC_PLAIN_BASES,
    VC_UNDERGROUND,
)
from emptychair.games.fitl.board.spaces import (
    ADJACENT,
    AVAILABLE,
    CASUALTIES,
    CITIES,
    EVERYWHERE,
    LOCS,
    NAMES,
    OUT_OF_PLAY,
)
from emptychair.games.fitl.events.registry import unshaded
from emptychair.games.fitl.events.toolkit import EventTurn, terms
from emptychair.games.fitl.operations.attack import Attack
from emptychair.games.fitl.operations.march import March
from emptychair.games.fitl.operations.terror import terrorize
from emptychair.rules.menu import DeedText, MovementMenu
from emptychair.rules.purposes import PLACE_BASES


class _Advance(Relocation):
    """Any number of pieces, each across one border."""

    title = "Move Troops on from LoCs"

    def routes(self) -> tuple[Spaces, ...]:
        return ADJACENT


class _AdvanceMenu(MovementMenu[_Advance], of=_Advance):
    deeds = {"move": DeedText("Move pieces here", "NVA Troops on a LoC beside it that have not moved on yet")}


@unshaded(
    121,
    "The US picks three Casualties to recover. NVA misses the next card, and loses half its purse "
    "and two Bases of its choice.",
)
def linebacker_ii(turn: EventTurn) -> None:
    turn.by(NVA).remove(2, NVA_BASES, EVERYWHERE)
    turn.halve("nva_resources")
    turn.make_ineligible(NVA)
    turn.by(US).change_box(3, US_PIECES, CASUALTIES, AVAILABLE, name="recover")


@unshaded(
    122,
    "NVA Marches at no cost, its Troops on clear LoCs get a further step, and its Troops Attack everywhere.",
)
def easter_offensive(turn: EventTurn) -> None:
    nva, state = turn.by(NVA), turn.state
    nva.free(March)
    if roads := LOCS & state.having(NVA_TROOPS) & ~state.having(COIN_PIECES):
        nva.free(_Advance, terms(origins=roads, movers=NVA_TROOPS))
    nva.free(Attack, terms(movers=NVA_TROOPS, required=True))


@unshaded(
    123,
    "Out of Play gives back every ARVN piece, and four cubes go where ARVN likes. Aid and its "
    "Resources each rise 12.",
)
def vietnamization(turn: EventTurn) -> None:
    state = turn.state
    state.add_resources(ARVN, 12)
    state.add("aid", 12)
    state.move(state.pieces[OUT_OF_PLAY] & ARVN_PIECES, OUT_OF_PLAY, AVAILABLE)
    turn.place(4, ARVN_CUBES, EVERYWHERE)


@unshaded(
    124, "VC Terror strikes wherever it can, Cities gain six VC pieces, and all Guerrillas Attack together."
)
def tet_offensive(turn: EventTurn) -> None:
    vc, state = turn.by(VC), turn.state
    _terror_everywhere(vc)
    _rise_in_cities(vc, 6)
    for space in each(state.having(GUERRILLAS) & state.having(COIN_PIECES)):
        _joint_attack(vc, space)


def _terror_everywhere(vc: EventTurn) -> None:
    state = vc.state
    spaces = state.having(VC_UNDERGROUND)
    unmarked = state.where(lambda space: not state.terror[space], spaces)
    purpose = PLACE_TERROR.named("", "Terror markers will run out. Which space gets one?")
    marked = set_of(vc.choose_spaces(state.terror_markers_left(), unmarked, purpose))
    for space in (*each(marked), *each(spaces & ~marked)):
        terrorize(vc.seat, space)


def _rise_in_cities(vc: EventTurn, left: int) -> None:
    state, seat = vc.state, vc.seat
    sites = CITIES
    while left and seat.supply(VC_PLAIN_BASES):
        purpose = PLACE_BASES.named(
            "", f"Which City gains a Base? ({left} to place, and the rest will be Guerrillas)"
        )
        optional = size(seat.supply(VC_UNDERGROUND)) >= left or not state.available(VC_BASES)
        city = seat.space(sites & state.with_room_for_base(), purpose, optional=optional)
        if city is None:
            break
        if seat.place(some(1, VC_PLAIN_BASES), city):
            left -= 1 + size(vc.place_in(city, left - 1, VC_GUERRILLAS, up_to=True, name="guards"))
        else:
            sites &= ~(1 << city)
    vc.place(left, VC_GUERRILLAS, CITIES)


def _joint_attack(vc: EventTurn, space: Space) -> None:
    """An Attack (3.3.3) by both Insurgents' Guerrillas, in which VC bears the losses first."""
    state = vc.state
    state.flip_all(UNDERGROUND_GUERRILLAS, 1 << space)
    guerrillas = state.count(GUERRILLAS, space)
    if guerrillas < 6 and vc.roll(f"Attack in {NAMES[space]} succeeds on {guerrillas} or less") > guerrillas:
        return
    most = min(2, state.count(COIN_PIECES, space))
    hits = vc.number(1, most, "attack_hits", "Remove how many enemy pieces?", space)
    fallen = hit(vc.seat, space, hits, COIN_LAYERS)
    losses = count(fallen, US_TROOPS | US_BASES)
    losses -= size(state.remove(some(losses, VC_ACTIVE), space))
    state.remove(some(losses, NVA_ACTIVE), space)
