"""Creating, listing, moving and removing saved games."""

import json
import re
import shlex
import sys
import time
from contextlib import closing
from pathlib import Path

from emptychair.bot.pack.loading import read_source
from emptychair.cli.levels import read_levels
from emptychair.cli.terminal.console import Console
from emptychair.cli.terminal.names import one_of
from emptychair.core.errors import UserError
from emptychair.core.files import using
from emptychair.core.grammar import counted, listing
from emptychair.core.reading import Json
from emptychair.games.lookup import every_pack, game_of, scenario_names
from emptychair.games.registry import installed_games
from emptychair.table.saves import backups
from emptychair.table.saves.home import home, open_past_damage, user_shelf
from emptychair.table.saves.store import Store
from emptychair.table.table import Table
from emptychair.table.transfer.repair import pack_fault, repair_if_damaged, whole_game


def _no_games() -> str:
    command = f"emptychair new NAME --scenario {scenario_names()[0]} --play FACTION"
    return f"There are no saved games. Start one with: {command}"


def open_table(name: str | None) -> Table:
    """Ready to play. Without a name, the game that was played last."""
    store = Store(home())
    try:
        if name is None and not store.games():
            raise UserError(store.offer() or _no_games())
        table = Table(store, user_shelf(), store.games()[0] if name is None else store.find(name))
        if fault := pack_fault(table):
            raise UserError(fault)
        if news := repair_if_damaged(table):
            Console().problem(news)
    except BaseException:
        store.close()
        raise
    return table


def play_command(name: str) -> str:
    if sys.platform == "win32":
        quoted = name if re.fullmatch(r"[\w.-]+", name) else '"' + name.replace('"', '""') + '"'
    else:
        quoted = shlex.quote(name)
    return f"emptychair play -- {quoted}" if name.startswith("-") else f"emptychair play {quoted}"


def create(
    name: str,
    scenario: str,
    players: list[str],
    options: Json,
    pack: str | None,
    seed: int | None,
    levels: list[str],
) -> None:
    from emptychair.table.starting import start_game

    shelf = user_shelf()
    games = [game for game in installed_games().values() if game.scenarios]
    if pack in every_pack(shelf) and (own := game_of(shelf, pack)).title:
        games = [own]
    offered = [(game, game.tabletop.set_up_choices()) for game in games]
    # A scenario that needs the owner's box is offered only with its game's pack.
    scenarios = [
        ((game, choices, id), [id])
        for game, choices in offered
        for id in (choices.scenarios if len(games) == 1 else game.scenarios)
    ]
    game, choices, scenario = one_of(scenario, scenarios, "scenario")
    factions = [(id, [label, id]) for id, label in choices.factions.items()]
    held = (
        dict.fromkeys(one_of(part, factions, "faction") for part in person.split("+")) for person in players
    )
    people = [list(person) for person in dict.fromkeys(map(tuple, held))]
    seats = list(dict.fromkeys(faction for person in people for faction in person))
    options = {id: on for id, on in options.items() if on or id in choices.options}
    options |= {"scenario": scenario, "players": seats, "people": people}
    options |= {"levels": read_levels(levels, choices.factions)} if levels else {}
    with closing(Store(home())) as store:
        _announce(start_game(store, shelf, name, game, options, pack, seed), with_set_up=True)
        if choices.notice and scenario not in choices.on_screen:
            Console().say(choices.notice)


def create_guided(name: str, players: list[str], dice: str, pack: str | None, seed: int | None) -> None:
    from emptychair.table.packs.own_pack import OwnPack, guided_packs
    from emptychair.table.packs.stored_pack import OWN
    from emptychair.table.starting import new_guided_game

    shelf = user_shelf()
    packs = [known.removeprefix(OWN) for known in guided_packs(shelf)]
    if pack is None or pack.removeprefix(OWN) not in packs:
        if pack in (known := every_pack(shelf)):
            # A pack that cannot be read is on no list, and its own fault says more.
            read_source(pack, known)
        scenarios, guided = ", ".join(scenario_names()), ", ".join(packs)
        raise UserError(f"give a --scenario ({scenarios}), or the --pack of a guided game ({guided})")
    factions = [(id, [seat.name, id]) for id, seat in OwnPack(shelf, pack).load().factions.items()]
    seats = list(dict.fromkeys(one_of(player, factions, "faction") for player in players))
    with closing(Store(home())) as store:
        table = new_guided_game(store, shelf, name, pack, {"players": seats, "dice": dice}, seed)
        _announce(table, with_set_up=True)


