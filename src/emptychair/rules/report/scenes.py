"""Cuts a turn's trace into scenes, each of them one visit to a space or a run of like visits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from emptychair.core.groups import NO_KINDS, NOBODY, Kinds, kinds_in, size
from emptychair.core.records import (
    CHANGES,
    ActivityBegun,
    DeedDone,
    EventPlayed,
    Flipped,
    Lost,
    Moved,
    Phase,
    Roll,
    Stopped,
    TrackSet,
    spaces_changed,
)
from emptychair.core.spaces import holds
from emptychair.core.story import Flight, News, Scene
from emptychair.core.trace import Record, of_kind
from emptychair.rules.report.news import Differences, by_weight, in_short, score_changes
from emptychair.rules.state import State

_MOST_ALONE = 5
"""So many fights and changes of Control get a scene to themselves. The rest share one with their like."""
_MOST_SENTENCES = 3


@dataclass(frozen=True)
class _Visit:
    """The records from `start` to `end`, which change one space, or several once visits are joined."""

    start: int
    end: int
    space: str
    manner: str
    """Its "place", "move" or "remove" of pieces, or else the kind of its first record."""
    faction: str | None
    activity: str


def scenes(before: State, trace: Sequence[Record], actor: str | None, deed: str) -> Iterator[Scene]:
    """`actor` and `deed` say whose turn it is and what it is, for changes outside any activity."""
    visits = _visits(before, trace, actor, deed)
    drama = {visit: _drama(old, new, trace, visit) for visit, old, new in _played(before, trace, visits)}
    alone = [visit for visit in sorted(visits, key=drama.__getitem__, reverse=True) if drama[visit]]
    for visit, old, new in _played(before, trace, _joined(visits, alone[:_MOST_ALONE])):
        if scene := _scene(old, new, trace, visit):
            yield scene


def _visits(state: State, trace: Sequence[Record], actor: str | None, deed: str) -> list[_Visit]:
    visits: list[_Visit] = []
    doers = [(actor, deed)]
    ended = None
    for index, record in enumerate(trace):
        if isinstance(record, ActivityBegun):
            doers.append((record.faction, record.activity))
        elif isinstance(record, Stopped):
            ended, doers = doers[-1], doers[:-1] or doers
        elif isinstance(record, Phase):
            doers, ended = [(None, state.board.title_of(record.name))], None
        elif isinstance(record, (*CHANGES, TrackSet)):
            space, manner = _focus(state, record)
            # What a bot's activity settles as it closes comes after its end on record.
            closing = ended if not space else None
            doer = doers[-1] if len(doers) > 1 else closing or _by_a_player(trace, index, space) or doers[0]
            change = _Visit(index, index + 1, space, manner, *doer)
            is_hit = _is_hit(state, record, change.faction)
            if not visits or not _goes_on(visits[-1], change, trace, is_hit=is_hit):
                visits.append(change)
            elif not visits[-1].space:
                visits[-1] = replace(change, start=visits[-1].start)
            elif is_hit:
                visits[-1] = replace(visits[-1], end=change.end, space=space, manner=manner)
            else:
                visits[-1] = replace(visits[-1], end=change.end)
    return visits


def _focus(state: State, record: Record) -> tuple[str, str]:
    """The space that a change is seen in, if any, and its manner."""
    if not isinstance(record, Moved):
        return next(iter(spaces_changed(record)), ""), record.kind
    if record.destination in state.map.index:
        return record.destination, "move" if record.origin in state.map.index else "place"
    return (record.origin, "remove") if record.origin in state.map.index else ("", "box")


def _goes_on(visit: _Visit, change: _Visit, trace: Sequence[Record], *, is_hit: bool) -> bool:
    """Whether one more change belongs to the visit before it."""
    is_same_activity = (change.faction, change.activity) == (visit.faction, visit.activity)
    if not (change.space and visit.space):
        return is_same_activity  # What is paid or earned goes with its activity.
    if is_hit and visit.manner == Flipped.kind and not of_kind(DeedDone, trace[visit.start : change.start]):
        # Pieces show themselves in order to strike, perhaps next door.
        return change.space == visit.space or (is_same_activity and _deed_follows(trace, change))
    # Those who arrive are seen before they fight, or a fight's losses would hide them.
    is_fight = is_hit and visit.manner in ("place", "move")
    return is_same_activity and change.space == visit.space and not is_fight


def _deed_follows(trace: Sequence[Record], change: _Visit) -> bool:
    """A deed that is aimed at a space, and does not select it, is recorded after its effects."""
    return [deed.space for deed in of_kind(DeedDone, trace[change.start :])[:1]] == [change.space]


def _by_a_player(trace: Sequence[Record], index: int, space: str) -> tuple[str, str] | None:
    """A player's activity has no start on record, only its deeds. Some are recorded after their effects."""
    earlier, later = of_kind(DeedDone, trace[:index]), of_kind(DeedDone, trace[index:])
    deed = next((one for one in (*earlier[-1:], *later[:1]) if one.space == space), None)
    if not deed and not (space and any(isinstance(one, EventPlayed | Phase) for one in trace)):
        deed = next(iter([*earlier[-1:], *later[:1]]), None)
    return (deed.faction, deed.activity) if deed else None


