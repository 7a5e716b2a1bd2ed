"""A pack's cards and tables on a page to print, in the words that the app's search box has for them."""

from emptychair.bot.pack.schema import Pack
from emptychair.games.registry import Game
from emptychair.handbook.bots import HOW_ROWS_WORK, HOW_TO_READ
from emptychair.handbook.topics import BOT_CARDS, BOT_STEPS, BOT_TABLES
from emptychair.lab.files import page


def draw(pack: Pack, game: Game) -> str:
    factions, events = (game.simulator.factions, game.simulator.events) if game.simulator else ({}, {})
    topics = game.handbook(pack).bot_topics()
    cards, steps, tables = (
        [topic for topic in topics if topic.section == section]
        for section in (BOT_CARDS, BOT_STEPS, BOT_TABLES)
    )
    return page(
        "pack",
        pack=pack,
        cards=cards,
        steps=steps,
        tables=tables,
        how_to_read=HOW_TO_READ,
        how_rows_work=HOW_ROWS_WORK,
        colours={id: faction.colour for id, faction in factions.items()},
        titles={number: card.title for number, card in events.items()},
    )
