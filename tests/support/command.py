"""The `emptychair` command in this process, which is quicker than starting another."""

import io
import sys
from typing import NamedTuple

import pytest

from emptychair.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def emptychair(*arguments, typed=b""):
    streams = {"stdin": io.BufferedReader(io.BytesIO(typed)), "stdout": io.BytesIO(), "stderr": io.BytesIO()}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", ["emptychair", *map(str, arguments)])
        for name, stream in streams.items():
            patch.setattr(sys, name, io.TextIOWrapper(stream, "utf-8", newline="\n", write_through=True))
        with pytest.raises(SystemExit) as ending:
            main()
        return Ran(ending.value.code, *(streams[name].getvalue().decode() for name in ("stdout", "stderr")))
