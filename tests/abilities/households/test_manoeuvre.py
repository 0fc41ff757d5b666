import pytest

from moderati.rules import forced_moves, orders
from moderati.rules.scenario import Scenario
from tests.support.army import allowance, command_roll, rolls
from tests.support.households import household
from tests.support.staging import terrain

LANCE = ["b1", "b2", "b3"]


def ahead(battle, unit_id, inches):
    poses = map(battle.pose, battle.state.units[unit_id].standing)
    return tuple(((x, y + inches, facing),) for x, y, facing in poses)


@pytest.mark.parametrize(
    ("dice", "asked", "controller"), [((4, 5, 6), 1, "blue"), ((4, 5, 2), 1, "green"), ((6, 5), 0, "blue")]
)
def test_stoneblind(dice, asked, controller):
    battle = household("stoneblind").load(control=dice).answer(stoneblind="yes")
    assert len(battle.do(Scenario().take_control).asked("stoneblind")) == asked
    assert battle.state.controller == controller


@pytest.mark.parametrize(
    ("quality", "moment"), [("indecipherable-commander", "after_deployment"), ("from-the-shadows", "round_opens")]
)
def test_the_lance_deploys_again(quality, moment):
    battle = household(quality, apart=30, effects=["open-engine-war"]).answer(**{quality: "yes"})
    battle.stand("b1", 20, 25)
    assert [ask.thing for ask in battle.moment(moment).asked("deploy")] == LANCE
    assert battle.pose("b1.1")[1] < 12
    assert battle.b1.fielded
    battle.state.round = 2
    assert not battle.moment("round_opens").asks


def test_vanguard_leader():
    battle = household("coldshroud-vanguard-leader", apart=30, phase="set-up")
    battle.answer(coldshroud_vanguard_leader="yes", move=[ahead(battle, each, 6) for each in LANCE])
    moves = battle.moment("after_deployment").asked("move")
    assert [(ask.unit, ask.speed, ask.keep_near) for ask in moves] == [
        ("b1", 6, ()),
        ("b2", 6, ("b1",)),
        ("b3", 6, ("b1", "b2")),
    ]
    assert battle.pose("b3.1")[1] == 9


def test_lightning_assault():
    battle = household("caesarean-lightning-assault")
    battle.b2.order = battle.b4.order = "charge"
    assert [allowance(battle, each).speed for each in ("b1", "b2", "b4")] == [10, 12, 10]


@pytest.mark.parametrize("quality", ["prideful-hunter", "kharii-savage"])
@pytest.mark.parametrize(("order", "speed"), [("charge", 13), ("full-stride", 10)])
def test_a_charge_goes_d3_farther(quality, order, speed):
    battle = household(quality, apart=30).load(**{quality: 3})
    battle.b2.order = order
    assert battle.activate("b2", "movement").asked("move")[0].speed == speed


def test_battle_madness():
    def figures():
        return allowance(battle).speed, rolls(battle, "battlecannon").hit.base, command_roll(battle).base

    battle = household("battle-madness", phase="strategy")
    assert figures() == (10, 4, 6)
    battle.answer(battle_madness="yes").moment("phase_opens")
    assert not battle.play_phase("strategy").asked("battle-madness")
    assert figures() == (13, 5, 10)


@pytest.mark.parametrize(("quality", "anchors"), [("", ("b1",)), ("independent-warriors", ())])
def test_independent_warriors_need_not_keep_together(quality, anchors):
    battle = household(quality, apart=30)
    battle.activate("b1", "movement")
    assert battle.activate("b2").asked("move")[0].keep_near == anchors


def test_a_banner_that_strays_shares_no_order():
    battle = household("independent-warriors", apart=30, phase="strategy").stand("b3", 35, 25)
    assert battle.do(orders.issue, battle.b1, "charge").options("order-mates") == ["b2"]


@pytest.mark.parametrize("quality", ["kush-veteran", "lord-of-rain-and-ruin"])
@pytest.mark.parametrize(("unit_id", "hits", "standing"), [("b2", [3], 3), ("b4", [], 0)])
def test_deadly_terrain_is_only_dangerous_to_the_lance(quality, unit_id, hits, standing):
    battle = household(quality, apart=30, pieces=[terrain("deadly", 0, 6, 48, 8)])
    outcome = battle.answer(move=ahead(battle, unit_id, 8)).activate(unit_id, "movement")
    assert [event.amount for event in outcome.of_kind("hits")] == hits
    assert len(battle.state.units[unit_id].standing) == standing


def test_a_kush_veteran_survives_a_push_into_deadly_terrain():
    battle = household("kush-veteran", apart=30, pieces=[terrain("deadly", 0, 5, 48, 12)])
    outcome = battle.do(forced_moves.shove, battle.b2, 5, "A gale", bearing=90)
    assert (len(battle.b2.standing), len(outcome.of_kind("hits"))) == (3, 1)


@pytest.mark.parametrize(("kit", "advice"), [("gallant", "yes"), ("paladin", "")])
def test_bots_go_mad_only_with_little_to_shoot(kit, advice):
    battle = household("battle-madness", phase="strategy", court={"kit": [kit]})
    assert battle.moment("phase_opens").asked("battle-madness")[0].advice == advice


@pytest.mark.parametrize(("answer", "speed"), [("yes", 14), ("no", 10)])
def test_master_of_war(answer, speed):
    battle = household("master-of-war", apart=30, effects=[("valorous-charge", "blue")]).answer(valorous_charge=answer)
    assert battle.activate("b2", "movement").asked("move")[0].speed == allowance(battle, "b1").speed == speed
    battle.b2.order = "full-stride"
    assert battle.activate("b2", "combat").asked("move")[0].speed == 10