def _played(
    before: State, trace: Sequence[Record], visits: Sequence[_Visit]
) -> Iterator[tuple[_Visit, State, State]]:
    """Each visit, with the positions before and after it."""
    old = before
    for visit in visits:
        new = old.copy()
        for record in trace[visit.start : visit.end]:
            new.repeat(record)
        yield visit, old, new
        old = new


def _drama(old: State, new: State, trace: Sequence[Record], visit: _Visit) -> int:
    space = old.map.index.get(visit.space)
    if space is None or visit.faction is None:
        return 0
    has_changed_hands = old.control_name(space) != new.control_name(space)
    stakes = 2 * old.map.population[space] if has_changed_hands else 0
    return stakes + sum(sum(hit.pieces.values()) for hit in _hits(old, trace, visit))


def _hits(state: State, trace: Sequence[Record], visit: _Visit) -> list[Moved]:
    moves = of_kind(Moved, trace[visit.start : visit.end])
    return [move for move in moves if _is_hit(state, move, visit.faction)]


def _is_hit(state: State, record: Record, actor: str | None) -> bool:
    """Whether it removes pieces that are not those of the faction that acts."""
    own = state.board.factions[actor].pieces if actor else NO_KINDS
    if not isinstance(record, Moved) or _focus(state, record)[1] != "remove":
        return False
    return not state.forces.group_of(record.pieces) & own


def _joined(visits: Sequence[_Visit], alone: Sequence[_Visit]) -> list[_Visit]:
    runs: list[_Visit] = []
    previous = None
    for visit in visits:
        is_alike = previous and (previous.faction, previous.activity) == (visit.faction, visit.activity)
        if previous and is_alike and _may_share(previous, visit) and not {previous, visit} & set(alone):
            runs[-1] = replace(runs[-1], end=visit.end)
        else:
            runs.append(visit)
        previous = visit
    return runs


def _may_share(first: _Visit, second: _Visit) -> bool:
    """Pieces that come and pieces that go are kept apart, so that neither cancels the other out of sight."""
    return first.manner == second.manner or not {first.manner, second.manner} & {"place", "move", "remove"}


def _scene(old: State, new: State, trace: Sequence[Record], visit: _Visit) -> Scene | None:
    records = trace[visit.start : visit.end]
    may_withdraw = any(isinstance(one, EventPlayed | Phase) for one in trace) and not _hits(old, trace, visit)
    said = by_weight(Differences(old, new, records, visit.faction, may_withdraw=may_withdraw).news())
    moves = of_kind(Moved, records)
    if not said:
        return None
    title, *sentences = _with_causes(said, _origins(old, moves), _attackers(old, trace, visit))
    if len(said[0].spaces) == 1:
        name = old.map.names[old.map.index[said[0].spaces[0]]]
        sentences = [
            one.replace(f" in {name}.", " there.").replace(f" into {name} ", " in ") for one in sentences
        ]
    touched = (id for record in records for id in spaces_changed(record)[::-1] if id in old.map.index)
    flights = [Flight(one.origin, one.destination, *piece) for one in moves for piece in one.pieces.items()]
    return Scene(
        visit.faction,
        visit.activity,
        title.removesuffix("."),
        " ".join(sentences[:_MOST_SENTENCES]),
        tuple(dict.fromkeys(touched)),
        flights,
        score_changes(old, new),
        visit.end,
    )


