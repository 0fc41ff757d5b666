import pytest

from moderati.errors import IllegalAnswerError
from moderati.rules import forced_moves
from tests.support.staging import ONE_HEAT, SPIRIT, duel, terrain


def reaver(**options):
    return duel("reaver", "warhound", apart=30, **options)


def allowed(battle, boost="none"):
    move = battle.move("b1", boost=boost).asked("move")[0]
    return move.speed, move.turns


def test_a_titan_moves_its_speed_forward_and_half_of_it_sideways():
    reaver().move("b1", (24, 10, 90))
    assert reaver().move("b1", (27, 4, 90)).of_kind("move")[0].text.endswith('moves 3".')
    for too_far in ((24, 10.1, 90), (27.1, 4, 90)):
        with pytest.raises(IllegalAnswerError):
            reaver().move("b1", too_far)


@pytest.mark.parametrize(
    ("boost", "result", "heat"),
    [("none", (6, 2), 0), ("locomotors", (9, 2), 1), ("stabilisers", (6, 3), 1), ("both", (9, 3), 2)],
)
def test_each_boost_is_a_push(boost, result, heat):
    battle = reaver().load(reactor=[ONE_HEAT, ONE_HEAT])
    assert (allowed(battle, boost), battle.b1.heat) == (result, heat)


def test_a_woken_spirit_loses_the_whole_move():
    assert not reaver().load(reactor=SPIRIT, command=1).move("b1", boost="both").asked("move")


@pytest.mark.parametrize(
    ("level", "quaked", "result"), [(1, False, (6, 2)), (2, False, (3, 1)), (2, True, (1, 1)), (3, False, (0, 0))]
)
def test_leg_damage_and_quake_slow_a_titan(level, quaked, result):
    battle = reaver()
    battle.b1.critical["legs"] = level
    battle.b1.marks = {"quake": 1} if quaked else {}
    assert allowed(battle) == result


def test_dangerous_terrain_hits_the_legs_for_each_full_inch():
    battle = reaver(pieces=[terrain("dangerous", 10, 0, 40, 20)])
    outcome = battle.move("b1", (24, 6.9, 90))
    assert (outcome.dice("armour"), outcome.dice("save"), outcome.dice("location")) == (2, 0, 0)


def test_deadly_terrain_destroys_with_no_catastrophe():
    battle = reaver(pieces=[terrain("deadly", 10, 8, 40, 20)])
    outcome = battle.move("b1", (24, 8, 90))
    assert battle.b1.destroyed
    assert not outcome.asked("catastrophe")


def test_a_forced_move_into_a_unit_hurts_both_by_the_others_scale():
    battle = duel("reaver", "warhound", apart=2).load(hit_count=[2, 3])
    outcome = battle.do(forced_moves.shove, battle.b1, 5, "Test")
    assert [event.text.split(" takes ")[1] for event in outcome.of_kind("hits")] == [
        "2 hits at Strength 6.",
        "3 hits at Strength 8.",
    ]
    assert (outcome.dice("save"), battle.pose("b1")[1]) == (0, pytest.approx(6, abs=0.02))


def test_a_forced_move_into_a_building_rolls_each_hits_strength():
    battle = reaver(pieces=[terrain("blocking", 10, 8, 40, 20, height=6)]).load(
        hit_count=2, collision=[6, 6, 1, 1], armour=[6, 2]
    )
    outcome = battle.do(forced_moves.shove, battle.b1, 5, "Test")
    assert (outcome.dice("location"), battle.b1.structure_lost["head"]) == (1, 2)


def test_a_chosen_move_may_end_in_contact_without_a_collision():
    battle = duel("reaver", "warhound", apart=4)
    assert not battle.move("b1", (24, 8, 90)).of_kind("collision")


def test_immobilised_does_not_stop_a_forced_move_unless_the_switch_says_so():
    battle = reaver()
    battle.b1.critical["legs"] = 3
    battle.do(forced_moves.shove, battle.b1, 2, "Test")
    battle.switch("immobilised-stands-firm")
    battle.do(forced_moves.shove, battle.b1, 2, "Test")
    assert battle.pose("b1")[1] == pytest.approx(6)
