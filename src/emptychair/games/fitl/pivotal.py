"""When a Pivotal Event may be played, and who trumps whom (2.3.8)."""

from typing import Final

from emptychair.core.grammar import counted
from emptychair.core.records import HeldCardPlayed
from emptychair.games.fitl.actions.base import Play
from emptychair.games.fitl.board.cards import CARDS, PIVOTAL_OF
from emptychair.games.fitl.board.pieces import ARVN, NVA, NVA_TROOPS, US, US_TROOPS, VC, VC_GUERRILLAS
from emptychair.games.fitl.board.spaces import SOUTH
from emptychair.games.fitl.board.state import State
from emptychair.games.fitl.events import play_event
from emptychair.rules.sequence.action import act, next_faction

LEADER_CARDS = 2
US_SCORE, US_SCORE_AT_PEACE_TALKS = 40, 25
FEW_US_TROOPS = 20
MANY_VC_GUERRILLAS = 20
PIVOT: Final = "pivotal_"
"""With a faction after it, the action of playing that faction's Pivotal Event."""
ASKED: Final = "pivotal"
"""The purpose of the question whether a player steps in with theirs."""
TRUMP_ORDER = (VC, ARVN, NVA, US)
_NEARLY = 4
_LACKING = {
    US: ("more point", "more points"),
    NVA: ("more Troop on the map", "more Troops on the map"),
    ARVN: ("US Troop fewer on the map", "US Troops fewer on the map"),
    VC: ("more Guerrilla in the South", "more Guerrillas in the South"),
}


def meets_precondition(state: State, faction: str) -> bool:
    return len(state.leaders) >= LEADER_CARDS and shortfall(state, faction) <= 0


def shortfall(state: State, faction: str) -> int:
    """How many points or pieces a faction is from its own part of the precondition."""
    if faction == US:
        return (US_SCORE_AT_PEACE_TALKS if state.peace_talks else US_SCORE) + 1 - state.score(US)
    if faction == NVA:
        return state.on_map(US_TROOPS) + 1 - state.on_map(NVA_TROOPS)
    if faction == ARVN:
        return state.on_map(US_TROOPS) + 1 - FEW_US_TROOPS
    return MANY_VC_GUERRILLAS + 1 - state.on_map(VC_GUERRILLAS, SOUTH)


def warning(state: State, faction: str) -> str:
    """For the coach: a sentence, if a faction's Pivotal Event is playable or nearly so."""
    cards, short = LEADER_CARDS - len(state.leaders), shortfall(state, faction)
    if faction not in state.pivotal or cards > 1 or short > _NEARLY:
        return ""
    needs = ["the next Coup"] if cards > 0 else []
    needs += [counted(short, *_LACKING[faction])] if short > 0 else []
    card = f"{CARDS[PIVOTAL_OF[faction]].title}, its Pivotal Event"
    if needs:
        return f"{faction.upper()} needs only {' and '.join(needs)} to play {card}."
    return f"{faction.upper()} can play {card}, whenever it is Eligible at the start of a card."


def able_to_pivot(state: State) -> list[str]:
    """The factions that could play their Pivotal Event now. Each trumps those after it."""
    if state.sequence.acted or not (holders := state.pivotal & state.sequence.eligible):
        return []
    if state.is_monsoon or state.card in PIVOTAL_OF.values() or CARDS[state.card].is_round:
        return []
    return [faction for faction in TRUMP_ORDER if faction in holders and meets_precondition(state, faction)]


def first_to_pivot(play: Play, factions: list[str], *, against: str | None = None) -> str | None:
    """Ask factions in turn whether they play theirs. `against` is one that they would trump."""
    return next((faction for faction in factions if play.seat(faction).plays_pivotal(against)), None)


def pivot(play: Play, faction: str) -> None:
    """Put a faction's Pivotal Event in place of the current card."""
    state = play.state
    play.trace.add(HeldCardPlayed(faction, state.card))
    state.card, state.pivotal = PIVOTAL_OF[faction], state.pivotal - {faction}


def _stand_in_plays_it(play: Play, faction: str) -> bool:
    """A player who is due still has the choice after a Pass, and so has a look ahead that stands in."""
    stands_in = faction in play.state.by_player_rules - play.state.asked
    return bool(stands_in and play.planner and play.planner.plays_held_card(play.seat(faction)))


def take_next_action(play: Play) -> None:
    """The next faction acts, unless a Pivotal Event comes first.

    Bots decide first, and once for the card: a Pass brings no second roll. A player is asked only if a
    bot is about to take the chance away; otherwise the Pivotal Event is one of the actions on offer.
    """
    state = play.state
    able, faction = able_to_pivot(state), next_faction(state)
    assert faction
    if not able:
        act(play.seat(faction), play_event)
        return
    players = [holder for holder in able if holder in state.asked]
    bots = [] if state.sequence.passed else [holder for holder in able if holder not in players]
    chosen = first_to_pivot(play, bots)
    if state.sequence.passed and faction in able and _stand_in_plays_it(play, faction):
        chosen = faction
    if not chosen and faction in state.asked:
        action = act(play.seat(faction), play_event, tuple(PIVOT + holder for holder in players))
        if not action.startswith(PIVOT):
            return
        chosen = action.removeprefix(PIVOT)
    if chosen:
        higher = [holder for holder in able[: able.index(chosen)] if holder in players]
        chosen = first_to_pivot(play, higher, against=chosen) or chosen
    elif not state.sequence.passed:
        chosen = first_to_pivot(play, players)
    if chosen:
        pivot(play, chosen)
    act(play.seat(chosen or faction), play_event)
