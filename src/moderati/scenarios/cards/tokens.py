"""Objective tokens: placing and dropping them."""

from dataclasses import replace

from moderati.engine.proposals import Place
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Marker, Side
from moderati.engine.units import unit_of

OBJECTIVE = "objective"


def token(number: int, owner: Side | None = None) -> Marker:
    if owner:
        return Marker(
            id=f"{owner}-objective-{number}", kind=OBJECTIVE, name=f"{owner.title()} Objective {number}", owner=owner
        )
    return Marker(id=f"objective-{number}", kind=OBJECTIVE, name=f"Objective {number}")


def tokens(state: State) -> list[Marker]:
    return state.table.markers_of(OBJECTIVE)


def token_ids(state: State) -> tuple[str, ...]:
    return tuple(each.id for each in tokens(state))


def place_marker(step: Step, marker: Marker, place: Place) -> bool:
    """Have a player place a marker, and say so; False if they decline or it fits nowhere."""
    if placed := step.tape.place_marker(marker, place):
        side = str(place.side).title()
        name = marker.name.replace(f"{side}'s ", "its ")
        step.tell(f"{side} places {name}.", kind="set-up" if not step.state.round else "note")
    return placed


def place_token(step: Step, marker: Marker, place: Place) -> None:
    """Like `place_marker`, for a token that must go somewhere: with no legal spot, it takes the nearest clear one."""
    if not place_marker(step, marker, place):
        step.tape.put(marker, place.near or place.inside[0])
        step.tell(f"{marker.name} has no legal spot, and goes to the nearest clear one.", kind="note")


def drop(step: Step, marker: Marker, model: str) -> None:
    """Put a token where the centre of a lost model's base was."""
    step.tape.put(replace(marker, carried_by=""), None)
    step.tape.unpin(marker.id, step.tape.pin(model))
    step.tape.step_clear(marker.id)
    step.tell(f"{marker.name} falls where {step.state.name_of(model)} stood.", unit_of(model), kind="objective")
