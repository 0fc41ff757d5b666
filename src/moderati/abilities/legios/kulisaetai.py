"""Legio Kulisaetai."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.clauses import COMMAND, HIT, add, aura, when
from moderati.abilities.rows.conditions import second_attack
from moderati.abilities.rows.options import mode
from moderati.abilities.rows.recurring import Ancient, Fearless, Numb
from moderati.abilities.rows.rule import Group, personal_trait, row, same_as
from moderati.abilities.rows.weapons import OnceAWeapon, apocalypse_launcher
from moderati.armoury.list_rules import WEAPON_UPGRADE


class AcceleratedAutoloaders(OnceAWeapon):
    id, name, cost = "accelerated-autoloaders", "Accelerated Autoloaders", 20
    summary = "Once, the launcher may fire a second time at the same target, at -1 to hit. It is then disabled."
    rulings = ("The second attack is declared with the first.",)
    fits, slot = apocalypse_launcher, WEAPON_UPGRADE
    clauses = (mode(when(second_attack, add(HIT, -1)), repeats=1, disables=True),)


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
        row("stratagem", "methodical-advance", "Methodical Advance", "See your book.", cost=2, unenforced=WHOLE),
        row("stratagem", "steadfast-bastion", "Steadfast Bastion", "See your book.", cost=1, unenforced=WHOLE),
    ),
)
