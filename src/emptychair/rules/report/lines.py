"""Turns the changes between two positions into the few lines that hands can follow."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from emptychair.core.grammar import listing
from emptychair.core.groups import NO_KINDS, NOBODY, Group, Kinds, split
from emptychair.core.ledger import Delta, Line, Picture
from emptychair.core.report import Change
from emptychair.core.spaces import Space
from emptychair.rules.report.holdings import with_what_they_leave
from emptychair.rules.report.pictures import pictures_of, taken_in_hand
from emptychair.rules.state import State

EVERY_SPACE = "Every space"
_WORTH_A_SWEEP = 3
"""Spaces with the same thing to clear."""
_MOST_FOLDED = 6


def map_lines(before: State, after: State, changes: Sequence[Change]) -> list[Line]:
    """`changes` are those of `piece_changes`."""
    sweeps, left = _sweeps(before, after, changes)
    handful = _handful(before, left)
    visits: dict[str, list[Change]] = {}
    for change in left:
        visits.setdefault(change.heading, []).append(change)
    lines = [_visit(before, after, changes, is_in_hand=bool(handful)) for changes in visits.values()]
    lines = _folded(_with_control_joined(lines, list(visits.values())))
    return with_what_they_leave(before, after, [*sweeps, *handful, *lines])


def rest_lines(before: State, changes: Iterable[Change]) -> list[Line]:
    """The cards, the tracks with the victory markers, and the cylinders."""
    headings: dict[str, list[Change]] = {"Cards": [], "Tracks": [], "Cylinders": []}
    for change in changes:
        headings.get(change.heading, headings["Tracks" if change.kind == "score" else "Cards"]).append(change)
    return [
        Line(
            heading,
            tuple(change.text for change in under),
            tuple(_track_deltas(before, under)),
            pictures=_pictures(before, under),
        )
        for heading, under in headings.items()
        if under
    ]


def _pictures(before: State, changes: Iterable[Change], *, is_in_hand: bool = False) -> tuple[Picture, ...]:
    return tuple(
        picture for change in changes for picture in pictures_of(before, change, is_in_hand=is_in_hand)
    )


def _track_deltas(before: State, changes: Iterable[Change]) -> Iterator[Delta]:
    for change in changes:
        if track := change.data.get("track"):
            yield Delta("tracks", track, change.data["value"] - before.tracks[track])


def _sweeps(before: State, after: State, changes: Sequence[Change]) -> tuple[list[Line], list[Change]]:
    """Lines for what is cleared from the whole map, and the changes that they leave."""
    forces, moving, flips = before.forces, NO_KINDS, []
    for change in changes:
        for single, _ in split(_group(before, change) if change.kind == "move" else NOBODY):
            moving |= forces.both_faces(single)
    for change in changes:
        face = _face(before, change) if change.kind == "flip" else NO_KINDS
        if face & forces.second_faces & ~moving and not (forces.pieces[face].token or after.on_map(face)):
            flips.append(change)
    faces = dict.fromkeys(_face(before, change) for change in flips)
    nouns = listing([forces.name(face, 1, face=False) for face in faces])
    found = [
        (f"Flip every {nouns} {forces.pieces[forces.turned(face)].face}", flips) for face in list(faces)[:1]
    ]
    found += [
        (f"Remove every {marker.names('and')} marker", [change for change in changes if change.kind == id])
        for id, marker in after.board.markers.items()
        if not any(after.markers[id])
    ]
    lines, left = [], list(changes)
    for text, swept in found:
        if len(spaces := tuple(dict.fromkeys(change.data["space"] for change in swept))) >= _WORTH_A_SWEEP:
            lines.append(Line(EVERY_SPACE, (text,), _deltas(before, swept), spaces))
            left = [change for change in left if change not in swept]
    return lines, left


def _handful(before: State, changes: Sequence[Change]) -> list[Line]:
    """What several spaces get from Available is taken out at once."""
    placed = [change for change in changes if _is_placing(before, change)]
    if len(placed) < 2:
        return []
    group = sum((_group(before, change) for change in placed), NOBODY)
    deltas = tuple(Delta("available", id, -number) for id, number in before.forces.counts_of(group).items())
    step = f"Take {before.forces.text(group, NOBODY)} in hand"
    return [Line("Available", (step,), deltas, pictures=tuple(taken_in_hand(before, group)))]


def _visit(before: State, after: State, changes: Sequence[Change], *, is_in_hand: bool) -> Line:
    index = before.map.index
    steps = [_move_words(before, change) if change.kind == "move" else change.text for change in changes]
    deltas = _deltas(before, changes)
    if is_in_hand:
        placed = [change for change in changes if _is_placing(before, change)]
        returned = [Delta("available", id, n) for change in placed for id, n in change.data["pieces"].items()]
        deltas = _netted([*deltas, *returned])
    places = [change.data.get(key) for key in ("space", "destination", "origin") for change in changes]
    moves = tuple((c.data["origin"], c.data["destination"]) for c in changes if c.kind == "move")
    spaces = tuple(dict.fromkeys(id for id in places if id in index))
    return Line(
        changes[0].heading,
        tuple(steps),
        deltas,
        spaces,
        moves,
        pictures=_pictures(before, changes, is_in_hand=is_in_hand),
    )


def _move_words(before: State, change: Change) -> str:
    places, names = before.map.places, before.map.names
    origin, destination = places[change.data["origin"]], places[change.data["destination"]]
    pieces = before.forces.text(_group(before, change), before.pieces[origin])
    if min(origin, destination) >= before.map.available:
        return f"Move {pieces} from {names[origin]} to {names[destination]}"
    if origin == before.map.available:
        return f"Place {pieces}"
    if destination >= before.map.available:
        return f"Remove {pieces} to {names[destination]}"
    return f"Bring {pieces} from {names[origin]}"


def _with_control_joined(lines: Sequence[Line], changes: Sequence[Sequence[Change]]) -> list[Line]:
    """A space that only loses pieces has its Control changed as the last of them leave."""
    kept = [line for line, own in zip(lines, changes, strict=True) if any(c.kind != "control" for c in own)]
    for line in [line for line in lines if line not in kept]:
        takers = [index for index, other in enumerate(kept) if line.spaces[0] in other.spaces]
        if takers:
            taker = kept[takers[-1]]
            there = (picture._replace(detail=f"in {line.place}") for picture in line.pictures)
            pictures = (*taker.pictures, *there)
            kept[takers[-1]] = replace(taker, steps=(*taker.steps, line.text), pictures=pictures)
        else:
            kept.append(line)
    return kept


def _folded(lines: Sequence[Line]) -> list[Line]:
    """Spaces in which the very same is done share a line."""
    alike: list[list[Line]] = []
    for line in lines:
        for lot in alike if len(line.spaces) == 1 else ():
            if lot[0].steps == line.steps and len(lot[0].spaces) == 1 and len(lot) < _MOST_FOLDED:
                lot.append(line)
                break
        else:
            alike.append([line])
    return [lot[0] if len(lot) == 1 else _in_each(lot) for lot in alike]


def _in_each(lines: Sequence[Line]) -> Line:
    place = f"Each of {listing([line.place for line in lines], _MOST_FOLDED)}"
    deltas = _netted(delta for line in lines for delta in line.changes)
    spaces = tuple(line.spaces[0] for line in lines)
    return Line(place, lines[0].steps, deltas, spaces, pictures=lines[0].pictures)


def _deltas(before: State, changes: Iterable[Change]) -> tuple[Delta, ...]:
    forces, deltas = before.forces, list[Delta]()

    def add(at: str, group: Group, sign: int) -> None:
        group = group if at in before.map.index else forces.boxed(group)
        deltas.extend(Delta(at, id, sign * number) for id, number in forces.counts_of(group).items())

    for change in changes:
        data = change.data
        if change.kind == "move":
            add(data["origin"], _group(before, change), -1)
            add(data["destination"], _group(before, change), 1)
        elif change.kind == "flip":
            add(data["space"], _group(before, change), -1)
            add(data["space"], forces.turned(_group(before, change)), 1)
        elif change.kind != "control":
            space: Space = before.map.index[data["space"]]
            held = before.support if change.kind == "support" else before.markers[change.kind]
            deltas.append(Delta(data["space"], change.kind, data["value"] - held[space]))
    return _netted(deltas)


def _netted(deltas: Iterable[Delta]) -> tuple[Delta, ...]:
    totals: Counter[tuple[str, str]] = Counter()
    for at, what, by in deltas:
        totals[at, what] += by
    return tuple(Delta(*key, by) for key, by in totals.items() if by)


def _is_placing(before: State, change: Change) -> bool:
    return change.data.get("origin") == "available" and change.data["destination"] in before.map.index


def _group(state: State, change: Change) -> Group:
    return state.forces.group_of(change.data["pieces"])


def _face(state: State, flip: Change) -> Kinds:
    return state.forces.by_id[next(iter(flip.data["pieces"]))]
