"""Stratagems that give Victory points."""

from dataclasses import replace

import pytest

from moderati.armoury.muster import banner
from moderati.engine.situations import Hits
from moderati.engine.units import Loss
from moderati.rules import damage, losses
from tests.support.stratagems import LASER, entitled, firing, holding, play

SENIORES = replace(LASER, seniores=True)


def scored(battle, side="blue"):
    battle.score()
    return battle.state.vp(side, "stratagems")


def destroyed(battle, *unit_ids, in_round=1):
    battle.state.round = in_round
    for unit in map(battle.state.units.get, unit_ids):
        for model in unit.standing:
            battle.do(losses.lose_model, unit, model)
    return battle


def crippled(battle, unit_id):
    battle.state.units[unit_id].structure_lost["head"] = len(LASER.chassis.locations["head"].structure) - 1
    return battle


@pytest.mark.parametrize(("victim", "in_round", "vp"), [("g1", 2, 5), ("g1", 3, 0), ("g2", 1, 0)])
def test_a_quick_kill(victim, in_round, vp):
    assert scored(destroyed(holding("a-quick-kill", [LASER], [LASER, "warhound"]), victim, in_round=in_round)) == vp


@pytest.mark.parametrize(("location", "vp"), [("head", 5), ("legs", 0)])
def test_a_titanic_decapitation(location, vp):
    battle = holding("titanic-decapitation")
    battle.do(damage.critical_damage, battle.g1, location, Hits(source="A blow", strength=0), 4)
    assert scored(battle) == vp


@pytest.mark.parametrize(
    ("victims", "points", "vp"), [(["g1"], 2500, 0), (["g1", "g2"], 2499, 5), (["g1", "g2"], 2500, 10)]
)
def test_no_prisoners(victims, points, vp):
    battle = holding("no-prisoners", [LASER], [LASER, LASER, "questoris"])
    battle.state.armies["blue"] = replace(battle.state.armies["blue"], points=points)
    assert scored(destroyed(battle, *victims)) == vp


@pytest.mark.parametrize(("ours", "theirs", "vp"), [(14, 34, 2), (14, 44, 7), (4, 44, 5), (4, 34, 0)])
def test_hold_the_centre(ours, theirs, vp):
    battle = holding("hold-the-centre", [LASER, "questoris"]).stand("b2", 16, 24)
    assert scored(battle.stand("b1", 24, ours).stand("g1", 24, theirs)) == vp


@pytest.mark.parametrize(("victims", "vp"), [(["b1", "g1"], 5), (["b1"], 0)])
def test_justice_for_the_fallen(victims, vp):
    assert scored(destroyed(holding("justice-for-the-fallen"), *victims)) == vp


@pytest.mark.parametrize(("scarred", "vp"), [("b1", 5), ("b2", 2)])
def test_penance(scarred, vp):
    battle = crippled(holding("penance", [SENIORES, LASER]), "b2")
    battle.state.units[scarred].critical["legs"] = 1
    assert scored(battle) == vp


def test_fight_for_every_step():
    assert scored(crippled(holding("fight-for-every-step", [LASER], [LASER, LASER]), "g2")) == 2


def test_a_households_decapitating_strike():
    assert scored(destroyed(holding("household-decapitating-strike", [LASER], [SENIORES]), "g1")) == 4


@pytest.mark.parametrize(
    ("named", "victims", "vp"), [("g1", [], 2), ("g1", ["g1"], 3), ("g2", ["g1"], 0), ("g2", ["g2"], 2)]
)
def test_vengeance_is_bought_for_one_enemy(named, victims, vp):
    battle = entitled("vengeance", ["questoris"], [LASER, "questoris"]).answer(stratagems=[(f"vengeance:{named}",), ()])
    assert all(event.audience for event in battle.moment("muster").events if "Vengeance" in event.text)
    assert scored(destroyed(crippled(battle, "g1"), *victims)) == vp


@pytest.mark.parametrize(("victims", "vp"), [(["g1", "g2"], 10), (["g2", "g3"], -10)])
def test_a_dark_pledge_marks_ten_points_of_scale(victims, vp):
    battle = holding("dark-pledge", [LASER], [LASER, "warhound", "warlord"]).answer(dark_pledge=["g2", "g1"])
    play(battle, "dark-pledge")
    assert scored(destroyed(battle, *victims)) == vp


@pytest.mark.parametrize(("lance", "vp"), [("", 0), ("first", 1)])
def test_a_glorious_death_takes_back_what_a_freeblade_gave(lance, vp):
    battle = holding("a-glorious-death", [replace(banner("questoris"), lance=lance), LASER])
    battle.state.secrets["green"]["stratagems"] = ("a-score-to-settle",)
    assert scored(destroyed(battle, "b1"), "green") == vp


def test_a_vengeful_knight_counts_for_half():
    battle = holding("vengeful", [banner("questoris", 3, rank="seneschal"), LASER], apart=0.5)
    battle.b1.losses |= dict.fromkeys(battle.b1.models[1:], Loss(round=1))
    battle.state.secrets["green"]["stratagems"] = ("decapitating-strike",)
    play(battle, "vengeful")
    firing(battle, weapon="smash").activate("b1", "movement")
    assert scored(battle, "green") == 2
