"""What a faction's rivals could do to it soon, found by giving each of them a turn on copies of the game."""

from collections.abc import Iterator
from typing import NamedTuple

from emptychair.ahead.choices import plans_for, title_of
from emptychair.ahead.effects import NEAR, names_of
from emptychair.ahead.observation import Observation, bot_in
from emptychair.ahead.planner import PlanningRulebook
from emptychair.core.grammar import does, whose
from emptychair.core.sequence import EVENT, PASS, Sequence
from emptychair.core.spaces import Space, each
from emptychair.rules.board import NEUTRAL
from emptychair.rules.state import State
from emptychair.rules.victory import early_winner, is_last_round, ranking

_SAMPLES = 2
_MOST_SPACES = 3


class Threat(NamedTuple):
    text: str
    spaces: tuple[str, ...] = ()


class _Turn(NamedTuple):
    rival: str
    title: str
    after: State


def threats(observation: Observation, faction: str) -> list[Threat]:
    state, rulebook = observation.state, observation.rulebook
    rivals = [id for id in state.board.factions if id not in state.held_with(faction)]
    turns = {rival: list(_turns_of(observation, rival)) for rival in rivals}
    by_margin = sorted(rivals, key=lambda rival: -state.margin(rival))
    found = [threat for rival in by_margin if (threat := _victory(state, rival, turns[rival]))]
    if isinstance(rulebook, PlanningRulebook):
        found += (Threat(text) for rival in rivals if (text := rulebook.held_card_warning(state, rival)))
    return [*found, *_bases(state, faction, [turn for rival in rivals for turn in turns[rival]])]


def _turns_of(observation: Observation, rival: str) -> Iterator[_Turn]:
    """Each way to take a whole turn on the board as it stands. The Event counts only if it is open."""
    state, sequence = observation.state.copy(), observation.state.sequence
    is_waiting = rival in sequence.waiting(state.board.cards[state.card].order)
    has_event = is_waiting and not sequence.acted
    state.sequence = Sequence(frozenset({rival}))
    seat = bot_in(observation.sample(0, state=state), rival)
    for plan in plans_for(seat):
        if plan.action != PASS and (has_event or plan.action != EVENT):
            for sample in range(_SAMPLES):
                play = observation.sample(sample, state=state)
                observation.carry_out(play, rival, plan._replace(ties=observation.seed + sample))
                yield _Turn(rival, title_of(plan, seat), play.state)


def _would_win(state: State, faction: str) -> bool:
    winner = early_winner(state) or (ranking(state)[0] if is_last_round(state) else None)
    return winner in state.held_with(faction)


def _victory(state: State, rival: str, turns: list[_Turn]) -> Threat | None:
    faction, score = state.board.factions[rival], state.score(rival)
    when = f"the {'last' if is_last_round(state) else 'next'} {state.board.round_name}"
    standing = f"{does(faction.name, 'has', 'have')} {score} against a threshold of {faction.threshold}"
    if _would_win(state, rival):
        spaces = _mainstays(state, rival)
        rests = f" That rests most on {names_of(state, spaces)}." if spaces else ""
        return _about(state, f"{standing}, and would win if {when} came now.{rests}", spaces)
    if winning := [turn for turn in turns if _would_win(turn.after, rival)]:
        best = max(winning, key=lambda turn: turn.after.score(rival))
        spaces = _gains(state, best.after, rival)
        through = f" through {names_of(state, spaces)}" if spaces else ""
        reach = f"{best.title} could bring {best.after.score(rival)}{through}"
        return _about(state, f"{standing}, and could win at {when}: {reach}.", spaces)
    may_win = state.players_win_early or rival not in state.players or is_last_round(state)
    if may_win and state.margin(rival) > -NEAR:
        return Threat(f"{standing}. That is close, but no single turn that the coach tried would win.")
    return None


def _mainstays(state: State, faction: str) -> list[Space]:
    """The spaces whose loss would cost a faction most."""

    def worth(space: Space) -> int:
        neutral, empty = state.copy(), state.copy()
        neutral.set_support(space, NEUTRAL)
        empty.remove(state.pieces[space], space)
        return sum(max(0, state.score(faction) - without.score(faction)) for without in (neutral, empty))

    worths = {space: worth(space) for space in each(state.map.everywhere)}
    return sorted((space for space in worths if worths[space]), key=lambda s: -worths[s])[:_MOST_SPACES]


def _gains(before: State, after: State, faction: str) -> list[Space]:
    """The spaces in which a change, taken alone, adds to a faction's score."""

    def adds(space: Space) -> bool:
        mixed, undone = after.copy(), after.copy()
        mixed.pieces[space], mixed.support[space] = before.pieces[space], before.support[space]
        undone.take_board_of(mixed)
        return undone.score(faction) < after.score(faction)

    changed = (before.pieces, after.pieces), (before.support, after.support)
    return [
        s for s in each(before.map.everywhere) if any(old[s] != new[s] for old, new in changed) and adds(s)
    ]


def _bases(state: State, faction: str, turns: list[_Turn]) -> Iterator[Threat]:
    for id in state.board.in_order(state.held_with(faction)):
        bases = state.board.bases & state.board.factions[id].pieces
        owner = "Your" if len(state.held_with(faction)) == 1 else whose(state.board.factions[id].name)
        losing = [turn for turn in turns if turn.after.on_map(bases) < state.on_map(bases)]
        for space in each(state.having(bases)):
            falls = (turn for turn in losing if turn.after.count(bases, space) < state.count(bases, space))
            if turn := next(falls, None):
                rival = state.board.factions[turn.rival].name
                text = f"{owner} Base in {state.map.names[space]} could fall to {rival}, by {turn.title}."
                yield _about(state, text, [space])


def _about(state: State, text: str, spaces: list[Space]) -> Threat:
    return Threat(text, tuple(state.map.ids[space] for space in spaces))
