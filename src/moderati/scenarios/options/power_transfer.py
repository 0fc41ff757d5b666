"""Power Transfer."""

from collections.abc import Mapping
from typing import ClassVar

from moderati.engine.step import Step
from moderati.engine.units import Titan
from moderati.rules import shields
from moderati.rules.log_text import counted
from moderati.scenarios.options.base import OptionalRule


def transfer(titan: Titan, heat: int) -> int:
    """Spend a shield level on each Reactor symbol until the shields collapse. Returns the heat that is left."""
    before = titan.shields_lost
    shields.lose_levels(titan, heat)
    return heat - (titan.shields_lost - before)


class PowerTransfer(OptionalRule):
    id = "power-transfer"
    name = "Power Transfer"
    summary = (
        "Before a push, a Titan with active shields may choose to lose a shield level for each Reactor symbol, and "
        "gain no heat. A symbol that is left when the shields collapse is heat as usual."
    )
    reminders: ClassVar[Mapping[str, str]] = dict.fromkeys(
        ("movement", "combat"), "Declare a Power Transfer before the Reactor die is rolled."
    )
    rulings = (
        "The Machine Spirit face is one Reactor symbol, and still calls for its Command check.",
        "For Voids to Full, save on the number from before the push, and then lose the levels.",
    )

    def diverts_heat(self, step: Step, titan: Titan) -> bool:
        prompt = f"Power Transfer: pay for {titan.name}'s push with shield levels, in place of heat?"
        return bool(titan.shield_save) and step.players.confirm(titan, self.id, prompt)

    def absorb_heat(self, step: Step, titan: Titan, heat: int) -> int:
        left = transfer(titan, heat)
        if levels := heat - left:
            text = f"{self.name}: {titan.name} spends {counted(levels, 'shield level')}. {shields.describe(titan)}"
            step.tell(text, titan, kind="shields", amount=levels, outcome=shields.outcome(titan))
        return left
