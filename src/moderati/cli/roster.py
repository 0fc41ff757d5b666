"""`moderati roster`: read a list, or build one."""

import os
import sys
from functools import partial
from typing import Annotated

import typer

from moderati import rosters
from moderati.armoury.builder import build_force
from moderati.armoury.presets import PRESETS
from moderati.cli.options import AsJson, option
from moderati.cli.output import check_writable, print_json, remark, write_file
from moderati.errors import ModeratiError, UnknownIdError
from moderati.inputs import files
from moderati.rosters.dealing import deal_force
from moderati.rosters.rule_names import group_named

_build = partial(option, under="Building a force, in place of FILE")

_FILE = "A BattleScribe, New Recruit, text or TOML list, a preset's name, or - to read what you paste."


def roster(
    file: Annotated[str | None, typer.Argument(metavar="[FILE]", help=_FILE)] = None,
    build: Annotated[int | None, _build(takes="RATING", text="Build a legal force to this Battle Rating.")] = None,
    kind: Annotated[str | None, _build(takes="WHICH", text="legio or household. Left out, legio.")] = None,
    legio: Annotated[
        str | None, _build(takes="ID", text="Deal a random list with this Legio's or House's rules.")
    ] = None,
    max_scale: Annotated[int | None, _build(takes="N", text="The largest Scale that it may use.")] = None,
    seed: Annotated[int | None, _build(takes="N", text="Another seed builds another force.")] = None,
    as_toml: Annotated[bool, option("--toml", text="Print the force as a short list that you can edit.")] = False,
    as_text: Annotated[bool, option("--text", text="Print the force as text to paste in a message.")] = False,
    pdf: Annotated[str | None, option("--pdf", takes="FILE", text="Write its roster and terminals, to print.")] = None,
    paper: Annotated[str, option("--paper", takes="SIZE", text="a4 or letter.")] = "a4",
    as_json: AsJson = False,
) -> None:
    """Check an army list, or build one.

    It shows the list's units and points, and what is wrong with it.

    Examples:
      moderati roster axiom --toml
      moderati roster legio-fureans --pdf fureans.pdf
      moderati roster --build 1750 --kind household
      moderati roster --build 1750 --legio mortis --text
    """
    if as_json + as_toml + as_text > 1:
        raise ModeratiError("Choose one of --json, --toml and --text.")
    check_writable(pdf, reading=[file] if file else [])
    if legio and (kind or max_scale):
        raise ModeratiError("--legio cannot be used with --kind or --max-scale.")
    if build is not None and file is None:
        if legio:
            force = deal_force(group_named(legio) or legio, build, seed or 0)
        else:
            force = build_force(build, kind or "legio", max_scale, seed or 0)
        found = rosters.Roster(name=force.name, format="built", force=force, warnings=force.warnings)
    elif build is not None or file is None:
        raise ModeratiError(f"Give either a list's file or --build RATING. The presets are {', '.join(PRESETS)}.")
    else:
        if kind or legio or max_scale or seed:
            remark("Warning: --kind, --legio, --max-scale and --seed do nothing without --build RATING.")
        found = _pasted() if file == "-" else rosters.load_roster(file)

    if pdf:
        _print(found, pdf, paper)
    if as_json:
        print_json(found.as_dict())
    elif not (as_toml or as_text):
        from moderati.cli.roster_report import show_roster  # Rich is slow to import

        show_roster(found)
    elif found.force is None:
        raise ModeratiError(f"{file}: only an Adeptus Titanicus list can be written out.")
    else:
        sys.stdout.buffer.write((rosters.write_toml if as_toml else rosters.write_text)(found.force).encode())
        for warning in found.warnings:
            remark(f"Warning: {warning}")


def _print(found: rosters.Roster, file: str, paper: str) -> None:
    from moderati.render import printed_roster, printed_terminals  # ReportLab is slow to import
    from moderati.render.pdf import to_pdf
    from moderati.render.sheet import PAPERS

    if (size := paper.lower()) not in PAPERS:
        raise UnknownIdError("paper size", paper, PAPERS)
    if found.force is None:
        raise ModeratiError(f"{found.name}: only an Adeptus Titanicus list can be printed.")
    write_file(file, to_pdf(*printed_roster.pages(found.force, size), *printed_terminals.pages(found.force, size)))


def _pasted() -> rosters.Roster:
    if sys.stdin.isatty():
        remark(f"Paste the list. Then, on a new line, press {'Ctrl+Z and Enter' if os.name == 'nt' else 'Ctrl+D'}.")
    return rosters.read_roster(sys.stdin.buffer.read(files.MAX_BYTES + 1), "standard input")
