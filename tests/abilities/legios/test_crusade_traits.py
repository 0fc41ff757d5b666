import pytest

from moderati.errors import IllegalAnswerError
from moderati.rules import groups, orders
from tests.support.army import command_roll, repair_roll, rolls, weapon_options
from tests.support.legios import FIST, KNIGHTS, abreast, ahead, attacks, charge, check, issue, legal, of_legio
from tests.support.staging import duel

crusade = of_legio("crusade")


@pytest.mark.parametrize(("weapons", "ws", "bs"), [(FIST, 3, 4), (None, 4, 3)])
def test_blood_fuelled_trades_aim_for_weapon_skill(weapons, ws, bs):
    titan = crusade("blood-fuelled", weapons=weapons)
    assert [rolls(duel(titan, "reaver", apart=apart)).hit.base for apart in (1, 10)] == [ws, bs]


def test_blood_fuelled_adds_a_die_to_a_charge():
    battle = duel(crusade("blood-fuelled", weapons=FIST), "reaver", apart=4)
    (blow,) = attacks(charge(battle, "0 +blood-fuelled", by="b1", at="g1", inches=3.5))
    assert blow["dice"] == 2 + 1 + 1
    assert "+blood-fuelled" not in weapon_options(duel(battle.b1.entry, "reaver", apart=1), "power-fist")


@pytest.mark.parametrize(("apart", "shaken"), [(3, True), (3.1, False)])
def test_dark_reputation(apart, shaken):
    battle = duel(crusade("dark-reputation"), "questoris", apart=apart)
    battle.play_phase("movement")
    assert battle.g1.shaken == shaken


@pytest.mark.parametrize(("phase", "dice"), [("damage-control", 1), ("strategy", 0)])
def test_elite_magos(phase, dice):
    assert repair_roll(duel(crusade("elite-magos"), "reaver", phase=phase), emergency=not dice).singles == dice


@pytest.mark.parametrize(
    ("titans", "allowed"),
    [("warlord warhound warhound", True), ("warlord warlord warhound", False), ("warbringer warhound warhound", False)],
)
def test_engines_of_war(titans, allowed):
    assert legal(crusade, "venator", titans, "engines-of-war") == allowed


@pytest.mark.parametrize(
    ("enemy", "apart", "bonus", "free"),
    [("reaver", 8, 1, False), ("warbringer", 8, 1, True), ("warbringer", 8.1, 0, False), ("questoris", 4, 0, False)],
)
def test_forwards_to_glory(enemy, apart, bonus, free):
    battle = duel(crusade("forwards-to-glory", "warhound"), enemy, apart=apart)
    spirit_check = command_roll(battle, reason="machine-spirit")
    assert (spirit_check.bonus, spirit_check.certain, command_roll(battle).certain) == (bonus, False, free)


def test_fury_of_the_fallen_fires_twice_dies_and_is_avenged_for_the_round():
    battle = abreast([crusade("fury-of-the-fallen"), "reaver"], gap=3)
    assert rolls(battle, by="b2").armour.bonus == 8
    battle.answer(fury_of_the_fallen="yes", target="g1", weapon=[f"{key} +fury-of-the-fallen" for key in "012"])
    assert (len(attacks(battle.activate("b1"))), battle.b1.destroyed) == (6, True)
    assert (rolls(battle, by="b2").armour.bonus, rolls(battle, by="g1", at="b2").armour.bonus) == (8 + 1, 8)
    battle.state.round = 2
    assert rolls(battle, by="b2").armour.bonus == 8


@pytest.mark.parametrize(
    ("rule", "favoured"),
    [("gunnery-command", ["first-fire", "split-fire"]), ("motive-mastery", ["full-stride", "charge"])],
)
def test_two_orders_come_more_easily(rule, favoured):
    battle = duel(crusade(rule), "reaver")
    assert [order for order in orders.ORDER_DIE if command_roll(battle, order=order).bonus == 2] == favoured


@pytest.mark.parametrize(
    ("ally", "order", "bonus"), [(KNIGHTS, "charge", 2), (KNIGHTS, "first-fire", 0), ("reaver", "charge", 0)]
)
def test_loci_of_the_cause(ally, order, bonus):
    battle = abreast([crusade("loci-of-the-cause"), ally], gap=12)
    issue(battle, "charge")
    assert command_roll(battle, "b2", order=order).bonus == bonus


