"""Putting events down to the effect whose hook is running.

It is never compiled: a loop that stops early relies on the generator's `finally`, which mypyc would not run.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from moderati.engine.effects import Effect

if TYPE_CHECKING:
    from moderati.engine.step import Step


def crediting(step: "Step", effects: Iterable[Effect]) -> Iterator[Effect]:
    outer = step.causes
    try:
        for effect in effects:
            step.causes = [*outer, effect.rule_id] if effect.rule_id else outer
            yield effect
    finally:
        step.causes = outer
