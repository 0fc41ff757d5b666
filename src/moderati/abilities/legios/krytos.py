"""Legio Krytos."""

from collections.abc import Sequence
from dataclasses import replace

from moderati.abilities.base import ONCE_A_BATTLE, ONCE_A_ROUND
from moderati.abilities.rows.categories import PersonalTrait, UnitRule
from moderati.abilities.rows.clauses import strength, when, with_traits
from moderati.abilities.rows.conditions import attack_is, chassis
from moderati.abilities.rows.options import mode
from moderati.abilities.rows.recurring import Undaunted
from moderati.abilities.rows.rule import Group, legio_trait, same_as, wargear
from moderati.abilities.rows.weapons import apocalypse_launcher
from moderati.armoury.list_rules import ListRule, Swap
from moderati.armoury.profiles import Weapon
from moderati.engine.questions import Travel
from moderati.engine.situations import Attack, Hits, Push
from moderati.engine.step import Step
from moderati.engine.table import opponent
from moderati.engine.units import Fixture, Titan, Unit
from moderati.rules import combat, movement, reactor
from moderati.rules.armour import CRITICAL
from moderati.rules.guns import guns_of


class PathOfIron(PersonalTrait):
    id, name = "path-of-iron", "Path of Iron"
    summary = (
        "Once in its move the Titan may stop, Smash a smaller enemy, and go on. It may then walk through models of "
        "Scale 3 or less."
    )
    rulings = (
        "End the move beside the enemy. After the Smash, the Titan goes on with the inches and turns that it has left.",
        "On Charge, only the inches before the Smash earn extra dice.",
    )
    sheet, limit = "move", ONCE_A_ROUND

    def after_push(self, step: Step, push: Push) -> None:
        push.titan.this_round[f"{self.id}/{push.purpose}"] = 1

    def after_move(self, step: Step, unit: Unit, travel: Travel, forced: bool) -> None:
        state = step.state
        if forced or state.phase != "movement" or step.active != unit.id:
            return
        smaller = [each for each in state.fielded(opponent(unit.side)) if each.scale < unit.scale]
        near = step.tape.within(1, unit.id, smaller) if state.table.on_screen else smaller
        if not (near and self.offer(step, unit, "Smash in passing?")):
            return
        combat.attack_once(step, unit, guns_of(unit)[-1:], f"{self.name}: whom does {unit.name} Smash?", near)
        if state.table.on_screen and combat.can_act(unit):
            self._go_on(step, unit, travel)

    def _go_on(self, step: Step, unit: Unit, travel: Travel) -> None:
        boost = movement.Boost(*[f"{self.id}/{each}" in unit.this_round for each in movement.Boost._fields])
        whole = movement.allowance(unit, step.hooks, step.state.tables, boost)
        speed = int(min(whole.speed, whole.most_inches or whole.speed) - travel.inches)
        turns = whole.turns - travel.turns if movement.may_turn(step, unit) and unit.order != "charge" else 0
        movement.walk(step, unit, whole._replace(speed=max(speed, 0), turns=max(turns, 0), through=3))


class WorldBane(PersonalTrait):
    id, name = "world-bane", "World Bane"
    summary = (
        "Blocking terrain that this Titan destroys becomes Dangerous. Without Destroying Terrain, a Princeps "
        "who rolls this picks another trait."
    )
    only_with = "destroying-terrain"

    def after_hits(self, step: Step, target: Unit | Fixture, hits: Hits) -> None:
        if (piece := step.state.table.piece(target.id)) and piece.kind == "difficult":
            step.tape.change_terrain(piece.id, kind="dangerous")
            step.tell(f"{self.name}: {piece.name} is Dangerous terrain.", hits.by, kind="terrain")


class FuelledByRage(UnitRule):
    id, name = "fuelled-by-rage", "Fuelled by Rage"
    summary = "Maximal Fire adds no heat. The first Critical Hit on the Titan clears all of its heat."
    limit = ONCE_A_BATTLE

    def cools_maximal_fire(self, attack: Attack) -> bool:
        return True

    def after_results(self, step: Step, titan: Titan, location: str, results: Sequence[int], hits: Hits) -> None:
        if CRITICAL in results and titan.fielded and self.unspent(titan, step.state):
            self.spend(titan, step.state)
            reactor.cool(titan, titan.heat)
            step.tell(f"{self.name}: {titan.name}'s reactor is cold again.", titan, kind="reactor")


def _earthbreakers(weapon: Weapon) -> Weapon:
    return replace(with_traits(weapon, quake=1), dice=4 if "paired" in weapon.traits else 2)


_at_terrain = attack_is(lambda attack: attack.state and attack.state.table.piece(attack.target.id))


LEGIO = Group(
    "legio-krytos",
    "Legio Krytos",
    (
        legio_trait(
            "doom-of-worlds",
            "Doom of Worlds",
            "A Warlord may replace a mandatory Reaver in an Axiom or Myrmidon, and a Warbringer a mandatory "
            "Warhound in a Regia (whose Courtiers may merge shields with it) or Precept. A Fortis may swap a "
            "Reaver for one of each.",
            in_lists=ListRule(
                swaps=(
                    Swap(("warlord",), ("reaver",), maniples=("axiom", "myrmidon")),
                    Swap(("warbringer",), ("warhound",), maniples=("regia", "precept")),
                    Swap(("warlord",), ("reaver",), maniples=("fortis",), most=1),
                    Swap(("warbringer",), ("reaver",), maniples=("fortis",), most=1),
                )
            ),
        ),
        same_as(Undaunted, "godlike-contempt", "Godlike Contempt"),
        PathOfIron,
        WorldBane,
        wargear(
            "earthbreaker-missiles",
            "Earthbreaker Missiles",
            "The launcher may fire with Quake and fewer dice: 4 on a Warlord, 2 on a Reaver. Those have +5 "
            "Strength against terrain.",
            mode(when(_at_terrain, strength(5)), weapon=_earthbreakers),
            cost=15,
            fits=apocalypse_launcher,
            takes=chassis("warlord", "reaver"),
            price=lambda entry, _: 25 if entry.chassis.id == "warlord" else 15,
        ),
        FuelledByRage,
    ),
)
