"""A Banner's way round a corner: each Knight follows the way for itself, and the leaders wait for the last."""

from collections.abc import Sequence

from moderati.battlefield.ground import Piece
from moderati.battlefield.walking import Walker
from moderati.bots.manoeuvre.evaluation import Evaluator
from moderati.bots.manoeuvre.route import GoalRoute
from moderati.engine.questions import Route
from moderati.geometry.gaps import overlap
from moderati.geometry.oval import Oval
from moderati.geometry.plane import heading, hypot

_STEP = 2.5
_TRIED = (0, 35, -35, 70, -70, 100, -100)  # degrees from the way onward
_LEAD = 3.0  # inches by which a Knight may get ahead of the last


def _trail(walker: Walker, way: GoalRoute, inches: float) -> list[Oval]:
    """Where one Knight stands after each short step."""
    trail = [walker.start]
    while inches > 0.3:
        base, length = trail[-1], min(_STEP, inches)
        onward, ends = way.heading(base.x, base.y), []
        for off in _TRIED:
            dx, dy = heading(onward + off)
            run = walker.free_run(base, dx, dy, length, 0.1)
            if run > 0.25 and not (walker.hazards and walker.stretches(_moats(walker), base, dx, dy, run)):
                ends.append(base.at(base.x + dx * run, base.y + dy * run, (onward + off) % 360))
                if run == length:
                    break
        if not ends:
            break
        trail.append(end := min(ends, key=lambda each: way.gap(each.x, each.y)))
        inches -= hypot(end.x - base.x, end.y - base.y) + 1e-4
    return trail


def _moats(walker: Walker) -> list[Piece]:
    return [piece for piece in walker.hazards if piece.hazard != "dangerous"]


def in_file(walkers: Sequence[Walker], evaluator: Evaluator, inches: float) -> tuple[Route, ...]:
    """A route for each Knight. They are likely to be legal, but must still be checked."""
    way = evaluator.way
    assert way
    trails = [_trail(walker, way, inches) for walker in walkers]
    gaps = [way.gap(trail[-1].x, trail[-1].y) for trail in trails]
    placed: list[Oval] = []
    for index in sorted(range(len(trails)), key=gaps.__getitem__):
        trail = trails[index]
        while len(trail) > 1 and way.gap(trail[-1].x, trail[-1].y) < max(gaps) - _LEAD:
            trail.pop()
        while len(trail) > 1 and any(overlap(trail[-1], other) for other in placed):
            _step_back(trail)
        placed.append(trail[-1])
    return tuple(tuple((base.x, base.y, base.facing) for base in trail[1:]) for trail in trails)


def _step_back(trail: list[Oval]) -> None:
    end, before = trail.pop(), trail[-1]
    if (length := hypot(end.x - before.x, end.y - before.y)) > 0.6:
        share = 1 - 0.5 / length
        trail.append(end.at(before.x + (end.x - before.x) * share, before.y + (end.y - before.y) * share, end.facing))
