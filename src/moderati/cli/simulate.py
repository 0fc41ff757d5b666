"""`moderati simulate`: bots play many battles, and the results are added up."""

from moderati.cli import jobs, options
from moderati.cli.output import check_writable, print_json
from moderati.cli.tallies import show_tally
from moderati.lab.ledger import Ledger
from moderati.lab.tally import Tally


def simulate(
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
    games: jobs.Games = 100,
    swap: jobs.Swap = True,
    workers: jobs.Workers = None,
    scheduler: jobs.Scheduler = None,
    out: jobs.Out = None,
    as_json: options.AsJson = False,
) -> None:
    """Have bots play many battles: who wins, by how much, and which units earn their points."""
    check_writable(out, reading=(*(blue or ()), *(green or ()), house_rules))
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
    tally = jobs.play_all(Tally(job), games, workers, scheduler, ledger)
    if as_json:
        print_json(tally.as_json())
    else:
        show_tally(tally, written=[out])
