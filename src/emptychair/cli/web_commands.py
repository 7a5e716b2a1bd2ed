"""The commands that start the page."""

import typer

commands = typer.Typer()


def without_a_command(context: typer.Context) -> None:
    print(context.get_help())
