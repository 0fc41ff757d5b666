"""Assets with guns: where to put one, whom it should shoot, and what it is worth."""

from collections.abc import Mapping
from math import dist

from moderati.abilities.stratagems.assets import Battery
from moderati.abilities.stratagems.index import STRATAGEMS
from moderati.armoury.profiles import Weapon
from moderati.battlefield.scene import marker_at, model_at
from moderati.battlefield.sight import sight_of
from moderati.bots.board import Board
from moderati.bots.decisions import placing, stratagems
from moderati.engine.asks import Choose
from moderati.engine.proposals import Place
from moderati.engine.questions import Shot
from moderati.engine.table import Marker, Point
from moderati.engine.units import Unit
from moderati.geometry.plane import nearest_on_segment
from moderati.rules import targets

_PITCH = 4  # inches between the spots that are tried
_MOST_PICTURED = 40  # places where an enemy may stand
_ROUND_OF_FIRE = 0.7  # VP
_CRUSHED = 0.7  # the chance that an Asset does not survive being walked over


def _gun_of(marker: Marker) -> Weapon | None:
    card = STRATAGEMS.get(marker.state)
    return card.weapon if card and issubclass(card, Battery) else None


def place(board: Board, ask: Place) -> placing.Poses | None:
    """A gun goes where it would score most hits. It can pick its target, so only the better half of its shots count."""
    marker, foes = board.state.table.markers[ask.thing], board.figures(board.enemy)
    if not ((weapon := _gun_of(marker)) and foes):
        return placing.asset(board, ask)
    foe = foes[len(foes) // 2].unit
    marks = {spot: model_at(foe, foe.models[0], (*spot, 0)) for spot in placing.enemy_ground(board, _MOST_PICTURED)}

    def hits_from(x: float, y: float) -> float:
        eye = marker_at(marker, (x, y, 0))
        shots = [
            Shot(distance=max(3, dist((x, y), spot) - 2), sight=sight_of(board.scene, eye, mark))
            for spot, mark in marks.items()
        ]
        hits = [attack.mean for shot in shots if (attack := stratagems.unmanned_attack(board, foe, weapon, shot))]
        return sum(sorted(hits, reverse=True)[: len(marks) // 2 + 1])

    return placing.first_allowed(board, ask, placing.spots_in(ask.inside[0], 1, _PITCH), hits_from)


def target(board: Board, ask: Choose) -> str:
    """The enemy that it hurts most, allowing for range and cover."""
    weapon: Weapon = ask.about
    post = next((each for each in board.all_fixtures if (each.rule, each.side) == (weapon.id, board.side)), None)
    if post is None:
        return stratagems.victim(board, ask)

    def gain(unit: Unit) -> float:
        shot = board.view.surveyor.measure(targets.sighting(board.state, board.hooks, post, unit, [weapon]))[0]
        return stratagems.hits_worth(board, unit, weapon, shot)

    return max(ask.options, key=lambda option: gain(option.value) if option.value else -1e-9).id


def guns_standing(board: Board) -> dict[str, float]:
    """By the id of each Asset with a gun, what its fire in the rounds to come is worth."""
    worth = _ROUND_OF_FIRE * board.priorities().vp * (board.state.rounds - board.state.round)
    table = board.state.table
    return {each.id: worth for each in table.markers_of("asset") if each.id in table.poses and _gun_of(each)}


def worth_of_treading(board: Board, guns: Mapping[str, float], radius: float, start: Point, end: Point) -> float:
    """What a Titan gains by crushing those of the `guns` that lie under a straight walk. Its own count against it."""
    table, total = board.state.table, 0.0
    for marker_id, worth in guns.items():
        marker, spot = table.markers[marker_id], table.poses[marker_id][:2]
        if start != end and dist(spot, nearest_on_segment(*spot, *start, *end)) < radius + marker.diameter / 2:
            total += _CRUSHED * worth * (-1 if marker.owner == board.side else 1)
    return total
