"""`emptychair step`: a reply on one line for each request on one line."""

import io
import json
from collections.abc import Iterator
from typing import BinaryIO, TextIO, cast

from emptychair.core.errors import UserError
from emptychair.core.reading import encoding_of, parse_json
from emptychair.table.home import user_shelf
from emptychair.table.step import step

MAX_LINE = 200_000


def serve_lines(source: BinaryIO, replies: TextIO) -> None:
    shelf = user_shelf()
    for line in _lines(source):
        try:
            if len(line) > MAX_LINE:
                raise UserError(f"request: longer than {MAX_LINE:,} characters")
            reply = step(parse_json(line), shelf)
        except UserError as error:
            reply = {"error": str(error)}
        print(json.dumps(reply), file=replies, flush=True)


def _lines(source: BinaryIO) -> Iterator[str]:
    """The lines that are not blank. One past the limit is cut there, and its rest is never held."""
    buffered = cast("io.BufferedReader", source)
    text = io.TextIOWrapper(buffered, encoding=encoding_of(buffered.peek(2)), errors="replace")
    while line := text.readline(MAX_LINE + 1):
        if line.strip():
            yield line.removeprefix("\ufeff").removesuffix("\n")
        while line and not line.endswith("\n"):
            line = text.readline(MAX_LINE)
