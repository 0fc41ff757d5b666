"""A step's way to ask the players."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from moderati.engine.asks import Choose, Option
from moderati.engine.table import Side
from moderati.engine.units import Fixture, Unit

if TYPE_CHECKING:
    from moderati.engine.step import Step

U = TypeVar("U", bound=Unit | Fixture)

YES, NO = Option("yes", "Yes"), Option("no", "No")


class Players:
    def __init__(self, step: "Step") -> None:
        self._step = step

    def choose(
        self,
        who: Side | Unit,
        topic: str,
        prompt: str,
        options: Iterable[Option],
        *,
        decline: Option | None = None,
        secret: bool = False,
        about: Any = None,
        refused: Sequence[Option] = (),
        seat: str = "",
        advice: str = "",
    ) -> Option:
        """Ask a side, or the player of a unit, for one of the options. `decline` is offered last."""
        offered = [*options, decline] if decline else list(options)
        side, unit = (who, "") if isinstance(who, str) else (who.side, who.id)
        ask = Choose(
            topic=topic,
            prompt=prompt,
            side=side,
            unit=unit,
            seat=seat,
            secret=secret,
            options=offered,
            decline=decline.id if decline else "",
            about=about,
            refused=refused,
            advice=advice,
        )
        chosen = self._step.ask(ask)
        for option in ask.options:
            if option.id == chosen:
                break
        return option

    def confirm(
        self,
        who: Side | Unit,
        topic: str,
        prompt: str,
        *,
        possible: bool = True,
        secret: bool = False,
        about: Any = None,
        advised: bool = False,
    ) -> bool:
        """Yes or no. A secret ask is put even when yes is not `possible`, so that the waiting gives nothing away."""
        options = [YES] if possible else []
        advice = YES.id if advised and possible else ""
        return self.choose(who, topic, prompt, options, decline=NO, secret=secret, about=about, advice=advice) is YES

    def choose_unit(
        self, who: Side | Unit, topic: str, prompt: str, units: Iterable[U], *, secret: bool = False, seat: str = ""
    ) -> U:
        options = [Option(unit.id, unit.name, value=unit) for unit in units]
        unit: U = self.choose(who, topic, prompt, options, secret=secret, seat=seat).value
        return unit
