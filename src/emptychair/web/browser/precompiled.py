"""Spares a phone the compiling of the methods that Python writes for each dataclass and named tuple.

The site's build records that code as it imports everything. Any that it did not meet is compiled as usual.
"""

import collections
import dataclasses
import marshal
from pathlib import Path
from typing import Any

RECORD = Path(__file__).with_name("precompiled.marshal")

_by_source: dict[str, bytes] = {}


def use() -> None:
    """Call it before importing anything else."""
    if RECORD.exists():
        _by_source.update(marshal.loads(RECORD.read_bytes()))
    # A module's own name is found before a built-in one.
    vars(dataclasses)["exec"] = lambda source, *names: exec(_compiled(source, "exec"), *names)
    vars(collections)["eval"] = lambda source, *names: eval(_compiled(source, "eval"), *names)


def recorded() -> bytes:
    return marshal.dumps(_by_source)


def _compiled(source: str, mode: str) -> Any:
    if source not in _by_source:
        _by_source[source] = marshal.dumps(compile(source, "<string>", mode, dont_inherit=True))
    return marshal.loads(_by_source[source])
