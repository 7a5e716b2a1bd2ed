"""A pack that comes as a file, which on the site is the only way to bring in house rules."""

import re
import tempfile
from pathlib import Path

from emptychair.bot.pack.loading import MAX_BYTES
from emptychair.core.errors import UserError, quoted
from emptychair.core.files import is_device, using
from emptychair.core.reading import decode
from emptychair.core.writing import write_whole
from emptychair.games.lookup import every_pack, game_of
from emptychair.games.shelf import Shelf
from emptychair.table.packs.own_pack import import_pack

SUFFIX = ".toml"


def is_pack(file: str, content: bytes) -> bool:
    """A mail program or an editor may have given it another ending."""
    if file.lower().endswith(SUFFIX):
        return True
    return len(content) <= MAX_BYTES and bool(re.search(r"(?m)^format\s*=", decode(content)[:2000]))


def add_pack(shelf: Shelf, file: str, content: bytes) -> str:
    """Returns what became of it. House rules go by their file's name, and replace nothing."""
    name = re.sub(r"(?i)(\.toml)?(\.txt)?$", "", file)
    if not shelf.own_packs or len(content) > MAX_BYTES:
        raise UserError(f"a pack may have at most {MAX_BYTES:,} bytes")
    if not re.fullmatch(r"\w[\w ().-]{0,59}", name) or is_device(name.partition(".")[0]):
        raise UserError(f"a pack cannot be called {quoted(name)}; give the file a short, plain name")
    with using("the pack"), tempfile.TemporaryDirectory() as folder:
        (trial := Path(folder, name + SUFFIX)).write_bytes(content)
        try:
            if (game := game_of(shelf, str(trial))).packs_grow:
                return f"The pack {import_pack(shelf, content).name} is here."
            Shelf(shelf.own_packs).pack(game, str(trial))
        except UserError as error:
            raise UserError(str(error).replace(str(trial), file)) from None
        if present := {known.casefold(): path for known, path in every_pack(shelf).items()}.get(
            name.casefold()
        ):
            if not present.is_file() or present.read_bytes() != content:
                raise UserError(f"another pack is called {quoted(name)}; rename the file, then import it")
            return f"The pack {name} is here already."
        shelf.own_packs.mkdir(parents=True, exist_ok=True)
        write_whole(shelf.own_packs / trial.name, content)
    return f"The pack {name} is here. Choose it as the Bot pack of a new game."
