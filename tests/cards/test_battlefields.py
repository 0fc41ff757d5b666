from dataclasses import replace

import pytest

from moderati.armoury import muster
from moderati.engine.situations import CommandCheck
from moderati.errors import IllegalAnswerError
from moderati.rules import command, forced_moves, orders, reactor, shields
from tests.support.cards import banner, below
from tests.support.staging import BLANK, BODY, HEAD, ONE_HEAT, SPIRIT, TWO_HEAT, Stage, duel

GUNS = muster.titan("reaver", ["laser-blaster", "volcano-cannon", "apocalypse-missile-launcher"])


def under(effect, blue=GUNS, green="warhound", **options):
    return duel(blue, green, effects=[effect], **options)


def hit_penalty(battle):
    """What the card in play adds to the number needed to hit."""
    with_card = battle.fire("laser-blaster")
    battle.state.effects = ()
    need, plain = (outcome.asked("hit")[0].bands[-1].lowest for outcome in (with_card, battle.fire("laser-blaster")))
    assert bool(with_card.of_kind("attack")[0].rules) == (need != plain)
    return need - plain


def vent(battle, unit="g1", face=6):
    battle.state.units[unit].heat = 1
    return battle.load(repair=face).answer(repair=lambda ask: ask.candidates()[0]).activate(unit, "damage-control")


class TestConflagration:
    def burning(self, inches, round_=1, *effects):
        battle = Stage(["reaver"], ["reaver"], effects=["conflagration", *effects]).stand("g1", 3, 45)
        battle.answer(conflagration=((24, 24, 0),)).moment("place_tokens")
        battle.state.round = round_
        return below(battle, "b1", 24, 24, inches)

    def test_the_controller_places_it_within_an_inch_of_the_centre(self):
        battle = under("conflagration")
        battle.state.controller = "green"
        assert battle.answer(conflagration=((25, 24, 0),)).moment("place_tokens").asks[0].side == "green"
        with pytest.raises(IllegalAnswerError):
            battle.answer(conflagration=((25.1, 24, 0),)).moment("place_tokens")

    @pytest.mark.parametrize(("round_", "reach"), [(1, 6), (2, 10), (3, 14), (4, 18)])
    @pytest.mark.parametrize("over", [0, 0.1])
    def test_it_heats_titans_within_a_reach_that_grows(self, round_, reach, over):
        battle = self.burning(reach + over, round_)
        battle.moment("round_opens")
        outcome = battle.moment("end_phase")
        assert battle.state.table.markers["conflagration"].reach == reach
        assert (battle.b1.heat, battle.g1.heat) == (0 if over else 1, 0)
        assert ("conflagration" in outcome.rules) != bool(over)

    @pytest.mark.parametrize(("inches", "face", "heat"), [(6, 5, 1), (6, 6, 0), (6.1, 3, 0)])
    def test_inside_it_venting_needs_six_whatever_the_planet(self, inches, face, heat):
        battle = self.burning(inches, 1, "arctic-world")
        vent(battle, "b1", face)
        assert battle.b1.heat == heat


class TestCorrosiveHaze:
    @pytest.mark.parametrize(("location", "lost"), [(BODY, 2), (HEAD, 0)])
    def test_only_a_location_that_has_lost_structure_is_softer(self, location, lost):
        battle = under("corrosive-haze", green="warlord")
        shields.collapse(battle.g1)
        battle.g1.structure_lost["body"] = 1
        name = "body" if location == BODY else "head"
        face = battle.g1.chassis.locations[name].direct - battle.b1.weapons[0].strength - 1
        outcome = battle.load(hit=6, location=location, armour=face).fire("laser-blaster")
        assert battle.g1.structure_lost[name] == lost
        assert ("corrosive-haze" in outcome.rules) == bool(lost)

    @pytest.mark.parametrize(("before", "after"), [(0, 0), (1, 2)])
    def test_so_is_a_banner_that_has_lost_any(self, before, after):
        battle = under("corrosive-haze", muster.titan("reaver", ["gatling-blaster"]), banner())
        battle.g1.structure_lost = before
        face = battle.g1.chassis.armour.direct - battle.b1.weapons[0].strength - 1
        battle.load(hit=6, armour=face).fire("gatling-blaster")
        assert battle.g1.structure_lost == after


