import pytest

from moderati.armoury import muster
from tests.support.army import rolls
from tests.support.legios import FIST, abreast, in_squadron, of_legio
from tests.support.staging import HEAD, Stage, duel

metalica = of_legio("metalica")


def test_victories_beyond_measure_activate_a_second_titan_for_2_heat_once_a_round():
    battle = abreast([metalica()] * 4).answer(victories_beyond_measure="b2")
    outcome = battle.activate("b1")
    assert ([ask.unit for ask in outcome.asked("target")], battle.b1.heat, battle.b2.heat) == (["b1", "b2"], 0, 2)
    assert not battle.activate("b3").asked("victories-beyond-measure")


@pytest.mark.parametrize("first", ["b1", "b2"])
def test_victories_beyond_measure_are_not_for_squadrons(first):
    battle = abreast([metalica(), *in_squadron(metalica("", "warhound"), metalica("", "warhound"))])
    assert not battle.activate(first).asked("victories-beyond-measure")


@pytest.mark.parametrize(
    ("gap", "before", "face", "after"),
    [
        (6, "charge", 4, "first-fire"),
        (6, "charge", 3, "charge"),
        (6.1, "charge", 9, "charge"),
        (6, "emergency-repairs", 9, "emergency-repairs"),
    ],
)
def test_diligent_commander(gap, before, face, after):
    battle = abreast([metalica("diligent-commander"), metalica()], gap=gap, phase="movement").load(command=face)
    battle.b2.order = before
    battle.answer(diligent_commander=lambda ask: "b2" if "b2" in ask.candidates() else "no", new_order="first-fire")
    battle.moment("phase_opens")
    assert battle.b2.order == after


@pytest.mark.parametrize(("face", "shaken"), [(3, False), (2, True)])
def test_godlike_benevolence_uses_the_princeps_command(face, shaken):
    battle = abreast([metalica("godlike-benevolence", "warlord"), "questoris"], gap=15).load(command=face)
    battle.b2.shaken = True
    battle.answer(godlike_benevolence="b2").moment("end_phase")
    assert battle.b2.shaken == shaken


@pytest.mark.parametrize(("y", "vp"), [(40, 5), (30, 0)])
def test_paragon_of_conquest(y, vp):
    battle = Stage([metalica("paragon-of-conquest")], ["reaver"], effects=["plain-battle"]).stand("b1", 24, y)
    battle.score()
    assert sum(award.vp for award in battle.state.awards if award.column == "stratagems") == vp


@pytest.mark.parametrize(
    ("weapon", "apart", "face", "shaken"),
    [
        ("laser-blaster", 7.5, 1, True),
        ("laser-blaster", 7.5, 10, False),
        ("laser-blaster", 8.1, 1, False),
        ("power-fist", 1, 1, False),
    ],
)
def test_auditory_barrage(weapon, apart, face, shaken):
    battle = duel(metalica("auditory-barrage", weapons=FIST), "questoris", apart=apart).load(command=face)
    battle.fire(weapon)
    assert not battle.fire(weapon).dice("command")
    assert battle.g1.shaken == shaken


def test_bastion_armor_blunts_fusion_and_rending():
    battle = duel(muster.titan("reaver", ["melta-cannon", "chainfist"]), metalica("bastion-armor"), apart=2)
    assert rolls(battle, "melta-cannon").armour.sides == 6
    battle.load(hit=6, location=HEAD, armour=6, rending=3).fire("chainfist")
    assert (battle.g1.structure_lost["head"], battle.g1.critical["head"]) == (2, 0)  # 8 + 6 + 1 is short of 17
