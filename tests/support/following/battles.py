"""The battles that the taps are counted on, and following one to its end."""

from dataclasses import replace

from moderati.armoury import muster
from moderati.armoury.force import BannerEntry
from moderati.armoury.presets import preset
from moderati.engine.table import SIDES
from moderati.games.table.levels import SHEETS, TERMINALS
from moderati.scenarios.draw import draw
from tests.support.following.hands import WatchingHands, table_game
from tests.support.following.sheets import SheetsFollower
from tests.support.following.terminals import TerminalsFollower
from tests.support.following.trace import record, terminals

FOLLOWERS = {SHEETS: SheetsFollower, TERMINALS: TerminalsFollower}


def with_a_banner(name):
    force = preset(name)
    if any(isinstance(unit, BannerEntry) for unit in force.units):
        return force
    return replace(force, units=(*force.units, muster.banner("questoris", 3)))


def bot_battle(seed, blue, green, keep="", **cards):
    """`keep`: the Secondary that a bot keeps, if it is dealt it."""
    forces = {"blue": blue, "green": green}
    return record(draw(seed, forces=forces, **cards), forces, seed, keep)


def result_of(state):
    """What a table game and the battle that it follows must agree on at the end."""
    return state.over, terminals(state), [state.vp(side) for side in SIDES], state.verdict and state.verdict.winner


def follow(steps, level=SHEETS, hands=None):
    """Enter a battle, and return the hands that did. Unless they are given, they use no browser."""
    hands = hands or WatchingHands(table_game("followed", steps, level))
    FOLLOWERS[level](hands, steps).follow()
    return hands
