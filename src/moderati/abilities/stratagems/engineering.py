"""Stratagems for the reactor, the shields and repairs."""

from collections.abc import Iterable

from moderati.abilities.rows.actions import bar_orders, restore_shields
from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.clauses import (
    ARMOUR,
    REACTOR,
    REPAIR,
    add,
    change,
    ignore,
    more_dice,
    reroll,
    theirs,
    when,
)
from moderati.abilities.rows.conditions import (
    battle_is,
    critically_damaged,
    in_damage_control,
    noted,
    shielded,
    titan_is,
    unordered,
)
from moderati.abilities.stratagems.base import LOYALIST, TRAITOR
from moderati.abilities.stratagems.rows import (
    ForTheBattle,
    ForTheRound,
    InsteadOfActing,
    Interrupt,
    StratagemRow,
    glance_within,
    stratagem,
)
from moderati.engine.asks import Option
from moderati.engine.roll_specs import SymbolRoll
from moderati.engine.rolls import Band
from moderati.engine.situations import Hits, Push
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Side, opponent
from moderati.engine.tape import BASE_CONTACT
from moderati.engine.units import IGNORES, LOCATIONS, Titan, Unit
from moderati.rules import armour, catastrophe, damage, hits, reactor, repairs, shields
from moderati.rules.log_text import counted


def wear(unit: Unit) -> int:
    """Roughly how many Repair dice it could use."""
    if not isinstance(unit, Titan):
        return 0
    return unit.heat + unit.shields_lost + 2 * (sum(unit.critical.values()) + len(unit.disabled))


def shield_levels(titan: Titan) -> int:
    return len(titan.chassis.void_shields) - 1 - titan.shields_lost


worn = titan_is(wear)


# Repairs.


def _faces_old_enemies(state: State, unit: Unit) -> bool:
    enemies = [each for each in state.units_of(opponent(unit.side)) if isinstance(each, Titan)]
    return any(each.entry.legio in ("legio-mortis", "legio-tempestus") for each in enemies)


class MartianServitorClades(ForTheBattle):
    id, name, needs = "martian-servitor-clades", "Martian Servitor Clades", LOYALIST
    summary = (
        "As Damage Control opens: your Titans have 2 more Repair dice until the next Strategy phase ends, and re-roll "
        "1s against Legio Mortis or Tempestus."
    )
    timing, phases = "any-phase", ("damage-control",)
    clauses = (more_dice(REPAIR, 2), when(battle_is(_faces_old_enemies), reroll(REPAIR, below=2)))

    def phase_opens(self, step: Step) -> None:
        if step.state.phase == "movement":
            self.end(step.state)


UNSTOPPABLE = stratagem(
    ForTheRound,
    "unstoppable",
    "Unstoppable",
    "As Damage Control opens: in this phase Titans have 2 more Repair dice, and +1 on each.",
    when(in_damage_control, more_dice(REPAIR, 2), add(REPAIR, 1)),
    owner="legio-mordaxis",
    timing="any-phase",
    phases=("damage-control",),
)


def _favoured(case: Case) -> bool | None:
    system = case.action.removeprefix("critical:").partition(":")[0]
    if system not in (*LOCATIONS, "weapon"):
        return False
    return None if case.assumed else f"{case.rule.id}/{system}" in case.unit.this_round


class BountyOfMars(ForTheRound):
    id, name, owner = "bounty-of-mars", "Bounty of Mars", "legio-astorum"
    summary = "As Damage Control opens: choose Head, Body, Legs or weapons. Repairing that needs 1 less in this phase."
    timing, phases = "any-phase", ("damage-control",)
    clauses = (when(in_damage_control & Condition(_favoured), change("repair_number", lambda number, _: number - 1)),)

    def resolve(self, step: Step, side: Side, units: list[Unit], unit: Unit | None) -> None:
        titans = [each for each in units if isinstance(each, Titan)]
        broken = {location: sum(each.critical[location] for each in titans) for location in LOCATIONS}
        broken["weapon"] = sum(len(each.disabled) for each in titans)
        options = [Option(each, each.title()) for each in sorted(broken, key=lambda each: -broken[each])]
        system = self.choose(step, side, "which system?", options)
        for each in titans:
            each.this_round[f"{self.id}/{system.id}"] = 1
        step.tell(f"{system.label} repairs need 1 less in this phase.", kind="stratagem")


