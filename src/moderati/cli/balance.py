"""`moderati balance`: the gap at which a mission is even, or what each card does to two forces."""

from dataclasses import replace
from typing import Annotated

from moderati.cli.jobs import Games, Series
from moderati.cli.options import AsJson, option
from moderati.cli.output import check_writable, print_json, write_file
from moderati.cli.scenario import Bots, Scenario
from moderati.cli.tallies import show_balance
from moderati.lab.balance import Balance

USUAL_REPORT = "balance.html"

_SPREAD = "For a mission: try gaps this many points either way, from 100 to 3,000."
_REPORT = f"The HTML report. Left out, {USUAL_REPORT}; with --json, none."


def balance(
    scenario: Scenario,
    bots: Bots,
    *,
    games: Games = 500,
    series: Series,
    spread: Annotated[int, option(takes="N", text=_SPREAD, min=100, max=3000)] = 1000,
    report: Annotated[str | None, option(takes="FILE", text=_REPORT)] = None,
    as_json: AsJson = False,
) -> None:
    """Find out whether a mission, or a card, is fair.

    For a mission, it finds the gap in points at which bots split it evenly. For Open Engine War, it finds each card's
    effect on two forces.

    Examples:
      moderati balance --mission stronghold
      moderati balance --blue axiom --green household
    """
    if report is None and not as_json:
        report = USUAL_REPORT
    check_writable(series.out, report, reading=scenario.files_read)
    job = series.job(scenario, bots)
    if job.has_gap:
        job = replace(job, spread=spread)
    found = series.play(Balance(job), games)
    if report:
        from moderati.ui.balance_report import balance_report

        write_file(report, balance_report(found))
    if as_json:
        print_json(found.as_json())
    else:
        show_balance(found, written=[series.out, report])
