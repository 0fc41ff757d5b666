"""`moderati battle`: two bots fight a battle, and it is told."""

from typing import Annotated

from moderati.bots.registry import make_bot
from moderati.cli.battle_output import Report, Verbose, tell, write_report
from moderati.cli.options import AsJson, option
from moderati.cli.output import check_writable, confirm_written
from moderati.cli.saved import write_save
from moderati.cli.scenario import Bots, Scenario
from moderati.engine.table import Side
from moderati.lab.job import exchanged
from moderati.render.battle_summary import Chronicle, Origin, RoundEnds
from moderati.scenarios.code import to_code
from moderati.scenarios.start import new_battle


def battle(
    scenario: Scenario,
    chosen: Bots,
    swap: Annotated[bool, option("--swap", text="The forces and their bots change colours.")] = False,
    save: Annotated[str | None, option(takes="FILE", text="Save the battle, for `replay`.")] = None,
    report: Report = None,
    verbose: Verbose = False,
    as_json: AsJson = False,
) -> None:
    """Have two bots fight a battle, and tell it.

    Examples:
      moderati battle --seed 1
      moderati battle --mission stronghold --green household --report battle.html
    """
    check_writable(save, report, reading=scenario.files_read)
    seed, rules = scenario.chosen_seed, scenario.rules
    bots: dict[Side, str] = {"blue": chosen.blue_bot, "green": chosen.green_bot}
    briefing = scenario.briefing()
    seated = scenario.seated(briefing.mission, scenario.forces)
    if swap:
        seated, bots = exchanged(seated), exchanged(bots)
    players = {side: make_bot(name, seed) for side, name in bots.items()}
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
    confirm_written(save, report)
