"""A second, much simpler reading of the rules for Events, which shares no code with the app's.

A board is a Counter of (place, name). A step takes a board and gives every board that it may lead to.
Pieces move one at a time, and anything that can be done must be (5.1.3) unless the step says `up_to`.
"""

import json
from collections import Counter
from pathlib import Path

from emptychair.games.fitl import board as data

SITES = json.loads((Path(data.__file__).with_name("data") / "spaces.json").read_text(encoding="utf-8"))
MAP = set(SITES)


def _sites(field, *values):
    return {id for id, site in SITES.items() if site[field] in values}


CITY, LOC = _sites("type", "city"), _sites("type", "loc")
HIGHLAND, LOWLAND, JUNGLE = (_sites("type", terrain) for terrain in ("highland", "lowland", "jungle"))
PROVINCE, COAST = HIGHLAND | LOWLAND | JUNGLE, _sites("coastal", True)
SOUTH, LAOS, CAMBODIA = (_sites("country", land) for land in ("south-vietnam", "laos", "cambodia"))
ABROAD, NORTH = MAP - SOUTH, {"north-vietnam"}
BOX, FALLEN, OUT = "available", "casualties", "out_of_play"


def _faces(name):
    return {f"{name}_underground", f"{name}_active"}


US_TROOP, US_BASE, IRREGULAR = {"us_troops"}, {"us_bases"}, _faces("irregulars")
ARVN_TROOP, POLICE, ARVN_BASE, RANGER = {"arvn_troops"}, {"arvn_police"}, {"arvn_bases"}, _faces("rangers")
NVA_TROOP, NVA_GUERRILLA, VC_GUERRILLA = {"nva_troops"}, _faces("nva_guerrillas"), _faces("vc_guerrillas")
NVA_BASE, VC_BASE = {"nva_bases", "nva_tunneled_bases"}, {"vc_bases", "vc_tunneled_bases"}
US, ARVN = US_TROOP | US_BASE | IRREGULAR, ARVN_TROOP | POLICE | ARVN_BASE | RANGER
NVA, VC = NVA_TROOP | NVA_GUERRILLA | NVA_BASE, VC_GUERRILLA | VC_BASE
COIN, INSURGENT, GUERRILLA = US | ARVN, NVA | VC, NVA_GUERRILLA | VC_GUERRILLA
BASE, CUBE = US_BASE | ARVN_BASE | NVA_BASE | VC_BASE, US_TROOP | ARVN_TROOP | POLICE
TUNNEL, PLAIN_BASE = {"nva_tunneled_bases", "vc_tunneled_bases"}, {"nva_bases", "vc_bases"}
HIDDEN = {kind for kind in COIN | INSURGENT if kind.endswith("underground")}
OWN = {"us": US, "arvn": ARVN, "nva": NVA, "vc": VC}
MAY_LIFT = OWN | {"us": IRREGULAR | ARVN}
ALL = 99
FEW = 3
"""Where more spaces than this are on offer, only those of a board's `focus` are tried."""


class Board(Counter):
    """`actor` is the faction that is choosing, and `used` has the spaces that the last step touched."""

    actor, focus, used = "", frozenset(), frozenset()

    def changed(self, changes=(), **fields):
        board = Board(self)
        vars(board).update(vars(self) | fields)
        board.update(dict(changes))
        return board

    def key(self):
        return frozenset(item for item in self.items() if item[1])

    def count(self, kinds, *places):
        return sum(self[place, kind] for place in places for kind in kinds)

    def having(self, kinds, least=1):
        return {at for at, kind in self if kind in kinds and at in MAP and self.count(kinds, at) >= least}

    def level(self, *levels):
        return {id for id in MAP if SITES[id].get("population") and self[id, "support"] in levels}

    def control(self, kinds):
        rest = (COIN | INSURGENT) - kinds
        return {id for id in self.focus - LOC if self.count(kinds, id) > self.count(rest, id)}

    def takes(self, kind, place):
        if place not in MAP:
            return True
        is_full = kind in BASE and (place in LOC or self.count(BASE, place) == 2)
        return not is_full and not (kind in COIN and place in NORTH)

    def moved(self, kind, origin, destination):
        is_boxed = destination not in MAP
        landed = kind.replace("_active", "_underground").replace("_tunneled", "") if is_boxed else kind
        used = self.used | {origin if is_boxed else destination}
        return self.changed({(origin, kind): -1}, used=used).changed({(destination, landed): 1})

    def tried(self, spaces):
        return sorted(spaces if len(spaces) <= FEW else spaces & self.focus)


def near(spaces):
    return set(spaces).union(*(SITES[space]["adjacent"] for space in spaces))


def _value(argument, board):
    return argument(board) if callable(argument) else argument


def _distinct(boards):
    return list({(board.key(), board.used): board for board in boards}.values())


# Putting steps together


def then(*steps):
    def step(board):
        boards = [board]
        for one in steps:
            boards = _distinct(after for before in boards for after in one(before))
        return boards

    return step


NOTHING = then()


def either(*steps):
    return lambda board: [after for step in steps for after in step(board)]


