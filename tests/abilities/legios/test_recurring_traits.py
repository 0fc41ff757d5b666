import pytest

from moderati.abilities.stratagems.purchase import stratagem_points
from moderati.armoury import muster
from moderati.rules import activation, reactor
from tests.support.army import allowance, bare, command_roll, having, hooks_of, rolls
from tests.support.legios import abreast, check, issue, orderable
from tests.support.staging import Stage, duel


@pytest.mark.parametrize("rule", ["children-of-mars", "callous", "serene", "reforged-in-war"])
def test_the_fearless_keep_their_bonuses_and_drop_their_penalties(rule):
    battle = duel(having(rule, seniores=True), having("remains-of-the-fallen"), apart=4)
    battle.b1.critical["head"] = 1
    assert (command_roll(battle).bonus, command_roll(battle).stands) == (2, True)


@pytest.mark.parametrize("rule", ["infamous-warlord", "remains-of-the-fallen"])
@pytest.mark.parametrize(("apart", "penalty"), [(8, -1), (8.1, 0)])
def test_the_dreaded_cow_enemies_within_8_inches(rule, apart, penalty):
    battle = abreast([having(rule), "reaver"], apart=apart)
    assert (command_roll(battle, "g1").bonus, command_roll(battle, "b2").bonus) == (penalty, 0)


@pytest.mark.parametrize("rule", ["oberon-unwavering", "adamantium-resolve"])
def test_the_unwavering_pass_one_failed_check(rule):
    battle = duel(having(rule), "reaver").answer(**{rule: ["yes", "yes"]})
    assert [check(battle), check(battle)] == [True, False]


@pytest.mark.parametrize("rule", ["godlike-contempt", "stubborn"])
def test_the_undaunted_take_an_order_after_a_failure(rule):
    battle = abreast(["reaver", having(rule), "reaver"])
    issue(battle, "charge", rolling=1)
    assert orderable(battle) == ["b2"]


@pytest.mark.parametrize("rule", ["soldier-of-the-crusade", "oberon-tactical-genius", "superior-tactician"])
def test_strategists_bring_one_point_between_them(rule):
    battle = Stage([having(rule)] * 2, ["reaver"] * 2)
    assert [stratagem_points(battle.state, hooks_of(battle), side) for side in ("blue", "green")] == [3, 2]


@pytest.mark.parametrize("rule", ["ancient-of-death", "ancient-of-terra"])
def test_the_ancient_overload_on_a_d6(rule):
    battle = duel(having(rule), "reaver")
    battle.b1.heat = 5
    assert battle.do(reactor.overload, battle.b1).asked("overload")[0].sides == 6


@pytest.mark.parametrize("rule", ["kulisaetai-corrupted", "dulled-mind"])
@pytest.mark.parametrize(("level", "effects"), [(1, ()), (2, ("moderati-wounded",)), (3, ("moderati-wounded",))])
def test_the_numb_feel_only_their_moderatis_wounds(rule, level, effects):
    battle = duel(having(rule), "reaver")
    battle.b1.critical["head"] = level
    assert battle.b1.critical_effects == effects


@pytest.mark.parametrize("rule", ["laniaskara-cruel", "vulpa-cruel"])
@pytest.mark.parametrize(("enemy", "strength"), [("acastus", 8 + 2), ("warhound", 8)])
def test_the_cruel_hit_small_units_harder(rule, enemy, strength):
    assert rolls(duel(having(rule), enemy)).hits.strength == strength


@pytest.mark.parametrize("rule", ["bitter-soul", "inured-to-pain"])
@pytest.mark.parametrize(("face", "pose"), [(2, (24, 4, 90)), (3, (24, 3, 90)), (5, (24, 4, 90))])
def test_the_sure_footed_are_pushed_but_neither_turned_nor_slowed(rule, face, pose):
    battle = duel(having(rule), muster.titan("warlord", ["mori-quake-cannon"]))
    bare(battle, "b1").load(hit=6, concussive=face).fire("quake-cannon", "g1", "b1")
    assert (battle.pose("b1"), allowance(battle).speed) == (pytest.approx(pose), 6)


@pytest.mark.parametrize("rule", ["defensor-crusade-veteran", "venator-crusade-veteran"])
@pytest.mark.parametrize(("second", "rolled"), [("emergency-repairs", 2), ("charge", 1)])
def test_a_veteran_follows_emergency_repairs_with_one_more_order(rule, second, rolled):
    battle = duel(having(rule), "reaver").answer(**{rule: second})
    battle.b1.heat = 1
    assert len(issue(battle, "emergency-repairs", rolling=[9, 9]).asked("repair")) == 2 * rolled
    assert battle.b1.order == second
    battle.answer(move_or_fight="yes").move("b1")
    battle.state.phase = "combat"
    assert not activation.may_activate(battle.state, battle.b1)
    assert not issue(battle, "emergency-repairs").asked(rule)


@pytest.mark.parametrize("rule", ["black-banner", "noble-legacy"])
@pytest.mark.parametrize(("lost", "other_objective", "vp"), [(5, False, 5), (6, False, 0), (0, True, 0)])
def test_a_survivor_scores_unless_compromised_or_given_another_objective(rule, lost, other_objective, vp):
    battle = duel(having(rule), "reaver", effects=["plain-battle"])
    battle.b1.structure_lost["body"] = lost
    if other_objective:
        battle.do(lambda step: step.award("blue", "stratagems", 0, "a Tertiary Objective, not met"))
    battle.score()
    assert sum(award.vp for award in battle.state.awards if award.column == "stratagems") == vp
