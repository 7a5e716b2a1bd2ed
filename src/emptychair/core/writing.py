"""Writing a file so that it is either whole or absent."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from emptychair.core.files import using


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """Gives a file to fill, which takes the place of `path` only if nothing fails."""
    draft = path.with_name(f".staged-{os.getpid()}")
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_whole(path: Path, content: bytes) -> None:
    with staged(path) as draft:
        draft.write_bytes(content)


@contextmanager
def scratch_file(name: str, content: bytes, beside: dict[str, bytes] | None = None) -> Iterator[Path]:
    """A file in a temporary folder. If it cannot be written, UserError blames that folder's disk."""
    with ExitStack() as stack:
        with using("the folder for temporary files"):
            path = Path(stack.enter_context(tempfile.TemporaryDirectory()), name)
            for each, data in ({name: content} | (beside or {})).items():
                path.with_name(each).write_bytes(data)
        yield path