class TestFloodedBattlefield:
    def test_a_titan_wades_eight_inches_at_most(self):
        battle = under("flooded-battlefield", "warhound", apart=30)
        with pytest.raises(IllegalAnswerError):
            battle.move("b1", (24, 12.1, 90), boost="locomotors")
        assert "flooded-battlefield" in battle.move("b1", (24, 12, 90), boost="locomotors").rules

    def test_a_banner_has_half_speed_and_is_harder_to_hit(self):
        battle = under("flooded-battlefield", green=banner())
        assert battle.activate("g1", "movement").asked("move")[0].speed == battle.g1.chassis.speed // 2
        assert hit_penalty(battle) == 1

    def steaming(self, face=6, phase="combat"):
        battle = under("flooded-battlefield")
        vent(battle, face=face)
        battle.state.phase = phase
        battle.moment("phase_opens")
        return battle

    @pytest.mark.parametrize(("face", "phase", "penalty"), [(4, "combat", 1), (3, "combat", 0), (4, "end", 0)])
    def test_a_titan_that_vented_is_hidden_in_the_combat_phase(self, face, phase, penalty):
        assert hit_penalty(self.steaming(face, phase)) == penalty

    def test_even_a_forced_move_leaves_the_steam(self):
        battle = self.steaming()
        battle.do(forced_moves.shove, battle.g1, 1, "A push")
        assert hit_penalty(battle) == 0

    def test_emergency_repairs_raise_no_steam(self):
        battle = under("flooded-battlefield", phase="strategy").load(repair=6).answer(repair="vent")
        battle.g1.heat = 1
        battle.do(orders.give, battle.g1, "emergency-repairs")
        battle.state.phase = "combat"
        battle.moment("phase_opens")
        assert (battle.g1.heat, hit_penalty(battle)) == (0, 0)


class TestGeysers:
    def erupting(self, *spots):
        battle = under("geysers", apart=14)
        battle.placing = battle.answer(geyser=[spot and ((*spot, 0),) for spot in spots]).moment("strategy_phase")
        return battle

    def test_the_second_player_places_first_and_either_may_decline(self):
        battle = self.erupting(None, (10, 10))
        assert [ask.side for ask in battle.placing.asked("geyser")] == ["green", "blue"]
        assert list(battle.state.table.markers) == ["blue-geyser"]

    @pytest.mark.parametrize(
        ("spots", "penalty"), [([(26.4, 12), None], 2), ([(26.6, 12), None], 0), ([(24, 9), (24, 15)], 2)]
    )
    def test_a_shot_through_any_is_at_minus_two(self, spots, penalty):
        assert hit_penalty(self.erupting(*spots)) == penalty

    def test_they_are_removed_in_the_end_phase(self):
        battle = self.erupting((24, 12), (10, 10))
        battle.play_phase("end")
        assert not battle.state.table.markers


class TestLightningStorm:
    @pytest.mark.parametrize(("faces", "saves"), [([6, 6, 1], 3), ([1, 1, 1], 0)])
    def test_a_weapon_that_hits_forces_one_more_save(self, faces, saves):
        outcome = under("lightning-storm").load(hit=faces).fire("laser-blaster")
        assert outcome.dice("save") == saves
        assert ("lightning-storm" in outcome.rules) == bool(saves)

    def test_it_adds_to_a_weapons_own_voidbreaker(self):
        gun = replace(GUNS.weapons[0], traits={"voidbreaker": 2})
        assert (
            under("lightning-storm", replace(GUNS, weapons=(gun,))).load(hit=6).fire("laser-blaster").dice("save") == 4
        )

    @pytest.mark.parametrize(("face", "lost"), [(4, 0), (5, 1)])
    def test_an_unshielded_titan_is_struck_on_the_body_on_a_five(self, face, lost):
        battle = under("lightning-storm")
        shields.collapse(battle.b1)
        direct = battle.b1.chassis.locations["body"].direct
        outcome = battle.load(lightning_storm=face, armour=direct - 8).moment("end_phase")
        assert (outcome.dice("lightning-storm"), battle.b1.structure_lost["body"]) == (1, lost)
        assert ("1 hit at Strength 8" in outcome.text) == bool(lost)