def bring_in(path: str, name: str | None) -> None:
    from emptychair.table.transfer.game_files import import_path
    from emptychair.table.transfer.restoring import is_backup_file

    if is_backup_file(Path(path)):
        if name is not None:
            Console().say("The games in a backup keep their own names.")
        bring_back(path)
        return
    if name is None:
        raise UserError("give the game a name with --name")
    with closing(Store(home())) as store:
        _announce(import_path(store, user_shelf(), name, path), with_set_up=False)


def print_export(name: str, *, position_only: bool) -> None:
    from emptychair.table.transfer.game_files import export_text

    with closing(Store(home())) as store:
        table = Table(store, user_shelf(), store.find(name))
        if not position_only:
            print(export_text(table))
            return
        whole = whole_game(table)
        is_playable = not (pack_fault(table) or whole.changed)
        snapshot = table.view().snapshot if is_playable else whole.turns[whole.head][1].snapshot
        print(json.dumps(table.tabletop.position(snapshot), indent=1))


def back_up(path: str) -> None:
    target = Path(path).expanduser()
    with using(target):
        target = target / backups.name_for_today() if target.is_dir() else target
        if target.exists():
            raise UserError(f"{target} exists already; choose another name")
    with closing(Store(home())) as store:
        games, packs = len(store.games()), len(user_shelf().own_paths())
        if not (games or packs):
            raise UserError(store.offer() or "there are no saved games or packs to back up")
        store.back_up(target)
    held = [counted(number, noun) for number, noun in ((games, "game"), (packs, "pack")) if number]
    Console().lines([f"Backed up {listing(held)} to {target}"])


def bring_back(path: str | None) -> None:
    from emptychair.table.packs.merging import waiting_copy
    from emptychair.table.packs.stored_pack import stored_packs
    from emptychair.table.transfer.restoring import restore

    store, news = open_past_damage()
    console = Console()
    with closing(store):
        if news:
            console.say(news)
        if path is not None:
            source = Path(path).expanduser()
        elif backup := backups.offered(store.folder) or backups.last_good(store.folder, needs_games=False):
            console.say(f"From the backup of {backup.when}:")
            source = backup.path
        else:
            raise UserError("there is no automatic backup yet; name a file to restore")
        for line in restore(store, user_shelf(), source):
            console.say(line)
    if any(map(waiting_copy, stored_packs(user_shelf()))):
        console.say("To choose between copies of a pack, run emptychair serve and open Your packs.")


def list_games() -> None:
    console = Console()
    with closing(Store(home())) as store:
        if not (games := store.games()):
            console.say(_no_games())
        for saved in games:
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(saved.updated))
            console.say(saved.name, style="bold")
            console.say(f"{when}, turn {saved.head}: {store.headline(saved)}", 1)
        if offer := store.offer():
            console.heading(offer, "yellow")


def rename(name: str, new_name: str) -> None:
    with closing(Store(home())) as store:
        saved = store.find(name)
        store.rename(saved, new_name)
        Console().say(f"{saved.name} is now {store.get(saved.id).name}.")


def delete(name: str, *, is_confirmed: bool) -> None:
    console = Console()
    with closing(Store(home())) as store:
        saved = store.find(name)
        try:
            is_confirmed = is_confirmed or console.confirm(f"Delete {saved.name} and all its history?")
        except (EOFError, KeyboardInterrupt):
            raise UserError("nothing was deleted; answer yes, or pass --yes") from None
        if is_confirmed:
            if saved.game in installed_games():
                Table(store, user_shelf(), saved).delete()
            else:
                store.delete(saved)
    console.say(f"Deleted {saved.name}." if is_confirmed else "Nothing was deleted.")


def _announce(table: Table, *, with_set_up: bool) -> None:
    console = Console()
    if with_set_up and table.glance().has_table:
        report = table.report(0)
        console.heading(report.headline)
        console.changes(report.changes)
        console.say()
    console.say(f"Saved as {table.saved.name}. To play:")
    console.lines([f"  {play_command(table.saved.name)}"])
