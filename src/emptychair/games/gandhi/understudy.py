"""Loads the Understudy, whose pack also holds the practice game."""

from functools import cache
from pathlib import Path

from emptychair.bot.pack.loading import load_pack, packs_in
from emptychair.bot.pack.schema import Pack
from emptychair.games.gandhi.tactics.vocabulary import VOCABULARY

UNDERSTUDY = "understudy"


@cache
def understudy() -> Pack:
    return load_pack(UNDERSTUDY, packs_in(Path(__file__).with_name("packs")), VOCABULARY)
