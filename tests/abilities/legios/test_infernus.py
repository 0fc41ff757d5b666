import pytest

from moderati.abilities.lists.eligibility import most_mutations
from tests.support.army import command_roll, in_maniple, rolls, weapon_options
from tests.support.legios import MELTA, abreast, attacks, issue, of_legio, orderable
from tests.support.staging import duel

infernus = of_legio("infernus")


FLAMER = ("inferno-gun", "vulcan-mega-bolter")


@pytest.mark.parametrize(("apart", "reaches"), [(10.2, True), (10.3, False)])
def test_masters_of_flame_reach_2_inches_farther(apart, reaches):
    battle = duel(infernus("", "warhound", FLAMER), "reaver", apart=apart)
    assert bool(weapon_options(battle, "inferno-gun")) == reaches


@pytest.mark.parametrize(("frenzy", "below", "waiting"), [("yes", 2, []), ("no", 0, ["b1"])])
def test_butcher(frenzy, below, waiting):
    battle = duel(infernus("butcher"), "reaver", phase="strategy")
    battle.answer(butcher=frenzy).moment("phase_opens")
    battle.state.phase = "combat"
    assert (rolls(battle).hit.reroll_below, orderable(battle)) == (below, waiting)


@pytest.mark.parametrize(("order", "free"), [("first-fire", True), ("charge", False)])
def test_methodical(order, free):
    battle = abreast(in_maniple("axiom", infernus("methodical"), infernus())).answer(methodical="yes")
    issue(battle, order)
    assert (
        command_roll(battle, "b2", order=order).certain,
        command_roll(battle, "b2", order="split-fire").certain,
    ) == (free, False)
    assert not issue(battle, "first-fire").asked("methodical") or not free


def test_world_burner_fires_twice_and_drains_for_the_second():
    battle = duel(infernus("world-burner", "warhound", ["inferno-gun"] * 2), "reaver", apart=5)
    outcome = battle.fire("inferno-gun", how="+world-burner")
    assert (len(attacks(outcome)), outcome.dice("reactor")) == (2, 1)
    assert "+world-burner" not in weapon_options(battle, "inferno-gun")


@pytest.mark.parametrize(
    ("weapon", "phase", "offered"),
    [("melta-cannon", "combat", True), ("volcano-cannon", "combat", False), ("melta-cannon", "movement", False)],
)
def test_world_burner_is_for_flame_and_melta_in_combat(weapon, phase, offered):
    battle = duel(infernus("world-burner", weapons=MELTA), "reaver", phase=phase)
    assert ("+world-burner" in weapon_options(battle, weapon)) == offered


@pytest.mark.parametrize(("rules", "behind"), [("clinging-phosphex", 2), ("", 1)])
def test_clinging_phosphex(rules, behind):
    battle = abreast([infernus(rules, "warhound", FLAMER)], ["warhound", "warhound"], apart=2.5)
    x, y, _ = battle.pose("g1")
    outcome = battle.stand("g2", x, y + 3.3).fire("inferno-gun")
    assert [(ask.unit, ask.count) for ask in outcome.asked("save")] == [("g1", 3), ("g2", behind)]


def test_dark_blessing_allows_one_more_mutation():
    blessed, plain = (most_mutations(infernus(rules, corrupted=True)) for rules in ("dark-blessing", ""))
    assert blessed == plain + 1
