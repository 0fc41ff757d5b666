"""`moderati balance`: the gap at which a mission is even, or what each card does to two forces."""

from dataclasses import replace
from typing import Annotated

import typer

from moderati.cli import jobs, options
from moderati.cli.output import check_writable, print_json, write_file
from moderati.cli.tallies import show_balance
from moderati.lab.balance import Balance
from moderati.lab.ledger import Ledger
from moderati.scenarios.clash.detachments import CLASH

USUAL_REPORT = "balance.html"


def balance(
    code: options.Code = None,
    mission: options.Mission = None,
    map_id: options.Map = None,
    primary: options.Primary = None,
    planetary: options.Planetary = None,
    battlefield: options.Battlefield = None,
    option: options.Options = None,
    ban: options.Bans = None,
    blue: options.Blues = None,
    green: options.Greens = None,
    blue_bot: options.BlueBot = "standard",
    green_bot: options.GreenBot = "standard",
    rating: options.Rating = None,
    rounds: options.Rounds = None,
    house_rules: options.HouseRulesFile = None,
    seed: options.Seed = None,
    games: jobs.Games = 500,
    spread: Annotated[
        int, typer.Option(metavar="N", min=100, max=3000, help="For a mission: try gaps this many points either way.")
    ] = 1000,
    swap: jobs.Swap = True,
    workers: jobs.Workers = None,
    scheduler: jobs.Scheduler = None,
    out: jobs.Out = None,
    report: Annotated[
        str | None, typer.Option(metavar="FILE", help=f"The HTML report. Left out, {USUAL_REPORT}; with --json, none.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Find the points gap at which a mission is even, or each card's effect on two forces."""
    if report is None and not as_json:
        report = USUAL_REPORT
    check_writable(out, report, reading=(*(blue or ()), *(green or ()), house_rules))
    ledger = None if out is None else Ledger(out)
    job = jobs.job_from(
        seed,
        ledger,
        code=code,
        mission=mission,
        map=map_id,
        primary=primary,
        planetary=planetary,
        battlefield=battlefield,
        options=tuple(option or ()),
        bans=tuple(ban or ()),
        blue=blue,
        green=green,
        blue_bot=blue_bot,
        green_bot=green_bot,
        rating=rating,
        rounds=rounds,
        house_rules=house_rules,
        swap=swap,
    )
    if job.briefing.mission not in ("", CLASH):  # Clash is not played to a points limit
        job = replace(job, spread=spread)
    found = jobs.play_all(Balance(job), games, workers, scheduler, ledger)
    if report:
        from moderati.render.balance_report import balance_report

        write_file(report, balance_report(found))
    if as_json:
        print_json(found.as_json())
    else:
        show_balance(found, written=[out, report])
