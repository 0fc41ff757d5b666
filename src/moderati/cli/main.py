"""The `moderati` command: it finds the subcommand, runs it, and turns every foreseeable failure into one message."""

import errno
import gc
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from moderati import __version__
from moderati.cli import consoles
from moderati.cli.help import Command
from moderati.cli.options import unbundled
from moderati.cli.output import remark
from moderati.errors import ModeratiError, UnknownIdError

COMMANDS = (
    "serve",
    "draw",
    "battle",
    "replay",
    "simulate",
    "balance",
    "compare",
    "score",
    "odds",
    "roster",
    "cards",
    "abilities",
    "house-rules",
    "site",
)
"""Each is the function of that name in the module of that name."""

BAD_INPUT = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    consoles.print_nearest_letters()
    if arguments is None:
        arguments = consoles.expanded(sys.argv[1:]) if os.name == "nt" else sys.argv[1:]
    # Collections during imports, and on the way out, cost a short command a tenth of its time.
    gc.set_threshold(100_000)
    status = run(arguments)
    gc.freeze()
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    arguments = list(arguments) or ["serve"]
    if arguments[0] == "help":
        arguments = [*arguments[1:2], "--help"]
    try:
        status = _app(arguments[0])(args=arguments, prog_name="moderati", standalone_mode=False)
        sys.stdout.flush()
    except ModeratiError as error:
        return _refuse(str(error))
    except typer.TyperException as error:
        command = f"moderati {arguments[0]}" if arguments[0] in COMMANDS else "moderati"
        return _refuse(f"{_plainly(error.format_message())} See '{command} --help'.")
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except OSError as error:
        if _reader_has_gone(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush would fail too
            return 1
        return _refuse(f"{f'{error.filename}: ' if error.filename else ''}{error.strerror or error}.")
    return status if isinstance(status, int) else 0


def _app(wanted: str) -> typer.Typer:
    """Only the command that will run is imported, since imports are most of a short command's time."""
    if wanted not in COMMANDS and not wanted.startswith("-"):
        raise UnknownIdError("command", wanted, COMMANDS)
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_moderati)
    for name in [wanted] if wanted in COMMANDS else [] if wanted == "--version" else COMMANDS:
        module = name.replace("-", "_")
        app.command(name, cls=Command)(unbundled(getattr(import_module(f"moderati.cli.{module}"), module)))
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"moderati {__version__}")
        raise typer.Exit


def _moderati(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Referee, opponent and analyst for Adeptus Titanicus.

    With no command, it runs `serve`. `moderati help COMMAND` gives a command's options, with examples.
    """


def _plainly(message: str) -> str:
    """Typer's message as one sentence."""
    if extra := re.fullmatch(r"Got unexpected extra argument\S* \((.*)\)", message, re.DOTALL):
        return f"{extra[1][:80]!r} was not expected. A value follows its --option, in quotes if it has a space."
    return message.rstrip(". \n") + "."


def _reader_has_gone(error: OSError) -> bool:
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows


def _refuse(message: str) -> int:
    remark(f"Error: {message}")
    return BAD_INPUT
