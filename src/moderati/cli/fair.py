"""`draw --fair`: the search, under a progress bar."""

from collections.abc import Mapping, Sequence
from time import monotonic
from typing import Any

from moderati.armoury.force import Force
from moderati.cli.jobs import progress_bar
from moderati.engine.table import Side
from moderati.lab.crews import local_crew
from moderati.lab.fair import Search, find_fair
from moderati.lab.job import Job
from moderati.scenarios.briefing import Briefing
from moderati.scenarios.house_rules import HouseRules


def fair_draw(
    seed: int,
    drawn: Briefing,
    locks: Mapping[str, Any],
    seated: Mapping[Side, Sequence[Force]],
    rules: HouseRules,
    seconds: int,
) -> Search:
    """Every draw that is tried keeps the `locks`, and the mission and agreements of the one first `drawn`."""
    kept: dict[str, Any] = {} if locks["code"] else {"mission": drawn.mission, "bans": drawn.bans}
    job = Job(
        seed=seed,
        options=drawn.options,
        rounds=drawn.rounds,
        blue=seated["blue"][0],
        green=seated["green"][0],
        allies={side: each[1:] for side, each in seated.items()},
        house_rules=rules,
        **locks,
        **kept,
    )
    start = monotonic()
    with local_crew() as crew, progress_bar("Seconds spent on the search", seconds) as show:
        return find_fair(job, crew, seconds, lambda: show(min(round(monotonic() - start), seconds)))
