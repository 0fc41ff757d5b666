"""A result as a row of named cells, and back."""

import os
import re
import shlex
import subprocess
from collections.abc import Mapping

from moderati.engine.table import SIDES, Side
from moderati.lab.job import Job
from moderati.lab.results import Result, SideResult, UnitResult
from moderati.scenarios.code import from_code

Cell = str | int | None

_OUTCOMES: dict[str, Side | None] = {"blue": "blue", "green": "green", "draw": None}
_FORMATTING = re.compile(r"(?<=\d)[,.'\s](?=\d{3}(?!\d))|(?<=\d)[.,]00?$")  # a spreadsheet's 1,545 or 5.0
_CARDS = ("mission", "map", "primary", "planetary", "battlefield")


def columns(job: Job) -> dict[str, type]:
    """Each column's name and type, in order."""
    kinds: dict[str, type] = {"game": int, "winner": str, "swapped": int, "winning_colour": str, "rounds": int}
    kinds |= dict.fromkeys(_CARDS, str)
    for side in SIDES:
        kinds |= {f"{side}_force": str, f"{side}_bot": str}
        kinds |= {f"{side}_{name}": type(blank) for name, blank in SideResult()._asdict().items()}
    for unit in _listed(job):
        kinds |= {f"{unit}_name": str} | {f"{unit}_{name}": int for name in UnitResult._fields}
    return kinds | {
        "decisions": int,
        "error": str,
        "code": str,
        "seed": int,
        "command": str,
        "job_seed": str,
        "job": str,
    }


def cells_of(job: Job, result: Result) -> dict[str, Cell]:
    """A battle that failed has no figures."""
    briefing = from_code(result.code)
    cells: dict[str, Cell] = dict.fromkeys(columns(job))
    cells |= {"game": result.game, "swapped": int(result.swapped), "code": result.code, "seed": result.seed}
    cells |= {"error": result.error, "command": command_for(job, result)}
    cells |= {"job_seed": str(job.seed), "job": job.fingerprint}
    cells |= {kind: getattr(briefing, kind) for kind in _CARDS}
    for side in SIDES:
        cells |= {
            f"{side}_force": job.forces[side].name if _own_lists(job, result) else "",
            f"{side}_bot": job.bots[side],
        }
    cells |= {f"{unit}_name": job.opening.units[unit].name for unit in _listed(job)}
    if result.error:
        return cells
    cells |= {"winner": result.winner or "draw", "winning_colour": result.winning_colour or "draw"}
    cells |= {"rounds": result.rounds, "decisions": result.decisions}
    for side in SIDES:
        cells |= {f"{side}_{name}": figure for name, figure in result.of(side)._asdict().items()}
    for unit, figures in result.units.items():
        cells |= {f"{unit}_{name}": int(figure) for name, figure in figures._asdict().items()}
    return cells


def result_of(job: Job, cells: Mapping[str, str]) -> Result:
    """Raises ValueError, naming the column, for a cell that is not as it was written."""

    def number(column: str) -> int:
        try:
            return int(_FORMATTING.sub("", cells[column]))
        except ValueError:
            raise ValueError(f"{column} should be a whole number, not {cells[column][:40]!r}") from None

    def side_result(side: Side) -> SideResult:
        points, vp, secondary_vp = (number(f"{side}_{name}") for name in ("points", "vp", "secondary_vp"))
        return SideResult(points, vp, cells[f"{side}_secondary"], secondary_vp)

    def unit_result(unit: str) -> UnitResult:
        return UnitResult(bool(number(f"{unit}_survived")), number(f"{unit}_damage"), number(f"{unit}_kills"))

    game, seed, code, swapped = number("game"), number("seed"), cells["code"], bool(number("swapped"))
    if cells["error"]:
        return Result(game=game, seed=seed, code=code, swapped=swapped, error=cells["error"])
    if cells["winner"] not in _OUTCOMES:
        raise ValueError(f"winner should be blue, green or draw, not {cells['winner'][:40]!r}")
    return Result(
        game=game,
        seed=seed,
        code=code,
        swapped=swapped,
        winner=_OUTCOMES[cells["winner"]],
        rounds=number("rounds"),
        decisions=number("decisions"),
        blue=side_result("blue"),
        green=side_result("green"),
        units={unit: unit_result(unit) for unit in _listed(job)},
    )


def command_for(job: Job, result: Result) -> str:
    """The command line that tells this battle. There is none for lists that were built for one battle."""
    if not _own_lists(job, result):
        return ""
    words = ["moderati", "battle", "--code", result.code, "--seed", str(result.seed), *job.flags]
    words += [word for side, bot in job.bots.items() if bot != "standard" for word in (f"--{side}-bot", bot)]
    words += ["--swap"] if result.swapped else []
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _own_lists(job: Job, result: Result) -> bool:
    return not job.spread or (job.names_forces and job.tried_gap(result.game) is None)


def _listed(job: Job) -> list[str]:
    return [] if job.spread else list(job.opening.units)
