"""Events 51 to 60."""

from emptychair.core.groups import some
from emptychair.core.spaces import ANY_SPACE, each
from emptychair.games.fitl.board.cards import CARDS
from emptychair.games.fitl.board.pieces import (
    ARVN,
    ARVN_BASES,
    ARVN_POLICE,
    ARVN_TROOPS,
    COIN_BASES,
    COIN_CUBES,
    GUERRILLAS,
    INSURGENT_FORCES,
    NVA,
    NVA_PIECES,
    NVA_PLAIN_BASES,
    NVA_TROOPS,
    US,
    US_BASES,
    US_PIECES,
    US_TROOPS,
    VC,
)
from emptychair.games.fitl.board.spaces import (
    AVAILABLE,
    CAMBODIA,
    CASUALTIES,
    CITIES,
    LAOS,
    LAOS_CAMBODIA,
    LOCS,
    NORTH_VIETNAM,
    OUT_OF_PLAY,
    PROVINCES,
    SAIGON,
    SOUTH,
)
from emptychair.games.fitl.board.state import State
from emptychair.games.fitl.events.cards_001_010 import SHADED_MIGS, UNSHADED_TOP_GUN
from emptychair.games.fitl.events.registry import shaded, unshaded
from emptychair.games.fitl.events.toolkit import ABROAD, EventTurn, terms, within_one
from emptychair.games.fitl.operations.attack import Attack
from emptychair.games.fitl.operations.march import March
from emptychair.games.fitl.operations.rally import Rally
from emptychair.games.fitl.operations.terror import Terror
from emptychair.games.fitl.specials.ambush import Ambush
from emptychair.games.fitl.specials.bombard import Bombard
from emptychair.games.fitl.specials.infiltrate import Infiltrate
from emptychair.rules.cards import SHADED, UNSHADED
from emptychair.rules.purposes import EVENT_HIT, GIVE_UP, HIT_ENEMY, PLACE_BASES, Purpose

_US_CAPABILITIES = (4, 8, 11, 13, 14, 18, 19, 20, 28)


def us_capabilities(state: State, side: str) -> list[int]:
    """The cards of the US capabilities that are in play on this side."""
    return [card for card in _US_CAPABILITIES if (card, side) in state.lasting]


def _flip_us_capability(turn: EventTurn, side: str, new_side: str) -> None:
    if titles := {str(card): CARDS[card].title for card in us_capabilities(turn.state, side)}:
        card = int(turn.option(titles, "capability", f"Which capability turns {new_side}?"))
        effects = turn.state.lasting
        turn.state.set_lasting(tuple((card, new_side) if old == (card, side) else old for old in effects))
        if (card, new_side) == UNSHADED_TOP_GUN:
            turn.end_lasting(SHADED_MIGS)


def _add_die_of_nva_resources(turn: EventTurn) -> None:
    if turn.state.is_tracked("nva_resources"):
        turn.state.add_resources(NVA, turn.roll("NVA Resources to add"))


@unshaded(51, "The Insurgents lose six of their Troops and Guerrillas abroad.")
def supply_battalion(turn: EventTurn) -> None:
    turn.remove(6, INSURGENT_FORCES, ABROAD)


@shaded(51, "A die says how many Resources NVA gains, on top of two Trail levels.")
def supply_battalion_shaded(turn: EventTurn) -> None:
    turn.state.add("trail", 2)
    _add_die_of_nva_resources(turn)


@unshaded(52, "One of the US's capabilities that worked against it now works for it.")
def rand(turn: EventTurn) -> None:
    _flip_us_capability(turn, SHADED, UNSHADED)


@shaded(52, "One of the US's capabilities that worked for it now works against it.")
def rand_shaded(turn: EventTurn) -> None:
    _flip_us_capability(turn, UNSHADED, SHADED)


@unshaded(
    53,
    "As many as three spaces in the South lose a pair of NVA Troops. "
    "Whoever plays this can act on the next card too.",
)
def sappers(turn: EventTurn) -> None:
    purpose = HIT_ENEMY.named("", "Which space loses two NVA Troops?")
    for space in turn.choose_spaces(3, SOUTH & turn.state.having(NVA_TROOPS), purpose, up_to=True):
        turn.remove_from(space, 2, NVA_TROOPS)
    turn.stay_eligible()


@shaded(53, "In the Provinces, the US may lose a Base and ARVN as many as two.")
def sappers_shaded(turn: EventTurn) -> None:
    state = turn.state
    purpose = HIT_ENEMY.named("us_base", "Which Province loses a US Base?")
    us_base = turn.seat.space(PROVINCES & state.having(US_BASES), purpose, optional=True)
    # The Bases fall together, so the US's still counts while ARVN's are chosen.
    purpose = EVENT_HIT.named("", "Which Province loses an ARVN Base?")
    for _ in range(2):
        space = turn.seat.space(
            PROVINCES & state.having(ARVN_BASES), purpose, optional=True, kinds=ARVN_BASES
        )
        if space is None:
            break
        state.remove(some(1, ARVN_BASES), space)
    if us_base is not None:
        state.kill(some(1, US_BASES), us_base)


@unshaded(
    54, "Two US Troops recover from Casualties. NVA sits out the next card, and the US becomes eligible."
)
def son_tay(turn: EventTurn) -> None:
    turn.state.move(some(2, US_TROOPS), CASUALTIES, AVAILABLE)
    turn.make_ineligible(NVA)
    turn.make_eligible(US)


@shaded(54, "The US sits out the next card, and loses two pieces from Casualties to Out of Play.")
def son_tay_shaded(turn: EventTurn) -> None:
    turn.change_box(2, US_PIECES, CASUALTIES, OUT_OF_PLAY)
    turn.make_ineligible(US)


