"""A battle's first state, from its forces."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from moderati.abilities.equipping import equipped, is_called, rule_ids, with_escorts, with_qualities
from moderati.abilities.stratagems.moments import Hand
from moderati.armoury.force import Force
from moderati.engine.rule_tables import RuleTables
from moderati.engine.state import Army, InPlay, State, Task
from moderati.engine.table import SIDES, Area, Side, Table, box
from moderati.engine.units import Unit, enlist
from moderati.rules.default_tables import default_tables

__all__ = ["Forces", "force_rules", "new_state", "plain_table", "short_name"]

Forces = Mapping[Side, Force | Sequence[Force]]
"""A force for each side, or one for each of its seats."""


def plain_table(width: float = 48, depth: float = 48, zone_depth: float = 12, *, on_screen: bool = True) -> Table:
    """A bare table with a strip to deploy in along each side's edge: blue's at y = 0, and green's opposite."""
    return Table(
        width=width,
        depth=depth,
        on_screen=on_screen,
        zones={
            "blue": Area("blue's zone", (box(0, 0, width, zone_depth),)),
            "green": Area("green's zone", (box(0, depth - zone_depth, width, depth),)),
        },
        edges={
            "blue": Area("blue's edge", (((0, 0), (width, 0)),)),
            "green": Area("green's edge", (((0, depth), (width, depth)),)),
        },
    )


def short_name(unit: Unit) -> str:
    """ "Reaver" for a Reaver Titan, "Questoris Knights" for their Banner."""
    name = unit.chassis.name.removesuffix(" Titan").removesuffix(" Heavy Battle").removesuffix(" Banner")
    return f"{name}s" if name.endswith(("Knight", "Stalker")) else name


def _name(units: Sequence[Unit]) -> None:
    """Give every unit a name that tells it from the others, in the log and on the map."""
    for unit in units:
        unit.name = unit.entry.name or f"{unit.side.title()} {short_name(unit)}"
    shared, seen = Counter(unit.name for unit in units), Counter[str]()
    for unit in units:
        if shared[unit.name] > 1:
            seen[unit.name] += 1
            unit.name = f"{unit.name} {seen[unit.name]}"


def _army(side: Side, forces: Sequence[Force]) -> Army:
    return Army(
        name=" and ".join(dict.fromkeys(force.name for force in forces)),
        kind="household" if all(force.kind == "household" for force in forces) else "legio",
        points=sum(force.points for force in forces),
        seats=(side,) if len(forces) == 1 else tuple(f"{side}-{n}" for n in range(1, len(forces) + 1)),
        legio_rules=sum(force.legio_rules for force in forces),
        listed_stratagems=tuple(each for force in forces for each in force.stratagems),
        reminders=tuple(each for force in forces for each in force.reminders),
        legio=forces[0].legio,
        rules=tuple(dict.fromkeys(each for force in forces for each in force.rules)),
        own_rules=tuple(each for force in forces for each in force.own_rules),
        own_stratagems=tuple(each for force in forces for each in force.own_stratagems),
    )


def force_rules(units: Iterable[Unit]) -> list[str]:
    """The ids of the effects that these units bring with them."""
    return list(dict.fromkeys(rule for unit in units for rule in rule_ids(unit.entry) if is_called(rule)))


def new_state(
    table: Table,
    forces: Forces,
    effects: Iterable[str | InPlay],
    *,
    rounds: int = 5,
    tables: RuleTables | None = None,
    free_play: bool = False,
    stratagems: bool = True,
) -> State:
    """A battle before its set-up. `effects` must hold one Scenario. Units are b1, b2... and g1, g2...

    A side with one force has one seat, named as the side; with several, seats "blue-1", "blue-2"...
    """
    armies, units = {}, list[Unit]()
    for side in SIDES:
        given = forces[side]
        detachments = [given] if isinstance(given, Force) else given
        army = armies[side] = _army(side, detachments)
        entries = [
            (seat, entry)
            for seat, force in zip(army.seats, detachments, strict=True)
            for entry in with_qualities(with_escorts(force.units))
        ]
        units += [
            enlist(equipped(entry), f"{side[0]}{n}", side, seat=seat) for n, (seat, entry) in enumerate(entries, 1)
        ]
    _name(units)
    of_sides = [InPlay(rule, side) for side in SIDES for rule in armies[side].rules if is_called(rule)]
    in_play = [*effects, *force_rules(units), *of_sides, *([Hand.id] if stratagems else [])]
    return State(
        table=table,
        tables=tables or default_tables(),
        armies=armies,
        units={unit.id: unit for unit in units},
        effects=tuple(dict.fromkeys(InPlay(each) if isinstance(each, str) else each for each in in_play)),
        agenda=[Task("begin", "Begin")],
        rounds=rounds,
        free_play=free_play,
    )
