"""Games in and out as files: our export, a bare position, or another program's save."""

import json
import secrets
from contextlib import suppress
from pathlib import Path

from emptychair.bot.pack.schema import Pack
from emptychair.core.errors import UserError
from emptychair.core.files import reading
from emptychair.core.reading import Json, decode, parse_json
from emptychair.core.versions import UPGRADE, is_newer
from emptychair.games.lookup import game_named
from emptychair.games.registry import Game, installed_games
from emptychair.games.shelf import Shelf
from emptychair.table.packs.pack_files import is_pack
from emptychair.table.saves.store import Store
from emptychair.table.table import Table, start_from
from emptychair.table.transfer.export import FORMAT, MAX_TURNS, read_export, write_export
from emptychair.table.transfer.repair import whole_game
from emptychair.table.transfer.restoring import MAX_IMPORT_BYTES, is_backup


def export_game(table: Table) -> Json:
    """The whole game, with its branches, any unfinished turn, and its pack unless that is shipped."""
    table.refresh()
    pack, pack_file = table.shelf.located(table.saved.pack), None
    if pack not in table.game.shipped_packs():
        from emptychair.table.packs.carried_pack import text_to_carry

        pack_file = text_to_carry(table.shelf, table.game, pack)
    return write_export(table.saved, whole_game(table), table.ledger.kept(), pack_file)


def export_text(table: Table) -> str:
    """Raises UserError sooner than write what could not be imported."""
    text = json.dumps(export := export_game(table))
    # One byte is left for the end of the line.
    if len(text) >= MAX_IMPORT_BYTES or len(export["turns"]) > MAX_TURNS:
        raise UserError("this game is too large to export; take it along in a backup")
    return text


def import_file(store: Store, shelf: Shelf, name: str, content: bytes) -> Table:
    """Raises UserError, and stores nothing, if the content is bad or the name is taken."""
    name = store.free_name(name)
    data = _parse(content)
    seed = secrets.randbits(64)
    if "game" not in data:
        for game in installed_games().values():
            if game.importer and (opening := game.importer.adopt_save(data, shelf.pack(game), seed)):
                return start_from(store, shelf, name, game, opening)
        raise UserError("not an export, a position or a save file: it does not say which game it is of")
    game = game_named(data["game"], "game")
    if "turns" in data or "head" in data:
        return _import_export(store, shelf, name, game, data)
    opening, pack = game.tabletop.adopt(data, _usual_pack(game, shelf), seed), None
    if shelf.pack(game).needs_the_box:
        pack = _own_pack_for(game.tabletop.position(opening.snapshot), game, shelf)
        opening = game.tabletop.adopt(data, shelf.pack(game, pack), seed)
    return start_from(store, shelf, name, game, opening, pack)


def _import_export(store: Store, shelf: Shelf, name: str, game: Game, data: Json) -> Table:
    if is_newer(data.get("format"), FORMAT):
        raise UserError(f"this export cannot be read: {UPGRADE}")
    carried = None
    if shelf.own_packs and data.get("pack_file") is not None:
        from emptychair.table.packs.carried_pack import carried_pack

        carried = carried_pack(shelf, game, data.get("pack"), data["pack_file"])
    export = read_export(data, game, shelf, carried.pack if carried else None)
    pack = carried.merge.pack.name if carried else export.pack
    with store.transaction():
        saved = store.create(name, game.id, pack, export.head, export.turns)
        if carried:
            carried.merge.make()
        table = Table(store, shelf, saved)
        if export.ledger:
            table.ledger.keep(export.ledger)
    return table


def import_path(store: Store, shelf: Shelf, name: str, path: Path | str) -> Table:
    """As `import_file`. The path may also be another program's game folder."""
    name, path = store.free_name(name), Path(path)
    with reading(path):
        path = _current_save(path) if path.is_dir() else path
    with reading(path):
        _require_size(path.stat().st_size)
        with path.open("rb") as file:
            content = file.read(MAX_IMPORT_BYTES + 1)
        return import_file(store, shelf, name, content)


def _current_save(folder: Path) -> Path:
    names = [path.name for path in folder.iterdir()]
    for game in installed_games().values():
        if game.importer and (name := game.importer.current_save(names)):
            return folder / name
    raise UserError("the folder holds no save file")


def _require_size(size: int) -> None:
    if size > MAX_IMPORT_BYTES:
        raise UserError(f"a file to import may have at most {MAX_IMPORT_BYTES:,} bytes")


def _parse(content: bytes) -> Json:
    if is_backup(content):
        raise UserError("this is a backup of many games; bring them back with `emptychair restore`")
    _require_size(len(content))
    if not (text := decode(content)).strip():
        raise UserError("the file is empty")
    if is_pack("", content):
        raise UserError("this is a pack; bring it in with Import a file, on the page")
    if not text.lstrip().startswith("{"):
        raise UserError("not an export, a position or a save file: it should be a JSON object")
    return dict(parse_json(text))


def _usual_pack(game: Game, shelf: Shelf) -> Pack:
    """The owner's overlay on the game's own pack, if there is one, since it may add to the map."""
    own = f"my-{game.default_pack}"
    return shelf.pack(game, own if shelf.pack(game).needs_the_box and own in shelf.paths(game) else None)


def _own_pack_for(position: Json, game: Game, shelf: Shelf) -> str | None:
    """A guided position does not name its pack, so the pack is known by its factions and bot cards."""
    from emptychair.table.packs.own_pack import OwnPack, guided_packs

    if not shelf.own_packs:
        return None
    cards_in_common = {}
    for own in (OwnPack(shelf, name) for name in guided_packs(shelf)):
        with suppress(UserError):
            if (pack := own.load()).game == game.id and {*position.get("factions", ())} <= {*pack.factions}:
                cards_in_common[own] = len(pack.cards.keys() & position["bot_deck"])
    if not cards_in_common:
        raise UserError("no guided pack has these factions; import the game's pack first")
    own = max(cards_in_common, key=cards_in_common.__getitem__)
    own.save()
    return own.name
