"""How a bot rates the cards on show, and its eligibility chart when only the box has that."""

from collections.abc import Iterator, Mapping

from emptychair.bot.pack.chart import Outlook, Rating
from emptychair.bot.pack.outline import chart_line
from emptychair.bot.pack.schema import Pack
from emptychair.core.records import ChartRead
from emptychair.rules.bot.decisions import Bot
from emptychair.rules.cards import SHADED, UNSHADED, Top


def ratings_of(pack: Pack, top: Top) -> Mapping[str, Rating]:
    """For a card that the owner has described. A pack's own ratings come before what is printed on it."""
    ratings, stored = {}, pack.event_cards.get(top.title)
    for id, faction in pack.factions.items():
        side = UNSHADED if faction.side == SHADED and id in top.other_side else faction.side or ""
        level = "critical" if id in top.critical else "playable"
        ratings[id] = Rating("ignored" if id in (stored or top).ignored else level, side)
    return ratings | pack.ratings.get(top.title, {})


def actions_from_the_box(bot: Bot, outlook: Outlook) -> Iterator[str]:
    """The owner reads the chart, and reads on if none of the bot's cards gives it an Operation."""
    which = "first" if outlook.is_first else "second"
    bot.play.trace.add(ChartRead(bot.faction, first=outlook.is_first))
    lines = _what_the_app_knows(bot, outlook)
    if check := bot.pack.effective.get(bot.faction):
        lines.append(f"Effectiveness: {check.says}")
    rows = [f"• {chart_line(row)}" for row in getattr(bot.pack.chart, which)]
    known = ("The app knows only these rows:", *rows) if rows else ()
    lead = "Read the eligibility chart from the box."
    while True:
        yield bot.owner.pick(
            f"action/chart/{which}",
            f"{bot.name}, {which} to act",
            bot.action_choices(),
            [lead, *lines, *known],
            entry=("chart", which),
            reminder=known,
        )
        lead = "None of its cards gives it an Operation. Take the chart's next row, or Pass at its end."


def _what_the_app_knows(bot: Bot, outlook: Outlook) -> list[str]:
    """Of the things that a chart asks, a line to a card."""

    def rated(faction: str | None, *, next_card: bool = False) -> str:
        return "Critical" if outlook.rated("critical", faction, next_card=next_card) else "not Critical"

    rating = outlook.ratings.get(bot.faction)
    side = f" Its side is {rating.side}." if rating and rating.side else ""
    lines = [f"This Event: {rated(bot.faction)} for it.{side}"]
    if outlook.rated("ignored", bot.faction):
        lines.append("It does not perform this Event.")
    if outlook.follower:
        follower = bot.state.board.factions[outlook.follower].name
        lines.append(f"For {follower}, next to act: {rated(outlook.follower)}.")
    if bot.state.next_card:
        would = "would" if outlook.leads_next_card else "would not"
        lines.append(f"Next card: {rated(bot.faction, next_card=True)} for it, and it {would} be first.")
    return lines
