"""Which modules are compiled, and the copy of the package that mypyc is given."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from compiling.lower import Program

SOURCE = Path(__file__).parents[1] / "src"

COMPILED = (
    "geometry",
    "armoury/profiles.py",
    "armoury/force.py",
    "engine",
    "battlefield",
    "rules",
    "abilities",
    "scenarios/terrain",
    "scenarios/cards/leaders.py",
    "scenarios/cards/dealing.py",
    "bots",
    "lab/results.py",
)
INTERPRETED = (
    "__init__.py",
    "codec.py",
    "crediting.py",
    "saves.py",
    "patches.py",
    "external.py",
    "registry.py",
    "roster.py",
    "advance.py",
)


def _sources() -> Iterator[Path]:
    for part in COMPILED:
        path = SOURCE / "moderati" / part
        yield from (each for each in sorted(path.rglob("*.py")) or [path] if each.name not in INTERPRETED)


def stage(folder: Path) -> list[Path]:
    """Copy the package, with the modules to be compiled rewritten. Returns their paths within the folder."""
    shutil.copytree(SOURCE, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))
    paths = {".".join(path.relative_to(SOURCE).with_suffix("").parts): path.relative_to(SOURCE) for path in _sources()}
    program = Program({module: (SOURCE / path).read_text(encoding="utf-8") for module, path in paths.items()})
    for module, path in paths.items():
        (folder / path).write_text(program.lowered(module), encoding="utf-8")
    support = Path("moderati", "_compiled.py")
    shutil.copyfile(Path(__file__).with_name("support.py"), folder / support)
    return [support, *paths.values()]
