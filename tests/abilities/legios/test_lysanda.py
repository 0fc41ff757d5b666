import pytest

from moderati.engine.state import Task
from moderati.engine.units import WAITING
from moderati.rules import orders, spirit
from tests.support.army import command_roll, in_maniple, reactor_roll, rolls
from tests.support.legios import abreast, check, of_legio
from tests.support.staging import Stage, duel

lysanda = of_legio("lysanda")


@pytest.mark.parametrize(("patient", "round_number", "bonus"), [("yes", 1, 1), ("yes", 2, 0), ("no", 1, 0)])
def test_patience_beyond_measure(patient, round_number, bonus):
    battle = duel(lysanda(maniple="axiom"), "reaver", effects=["plain-battle"]).answer(patience_beyond_measure=patient)
    battle.moment("deploy")
    battle.state.round = round_number
    assert (rolls(battle).hit.bonus, command_roll(battle).bonus) == (bonus, bonus)
    outcome = battle.load(initiative=[9, 2]).run(Task("initiative"))
    assert outcome.asked("first-player")[0].side == ("green" if bonus else "blue")


def test_a_patient_force_deploys_before_any_enemy():
    battle = Stage(in_maniple("axiom", lysanda(), lysanda()), ["reaver"], effects=["plain-battle"])
    for unit in battle.state.units.values():
        unit.status = WAITING
    battle.answer(patience_beyond_measure="yes").moment("deploy")
    assert [unit.id for unit in battle.state.fielded()] == ["b1", "b2"]


@pytest.mark.parametrize(("face", "order"), [(3, ""), (2, "shutdown")])
def test_stillness_of_mind(face, order):
    battle = duel(lysanda(), "reaver").answer(restart="yes").load(restart=face)
    battle.b1.order, battle.b1.heat = "shutdown", 1
    battle.do(orders.restart, battle.b1)
    assert battle.b1.order == order


@pytest.mark.parametrize(("mate", "result"), [(lysanda(), "wrathful"), ("reaver", "belligerent")])
def test_harrowed_by_betrayal(mate, result):
    battle = abreast([lysanda("harrowed-by-betrayal"), mate]).answer(harrowed_by_betrayal="yes")
    assert battle.do(spirit.awaken, battle.b2).of_kind("spirit")[0].facts["result"] == result


@pytest.mark.parametrize(("mate", "gap", "dice"), [(lysanda(), 3, 0), (lysanda(), 3.1, 1), ("reaver", 1, 1)])
def test_vanguard_leader(mate, gap, dice):
    battle = abreast([lysanda("lysanda-vanguard-leader"), mate], gap=gap)
    assert [reactor_roll(battle, each, "locomotors").dice for each in ("b1", "b2")] == [0, dice]
    assert reactor_roll(battle, purpose="stabilisers").dice == 1


@pytest.mark.parametrize(("face", "passed"), [(2, True), (3, False)])
def test_mantle_of_responsibility(face, passed):
    assert check(duel(lysanda("mantle-of-responsibility"), "reaver"), rolling=[face, 9]) == passed
