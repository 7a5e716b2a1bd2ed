"""The licences of everything that the site carries, as one text.

Each notice comes from the package that the site takes the code from. Where that package leaves it out, the
folder notices/ has a copy of the notice's own file: a title, a line that names the file, and then its text.
Terms that are word for word those of a standard licence are not repeated there, but marked `{terms of MIT}`.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from bundle import UNUSED
from parts import HERE, PARTS

_NPM = PARTS / "node_modules"
_NOTICES = HERE / "notices"

_COMMENT_OR_STRING = re.compile(r'(?:^#.*\n)+|"""(?s:.*?)"""', re.MULTILINE)
_CLAIM = re.compile(r"copyright.{0,20}\d{4}|\(c\) copyright|copyright \(c\)", re.IGNORECASE)

Section = tuple[str, str]


def licences() -> str:
    wheels = sorted((PARTS / "wheels").glob("*.whl"))
    sections = [
        ("Empty Chair", _read(HERE.parent / "LICENSE")),
        ("The fonts", _read(HERE.parent / "src" / "emptychair" / "screens" / "static" / "fonts-licence.txt")),
        *_of_pyodide(),
        *map(_kept_copy, sorted(_NOTICES.glob("*.txt"))),
        *map(_of_wheel, wheels),
        *_in_python_sources([_NPM / "pyodide" / "python_stdlib.zip", *wheels]),
        ("The MIT licence, for the files above that only name it", _standard_text("MIT")),
    ]
    return "\n\n".join(f"{title}\n{'=' * 72}\n\n{text.strip()}\n" for title, text in sections)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _standard_text(id: str) -> str:
    """The terms alone, without the line that is left blank for a holder and a year."""
    text = json.loads(_read(_NPM / "spdx-license-list" / "licenses" / f"{id}.json"))["licenseText"]
    return re.sub(r"^.*<year>.*\n", "", text, flags=re.MULTILINE)


def _of_pyodide() -> Iterator[Section]:
    sources = "Their sources are at github.com/pyodide/pyodide and github.com/hoodmane/hiwire"
    yield f"Pyodide and hiwire. {sources}", _standard_text("MPL-2.0")
    for name in ("error-stack-parser", "stackframe"):
        yield f"{name}, within Pyodide", _read(_NPM / name / "LICENSE")
    yield "The C++ runtime of the LLVM Project, within Pyodide", _standard_text("Apache-2.0")
    yield "SQLite and liblzma, within Pyodide", "These are in the public domain."


def _kept_copy(path: Path) -> Section:
    def terms(mark: re.Match[str]) -> str:
        whole = _standard_text(mark[1])
        return whole[whole.index("Permission is hereby") :].strip()

    title, _, text = _read(path).partition("\n")
    return title, re.sub(r"\{terms of (\S+)\}", terms, text)


def _of_wheel(path: Path) -> Section:
    with ZipFile(path) as wheel:
        about = [name for name in wheel.namelist() if ".dist-info/" in name]
        texts = [wheel.read(name).decode() for name in about if "LICENSE" in name]
        for name in about:
            if name.endswith(".cyclonedx.json"):
                _check_built_in(path.name, wheel.read(name))
    if not texts:
        raise SystemExit(f"{path.name} has no licence for the site to carry.")
    return " ".join(path.name.split("-")[:2]), "\n".join(texts)


def _check_built_in(wheel: str, bill_of_materials: bytes) -> None:
    """A wheel names the Rust libraries that are compiled into it, but lacks their notices."""
    headings = re.findall(r"^--- (.*) ---$", _read(_NOTICES / "rust-libraries.txt"), re.MULTILINE)
    noticed = {name for heading in headings for name in heading.split(", ")}
    parts = json.loads(bill_of_materials)["components"]
    if lacking := {part["name"] for part in parts if part.get("scope") != "excluded"} - noticed:
        raise SystemExit(f"site/notices/rust-libraries.txt lacks {', '.join(sorted(lacking))}, from {wheel}.")


def _in_python_sources(archives: list[Path]) -> Iterator[Section]:
    """The notices in comments and docstrings, which compiling takes out of the modules that we carry."""
    modules: dict[str, list[str]] = defaultdict(list)
    for path in archives:
        with ZipFile(path) as archive:
            for name in sorted(archive.namelist()):
                if name.endswith(".py") and not name.startswith(UNUSED):
                    passages = _COMMENT_OR_STRING.findall(archive.read(name).decode(errors="replace"))
                    for notice in filter(_CLAIM.search, passages):
                        modules[notice].append(name)
    for notice, names in modules.items():
        yield f"From {', '.join(names)}", notice
