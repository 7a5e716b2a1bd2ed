"""Keeps each shipped pack beside Python's bytecode, already parsed and checked, to shorten the next start.

It is as safe as that bytecode is. A user's pack never comes this way.
"""

import io
import os
import pickle
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import pydantic

from emptychair.bot.language.expressions import Expression
from emptychair.bot.language.vocabulary import Vocabulary
from emptychair.bot.pack.facts import Declarations, with_declared
from emptychair.bot.pack.loading import declarations_in
from emptychair.bot.pack.schema import Pack
from emptychair.core.reading import Model
from emptychair.core.writing import staged
from emptychair.games.registry import Game

FOLDER = Path(__file__).with_name("__pycache__")

_PACKAGE = Path(__file__).parent.parent
_HAS_SOURCE = __file__.endswith(".py")
_STARTED = time.time_ns()


def shipped_pack(game: Game, name: str) -> Pack:
    path, files = FOLDER / f"{game.id}-{name}.{sys.implementation.cache_tag}.pickle", _files_behind(game)
    stamp = path.name, pydantic.VERSION, files
    # Whatever is wrong with the kept copy, the pack's own files are still there.
    with suppress(Exception), path.open("rb") as file:
        if pickle.load(file) == stamp:
            return cast(Pack, _Reader(file, game.vocabulary).load())
    pack = game.load_pack(name, game.shipped_packs())
    # Code that has changed since the start may not be the code that has just read the pack.
    if not sys.dont_write_bytecode and all(changed < _STARTED for _, changed, _ in files):
        with suppress(OSError), staged(path) as draft, draft.open("wb") as written:
            pickle.dump(stamp, written)
            _Writer(written, pack).dump(pack)
    return pack


def _files_behind(game: Game) -> list[tuple[str, int, int]]:
    """Those that a loaded pack rests on, with their times and sizes. A copy with no source is built whole."""
    files = []
    for top in (_PACKAGE / "core", _PACKAGE / "bot", game.folder) if _HAS_SOURCE else ():
        for folder, inner, names in os.walk(top):
            inner[:] = sorted(set(inner) - {"__pycache__"})
            for path in (os.path.join(folder, name) for name in sorted(names)):
                status = os.stat(path)
                files.append((path, status.st_mtime_ns, status.st_size))
    return files


class _Writer(pickle.Pickler):
    """Leaves out what is worked out on first use. What the pack declares stands for its vocabulary."""

    def __init__(self, file: io.BufferedWriter, pack: Pack) -> None:
        super().__init__(file)
        self._declarations = declarations_in(pack.data)

    def persistent_id(self, value: Any) -> Declarations | None:
        return self._declarations if isinstance(value, Vocabulary) else None

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Expression):
            return Expression, (value.node, value.vocabulary, value.text)
        if not isinstance(value, Model):
            return NotImplemented
        fields = {name: getattr(value, name) for name in type(value).model_fields}
        return object.__new__, (type(value),), value.__getstate__() | {"__dict__": fields}


class _Reader(pickle.Unpickler):
    def __init__(self, file: io.BufferedReader, vocabulary: Vocabulary) -> None:
        super().__init__(file)
        self._of_the_game = vocabulary
        self._of_the_pack: Vocabulary | None = None

    def persistent_load(self, declarations: Declarations) -> Vocabulary:
        self._of_the_pack = self._of_the_pack or with_declared(self._of_the_game, declarations)
        return self._of_the_pack
