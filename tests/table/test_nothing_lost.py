"""Whatever is done to the games, in either of two data folders, the packs lose nothing that was typed."""

import tempfile
import tomllib
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from support import stand_in
from support.gandhi_tables import act
from support.visitor import Visitor

from emptychair.games.shelf import Shelf
from emptychair.table.saves.store import Store

ROWS = ("most Population", "most Unrest", "fewest Guerrillas")


def leaves(data, place=()):
    for key, value in data.items():
        if isinstance(value, dict):
            yield from leaves(value, (*place, key))
        elif place:
            yield (*place, key), repr(value)


def said_in(path):
    return set(leaves(tomllib.loads(path.read_text(encoding="utf-8")))) if path.exists() else set()


class Folder:
    """A device, and the owner who uses its screens. The checks read its files with no help from the app."""

    def __init__(self, path, store):
        self.packs, self.store = path / "packs", store
        self.visitor = Visitor(store, Shelf(self.packs))

    def typed(self):
        return said_in(self.packs / "my-arjuna.toml")

    def kept_anywhere(self):
        """In the pack, in a numbered copy of it, or in a copy that waits for the owner's choice."""
        files = [*self.packs.glob("*.toml"), *self.packs.glob(".waiting/*/*.toml")]
        return set().union(*map(said_in, files))

    def ok(self, response):
        assert response.status == 200, response.body
        return response

    def game(self, random):
        """One of at most two that play by the shared pack: Gandhi with its board, and without."""
        games = [saved.id for saved in self.store.games() if saved.pack == "my-arjuna"][:2]
        if len(games) < 2 and (not games or random.random() < 0.5):
            name, seed = f"Game {random.random()}", random.randrange(99)
            self.ok(
                self.visitor.post("/new", game="gandhi", name=name, scenario="short", seed=seed)
                if random.random() < 0.6
                else self.visitor.post("/guided", pack="arjuna", seed=seed)
            )
            games = [self.store.games()[0].id]
        return self.visitor.site.table(random.choice(games))

    def type_a_column(self, random):
        form = {"faction": "raj", "name": f"Mine {random.randrange(4)}", "text": random.choice(ROWS)}
        self.ok(self.visitor.post("/packs/arjuna/list/column", whole="on", **form))
        assert ("columns", "raj", form["name"]) in dict(self.typed())

    def play(self, random):
        table = self.game(random)
        for _ in range(random.randrange(4, 14)):
            question = table.view().question
            if (
                question
                and "enter it here" in question.prompt
                and not table.view().snapshot["position"]["spaces"]
            ):
                table.correct({"position": stand_in.SET_UP})
            elif question and getattr(question, "typed", ""):
                table.answer(f"text:Event {random.randrange(6)}")
            elif table.view().step.kind != "over":
                act(table, random.random())

    def undo(self, random):
        table = self.game(random)
        for _ in range(random.randrange(1, 8)):
            if table.view().can_undo:
                self.visitor.tap(f"/games/{table.saved.id}", "undo", reach=random.choice(["answer", "turn"]))

    def redo(self, random):
        if (table := self.game(random)).view().can_redo:
            self.visitor.tap(f"/games/{table.saved.id}", "redo")

    def delete(self, random):
        self.visitor.tap(f"/games/{self.game(random).saved.id}", "delete")

    def exported_game(self, random):
        return "game.json", self.ok(
            self.visitor.get(f"/games/{self.game(random).saved.id}/export")
        ).body.encode()

    def exported_pack(self, _):
        return "my-arjuna.toml", self.ok(self.visitor.get("/packs/arjuna/export")).body.encode()

    def backup(self, random):
        self.game(random)
        return "all.sqlite3", self.ok(self.visitor.get("/backups/download")).body


def live_through(seed, folders, steps):
    """Returns how many entries were typed, and how many crossed to a pack that lacked them."""
    random, files, crossed = Random(seed), [], 0
    for _ in range(steps):
        here = random.choice(folders)
        before, kept = here.typed(), here.kept_anywhere()
        deed = random.choice(["type_a_column", "play", "play", "undo", "redo", "delete", "bring", "bring"])
        if deed == "bring":
            there = folders[1 - folders.index(here)]
            file = random.choice([there.exported_game, there.exported_pack, there.backup])(random)
            files.append((*file, there.typed()))
            # An older file may be this folder's own.
            name, content, held = random.choice([files[-1], random.choice(files)])
            here.ok(here.visitor.upload(f"/import?file={name}", content))
            assert held | kept <= here.kept_anywhere()
            crossed += len(here.typed() - before)
        else:
            getattr(here, deed)(random)
        if deed in ("type_a_column", "play", "delete"):
            # The owner may have typed another answer, which a deleted game hands on too.
            assert dict(before).keys() <= dict(here.typed()).keys(), deed
        else:
            assert before <= here.typed(), deed
    return sum(len(folder.typed()) for folder in folders), crossed


def two_folders_lose_nothing(seed, steps):
    with tempfile.TemporaryDirectory() as top:
        one, other = Path(top, "one"), Path(top, "other")
        with closing(Store(one)) as first, closing(Store(other)) as second:
            return live_through(seed, [Folder(one, first), Folder(other, second)], steps)


@pytest.mark.parametrize("seed", range(2))
def test_typing_undo_delete_import_backup_and_restore_lose_nothing_typed(seed):
    typed, crossed = two_folders_lose_nothing(seed, 30)
    assert typed > 20
    assert crossed
