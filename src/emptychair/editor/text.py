"""Cuts what an owner types into lines, cells and names."""

import re
import unicodedata

from emptychair.bot.pack.fields import MAX_TEXT
from emptychair.core.errors import UserError, quoted, unknown
from emptychair.core.names import slug

MAX_LINES = 300

_SIGNS = {"−": "-", "–": "-", "≥": ">=", "≤": "<=", "×": "*"}
_LIST_MARK = re.compile(r"^(?:[0-9]{1,2}[.)]\s+|[0-9]{1,2}\.?\t|[-*•·]\s+|[①-⑳❶-❿●▪]\s*)")


def checked_lines(text: str, most: int) -> list[str]:
    text = re.sub(r"[\u00a0\u2007\u202f]", " ", unicodedata.normalize("NFC", text))
    lines = [line.strip(" \ufeff\u200b") for line in text.splitlines()]
    if len(lines) > most:
        raise UserError(f"the text may have at most {most:,} lines")
    if any(len(line) > 4 * MAX_TEXT for line in lines):
        raise UserError(f"a line may have at most {4 * MAX_TEXT} characters")
    return lines


def lines_of(text: str) -> list[str]:
    """The lines that say something, without any numbers or bullets before them."""
    whole = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", "\n".join(checked_lines(text, MAX_LINES))).split("\n")
    return [_LIST_MARK.sub("", line) for line in whole if line.strip(" \t,;•·")]


def unquoted(text: str) -> str:
    """Quotes keep words together that would otherwise be taken apart."""
    return found[1] if (found := re.fullmatch(r'[“"]([^”"]*)[”"]', text.strip())) else text.strip()


def is_quoted(text: str) -> bool:
    return unquoted(text) != text.strip()


def parts_of(line: str, most: int) -> list[str]:
    """The cells of a line that uses bars or tabs, padded to `most`."""
    cells = [cell.strip() for cell in re.split(r"[|\t]", line.rstrip("\t"))]
    if len(cells) > most:
        raise UserError(f"{quoted(line)}: expected at most {most} parts")
    return cells + [""] * (most - len(cells))


def barred(line: str) -> str:
    """A phone's keyboard hides the bar, so a line of two parts may use a colon."""
    return line if re.search(r"[|\t]", line) else line.replace(":", "|", 1)


def named(text: str, names: dict[str, str], what: str) -> str:
    """The id that has this name."""
    for id, name in names.items():
        if slug(text) in (slug(name), slug(id)):
            return id
    raise UserError(unknown(what, text, names.values()))


def spaced(name: str) -> str:
    """A name from a pack that was written by hand, as a player would write it."""
    return name.replace("_", " ")


def plain_signs(text: str) -> str:
    return "".join(_SIGNS.get(character, character) for character in text)
