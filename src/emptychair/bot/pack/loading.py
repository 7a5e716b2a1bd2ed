"""Reads a pack from a TOML file or a folder of them, on top of any pack that it extends."""

import pickle
import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from hashlib import sha256
from itertools import chain
from os.path import abspath
from pathlib import Path
from typing import cast

from pydantic import ValidationError

from emptychair.bot.language.vocabulary import Vocabulary
from emptychair.bot.pack.cross_checks import Faults, faults_in
from emptychair.bot.pack.facts import Declarations, with_declared
from emptychair.bot.pack.fields import Reading
from emptychair.bot.pack.implied import with_columns_named
from emptychair.bot.pack.migration import from_format_1
from emptychair.bot.pack.raw import overlaid, tables_in
from emptychair.bot.pack.schema import FORMAT, Pack, Place
from emptychair.bot.pack.table_checks import faults_in_tables
from emptychair.core.errors import UserError, cause_of, quoted, unknown
from emptychair.core.files import reading, using
from emptychair.core.reading import MAX_NESTING, Json, decode, dotted, first_fault, slip_in
from emptychair.core.versions import UPGRADE, is_newer

MAX_BYTES = 1_000_000
MAX_FILES = 100
MAX_OVERLAYS = 8

_Layer = list[tuple[Path, Json]]
"""The files of one pack, without those of any that it extends."""

_REMOVABLE = ("spaces", "cards", "event_cards")
_DECLARED = ("factions", "facts", "spaces")
_TOO_DEEP = f"nested more than {MAX_NESTING} levels deep"
_KEY = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY}[ \t]*+){{{MAX_NESTING}}}")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def packs_in(folder: Path) -> dict[str, Path]:
    """The packs that a folder holds, by name."""
    with using(folder):
        paths = [path for path in _visible(folder, "*") if path.is_dir() or path.suffix == ".toml"]
    return {path.name.removesuffix(".toml"): path for path in paths}


def _visible(folder: Path, *patterns: str) -> list[Path]:
    """Leaves out the hidden files that editors and macOS put beside real ones."""
    paths = (path for pattern in patterns for path in folder.glob(pattern))
    visible = (path for path in paths if not any(part[0] == "." for part in path.relative_to(folder).parts))
    # Paths themselves sort without regard to case on Windows, which would order the cards differently.
    return sorted(visible, key=lambda path: path.parts)


def load_pack(
    name_or_path: str,
    shelf: Mapping[str, Path],
    vocabulary: Vocabulary,
    precedent: Pack | None = None,
    check: Callable[[Pack], Faults] | None = None,
) -> Pack:
    """Load a pack on the shelf by name, or any pack by path. It may only extend a pack on the shelf.

    Give the game's own pack as `precedent` for any other: see `faults_in`. `check` is the game's own.
    Raises UserError naming the file, the entry and the cause.
    """
    return read_source(name_or_path, shelf, vocabulary).compile(vocabulary, precedent, check)


def read_source(
    name_or_path: str, shelf: Mapping[str, Path], vocabulary: Vocabulary | None = None
) -> "Source":
    """A pack's data on top of what it extends, unchecked. `false` takes a space or a card away.

    With its game's vocabulary, each file is brought up to the newest format. Without, formats may be mixed.
    """
    source = Source(name_or_path)
    top = _locate(name_or_path, shelf)
    for files in reversed(_layers(top, shelf, vocabulary)):
        source.layer = {path for path, _ in files}
        source.below = {key: deepcopy(source.table(key)) for key in _DECLARED if source.table(key)}
        _forget_status(source.data, [data for _, data in files])
        for path, data in files:
            source.merge(source.data, data, (), path)
    for key in _REMOVABLE:
        if table := source.table(key):
            source.data[key] = {name: entry for name, entry in table.items() if entry is not False}
    if "name" in source.data and (source.data["name"] == "" or source.files["name",] not in source.layer):
        # A pack with no name of its own must not pass for the one that it extends.
        source.data["name"] = Path(abspath(top)).name.removesuffix(".toml")
    return source


def data_above(
    bases: Collection[str], name_or_path: str, shelf: Mapping[str, Path], vocabulary: Vocabulary | None
) -> Json:
    """What a pack and those that it extends say, as one pack that extends at most one of `bases`."""
    layers = []
    for files in _layers(_locate(name_or_path, shelf), shelf, vocabulary):
        layers.append(files)
        if (base := next((data["extends"] for _, data in files if "extends" in data), None)) in bases:
            break
    source = Source(name_or_path)
    for files in reversed(layers):
        _forget_status(source.data, [data for _, data in files])
        for path, data in files:
            source.merge(source.data, data, (), path)
    source.data.pop("extends", None)
    return source.data | ({"extends": base} if base else {})


