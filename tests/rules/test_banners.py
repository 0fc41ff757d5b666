"""Knight Banners and Households."""

import pytest

from moderati.armoury.muster import banner, titan
from moderati.engine.situations import CommandCheck, Hits
from moderati.rules import banners, command, hits, objectives, orders
from moderati.scenarios.rulebook import RULEBOOK
from tests.support.staging import Stage, duel, terrain

PALADINS = ["rapid-fire-battlecannon", "questoris-melee-weapon"]
LASER = titan("reaver", ["laser-blaster", "melta-cannon"])

HOOKS = RULEBOOK.hooks(())


def knights(count=3, chassis="questoris", **fields):
    return banner(chassis, count, PALADINS if chassis == "questoris" else None, **fields)


def struck(battle, count, strength, **fields):
    return battle.do(hits.suffer, battle.g1, Hits(source="Test", count=count, strength=strength, **fields))


@pytest.mark.parametrize(
    ("size", "strength", "save"), [(4, 6, 3), (3, 6, 4), (3, 7, 5), (3, 8, 6), (3, 9, None), (4, 9, 6), (4, 10, None)]
)
def test_ion_shields_by_size_and_strength(size, strength, save):
    need = banners.ion_save(duel("reaver", knights(size)).g1, Hits(source="", strength=strength), HOOKS)
    assert (need and need.lowest) == save


def test_a_lancer_improves_ion_saves_and_shieldbane_worsens_them():
    lancers = banner("cerastus", 2, ["cerastus-shock-lance", "ion-gauntlet-shield-shock-blast"])
    unit = duel("reaver", lancers).g1
    assert banners.ion_save(unit, Hits(source="", strength=6), HOOKS).lowest == 3
    assert banners.ion_save(unit, Hits(source="", strength=6, traits={"shieldbane": 1}), HOOKS).lowest == 4


def test_an_ionic_flare_shield_weakens_blasts():
    battle = duel("reaver", knights(2, "styrix"))
    assert struck(battle, 1, 9, traits={"blast": 3}).dice("save") == 1
    assert struck(battle, 1, 9).dice("save") == 0


def test_only_unsaved_hits_roll_armour_and_none_is_saved_within_two_inches():
    battle = duel(LASER, knights()).load(hit=[6, 6, 6], save=[6, 5, 1])
    assert battle.fire("laser-blaster").dice("armour") == 2
    assert duel(LASER, knights(), apart=2).load(hit=[6, 6, 6]).fire("laser-blaster").dice("save") == 0


def test_points_carry_from_knight_to_knight_and_a_critical_leaves_the_track_alone():
    battle = duel("reaver", knights(4)).load(armour=[2, 3, 3, 6], command=10)
    struck(battle, 4, 10)
    assert (len(battle.g1.standing), battle.g1.structure_lost) == (2, 1)


def test_the_owner_picks_casualties_unless_the_attack_was_targeted():
    battle = duel(titan("warlord", ["arioch-titan-power-claw"]), knights(), apart=1).load(
        hit=[6, 1, 1] * 2, armour=[6, 6]
    )
    assert battle.fire("power-claw").asked("casualty")[0].side == "green"
    assert battle.answer(casualty="g1.1").fire("power-claw", how="@knight").asked("casualty")[0].side == "blue"
    assert battle.g1.losses["g1.1"].targeted


@pytest.mark.parametrize(("face", "rank"), [(5, ""), (6, "seneschal")])
def test_another_knight_may_die_for_the_seneschal(face, rank):
    battle = duel("reaver", knights(rank="seneschal")).load(armour=6, bodyguard=face).answer(casualty="g1.1")
    struck(battle, 1, 10, by="b1", targeted=True)
    assert battle.g1.rank == rank


def test_a_banner_is_destroyed_by_what_kills_its_last_knight():
    battle = duel("reaver", knights()).load(armour=[6, 6, 6])
    struck(battle, 2, 10)
    assert (battle.g1.compromised, battle.g1.loss) == (True, None)
    struck(battle, 1, 10, by="b1", melee=True)
    assert (battle.g1.loss.by, battle.g1.loss.melee) == ("b1", True)


@pytest.mark.parametrize(("check", "shaken"), [(4, False), (3, True)])
def test_losing_a_knight_tests_the_banners_nerve(check, shaken):
    battle = duel("reaver", knights()).load(armour=6, command=check)
    battle.g1.order = "charge"
    struck(battle, 1, 10)
    assert (battle.g1.shaken, battle.g1.order) == (shaken, "" if shaken else "charge")


def test_concussive_shakes_with_no_check():
    battle = duel("reaver", knights()).load(armour=2)
    assert not struck(battle, 1, 10, traits={"concussive": 1}).asked("command")
    assert battle.g1.shaken


def test_a_shaken_banner_takes_no_orders_shoots_worse_and_may_rally():
    battle = duel(knights(), "warlord", apart=12).load(hit=[4] * 6, command=4)
    battle.b1.shaken = True
    assert (orders.legal_orders(battle.b1), battle.fire("battlecannon").hits) == ((), 0)
    battle.play_phase("strategy")
    assert not battle.b1.shaken


@pytest.mark.parametrize(
    ("rank", "dead", "need"),
    [("lord-scion", False, 4), ("high-scion", False, 4), ("seneschal", False, 3), ("lord-scion", True, 6)],
)
def test_a_living_leader_helps_command(rank, dead, need):
    battle = duel(knights(rank=rank), "reaver")
    if dead:
        battle.b1.losses["b1.1"] = None
    assert battle.do(lambda step: command.passes_on(CommandCheck(battle.b1, "order"), step.hooks)).result == need


