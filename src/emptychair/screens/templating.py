"""The template environment."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from emptychair.core.grammar import capitalised
from emptychair.core.ledger import plain_lines
from emptychair.core.released_names import ROUND
from emptychair.core.view import Place
from emptychair.table.stories import actor_of

_NUMBER_OF_PIECES = r"\d+(?: [A-Z][A-Za-z]+)+"


def _unbroken(text: str) -> str:
    """Keeps a signed number on the line of the name before it."""
    return re.sub(r"(?<=[A-Z]) (?=[+−])", "\u00a0", text)


def _glossed(text: str, glossary: Mapping[str, str]) -> Markup:
    """A term of art can be tapped for its meaning."""
    parts = re.split(rf"\b({'|'.join(map(re.escape, glossary)) or '$^'})\b", text)
    term = Markup('<abbr tabindex="0" title="{}">{}</abbr>')
    return Markup().join(term.format(glossary[part], part) if part in glossary else part for part in parts)


def _stressed(text: str, spaces: Mapping[str, Place]) -> Markup:
    """The names of spaces and the numbers of pieces stand out."""
    names = sorted((re.escape(space.name) for space in spaces.values()), key=len, reverse=True)
    parts = re.split(f"({'|'.join([*names, _NUMBER_OF_PIECES])})", text)
    return Markup().join(
        Markup("<b>{}</b>").format(part) if at % 2 else part for at, part in enumerate(parts)
    )


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


_last_made: dict[str, tuple[object, Any]] = {}


def kept(part: str, make: Callable[..., Any], *arguments: object) -> Any:
    """`make(*arguments)`, or the last result for this part if they are the same. A tap changes few parts."""
    if part not in _last_made or _last_made[part][0] != arguments:
        _last_made[part] = arguments, make(*arguments)
    return _last_made[part][1]


def _kept_block(part: str, *inputs: object, caller: Callable[[], str]) -> Any:
    """For `{% call kept(...) %}`, around markup that reads nothing but `inputs`."""
    return kept(part, lambda *_: on_one_line(f'<div data-part="{part}">{caller()}</div>', " "), *inputs)


def on_one_line(markup: object, gap: str = "") -> Markup:
    """The page's script skips a line that starts a `data-part` and has not changed."""
    return Markup("\n" + str(markup).replace("\n", gap) + "\n")


templates = Environment(
    loader=PackageLoader("emptychair.screens"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals |= {"kept": _kept_block, "ROUND": ROUND}
templates.filters |= {"sentence": capitalised, "signed": _signed, "unbroken": _unbroken}
templates.filters |= {"as_value": json.dumps, "actor": actor_of}
templates.filters |= {"as_lines": plain_lines, "glossed": _glossed, "stressed": _stressed}
