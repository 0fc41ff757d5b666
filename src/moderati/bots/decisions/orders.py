"""Which orders to give, judged from where each unit stands, without searching its moves."""

from moderati.bots.board import Board
from moderati.bots.decisions.engineering import repair_roll_worth
from moderati.bots.estimates.matchup import ANYWHERE, CORRIDOR, FRONT, Mode
from moderati.bots.estimates.salvo import salvo_harm
from moderati.bots.manoeuvre.evaluation import Evaluator
from moderati.engine.asks import Choose, Pick
from moderati.engine.situations import CommandCheck
from moderati.engine.units import Banner, Titan, Unit
from moderati.geometry.plane import bearing, hypot, swing
from moderati.rules import command, groups
from moderati.rules.attack_profile import CLOSE
from moderati.rules.combat import INCHES_PER_CHARGE_DIE

_WORTH_A_CHECK = 0.006  # of a unit's points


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
        self._stillness = self._advance + self._fire_after - here.fire + 0.2 * here.fire - 0.7 * here.other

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
        return 1.1 * best

    def _full_stride(self) -> float:
        evaluator, once = self._evaluator, self._gap - self._stride
        if self._off > 45 * (1 + self._me.turns):
            return -1.0
        twice = once - 0.85 * self._me.speed
        return evaluator.progress(twice) - evaluator.progress(once) - self._fire_after

    def _charge(self) -> float:
        me, evaluator, best = self._me, self._evaluator, 0.0
        unit = me.unit
        extra = unit.chassis.speed[1] - unit.chassis.speed[0] if isinstance(unit, Titan) and unit.heat < 3 else 0
        for foe in evaluator.foes:
            inches = hypot(foe.x - me.x, foe.y - me.y) - me.radius - foe.radius
            reach = CLOSE if foe.out.brawler else 1
            off = abs(swing(me.facing, bearing(me.x, me.y, foe.x, foe.y))) if me.titan else 0
            slack = (me.speed and me.speed + extra) + reach - inches
            if slack < -1 or off > 45 * (1 + me.turns) or evaluator.sight(me.x, me.y, foe).obscured > 1:
                continue
            dice = int(max(0.0, min(inches, me.speed + extra))) // INCHES_PER_CHARGE_DIE
            blow = foe.out.charge(foe.condition, 1, "front", dice) * foe.worth
            close = foe.out.harm(foe.condition, 1)[0] * foe.worth - self._fire_after
            astray = 0.0
            if (way := evaluator.way) and evaluator.assignment:
                after = way.gap(foe.x, foe.y) if inches > 1 else self._gap
                astray = evaluator.progress(self._gap - self._stride) - evaluator.progress(after - foe.radius)
            best = max(best, min(0.8, 0.2 + slack / 8) * min(blow, blow + 0.5 * close - max(0.0, astray)))
        return best - 0.12 * self._fire_after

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
        """For a Titan that cannot turn anyway, with one enemy ahead and another that only some guns can reach."""
        me = self._me
        if not me.titan or me.turns:
            return -1.0
        in_view = self._evaluator.foes_from(me.x, me.y)
        shots = sorted([self._evaluator.salvo_at(seen, me.facing) for seen in in_view], reverse=True)
        return 0.2 * shots[1] if len(shots) > 1 else -1.0


def ranks(board: Board, units: list[Unit]) -> list[Unit]:
    """The order in which units are considered: a failure ends the orders, so the surest checks come first."""

    def rank(unit: Unit) -> tuple[int, int]:
        sure = command.passes_on(CommandCheck(unit, "order", "charge"), board.hooks)
        return sure - 10 * groups.leads_lance(unit), -unit.entry.points

    return sorted(units, key=rank)


def order(board: Board, ask: Choose, adviser: type[OrderValues] = OrderValues) -> str:
    offered: dict[str, dict[str, str]] = {}
    for option in ask.options:
        if option.value:
            offered.setdefault(option.value[0].id, {})[option.value[1]] = option.id
    units = ranks(board, [unit for unit in board.state.fielded(board.side) if unit.seat == (ask.seat or unit.seat)])
    # Those ranked before a unit that has had its order were passed over then, and need no second look.
    done = [place for place, unit in enumerate(units) if "no-orders" in unit.this_round and not _follows(board, unit)]
    for unit in units[done[-1] if done and _in_step(units, done) else 0 :]:
        if unit.id in offered:
            values = adviser(board, unit)
            gain, best = max((values.gain(each), each) for each in offered[unit.id])
            if gain > _WORTH_A_CHECK * unit.entry.points:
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
