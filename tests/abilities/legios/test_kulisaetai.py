import pytest

from tests.support.army import weapon_options
from tests.support.legios import of_legio
from tests.support.staging import duel

kulisaetai = of_legio("kulisaetai")


@pytest.mark.parametrize("how", ["+accelerated-autoloaders", ""])
def test_accelerated_autoloaders_fire_again_whether_declared_before_or_after(how):
    battle = duel(kulisaetai("accelerated-autoloaders"), "reaver").answer(accelerated_autoloaders="yes")
    outcome = battle.fire("launcher", how=how)
    assert ([ask.spec.bonus for ask in outcome.asked("hit")], battle.b1.disabled) == ([0, -1], (2,))
    battle.b1.disabled = ()
    assert "+accelerated-autoloaders" not in weapon_options(battle, "launcher")
    assert not battle.fire("launcher").asked("accelerated-autoloaders")


def test_accelerated_autoloaders_are_only_for_the_launcher():
    battle = duel(kulisaetai("accelerated-autoloaders"), "reaver")
    assert "+accelerated-autoloaders" not in weapon_options(battle, "laser-blaster")
    assert not battle.fire("laser-blaster").asked("accelerated-autoloaders")
