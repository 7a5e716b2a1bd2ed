"""The commands that start the page."""

from typing import Annotated

import typer

DEFAULT_PORT = 8640

commands = typer.Typer()


@commands.command()
def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="If it is taken, another is used. 0 means any.")
    ] = DEFAULT_PORT,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")] = False,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join by a QR code.")] = False,
) -> None:
    """Start the page. This is what `emptychair` does on its own."""
    from emptychair.web import server

    server.serve(port, open_browser=not no_browser, lan=lan)


def without_a_command(context: typer.Context) -> None:
    serve()
