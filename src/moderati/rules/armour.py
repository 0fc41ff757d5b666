"""Armour rolls: what a die comes to against a location, a weapon or a Banner."""

from collections.abc import Callable, Sequence

from moderati.armoury.profiles import Armour, Location, Weapon
from moderati.engine.effects import Hooks
from moderati.engine.rolls import bands_of
from moderati.engine.situations import Hits, Modifier
from moderati.engine.step import Step
from moderati.engine.units import Fixture, Unit, unit_of

SUPERFICIAL = 0
DIRECT = 1
DEVASTATING = 2
CRITICAL = 3
GRADES = ("Superficial", "Direct", "Devastating", "Critical")
RENDS_ON = 6


def grade(armour: Armour, total: int) -> int:
    return (total >= armour.direct) + (total >= armour.devastating) + (total >= armour.critical)


def wound(location: Location, lost: int, points: int) -> tuple[int, int]:
    """A track's Structure lost after one hit that costs `points`, and the Critical Damage of any overflow."""
    last_hole = len(location.structure) - 1
    return min(lost + points, last_hole), int(lost + points > last_hole)


def graded_wound(location: Location, lost: int, result: int) -> tuple[int, int]:
    """Like `wound`, for a Direct, Devastating or Critical Hit."""
    lost, overflow = wound(location, lost, min(result, 2))
    return lost, overflow + (result == CRITICAL)


def heavy_detonation(weapon: Weapon) -> int:
    return weapon.heavy_detonation or weapon.disabled + 4


def detonation_strength(weapon: Weapon, total: int) -> int:
    """The Strength of the Body hit when a disabled weapon is struck with this total; 0 if it holds."""
    return 0 if total < weapon.disabled else 7 if total < heavy_detonation(weapon) else 9


def armour_die(hits: Hits) -> int:
    return 10 if "fusion" in hits.traits else 6


def armour_modifiers(hits: Hits, hooks: Hooks, lost: int | None, location: Location | None = None) -> list[Modifier]:
    """Read once, before an attack's Armour rolls. `lost` is None for what has no Structure, such as a weapon."""
    modifiers = list(hits.armour)
    if lost is not None:
        if location and location.structure[lost]:
            modifiers.append(Modifier(location.structure[lost], "damage"))
        for effect in hooks["armour_modifier"]:
            if amount := effect.armour_modifier(lost):
                modifiers.append(Modifier(amount, effect.name, effect.rule_id))
    return modifiers


def roll_armour(
    step: Step, target: Unit | Fixture, hits: Hits, modifiers: Sequence[Modifier], meaning: Callable[[int], str]
) -> list[int]:
    """The totals of the Armour rolls, lowest first; a natural 1 totals 0. `meaning` names what a total does."""
    bonus = hits.strength + sum(modifier.amount for modifier in modifiers)
    sides, rending = armour_die(hits), "rending" in hits.traits
    meanings = [
        f"{face}: Rending" if rending and face >= RENDS_ON else meaning(face + bonus if face > 1 else 0)
        for face in range(1, sides + 1)
    ]
    reasons = "".join(f", {modifier.source} {modifier.amount:+d}" for modifier in modifiers)
    roller = step.state.units.get(unit_of(hits.by)) or target
    faces = step.dice.roll(
        roller,
        "armour",
        f"Armour rolls on {target.name}: Strength {hits.strength}{reasons}",
        hits.count,
        sides,
        bands=bands_of(meanings),
        reroll_below=2 if "ordnance" in hits.traits else 0,
    )
    totals = []
    for face in sorted(faces):
        extra = (
            step.dice.total(roller, "rending", f"Rending, on the {face}", "D3") if rending and face >= RENDS_ON else 0
        )
        totals.append(face + bonus + extra if face > 1 else 0)
    return sorted(totals)


def roll_grades(
    step: Step, target: Unit, batch: Sequence[Hits], modifiers: Sequence[Modifier], armour: Armour
) -> list[int]:
    """The results, lowest first, of a batch whose parts may differ in Strength."""
    rolled = [roll_armour(step, target, hits, modifiers, lambda total: GRADES[grade(armour, total)]) for hits in batch]
    return sorted([grade(armour, total) for totals in rolled for total in totals])


def describe(results: Sequence[int]) -> str:
    return ", ".join(f"{results.count(each)} {GRADES[each]}" for each in range(4) if each in results)
