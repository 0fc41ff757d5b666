"""Times the geometry beside shapely, and the surveyor's share of whole battles.

    python benchmarks/geometry.py

Each figure is CPU time, the least of several runs.
"""

import platform
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from time import process_time
from timeit import Timer
from typing import Any

import shapely

from moderati.armoury.presets import preset
from moderati.battlefield.paths import walking_distance
from moderati.battlefield.surveyor import ScreenSurveyor
from moderati.bots.random_bot import RandomBot
from moderati.engine.battle import Battle
from moderati.engine.step import World
from moderati.geometry.gaps import gap, overlap
from moderati.geometry.outline import Outline
from moderati.geometry.oval import Oval
from moderati.geometry.sightlines import COLUMNS, Fan
from moderati.scenarios.initial_state import new_state, plain_table
from moderati.scenarios.rulebook import RULEBOOK
from moderati.scenarios.terrain.generator import generate_terrain

RUNS = 5
BATTLES = 20
CORNERS = 128  # of the polygon that stands for a base in shapely
BUILDING = Outline(((9, 9), (16, 9), (16, 12), (13, 12), (13, 15), (9, 15)))


def least(work: Callable[[], object], count: int = 1) -> float:
    return min(Timer(work, timer=process_time).repeat(RUNS, 1)) / count


def beside_shapely() -> None:
    luck = Random(1)
    ovals = [Oval(luck.uniform(0, 24), luck.uniform(0, 24), 2.36, 1.81, luck.uniform(0, 360)) for _ in range(1000)]
    drawn = [shapely.Polygon(oval.polygon(CORNERS)) for oval in ovals]
    building = shapely.Polygon(BUILDING.points)
    shapely.prepare(building)

    def rays(target: Oval) -> object:
        lines = [[(-5, 0), (target.x, target.y + column * target.across)] for column in COLUMNS]
        return shapely.intersection(shapely.linestrings(lines), building)

    jobs = {
        "gap, base to base": (partial(gap, ovals[0]), drawn[0].distance, drawn),
        "gap, base to building": (partial(gap, BUILDING), building.distance, drawn),
        "base overlaps building": (lambda oval: overlap(oval, BUILDING), building.intersects, drawn),
        "five rays through a building": (lambda oval: Fan(-5, 0, oval).cuts(BUILDING), rays, ovals),
    }
    print(f"{'µs a call':32}{'ours':>8}{'shapely':>9}")
    for name, (ours, theirs, inputs) in jobs.items():
        mine = least(lambda ours=ours: list(map(ours, ovals)), len(ovals))
        peer = least(lambda theirs=theirs, inputs=inputs: list(map(theirs, inputs)), len(ovals))
        print(f"{name:32}{mine * 1e6:8.1f}{peer * 1e6:9.1f}")
    error = max(abs(gap(ovals[0], oval) - drawn[0].distance(each)) for oval, each in zip(ovals, drawn, strict=True))
    print(f'With {CORNERS} corners to a base, shapely is out by up to {error:.4f}".\n')


class Stopwatch:
    """A surveyor that adds up the time spent on each kind of ask."""

    def __init__(self, spent: Counter[str], *on: Any) -> None:
        self._spent, self._surveyor = spent, ScreenSurveyor(*on)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        def timed(ask: Any, *rest: Any) -> Any:
            method, start = getattr(self._surveyor, name), process_time()
            answer = method(ask, *rest)
            self._spent[getattr(ask, "kind", name)] += process_time() - start
            return answer

        return timed


def play(seed: int, green: str) -> Counter[str]:
    table, spent = plain_table(), Counter[str]()
    table.terrain = generate_terrain(table, seed)
    state = new_state(table, {"blue": preset("axiom"), "green": preset(green)}, ["plain-battle"])
    world = World(seed=seed, bots={"blue": RandomBot(seed), "green": RandomBot(seed + 1)})
    Battle(replace(RULEBOOK, surveyor=partial(Stopwatch, spent)), state, world, recording=False).run()
    return spent


def in_battles() -> None:
    for green in ("axiom", "household"):
        runs = [[play(seed, green) for seed in range(BATTLES)] for _ in range(RUNS)]
        spent = sum((min(tries, key=Counter.total) for tries in zip(*runs, strict=True)), Counter[str]())
        parts = ", ".join(f"{kind} {seconds / BATTLES * 1e3:.1f}" for kind, seconds in spent.most_common(3))
        print(f"surveyor, axiom against {green}: {spent.total() / BATTLES * 1e3:.1f} ms a battle ({parts})")


def terrain() -> None:
    table, luck = plain_table(), Random(1)
    for style, density in (("mixed", 0.2), ("hive", 0.3)):
        lay = partial(generate_terrain, table, density=density, style=style)
        print(f"terrain, {style} at {density:.0%}: {least(lambda lay=lay: list(map(lay, range(20))), 20) * 1e3:.1f} ms")
    table.terrain = generate_terrain(table, 1)
    first = least(lambda: walking_distance(table, luck.uniform(3, 5), (24, 24)))
    later = least(lambda: walking_distance(table, 4.72, (luck.uniform(0, 48), 24)))
    print(f"walking distance: {first * 1e3:.1f} ms for a new base width, {later * 1e3:.1f} ms for a new goal")


if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.machine()}, shapely {shapely.__version__}\n")
    beside_shapely()
    in_battles()
    terrain()
