"""Beast Nest: fight among the lairs of things that hunt Titans."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from moderati.engine.proposals import Apart, Place
from moderati.engine.questions import Travel
from moderati.engine.situations import Hits
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Marker, Side, opponent
from moderati.engine.units import Unit
from moderati.rules import hits
from moderati.rules.hazards import Hazard, Near
from moderati.scenarios.missions.base import DEPLOY_BY_CHOICE, BattleOfAttrition
from moderati.scenarios.terrain.features import Scenery

REACH = 3
SPACING = 7
SLEEPS_ON = 4  # on a D10
BITES, BITE_STRENGTH = "D3+1", 8
RECOMMENDED = 6
MOST_NESTS = 30  # more than a table has room for


class BeastNest(BattleOfAttrition):
    id = "beast-nest"
    name = "Beast Nest"
    group = "Death World"
    summary = (
        f'The players seed the field with nests. A unit that starts or stops within {REACH}" of one takes {BITES} '
        f"Strength {BITE_STRENGTH} Rending hits, unless it rolls {SLEEPS_ON}+ on a D10."
    )
    set_up = (
        "Set out moderate to dense natural terrain.",
        DEPLOY_BY_CHOICE,
        'Then take turns to place 32 mm nests, outside the zones and over 7" apart. Once a player passes, the other '
        "may place one more. Six or more make the best game.",
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "movement": f'Roll a D10 for each nest within {REACH}" as a unit activates, and as its move ends. On '
        f"1-{SLEEPS_ON - 1} it takes {BITES} Strength {BITE_STRENGTH} Rending hits, and the nest is removed."
    }
    rulings = (
        "The winner of the roll-off places the first nest.",
        "Roll for each nest in range. A nest is removed only when its beast has attacked.",
        "Void and ion shields may save against a beast.",
        "Any move wakes a beast, forced moves and Full Stride too. A unit that stays where it is rolls only as it "
        "activates.",
    )
    scenery = (Scenery("natural", 0.25),)

    def after_deployment(self, step: Step) -> None:
        step.then(self.task(self.place_nest, "Place a nest", step.state.controller))

    def place_nest(self, step: Step, side: Side) -> None:
        part = self.place_nest if self._offer_nest(step, side) else self.place_last_nest
        step.then(self.task(part, "Place a nest", opponent(side)))

    def place_last_nest(self, step: Step, side: Side) -> None:
        self._offer_nest(step, side, "Your opponent has passed, so this is the last.")

    def _offer_nest(self, step: Step, side: Side, note: str = "") -> bool:
        table = step.state.table
        placed = tuple(nest.id for nest in table.markers_of("nest"))
        if len(placed) >= MOST_NESTS:
            return False
        number = len(placed) + 1
        nest = Marker(id=f"nest-{number}", kind="nest", name=f"Nest {number}", reach=REACH)
        note = note or (f"At least {RECOMMENDED} are recommended." if number <= RECOMMENDED else "")
        place = Place(
            topic="nest",
            prompt=f'Place {nest.name} outside the zones and over {SPACING}" from other nests, or pass. {note}'.strip(),
            side=side,
            thing=nest.id,
            outside=tuple(table.zones.values()),
            apart=(Apart(placed, SPACING),),
            optional=True,
        )
        done = step.tape.place_marker(nest, place)
        step.tell(f"{side.title()} places {nest.name if done else 'no nest'}.", kind="set-up")
        return done

    def hazards(self, state: State) -> Iterator[Hazard]:
        yield Near("nest", REACH, titans=0.04, knights=0.1)

    def on_activation(self, step: Step, unit: Unit) -> None:
        if step.state.phase == "movement":
            self._disturb(step, unit)

    def after_move(self, step: Step, unit: Unit, travel: Travel, forced: bool) -> None:
        if travel.moved:
            self._disturb(step, unit)

    def _disturb(self, step: Step, unit: Unit) -> None:
        table = step.state.table
        for nest in step.tape.within(REACH, unit.id, table.markers_of("nest")):
            if not unit.fielded or nest.id not in table.markers:
                continue
            prompt = f"{unit.name} disturbs {nest.name}"
            if step.dice.reaches(unit, "beast", prompt, SLEEPS_ON, 10, ("A beast attacks", "Nothing stirs")):
                step.tell(f"{prompt}, but nothing stirs.", unit)
                continue
            step.tape.lift(nest.id)
            step.tell(f"A beast bursts from {nest.name}, which is removed.", unit)
            hits.roll_hits(step, unit, BITES, Hits(source="The beast", strength=BITE_STRENGTH, traits={"rending": 1}))
