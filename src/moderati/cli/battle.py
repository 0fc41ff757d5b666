"""`moderati battle`: two bots fight a battle, and it is told."""

from typing import Annotated

import typer

from moderati.bots.roster import make_bot
from moderati.cli import options
from moderati.cli.output import check_writable
from moderati.cli.saved import write_save
from moderati.cli.scenario import detachments, first_of, house_rules_from, named_forces, with_hands
from moderati.cli.telling import Report, Verbose, tell, write_report
from moderati.engine.table import Side
from moderati.lab.job import exchanged
from moderati.render.chronicle import Chronicle, Origin, RoundEnds
from moderati.scenarios.code import to_code
from moderati.scenarios.draw import draw
from moderati.scenarios.start import default_forces, new_battle


def battle(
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
    swap: Annotated[bool, typer.Option("--swap", help="The forces and their bots change colours.")] = False,
    save: Annotated[str | None, typer.Option(metavar="FILE", help="Save the battle, for `replay`.")] = None,
    report: Report = None,
    verbose: Verbose = False,
    as_json: options.AsJson = False,
) -> None:
    """Have two bots fight a battle, and tell it."""
    check_writable(save, report, reading=(*(blue or ()), *(green or ()), house_rules))
    seed, rules = options.chosen_seed(seed), house_rules_from(house_rules)
    named = named_forces(first_of(blue), first_of(green))
    bots: dict[Side, str] = {"blue": blue_bot, "green": green_bot}
    players = {side: make_bot(name, seed) for side, name in bots.items()}
    briefing = draw(
        seed,
        code=code,
        mission=mission,
        map=map_id,
        primary=primary,
        planetary=planetary,
        battlefield=battlefield,
        options=option,
        bans=ban,
        rounds=rounds,
        secret=code is None,
    )
    forces = default_forces(briefing, rating, blue=named.get("blue"), green=named.get("green"), house_rules=rules)
    briefing = with_hands(briefing, seed, named, forces)

    seated = detachments(briefing, forces, blue, green)
    if swap:
        seated, bots, players = exchanged(seated), exchanged(bots), exchanged(players)
    fight = new_battle(briefing, seated, seed=seed, bots=players, house_rules=rules, recording=save is not None)
    ends = RoundEnds()
    fight.after_step = ends.note
    fight.run()

    warnings = {
        side: tuple(dict.fromkeys(w for force in each for w in force.warnings)) for side, each in seated.items()
    }
    origin = Origin(code=to_code(briefing), seed=str(seed), bots=bots, warnings=warnings, house_rules=rules.changes)
    chronicle = Chronicle(fight, ends, origin)
    if save:
        write_save(save, fight, origin)
    if report:
        write_report(chronicle, report)
    tell(chronicle, as_json=as_json, verbose=verbose)
