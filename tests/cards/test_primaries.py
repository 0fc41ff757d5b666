from math import dist

import pytest

from moderati.armoury import muster
from moderati.engine.situations import CommandCheck
from moderati.engine.table import TOKEN_DIAMETER
from moderati.errors import IllegalAnswerError
from moderati.rules import command
from moderati.scenarios.briefing import MAPS
from moderati.scenarios.maps import map_table
from tests.support.cards import above, banner, below, beside, cripple, kill, objective, scores
from tests.support.staging import Stage

RADIUS = TOKEN_DIAMETER / 2


def stage(card, blue=("reaver", "warhound"), green=("reaver", "warhound"), **options):
    return Stage(blue, green, effects=[card], **options)


def spot(x, y):
    return ((x, y, 0),)


def placing(card, *spots):
    """Run the placing of tokens, with the first ones put where the test says."""
    battle = stage(card, phase="set-up")
    battle.state.table.poses.clear()
    for unit in battle.state.units.values():
        unit.status = "waiting"
    battle.state.controller = "green"
    return battle.answer(objective=[spot(*each) for each in spots]).moment("place_tokens")


@pytest.mark.parametrize(("card", "count"), [("acquisition", 2), ("seize-and-hold", 4), ("wrath-and-ruin", 6)])
def test_tokens_are_placed_in_turn_from_the_controller(card, count):
    assert [ask.side for ask in placing(card).asked("objective")] == ["green", "blue"] * (count // 2)


@pytest.mark.parametrize(
    ("card", "legal", "illegal"),
    [
        ("acquisition", [(24, 36 + RADIUS)], [(24, 36.1 + RADIUS)]),
        ("acquisition", [(24, 20), (24, 28 + 2 * RADIUS)], [(24, 20), (24, 27.9 + 2 * RADIUS)]),
        ("seize-and-hold", [(24, 42 + RADIUS)], [(24, 42.1 + RADIUS)]),
        ("seize-and-hold", [(24, 20), (24, 26.1 + 2 * RADIUS)], [(24, 20), (24, 26 + 2 * RADIUS)]),
        ("wrath-and-ruin", [(24, 42.9)], [(24, 43)]),
        ("wrath-and-ruin", [(24, 36.1)], [(24, 35.9)]),
        ("wrath-and-ruin", [(24, 40), (24, 8), (30.1, 40)], [(24, 40), (24, 8), (30, 40)]),
    ],
)
def test_a_token_keeps_its_distances(card, legal, illegal):
    assert card in placing(card, *legal).rules
    with pytest.raises(IllegalAnswerError):
        placing(card, *illegal)


@pytest.mark.parametrize("map_id", MAPS)
def test_all_six_tokens_of_wrath_and_ruin_fit_on_every_map(map_id):
    battle = Stage([], [], effects=["wrath-and-ruin"], table=map_table(map_id))
    battle.moment("place_tokens")
    for side, zone in battle.state.table.zones.items():
        own = [marker for marker in battle.state.table.markers.values() if marker.owner == side]
        assert len(battle.do(lambda step, z=zone, m=own: step.tape.inside(z, m, how="centre")).result) == 3


class TestAcquisition:
    def near_token(self, inches, blue=("reaver",)):
        battle = stage("acquisition", blue)
        return beside(battle, "b1", objective(battle, 1, 24, 24), inches).answer(retrieve="objective-1")

    def carrier(self, battle):
        return battle.state.table.markers["objective-1"].carried_by

    @pytest.mark.parametrize("phase", ["movement", "combat"])
    def test_picking_up_a_token_is_the_whole_activation(self, phase):
        battle = self.near_token(1)
        outcome = battle.activate("b1", phase)
        assert self.carrier(battle) == "b1"
        assert "acquisition" in outcome.rules
        assert [ask.topic for ask in outcome.asks] == ["within", "retrieve", "carrier"]

    @pytest.mark.parametrize(("inches", "phase"), [(1.1, "movement"), (1, "damage-control")])
    def test_not_from_farther_or_in_another_phase(self, inches, phase):
        assert not self.near_token(inches).activate("b1", phase).asked("retrieve")

    def test_a_unit_that_leaves_it_moves_as_usual(self):
        battle = stage("acquisition")
        beside(battle, "b1", objective(battle, 1, 24, 24), 1)
        assert battle.activate("b1", "movement").asked("move")
        assert not self.carrier(battle)

    def test_a_chosen_knight_carries_it_and_drops_it_at_its_own_centre(self):
        battle = self.near_token(0.5, [banner()]).answer(carrier="b1.2")
        battle.activate("b1", "movement")
        kill(battle, "b1.1")
        assert self.carrier(battle) == "b1.2"
        assert "acquisition" in kill(battle, "b1.2").rules
        assert not self.carrier(battle)
        assert battle.pose("objective-1")[:2] == battle.pose("b1.2")[:2]

    def test_each_carried_token_is_fifteen(self):
        battle = self.near_token(1)
        battle.activate("b1", "movement")
        objective(battle, 2, 24, 24)
        battle.answer(retrieve="objective-2").activate("b1", "combat")
        assert scores(battle, "primary") == (30, 0)

    def test_a_carrier_still_shut_down_drops_it_for_the_enemy(self):
        battle = self.near_token(1)
        battle.activate("b1", "movement")
        battle.b1.order = "shutdown"
        battle.stand("g1", 24, 27)
        assert scores(battle, "primary") == (0, 7)

    @pytest.mark.parametrize(("own", "enemy", "vp"), [(6, 6.1, 7), (6.1, 6.1, 0), (6, 6, 0)])
    def test_a_loose_token_is_seven_with_no_enemy_within_six(self, own, enemy, vp):
        assert scores(beside(self.near_token(own), "g1", "objective-1", enemy), "primary") == (vp, 0)


class TestChokepoint:
    def around(self, **gaps):
        battle = stage("chokepoint")
        battle.moment("place_tokens")
        for unit, inches in gaps.items():
            beside(battle, unit, "objective-1", inches)
        return battle

    def test_the_token_is_at_the_centre(self):
        assert dist(self.around().pose("objective-1")[:2], (24, 24)) == 0

    @pytest.mark.parametrize(
        ("gaps", "vp"),
        [
            ({"b1": 6, "g2": 6.1}, (30, 0)),
            ({"b1": 6, "g2": 6}, (20, 0)),
            ({"b2": 6, "g1": 6}, (0, 20)),
            ({"b1": 6, "g1": 6}, (10, 10)),
            ({"b1": 6.1}, (10, 10)),
        ],
    )
    def test_scoring(self, gaps, vp):
        assert scores(self.around(**gaps), "primary") == vp

    def test_a_banner_counts_its_scale_once(self):
        battle = stage("chokepoint", [banner(4)])
        battle.moment("place_tokens")
        beside(beside(battle, "b1", "objective-1", 1), "g2", "objective-1", 1)
        assert scores(battle, "primary") == (0, 20)

    def passes_one_short(self, battle, unit):
        unit = battle.state.units[unit]
        return battle.load(command=unit.chassis.command - 1).do(command.check, CommandCheck(unit, "recover"))

    def test_only_the_holders_units_within_six_gain_command_and_only_after_a_count(self):
        battle = self.around(b1=6, g2=6)
        assert not self.passes_one_short(battle, "b1").result
        battle.moment("end_phase")
        steadied = self.passes_one_short(battle, "b1")
        assert steadied.result
        assert "chokepoint" in steadied.rules
        assert not self.passes_one_short(battle, "g2").result
        beside(battle, "b1", "objective-1", 6.1)
        assert not self.passes_one_short(battle, "b1").result

    def test_the_score_comes_from_a_fresh_count(self):
        battle = self.around(b1=1, g2=1)
        battle.moment("end_phase")
        kill(battle, "b1")
        assert scores(battle, "primary") == (0, 30)


@pytest.mark.parametrize(("inches", "vp"), [(6, 25), (6.1, 15), (12, 15), (12.1, 5), (18, 5), (18.1, 0)])
def test_conquest_scores_the_best_tier_and_five_more_for_a_clear_edge(inches, vp):
    battle = below(stage("conquest"), "b1", 30, 48, inches)
    assert scores(battle, "primary") == (vp + 5, 5 if inches > 12 else 0)


def test_conquest_reaches_thirty_at_most_and_ignores_the_dead():
    battle = below(below(stage("conquest"), "b1", 30, 48, 1), "b2", 40, 48, 10)
    above(battle, "g1", 30, 0, 1)
    kill(battle, "g1")
    assert scores(battle, "primary") == (30, 0)


class TestDeathAndDestruction:
    def losing(self, entry):
        return stage("death-and-destruction", green=[entry, muster.titan("warlord", points=1000 - entry.points)])

    @pytest.mark.parametrize(
        ("points", "vp"), [(249, 0), (250, 10), (499, 10), (500, 20), (749, 20), (750, 30), (1000, 30)]
    )
    def test_each_quarter_is_ten(self, points, vp):
        battle = self.losing(muster.titan("reaver", points=points))
        kill(battle, "g1")
        assert scores(battle, "primary") == (vp, 0)

    @pytest.mark.parametrize(("points", "vp"), [(499, 10), (498, 0)])
    def test_a_compromised_titan_counts_half_rounded_up(self, points, vp):
        battle = self.losing(muster.titan("reaver", points=points))
        cripple(battle.g1)
        assert scores(battle, "primary") == (vp, 0)

    @pytest.mark.parametrize(("lost", "vp"), [(2, 0), (3, 10), (4, 20)])
    def test_a_banner_counts_half_once_over_half_are_lost(self, lost, vp):
        battle = self.losing(banner(4, points=500))
        kill(battle, *battle.g1.models[:lost])
        assert scores(battle, "primary") == (vp, 0)


@pytest.mark.parametrize(
    ("gaps", "vp"),
    [
        ({"b1": (1, 4)}, (5, 0)),
        ({"b1": (1, 4.1)}, (0, 0)),
        ({"b1": (1, 4), "g1": (1, 4)}, (0, 0)),
        ({"b2": (1, 4), "g1": (1, 4)}, (0, 5)),
        ({"b1": (1, 4), "b2": (2, 4), "g2": (1, 4.1)}, (15, 0)),
        ({"b1": (1, 4), "b2": (2, 4), "g2": (1, 4)}, (10, 0)),
        ({"b1": (1, 4), "b2": (2, 4), "b3": (3, 4)}, (20, 0)),
    ],
)
def test_seize_and_hold(gaps, vp):
    battle = stage("seize-and-hold", ["reaver", "warhound", "warhound"])
    for number, x in enumerate((8, 24, 40), 1):
        objective(battle, number, x, 24)
    for unit, (number, inches) in gaps.items():
        beside(battle, unit, f"objective-{number}", inches)
    assert scores(battle, "primary") == vp


class TestWrathAndRuin:
    def raid(self, token, inches):
        battle = stage("wrath-and-ruin", ["reaver"], ["reaver"])
        spots = [(20, 8), (20, 40), (30, 8), (30, 40), (40, 8), (40, 40)]
        battle.answer(objective=[spot(*each) for each in spots]).moment("place_tokens")
        return beside(battle, "b1", token, inches)

    @pytest.mark.parametrize(
        ("token", "inches", "vp"),
        [("green-objective-2", 1, 10), ("green-objective-2", 1.1, 0), ("blue-objective-2", 1, 0)],
    )
    def test_an_enemy_token_within_an_inch_may_be_destroyed(self, token, inches, vp):
        battle = self.raid(token, inches).answer(destroy_tokens=lambda ask: ask.candidates()[-1])
        outcome = battle.play_phase("end")
        assert (token not in battle.state.table.markers) == ("wrath-and-ruin" in outcome.rules) == bool(vp)
        assert scores(battle, "primary") == (vp, 0)

    def test_it_need_not_be(self):
        battle = self.raid("green-objective-2", 1)
        assert battle.play_phase("end").options("destroy-tokens") == ["green-objective-2"]
        assert scores(battle, "primary") == (0, 0)
