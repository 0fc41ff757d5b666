"""Fetches Pyodide through npm and the wheels through pip, at pinned versions, and keeps them for the next build."""

import json
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from moderati.errors import ModeratiError

PYODIDE = "314.0.8"
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
REQUIREMENTS = Path(__file__).with_name("requirements.txt")

_PYTHON, _ABI = "3.14", "2026_0"
_WASM = f"pyemscripten_{_ABI}_wasm32"
_ANOTHER = "win_amd64"  # MarkupSafe has no WebAssembly wheel, but each of its others holds a pure-Python form too


def run(what: str, command: Sequence[str | Path], folder: Path | None = None) -> None:
    """`what` completes "Could not ...". The program's last words are in the error."""
    program = shutil.which(command[0])
    if program is None:
        raise ModeratiError(f"Could not {what}: {command[0]} is not installed. It comes with Node.js, 18 or newer.")
    done = subprocess.run([program, *command[1:]], cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        said = "\n".join(line[:300] for line in (done.stderr or done.stdout).strip().splitlines()[-12:])
        raise ModeratiError(f"Could not {what}. {Path(command[0]).name} said:\n{said}")


def fetch_pyodide(cache: Path) -> Path:
    folder = cache / f"pyodide-{PYODIDE}"
    if not folder.is_dir():
        with TemporaryDirectory(dir=cache) as scratch:
            run("download Pyodide", ["npm", "pack", f"pyodide@{PYODIDE}", "--loglevel=error"], Path(scratch))
            unpacked = Path(scratch, "package")
            unpacked.mkdir()
            with tarfile.open(Path(scratch, f"pyodide-{PYODIDE}.tgz")) as archive:
                for name in PYODIDE_FILES:
                    member = archive.extractfile(f"package/{name}")
                    assert member is not None
                    (unpacked / name).write_bytes(member.read())
            unpacked.rename(folder)
    return folder


def check_pyodide(folder: Path) -> None:
    """Refuse a folder that is not a Pyodide which can load our wheels."""
    advice = f"--pyodide names an unpacked Pyodide {PYODIDE}, such as node_modules/pyodide."
    if missing := [name for name in PYODIDE_FILES if not (folder / name).is_file()]:
        raise ModeratiError(f"{folder}: there is no {missing[0]} in it. {advice}")
    try:
        abi = json.loads((folder / "pyodide-lock.json").read_bytes())["info"]["abi_version"]
    except (ValueError, LookupError, TypeError):
        abi = None
    if abi != _ABI:
        raise ModeratiError(f"{folder}: this Pyodide cannot load the wheels, which are for its ABI {_ABI}. {advice}")


def fetch_wheels(cache: Path) -> list[Path]:
    folder = cache / "wheels"
    lines = REQUIREMENTS.read_text(encoding="utf-8").splitlines()
    pins = [line for line in lines if line and not line.startswith("#")]

    def wheel(pin: str) -> Path | None:
        return next(folder.glob(pin.replace("-", "_").replace("==", "-") + "-*.whl"), None)

    for platform in (_WASM, _ANOTHER):
        wanted = [pin for pin in pins if not wheel(pin) and pin.startswith("markupsafe=") == (platform == _ANOTHER)]
        if wanted:
            target = ["--only-binary=:all:", "--python-version", _PYTHON, "--platform", platform]
            pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", str(folder)]
            run("download the wheels", [*pip, *target, *wanted])
    return [found for pin in pins if (found := wheel(pin))]
