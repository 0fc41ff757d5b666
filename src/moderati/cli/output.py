"""How commands print, and how they write files."""

import json
import os
import secrets
import shutil
import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from moderati.inputs.files import FileError
from moderati.render.text import printable

if TYPE_CHECKING:
    from rich.console import Console

WIDEST = 100


def console() -> "Console":
    """A console on which text is only ever text, with lines short enough to read."""
    from rich.console import Console

    screen = Console(markup=False, emoji=False, highlight=False)
    screen.width = min(screen.width, WIDEST)
    return screen


def plain_width() -> int:
    """The same width, for text that is printed without Rich."""
    return max(min(shutil.get_terminal_size().columns, WIDEST), 30)


def remark(message: str) -> None:
    """Say something on standard error. Only for a terminal is it wrapped, so that a script gets it on one line."""
    for line in map(printable, message.split("\n")):
        if sys.stderr.isatty():
            line = textwrap.fill(line, plain_width(), break_long_words=False, break_on_hyphens=False)
        print(line, file=sys.stderr)


def confirm_written(*paths: str | None) -> None:
    """For a command whose printed story must not depend on its files."""
    for path in filter(None, paths if sys.stderr.isatty() else ()):
        remark(f"Wrote {path}")


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def check_writable(*paths: str | None, reading: Iterable[str | None] = ()) -> None:
    """Refuse at once, before any work is done, what `write_file` would refuse at the end."""
    seen = {Path(os.path.realpath(path)) for path in reading if path and Path(path).is_file()}
    for path in paths:
        if path is None:
            continue
        target = Path(os.path.realpath(path))
        if not path or path.endswith(("/", os.sep)) or target.is_dir():
            raise FileError(f"{path or repr(path)}: this is a folder. Give the name of a file to write.")
        if not target.parent.is_dir():
            raise FileError(f"{path}: cannot be written, as there is no folder {Path(path).parent}.")
        if not os.access(target if target.exists() else target.parent, os.W_OK):
            raise FileError(f"{path}: cannot be written (permission denied).")
        if target in seen:
            raise FileError(f"{path}: named twice, so one file would replace another.")
        seen.add(target)


def write_file(path: str, content: bytes | str) -> None:
    """Write all of a file or none of it, so that a full disk or Ctrl-C never costs the file that was there."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # a pipe or a device cannot be replaced
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        # Windows locks a file that a PDF reader or a spreadsheet has open.
        advice = " If another program has it open, close it there." if isinstance(error, PermissionError) else ""
        raise FileError(f"{path}: cannot be written ({error.strerror or error}).{advice}") from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".moderati-{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
