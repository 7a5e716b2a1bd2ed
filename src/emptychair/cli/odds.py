"""Odds in the terminal: a few lines that sharpen as the games finish."""

import json
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import closing, nullcontext

from rich.live import Live

from emptychair.cli.lab_tables import plain_console
from emptychair.cli.text import indented
from emptychair.core.errors import UserError
from emptychair.lab.jobs import Bots, RestOfGame
from emptychair.lab.odds import GAMES, Odds, running_odds
from emptychair.lab.simulation import open_pool, play
from emptychair.table.saves.home import home, user_shelf
from emptychair.table.saves.store import Store
from emptychair.table.table import Table

_BAR = 40


def odds_of_saved_game(name: str, games: int, *, as_json: bool = False) -> int:
    with closing(Store(home())) as store:
        table = Table(store, user_shelf(), store.find(name))
        odds = print_odds_as_json(table, games) if as_json else show_odds(table, games)
    return int(odds.failed > 0) if odds.is_final else 130


def _rest_of(table: Table) -> RestOfGame:
    view = table.view()
    job = RestOfGame(Bots.of(table.game, table.pack), table.snapshot(view.turn))
    if view.step.kind == "over":
        raise UserError(f"the game is over: {view.step.label}")
    return job


def _stand_ins(table: Table, job: RestOfGame) -> str:
    return table.game.coach.stand_ins(job.snapshot, table.pack) if table.game.coach else ""


def print_odds_as_json(table: Table, games: int) -> Odds:
    job, coach = _rest_of(table), table.game.coach
    with closing(open_pool(games)) as pool, closing(play(job, range(games), pool)) as outcomes:
        odds = deque(running_odds(job, games, outcomes), maxlen=1).pop()
    stated = coach.stated(job.snapshot, table.pack) if coach and table.game.looks_ahead(table.pack) else None
    reply = {
        "format": 1,
        "games": odds.games,
        "failed": odds.failed,
        "played": {one.faction: one.chance for one in odds.prospects},
        "intervals": {one.faction: [one.low, one.high] for one in odds.prospects},
        "stated": stated,
        "note": _stand_ins(table, job),
    }
    print(json.dumps(reply))
    return odds


def show_odds(table: Table, games: int = GAMES) -> Odds:
    """Ctrl-C stops it, with the odds so far left on the screen."""
    view, job = table.view(), _rest_of(table)
    notes = list(indented(stand_ins, 1)) if (stand_ins := _stand_ins(table, job)) else []
    heading = "Chance to win, as things stood before this turn" if view.so_far else "Chance to win"
    console, odds = plain_console(), Odds(games)

    def text() -> str:
        return "\n".join([heading, *odds_lines(odds), *notes])

    try:
        with (
            closing(open_pool(games)) as pool,
            closing(play(job, range(games), pool)) as outcomes,
            Live(console=console, transient=True, get_renderable=text)
            if sys.stdout.isatty()
            else nullcontext(),
        ):
            for latest in running_odds(job, games, outcomes):
                odds = latest
    except KeyboardInterrupt:
        pass
    console.print(text())
    return odds


def odds_lines(odds: Odds) -> Iterator[str]:
    for _, name, chance, low, high in odds.prospects:
        bar = "█" * round(chance * _BAR)
        yield f"  {name:<6}{chance:>4.0%}  {f'({low:.0%} to {high:.0%})':<15}{bar}".rstrip()
    for note in filter(None, (odds.basis, odds.error, odds.assumption)):
        yield from indented(note, 1)
