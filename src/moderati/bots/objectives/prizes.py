"""The prizes that a view shows, and where they are."""

from moderati.abilities.stratagems.hand import held
from moderati.abilities.stratagems.purchase import STRATAGEMS
from moderati.engine.effects import Hooks
from moderati.engine.state import State
from moderati.engine.table import SIDES, Area, Point
from moderati.engine.units import unit_of
from moderati.rules.prizes import Objective, Prize, Spot
from moderati.scenarios.cards.base import Secondary
from moderati.scenarios.cards.leaders import is_commander


def prize_key(state: State) -> object:
    """All that prizes and hazards may depend on. Moves, orders, heat, shields and lesser damage are left out."""
    table = state.table
    return (
        (state.round, state.rounds, state.phase, state.effects, state.armies, state.awards, state.tables),
        (state.memory.copy(), state.notes.copy(), [secrets.copy() for secrets in state.secrets.values()]),
        (table.terrain, table.zones.copy(), table.edges.copy(), table.markers.copy()),
        [table.poses.get(marker) for marker in table.markers],
        [(unit.entry, unit.status, unit.losses.copy(), unit.compromised) for unit in state.units.values()],
    )


def prizes_in_view(state: State, hooks: Hooks) -> list[Prize]:
    """Those of the objectives in play, and of the Stratagems in any hand that the view shows."""
    objectives = [effect for effect in hooks.effects if isinstance(effect, Objective)]
    for side in SIDES:
        kinds = [STRATAGEMS.get(bought) for bought in held(state, side)]
        objectives += [kind(side) for kind in kinds if kind and issubclass(kind, Objective)]
    guessed = _with_guesses(state, [each for each in objectives if isinstance(each, Secondary)])
    return [prize for objective in objectives for prize in objective.prizes(guessed)]


def _with_guesses(state: State, cards: list[Secondary]) -> State:
    """Fill in the secret choices that are hidden or still to be made: the cheapest targets, and the first commander."""
    guessed = state.seen_by(None)
    guessed.secrets = {side: dict(secrets) for side, secrets in state.secrets.items()}
    for card in cards:
        if card.chosen(state, "own") or card.chosen(state, "targets"):
            continue
        for secret in card.secrets(guessed):
            if secret.what == "targets":
                likely = sorted(secret.among, key=lambda each: state.units[unit_of(each)].entry.points)
            else:
                likely = [*secret.among] if all(is_commander(state.units[unit_of(x)]) for x in secret.among) else []
            chosen = (*card.chosen(guessed, secret.what), *likely[: secret.how_many])
            guessed.secrets[card.side][card.key(secret.what)] = chosen
    return guessed


def locate(state: State, place: Spot, within: float = 0) -> tuple[Point | Area, float] | None:
    """A place as a point or an area, and the distance from that. None if it is not on a table on screen."""
    table = state.table
    if isinstance(place, Area):
        return place, within
    if (marker := table.markers.get(place)) and (pose := table.poses.get(place)):
        return pose[:2], within + marker.diameter / 2
    piece = table.piece(place)
    return (Area(place, (piece.shape,)), within) if piece and piece.shape else None
