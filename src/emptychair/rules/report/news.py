"""What mattered between two positions, as short sentences with weights.

A weight is roughly what the change is worth in points of score.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from emptychair.core.grammar import counted, does, listing
from emptychair.core.groups import NOBODY, Group, count, joined, size, some, split
from emptychair.core.records import Flipped, Moved
from emptychair.core.spaces import Space, each
from emptychair.core.story import News
from emptychair.core.trace import Record, of_kind
from emptychair.rules.board import SUPPORT_NAMES
from emptychair.rules.state import State

MOST_WORDS = 20
_MOST_LETTERS = 40


def in_short(names: Sequence[str]) -> str:
    """As many spaces as can be read at a glance, and a count of the rest."""
    for named in range(min(len(names), 3), 0, -1):
        rest = [counted(len(names) - named, "more space")] if names[named:] else []
        if len(text := listing([*names[:named], *rest])) <= _MOST_LETTERS or named == 1:
            return text
    return ""


def score_changes(before: State, after: State) -> dict[str, int]:
    """The largest first."""
    changes = {faction: after.score(faction) - before.score(faction) for faction in after.board.factions}
    return {id: by for id, by in sorted(changes.items(), key=lambda change: -abs(change[1])) if by}


def by_weight(news: Iterable[News]) -> list[News]:
    """A routine payment is news only if nothing else is."""
    ordered = sorted(news, key=lambda one: -one.weight)
    return [one for one in ordered if one.kind != "payment"] or ordered


def ranked(news: Iterable[News], before: State, after: State) -> list[News]:
    """Weightiest first. The scores follow the first item, which is as a rule their cause."""
    ordered = by_weight(news)
    if changes := score_changes(before, after):
        said = ", ".join(f"{after.board.factions[id].name} {by:+}" for id, by in changes.items())
        ordered.insert(1, News(f"{said.replace('-', '−')}.", kind="score"))
    return ordered


class Differences:
    """`trace` has what happened in between. `actor` is who did it, if any one faction did.

    `may_withdraw` says that the actor's own pieces leave the map by its choice, and not in a fight.
    """

    def __init__(
        self, before: State, after: State, trace: Sequence[Record], actor: str | None, *, may_withdraw: bool
    ) -> None:
        self._before, self._after, self._actor, self._may_withdraw = before, after, actor, may_withdraw
        self._board, self._map, self._forces = after.board, after.map, after.forces
        self._moves, self._flips = of_kind(Moved, trace), of_kind(Flipped, trace)

    def news(self) -> Iterator[News]:
        yield from self._control()
        yield from self._support()
        for faction in self._board.factions:
            yield from self._losses(faction)
            yield from self._gains(faction)
            yield from self._marches(faction)
        yield from self._boxes()
        yield from self._faces()
        yield from self._markers()
        yield from self._tracks()

    def thresholds(self) -> Iterator[News]:
        for id, faction in self._board.factions.items():
            is_above, score = self._after.margin(id) > 0, self._after.score(id)
            if is_above != (self._before.margin(id) > 0):
                passes = self._says(id, "passes", "pass") if is_above else self._says(id, "falls", "fall")
                line = "the" if is_above else "back from the"
                text = f"{passes} {line} victory threshold, with {score} against {faction.threshold}."
                yield News(text, kind="threshold", weight=12 if is_above else 4)

    # Spaces

    def _control(self) -> Iterator[News]:
        lots: dict[tuple[str, bool], list[Space]] = {}
        for space in each(self._map.everywhere):
            old, new = self._before.control_name(space), self._after.control_name(space)
            if old != new:
                side = (new or old or "").removesuffix(" Control")
                lots.setdefault((side, bool(new)), []).append(space)
        for (side, is_taken), spaces in lots.items():
            verb = does(side, "takes", "take") if is_taken else does(side, "loses", "lose")
            weight = sum(self._map.population[space] + 0.3 for space in spaces) * (3 if is_taken else 2)
            yield self._about(f"{verb} {{}}.", spaces, "control", weight)

    def _support(self) -> Iterator[News]:
        old, new = self._before.support, self._after.support
        for sign, goal in ((1, "Support"), (-1, "Opposition")):
            spaces = [space for space in each(self._map.everywhere) if (new[space] - old[space]) * sign > 0]
            levels = {new[space] for space in spaces}
            shift = "shifts" if len(spaces) == 1 else "shift"
            where = f"to {SUPPORT_NAMES[min(levels)]}" if len(levels) == 1 else f"toward {goal}"
            weight = 2 * sum(self._map.population[space] * abs(new[space] - old[space]) for space in spaces)
            if spaces:
                yield self._about(f"{{}} {shift} {where}.", spaces, "support", weight)

    def _markers(self) -> Iterator[News]:
        for id, marker in self._board.markers.items():
            lots: dict[tuple[str, bool], list[Space]] = {}
            for space in each(self._map.everywhere):
                if added := self._after.markers[id][space] - self._before.markers[id][space]:
                    lots.setdefault((marker.name_in(space), added > 0), []).append(space)
            for (name, is_added), spaces in lots.items():
                text = f"{name} is placed in {{}}." if is_added else f"{name} is removed in {{}}."
                yield self._about(text, spaces, "marker", len(spaces) * (1 if is_added else 0.5))

    # Pieces

    @cached_property
    def _net(self) -> dict[Space, Counter[Group]]:
        """For each space that differs, how many pieces of each kind it has gained, whatever their faces."""
        net = {}
        for space in each(self._map.everywhere):
            old, new = self._before.pieces[space], self._after.pieces[space]
            if old != new:
                net[space] = self._by_kind(new)
                net[space].subtract(self._by_kind(old))
        return net

    def _by_kind(self, group: Group) -> Counter[Group]:
        return Counter({some(1, single): number for single, number in split(self._forces.boxed(group))})

    def _on_balance(self, faction: str, sign: int) -> Group:
        """The pieces that a faction has more of on the map or, with a sign of -1, fewer."""
        totals: Counter[Group] = Counter()
        for gained in self._net.values():
            totals.update(gained)
        pieces = joined(Group(piece * by * sign) for piece, by in totals.items() if by * sign > 0)
        return pieces & self._board.factions[faction].pieces

    def _exchanged(self, group: Group, sign: int) -> tuple[tuple[Space, ...], Group]:
        """The spaces that got pieces of those kinds from the boxes or, with -1, gave some, and how many.

        Other spaces may have done the opposite, so they can be more than the group.
        """
        index, totals = self._map.index, dict[Space, Counter[Group]]()
        for move in self._moves:
            if (is_placed := move.destination in index) != (move.origin in index):
                total = totals.setdefault(index[move.destination if is_placed else move.origin], Counter())
                change = total.update if is_placed == (sign > 0) else total.subtract
                change(self._by_kind(self._forces.group_of(move.pieces)))
        kinds = self._by_kind(group)
        spaces = tuple(at for at, total in totals.items() if any(total[piece] > 0 for piece in kinds))
        numbers = {piece: max(0, sum(totals[at][piece] for at in spaces)) for piece in kinds}
        return spaces, joined(Group(piece * number) for piece, number in numbers.items()) or group

    def _carrying(self, group: Group) -> list[Moved]:
        kinds = self._by_kind(group).keys()
        return [one for one in self._moves if kinds & self._by_kind(self._forces.group_of(one.pieces)).keys()]

    def _losses(self, faction: str) -> Iterator[News]:
        lost, is_own = self._on_balance(faction, -1), faction == self._actor
        if not lost or (is_own and self._on_balance(faction, 1)):
            return  # A faction that trades its pieces for others has lost nothing.
        spaces, lost = self._exchanged(lost, -1)
        weight: float = size(lost) + 3 * count(lost, self._board.bases)
        ends = {move.destination for move in self._carrying(lost) if move.origin in self._map.index}
        is_withdrawal = ends - self._map.index.keys() <= {"available"}
        if is_withdrawal and (self._actor is None or (is_own and self._may_withdraw)):
            leave = "leaves" if size(lost) == 1 else "leave"
            sentence = f"{{}} {leave} the map".format
            yield self._with_pieces(sentence, lost, spaces, "loss", weight / 2, joiner="from")
        else:
            loses = self._says(faction, "loses", "lose")
            weight *= 1.5 if faction in self._after.players else 1
            yield self._with_pieces(lambda pieces: f"{loses} {pieces}", lost, spaces, "loss", weight, faction)

    def _gains(self, faction: str) -> Iterator[News]:
        gained, bases = self._on_balance(faction, 1), self._board.bases
        lots: dict[tuple[Space, ...], Group] = {}
        for group in filter(None, (gained & bases, gained & ~bases)):
            spaces, placed = self._exchanged(group, 1)
            lots[spaces] = lots.get(spaces, NOBODY) + placed
        gains = self._says(faction, "gains", "gain")
        for spaces, group in lots.items():
            weight = 3 * count(group, bases) + 0.4 * count(group, ~bases)
            yield self._with_pieces(
                lambda pieces: f"{gains} {pieces}", group, spaces, "gain", weight, faction
            )

    def _marches(self, faction: str) -> Iterator[News]:
        """The pieces that have come from other spaces, and are still there."""
        own, arrived = self._board.factions[faction].pieces, dict[Space, Counter[Group]]()
        for move in self._moves:
            if move.origin in self._map.index and move.destination in self._map.index:
                carried = self._by_kind(self._forces.group_of(move.pieces) & own)
                arrived.setdefault(self._map.index[move.destination], Counter()).update(carried)
                arrived.setdefault(self._map.index[move.origin], Counter()).subtract(carried)
        stayed = {space: +pieces & self._net.get(space, Counter()) for space, pieces in arrived.items()}
        group = joined(Group(piece * by) for pieces in stayed.values() for piece, by in pieces.items())
        if group:
            spaces = sorted((at for at in stayed if stayed[at]), key=lambda at: -stayed[at].total())
            move_in = "moves" if size(group) == 1 else "move"
            sentence = f"{{}} {move_in}".format
            yield self._with_pieces(sentence, group, spaces, "move", 0.35 * size(group), joiner="into")

    def _boxes(self) -> Iterator[News]:
        lots: dict[tuple[str, str], Group] = {}
        for move in self._moves:
            if move.origin not in self._map.index and move.destination not in self._map.index:
                way = move.origin, move.destination
                lots[way] = lots.get(way, NOBODY) + self._forces.group_of(move.pieces)
        for way, group in lots.items():
            origin, destination = (self._map.names[self._map.places[id]] for id in way)
            sentence = f"{{}} {'goes' if size(group) == 1 else 'go'} from {origin} to {destination}".format
            yield self._with_pieces(sentence, group, (), "box", 0.8 * size(group))

    def _faces(self) -> Iterator[News]:
        flipped = dict.fromkeys(self._map.index[flip.space] for flip in self._flips)
        lots: dict[str, dict[Space, Group]] = {}
        for space in flipped:
            old, new = self._before.pieces[space], self._after.pieces[space]
            for face, _ in split(new):
                other = self._forces.turned(face)
                number = min(count(new, face) - count(old, face), count(old, other) - count(new, other))
                if other != face and number > 0:
                    turned = lots.setdefault(self._forces.pieces[face].face, {})
                    turned[space] = turned.get(space, NOBODY) + some(number, face)
        for name, turned in lots.items():
            group = self._forces.boxed(joined(turned.values()))
            verb = "is" if size(group) == 1 else "are"
            if name:
                yield self._with_pieces(
                    f"{{}} {verb} now {name}".format, group, [*turned], "flip", 0.3 * size(group)
                )

    # Tracks

    def _tracks(self) -> Iterator[News]:
        for id, track in self._board.tracks.items():
            old, new = self._before.tracks[id], self._after.tracks[id]
            if old != new and track.has_marker and self._before.is_tracked(id) and self._after.is_tracked(id):
                verb = does(track.name, "rises", "rise") if new > old else does(track.name, "falls", "fall")
                is_spending = new < old and any(id == one.resources for one in self._board.factions.values())
                kind = "payment" if is_spending or track.bot else "track"
                weight = min(2, 20 * abs(new - old) / (track.most - track.least))
                yield News(f"{verb} from {old} to {new}.", kind=kind, weight=weight)

    # Words

    def _says(self, faction: str, singular: str, plural: str) -> str:
        """A lone player is "you"."""
        if self._after.players == {faction}:
            return f"You {plural}"
        return does(self._board.factions[faction].name, singular, plural)

    def _about(self, template: str, spaces: Sequence[Space], kind: str, weight: float) -> News:
        """The most populous spaces are named, as many as fit."""
        spaces = sorted(spaces, key=lambda space: -self._map.population[space])
        texts = (template.replace("{}", words) for words in self._ways_to_list(spaces))
        return _first_that_fits(texts, tuple(self._map.ids[space] for space in spaces), kind, weight)

    def _with_pieces(
        self,
        sentence: Callable[[str], str],
        group: Group,
        spaces: Sequence[Space],
        kind: str,
        weight: float,
        owner: str | None = None,
        joiner: str = "in",
    ) -> News:
        """With an `owner` who is the subject, its name is not repeated with each piece."""
        pieces = self._forces.text(group, NOBODY)
        if owner:
            pieces = pieces.replace(f" {self._board.factions[owner].name} ", " ")
        texts = (
            f"{sentence(what)} {joiner} {where}." if spaces else f"{sentence(what)}."
            for what in (pieces, counted(size(group), "piece"))
            for where in self._ways_to_list(spaces)
        )
        return _first_that_fits(texts, tuple(self._map.ids[space] for space in spaces), kind, weight)

    def _ways_to_list(self, spaces: Sequence[Space]) -> list[str]:
        names = [self._map.names[space] for space in spaces]
        return [in_short(names), counted(len(names), "space")]


def _first_that_fits(texts: Iterable[str], spaces: tuple[str, ...], kind: str, weight: float) -> News:
    ways = list(texts)
    return News(
        next((text for text in ways if len(text.split()) <= MOST_WORDS), ways[-1]), spaces, kind, weight
    )
