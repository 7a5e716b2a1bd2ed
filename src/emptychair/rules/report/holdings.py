"""Follows a list of lines from the top, to say what each leaves behind on the table."""

from collections.abc import Sequence
from dataclasses import replace

from emptychair.core.groups import Group, count, some, split
from emptychair.core.ledger import Holding, Line, Picture
from emptychair.core.view import Pieces
from emptychair.rules.board import Board
from emptychair.rules.report.checklist import marker_names
from emptychair.rules.state import State

_MOST_DRAWN = 8
"""A line that touches more spaces is a sweep of the whole map."""


def with_what_they_leave(before: State, after: State, lines: Sequence[Line]) -> list[Line]:
    """A line tells what its own spaces then hold, and what an origin does if no later line touches it."""
    forces, index, held = before.forces, before.map.index, before.pieces[:]
    last = {id: number for number, line in enumerate(lines) for id in line.spaces}
    followed = []
    for number, line in enumerate(lines):
        for at, what, by in line.changes:
            if at in index and what in forces.by_id:
                pieces = some(abs(by), forces.by_id[what])
                held[index[at]] = held[index[at]] + pieces if by > 0 else held[index[at]] - pieces
        origins = {picture.origin for picture in line.pictures}
        told = [id for id in line.spaces if id not in origins or last[id] == number]
        holds = tuple(_holding(after, id, held[index[id]]) for id in told if len(told) <= _MOST_DRAWN)
        pictures = tuple(_with_what_is_left(before, picture, held) for picture in line.pictures)
        followed.append(replace(line, holds=holds, pictures=pictures))
    return followed


def _with_what_is_left(before: State, picture: Picture, held: Sequence[Group]) -> Picture:
    if picture.origin not in before.map.index:
        return picture
    left = count(held[before.map.index[picture.origin]], before.forces.by_id[picture.things[0]])
    return picture._replace(left=left)


def _holding(after: State, id: str, group: Group) -> Holding:
    space, pieces = after.map.index[id], tuple(pieces_by_kind(after.board, group))
    return Holding(after.map.names[space], pieces, ", ".join(marker_names(after, space)))


def pieces_by_kind(board: Board, group: Group, *, face: bool = True) -> list[Pieces]:
    """A group as a view shows it. Without `face`, the names leave out which side is up."""
    forces, kinds = board.forces, []
    for single, number in split(group):
        owner = next(id for id, faction in board.factions.items() if faction.pieces & single)
        kinds.append(Pieces(forces.pieces[single].id, forces.name(single, number, face=face), owner, number))
    return kinds
