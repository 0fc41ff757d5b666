"""Legio Kulisaetai."""

from dataclasses import replace

from moderati.abilities.rows.clauses import COMMAND, HIT, add, aura, when
from moderati.abilities.rows.conditions import second_attack
from moderati.abilities.rows.options import mode
from moderati.abilities.rows.recurring import Ancient, Fearless, Numb
from moderati.abilities.rows.rule import Group, personal_trait, same_as
from moderati.abilities.rows.weapons import OnceAWeapon, apocalypse_launcher
from moderati.armoury.list_rules import WEAPON_UPGRADE
from moderati.engine.situations import Attack, Hits
from moderati.engine.step import Step
from moderati.engine.units import Titan
from moderati.rules import attack as attacks
from moderati.rules import combat, damage, targets
from moderati.rules.guns import unusable


class AcceleratedAutoloaders(OnceAWeapon):
    id, name, cost = "accelerated-autoloaders", "Accelerated Autoloaders", 20
    summary = "Once, the launcher may fire a second time at the same target, at -1 to hit. It is then disabled."
    fits, slot = apocalypse_launcher, WEAPON_UPGRADE
    clauses = (mode(when(second_attack, add(HIT, -1)), repeats=1, disables=True),)

    def after_attack(self, step: Step, attack: Attack) -> None:
        """On screen, a player who did not declare the second attack with the first is offered it now."""
        titan, target = attack.attacker, attack.target
        undeclared = self.works_with(attack.weapon) and self.id not in attack.using and step.state.table.on_screen
        if not (undeclared and isinstance(titan, Titan) and attack.weapon in titan.weapons):
            return
        index = titan.weapons.index(attack.weapon)
        able = combat.can_act(titan) and not unusable(titan, index) and targets.still_there(step, target)
        if able and self.offer(step, titan, "fire again at -1 to hit, and disable the launcher?", pays=False):
            attacks.resolve(step, replace(attack, using=(self.id,), repeat=1), index=index)
            if index not in titan.disabled:
                damage.wreck_weapon(step, titan, index, 0, Hits(source=self.name, strength=0))


LEGIO = Group(
    "legio-kulisaetai",
    "Legio Kulisaetai",
    (
        same_as(Fearless, "callous", "Callous", category="legio-trait"),
        same_as(Ancient, "ancient-of-death", "Ancient of Death"),
        personal_trait(
            "infamous-warlord",
            "Infamous Warlord",
            'Enemy units within 8" have -1 on Command checks.',
            aura(8, "the Infamous Warlord", add(COMMAND, -1), to="enemies"),
        ),
        same_as(Numb, "kulisaetai-corrupted", "Corrupted"),
        AcceleratedAutoloaders,
    ),
)
