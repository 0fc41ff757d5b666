"""Overloading Void Shields."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from moderati.engine.situations import Defence
from moderati.engine.units import Titan
from moderati.scenarios.options.base import OptionalRule

OVERLOAD = Defence(
    "overload",
    "Overload: save on 2+, but one failure destroys the generators",
    save=2,
    burns_out=True,
    rule="overloading-void-shields",
)


class OverloadingVoidShields(OptionalRule):
    id = OVERLOAD.rule
    name = "Overloading Void Shields"
    summary = (
        "A Titan with active shields may meet one attack with saves of 2+, in place of Voids to Full. If any fails, "
        "its shields are gone for the rest of the battle."
    )
    reminders: ClassVar[Mapping[str, str]] = {"combat": "Declare an overload before the saves are rolled."}
    rulings = (
        "Shieldbane makes the save 3+. Voidbreaker's extra saves are overloaded with the rest.",
        "The attack that destroys the generators makes no Armour rolls.",
    )

    def defences(self, titan: Titan) -> Iterable[Defence]:
        return (OVERLOAD,) if titan.shield_save else ()
