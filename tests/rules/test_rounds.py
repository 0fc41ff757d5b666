"""The turn sequence, deployment, and the end of the battle."""

import pytest

from moderati.engine.state import Task
from moderati.engine.units import WAITING
from moderati.scenarios.initial_state import plain_table
from tests.support.staging import Stage, duel


def test_the_winner_of_the_roll_chooses_who_goes_first_and_a_first_tie_is_rolled_again():
    battle = duel("reaver", "reaver").load(initiative=[5, 5, 2, 9]).answer(first_player="blue")
    battle.state.round = 0
    assert battle.play_phase("strategy").asked("first-player")[0].side == "green"
    assert battle.state.first_player == "blue"


def test_a_later_tie_hands_the_opus_titanica_over():
    battle = duel("reaver", "reaver").load(initiative=[5, 5])
    battle.play_phase("strategy")
    assert battle.state.first_player == "green"


def test_sides_alternate_and_the_larger_finishes_alone():
    battle = Stage(["reaver"] * 3, ["reaver"])
    battle.state.first_player = "green"
    assert [ask.unit for ask in battle.play_phase("movement").asked("move")] == ["g1", "b1", "b2", "b3"]


@pytest.mark.parametrize(("face", "order"), [(1, "shutdown"), (2, "")])
def test_a_wounded_princeps_may_shut_down_as_the_round_opens(face, order):
    battle = duel("reaver", "reaver").load(wounded_princeps=face)
    battle.b1.critical["head"] = 3
    battle.play_phase("strategy")
    assert battle.b1.order == order


@pytest.mark.parametrize(("level", "heat"), [(0, 0), (1, 1), (3, 2)])
def test_a_reactor_leak_adds_heat_in_the_end_phase(level, heat):
    battle = duel("reaver", "reaver")
    battle.b1.critical["body"] = level
    battle.play_phase("end")
    assert battle.b1.heat == heat


@pytest.mark.parametrize(("face", "facing"), [(3, 135), (4, 45)])
def test_damaged_stabilisers_turn_a_titan_in_the_end_phase(face, facing):
    battle = duel("reaver", "reaver").load(stabilisers=face)
    battle.b1.critical["legs"] = 1
    battle.play_phase("end")
    assert battle.pose("b1")[2] == pytest.approx(facing)


def ends_after(battle, last_round):
    battle.state.round = last_round
    battle.play_phase("round-over")
    return battle.state.over


def test_orders_are_discarded_and_the_battle_lasts_five_rounds():
    battle = duel("reaver", "reaver")
    battle.b1.order = "charge"
    assert (ends_after(battle, 4), battle.b1.order, ends_after(battle, 5)) == (False, "", True)


@pytest.mark.parametrize(
    ("last_round", "face", "over"),
    [(3, 10, False), (4, 8, False), (4, 9, True), (5, 4, False), (5, 5, True), (6, 1, True)],
)
def test_random_length(last_round, face, over):
    battle = duel("reaver", "reaver").load(length=face)
    battle.switch("random-length")
    assert ends_after(battle, last_round) == over


@pytest.mark.parametrize(("switched", "winner"), [(False, None), (True, "blue")])
def test_a_wipe_out_ends_the_battle_and_is_scored_as_usual(switched, winner):
    battle = duel("reaver", "reaver")
    battle.g1.status = "destroyed"
    if switched:
        battle.switch("wipe-out-wins")
    assert ends_after(battle, 2)
    assert battle.state.verdict.winner == winner


def test_a_titan_still_on_shutdown_is_scored_as_destroyed_by_no_one():
    battle = duel("reaver", "reaver")
    battle.b1.order = "shutdown"
    battle.score()
    assert (battle.b1.destroyed, battle.b1.loss.by) == (True, "")


def deploy(battle, manner):
    for unit in battle.state.units.values():
        unit.status = WAITING
    battle.state.table.poses.clear()
    battle.state.agenda, order = [Task("deploy", side="green", detail=manner)], []
    while battle.state.agenda:
        order += [ask.unit for ask in battle.run(battle.state.agenda.pop(0)).asked("deploy")]
    return order


@pytest.mark.parametrize(("manner", "order"), [("alternate", "g1 b1 g2 b2 b3"), ("whole", "g1 g2 b1 b2 b3")])
def test_deployment_order(manner, order):
    assert deploy(Stage(["reaver"] * 3, ["reaver"] * 2), manner) == order.split()


def test_a_unit_that_does_not_fit_waits_and_enters_when_there_is_room():
    battle = Stage(["warhound"] * 2, ["warhound"], table=plain_table(4, 48, 4))
    deploy(battle, "alternate")
    assert (battle.b2.status, battle.b2.destroyed) == (WAITING, False)
    battle.stand("b1", 2, 20).play_phase("strategy")
    battle.play_phase("movement")
    assert battle.b2.fielded
