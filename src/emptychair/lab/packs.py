"""Checks a pack against its game, and starts a new one from it."""

import re
from collections.abc import Iterator
from pathlib import Path
from textwrap import indent

import tomlkit

from emptychair.bot.loading import read_source
from emptychair.bot.pack import FORMAT, Pack, Place
from emptychair.bot.review import Finding, review
from emptychair.core.errors import UserError, quoted
from emptychair.core.reading import Json, dotted
from emptychair.games._lookup import every_pack, game_named
from emptychair.games.guided.schema import COMPLETE, USABLE, GuidedPack
from emptychair.games.registry import Game
from emptychair.games.shelf import Shelf
from emptychair.games.simulator import Simulator, simulator_if_any

_NAME = re.compile(r"\w[\w-]{0,59}")


def game_of(shelf: Shelf, name_or_path: str) -> Game:
    """The game that a pack is for. Raises UserError if its files do not say."""
    game = read_source(name_or_path, every_pack(shelf)).data.get("game")
    if game is None:
        raise UserError(
            f"{name_or_path}: game: missing; a pack names its `game`, or a pack that it `extends`"
        )
    return game_named(game, f"{name_or_path}: game")


def slips_in(pack: Pack, game: Game) -> list[str]:
    """What loading lets pass, each as its place and its cause."""
    unfinished = [entry for entry, level in levels(pack).items() if level not in USABLE]
    findings = [
        (place, cause)
        for place, cause in review(pack)
        if not any(_bears_on(entry, place) for entry in unfinished)
    ]
    if simulator := simulator_if_any(game):
        findings += _gaps(pack, simulator)
    return [f"{dotted(place)}: {cause}" for place, cause in findings]


def levels(pack: Pack) -> dict[str, str]:
    """A guided pack's entries that are not complete. Being unfinished is no fault of theirs."""
    if not isinstance(pack, GuidedPack):
        return {}
    entries: dict[str, object] = {f"chart.{part}": rows for part, rows in pack.chart}
    for name, card in pack.cards.items():
        entries |= {f"cards.{name}.front": card.front, f"cards.{name}.back": card.back}
    for owner, columns in pack.columns.items():
        entries |= {f"columns.{owner}.{name}": rows for name, rows in columns.items()}
    found = {entry: pack.level(entry, content) for entry, content in entries.items()}
    found |= {entry: status.level for entry, status in pack.status.items() if entry not in found}
    return {entry: level for entry, level in found.items() if level != COMPLETE}


def _bears_on(entry: str, place: Place) -> bool:
    """An unfinished side leaves its whole card in doubt."""
    whole = ".".join(map(str, place[:2]))
    return entry == whole or entry.startswith(f"{whole}.")


def _gaps(pack: Pack, simulator: Simulator) -> Iterator[Finding]:
    for id, faction in simulator.factions.items():
        if not any(card.faction == id for card in pack.cards.values()):
            yield ("cards",), f"missing: {faction.name} has no card"
        for name in faction.columns:
            if name not in pack.columns.get(id, {}) and name not in pack.columns.get("all", {}):
                yield ("columns", id, name), "missing: the bot would choose among all spaces at random"
    for number, card in simulator.events.items():
        ratings, notes = pack.ratings.get(number, {}), pack.events.get(number)
        if unrated := [faction.name for id, faction in simulator.factions.items() if id not in ratings]:
            yield ("ratings", number), f"missing: {card.title} has no rating for {', '.join(unrated)}"
        wanted = {rating.side for rating in ratings.values() if rating.level != "ignored"}
        for side in sorted({side if side in card.sides else card.sides[0] for side in wanted}):
            if not getattr(notes, side, None):
                yield ("events", number, side), "missing: a bot rates this side, and could not judge it"


def start_pack(shelf: Shelf, source: str, name: str, folder: Path) -> Path:
    """Write an overlay into `folder`, or to `name` if that is a file's. Nothing is ever written over.

    A pack that is not on the shelf cannot be extended, so it is copied whole.
    """
    data, known = shelf.pack(game_of(shelf, source), source).data, every_pack(shelf)
    if name.endswith(".toml"):
        path = Path(name)
    elif not _NAME.fullmatch(name):
        raise UserError(f"{quoted(name)}: a pack's name has up to 60 letters, digits, - and _")
    elif name.casefold() in map(str.casefold, known):
        raise UserError(f"there is a pack named {quoted(name)} already")
    else:
        path = folder / f"{name}.toml"
    head = {"format": FORMAT, "name": path.stem}
    if source in known:
        text = tomlkit.dumps(head | {"extends": source, "about": "House rules"}) + _examples(data)
    else:
        text = tomlkit.dumps({key: value for key, value in (data | head).items() if key != "extends"})
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    return path


def _examples(data: Json) -> str:
    """The first rating, card and column of a pack, commented out."""
    examples: Json = {}
    for number, ratings in list(data.get("ratings", {}).items())[:1]:
        examples["ratings"] = {number: ratings}
    for name, card in list(data.get("cards", {}).items())[:1]:
        examples["cards"] = {name: {key: _rows(value) for key, value in card.items() if key != "faction"}}
    for owner, columns in [item for item in data.get("columns", {}).items() if item[0] != "all"][:1]:
        examples["columns"] = {owner: {name: _rows(rows) for name, rows in list(columns.items())[:1]}}
    advice = (
        "Give only what differs: tables merge key by key, and a list replaces the whole list.\n"
        "These entries are the original's. To change one, remove the # before it and before its heading.\n\n"
    )
    return "\n" + indent(advice + tomlkit.dumps(examples), "# ")


def _rows(value: object) -> object:
    """A list with one item to a line, as the shipped packs have it."""
    if not isinstance(value, list):
        return value
    rows = tomlkit.array()
    rows.extend(value)
    return rows.multiline(True)
