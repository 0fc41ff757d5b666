"""Which orders to give, judged from where each unit stands, without searching its moves."""

from collections.abc import Iterable

from moderati.battlefield.walking import TURN
from moderati.bots.board import Board
from moderati.bots.decisions.engineering import repair_roll_worth
from moderati.bots.decisions.split_fire import Mark, best_split
from moderati.bots.estimates.matchup import ANYWHERE, CORRIDOR, FRONT, Mode
from moderati.bots.estimates.salvo import salvo_harm
from moderati.bots.manoeuvre.evaluation import Evaluator, FoeInView, lost_to_turning
from moderati.bots.manoeuvre.foes import Foe
from moderati.engine.asks import Choose, Pick
from moderati.engine.situations import CommandCheck
from moderati.engine.units import Banner, Titan, Unit
from moderati.geometry.gaps import gap
from moderati.geometry.plane import bearing, clamp, heading, hypot, swing
from moderati.rules import command, groups
from moderati.rules.attack_profile import CLOSE
from moderati.rules.combat import INCHES_PER_CHARGE_DIE

_WORTH_A_CHECK = 0.006  # of a unit's points
_EXPOSED = 0.06  # of its points: on Full Stride a unit goes where the way leads, and not where it is safe
_STIFF = 0.03  # of its points: a charge rules out turning away
_SOONER = 1.25  # a shot in the Movement phase, beside one in Combat: every friend can follow it up
_CLOSING = 0.6  # the share of what closing with a foe gains that is left, once the foe's better fire is allowed for
_FOOTWORK = 0.1  # of a salvo: what any move gains by picking its angle
_FAR = 1.3  # moves; a push will do for a shorter way
_LIKELY = 0.72  # the least chance of striking home for which it will charge