def test_masters_of_defence_back_up_at_full_speed():
    battle = duel(crusade("masters-of-defence"), "reaver").stand("b1", 24, 10)
    battle.move("b1", ahead(battle, -6))
    assert battle.pose("b1") == (24, 4, 90)


def test_masters_of_defence_do_not_charge_backwards():
    battle = duel(crusade("masters-of-defence"), "reaver").stand("b1", 24, 10)
    with pytest.raises(IllegalAnswerError, match="Front arc"):
        charge(battle, "smash", by="b1", at="g1", inches=-3)


def test_masters_of_defence_fall_back_and_answer_one_charge():
    battle = duel(crusade("masters-of-defence"), "reaver", apart=0.5).answer(masters_of_defence="yes", fall_back="2")
    assert len(attacks(charge(battle, "smash", "1"))) == 1
    assert (battle.pose("b1"), battle.b1.heat) == (pytest.approx((24, 2, 90)), 1)
    assert not charge(battle, "smash", inches=2).asked("masters-of-defence")


def test_noble_lineage_pairs_reavers_without_merged_shields():
    battle = abreast([crusade("noble-lineage", each) for each in ("reaver", "reaver", "warlord")], gap=0)
    assert battle.answer(noble_lineage=["b2", "yes"]).moment("muster").options("noble-lineage") == ["b2", "no"]
    battle.moment("round_opens")
    assert groups.mates(battle.state, battle.b1) == [battle.b2]
    assert not battle.load(hit=6).fire("laser-blaster", "g1", "b1").asked("merge")
    battle.play_phase("strategy")
    assert not groups.mates(battle.state, battle.b1)


@pytest.mark.parametrize(
    ("face", "offered", "lost", "level"),
    [(3, [], 2, 1), (4, [["body", "no"]], 1, 1), (6, [["critical:legs", "body", "no"]], 2, 0)],
)
def test_plaything_of_the_gods(face, offered, lost, level):
    battle = duel(crusade("plaything-of-the-gods"), "reaver").answer(
        plaything_of_the_gods=lambda ask: ask.options[0].id
    )
    battle.b1.structure_lost |= {"body": 2, "legs": 2}
    battle.b1.critical["legs"] = 1
    outcome = battle.load(plaything=face).moment("strategy_phase")
    assert [list(ask.candidates()) for ask in outcome.asked("plaything-of-the-gods")] == offered
    assert (battle.b1.structure_lost["body"], battle.b1.critical["legs"]) == (lost, level)


@pytest.mark.parametrize(("gap", "passed"), [(12, True), (12.1, False)])
def test_the_path_to_ascension_needs_two_friends_for_a_re_roll(gap, passed):
    assert check(abreast([crusade("the-path-to-ascension")] * 3, gap=gap), rolling=[1, 9]) == passed


@pytest.mark.parametrize(("gap", "saving"), [(0, ["b2"]), (1, [])])
def test_the_path_to_ascension_shields_a_titan_that_is_shut_down(gap, saving):
    battle = abreast([crusade("the-path-to-ascension")] * 2, gap=gap)
    battle.do(orders.shut_down, battle.b1, "An order")
    assert [ask.unit for ask in battle.load(hit=6).fire("laser-blaster", "g1", "b1").asked("save")] == saving


@pytest.mark.parametrize(("gap", "bonus", "below"), [(6, 1, 2), (6.1, 0, 0)])
def test_towering_exemplar(gap, bonus, below):
    battle = abreast([crusade("towering-exemplar"), crusade("towering-exemplar", seniores=True)], gap=gap)
    battle.answer(towering_exemplar=lambda ask: min(ask.candidates())).moment("round_opens")
    assert (command_roll(battle).bonus, rolls(battle).hit.reroll_below) == (bonus, below)


@pytest.mark.parametrize(
    ("chassis", "gap", "alone"), [("warhound", 6.1, True), ("warhound", 6, False), ("reaver", 10, False)]
)
def test_vanguard_fighters(chassis, gap, alone):
    battle = abreast([crusade("vanguard-fighters", chassis, ["turbo-laser-destructor"]), "reaver"], gap=gap)
    free = [order for order in orders.ORDER_DIE if command_roll(battle, order=order).certain]
    assert (rolls(battle, "destructor").hit.bonus, free) == (alone, ["first-fire", "full-stride"] * alone)
