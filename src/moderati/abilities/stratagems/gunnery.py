"""Stratagems that make attacks better."""

from dataclasses import replace

from moderati.abilities.base import Limit
from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.clauses import (
    ARMOUR,
    COVER,
    HIT,
    add,
    change,
    ignore,
    refit_weapon,
    reroll,
    skill,
    strength,
    theirs,
    when,
)
from moderati.abilities.rows.conditions import (
    at_long_range,
    attack_is,
    in_battle,
    in_combat,
    in_movement,
    moved,
    other,
    struck_in,
    titan,
    within,
)
from moderati.abilities.rows.options import mode
from moderati.abilities.stratagems.base import TRAITOR
from moderati.abilities.stratagems.rows import ForTheBattle, ForTheRound, InsteadOfActing, glance_within, stratagem
from moderati.armoury.profiles import Weapon
from moderati.engine.asks import Option
from moderati.engine.situations import Hits
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Marker, Side, opponent
from moderati.engine.units import Fixture, Titan, Unit
from moderati.rules import groups, weapon_effects
from moderati.rules.attack_profile import BALLISTIC_SKILL, WEAPON_SKILL
from moderati.rules.guns import is_melee
from moderati.rules.log_text import listed

at_terrain = attack_is(lambda attack: isinstance(attack.target, Fixture) and attack.target.rule == "destroying-terrain")


def _sure_footing(hits: Hits, _: Case) -> Hits:
    return replace(hits, strength=max(hits.strength - 2, 0)) if hits.source == "Dangerous terrain" else hits


ROWS = (
    stratagem(
        ForTheRound,
        "warmasters-portion",
        "Warmaster's Portion",
        "In round 1's Strategy phase: your Titans re-roll Hit rolls of 1 in that round's Movement and Combat.",
        when(in_combat | in_movement, reroll(HIT, below=2)),
        needs=TRAITOR,
        first_round=True,
    ),
    stratagem(
        ForTheRound,
        "precision-volley",
        "Precision Volley",
        "In Strategy: +1 to hit at Long range this round.",
        when(at_long_range, add(HIT, 1)),
        owner="legio-praesagius",
    ),
    stratagem(
        ForTheRound,
        "spearhead-assault",
        "Spearhead Assault",
        'In Strategy: this round, +1 on Hit and Armour rolls within 8". Enemy Titans have +1 on Armour rolls against '
        "your flanks and rear.",
        when(within(8), add(HIT, 1), add(ARMOUR, 1)),
        theirs(when(struck_in("flank", "rear") & other(titan), add(ARMOUR, 1))),
        owner="legio-magna",
    ),
    stratagem(
        ForTheRound,
        "destroyer-of-cities",
        "Destroyer of Cities",
        "In Strategy: this round, +2 Strength against terrain, and hits from Dangerous terrain have 2 less.",
        when(at_terrain, strength(2)),
        theirs(change("change_hits", _sure_footing)),
        owner="legio-krytos",
    ),
)


class EyeForAnEye(ForTheRound):
    id, name, owner = "eye-for-an-eye", "Eye for an Eye", "legio-crusade"
    summary = "When the enemy destroys one of the Legio's Titans, the rest re-roll Hit rolls of 1 this round."
    timing = "friend-lost"
    clauses = (reroll(HIT, below=2),)

    def playable(self, step: Step, side: Side, unit: Unit | None) -> bool:
        state = step.state
        if unit is None or unit.loss is None or not self.is_for(state, side, unit):
            return False
        killer = state.units.get(unit.loss.by)
        by_the_enemy = killer.side != side if killer else state.free_play  # a table need not say who it was
        return by_the_enemy and super().playable(step, side, unit)


class MarkedPrey(ForTheBattle):
    id, name, owner = "marked-prey", "Marked Prey", "legio-crusade"
    summary = "In Strategy: mark an enemy Titan. For the rest of the battle, +1 on Hit and Armour rolls against it."
    clauses = (when(other(in_battle(lambda unit: "marked-prey/marked" in unit.marks)), add(HIT, 1), add(ARMOUR, 1)),)

    def playable(self, step: Step, side: Side, unit: Unit | None) -> bool:
        return bool(step.state.titans(opponent(side))) and super().playable(step, side, unit)

    def resolve(self, step: Step, side: Side, units: list[Unit], unit: Unit | None) -> None:
        enemies = sorted(step.state.titans(opponent(side)), key=self.appeal, reverse=True)
        prey = self.choose_unit(step, side, "mark which Titan?", enemies)
        prey.marks[f"{self.id}/marked"] = 1
        step.tell(f"{prey.name} is marked.", prey, kind="stratagem")


