"""The Planetary Effect cards, but for Shattered World."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from moderati.engine.situations import Attack, CommandCheck, Hits
from moderati.engine.step import Step
from moderati.engine.table import opponent
from moderati.engine.units import LOCATIONS, Banner, Fixture, Titan
from moderati.rules import damage, hits, reactor, shields
from moderati.rules.log_text import counted
from moderati.scenarios.cards.base import Planet
from moderati.scenarios.terrain.generator import DENSE


class ArcticWorld(Planet):
    id = "arctic-world"
    name = "Arctic World"
    summary = "The cold helps reactors and hinders crews: Vent Plasma needs 3+, and repairing Critical Damage 6+."
    rulings = ("Weapons are repaired on their usual numbers.",)
    reminders: ClassVar[Mapping[str, str]] = {"damage-control": "Vent Plasma on 3+. Repair Critical Damage on 6+."}

    def repair_cost(self, action: str, tags: Sequence[str]) -> int | None:
        return {"vent": 3, "critical": 6}.get(action)


class AridWorld(Planet):
    id = "arid-world"
    name = "Arid World"
    summary = "Vent Plasma needs 5+, and in each End phase every Titan gains 1 heat on a 5+."
    terrain_style = "natural"
    rulings = ("Heat past the end of the track burns the Titan, as any other heat does.",)
    reminders: ClassVar[Mapping[str, str]] = {
        "damage-control": "Vent Plasma on 5+.",
        "end": "Roll a D6 for each Titan: on 5+ it gains 1 heat.",
    }

    def repair_cost(self, action: str, tags: Sequence[str]) -> int | None:
        return 5 if action == "vent" else None

    def end_phase(self, step: Step) -> None:
        for titan in step.state.titans():
            if titan.fielded and step.dice.reaches(titan, self.id, f"{self.name}: {titan.name} heats on 5+", 5):
                reactor.add_heat(step, titan, 1, self.name)
                step.settle()


class BlightedWorld(Planet):
    id = "blighted-world"
    name = "Blighted World"
    summary = "Command checks are at -2, and in each End phase each side must offer one of its units to the blight."
    rulings = (
        "The saves are one batch, on the shields' present number.",
        "The Critical Hit is a full one, Structure included, to the Head, Body or Legs at random.",
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "strategy": "All Command checks are at -2.",
        "end": "Each side picks its own unit: D3+1 shield saves, or with no void shields a Critical Hit.",
    }

    def command_modifier(self, check: CommandCheck) -> int:
        return -2

    def end_phase(self, step: Step) -> None:
        for side in step.state.turn_order:
            if not (units := step.state.fielded(side)):
                continue
            unit = step.players.choose_unit(side, "blight", "Which of your units suffers the blight?", units)
            step.tell(f"The blight falls on {unit.name}.", unit, kind="hits")
            if isinstance(unit, Banner):
                hits.critical_hit(step, unit, self.name)
            elif unit.shield_save:
                count = step.dice.total(unit, "hit-count", f"{self.name}: saves for {unit.name}", "D3+1")
                shields.make_saves(step, unit, count, Hits(source=self.name, count=count, strength=0))
                step.settle()
            else:
                labels = [location.title() for location in LOCATIONS]
                location = step.dice.one_of(unit, self.id, f"Where is {unit.name} hit?", LOCATIONS, labels)
                hits.critical_hit(step, unit, self.name, location)


class DeathWorld(Planet):
    id = "death-world"
    name = "Death World"
    summary = "A unit's first attack of each round may rouse the wildlife: on a D10 of 1-2 it takes D3 S6 Quake hits."
    terrain_style = "natural"
    rulings = ("The attacker takes the hits, after its first weapon of the round. Void and ion saves apply.",)
    reminders: ClassVar[Mapping[str, str]] = {
        "combat": "After a unit's first attack of the round, roll a D10: on 1-2 it takes D3 S6 Quake hits."
    }

    def after_attack(self, step: Step, attack: Attack) -> None:
        unit = attack.attacker
        if isinstance(unit, Fixture) or self.id in unit.this_round:
            return
        unit.this_round[self.id] = 1
        prompt = f"{self.name}: {unit.name} is mauled on 1-2"
        if not step.dice.reaches(unit, self.id, prompt, 3, 10, ("Mauled", "Safe")):
            hits.roll_hits(step, unit, "D3", Hits(source=self.name, strength=6, traits={"quake": 1}))


class SuppliedPlanet(Planet):
    """A planet that gives both sides Stratagem points for Battlefield Assets."""

    terrain_style = "industrial"
    supplies: ClassVar[int]

    def asset_points(self) -> int:
        return self.supplies

    def muster(self, step: Step) -> None:
        points = counted(self.supplies, "more Stratagem point")
        step.tell(f"{self.name}: each side has {points} for Battlefield Assets.", kind="set-up")


class ForgeWorld(SuppliedPlanet):
    id = "forge-world"
    name = "Forge World"
    summary = "Each side has 2 more Stratagem points for Battlefield Assets, and every Titan one more Servitor Clade."
    supplies = 2
    set_up = ("Each side has 2 more Stratagem points, for Battlefield Assets only.",)
    rulings = ("The extra points buy Assets and nothing else, and may be pooled with a side's own for one.",)
    reminders: ClassVar[Mapping[str, str]] = {"damage-control": "Every Titan rolls one more repair die."}

    def servitor_modifier(self, titan: Titan) -> int:
        return 1


class HiveWorld(Planet):
    id = "hive-world"
    name = "Hive World"
    summary = "The table is a dense city, cut by open roads and plazas."
    terrain = "a dense city, with open roads and plazas"
    terrain_style = "hive"
    terrain_density = DENSE
    set_up = ("Cover about 30% of the table with buildings, and leave clear roads and plazas between them.",)
    rulings = ("Dense is about 30% of the table. At least one way between the zones is wide enough for a Warlord.",)


class IndustrialWorld(SuppliedPlanet):
    id = "industrial-world"
    name = "Industrial World"
    reads = ()
    summary = "Firestorm weapons gain 1 Strength and 1 die, and each side has 1 more Stratagem point for Assets."
    supplies = 1
    set_up = ("Each side has 1 more Stratagem point, for Battlefield Assets only.",)
    rulings = ("In a Banner, each Firestorm weapon gains the die.",)
    reminders: ClassVar[Mapping[str, str]] = {"combat": "Firestorm weapons have +1 Strength and +1 die."}

    def dice_modifier(self, attack: Attack) -> int:
        return 1 if "firestorm" in attack.weapon.traits else 0

    def strength_modifier(self, attack: Attack, strength: int) -> int:
        return 1 if "firestorm" in attack.weapon.traits else 0


class ToxicWorld(Planet):
    id = "toxic-world"
    name = "Toxic World"
    summary = "In each End phase, on a 6, a Titan's Critical Damage worsens, and a Banner takes D3 S7 unsaved hits."
    rulings = (
        "It is one point of Critical Damage, with no Structure lost, and it can be catastrophic.",
        "A disabled weapon is not Critical Damage.",
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "end": "Roll a D6 for each Titan with Critical Damage, and each Banner. On a 6: one more point at a damaged "
        "location, or D3 S7 hits with no ion saves."
    }

    def end_phase(self, step: Step) -> None:
        for unit in step.state.fielded():
            damaged = [each for each in LOCATIONS if unit.critical[each]] if isinstance(unit, Titan) else []
            if not unit.fielded or not (damaged or isinstance(unit, Banner)):
                continue
            if not step.dice.reaches(unit, self.id, f"{self.name}: the air gets into {unit.name} on a 6", 6):
                continue
            if isinstance(unit, Banner):
                hits.roll_hits(step, unit, "D3", Hits(source=self.name, strength=7, ion_saves=False))
            else:
                labels = [location.title() for location in damaged]
                location = step.dice.one_of(unit, "toxic-location", "Which damage worsens?", damaged, labels)
                step.tell(f"The toxic air eats into {unit.name}'s {location.title()}.", unit, kind="hits")
                damage.critical_damage(step, unit, location, Hits(source=self.name, strength=0))
                step.settle()


class WarWorld(Planet):
    id = "war-world"
    name = "War World"
    summary = "In each End phase each side calls down D6 S8 hits on a unit. On a 1, its opponent picks the unit."
    terrain_style = "urban"
    rulings = (
        "The hits are one attack, from no direction, and shields apply.",
        "Any unit may be picked, friend or foe.",
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "end": "Each side rolls a D6. On 2+ it picks a unit to take D6 S8 hits; on a 1 its opponent picks."
    }

    def end_phase(self, step: Step) -> None:
        state = step.state
        for side in state.turn_order:
            if not state.fielded():
                return
            prompt = f"{self.name}: {side} aims its barrage on 2+"
            aimed = step.dice.reaches(side, self.id, prompt, 2, labels=("The enemy aims it", "You aim it"))
            chooser = side if aimed else opponent(side)
            units = [*state.fielded(opponent(chooser)), *state.fielded(chooser)]
            target = step.players.choose_unit(chooser, "barrage", "Which unit does the barrage hit?", units)
            whose = "its" if aimed else f"{side.title()}'s stray"
            step.tell(f"{chooser.title()} calls {whose} barrage down on {target.name}.", target, kind="hits")
            hits.roll_hits(step, target, "D6", Hits(source="The barrage", strength=8))
