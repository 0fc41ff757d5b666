"""A Lance whose Seneschal has a Knightly Quality."""

from moderati.armoury import muster
from moderati.engine.units import Loss
from moderati.rules import banners, orders
from tests.support.army import hooks_of
from tests.support.staging import Stage


def lance(quality, chassis="questoris", kit=("paladin",), **fields):
    """The Seneschal's Banner, two more of its Lance, and a Freeblade."""
    court = muster.banner(chassis, 3, kit, "seneschal", lance="A", rules=tuple(quality.split()), **fields)
    mate = muster.banner("questoris", 3, ["paladin"], lance="A")
    return [court, mate, mate, muster.banner("questoris", 3, ["paladin"])]


def household(quality, enemy="reaver", *, apart=10, facing="b1", friends=(), court=None, **options):
    """b1 has the Seneschal, b2 and b3 are of its Lance, and b4 is a Freeblade. g1 is `apart` inches before `facing`."""
    battle = Stage([*lance(quality, **court or {}), *friends], [enemy], kinds={"blue": "household"}, **options)
    x, y, _ = battle.pose(f"{facing}.1")
    return battle.stand("g1", x, y + battle.depth_of(facing) + apart + battle.depth_of("g1"), 270)


def behind(battle, unit_id, gap, of="b1"):
    """Stand a unit so that its first model is `gap` inches up the table from the first Knight of another."""
    x, y, _ = battle.pose(f"{of}.1")
    return battle.stand(unit_id, x, y + battle.depth_of(of) + gap + battle.depth_of(unit_id))


def without_seneschal(battle):
    battle.b1.losses["b1.1"] = Loss(round=1)
    return battle


def open_orders(battle, unit_id="b1"):
    return orders.open_orders(battle.state, hooks_of(battle), battle.state.units[unit_id])


def can_be_shaken(battle, unit_id):
    """By a failed check, or with none, as by a Concussive hit. The two must agree."""
    unit, found = battle.state.units[unit_id], set()
    for cause in (banners.steel_nerve, banners.shake):
        battle.do(cause, unit)
        found.add(unit.shaken)
        unit.shaken = False
    (shaken,) = found
    return shaken
