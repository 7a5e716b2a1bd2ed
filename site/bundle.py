"""Runs on Pyodide.

Compiles Python, the templates and the games' own packs ahead of time, so that a phone does not at each start.
"""

import ast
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

UNUSED = tuple(
    """
    _markupbase _pydatetime _pydecimal _pyio _pyrepl argparse bdb cProfile cmd code. compileall configparser
    ctypes curses dbm doctest filecmp fileinput ftplib getopt getpass gettext html/parser http imaplib
    json/tool mailbox mimetypes modulefinder multiprocessing netrc optparse pdb pickletools plistlib poplib
    profile pstats pty py_compile pyclbr pydoc rlcompleter sched shelve smtplib socketserver sqlite3/__main__
    symtable sysconfig/__main__ tabnanny tarfile timeit trace. tracemalloc unittest venv wave wsgiref xml
    zipapp logging/config logging/handlers urllib/request urllib/robotparser pyodide/console
    asyncio/__main__ asyncio/proactor asyncio/tools asyncio/windows
    concurrent/futures/interpreter concurrent/futures/process concurrent/interpreters
    email/_header_value_parser email/contentmanager email/generator email/headerregistry email/mime
    email/policy
    encodings/cp0 encodings/cp1 encodings/cp2 encodings/cp42 encodings/cp5 encodings/cp7 encodings/cp8
    encodings/cp9 encodings/euc encodings/gb encodings/iso encodings/koi encodings/mac encodings/shift
    pydantic/color pydantic/deprecated/ pydantic/experimental/ pydantic/mypy pydantic/networks pydantic/v1/
    annotated_types/test_cases jinja2/ext jinja2/nativetypes jinja2/sandbox markdown_it/cli/
    emptychair/cli/ emptychair/web/app emptychair/web/guard emptychair/web/server
    """.split()  # noqa: SIM905
)
"""The starts of the names of modules that nothing on the site imports."""

ON_THE_SITE = tuple(
    f"emptychair/{part}/"
    for part in ("core", "bot", "rules", "ahead", "handbook", "games", "table", "screens", "web/browser")
)
FOR_DEVELOPERS = ("architecture", "developing", "figures", "formats", "guided-packs", "lab", "packs", "step")
"""The pages of the manual that the app does not show."""
TEMPLATES = "emptychair/screens/templates/"
NEEDS_A_DISK = "emptychair/table/saves/home."

Files = dict[str, bytes]


def compiled(files: Files) -> Files:
    """Bytecode for each source file. Only Pyodide reads its own docstrings and signatures as it runs."""
    result = {}
    for name, data in sorted(files.items()):
        if name.startswith(UNUSED) or name.endswith((".pyi", "-linux-gnu.so", ".c")):
            continue
        if name.endswith(".py"):
            level = 0 if "pyodide" in name else 2
            source = without_signature_types(data) if level and b") -> " in data else data
            code = compile(source, name, "exec", dont_inherit=True, optimize=level)
            name, data = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        result[name] = data
    return result


def without_signature_types(source: bytes) -> ast.Module:
    """Each function's would be a code object of its own."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    return tree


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
        for name, data in compiled(standard).items():
            archive.writestr(ZipInfo(name), data)
    write_bundle("libraries.bin", compiled(libraries()))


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


def installed_name(path: Path) -> str:
    return path.relative_to(PACKAGES).as_posix()


def installed_files(folder: Path) -> Files:
    return {installed_name(path): path.read_bytes() for path in sorted(folder.iterdir())}


def compiled_templates() -> Files:
    from emptychair.screens.templating import templates
    from emptychair.web.browser.engine import COMPILED_TEMPLATES

    templates.compile_templates(COMPILED_TEMPLATES, zip=None, ignore_errors=False)
    return compiled(installed_files(COMPILED_TEMPLATES))


def kept_packs() -> Files:
    from emptychair.games.kept_packs import FOLDER, shipped_pack
    from emptychair.games.registry import installed_games

    FOLDER.mkdir()
    sys.dont_write_bytecode = False
    for game in installed_games().values():
        shipped_pack(game, game.default_pack)
    return installed_files(FOLDER)


def app() -> None:
    files = package()
    for name, data in (libraries() | files).items():
        (PACKAGES / name).parent.mkdir(parents=True, exist_ok=True)
        (PACKAGES / name).write_bytes(data)
    importlib.invalidate_caches()
    from emptychair.web.browser import precompiled

    precompiled.use()
    check_imports(files)
    files = {name: data for name, data in files.items() if not name.startswith(TEMPLATES)}
    files[f"{TEMPLATES}.keep"] = b""  # The screens look for the folder as they start.
    files |= compiled_templates() | kept_packs()
    files[installed_name(precompiled.RECORD)] = precompiled.recorded()
    from emptychair.screens.templating import templates

    page = templates.from_string(files.pop("emptychair/web/browser/index.html").decode())
    (OUTPUT / "index.html").write_text(page.render(), encoding="utf-8")
    write_bundle("emptychair.bin", files)
