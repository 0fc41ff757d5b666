"""Legio Mortis."""

from collections.abc import Sequence
from dataclasses import replace

from moderati.abilities.base import ONCE_A_BATTLE
from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.categories import LegioTrait, PersonalTrait, UnitRule, Wargear
from moderati.abilities.rows.choices import pick
from moderati.abilities.rows.clauses import COMMAND, HIT, add, aura, refit_chassis, reroll, strength, when
from moderati.abilities.rows.conditions import banner, critically_damaged, melee, other, smash
from moderati.abilities.rows.reactions import reroll_dice, spirit_is
from moderati.abilities.rows.recurring import Ancient
from moderati.abilities.rows.rule import Group, legio_trait, personal_trait, same_as, wargear
from moderati.abilities.rows.units import dead_titans
from moderati.engine.asks import Option
from moderati.engine.situations import Attack, CommandCheck, Hits, Repair
from moderati.engine.step import Step
from moderati.engine.table import opponent
from moderati.engine.units import IGNORES, Titan, Unit
from moderati.rules import reactor
from moderati.rules.guns import guns_of

_HEAD_EFFECTS = ("miu-feedback", "moderati-wounded", "princeps-wounded")


def _tally(case: Case) -> int:
    """An odds query counts one kill."""
    if case.state is None:
        return 1
    return sum(
        bool(each.loss and each.loss.by == case.unit.id) for each in dead_titans(case.state, opponent(case.unit.side))
    )


class StateOfDecay(LegioTrait):
    id, name = "state-of-decay", "State of Decay"
    summary = (
        "Once a battle, a Titan may ignore the effects of Critical Damage to its Head for a round, in which "
        "it cannot repair the Head."
    )
    limit = ONCE_A_BATTLE

    def _decide(self, step: Step, titan: Unit) -> None:
        level = titan.critical["head"] if isinstance(titan, Titan) else 0
        if level and self.offer(step, titan, f"does {titan.name} ignore its Head's damage this round?", pays=level > 1):
            titan.this_round |= dict.fromkeys([self.id, *[f"{IGNORES}/{each}" for each in _HEAD_EFFECTS]], 1)

    def round_opens(self, step: Step) -> None:
        for titan in self.owners(step.state):
            self._decide(step, titan)

    def after_critical_damage(self, step: Step, titan: Titan, location: str, levels: int, hits: Hits) -> None:
        if location == "head" and titan.fielded:
            step.later(lambda: self._decide(step, titan) if titan.fielded else None)

    def repair_options(self, repair: Repair, options: list[Option]) -> list[Option]:
        return [each for each in options if each.id != "critical:head" or self.id not in repair.titan.this_round]


class RottenHeart(PersonalTrait):
    id, name = "rotten-heart", "Rotten Heart"
    summary = (
        "Pass a failed check to master the Machine Spirit, for 2 heat. A Corrupted Titan picks from two different "
        "rolls on the Awakened Entity table instead."
    )

    def passes_failed_check(self, step: Step, check: CommandCheck) -> bool:
        titan = check.unit
        if check.reason != "machine-spirit" or not isinstance(titan, Titan) or titan.entry.corrupted:
            return False
        if used := self.offer(step, titan, "pass the check, for 2 heat?", pays=not titan.heat):
            reactor.add_heat(step, titan, 2, self.name)
        return used

    def entity_rolls(self, step: Step, titan: Titan) -> Sequence[int]:
        prompt = "Awakened Entity table"
        (first,) = step.dice.roll(titan, "look-up", prompt)
        return first, step.dice.one_of(
            titan, "look-up", f"{prompt}, another result", [n for n in range(1, 7) if n != first]
        )


def _blessing_of(attack: Attack) -> str:
    return f"the-warmasters-beneficence/{attack.weapon.id}"


def _blessed(case: Case) -> bool | None:
    if case.attack is None or case.state is None:
        return None
    notes = case.unit.this_round
    return _blessing_of(case.attack) in notes and (
        case.attack.repeat > 0 or f"{case.rule.id}/{case.state.phase}" not in notes
    )


class WarmastersBeneficence(Wargear):
    id, name, cost = "the-warmasters-beneficence", "The Warmaster's Beneficence", 25
    summary = "Once a battle, as a round opens, give one weapon +1 Strength for that round."
    rulings = ("Of two like weapons, it is the first to fire in each phase.",)
    limit = ONCE_A_BATTLE
    clauses = (when(Condition(_blessed, ("this_round", "phase")), strength(1)),)

    def round_opens(self, step: Step) -> None:
        for titan in self.owners(step.state):
            guns = sorted(guns_of(titan, with_smash=False), key=lambda gun: -gun.weapon.points)
            options = list({gun.weapon.id: Option(gun.weapon.id, gun.weapon.name) for gun in guns}.values())
            advice = options[0].id if options and step.state.round > 2 else ""
            if chosen := pick(step, self, titan, "which weapon gains 1 Strength?", options, advice=advice):
                titan.this_round[f"{self.id}/{chosen.id}"] = 1

    def after_attack(self, step: Step, attack: Attack) -> None:
        if self.owns(titan := attack.attacker) and _blessing_of(attack) in titan.this_round:
            titan.this_round[f"{self.id}/{step.state.phase}"] = 1


class PenumbralReaper(UnitRule):
    id, name = "penumbral-reaper-towering-exemplar", "Towering Exemplar"
    summary = (
        'Weapon Skill 4+. It and friendly Titans within 12" have +1 on Command checks, and re-roll Melee Hit rolls '
        "of 1. Its Machine Spirit is always Haughty."
    )
    clauses = (
        refit_chassis(lambda chassis: replace(chassis, ws=4)),
        aura(
            12, "the Penumbral Reaper", when(~banner, add(COMMAND, 1), when(melee, reroll(HIT, below=2))), itself=True
        ),
        spirit_is("haughty"),
    )


LEGIO = Group(
    "legio-mortis",
    "Legio Mortis",
    (
        legio_trait(
            "reapers-tally",
            "Reaper's Tally",
            "For each enemy Titan that it has destroyed, a Titan re-rolls one Hit roll of 1 in every attack but Melee.",
            when(~melee, reroll_dice(HIT, _tally, below=2)),
            reads=("units",),
            ruling="The dice that are re-rolled are Hit dice.",
        ),
        StateOfDecay,
        same_as(Ancient, "ancient-of-terra", "Ancient of Terra"),
        personal_trait(
            "pitiless",
            "Pitiless",
            "Weapons have +1 Strength against a Titan with Critical Damage.",
            when(other(critically_damaged) & ~smash, strength(1)),
        ),
        RottenHeart,
        wargear(
            "remains-of-the-fallen",
            "Remains of the Fallen",
            'Enemy units within 8" of any such Titan have -1 on Command checks.',
            aura(8, "a Titan with Remains of the Fallen", add(COMMAND, -1), to="enemies"),
            cost=20,
        ),
        WarmastersBeneficence,
        PenumbralReaper,
    ),
)
