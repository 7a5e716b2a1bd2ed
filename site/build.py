"""Builds the static site: `python site/build.py [FOLDER]`, by default in dist/site. It needs npm."""

import base64
import gzip
import hashlib
import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

from licences import licences
from parts import HERE, PARTS, digest, fetch, in_pyodide

PACKAGE = HERE.parent / "src" / "emptychair"
BROWSER = PACKAGE / "web" / "browser"

Files = dict[str, bytes]


def files_in(folder: Path) -> Files:
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir()) if path.is_file()}


def packed(files: Files) -> Files:
    """The page unpacks these itself, since not every host compresses what it serves."""
    return {f"{name}.packed": gzip.compress(data, 9, mtime=0) for name, data in files.items()}


def runtime() -> Files:
    """Python and the libraries. They change seldom, so they are built once and an update leaves them be."""
    recipe = ("package-lock.json", "wheels.txt", "in-pyodide.mjs", "bundle.py", "build.py")
    folder = PARTS / f"runtime-{digest((HERE / name).read_bytes() for name in recipe)}"
    if not folder.exists():
        pyodide = files_in(PARTS / "node_modules" / "pyodide")
        lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
        files = bundled("runtime") | {"pyodide-lock.json": json.dumps(lock).encode()}
        files |= {name: pyodide[name] for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")}
        for old in PARTS.glob("runtime-*"):
            shutil.rmtree(old)
        write(packed(files), folder)
    return files_in(folder)


def bundled(part: str) -> Files:
    with tempfile.TemporaryDirectory() as folder:
        in_pyodide(part, Path(folder))
        return files_in(Path(folder))


def site() -> Files:
    python, app = runtime(), bundled("app")
    runtime_name = f"python-{digest(python.values())}"
    page = app.pop("index.html").decode()
    app["licences.txt"] = licences().encode("utf-8-sig")
    own = packed(app) | files_in(PACKAGE / "screens" / "static") | files_in(BROWSER / "static")
    name = f"app-{digest([*own.values(), page.encode(), runtime_name.encode()])}"
    own["runtime.js"] = (
        f'export const RELEASE = "{name}";\nexport const RUNTIME = "{runtime_name}";\n'.encode()
    )
    own["index.html"] = re.sub(r'(?<=")/static/', f"{name}/", with_preloads(page, own)).encode()
    offline = {f"{runtime_name}/{file}": data for file, data in python.items()}
    offline |= {f"{name}/{file}": data for file, data in own.items()}
    release = {"name": name, "files": [entry(path, data) for path, data in offline.items()]}
    return {
        **files_in(BROWSER / "root"),
        **offline,
        "index.html": own["index.html"],
        "licences.txt": app["licences.txt"],
        "release.json": json.dumps(release).encode(),
    }


def with_preloads(page: str, scripts: Files) -> str:
    """Names every script that the page imports, so that a browser asks for them all at once."""
    named = re.findall(r'<script type="module" src="/static/(.*?)"', page)
    found = list(named)
    for script in found:
        imports = re.findall(r'"\./([\w-]+\.js)";$', scripts[script].decode(), re.MULTILINE)
        found += [name for name in dict.fromkeys(imports) if name not in found]
    links = "".join(f'<link rel="modulepreload" href="/static/{name}">\n' for name in found[len(named) :])
    return page.replace("</head>", f"{links}</head>")


def entry(path: str, data: bytes) -> dict[str, object]:
    """A file's line in release.json, which release.js describes."""
    is_packed = path.endswith(".packed")
    return {
        "path": path.removesuffix(".packed"),
        "isPacked": is_packed,
        "size": len(data),
        "sha256": sha256(data),
        "keptSha256": sha256(gzip.decompress(data) if is_packed else data),
    }


def sha256(data: bytes) -> str:
    return base64.b64encode(hashlib.sha256(data).digest()).decode()


def write(files: Files, folder: Path) -> None:
    """The folder appears only once it is whole."""
    draft = folder.with_name(f"{folder.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    for name, data in files.items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).write_bytes(data)
    shutil.rmtree(folder, ignore_errors=True)
    draft.rename(folder)


def main() -> None:
    folder = Path(sys.argv[1]).resolve() if sys.argv[1:] else HERE.parent / "dist" / "site"
    is_free = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not is_free and not (folder / "release.json").exists():
        sys.exit(f"{folder} holds something other than the site. Name a new folder.")
    fetch()
    write(files := site(), folder)
    print(f"The site is in {folder}, and has {sum(map(len, files.values())) / 1e6:.1f} MB.")


if __name__ == "__main__":
    main()
