"""A real table, as far as a test needs one: it changes only by obeying the ledger."""

import re
from collections import Counter
from contextlib import closing
from random import Random

from emptychair.core.errors import UserError
from emptychair.core.questions import BY_CHANCE, Pick
from emptychair.games.fitl.board import pieces as fitl
from emptychair.games.gandhi.board import pieces as gandhi
from emptychair.table.moves import Move
from emptychair.table.table import Table
from support.sittings import REAL, SHELF, VIRTUAL, act, start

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


class ModelTable:
    def __init__(self, table):
        self.counts, self.seen = counts_of(table.tabletop.position(table.view().snapshot)), {}
        self.follow(table)

    def follow(self, table):
        """Do the new lines, and check that no earlier one has changed or gone."""
        table.ledger.lines()
        lines = {row.id: row.entry.line for row in table.ledger.rows(with_closed=True)}
        assert {id: lines.get(id) for id in self.seen} == self.seen
        for id in [id for id in lines if id not in self.seen]:
            obey(self.counts, lines[id].changes)
            for step in [step for step in lines[id].steps if step.startswith("Bring")]:
                # One space's name can begin another's, as Madras does.
                assert len(re.findall(re.escape(step) + r"(?![ –]\w)", lines[id].text)) == 1, lines[id]
            for picture in lines[id].pictures:
                assert picture.left in (None, self.counts[picture.origin, (*picture.things, "")[0]]), picture
            for held in lines[id].holds:
                at = next(space.id for space in table.glance().spaces if space.name == held.name)
                there = {what: n for (place, what), n in self.counts.items() if place == at and n}
                assert {p.id: p.number for p in held.pieces} == {
                    k: n for k, n in there.items() if k in FORCES[table.game.id].by_id
                }, (lines[id], there)
        self.seen = lines

    def check(self, table):
        """In mid-turn the tracks wait, and at a real die so does the map."""
        view = table.view()
        wanted = counts_of(table.tabletop.position(view.snapshot))
        if view.so_far:
            before = counts_of(table.tabletop.position(table.snapshot(view.turn)))
            wanted = {key: (before if key[0] == "tracks" else wanted)[key] for key in [*wanted, *before]}
        if not (view.so_far and view.question.purpose in BY_CHANCE):
            assert {k: n for k, n in self.counts.items() if n} == {k: n for k, n in wanted.items() if n}

    def slip(self, table, random):
        """Put a piece down or take one off by mistake, and tell the app what the space now holds."""
        at, what, by = map(random.choice, (*_SLIPS[table.game.id], [1, -1]))
        if self.counts[at, what] + by >= 0 and self.counts["available", what] >= by:
            table.correct({"position": {"spaces": {at: {what: self.counts[at, what] + by}}}})
            obey(self.counts, [(at, what, by), ("available", what, -by)])


def play_by_the_ledger(store, seed, steps=60):
    """One random game with every way of going back and forth. Returns how many lines it had."""
    random = Random(seed)
    players = random.sample(["us", "arvn", "nva", "vc"], random.randint(0, 2))
    components = random.choice([VIRTUAL, REAL, VIRTUAL | {"dice": "real"}])
    scenario = random.choice(["short", "medium"])
    table = start(store, f"game {seed}", seed=seed, scenario=scenario, players=players, components=components)
    return follow_at_random(table, SHELF, seed, steps)


def random_move(routes, random):
    route = random.choice(routes)
    pool = [name for name, number in route.pool.items() for _ in range(number)]
    pieces = Counter(random.sample(pool, random.randint(1, min(route.most, len(pool)))))
    return Move(route.origin, random.choice(route.destinations), dict(pieces))


def follow_at_random(table, shelf, seed, steps, act=act):
    random, store, model = Random(f"deeds {seed}"), table.store, ModelTable(table)
    for step in range(steps):
        view, deed = table.view(), random.random()
        routes = view.question.routes if isinstance(view.question, Pick) else ()
        try:
            if deed < 0.08 and view.can_undo:
                table.undo(random.choice(["answer", "turn"]), in_pairs=True)
            elif deed < 0.12 and view.can_redo:
                table.redo()
            elif deed < 0.14:
                table.go_to(random.randrange(store.next_turn_id(table.saved)))
            elif deed < 0.19:
                model.slip(table, random)
            elif deed < 0.22:
                table = Table(store, shelf, store.find(table.saved.name))
            elif routes and deed < 0.7:
                table.move(random_move(routes, random))
            elif view.step.kind != "over":
                act(table, (seed, step))
        except UserError as error:
            raise AssertionError(f"seed {seed}, step {step}") from error
        model.follow(table)
        model.check(table)
    return len(model.seen)


if __name__ == "__main__":
    import sys
    import tempfile
    from pathlib import Path

    from emptychair.table.saves.store import Store

    first, games, steps = map(int, sys.argv[1:])
    lines = 0
    for seed in range(first, first + games):
        with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
            lines += play_by_the_ledger(store, seed, steps)
    print(f"{games} games, {lines} lines, no difference")
