"""The special rules of chassis."""

from collections.abc import Iterable
from dataclasses import replace

from moderati.abilities.base import WHOLE, ArmyRule, Entry
from moderati.abilities.general.ambushes import Stalker
from moderati.abilities.princeps import give_trait
from moderati.abilities.rows.categories import UnitRule
from moderati.abilities.rows.clauses import (
    COMMAND,
    HIT,
    add,
    aura,
    refit_chassis,
    refit_weapon,
    reroll,
    skill,
    when,
    with_traits,
)
from moderati.abilities.rows.conditions import ORDER, other, scale, unit_is
from moderati.abilities.rows.reactions import Resistance
from moderati.abilities.rows.rule import unit_rule
from moderati.abilities.rows.weapons import with_trait
from moderati.armoury import catalogue
from moderati.armoury.force import BannerEntry
from moderati.armoury.profiles import AutoAttack, IonShields
from moderati.engine.asks import Option
from moderati.engine.questions import Aura
from moderati.engine.roll_specs import RollSpec
from moderati.engine.rolls import Band
from moderati.engine.situations import CommandCheck, Impact
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.units import Banner, Fixture, Titan, Unit
from moderati.rules.attack_profile import BALLISTIC_SKILL
from moderati.rules.log_text import counted

_NO_WARBREAKER = "This is the Warbreaker's, which the armoury lacks. It works on any Titan that is given it."


def mend(step: Step, banner: Banner, rule: ArmyRule, need: int = 6) -> None:
    """Each Knight that rolls `need` wins back a Structure point for the Banner."""
    if not banner.structure_lost:
        return
    prompt, bands = f"{rule.name}: a D6 for each Knight of {banner.name}", (Band(1, "Nothing"), Band(need, "Mends"))
    faces = step.dice.roll(banner, "mend", prompt, len(banner.standing), bands=bands)
    mended = min(sum(face >= need for face in faces), banner.structure_lost)
    banner.structure_lost -= mended
    text = f"{rule.name}: {banner.name} regains {counted(mended, 'Structure point')}."
    step.tell(text, banner, kind="ability", amount=mended)


class BlessedAutosimulacra(UnitRule):
    id, name = "blessed-autosimulacra", "Blessed Autosimulacra"
    summary = "In Damage Control, roll a D6 for each Knight. Each 6 restores a Structure point, but never a Knight."

    def phase_opens(self, step: Step) -> None:
        for banner in self.owners(step.state) if step.state.phase == "damage-control" else ():
            if isinstance(banner, Banner):
                mend(step, banner, self, 6 - ("consecrated-autosimulacra" in banner.entry.rules))


class ConstructShields(UnitRule):
    id, name = "construct-shields", "Construct Shields"
    summary = (
        "The Banner's ion save is the same against any Strength: 3+ for Serperos, 4+ for others. It is lost for good "
        "after as many failures as the Banner had Stalkers."
    )
    reads = ("marks",)

    def refit(self, entry: Entry) -> Entry:
        if not isinstance(entry, BannerEntry):
            return entry
        save = catalogue.banner_sheet(entry.chassis.id).construct_shield or 4
        return replace(
            entry, chassis=replace(entry.chassis, ion_shields=(IonShields(min_models=1, saves=(save,) * 5),))
        )

    def saves_left(self, banner: Banner) -> int:
        return max(len(banner.models) - banner.marks.get(self.id, 0), 0)

    def save_roll(self, impact: Impact, roll: RollSpec) -> RollSpec:
        gone = isinstance(impact.target, Banner) and not self.saves_left(impact.target)
        return roll.needing(roll.sides + 1, self) if gone else roll

    def after_roll(self, step: Step, unit: Unit, topic: str, faces: list[int], need: int) -> None:
        if topic != "save" or not isinstance(unit, Banner):
            return
        failed, left = sum(face < need for face in faces), self.saves_left(unit)
        if step.inferred and failed < left:  # a sheet shows the damage, and not the failures that did none
            options = [Option(str(n), f"{n}{' or more' * (n == left)}") for n in range(failed, left + 1)]
            failed = int(step.players.choose(unit, "failed-saves", f"How many saves did {unit.name} fail?", options).id)
        if failed:
            unit.marks[self.id] = unit.marks.get(self.id, 0) + failed
            step.tell(f"{unit.name} has {counted(self.saves_left(unit), 'shield level')} left.", unit, kind="ability")


class NetworkedAnima(UnitRule):
    id, name = "networked-anima", "Networked Anima"
    summary = 'The Banner may use the Command of a friend within 6" that has this rule.'

    def auras(self, state: State, occasion: str, unit: Unit | Fixture) -> Iterable[Aura]:
        if occasion != "command" or not self.owns(unit):
            return
        friends = self.owners(state, unit.side)
        for command in sorted(
            {each.chassis.command for each in friends if each.chassis.command < unit.chassis.command}
        ):
            sources = tuple(each.id for each in friends if each.chassis.command == command)
            yield Aura(f"{self.id}/{command}", f'within 6" of Stalkers with Command {command}+', sources, 6)

    def command_roll(self, check: CommandCheck, roll: RollSpec) -> RollSpec:
        lent = [command for command in range(roll.base) if f"{self.id}/{command}" in check.tags]
        return roll.changed(self, base=lent[0]) if lent and not roll.fixed else roll


