"""Compiles the simulator's modules. `python -m compiling.build FOLDER` leaves an importable copy of the package."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from mypyc.build import mypycify
from setuptools import setup
from setuptools.command.build_ext import build_ext

from compiling.staging import stage

# A fused multiply-add rounds differently from Python's two steps, which would change battles.
_FLAGS = [] if sys.platform == "win32" else ["-ffp-contract=off", "-fvisibility=hidden"]
if sys.platform == "linux":
    _FLAGS += ["-fno-plt", "-flto=auto"]  # so that one module's small functions are inlined in another


class _OnEveryCore(build_ext):
    """The modules make one library, whose files setuptools would compile one at a time."""

    def build_extensions(self) -> None:
        compile_files = self.compiler.compile

        def compile_apart(sources: list[str], **options: Any) -> list[str]:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                return list(pool.map(lambda path: compile_files([path], **options)[0], sources))

        self.compiler.compile = compile_apart
        super().build_extensions()


def build(folder: Path) -> list[Path]:
    """Returns the files, within the folder, that differ from the pure Python package."""
    paths = stage(folder)
    with chdir(folder):
        extensions = mypycify(
            ["--follow-imports=silent", "--ignore-missing-imports", *map(str, paths)],
            opt_level=os.environ.get("MYPYC_OPT_LEVEL", "2"),
            debug_level="0",
            multi_file=True,
            group_name="_moderati",
        )
        for extension in extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, *_FLAGS]
            extension.extra_link_args = [*extension.extra_link_args, *_FLAGS]
        setup(
            name="moderati",
            packages=[],
            ext_modules=extensions,
            cmdclass={"build_ext": _OnEveryCore},
            script_args=["-q", "build_ext", "--inplace"],
        )
    files = [*folder.iterdir(), *(folder / "moderati").rglob("*")]
    return [*paths, *(file.relative_to(folder) for file in files if file.name.endswith(tuple(EXTENSION_SUFFIXES)))]


if __name__ == "__main__":
    build(Path(sys.argv[1]).resolve())
