"""The hooks of a row. Each describes its roll or moment as a `Case`, and applies the clauses that hold there."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, TypeVar

from moderati.abilities.base import Ability, Entry
from moderati.abilities.rows.case import Case
from moderati.abilities.rows.clauses import Clause, Clauses
from moderati.armoury.profiles import Weapon
from moderati.engine.effects import Party
from moderati.engine.questions import Aura, Travel
from moderati.engine.roll_specs import RollSpec, SymbolRoll
from moderati.engine.situations import Attack, CommandCheck, Hits, Impact, Push, Repair, Squadding, Stride, Terms
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.units import Banner, Fixture, Titan, Unit

T = TypeVar("T")

BY_ATTACKER = (
    "hit_roll",
    "location_roll",
    "armour_roll",
    "change_hits",
    "forbids",
    "offers_mode",
    "scatter_distance",
    "dice_modifier",
    "strength_modifier",
    "voidbreaker_modifier",
)
OCCASIONS = {"command_roll": "command", "reactor_roll": "push", "repair_roll": "repair", "repair_number": "repair"}
"""The occasion on which the facts of a hook's clauses are measured, where that is not a shot."""


def _of_attack(attack: Attack | None, impact: Impact | None = None) -> dict[str, Any]:
    tags = impact.hits.tags if impact else attack.shot.tags if attack else ()
    return {"attack": attack, "impact": impact, "state": attack and attack.state, "tags": tags}


class ClauseReader(Ability):
    """Finds the clauses that are for a roll, and applies them."""

    by_hook: ClassVar[Mapping[str, Clauses]] = {}

    def cases(self, hook: str, roller: Party, other: Party = None, **parts: Any) -> Iterator[tuple[Clause, Case]]:
        """The clauses of a hook that are for this roller, each with its case."""
        attack = parts.get("attack")
        for clause in self.by_hook.get(hook, ()):
            unit, opposite = (other, roller) if clause.whose == "theirs" else (roller, other)
            if isinstance(unit, Titan | Banner) and (clause.whose == "anyone" or self.owned_by(unit)):
                weapon = attack.weapon if attack and unit is attack.attacker else None
                if self.works_with(weapon):
                    yield clause, Case(self, unit, opposite, **parts)

    def fold(self, hook: str, value: T, roller: Party, other: Party = None, **parts: Any) -> T:
        for clause, case in self.cases(hook, roller, other, **parts):
            if clause.when.holds(case):
                value = clause.change(value, case)
        return value

    def act(self, hook: str, step: Step, unit: Party, other: Party = None, **parts: Any) -> bool:
        """For a hook that takes a step, which is then the clauses' value. True if any of them says so."""
        cases = self.cases(hook, unit, other, **{"state": step.state, **parts})
        done = [clause.change(step, case) for clause, case in cases if clause.when.holds(case)]
        return any(done)

    def in_attack(self, hook: str, value: T, attack: Attack) -> T:
        return self.fold(hook, value, attack.attacker, attack.target, **_of_attack(attack))

    def on_impact(self, hook: str, value: T, impact: Impact) -> T:
        hits = impact.hits
        return self.fold(hook, value, hits.attacker, impact.target, **_of_attack(hits.attack, impact))

    def of_a_shot(self, attacker: Party, target: Party, state: State | None = None) -> Iterator[tuple[Clause, Case]]:
        for hook in self.by_hook:
            if hook in BY_ATTACKER:
                yield from self.cases(hook, attacker, target, state=state)
        yield from self.cases("save_roll", target, attacker, state=state)


