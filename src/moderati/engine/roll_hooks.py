"""The hooks that build the description of each roll, and the one-number shorthands for them."""

from collections.abc import Sequence
from typing import ClassVar

from moderati.engine.roll_specs import RollSpec, SymbolRoll
from moderati.engine.situations import Attack, CommandCheck, Impact, Push, Repair
from moderati.engine.units import Titan

SHORTHANDS = {
    "hit_roll": ("hit_modifier",),
    "save_roll": ("rerolls_saves",),
    "armour_roll": ("armour_modifier",),
    "command_roll": ("command_modifier", "command_passes_on"),
    "repair_roll": ("servitor_modifier",),
    "repair_number": ("repair_cost",),
    "reactor_roll": ("extra_reactor_dice",),
}
"""A hook is also called for an effect that overrides only one of its shorthands."""


class RollHooks:
    """Part of `Effect`. Each hook is pure: it returns the roll that it is given, or a changed copy."""

    name: ClassVar[str]
    rule_id: str

    def hit_roll(self, attack: Attack, roll: RollSpec) -> RollSpec:
        return roll.plus(self.hit_modifier(attack), self)

    def save_roll(self, impact: Impact, roll: RollSpec) -> RollSpec:
        """A Titan's void saves, or a Banner's ion saves."""
        again = isinstance(impact.target, Titan) and self.rerolls_saves(impact.target, impact.hits.tags)
        return roll.rerolling(self) if again else roll

    def location_roll(self, impact: Impact, roll: SymbolRoll) -> SymbolRoll:
        return roll

    def armour_roll(self, impact: Impact, roll: RollSpec) -> RollSpec:
        return roll if impact.structure_lost is None else roll.plus(self.armour_modifier(impact.structure_lost), self)

    def command_roll(self, check: CommandCheck, roll: RollSpec) -> RollSpec:
        number = self.command_passes_on(check)
        return roll.needing(number, self) if number else roll.plus(self.command_modifier(check), self)

    def repair_roll(self, repair: Repair, roll: RollSpec) -> RollSpec:
        return roll.changed(self, dice=roll.dice + self.servitor_modifier(repair.titan))

    def repair_number(self, repair: Repair, action: str, number: int) -> int:
        """What a die must show for "vent", "raise", "reignite", "critical:<location>" or "weapon:<index>"."""
        kind = action.partition(":")[0]
        cost = None if kind == "weapon" else self.repair_cost(kind, repair.tags)
        return number if cost is None else cost

    def reactor_roll(self, push: Push, roll: SymbolRoll) -> SymbolRoll:
        more = self.extra_reactor_dice(push.tags)
        return roll.changed(self, dice=roll.dice + more, counting=self.worst_reactor_faces) if more else roll

    # Shorthands, for an effect that needs to give no more than a number.

    def hit_modifier(self, attack: Attack) -> int:
        return 0

    def rerolls_saves(self, titan: Titan, tags: Sequence[str]) -> bool:
        """True to re-roll failed void saves."""
        return False

    def armour_modifier(self, structure_lost: int) -> int:
        """For Armour rolls on a location or a Banner that has lost this much Structure."""
        return 0

    def command_modifier(self, check: CommandCheck) -> int:
        return 0

    def command_passes_on(self, check: CommandCheck) -> int | None:
        """A number that the check needs whatever the modifiers."""
        return None

    def servitor_modifier(self, titan: Titan) -> int:
        return 0

    def repair_cost(self, action: str, tags: Sequence[str]) -> int | None:
        """The number that "vent", "raise", "reignite" or "critical" needs in place of the usual one."""
        return None

    def extra_reactor_dice(self, tags: Sequence[str]) -> int:
        return 0

    def worst_reactor_faces(self, faces: Sequence[str]) -> Sequence[str]:
        """Of several Reactor dice, those that the owner may choose among."""
        return faces
