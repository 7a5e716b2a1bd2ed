"""Lines from a pipe or a file, however the program before it encoded them."""

import io
from collections.abc import Iterator
from typing import BinaryIO, cast

from emptychair.core.reading import encoding_of


def piped_lines(source: BinaryIO, limit: int) -> Iterator[str]:
    """Without their ends. A long line is cut one past the limit, and its rest is never held."""
    buffered = cast("io.BufferedReader", source)
    text = io.TextIOWrapper(buffered, encoding=encoding_of(buffered.peek(2)), errors="replace")
    while line := text.readline(limit + 1):
        yield line.removesuffix("\n")
        while line and not line.endswith("\n"):
            line = text.readline(limit)
