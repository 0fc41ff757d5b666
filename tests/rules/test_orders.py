import pytest

from moderati.armoury.muster import titan
from moderati.engine.situations import CommandCheck
from moderati.rules import activation, command, orders
from tests.support.staging import Stage, duel

BRAWLER = titan("reaver", ["chainfist", "gatling-blaster"])


def passes(battle, face, reason="order"):
    return battle.load(command=face).do(command.check, CommandCheck(battle.b1, reason, "charge")).result


def test_a_check_passes_at_the_command_value():
    battle = duel("warhound", "warhound")
    assert (passes(battle, 4), passes(battle, 5)) == (False, True)


def test_a_seniores_has_plus_two_for_orders_alone_and_a_one_always_fails():
    battle = duel(titan("warlord", seniores=True), "warhound")
    assert (passes(battle, 2), passes(battle, 1), passes(battle, 2, "machine-spirit")) == (True, False, False)


def test_head_damage_hinders_command():
    battle = duel("warhound", "warhound")
    battle.b1.critical["head"] = 1
    assert (passes(battle, 6), passes(battle, 7)) == (False, True)
    battle.b1.critical["head"] = 3
    assert not passes(battle, 10)


def test_sides_alternate_and_a_failure_ends_that_sides_orders():
    battle = Stage(["reaver"] * 3, ["reaver"] * 2).load(initiative=[9, 1], command=[9, 9, 1, 9])
    strategy = battle.answer(order=["b1 charge", "g1 charge", "b2 charge", "g2 split-fire"]).play_phase("strategy")
    assert [ask.side for ask in strategy.asked("order")] == ["blue", "green", "blue", "green"]
    assert [unit.order for unit in battle.state.units.values()] == ["charge", "", "", "charge", "split-fire"]


def test_passing_is_final():
    battle = Stage(["reaver"], ["reaver"] * 2).load(initiative=[9, 1], command=[9, 9])
    strategy = battle.answer(order=["pass", "g1 charge", "g2 charge"]).play_phase("strategy")
    assert [ask.side for ask in strategy.asked("order")] == ["blue", "green", "green"]


def test_first_fire_trades_the_move_for_one_weapon():
    battle = duel(titan("reaver", ["gatling-blaster", "laser-blaster"]), "warhound").answer(
        target="g1", weapon=["0", "1"]
    )
    battle.b1.order = "first-fire"
    movement = battle.activate("b1", "movement")
    assert (len(movement.of_kind("attack")), movement.asked("move")) == (1, [])


def test_full_stride_moves_straight_on_in_combat_instead_of_attacking():
    battle = duel("reaver", "warhound")
    battle.b1.order = "full-stride"
    combat = battle.activate("b1")
    move = combat.asked("move")[0]
    assert (move.speed, move.turns, move.forward_only, combat.asked("target")) == (6, 0, True, [])


@pytest.mark.parametrize(("inches", "dice"), [(5.9, 4), (6, 5)])
def test_a_charge_adds_a_die_for_each_full_three_inches(inches, dice):
    battle = duel(BRAWLER, "warhound", apart=7).answer(target="g1", weapon="0")
    battle.b1.order = "charge"
    charge = battle.move("b1", (24, 4 + inches, 90))
    assert charge.dice("hit") == dice
    assert not any(option.startswith("1") for option in charge.options("weapon"))
    assert battle.answer(target="g1", weapon="0").activate("b1", "combat").dice("hit") == 3


def test_split_fire_forbids_turns_and_names_every_target_first():
    battle = Stage([titan("reaver", ["gatling-blaster", "laser-blaster"])], ["warhound"] * 2)
    battle.stand("b1", 24, 10, 90).stand("g1", 20, 22).stand("g2", 28, 22).b1.order = "split-fire"
    assert battle.move("b1").asked("move")[0].turns == 0
    combat = battle.answer(target=["g1", "g2"], weapon=["0", "1"]).activate("b1", "combat")
    assert [event.units[0] for event in combat.of_kind("attack")] == ["g1", "g2"]
    assert [ask.topic for ask in combat.asks if ask.topic in ("target", "hit")][:3] == ["target"] * 3


@pytest.mark.parametrize(("moves", "fights"), [("yes", False), ("no", True)])
def test_emergency_repairs_roll_at_plus_one_and_cost_movement_or_combat(moves, fights):
    battle = duel("reaver", "warhound").load(repair=[3, 2, 1]).answer(repair="vent", move_or_fight=moves)
    battle.b1.heat = 2
    battle.do(orders.give, battle.b1, "emergency-repairs")
    assert battle.b1.heat == 1
    assert bool(battle.activate("b1", "movement").asked("move")) != fights
    battle.state.phase = "combat"
    assert activation.may_activate(battle.state, battle.b1) == fights


def test_shutdown_drops_the_shields_and_outlasts_the_round():
    battle = duel("reaver", "warhound").load(initiative=[9, 1], command=9).answer(order="b1 shutdown")
    assert not battle.play_phase("strategy").asked("restart")
    assert battle.b1.shield_save == 0
    assert [ask.unit for ask in battle.play_phase("movement").asked("move")] == ["g1"]
    battle.play_phase("round-over")
    assert battle.b1.order == "shutdown"


@pytest.mark.parametrize(
    ("heat", "face", "order"), [(0, 3, ""), (0, 2, "shutdown"), (1, 4, "shutdown"), (3, 5, ""), (4, 6, "shutdown")]
)
def test_restarting(heat, face, order):
    battle = duel("reaver", "warhound").load(restart=face).answer(restart="yes")
    battle.b1.order, battle.b1.heat, battle.b1.shields_lost = "shutdown", heat, 4
    battle.do(orders.restart, battle.b1)
    assert (battle.b1.order, battle.b1.shield_save) == (order, 0)


def test_an_order_given_during_an_activation_starts_after_it():
    battle = duel("reaver", "warhound")

    def interrupted(step):
        with activation.activating(step, battle.b1):
            orders.give(step, battle.b1, "charge")
            return battle.b1.order

    assert (battle.do(interrupted).result, battle.b1.order) == ("", "charge")


def test_smash_rolls_a_d3_of_dice_at_scale_plus_one_within_an_inch():
    battle = duel("reaver", "warhound", apart=1).stand("b1", 24, 4, 270).load(smash=3, hit=[4, 3, 1], armour=2)
    assert battle.fire("smash", how="@head").dice("hit") == 3
    assert battle.g1.structure_lost["head"] == 1
    assert duel("reaver", "warhound", apart=1.1).fire("smash").dice("hit") == 0


@pytest.mark.parametrize(("apart", "facing", "saves"), [(6, 90, 2), (6.1, 90, 0), (5, 270, 2), (4, 0, 0)])
def test_ardex_cannon_hit_every_enemy_close_to_the_front_or_rear(apart, facing, saves):
    battle = duel("warlord", "warhound", apart=apart).stand("b1", 24, 4, facing).load(hit_count=2)
    assert battle.activate("b1").dice("save") == saves
