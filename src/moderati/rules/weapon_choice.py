"""Choosing a weapon and how to fire it, and turning that choice into attacks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from moderati.engine.asks import Option
from moderati.engine.situations import Attack
from moderati.engine.step import Step
from moderati.engine.units import LOCATIONS, Banner, Titan, Unit
from moderati.rules import attack as attacks
from moderati.rules import targets, templates
from moderati.rules.attack_profile import attack_profile, cannot_bear, location_visible, traits_at
from moderati.rules.guns import Gun, unusable
from moderati.rules.targets import Shots, Target


class Fire(NamedTuple):
    """The value of a "weapon" option: a gun, and the attack that its first model would make before any location."""

    gun: Gun
    attack: Attack
    location: str = ""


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


def _modes(attack: Attack) -> Iterator[tuple[Attack, str, str]]:
    """The attack with each mix of its options, an id's ending and a label's."""
    weapon = attack.weapon
    modes = [(attack, "", "")]
    if isinstance(attack.attacker, Titan):
        if weapon.needs_draining:
            gains = " and ".join(trait.title() for trait in weapon.needs_draining)
            modes.append((replace(attack, drain=True), " drain", f", Draining for {gains}"))
        if "maximal-fire" in traits_at(weapon, attack.shot):
            modes += [
                (replace(each, maximal=True), f"{key} maximal", f"{label}, Maximal Fire") for each, key, label in modes
            ]
    yield from modes


def _options_for(step: Step, gun: Gun, plain: Attack) -> Iterator[Option]:
    locations = _locations(plain.target)
    for attack, key, label in _modes(plain):
        key, label = gun.key + key, gun.weapon.name + label
        yield Option(key, label, value=Fire(gun, attack))
        # Aiming costs the same wherever it is, so one visible location stands for them all.
        visible = [each for each in locations if location_visible(attack, each[0])]
        if (
            visible
            and not attack_profile(replace(attack, location=visible[0][0]), step.hooks, step.state.tables).refusal
        ):
            for location, name in visible:
                yield Option(f"{key} @{location}", f"{label}, at {name}", value=Fire(gun, attack, location))


def _first_bearing(step: Step, unit: Unit, target: Target, gun: Gun, shots: Shots, bonus: Bonus) -> Attack | str:
    """The attack of the first model whose copy of the gun bears, or why none does."""
    reason = ""
    for model in gun.models:
        attack = Attack(unit, target, gun.weapon, shots[model], memory=step.state.memory)
        attack.extra_dice, attack.armour_bonus = bonus
        if why := cannot_bear(attack, step.hooks):
            reason = why.reason
        elif (aim := templates.aim_for(attack, model)) and not step.tape.has_room(aim):
            reason = "its template cannot be placed clear of friends"
        else:
            return attack
    return reason


def choose_fire(step: Step, unit: Unit, target: Target, guns: Sequence[Gun], bonus: Bonus = NO_BONUS) -> Fire | None:
    shots = targets.sight(step, unit, target)
    options, refused = list[Option](), list[Option]()
    for gun in guns:
        attack = _first_bearing(step, unit, target, gun, shots, bonus)
        if isinstance(attack, str):
            refused.append(Option(gun.key, gun.weapon.name, attack))
        else:
            options += _options_for(step, gun, attack)
    if isinstance(unit, Titan) and (unit.disabled or unit.shots_fired):
        refused += [Option(str(i), w.name, why) for i, w in enumerate(unit.weapons) if (why := unusable(unit, i))]
    prompt = f"{unit.name} attacks {target.name} with which weapon?"
    fire: Fire | None = step.players.choose(
        unit, "weapon", prompt, options, decline=CEASE, about=target, refused=refused
    ).value
    return fire


def fire(step: Step, chosen: Fire) -> None:
    declared = replace(chosen.attack, location=chosen.location)
    if isinstance(declared.attacker, Titan):
        attacks.resolve(step, declared, index=int(chosen.gun.key) if chosen.gun.key.isdigit() else None)
        return
    for model, volley in _volleys(step, declared, chosen.gun):
        assert isinstance(volley.attacker, Banner)
        if model in volley.attacker.standing and targets.still_there(step, volley.target):
            attacks.resolve(step, volley, origin=model)


def _volleys(step: Step, declared: Attack, gun: Gun) -> list[tuple[str, Attack]]:
    """A Banner's attacks with one weapon type: Knights that fire under the same conditions fire as one."""
    banner, tables = declared.attacker, step.state.tables
    assert isinstance(banner, Banner)
    shots = targets.sight(step, banner, declared.target)
    volleys: dict[object, tuple[str, Attack]] = {}
    able = []
    for model in gun.models:
        attack = replace(declared, shot=shots[model], extra_dice=0)
        profile = attack_profile(attack, step.hooks, tables)
        if profile.refusal:
            continue
        able.append(model)
        own_template = model if "firestorm" in profile.traits else ""
        key = repr(
            (own_template, [pool.need.number for pool in profile.pools], profile.dice, profile.lost, profile.scatters)
        )
        landed = attacks.Firing(attack, profile, model).hits(step, 0)
        key += repr(replace(landed, seen=None, origin=""))
        volleys.setdefault(key, (model, replace(attack, copies=0)))[1].copies += 1
    found = list(volleys.values())
    if (
        found
        and banner.order == "coordinated-strike"
        and step.state.phase == "combat"
        and "melee" not in gun.weapon.traits
    ):
        model, attack = max(found, key=lambda volley: volley[1].copies)
        strength = tables.figures["coordinated-strike-strength"] * (len(set(able)) - 1)
        return [(model, replace(attack, copies=able.count(model), extra_strength=strength))]
    if found:
        found[0][1].extra_dice = declared.extra_dice
    return found
