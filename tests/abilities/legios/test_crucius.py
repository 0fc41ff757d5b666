import pytest

from moderati.rules import reactor
from tests.support.army import command_roll, in_maniple, repair_roll
from tests.support.legios import abreast, issue, of_legio, push, repair
from tests.support.staging import BLANK, ONE_HEAT, SPIRIT, TWO_HEAT, duel

crucius = of_legio("crucius")


@pytest.mark.parametrize(
    ("round_number", "phase", "emergency", "below"),
    [
        (2, "damage-control", False, 2),
        (1, "strategy", True, 2),
        (3, "damage-control", False, 0),
        (1, "combat", False, 0),
    ],
)
def test_forgeborn(round_number, phase, emergency, below):
    battle = duel(crucius(), "reaver", phase=phase)
    battle.state.round = round_number
    assert repair_roll(battle, emergency=emergency).reroll_below == below


@pytest.mark.parametrize(
    ("face", "phase", "heat"), [(6, "damage-control", 1), (5, "damage-control", 2), (6, "combat", 2)]
)
def test_pride_of_ryza(face, phase, heat):
    battle = duel(crucius(), "reaver", phase=phase)
    battle.b1.heat = 3
    repair(battle, face, 2, 2, spend=[lambda ask: ask.options[0].id])
    assert battle.b1.heat == heat


@pytest.mark.parametrize(("face", "free"), [(9, True), (8, False)])
def test_collegia_lord(face, free):
    battle = abreast([*in_maniple("axiom", crucius("collegia-lord"), crucius()), crucius()])
    issue(battle, "charge", rolling=face)
    assert (command_roll(battle, "b2", order="split-fire").certain, command_roll(battle, "b3").certain) == (free, False)


@pytest.mark.parametrize(("phase", "emergency", "dice"), [("damage-control", False, 1), ("strategy", True, 0)])
def test_mechanicum_born(phase, emergency, dice):
    assert repair_roll(duel(crucius("mechanicum-born"), "reaver", phase=phase), emergency=emergency).singles == dice


@pytest.mark.parametrize(
    ("purpose", "face", "heat"), [("draining", 4, 0), ("draining", 3, 1), ("draining", 2, 1), ("locomotors", 4, 1)]
)
def test_bi_folded_power_containment_may_pick_the_better_die(purpose, face, heat):
    battle = duel(crucius("bi-folded-power-containment"), "reaver").load(reactor_gamble=face)
    push(battle, ONE_HEAT, BLANK, purpose=purpose)
    assert battle.b1.heat == heat


@pytest.mark.parametrize(
    ("faces", "counted"),
    [((BLANK, TWO_HEAT), "2 heat"), ((ONE_HEAT, SPIRIT), "Machine Spirit"), ((SPIRIT, TWO_HEAT), "2 heat")],
)
def test_bi_folded_power_containment_takes_the_worse_die_on_a_1(faces, counted):
    battle = duel(crucius("bi-folded-power-containment"), "reaver").load(reactor_gamble=1)
    assert push(battle, *faces, purpose="draining").of_kind("reactor")[0].facts["face"] == counted


def test_terminus_override_mechanisms_stop_the_first_overload():
    battle = duel(crucius("terminus-override-mechanisms"), "reaver")
    battle.b1.heat = 5
    assert [battle.do(reactor.overload, battle.b1).dice("overload") for _ in range(2)] == [0, 1]
