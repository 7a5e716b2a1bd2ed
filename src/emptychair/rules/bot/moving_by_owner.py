"""Brings pieces to one destination when the app cannot follow the move priorities alone."""

from collections.abc import Iterable, Iterator

from emptychair.bot.pack.fields import MAX_SPACES
from emptychair.bot.pack.moves import MoveRow, MoveTable
from emptychair.core.spaces import NO_SPACES, Space, Spaces, holds
from emptychair.rules.bot.decisions import Bot
from emptychair.rules.bot.facts import ELSEWHERE
from emptychair.rules.bot.picking import space_name
from emptychair.rules.movement import Movement


def can_follow_moves(bot: Bot, name: str) -> bool:
    """Whether the pack has the whole table, in terms that the board can answer."""
    table = bot.pack.moves.get(name)
    if not (table and bot.can_follow(f"moves.{name}", table.move) and bot.has_entered(table.origin_column)):
        return False
    rows = [row for row in (*table.keep.values(), *table.move.values()) if _is_for(bot, row)]
    tests = [test for row in rows for test in (row.until, row.when, row.toward, row.during) if test]
    tests += [row.score for row in bot.rows(table.origin_column)]
    tests += filter(None, (table.origins, table.another_origin))
    # A row that says neither how many nor until when has only the owner's words.
    is_understood = bot.pack_says_all or all(row.until or row.at_most for row in rows)
    return is_understood and all(map(bot.facts.knows, tests))


def gather_by_owner(bot: Bot, activity: Movement, destination: Space) -> bool:
    """The owner says what moves, and the board follows. Returns whether anything did."""
    activity.seat = bot.clerk
    activity.gather(destination, optional=True, origins=~activity.destinations)
    activity.seat = bot
    return destination in activity.arrived


def tell_moves(bot: Bot, origins: Iterable[Space], destination: Space) -> None:
    order = f"Move pieces to {space_name(bot.facts, destination)}, as the move priorities say"
    for origin in origins:
        bot.order_done(origin, order)


def pick_origins(
    bot: Bot, destination: Space, table_name: str | None, spared: Spaces = NO_SPACES
) -> Iterator[Space]:
    """The app finds the origins, one at a time, and the owner counts the pieces.

    `spared` are the earlier destinations, which are no origins.
    """
    facts, places = bot.facts, bot.state.map
    table = bot.pack.moves.get(table_name or "")
    table = table if table and bot.can_follow(f"moves.{table_name}", table) else None
    tests = [table.origins] if table and table.origins else []
    there, lines = space_name(facts, destination), _lines(bot, table)
    left = places.everywhere & ~(spared | 1 << destination)
    left |= NO_SPACES if places.has_every_space else 1 << ELSEWHERE
    for _ in range(MAX_SPACES):
        origin = bot.pick(
            f"Origin for {there}",
            bot.qualifying(table.origins, left) if table else left,
            table.origin_column if table else None,
            tests=tests,
            is_exact=False,
            lines=lines,
            none="No other origin",
            entry=("moves", table_name or "moves"),
        )
        if origin is None:
            break
        if holds(places.everywhere, origin):
            left &= ~(1 << origin)
        yield origin


def _is_for(bot: Bot, row: MoveRow) -> bool:
    return row.factions is None or bot.faction in row.factions


def _lines(bot: Bot, table: MoveTable | None) -> list[str]:
    if table is None:
        return ["From the box: settle what must stay in the origin, and then what moves."]
    sheet, lines = bot.facts.sheet, []
    for lead, rows in (("Keep", table.keep), ("Move", table.move)):
        for row in (row for row in rows.values() if _is_for(bot, row)):
            bot.facts.reason = row.says
            tests = [sheet.with_dice(test.node) for test in (row.during, row.toward, row.when) if test]
            if all(sheet.holds(test) is not False for test in tests):
                only = f" (if {' and '.join(map(sheet.words, tests))})" if tests else ""
                lines.append(f"{lead}: {row.says}{only}")
    if table.keep:
        lines.append("Ignore a Keep that cannot be met.")
    if table.another_origin:
        lines.append(f"Take another origin if the destination {sheet.of_a_space(table.another_origin.node)}")
    return lines
