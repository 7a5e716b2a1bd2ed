"""The template environment."""

import json

from jinja2 import Environment, PackageLoader, StrictUndefined


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


templates = Environment(
    loader=PackageLoader("emptychair.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters |= {"sentence": _sentence, "signed": _signed, "as_value": json.dumps}
