"""What a player should know about the options, winning, leaders and Pivotal Events, in a sentence each."""

from emptychair.games.fitl import pivotal
from emptychair.games.fitl.board.cards import CARDS, FAILED_ATTEMPTS, PIVOTAL_OF
from emptychair.games.fitl.board.lasting import LEADERS, MINH
from emptychair.games.fitl.board.pieces import ARVN, FACTIONS, NVA, US, VC
from emptychair.games.fitl.board.state import BOARD, State
from emptychair.games.fitl.events import EVENTS
from emptychair.games.fitl.report import POLICIES, leader_name
from emptychair.rules.victory import (
    counted_for,
    early_winner,
    is_last_round,
    ranking,
    solo_lead,
    tie_break,
    winners,
)

CLEAR_SOLO_WIN = 6
"""A lone player who ends with a smaller lead has only a stalemate (8.9)."""
OPTIONS = {
    "period_events": ("Period Events", "Only Events of the scenario's years."),
    "period_capabilities": ("Period capabilities", "Start with the scenario's capabilities in play."),
    "players_win_early": ("Solo early win", "A lone player too can win before the last Coup."),
    "play_on": ("Play on", "A bot's early win does not end the game."),
    "hostile_capabilities": (
        "Harder solo start",
        "The Medium scenario's capabilities that work against you start in play.",
    ),
    "must_lead": (
        "Harder solo finish",
        "From the second Coup on, you lose if a bot's margin is higher than yours.",
    ),
}
COUP_EFFECTS = {
    MINH: "An ARVN Train also brings 5 Aid",
    125: "A Transport may use only 1 LoC",
    126: "A Govern also brings 2 Patronage",
    127: "A step of Pacifying costs 4",
    **dict.fromkeys(FAILED_ATTEMPTS, "Every third ARVN cube in each space leaves the map"),
}
PRECONDITIONS = {
    US: f"a US score above {pivotal.US_SCORE}, or {pivotal.US_SCORE_AT_PEACE_TALKS} with Peace Talks",
    ARVN: f"under {pivotal.FEW_US_TROOPS} US Troops on the map",
    NVA: "more NVA Troops than US Troops on the map",
    VC: f"over {pivotal.MANY_VC_GUERRILLAS} VC Guerrillas in South Vietnam",
}


def notes(state: State) -> list[str]:
    leader = state.leaders[0] if state.leaders else MINH
    effect = f" ({COUP_EFFECTS[leader]})" if leader in LEADERS and not state.leader_flipped else ""
    lines = [f"Leader: {leader_name(state)}{effect}"]
    if US not in state.players:
        lines.append(f"US policy: {POLICIES[state.us_policy]}")
    return [*lines, "Peace Talks"] if state.peace_talks else lines


def advice(state: State) -> list[str]:
    """The rules that decide a game and that no card shows."""
    lines = []
    if len(state.players) < len(FACTIONS) and state.players and not state.play_on:
        lines.append("A bot that is above its threshold at a Coup beats every player.")
    if state.players and not state.players_win_early:
        lines.append("A player wins only with the highest margin after the last Coup's Redeploy.")
    if len(state.held_with(US)) > 1:
        lines.append("One person plays US and ARVN, so the lower of their margins counts.")
    if len(state.held_with(VC)) > 1:
        early = "the higher of their margins counts at a Coup, and the lower after the last"
        counts = early if state.players_win_early else "the lower of their margins counts"
        lines.append(f"One person plays NVA and VC, so {counts}.")
    if state.must_lead and solo_lead(state) is not None:
        lines.append("From the second Coup on, you lose if a bot's margin is higher than yours.")
    for faction in (faction for faction in FACTIONS if faction in state.players & state.pivotal):
        card = CARDS[PIVOTAL_OF[faction]]
        needs = f" It needs {pivotal.LEADER_CARDS} cards in the leader box, and {PRECONDITIONS[faction]}."
        summary = EVENTS[card.number, card.sides[0]].summary
        lines.append(
            f"{card.title}: {summary}" + ("" if pivotal.meets_precondition(state, faction) else needs)
        )
    return lines


def alert(state: State, *, is_mid_round: bool) -> str:
    """What hangs on the next Coup or, once the game is over, what decided it."""
    if state.game_over:
        is_early = is_mid_round or state.rounds_played < state.setting.piles
        tie = tie_break(state, state.winner or ranking(state)[0])
        return f"{_verdict(state, is_early=is_early)} {tie}".strip()
    if not state.is_monsoon:
        return ""
    text = f"Monsoon: {'the last' if is_last_round(state) else 'a'} Coup is next."
    winner = early_winner(state)
    if winner and (winner in state.players or not state.play_on):
        counted = counted_for(state, winner, is_final=False)
        if state.margin(counted) <= 0:
            return f"{text} {winners(state, winner)} there unless you catch up with its margin."
        who = "it" if len(state.held_with(winner)) == 1 else counted.upper()
        text += f" {winners(state, winner)} there unless {who} falls to {BOARD.factions[counted].threshold}."
    return text


def _verdict(state: State, *, is_early: bool) -> str:
    """`is_early` means that a Victory Phase ended the game, even that of the last Coup."""
    best = ranking(state)[0]
    winner = state.winner or best
    if (lead := solo_lead(state)) is not None and lead > 0 and winner in state.players and not is_early:
        grade = "a victory" if lead >= CLEAR_SOLO_WIN else f"a stalemate: a victory takes {CLEAR_SOLO_WIN}"
        return f"You come first, {lead} ahead of the best bot. By the stricter solo rules, that is {grade}."
    if state.must_lead and is_early and state.margin(winner) <= 0:
        return "You chose to have to keep level with every bot, and were behind at a Coup."
    if winner != best and winner not in state.players:
        return "A bot that is above its threshold at a Coup beats every player, whatever their margins."
    if is_early and state.margin(winner) > 0:
        return f"{winner.upper()} is above its threshold of {BOARD.factions[winner].threshold} at a Coup."
    has_pair = len(state.people) < len(state.players)
    lower = " A person with two factions counts the lower one." if has_pair else ""
    return f"After the last Coup the highest margin wins, above a threshold or not.{lower}"
