"""`moderati house-rules`: print a starting file, or check one."""

from pathlib import Path
from typing import Annotated

import typer

from moderati.cli.options import AsJson
from moderati.cli.output import check_writable, print_json, write_file
from moderati.errors import ModeratiError
from moderati.render.text import printable


def house_rules(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="A file to check. With none, a starting file is printed.")
    ] = None,
    unit: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Include this Titan or Banner and its weapons, or 'all'. Repeat it for more."),
    ] = None,
    out: Annotated[str | None, typer.Option(metavar="FILE", help="Write the starting file here.")] = None,
    as_json: AsJson = False,
) -> None:
    """Correct our maps, tables and profiles.

    It prints a starting file, or checks yours. Other commands play by it with --house-rules FILE.

    Examples:
      moderati house-rules --unit reaver --out club.toml
      moderati house-rules club.toml
    """
    if file is None:
        _start(unit or ["warhound"], out, as_json)
    elif unit or out:
        raise ModeratiError("Give a FILE to check, or --unit and --out for a starting file, but not both.")
    else:
        _check(file, as_json)


def _start(units: list[str], out: str | None, as_json: bool) -> None:
    from moderati.armoury.catalogue import CHASSIS_IDS
    from moderati.inputs.ids import plain_id
    from moderati.scenarios.house_rules.starter import starting_file

    wanted = dict.fromkeys(map(plain_id, units))
    text = starting_file(CHASSIS_IDS if "all" in wanted else wanted)
    if out is not None:
        check_writable(out)
        if Path(out).is_file():
            raise ModeratiError(f"{out}: this file exists, and may hold your house rules. Choose another name.")
        write_file(out, text)
    if as_json:
        print_json({"text": text})
    elif out:
        print(printable(f"Wrote {out}. Edit it, and check it with: moderati house-rules {out}"))
    else:
        print(text, end="")


def _check(file: str, as_json: bool) -> None:
    from moderati.rules.log_text import counted
    from moderati.scenarios.house_rules import read_house_rules
    from moderati.scenarios.house_rules.wording import describe

    rules = read_house_rules(file)
    changes = describe(rules)
    if as_json:
        print_json({"changes": rules.changes})
    elif changes:
        print(printable(f"{file} is sound, and makes {counted(len(changes), 'change')}:"))
        print("\n".join(f"  {change}" for change in changes))
    else:
        print(printable(f"{file} is sound, but changes nothing. A setting works once the # before it is deleted."))
