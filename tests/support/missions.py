"""Staging for the narrative missions."""

from dataclasses import replace

from moderati.armoury import muster
from moderati.bots.random_bot import RandomBot
from moderati.engine.units import Banner
from moderati.rules import losses
from moderati.scenarios.missions.index import MISSIONS
from moderati.scenarios.start import new_battle
from scripts.sweep import Watch
from tests.support.staging import Outcome, Stage

OPTIONAL_RULES = ("overloading-void-shields", "destroying-terrain", "stray-shots", "power-transfer")
HOUND = 80 / 50.8  # half of its base
TOKEN = 32 / 50.8


def on(mission, blue, green, *, also=(), **options):
    """A stage on the mission's own map, with no scenery."""
    kind = MISSIONS[mission]
    return Stage(blue, green, effects=[mission, *also], table=kind.table(), rounds=kind.rounds, **options)


def hounds(*points):
    return [muster.titan("warhound", points=each) for each in points]


def lift_units(stage):
    """Back to before deployment."""
    stage.state.round, stage.state.phase = 0, "set-up"
    stage.state.table.poses.clear()
    for unit in stage.state.units.values():
        unit.status = "waiting"
    return stage


def play_out(stage, moment):
    """A moment of the set-up, and every step that it puts on the agenda."""
    outcome = stage.moment(moment)
    while stage.state.agenda:
        task = stage.state.agenda.pop(0)
        more = stage.run(task)
        outcome = Outcome(outcome.events + more.events, outcome.asks + more.asks)
    return outcome


def destroy(stage, *unit_ids):
    for unit in (stage.state.units[each] for each in unit_ids):
        for model in unit.standing:
            stage.do(losses.lose_model, unit, model)


def cripple(stage, unit_id, knights=None):
    """Compromise a Titan, or kill some of a Banner's Knights."""
    unit = stage.state.units[unit_id]
    if isinstance(unit, Banner):
        for model in unit.standing[-knights:]:
            stage.do(losses.lose_model, unit, model)
    else:
        unit.structure_lost["legs"] += unit.structure_left("legs")


def armed(chassis, weapon, **figures):
    """A Titan with one weapon, whose figures are changed to suit a test."""
    titan = muster.titan(chassis, [weapon])
    return replace(titan, weapons=(replace(titan.weapons[0], **figures),))


def winner(stage):
    stage.score()
    return stage.state.verdict.winner


def fought(briefing, seed, forces=None, **options):
    """A whole battle between random bots, with the sweep's invariants checked after every step."""
    bots = {"blue": RandomBot(seed), "green": RandomBot(seed + 1)}
    battle = new_battle(briefing, forces, seed=seed, bots=bots, **{"recording": False} | options)
    battle.after_step = Watch()
    assert battle.run().over
    return battle
