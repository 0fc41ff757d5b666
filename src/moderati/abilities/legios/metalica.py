"""Legio Metalica."""

from collections.abc import Iterable

from moderati.abilities.base import ONCE_A_ROUND, Limit
from moderati.abilities.rows.case import Case
from moderati.abilities.rows.categories import LegioTrait, PersonalTrait, Wargear
from moderati.abilities.rows.choices import pick_unit
from moderati.abilities.rows.clauses import ARMOUR, change, theirs
from moderati.abilities.rows.recurring import OwnObjective
from moderati.abilities.rows.rule import Group, wargear
from moderati.engine.asks import Option
from moderati.engine.dice import title
from moderati.engine.roll_specs import RollSpec
from moderati.engine.situations import Attack, CommandCheck
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import SIDES, opponent
from moderati.engine.units import Banner, Titan, Unit
from moderati.rules import activation, banners, command, groups, orders, reactor
from moderati.rules.prizes import Occupy, Prize


class VictoriesBeyondMeasure(LegioTrait):
    id, name = "victories-beyond-measure", "Victories Beyond Measure"
    summary = (
        "Once a round, a second Titan may activate straight after the first, and then gains 2 heat. Neither "
        "may be in a squadron."
    )
    rulings = ("It is used in Movement, Damage Control or Combat, and not while orders are issued.",)
    limit, sheet, also_on = Limit(per="round", shared=True), "attack", ("move", "repair")

    def available(self, unit: Unit, state: State) -> bool:
        return self.unspent(unit, state) and not groups.mates(state, unit)

    def after_activation(self, step: Step, unit: Unit) -> None:
        state = step.state
        if not (isinstance(unit, Titan) and self.available(unit, state)) or activation.is_ending(state):
            return
        if state.free_play:  # no turn order is kept, so the players only say which Titan went second
            if self.offer(step, unit, f"did {unit.name} follow straight on from another Titan?", pays=False):
                reactor.add_heat(step, unit, 2, self.name)
            return
        ready = [each for each in state.titans(unit.side) if self.owns(each) and activation.may_activate(state, each)]
        ready = sorted([each for each in ready if not groups.mates(state, each)], key=lambda each: each.heat)
        pays = bool(ready) and state.phase == "combat" and not ready[0].heat and "fired" in unit.this_round
        pays = pays and bool(activation.ready(state, opponent(unit.side)))
        if second := pick_unit(step, self, unit, "which Titan activates at once?", ready, pays=pays):
            causes, step.causes = step.causes, []
            activation.activate(step, second)
            step.causes = causes
            reactor.add_heat(step, second, 2, self.name)


class DiligentCommander(PersonalTrait):
    id, name = "diligent-commander", "Diligent Commander"
    summary = (
        'As Strategy ends, a Legio Metalica Titan within 6" may make a Command check to take any order in place of '
        "the one that it has, unless that is Emergency Repairs."
    )
    limit = ONCE_A_ROUND

    def phase_opens(self, step: Step) -> None:
        state = step.state
        for princeps in self.owners(state) if state.phase == "movement" else ():
            others = [
                each for each in state.titans(princeps.side) if each is not princeps and each.entry.legio == self.owner
            ]
            titans = [princeps, *step.tape.within(6, princeps.id, others)]
            titans = [each for each in titans if each.order not in ("emergency-repairs", "shutdown")]
            hurt = [
                each for each in titans if not each.order and isinstance(each, Titan) and any(each.critical.values())
            ]
            titans.sort(key=lambda each: each not in hurt)
            titan = pick_unit(step, self, princeps, "try for a new order for which Titan?", titans, pays=bool(hurt))
            if titan and command.check(step, CommandCheck(titan, "order")):
                options = [Option(each, title(each)) for each in orders.open_orders(state, step.hooks, titan)]
                keep, prompt = Option("keep", "No new order"), f"Which order does {titan.name} take?"
                advice = "".join(each.id for each in options if each.id == "emergency-repairs")
                if (
                    chosen := step.players.choose(titan, "new-order", prompt, options, decline=keep, advice=advice)
                ) is not keep:
                    orders.give(step, titan, chosen.id)


class GodlikeBenevolence(PersonalTrait):
    id, name = "godlike-benevolence", "Godlike Benevolence"
    summary = "In each End phase, a Command check by this Princeps rallies one Shaken Banner."

    def end_phase(self, step: Step) -> None:
        for princeps in self.owners(step.state):
            shaken = [each for each in step.state.fielded(princeps.side) if isinstance(each, Banner) and each.shaken]
            banner = pick_unit(step, self, princeps, "rally which Banner?", shaken)
            if banner and command.check(step, CommandCheck(princeps, self.name)):
                banner.shaken = False
                step.tell(f"{banner.name} is no longer Shaken.", banner, kind="repair")


class ParagonOfConquest(OwnObjective):
    id, name = "paragon-of-conquest", "Paragon of Conquest"
    summary = "With no other Tertiary Objective: 5 VP if this Titan ends in the enemy's deployment zone."

    def met(self, step: Step, princeps: Unit) -> bool:
        return princeps.fielded and bool(step.tape.inside(step.tape.zone(opponent(princeps.side)), [princeps]))

    def prizes(self, state: State) -> Iterable[Prize]:
        zones = [(side, state.table.zones.get(opponent(side))) for side in SIDES if self.owners(state, side)]
        return [Occupy(zone, lambda _, unit: self.vp * self.owned_by(unit), side) for side, zone in zones if zone]


class AuditoryBarrage(Wargear):
    id, name, cost = "auditory-barrage", "Auditory Barrage", 10
    summary = (
        'When the Titan fires a gun, enemy Banners within 8" are Shaken unless they pass a Command check; '
        "each tests once a round."
    )

    def after_attack(self, step: Step, attack: Attack) -> None:
        titan = attack.attacker
        if "melee" in attack.weapon.traits or not isinstance(titan, Titan):
            return
        steady = [
            each for each in step.state.fielded(opponent(titan.side)) if isinstance(each, Banner) and not each.shaken
        ]
        for banner in step.tape.within(8, titan.id, [each for each in steady if self.id not in each.this_round]):
            banner.this_round[self.id] = 1
            banners.steel_nerve(step, banner)


def _blunted(spec: RollSpec, case: Case) -> RollSpec:
    return spec.changed(case.rule, sides=6, extra=min(spec.extra, 1))


LEGIO = Group(
    "legio-metalica",
    "Legio Metalica",
    (
        VictoriesBeyondMeasure,
        DiligentCommander,
        GodlikeBenevolence,
        ParagonOfConquest,
        AuditoryBarrage,
        wargear(
            "bastion-armor",
            "Bastion Armor",
            "Against this Titan, Fusion weapons roll a D6 for Armour, and Rending adds 1 in place of D3.",
            theirs(change(ARMOUR, _blunted)),
            cost=15,
        ),
    ),
)
