"""The `moderati` command: it finds the subcommand, runs it, and turns every foreseeable failure into one message."""

import codecs
import gc
import os
import sys
import unicodedata
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper
from typing import Annotated, NoReturn

import typer

from moderati import __version__
from moderati.errors import ModeratiError, UnknownIdError
from moderati.render.words import printable

COMMANDS = (
    "serve",
    "draw",
    "battle",
    "replay",
    "simulate",
    "balance",
    "score",
    "odds",
    "roster",
    "cards",
    "house-rules",
)
"""Each is the function of that name in the module of that name."""

BAD_INPUT = 2
INTERRUPTED = 130

_STAND_INS = {"–": "-", "—": "-", "−": "-", "’": "'", "“": '"', "”": '"', "×": "x", "·": "-", "°": " deg", "½": "1/2"}


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="moderati-nearest")
    # Collections during imports, and on the way out, cost a short command a tenth of its time.
    gc.set_threshold(100_000)
    status = run(sys.argv[1:] if arguments is None else arguments)
    gc.freeze()
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    arguments = list(arguments) or ["serve"]
    try:
        status = _app(arguments[0])(args=arguments, prog_name="moderati", standalone_mode=False)
        sys.stdout.flush()
    except ModeratiError as error:
        return _refuse(str(error))
    except typer.TyperException as error:
        command = f"moderati {arguments[0]}" if arguments[0] in COMMANDS else "moderati"
        return _refuse(f"{error.format_message().rstrip()} (See '{command} --help'.)")
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, and Python would complain again as it flushed on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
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
        app.command(name)(getattr(import_module(f"moderati.cli.{module}"), module))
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
    """Referee, opponent and analyst for Adeptus Titanicus. With no command, it runs `serve`."""


def _refuse(message: str) -> int:
    print("Error:", "\n".join(printable(line) for line in message.split("\n")), file=sys.stderr)
    return BAD_INPUT


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    """What a console prints for the letters that it lacks."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = (
        _STAND_INS.get(letter) or unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode() or "?"
        for letter in error.object[error.start : error.end]
    )
    return "".join(letters), error.end


codecs.register_error("moderati-nearest", _nearest_ascii)
