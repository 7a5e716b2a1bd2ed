"""The commands for saved games."""

from enum import StrEnum
from typing import Annotated

import typer

from emptychair.cli.help import NamingCommand
from emptychair.cli.levels import Levels
from emptychair.core.errors import UserError

commands = typer.Typer()

Name = Annotated[str, typer.Argument(help="The saved game's name.")]


class Source(StrEnum):
    real = "real"
    virtual = "virtual"


@commands.command(cls=NamingCommand)
def new(
    name: Annotated[str, typer.Argument(help="A name for the game.")],
    scenario: Annotated[
        str | None, typer.Option(help="The scenario: {scenarios}. A guided game has only a --pack.")
    ] = None,
    play: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FACTION",
            help="A faction that a person plays. Repeat it for each person. Join one person's two with a +.",
        ),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Fixes the virtual dice and decks.")] = None,
    events: Annotated[Source, typer.Option(help="The Event deck.")] = Source.real,
    bot_deck: Annotated[Source, typer.Option(help="The bots' cards.")] = Source.virtual,
    dice: Annotated[Source, typer.Option(help="The dice.")] = Source.virtual,
    no_table: Annotated[bool, typer.Option("--no-table", help="Play on the screen alone.")] = False,
    period_events: Annotated[bool, typer.Option("--period-events", help="{period_events}")] = False,
    period_capabilities: Annotated[
        bool, typer.Option("--period-capabilities", help="{period_capabilities}")
    ] = False,
    win_early: Annotated[
        bool | None,
        typer.Option(
            "--win-early/--no-win-early",
            help="{players_win_early} With --no-win-early, no player can.",
        ),
    ] = None,
    play_on: Annotated[bool, typer.Option("--play-on", help="{play_on}")] = False,
    hostile_capabilities: Annotated[
        bool,
        typer.Option("--hostile-capabilities", help="Solo. {hostile_capabilities}"),
    ] = False,
    must_lead: Annotated[bool, typer.Option("--must-lead", help="Solo. {must_lead}")] = False,
    pack: Annotated[str | None, typer.Option(help="The bots' pack, by name or path.")] = None,
    levels: Levels = None,
) -> None:
    """Create a saved game and show its set-up."""
    from emptychair.cli.terminal import saves

    if scenario is None:
        if levels:
            raise UserError("--level needs a --scenario: the bot of a guided game plays only as printed")
        flags = {
            "--events virtual": events == Source.virtual,
            "--bot-deck real": bot_deck == Source.real,
            "--no-table": no_table,
            "--period-events": period_events,
            "--period-capabilities": period_capabilities,
            "--win-early" if win_early else "--no-win-early": win_early is not None,
            "--play-on": play_on,
            "--hostile-capabilities": hostile_capabilities,
            "--must-lead": must_lead,
        }
        if given := [flag for flag, is_given in flags.items() if is_given]:
            raise UserError(f"{given[0]} needs a --scenario: a guided game has no such option")
        saves.create_guided(name, play or [], dice.value, pack, seed)
        return
    options = {
        "period_events": period_events,
        "period_capabilities": period_capabilities,
        "players_win_early": win_early,
        "play_on": play_on,
        "hostile_capabilities": hostile_capabilities,
        "must_lead": must_lead,
        "components": {"events": events.value, "bot_deck": bot_deck.value, "dice": dice.value}
        | {"board": "virtual" if no_table else "real"},
    }
    saves.create(name, scenario, play or [], options, pack, seed, levels or [])


@commands.command()
def play(
    name: Annotated[
        str | None, typer.Argument(help="The saved game. By default, the last one played.")
    ] = None,
) -> None:
    """Play a saved game in the terminal."""
    from emptychair.cli.terminal.loop import play_game

    play_game(name)


@commands.command("list")
def list_games() -> None:
    """List the saved games, most recent first."""
    from emptychair.cli.terminal import saves

    saves.list_games()


@commands.command()
def rename(name: Name, new_name: Annotated[str, typer.Argument(help="Its new name.")]) -> None:
    """Rename a saved game."""
    from emptychair.cli.terminal import saves

    saves.rename(name, new_name)


@commands.command()
def delete(name: Name, yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False) -> None:
    """Delete a saved game, after asking."""
    from emptychair.cli.terminal import saves

    saves.delete(name, is_confirmed=yes)


@commands.command("import")
def import_game(
    path: Annotated[
        str, typer.Argument(help="An export, a backup, a position, or another program's save or folder.")
    ],
    name: Annotated[
        str | None, typer.Option(help="A name for the game. It must not be taken. A backup needs none.")
    ] = None,
) -> None:
    """Make saved games from a file or a backup."""
    from emptychair.cli.terminal import saves

    saves.bring_in(path, name)


@commands.command()
def export(
    name: Name,
    position: Annotated[bool, typer.Option("--position", help="Only the current position.")] = False,
) -> None:
    """Print a whole game as JSON."""
    from emptychair.cli.terminal import saves

    saves.print_export(name, position_only=position)
