"""The flag `--level FACTION=LEVEL`."""

from collections.abc import Collection, Iterable
from typing import Annotated

import typer

from emptychair.core.errors import UserError, quoted, unknown

Levels = Annotated[
    list[str] | None,
    typer.Option(
        "--level", metavar="FACTION=LEVEL", help="A bot's level: printed, sharp or expert. May be repeated."
    ),
]


def read_levels(flags: Iterable[str], factions: Collection[str], *more_levels: str) -> dict[str, str]:
    from emptychair.bot.play.plans import LEVELS

    levels = {}
    for flag in flags:
        faction, has_sign, level = (part.strip() for part in flag.lower().partition("="))
        if not has_sign:
            raise UserError(
                f"--level: give FACTION=LEVEL, as in {next(iter(factions))}=expert, not {quoted(flag)}"
            )
        for what, name, known in (("faction", faction, factions), ("level", level, (*LEVELS, *more_levels))):
            if name not in known:
                raise UserError(f"--level: {unknown(what, name, known)}")
        levels[faction] = level
    return levels
