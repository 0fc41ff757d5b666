"""Legio Interfector."""

from dataclasses import replace

from moderati.abilities.base import ONCE_A_BATTLE, Limit
from moderati.abilities.rows.actions import strip_orders
from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.categories import LegioTrait, PersonalTrait
from moderati.abilities.rows.clauses import (
    COMMAND,
    HIT,
    add,
    change,
    for_anyone,
    ignore,
    refit,
    set_roll,
    when,
    with_criticals,
)
from moderati.abilities.rows.conditions import chassis, corrupted, other, shielded
from moderati.abilities.rows.rule import Group, personal_trait, wargear
from moderati.abilities.rows.weapons import named
from moderati.armoury.force import TitanEntry
from moderati.engine.questions import Nearest
from moderati.engine.reaction_hooks import AVERTED
from moderati.engine.roll_specs import RollSpec
from moderati.engine.rolls import Band
from moderati.engine.situations import CommandCheck, Hits
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Side, opponent
from moderati.engine.units import LOCATIONS, Titan, Unit
from moderati.rules import combat, command, damage, forced_moves, movement, wild_attacks
from moderati.rules.guns import guns_of


def _nearest_in_sight(step: Step, titan: Titan) -> Unit | None:
    enemies = tuple(unit.id for unit in step.state.fielded(opponent(titan.side)))
    prompt = f"Which enemy in sight is nearest to {titan.name}?"
    found = enemies and step.ask(Nearest(topic="nearest", prompt=prompt, of=titan.id, among=enemies, visible=True))
    return step.state.units[found[0]] if found else None


def _dark_embrace(step: Step, titan: Titan) -> bool:
    titan.order = "charge"
    if not (enemy := _nearest_in_sight(step, titan)):
        return False
    allowed = movement.allowance(titan, step.hooks, step.state.tables)
    if allowed.turns:
        forced_moves.spin(step, titan, 45 * allowed.turns, "Dark Embrace", toward=enemy)
    travel = forced_moves.shove(step, titan, allowed.speed, "Dark Embrace", collides=False)
    if travel and combat.can_act(titan):
        combat.charge_attack(step, titan, travel.straight)
    return True


def _weapon_overload(step: Step, titan: Titan) -> bool:
    titan.order = "first-fire"
    if not (guns := [gun for gun in guns_of(titan) if gun.key.isdigit() and "melee" not in gun.weapon.traits]):
        return True
    gun = step.dice.one_of(titan, "wrath", "Which weapon overloads?", guns, [gun.weapon.name for gun in guns])
    weapon = replace(gun.weapon, strength=gun.weapon.strength + 2, dice=gun.weapon.dice + 1)
    wild_attacks.fire_at_nearest(step, titan, gun._replace(weapon=weapon), step.state.fielded(opponent(titan.side)))
    if int(gun.key) not in titan.disabled:
        damage.wreck_weapon(step, titan, int(gun.key), 0, Hits(source="Weapon Overload", strength=0))
    return True


def _static_scream(step: Step, titan: Titan) -> bool:
    ordered = [unit for unit in step.state.fielded() if unit.order and unit is not titan]
    strip_orders(step, [titan, *step.tape.within(12, titan.id, ordered)])
    return False


_MADNESS = {"Dark Embrace": _dark_embrace, "Weapon Overload": _weapon_overload, "Static Scream": _static_scream}


class CreepingMadness(LegioTrait):
    id, name = "creeping-madness", "Creeping Madness"
    summary = (
        "As it activates in Movement a Titan may roll a D3. 1: it charges the nearest enemy in sight. 2: on First "
        'Fire, a random gun fires at the nearest with +2 Strength and +1 die, and is disabled. 3: units within 12" '
        "lose their orders, but for Emergency Repairs."
    )
    rulings = ("On a 1 it turns toward that enemy as far as it can, then goes straight on at its default Speed.",)
    sheet = "move"

    def takes_activation(self, step: Step, unit: Unit) -> bool:
        state = step.state
        if state.phase != "movement" or not (isinstance(unit, Titan) and unit.fielded):
            return False
        if not self.offer(step, unit, "let the madness in?", pays=state.round >= state.rounds and not unit.order):
            return False
        result = step.dice.one_of(unit, "madness", self.name, list(_MADNESS))
        step.tell(f"{unit.name} gives way to {result}.", unit, kind="ability")
        return _MADNESS[result](step, unit)


