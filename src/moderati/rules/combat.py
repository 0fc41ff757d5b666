"""A unit's attacks: in Combat, on First Fire, and at the end of a charge."""

from collections.abc import Iterable
from dataclasses import replace

from moderati.armoury.profiles import AutoAttack
from moderati.engine.asks import Option
from moderati.engine.situations import Attack
from moderati.engine.step import Step
from moderati.engine.table import opponent
from moderati.engine.units import Banner, Titan, Unit
from moderati.rules import attack, targets, weapon_choice, weapon_effects
from moderati.rules.attack_profile import cannot_bear
from moderati.rules.guns import SMASH, Gun, as_weapon, guns_of, is_melee
from moderati.rules.targets import Target
from moderati.rules.weapon_choice import NO_BONUS, Bonus

INCHES_PER_CHARGE_DIE = 3


def can_act(unit: Unit) -> bool:
    return unit.fielded and unit.order != "shutdown"


def _before_other_attack(step: Step, unit: Unit) -> None:
    if step.state.tables.edition > 1:
        for effect in step.each("before_other_attack", unit):
            effect.before_other_attack(step, unit)


def attack_target(step: Step, unit: Unit, target: Target, keys: Iterable[str] = (), bonus: Bonus = NO_BONUS) -> None:
    """Use each weapon, or each of those with these keys, once against a target, in the owner's order."""
    unused = set(keys) or {gun.key for gun in guns_of(unit)}
    first = True
    while can_act(unit) and targets.still_there(step, target):
        if not first and unused - {SMASH}:
            _before_other_attack(step, unit)
        first = False
        guns = [gun for gun in guns_of(unit) if gun.key in unused] if can_act(unit) else []
        chosen = weapon_choice.choose_fire(step, unit, target, guns, bonus) if guns else None
        if chosen is None:
            return
        unused.remove(chosen.gun.key)
        weapon_choice.fire(step, chosen)


def attack_once(
    step: Step, unit: Unit, guns: list[Gun], prompt: str, among: Iterable[Target] | None = None, bonus: Bonus = NO_BONUS
) -> str:
    """One attack with one of these guns. It returns the key of the gun, or nothing if none was used."""
    _before_other_attack(step, unit)
    target = targets.choose_target(step, unit, guns, prompt, among) if can_act(unit) else None
    if target and (chosen := weapon_choice.choose_fire(step, unit, target, guns, bonus)):
        weapon_choice.fire(step, chosen)
        return chosen.gun.key
    return ""


def first_fire(step: Step, unit: Unit) -> None:
    attack_once(step, unit, guns_of(unit, with_smash=False), f"First Fire: {unit.name} may attack with one weapon.")


