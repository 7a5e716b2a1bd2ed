"""Runs on Pyodide.

Compiles Python and the templates ahead of time, so that a phone does not at each start.
"""

import importlib
import json
import marshal
import sys
import sysconfig
import tomllib
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

PROJECT, PARTS, OUTPUT = Path("/project"), Path("/parts"), Path("/output")
PACKAGES = Path(sysconfig.get_path("purelib")).resolve()

UNUSED = (
    *("_pydatetime", "_pydecimal", "_pyio", "_pyrepl", "curses", "dbm", "doctest", "ftplib", "imaplib"),
    *("mailbox", "multiprocessing", "pdb", "pickletools", "poplib", "pydoc", "smtplib", "tarfile"),
    *("unittest", "venv", "wsgiref", "xml", "argparse", "bdb", "configparser", "ctypes", "modulefinder"),
    *("optparse", "plistlib", "pstats", "socketserver", "trace.", "tracemalloc", "wave", "http/cookie"),
    *("http/server", "logging/config", "logging/handlers", "asyncio/windows", "asyncio/proactor"),
    *(
        "concurrent/futures/process",
        "concurrent/interpreters",
        "email/mime",
        "encodings/iso",
        "encodings/mac",
    ),
    *("pydantic/v1/", "pydantic/mypy", "markdown_it/cli/", "emptychair/cli/"),
)
"""The starts of the names of modules that nothing on the site imports."""

ON_THE_SITE = tuple(
    f"emptychair/{part}/"
    for part in ("core", "bot", "rules", "ahead", "handbook", "games", "table", "screens", "web/browser")
)
FOR_DEVELOPERS = ("architecture", "developing", "figures", "formats", "guided-packs", "lab", "packs", "step")
"""The pages of the manual that the app does not show."""
NEEDS_A_DISK = "emptychair/table/saves/home."

Files = dict[str, bytes]


def compiled(files: Files, optimize: int = 0) -> Files:
    """Bytecode in the place of each source file. Pyodide reads the docstrings of its own modules."""
    result = {}
    for name, data in sorted(files.items()):
        if name.startswith(UNUSED) or name.endswith((".pyi", "-linux-gnu.so", ".c")):
            continue
        if name.endswith(".py"):
            level = 0 if "pyodide" in name else optimize
            code = compile(data, name, "exec", dont_inherit=True, optimize=level)
            name, data = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        result[name] = data
    return result


def unzipped(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {each.filename: archive.read(each) for each in archive.infolist() if not each.is_dir()}


def libraries() -> Files:
    wheels = map(unzipped, (PARTS / "wheels").glob("*.whl"))
    return {name: data for wheel in wheels for name, data in wheel.items() if ".dist-info/" not in name}


def write_bundle(name: str, files: Files) -> None:
    """As python.js reads it."""
    sizes = json.dumps([(path, len(data)) for path, data in files.items()])
    (OUTPUT / name).write_bytes(b"".join([sizes.encode(), b"\n", *files.values()]))


def runtime() -> None:
    standard = unzipped(PARTS / "node_modules/pyodide/python_stdlib.zip")
    with ZipFile(OUTPUT / "python_stdlib.zip", "w") as archive:
        for name, data in compiled(standard, optimize=2).items():
            archive.writestr(ZipInfo(name), data)
    write_bundle("libraries.bin", compiled(libraries(), optimize=2))


def package() -> Files:
    """Empty Chair as pip would install it, with the list of its games."""
    source = PROJECT / "src"
    files = {
        path.relative_to(source).as_posix(): path.read_bytes()
        for path in (source / "emptychair").rglob("*")
        if not {"__pycache__", "static", "root"} & {*path.parts} and path.is_file()
    }
    pages = (page for page in (PROJECT / "docs").glob("*.md") if page.stem not in FOR_DEVELOPERS)
    files |= {f"emptychair/handbook/docs/{page.name}": page.read_bytes() for page in pages}
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    games = "".join(f"{id} = {game}\n" for id, game in project["entry-points"]["emptychair.games"].items())
    about = f"emptychair-{project['version']}.dist-info"
    files[f"{about}/METADATA"] = f"Name: emptychair\nVersion: {project['version']}\n".encode()
    files[f"{about}/entry_points.txt"] = f"[emptychair.games]\n{games}".encode()
    return compiled(files)


def check_imports(files: Files) -> None:
    """Fails here, and not on a phone, if the app imports a module that the site lacks."""
    for name in files:
        if name.endswith(".pyc") and name.startswith(ON_THE_SITE) and not name.startswith(NEEDS_A_DISK):
            importlib.import_module(name.removesuffix(".pyc").removesuffix("/__init__").replace("/", "."))
    if lacking := [name for name in sys.modules if f"{name.replace('.', '/')}.py".startswith(UNUSED)]:
        raise ImportError(f"the app imports {', '.join(lacking)}, which UNUSED in site/bundle.py leaves out")


def app() -> None:
    files = package()
    for name, data in (libraries() | files).items():
        (PACKAGES / name).parent.mkdir(parents=True, exist_ok=True)
        (PACKAGES / name).write_bytes(data)
    importlib.invalidate_caches()
    check_imports(files)
    from jinja2 import FileSystemBytecodeCache

    from emptychair.screens.templating import templates
    from emptychair.web.browser.engine import COMPILED_TEMPLATES

    COMPILED_TEMPLATES.mkdir()
    templates.bytecode_cache = FileSystemBytecodeCache(str(COMPILED_TEMPLATES))
    for name in templates.list_templates():
        templates.get_template(name)
    for path in sorted(COMPILED_TEMPLATES.iterdir()):
        files[path.relative_to(PACKAGES).as_posix()] = path.read_bytes()
    page = templates.from_string(files.pop("emptychair/web/browser/index.html").decode())
    (OUTPUT / "index.html").write_text(page.render(), encoding="utf-8")
    write_bundle("emptychair.bin", files)
