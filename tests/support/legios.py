"""Titans of a Legio, and short ways to put them through a check, a push, a repair or a hit."""

from dataclasses import replace

from moderati.abilities.lists.eligibility import changes_of
from moderati.armoury import legality, muster
from moderati.armoury.force import Force
from moderati.engine.situations import CommandCheck, Hits
from moderati.rules import combat, command, damage, orders, reactor, repairs
from tests.support.army import beside, in_maniple
from tests.support.staging import Stage

FIST = ("power-fist", "laser-blaster", "apocalypse-missile-launcher")  # a Reaver's weapons, as are the next
MELTA = ("melta-cannon", "volcano-cannon", "apocalypse-missile-launcher")
KNIGHTS = muster.banner("questoris", rank="")  # with no leader to add to their checks


def of_legio(name):
    """A maker of that Legio's Titans, from the rules that they choose ("one two"), a chassis and its weapons."""

    def titan(rules="", chassis="reaver", weapons=None, **fields):
        return muster.titan(chassis, weapons, legio=f"legio-{name}", rules=tuple(rules.split()), **fields)

    return titan


def abreast(blue, green=("reaver",), *, gap=1, apart=10, **options):
    """b1 faces g1 from `apart` inches, as in a duel. b2 stands `gap` inches to its side, and any others are far off."""
    battle = Stage(blue, green, **options)
    for unit in battle.state.units.values():
        if (number := int(unit.id[1:])) > 1:
            battle.stand(unit.id, 44, 5 * number + (18 if unit.side == "green" else -8))
    battle.stand("b1", 30, 4, 90)
    battle.stand("g1", 30, 4 + battle.depth_of("b1") + apart + battle.depth_of("g1"), 270)
    return beside(battle, "b2", "b1", gap) if len(blue) > 1 else battle


def ahead(battle, inches, unit_id="b1"):
    """The pose that a unit facing up or down the table reaches by going straight on."""
    x, y, facing = battle.pose(unit_id)
    return x, y + (inches if facing == 90 else -inches), facing


def issue(battle, order, unit_id="b1", *, rolling=10):
    battle.state.phase = "strategy"
    return battle.load(command=rolling).do(orders.issue, battle.state.units[unit_id], order)


def orderable(battle):
    return [unit.id for unit in orders.orderable(battle.state, "blue")]


def check(battle, unit_id="b1", *, rolling=1, reason="machine-spirit"):
    """Whether a Command check with these faces is passed."""
    return battle.load(command=rolling).do(command.check, CommandCheck(battle.state.units[unit_id], reason)).result


def push(battle, *faces, purpose="", unit_id="b1"):
    return battle.load(reactor=faces).do(reactor.push, battle.state.units[unit_id], "A push", purpose=purpose)


def repair(battle, *faces, spend=(), emergency=False):
    """b1 makes a Repair roll, and spends its dice on these repairs."""
    battle.load(repair=faces).answer(repair=list(spend))
    return battle.do(repairs.make_repairs, battle.b1, emergency=emergency)


def wound(battle, location, *results, unit_id="b1", by="g1"):
    """A Titan takes these Direct, Devastating or Critical Hits."""
    hits = Hits(source="An attack", strength=8, by=by)
    return battle.do(damage.apply_results, battle.state.units[unit_id], location, results, hits)


def exchange(battle, *weapons, by="g1", at="b1"):
    """One attack with the first of these weapons, by key. The rest answer any further choice of a weapon."""
    battle.answer(weapon=list(weapons))
    units = battle.state.units
    return battle.do(combat.attack_target, units[by], units[at], [weapons[0].split()[0]])


def charge(battle, *weapons, by="g1", at="b1", inches=0):
    """A unit on Charge goes straight on and strikes, with weapons by key as in `exchange`."""
    battle.state.units[by].order = "charge"
    battle.answer(weapon=list(weapons), target=[at, by if len(weapons) > 1 else "hold"])
    return battle.move(by, *[ahead(battle, inches, by)] * bool(inches))


def attacks(outcome, by="b1"):
    """The facts of each attack that a unit made."""
    return [event.facts for event in outcome.of_kind("attack") if event.units[-1] == by and "weapon" in event.facts]


def legal(maker, maniple, chassis_ids, rules=""):
    """Whether these Titans of a Legio, given as "reaver warhound", make such a maniple."""
    titans = in_maniple(maniple, *[maker(rules, each) for each in chassis_ids.split()])
    return not legality.check(Force(name="A force", units=tuple(titans)), changes=changes_of)


def in_squadron(*titans):
    return [replace(titan, squadron="pack") for titan in titans]
