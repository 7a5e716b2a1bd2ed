"""Events 1 to 10."""

from emptychair.core.groups import some
from emptychair.games.fitl.board.pieces import (
    ALL_PIECES,
    ARVN,
    INSURGENT_PIECES,
    NVA,
    NVA_PIECES,
    US,
    US_PIECES,
    US_TROOPS,
)
from emptychair.games.fitl.board.spaces import (
    AVAILABLE,
    CAMBODIA,
    CASUALTIES,
    CITIES,
    EVERYWHERE,
    LAOS_CAMBODIA,
    OUT_OF_PLAY,
    SOUTH,
)
from emptychair.games.fitl.events.registry import capability, shaded, unshaded
from emptychair.games.fitl.events.toolkit import ABROAD, EventTurn, terms
from emptychair.games.fitl.specials.air_strike import AirStrike, LentAirStrike
from emptychair.rules.cards import SHADED, UNSHADED

UNSHADED_TOP_GUN, SHADED_MIGS = (4, UNSHADED), (33, SHADED)
_SA_2S = (34, SHADED)


@unshaded(1, "The US gets an Air Strike, and six of its Out of Play pieces arrive in Cities.")
def gulf_of_tonkin(turn: EventTurn) -> None:
    us = turn.by(US)
    us.free(AirStrike)
    us.place(6, US_PIECES, CITIES, source=OUT_OF_PLAY)


@shaded(1, "The Casualties box empties into Out of Play, at a price of 1 Aid a piece.")
def gulf_of_tonkin_shaded(turn: EventTurn) -> None:
    state = turn.state
    state.add("aid", -state.count(ALL_PIECES, CASUALTIES))
    state.move(state.pieces[CASUALTIES], CASUALTIES, OUT_OF_PLAY)


@unshaded(2, "A die says how many Insurgent pieces Laos and Cambodia lose. Tunnels are safe.")
def kissinger(turn: EventTurn) -> None:
    if turn.state.having(turn.removable(INSURGENT_PIECES)) & LAOS_CAMBODIA:
        turn.remove(turn.roll("Pieces to remove"), INSURGENT_PIECES, LAOS_CAMBODIA)


@shaded(2, "Cambodia gains two NVA pieces, two US Troops go Out of Play, and Aid drops 6.")
def kissinger_shaded(turn: EventTurn) -> None:
    turn.by(NVA).place(2, NVA_PIECES, CAMBODIA)
    turn.by(US).from_boxes_else_map((CASUALTIES, AVAILABLE), 2, US_TROOPS, OUT_OF_PLAY)
    turn.state.add("aid", -6)


@unshaded(3, "NVA loses 9 Resources, and the US Pivotal Event gets easier to play.")
def peace_talks(turn: EventTurn) -> None:
    turn.state.add_resources(NVA, -9)
    turn.state.peace_talks |= US in turn.state.pivotal


@shaded(3, "NVA gains 9 Resources, and a lower Trail rises to 3.")
def peace_talks_shaded(turn: EventTurn) -> None:
    turn.state.add_resources(NVA, 9)
    turn.state.add("trail", max(0, 3 - turn.state.trail))


@unshaded(4, "Capability: striking the Trail lowers it by 2. Shaded MiGs ends.")
def top_gun(turn: EventTurn) -> None:
    turn.start_lasting()
    turn.end_lasting(SHADED_MIGS)


shaded(4, "Capability: striking the Trail works only half the time.")(EventTurn.start_lasting)


@unshaded(5, "NVA pays with shaded SA-2s if it has it, and otherwise with 9 Resources and two Trail levels.")
def wild_weasels(turn: EventTurn) -> None:
    if not turn.end_lasting(_SA_2S):
        turn.state.add("trail", -2)
        turn.state.add_resources(NVA, -9)


shaded(5, "Momentum: each Air Strike has a single target, be it one piece or the Trail.")(
    EventTurn.start_lasting
)


@unshaded(
    6,
    "The Trail drops 2, after an Air Strike of six hits abroad. Its one target needs no COIN piece.",
)
def aces(turn: EventTurn) -> None:
    grant = terms(spaces=1, among=ABROAD, hits=6, unspotted=True, may_degrade=False, required=True)
    turn.free(LentAirStrike, grant)
    turn.state.add("trail", -2)


@shaded(6, "The Trail rises 2, and the US counts two of its Available Troops as Casualties.")
def aces_shaded(turn: EventTurn) -> None:
    turn.state.move(some(2, US_TROOPS), AVAILABLE, CASUALTIES)
    turn.state.add("trail", 2)


unshaded(7, "Momentum: whenever the Trail moves, NVA loses 6 Resources.")(EventTurn.start_lasting)


@shaded(7, "ARVN loses 9 Resources. A Trail at 0 jumps to 2, and any other rises 1.")
def adsid_shaded(turn: EventTurn) -> None:
    turn.state.add("trail", max(1, 2 - turn.state.trail))
    turn.state.add_resources(ARVN, -9)


capability(
    8,
    "Capability: one Province in each Air Strike needs no COIN piece.",
    "Capability: where an Air Strike takes two or more pieces, Support suffers twice as much.",
)


@unshaded(9, "The US brings as many as three Troops back into play, or withdraws that many to Available.")
def psychedelic_cookie(turn: EventTurn) -> None:
    us, state = turn.by(US), turn.state
    options = {"return": "Bring Troops from Out of Play"} if state.count(US_TROOPS, OUT_OF_PLAY) else {}
    options |= {"withdraw": "Withdraw Troops from the map"} if state.having(US_TROOPS) else {}
    if not options:
        return
    if us.option(options, prompt="What does the US do with as many as three Troops?") == "withdraw":
        us.remove(3, US_TROOPS, EVERYWHERE, to=AVAILABLE, up_to=True)
        return
    most = min(3, state.count(US_TROOPS, OUT_OF_PLAY))
    prompt = "How many returning Troops go to Available? The rest may go to the South."
    at_home = us.number(0, most, "to_available", prompt)
    state.move(some(at_home, US_TROOPS), OUT_OF_PLAY, AVAILABLE)
    us.place(most - at_home, US_TROOPS, SOUTH, source=OUT_OF_PLAY, up_to=True)


@shaded(9, "Three US Troops of the US's choosing leave the map for Out of Play.")
def psychedelic_cookie_shaded(turn: EventTurn) -> None:
    turn.by(US).remove(3, US_TROOPS, EVERYWHERE, to=OUT_OF_PLAY)


@unshaded(10, "NVA sits out the next card, poorer by 9 Resources and two Trail levels.")
def rolling_thunder(turn: EventTurn) -> None:
    turn.state.add("trail", -2)
    turn.state.add_resources(NVA, -9)
    turn.make_ineligible(NVA)


@shaded(10, "ARVN loses 5 Resources. Momentum: Air Strike is banned.")
def rolling_thunder_shaded(turn: EventTurn) -> None:
    turn.state.add_resources(ARVN, -5)
    turn.start_lasting()
