"""The folder that holds a user's saved games and packs."""

import os
from pathlib import Path

from platformdirs import user_data_path

from emptychair.games.shelf import Shelf


def home() -> Path:
    chosen = os.environ.get("EMPTYCHAIR_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("emptychair", appauthor=False)


def user_shelf() -> Shelf:
    return Shelf(home() / "packs")