class TargetLock(InsteadOfActing):
    id, name, owner = "target-lock", "Target Lock", "legio-crusade"
    summary = (
        "In place of a Titan's Combat activation: attacks on one enemy within 12\" of it have no penalty for cover or "
        "for being Targeted, for this phase and while the Titan stands."
    )
    phases, affects = ("combat",), "all"
    clauses = (theirs(when(in_combat, ignore(HIT, *COVER, "Targeted Attack"))),)

    def owned_by(self, unit: Unit) -> bool:
        return f"{self.id}/locked" in unit.marks or self.id in unit.entry.rules

    def _targets(self, step: Step, titan: Unit) -> list[Unit]:
        return glance_within(step, 12, titan.id, step.state.fielded(opponent(titan.side)))

    def in_reach(self, step: Step, side: Side, unit: Unit | None) -> bool:
        return unit is not None and bool(self._targets(step, unit))

    def affect(self, step: Step, titan: Titan) -> None:
        enemies = sorted(self._targets(step, titan), key=self.appeal, reverse=True)
        target = self.choose_unit(step, titan.side, 'which enemy within 12"?', enemies)
        target.marks[f"{self.id}/locked"] = titan.this_round[self.id] = 1
        step.tell(f"{titan.name} locks on to {target.name}.", titan, target, kind="stratagem")

    def _release(self, units: list[Unit]) -> None:
        for unit in units:
            unit.marks.pop(f"{self.id}/locked", None)

    def model_lost(self, step: Step, unit: Unit, model: str) -> None:
        if self.id in unit.this_round:
            self._release(step.state.units_of(opponent(unit.side)))

    def round_opens(self, step: Step) -> None:
        self._release(list(step.state.units.values()))


class OffensiveSurge(ForTheRound):
    id, name, owner = "offensive-surge", "Offensive Surge", "legio-fureans"
    summary = "In Combat: each Titan of one maniple may fire one of its weapons twice in this phase, for 1 heat."
    timing, phases, limit = "mid-phase", ("combat",), Limit(per="round")
    among = Condition(lambda case: isinstance(case.unit, Titan) and bool(case.unit.entry.maniple))
    clauses = (mode(only=in_combat, heat=1, repeats=1),)

    def recipients(self, step: Step, side: Side, unit: Unit | None) -> list[Unit]:
        maniples: dict[object, list[Unit]] = {}
        for each in self.candidates(step, side, unit):
            maniples.setdefault(groups.maniple_of(each), []).append(each)
        ranked = sorted(maniples.values(), key=lambda titans: -sum(map(self.appeal, titans)))
        options = [Option(titans[0].id, listed(each.name for each in titans), value=titans) for titans in ranked]
        chosen: list[Unit] = self.choose(step, side, "which maniple?", options).value
        return chosen


class FrontierGuard(ForTheRound):
    id, name, owner = "frontier-guard", "Frontier Guard", "legio-lysanda"
    summary = 'In Strategy: Titans that are within 6" of an objective have both skills 1 better this round, down to 2+.'
    rulings = ("Every Objective token counts.",)
    clauses = (skill(BALLISTIC_SKILL, 1), skill(WEAPON_SKILL, 1))

    def _objectives(self, state: State) -> list[Marker]:
        return [marker for marker in state.table.markers_of("objective") if not marker.carried_by]

    def suits(self, state: State, side: Side) -> bool:
        return bool(self._objectives(state)) and super().suits(state, side)

    def nearby(self, step: Step, units: list[Unit], unit: Unit | None) -> list[Unit]:
        near = [each for token in self._objectives(step.state) for each in glance_within(step, 6, token.id, units)]
        return [each for each in units if each in near and each.fielded]

    def recipients(self, step: Step, side: Side, unit: Unit | None) -> list[Unit]:
        titans, near = [each for each in self.candidates(step, side, unit) if each.fielded], list[Unit]()
        for token in self._objectives(step.state):
            near += step.tape.within(6, token.id, [each for each in titans if each not in near])
        return near


def _steadied(weapon: Weapon, inches: int = 6) -> Weapon:
    return weapon if is_melee(weapon) else replace(weapon, short_range=weapon.short_range + inches)


class SteadfastBastion(ForTheRound):
    id, name, owner = "steadfast-bastion", "Steadfast Bastion", "legio-kulisaetai"
    summary = 'In Combat: one Titan that has not moved this round adds 6" to the Short range of its guns.'
    rulings = ("It is for one Titan.",)
    timing, phases, goes_to, only = "mid-phase", ("combat",), "one", ~moved
    clauses = (refit_weapon(_steadied),)

    def appeal(self, unit: Unit) -> float:
        gains = [each.short_accuracy > each.long_accuracy for each in unit.weapons] if isinstance(unit, Titan) else []
        return sum(gains) * ("combat" not in unit.this_round)

    def affect(self, step: Step, titan: Titan) -> None:
        titan.entry = replace(titan.entry, weapons=tuple(map(_steadied, titan.weapons)))

    def end_for(self, unit: Unit) -> None:
        super().end_for(unit)
        if isinstance(unit, Titan):
            unit.entry = replace(unit.entry, weapons=tuple(_steadied(each, -6) for each in unit.weapons))


class CivilisationsRuin(ForTheRound):
    id, name, owner = "civilisations-ruin", "Civilisation's Ruin", "legio-krytos"
    summary = (
        "In Strategy: this round a Quake weapon slows an enemy even if shields stop the hit, unless its Titan is on "
        "Split Fire."
    )

    def after_hits(self, step: Step, target: Unit | Fixture, hits: Hits) -> None:
        attacker = hits.attacker
        if isinstance(target, Fixture) or not isinstance(attacker, Titan) or attacker.side == target.side:
            return
        slowed = target.marks.get("quake", 0) > step.state.round
        due = "quake" in hits.traits and attacker.order != "split-fire" and target.fielded and not slowed
        if due and "quake" not in weapon_effects.resisted(step, target, hits):
            weapon_effects.quake(step, target)


CARDS = (*ROWS, EyeForAnEye, MarkedPrey, TargetLock, OffensiveSurge, FrontierGuard, SteadfastBastion, CivilisationsRuin)