def upgraded(file: Json, shelf: Mapping[str, Path], vocabulary: Vocabulary) -> Json:
    """The data of a pack that is one file, in the newest format. Raises UserError if its base is bad."""
    if file.get("format") != 1:
        return file
    bases = _alike(file.get("extends"), shelf)
    below = read_source(bases[0], shelf, vocabulary).data if bases else {}
    return from_format_1(file, overlaid(below, file), vocabulary)


def declarations_in(data: Json) -> Declarations:
    """Raises ValidationError."""
    return Declarations.model_validate({key: data[key] for key in Declarations.model_fields if key in data})


def _forget_status(below: Json, overlays: list[Json]) -> None:
    """A card side, column or chart that an overlay gives anew is no longer the partly known one."""
    if isinstance(status := below.get("status"), dict):
        for entry in [entry for data in overlays for entry in _lists(data)]:
            status.pop(entry, None)


def _lists(table: Json, start: str = "") -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _lists(value, f"{start}{key}.")
        elif isinstance(value, list):
            yield start + key


def _defaults(vocabulary: Vocabulary) -> Json:
    factions = {id: {"name": id.title()} for id in vocabulary.factions}
    return {"title": vocabulary.game.title(), "factions": factions, **vocabulary.defaults}


def _locate(name_or_path: str, shelf: Mapping[str, Path]) -> Path:
    if name_or_path in shelf:
        return shelf[name_or_path]
    try:
        if name_or_path and (path := Path(name_or_path)).exists():
            return path
    except (OSError, ValueError):
        pass
    raise UserError(f"pack: no such file, and {unknown('pack', name_or_path, shelf)}")


def _layers(path: Path, shelf: Mapping[str, Path], vocabulary: Vocabulary | None) -> list[_Layer]:
    """The files of the pack, then those of the pack that it extends, and so on."""
    layers = _layers_as_written(path, shelf)
    for depth in reversed(range(len(layers))):
        if vocabulary and any(data.get("format") == 1 for _, data in layers[depth]):
            files = [data for layer in reversed(layers[depth:]) for _, data in layer]
            whole = reduce(overlaid, files)
            layers[depth] = [(file, from_format_1(data, whole, vocabulary)) for file, data in layers[depth]]
    return layers


def _layers_as_written(path: Path, shelf: Mapping[str, Path]) -> list[_Layer]:
    layers = []
    for _ in range(MAX_OVERLAYS + 1):
        files = list(_read_files(path))
        layers.append(files)
        head = {key: data[key] for _, data in files for key in ("format", "extends") if key in data}
        if "format" not in head:
            raise UserError(f"{path}: format: missing; a pack starts with `format = {FORMAT}`")
        if head["format"] not in (1, FORMAT):
            found = quoted(head["format"]) + (f"; {UPGRADE}" if is_newer(head["format"], FORMAT) else "")
            raise UserError(f"{path}: format: this release reads formats 1 and {FORMAT}, not {found}")
        if (base := head.get("extends")) is None:
            return layers
        if not (names := _alike(base, shelf)):
            raise UserError(f"{path}: extends: {unknown('pack', base, shelf)}")
        if len(names) > 1:
            raise UserError(f"{path}: extends: {quoted(base)} could be {' or '.join(map(quoted, names))}")
        for _, data in files:
            if "extends" in data:
                data["extends"] = names[0]
        path = shelf[names[0]]
    raise UserError(f"{path}: extends: packs extend each other in a circle, or more than {MAX_OVERLAYS} deep")


def _alike(name: object, shelf: Mapping[str, Path]) -> list[str]:
    """The pack of exactly this name, or else those that differ only in case, accents or outer spaces."""

    def bare(text: str) -> str:
        letters = unicodedata.normalize("NFKD", text.strip().casefold())
        return "".join(letter for letter in letters if not unicodedata.combining(letter))

    if not isinstance(name, str):
        return []
    return [name] if name in shelf else [known for known in shelf if bare(known) == bare(name)]


def _read_files(pack: Path) -> Iterator[tuple[Path, Json]]:
    with using(pack):
        paths = _visible(pack, "*.toml", "*/*.toml") if pack.is_dir() else [pack]
    if not paths:
        raise UserError(f"{pack}: the folder has no .toml file")
    if len(paths) > MAX_FILES:
        raise UserError(f"{pack}: a pack may have at most {MAX_FILES} files")
    budget = MAX_BYTES
    for path in paths:
        with reading(path):
            if not path.is_file():
                raise UserError("not a file")
            if not path.resolve().is_relative_to(pack.resolve()):
                raise UserError("a link may not lead out of the pack's folder")
            with path.open("rb") as file:
                content = file.read(budget + 1)
            budget -= len(content)
            if budget < 0:
                raise UserError(f"a pack may have at most {MAX_BYTES:,} bytes")
            yield path, parse_toml(decode(content))


def parse_toml(text: str) -> Json:
    """A pack that grows in play is read several times for each save, so the last few texts are kept."""
    return cast(Json, pickle.loads(_parsed(text)))


