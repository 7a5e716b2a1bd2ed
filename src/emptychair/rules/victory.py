"""Who wins."""

from collections.abc import Collection

from emptychair.core.grammar import does
from emptychair.rules.board import Board
from emptychair.rules.state import State


def counted_for(state: State, faction: str, *, is_final: bool = True) -> str:
    """Whose margin counts for the person who plays a faction.

    It is the lower of a pair's two, or for some pairs the higher until after the last Round.
    """
    if not state.pairs:
        return faction
    held = [other for other in state.board.tie_order if other in state.held_with(faction)]
    choose = max if state.held_with(faction) == state.board.either_wins and not is_final else min
    return choose(held, key=lambda other: state.margin(other))


def ranking(state: State, *, is_final: bool = True) -> list[str]:
    """The factions by the margins that count. In a tie a bot comes before a player."""
    margins = state.margins()

    def place(faction: str) -> tuple[int, ...]:
        counted = counted_for(state, faction, is_final=is_final)
        is_player = faction in state.players and state.bots_win_ties
        return -margins[counted], is_player, state.board.tie_order.index(counted), -margins[faction]

    return sorted(state.board.tie_order, key=place)


def early_winner(state: State) -> str | None:
    """Who wins a Victory Phase, if anyone does."""
    ranked = ranking(state, is_final=False) if max(state.margins().values()) > 0 else ()
    for faction in sorted(ranked, key=lambda faction: faction in state.players):
        is_allowed = state.players_win_early or faction not in state.players
        if is_allowed and state.margin(counted_for(state, faction, is_final=False)) > 0:
            return faction
    is_behind = state.must_lead and state.rounds_played and (solo_lead(state) or 0) < 0
    return next(f for f in ranking(state) if f not in state.players) if is_behind else None


def tie_break(state: State, winner: str) -> str:
    """How the winner got past a faction with the same margin, if there is one."""
    board, margin = state.board, state.margin(counted_for(state, winner))
    others = [id for id in ranking(state) if id not in state.held_with(winner)]
    if not others or state.margin(counted_for(state, others[0])) != margin:
        return ""
    order = ", ".join(board.factions[id].name for id in board.tie_order)
    is_by_seat = state.bots_win_ties and others[0] in state.players and winner not in state.players
    rule = "a bot beats a player in a tie" if is_by_seat else f"ties go in the order {order}"
    tied = f"{board.factions[winner].name} and {board.factions[others[0]].name} tie at {margin:+}"
    return f"{tied.replace('-', '−')}, and {rule}."


def solo_lead(state: State) -> int | None:
    """In a solo game, the player's lowest margin less the best bot's."""
    if len(state.people) != 1:
        return None
    bots = (state.margin(faction) for faction in state.board.tie_order if faction not in state.players)
    return min(state.margin(faction) for faction in state.players) - max(bots)


def winners(state: State, winner: str) -> str:
    """The start of a sentence that names the winning faction, or both of the winning person's."""
    return win_of(state.board, state.held_with(winner))


def win_of(board: Board, factions: Collection[str]) -> str:
    names = board.names(factions)
    return f"{' and '.join(names)} win" if len(names) > 1 else does(names[0], "wins", "win")


def is_last_round(state: State) -> bool:
    """Whether the Round under way, or else the next one, ends the game."""
    return state.rounds_played + 1 >= state.setting.piles
