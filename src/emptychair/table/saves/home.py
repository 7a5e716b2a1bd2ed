"""The folder that holds a user's saved games and packs."""

import os
from pathlib import Path

from platformdirs import user_data_path

from emptychair.games.shelf import Shelf
from emptychair.table.saves.database import DamagedError
from emptychair.table.saves.store import Store


def home() -> Path:
    chosen = os.environ.get("EMPTYCHAIR_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("emptychair", appauthor=False)


def open_past_damage() -> tuple[Store, str]:
    """The saved games and, if a damaged file had to be set aside first, the news of that."""
    try:
        return Store(home()), ""
    except DamagedError as error:
        return Store(home()), error.news


def user_shelf() -> Shelf:
    return Shelf(home() / "packs")
