"""`emptychair pack check`, `show`, `read` and `copy`."""

import json
import re
import sys
from pathlib import Path

from emptychair.bot.pack.fields import MAX_TEXT
from emptychair.cli.piped import piped_lines
from emptychair.core.errors import UserError, require
from emptychair.core.files import is_device
from emptychair.core.grammar import capitalised
from emptychair.core.reading import Json
from emptychair.editor.cards.lines import read_step_line
from emptychair.editor.draft import Draft
from emptychair.editor.text import lines_of
from emptychair.lab.files import write_file
from emptychair.lab.packs import _idle_guides, game_of, levels, slips_in, start_pack
from emptychair.lab.printed_pack import draw
from emptychair.lab.report import counted
from emptychair.table.saves.home import home, user_shelf


def check_pack(name_or_path: str) -> None:
    shelf = user_shelf()
    game = game_of(shelf, name_or_path)
    pack = shelf.pack(game, name_or_path)
    if slips := slips_in(pack, game):
        raise UserError("\n  ".join([f"{name_or_path} has {counted(len(slips), 'fault')}:", *slips]))
    columns = sum(map(len, pack.columns.values()))
    print(f"{pack.name}: no faults in {counted(len(pack.cards), 'card')} and {counted(columns, 'column')}.")
    if idle := _idle_guides(pack, game):
        print("These guides do nothing:", *idle, sep="\n  ")
    if unfinished := levels(pack):
        print("These entries are not complete:")
        print(*(f"  {entry}: {level}" for entry, level in unfinished.items()), sep="\n")


def show_pack(name_or_path: str, out: Path | None) -> None:
    shelf = user_shelf()
    game = game_of(shelf, name_or_path)
    pack = shelf.pack(game, name_or_path)
    if not (out or sys.stdout.isatty()):
        print(draw(pack, game))
        return
    out = out or _unused(re.sub(r"[^\w-]+", "-", pack.name).strip("-")[:60] or "pack")
    write_file(out, draw(pack, game))
    print(f"Wrote {out}. Open it in a browser to read or print it.")


def read_lines(name_or_path: str, *, are_steps: bool) -> None:
    shelf = user_shelf()
    pack = shelf.pack(game_of(shelf, name_or_path), name_or_path)
    draft = Draft(pack, pack.data)
    for line in piped_lines(sys.stdin.buffer, MAX_TEXT):
        try:
            require(len(line) <= MAX_TEXT, "the line", f"it may have at most {MAX_TEXT} characters")
            form, says = read_step_line(draft, line) if are_steps else _read_row(draft, line)
            reply: Json = {"reads_as": form, "says": says}
        except UserError as error:
            reply = {"reads_as": None, "says": f"{capitalised(str(error))}."}
        print(json.dumps(reply), flush=True)


def _read_row(draft: Draft, line: str) -> tuple[str, str]:
    read = draft.reader.line((lines_of(line) or [""])[0])
    return read.normal_form, read.says(draft.pack.vocabulary)


def _unused(stem: str) -> Path:
    path, number = Path(f"{stem}.html"), 1
    while is_device(path.stem) or path.exists():
        number += 1
        path = Path(f"{stem}-{number}.html")
    return path


def copy_pack(source: str, name: str) -> None:
    path = start_pack(user_shelf(), source, name, home() / "packs")
    print(f"Wrote {path}. Edit it, and then:")
    print(f"  emptychair pack check {name}")
    print(f"  emptychair new GAME --scenario SCENARIO --pack {name}")
