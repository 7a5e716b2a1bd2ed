"""What this game adds to a report: its cards in play, and the words for a March along the Trail."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from emptychair.core.grammar import listing
from emptychair.core.records import DeedDone, EventPlayed, HeldCardPlayed, Moved
from emptychair.core.report import Change
from emptychair.core.spaces import holds
from emptychair.core.story import News
from emptychair.core.trace import Record, of_kind
from emptychair.games.fitl.board.cards import CARDS, PIVOTAL_OF
from emptychair.games.fitl.board.lasting import CAPABILITIES
from emptychair.games.fitl.board.pieces import FACTIONS, US
from emptychair.games.fitl.board.spaces import INDEX, LAOS_CAMBODIA
from emptychair.games.fitl.board.state import BOARD, State
from emptychair.rules.cards import Lasting
from emptychair.rules.report import Reporter
from emptychair.rules.report.headline import Wording

POLICIES = {"jfk": "JFK", "lbj": "LBJ", "nixon": "Nixon"}


class _Wording(Wording):
    def preposition(self, deed: DeedDone) -> str | None:
        is_own_march = deed.activity == "March" and not of_kind(EventPlayed, self.trace)
        if is_own_march and deed.space in _stops(self.trace):
            return None
        return "in" if deed.activity == "Sweep" else super().preposition(deed)

    def own_words(self, record: Record) -> tuple[int, str] | None:
        if isinstance(record, HeldCardPlayed):
            return 0, f"{record.faction.upper()} puts its Pivotal Event in place of {CARDS[record.replaces]}"
        return super().own_words(record)


class FitlReporter(Reporter):
    wording = _Wording

    def own_set_up(self, state: State) -> Iterator[str]:
        yield from (f"In play: {effect_name(effect)}" for effect in state.lasting)
        if state.leaders:
            yield f"Leader box, top first: {', '.join(CARDS[card].title for card in state.leaders)}"
        if state.pivotal:
            yield f"Pivotal Events held: {', '.join(BOARD.names(state.pivotal))}"
        if US not in state.players:
            yield f"US policy: {POLICIES[state.us_policy]}"

    def own_news(self, before: State, after: State) -> Iterator[News]:
        for effect in after.lasting:
            if effect not in before.lasting:
                term = "for the rest of the game" if effect in CAPABILITIES else "until the next Coup"
                is_turned = any(old[0] == effect[0] for old in before.lasting)
                what = f"turns to its {effect[1]} side" if is_turned else f"is in play {term}"
                yield News(f"{CARDS[effect[0]].title} {what}.", kind="card", weight=5)
        if after.leaders and after.leaders[:1] != before.leaders[:1]:
            yield News(f"{CARDS[after.leaders[0]].title} tops the leader box.", kind="card", weight=3)

    def own_changes(self, before: State, after: State) -> Iterator[Change]:
        def change(text: str, field: str, value: object) -> Change:
            return Change("Cards", text, "field", {"field": field, "value": value})

        lasting = [{"card": card, "side": side} for card, side in after.lasting]
        for effect in before.lasting:
            if effect not in after.lasting:
                yield change(f"{effect_name(effect)} leaves play", "lasting", lasting)
        for effect in after.lasting:
            if effect not in before.lasting:
                kind = "Capability" if effect in CAPABILITIES else "Momentum"
                yield change(f"{kind} in play: {effect_name(effect)}", "lasting", lasting)
        if before.leaders != after.leaders:
            stack = listing([CARDS[card].title for card in after.leaders]) or "empty"
            yield change(f"Leader box, top first: {stack}", "leaders", list(after.leaders))
        if before.leader_flipped != after.leader_flipped:
            yield change(f"Leader: {leader_name(after)}", "leader_flipped", after.leader_flipped)
        for faction in FACTIONS:
            if (faction in before.pivotal) != (faction in after.pivotal):
                verb = "holds" if faction in after.pivotal else "gives up"
                holders = BOARD.in_order(after.pivotal)
                text = f"{faction.upper()} {verb} {CARDS[PIVOTAL_OF[faction]]}"
                if after.card == PIVOTAL_OF[faction] != before.card:
                    text = f"{CARDS[after.card]} replaces {CARDS[before.card]}"
                yield change(text, "pivotal", holders)
        if before.peace_talks != after.peace_talks:
            yield change(
                f"{'Add' if after.peace_talks else 'Remove'} the Peace Talks marker",
                "peace_talks",
                after.peace_talks,
            )
        if before.us_policy != after.us_policy:
            yield change(
                f"US policy: {POLICIES[before.us_policy]} → {POLICIES[after.us_policy]}",
                "us_policy",
                after.us_policy,
            )


def effect_name(effect: Lasting) -> str:
    card = CARDS[effect[0]]
    return f"{card} ({effect[1]})" if card.two_sided else str(card)


def leader_name(state: State) -> str:
    name = CARDS[state.leaders[0]].title if state.leaders else "Duong Van Minh"
    return f"{name} (face down)" if state.leader_flipped else name


def _stops(trace: Sequence[Record]) -> set[str]:
    """The Trail spaces that pieces only passed through."""
    moves = of_kind(Moved, trace)
    stops: set[str] = set()
    ends = {move.destination for move in moves[-1:]}
    for move, following in pairwise(moves):
        goes_on = (move.destination, move.pieces) == (following.origin, following.pieces)
        (stops if goes_on and following.destination in INDEX else ends).add(move.destination)
    return {id for id in stops - ends if id in INDEX and holds(LAOS_CAMBODIA, INDEX[id])}
