"""Maniple traits, and the Battle Standard of a Household."""

from collections.abc import Sequence

from moderati.abilities.base import Ability, ArmyRule
from moderati.armoury.maniple_places import class_in_maniple
from moderati.engine.situations import CommandCheck, Hits
from moderati.engine.step import Step
from moderati.engine.units import Banner, Titan, Unit
from moderati.rules import combat, groups
from moderati.rules.guns import guns_of


class Axiom(Ability):
    id = "axiom"
    name = "Axiom maniple"
    category, owner = "maniple-trait", "axiom"
    summary = "A failed order check in the maniple does not stop orders to its other Titans."

    def still_orderable(self, step: Step, check: CommandCheck, units: Sequence[Unit]) -> tuple[Sequence[Unit], bool]:
        maniple = groups.maniple_of(check.unit)
        return [unit for unit in units if self.owns(unit) and groups.maniple_of(unit) == maniple], False


class Myrmidon(Ability):
    id = "myrmidon"
    name = "Myrmidon maniple"
    category, owner = "maniple-trait", "myrmidon"
    summary = "Checks for First Fire and Split Fire pass on 2+, whatever the modifiers."

    def command_passes_on(self, check: CommandCheck) -> int | None:
        return 2 if check.order in ("first-fire", "split-fire") else None


class Venator(Ability):
    id = "venator"
    name = "Venator maniple"
    category, owner = "maniple-trait", "venator"
    summary = "When one of its Warhounds collapses a unit's shields, its Reaver may attack that unit with one weapon."

    def shields_collapsed(self, step: Step, titan: Titan, hits: Hits) -> None:
        hound = step.state.units.get(hits.by)
        if (
            isinstance(hound, Titan)
            and self.owned_by(hound)
            and class_in_maniple(hound.entry) == "warhound"
            and hound.side != titan.side
        ):
            step.later(lambda: self._opportunistic_strike(step, hound, titan))

    def _opportunistic_strike(self, step: Step, hound: Unit, quarry: Titan) -> None:
        for reaver in step.state.titans(hound.side):
            leads = class_in_maniple(reaver.entry) == "reaver" and groups.maniple_of(reaver) == groups.maniple_of(hound)
            moved_instead = reaver.order == "emergency-repairs" and reaver.this_round.get("movement")
            if leads and quarry.fielded and reaver.order not in ("shutdown", "full-stride") and not moved_instead:
                prompt = f"{self.name}: {reaver.name} may attack {quarry.name} with one weapon."
                combat.attack_once(step, reaver, guns_of(reaver, with_smash=False), prompt, [quarry])


class BattleStandard(ArmyRule):
    id = "battle-standard"
    name = "Battle Standard"
    category, cost = "household", 50
    summary = 'Banners within 12" of it re-roll failed checks to avoid being Shaken.'

    def rerolls_command(self, step: Step, check: CommandCheck) -> bool:
        if check.reason != "casualties":
            return False
        friends = step.state.fielded(check.unit.side)
        bearers = [unit for unit in friends if isinstance(unit, Banner) and unit.entry.battle_standard and unit.rank]
        return any(unit is check.unit for unit in bearers) or bool(step.tape.within(12, check.unit.id, bearers))


MANIPLE_TRAITS = (Axiom, Myrmidon, Venator)
