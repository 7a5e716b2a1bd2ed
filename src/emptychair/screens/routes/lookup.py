"""The search box, and the topics that it finds: in a game, or before one is begun."""

from collections.abc import Sequence
from urllib.parse import urlencode

from emptychair.core.errors import UserError, unknown
from emptychair.core.reading import Json
from emptychair.games.registry import Game, installed_games
from emptychair.games.shelf import Shelf
from emptychair.handbook.book import Handbook
from emptychair.handbook.manual import manual
from emptychair.handbook.search import MOST_LETTERS, mentioned, search
from emptychair.handbook.topics import Topic
from emptychair.screens.board import Marks
from emptychair.screens.exchange import Fields, Response
from emptychair.screens.rendering import render, render_game
from emptychair.screens.router import Router, Visit
from emptychair.table.packs.stored_pack import OWN, title_of
from emptychair.table.starting import packs_for, usual_pack

router = Router()


@router.get("/games/{#game}/lookup")
def in_a_game(visit: Visit) -> Response:
    table = visit.table
    values = _values(table.game, table.handbook(), visit.query, f"/games/{table.saved.id}/lookup", {})
    lit = tuple(values["topic"].lit) if values["topic"] else ()
    return render_game("lookup/in_game.html", table, Marks(lit, fades=bool(lit), zooms=False), **values)


@router.get("/lookup")
def with_no_game(visit: Visit) -> Response:
    games = _games_by_pack(visit.site.shelf)
    name = visit.query.get("pack") or next(iter(games))
    if name not in games:
        raise UserError(unknown("pack", name, games))
    shelf, game = visit.site.shelf, games[name]
    book = game.handbook(shelf.pack(game, usual_pack(game, shelf) if name == game.default_pack else name))
    labels = {one: _label(shelf, its, one) for one, its in games.items() if one != OWN + its.default_pack}
    values = _values(game, book, visit.query, "/lookup", {"pack": name})
    return render("lookup/alone.html", packs=labels, **values)


def _label(shelf: Shelf, game: Game, pack: str) -> str:
    if pack == game.default_pack:
        return game.title or shelf.pack(game).title
    return title_of(shelf, pack)


def _games_by_pack(shelf: Shelf) -> dict[str, Game]:
    """Each game's usual pack comes before its others."""
    games: dict[str, Game] = {}
    for game in installed_games().values():
        for name in (game.default_pack, *packs_for(game, shelf)):
            games.setdefault(name, game)
    return games


def _values(game: Game, book: Handbook, query: Fields, address: str, kept: dict[str, str]) -> Json:
    """`kept` is the part of the query that every link keeps."""
    topics = [*book.topics(), *manual(game.id)]
    by_id, typed = {topic.id: topic for topic in topics}, query.get("q", "").strip()
    id, section = query.get("topic"), query.get("section")
    if id is not None and id not in by_id:
        raise UserError("there is no such topic in this game; try the search box")
    topic = by_id[id] if id else None
    return {
        "address": address,
        "kept_query": kept,
        "asking": f"{address}?{urlencode(kept)}&" if kept else f"{address}?",
        "typed": typed,
        "most_letters": MOST_LETTERS,
        "found": search(topics, typed) if typed else [],
        "topic": topic,
        "related": mentioned(topic, topics) if topic else [],
        "linked": lambda part: [by_id[link] for link in part.links if link in by_id],
        "sections": _by_section(topics),
        "section": section,
    }


def _by_section(topics: Sequence[Topic]) -> dict[str, list[Topic]]:
    sections: dict[str, list[Topic]] = {}
    for topic in topics:
        sections.setdefault(topic.section, []).append(topic)
    return sections
