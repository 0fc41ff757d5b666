"""Who is who in a force, as the Secondary Objectives ask it."""

from moderati.engine.state import State
from moderati.engine.table import Side
from moderati.engine.units import SUCCEEDED, Banner, Titan, Unit


def is_household(state: State, side: Side) -> bool:
    return state.armies[side].kind == "household"


def titans_of(state: State, side: Side) -> list[Titan]:
    """A side's Titans, living or not."""
    return [unit for unit in state.units_of(side) if isinstance(unit, Titan)]


def banners_of(state: State, side: Side) -> list[Banner]:
    return [unit for unit in state.units_of(side) if isinstance(unit, Banner)]


def titan_ids(state: State, side: Side) -> list[str]:
    return [titan.id for titan in titans_of(state, side)]


def seniores_ids(state: State, side: Side) -> list[str]:
    return [titan.id for titan in titans_of(state, side) if titan.entry.seniores]


def ranked(banner: Banner) -> dict[str, str]:
    """The ranks of a Banner's Knights that have one, by model."""
    return {
        model: knight.rank for model, knight in zip(banner.models, banner.entry.knights, strict=True) if knight.rank
    }


def seneschal_of(state: State, side: Side) -> tuple[Banner, str] | None:
    """The Banner that began with the Seneschal, and the Seneschal's model."""
    for banner in banners_of(state, side):
        for model, rank in ranked(banner).items():
            if rank == "seneschal":
                return banner, model
    return None


def seneschals_lance(state: State, side: Side) -> list[Banner]:
    """Its Banners, living or not. A Seneschal outside any Lance has only their own Banner."""
    if not (found := seneschal_of(state, side)):
        return []
    own = next((each for each in banners_of(state, side) if SUCCEEDED in each.marks), found[0])
    if not own.entry.lance:
        return [own]
    return [each for each in banners_of(state, side) if (each.seat, each.entry.lance) == (own.seat, own.entry.lance)]


def is_commander(unit: Unit) -> bool:
    """A Princeps Seniores' Titan, or the Banner that began with the Seneschal."""
    return unit.entry.seniores if isinstance(unit, Titan) else "seneschal" in ranked(unit).values()
