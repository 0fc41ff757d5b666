"""Choosing a weapon and how to fire it, and turning that choice into attacks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from moderati.engine.asks import Option
from moderati.engine.effects import Hooks
from moderati.engine.situations import Attack, Terms
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.units import LOCATIONS, Banner, Titan, Unit
from moderati.rules import attack as attacks
from moderati.rules import reactor, targets, templates
from moderati.rules.attack_modes import effects_used, modes_of, terms_of, with_repeats
from moderati.rules.attack_profile import (
    attack_profile,
    can_push,
    cannot_bear,
    landed_hits,
    location_visible,
    traits_at,
)
from moderati.rules.default_tables import figure
from moderati.rules.guns import Gun, unusable
from moderati.rules.log_text import listed
from moderati.rules.targets import Shots, Target


class Fire(NamedTuple):
    """The value of a "weapon" option: a gun, and the attack that its first model would make before any location."""

    gun: Gun
    attack: Attack
    location: str = ""
    shots: Shots | None = None  # how each model of a Banner sees the target


class Bonus(NamedTuple):
    dice: int = 0  # from a charge; it goes to one attack
    armour: int = 0  # from a squadron's Coordinated Strike


NO_BONUS = Bonus()
CEASE = Option("cease", "Cease fire")


def _locations(target: Target) -> list[tuple[str, str]]:
    if isinstance(target, Titan):
        weapons = [(f"weapon:{index}", weapon.name) for index, weapon in enumerate(target.weapons)]
        return [(location, location.title()) for location in LOCATIONS] + weapons
    return [("knight", "a chosen Knight")] if isinstance(target, Banner) else []


def _modes(attack: Attack, hooks: Hooks) -> Iterator[tuple[Attack, str, str]]:
    """The attack with each mix of its options, an id's ending and a label's."""
    weapon = attack.weapon
    modes = [(attack, "", "")]
    if isinstance(attack.attacker, Titan):
        if weapon.needs_draining and can_push(attack.attacker, attack.tables):
            gains = " and ".join(trait.title() for trait in weapon.needs_draining)
            modes.append((replace(attack, drain=True), " drain", f", Draining for {gains}"))
        if "maximal-fire" in traits_at(weapon, attack.shot):
            modes += [
                (replace(each, maximal=True), f"{key} maximal", f"{label}, Maximal Fire") for each, key, label in modes
            ]
    if not hooks["offers_mode"]:
        yield from modes
        return
    for plain, key, label in modes:
        for each in [each for each in modes_of(plain, hooks) if not cannot_bear(each, hooks)]:
            used = effects_used(each, hooks)
            yield each, key + "".join(f" +{e.id}" for e in used), label + "".join(f", {e.name}" for e in used)


def _options_for(step: Step, gun: Gun, plain: Attack, shots: Shots) -> Iterator[Option]:
    locations = _locations(plain.target)
    for attack, key, label in _modes(plain, step.hooks):
        key, label = gun.key + key, gun.weapon.name + label
        yield Option(key, label, value=Fire(gun, attack, "", shots))
        # Aiming costs the same wherever it is, so one visible location stands for them all.
        visible = [each for each in locations if location_visible(attack, each[0])]
        if (
            visible
            and not attack_profile(replace(attack, location=visible[0][0]), step.hooks, step.state.tables).refusal
        ):
            for location, name in visible:
                yield Option(f"{key} @{location}", f"{label}, at {name}", value=Fire(gun, attack, location, shots))


def _first_bearing(step: Step, unit: Unit, target: Target, gun: Gun, shots: Shots, bonus: Bonus) -> Attack | str:
    """The attack of the first model whose copy of the gun bears, or why none does."""
    reason = ""
    for model in gun.models:
        attack = Attack(unit, target, gun.weapon, shots[model], state=step.state)
        attack.extra_dice, attack.armour_bonus = bonus
        if (why := cannot_bear(attack, step.hooks)) and not targets.bears_in_a_mode(attack, step.hooks):
            reason = why.reason
        elif (aim := templates.aim_for(attack, model)) and not step.tape.has_room(aim):
            reason = "its template cannot be placed clear of friends"
        else:
            return attack
    return reason


def ways_to_fire(
    step: Step, unit: Unit, target: Target, guns: Sequence[Gun], shots: Shots, bonus: Bonus
) -> tuple[list[Option], list[Option]]:
    """The options of the guns that bear, and each of the others with the reason why not."""
    options, refused = list[Option](), list[Option]()
    for gun in guns:
        attack = _first_bearing(step, unit, target, gun, shots, bonus)
        if isinstance(attack, str):
            refused.append(Option(gun.key, gun.weapon.name, attack))
        else:
            options += _options_for(step, gun, attack, shots)
    return options, refused


def choose_fire(step: Step, unit: Unit, target: Target, guns: Sequence[Gun], bonus: Bonus = NO_BONUS) -> Fire | None:
    options, refused = ways_to_fire(step, unit, target, guns, targets.sight(step, unit, target), bonus)
    if isinstance(unit, Titan) and (unit.disabled or unit.shots_fired):
        refused += [Option(str(i), w.name, why) for i, w in enumerate(unit.weapons) if (why := unusable(unit, i))]
    prompt = f"{unit.name} attacks {target.name} with which weapon?"
    fire: Fire | None = step.players.choose(
        unit, "weapon", prompt, options, decline=CEASE, about=target, refused=refused
    ).value
    return fire


def fire(step: Step, chosen: Fire) -> None:
    unit = chosen.attack.attacker
    index = int(chosen.gun.key) if chosen.gun.key.isdigit() else None
    terms = terms_of(chosen.attack, step.hooks)
    used = effects_used(chosen.attack, step.hooks)
    cause = listed(effect.name for effect in used) if used else ""
    if terms.push and isinstance(unit, Titan) and not reactor.push(step, unit, cause):
        return
    for model, first in attacks_of(chosen, step.state, step.hooks):
        for attack in with_repeats(first, step.hooks) if used else (first,):
            able = (
                model in unit.standing if isinstance(unit, Banner) else not attack.repeat or _able(step, attack, index)
            )
            if able and targets.still_there(step, attack.target):
                attacks.resolve(step, attack, origin=model, index=index)
    for effect in step.crediting(used):
        effect.after_mode(step, chosen.attack)
    if used and isinstance(unit, Titan):
        _pay(step, unit, index, terms, cause)


def _able(step: Step, attack: Attack, index: int | None) -> bool:
    """To fire again."""
    if cannot_bear(attack, step.hooks):
        return False
    titan = attack.attacker
    return isinstance(titan, Titan) and titan.fielded and (index is None or not unusable(titan, index))


def _pay(step: Step, titan: Titan, index: int | None, terms: Terms, cause: str) -> None:
    if terms.disables and index is not None and index not in titan.disabled:
        titan.disabled += (index,)
        text = f"{cause}: {titan.name}'s {titan.weapons[index].name} is disabled."
        step.tell(text, titan, kind="damage", location=f"weapon:{index}", outcome="disabled")
    reactor.add_heat(step, titan, terms.heat, cause)
    step.settle()


def attacks_of(chosen: Fire, state: State, hooks: Hooks) -> list[tuple[str, Attack]]:
    """The attacks that a choice comes to, each after the model that it starts from.

    A Titan makes one. A Banner's Knights that fire under the same conditions fire as one.
    """
    declared = replace(chosen.attack, location=chosen.location)
    banner, gun, tables = declared.attacker, chosen.gun, state.tables
    if not isinstance(banner, Banner):
        return [(banner.id, declared)]
    volleys: dict[object, tuple[str, Attack]] = {}
    able = []
    for model in gun.models:
        attack = replace(declared, shot=chosen.shots[model] if chosen.shots else declared.shot, extra_dice=0)
        profile = attack_profile(attack, hooks, tables)
        if profile.refusal:
            continue
        able.append(model)
        own_template = model if "firestorm" in profile.traits else ""
        needs = [(pool.base - pool.bonus, pool.die.reroll_below) for pool in profile.pools]
        landed = replace(landed_hits(attack, profile, 0, tables=tables), seen=None, tags=())
        key = repr((own_template, needs, profile.dice, profile.lost, profile.scatters, landed))
        volleys.setdefault(key, (model, replace(attack, copies=0)))[1].copies += 1
    found = list(volleys.values())
    if found and banner.order == "coordinated-strike" and state.phase == "combat" and "melee" not in gun.weapon.traits:
        model, attack = max(found, key=lambda volley: volley[1].copies)
        strength = figure(tables, "coordinated-strike-strength") * (len(set(able)) - 1)
        return [(model, replace(attack, copies=able.count(model), extra_strength=strength))]
    if found:
        found[0][1].extra_dice = declared.extra_dice
    return found
