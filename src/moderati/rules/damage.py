"""Hits that reach a Titan's hull: location, Structure, Critical Damage and weapons."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from moderati.armoury.profiles import Weapon
from moderati.engine.dice import title
from moderati.engine.effects import Hooks
from moderati.engine.roll_specs import SymbolRoll
from moderati.engine.rolls import Band
from moderati.engine.situations import Damage, Hits, Impact
from moderati.engine.step import Step
from moderati.engine.units import Titan
from moderati.rules import armour, catastrophe, shields
from moderati.rules.log_text import listed

LOCATION_DIE = ("Head", "Body", "Legs", "Legs", "Weapon", "Special")
WARP_DIE = (Band(1, "1 Structure point"), Band(2, "D3 Structure points"), Band(4, "Critical Damage"))


def location_of(face: str) -> str:
    return "body" if face == "Special" else face.lower()


def location_roll(titan: Titan, hits: Hits, hooks: Hooks) -> SymbolRoll:
    """The Location die. What the attacker cannot see is rolled again."""
    hidden: tuple[str, ...] = () if titan.weapons else ("Weapon",)
    if not hits.upper_visible:
        hidden = ("Head", "Body", "Weapon", "Special")
    elif not hits.legs_visible:
        hidden += ("Legs",)
    roll = SymbolRoll(LOCATION_DIE, impossible=hidden)
    for effect in hooks.on("location_roll", hits.attacker, titan, hits.weapon):
        roll = effect.location_roll(Impact(titan, hits), roll)
    return roll


def location_chances(titan: Titan, hits: Hits, hooks: Hooks) -> Mapping[str, float]:
    """Where the hits may land: head, body, legs, or "weapon" for a weapon at random."""
    if hits.location:
        return {hits.location: 1.0}
    return _by_location(location_roll(titan, hits, hooks))


@lru_cache(maxsize=64)
def _by_location(roll: SymbolRoll) -> Mapping[str, float]:
    chances: dict[str, float] = {}
    for face, chance in roll.chances().items():
        chances[location_of(face)] = chances.get(location_of(face), 0) + chance
    return chances


def roll_location(step: Step, titan: Titan, hits: Hits) -> str:
    """One location for the whole attack; a weapon is "weapon:<index>"."""
    if not hits.upper_visible:
        return "legs"
    roller, roll = step.state.units.get(hits.by, titan), location_roll(titan, hits, step.hooks)
    location = location_of(
        step.dice.symbols(roller, "location", f"Location on {titan.name}", roll, Impact(titan, hits))[0]
    )
    if step.hooks["rerolls_location"] and not (step.inferred or step.dice.rerolled):
        offering = step.each("rerolls_location", hits.attacker, titan)
        if any(effect.rerolls_location(step, titan, hits, location) for effect in offering):
            location = location_of(step.dice.symbols(roller, "location", f"Location on {titan.name} again", roll)[0])
    if location != "weapon":
        return location
    names = [weapon.name for weapon in titan.weapons]
    return f"weapon:{step.dice.one_of(roller, 'weapon-hit', 'Which weapon is hit?', range(len(names)), names)}"


def strike(step: Step, titan: Titan, hits: Hits, *stronger: Hits) -> int:
    """Resolve hits that got past the shields, and return the best result. Any `stronger` are of the same batch."""
    if hits.attack is None and step.hooks["auras"] and (tags := step.tape.auras("hull", titan)):
        hits, stronger = replace(hits, tags=tags), tuple(replace(each, tags=tags) for each in stronger)
    location = hits.location or roll_location(step, titan, hits)
    weapon = armour.weapon_index(location) if location.startswith("weapon:") else None
    if "warp" in hits.traits:
        for _ in range(hits.count):
            _warp(step, titan, location, weapon, hits)
        return armour.DIRECT
    if weapon is not None:
        return max(_strike_weapon(step, titan, weapon, part) for part in (hits, *stronger))
    results, rules = armour.roll_grades(step, titan, (hits, *stronger), location)
    apply_results(step, titan, location, results, hits, rules)
    return results[-1]


def apply_results(
    step: Step, titan: Titan, location: str, results: Sequence[int], hits: Hits, rules: Sequence[str] = ()
) -> None:
    """Direct, Devastating and Critical Hits on one location."""
    track, before = titan.chassis.locations[location], titan.structure_lost[location]
    lost, criticals, results = before, 0, armour.downgraded(step, titan, results, hits, location)
    for result in results:
        if titan.critical[location] + criticals > len(track.critical_effects):
            break  # the Titan is destroyed, and the rest is dropped
        after, more = armour.graded_wound(track, lost, result)
        room = len(track.critical_effects) - titan.critical[location] - criticals
        harm = _lessened(step, titan, Damage(after - lost, more, room, graded=result > armour.SUPERFICIAL))
        lost, criticals = lost + harm.structure, criticals + harm.levels
    titan.structure_lost[location] = lost
    text = f"{hits.source} on {titan.name}'s {location.title()}: {armour.describe(results)}."
    if lost > before:
        text += f" It loses {lost - before} Structure ({titan.structure_left(location)} left)."
    step.tell(text, titan, hits.by, kind="damage", amount=lost - before, rules=(*hits.rules, *rules), location=location)
    _take_critical_damage(step, titan, location, hits, criticals)
    for effect in step.each("after_results", titan, hits.attacker) if step.hooks["after_results"] else ():
        effect.after_results(step, titan, location, results, hits)


def _lessened(step: Step, titan: Titan, harm: Damage) -> Damage:
    for effect in step.each("lessens_damage", titan) if harm.graded or harm.levels else ():
        harm = effect.lessens_damage(step, titan, harm)
    return harm


def lose_structure(step: Step, titan: Titan, location: str, points: int, hits: Hits) -> None:
    """Structure lost as by one hit, with no Armour roll."""
    before = titan.structure_lost[location]
    titan.structure_lost[location], overflow = armour.wound(titan.chassis.locations[location], before, points)
    lost = titan.structure_lost[location] - before
    text = f"{hits.source}: {titan.name}'s {location.title()} loses {lost} Structure."
    step.tell(text, titan, hits.by, kind="damage", amount=lost, location=location)
    critical_damage(step, titan, location, hits, overflow)


def critical_damage(step: Step, titan: Titan, location: str, hits: Hits, levels: int = 1) -> None:
    """Critical Damage costs no Structure. Past the top level it is Catastrophic; `hits` says who gets the credit."""
    if titan.fielded:
        room = len(titan.chassis.locations[location].critical_effects) - titan.critical[location]
        _take_critical_damage(step, titan, location, hits, _lessened(step, titan, Damage(0, levels, room)).levels)


def _take_critical_damage(step: Step, titan: Titan, location: str, hits: Hits, levels: int) -> None:
    if not levels or not titan.fielded:
        return
    top = len(titan.chassis.locations[location].critical_effects)
    level = titan.critical[location] + levels
    titan.critical[location] = min(level, top)
    if "vsg-burnout" in titan.critical_effects:
        shields.collapse(titan)
    if level > top:
        text = f"{titan.name} takes Catastrophic Damage to the {location.title()}."
        step.tell(text, titan, hits.by, kind="critical", location=location, outcome="catastrophic")
        catastrophe.doom(step, titan, hits)
    else:
        effects = listed(map(effect_name, titan.chassis.locations[location].critical_effects[level - 1]))
        text = f"{titan.name}'s {location.title()} is at Critical Damage {level}: {effects or 'no effect'}."
        step.tell(text, titan, hits.by, kind="critical", location=location, level=level)
    for effect in step.each("after_critical_damage", titan, hits.attacker):
        effect.after_critical_damage(step, titan, location, levels, hits)


CRITICAL_EFFECTS = {
    "miu-feedback": "Command checks are at -2.",
    "moderati-wounded": "Hit rolls are at -1.",
    "princeps-wounded": "It fails every Command check, and shuts down on a D6 of 1 as each round opens.",
    "reactor-leak-1": "It gains 1 heat in every End phase.",
    "reactor-leak-2": "It gains 2 heat in every End phase.",
    "vsg-burnout": "Its shields are down, and cannot be restored while this lasts.",
    "stabilisers-damaged": "It lurches 45 degrees left or right in every End phase.",
    "locomotors-seized": "Its Speed and Manoeuvre are halved.",
    "immobilised": "It can neither move nor turn.",
}


def effect_name(effect: str) -> str:
    name = title(effect).replace("Miu", "MIU").replace("Vsg", "VSG")
    return f"{name[:-2]} ({name[-1]})" if name[-1].isdigit() else name


def _strike_weapon(step: Step, titan: Titan, index: int, hits: Hits) -> int:
    weapon = titan.weapons[index]
    names = {0: "No effect", 7: f"{weapon.disabled}+", 9: f"{armour.heavy_detonation(weapon)}+"}
    roll = armour.armour_roll(titan, hits, step.hooks, f"weapon:{index}")
    totals = armour.roll_armour(step, titan, hits, lambda n: names[armour.detonation_strength(weapon, n)], roll)
    telling = [strength for total in totals if (strength := armour.detonation_strength(weapon, total))]
    if not telling:
        text = f"{hits.source} glances off {titan.name}'s {weapon.name}."
        step.tell(text, titan, hits.by, kind="damage", location=f"weapon:{index}")
    for strength in telling:
        wreck_weapon(step, titan, index, strength, hits)
    return armour.DIRECT if telling else armour.SUPERFICIAL


def detonation_bonus(titan: Titan, weapon: Weapon, hooks: Hooks) -> int:
    return sum(each.detonation_modifier(titan, weapon) for each in hooks.on("detonation_modifier", titan, None, weapon))


def wreck_weapon(step: Step, titan: Titan, index: int, strength: int, hits: Hits) -> None:
    """Disable a weapon, or detonate one that already is."""
    name = titan.weapons[index].name
    if not titan.fielded:
        return
    if index not in titan.disabled:
        titan.disabled += (index,)
        text = f"{hits.source} disables {titan.name}'s {name}."
        step.tell(text, titan, hits.by, kind="damage", rules=hits.rules, location=f"weapon:{index}", outcome="disabled")
        for effect in step.each("after_weapon_disabled", titan, hits.attacker):
            effect.after_weapon_disabled(step, titan, index, hits)
        return
    strength += detonation_bonus(titan, titan.weapons[index], step.hooks)
    for effect in step.each("on_detonation", titan):
        effect.on_detonation(step, titan, index)
    source = f"The detonating {name}"
    blast = Hits(
        source=source, strength=strength, location="body", by=hits.by, melee=hits.melee, targeted=hits.targeted
    )
    strike(step, titan, blast)


def _warp(step: Step, titan: Titan, location: str, weapon: int | None, hits: Hits) -> None:
    if not titan.fielded:
        return
    points = roll_warp(step, titan.name, hits)
    if weapon is not None:
        wreck_weapon(step, titan, weapon, 7, hits)
        if points is None and titan.fielded:
            lose_structure(step, titan, "body", 1, hits)
    elif points is None:
        critical_damage(step, titan, location, hits)
    else:
        lose_structure(step, titan, location, points, hits)


def roll_warp(step: Step, name: str, hits: Hits) -> int | None:
    """The Structure that a Warp hit costs; None if it is Critical Damage instead."""
    roller = step.state.units.get(hits.by)
    face = step.dice.roll(roller, "warp", f"Warp effect on {name}", bands=WARP_DIE)[0]
    if face >= WARP_DIE[2].lowest:
        return None
    return step.dice.total(roller, "warp-loss", "Structure lost", "D3") if face >= WARP_DIE[1].lowest else 1
