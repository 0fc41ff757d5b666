"""Legio Lysanda."""

from moderati.abilities.rows.case import Case
from moderati.abilities.rows.categories import LegioTrait, PersonalTrait
from moderati.abilities.rows.clauses import COMMAND, HIT, add, aura, change, free_push, when
from moderati.abilities.rows.conditions import battle_is, in_rounds, of_legio, owner
from moderati.abilities.rows.recurring import Fearless
from moderati.abilities.rows.rule import Group, personal_trait, same_as, wargear
from moderati.engine.roll_specs import RollSpec
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Side, opponent
from moderati.engine.units import Titan
from moderati.rules import deployment, groups
from moderati.rules.scenario import scenario_of


class PatienceBeyondMeasure(LegioTrait):
    id, name = "patience-beyond-measure", "Patience Beyond Measure"
    summary = (
        "The force may deploy all at once before the enemy, and give up round 1's roll for the Opus Titanica. Its "
        "Titans then have +1 to hit and on Command checks in that round."
    )
    rulings = ("It has no effect in a mission that itself says which side deploys first.",)
    clauses = (
        when(
            in_rounds(1)
            & battle_is(lambda state, unit: f"patience-beyond-measure/{unit.side}" in state.memory, "memory"),
            add(HIT, 1),
            add(COMMAND, 1),
        ),
    )

    def deploy(self, step: Step) -> None:
        state = step.state
        for side in (state.controller, opponent(state.controller)) if not scenario_of(step.hooks).deploys_first else ():
            titans = [unit for unit in state.units_of(side) if self.owned_by(unit) and groups.maniple_of(unit)]
            if titans and self.offer(step, titans[0], "deploy your whole force first?"):
                state.memory[f"{self.id}/{side}"] = 1
                step.tell(f"{side.title()} deploys its whole force before the enemy does.", kind="instruction")
                for unit in deployment.undeployed(state, side) if not state.free_play else ():
                    deployment.deploy_unit(step, unit)
                return

    def concedes_initiative(self, state: State) -> Side | None:
        return next((side for side in SIDES if state.round == 1 and f"{self.id}/{side}" in state.memory), None)


class StillnessOfMind(LegioTrait):
    id, name = "stillness-of-mind", "Stillness of Mind"
    summary = "+2 on the roll to restart after a Shutdown."

    def restart_modifier(self, titan: Titan) -> int:
        return 2


class HarrowedByBetrayal(PersonalTrait):
    id, name = "harrowed-by-betrayal", "Harrowed by Betrayal"
    summary = "A Legio Lysanda Titan whose Machine Spirit wakes may be Wrathful, in place of the roll."
    rulings = ("It serves all of the force's Legio Lysanda Titans, while the Princeps stands.",)
    affects = "all"

    def spirit_result(self, step: Step, titan: Titan) -> str:
        led = self.owns(titan) or (titan.entry.legio == self.owner and self.owners(step.state, titan.side))
        return "wrathful" if led and self.offer(step, titan, f"is {titan.name} Wrathful?") else ""


def _low_failures(spec: RollSpec, case: Case) -> RollSpec:
    return spec.rerolling(case.rule, below=min(3, spec.lowest))


LEGIO = Group(
    "legio-lysanda",
    "Legio Lysanda",
    (
        PatienceBeyondMeasure,
        StillnessOfMind,
        HarrowedByBetrayal,
        personal_trait(
            "lysanda-vanguard-leader",
            "Vanguard Leader",
            'This Titan, and Legio Lysanda Titans that start their move within 3", need no push for Power to '
            "Locomotors.",
            aura(
                3, "the Vanguard Leader", when(owner | of_legio("legio-lysanda"), free_push("locomotors")), itself=True
            ),
        ),
        same_as(Fearless, "serene", "Serene", category="personal-trait"),
        wargear(
            "mantle-of-responsibility",
            "Mantle of Responsibility",
            "Re-roll Command rolls of 1 and 2.",
            change(COMMAND, _low_failures, last=True),
            cost=15,
        ),
    ),
)
