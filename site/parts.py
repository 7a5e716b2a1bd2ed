"""Fetches what the site takes from npm and PyPI, each checked against its pinned checksum."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

HERE = Path(__file__).resolve().parent
PARTS = HERE.parent / "dist" / "site-parts"

_PINS = ("package.json", "package-lock.json", "wheels.txt")
_WHEELS_FOR = (
    *("--python-version", "3.14"),
    *("--platform", "pyemscripten_2026_0_wasm32"),
    *("--platform", "manylinux_2_28_x86_64"),
)


def digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in contents)).hexdigest()[:12]


def fetch() -> None:
    stamp = PARTS / f"fetched-{digest((HERE / name).read_bytes() for name in _PINS)}"
    if stamp.exists():
        return
    shutil.rmtree(PARTS, ignore_errors=True)
    PARTS.mkdir(parents=True)
    for name in _PINS:
        shutil.copy(HERE / name, PARTS)
    _run("npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
    pip = (sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check")
    only_these = ("--no-deps", "--only-binary", ":all:", "--require-hashes", "--requirement", "wheels.txt")
    _run(*pip, *only_these, *_WHEELS_FOR, "--dest", "wheels")
    stamp.touch()


def in_pyodide(part: str, output: Path) -> None:
    """Runs bundle.py, because only the browser's own Python can write bytecode for it."""
    _run("node", str(HERE / "in-pyodide.mjs"), str(HERE.parent), str(PARTS), str(output), part)


def _run(program: str, *arguments: str) -> None:
    if not (found := shutil.which(program)):
        sys.exit(f"Building the site needs Node.js 18 or later with npm, and {program} is not on PATH.")
    if subprocess.run([found, *arguments], cwd=PARTS).returncode:
        sys.exit(f"The site was not built, because {Path(program).name} failed as it says above.")