@pytest.mark.parametrize(("apart", "penalty"), [(15, 0), (15.1, 1)])
def test_mist(apart, penalty):
    assert hit_penalty(under("mist", apart=apart)) == penalty


class TestPitchBlack:
    def may_fire(self, battle):
        battle.b1.this_round.clear()
        return bool(
            battle.answer(target=lambda ask: ask.candidates()[0], weapon=lambda ask: ask.candidates()[0])
            .activate("b1", "combat")
            .of_kind("attack")
        )

    @pytest.mark.parametrize(("apart", "seen"), [(12, True), (12.1, False)])
    def test_nothing_is_seen_beyond_twelve(self, apart, seen):
        assert self.may_fire(under("pitch-black", apart=apart)) == seen

    @pytest.mark.parametrize(("face", "seen"), [(4, True), (3, False)])
    def test_a_vent_that_succeeds_gives_a_titan_away_for_the_round(self, face, seen):
        battle = under("pitch-black", apart=20)
        assert ("pitch-black" in vent(battle, face=face).rules) == seen
        assert self.may_fire(battle) == seen
        battle.play_phase("strategy")
        assert not self.may_fire(battle)

    @pytest.mark.parametrize(("weapon", "seen"), [("melta-cannon", True), ("chainfist", False), ("smash", False)])
    def test_so_does_a_gun_but_not_a_blow(self, weapon, seen):
        battle = under("pitch-black", green=muster.titan("reaver", ["melta-cannon", "chainfist"]), apart=0.5)
        assert ("pitch-black" in battle.load(hit=6 if seen else 1, save=[6, 6]).fire(weapon, "g1", "b1").rules) == seen
        assert self.may_fire(battle.stand("g1", 24, 28)) == seen


class TestRadiation:
    def irradiated(self, inches=3):
        battle = under("radiation", apart=30)
        battle.state.controller = "green"
        battle.placing = battle.answer(rad=[((x, 20, 0),) for x in (10, 24, 40)]).moment("after_deployment")
        return below(battle, "b1", 24, 20, inches)

    def test_three_markers_are_placed_in_turn(self):
        assert [ask.side for ask in self.irradiated().placing.asked("rad")] == ["green", "blue", "green"]

    def test_the_second_player_moves_two_and_the_first_the_third(self):
        battle = self.irradiated().answer(rad_marker=["rad-2", "rad-3"], rad=[((24, 26, 0),)])
        outcome = battle.moment("strategy_phase")
        assert [(ask.side, ask.thing) for ask in outcome.asked("rad")] == [
            ("green", "rad-2"),
            ("green", "rad-3"),
            ("blue", "rad-1"),
        ]
        assert battle.pose("rad-2")[:2] == (24, 26)

    def test_by_six_inches_at_most(self):
        with pytest.raises(IllegalAnswerError):
            self.irradiated().answer(rad_marker="rad-2", rad=[((24, 26.1, 0),)]).moment("strategy_phase")

    @pytest.mark.parametrize(("inches", "heat"), [(3, 2), (3.1, 0)])
    def test_a_push_nearby_keeps_the_hotter_of_two_dice(self, inches, heat):
        battle = self.irradiated(inches).load(reactor=[BLANK, TWO_HEAT])
        outcome = battle.do(reactor.push, battle.b1, "A push")
        assert (battle.b1.heat, "radiation" in outcome.rules) == (heat, bool(heat))

    def test_the_owner_chooses_between_one_heat_and_the_spirit(self):
        battle = self.irradiated().load(reactor=[SPIRIT, ONE_HEAT])
        assert battle.do(reactor.push, battle.b1, "A push").options("reactor-face") == ["1 heat", "Machine Spirit"]


