"""The commands for saved games."""

import typer

commands = typer.Typer()
