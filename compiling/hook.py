"""Hatch's way in. It runs only when HATCH_BUILD_HOOKS_ENABLE is set."""

import shutil
import sys
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Compile(BuildHookInterface):
    _folder: Path | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # compiled modules would hide the edits
        sys.path.insert(0, self.root)
        from compiling.build import build

        self._folder = folder = Path(mkdtemp())
        # The rewritten source goes in too, so that tracebacks show the right lines.
        build_data["force_include"] |= {str(folder / path): path.as_posix() for path in build(folder)}
        build_data |= {"infer_tag": True, "pure_python": False}

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)
