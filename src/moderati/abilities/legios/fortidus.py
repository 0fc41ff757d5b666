"""Legio Fortidus."""

from moderati.abilities.base import ONCE_A_ROUND
from moderati.abilities.rows.categories import LegioTrait, PersonalTrait
from moderati.abilities.rows.clauses import COMMAND, aura, refit_chassis, reroll, when, with_criticals
from moderati.abilities.rows.conditions import ANY_DISTANCE, checking
from moderati.abilities.rows.recurring import FEARLESS, Fearless, Strategist
from moderati.abilities.rows.rule import Group, legio_trait, personal_trait, same_as
from moderati.armoury.list_rules import ListRule, Swap
from moderati.armoury.profiles import TitanChassis
from moderati.engine.situations import Attack
from moderati.engine.step import Step
from moderati.engine.units import Titan, Unit


class ChildrenOfMars(LegioTrait):
    id, name = "children-of-mars", "Children of Mars"
    summary = (
        "Command checks ignore penalties and forced re-rolls. Friendly Banners that see one of these Titans "
        "re-roll checks to avoid being Shaken."
    )
    rulings = Fearless.rulings
    clauses = (
        FEARLESS,
        aura(ANY_DISTANCE, "a Legio Fortidus Titan", when(checking("casualties"), reroll(COMMAND)), visible=True),
    )


class BrokenByTreachery(PersonalTrait):
    id, name = "broken-by-treachery", "Broken by Treachery"
    summary = "Once a round, against a Titan of this one's Scale or more, re-roll all of an attack's Hit dice."
    limit, sheet = ONCE_A_ROUND, "attack"

    def change_attack(self, step: Step, attack: Attack) -> Attack | None:
        step.scratch[self.id] = isinstance(attack.target, Titan) and attack.target.scale >= attack.attacker.scale
        return attack

    def after_roll(self, step: Step, unit: Unit, topic: str, faces: list[int], need: int) -> None:
        hits, inferred = sum(face >= need for face in faces), step.inferred
        if topic != "hit" or not step.scratch.get(self.id) or hits == len(faces) or step.dice.rerolled:
            return
        poor = hits + 0.5 < len(faces) * (7 - need) / 6
        if self.offer(step, unit, f"re-roll all {len(faces)} Hit dice?", pays=poor) and not inferred:
            faces[:] = step.dice.again(unit, "hit", f"Hit dice on {need}+", len(faces), 6, ())


def _a_level_less(chassis: TitanChassis) -> TitanChassis:
    return with_criticals(chassis, "head", ((), *chassis.locations["head"].critical_effects[:-1]))


LEGIO = Group(
    "legio-fortidus",
    "Legio Fortidus",
    (
        ChildrenOfMars,
        legio_trait(
            "lost-sons",
            "Lost Sons",
            "One mandatory Titan of a maniple may be any Titan of Scale 10 or less.",
            in_lists=ListRule(swaps=(Swap(("warhound", "dire-wolf", "reaver", "warbringer", "warlord"), most=1),)),
        ),
        BrokenByTreachery,
        personal_trait(
            "immortal-of-mars",
            "Immortal of Mars",
            "Critical Damage to the Head has the effects of one level less.",
            refit_chassis(_a_level_less),
        ),
        same_as(Strategist, "soldier-of-the-crusade", "Soldier of the Crusade"),
    ),
)
