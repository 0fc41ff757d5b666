"""The Supreme Commanders' rolls and choices: table edges, sealed zones, the first turn and the last."""

from itertools import permutations

from moderati.engine.asks import Choose, Option
from moderati.engine.state import State, Task
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Side, opponent
from moderati.rules.log_text import listed
from moderati.scenarios.clash import ground
from moderati.scenarios.clash.detachments import seat_name, seats_of

EDGES = Task("clash-edges", "Table edges")
ZONES = Task("clash-zones", "Secret zones")
FIRST_TURN = Task("clash-first-turn", "First turn")
COMMANDERS_CHOICES = ("clash-edge", "clash-zones", "clash-first-turn")  # the topics that no one else may answer

LEAST_TURNS, MOST_TURNS = 6, 11
_EXTRA_TURNS = "clash/extra-turns"


def higher_roller(step: Step, topic: str, prompt: str) -> Side:
    winner = step.dice.compare(topic, prompt, sides=6)
    while winner is None:
        winner = step.dice.compare(topic, f"The rolls are level, so roll again. {prompt}", sides=6)
    return winner


def edges_step(step: Step, _: Task) -> None:
    winner = step.state.controller = higher_roller(step, "clash-edge-roll", "Roll a D6 for the choice of table edge.")
    options = [Option("keep", "Keep this edge"), Option("swap", "Take the other edge")]
    swap = step.players.choose(winner, "clash-edge", "You rolled higher. Which edge is yours?", options).id == "swap"
    if swap:
        step.tape.turn_table()
        for number, spot in ground.MARKERS.items():  # they are numbered from Blue's left, wherever Blue stands
            step.tape.put(ground.marker(number), spot)
    outcome = "takes the other edge, so the sides change places" if swap else "keeps its edge"
    step.tell(f"{winner.title()} rolls higher, and {outcome}.", kind="set-up")


def _zones_ask(state: State, side: Side) -> Choose:
    options = [
        Option(",".join(order), ", ".join(f"{zone}: {seat_name(seat)}" for zone, seat in enumerate(order, 1)))
        for order in permutations(seats_of(state, side))
    ]
    prompt = f"In secret, give each detachment a zone. Zone 1 is on your {'left' if side == 'blue' else 'right'}."
    return Choose(topic="clash-zones", prompt=prompt, side=side, secret=True, options=options)


def zones_step(step: Step, _: Task) -> None:
    """Neither choice reaches the state until both are made."""
    state = step.state
    for side, answer in zip(SIDES, step.ask_together(_zones_ask(state, side) for side in SIDES), strict=True):
        # Kept as a secret too, so that taking it back after the reveal needs the other side's word.
        sealed = state.secrets[side]["clash/zones"] = tuple(answer.split(","))
        order = list(enumerate(sealed, 1))
        for zone, seat in order:
            ground.give_zone(state, seat, zone)
        places = listed(f"{seat_name(seat)} in zone {zone}" for zone, seat in order)
        step.tell(f"{side.title()} reveals {places}.", kind="set-up")


def first_turn_step(step: Step, _: Task) -> None:
    winner = higher_roller(step, "clash-first-roll", "Roll a D6 for the choice of going first or last.")
    options = [Option("first", "Go first"), Option("last", "Go last")]
    chosen = step.players.choose(winner, "clash-first-turn", "You rolled higher. Go first, or last?", options)
    step.state.first_player = winner if chosen.id == "first" else opponent(winner)
    step.tell(f"{winner.title()} rolls higher, and goes {chosen.id}.", kind="initiative")


def need_to_play_on(state: State) -> int | None:
    """What a D6 must show after the last turn so far granted; None if there will be no roll."""
    extra = state.memory.get(_EXTRA_TURNS, 0)
    return 2 + extra if state.rounds - extra == LEAST_TURNS and state.rounds < MOST_TURNS else None


def is_last_turn(step: Step) -> bool:
    """Asked as each turn ends. A length other than the printed one is played exactly."""
    state = step.state
    if state.round < state.rounds:
        return False
    if (need := need_to_play_on(state)) is None:
        return True
    prompt = f"Another turn is played on {need}+"
    if not step.dice.reaches(state.turn_order[1], "clash-length", prompt, need, labels=("It ends", "Play on")):
        step.tell(f"The roll for another turn needed {need}+, and fails. The battle is over.", kind="length")
        return True
    state.rounds += 1
    state.memory[_EXTRA_TURNS] = need - 1
    step.tell(f"The roll for another turn needed {need}+, and succeeds.", kind="length")
    return False
