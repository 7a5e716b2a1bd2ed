"""Move priorities for one destination. The app finds the origins, and the owner counts the pieces."""

from emptychair.bot.pack.fields import MAX_SPACES
from emptychair.bot.pack.moves import MoveRow, MoveTable
from emptychair.bot.pack.status import USABLE
from emptychair.core.spaces import Space
from emptychair.games.guided.effects import do_in
from emptychair.games.guided.owner import Owner
from emptychair.games.guided.picking import Wanted, name_of, pick_space


def move_to(owner: Owner, destination: Space, table_name: str | None) -> None:
    sheet = owner.sheet
    table = sheet.pack.moves.get(table_name or "")
    if sheet.pack.level(f"moves.{table_name}", table) not in USABLE:
        table = None
    there = name_of(sheet, destination)
    wanted = Wanted(
        f"Origin for {there}",
        table.origin_column if table else None,
        table.origins.node if table and table.origins else None,
        used={destination},
        lines=_lines(owner, table),
        none="No other origin",
        entry=("moves", table_name or "moves"),
    )
    for _ in range(MAX_SPACES):
        if (origin := pick_space(owner, wanted)) is None:
            return
        wanted.used.add(origin)
        do_in(sheet, origin, f"Move pieces to {there}, as the move priorities say", {})


def _lines(owner: Owner, table: MoveTable | None) -> list[str]:
    if table is None:
        return ["From the box: settle what must stay in the origin, and then what moves."]
    sheet = owner.sheet

    def said(lead: str, rows: dict[str, MoveRow]) -> list[str]:
        lines = []
        for row in rows.values():
            if row.factions is None or sheet.faction in row.factions:
                sheet.reason = row.says
                tests = [sheet.with_dice(test.node) for test in (row.during, row.toward, row.when) if test]
                only = f" (if {' and '.join(map(sheet.words, tests))})" if tests else ""
                lines += [f"{lead}: {row.says}{only}"] * all(sheet.holds(test) is not False for test in tests)
        return lines

    again = table.another_origin
    more = [f"Take another origin if the destination has: {sheet.words(again.node)}"] if again else []
    return said("Keep", table.keep) + said("Move", table.move) + more
