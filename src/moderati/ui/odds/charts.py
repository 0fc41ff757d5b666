"""Where the marks of the Odds charts go. The templates draw them as SVG."""

from collections.abc import Sequence
from typing import NamedTuple

from moderati.odds.goals import KILL, Goal, goal_for
from moderati.odds.outcome import percent
from moderati.odds.phrasing import Bars
from moderati.odds.ranges import RangeBand
from moderati.odds.targets import Target

WIDTH, HEIGHT = 320, 180
LEFT, RIGHT, TOP, BOTTOM = 40, 310, 12, 148

_CEILINGS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0)
_TABLE_WIDTH = 48
_MOST_LABELS = 12


class Tick(NamedTuple):
    at: float
    label: str


class Column(NamedTuple):
    x: float
    y: float
    width: float
    label: str  # under it; empty where there is no room
    title: str
    destroyed: bool


class Series(NamedTuple):
    goal: Goal
    path: str


class ColumnChart(NamedTuple):
    levels: list[Tick]
    columns: list[Column]


class RangeChart(NamedTuple):
    levels: list[Tick]
    ranges: list[Tick]
    series: list[Series]  # the kill first
    here: float  # the range that was asked about
    rival: str  # the path of a second loadout, for the last series' goal


class _Scale:
    def __init__(self, chances: Sequence[float]) -> None:
        self.top = next((each for each in _CEILINGS if each >= max(chances, default=0)), 1.0)
        self.levels = [Tick(self.y(each), f"{100 * each:g}%") for each in (0, self.top / 2, self.top)]

    def y(self, chance: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * chance / self.top, 1)


def column_chart(name: str, bars: Bars) -> ColumnChart:
    """`bars` has a count for each label, but for a last "Destroyed"."""
    scale, pitch = _Scale([chance for _, chance in bars]), (RIGHT - LEFT) / len(bars)
    every, width, columns = -(-len(bars) // _MOST_LABELS), round(min(0.8 * pitch, 48), 1), []
    for place, (label, chance) in enumerate(bars):
        x, destroyed = round(LEFT + pitch * (place + 0.5), 1), not label.isdigit()
        shown = "" if (len(bars) - 1 - place) % every else "×" if destroyed else label
        title = f"{label if destroyed else f'{name} {label}'}: {percent(chance)}"
        columns.append(Column(x, scale.y(chance), width, shown, title, destroyed))
    return ColumnChart(scale.levels, columns)


def range_chart(
    target: Target, bands: Sequence[RangeBand], asked: float, rival: Sequence[RangeBand] = ()
) -> RangeChart:
    """It ends where the weapons do, or at the table's width, unless the range asked about is farther."""
    farthest = max(min(max(band.up_to for band in (*bands, *rival)), _TABLE_WIDTH), asked)
    shown = [band for band in (*bands, *rival) if band.beyond < farthest]
    goals = [KILL]
    if (humbler := goal_for(target, [band.outcome for band in shown])) != KILL:
        goals.append(humbler)
    scale = _Scale([goal.chance(band.outcome) for goal in goals for band in shown])

    def x(inches: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * min(inches / farthest, 1), 1)

    def path(goal: Goal, of: Sequence[RangeBand]) -> str:
        steps = "".join(
            f"V{scale.y(goal.chance(band.outcome))}H{x(band.up_to)}" for band in of if band.beyond < farthest
        )
        return f"M{LEFT} {BOTTOM}{steps}V{BOTTOM}"

    step = next(each for each in (1, 2, 4, 6, 12, 24, 48, 240) if farthest / each <= 8)
    ranges = [Tick(x(inches), f'{inches}"') for inches in range(0, int(farthest) + 1, step)]
    series = [Series(goal, path(goal, bands)) for goal in goals]
    return RangeChart(scale.levels, ranges, series, x(asked), path(goals[-1], rival) if rival else "")
