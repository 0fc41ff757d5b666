"""Battles that bots have played, entered at a table: each must end with the same tracks and the same score.

A follower answers only with what its battle did, so a step that is due and goes unasked leaves the two apart.
"""

import pytest

from moderati.armoury.presets import preset
from moderati.games.table.levels import SHEETS, TERMINALS
from moderati.rosters.dealing import deal_force
from moderati.scenarios.briefing import MISSIONS, OPTIONS
from moderati.scenarios.draw import draw
from moderati.scenarios.start import default_forces
from tests.support.browser import club  # noqa: F401
from tests.support.following.battles import bot_battle, follow, result_of, with_a_banner
from tests.support.following.phones import PhoneHands
from tests.support.following.trace import record
from tests.table.test_whole_games import draw_number

OWN_OPTIONS = {"tunnel-war": ["confined-tunnels"], "forge-fane": ["forge-fane-draw-band"]}


def check(steps, *levels, hands=None):
    for level in levels:
        assert result_of(follow(steps, level, hands).game.battle.state) == result_of(steps[-1].after)


def test_a_short_battle_is_followed_with_sheets_and_with_terminals_only():
    check(bot_battle(3, with_a_banner("axiom"), with_a_banner("venator"), rounds=2), SHEETS, TERMINALS)


@pytest.mark.slow
@pytest.mark.parametrize("number", range(12))
def test_every_card_and_optional_rule_reaches_its_score(number):
    cards, kept = draw_number(number)
    forces = with_a_banner("axiom"), preset("household") if number == 5 else with_a_banner("venator")
    steps = bot_battle(number, *forces, keep=kept, options=OPTIONS[:4] if number % 2 else [], rounds=3, **cards)
    assert {cards["primary"], kept} <= {award.rule for award in steps[-1].after.awards}
    check(steps, SHEETS)


@pytest.mark.slow
@pytest.mark.parametrize("mission", MISSIONS[:10])
def test_every_mission_reaches_its_verdict(mission):
    briefing = draw(1, mission=mission, options=OWN_OPTIONS.get(mission, []))
    check(record(briefing, default_forces(briefing), 1), SHEETS)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("blue", "green"),
    [("legio-astorum", "legio-mortis"), ("legio-solaria", "house-devine"), ("legio-vulpa", "legio-ignatum")],
)
def test_lists_with_army_rules_reach_their_score(blue, green):
    check(bot_battle(1, deal_force(blue, 1500, 1), deal_force(green, 1500, 1), rounds=3), SHEETS)


@pytest.mark.slow
@pytest.mark.parametrize("level", [SHEETS, TERMINALS])
def test_a_round_is_followed_on_two_phones(club, level):  # noqa: F811
    steps = bot_battle(1, with_a_banner("axiom"), with_a_banner("venator"), rounds=1)
    check(steps, level, hands=PhoneHands(club, steps, level))
