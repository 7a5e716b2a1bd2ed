"""`emptychair step`: a reply on one line for each request on one line."""

import json
import re
from typing import BinaryIO, TextIO

from emptychair.cli.piped import piped_lines
from emptychair.core.errors import UserError, quoted
from emptychair.core.reading import parse_json
from emptychair.table.saves.home import user_shelf
from emptychair.table.step import step

MAX_LINE = 200_000

_BLANK = re.compile(r"[\s\ufeff]*")
"""What may stand before a request, as where files were joined end to end."""


def serve_lines(source: BinaryIO, replies: TextIO) -> None:
    shelf = user_shelf()
    for line in piped_lines(source, MAX_LINE):
        if len(line) <= MAX_LINE and _BLANK.fullmatch(line):
            continue
        try:
            reply = step(_request(line), shelf)
        except UserError as error:
            reply = {"error": str(error)}
        except Exception as error:
            # A script waits for one reply to each line, so even a fault of ours must not end the run.
            reply = {"error": f"internal error, please report it with this request: {quoted(error, 200)}"}
        print(json.dumps(reply), file=replies, flush=True)


def _request(line: str) -> object:
    if len(line) > MAX_LINE:
        raise UserError(f"request: longer than {MAX_LINE:,} characters")
    if line.strip() == "{":
        raise UserError("request: should be all on one line")
    if line.strip() == "[":
        raise UserError("request: should be one object on each line, with no list round them")
    try:
        return parse_json(_BLANK.sub(lambda blank: " " * len(blank[0]), line, count=1))
    except UserError as error:
        raise UserError(f"request: {error}") from None
