"""The optional rules that a player may choose for one attack."""

from dataclasses import replace

from moderati.armoury.profiles import Weapon
from moderati.engine.effects import Effect, Hooks
from moderati.engine.situations import Attack, Terms
from moderati.engine.units import Fixture, Titan, Unit
from moderati.rules.attack_profile import can_push

NO_TERMS = Terms()


def in_mode(attack: Attack, effect: Effect) -> Attack:
    return replace(attack, using=(*attack.using, effect.id), weapon=effect.weapon_in_mode(attack.weapon))


def modes_of(attack: Attack, hooks: Hooks) -> list[Attack]:
    """The attack, then the same with each mix of the rules that may be chosen for it. The last has the most."""
    modes = [attack]
    for effect in hooks.on("offers_mode", attack.attacker, attack.target, attack.weapon):
        offered = [in_mode(each, effect) for each in modes if effect.offers_mode(each)]
        modes += [each for each in offered if _can_pay(each, hooks)]
    return modes


def effects_used(attack: Attack, hooks: Hooks) -> list[Effect]:
    offering = hooks.on("offers_mode", attack.attacker, attack.target) if attack.using else ()
    return [effect for effect in offering if effect.id in attack.using]


def terms_of(attack: Attack, hooks: Hooks) -> Terms:
    terms = NO_TERMS
    for effect in effects_used(attack, hooks):
        terms = effect.mode_terms(attack, terms)
    return terms


def with_repeats(attack: Attack, hooks: Hooks) -> list[Attack]:
    """The attack, and any that follow it because its weapon fires again."""
    weapon = attack.weapon
    for effect in effects_used(attack, hooks):
        weapon = effect.weapon_in_repeat(weapon)
    return [attack, *[replace(attack, repeat=n + 1, weapon=weapon) for n in range(terms_of(attack, hooks).repeats)]]


def other_profiles(attacker: Unit | Fixture, weapon: Weapon, hooks: Hooks) -> list[Weapon]:
    """The profiles that a weapon may be fired with, besides its own."""
    return [effect.weapon_in_mode(weapon) for effect in hooks.on("weapon_in_mode", attacker, None, weapon)]


def _can_pay(attack: Attack, hooks: Hooks) -> bool:
    titan = attack.attacker
    return not terms_of(attack, hooks).push or (isinstance(titan, Titan) and can_push(titan, attack.tables))