class AllHooks(ClauseReader):
    """A row's class takes from here only the hooks that its clauses need, so that no other is called."""

    def hit_roll(self, attack: Attack, roll: RollSpec) -> RollSpec:
        return self.in_attack("hit_roll", roll, attack)

    def dice_modifier(self, attack: Attack) -> int:
        return self.in_attack("dice_modifier", attack.weapon.dice, attack) - attack.weapon.dice

    def strength_modifier(self, attack: Attack, strength: int) -> int:
        return self.in_attack("strength_modifier", strength, attack) - strength

    def voidbreaker_modifier(self, attack: Attack) -> int:
        return self.in_attack("voidbreaker_modifier", 0, attack)

    def forbids(self, attack: Attack) -> str:
        return self.in_attack("forbids", "", attack)

    def offers_mode(self, attack: Attack) -> bool:
        return self.in_attack("offers_mode", False, attack)

    def scatter_distance(self, attack: Attack, dice: str) -> str:
        return self.in_attack("scatter_distance", dice, attack)

    def spirit_result(self, step: Step, titan: Titan) -> str:
        return self.fold("spirit_result", "", titan, state=step.state)

    def explosion_scale(self, titan: Titan, scale: int) -> int:
        return self.fold("explosion_scale", scale, titan)

    def mode_terms(self, attack: Attack, terms: Terms) -> Terms:
        return self.in_attack("mode_terms", terms, attack)

    def change_hits(self, impact: Impact) -> Hits:
        return self.on_impact("change_hits", impact.hits, impact)

    def location_roll(self, impact: Impact, roll: SymbolRoll) -> SymbolRoll:
        return self.on_impact("location_roll", roll, impact)

    def armour_roll(self, impact: Impact, roll: RollSpec) -> RollSpec:
        return self.on_impact("armour_roll", roll, impact)

    def save_roll(self, impact: Impact, roll: RollSpec) -> RollSpec:
        hits = impact.hits
        return self.fold("save_roll", roll, impact.target, hits.attacker, **_of_attack(hits.attack, impact))

    def command_roll(self, check: CommandCheck, roll: RollSpec) -> RollSpec:
        """A squadron's check is changed once, by the first of its Titans that would change it."""
        parts = {"check": check, "order": check.order, "state": check.state, "tags": check.tags}
        changed = (self.fold("command_roll", roll, unit, None, **parts) for unit in check.rolling)
        return next((each for each in changed if each != roll), roll)

    def reactor_roll(self, push: Push, roll: SymbolRoll) -> SymbolRoll:
        return self.fold("reactor_roll", roll, push.titan, push=push, state=push.state, tags=push.tags)

    def forbids_push(self, push: Push) -> bool:
        return self.fold("forbids_push", False, push.titan, push=push, state=push.state)

    def repair_roll(self, repair: Repair, roll: RollSpec) -> RollSpec:
        return self.fold("repair_roll", roll, repair.titan, repair=repair, state=repair.state, tags=repair.tags)

    def repair_number(self, repair: Repair, action: str, number: int) -> int:
        parts = {"repair": repair, "action": action, "state": repair.state, "tags": repair.tags}
        return self.fold("repair_number", number, repair.titan, None, **parts)

    def stride(self, unit: Unit, stride: Stride) -> Stride:
        return self.fold("stride", stride, unit, stride=stride)

    def smashes_too(self, titan: Titan) -> bool:
        return self.fold("smashes_too", False, titan)

    def squadding(self, titan: Titan, terms: Squadding) -> Squadding:
        return self.fold("squadding", terms, titan)

    def forbids_order(self, state: State, unit: Unit, order: str) -> bool:
        return self.fold("forbids_order", False, unit, state=state, order=order)

    def available(self, unit: Unit, state: State) -> bool:
        return bool(self.fold("available", False, unit, state=state))

    # These have no case.

    def weapon_in_mode(self, weapon: Weapon) -> Weapon:
        return _changed(weapon, self.by_hook["weapon_in_mode"])

    def refit(self, entry: Entry) -> Entry:
        return _changed(entry, self.by_hook["refit"])

    def refit_weapon(self, weapon: Weapon, entry: Entry) -> Weapon:
        return _changed(weapon, self.by_hook["refit_weapon"])

    # What must be measured.

    def ranges_for(self, attacker: Unit | Fixture, target: Unit | Fixture) -> Iterable[float]:
        return [reach(case) for clause, case in self.of_a_shot(attacker, target) for reach in clause.when.ranges]

    def shot_auras(self, state: State, attacker: Unit | Fixture, target: Unit | Fixture) -> Iterable[Aura]:
        return _auras(self.of_a_shot(attacker, target, state), state, attacker)

    def auras(self, state: State, occasion: str, unit: Unit | Fixture) -> Iterable[Aura]:
        hooks = [hook for hook, its in OCCASIONS.items() if its == occasion]
        return _auras([each for hook in hooks for each in self.cases(hook, unit, state=state)], state)

    # Hooks that take a step.

    def after_use(self, step: Step, unit: Unit) -> None:
        self.act("after_use", step, unit)

    def after_mode(self, step: Step, attack: Attack) -> None:
        self.act("after_mode", step, attack.attacker, attack.target, **_of_attack(attack))

    def after_attack(self, step: Step, attack: Attack) -> None:
        self.act("after_attack", step, attack.attacker, attack.target, **_of_attack(attack))

    def on_targeted(self, step: Step, attack: Attack) -> None:
        self.act("on_targeted", step, attack.target, attack.attacker, **_of_attack(attack))

    def on_activation(self, step: Step, unit: Unit) -> None:
        self.act("on_activation", step, unit)

    def takes_activation(self, step: Step, unit: Unit) -> bool:
        return unit.fielded and self.act("takes_activation", step, unit)

    def after_activation(self, step: Step, unit: Unit) -> None:
        self.act("after_activation", step, unit)

    def before_attacks(self, step: Step, unit: Unit) -> None:
        self.act("before_attacks", step, unit)

    def after_move(self, step: Step, unit: Unit, travel: Travel, forced: bool) -> None:
        self.act("after_move", step, unit)

    def steadies(self, step: Step, banner: Banner) -> bool:
        """Its facts are those of a Command check, so a clause for `command_roll` must have them too."""
        measured = any(clause.when.facts for clause in self.by_hook["steadies"])
        tags = step.tape.auras("command", banner) if measured else ()
        return self.fold("steadies", False, banner, state=step.state, tags=tags)

    def after_push(self, step: Step, push: Push) -> None:
        self.act("after_push", step, push.titan, push=push)

    def after_deployment(self, step: Step) -> None:
        _for_each(self, "after_deployment", step)

    def round_opens(self, step: Step) -> None:
        _for_each(self, "round_opens", step)

    def phase_opens(self, step: Step) -> None:
        _for_each(self, "phase_opens", step)

    def end_phase(self, step: Step) -> None:
        _for_each(self, "end_phase", step)


def _for_each(rule: ClauseReader, hook: str, step: Step) -> None:
    for unit in step.state.fielded():
        if unit.fielded:
            rule.act(hook, step, unit)
            step.settle()


def _changed(value: T, clauses: Clauses) -> T:
    for clause in clauses:
        value = clause.change(value, None)  # type: ignore[arg-type]
    return value


def _auras(cases: Iterable[tuple[Clause, Case]], state: State, attacker: Party = None) -> list[Aura]:
    """The facts of those clauses that could hold, so that nothing is measured in vain."""
    found = {}
    for clause, case in cases:
        for fact in clause.when.facts if clause.when.facts and clause.when.test(case) is None else ():
            if sources := tuple(unit.id for unit in fact.sources(case, state)):
                tag, subject = fact.tag(case.rule), case.other if fact.of_other else case.unit
                of_attacker = attacker is not None and subject is attacker
                found[tag] = Aura(tag, fact.label, sources, fact.inches, of_attacker=of_attacker, visible=fact.visible)
    return list(found.values())
