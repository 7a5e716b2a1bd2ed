"""The players' pages of the manual, a topic to each heading."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from emptychair.core.names import slug
from emptychair.handbook.topics import MANUAL, Part, Topic, topic_id

PAGES = (
    *("first-game", "page", "setting-up", "levels", "corrections", "saves", "site", "guided", "editor"),
    *("rules", "events"),
)
"""A game adds its own page. pyproject.toml and site/bundle.py put the manual in the package."""

_HERE = Path(__file__).parent
_FOLDER = _HERE / "docs" if (_HERE / "docs").is_dir() else _HERE.parents[2] / "docs"
"""In a checkout, it is still at the top."""
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@cache
def manual(game: str) -> list[Topic]:
    pages = [page for page in (*PAGES, game) if (_FOLDER / f"{page}.md").is_file()]
    return [topic for page in dict.fromkeys(pages) for topic in _topics(page, pages)]


def _topics(page: str, pages: Sequence[str]) -> Iterator[Topic]:
    tokens = _MARKDOWN.parse((_FOLDER / f"{page}.md").read_text(encoding="utf-8"))
    starts = [at for at, token in enumerate(tokens) if token.type == "heading_open"]
    headings = [_text(tokens[at + 1]) for at in starts]
    ids = [topic_id("manual", page), *(topic_id("manual", page, slug(heading)) for heading in headings[1:])]
    for index, (start, end) in enumerate(zip(starts, [*starts[1:], len(tokens)], strict=True)):
        body = tokens[start + 3 : end]
        for token in body:
            token.children = token.children and list(_in_the_app(token.children, page, pages))
        html = _MARKDOWN.renderer.render(body, _MARKDOWN.options, {})
        onward = Part("Read on", links=ids[index + 1 : index + 2] if index else ids[1:])
        parts = [Part(paragraphs=list(_lines(body)), html=html), onward]
        yield Topic(ids[index], MANUAL, headings[index], parts, headings[0] if index else "")


def _in_the_app(tokens: Sequence[Token], page: str, pages: Sequence[str]) -> Iterator[Token]:
    """Without the pictures, and with links to topics. A link to anything else becomes plain text."""
    is_kept = False
    for token in tokens:
        if token.type == "link_open":
            file, _, heading = str(token.attrs["href"]).partition("#")
            target = file.removesuffix(".md") or page
            is_kept = target in pages
            token.attrs = {"href": f"?topic={topic_id('manual', target, *filter(None, [heading]))}"}
        if token.type != "image" and (is_kept or not token.type.startswith("link_")):
            yield token


def _lines(tokens: Sequence[Token]) -> Iterator[str]:
    """Each paragraph, item of a list, and row of a table."""
    cells: list[str] = []
    for token in tokens:
        if token.type == "inline":
            cells.append(_text(token))
        elif token.type in ("paragraph_close", "tr_close"):
            if line := " · ".join(filter(None, cells)):
                yield line
            cells = []


def _text(token: Token) -> str:
    return "".join(child.content for child in token.children or ())
