"""The edits that correct a unit's rolls by hand."""

from collections.abc import Callable, Mapping
from typing import Any

from moderati.abilities.by_hand import CORRECTIONS, KEPT, LARGEST, ONCE, RE_ROLLS, amount, correct, describe
from moderati.engine.step import Step
from moderati.engine.units import Unit
from moderati.games.table.changes import Change


def _correct(step: Step, unit: Unit, change: Change) -> None:
    span, what = change.kind, change.part
    least, most = (0, len(RE_ROLLS) - 1) if CORRECTIONS[what].re_roll else (-LARGEST, LARGEST)
    number = change.number(amount(unit, what, span), least, most)
    correct(unit, what, number, span)
    lasts = "for its next roll" if span == ONCE else "from now on"
    step.tell(f"By hand, for {unit.name}: {describe(what, number)}, {lasts}.", unit, kind="edit")


EDITORS: Mapping[str, Callable[[Step, Any, Change], None]] = {
    f"{span}.{what}": _correct for span in (ONCE, KEPT) for what in CORRECTIONS
}
