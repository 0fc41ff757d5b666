"""`moderati replay`: tell a saved battle again, from its log alone."""

from typing import Annotated

import typer

from moderati.cli.battle_output import Report, Verbose, tell, write_report
from moderati.cli.options import AsJson
from moderati.cli.output import check_writable, confirm_written
from moderati.cli.saved import read_save


def replay(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A battle saved with `battle --save`.")],
    report: Report = None,
    verbose: Verbose = False,
    as_json: AsJson = False,
) -> None:
    """Tell a saved battle again.

    Examples:
      moderati replay battle.json --report battle.html
    """
    check_writable(report, reading=[file])
    chronicle = read_save(file)
    if report:
        write_report(chronicle, report)
    tell(chronicle, as_json=as_json, verbose=verbose)
    confirm_written(report)
