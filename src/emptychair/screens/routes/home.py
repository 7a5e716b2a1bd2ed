"""The list of saved games, and ways to start one."""

from datetime import datetime
from itertools import count
from pathlib import PurePath
from urllib.parse import quote

from emptychair.bot.pack.schema import Pack
from emptychair.bot.play.plans import LEVELS, PRINTED
from emptychair.core.errors import UserError, unknown
from emptychair.core.reading import Json
from emptychair.games.registry import Game, installed_games
from emptychair.screens.exchange import Fields, Response, redirect
from emptychair.screens.rendering import render
from emptychair.screens.router import Router, Visit
from emptychair.screens.site import Site, to_game
from emptychair.table.packs.merging import waiting_copy
from emptychair.table.packs.own_pack import OwnPack, guided_packs
from emptychair.table.packs.pack_files import add_pack, is_pack, news_of
from emptychair.table.packs.stored_pack import stored_packs, title_of
from emptychair.table.saves import backups
from emptychair.table.saves.store import MAX_NAME, Store
from emptychair.table.starting import new_guided_game, packs_for, start_game, usual_pack
from emptychair.table.transfer.game_files import import_file
from emptychair.table.transfer.restoring import MAX_IMPORT_BYTES, is_backup, restore_upload

router = Router()

_COMPONENTS = ("events", "bot_deck", "dice")


@router.get("/")
def home(visit: Visit) -> Response:
    games = [
        (saved, visit.site.store.headline(saved), datetime.fromtimestamp(saved.updated))
        for saved in visit.site.store.games()
    ]
    offer = backups.offered(visit.site.store.folder)
    return render(
        "home.html",
        games=games,
        boards=_with_boards().values(),
        news=visit.site.take_news(),
        to_choose=[pack for pack in stored_packs(visit.site.shelf) if waiting_copy(pack)],
        offer=offer,
        most_bytes=MAX_IMPORT_BYTES,
    )


@router.get("/new")
def set_up(visit: Visit) -> Response:
    chosen = _game(visit.query.get("game"))
    pack = visit.site.shelf.pack(chosen)
    return render(
        "new.html",
        game=chosen,
        choices=chosen.tabletop.set_up_choices(),
        levels=LEVELS if chosen.looks_ahead(pack) else (),
        packs={name: title_of(visit.site.shelf, name) for name in packs_for(chosen, visit.site.shelf)},
        name=free_name(visit.site.store, chosen.title if pack.needs_the_box else "Game"),
        needs_the_box=pack.needs_the_box,
        usual_pack=usual_pack(chosen, visit.site.shelf),
        most_letters=MAX_NAME,
    )


@router.post("/new")
def start(visit: Visit) -> Response:
    site, name = visit.site, visit.form.get("name", "")
    return to_game(start_game(site.store, site.shelf, name, *chosen_game(site, visit.form)))


def chosen_game(site: Site, form: Fields) -> tuple[Game, Json, str | None, int | None]:
    """The game, options, pack and seed that the New game page sent."""
    game, pack = _game(form.get("game")), form.get("pack")
    if pack is not None and pack not in site.shelf.paths(game):
        raise UserError(unknown("pack", pack, site.shelf.paths(game)))
    players, factions = form.all("players"), game.tabletop.set_up_choices().factions
    pairs = [pair for pair in game.tabletop.set_up_choices().pairs if {*pair} <= {*players}]
    options = {
        "scenario": form.get("scenario", ""),
        "players": players,
        "people": [pair for pair in pairs if form.get("+".join(pair)) == "one"],
        "levels": {
            id: form.get(f"level.{id}") or form.get("level", PRINTED) for id in factions if id not in players
        },
        "understudies": [id for id in factions if (form.get(f"bot.{id}") or form.get("bot")) == "understudy"],
        "components": {part: "real" if part in form.all("real") else "virtual" for part in _COMPONENTS}
        | {"board": "virtual" if form.is_on("no_table") else "real"},
        **{switch: switch in form for switch in game.tabletop.set_up_choices().options},
        "players_win_early": "players_win_early" in form or None,
    }
    return game, options, pack, form.number_if_any("seed", "the seed")


@router.get("/guided")
def set_up_guided(visit: Visit) -> Response:
    packs: list[tuple[str, Pack | None, str]] = []
    for name in guided_packs(visit.site.shelf):
        try:
            packs.append((name, OwnPack(visit.site.shelf, name).load(), ""))
        except UserError as error:
            packs.append((name, None, str(error)))
    return render("new_guided.html", packs=packs)


@router.post("/guided")
def start_guided(visit: Visit) -> Response:
    site, form = visit.site, visit.form
    pack, seed = form.get("pack", ""), form.number_if_any("seed", "the seed")
    name = free_name(site.store, OwnPack(site.shelf, pack).load().title)
    options = {"players": form.all("players"), "dice": "real" if "real_dice" in form else "virtual"}
    return to_game(new_guided_game(site.store, site.shelf, name, pack, options, seed))


@router.post("/import", lambda _: MAX_IMPORT_BYTES)
def import_game(visit: Visit) -> Response:
    """The body is the file itself, which may also be a backup or a pack."""
    site, content, file = visit.site, visit.body, visit.query.get("file", "")
    if is_backup(content):
        site.note_restore(restore_upload(site.store, site.shelf, content))
        return redirect("/")
    if is_pack(file, content):
        site.news = [news_of(merged := add_pack(site.shelf, file, content))]
        return redirect(f"/packs/{quote(merged.pack.name, safe='')}/compare" if merged.differing else "/")
    stem = "".join(filter(str.isprintable, PurePath(file).stem)).strip()[: MAX_NAME - 10] or "Imported game"
    is_taken = any(saved.name == stem for saved in site.store.games())
    return to_game(
        import_file(site.store, site.shelf, free_name(site.store, stem, 2) if is_taken else stem, content)
    )


def _with_boards() -> dict[str, Game]:
    return {id: game for id, game in installed_games().items() if game.title}


def _game(id: str | None) -> Game:
    games = _with_boards()
    if id is not None and id not in games:
        raise UserError(unknown("game", id, games))
    return games[id or next(iter(games))]


def free_name(store: Store, stem: str, first: int = 1) -> str:
    taken = {saved.name for saved in store.games()}
    return next(name for number in count(first) if (name := f"{stem} {number}") not in taken)
