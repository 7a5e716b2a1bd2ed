"""What a move gains and what it costs, read from the positions before and after it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from emptychair.bot.pack.chart import Rating
from emptychair.core.grammar import capitalised, counted, listing, whose
from emptychair.core.groups import Kinds
from emptychair.core.sequence import EVENT
from emptychair.core.spaces import Space, each
from emptychair.rules.report.news import in_short
from emptychair.rules.state import State

NEAR = 5
"""A score within this much of its threshold is near victory."""


class Effect(NamedTuple):
    text: str
    """It follows "It", as in "raises your score from 37 to 40"."""
    weight: float
    """Roughly its worth in points of score. A cost is below zero."""


def sentence(effects: Sequence[Effect]) -> str:
    *first, last = [effect.text for effect in effects]
    return capitalised(f"{', '.join(first)}, and {last}." if first else f"{last}.")


def names_of(state: State, spaces: Iterable[Space]) -> str:
    """The most populous come first, and a long list ends in a count."""
    ranked = sorted(spaces, key=lambda space: -state.map.population[space])
    return in_short([state.map.names[space] for space in ranked])


class Effects:
    """`enemies` are the pieces that the faction fights, and `ratings` are the bots' for the current card."""

    def __init__(
        self, before: State, after: State, faction: str, enemies: Kinds, ratings: Mapping[str, Rating]
    ) -> None:
        self._before, self._after, self._faction = before, after, faction
        self._board, self._enemies, self._ratings = before.board, enemies, ratings
        self._held = before.held_with(faction)
        self._spaces = each(before.map.everywhere)

    def all(self) -> list[Effect]:
        """The weightiest first."""
        parts = self._scores, self._control, self._support, self._pieces, self._tracks, self._cards
        return sorted((effect for part in parts for effect in part()), key=lambda one: -abs(one.weight))

    def _scores(self) -> Iterator[Effect]:
        for id, faction in self._board.factions.items():
            old, new = self._before.score(id), self._after.score(id)
            if old == new:
                continue
            owner = "your" if self._held == {id} else whose(faction.name)
            text = f"{'raises' if new > old else 'cuts'} {owner} score from {old} to {new}"
            is_near = max(old, new) > faction.threshold - NEAR
            if id in self._held:
                yield Effect(text, 2 * (new - old))
            elif is_near and new > old:
                yield Effect(f"{text} (victory is above {faction.threshold})", -20 - new + old)
            else:
                yield Effect(text, (old - new) * (3 if is_near else 1))

    def _control(self) -> Iterator[Effect]:
        lots: dict[tuple[str, bool], list[Space]] = {}
        for space in self._spaces:
            old, new = self._before.control_name(space), self._after.control_name(space)
            if old != new:
                is_gain = self._gained(~self._enemies, space) > self._gained(self._enemies, space)
                lots.setdefault((f"brings {new} to" if new else f"ends {old} in", is_gain), []).append(space)
        for (deed, is_gain), spaces in lots.items():
            weight = sum(self._before.map.population[space] + 0.3 for space in spaces)
            yield Effect(f"{deed} {names_of(self._after, spaces)}", weight if is_gain else -weight)

    def _support(self) -> Iterator[Effect]:
        old, new, faction = self._before.support, self._after.support, self._faction
        for sign, goal in ((1, "Support"), (-1, "Opposition")):
            if spaces := [space for space in self._spaces if (new[space] - old[space]) * sign > 0]:
                unshifted = self._after.copy()
                for space in spaces:
                    unshifted.set_support(space, old[space])
                gains = {id: self._after.score(id) - unshifted.score(id) for id in self._board.factions}
                weight = 1.9 * gains[faction] or -0.9 * sum(gains.values())
                yield Effect(f"shifts {names_of(self._after, spaces)} toward {goal}", weight)

    def _pieces(self) -> Iterator[Effect]:
        bases, enemies = self._board.bases, self._enemies
        own, friends = self._board.factions[self._faction].pieces, ~enemies
        for kinds, sign, verb, noun, worth in (
            (enemies & bases, -1, "removes", "enemy Base", 3),
            (enemies & ~bases, -1, "removes", "enemy piece", 0.6),
            (friends & bases, 1, "builds", "Base", 2.5),
            (friends & ~bases, 1, "adds", "piece", 0.4),
            (own & bases, -1, "takes off", "Base", -2),
            (own & ~bases, -1, "takes off", "piece", -0.5),
            (enemies, 1, "adds", "enemy piece", -0.5),
        ):
            number = sign * (self._after.on_map(kinds) - self._before.on_map(kinds))
            if number > 0:
                spaces = [space for space in self._spaces if sign * self._gained(kinds, space) > 0]
                what = counted(number, noun) + (" of yours" if verb == "takes off" else "")
                # Where pieces have also moved, the spaces that differ are not where they came or went.
                is_plain = sum(abs(self._gained(kinds, space)) for space in spaces) == number
                where = f" in {names_of(self._after, spaces)}" if is_plain else " on balance"
                yield Effect(f"{verb} {what}{where}", worth * number)
        reinforced = [space for space in self._spaces if self._gained(own, space) > 0]
        if reinforced and self._after.on_map(own) == self._before.on_map(own):
            yield Effect(f"strengthens you in {names_of(self._after, reinforced)}", 0.5)
        under = self._before.forces.first_faces & own & ~bases
        if hiding := [s for s in self._spaces if self._gained(under, s) > 0 == self._gained(own, s)]:
            yield Effect(f"hides your pieces in {names_of(self._after, hiding)}", 0.6 * len(hiding))
        hidden = self._before.forces.first_faces & enemies & ~bases
        if found := [s for s in self._spaces if self._gained(hidden, s) < 0 == self._gained(enemies, s)]:
            yield Effect(f"uncovers the enemy in {names_of(self._after, found)}", 0.6 * len(found))

    def _tracks(self) -> Iterator[Effect]:
        funds = {self._board.factions[id].resources for id in self._held}
        for id, track in self._board.tracks.items():
            old, new = self._before.tracks[id], self._after.tracks[id]
            if old != new and track.has_marker and self._before.is_tracked(id):
                text = f"{'raises' if new > old else 'lowers'} {track.name} from {old} to {new}"
                is_spent = new < old and not self._board.spenders[id].isdisjoint(self._held)
                yield Effect(text, (new - old) / 4 if id in funds or is_spent else 0.1)

    def _cards(self) -> Iterator[Effect]:
        before, after, board = self._before, self._after, self._board
        card = board.cards[after.card]
        if card.is_round:
            return
        if after.card != before.card:
            yield Effect(f"plays {card.title} in place of {board.cards[before.card].title}", 9)
        wanting = [
            id
            for id in before.sequence.waiting(card.order)
            if id not in before.players and id in self._ratings and self._ratings[id].level == "critical"
        ]
        if wanting and after.card == before.card and EVENT in before.sequence.open_actions(board.replies):
            following = after.sequence.next_in(card.order)
            if not following or EVENT not in after.sequence.open_actions(board.replies):
                if not before.sequence.acted:
                    rivals = listing([board.factions[id].name for id in wanting])
                    yield Effect(f"keeps {card.title} from {rivals}", 8)
            elif following in wanting:
                yield Effect(f"leaves {card.title} open to {board.factions[following].name}", -6)
        if len(after.lasting) > len(before.lasting):
            yield Effect(f"puts {card.title} into lasting effect", 5)
        eligible = after.sequence.for_next_card(board.factions).eligible
        if self._faction in eligible:
            yield Effect("keeps you Eligible for the next card", 4)
        barred = after.sequence.forced_ineligible - before.sequence.forced_ineligible - self._held
        if barred:
            yield Effect(f"makes {listing(board.names(barred))} Ineligible through the next card", 3)

    def _gained(self, kinds: Kinds, space: Space) -> int:
        return self._after.count(kinds, space) - self._before.count(kinds, space)
