"""The commands that play many games, and those for packs."""

from pathlib import Path
from typing import Annotated

import typer

from emptychair.cli.help import NamingCommand

commands = typer.Typer()
pack_commands = typer.Typer(help="Check, draw or copy a bot's pack.", no_args_is_help=True)
commands.add_typer(pack_commands, name="pack")

Scenario = Annotated[str, typer.Option(help="The scenario: {scenarios}.")]
Games = Annotated[int, typer.Option(min=1, max=10**9, help="How many games.")]
Seed = Annotated[int, typer.Option(help="The first game's seed. Each next game adds 1.")]
Workers = Annotated[int | None, typer.Option(min=1, max=61, help="Processes. By default, one a core.")]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
]
Out = Annotated[Path | None, typer.Option(metavar="FILE", help="Write each game's line here as it ends.")]
Reports = Annotated[
    list[Path] | None,
    typer.Option(
        "--report", metavar="FILE", help="Write a report as .html, .csv or .jsonl. May be repeated."
    ),
]
LabLevels = Annotated[
    list[str] | None,
    typer.Option(
        "--level",
        metavar="FACTION=LEVEL",
        help="printed, sharp, expert, or coach for a player who follows the hint. May be repeated.",
    ),
]
PackName = Annotated[str, typer.Argument(metavar="PACK", help="A pack's name or path.")]


@commands.command(cls=NamingCommand)
def simulate(
    scenario: Scenario,
    games: Games = 100,
    seed: Seed = 0,
    workers: Workers = None,
    cluster: Cluster = None,
    pack: Annotated[str | None, typer.Option(help="The bots' pack, by name or path.")] = None,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Print a line of JSON for each game.")] = False,
    decisions: Annotated[
        bool, typer.Option("--decisions", help="Also show how often each card, branch and row decided.")
    ] = False,
    out: Out = None,
    reports: Reports = None,
    levels: LabLevels = None,
) -> None:
    """Play whole games with a bot in every seat."""
    from emptychair.cli.simulate import Run

    run = Run(scenario, range(seed, seed + games), workers, cluster, out, reports or (), jsonl)
    raise typer.Exit(run.simulate(pack, levels or [], decisions=decisions))


@commands.command(cls=NamingCommand)
def compare(
    first: Annotated[str, typer.Argument(metavar="A", help="The pack to start from, by name or path.")],
    second: Annotated[str, typer.Argument(metavar="B", help="The pack to measure against it.")],
    scenario: Scenario,
    games: Games = 500,
    seed: Seed = 0,
    workers: Workers = None,
    cluster: Cluster = None,
    out: Out = None,
    reports: Reports = None,
) -> None:
    """Measure the difference between two packs. Both play the same seeds and decks."""
    from emptychair.cli.simulate import Run

    run = Run(scenario, range(seed, seed + games), workers, cluster, out, reports or ())
    raise typer.Exit(run.compare(first, second))


@commands.command(cls=NamingCommand)
def fit(
    scenario: Annotated[list[str], typer.Option(help="{scenarios}. Repeat it, and the games take turns.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the model.")],
    pack: Annotated[str | None, typer.Option(help="The bots' pack, by name or path.")] = None,
    games: Annotated[int, typer.Option(min=2, max=10**5, help="How many games in the first round.")] = 10_000,
    rounds: Annotated[int, typer.Option(min=1, max=20, help="In each after the first, the model plays.")] = 3,
    seed: Seed = 0,
    workers: Workers = None,
    cluster: Cluster = None,
) -> None:
    """Fit the model of who will win. Sharp and expert bots and the coach use it."""
    from emptychair.cli.fit import fit_model

    fit_model(scenario, pack, range(seed, seed + games), rounds, workers, cluster, out)


@commands.command()
def odds(
    name: Annotated[str, typer.Argument(help="A saved game.")],
    games: Games = 200,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Show each faction's chance to win a saved game."""
    from emptychair.cli.odds import odds_of_saved_game

    raise typer.Exit(odds_of_saved_game(name, games, as_json=as_json))


@pack_commands.command()
def check(pack: PackName) -> None:
    """Check a pack. It finds unknown names, dead ends, unreachable boxes, and missing columns or ratings."""
    from emptychair.cli.packs import check_pack

    check_pack(pack)


@pack_commands.command()
def show(
    pack: PackName,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Where to write the page.")] = None,
) -> None:
    """Draw a pack's cards and tables on a page that can be printed."""
    from emptychair.cli.packs import show_pack

    show_pack(pack, out)


@pack_commands.command()
def read(
    pack: PackName,
    steps: Annotated[
        bool, typer.Option("--steps", help="Each line is a step, after its activity and a colon.")
    ] = False,
) -> None:
    """Say what printed rows and tests mean. It reads standard input, and answers in lines of JSON."""
    from emptychair.cli.packs import read_lines

    read_lines(pack, are_steps=steps)


@pack_commands.command()
def copy(
    pack: PackName,
    name: Annotated[str, typer.Argument(help="The new pack's name, or a path that ends in .toml.")],
) -> None:
    """Start a pack of house rules on top of another."""
    from emptychair.cli.packs import copy_pack

    copy_pack(pack, name)
