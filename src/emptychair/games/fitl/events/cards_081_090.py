"""Events 81 to 90."""

from emptychair.core.groups import NOBODY, Group, kinds_in, some, without
from emptychair.core.spaces import NO_SPACES, Space, Spaces, each
from emptychair.games.fitl.board.pieces import (
    ACTIVE,
    ARVN,
    ARVN_CUBES,
    ARVN_PIECES,
    ARVN_POLICE,
    ARVN_TROOPS,
    BASES,
    NVA_PIECES,
    PIECES_OF,
    SPECIAL_FORCES,
    UNDERGROUND_GUERRILLAS,
    US,
    US_TROOPS,
    VC_GUERRILLAS,
    VC_PIECES,
    VC_UNDERGROUND,
    boxed,
)
from emptychair.games.fitl.board.spaces import (
    ADJACENT,
    AVAILABLE,
    CITIES,
    HIGHLANDS,
    HUE,
    NAMES,
    OPEN_TO_COIN,
    OUT_OF_PLAY,
    PLACE_IDS,
    PROVINCES,
    SAIGON,
    SOUTH,
    next_to,
)
from emptychair.games.fitl.board.state import TRACKS
from emptychair.games.fitl.coup.redeploy import redeploy_arvn_troops
from emptychair.games.fitl.events.registry import capability, shaded, unshaded
from emptychair.games.fitl.events.toolkit import EventTurn
from emptychair.rules.board import (
    ACTIVE_OPPOSITION,
    ACTIVE_SUPPORT,
    NEUTRAL,
    PASSIVE_OPPOSITION,
    PASSIVE_SUPPORT,
)
from emptychair.rules.purposes import GIVE_UP, HIT_ENEMY, PLACE, PLACE_BASES, PLACE_FORCES

_MILITIA = SPECIAL_FORCES | ARVN_POLICE
_ARVN_TO_PLACE = ARVN_PIECES & ~ACTIVE
_TWO_FROM_HUE = next_to(ADJACENT[HUE]) | ADJACENT[HUE]
_THREE_FROM_HUE = next_to(_TWO_FROM_HUE)


def _site_for(turn: EventTurn, piece: Group, among: Spaces) -> Space | None:
    purpose = PLACE_BASES if piece & BASES else PLACE_FORCES
    spaces = among & turn.state.with_room_for_base() if piece & BASES else among
    return turn.seat.space(spaces, purpose.named("site", "Where does that piece go?")) if piece else None


@unshaded(81, "A die says how many VC Guerrillas in the South turn into Police or Special Forces.")
def cidg(turn: EventTurn) -> None:
    if turn.state.having(VC_GUERRILLAS) & SOUTH:
        purpose = HIT_ENEMY.named("", "Where does a VC Guerrilla change sides?")
        turn.replace(turn.roll("Guerrillas to replace"), VC_GUERRILLAS, _MILITIA, SOUTH, purpose)


@shaded(81, "One Highland loses its Police and Special Forces, and gains two VC Guerrillas.")
def cidg_shaded(turn: EventTurn) -> None:
    state = turn.state
    purpose = HIT_ENEMY.named("", "Which Highland loses its Police, Rangers and Irregulars?")
    for space in turn.choose_spaces(1, HIGHLANDS & state.having(_MILITIA), purpose):
        state.remove(state.pieces[space] & _MILITIA, space)
        turn.place_in(space, 2, VC_GUERRILLAS)


@unshaded(
    82, "Out of Play gives back three US or six ARVN pieces at most, or COIN takes 9 Aid and 9 Resources."
)
def domino_theory(turn: EventTurn) -> None:
    state, limits = turn.state, {US: 3, ARVN: 6}
    options = {
        faction: f"Make as many as {most} {faction.upper()} pieces Available"
        for faction, most in limits.items()
        if state.count(PIECES_OF[faction], OUT_OF_PLAY)
    }
    choice = turn.option(options | {"funds": "Raise Aid and ARVN Resources by 9"})
    if choice == "funds":
        state.add_resources(ARVN, 9)
        state.add("aid", 9)
    else:
        turn.change_box(limits[choice], PIECES_OF[choice], OUT_OF_PLAY, AVAILABLE, up_to=True, name="return")


