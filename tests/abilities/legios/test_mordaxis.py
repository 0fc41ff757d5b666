import pytest

from moderati.rules.armour import DIRECT, SUPERFICIAL
from tests.support.army import beside, repair_roll, rolls
from tests.support.legios import MELTA, abreast, attacks, of_legio, wound
from tests.support.staging import duel

mordaxis = of_legio("mordaxis")


def test_inured_to_pain_forbids_both_boosts():
    battle = duel(mordaxis(), "reaver")
    assert battle.move("b1").options("boost") == ["none"]


@pytest.mark.parametrize(("enemy", "apart", "penalty"), [("reaver", 4, -1), ("reaver", 4.1, 0), (mordaxis(), 2, 0)])
def test_techno_toxin_hinders_repairs(enemy, apart, penalty):
    assert repair_roll(duel(mordaxis(), enemy, apart=apart), "g1").bonus == penalty


@pytest.mark.parametrize(
    ("rules", "victim", "gap", "critical", "taken"),
    [
        ("", "reaver", 4, 1, [(2, 5)]),
        ("", "reaver", 4.1, 1, []),
        ("", "reaver", 4, 0, []),
        ("", mordaxis(), 4, 1, []),
        ("harbinger-of-decay", "reaver", 4, 1, [(3, 7)]),
    ],
)
def test_techno_toxin_and_harbinger_of_decay_strike_even_a_friend_once(rules, victim, gap, critical, taken):
    battle = abreast([mordaxis(rules), victim, mordaxis()], gap=gap).load(hit_count=2)
    beside(battle, "b3", "b2", 1).b2.critical["legs"] = critical
    if gap > 4:
        battle.stand("b3", 44, 20)
    outcome = battle.moment("end_phase")
    assert [(ask.count, ask.spec.bonus) for ask in outcome.asked("armour")] == taken


@pytest.mark.parametrize(
    ("mate", "gap", "result", "made"),
    [
        (mordaxis(), 4, DIRECT, 1),
        (mordaxis(), 4.1, DIRECT, 0),
        (mordaxis(), 4, SUPERFICIAL, 0),
        ("reaver", 4, DIRECT, 0),
    ],
)
def test_proud_protector(mate, gap, result, made):
    battle = abreast([mordaxis("proud-protector"), mate], gap=gap).answer(
        proud_protector="yes", target="g1", weapon="1"
    )
    outcome = wound(battle, "body", result, unit_id="b2")
    assert (len(attacks(outcome)), outcome.dice("reactor")) == (made, made)
    assert not wound(battle, "body", result, unit_id="b2").asked("proud-protector")


def test_toxin_nodes():
    found = rolls(duel(mordaxis("toxin-nodes", weapons=MELTA), "reaver"), "melta-cannon").hits
    assert (found.strength, found.traits["blast"]) == (11 - 1, 5)
