import pytest

from tests.support.army import allowance, command_roll, reactor_roll, repair_roll
from tests.support.legios import abreast, ahead, attacks, of_legio, orderable
from tests.support.staging import BLANK, TWO_HEAT, duel

astorum = of_legio("astorum")


@pytest.mark.parametrize(
    ("chassis", "phase", "emergency", "dice"),
    [
        ("warbringer", "damage-control", False, 1),
        ("warlord", "damage-control", False, 2),
        ("reaver", "strategy", True, 1),
        ("reaver", "combat", False, 0),
    ],
)
def test_veteran_princeps(chassis, phase, emergency, dice):
    assert repair_roll(duel(astorum("", chassis), "reaver", phase=phase), emergency=emergency).singles == dice


@pytest.mark.parametrize(("round_number", "speed", "heat"), [(1, 11, 2), (2, 11, 2), (3, 9, 0)])
def test_war_march_is_faster_and_takes_the_worse_of_two_dice(round_number, speed, heat):
    battle = duel(astorum(), "reaver", apart=20).answer(war_march="yes").load(reactor=[BLANK, TWO_HEAT])
    battle.state.round = round_number
    (move,) = battle.move("b1", ahead(battle, 9), boost="locomotors").asked("move")
    assert (move.speed, battle.b1.heat, allowance(battle).speed) == (speed, heat, 6)


@pytest.mark.parametrize(("used", "round_number", "dice"), [("yes", 2, 2), ("yes", 3, 1), ("no", 2, 1)])
def test_war_march_strains_every_push_until_round_2_ends(used, round_number, dice):
    battle = duel(astorum(), "reaver").answer(war_march=used)
    battle.move("b1", ahead(battle, 1), boost="locomotors")
    battle.state.round, battle.b1.this_round = round_number, {}
    assert reactor_roll(battle, purpose="draining").dice == dice


@pytest.mark.parametrize(("face", "accepts", "order"), [(3, "no", "charge"), (6, "no", ""), (6, "yes", "shutdown")])
def test_ancient_miu(face, accepts, order):
    battle = duel(astorum("ancient-miu"), "reaver", phase="strategy").load(order_die=face)
    outcome = battle.answer(ancient_miu="yes", random_shutdown=accepts).moment("phase_opens")
    assert (battle.b1.order, outcome.dice("command"), orderable(battle)) == (order, 0, [])


@pytest.mark.parametrize(("maniple", "mate_y", "bonus"), [("axiom", 4, 1), ("axiom", 12, 0), ("", 4, 0)])
def test_hero_of_the_crusade(maniple, mate_y, bonus):
    battle = abreast([astorum("hero-of-the-crusade", maniple="axiom"), astorum(maniple=maniple)], phase="strategy")
    battle.stand("b2", 25, mate_y).moment("phase_opens")
    assert command_roll(battle, "b2").bonus == bonus


def test_reckless_hubris_fires_a_disabled_weapon_for_a_hit_on_the_body():
    battle = duel(astorum("reckless-hubris"), "reaver").answer(reckless_hubris="1", target="g1", weapon="1")
    battle.b1.disabled = (1,)
    outcome = battle.load(armour=2).activate("b1")
    assert (len(attacks(outcome)), battle.b1.disabled) == (1, (1,))
    assert (battle.b1.structure_lost["body"], battle.b1.shields_lost) == (2, 0)


def test_reckless_hubris_ignores_critical_damage_once_a_round():
    battle = duel(astorum("reckless-hubris"), "reaver").answer(reckless_hubris="immobilised")
    battle.b1.critical["legs"] = 3
    assert battle.move("b1", ahead(battle, 6)).asked("move")[0].speed == 6
    assert "immobilised" in battle.b1.critical_effects
    assert not battle.activate("b1", "combat").asked("reckless-hubris")


def test_will_to_survive():
    assert repair_roll(duel(astorum("will-to-survive"), "reaver")).bonus == 1