@shaded(82, "Aid drops 9, and Out of Play claims three US Troops from Available.")
def domino_theory_shaded(turn: EventTurn) -> None:
    turn.state.move(some(3, US_TROOPS), AVAILABLE, OUT_OF_PLAY)
    turn.state.add("aid", -9)


@unshaded(83, "Support goes from Passive to Active in three spaces, and Aid rises 10.")
def election(turn: EventTurn) -> None:
    state = turn.state
    turn.shift(3, state.where(lambda space: state.support[space] == PASSIVE_SUPPORT), ACTIVE_SUPPORT)
    state.add("aid", 10)


@shaded(83, "Opposition gains a level in two Cities, and Aid drops 15.")
def election_shaded(turn: EventTurn) -> None:
    turn.shift(2, CITIES, ACTIVE_OPPOSITION)
    turn.state.add("aid", -15)


@unshaded(84, "Wherever NVA stands in the South, ARVN gains a cube of each kind.")
def to_quoc(turn: EventTurn) -> None:
    spaces = SOUTH & turn.state.having(NVA_PIECES)
    turn.place_each(1, ARVN_TROOPS, spaces, PLACE_FORCES.named("each", "Which space gets an ARVN Troop?"))
    turn.place_each(1, ARVN_POLICE, spaces, PLACE_FORCES.named("each", "Which space gets a Police?"))