def charge_attack(step: Step, unit: Unit, inches: int) -> None:
    bonus = Bonus(dice=inches // INCHES_PER_CHARGE_DIE)
    guns = [gun for gun in guns_of(unit) if is_melee(gun.weapon)]
    prompt = f"Charge: whom does {unit.name} strike?"
    if isinstance(unit, Titan):
        _titan_charge(step, unit, [_up_close(gun) for gun in guns], prompt, bonus)
        return
    # Each Knight strikes once, with a Melee weapon if its player so chooses, or else by Smashing.
    target = targets.choose_target(step, unit, guns, prompt)
    struck: set[str] = set()
    while target and can_act(unit) and targets.still_there(step, target):
        idle = [
            gun._replace(models=tuple(m for m in unit.standing if m in gun.models and m not in struck)) for gun in guns
        ]
        chosen = weapon_choice.choose_fire(step, unit, target, [gun for gun in idle if gun.models], bonus)
        if chosen is None:
            return
        struck.update(chosen.gun.models)
        weapon_choice.fire(step, chosen)
        bonus = NO_BONUS


def _titan_charge(step: Step, titan: Titan, guns: list[Gun], prompt: str, bonus: Bonus) -> None:
    used = attack_once(step, titan, guns, prompt, bonus=bonus)
    for effect in step.each("smashes_too", titan) if used not in ("", SMASH) else ():
        if can_act(titan) and effect.smashes_too(titan):
            smash = [gun for gun in guns if gun.key == SMASH]
            attack_once(step, titan, smash, f"{effect.name}: {titan.name} may Smash as well.")
            return


def _up_close(gun: Gun) -> Gun:
    """A weapon that is Melee only at Short range cannot end a charge from farther away."""
    weapon = gun.weapon
    return gun if "melee" in weapon.traits else gun._replace(weapon=replace(weapon, long_range=weapon.short_range))


def automatic_attacks(step: Step, unit: Unit) -> None:
    if isinstance(unit, Titan):
        carriers = [(unit.id, auto) for auto in unit.chassis.built_in]
    else:
        carriers = [(model, auto) for model in unit.standing for auto in unit.knight(model).auto_attacks]
    for model, auto in carriers:
        if not can_act(unit) or model not in unit.standing:
            continue
        enemies = step.tape.within(auto.range, model, step.state.fielded(opponent(unit.side)), arcs=auto.arcs)
        if len(enemies) > 1 and not auto.arcs:
            open_to_it, _ = targets.bearing_on(step, unit, [Gun(auto.id, as_weapon(auto), (model,))], enemies)
            prompt = f"Whom does the {auto.name} hit?"
            choices = [option.value for option in open_to_it]
            enemies = [step.players.choose_unit(unit, "auto-target", prompt, choices)] if choices else []
        for enemy in enemies:
            if can_act(unit) and model in unit.standing and enemy.fielded:
                _automatic_attack(step, unit, model, auto, enemy)


def _automatic_attack(step: Step, unit: Unit, model: str, auto: AutoAttack, enemy: Unit) -> None:
    weapon = as_weapon(auto)
    declared = Attack(unit, enemy, weapon, targets.sight(step, unit, enemy, [weapon])[model], state=step.state)
    if cannot_bear(declared, step.hooks) is None:
        declared.extra_dice = step.dice.total(unit, "hit-count", f"{auto.name}: hits on {enemy.name}", auto.hits)
        attack.resolve(step, declared, origin=model)


def _split_fire(step: Step, unit: Unit) -> None:
    """Every weapon's target is named before any fires."""
    plan: dict[str, tuple[Target, set[str]]] = {}
    for gun in guns_of(unit):
        if target := targets.choose_target(
            step, unit, [gun], f"Split Fire: a target for {unit.name}'s {gun.weapon.name}."
        ):
            plan.setdefault(target.id, (target, set()))[1].add(gun.key)
    while plan:
        named = [target for target, _ in plan.values()]
        target, keys = plan.pop(step.players.choose_unit(unit, "next-target", "Which target is next?", named).id)
        attack_target(step, unit, target, keys)


def make_attacks(step: Step, unit: Unit, strike: Target | None = None) -> None:
    """All of a unit's attacks in Combat. In a squadron's Coordinated Strike, they go to that target."""
    automatic_attacks(step, unit)
    for effect in step.each("before_attacks", unit):
        if can_act(unit):
            effect.before_attacks(step, unit)
    if not can_act(unit):
        return
    if strike:
        struck = targets.retargeted(step, unit, strike)
        attack_target(step, unit, struck, bonus=Bonus(armour=int(struck is strike)))
    elif unit.order == "split-fire":
        _split_fire(step, unit)
    elif target := targets.choose_target(step, unit, guns_of(unit), f"Whom does {unit.name} attack?"):
        attack_target(step, unit, target)


def declare_strike(step: Step, squadron: list[Unit]) -> Target | None:
    """A squadron of two or more that can attack may all take one target, for +1 on their Armour rolls."""
    able = [unit for unit in squadron if unit.order != "full-stride" and not isinstance(unit, Banner)]
    if len(able) < 2:
        return None
    enemies = targets.enemy_targets(step, able[0])
    in_reach = [option.id for unit in able for option in targets.bearing_on(step, unit, guns_of(unit), enemies)[0]]
    options = [Option(enemy.id, enemy.name, value=enemy) for enemy in enemies if in_reach.count(enemy.id) > 1]
    prompt = "Coordinated Strike: all attack one target, with +1 on Armour rolls?"
    apart = Option("apart", "Attack separately")
    target: Target | None = step.players.choose(able[0], "strike", prompt, options, decline=apart, about=able).value
    if target:
        step.tell(f"The squadron makes a Coordinated Strike on {target.name}.", target, kind="order")
        step.scratch["impaled"] = []
    return target


def finish_strike(step: Step) -> None:
    held = step.scratch.pop("impaled", [])
    for titan in {titan.id: titan for titan, _ in held}.values():
        weapon_effects.haul(step, titan, [hits for victim, hits in held if victim is titan])
    step.settle()
