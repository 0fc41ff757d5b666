"""What each narrative mission asks of its defender and its attacker."""

from moderati.bots.estimates.attack import FixtureArmour
from moderati.bots.objectives.primaries import TOKEN
from moderati.bots.objectives.priorities import Goal, Priorities, Prize
from moderati.engine.table import Area, box
from moderati.engine.units import Unit
from moderati.geometry.cover import grown
from moderati.geometry.outline import outline
from moderati.geometry.plane import heading
from moderati.rules.guns import guns_of
from moderati.scenarios.clash import ground as clash
from moderati.scenarios.missions import convoy_assault as convoy
from moderati.scenarios.missions import hell_forge as forge
from moderati.scenarios.missions.base import ATTACKER, DEFENDER
from moderati.scenarios.missions.research_station import REACH
from moderati.scenarios.terrain.features import bearing_to_edge

_FORGE = FixtureArmour(
    tuple(
        (total, 1 / forge.STRUCTURE)
        for total in range(1, 30)
        if forge.structure_cost(total) > forge.structure_cost(total - 1)
    )
)
_CENTRED = 2.5  # inches inside a line at which a base's centre is surely across it
_LOOK_AHEAD = 4  # rounds of the convoy's journey


def attrition(priorities: Priorities) -> None:
    priorities.kills = 1.0


def blistering_sands(priorities: Priorities) -> None:
    priorities.kills = 2.0 if priorities.side == ATTACKER else 0.05


def hold_the_zone(priorities: Priorities) -> None:
    priorities.goals.append(Goal(priorities.state.table.zones[DEFENDER], 0, 1.6 * priorities.victory, "each"))


def forge_fane(priorities: Priorities) -> None:
    priorities.kills = 1.2 if priorities.side == ATTACKER else 0.1
    priorities.goals.append(Goal(priorities.state.table.zones[DEFENDER], 0, 0.7 * priorities.victory, "each"))


def research_station(priorities: Priorities) -> None:
    for facility in priorities.state.table.markers_of("facility"):
        if spot := priorities.spot(facility.id):
            priorities.goals.append(Goal(spot, REACH + TOKEN, 0.55 * priorities.victory, "scale"))


def clash_of_titans(priorities: Priorities) -> None:
    """Seven places of 1 VP each. A marker goes to the closest unit, and a quarter to twice the enemy's number."""
    each = 2 * priorities.victory / (len(clash.MARKERS) + len(clash.QUARTERS))
    for spot in clash.MARKERS.values():
        priorities.goals.append(Goal(spot, 1 + TOKEN, each, tiers=((clash.REACH + TOKEN, 0.6),)))
    for number in clash.QUARTERS:
        inner = box(*grown(outline(clash.quarter(number).shapes[0]).box, -_CENTRED))
        priorities.goals.append(Goal(Area(f"quarter {number}", (inner,)), 0, each, "scale"))


def _siege_power(unit: Unit) -> float:
    """Roughly, how fast a unit's guns wear down the forge."""
    weakest = _FORGE.steps[0][0] - 7
    return sum(
        len(gun.models) * max(gun.weapon.dice, 1 + ("blast" in gun.weapon.traits)) * (strength - weakest)
        for gun in guns_of(unit, with_smash=False)
        if (strength := gun.weapon.strength + 2 * ("maximal-fire" in gun.weapon.traits)) > weakest
    )


def hell_forge(priorities: Priorities) -> None:
    if priorities.side == ATTACKER:
        priorities.prizes[forge.FORGE.id] = Prize(2.5 * priorities.victory, _FORGE)
        return
    powers = {unit.id: _siege_power(unit) for unit in priorities.alive(ATTACKER)}
    for unit_id, power in powers.items():
        priorities.stakes[unit_id] += priorities.victory * power / (sum(powers.values()) or 1)


def convoy_assault(priorities: Priorities) -> None:
    state = priorities.state
    if not (spot := priorities.spot(convoy.CONVOY.id)):
        return
    (x, y), (dx, dy) = spot, heading(bearing_to_edge(state.table, ATTACKER))
    half, rounds_left = convoy.CONVOY.diameter / 2, state.rounds - max(1, state.round)
    driven = state.phase in ("damage-control", "combat", "end")
    for ahead in range(min(_LOOK_AHEAD, rounds_left + 1 - driven)):
        inches, sooner = ahead * convoy.SPEED, rounds_left - ahead - driven
        if priorities.side == ATTACKER:
            stop = (x + dx * inches, y + dy * inches)
            priorities.goals.append(Goal(stop, convoy.THREAT + half, priorities.victory / (1 + ahead), sooner=sooner))
        elif ahead < 2:
            # An escort keeps a little ahead, so that it can keep up next round too.
            stop = (x + dx * (inches + 1.5), y + dy * (inches + 1.5))
            priorities.goals.append(
                Goal(stop, convoy.ESCORT + half - 1.5, priorities.victory / (1 + ahead), sooner=sooner)
            )

    def in_the_lane(unit: Unit, px: float, py: float, radius: float) -> float:
        along, aside = (px - x) * dx + (py - y) * dy, abs((px - x) * dy - (py - y) * dx)
        if along < 0 or aside > half + max(unit.chassis.base_radii) + (radius if len(unit.models) > 1 else 0):
            return 0.0
        stops = along < convoy.SPEED + half + radius + 0.5 and not driven
        return 5.0 if stops else 0.05

    if priorities.side == DEFENDER:
        priorities.risks.append(in_the_lane)
