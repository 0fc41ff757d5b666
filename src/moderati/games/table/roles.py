"""Swapping attacker and defender. A role belongs to a colour, so it is the players who change colours."""

from dataclasses import replace
from typing import Any

from moderati.engine.table import SIDES, opponent
from moderati.errors import IllegalAnswerError, StaleAskError
from moderati.games import new_game
from moderati.games.arguments import argument
from moderati.games.game import Game
from moderati.games.seats import Viewer
from moderati.games.table import set_up


def may_swap(game: Game) -> bool:
    """Only as the set-up begins, while no one has a secret that the other would inherit."""
    state = game.battle.state
    at_roles = bool(state.agenda) and state.agenda[0].name == "roles" and not game.record.tournament
    return at_roles and new_game.may_bring_force(game) and set_up.has_roles(game.battle.rulebook.hooks(state.effects))


def swap_roles(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`keep_forces`: false leaves each force with its role. Naming your `seat` stops two phones both swapping."""
    if argument(args, "seat", str, viewer.seat) != viewer.seat:
        raise StaleAskError("The roles have just been swapped.")
    if game.record.tournament:
        raise IllegalAnswerError("In a tournament, only the organiser can swap the roles.")
    if not may_swap(game):
        raise IllegalAnswerError("Roles are swapped at the first step of the set-up, in a mission that has them.")
    keep, state, record = argument(args, "keep_forces", bool, True), game.battle.state, game.record
    own = {side: new_game.force_of(state, opponent(side)) for side in SIDES}  # by each player's new colour
    # A list's Stratagems are secret, so they stay with their player.
    exchanged = {side: own[opponent(side)].with_stratagems_of(own[side]) for side in SIDES}
    new_game.begin_afresh(game, own if keep else exchanged)
    other: dict[str, str] = {"": "", **{side: opponent(side) for side in SIDES}}
    record.seats = {side: replace(record.seats[opponent(side)], id=side, side=side) for side in SIDES}
    record.knocks = [replace(request, seat=other[request.seat]) for request in record.knocks]
    for key in record.keys.values():
        key.seats, key.shown = [other[seat] for seat in key.seats], other[key.shown]
    told = f"The players swap roles and colours, and {'keep their' if keep else 'exchange'} forces."
    game.note(told)
    record.notices.append(told)