def _with_causes(said: Sequence[News], origins: str, attackers: str) -> Iterator[str]:
    """A move is followed by where it came from, and the first loss by who caused it."""
    loss = next((one for one in said if one.kind == "loss"), None) if attackers else None
    for one in said:
        if one.kind == "move":
            yield from (one.text, f"From {origins}.") if one is said[0] else (f"{one.title} from {origins}.",)
        elif one is loss:
            yield from (one.text, attackers)
        elif not (loss and one.kind == "flip"):
            yield one.text


def _attackers(state: State, trace: Sequence[Record], visit: _Visit) -> str:
    """Who was there to cause a loss. They may be gone again by the end of the turn."""
    hits, space = _hits(state, trace, visit), state.map.index.get(visit.space)
    if not (visit.faction and space is not None and len({hit.origin for hit in hits}) == 1):
        return ""
    kinds = state.board.factions[visit.faction].pieces
    if from_next_door := _strike_from_next_door(state, trace, hits[0], kinds):
        return from_next_door
    for flip in of_kind(Flipped, trace[visit.start : visit.end]):
        kinds |= state.forces.both_faces(kinds_in(state.forces.group_of(flip.pieces)))
    victims = state.forces.both_faces(kinds_in(state.forces.group_of(hits[0].pieces)))
    if not (forces := state.forces.boxed(state.pieces[space] & kinds & ~victims & ~state.board.bases)):
        return ""
    pieces, is_one = state.forces.text(forces, NOBODY), size(forces) == 1
    name, strike = state.map.names[space], "strikes" if is_one else "strike"
    roll = _roll_to_hit(trace, hits[0], (name, visit.activity))
    if roll or of_kind(Flipped, trace[visit.start : visit.end]):
        return f"{pieces} {strike}, rolling {roll.total}." if roll else f"{pieces} {strike}."
    if visit.activity not in state.board.fights:
        return ""
    is_one_lost = sum(sum(hit.pieces.values()) for hit in hits) == 1
    return f"{'It' if is_one_lost else 'They'} faced {pieces}."


def _just_before(trace: Sequence[Record], hit: Moved, skipping: tuple[type, ...]) -> Record | None:
    index = next(index for index, record in enumerate(trace) if record is hit)
    return next((one for one in reversed(trace[:index]) if not isinstance(one, skipping)), None)


def _strike_from_next_door(state: State, trace: Sequence[Record], hit: Moved, own: Kinds) -> str:
    """Empty unless the actor's pieces in an adjacent space showed themselves just before the hit."""
    flip, places, forces = _just_before(trace, hit, (Lost,)), state.map, state.forces
    if not isinstance(flip, Flipped):
        return ""
    origin, shown = places.index[flip.space], forces.boxed(forces.group_of(flip.pieces) & own)
    if not (shown and holds(places.adjacent[places.index[hit.origin]], origin)):
        return ""
    strike = "strikes" if size(shown) == 1 else "strike"
    return f"{forces.text(shown, NOBODY)} {strike} from {places.names[origin]}."


def _roll_to_hit(trace: Sequence[Record], hit: Moved, names: Sequence[str]) -> Roll | None:
    """A roll just before a hit, which names its space or its activity."""
    before = _just_before(trace, hit, (Lost, Flipped))
    return before if isinstance(before, Roll) and any(name in before.reason for name in names) else None


def _origins(state: State, moves: Sequence[Moved]) -> str:
    origins = dict.fromkeys(move.origin for move in moves if _focus(state, move)[1] == "move")
    return in_short([state.map.names[state.map.index[id]] for id in origins])
