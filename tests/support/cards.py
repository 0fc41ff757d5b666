"""Arranging a staged battle for a card."""

from moderati.armoury import muster
from moderati.engine.table import TOKEN_DIAMETER
from moderati.engine.units import Loss, unit_of
from moderati.rules import losses
from moderati.scenarios.cards.tokens import token


def seniores(chassis="warlord"):
    return muster.titan(chassis, seniores=True)


def banner(knights=3, rank="lord-scion", lance="", **fields):
    return muster.banner("questoris", knights, rank=rank, lance=lance, **fields)


def put(battle, marker, x, y):
    battle.state.table.markers[marker.id] = marker
    battle.state.table.poses[marker.id] = (x, y, 0)
    return marker.id


def objective(battle, number, x, y, owner=None):
    return put(battle, token(number, owner), x, y)


def below(battle, unit, x, y, inches, radius=0):
    """Stand a unit with so many inches between its base and a circle at (x, y), on blue's side of it."""
    return battle.stand(unit, x, y - radius - inches - battle.depth_of(unit), 90)


def above(battle, unit, x, y, inches, radius=0):
    return battle.stand(unit, x, y + radius + inches + battle.depth_of(unit), 270)


def beside(battle, unit, marker, inches):
    """Stand a unit so many inches from a token, on its own side of it."""
    x, y, _ = battle.pose(marker)
    return (below if unit.startswith("b") else above)(battle, unit, x, y, inches, TOKEN_DIAMETER / 2)


def kill(battle, *things, round=1, **how):
    """Destroy whole units or single Knights."""
    for thing in things:
        unit = battle.state.units[unit_of(thing)]
        for model in unit.standing if thing == unit.id else [thing]:
            outcome = battle.do(losses.lose_model, unit, model, Loss(round=round, **how))
    return outcome


def cripple(titan):
    titan.structure_lost["legs"] += titan.structure_left("legs")


def scores(battle, column):
    """Blue's VP and green's, once the battle is scored."""
    battle.score()
    return battle.state.vp("blue", column), battle.state.vp("green", column)
