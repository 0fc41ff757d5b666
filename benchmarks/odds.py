"""How fast the exact odds are, beside icepool in the same run.

Run `python benchmarks/odds.py`. Times are of the processor. "Cold" means that every cache of the odds is emptied
before each run. The large volley and the command each run in a fresh process.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # icepool has one thread too

import icepool_volley as peer

from moderati.odds.query import Query
from moderati.odds.reader import parse_query

USUAL = "Reaver at a Warhound, one shield left"
THREE_WEAPONS = {
    USUAL: {
        "attacker": "reaver",
        "weapons": ["vulcan-mega-bolter", "gatling-blaster", "laser-blaster"],
        "target": {"chassis": "warhound", "shields_lost": 2},
        "range": 14,
    },
    "Reaver at a Reaver, shields down": {
        "attacker": "reaver",
        "weapons": ["gatling-blaster", "laser-blaster", "vulcan-mega-bolter"],
        "target": {"chassis": "reaver", "shields_lost": 4, "structure_lost": {"body": 2, "legs": 3}},
        "range": 14,
        "arc": "flank",
    },
    "Warlord at a Warlord, one shield left": {
        "attacker": "warlord",
        "weapons": ["macro-gatling-blaster", "sunfury-plasma-annihilator", "paired-laser-blasters"],
        "target": {"chassis": "warlord", "shields_lost": 4},
        "range": 14,
        "arc": "flank",
    },
}
_WARLORD = {
    "attacker": "warlord",
    "weapons": ["sunfury-plasma-annihilator+maximal", "belicosa-volcano-cannon", "paired-laser-blasters"],
}
_REAVER = {"attacker": "reaver", "weapons": ["melta-cannon", "laser-blaster", "turbo-laser-destructor"]}
FIVE_TITANS = _WARLORD | {
    "target": "warmaster",
    "range": 14,
    "arc": "flank",
    "then": [_WARLORD, _WARLORD, _REAVER, _REAVER],
}
COMMAND = "odds --attacker reaver --target warhound --range 14 --shields-lost 2 --effect mist"

_LARGE = """
import json, sys, time
from moderati.odds.reader import parse_query
query = parse_query(json.loads(sys.argv[1]))
start = time.process_time()
print(query.outcome().destroyed, time.process_time() - start)
try:
    import resource
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
except ImportError:
    print("nan")
"""


def empty_caches() -> None:
    for name, module in list(sys.modules.items()):
        if name.startswith("moderati.odds"):
            for member in vars(module).values():
                if hasattr(member, "cache_clear") and member.__module__.startswith("moderati.odds"):
                    member.cache_clear()


def timed(work: Callable[[], float], runs: int, before: Callable[[], None] = lambda: None) -> tuple[float, float]:
    """The median time, and the result."""
    times = []
    for _ in range(runs):
        before()
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return statistics.median(times), result


def by_icepool(query: Query, *, memoise: bool) -> float:
    titan, attacks = query.target, query.volleys[0]
    tracks = [(titan.structure_lost[name], titan.critical[name]) for name in peer.LOCATIONS]
    guns = [peer.gun(each.weapon, each.attacker.chassis.bs, each.shot.distance) for each in attacks]
    armours, arc = [weapon.disabled for weapon in titan.weapons], ("front", "flank", "rear").index(attacks[0].shot.arc)
    states = peer.volley(titan.chassis, armours, (titan.shields_lost, *tracks, ()), guns, arc, memoise=memoise)
    return float(states.probability(peer.DEAD))


def three_weapons(name: str, query: Query) -> None:
    cold, ours = timed(lambda: query.outcome().destroyed, 41, empty_caches)
    warm, _ = timed(lambda: query.outcome().destroyed, 41)
    memoised, theirs = timed(lambda: by_icepool(query, memoise=True), 1)
    print(f"{name}: destroyed {ours:.6f}, and icepool differs by {abs(ours - theirs):.0e}")
    print(f"  ours {1000 * cold:.1f} ms cold, {1000 * warm:.1f} ms warm")
    print(f"  memoised icepool {memoised:.2f} s ({memoised / cold:,.0f}x)")
    if name == USUAL:  # the others take it minutes
        plain, _ = timed(lambda: by_icepool(query, memoise=False), 1)
        print(f"  idiomatic icepool {plain:.2f} s ({plain / cold:,.0f}x)")


def five_titans() -> None:
    line = [sys.executable, "-c", _LARGE, json.dumps(FIVE_TITANS)]
    destroyed, seconds, peak = map(float, subprocess.run(line, capture_output=True, check=True).stdout.split())
    print(f"Five Titans, 15 weapons, at a Warmaster: destroyed {destroyed:.6f}; {seconds:.2f} s, {peak:.0f} MB at most")


def command() -> None:
    def run(*arguments: str) -> tuple[float, float]:
        before, start = os.times(), time.perf_counter()
        subprocess.run(arguments, capture_output=True, check=True)
        return sum(os.times()[2:4]) - sum(before[2:4]), time.perf_counter() - start

    for name, line in (
        ("One command", [str(Path(sys.executable).with_name("moderati")), *COMMAND.split()]),
        ("  Python, importing only NumPy and Typer", [sys.executable, "-c", "import numpy, typer"]),
    ):
        processor, clock = map(statistics.median, zip(*[run(*line) for _ in range(5)], strict=True))
        print(f"{name}: {processor:.2f} s ({clock:.2f} s by the clock)")


if __name__ == "__main__":
    for title, data in THREE_WEAPONS.items():
        three_weapons(title, parse_query(data))
    five_titans()
    command()
