"""The commands that play many games."""

import os
from typing import Annotated

import typer

commands = typer.Typer()


@commands.command()
def simulate(
    scenario: Annotated[str, typer.Option(help="The scenario to play.")],
    games: Annotated[int, typer.Option(min=1, max=10**9, help="How many games.")] = 100,
    seed: Annotated[int, typer.Option(help="The first game's seed. Each next game adds 1.")] = 0,
    workers: Annotated[
        int | None, typer.Option(min=1, max=61, help="Processes. By default, one a core.")
    ] = None,
    pack: Annotated[str | None, typer.Option(help="The bots' pack, by name or path.")] = None,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Print a line of JSON for each game.")] = False,
) -> None:
    """Play whole games with a bot in every seat."""
    from emptychair.cli.simulate import run_simulation
    from emptychair.lab.simulation import Job
    from emptychair.table.home import home

    job, seeds = Job(scenario, pack, home() / "packs"), range(seed, seed + games)
    raise typer.Exit(run_simulation(job, seeds, workers or min(os.cpu_count() or 1, 61), as_lines=jsonl))
