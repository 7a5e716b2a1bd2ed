"""The copy of a shipped pack that is kept to shorten the next start."""

import os
import shutil
import sys
import time

import pytest

from emptychair.core.trace import Trace
from emptychair.games import kept_packs
from emptychair.games.guided.game import GuidedGame
from emptychair.games.kept_packs import shipped_pack
from emptychair.games.registry import installed_games
from emptychair.lab.printed_pack import draw
from emptychair.rules.simulator import Log


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "kept").mkdir()
    monkeypatch.setattr(kept_packs, "FOLDER", folder)
    monkeypatch.setattr(kept_packs, "_STARTED", time.time_ns() + 10**12)
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    return folder


def kept_copy(game, name, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(type(game), "load_pack", None)
        return shipped_pack(game, name)


@pytest.fixture
def guided(tmp_path):
    """The guided game, with a copy of its packs."""
    game = GuidedGame()
    game.folder = shutil.copytree(game.folder / "packs", tmp_path / "game" / "packs").parent
    return game


@pytest.mark.parametrize(
    ("id", "name"), [(id, name) for id, game in installed_games().items() for name in game.shipped_packs()]
)
def test_a_kept_copy_reads_as_the_pack_does(id, name, monkeypatch):
    game = installed_games()[id]
    fresh, kept = shipped_pack(game, name), kept_copy(game, name, monkeypatch)
    assert (kept.version, kept.below, kept.map) == (fresh.version, fresh.below, fresh.map)
    assert kept.vocabulary.terms.keys() == fresh.vocabulary.terms.keys()
    assert {expression.vocabulary for expression in kept.expressions} <= {kept.vocabulary}
    assert draw(kept, game) == draw(fresh, game)


def test_a_kept_copy_plays_the_same_game(monkeypatch):
    game, logs = installed_games()["fitl"], [Log(Trace()), Log(Trace())]
    packs = shipped_pack(game, "trung"), kept_copy(game, "trung", monkeypatch)
    for pack, log in zip(packs, logs, strict=True):
        game.simulator.play("short", pack, 1, log)
    assert logs[0].trace.records == logs[1].trace.records


def test_a_change_to_the_packs_file_is_read_at_once(guided):
    path, before = guided.shipped_packs()["lanterns"], shipped_pack(guided, "lanterns")
    path.write_bytes(b'called = "Moth"\n' + path.read_bytes())
    assert (before.called, shipped_pack(guided, "lanterns").called) == ("", "Moth")


def test_nothing_is_kept_once_the_program_has_changed_under_a_running_copy(guided, folder):
    os.utime(guided.shipped_packs()["lanterns"], (2**32, 2**32))
    shipped_pack(guided, "lanterns")
    assert not any(folder.iterdir())


def test_a_kept_copy_that_is_cut_short_or_cannot_be_written_changes_nothing(guided, folder):
    version = shipped_pack(guided, "lanterns").version
    (kept,) = folder.iterdir()
    kept.write_bytes(kept.read_bytes()[:-100])
    assert shipped_pack(guided, "lanterns").version == version
    shutil.rmtree(folder)
    assert shipped_pack(guided, "lanterns").version == version
