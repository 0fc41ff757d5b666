import pytest
from pytest import approx  # noqa: PT013

from moderati.odds.answers import terminal_answer
from moderati.odds.reader import parse_terminal_query
from tests.odds.asking import ask


def terminal(titan=(), **more):
    return terminal_answer(parse_terminal_query({"titan": {"chassis": "reaver", **dict(titan)}, **more}))


def test_one_push():
    # A Reaver has Command 4, and orange is its fifth hole.
    reactor = terminal({"heat": 3}, pushes=1).reactor
    assert (reactor.orange, reactor.red, reactor.awakened) == approx((4 / 6, 1 / 6, 1 / 6 * 3 / 10))
    assert terminal({"heat": 4}, pushes=1).reactor.overflow == approx(1 / 6)
    assert terminal({"heat": 5}, pushes=1).reactor.overflow == 0  # the last hole allows no push


@pytest.mark.parametrize(
    ("setting", "heat", "spirit"),
    [
        ({"facts": ["near-radiation"]}, (1 / 36, 24 / 36, 11 / 36), 3 / 36),
        ({"facts": ["near-facility"]}, (1 / 36, 26 / 36, 9 / 36), 11 / 36),
        ({"facts": ["near-facility", "near-radiation"]}, (1 / 216, 154 / 216, 61 / 216), 91 / 216),
    ],
)
def test_more_reactor_dice(setting, heat, spirit):
    reactor = terminal(pushes=1, effects=["vox-screech"], **setting).reactor
    assert reactor.heat[:3] == approx(heat)
    assert reactor.awakened == approx(spirit)


def test_what_changes_the_command_check():
    assert terminal(pushes=1, facts=["forge-dread"]).reactor.awakened == approx(1 / 6 * 4 / 10)
    assert terminal({"critical": {"head": 3}}, pushes=1).reactor.awakened == approx(1 / 6)


def test_power_transfer_spends_shields_until_they_collapse():
    reactor = terminal({"shields_lost": 3}, pushes=1, effects=["power-transfer"]).reactor
    assert (*reactor.heat[:2], *reactor.shields_lost) == approx((5 / 6, 1 / 6, 1 / 6, 5 / 6))


def test_a_volley_reports_its_own_strain():
    assert ask("gatling-blaster").reactors == (None,)
    assert ask("volcano-cannon", "laser-blaster+drain").reactors[0].mean_heat == approx(2)
    assert ask("plasma-blastgun+maximal", attacker="warhound").reactors[0].mean_heat == approx(2 / 6)
    assert ask("sinistramanus-tenebrae", attacker="warlord-sinister").reactors[0].awakened == approx(1 / 6)
    assert ask("gatling-blaster", defence="voids-to-full").defence_reactor.mean_heat == approx(1)


def test_an_awakened_spirit_loses_the_heat_of_maximal_fire():
    found = ask("conversion-beam-extirpator+maximal", attacker="warlord", inches=30)
    assert found.reactors[0].mean_heat == approx(1 + (1 - 1 / 6 * 2 / 10) * 2 / 6)


@pytest.mark.parametrize(
    ("setting", "fails", "dice"),
    [
        ({}, 3, 3),
        ({"effects": ["arctic-world"]}, 2, 3),
        ({"effects": ["arid-world"]}, 4, 3),
        ({"effects": ["arctic-world"], "facts": ["in-conflagration"]}, 5, 3),
        ({"effects": ["forge-world"]}, 3, 4),
        ({"emergency_repairs": True}, 2, 3),
    ],
)
def test_venting_under_each_planet(setting, fails, dice):
    (vent,) = terminal({"heat": 1}, **setting).repairs
    assert vent.at_least == approx((1 - (fails / 6) ** dice,))


def test_one_roll_must_pay_for_every_need():
    # Of 216 rolls, 43 have a 6 and another die of 5 or more.
    collapsed = {"shields_lost": 4}
    assert terminal(collapsed, needs=["reignite", "raise"]).all_needs == approx(43 / 216)
    assert terminal(collapsed, needs=["raise"]).all_needs == 0