def test_knights_under_the_same_conditions_fire_as_one_attack():
    together = duel(knights(), "warlord", apart=12).fire("battlecannon")
    assert [ask.count for ask in together.asked("hit")] == [6]
    straddling = duel(knights(), "warlord", apart=7.9).fire("battlecannon")
    assert [ask.count for ask in straddling.asked("hit")] == [2, 4]


@pytest.mark.parametrize(
    ("rank", "weapon", "rerolls"),
    [
        ("lord-scion", "melee-weapon", False),
        ("high-scion", "melee-weapon", True),
        ("high-scion", "battlecannon", False),
        ("seneschal", "battlecannon", True),
    ],
)
def test_lance_leaders_reroll_ones(rank, weapon, rerolls):
    battle = duel(knights(rank=rank), "warlord", apart=1 if "melee" in weapon else 12)
    assert bool(battle.fire(weapon).asked("hit")[0].reroll_below) == rerolls


def test_knights_cannot_smash_a_larger_target():
    assert duel(knights(), "warhound", apart=0.5).fire("smash").dice("hit") == 0
    assert duel(knights(), knights(), apart=0.5).fire("smash").dice("hit") == 3


def test_a_charging_banner_adds_its_dice_once():
    battle = duel(knights(), knights(), apart=7)
    battle.b1.order = "charge"
    routes = tuple(((x, y + 6, facing),) for x, y, facing in map(battle.pose, battle.b1.models))
    battle.answer(move=routes, target="g1", weapon="questoris/questoris-melee-weapon")
    assert battle.activate("b1", "movement").dice("hit") == 3 + 2


def test_a_blast_counts_hits_for_each_knight_touched():
    battle = duel(titan("warlord", ["mori-quake-cannon"]), knights(), apart=12).load(hit=6)
    shot = battle.answer(aim=(battle.pose("g1.2")[:2],)).fire("mori-quake-cannon")
    assert shot.dice("armour") == 4


def test_a_meltagun_hits_without_a_roll():
    battle = duel(banner("questoris", 3, [*PALADINS, "meltagun"]), knights(), apart=3)
    combat = battle.activate("b1")
    assert (combat.hits, combat.dice("hit")) == (3, 0)


def test_a_meltagun_is_not_wasted_on_an_enemy_that_is_out_of_sight():
    battle = Stage([banner("questoris", 3, [*PALADINS, "meltagun"])], [knights(), knights()])
    battle.stand("b1", 20, 20).stand("g1", 20, 24).stand("g2", 20, 16)
    battle.state.table.terrain += (terrain("blocking", 10, 21.7, 38, 22.3, height=12),)
    combat = battle.activate("b1")
    assert combat.hits == 3
    assert {option.id for ask in combat.asked("auto-target") for option in ask.options} == {"g2"}


def test_knights_ignore_dangerous_terrain_and_lose_only_those_that_enter_deadly():
    pieces = [terrain("dangerous", 0, 5, 48, 20), terrain("deadly", 20, 13, 24.9, 20)]
    battle = duel(knights(), "reaver", apart=30, pieces=pieces).load(command=10)
    routes = tuple(((x, y + 9, facing),) for x, y, facing in map(battle.pose, battle.b1.models))
    assert battle.answer(move=routes).activate("b1", "movement").dice("armour") == 0
    assert battle.b1.standing == ("b1.2", "b1.3")


def test_a_banner_counts_its_scale_once():
    battle = duel(knights(), "reaver")
    assert objectives.total_scale(battle.state, [battle.b1], "blue") == 3
    battle.switch("scale-for-each-knight")
    assert objectives.total_scale(battle.state, [battle.b1], "blue") == 9


def lance(**leader):
    banners_ = [knights(rank="seneschal", lance="first", **leader), knights(lance="first"), knights(lance="first")]
    return Stage(banners_, ["warlord"]).stand("b1", 4, 10).stand("b2", 14, 10).stand("b3", 36, 10).stand("g1", 8, 24)


def test_one_check_orders_the_linked_banners_of_a_lance():
    battle = lance().load(command=3).answer(order_mates=("b2",))
    assert battle.do(orders.issue, battle.b1, "charge").options("order-mates") == ["b2"]
    assert [unit.order for unit in battle.state.units_of("blue")] == ["charge", "charge", ""]


def test_a_lance_activates_as_one_and_keeps_together():
    moves = lance().play_phase("movement").asked("move")
    assert [(ask.unit, ask.keep_near) for ask in moves] == [
        ("b1", ()),
        ("b2", ("b1",)),
        ("b3", ("b1", "b2")),
        ("g1", ()),
    ]


def test_coordinated_strike_trades_dice_for_strength_and_is_for_lances_only():
    battle = lance().load(hit=[6, 6])
    battle.b1.order, battle.g1.shields_lost = "coordinated-strike", 5
    shot = battle.fire("battlecannon")
    assert shot.dice("hit") == 2
    assert "Strength 7" in shot.asked("armour")[0].prompt
    assert "coordinated-strike" in orders.legal_orders(battle.b2)
    assert orders.legal_orders(duel(knights(), "reaver").b1) == ("first-fire", "full-stride", "charge", "split-fire")


@pytest.mark.parametrize(("unit", "shaken"), [("b2", False), ("b3", True)])
def test_a_battle_standard_steadies_banners_within_twelve_inches(unit, shaken):
    battle = lance(battle_standard=True).load(command=[1, 10])
    battle.do(banners.steel_nerve, battle.state.units[unit])
    assert battle.state.units[unit].shaken == shaken
