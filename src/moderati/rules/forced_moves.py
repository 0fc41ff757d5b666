"""Moves and turns that a unit does not choose, and the collisions that they cause."""

from moderati.engine.questions import Shove, Travel
from moderati.engine.situations import Hits
from moderati.engine.step import Step
from moderati.engine.table import Point
from moderati.engine.units import Titan, Unit
from moderati.rules import hits, movement, targets


def _stands_firm(step: Step, unit: Unit) -> bool:
    if unit.fielded and any(effect.stands_firm(unit) for effect in step.hooks.on("stands_firm", unit)):
        return True
    immobilised = isinstance(unit, Titan) and unit.fielded and "immobilised" in unit.critical_effects
    return immobilised and step.state.tables.switches.get("immobilised-stands-firm", False)


def spin(step: Step, titan: Titan, degrees: float, cause: str, toward: Unit | None = None) -> None:
    """Turn left by so many degrees, or right if negative; or `toward` a unit, by that many at most."""
    if _stands_firm(step, titan):
        return
    way = "left" if degrees > 0 else "right"
    turn = f"up to {degrees:g}° toward {toward.name}" if toward else f"{abs(degrees):g}° {way}"
    text = f"{cause}: {titan.name} turns {turn}."
    step.tape.spin(titan, text, degrees, toward.id if toward else "")
    targets.forget_sightings(step)
    step.tell(text, titan, kind="move")


def shove(
    step: Step,
    unit: Unit,
    inches: float,
    cause: str,
    *,
    bearing: float | None = None,
    away_from: str = "",
    half_base: bool = False,
    rolled: str = "",
    way: str = "",
    collides: bool = True,
    leaps_toward: Point | None = None,
) -> Travel | None:
    """Force a unit straight ahead, along a bearing (which `way` puts in words), or away from something.

    `rolled` names the dice of a distance that a real table rolls for itself.
    """
    if _stands_firm(step, unit):
        return None
    state = step.state
    if away_from:
        way = f"away from {state.name_of(away_from)}"
    way = way or ("straight ahead" if bearing is None else "in a random direction")
    distance = f'{rolled or format(inches, "g")}"'
    solid = [marker.id for marker in state.table.markers.values() if marker.footing == "solid"]
    hazards, deadly, underfoot = movement.in_the_way(state, unit)
    travel = step.tape.travel(
        Shove(
            topic="shove",
            prompt=f"{cause}: move {unit.name} {distance} {way}, stopping on contact.",
            unit=unit.id,
            models=unit.standing or unit.models,
            hazards=hazards,
            deadly=deadly,
            underfoot=underfoot,
            obstacles=(
                *[other.id for other in state.units.values() if other is not unit and other.on_table],
                *solid,
                "terrain",
            ),
            inches=inches,
            bearing=bearing,
            away_from=away_from,
            half_base=half_base,
            leaps_toward=leaps_toward,
        )
    )
    step.tell(f"{cause}: {unit.name} is forced {distance} {way}.", unit, kind="move")
    if collides:
        with hits.together(step):
            collide(step, unit, travel)
    movement.arrive(step, unit, travel, forced=True)
    return travel


def collide(step: Step, unit: Unit, travel: Travel) -> None:
    other = step.state.units.get(travel.struck)
    if other:
        step.tell(f"{unit.name} collides with {other.name}.", unit, other, kind="collision")
        hits.roll_hits(step, unit, "D6", _collision(other.scale))
        hits.roll_hits(step, other, "D6", _collision(unit.scale))
    elif travel.struck == "terrain" and unit.fielded:
        step.tell(f"{unit.name} crashes into terrain.", unit, kind="collision")
        count = step.dice.total(unit, "hit-count", "Collision hits", "D6")
        strengths = [step.dice.total(unit, "collision", "Strength of a hit", "2D6") for _ in range(count)]
        hits.suffer_mixed(step, unit, _collision(0), strengths)


def _collision(strength: int) -> Hits:
    return Hits(source="Collision", strength=strength, void_saves=False, ion_saves=False)
