"""Deployment, rank by rank and go by go."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from moderati.engine.asks import Option
from moderati.engine.state import State, Task
from moderati.engine.step import Step
from moderati.engine.table import Side, opponent
from moderati.scenarios.clash.command import higher_roller
from moderati.scenarios.clash.forces import seat_task, troops_of
from moderati.scenarios.clash.ground import zone_of
from moderati.scenarios.clash.troops import INFILTRATORS, RANKS, Choice

ORDER = Task("clash-order", "Order of deployment")
HOLD = "hold:"  # before a choice's id, in the option that holds it in Reserve

_LOWER_ROLLER = "clash/lower-roller"
_LAST_GO = "clash/go"
_CALL = Task("clash-call", "Deployment")


@dataclass(frozen=True, slots=True)
class Go:
    """One choice of this rank from each of these detachments."""

    rank: str
    side: Side
    seats: tuple[str, ...]


def next_go(waiting: Sequence[Choice], lower: Side, last: Go | None) -> Go | None:
    """The lower roller starts every rank. Then the sides alternate, until one has no more of it."""
    for rank in RANKS:
        first = opponent(last.side) if last and last.rank == rank else lower
        for side in (first, opponent(first)):
            if seats := sorted({each.seat for each in waiting if (each.rank, each.side) == (rank, side)}):
                return Go(rank, side, tuple(seats))
    return None


def goes_to_come(waiting: Sequence[Choice], lower: Side, last: Go | None = None) -> Iterator[Go]:
    """The calls that follow, if nothing is held in Reserve."""
    left = list(waiting)
    while last := next_go(left, lower, last):
        yield last
        for seat in last.seats:
            left.remove(next(each for each in left if (each.seat, each.rank) == (seat, last.rank)))


def lower_roller(state: State) -> Side | None:
    return next((state.side_of(seat) for seat in state.notes.get(_LOWER_ROLLER, ())), None)


def last_go(state: State) -> Go | None:
    """The go that was called last, while deployment lasts."""
    rank, *seats = state.notes.get(_LAST_GO, ("",))
    side = state.side_of(seats[0]) if seats else None
    return Go(rank, side, tuple(seats)) if side else None


def order_step(step: Step, _: Task) -> None:
    lower = opponent(higher_roller(step, "clash-order-roll", "Roll a D6: the lower roll deploys first."))
    step.state.notes[_LOWER_ROLLER] = step.state.armies[lower].seats[:1]
    step.tell(f"{lower.title()} rolls lower, and deploys first in every rank.", kind="set-up")
    step.then(_CALL)


def call_step(step: Step, _: Task) -> None:
    state, last = step.state, last_go(step.state)
    go = next_go(troops_of(state).waiting(state), lower_roller(state) or "blue", last)
    if go is None:
        state.notes.pop(_LAST_GO, None)
        return
    if last is None or last.rank != go.rank:
        step.tell(f"{RANKS[go.rank]} deploy, {go.side.title()} first.", kind="set-up")
    state.notes[_LAST_GO] = (go.rank, *go.seats)
    step.then(*(seat_task("clash-go", "Deploy", go.side, seat, rank=go.rank) for seat in go.seats), _CALL)


def go_step(step: Step, task: Task) -> None:
    """One detachment's part in a go. Holding a choice in Reserve does not use it up."""
    assert task.side
    troops, seat, rank = troops_of(step.state), task.detail, (task.args or {})["rank"]
    if not (choices := [each for each in troops.waiting(step.state) if (each.seat, each.rank) == (seat, rank)]):
        return
    options = [Option(each.id, f"Deploy {each.name}", value=each) for each in choices]
    options += [Option(HOLD + each.id, f"Hold {each.name} in Reserve", value=each) for each in choices]
    where = "" if rank == INFILTRATORS else f" in zone {zone_of(step.state, seat)}"
    prompt = f"Deploy one of your {RANKS[rank]}{where}."
    chosen = step.players.choose(task.side, "clash-deploy", prompt, options, seat=seat)
    if chosen.id.startswith(HOLD):
        troops.hold(step, chosen.value)
        step.tell(f"{chosen.value.name}: held in Reserve.", chosen.value.id, kind="deploy")
        step.then(task)
    else:
        troops.deploy(step, chosen.value)
