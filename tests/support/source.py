"""The product's source files, for tests that hold a rule across all of them."""

from pathlib import Path

import emptychair

PACKAGE = Path(emptychair.__file__).parent


def source_files(*suffixes):
    """Each file's path within the package, and its text."""
    for path in sorted(PACKAGE.rglob("*")):
        if path.suffix in suffixes:
            yield path.relative_to(PACKAGE).as_posix(), path.read_text(encoding="utf-8")
