import pytest

from moderati.armoury import muster
from moderati.engine.situations import Hits
from moderati.rules import hits
from tests.support.army import command_roll, rolls
from tests.support.legios import abreast, of_legio
from tests.support.staging import Stage

oberon = of_legio("oberon")


@pytest.mark.parametrize(("mate", "gap", "penalty"), [(oberon(), 2, -1), (oberon(), 2.1, 0), ("reaver", 1, 0)])
def test_armoured_phalanx(mate, gap, penalty):
    assert rolls(abreast([oberon(), mate], gap=gap), by="g1", at="b1").armour.bonus == 8 + penalty


@pytest.mark.parametrize(
    ("given", "bonus"), [("", 0), ("charge", 1), ("charge first-fire charge", 2), ("charge charge charge charge", 3)]
)
def test_efficient_planners(given, bonus):
    battle = Stage([oberon()] * 5 + ["reaver"], ["reaver"])
    for titan, order in zip(battle.state.titans("blue")[1:], given.split(), strict=False):
        titan.order = order
    battle.b6.order = "charge"
    assert command_roll(battle, order="charge").bonus == bonus


@pytest.mark.parametrize(
    ("gap", "reason", "passes"),
    [(6, "casualties", True), (6, "recover", True), (6, "order", False), (6.1, "casualties", False)],
)
def test_peerless_commander(gap, reason, passes):
    battle = abreast([oberon("peerless-commander"), muster.banner("acastus", 1)], gap=gap)
    assert command_roll(battle, "b2", reason).certain == passes


@pytest.mark.parametrize(("gap", "penalty"), [(2, -1), (2.1, 0)])
def test_armoured_phalanx_counts_against_hits_from_no_weapon(gap, penalty):
    battle = abreast([oberon(), oberon()], gap=gap)
    outcome = battle.do(hits.suffer, battle.b1, Hits(source="Collision", strength=8, void_saves=False))
    assert outcome.asked("armour")[0].spec.bonus == 8 + penalty
