"""The sixteen-foot table: three zones a side between two flanks, three markers and four quarters."""

from moderati.engine.state import State
from moderati.engine.table import Area, Marker, Point, Side, box

WIDTH, DEPTH = 192, 48
FLANK = 24
ZONE = QUARTER = 48
ZONES = (1, 2, 3)  # numbered from Blue's left on both edges, so that like numbers face each other
QUARTERS = (1, 2, 3, 4)
REACH = 6  # of a marker
MARKERS: dict[int, Point] = {zone: (FLANK + ZONE * (zone - 0.5), DEPTH / 2) for zone in ZONES}


def marker(number: int) -> Marker:
    return Marker(id=f"marker-{number}", kind="objective", name=f"Marker {number}", reach=REACH)


def quarter(number: int) -> Area:
    return Area(f"quarter {number}", (box(QUARTER * (number - 1), 0, QUARTER * number, DEPTH),))


def quarter_at(x: float) -> int:
    """A point on a line belongs to the higher quarter."""
    return min(max(int(x // QUARTER) + 1, QUARTERS[0]), QUARTERS[-1])


def flank_at(x: float) -> int | None:
    """The zone that borders the flank at this point, if it is on one."""
    return ZONES[0] if x < FLANK else ZONES[-1] if x > WIDTH - FLANK else None


def zone_of(state: State, seat: str) -> int | None:
    """None until the commanders' choices are revealed."""
    return state.memory.get(f"clash/zone/{seat}")


def give_zone(state: State, seat: str, zone: int) -> None:
    state.memory[f"clash/zone/{seat}"] = zone


def zone_area(state: State, side: Side, seat: str) -> Area:
    zones, number = state.table.zones[side], zone_of(state, seat)
    return Area(f"{side}'s zone {number}", (zones.shapes[number - 1],)) if number else zones


def from_own_edge(side: Side, spot: Point) -> float:
    return spot[1] if side == "blue" else DEPTH - spot[1]
