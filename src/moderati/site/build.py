"""Writes the static site."""

import gzip
import hashlib
import json
import re
import shutil
import zipfile
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from moderati import __version__
from moderati.errors import ModeratiError
from moderati.site import downloads
from moderati.site.compiler.packs import LATER

MANIFEST = "version.json"

_SOURCE = Path(__file__).parents[1]
_BROWSER, _COMPILER, _STATIC = _SOURCE / "site/browser", _SOURCE / "site/compiler", _SOURCE / "ui/static"
# Not `mimetypes`, which on Windows reads them from a registry that often has them wrong.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


@dataclass(frozen=True, slots=True)
class Built:
    version: str
    bytes: int  # of the whole folder
    before_home: int  # what a first visit downloads before Home works
    offline: int  # and before all of it works with no signal


def usual_cache() -> Path:
    return user_cache_path("moderati", appauthor=False) / "site"


def build(folder: Path, cache: Path, pyodide: Path | None = None, tell: Callable[[str], None] = print) -> Built:
    """`cache` keeps the downloads and the compiled packs for the next build. `tell` hears of each slow step."""
    _check_is_ours(folder)
    cache.mkdir(parents=True, exist_ok=True)
    tell("Fetching Pyodide and the wheels.")
    pyodide = pyodide or downloads.fetch_pyodide(cache)
    downloads.check_pyodide(pyodide)
    wheels = downloads.fetch_wheels(cache)
    tell("Compiling. The first time takes a minute or two.")
    libraries = _compiled("libraries", pyodide, cache, wheels, [*_files(_COMPILER), pyodide / "python_stdlib.zip"])
    sources = [path for path in _files(_SOURCE) if path.suffix != ".js" and _BROWSER not in path.parents]
    app = _compiled("app", pyodide, cache, list(libraries.values()), sources)

    pages = _read(_BROWSER) | {f"static/{name}": content for name, content in _read(_STATIC).items()}
    pages |= {"palette.css": app["palette.css"].read_bytes(), "licences.txt": _licences(wheels)}
    pages["index.html"] = _with_home(pages["index.html"], app["home.html"].read_bytes())
    python = {name: (pyodide / name).read_bytes() for name in downloads.PYODIDE_FILES}
    python |= {name: path.read_bytes() for name, path in (libraries | app).items() if path.suffix in (".pack", ".zip")}
    # Pyodide's own list of packages would only let it look for them elsewhere.
    python["pyodide-lock.json"] = json.dumps(json.loads(python["pyodide-lock.json"]) | {"packages": {}}).encode()
    return write(folder, pages, {f"python/{name}": content for name, content in python.items()})


def write(folder: Path, pages: Mapping[str, bytes], python: Mapping[str, bytes]) -> Built:
    """A phone installs every file from files/, where it is compressed and named by its hash, so no host can alter or
    mistype it. `pages` are also written plainly, for the moments before that."""
    _check_is_ours(folder)
    listed, written = {}, {".nojekyll": b"", **pages}
    for name, content in sorted({**pages, **python}.items()):
        digest, path = hashlib.sha256(content).hexdigest(), Path(name)
        packed = written[f"files/{digest}.bin"] = gzip.compress(content, mtime=0)
        kind = _TYPES.get(path.suffix, "application/octet-stream")
        later = path.suffix == ".pack" and path.stem in LATER
        listed[name] = {"hash": digest, "bytes": len(packed), "type": kind, "later": later}
    version = hashlib.sha256(" ".join(f"{name} {each['hash']}" for name, each in listed.items()).encode()).hexdigest()
    manifest = {"version": version[:12], "release": __version__, "files": listed}
    written[MANIFEST] = json.dumps(manifest, indent=0).encode()  # last, so a folder that is being served is never short
    for name, content in written.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for stale in (folder / "files").glob("*.bin"):
        if f"files/{stale.name}" not in written:
            stale.unlink()
    sizes = {name: len(written[f"files/{each['hash']}.bin"]) for name, each in listed.items()}
    before_home = sum(size for name, size in sizes.items() if not listed[name]["later"])
    return Built(version[:12], sum(path.stat().st_size for path in _files(folder)), before_home, sum(sizes.values()))


def _check_is_ours(folder: Path) -> None:
    if folder.is_file():
        raise ModeratiError(f"{folder}: this is a file. Name a folder for the site.")
    others = folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir())
    if others and not (folder / "shell" / "frame.js").is_file():
        raise ModeratiError(f"{folder}: it holds other files. Name a new or empty folder, or an earlier site's.")


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)


def _read(folder: Path) -> dict[str, bytes]:
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in _files(folder)}


def _compiled(step: str, pyodide: Path, cache: Path, inputs: list[Path], reads: Iterable[Path]) -> dict[str, Path]:
    """What a step of the compiler makes of its inputs. It runs only if they, or the other files it reads, changed."""
    key = hashlib.sha256()
    for path in (*sorted(inputs), *reads):
        key.update(path.name.encode() + path.read_bytes())
    output = cache / f"{step}-{key.hexdigest()[:16]}"
    if not output.is_dir():
        with TemporaryDirectory(dir=cache) as scratch:
            given, made = Path(scratch, "input"), Path(scratch, "output")
            given.mkdir()
            made.mkdir()
            for path in inputs:
                shutil.copy(path, given)
            folders = [each.resolve() for each in (pyodide, _SOURCE, given, made)]
            downloads.run(f"compile the {step}", ["node", _COMPILER / "run.mjs", step, *folders])
            for older in cache.glob(f"{step}-*"):
                shutil.rmtree(older)
            made.rename(output)
    return {path.name: path for path in _files(output)}


def _with_home(index: bytes, home: bytes) -> bytes:
    """Put Home into the first page, to be read while Python starts. Its links wait for it, and its forms are off."""
    body = home[home.index(b"<header") : home.index(b"</footer>")] + b"</footer>"
    body = body.replace(b'href="/static/', b'href="static/').replace(b'href="/', b'href="#/')
    body = re.sub(rb'<input type="hidden"[^>]*>', b"", body).replace(b"<form ", b"<form inert ")
    return index.replace(b"<!-- Home -->", body)


def _licences(wheels: Iterable[Path]) -> bytes:
    """The site hands out copies of the libraries, so it carries their notices."""
    texts = [(_BROWSER / "licences.txt").read_bytes()]
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            for name in archive.namelist():
                if re.search(r"\.dist-info/(licenses/.*[^/]|LICEN.*|COPYING.*)$", name):
                    texts += [f"===== {name} =====".encode(), archive.read(name)]
    return b"\n\n".join(texts)
