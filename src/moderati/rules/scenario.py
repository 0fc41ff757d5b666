"""The one effect in every battle that says how it is set up, when it ends and who has won."""

from typing import ClassVar

from moderati.engine.asks import Option
from moderati.engine.effects import Effect, Hooks
from moderati.engine.proposals import Place
from moderati.engine.state import State, Task, Verdict
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Side, opponent
from moderati.engine.units import Unit
from moderati.rules import groups


class Scenario(Effect):
    """As it stands: a roll-off for control, alternate deployment, and a win on Victory points."""

    id = "plain-battle"
    name = "Plain battle"
    turn = 5
    won_on_vp: ClassVar[bool] = True  # if not, Stratagems that score are not offered and a wipe-out ends nothing
    sets_the_odds: ClassVar[bool] = False  # it fixes a gap in Battle Rating, so the smaller force gets no help
    choice_of_zone: ClassVar[bool] = True  # the roll-off winner may take either side of the table
    deploys_first: ClassVar[Side | None] = None  # given: this side deploys its whole force, then the other

    def take_control(self, step: Step) -> None:
        state = step.state
        if self.deploys_first:
            state.controller = self.deploys_first
            return

        def revise(rolls: dict[Side, int]) -> None:
            for effect in step.each("after_control_roll"):
                effect.after_control_roll(step, rolls)

        state.controller = step.dice.roll_off("control", "Roll off for control of the battlefield", revise=revise)
        step.tell(f"{state.controller.title()} has control of the battlefield.", kind="set-up")
        if self.choice_of_zone:
            sides = [Option("keep", "This side"), Option("swap", "The other side")]
            if step.players.choose(state.controller, "zone", "Which side of the table is yours?", sides).id == "swap":
                step.tape.turn_table()
                step.tell(f"{state.controller.title()} takes the other side of the table.", kind="set-up")

    def deploy(self, step: Step) -> None:
        manner = "whole" if self.deploys_first else "alternate"
        step.then(Task("deploy", "Deploy", step.state.controller, detail=manner))

    def placement(self, state: State, unit: Unit) -> Place:
        """Where a unit may deploy, or enter if it had to wait."""
        return Place(
            topic="deploy",
            prompt=f"Deploy {unit.name} wholly inside {state.table.zones[unit.side].name}.",
            side=unit.side,
            unit=unit.id,
            thing=unit.id,
            inside=(state.table.zones[unit.side],),
            keep_near=groups.lance_mates(state, unit),
            gap=groups.LANCE_COHERENCY,
        )

    def is_over(self, step: Step) -> bool:
        """Asked as each round ends."""
        state = step.state
        if self.won_on_vp and wiped_out(state):
            return True
        if not (self.won_on_vp and state.tables.switches.get("random-length")):
            return state.round >= state.rounds
        need = state.tables.figures.get(f"ends-after-round-{state.round}")
        prompt = f"The battle ends on {need}+"
        return step.dice.reaches(None, "length", prompt, need, 10, ("Play on", "It ends")) if need else state.round >= 6

    def verdict(self, step: Step) -> Verdict:
        """Asked once every effect has scored."""
        state = step.state
        beaten = wiped_out(state)
        if len(beaten) == 1 and state.tables.switches.get("wipe-out-wins"):
            return Verdict(opponent(beaten[0]), f"{opponent(beaten[0]).title()} wins: its enemy is wiped out.")
        blue, green = state.vp("blue"), state.vp("green")
        if blue == green:
            return Verdict(None, f"A draw, at {blue} VP each.")
        winner: Side = "blue" if blue > green else "green"
        return Verdict(winner, f"{winner.title()} wins by {max(blue, green)} VP to {min(blue, green)}.")


def scenario_of(hooks: Hooks) -> Scenario:
    return next((effect for effect in hooks.effects if isinstance(effect, Scenario)), None) or Scenario()


def wiped_out(state: State) -> list[Side]:
    return [side for side in SIDES if all(unit.destroyed for unit in state.units_of(side))]
