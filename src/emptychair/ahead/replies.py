"""What the next bot is likely to do after each of a player's options."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from emptychair.ahead.choices import title_of
from emptychair.ahead.observation import Observation, bot_in
from emptychair.ahead.planner import plans_by_level
from emptychair.bot.play.plans import Plan
from emptychair.core.chance import Generator
from emptychair.core.grammar import does, with_article
from emptychair.core.sequence import EVENT, LIMITED_OP, OP_ONLY, OP_SPECIAL, PASS
from emptychair.rules.seat import Play
from emptychair.rules.sequence.action import next_faction
from emptychair.rules.sequence.match import Match

_SAMPLES, _TRIES = 40, 400
_SLOW_SAMPLES = 5
"""For a bot that itself looks ahead in each of them."""
_SHOWN = 3
_OPERATIONS = {
    OP_ONLY: "an Operation alone",
    OP_SPECIAL: "an Operation with a Special Activity",
    LIMITED_OP: "a Limited Operation",
}
ASSUMES = "The samples know no die or hidden card, and take the board as it stands before your Operation."


class Reply(NamedTuple):
    option: str
    shares: list[tuple[str, float]]
    """What happens next, likeliest first."""
    samples: int

    def in_words(self, share: float) -> str:
        """No more exact than the samples allow, and never a certainty."""
        if self.samples < _SAMPLES:
            return f"{round(share * self.samples)} of {self.samples}"
        tenths = round(10 * share)
        return "over 90%" if tenths == 10 else "under 10%" if tenths == 0 else f"about {10 * tenths}%"


def replies(observation: Observation, faction: str, levels: Mapping[str, str]) -> list[Reply]:
    found = []
    for option, plan in _options(observation, faction):
        seen: Counter[str] = Counter()
        searches = 0
        for actors, text in filter(
            None, map(partial(_reply, observation, faction, plan, levels), range(_TRIES))
        ):
            seen[text] += 1
            searches += not levels.keys().isdisjoint(actors)
            if seen.total() == _SAMPLES or searches == _SLOW_SAMPLES:
                break
        listed = seen.most_common(_SHOWN if len(seen) > _SHOWN + 1 else None)
        rest = seen.total() - sum(times for _, times in listed)
        if rest:
            listed.append(("Something else", rest))
        found.append(Reply(option, [(text, times / seen.total()) for text, times in listed], seen.total()))
    return found


def _options(observation: Observation, faction: str) -> Iterator[tuple[str, Plan]]:
    state, seat = observation.state, observation.seat(faction)
    for action in state.sequence.open_actions(state.board.replies):
        if action == EVENT:
            for side in state.board.cards[state.card].sides:
                yield f"If you take {title_of(Plan(EVENT, side), seat)}", Plan(EVENT, side)
        else:
            is_optional = action == OP_SPECIAL and state.sequence.acted
            yield f"If you take {'an Operation' if is_optional else _OPERATIONS[action]}", Plan(action)
    yield "If you Pass", Plan(PASS)


def _reply(
    observation: Observation, faction: str, plan: Plan, levels: Mapping[str, str], sample: int
) -> tuple[list[str], str] | None:
    """The bots that act next, and how. A Pass leaves the card open, so the next bot on it is told too.

    Another player's turn on the way is played by a stand-in.

    None if a stand-in plays a card from its hand, since that is for the person to decide.
    """
    play = (
        observation.sample(sample) if plan.action in _OPERATIONS else observation.after(faction, plan, sample)
    )
    state, board = play.state, play.state.board
    if plan.action in _OPERATIONS:
        state.sequence = state.sequence.after(faction, plan.action)
    # The real Operation will change the board, and with it the samples that a thinking bot draws.
    salt = sample if plan.action in _OPERATIONS else 0
    state.levels, play.planner = levels, partial(plans_by_level, observation.rulebook, salt=salt)
    match = Match(observation.rulebook, state, observation.deck.copy())
    match.deck.generator = Generator(play.chance.generator.below(2**64))
    lead, actors = "", list[str]()
    while match.is_at_event:
        due, eligible, card = next_faction(state), state.sequence.eligible, state.card
        if due == faction:
            return [], f"{lead}You act again first".replace(", You", ", you")
        match.advance(play)
        if due is None:
            lead = "On the next card, " if state.card == observation.state.next_card else "On a later card, "
        elif state.card != card and (owner := board.cards[state.card].owner):
            text = f"{lead}{board.factions[owner].name} plays its {board.held_name}"
            return None if owner in state.players else (actors, text)
        elif due not in state.players and due in eligible:
            actors.append(due)
            text, following = (
                f"{lead}{_action_taken(play, due)}",
                next_faction(state),
            )
            if due not in state.sequence.passed or not following or following in state.players:
                return actors, text
            lead = f"{text}, then "
    return [], f"The {board.round_name} comes first"


def _action_taken(play: Play, faction: str) -> str:
    action, turn = dict(play.state.sequence.acted).get(faction), bot_in(play, faction).facts.turn
    who = play.state.board.factions[faction].name
    if action is None:
        return does(who, "passes", "pass")
    if action == EVENT:
        return f"{does(who, 'plays', 'play')} the Event"
    done = (part.title for part in (turn.operation, turn.special) if part and part.is_done)
    limited = "Limited " if action == LIMITED_OP else ""
    return f"{does(who, 'takes', 'take')} {with_article(limited + ' with '.join(done))}"
