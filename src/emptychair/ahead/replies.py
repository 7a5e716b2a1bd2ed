"""What the next bot is likely to do after each of a player's options."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from time import monotonic
from typing import NamedTuple

from emptychair.ahead.choices import title_of
from emptychair.ahead.observation import Observation, bot_in
from emptychair.ahead.planner import ByLevel
from emptychair.ahead.stated import in_words
from emptychair.bot.play.plans import Plan
from emptychair.core.chance import Generator
from emptychair.core.grammar import does, with_article
from emptychair.core.sequence import EVENT, LIMITED_OP, OP_ONLY, OP_SPECIAL, PASS
from emptychair.rules.seat import Play
from emptychair.rules.sequence.action import next_faction
from emptychair.rules.sequence.match import Match

_SAMPLES = 40
_SLOW_SAMPLES = 10
"""For a bot that itself looks ahead in each of them."""
_SHOWN = 3
_OPERATIONS = {
    OP_ONLY: "an Operation alone",
    OP_SPECIAL: "an Operation with a Special Activity",
    LIMITED_OP: "a Limited Operation",
}
ASSUMES = (
    "The samples know no die or hidden card, and take the board as it stands before your Operation."
    " An expert thinks longer in its real turn, and may choose otherwise."
)


class Reply(NamedTuple):
    option: str
    shares: list[tuple[str, float]]
    """What happens next, likeliest first."""
    samples: int
    is_final: bool = True

    def in_words(self, share: float) -> str:
        """No more exact than the samples allow, and never a certainty."""
        return (
            in_words(share)
            if self.samples == _SAMPLES
            else f"{round(share * self.samples)} of {self.samples}"
        )


@dataclass
class _Tally:
    option: str
    plan: Plan
    seen: Counter[str] = field(default_factory=Counter)
    searches: int = 0

    @property
    def is_final(self) -> bool:
        return self.seen.total() == _SAMPLES or self.searches == _SLOW_SAMPLES

    def reply(self) -> Reply:
        seen, total = self.seen, self.seen.total()
        listed = seen.most_common(_SHOWN if len(seen) > _SHOWN + 1 else None)
        if rest := total - sum(times for _, times in listed):
            listed.append(("Something else", rest))
        return Reply(self.option, [(text, times / total) for text, times in listed], total, self.is_final)


def replies(observation: Observation, faction: str, levels: Mapping[str, str], seconds: float) -> list[Reply]:
    """The clock decides only how soon the samples are shown, and not what they are."""
    tallies, end = _tallies(observation, faction, frozenset(levels.items())), monotonic() + seconds
    while unfinished := [tally for tally in tallies if not tally.is_final]:
        tally = min(unfinished, key=lambda one: one.seen.total())
        actors, text = _reply(observation, faction, tally.plan, levels, tally.seen.total())
        tally.seen[text] += 1
        tally.searches += not levels.keys().isdisjoint(actors)
        if monotonic() > end:
            break
    return [tally.reply() for tally in tallies]


@lru_cache(maxsize=2)
def _tallies(observation: Observation, faction: str, levels: frozenset[tuple[str, str]]) -> list[_Tally]:
    """They are kept from one call to the next, and so fill up."""
    return [_Tally(option, plan) for option, plan in _options(observation, faction)]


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
) -> tuple[list[str], str]:
    """The bots that act next, and how. A Pass leaves the card open, so the next bot on it is told too.

    Another player's turn on the way is played by a stand-in.
    """
    play = (
        observation.sample(sample) if plan.action in _OPERATIONS else observation.after(faction, plan, sample)
    )
    state, board = play.state, play.state.board
    if plan.action in _OPERATIONS:
        state.sequence = state.sequence.after(faction, plan.action)
    state.levels, play.planner = levels, ByLevel(observation.rulebook, salt=sample, is_hasty=True)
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
            return [owner], f"{lead}{board.factions[owner].name} plays its {board.held_name}"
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