@unshaded(55, "The Trail drops 2. NVA gives up four pieces in Laos and four more in Cambodia.")
def trucks(turn: EventTurn) -> None:
    turn.state.add("trail", -2)
    turn.by(NVA).remove(4, NVA_PIECES, LAOS)
    turn.by(NVA).remove(4, NVA_PIECES, CAMBODIA)


@shaded(
    55,
    "Each Trail level pays both Insurgents 2 Resources. NVA may rearrange its Bases in Laos and Cambodia.",
)
def trucks_shaded(turn: EventTurn) -> None:
    seat, state = turn.play.seat(NVA), turn.state
    for faction in (NVA, VC):
        state.add_resources(faction, 2 * state.trail)
    leaving = GIVE_UP.named("base_from", "Move a Base out of which space?")
    for _ in range(state.on_map(NVA_PLAIN_BASES, LAOS_CAMBODIA)):
        room = LAOS_CAMBODIA & state.with_room_for_base()
        # A Base needs room in some space other than its own.
        origins = (
            state.having(NVA_PLAIN_BASES) & LAOS_CAMBODIA & (ANY_SPACE if room.bit_count() > 1 else ~room)
        )
        origin = seat.space(origins, leaving, optional=True) if room else None
        if origin is None:
            return
        destination = seat.space(room & ~(1 << origin), PLACE_BASES, at=origin)
        assert destination is not None
        state.move(some(1, NVA_PLAIN_BASES), origin, destination)


@unshaded(56, "Three spaces each trade a pair of Guerrillas for a single NVA Troop.")
def vo_nguyen_giap(turn: EventTurn) -> None:
    state = turn.state
    purpose = HIT_ENEMY.named("", "Where do two Guerrillas become an NVA Troop?")
    pairs, is_short = state.having(GUERRILLAS, 2), state.available(NVA_TROOPS) < 3
    # A lone Guerrilla will do only once no space with two is left (5.1.3).
    for number, spaces in ((3, pairs), (3 - pairs.bit_count(), state.having(GUERRILLAS) & ~pairs)):
        for space in turn.choose_spaces(number, spaces, purpose, order_matters=is_short):
            turn.remove_from(space, 2, GUERRILLAS)
            turn.place_in(space, 1, NVA_TROOPS)


@shaded(
    56, "NVA gets a March with three destinations, and may follow it with one action in each, all at no cost."
)
def vo_nguyen_giap_shaded(turn: EventTurn) -> None:
    nva = turn.by(NVA)
    entered = nva.free(March, terms(spaces=3)).selected
    actions = (Rally, March, Attack, Terror, Infiltrate, Bombard, Ambush)
    for space in nva.choose_spaces(
        3, entered, Purpose("follow_up_in", "Which destination gets its free action next?"), up_to=True
    ):
        nva.free_one_of(actions, terms(spaces=1, among=1 << space), "follow_up", at=space, optional=True)


@unshaded(57, "Two US pieces recover from Casualties.")
def international_unrest(turn: EventTurn) -> None:
    turn.change_box(2, US_PIECES, CASUALTIES, AVAILABLE)


@shaded(57, "A die says how many Resources NVA gains. Out of Play claims two US Troops that were Available.")
def international_unrest_shaded(turn: EventTurn) -> None:
    turn.state.move(some(2, US_TROOPS), AVAILABLE, OUT_OF_PLAY)
    _add_die_of_nva_resources(turn)


@unshaded(58, "Between Laos and North Vietnam, NVA gives up six pieces.")
def pathet_lao(turn: EventTurn) -> None:
    turn.by(NVA).remove(6, NVA_PIECES, LAOS | 1 << NORTH_VIETNAM)


@shaded(58, "COIN cubes must leave Laos for the South. With none to leave, the Trail rises 2.")
def pathet_lao_shaded(turn: EventTurn) -> None:
    state = turn.state
    origins = LAOS & state.having(COIN_CUBES)
    if not origins:
        state.add("trail", 2)
    # Control stands as it was until every cube has moved (6.4.2).
    redeployments = (
        (US, US_TROOPS, SOUTH),
        (ARVN, ARVN_TROOPS, CITIES & ~state.nva_control | state.having(COIN_BASES) | 1 << SAIGON),
        (ARVN, ARVN_POLICE, LOCS | state.coin_control),
    )
    for faction, cubes, destinations in redeployments:
        for origin in each(origins):
            turn.by(faction).place(state.count(cubes, origin), cubes, destinations & SOUTH, source=origin)


@unshaded(59, "One space at or beside a COIN Base loses three NVA pieces. Tunnels are safe.")
def plei_mei(turn: EventTurn) -> None:
    purpose = HIT_ENEMY.named("target", "Which space loses three NVA pieces?")
    turn.remove_from_one(3, NVA_PIECES, within_one(turn.state.having(COIN_BASES)), purpose)


@shaded(59, "NVA's pieces abroad get a March. One Attack or Ambush follows, all at no cost.")
def plei_mei_shaded(turn: EventTurn) -> None:
    nva = turn.by(NVA)
    nva.free(March, terms(origins=ABROAD))
    nva.free_one_of((Attack, Ambush), terms(spaces=1, even_if_active=True, required=True), "strike")


@unshaded(60, "The US gets three pieces back from Out of Play, as Available.")
def war_photographer(turn: EventTurn) -> None:
    turn.change_box(3, US_PIECES, OUT_OF_PLAY, AVAILABLE)


@shaded(
    60, "NVA gains 6 Resources and as many Troops abroad. If it plays this, it can act on the next card too."
)
def war_photographer_shaded(turn: EventTurn) -> None:
    turn.by(NVA).place(6, NVA_TROOPS, ABROAD)
    turn.state.add_resources(NVA, 6)
    if turn.faction == NVA:
        turn.stay_eligible()
