"""`draw --fair`: the search, under a progress bar."""

from collections.abc import Mapping, Sequence
from time import monotonic
from typing import Any

from moderati.armoury.force import Force
from moderati.cli.progress import progress_bar
from moderati.cli.scenario import Scenario
from moderati.engine.table import Side
from moderati.lab.executors import local_executor
from moderati.lab.fair import Search, find_fair
from moderati.lab.job import Job


def fair_draw(scenario: Scenario, seated: Mapping[Side, Sequence[Force]], seconds: int) -> Search:
    """Every draw that is tried keeps the locked cards, and the mission and agreements of the one first drawn."""
    drawn = scenario.drawn
    kept: dict[str, Any] = scenario.terms | {"options": drawn.options, "rounds": drawn.rounds}
    kept |= {"mission": None, "bans": ()} if scenario.code else {"mission": drawn.mission, "bans": drawn.bans}
    job = Job(
        seed=scenario.chosen_seed,
        blue=seated["blue"][0],
        green=seated["green"][0],
        allies={side: each[1:] for side, each in seated.items()},
        house_rules=scenario.rules,
        **kept,
    )
    start = monotonic()
    with local_executor() as crew, progress_bar("Seconds spent on the search", seconds) as show:
        return find_fair(job, crew, seconds, lambda: show(min(round(monotonic() - start), seconds)))