class Grandmaster(UnitRule):
    id, name = "grandmaster", "Grandmaster"
    summary = (
        'The Titan has a Personal Trait, and +2 on checks for its orders. Friends within 8" have +1 on Command checks.'
    )
    rulings = (_NO_WARBREAKER,)
    clauses = (when(ORDER, add(COMMAND, 2)), aura(8, "the Grandmaster", add(COMMAND, 1)))

    def muster(self, step: Step) -> None:
        for unit in step.state.units.values():
            if isinstance(unit, Titan) and self.owned_by(unit) and not unit.trait:
                give_trait(step, unit)


class Inexorable(Resistance):
    id, name, category = "inexorable", "Inexorable", "unit-rule"
    summary = (
        "Difficult terrain and Quake do not slow the Titan, and Concussive does not move it. Impale moves it only in a "
        "Coordinated Strike by three or more."
    )
    rulings = (_NO_WARBREAKER,)
    spared, unenforced, sheet = ("quake", "concussive"), "its effect on Difficult terrain and Impale", "move"


_HEAVY_ARDEX = AutoAttack(
    id="warbreaker-ardex-defensor-cannon",
    name="Ardex Defensor Cannon",
    range=6,
    hits="3D3",
    strength=5,
    arcs=("front", "rear"),
)
# An odds query shows no order, and is taken to have none.
_braced = unit_is(lambda unit: unit.order in ("first-fire", "split-fire"), "order")

# These only describe: the core rules apply them, from the armoury's figures.
_OF_THE_CORE = (
    unit_rule(
        "acastus-twin-autocannon",
        "Acastus Twin Autocannon",
        'As the Banner activates in Combat, each Knight with one deals a Strength 4 hit to an enemy within 6".',
    ),
    unit_rule("agile", "Agile", "Difficult and Dangerous terrain neither slow nor harm the Banner."),
    unit_rule(
        "ardex-defensor-cannon",
        "Ardex Defensor Cannon",
        'As the Titan activates in Combat, every enemy within 6" to its front or rear takes D3 Strength 5 hits.',
    ),
    unit_rule(
        "graviton-gun",
        "Graviton Gun",
        'As the Banner activates in Combat, each Knight with one hits an enemy within 3": Strength 3, Concussive.',
        cost=10,
    ),
    unit_rule(
        "meltagun",
        "Meltagun",
        'As the Banner activates in Combat, each Knight with one deals a Strength 8 hit to an enemy within 3".',
        cost=15,
    ),
    unit_rule(
        "phased-plasma-fusil",
        "Phased Plasma-Fusil",
        'As the Banner activates in Combat, each Knight with one deals two Strength 4 hits to an enemy within 3".',
        cost=10,
    ),
    unit_rule("princeps-seniores", "Princeps Seniores", "+2 on the Titan's checks for orders."),
)

RULES: tuple[type[ArmyRule], ...] = (
    *_OF_THE_CORE,
    unit_rule(
        "acastus-knight-artillery",
        "Acastus Knight Artillery",
        "On First Fire or Split Fire, the Banner's Ballistic Skill is 3+.",
        when(_braced, skill(BALLISTIC_SKILL, 1)),
    ),
    BlessedAutosimulacra,
    ConstructShields,
    Grandmaster,
    unit_rule(
        "independent-fire",
        "Independent Fire",
        "The Warbreaker's side turrets need no Split Fire to take their own targets. The armoury has no such turrets.",
        unenforced=WHOLE,
        sheet="attack",
    ),
    Inexorable,
    unit_rule(
        "macro-extinction-protocols",
        "Macro-Extinction Protocols",
        "Re-roll Hit rolls of 1 against a target of Scale 7 or more.",
        when(other(scale(least=7)), reroll(HIT, below=2)),
    ),
    unit_rule(
        "mortar",
        "Mortar",
        "This Carapace weapon may fire at smaller targets within the Titan's Scale in inches.",
        refit_weapon(lambda weapon: with_traits(weapon, "carapace")),
        fits=with_trait("carapace"),
        ruling=_NO_WARBREAKER,
    ),
    NetworkedAnima,
    Stalker,
    unit_rule(
        "super-auxiliary-titan",
        "Super Auxiliary Titan",
        "A force may have one Warbreaker, besides its Auxiliary Titans. The armoury lacks that Titan.",
        unenforced=WHOLE,
    ),
    unit_rule(
        _HEAVY_ARDEX.id,
        _HEAVY_ARDEX.name,
        'As the Titan activates in Combat, every enemy within 6" to its front or rear takes 3D3 Strength 5 hits.',
        refit_chassis(lambda own: replace(own, built_in=(_HEAVY_ARDEX,))),
        ruling=_NO_WARBREAKER,
    ),
)
