"""Armour rolls: what a die comes to against a location, a weapon or a Banner."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

from moderati.armoury.profiles import Armour, Location, Weapon
from moderati.engine.effects import Hooks
from moderati.engine.roll_specs import Die, RollSpec
from moderati.engine.rolls import bands_of
from moderati.engine.situations import Hits, Impact, Modifier
from moderati.engine.step import Step
from moderati.engine.units import Banner, Fixture, Titan, Unit, unit_of

SUPERFICIAL = 0
DIRECT = 1
DEVASTATING = 2
CRITICAL = 3
GRADES = ("Superficial", "Direct", "Devastating", "Critical")
RENDS_ON = 6
RENDING_DIE = 3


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


def armour_roll(
    target: Unit | Fixture, hits: Hits, hooks: Hooks, location: str = "", lost: int | None = None
) -> RollSpec:
    """The Armour roll for hits on a Titan's location or weapon, on a Banner or on a fixture.

    Its `base` is the lowest total that does harm. `lost` stands in for the Structure that has been lost there.
    """
    modifiers, needs = (Modifier(hits.strength, "Strength"), *hits.armour), 0
    if isinstance(target, Banner):
        needs, lost = target.chassis.armour.direct, target.total_lost if lost is None else lost
    elif isinstance(target, Titan) and (track := target.chassis.locations.get(location)):
        needs, lost = track.direct, target.structure_lost[location] if lost is None else lost
        if bonus := track.structure[lost]:
            modifiers += (Modifier(bonus, "damage"),)
    elif isinstance(target, Titan):
        needs = target.weapons[weapon_index(location)].disabled
    traits = hits.traits
    roll = RollSpec(
        needs,
        "Armour",
        hits.count,
        10 if "fusion" in traits else 6,
        modifiers,
        top_succeeds=False,
        reroll_below=2 if "ordnance" in traits else 0,
        extra_from=RENDS_ON,
        extra=RENDING_DIE if "rending" in traits else 0,
    )
    for effect in hooks.on("armour_roll", hits.attacker, target, hits.weapon):
        roll = effect.armour_roll(Impact(target, hits, location, lost), roll)
    return roll


def weapon_index(location: str) -> int:
    """Of a location such as "weapon:2"."""
    return int(location.removeprefix("weapon:"))


@lru_cache(maxsize=1024)
def total_chances(die: Die) -> dict[int, float]:
    """The chance of each total of one Armour die. A natural 1 does nothing, and is left out."""
    totals: dict[int, float] = defaultdict(float)
    for face, chance in die.faces().items():
        extras = range(1, die.extra + 1) if die.extra and face >= die.extra_from else (0,)
        for extra in extras if face > 1 else ():
            totals[face + die.bonus + extra] += chance / len(extras)
    return totals


@lru_cache(maxsize=4096)
def chance_of_total(die: Die, least: int) -> float:
    return sum(chance for total, chance in total_chances(die).items() if total >= least)


def grade_chances(die: Die, armour: Armour) -> tuple[float, float, float]:
    """The chances that one Armour die is a Direct, a Devastating and a Critical Hit."""
    critical, devastating = chance_of_total(die, armour.critical), chance_of_total(die, armour.devastating)
    chances = [0.0, chance_of_total(die, armour.direct) - devastating, devastating - critical, critical]
    for each in die.downgrades:
        moved = 0 if each.once or each.fatal else chances[each.result] * Die().reaches(each.on)
        chances[each.result] -= moved
        chances[each.to] += moved
    return chances[DIRECT], chances[DEVASTATING], chances[CRITICAL]


def softens_a_critical(titan: Titan, hooks: Hooks) -> bool:
    """Whether an effect will make the next Critical Hit on the Titan a Devastating one, and no later one."""
    downgrades = armour_roll(titan, Hits(source="", strength=0), hooks, "body").downgrades
    return any(each.once and (each.result, each.to) == (CRITICAL, DEVASTATING) for each in downgrades)


def downgraded(step: Step, target: Unit, results: Sequence[int], hits: Hits, location: str = "") -> Sequence[int]:
    """The results, lowest first, as the target's effects leave them."""
    if not step.hooks["after_downgrade"]:
        return results
    left = list(results)
    for each in sorted(armour_roll(target, hits, step.hooks, location).downgrades, key=lambda each: each.once):
        for effect in step.crediting(filter(None, [step.hooks.find(each.rule)])):
            prompt = f"{effect.name}: does the {GRADES[each.result]} Hit count as {GRADES[each.to]}?"
            places = [place for place, result in enumerate(left) if result == each.result]
            for place in places[: 1 if each.once else None]:
                if each.fatal and not _fells(target, left[: place + 1]):
                    continue
                if step.dice.reaches(target, each.rule, prompt, each.on):
                    left[place] = each.to
                    effect.after_downgrade(step, target)
    return sorted(left)


def _fells(target: Unit, results: Sequence[int]) -> bool:
    """Whether the last of these Direct and Devastating Hits costs a Banner a Knight."""
    if not isinstance(target, Banner):
        return False
    dead, lost = divmod(target.structure_lost + sum(results[:-1]), target.chassis.structure_per_model)
    return dead < len(target.standing) and lost + results[-1] >= target.chassis.structure_per_model


def roll_armour(
    step: Step, target: Unit | Fixture, hits: Hits, meaning: Callable[[int], str], roll: RollSpec | None = None
) -> list[int]:
    """The totals of the Armour rolls, lowest first; a natural 1 totals 0. `meaning` names what a total does."""
    roll = roll or armour_roll(target, hits, step.hooks)
    bonus, rends_on = roll.bonus, roll.extra_from if roll.extra else roll.sides + 1
    meanings = [
        f"{face}: Rending" if face >= rends_on else meaning(face + bonus if face > 1 else 0)
        for face in range(1, roll.sides + 1)
    ]
    roller = step.state.units.get(unit_of(hits.by)) or target
    prompt = f"Armour rolls on {target.name}: {reasons(roll)}"
    totals = []
    for face in sorted(step.dice.roll_as(roller, "armour", prompt, roll, bands_of(meanings), Impact(target, hits))):
        extra = roll.extra if face >= rends_on else 0
        if extra > 1:
            extra = step.dice.total(roller, "rending", f"Rending, on the {face}", f"D{extra}")
        totals.append(0 if face == 1 else face + bonus + extra)
    return sorted(totals)


def reasons(roll: RollSpec) -> str:
    """Such as "Strength 7, flank +1"."""
    strength, *others = roll.modifiers
    parts = [f"{each.source} {each.amount:+d}" for each in others] + [name for name, _ in roll.changes]
    return ", ".join([f"Strength {strength.amount}", *parts])


def roll_grades(step: Step, target: Unit, batch: Sequence[Hits], location: str = "") -> tuple[list[int], list[str]]:
    """The results, lowest first, of a batch whose parts may differ in Strength, and the effects that changed them."""
    plate = target.chassis.armour if isinstance(target, Banner) else target.chassis.locations[location]
    results, rules = [], list[str]()
    for hits in batch:
        roll = armour_roll(target, hits, step.hooks, location)
        totals = roll_armour(step, target, hits, lambda total: GRADES[grade(plate, total)], roll)
        results += [grade(plate, total) for total in totals]
        rules += roll.rules
    return sorted(results), rules


def describe(results: Sequence[int]) -> str:
    return ", ".join(f"{results.count(each)} {GRADES[each]}" for each in range(4) if each in results)
