"""The Personal Traits of a Princeps Seniores."""

from typing import cast

from moderati.abilities.base import Ability
from moderati.armoury.force import TitanEntry
from moderati.engine.asks import Option
from moderati.engine.situations import Attack, CommandCheck
from moderati.engine.state import Task
from moderati.engine.step import Step
from moderati.engine.table import Side
from moderati.engine.units import Titan, Unit
from moderati.rules import groups, movement


class PersonalTrait(Ability):
    category = "personal-trait"

    def unused_this_round(self, unit: Unit) -> bool:
        return self.owns(unit) and self.id not in unit.this_round

    def use(self, step: Step, titan: Unit, outcome: str) -> None:
        titan.this_round[self.id] = titan.marks[self.id] = 1
        step.tell(f"{self.name}: {outcome}.", titan, kind="trait")


class DominantStrategist(PersonalTrait):
    id = "dominant-strategist"
    name = "Dominant Strategist"
    summary = "Once in the battle, as a phase opens, become First Player. In Strategy this replaces the roll."

    def _offer(self, step: Step, titans: list[Titan]) -> Side | None:
        for titan in titans:
            unused = self.owns(titan) and self.id not in titan.marks
            if unused and step.players.confirm(titan, self.id, f"{self.name}: seize the Opus Titanica now?"):
                self.use(step, titan, f"{titan.side} seizes the Opus Titanica")
                return titan.side
        return None

    def claims_initiative(self, step: Step) -> Side | None:
        return self._offer(step, step.state.titans())

    def phase_opens(self, step: Step) -> None:
        state = step.state
        if state.phase != "strategy":
            state.first_player = self._offer(step, state.titans(state.turn_order[1])) or state.first_player


class IroncladTyrant(PersonalTrait):
    id = "iron-clad-tyrant"
    name = "Iron-clad Tyrant"
    summary = "Once a round, re-roll a failed order check in the maniple."
    affects = "all"

    def rerolls_command(self, step: Step, check: CommandCheck) -> bool:
        maniple = groups.maniple_of(check.unit)
        for titan in step.state.titans(check.unit.side) if check.reason == "order" else ():
            commands = titan is check.unit or (maniple is not None and groups.maniple_of(titan) == maniple)
            able = commands and self.unused_this_round(titan)
            if able and step.players.confirm(titan, self.id, f"{self.name}: re-roll the failed check?", about=check):
                self.use(step, titan, "the check is rolled again")
                return True
        return False


class SwiftKiller(PersonalTrait):
    id = "swift-killer"
    name = "Swift Killer"
    summary = "Once a round, turn up to 45 degrees before any attack, at -1 to hit for the rest of the phase."
    reads = (f"this_round.{id}", f"this_round.{id}/movement", "phase")
    sheet = "attack"

    def before_attacks(self, step: Step, unit: Unit) -> None:
        able = self.unused_this_round(unit) and isinstance(unit, Titan) and "immobilised" not in unit.critical_effects
        if able and step.players.confirm(unit, self.id, f"{self.name}: turn {unit.name} first, at -1 to hit?"):
            self.use(step, unit, f"{unit.name} turns to bring its guns to bear")
            unit.this_round[f"{self.id}/{step.state.phase}"] = 1
            movement.walk(step, unit, movement.Allowance(0, 1, None, ()))

    before_other_attack = before_attacks

    def hit_modifier(self, attack: Attack) -> int:
        assert isinstance(attack.attacker, Titan)
        notes, phase = attack.attacker.this_round, attack.state.phase if attack.state else "combat"
        in_movement = f"{self.id}/movement" in notes
        return -1 if self.id in notes and in_movement == (phase == "movement") else 0