class OrderValues:
    """What each order would gain one unit, in points, over having none."""

    def __init__(self, board: Board, unit: Unit) -> None:
        self._board, self._me = board, board.figure(unit)
        self._evaluator = evaluator = Evaluator(board, self._me, "")
        me = self._me
        self._gap = evaluator.way_gap(me.x, me.y)
        self._off = abs(swing(me.facing, evaluator.way.heading(me.x, me.y))) if evaluator.way and me.titan else 0
        self._stride = me.speed * (0.9 if self._off <= 45 + 45 * me.turns else 0.4)
        here = evaluator.standing
        self._fire_after = max(here.fire, self._fire_after_moving())
        self._advance = evaluator.progress(self._gap - self._stride) - min(
            here.assignment, evaluator.progress(self._gap)
        )
        # What it gives up by standing still: its assignment, a better shot, and the chance to leave a bad spot.
        advance = self._advance * (1 if evaluator.assignment or evaluator.reach < 0 else _CLOSING)
        self._stillness = advance + self._fire_after - here.fire + _FOOTWORK * here.fire - 0.7 * here.other

    def _fire_after_moving(self) -> float:
        me, evaluator, best = self._me, self._evaluator, 0.0
        for seen in evaluator.foes_from(me.x, me.y):
            foe = seen.foe
            distance = max(seen.distance - 0.7 * me.speed, min(seen.distance, CLOSE + 1))
            turnable = not me.titan or abs(swing(me.facing, seen.bearing)) <= 55 + 45 * me.turns
            value = foe.out.harm(foe.condition, distance, CORRIDOR if turnable else ANYWHERE, seen.arc)[0] * foe.worth
            if 0.85 * value > best:
                best = max(best, value * (0.85, 0.7, 0.55, 0.35)[evaluator.sight(me.x, me.y, foe).obscured])
        return best

    def best(self, orders: Iterable[str]) -> tuple[float, str]:
        """The best of these orders, and what it gains: 0 if that is not worth a Command check."""
        gain, order = max((self.gain(each), each) for each in orders)
        return gain * (gain > _WORTH_A_CHECK * self._me.unit.entry.points), order

    def gain(self, order: str) -> float:
        match order:
            case "first-fire":
                return self._first_fire() - self._stillness
            case "full-stride":
                return self._full_stride()
            case "charge":
                return self._charge()
            case "emergency-repairs":
                return self._repairs()
            case "coordinated-strike":
                return self._coordinated_strike()
            case "split-fire":
                return self._split_fire()
        return -1.0

    def _first_fire(self) -> float:
        me, evaluator, best = self._me, self._evaluator, 0.0
        for seen in evaluator.foes_from(me.x, me.y):
            foe = seen.foe
            if seen.best <= best:
                break
            now = foe.figure or foe
            off = abs(swing(me.facing, bearing(me.x, me.y, now.x, now.y))) if me.titan else 0
            lie = CORRIDOR if off <= 2 * seen.span else FRONT if off <= 45 else ANYWHERE
            distance = hypot(now.x - me.x, now.y - me.y) - me.radius - foe.radius
            harm = foe.out.best_single(foe.condition, distance, lie, seen.arc, evaluator.sight(me.x, me.y, foe))
            best = max(best, harm * foe.worth)
        return _SOONER * best

    def _full_stride(self) -> float:
        """It is for a unit with far to go, that has a clear run for both moves."""
        me, evaluator, once = self._me, self._evaluator, self._gap - self._stride
        if not evaluator.way or evaluator.to_go < _FAR * me.speed or self._off > 45 * (1 + me.turns):
            return -1.0
        twice = once - 0.85 * me.speed
        if me.titan and evaluator.progress(twice) - evaluator.progress(once) > self._fire_after:
            way, walker = evaluator.way, evaluator.walker
            first = way.stride(walker, walker.start, me.speed, me.turns)
            second = way.stride(walker, first, me.speed)
            once, twice = min(once, way.gap(first.x, first.y)), way.gap(second.x, second.y)
            if self._gap - twice < _FAR * me.speed:
                return -1.0
        gain = evaluator.progress(twice) - evaluator.progress(once)
        return gain - self._fire_after - _EXPOSED * me.unit.entry.points

    def _charge(self) -> float:
        """Only at a foe that it can reach where that stands now, as a charging unit is among the first to move."""
        evaluator, best = self._evaluator, -1.0
        free = self._fire_after - evaluator.standing.threat + evaluator.standing.other
        free += evaluator.progress(self._gap - self._stride)
        for foe in evaluator.foes:
            if (run := self._run_at(foe)) is None:
                continue
            x, y, facing, inches, slack = run
            blow = foe.out.charge(foe.condition, 1, "front", int(inches) // INCHES_PER_CHARGE_DIE) * foe.worth
            fire = foe.out.harm(foe.condition, 1)[0] * foe.worth * (0.7 if foe.restless else 1)
            there = evaluator.rate(x, y, facing)
            gain = min(blow, blow + there.total - there.fire + max(fire, there.fire) - free)
            chance = min(1.0, self._first_to_move() + slack / (2 * foe.restless)) if foe.restless else 1.0
            if chance >= _LIKELY:
                best = max(
                    best, -0.5, 0.9 * chance * gain - 0.12 * self._fire_after - _STIFF * self._me.unit.entry.points
                )
        return best

    def _first_to_move(self) -> float:
        """The chance that it moves before the foe of its choice does."""
        state, unit = self._board.state, self._me.unit
        ahead = sum(each.order == "charge" for each in state.fielded(unit.side)) + (state.first_player != unit.side)
        return max(0.0, 1 - 1.3 * ahead / max(2, len(self._evaluator.foes)))

    def _run_at(self, foe: Foe) -> tuple[float, float, float, float, float] | None:
        """Where a charge would end and its facing, the inches that it covers, and those that it has to spare."""
        me, unit, shape = self._me, self._me.unit, foe.thing.shape
        pushed = isinstance(unit, Titan) and unit.heat < 3 and me.speed == unit.chassis.speed[0]
        speed = unit.chassis.speed[1] if pushed and isinstance(unit, Titan) else me.speed
        reach, way = CLOSE if foe.out.brawler else 1, bearing(me.x, me.y, shape.x, shape.y)
        if not speed or hypot(shape.x - me.x, shape.y - me.y) - me.radius - shape.radius > speed + reach:
            return None
        off, (dx, dy), walker = swing(me.facing, way), heading(way), self._evaluator.walker
        if me.titan and abs(off) > TURN * (1 + me.turns) - 5:
            return None
        base = walker.start.at(me.x, me.y, me.facing + clamp(off, -TURN * me.turns, TURN * me.turns))
        afforded = walker.affordable(base, dx, dy, speed)
        run = walker.free_run(base, dx, dy, afforded, 0.1)
        end = base.at(me.x + dx * run, me.y + dy * run, base.facing)
        if (short := gap(end, shape)) > reach - 0.3:
            return None
        return end.x, end.y, end.facing, run, afforded - run + reach - short

    def _repairs(self) -> float:
        titan = self._me.unit
        assert isinstance(titan, Titan)
        mended = repair_roll_worth(self._board, titan, 1) * self._evaluator.worth
        return 0.85 * mended - min(self._stillness, self._fire_after)

    def _coordinated_strike(self) -> float:
        banner, me, best = self._me.unit, self._me, 0.0
        assert isinstance(banner, Banner)
        for seen in self._evaluator.foes_from(me.x, me.y)[:3]:
            foe, distance = seen.foe, max(seen.distance - me.speed, CLOSE + 1)
            joint = [
                foe.out.barrel(gun, distance, mode=Mode(copies=1, extra_strength=len(set(gun.models)) - 1))
                for gun in foe.out.guns
            ]
            best = max(best, salvo_harm([each for each in joint if each], foe.condition, seen.arc)[0] * foe.worth)
        return 0.8 * best - self._fire_after

    def _split_fire(self) -> float:
        """For a Titan whose guns suit different targets, and that has little need to turn."""
        me, evaluator = self._me, self._evaluator
        seen = [each for each in evaluator.foes_from(me.x, me.y)[:3] if each.best > 0]
        if not me.titan or len({(bool(each.foe.condition.levels), self._lie(each) > ANYWHERE) for each in seen}) < 2:
            return -1.0
        stiffness = self._fire_after - evaluator.standing.fire + 0.1 * self._fire_after
        stiffness += self._advance * lost_to_turning(self._off, 0) - 0.7 * evaluator.standing.other
        if me.turns and stiffness > 0.4 * self._fire_after:
            return -1.0
        return best_split([*map(self._mark, seen)])[0] - stiffness * bool(me.turns)

    def _lie(self, seen: FoeInView) -> int:
        off = abs(swing(self._me.facing, seen.bearing))
        return CORRIDOR if off <= 2 * seen.span else FRONT if off <= 45 else ANYWHERE

    def _mark(self, seen: FoeInView) -> Mark:
        foe, lie = seen.foe, self._lie(seen)
        sight = self._evaluator.sight(self._me.x, self._me.y, foe)
        guns = [gun for gun in foe.out.guns if lie >= {"360": ANYWHERE, "front": FRONT}.get(gun.weapon.arc, CORRIDOR)]
        barrels = {gun.key: barrel for gun in guns if (barrel := foe.out.barrel(gun, seen.distance, sight))}
        return Mark(foe.target.id, foe.worth, foe.condition, seen.arc, barrels)


def ranks(board: Board, units: list[Unit]) -> list[Unit]:
    """The order in which units are considered: a failure ends the orders, so the surest checks come first."""

    def rank(unit: Unit) -> tuple[int, int]:
        sure = command.passes_on(CommandCheck(unit, "order", "charge"), board.hooks)
        return sure - 10 * groups.leads_lance(unit), -unit.entry.points

    return sorted(units, key=rank)


def offers(ask: Choose) -> dict[str, dict[str, str]]:
    """By unit and then by order, the id of the option."""
    offered: dict[str, dict[str, str]] = {}
    for option in ask.options:
        if option.value:
            offered.setdefault(option.value[0].id, {})[option.value[1]] = option.id
    return offered


def order(board: Board, ask: Choose) -> str:
    offered = offers(ask)
    units = ranks(board, [unit for unit in board.state.fielded(board.side) if unit.seat == (ask.seat or unit.seat)])
    # Those ranked before a unit that has had its order were passed over then, and need no second look.
    done = [place for place, unit in enumerate(units) if "no-orders" in unit.this_round and not _follows(board, unit)]
    for unit in units[done[-1] if done and _in_step(units, done) else 0 :]:
        if unit.id in offered:
            gain, best = OrderValues(board, unit).best(offered[unit.id])
            if gain:
                return offered[unit.id][best]
    return ask.decline


def _follows(board: Board, unit: Unit) -> bool:
    """Whether it may have had its order on another's check."""
    return bool(groups.mates(board.state, unit))


def _in_step(units: list[Unit], done: list[int]) -> bool:
    """False after a failure that closed some units' orders and spared others'."""
    return bool(units[done[-1]].order)


def order_mates(board: Board, ask: Pick, adviser: type[OrderValues] = OrderValues) -> tuple[str, ...]:
    """The mates for which this order is the best too."""

    def suits(unit: Unit) -> bool:
        values = adviser(board, unit)
        gain = values.gain(ask.about)
        return gain > 0 and all(values.gain(other) <= 1.5 * gain for other in ("charge", "full-stride", "first-fire"))

    return tuple(option.id for option in ask.options if suits(option.value))


def false_order(board: Board, ask: Choose) -> str:
    """The order that hinders an enemy most: no guns for one that has targets, no move for one with far to go."""
    options = {(option.value[0].id, option.value[1]): option.id for option in ask.options if option.value}
    enemy = Board(board.view, board.enemy, board.seed)
    harms = {}
    for unit_id in dict.fromkeys(unit_id for unit_id, _ in options):
        values = OrderValues(enemy, board.state.units[unit_id])
        moved = "movement" in board.state.units[unit_id].this_round
        for each in ("full-stride",) if moved else ("full-stride", "first-fire"):
            if (unit_id, each) in options:
                harms[options[unit_id, each]] = -values.gain(each)
    worst = max(harms, key=harms.__getitem__, default="")
    return worst if worst and harms[worst] > 0 else ask.decline
