"""Corrections by hand to a unit's rolls, for rules that the app does not know. A table and the odds both use them."""

from typing import Any, NamedTuple

from moderati.abilities.base import Ability
from moderati.engine.effects import Party
from moderati.engine.roll_specs import RollSpec
from moderati.engine.situations import Attack, CommandCheck, Impact, Repair
from moderati.engine.step import Step
from moderati.engine.units import Banner, Titan, Unit

ONCE, KEPT = "once", "kept"
LARGEST = 9
RE_ROLLS = ("none", "1s", "failures")


class Correction(NamedTuple):
    name: str
    roll: str  # what uses up one that is for once: attack, save, command or repair
    re_roll: bool = False


CORRECTIONS = {
    "hit": Correction("To hit", "attack"),
    "dice": Correction("Dice", "attack"),
    "strength": Correction("Strength", "attack"),
    "armour": Correction("Armour rolls", "attack"),
    "save": Correction("Saves", "save"),
    "command": Correction("Command", "command"),
    "repair": Correction("Repair dice", "repair"),
    "reroll-hit": Correction("Re-roll to hit", "attack", True),
    "reroll-armour": Correction("Re-roll Armour", "attack", True),
    "reroll-save": Correction("Re-roll saves", "save", True),
}
_ID = "by-hand"
_KEYS = frozenset(f"{_ID}/{what}" for what in CORRECTIONS)


def _notes(unit: Unit, span: str) -> dict[str, int]:
    return unit.this_round if span == ONCE else unit.marks


def amount(unit: Party, what: str, span: str = "") -> int:
    """Of one span, or of both together."""
    if not isinstance(unit, Titan | Banner):
        return 0
    amounts = [_notes(unit, each).get(f"{_ID}/{what}", 0) for each in ((span,) if span else (ONCE, KEPT))]
    return max(amounts) if CORRECTIONS[what].re_roll else sum(amounts)


def made_to(unit: Unit) -> list[tuple[str, str, int]]:
    """Its corrections, each with its span and its amount."""
    return [(span, key, n) for span in (ONCE, KEPT) for key, n in _notes(unit, span).items() if key in _KEYS]


def correct(unit: Unit, what: str, number: int, span: str = KEPT) -> None:
    notes, key = _notes(unit, span), f"{_ID}/{what}"
    notes[key] = number
    if not number:
        del notes[key]


def describe(what: str, number: int) -> str:
    correction = CORRECTIONS[what]
    return f"{correction.name}: {RE_ROLLS[number]}" if correction.re_roll else f"{correction.name} {number:+d}"


class ByHand(Ability):
    id = _ID
    name = "by hand"
    innate = True
    precedence = 9
    affects = "both"

    def __init__(self, side: Any = None) -> None:
        super().__init__(side)
        self.rule_id = ""  # it is no rule that could be looked up

    def owned_by(self, unit: Unit) -> bool:
        return not (_KEYS.isdisjoint(unit.marks) and _KEYS.isdisjoint(unit.this_round))

    def _corrected(self, unit: Party, what: str, roll: RollSpec) -> RollSpec:
        roll = roll.plus(amount(unit, what), self)
        again = amount(unit, f"reroll-{what}")
        return roll.rerolling(self, below=2 if again == 1 else 0) if again else roll

    def hit_roll(self, attack: Attack, roll: RollSpec) -> RollSpec:
        return self._corrected(attack.attacker, "hit", roll)

    def dice_modifier(self, attack: Attack) -> int:
        return max(amount(attack.attacker, "dice"), -max(attack.weapon.dice - 1, 0))

    def strength_modifier(self, attack: Attack, strength: int) -> int:
        return max(amount(attack.attacker, "strength"), 1 - strength)

    def armour_roll(self, impact: Impact, roll: RollSpec) -> RollSpec:
        return self._corrected(impact.hits.attacker, "armour", roll)

    def save_roll(self, impact: Impact, roll: RollSpec) -> RollSpec:
        return self._corrected(impact.target, "save", roll)

    def command_roll(self, check: CommandCheck, roll: RollSpec) -> RollSpec:
        return roll.plus(amount(check.unit, "command"), self)

    def repair_roll(self, repair: Repair, roll: RollSpec) -> RollSpec:
        return roll.changed(self, dice=max(roll.dice + amount(repair.titan, "repair"), 0))

    def after_attack(self, step: Step, attack: Attack) -> None:
        _use_up(attack.attacker, "attack")
        _use_up(attack.target, "save")

    def after_command(self, step: Step, check: CommandCheck, face: int) -> None:
        _use_up(check.unit, "command")

    def after_activation(self, step: Step, unit: Unit) -> None:
        if step.state.phase == "damage-control":
            _use_up(unit, "repair")


def _use_up(unit: Party, roll: str) -> None:
    for what, correction in CORRECTIONS.items():
        if correction.roll == roll and isinstance(unit, Titan | Banner):
            unit.this_round.pop(f"{_ID}/{what}", None)
