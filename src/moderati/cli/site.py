"""`moderati site`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from moderati.cli.options import AsJson
from moderati.cli.output import print_json, remark


def site(
    folder: Annotated[str, typer.Argument(metavar="FOLDER", help="New, empty, or an earlier site to replace.")],
    pyodide: Annotated[
        str | None, typer.Option("--pyodide", metavar="DIR", help="An unpacked Pyodide. Left out, npm fetches it.")
    ] = None,
    cache: Annotated[
        str | None,
        typer.Option("--cache", metavar="DIR", help="Where downloads are kept. Left out, your cache folder."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write a static site that a phone runs alone.

    Any HTTPS host can serve it, under any path. Building it needs Node.js, and the internet the first time.

    Examples:
      moderati site public
    """
    from moderati.site.build import build, usual_cache

    kept = Path(cache).expanduser() if cache else usual_cache()
    built = build(Path(folder).expanduser(), kept, Path(pyodide).expanduser() if pyodide else None, remark)
    if as_json:
        print_json({"folder": folder} | asdict(built))
    else:
        print(f"The site is in {folder}: version {built.version}, {built.bytes / 1e6:.1f} MB.")
        print(f"A phone downloads {built.before_home / 1e6:.1f} MB to start, and {built.offline / 1e6:.1f} MB in all.")
        print(f"To try it here: python3 -m http.server --bind 127.0.0.1 --directory {folder}")