class EnduranceBeyondLimit(StratagemRow):
    id, name, owner = "endurance-beyond-limit", "Endurance Beyond Limit", "legio-damicium"
    summary = "As Combat opens: each Titan makes a Repair roll with half its Servitor Clades, rounded up."
    timing, phases, only = "any-phase", ("combat",), worn
    clauses = (more_dice(REPAIR, lambda case: -(case.repair.titan.chassis.servitor_clades // 2) if case.repair else 0),)

    def affect(self, step: Step, titan: Titan) -> None:
        repairs.make_repairs(step, titan)


class AethericInfusion(StratagemRow):
    id, name, needs = "aetheric-infusion", "Aetheric Infusion", TRAITOR
    summary = (
        "In any phase, one Titan rolls a D10. On 3+ it makes a Repair roll with 2 more dice. On a 2 it takes D3 "
        "Devastating Hits to the Body, and on a 1 Catastrophic Damage."
    )
    timing, goes_to = "mid-phase", "one"
    clauses = (more_dice(REPAIR, 2),)
    _BANDS = (Band(1, "Catastrophic Damage"), Band(2, "Devastating Hits"), Band(3, "Repairs"))

    def appeal(self, unit: Unit) -> float:
        return wear(unit)

    def affect(self, step: Step, titan: Titan) -> None:
        (face,) = step.dice.roll(titan, self.id, f"{self.name} on {titan.name}", 1, 10, bands=self._BANDS)
        surge = Hits(source=self.name, strength=0)
        if face >= 3:
            repairs.make_repairs(step, titan)
        elif face == 2:
            count = step.dice.total(titan, "hit-count", "Devastating Hits", "D3")
            damage.apply_results(step, titan, "body", [armour.DEVASTATING] * count, surge)
        else:
            catastrophe.doom(step, titan, surge)


class LivingArmour(StratagemRow):
    id, name, needs = "living-armour", "Living Armour", TRAITOR
    summary = (
        "In Strategy: roll a D10 for one damaged location of a Titan. If it reaches the Structure lost there, the "
        "location is whole again. If not, keep this."
    )
    rulings = ("Its Critical Damage is repaired too.",)
    goes_to, only = "one", titan_is(lambda unit: any(unit.structure_lost.values()))

    def appeal(self, unit: Unit) -> float:
        return max(unit.structure_lost.values()) if isinstance(unit, Titan) else 0

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        (titan,) = self.recipients(step, side, unit)
        assert isinstance(titan, Titan)
        lost = titan.structure_lost
        ranked = sorted(LOCATIONS, key=lambda each: -lost[each])
        options = [Option(each, each.title(), f"needs {lost[each]}+") for each in ranked if lost[each]]
        location = self.choose(step, titan, "which location?", options).id
        if not step.dice.reaches(titan, self.id, f"{self.name} works on {lost[location]}+", lost[location], 10):
            return False
        lost[location] = titan.critical[location] = 0
        step.tell(f"{titan.name}'s {location.title()} is whole again.", titan, kind="repair")
        return True


class ForTheRedPlanet(StratagemRow):
    id, name, owner = "for-the-red-planet", "For the Red Planet", "legio-fortidus"
    summary = (
        "As a Titan activates: for this round it ignores the effects of Critical Damage to its Head, Body or Legs."
    )
    timing, goes_to, only = "activation", "it", critically_damaged

    def affect(self, step: Step, titan: Titan) -> None:
        options = [Option(each, each.title()) for each in sorted(LOCATIONS, key=lambda each: -titan.critical[each])]
        location = self.choose(step, titan, "which location?", options)
        for effects in titan.chassis.locations[location.id].critical_effects:
            titan.this_round |= {f"{IGNORES}/{effect}": 1 for effect in effects}
        step.tell(f"{titan.name} ignores the Critical Damage to its {location.label}.", titan, kind="stratagem")

    def round_opens(self, step: Step) -> None:
        for titan in step.state.titans():
            if "vsg-burnout" in titan.critical_effects:
                shields.collapse(titan)


class StrengthAndResolve(ForTheRound):
    id, name, owner = "strength-and-resolve", "Strength and Resolve", "legio-astraman"
    summary = "In place of a Titan's order: this round, Armour rolls against it gain nothing from its damage."
    goes_to, only = "one", unordered
    clauses = (theirs(ignore(ARMOUR, "damage")),)

    def appeal(self, unit: Unit) -> float:
        return max(unit.structure_lost.values()) if isinstance(unit, Titan) else 0

    def affect(self, step: Step, titan: Titan) -> None:
        bar_orders(step, titan)


# The reactor.


class TheMiracleOfMars(StratagemRow):
    id, name = "the-miracle-of-mars", "The Miracle of Mars"
    summary = "As Damage Control opens, one Titan rolls 2D10+5. It loses D3 heat up to 15, D6 up to 24, and all on 25."
    rulings = ("It cools at once, and so before any Reactor Overload.",)
    timing, phases, goes_to, only = "any-phase", ("damage-control",), "one", titan_is(lambda unit: unit.heat)

    def appeal(self, unit: Unit) -> float:
        return unit.heat if isinstance(unit, Titan) else 0

    def affect(self, step: Step, titan: Titan) -> None:
        total = step.dice.total(titan, self.id, self.name, "2D10+5")
        dice = str(titan.heat) if total == 25 else "D6" if total > 15 else "D3"
        reactor.cool(titan, step.dice.total(titan, "cooling", "Heat lost", dice))
        step.tell(f"{titan.name} cools to {titan.heat} heat.", titan, kind="reactor")


class PartialShutdown(StratagemRow):
    id, name = "partial-shutdown", "Partial Shutdown"
    summary = (
        "As Movement opens: one Titan shuts down but keeps its shields. It sheds only 1 heat in Damage Control, and "
        "its reactor can still be pushed."
    )
    timing, phases, goes_to = "any-phase", ("movement",), "one"
    only, affects = titan_is(lambda unit: unit.order != "shutdown"), "all"

    def appeal(self, unit: Unit) -> float:
        return unit.heat if isinstance(unit, Titan) else 0

    def affect(self, step: Step, titan: Titan) -> None:
        titan.order, titan.next_order = "shutdown", ""
        titan.marks[reactor.IDLING] = 1
        step.tell(f"{titan.name} shuts down, and keeps its shields.", titan, kind="order", order="shutdown")

    def phase_opens(self, step: Step) -> None:
        for titan in step.state.titans():
            if titan.order != "shutdown":
                titan.marks.pop(reactor.IDLING, None)


class PowerReserves(ForTheBattle):
    id, name, owner = "power-reserves", "Power Reserves", "legio-crusade"
    summary = "One push of a Titan's reactor counts as a blank, with no roll. Each Titan may use one in a round."
    timing, goes_to, repeatable, only = "push", "it", True, ~noted(f"{id}/used")
    clauses = (change(REACTOR, lambda roll, case: roll.changed(case.rule, dice=0), last=True),)

    def after_push(self, step: Step, push: Push) -> None:
        push.titan.this_round[f"{self.id}/used"] = 1
        self.end_for(push.titan)


def _repeated(roll: SymbolRoll, case: Case) -> SymbolRoll:
    phase = case.state.phase if case.state else ""
    face = case.unit.this_round.get(f"{case.rule.id}/{phase}")
    if face is None or not roll.dice:
        return roll
    return roll.changed(case.rule, faces=(reactor.REACTOR_DIE[face],), dice=0)


class CrusadeReactorSurge(ForTheBattle):
    id, name, owner = "crusade-reactor-surge", "Reactor Surge", "legio-crusade"
    summary = (
        "Before a push: the face that is rolled counts for that Titan's other pushes in this phase, unless it is the "
        "Machine Spirit."
    )
    timing, goes_to = "push", "it"
    clauses = (change(REACTOR, _repeated, last=True),)

    def after_push(self, step: Step, push: Push) -> None:
        titan, key = push.titan, f"{self.id}/{step.state.phase}"
        if self.id in titan.this_round:
            return
        titan.this_round[self.id] = 1
        if push.face != reactor.SPIRIT:
            titan.this_round[key] = reactor.REACTOR_DIE.index(push.face)

    def round_opens(self, step: Step) -> None:
        self.end(step.state)


HARMONY_AND_ORDER = stratagem(
    Interrupt,
    "harmony-and-order",
    "Harmony and Order",
    "When a Titan fails its check to master its Machine Spirit, it passes instead.",
    owner="legio-metalica",
    timing="spirit-stirs",
)


# Shields.


def _spare_heat(titan: Titan) -> int:
    """The most shield levels that heat could buy."""
    room = len(titan.chassis.reactor) - 1 - titan.heat
    return min(titan.shields_lost, room) if titan.shield_save and shields.can_restore(titan) else 0


class ReactorSurge(InsteadOfActing):
    id, name = "reactor-surge", "Reactor Surge"
    summary = "In place of its Combat activation, a Titan whose shields are up restores any levels, for 1 heat each."
    phases, only = ("combat",), titan_is(_spare_heat)

    def affect(self, step: Step, titan: Titan) -> None:
        def safest(levels: int) -> tuple[bool, int]:
            overloads = titan.chassis.reactor[titan.heat + levels] in reactor.OVERLOAD_DIE
            return overloads, levels if overloads else -levels

        ranked = sorted(range(1, _spare_heat(titan) + 1), key=safest)
        levels = int(self.choose(step, titan, "how many?", [Option(str(n), counted(n, "level")) for n in ranked]).id)
        restore_shields(step, titan, levels)
        reactor.add_heat(step, titan, levels, self.name)


class MachineDefiance(StratagemRow):
    id, name, owner = "machine-defiance", "Machine Defiance", "legio-astorum"
    summary = "When a Titan's shields collapse, roll a D6 for each Servitor Clade. Each 5+ restores a level."
    rulings = ("It answers a collapse from failed saves.",)
    timing, goes_to, only = "collapse", "it", titan_is(shields.can_restore)

    def affect(self, step: Step, titan: Titan) -> None:
        bands, count = (Band(1, "Nothing"), Band(5, "A level")), titan.chassis.servitor_clades
        faces = step.dice.roll(titan, self.id, f"{self.name} for {titan.name}", count, bands=bands)
        restore_shields(step, titan, sum(face >= 5 for face in faces))


class StandFirm(ForTheRound):
    id, name, owner = "stand-firm", "Stand Firm", "legio-astraman"
    summary = "In Strategy: this round, Titans that have not moved may merge shields as a squadron does."

    def shield_mates(self, state: State, titan: Titan) -> Iterable[tuple[Titan, float]]:
        still = [each for each in state.titans(titan.side) if self.owned_by(each) and "moved" not in each.this_round]
        return [(each, BASE_CONTACT) for each in still if each is not titan and titan in still]


class Discharge(StratagemRow):
    """A Titan spends its shields on those of its neighbours."""

    only = shielded

    def _neighbours(self, step: Step, titan: Unit) -> list[Titan]:
        return [each for each in step.state.titans() if each is not titan and each.shield_save]

    def nearby(self, step: Step, units: list[Unit], unit: Unit | None) -> list[Unit]:
        return [each for each in units if glance_within(step, 3, each.id, self._neighbours(step, each))]

    def affect(self, step: Step, titan: Titan) -> None:
        count = shield_levels(titan)
        for victim in step.tape.within(3, titan.id, self._neighbours(step, titan)):
            hits.suffer(step, victim, Hits(source=self.name, count=count, strength=4, traits={"shieldbane": 1}))
        shields.collapse(titan)
        step.tell(f"{titan.name}'s shields collapse.", titan, kind="shields", outcome="collapsed")


class EmpDischarge(Discharge):
    id, name, needs = "emp-discharge", "EMP Discharge", LOYALIST
    summary = (
        "In Movement or Combat: one Titan's shields collapse. Each shielded Titan within 3\" takes an S4 Shieldbane "
        "hit for each level that it had left."
    )
    rulings = ('Shields stop those hits even within 2".',)
    timing, phases, goes_to = "mid-phase", ("movement", "combat"), "one"


class ElectromagneticOverload(InsteadOfActing, Discharge):
    id, name, owner = "electromagnetic-overload", "Electromagnetic Overload", "legio-crusade"
    summary = (
        "In place of its Combat activation, a Titan loses its shields and takes a Critical Hit to the Body. Each Titan "
        'within 3" makes a Shieldbane save for each level that it had left.'
    )
    phases = ("combat",)

    def affect(self, step: Step, titan: Titan) -> None:
        super().affect(step, titan)
        hits.critical_hit(step, titan, self.name, "body")


CARDS = (
    TheMiracleOfMars,
    PartialShutdown,
    ReactorSurge,
    MartianServitorClades,
    EmpDischarge,
    AethericInfusion,
    LivingArmour,
    UNSTOPPABLE,
    BountyOfMars,
    EnduranceBeyondLimit,
    ForTheRedPlanet,
    StrengthAndResolve,
    PowerReserves,
    CrusadeReactorSurge,
    HARMONY_AND_ORDER,
    MachineDefiance,
    StandFirm,
    ElectromagneticOverload,
)