def does_something(step, board):
    return any(after.key() != board.key() for after in step(board))


def one_that_can(*steps):
    """A choice, from which an option that cannot be carried out is dropped."""
    return lambda board: either(*[step for step in steps if does_something(step, board)] or [NOTHING])(board)


def given(make):
    """A step that depends on the board as it then is."""
    return lambda board: make(board)(board)


def by(faction, *steps):
    return lambda board: [
        after.changed(actor=board.actor) for after in then(*steps)(board.changed(actor=faction))
    ]


def _repeat(number, once, *, up_to):
    """`once` gives the boards after one more piece, and whether one must follow."""

    def step(board):
        boards, ends = [board.changed(used=frozenset())], []
        for _ in range(_value(number, board)):
            onward = []
            for before in boards:
                afters, is_forced = once(before, board)
                onward += afters
                ends += [before] if up_to or not is_forced else []
            if not (boards := _distinct(onward)):
                break
        return _distinct(ends + boards)

    return step


def in_spaces(number, where, make, *, up_to=False):
    """In so many different spaces, one after another, where it would still do something."""

    def step(start):
        def once(board, _):
            left = _value(where, start) - board.used
            spaces = {space for space in left if does_something(make(space), board)}
            is_forced = any(all(a.key() != board.key() for a in make(s)(board)) for s in spaces)
            tried = spaces if number >= len(left) else board.tried(spaces)
            return [a.changed(used=board.used | {s}) for s in tried for a in make(s)(board)], is_forced

        return _repeat(number, once, up_to=up_to)(start)

    return step


def in_one(where, make):
    return in_spaces(1, where, make)


def in_each(where, make):
    return in_spaces(len(MAP), where, make)


# Pieces


def remove(number, kinds, where, to=BOX, *, up_to=False, even_tunnels=False):
    """Only US pieces become Casualties. A Tunnel goes only if its owner offers it (5.1.1)."""

    def once(board, start):
        held = [(kind, place) for place in _value(where, start) for kind in kinds if board[place, kind]]
        forced = [piece for piece in held if even_tunnels or piece[0] not in TUNNEL]
        offered = [piece for piece in held if piece in forced or piece[0] in OWN[board.actor]]
        if forced and number == ALL and not up_to:  # They all go, so the order cannot matter.
            offered = [min(forced)]
        return [board.moved(k, at, BOX if to == FALLEN and k not in US else to) for k, at in offered], forced

    return _repeat(number, once, up_to=up_to)


def place(number, kinds, where, source=BOX, *, up_to=False):
    """With none Available, a player may take its own from elsewhere on the map (1.4.1)."""

    def once(board, start):
        afters, is_forced = [], False
        for kind in kinds:
            spaces = {space for space in _value(where, start) - {source} if board.takes(kind, space)}
            if board[source, kind]:
                is_forced |= bool(spaces)
                afters += [board.moved(kind, source, space) for space in board.tried(spaces)]
            boxed = kind.replace("_active", "_underground").replace("_tunneled", "")
            if source == BOX and kind in MAY_LIFT[board.actor] and not board[BOX, boxed]:
                for origin in board.having({kind}):
                    lifted = board.moved(kind, origin, BOX).changed(used=board.used)
                    afters += [
                        lifted.moved(boxed, BOX, space) for space in board.tried(spaces) if space != origin
                    ]
        return afters, is_forced

    def most(board):
        return min(
            number,
            board.count(kinds, source) + board.count(kinds & MAY_LIFT[board.actor], *board.having(kinds)),
        )

    return _repeat(most, once, up_to=up_to)


def flip(number, kinds, where):
    def turned(kind):
        if kind in PLAIN_BASE:
            return kind.replace("_bases", "_tunneled_bases")
        return (
            kind.replace("_underground", "_active")
            if kind in HIDDEN
            else kind.replace("_active", "_underground")
        )

    def once(board, start):
        has_marker = board.count(TUNNEL, *board.focus) < 6
        held = [(at, k) for at in _value(where, start) & board.focus for k in kinds if board[at, k]]
        held = [(at, k) for at, k in held if has_marker or k not in PLAIN_BASE]
        # With no limit, the order cannot matter.
        held = sorted(held)[:1] if number == ALL and not kinds & PLAIN_BASE else held
        return [board.changed({(at, k): -1, (at, turned(k)): 1}) for at, k in held], held

    return _repeat(number, once, up_to=False)


# Support, markers and tracks


def shift(space, toward, levels=1):
    def step(board):
        change = max(-levels, min(levels, toward - board[space, "support"]))
        return [board.changed({(space, "support"): change if SITES[space].get("population") else 0})]

    return step


def set_to(space, level):
    return shift(space, level, 4)


def terror(space):
    return lambda board: [board.changed({(space, "terror"): int(board.count({"terror"}, *MAP) < 15)})]


def add(**amounts):
    def step(board):
        for track, amount in amounts.items():
            was = board["tracks", track]
            now = max(0, min(4 if track == "trail" else 75, was + _value(amount, board)))
            board = board.changed({("tracks", track): now - was})
        return [board]

    return step
