"""How good a place is for a unit: what it can shoot from there, what can shoot it, and how its assignment fares."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import atan2, degrees, inf

from moderati.battlefield.ground import Thing
from moderati.battlefield.sight import sight_of
from moderati.battlefield.walking import Walker
from moderati.bots.board import Board
from moderati.bots.estimates.attack import TargetState
from moderati.bots.estimates.matchup import ANYWHERE, CLEAR, CORRIDOR, FRONT
from moderati.bots.estimates.salvo import SHIELDS_WORTH
from moderati.bots.figure import Figure
from moderati.bots.manoeuvre.foes import Foe, foes_of
from moderati.bots.manoeuvre.friends import Lane, Mate, exchanges, lanes_of, mates_of, worth_of_blocking
from moderati.bots.manoeuvre.quarry import Quarry, pick_quarry
from moderati.bots.manoeuvre.route import GoalRoute
from moderati.bots.manoeuvre.siege import Siege, Vantage
from moderati.engine.questions import Sight
from moderati.engine.tape import BASE_CONTACT
from moderati.geometry.gaps import Shape, gap, within
from moderati.geometry.oval import Oval
from moderati.geometry.plane import bearing, clamp, hypot, swing
from moderati.rules.attack_profile import CLOSE
from moderati.rules.combat import INCHES_PER_CHARGE_DIE

_CAUTION = 0.3  # each enemy has others to shoot at
_WARINESS = 1.25
_POISE = 0.3  # what facing the fight is worth next round, as a share of a salvo
_EAGERNESS = 0.7  # the share of what closing adds to its fire that is not lost again to the enemy's
_LEAST_PULL = 0.12  # what a move toward its quarry is worth at least, as a share of a salvo
_RADIANS = degrees(1)


@dataclass(slots=True)
class FoeInView:
    """A foe from one spot, whichever way the unit faces."""

    best: float  # what a salvo is worth with every weapon bearing, and no cover
    foe: Foe
    distance: float
    bearing: float
    span: float  # the degrees from its middle to its side
    arc: str  # of the foe, that is struck


@dataclass(slots=True)
class Rating:
    fire: float
    threat: float
    assignment: float
    other: float

    @property
    def total(self) -> float:
        return self.fire - self.threat + self.assignment + self.other


def _arc_at(off: float) -> str:
    return "front" if off <= 45 else "flank" if off <= 135 else "rear"


def lost_to_turning(off: float, turns: int) -> float:
    """The share of its next move that a Titan loses by facing so many degrees off its way."""
    return clamp(clamp(off - 45 - 35 * turns, 0.0, inf) / 90 + off / 900, 0.0, 1.0)


class Evaluator:
    """For one unit, about to move."""

    def __init__(self, board: Board, me: Figure, order: str | None = None) -> None:
        unit, phase = me.unit, board.state.phase
        order = unit.order if order is None else order
        self.board, self.me, self.foes = board, me, foes_of(board, me)
        self.fires = order not in ("full-stride", "emergency-repairs")
        self.charging = order == "charge" and phase != "combat"
        self.strides_again = order == "full-stride" and phase != "combat"
        self.moves = board.rounds_left + self.strides_again  # after this one
        self.worth, self.condition = board.worth(unit), board.condition(unit)
        self._at_risk = self.worth * board.caution
        self._bare = board.tables.unshielded(self.condition)
        self.assignment = board.assignments(unit.side).get(unit.id)
        self._risks = board.priorities().risks
        self._model = board.scene.units[unit.id][0]
        self._foes_in_view: dict[tuple[float, float], list[FoeInView]] = {}
        self._sights: dict[tuple[float, float, str], Sight] = {}
        self._gaps: dict[tuple[float, float], float] = {}
        self.quarry = quarry = pick_quarry(me, self.foes)
        self.salvo = quarry.salvo if quarry else 0.0
        self.way: GoalRoute | None = None
        self.to_go = 0.0  # the inches that it would like to advance
        if self.assignment:
            self.way = GoalRoute(board.state.table, board.scene, me, self.assignment.goal.place, self.reach)
            self.to_go = self.way_gap(me.x, me.y) - self.reach
        elif (part := board.winning_part()) and (vantage := Siege(board, me, part).best_from(me.x, me.y)):
            self._make_for(vantage, next(foe for foe in self.foes if foe.target.id == part.id))
        elif quarry and self.moves:
            foe = quarry.foe
            self.way = GoalRoute(board.state.table, board.scene, me, (foe.x, foe.y), 0, moving=foe.figure is not None)
            self.to_go = self.way_gap(me.x, me.y) - self.reach

    def _make_for(self, vantage: Vantage, fixture: Foe) -> None:
        """Take a fixture for its quarry, and close with the place from which to shoot it."""
        me = self.me
        self.quarry, self.salvo = Quarry(fixture, vantage.round_sooner, 0), vantage.round_sooner
        self._stand_off, self._pull = 0.5 - me.radius, vantage.round_sooner / (me.speed + 1)
        self.way = GoalRoute(self.board.state.table, self.board.scene, me, vantage.spot, self._stand_off)
        self.to_go = self.way_gap(me.x, me.y) - self._stand_off

    @cached_property
    def reach(self) -> float:
        """How near it wants to be to the goal of its assignment, or else to the middle of its quarry."""
        return self.assignment.goal.reach if self.assignment else self._stand_off

    @cached_property
    def _stand_off(self) -> float:
        if self.quarry is None:
            return 0.0
        foe, _, stand_off = self.quarry
        return foe.radius + (stand_off if self.sight(self.me.x, self.me.y, foe).obscured < 2 else min(stand_off, 4))

    @cached_property
    def _pull(self) -> float:
        """What an inch nearer to its quarry is worth."""
        me, quarry = self.me, self.quarry
        assert quarry
        foe, rounds = quarry.foe, self.board.rounds_left
        inches, obscured = (
            hypot(foe.x - me.x, foe.y - me.y) - me.radius - foe.radius,
            self.sight(me.x, me.y, foe).obscured,
        )
        gain = _EAGERNESS * quarry.gain_of_a_move(inches, me.speed, obscured, rounds)
        return max(gain, _LEAST_PULL * quarry.salvo * bool(rounds)) / (me.speed + 1)

    @cached_property
    def walker(self) -> Walker:
        """It sees as far as a Full Stride could take the unit."""
        return Walker(self.board.scene, self._model, 3 * self.me.speed + 1)

    @cached_property
    def mates(self) -> list[Mate]:
        return mates_of(self.board, self.me)

    @cached_property
    def lanes(self) -> list[Lane]:
        """The lines of fire to the friends that the prizes make worth guarding."""
        board, me = self.board, self.me
        if not (wards := board.priorities().wards):
            return []
        guarded = [
            each for each in board.nearest(me, board.side) if wards.get(each.unit.id, 0) > me.unit.entry.points / 2
        ]
        guarded = [each for each in guarded if not each.to_move and me.gap(each) < 2 * me.speed]
        return lanes_of(board, me, exchanges(board, guarded, self.foes))

    # The parts of a rating

    def foes_from(self, x: float, y: float) -> list[FoeInView]:
        """Every foe from here, the best target first."""
        if (found := self._foes_in_view.get((x, y))) is None:
            found = self._foes_in_view[x, y] = []
            radius = self.me.radius
            for foe in self.foes:
                dx, dy = foe.x - x, foe.y - y
                apart, way = hypot(dx, dy) + 1e-6, atan2(dy, dx) * _RADIANS
                distance, arc = clamp(apart - radius - foe.radius, 0.0, inf), "front"
                if foe.restless:
                    distance = clamp(distance, CLOSE, inf) + 1  # it need not stay for a fight
                if foe.titan:
                    arc = _arc_at(abs((way - foe.facing) % 360 - 180) - foe.turns)
                best = foe.out.harm(foe.condition, distance, CORRIDOR, arc)[0] * foe.worth
                found.append(FoeInView(best, foe, distance, way, foe.radius / apart * _RADIANS, arc))
            found.sort(key=lambda seen: -seen.best)
        return found

    def sight(self, x: float, y: float, foe: Foe) -> Sight:
        key = (x, y, foe.target.id)
        if (sight := self._sights.get(key)) is None:
            model = self._model
            eye: Thing[Shape] = Thing(model.id, model.whole, "", model.kind, Oval(x, y, self.me.radius), model.height)
            sight = sight_of(self.board.scene, eye, foe.mark)
            sight = self._sights[key] = sight if sight.obscured else CLEAR
        return sight

    def salvo_at(self, seen: FoeInView, facing: float, sight: Sight = CLEAR) -> float:
        best, foe, distance, span, arc = seen.best, seen.foe, seen.distance, seen.span, seen.arc
        out, condition = foe.out, foe.condition
        if sight is not CLEAR:
            hindered = out.harm(condition, distance, CORRIDOR, arc, sight)[0] * foe.worth
            # A foe that has yet to move may well step out of its cover.
            return self.salvo_at(seen, facing) * (hindered / best + min(0.4, foe.restless / 12) * (1 - hindered / best))
        if not self.me.titan:
            return best
        off = abs((seen.bearing - facing + 180) % 360 - 180)
        wobble = 1 + 0.6 * foe.restless / (distance + 4) * _RADIANS
        if out.narrow:
            ahead = clamp(0.5 + (2 * span - off) / (2 * wobble), 0.0, 1.0)
            front = out.harm(condition, distance, FRONT, arc)[0] * foe.worth
            best = front + ahead * (best - front)
        if (inside := 0.5 + (45 + span - off) / (2 * wobble)) >= 1:
            return best
        outside = out.harm(condition, distance, ANYWHERE, arc)[0] * foe.worth
        return outside + inside * (best - outside) if inside > 0 else outside

    def fire(self, x: float, y: float, facing: float, *, look: bool = False) -> float:
        """What it can shoot from here. With `look`, cover counts."""
        best = 0.0
        for seen in self.foes_from(x, y):
            if seen.best <= best:
                break
            value = self.salvo_at(seen, facing)
            if look and value > best and (sight := self.sight(x, y, seen.foe)) is not CLEAR:
                value = self.salvo_at(seen, facing, sight)
            best = max(best, value)
        return best

    def threat(self, x: float, y: float, facing: float, *, look: bool = False) -> float:
        """What the enemy can do to it here. With `look`, cover counts."""
        total, weighed = 0.0, []
        for seen in self.foes_from(x, y):
            foe = seen.foe
            if foe.back is None:
                continue
            sight = self.sight(x, y, foe) if look else CLEAR
            harm = self._incoming(seen, facing, self.condition, sight)
            if foe.distraction is None:
                total += _CAUTION * harm
            elif harm:
                weighed.append((harm, self._incoming(seen, facing, self._bare, sight), foe.distraction / self.worth))
        # A foe shoots at whoever is worth most, so only what it gains over its other targets counts. Once others have
        # stripped the shields, it hurts far more.
        strips = [harm * (harm / hypot(harm, other)) ** 2 for harm, _, other in weighed]
        stripped = sum(strips)
        for (harm, bare, other), own in zip(weighed, strips, strict=True):
            opened = min(1.0, (stripped - own) / SHIELDS_WORTH)
            total += _WARINESS * (hypot(harm + opened * max(0.0, bare - harm), other) - other)
        return self._at_risk * clamp(total, -inf, 0.9)

    def _incoming(self, seen: FoeInView, facing: float, condition: TargetState, sight: Sight) -> float:
        foe, distance, way, span = seen.foe, seen.distance, seen.bearing, seen.span
        assert foe.back
        off = abs((way - foe.facing) % 360 - 180) - foe.turns - span if foe.titan else 0
        lie = CORRIDOR if off <= span else FRONT if off <= 45 else ANYWHERE
        arc = _arc_at(abs((way - facing + 180) % 360 - 180)) if self.me.titan else "front"
        if foe.restless:
            distance = clamp(distance - 1 - 0.5 * foe.restless, 1.5 if foe.brawler else CLOSE + 1, inf)
        harm = foe.back.harm(condition, distance, lie, arc)[0]
        if harm and sight is not CLEAR:
            hindered = foe.back.harm(condition, distance, lie, arc, sight)[0]
            return hindered + (harm - hindered) * min(0.5, foe.restless / 8)
        return harm

    def way_gap(self, x: float, y: float) -> float:
        if (found := self._gaps.get((x, y))) is None:
            found = self._gaps[x, y] = self.way.gap(x, y) if self.way else 0.0
        return found

    def progress(self, gap: float, moves: int | None = None) -> float:
        """What it is worth to be so far from the goal of its assignment, or else from its quarry."""
        me, moves = self.me, self.moves if moves is None else moves
        if self.assignment:
            return self.assignment.progress(gap, moves, me.speed)
        return self.closing(gap) if moves else 0.0

    def closing(self, gap: float) -> float:
        """What it is worth to the fire of later rounds to be so far from the middle of its quarry."""
        if self.quarry is None:
            return 0.0
        # Nearer still is a little better, against a foe that can move: for its flanks, and so as not to lose it.
        nearer = _LEAST_PULL * self.salvo / (self.me.speed + 1) * bool(self.quarry.foe.figure)
        return -self._pull * max(0.0, gap - self._stand_off) - nearer * max(0.0, gap - self.quarry.foe.radius - 6)

    def _assignment(self, x: float, y: float, facing: float, bases: Sequence[Oval]) -> float:
        if (way := self.way) is None:
            return 0.0
        me, inches, reach = self.me, self.way_gap(x, y), self.reach
        if self.assignment and bases and abs(inches - reach) < 3:
            inches = min(way.exact_gap(base) for base in bases) + 0.01 * (reach > 0)
        if me.titan and self.moves and inches > reach:
            if self.strides_again:  # what it will fall short by, for want of a clear run
                end = way.stride(self.walker, self._model.shape.at(x, y, facing), me.speed)
                inches += max(0.0, way.gap(end.x, end.y) - max(reach, inches - me.speed))
            inches += me.speed * lost_to_turning(abs(swing(facing, way.heading(x, y))), me.turns)
        return self.progress(inches)

    def _relief(self, x: float, y: float, bases: Sequence[Oval]) -> float:
        """The share of the threat that merged shields save."""
        base = bases[0] if bases else self._model.shape.at(x, y, self.me.facing)
        return max([mate.relief for mate in self.mates if within(base, mate.base, BASE_CONTACT)], default=0.0)

    def _charge(self, x: float, y: float, facing: float, bases: Sequence[Oval]) -> float:
        me, best = self.me, 0.0
        dice = int(hypot(x - me.x, y - me.y)) // INCHES_PER_CHARGE_DIE
        for foe in self.foes:
            now = foe.figure or foe.thing.shape
            distance, share = hypot(now.x - x, now.y - y) - me.radius - foe.radius, 1.0
            if distance > CLOSE + 1.5 or (me.titan and abs(swing(facing, bearing(x, y, now.x, now.y))) > 70):
                continue
            if bases:
                parts = self.board.scene.parts(foe.target.id)
                gaps = [min(gap(base, part.shape) for part in parts) for base in bases]
                distance, share = min(gaps), sum(each <= CLOSE for each in gaps) / len(gaps)
            arc = _arc_at(abs(swing(foe.facing, bearing(now.x, now.y, x, y)))) if foe.titan else "front"
            best = max(best, foe.out.charge(foe.condition, max(distance, 0), arc, dice, share) * foe.worth)
        return best

    def _poise(self, x: float, y: float, facing: float) -> float:
        """The cost of ending with its back to the fight."""
        if not (self.me.titan and self.quarry and self.board.rounds_left):
            return 0.0
        off = abs(swing(facing, bearing(x, y, self.quarry.foe.x, self.quarry.foe.y)))
        return -_POISE * self.salvo * (off / 720 + clamp(off - 45 - 30 * self.me.turns, 0.0, inf) / 90)

    # Whole ratings

    @cached_property
    def standing(self) -> Rating:
        """The rating of staying as it is."""
        me = self.me
        return self.rate(me.x, me.y, me.facing, [model.shape for model in self.board.scene.units[me.unit.id]])

    def facings(self, x: float, y: float) -> list[float]:
        """The directions that it might want to face from here."""
        if self.strides_again and self.way and self.way_gap(x, y) > self.reach:
            return [self.way.heading(x, y)]
        wanted = []
        in_view = self.foes_from(x, y)
        if self.fires and in_view and in_view[0].best > 0:
            wanted.append(in_view[0].bearing)
        elif self.quarry:
            wanted.append(bearing(x, y, self.quarry.foe.x, self.quarry.foe.y))
        if self.way and self.moves and (self.assignment or self.way.winds(x, y)):
            onward = self.way.heading(x, y)
            if not wanted or abs(swing(wanted[0], onward)) > 25:
                wanted.append(onward)
        return wanted

    def rate(self, x: float, y: float, facing: float, bases: Sequence[Oval] = (), *, wary: bool = False) -> Rating:
        """A quick rating; given the bases, a careful one. If `wary`, cover always counts, both ways."""
        fire = self.fire(x, y, facing, look=wary or bool(bases)) if self.fires else 0.0
        if self.charging:
            fire += self._charge(x, y, facing, bases)
        other = self._poise(x, y, facing)
        for risk in self._risks:
            other -= self.worth * risk(self.me.unit, x, y, self.me.radius)
        if self.lanes:
            other += worth_of_blocking(self.lanes, x, y, self.me.radius)
        threat = self.threat(x, y, facing, look=wary)
        if self.mates:
            threat *= 1 - self._relief(x, y, bases)
        return Rating(fire, threat, self._assignment(x, y, facing, bases), other)
