"""The order of a Warhammer 40,000 event: lists, set-up, each side's three phases, and the reckoning."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from moderati.engine.asks import Choose, Option
from moderati.engine.rule_tables import RuleTables
from moderati.engine.state import Army, InPlay, State, Task
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Side
from moderati.rules.default_tables import default_tables
from moderati.rules.sequence import SCORING
from moderati.scenarios.clash import command, deployment, layout, tally
from moderati.scenarios.clash.chart import ONE_CHART_A_SIDE, chart_faults
from moderati.scenarios.clash.detachments import CLASH, DETACHMENTS, seat_name
from moderati.scenarios.clash.forces import seat_task
from moderati.scenarios.clash.reserves import reserve_rolls
from moderati.scenarios.clash.scoring import objectives, victory_points
from moderati.scenarios.clash.squads import EVENT, is_event, squads_of

MUSTER, SET_UP, RECKONING = "muster", "set-up", "reckoning"
PHASES = ("movement", "shooting", "assault")
SEATS: dict[Side, tuple[str, ...]] = {
    side: tuple(f"{side}-{number}" for number in range(1, DETACHMENTS + 1)) for side in SIDES
}

_SECOND_SIDE = "clash/second-side-plays"


@dataclass(slots=True, kw_only=True)
class Word(Choose):
    """The battle waits for a player's word, though there is only one to give."""

    given_on: str = ""  # if this changes, the word must be given again

    def is_forced(self) -> bool:
        return False

    def terms(self) -> object:
        return self.given_on


def event_state(
    *, commanders: Mapping[Side, str] | None = None, tables: RuleTables | None = None, one_chart_a_side: bool = False
) -> State:
    """An event whose six lists are still to come."""
    tables = tables or default_tables()
    state = State(
        table=layout.long_table(tables, on_screen=False),
        tables=tables,
        armies={side: Army(name=side.title(), kind="40k", points=0, seats=SEATS[side]) for side in SIDES},
        units={},
        effects=(InPlay(CLASH),),
        agenda=[
            *(seat_task("clash-ready", "List", side, seat) for side in SIDES for seat in SEATS[side]),
            Task("clash-muster", "Close the lists"),
            command.EDGES,
            command.ZONES,
            deployment.ORDER,
            command.FIRST_TURN,
            Task("clash-turn", "Begin the battle"),
        ],
        rounds=command.LEAST_TURNS,
        phase=MUSTER,
        memory={EVENT: 1} | ({ONE_CHART_A_SIDE: 1} if one_chart_a_side else {}),
    )
    for side, seat in (commanders or {}).items():
        give_command(state, side, seat)
    return state


def give_command(state: State, side: Side, seat: str) -> None:
    state.armies[side] = replace(state.armies[side], seats=(seat, *(each for each in SEATS[side] if each != seat)))


def playing(state: State) -> Side | None:
    """The side whose turn it is. Titans have no such turns."""
    return state.turn_order[state.memory.get(_SECOND_SIDE, 0)] if is_event(state) and state.phase in PHASES else None


def ready_step(step: Step, task: Task) -> None:
    seat, prompt = task.detail, "Check your list, and say when it is right."
    step.ask(Word(topic="clash-ready", prompt=prompt, side=task.side, seat=seat, options=[Option("ready", "Ready")]))
    step.tell(f"{seat_name(seat)} is ready.", kind="set-up")


def muster_step(step: Step, _: Task) -> None:
    state = step.state
    for side in SIDES:
        for seat in SEATS[side][: 1 if ONE_CHART_A_SIDE in state.memory else DETACHMENTS]:
            if faults := chart_faults(state, seat):
                whose = side.title() if ONE_CHART_A_SIDE in state.memory else seat_name(seat)
                step.tell(f"{whose} breaks the force chart. {' '.join(faults)}", kind="warning")
    state.phase = SET_UP


def count_points(state: State) -> None:
    for side in SIDES:
        points = sum(squad.points for squad in squads_of(state) if squad.side == side)
        state.armies[side] = replace(state.armies[side], points=points)


def turn_step(step: Step, _: Task) -> None:
    state = step.state
    if state.round and command.is_last_turn(step):
        state.phase = RECKONING
        step.then(Task("clash-reckoning", "Agree the score"))
        return
    state.round += 1
    phases = [Task("clash-phase", phase.title(), side, detail=phase) for side in state.turn_order for phase in PHASES]
    step.then(*phases, Task("clash-turn", "End the turn"))


def phase_step(step: Step, task: Task) -> None:
    assert task.side
    state = step.state
    state.phase, state.memory[_SECOND_SIDE] = task.detail, state.turn_order.index(task.side)
    arrivals = reserve_rolls(state, [task.side]) if task.detail == PHASES[0] else []
    step.tell(f"{task.side.title()}'s {task.label} phase begins.", kind="phase")
    step.then(*arrivals, replace(task, name="clash-play"))


def play_step(step: Step, task: Task) -> None:
    """The players move, shoot or fight by their own rulebook, until their commander says that they are done."""
    done = Option("done", f"End our {task.label} phase")
    step.ask(Word(topic="clash-phase", prompt=f"Play your {task.label} phase.", side=task.side, options=[done]))


def reckoning_step(step: Step, _: Task) -> None:
    held = objectives(tally.reported(step.state))
    vp, holders = victory_points(held), " ".join(each.holder or "none" for each in held)
    agree = [Option("agree", f"Agree: Blue {vp['blue']}, Green {vp['green']}")]
    prompt = "Bring the map or the counts up to date, then agree the score."
    step.ask_together(Word(topic="clash-score", prompt=prompt, side=s, options=agree, given_on=holders) for s in SIDES)
    step.then(SCORING)
