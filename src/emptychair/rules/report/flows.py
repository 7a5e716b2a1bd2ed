"""Nets a turn's piece moves into the fewest that hands have to make."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import or_, xor

from emptychair.core.groups import NOBODY, Group, Kinds, count, some, split
from emptychair.core.spaces import Space
from emptychair.rules.state import State

Leg = tuple[Space, Space]
"""An origin and a destination."""

Step = tuple[Space, Space, Group]
"""Pieces that went from one place to another."""


def net_moves(
    before: State, after: State, steps: Sequence[Step], told: Sequence[Step] | None
) -> dict[Leg, Group]:
    """Where each piece starts and ends, on the face that it starts on. The moves can be made in any order.

    Among a turn's own steps, one that takes on just what the last brought continues its way.
    With `told`, the steps are netted already, and take the place of those that the table was told before.
    """
    forces = before.forces
    moves: dict[Leg, Group] = {}
    left = before.pieces[:]
    changed = reduce(or_, map(xor, before.pieces, after.pieces))
    for piece, _ in split(forces.pool):
        faces = forces.both_faces(piece)
        if not changed & faces:
            continue
        held = [[Space(place)] * count(group, faces) for place, group in enumerate(before.pieces)]
        if told:
            _follow(held, faces, [(there, here, group) for here, there, group in told], are_netted=True)
            # A piece that is taken back only in thought goes on, and those that never moved stay.
            held = [sorted(pieces, key=place.__eq__) for place, pieces in enumerate(held)]
        _follow(held, faces, steps, are_netted=told is not None)
        legs = _legs(held, [count(group, faces) for group in after.pieces])
        for (origin, destination), number in legs.items():
            group = _faces_leaving(number, faces, left[origin], after.pieces[origin])
            left[origin] -= group
            moves[origin, destination] = moves.get((origin, destination), NOBODY) + group
    return moves


def _follow(held: list[list[Space]], faces: Kinds, steps: Sequence[Step], are_netted: bool) -> None:
    """Move pieces that are known by where they began. Those that stood in a space leave it first."""
    last = None
    for origin, destination, group in steps:
        number = 0 if origin == destination else min(count(group, faces), len(held[origin]))
        start = len(held[origin]) - number if last == (origin, group) and not are_netted else 0
        held[destination] += held[origin][start : start + number]
        del held[origin][start : start + number]
        last = destination, group


def _legs(held: list[list[Space]], wanted: Sequence[int]) -> Counter[Leg]:
    """Whatever the steps do not account for, as after a jump in the history, takes the fewest moves."""
    loose = []
    for pieces, number in zip(held, wanted, strict=True):
        loose += pieces[number:]
        del pieces[number:]
    for home in loose[:]:
        if len(held[home]) < wanted[home]:
            held[home].append(home)
            loose.remove(home)
    for pieces, number in zip(held, wanted, strict=True):
        pieces += [loose.pop(0) for _ in range(number - len(pieces))]
    legs = Counter((home, Space(place)) for place, pieces in enumerate(held) for home in pieces)
    return legs - Counter({(there, here): number for (here, there), number in legs.items()})


def _faces_leaving(number: int, faces: Kinds, present: Group, remaining: Group) -> Group:
    """Prefer the face that the origin ends up short of, which saves a flip."""
    group = NOBODY
    for only_surplus in (True, False):
        for face, _ in split(faces):
            spare = count(present - group, face) - (count(remaining, face) if only_surplus else 0)
            taken = max(0, min(number, spare))
            group += some(taken, face)
            number -= taken
    return group