class DevotedServant(PersonalTrait):
    id = "devoted-servant"
    name = "Devoted Servant of the Machine"
    summary = "Add 1 to one die of each Repair roll."

    def after_roll(self, step: Step, unit: Unit, topic: str, faces: list[int], need: int) -> None:
        if topic == "repair" and faces:
            options = [Option(str(face), f"The {face}", value=face) for face in sorted(set(faces), reverse=True)]
            face = step.players.choose(
                unit, self.id, f"{self.name}: add 1 to which die?", options, about=tuple(faces)
            ).value
            faces[faces.index(face)] += 1


class FavouredByFortune(PersonalTrait):
    id = "favoured-by-fortune"
    name = "Favoured by Fortune"
    summary = "Once a round, re-roll one Hit or save die."

    def after_roll(self, step: Step, unit: Unit, topic: str, faces: list[int], need: int) -> None:
        failed = topic in ("hit", "save") and self.unused_this_round(unit) and min(faces, default=need) < need
        if failed and step.players.confirm(unit, self.id, f"{self.name}: re-roll a failed {topic} die?", about=topic):
            faces[faces.index(min(faces))] = step.dice.roll(unit, "re-roll", f"The re-rolled die needs {need}+")[0]
            self.use(step, unit, f"{unit.name} re-rolls a {topic} die")


class WillOfIron(PersonalTrait):
    id = "will-of-iron"
    name = "Will of Iron"
    summary = "The Titan's first Catastrophic Damage roll does nothing if a second D10 is at least as high."

    def averts_catastrophe(self, step: Step, titan: Titan, roll: int) -> bool:
        if self.id in titan.marks:
            return False
        holds = step.dice.reaches(titan, self.id, f"{self.name}: equal or beat {roll} on a D10", roll, 10)
        self.use(step, titan, f"{titan.name} {'stays on its feet' if holds else 'is beyond saving'}")
        return holds


TRAITS = (DominantStrategist, IroncladTyrant, SwiftKiller, DevotedServant, FavouredByFortune, WillOfIron)


def _roll_for_trait(step: Step, titan: Titan) -> str:
    """On the core table or a Corrupted Titan's, or on that of the Titan's Legio if its player prefers."""
    legio = titan.entry.legio
    rules = step.rulebook.effects.values() if legio or titan.entry.corrupted else ()
    traits = [each for each in rules if issubclass(each, Ability) and each.category == "personal-trait"]
    own = [each for each in traits if legio and each.owner == legio]
    tables = [Option("core", "The core table", value=TRAITS), Option("legio", "The Legio's table", value=own)]
    if titan.entry.corrupted and step.state.tables.edition > 1:
        corrupted = [each for each in traits if not each.owner and "corrupted" in each.needs]
        tables[0] = Option("corrupted", "The Corrupted Titans' table", value=corrupted)
    prompt, table = f"Personal Trait of {titan.name}'s Princeps", tables[0].value
    if own:
        table = step.players.choose(
            titan, "trait-table", f"{prompt}: roll on which table?", tables, advice="legio"
        ).value
    trait: type[Ability] = step.dice.one_of(titan, "trait", prompt, table, [each.name for each in table])
    if trait.only_with and not step.hooks.find(trait.only_with):
        options = [Option(each.id, each.name, each.summary) for each in table if each is not trait]
        return step.players.choose(
            titan, "other-trait", f"{trait.name} has no use here. Take which instead?", options
        ).id
    return trait.id


def give_trait(step: Step, titan: Titan) -> None:
    """Bring a Titan's Personal Trait into play, rolling for it if it was not agreed."""
    if not titan.trait:
        titan.trait = _roll_for_trait(step, titan)
        if issubclass(trait := step.rulebook.effects[titan.trait], Ability):
            titan.entry = cast("TitanEntry", trait().refit(titan.entry))
    step.bring_into_play(titan.trait)
    name = step.rulebook.effects[titan.trait].name
    step.tell(f"{titan.name}'s Princeps Seniores has the trait {name}.", titan, kind="set-up")


def traits_step(step: Step, _: Task) -> None:
    for unit in step.state.units.values():
        if isinstance(unit, Titan) and unit.entry.seniores:
            give_trait(step, unit)