class TestThickSmog:
    @pytest.mark.parametrize(
        ("target", "apart", "hits"),
        [("warhound", 12, 3), ("warhound", 12.1, 0), ("reaver", 16, 3), ("reaver", 16.1, 0)],
    )
    def test_a_shot_misses_beyond_twice_the_targets_scale(self, target, apart, hits):
        outcome = under("thick-smog", green=target, apart=apart).load(hit=[6, 6, 6]).fire("laser-blaster")
        assert (outcome.hits, "thick-smog" in outcome.rules) == (hits, not hits)

    def test_a_real_table_is_asked_about_that_distance(self):
        asks = under("thick-smog", green="warlord").fire("laser-blaster").asks
        assert 20 in next(ask for ask in asks if ask.kind == "sighting").ranges
        plain = duel(GUNS, "warlord").fire("laser-blaster").asks
        assert 20 not in next(ask for ask in plain if ask.kind == "sighting").ranges

    def test_a_lost_blast_does_not_scatter_and_still_drains(self):
        battle = under("thick-smog", apart=12.1).load(reactor=ONE_HEAT)
        outcome = battle.fire("volcano-cannon")
        assert not outcome.asked("scatter") + outcome.asked("save") + outcome.asked("hit")
        assert battle.b1.heat == 1


class TestUnstableGround:
    def boosting(self, face, boost="locomotors"):
        battle = under("unstable-ground", apart=30)
        direct = battle.b1.chassis.locations["legs"].direct
        battle.load(unstable_ground=face, hit_count=2, armour=[direct - 6, direct - 7])
        return battle, battle.move("b1", (24, 8, 90), boost=boost)

    def test_on_a_two_the_boost_is_lost_and_the_legs_are_hit_after_the_move(self):
        battle, outcome = self.boosting(2)
        assert outcome.asked("move")[0].speed == battle.b1.chassis.speed[0]
        assert (battle.pose("b1")[1], outcome.dice("armour"), outcome.dice("save")) == (8, 2, 0)
        assert battle.b1.structure_lost == {"head": 0, "body": 0, "legs": 1}
        assert "quake" in battle.b1.marks
        assert "unstable-ground" in outcome.of_kind("damage")[0].rules

    def test_on_a_three_it_holds(self):
        battle, outcome = self.boosting(3)
        assert (outcome.asked("move")[0].speed, outcome.dice("armour")) == (battle.b1.chassis.speed[1], 0)

    def test_power_to_stabilisers_is_safe(self):
        assert not self.boosting(1, "stabilisers")[1].asked("unstable-ground")


class TestVoxGhosts:
    @pytest.mark.parametrize(("face", "order"), [(1, "charge"), (2, "")])
    def test_a_natural_one_lets_the_enemy_give_the_order(self, face, order):
        battle = under("vox-ghosts", phase="strategy").load(command=face).answer(false_order="b1 charge")
        outcome = battle.do(orders.issue, battle.b1, "first-fire")
        assert (outcome.result, battle.b1.order, "vox-ghosts" in outcome.rules) == (False, order, bool(order))

    @pytest.mark.parametrize(("unit", "legal"), [("reaver", 5), (banner(), 4)])
    def test_on_any_check_but_never_shutdown_nor_an_order_that_the_unit_cannot_take(self, unit, legal):
        battle = under("vox-ghosts", unit)
        (ask,) = battle.do(command.check, CommandCheck(battle.b1, "recover")).asked("false-order")
        assert (ask.side, len(ask.options)) == ("green", legal + 1)
        assert "b1 shutdown" not in ask.candidates()


@pytest.mark.parametrize(
    ("titan", "wakes"), [("reaver", True), (muster.titan("reaver", corrupted=True), False), ("warlord-sinister", False)]
)
def test_vox_screech_wakes_the_spirit_with_no_check(titan, wakes):
    battle = under("vox-screech", titan).load(reactor=SPIRIT, command=10)
    outcome = battle.do(reactor.push, battle.b1, "A push")
    assert bool(outcome.asked("spirit")) == ("vox-screech" in outcome.rules) == wakes
    assert not (wakes and outcome.asked("command"))
