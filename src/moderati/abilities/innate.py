"""The abilities that a unit has by what it is: a Knight's rank and shields, a Corrupted Titan, a Psi-Titan."""

from dataclasses import replace
from typing import ClassVar

from moderati.abilities.base import Ability
from moderati.armoury.profiles import Weapon
from moderati.engine.effects import Party
from moderati.engine.roll_specs import RollSpec
from moderati.engine.situations import Attack, CommandCheck, Hits, Impact
from moderati.engine.step import Step
from moderati.engine.units import Banner, Titan, Unit
from moderati.rules.attack_profile import BALLISTIC_SKILL, WEAPON_SKILL

SENESCHAL_BONUS = 3


class Innate(Ability):
    innate = True
    category = "unit-rule"
    precedence = -1
    reads: ClassVar[tuple[str, ...]] = ()


class Rank(Innate):
    """It lasts while the Banner's leader lives."""

    reads = ("losses",)

    def owned_by(self, unit: Unit) -> bool:
        return isinstance(unit, Banner) and unit.rank == self.id

    def applies_to(self, unit: Party, other: Party = None, weapon: Weapon | None = None) -> bool:
        """Every Titan's rolls ask this, so it answers in one call."""
        return isinstance(unit, Banner) and self.owned_by(unit)

    def command_bonus(self, banner: Banner) -> int:
        return banner.chassis.command - banner.chassis.command_with_leader

    def command_roll(self, check: CommandCheck, roll: RollSpec) -> RollSpec:
        assert isinstance(check.unit, Banner)
        return roll.plus(self.command_bonus(check.unit), self)


class LordScion(Rank):
    id = "lord-scion"
    name = "Lord Scion"
    summary = "While this Knight lives, the Banner has +2 on Command checks."


class HighScion(Rank):
    id = "high-scion"
    name = "High Scion"
    category = "household"
    summary = (
        "While this Knight lives, the Banner has +2 on Command checks, and re-rolls Hit rolls of 1 on Weapon Skill."
    )

    def hit_roll(self, attack: Attack, roll: RollSpec) -> RollSpec:
        return roll.rerolling(self, below=2) if roll.source == WEAPON_SKILL else roll


class Seneschal(Rank):
    id = "seneschal"
    name = "Seneschal"
    category = "household"
    summary = (
        "While this Knight lives, the Banner has +3 on Command checks, and re-rolls Hit rolls of 1. When a Targeted "
        "Attack would kill the Seneschal, on a 6 another Knight dies instead."
    )

    def command_bonus(self, banner: Banner) -> int:
        return SENESCHAL_BONUS

    def hit_roll(self, attack: Attack, roll: RollSpec) -> RollSpec:
        return roll.rerolling(self, below=2) if roll.source in (WEAPON_SKILL, BALLISTIC_SKILL) else roll

    def spares_knight(self, step: Step, banner: Banner, model: str) -> bool:
        prompt = "Does another Knight die for the Seneschal?"
        number = 6
        for effect in step.hooks.on("sacrifice_number", banner):
            number = effect.sacrifice_number(banner, number)
        return model == banner.leader and step.dice.reaches(banner, "bodyguard", prompt, number)


class IonGauntletShield(Innate):
    id = "knight-lancer-ion-gauntlet-shield"
    name = "Ion gauntlet shield"
    summary = "A Banner with a Lancer in it has +1 on its ion saves."
    reads = ("losses",)

    def owned_by(self, unit: Unit) -> bool:
        if not isinstance(unit, Banner):
            return False
        return any("ion-gauntlet" in weapon.id for model in unit.standing for weapon in unit.knight(model).weapons)

    def save_roll(self, impact: Impact, roll: RollSpec) -> RollSpec:
        return roll.plus(1, self)


class IonicFlareShield(Innate):
    id = "ionic-flare-shield"
    name = "Ionic flare shield"
    summary = "Blast hits on the Banner lose 1 Strength, to no less than 3."
    affects = "incoming"

    def owned_by(self, unit: Unit) -> bool:
        return self.id in unit.chassis.special

    def change_hits(self, impact: Impact) -> Hits:
        hits = impact.hits
        return replace(hits, strength=hits.strength - 1) if "blast" in hits.traits and hits.strength > 3 else hits


def _look_up(step: Step, titan: Titan, table: str, sides: int) -> None:
    roll = step.dice.roll(titan, "look-up", f"{table} table", 1, sides)[0]
    step.tell(f"{titan.name} rolls {roll} on the {table} table. Not enforced: see your book.", titan, kind="spirit")


class Corrupted(Innate):
    id = "corrupted-titan"
    name = "Corrupted Titan"
    category = "mutation"
    summary = (
        "Command checks are at -1, or at -2 with an Additional Mutation. Psi weapons have +2 Strength against it. Its "
        "spirit awakens on the Awakened Entity table, which you look up in your book."
    )
    affects = "both"

    def owned_by(self, unit: Unit) -> bool:
        return isinstance(unit, Titan) and unit.entry.corrupted

    def command_roll(self, check: CommandCheck, roll: RollSpec) -> RollSpec:
        for unit in check.rolling:
            if isinstance(unit, Titan) and unit.entry.corrupted:
                roll = roll.plus(-2 if unit.entry.mutated else -1, self)
        return roll

    def change_hits(self, impact: Impact) -> Hits:
        hits = impact.hits
        return replace(hits, strength=hits.strength + 2) if "psi" in hits.traits and self.owns(impact.target) else hits

    def spirit_awakens(self, step: Step, titan: Titan) -> bool:
        if rolls := next(
            filter(None, (each.entity_rolls(step, titan) for each in step.each("entity_rolls", titan))), ()
        ):
            text = f"{titan.name} picks {' or '.join(map(str, rolls))} on the Awakened Entity table."
            step.tell(f"{text} Not enforced: see your book.", titan, kind="spirit")
        else:
            _look_up(step, titan, "Awakened Entity", 6)
        return True


class PsiTitan(Innate):
    id = "psi-titan"
    name = "Psi-Titan"
    unenforced = "its psychic powers and the table's results"
    summary = "On the Machine Spirit face it rolls on the Psychic Manifestation table, which you look up in your book."

    def owned_by(self, unit: Unit) -> bool:
        return isinstance(unit, Titan) and any("psi" in weapon.traits for weapon in unit.weapons)

    def spirit_stirs(self, step: Step, titan: Titan, taxing: bool) -> bool:
        corrupted = [other for other in step.state.titans() if other.entry.corrupted]
        strained = any(titan.critical.values()) or step.tape.within(6, titan.id, corrupted)
        _look_up(step, titan, "Psychic Manifestation", 10 if strained else 6)
        return not taxing


INNATE = (LordScion, HighScion, Seneschal, IonGauntletShield, IonicFlareShield, Corrupted, PsiTitan)