@shaded(84, "Every third ARVN cube in a space deserts. Three of those spaces gain a VC Guerrilla.")
def to_quoc_shaded(turn: EventTurn) -> None:
    state = turn.state
    spaces = state.having(ARVN_CUBES, 3)
    for space in each(spaces):
        turn.by(ARVN).remove_from(space, state.count(ARVN_CUBES, space) // 3, ARVN_CUBES)
    turn.place_each(
        1, VC_UNDERGROUND, spaces, PLACE_FORCES.named("each", "Which space gets a VC Guerrilla?"), spaces=3
    )


@unshaded(85, "Support gains a level in three spaces under COIN Control.")
def usaid(turn: EventTurn) -> None:
    turn.shift(3, turn.state.coin_control, ACTIVE_SUPPORT)


@shaded(85, "The executing faction may move Patronage, Aid and ARVN Resources 2 either way, one by one.")
def usaid_shaded(turn: EventTurn) -> None:
    options = {"raise": "Raise it by 2", "lower": "Lower it by 2", "leave": "Leave it"}
    for track in filter(turn.state.is_tracked, ("arvn_resources", "aid", "patronage")):
        choice = turn.option(options, prompt=f"What happens to {TRACKS[track]}?")
        turn.state.add(track, {"raise": 2, "lower": -2, "leave": 0}[choice])


capability(
    86,
    "Capability: each Govern can take Patronage from one space at no cost in Support.",
    "Capability: ARVN is held to a single space when it Governs, or Pacifies in a Coup.",
)


@unshaded(
    87, "Three ARVN pieces arrive at most three steps from Hue, and Support gains a level where they do."
)
def nguyen_chanh_thi(turn: EventTurn) -> None:
    state, seat, among, used = turn.state, turn.seat, _THREE_FROM_HUE & OPEN_TO_COIN, NO_SPACES
    kinds, left = _ARVN_TO_PLACE, 3
    while left:
        is_owed = turn.fitting(state.pieces[AVAILABLE] & kinds, among) != 0
        purpose = PLACE.named("", f"{left} to place. Which piece is next?")
        piece = seat.pieces(turn.fitting(seat.supply(kinds), among), 1, purpose, least=int(is_owed))
        space = _site_for(turn, piece, among)
        if space is None:
            break
        if seat.place(piece, space):
            left -= 1
            used |= 1 << space
        else:
            # A piece that was asked for and then left on the map is not one of the three (5.1.3).
            kinds &= ~kinds_in(piece)
    for space in each(used):
        state.shift(space, 1)


@shaded(87, "At most two steps from Hue, two ARVN pieces turn VC. Patronage moves 4 either way.")
def nguyen_chanh_thi_shaded(turn: EventTurn) -> None:
    state = turn.state
    purpose = HIT_ENEMY if ARVN_PIECES & turn.enemies() else GIVE_UP
    purpose = purpose.named("", "Where does an ARVN piece turn VC?")
    turn.replace(2, ARVN_PIECES, VC_PIECES, _TWO_FROM_HUE, purpose, name="defector")
    choice = turn.option(
        {"raise": "Raise it by 4", "lower": "Lower it by 4"}, prompt="What happens to Patronage?"
    )
    state.add("patronage", 4 if choice == "raise" else -4)


@unshaded(88, "Support gains a level in Saigon, and Patronage rises 5.")
def phan_quang_dan(turn: EventTurn) -> None:
    turn.state.shift(SAIGON, 1)
    turn.state.add("patronage", 5)


@shaded(88, "ARVN loses 5 Patronage and its turn on the next card, while Saigon takes a step to Neutral.")
def phan_quang_dan_shaded(turn: EventTurn) -> None:
    turn.shift_in(SAIGON, NEUTRAL)
    turn.state.add("patronage", -5)
    turn.make_ineligible(ARVN)


@unshaded(89, "Saigon takes a step to Passive Support, from either side, and Patronage rises 6.")
def tam_chau(turn: EventTurn) -> None:
    turn.shift_in(SAIGON, PASSIVE_SUPPORT)
    turn.state.add("patronage", 6)


@shaded(89, "Saigon gains a VC piece and takes a step to Passive Opposition. Patronage drops 6.")
def tam_chau_shaded(turn: EventTurn) -> None:
    turn.place_in(SAIGON, 1, VC_PIECES)
    turn.shift_in(SAIGON, PASSIVE_OPPOSITION)
    turn.state.add("patronage", -6)


@unshaded(90, "Spaces under COIN Control gain two ARVN pieces, drawn from Available, Out of Play or the map.")
def walt_rostow(turn: EventTurn) -> None:
    state, seat = turn.state, turn.seat
    moved: dict[int, Group] = {}

    def pool(place: Space) -> Group:
        here = without(state.pieces[place] & ARVN_PIECES, moved.get(place, NOBODY))
        targets = state.coin_control & ~(1 << place)
        return turn.fitting(here, targets)

    for left in (2, 1):
        boxes = {PLACE_IDS[box]: box for box in (AVAILABLE, OUT_OF_PLAY) if pool(box)}
        options = {id: NAMES[box] for id, box in boxes.items()}
        options |= {"map": "A space on the map"} if state.where(pool) else {}
        if not options:
            return
        source = turn.option(options, "source", f"{left} to place. Where does the next piece come from?")
        purpose = GIVE_UP.named("", "Which space does the ARVN piece leave?")
        origin = boxes.get(source) or seat.space(state.where(pool), purpose, kinds=ARVN_PIECES)
        assert origin is not None
        piece = seat.pieces(pool(origin), 1, PLACE, at=origin)
        space = _site_for(turn, piece, state.coin_control & ~(1 << origin))
        assert space is not None
        if origin < AVAILABLE:
            # It is placed anew, so a Ranger goes Underground.
            piece, origin = boxed(state.remove(piece, origin)), AVAILABLE
        moved[space] = state.move(piece, origin, space)


@shaded(90, "Provinces that hold ARVN gain a Guerrilla each. Then all ARVN Troops fall back to the Cities.")
def walt_rostow_shaded(turn: EventTurn) -> None:
    provinces = PROVINCES & turn.state.having(ARVN_PIECES)
    turn.place_each(
        1,
        UNDERGROUND_GUERRILLAS,
        provinces,
        PLACE_FORCES.named("each", "Which Province gets a Guerrilla next?"),
    )
    redeploy_arvn_troops(turn.play, ignoring_bases=True)
