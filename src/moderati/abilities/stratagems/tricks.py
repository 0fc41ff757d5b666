"""Stratagems that hide a unit, or upset the enemy's plans."""

from dataclasses import replace

from moderati.abilities.base import WHOLE, Ability
from moderati.abilities.rows.case import ALWAYS, Case
from moderati.abilities.rows.clauses import COVER, HIT, change, theirs
from moderati.abilities.stratagems.base import OUTCOME, TRAITOR, ByHand, Stratagem
from moderati.abilities.stratagems.rows import DONE, ForTheRound, stratagem
from moderati.armoury import catalogue
from moderati.armoury.profiles import Weapon
from moderati.engine.asks import Option
from moderati.engine.dice import title
from moderati.engine.effects import Party
from moderati.engine.roll_specs import RollSpec
from moderati.engine.situations import Attack
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Side, opponent
from moderati.engine.units import Titan, Unit
from moderati.rules import orders


class BlindBarrage(Stratagem):
    id = "blind-barrage"
    name = "Blind Barrage"
    summary = "In Strategy: for this round, attacks by or on one unit are at -2 to hit."
    reads = (f"this_round.{id}",)

    def playable(self, step: Step, side: Side, unit: Unit | None) -> bool:
        return bool(step.state.fielded())

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        unit = step.players.choose_unit(
            side, self.id, f"{self.name}: which unit is wrapped in smoke?", step.state.fielded()
        )
        unit.this_round[self.id] = 1
        step.tell(f"Attacks by and on {unit.name} are at -2 to hit this round.", unit, kind="stratagem")
        return True

    def applies_to(self, unit: Party, other: Party = None, weapon: Weapon | None = None) -> bool:
        return any(isinstance(each, Unit) and self.id in each.this_round for each in (unit, other))

    def hit_modifier(self, attack: Attack) -> int:
        return -2 if self.applies_to(attack.attacker, attack.target) else 0


class Sabotage(Stratagem):
    id = "sabotage"
    name = "Sabotage"
    summary = "As any phase opens: an enemy that is not shut down loses its order, and takes the Order die's."
    timing = "any-phase"

    def _victims(self, step: Step, side: Side) -> list[Unit]:
        return [unit for unit in step.state.fielded(opponent(side)) if unit.order != "shutdown"]

    def playable(self, step: Step, side: Side, unit: Unit | None) -> bool:
        return bool(self._victims(step, side))

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        unit = step.players.choose_unit(side, self.id, f"{self.name}: against which unit?", self._victims(step, side))
        order = step.dice.one_of(side, "order-die", "Order die", orders.ORDER_DIE, [title(o) for o in orders.ORDER_DIE])
        unit.order = ""
        if order in orders.legal_orders(unit):
            orders.give(step, unit, order)
        else:
            step.tell(f"{unit.name} cannot take {title(order)}, and is left with no order.", unit, kind="order")
        return True


def _deepen_cover(roll: RollSpec, case: Case) -> RollSpec:
    return roll.plus(-any(each.source in COVER for each in roll.modifiers), case.rule)


AUSPEX_BAFFLERS = stratagem(
    ForTheRound,
    "auspex-bafflers",
    "Auspex Bafflers",
    "In Strategy: for this round, attacks on one of your units have a further -1 to hit if it is obscured.",
    theirs(change(HIT, _deepen_cover)),
    goes_to="one",
    among=ALWAYS,
)


class Strategiser(Stratagem):
    id, name, owner = "strategiser", "Strategiser", "legio-oberon"
    summary = "When the enemy plays a Stratagem that costs 2 points or less, it is discarded with no effect."
    rulings = ("It cannot cancel what is placed or shown before deployment, or what scores as the battle ends.",)
    timing = "enemy-stratagem"

    @classmethod
    def can_cancel(cls, card: Stratagem, cost: int) -> bool:
        return cost <= 2 and card.timing not in ("deployment", "scoring")

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        step.scratch[OUTCOME] = DONE
        return True


class ManipleOfOne(ForTheRound):
    id, name, owner = "maniple-of-one", "Maniple of One", "legio-atarus"
    summary = "In Strategy: for this round one Titan leaves its maniple, and has the trait of any maniple you choose."
    rulings = (
        "The catalogue offers it to Legio Astraman, which we take for a slip.",
        "The Titan is that maniple's only member. What a trait does to a list or a profile is not gained.",
    )
    goes_to = "one"

    def affect(self, step: Step, titan: Titan) -> None:
        rules, entry = step.rulebook.effects.values(), titan.entry
        traits = [each for each in rules if issubclass(each, Ability) and each.category == "maniple-trait"]
        names = {each.owner: catalogue.maniple(each.owner).name for each in traits}
        options = {each.owner: Option(each.owner, names[each.owner], each.summary) for each in traits}
        maniple = self.choose(step, titan, "which maniple's trait?", list(options.values())).id
        gained = [each.id for each in traits if each.owner == maniple]
        kept = [rule for rule in entry.rules if rule not in [each.id for each in traits]]
        step.state.notes[f"{self.id}/{titan.id}"] = (entry.maniple, str(entry.maniple_number), *entry.rules)
        titan.entry = replace(entry, maniple=maniple, maniple_number=-1, rules=(*kept, *gained))
        for rule in gained:
            step.bring_into_play(rule)
        step.tell(f"{titan.name} has the trait of the {names[maniple]} this round.", titan, kind="stratagem")

    def end(self, state: State) -> None:
        for unit in state.units.values():
            if before := state.notes.pop(f"{self.id}/{unit.id}", None):
                unit.entry = replace(unit.entry, maniple=before[0], maniple_number=int(before[1]), rules=before[2:])
        super().end(state)


class WarOfFates(ByHand):
    id, name, needs = "war-of-fates", "War of Fates", TRAITOR
    summary = (
        "In Strategy: roll a D10 before each of this round's Movement, Damage Control and Combat phases. If it is odd, "
        "the top face of every D6 and D10 counts as 1 in that phase. If even, a 1 counts as the top face."
    )
    unenforced = WHOLE


class TacticalAssessment(ByHand):
    id, name = "tactical-assessment", "Tactical Assessment"
    summary = "After deployment: give up your objective, and roll for a new one on the rulebook's table of objectives."
    timing, first_round, unenforced = "deployed", True, WHOLE


CARDS = (BlindBarrage, Sabotage, AUSPEX_BAFFLERS, Strategiser, ManipleOfOne, WarOfFates, TacticalAssessment)
