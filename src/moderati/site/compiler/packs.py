"""Compiles the libraries and the app into packs. run.mjs runs this as a script, before any of them can be imported.

A pack is one line of JSON, which lists each file's path and size, and then the files. Modules are bytecode alone.
"""

import json
import marshal
import re
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path

PYODIDE, SOURCE, INPUT, OUTPUT = map(Path, ("/pyodide", "/source", "/input", "/output"))
APP = Path("/app")  # where a phone unpacks everything

LATER = ("charset_normalizer", "networkx", "numpy", "reportlab", "segno")
"""Each is a pack of its own, which Home does not wait for."""

_UNUSED_STDLIB = re.compile(
    r"(_pyrepl|curses|dbm|pydoc_data|unittest|wsgiref|xmlrpc|concurrent/interpreters)/"
    r"|(_pydatetime|_pydecimal|_pyio|bdb|doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools|plistlib|poplib"
    r"|pstats|smtplib|trace|wave|modulefinder|profile|cProfile|pyclbr|tabnanny|zipapp|shelve|netrc)\.py"
)
_UNUSED_IN_WHEELS = re.compile(
    r".*/tests/|.*\.(pyi|pyd|pxd|pyx|h|c|a|typed)$|.*_tests\.cpython|[^/]*\.dist-info/(?!entry_points)"
    r"|pydantic/(v1/|mypy)|numpy/(f2py|random|fft|testing|ma|polynomial|_pyinstaller)/"
    r"|reportlab/(fonts|graphics|platypus)/|[^/]*\.data/|anyio/(_backends/_trio|pytest_plugin)"
)
_UNUSED_IN_APP = re.compile(r"cli/|site/(?!phone/|__init__)|.*__pycache__/|.*\.(js|so|pyd)$")

_READS_ITSELF = "anyio/__init__.py"  # to import its parts lazily

# ReportLab imports Pillow, which has no WebAssembly wheel, but uses it only for photographs.
_NO_PILLOW = ("PIL.py", b"Image = None")

Files = Iterable[tuple[str, bytes]]


def compiled(files: Files, *, optimize: int) -> Iterator[tuple[str, bytes]]:
    for name, content in files:
        if name.endswith(".py") and name != _READS_ITSELF:
            code = compile(content, name, "exec", dont_inherit=True, optimize=optimize)
            yield f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        else:
            yield name, content


def write_pack(name: str, files: Files) -> None:
    listed = sorted(files)
    index = json.dumps([(path, len(content)) for path, content in listed]).encode()
    (OUTPUT / f"{name}.pack").write_bytes(b"".join([index, b"\n", *(content for _, content in listed)]))


def read_pack(pack: Path) -> Iterator[tuple[str, bytes]]:
    with pack.open("rb") as file:
        for path, size in json.loads(file.readline()):
            yield path, file.read(size)


def in_zip(path: Path, unused: re.Pattern[str]) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if not (name.endswith("/") or unused.match(name)):
                yield name, archive.read(name)


def in_source() -> Iterator[tuple[str, bytes]]:
    for path in SOURCE.rglob("*"):
        name = path.relative_to(SOURCE).as_posix()
        if not _UNUSED_IN_APP.match(name) and path.is_file():
            yield f"moderati/{name}", path.read_bytes()


async def libraries() -> None:
    """From Pyodide's standard library and the wheels in INPUT."""
    with zipfile.ZipFile(OUTPUT / "python_stdlib.zip", "w") as archive:
        for name, content in compiled(in_zip(PYODIDE / "python_stdlib.zip", _UNUSED_STDLIB), optimize=2):
            archive.writestr(zipfile.ZipInfo(name), content)
    packs = defaultdict[str, list[tuple[str, bytes]]](list, reportlab=[_NO_PILLOW])
    for wheel in INPUT.glob("*.whl"):
        name = wheel.name.partition("-")[0]
        packs[name if name in LATER else "libraries"] += in_zip(wheel, _UNUSED_IN_WHEELS)
    for name, files in packs.items():
        write_pack(name, compiled(files, optimize=2))


async def app() -> None:
    """From SOURCE and the libraries' packs in INPUT. It starts the app, so what cannot run on a phone fails here."""
    files = list(compiled(in_source(), optimize=0))  # a card's summary is its docstring
    for name, content in [*files, *(each for pack in INPUT.glob("*.pack") for each in read_pack(pack))]:
        (APP / name).parent.mkdir(parents=True, exist_ok=True)
        (APP / name).write_bytes(content)
    sys.path.insert(0, str(APP))

    from moderati.site.phone import prepared

    for name, content in (await prepared.prepare()).items():
        (OUTPUT / name).write_bytes(content)
    made = [(path.relative_to(APP).as_posix(), path.read_bytes()) for path in prepared.FOLDER.iterdir()]
    write_pack("app", files + made)
