"""Where a unit or a marker may be placed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import combinations
from math import ceil, hypot, isfinite
from typing import NamedTuple

from moderati.battlefield.moving import straggle
from moderati.battlefield.offers import Menu
from moderati.battlefield.scene import COHERENCY, Scene, marker_at, model_at, pose_of
from moderati.battlefield.sight import sight_of
from moderati.battlefield.siting import Site
from moderati.battlefield.spots import clip, grid
from moderati.engine.proposals import Apart, Place
from moderati.engine.table import Point, Pose, Table, opponent
from moderati.engine.units import Unit
from moderati.geometry.cover import grown
from moderati.geometry.gaps import Shape, gap, overlap, point_gap, within
from moderati.geometry.oval import Oval
from moderati.geometry.plane import SLACK, TOLERANCE, Box, bearing, heading, swing
from moderati.geometry.region import region

Poses = tuple[Pose, ...]

_FINE_STEPS = (1.0, 0.25)  # inches between the spots tried when the usual few dozen all fail
_MOST_FINE = 40  # candidates kept from such a search


class Terms(NamedTuple):
    """How far the proposal has been relaxed for want of room."""

    shrink: int = 0
    together: bool = True


class _Search(NamedTuple):
    terms: Terms
    turns: tuple[int, ...]  # the facings tried on each spot, from the natural one
    spots: Sequence[Point]
    tried: dict[int, Poses | None]


class Placing:
    def __init__(self, scene: Scene, table: Table, units: Mapping[str, Unit], place: Place) -> None:
        self._scene, self._table, self._place = scene, table, place
        self._unit = unit = units.get(place.thing)
        self._marker = None if unit else table.markers[place.thing]
        if unit:
            self._base, self._count = model_at(unit, unit.id, (0, 0, 0)), len(unit.standing)
        else:
            self._base, self._count = marker_at(table.markers[place.thing], (0, 0, 0)), 1
        self._wholly = bool(unit) or place.wholly
        self._site = Site(scene, place.thing)
        self._inside = [(area.name, region(area.shapes)) for area in place.inside]
        self._near = scene.shapes(place.near) if place.near is not None else []
        if place.near == place.thing:
            self._near = [Oval(shape.x, shape.y) for shape in self._near]
        self._apart = [
            (rule, [part for thing in rule.of if thing != place.thing for part in scene.parts(thing)])
            for rule in place.apart
        ]
        self._mates = [mate for each in place.keep_near if each != place.thing for mate in scene.units.get(each, ())]
        self._settled: _Search | None = None
        self._free: dict[tuple[float, int], list[Point]] = {}  # by the grid's step and the shrinkage

    def candidates(self) -> Sequence[Poses | None]:
        answers = self._menu(self._settle()).answers()
        return [*answers, None] if self._place.optional or not answers else answers

    def pick(self, luck: int) -> Poses | None:
        return self._menu(self._settle()).pick(luck, or_none=self._place.optional)

    def has_room(self) -> bool:
        return self._menu(self._settle()).has_any()

    def fault(self, answer: Poses | None) -> str:
        if answer is None:
            return f"There is room for {self._base.name}, so it must be placed." * (
                not self._place.optional and self.has_room()
            )
        if self._settled and answer in self._settled.tried.values():
            return ""
        if len(answer) != self._count:
            return f"Give a position for each model, {self._count} in all."
        if not all(abs(x) < 1e6 and abs(y) < 1e6 and isfinite(facing) for x, y, facing in answer):
            return "The whole base must be on the table."
        bases = [self._base.shape.at(*pose) for pose in answer]
        return self._fault(bases, Terms()) and self._fault(bases, self._settle().terms)

    # Checking

    def _fault(self, bases: Sequence[Oval], terms: Terms) -> str:
        for number, base in enumerate(bases, 1):
            if fault := self._base_fault(base, terms.shrink):
                return f"Knight {number}: {fault}" if len(bases) > 1 else fault
        for (first, one), (second, other) in combinations(enumerate(bases, 1), 2):
            if overlap(one, other):
                return f"Knights {first} and {second} are on top of each other."
        if straggle(bases) > SLACK:
            return f'The Banner must be one group, with gaps of {COHERENCY:g}" or less.'
        return self._group_fault(bases, terms)

    def _group_fault(self, bases: Sequence[Oval], terms: Terms) -> str:
        place = self._place
        if not any(self._is_near(base) for base in bases):
            what = "where it was" if place.near == place.thing else self._scene.name(place.near or "")
            return f'It must be within {place.inches:g}" of {what}.'
        if (
            terms.together
            and self._mates
            and not any(within(b, m.shape, place.gap) for b in bases for m in self._mates)
        ):
            return f'It must be within {place.gap:g}" of {" or ".join(dict.fromkeys(m.name for m in self._mates))}.'
        if place.more_to_come and not self._leaves_room(bases[0], terms.shrink):
            return f"It must leave room for the {place.more_to_come} still to be placed."
        return ""

    def _is_near(self, base: Oval) -> bool:
        measured = Oval(base.x, base.y) if self._place.near == self._place.thing else base
        return not self._near or any(within(measured, shape, self._place.inches) for shape in self._near)

    def _base_fault(self, base: Oval, shrink: int) -> str:
        place, scene = self._place, self._scene
        if fault := self._area_fault(base):
            return fault
        to_edge = min(base.x, base.y, scene.width - base.x, scene.depth - base.y)
        if to_edge < 0:
            return "It must be on the table."
        if place.margin and to_edge <= place.margin + TOLERANCE:
            return f'Its centre must be more than {place.margin:g}" from every table edge.'
        if self._base.kind == "titan" and place.facing is not None and abs(swing(base.facing, place.facing)) > 0.01:
            return f"It must face {place.facing % 360:g}°."
        exempt = place.unless_in and region(place.unless_in.shapes).holds(base)
        if fault := "" if exempt else self._apart_fault(base, shrink):
            return fault
        if not (place.anywhere and self._base.kind == "flat") and (fault := self._site.fault(base)):
            return fault
        return self._exposure(base) if place.hidden_from and not exempt else ""

    def _exposure(self, base: Oval) -> str:
        model = replace(self._base, shape=base)
        for enemy in [part for thing in self._place.hidden_from for part in self._scene.parts(thing)]:
            if sight_of(self._scene, enemy, model).obscured < 2:
                return f"It must be at least half hidden from {enemy.name}."
        return ""

    def _apart_fault(self, base: Oval, shrink: int) -> str:
        if self._place.clear_of:
            area, inches = self._place.clear_of
            if any(within(base, shape, inches) for shape in region(area.shapes).outlines):
                return f'It must be more than {inches:g}" from {area.name}.'
        for rule, parts in self._apart:
            for part in parts:
                if _too_near(base, part.shape, rule, shrink):
                    if not rule.inches:
                        return f"It may not be placed on {part.name}."
                    least = "at least" if rule.inclusive else "more than"
                    return f'It must be {least} {max(0, rule.inches - shrink):g}" from {part.name}.'
        return ""

    def _area_fault(self, base: Oval) -> str:
        for name, area in self._inside:
            if self._wholly and not area.holds(base):
                return f"The whole base must be inside {name}."
            if not self._wholly and not area.contains(base.x, base.y):
                return f"Its centre must be inside {name}."
        for banned in self._place.outside:
            area = region(banned.shapes)
            if any(overlap(base, shape) for shape in area.outlines) if self._wholly else area.contains(base.x, base.y):
                return f"It must be outside {banned.name}."
        return ""

    def _leaves_room(self, base: Oval, shrink: int) -> bool:
        """Whether the tokens to come fit, packed greedily under this one's own conditions."""
        kin = {marker.id for marker in self._table.markers_of(self._marker.kind)} if self._marker else set()
        rules = [rule for rule in self._place.apart if kin.issuperset(rule.of)]
        spacing = max([2 * base.radius] + [r.inches - shrink + (0 if r.by_centre else 2 * base.radius) for r in rules])
        for step in (0, _FINE_STEPS[0]):
            if (step, shrink) not in self._free:
                spots = self._spots(step, together=False)
                self._free[step, shrink] = [spot for spot in spots if not self._base_fault(base.at(*spot, 0), shrink)]
            free = self._free[step, shrink]
            for order in (free, free[::-1]):
                taken = [(base.x, base.y)]
                for spot in order:
                    if all(hypot(spot[0] - x, spot[1] - y) > spacing + SLACK for x, y in taken):
                        taken.append(spot)
                        if len(taken) > self._place.more_to_come:
                            return True
        return False

    # Offering

    def _menu(self, search: _Search) -> Menu[Point, Poses]:
        return Menu(search.spots, partial(self._attempt, search.terms, search.turns), search.tried)

    def _settle(self) -> _Search:
        """The strictest terms under which there is room, and the placements that they allow."""
        if self._settled is None:
            for terms in self._relaxations():
                self._settled = self._search(terms)
                if self._menu(self._settled).has_any():
                    break
        assert self._settled
        return self._settled

    def _relaxations(self) -> Iterator[Terms]:
        # Spacing gives way only so that set-up cannot stall, and a marker that may be declined stalls nothing.
        most = (
            0
            if self._unit or self._place.optional
            else ceil(max((rule.inches for rule in self._place.apart), default=0))
        )
        for shrink in range(most + 1):
            yield Terms(shrink)
            if self._mates:
                yield Terms(shrink, together=False)

    def _search(self, terms: Terms) -> _Search:
        usual = _Search(terms, (0,), self._spots(0, together=terms.together), {})
        if self._menu(usual).has_any():
            return usual
        free_to_turn = self._place.facing is None and not self._base.shape.round
        turns = (0, 90, 45, -45) if free_to_turn else (0,)
        # A token's spacing gives way an inch at a time, so a finer search than that would gain it little.
        for step in _FINE_STEPS[:1] if self._marker and self._place.apart else _FINE_STEPS:
            if spots := [
                spot for spot in self._spots(step, together=terms.together) if self._attempt(terms, turns, spot)
            ]:
                return _Search(terms, turns, spots[:: ceil(len(spots) / _MOST_FINE)], {})
        return usual

    def _spots(self, step: float, *, together: bool) -> Sequence[Point]:
        """Centres to try, `step` apart; with no step, a few dozen spread over the region."""
        place, scene, base = self._place, self._scene, self._base.shape
        inset = min(base.across, base.along)
        edge = max(0 if place.anywhere else inset, place.margin + 0.01 if place.margin else 0)
        boxes: list[Box] = [grown((0, 0, scene.width, scene.depth), -edge)]
        for _, area in self._inside:
            alone = len(area.outlines) == 1 or not step
            boxes = clip(boxes, [grown(shape.box, -inset if self._wholly and alone else 0) for shape in area.outlines])
        if self._near:
            boxes = clip(boxes, [grown(shape.box, place.inches + base.radius) for shape in self._near])
        if together and self._mates:
            boxes = clip(boxes, [_bounds([mate.shape for mate in self._mates], place.gap + base.radius)])
        own = [(shape.x, shape.y) for shape in self._near if not shape.radius]
        spots = grid(tuple(boxes), step)
        return [*own, *spots] if own else spots

    def _attempt(self, terms: Terms, turns: tuple[int, ...], spot: Point) -> Poses | None:
        shape = self._base.shape
        if len(turns) > 1 and self._core_fault(spot):
            return None
        facing = self._facing(*spot)
        for turn in turns:
            first = shape.at(*spot, (facing + turn) % 360)
            if not self._is_near(first) or self._base_fault(first, terms.shrink):
                continue
            bases = self._formation(first) if self._count > 1 else [first]
            if len(bases) == self._count and not self._group_fault(bases, terms):
                return tuple(pose_of(base) for base in bases)
        return None

    def _core_fault(self, spot: Point) -> str:
        """A fault of the circle that the base covers whichever way it faces."""
        core = Oval(*spot, min(self._base.shape.across, self._base.shape.along))
        return self._site.fault(core) or self._area_fault(core)

    def _formation(self, first: Oval) -> list[Oval]:
        bases, pitch = [first], 2 * first.radius + 0.25
        dx, dy = heading(first.facing)
        for ahead, left in _ranks(self._count):
            x, y = first.x + (ahead * dx - left * dy) * pitch, first.y + (ahead * dy + left * dx) * pitch
            base = first.at(x, y, first.facing)
            if any(within(base, other, COHERENCY) for other in bases) and not self._base_fault(base, 0):
                bases.append(base)
                if len(bases) == self._count:
                    break
        return bases

    def _facing(self, x: float, y: float) -> float:
        """Towards the enemy's edge; towards the middle if the enemy holds it, or has no edge."""
        if self._place.facing is not None or not self._unit:
            return self._place.facing or 0
        table, enemy = self._table, opponent(self._unit.side)
        aim = table.width / 2, table.depth / 2
        if enemy in table.edges and not (enemy in table.zones and region(table.zones[enemy].shapes).encloses(*aim)):
            aim = region(table.edges[enemy].shapes).nearest(x, y) or aim
        return round(bearing(x, y, *aim), 6) % 360


def _too_near(base: Oval, shape: Shape, rule: Apart, shrink: int) -> bool:
    inches = rule.inches - shrink
    if inches <= 0 < shrink or hypot(shape.x - base.x, shape.y - base.y) > inches + base.radius + shape.radius + SLACK:
        return False
    if not rule.by_centre:
        apart = gap(base, shape)
    else:
        apart = (
            hypot(shape.x - base.x, shape.y - base.y) if isinstance(shape, Oval) else point_gap(base.x, base.y, shape)
        )
    return apart < inches - TOLERANCE if rule.inclusive else apart <= inches + TOLERANCE


def _bounds(shapes: Sequence[Shape], margin: float) -> Box:
    x0, y0, x1, y1 = zip(*(shape.box for shape in shapes), strict=True)
    return grown((min(x0), min(y0), max(x1), max(y1)), margin)


@cache
def _ranks(count: int) -> list[Point]:
    """Places round a Banner's first Knight, in bases ahead and to the left: abreast first, then behind."""
    places = [(ahead, left) for ahead in range(1 - count, count) for left in range(1 - count, count) if ahead or left]
    return sorted(places, key=lambda place: (hypot(1.3 * place[0], place[1]), place))
