"""Knightly Qualities that bear on setting up and moving."""

from moderati.abilities.base import ONCE_A_BATTLE, weapons_of
from moderati.abilities.households.quality import (
    WHILE_ALIVE,
    LanceQuality,
    Quality,
    lance_quality,
    quality,
    special,
    unchecked,
)
from moderati.abilities.rows.case import Case
from moderati.abilities.rows.clauses import COMMAND, change, no_order, skill, speed, when
from moderati.abilities.rows.conditions import noted, on_order, unit_is
from moderati.abilities.rows.options import switch
from moderati.armoury.profiles import WADES
from moderati.engine.questions import Travel
from moderati.engine.roll_specs import RollSpec
from moderati.engine.situations import Hits
from moderati.engine.step import Step
from moderati.engine.table import Side, opponent
from moderati.engine.units import Unit
from moderati.rules import deployment, groups, hits, movement
from moderati.rules.attack_profile import BALLISTIC_SKILL
from moderati.rules.guns import is_melee

# Before the first round.


class Stoneblind(Quality):
    id, name = "stoneblind", "Stoneblind"
    summary = "You may re-roll your die in the roll-off for control of the battlefield."
    rulings = ("It is offered once, when you have not won the roll.",)
    limit = ONCE_A_BATTLE

    def after_control_roll(self, step: Step, rolls: dict[Side, int]) -> None:
        for unit in filter(self.owned_by, step.state.units.values()):
            own, theirs = rolls[unit.side], rolls[opponent(unit.side)]
            if own <= theirs and self.offer(step, unit, f"re-roll your {own}, against {theirs}?", pays=own < theirs):
                rolls[unit.side] = step.dice.roll(unit.side, "control", f"{self.name}: roll again", sides=10)[0]


class Redeploying(LanceQuality):
    def redeploy(self, step: Step) -> None:
        for lance in groups.grouped(self.owners(step.state)):
            if self.offer(step, lance[0], "deploy the Seneschal's Lance again?"):
                deployment.redeploy(step, *lance)


class IndecipherableCommander(Redeploying):
    id, name = "indecipherable-commander", "Indecipherable Commander"
    summary = "Once both forces are deployed, the Seneschal's Lance may be deployed again."

    def after_deployment(self, step: Step) -> None:
        self.redeploy(step)


class FromTheShadows(Redeploying):
    id, name = "from-the-shadows", "From the Shadows"
    summary = "As round 1 opens, the Seneschal's Lance may be deployed again."

    def round_opens(self, step: Step) -> None:
        if step.state.round == 1:
            self.redeploy(step)


class VanguardLeader(LanceQuality):
    id, name = "coldshroud-vanguard-leader", "Vanguard Leader"
    summary = "Once both forces are deployed, each Banner of the Seneschal's Lance may move 6\", out of its zone too."

    def after_deployment(self, step: Step) -> None:
        for lance in groups.grouped(self.owners(step.state)):
            if self.offer(step, lance[0], "move the Seneschal's Lance up to 6\"?"):
                for unit in lance:
                    unit.this_round[step.state.phase] = 1  # those that follow must stay near it
                    movement.walk(step, unit, movement.Allowance(6, 0, None, ()), free=True)
                    step.settle()


# Speed.

LIGHTNING_ASSAULT = lance_quality(
    "caesarean-lightning-assault",
    "Lightning Assault",
    "On Charge orders, a Banner of the Seneschal's Lance has 2\" more Speed.",
    when(on_order("charge"), speed(2)),
)
MASTER_OF_WAR = lance_quality(
    "master-of-war",
    "Master of War",
    'Valorous Charge gives the Seneschal\'s Lance 4" of Speed, in place of 2".',
    when(noted("valorous-charge/on/movement") & ~noted("combat"), speed(2)),
    needs=("questoris-imperialis",),
)


class PridefulHunter(LanceQuality):
    id, name = "prideful-hunter", "Prideful Hunter"
    summary = (
        "The Seneschal's Lance takes Charge orders with no check, and has D3\" more Speed on them. It cannot take "
        "First Fire."
    )
    rulings = (WHILE_ALIVE, "Each Banner rolls as it activates.")
    clauses = (
        unchecked("charge"),
        no_order("first-fire"),
        change("stride", lambda usual, case: usual._replace(speed=usual.speed + case.unit.this_round.get("spur", 0))),
    )

    def on_activation(self, step: Step, unit: Unit) -> None:
        if (step.state.phase, unit.order) == ("movement", "charge"):
            more = unit.this_round["spur"] = step.dice.total(unit, self.id, f"{self.name}: more Speed", "D3")
            step.tell(f'{self.name}: {unit.name} has {more}" more Speed.', unit, kind="ability")


def _maddened(spec: RollSpec, case: Case) -> RollSpec:
    return spec if spec.fixed else spec.changed(case.rule, base=min(spec.base + 4, 10))


def _mostly_melee(unit: Unit) -> bool:
    arms = [is_melee(weapon) for weapon in weapons_of(unit.entry) if weapon.mount == "arm"]
    return 2 * sum(arms) > len(arms)


BATTLE_MADNESS = quality(
    "battle-madness",
    "Battle Madness",
    "From any Strategy phase on, the Seneschal's Banner may have 3\" more Speed, for 1 worse Ballistic Skill and 4 "
    "worse Command (10+ at worst).",
    switch(
        "orders",
        speed(3),
        skill(BALLISTIC_SKILL, -1),
        change(COMMAND, _maddened),
        pays=unit_is(_mostly_melee),
        lasts="battle",
    ),
    limit=ONCE_A_BATTLE,
    needs=("questoris-traitoris",),
)

# Where a Lance may go.

INDEPENDENT_WARRIORS = lance_quality(
    "independent-warriors",
    "Independent Warriors",
    "The Seneschal's Lance need not keep Lance coherency. A Banner that is out of it cannot share an order check.",
    special(groups.ROAMS),
)


class KushVeteran(LanceQuality):
    id, name = "kush-veteran", "Kush Veteran"
    summary = "To the Seneschal's Lance, Deadly terrain is only Dangerous: a Strength 3 hit for each inch in it."
    rulings = ("The inches are those of the Knight that goes farthest in it, and there are no saves.",)
    clauses = (special(WADES),)

    def after_move(self, step: Step, unit: Unit, travel: Travel, forced: bool) -> None:
        inches = travel.hazards.get("deadly", 0)
        hits.suffer(step, unit, Hits(source="Deadly terrain", count=inches, strength=3, ion_saves=False))
