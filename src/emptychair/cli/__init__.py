"""The `emptychair` command. Each command imports what it needs when it runs, to start quickly."""

import atexit
import errno
import gc
import io
import os
import sys
from typing import Annotated

import typer

from emptychair.cli import backup_commands, game_commands, lab_commands, web_commands
from emptychair.cli.help import NamingCommand
from emptychair.cli.leaving import leaving_in_order
from emptychair.core.errors import UserError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for _module in (web_commands, game_commands, backup_commands, lab_commands):
    app.add_typer(_module.commands)


@app.callback(invoke_without_command=True)
def _about(context: typer.Context) -> None:
    """Fill the empty seats at a COIN board game with its card-driven bots."""
    if context.invoked_subcommand in (None, "serve", "play"):
        context.with_resource(leaving_in_order())
    if context.invoked_subcommand is None:
        web_commands.without_a_command(context)


@app.command()
def step() -> None:
    """Play one bot action for each line of JSON on standard input."""
    from emptychair.cli.step import serve_lines

    serve_lines(sys.stdin.buffer, sys.stdout)


@app.command(cls=NamingCommand)
def demo(
    name: Annotated[str, typer.Argument(help="The bot whose worked turn to show: {demos}.")],
) -> None:
    """Play a worked turn, and show what to move and why."""
    from emptychair.cli.demo import show_demo

    show_demo(name)


def main() -> None:
    # Starting makes many objects and no garbage. Searching for it as often as usual would only slow that.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # Nor need leaving wait for a last search.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="emptychair")
    except UserError as error:
        print(f"emptychair: {error}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        # Windows calls a write to a closed pipe an invalid argument.
        is_closed = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        if not (is_closed or isinstance(error, BrokenPipeError)):
            raise
        # The reader has gone, as after `| head`. Keep Python from reporting it again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
