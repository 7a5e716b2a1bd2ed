"""Reads a pack from a TOML file or a folder of them, on top of any pack that it extends."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from emptychair.bot.fields import Reading
from emptychair.bot.pack import FORMAT, Pack, Place
from emptychair.bot.vocabulary import Vocabulary
from emptychair.core.errors import UserError, quoted, unknown
from emptychair.core.reading import MAX_NESTING, Json, decode, dotted, first_fault

MAX_BYTES = 1_000_000
MAX_FILES = 100
MAX_OVERLAYS = 8


def packs_in(folder: Path) -> dict[str, Path]:
    """The packs that a folder holds, by name."""
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    return {path.stem: path for path in paths if path.is_dir() or path.suffix == ".toml"}


def load_pack(name_or_path: str, shelf: Mapping[str, Path], vocabulary: Vocabulary) -> Pack:
    """Load a pack on the shelf by name, or any pack by path. It may only extend a pack on the shelf.

    Raises UserError naming the file, the entry and the cause.
    """
    source = _Source(name_or_path)
    for files in reversed(_layers(_locate(name_or_path, shelf), shelf)):
        for path, data in files:
            source.merge(source.data, data, (), path)
    return source.compile(vocabulary)


def _locate(name_or_path: str, shelf: Mapping[str, Path]) -> Path:
    if name_or_path in shelf:
        return shelf[name_or_path]
    try:
        if name_or_path and (path := Path(name_or_path)).exists():
            return path
    except (OSError, ValueError):
        pass
    raise UserError(f"pack: no such file, and {unknown('pack', name_or_path, shelf)}")


def _layers(path: Path, shelf: Mapping[str, Path]) -> list[list[tuple[Path, Json]]]:
    """The files of the pack, then those of the pack that it extends, and so on."""
    layers = []
    for _ in range(MAX_OVERLAYS + 1):
        files = list(_read_files(path))
        layers.append(files)
        head = {key: data[key] for _, data in files for key in ("format", "extends") if key in data}
        if "format" not in head:
            raise UserError(f"{path}: format: missing; a pack starts with `format = {FORMAT}`")
        if head["format"] != FORMAT:
            found = quoted(head["format"])
            raise UserError(f"{path}: format: this release reads format {FORMAT}, not {found}")
        if (base := head.get("extends")) is None:
            return layers
        if not isinstance(base, str) or base not in shelf:
            raise UserError(f"{path}: extends: {unknown('pack', base, shelf)}")
        path = shelf[base]
    raise UserError(f"{path}: extends: packs extend each other in a circle, or more than {MAX_OVERLAYS} deep")


def _read_files(pack: Path) -> Iterator[tuple[Path, Json]]:
    paths = sorted([*pack.glob("*.toml"), *pack.glob("*/*.toml")]) if pack.is_dir() else [pack]
    if len(paths) > MAX_FILES:
        raise UserError(f"{pack}: a pack may have at most {MAX_FILES} files")
    budget = MAX_BYTES
    for path in paths:
        try:
            if not path.is_file():
                raise UserError("not a file")
            with path.open("rb") as file:
                content = file.read(budget + 1)
            budget -= len(content)
            if budget < 0:
                raise UserError(f"a pack may have at most {MAX_BYTES:,} bytes")
            yield path, _parse(decode(content))
        except OSError as error:
            raise UserError(f"{path}: {error.strerror}") from None
        except UserError as error:
            raise UserError(f"{path}: {error}") from None


def _parse(text: str) -> Json:
    too_deep = UserError(f"nested more than {MAX_NESTING} levels deep")
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise UserError(f"not valid TOML: {error}") from None
    level: list[Any] = [data]
    for _ in range(MAX_NESTING + 1):
        tables = (item.values() if isinstance(item, dict) else item for item in level)
        level = [item for table in tables for item in table if isinstance(item, dict | list)]
    if level:
        raise too_deep
    return data


@dataclass
class _Source:
    """A pack's merged data, and the file that each entry came from."""

    name: str
    data: Json = field(default_factory=dict)
    files: dict[Place, Path] = field(default_factory=dict)

    def merge(self, into: Json, overlay: Json, place: Place, path: Path) -> None:
        """Tables merge key by key. Anything else, lists too, is replaced whole."""
        for key, value in overlay.items():
            self.files[(*place, key)] = path
            if isinstance(value, dict):
                if not isinstance(into.get(key), dict):
                    into[key] = {}
                self.merge(into[key], value, (*place, key), path)
            else:
                into[key] = value

    def compile(self, vocabulary: Vocabulary) -> Pack:
        if self.data.get("game") != vocabulary.game:
            raise self._fault(
                ("game",), f"should be {vocabulary.game!r}, not {quoted(self.data.get('game'))}"
            )
        try:
            pack = Pack.model_validate(self.data, context=self._reading(vocabulary))
        except ValidationError as error:
            raise self._fault(*first_fault(error)) from None
        for place, cause in pack.broken_links():
            raise self._fault(place, cause)
        for table, names in vocabulary.required.items():
            for name in names:
                if name not in getattr(pack, table):
                    raise self._fault((table, name), "missing")
        return pack

    def _reading(self, vocabulary: Vocabulary) -> Reading:
        def by_faction(key: str) -> list[str]:
            return [name for table in self._table(key).values() if isinstance(table, dict) for name in table]

        declared = {
            "column": dict.fromkeys(by_faction("columns")),
            "instruction": dict.fromkeys(by_faction("instructions")),
            "move table": self._table("moves"),
            "piece order": self._table("piece_orders"),
        }
        reading = Reading(vocabulary, declared)
        for name, text in self._table("shorthands").items():
            try:
                if name in vocabulary.terms:
                    raise ValueError("the game already has a fact of this name")
                reading.shorthands[name] = reading.expression(text).node
            except ValueError as error:
                raise self._fault(("shorthands", name), str(error)) from None
        return reading

    def _table(self, key: str) -> Json:
        table = self.data.get(key)
        return table if isinstance(table, dict) else {}

    def _fault(self, place: Place, cause: str) -> UserError:
        known = (place[:length] for length in range(len(place), 0, -1) if place[:length] in self.files)
        file = self.files.get(next(known, ()), self.name)
        return UserError(": ".join(filter(None, [str(file), dotted(place), cause])))
