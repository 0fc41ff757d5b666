"""Squadrons and Lances: units that deploy, take orders and activate together."""

from collections.abc import Iterable
from itertools import combinations

from moderati.engine.asks import Option
from moderati.engine.effects import Hooks
from moderati.engine.situations import Squadding
from moderati.engine.state import State, Task
from moderati.engine.step import Step
from moderati.engine.units import Banner, Titan, Unit
from moderati.rules.log_text import listed

LANCE_COHERENCY = 6
ROAMS = "roams"  # among a Banner's `special`: it need not keep Lance coherency
LARGEST_SQUADRON = 3
FOR_THE_ROUND = "this round: "  # begins the label of a squadron that ends with the round
UNMERGED = "unmerged"  # among a Titan's notes of the round: its squadron does not merge shields


def group_of(unit: Unit) -> str:
    """A key that a unit shares with its squadron or Lance, and with no one else."""
    label = unit.squadron if isinstance(unit, Titan) else unit.entry.lance
    return f"{unit.seat}/{type(unit).__name__}/{label}" if label else unit.id


def grouped(units: Iterable[Unit]) -> list[list[Unit]]:
    groups: dict[str, list[Unit]] = {}
    for unit in units:
        groups.setdefault(group_of(unit), []).append(unit)
    return list(groups.values())


def mates(state: State, unit: Unit) -> list[Unit]:
    """The others of its squadron or Lance that are on the table."""
    key = group_of(unit)
    if key == unit.id:
        return []
    return [other for other in state.fielded(unit.side) if other is not unit and group_of(other) == key]


def maniple_of(unit: Unit | None) -> tuple[str, str, int] | None:
    if unit and unit.entry.maniple:
        return unit.seat, unit.entry.maniple, unit.entry.maniple_number
    return None


def leads_lance(unit: Unit) -> bool:
    if not isinstance(unit, Banner) or not unit.entry.lance:
        return False
    return any(knight.rank in ("high-scion", "seneschal") for knight in unit.entry.knights)


def lance_anchors(state: State, unit: Unit) -> tuple[str, ...]:
    """The Banners of its Lance that have no move left in this phase, one of which it must stay near."""
    return tuple(mate for mate in lance_mates(state, unit) if not _yet_to_move(state, state.units[mate]))


def _yet_to_move(state: State, unit: Unit) -> bool:
    moves = unit.order == "full-stride" if state.phase == "combat" else unit.order != "first-fire"
    return moves and state.phase not in unit.this_round


def linked(step: Step, banner: Unit) -> list[Unit]:
    """The Banners that a chain of gaps within Lance coherency joins to this one."""
    apart, chain = mates(step.state, banner), [banner]
    for link in chain:
        near = step.tape.within(LANCE_COHERENCY, link.id, apart)
        chain += near
        apart = [other for other in apart if other not in near]
    return chain[1:]


def next_seat(state: State, units: list[Unit]) -> list[Unit]:
    """Those of a side's units that belong to the seat whose turn it is. The seats of a side take turns."""
    side = units[0].side
    seats = state.armies[side].seats
    if len(seats) == 1:
        return units
    turn = state.memory.get(f"seat-turn/{side}", 0)
    seat = next(each for each in seats[turn:] + seats[:turn] if any(unit.seat == each for unit in units))
    state.memory[f"seat-turn/{side}"] = (seats.index(seat) + 1) % len(seats)
    return [unit for unit in units if unit.seat == seat]


def choose_group(step: Step, topic: str, prompt: str, units: list[Unit]) -> list[Unit]:
    """One of a side's units, with those of its squadron or Lance."""
    units, side = next_seat(step.state, units), units[0].side
    options = [Option(group[0].id, listed([unit.name for unit in group]), value=group) for group in grouped(units)]
    group: list[Unit] = step.players.choose(side, topic, prompt, options, seat=units[0].seat).value
    return group


def squadding(titan: Titan, hooks: Hooks) -> Squadding:
    """Usually Titans with the Squadron rule join those of their maniple, and reinforcements join each other."""
    terms = Squadding(LARGEST_SQUADRON if "squadron" in titan.chassis.special else 1, (str(maniple_of(titan)),))
    for effect in hooks.on("squadding", titan):
        terms = effect.squadding(titan, terms)
    return terms


def form_squadrons(step: Step, titans: list[Titan], largest: int = 0, *, for_the_round: bool = False) -> list[Titan]:
    """Let a player group these Titans, and return those that were. With `largest`, any of one maniple may join."""
    terms = {titan.id: squadding(titan, step.hooks) for titan in titans}
    if largest:
        terms = {t.id: Squadding(largest * bool(terms[t.id].largest), (str(maniple_of(t)),)) for t in titans}

    def offered(squadrons: Iterable[tuple[Titan, ...]]) -> list[Option]:
        return [
            Option("+".join(titan.id for titan in squadron), listed(titan.name for titan in squadron), value=squadron)
            for squadron in squadrons
            if all(len(squadron) <= terms[titan.id].largest for titan in squadron)
            and set.intersection(*[set(terms[titan.id].pools) for titan in squadron])
        ]

    free, formed = [titan for titan in titans if terms[titan.id].largest > 1 and not titan.squadron], list[Titan]()
    done, enough = Option("none", "No more squadrons"), Option("none", "No more")
    while options := offered(each for size in range(2, LARGEST_SQUADRON + 1) for each in combinations(free, size)):
        chosen = step.players.choose(free[0], "squadron", "Form a squadron?", options, decline=done)
        if chosen is done:
            break
        # A larger one grows a Titan at a time, since there are too many to list.
        while len(chosen.value) >= LARGEST_SQUADRON and (
            larger := offered((*chosen.value, titan) for titan in free if titan not in chosen.value)
        ):
            if (grown := step.players.choose(free[0], "squadron", "Add to it?", larger, decline=enough)) is enough:
                break
            chosen = grown
        for titan in chosen.value:
            titan.squadron = FOR_THE_ROUND * for_the_round + chosen.id
        step.tell(f"{chosen.label} form a squadron.", *chosen.value)
        formed += chosen.value
        free = [titan for titan in free if not titan.squadron]
    return formed


def end_squadrons_of_the_round(state: State) -> None:
    for unit in state.units.values():
        if isinstance(unit, Titan) and unit.squadron.startswith(FOR_THE_ROUND):
            unit.squadron = ""


def squadrons_step(step: Step, task: Task) -> None:
    assert task.side
    for seat in step.state.armies[task.side].seats:
        form_squadrons(step, [u for u in step.state.units.values() if u.seat == seat and isinstance(u, Titan)])


def lance_mates(state: State, unit: Unit) -> tuple[str, ...]:
    """The Banners that it must keep Lance coherency with."""
    bound = isinstance(unit, Banner) and ROAMS not in unit.chassis.special
    return tuple(mate.id for mate in mates(state, unit)) if bound else ()