class DarkFanatic(PersonalTrait):
    id, name = "dark-fanatic", "Dark Fanatic"
    summary = (
        "The Titan's first Catastrophic Damage does nothing on a D10 of 6 to 9. Otherwise it is a "
        "Catastrophic Meltdown."
    )
    limit = ONCE_A_BATTLE

    def before_catastrophe(self, step: Step, titan: Titan) -> str:
        if not self.unspent(titan, step.state):
            return ""
        self.spend(titan, step.state)
        bands = (Band(1, "1-5: Meltdown"), Band(6, "6-9: It stands"), Band(10, "10: Meltdown"))
        if 6 <= step.dice.roll(titan, "fanatic", f"{self.name}: does {titan.name} stand?", 1, 10, bands=bands)[0] <= 9:
            step.tell(f"{self.name}: {titan.name} stays on its feet.", titan, kind="ability")
            return AVERTED
        return "catastrophic-meltdown"


def _hollowed(entry: TitanEntry) -> TitanEntry:
    chassis = entry.chassis
    for location in LOCATIONS if entry.corrupted else ("head",):
        chassis = with_criticals(chassis, location, [()] * len(chassis.locations[location].critical_effects))
    return replace(entry, chassis=chassis)


def _a_one(spec: RollSpec, case: Case) -> RollSpec:
    return spec if spec.certain else spec.needing(spec.sides + 1, case.rule)._replace(top_succeeds=False)


class RavingMadman(PersonalTrait):
    id, name = "raving-madman", "Raving Madman"
    summary = (
        "Once a round, make the force's roll for the Opus Titanica, or one of its Command checks, a 10. Its next "
        "roll of that kind is a 1."
    )
    limit = Limit(per="round", shared=True)
    clauses = (
        for_anyone(
            when(
                Condition(
                    lambda case: bool(case.state and f"raving-madman/check/{case.unit.side}" in case.state.memory)
                ),
                change(COMMAND, _a_one, last=True),
            )
        ),
    )

    def _borrow(self, step: Step, side: Side, roll: str, question: str) -> bool:
        state = step.state
        madman = next(iter(self.owners(state, side)), None)
        if used := bool(madman and self.offer(step, madman, question, pays=state.round >= state.rounds)):
            state.memory[f"{self.id}/{roll}/{side}"] = 1
        return used

    def after_initiative_roll(self, step: Step, rolls: dict[Side, int]) -> Side | None:
        for side in SIDES:
            if step.state.memory.pop(f"{self.id}/initiative/{side}", 0):
                rolls[side] = 1
                step.tell(f"{self.name}: {side}'s roll counts as a 1.", kind="ability")
            elif rolls[side] <= min(rolls[opponent(side)], 9) and self._borrow(
                step, side, "initiative", "make your roll a 10?"
            ):
                rolls[side] = 10
        return None

    def passes_failed_check(self, step: Step, check: CommandCheck) -> bool:
        side = check.unit.side
        if step.state.memory.pop(f"{self.id}/check/{side}", 0) or command.passes_on(check, step.hooks) > 10:
            return False
        return self._borrow(step, side, "check", "make the check a 10?")


LEGIO = Group(
    "legio-interfector",
    "Legio Interfector",
    (
        CreepingMadness,
        DarkFanatic,
        personal_trait(
            "hollowed-out",
            "Hollowed Out",
            "Critical Damage to the Head has no effects. For a Corrupted Titan none has, but its checks are at -1 "
            "and lose the Seniores' +2.",
            refit(_hollowed),
            when(corrupted, ignore(COMMAND, "Princeps Seniores"), add(COMMAND, -1)),
            ruling="That -1 is on top of what any Corrupted Titan has.",
        ),
        RavingMadman,
        wargear(
            "static-rounds",
            "Static Rounds",
            "Against active void shields, this mega-bolter's Hit rolls of 5 score two hits as well, unless it "
            "needs 6s.",
            when(other(shielded), set_roll(HIT, extra_from=5)),
            cost=15,
            fits=named("vulcan-mega-bolter"),
            takes=chassis("reaver", "warhound"),
        ),
    ),
)
