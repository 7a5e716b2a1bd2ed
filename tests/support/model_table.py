"""A real table, as far as a test needs one: it changes only by obeying the ledger."""

import re
from collections import Counter

from emptychair.core.questions import BY_CHANCE
from emptychair.games.fitl.board import pieces as fitl
from emptychair.games.gandhi.board import pieces as gandhi

FORCES = {"fitl": fitl.FORCES, "gandhi": gandhi.FORCES}
_SLIPS = {
    "fitl": (["hue", "saigon", "tay-ninh"], ["arvn_police", "vc_guerrillas_underground"]),
    "gandhi": (["delhi", "punjab", "mysore"], ["sepoys", "underground_guerrillas"]),
}


def counts_of(position):
    counts, forces = Counter(), FORCES[position["game"]]
    boxes = [(box, position.get(box, {})) for box in ("casualties", "out_of_play", "jail")]
    for at, held in [*position["spaces"].items(), *boxes]:
        for what, number in held.items():
            counts[at, what] = number
            if what in forces.by_id:
                counts["available", forces.pieces[forces.boxed(forces.by_id[what])].id] -= number
    counts.update({("available", id): number for id, number in forces.counts_of(forces.pool).items()})
    marked = {id: value for id, value in position["tracks"].items() if id != "programme"}  # It has no marker.
    counts.update({("tracks", id): value for id, value in marked.items()})
    return counts


def obey(counts, changes):
    for at, what, by in changes:
        counts[at, what] += by
        assert what == "support" or counts[at, what] >= 0, f"{at} has no such {what}"


def _held(counts):
    return {key: number for key, number in counts.items() if number}


class ModelTable:
    def __init__(self, table):
        self.counts, self.seen = counts_of(table.tabletop.position(table.view().snapshot)), {}
        self._space_ids = {space.name: space.id for space in table.glance().spaces}
        self.follow(table)

    def follow(self, table):
        """Do the new lines."""
        table.ledger.tell("To match the app")
        for id, _, entry in table.ledger.since(len(self.seen)):
            self._do(entry.line, FORCES[table.game.id])
            self.seen[id] = entry.line

    def _do(self, line, forces):
        obey(self.counts, line.changes)
        for step in [step for step in line.steps if step.startswith("Bring")]:
            # One space's name can begin another's, as Madras does.
            assert len(re.findall(re.escape(step) + r"(?![ –]\w)", line.text)) == 1, line
        for picture in line.pictures:
            assert picture.left in (None, self.counts[picture.origin, (*picture.things, "")[0]]), picture
        for held in line.holds:
            there = _held({what: self.counts[self._space_ids[held.name], what] for what in forces.by_id})
            assert {piece.id: piece.number for piece in held.pieces} == there, (line, there)

    def check(self, table):
        """In mid-turn the tracks wait, and at a real die so does the map."""
        view = table.view()
        if view.so_far and view.question.purpose in BY_CHANCE:
            return
        wanted = counts_of(table.tabletop.position(view.snapshot))
        if view.so_far:
            before = counts_of(table.tabletop.position(table.snapshot(view.turn)))
            wanted = {key: (before if key[0] == "tracks" else wanted)[key] for key in [*wanted, *before]}
        assert _held(self.counts) == _held(wanted), _held(self.counts).items() ^ _held(wanted).items()

    def check_no_line_has_changed(self, table):
        assert {row.id: row.entry.line for row in table.ledger.since(0)} == self.seen

    def slip(self, table, random):
        """Put a piece down or take one off by mistake, and tell the app what the space now holds.

        Returns whether there was such a piece.
        """
        at, what, by = map(random.choice, (*_SLIPS[table.game.id], [1, -1]))
        if self.counts[at, what] + by < 0 or self.counts["available", what] < by:
            return False
        table.correct({"position": {"spaces": {at: {what: self.counts[at, what] + by}}}})
        obey(self.counts, [(at, what, by), ("available", what, -by)])
        return True