@lru_cache(maxsize=8)
def _parsed(text: str) -> bytes:
    # The parser's time and memory grow with the square of a dotted key's length.
    if _LONG_KEY.search(text):
        raise UserError(_TOO_DEEP)
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise UserError(_TOO_DEEP) from None
    except ValueError as error:
        raise UserError(f"not valid TOML: {_syntax_fault(text, str(error))}") from None
    _check_plain(data, ())
    return pickle.dumps(data)


def _syntax_fault(text: str, message: str) -> str:
    # Before Python 3.14, only the message says where the parser stopped.
    if at := re.search(r"\(at line (\d+), column (\d+)\)$", message):
        line, column = text.split("\n")[int(at[1]) - 1], int(at[2])
        if cause := slip_in(line[column - 1 :]):
            return f"{cause} {at[0]}"
    return message[:200]


def _check_plain(value: object, place: Place) -> None:
    """Refuse what later code could not walk through or safely print."""
    if isinstance(value, str):
        if _CONTROL.search(value):
            raise UserError(f"{dotted(place)}: control characters are not allowed")
    elif isinstance(value, dict | list):
        if len(place) >= MAX_NESTING:
            raise UserError(_TOO_DEEP)
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            _check_plain(key, inner := (*place, key))
            _check_plain(item, inner)
    elif isinstance(value, int) and value.bit_length() > 63:
        raise UserError(f"{dotted(place)}: the number is too long")


@dataclass
class Source:
    """A pack's merged data, and the file that each entry came from."""

    name: str
    data: Json = field(default_factory=dict)
    files: dict[Place, Path] = field(default_factory=dict)
    layer: set[Path] = field(default_factory=set)
    """The files of the pack being merged. They may replace another pack's entries, but not each other's."""
    below: Json = field(default_factory=dict)
    """What `Pack.below` holds."""

    def merge(self, into: Json, overlay: Json, place: Place, path: Path) -> None:
        """Tables merge key by key. Anything else, lists too, is replaced whole."""
        for key, value in overlay.items():
            earlier, self.files[(*place, key)] = self.files.get((*place, key)), path
            if earlier in self.layer and not (isinstance(value, dict) and isinstance(into.get(key), dict)):
                raise self.fault((*place, key), f"already given in {earlier}")
            if isinstance(value, dict):
                if not isinstance(into.get(key), dict):
                    into[key] = {}
                self.merge(into[key], value, (*place, key), path)
            else:
                into[key] = value

    def compile(
        self, vocabulary: Vocabulary, precedent: Pack | None, check: Callable[[Pack], Faults] | None = None
    ) -> Pack:
        for key in self.data:
            if key not in Pack.model_fields:
                raise self.fault((key,), unknown("field", key, Pack.model_fields))
        if "game" not in self.data:
            raise self.fault(("game",), "missing; a pack names its `game`, or a pack that it `extends`")
        if self.data["game"] != vocabulary.game:
            raise self.fault(("game",), f"should be {vocabulary.game!r}, not {quoted(self.data['game'])}")
        if not (vocabulary.factions or "factions" in self.data):
            raise self.fault(("factions",), "missing")
        try:
            vocabulary = with_declared(vocabulary, declarations_in(self.data))
            data = {**_defaults(vocabulary), **with_columns_named(self.data)}
            pack = Pack.model_validate(data, context=(context := self._reading(vocabulary, data)))
        except ValidationError as error:
            raise self.fault(*first_fault(error)) from None
        pack._vocabulary, pack._data, pack._below = vocabulary, self.data, self.below
        pack._expressions = list(context.compiled.values())
        pack._digest = sha256(ascii(self.data).encode()).hexdigest()[:12]
        faults = chain(
            faults_in(pack, vocabulary, precedent), faults_in_tables(pack), check(pack) if check else ()
        )
        for place, cause in faults:
            raise self.fault(place, cause)
        return pack

    def _reading(self, vocabulary: Vocabulary, data: Json) -> Reading:
        def by_faction(key: str) -> list[str]:
            return [name for table in tables_in(data, key).values() for name in table]

        declared = {
            "column": dict.fromkeys(by_faction("columns")),
            "instruction": dict.fromkeys(by_faction("instructions")),
            "move table": self.table("moves"),
            "piece order": self.table("piece_orders"),
        }
        reading = Reading(vocabulary, declared)
        for name, text in self.table("shorthands").items():
            try:
                if name in vocabulary.terms:
                    raise ValueError("the game already has a fact of this name")
                reading.shorthands[name] = reading.expression(text).node
            except ValueError as error:
                raise self.fault(("shorthands", name), cause_of(error)) from None
        return reading

    def table(self, key: str) -> Json:
        table = self.data.get(key)
        return table if isinstance(table, dict) else {}

    def fault(self, place: Place, cause: str) -> UserError:
        known = (place[:length] for length in range(len(place), 0, -1) if place[:length] in self.files)
        file = self.files.get(next(known, ()), self.name)
        return UserError(": ".join(filter(None, [str(file), dotted(place), cause])))
