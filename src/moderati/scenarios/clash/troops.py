"""What the procedures need to know of a force, so that each serves both Titans and Warhammer 40,000 units."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from moderati.engine.asks import Choose, Option
from moderati.engine.rolls import Band, Roll
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Side
from moderati.scenarios.clash.scoring import Survey

SLOTS = {
    "war-machine": "Titans and War Machines",
    "heavy-support": "Heavy Support",
    "troops": "Troops",
    "elites": "Elites",
    "hq": "HQ",
    "fast-attack": "Fast Attack",
}
INFILTRATORS = "infiltrators"
RANKS = SLOTS | {INFILTRATORS: "Infiltrators"}
"""In the order of deployment."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Choice:
    """What deploys in one go: a unit, a squadron or a Lance."""

    id: str
    name: str
    side: Side
    seat: str
    rank: str


class Troops(Protocol):
    def waiting(self, state: State) -> list[Choice]:
        """Those still to deploy."""

    def reserves(self, state: State) -> list[Choice]: ...

    def deploy(self, step: Step, choice: Choice) -> None: ...

    def hold(self, step: Step, choice: Choice) -> None: ...

    def arrive(self, step: Step, choice: Choice) -> None:
        """Bring on a Reserve that has made its roll."""

    def survey(self, step: Step) -> Survey: ...


def roll_for(step: Step, choice: Choice, topic: str, prompt: str, count: int = 1, bands: Sequence[Band] = ()) -> int:
    """The total of D6s that a choice's own player rolls."""
    side, seat = choice.side, choice.seat
    return sum(
        step.ask(Roll(topic=topic, prompt=prompt, side=side, seat=seat, unit=choice.id, count=count, bands=bands))
    )


def choose_for(
    step: Step, choice: Choice, topic: str, prompt: str, options: Sequence[Option], refused: Sequence[Option] = ()
) -> str:
    side, seat = choice.side, choice.seat
    return step.ask(
        Choose(topic=topic, prompt=prompt, side=side, seat=seat, unit=choice.id, options=options, refused=refused)
    )
