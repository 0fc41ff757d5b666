"""Corrupted Titans: their mutations and their Personal Traits."""

import pytest

from moderati.abilities import princeps
from moderati.armoury import muster
from moderati.engine.situations import Hits
from moderati.rules import catastrophe, orders, repairs, shields, spirit
from moderati.rules.guns import guns_of
from tests.support.army import (
    allowance,
    beside,
    command_roll,
    having,
    hooks_of,
    kill,
    reactor_roll,
    repair_number,
    repair_roll,
    rolls,
    weapon_options,
)
from tests.support.staging import Stage, duel, entry


def mutant(rules, unit="reaver", **fields):
    return having(rules, unit, corrupted=True, **fields)


def near(rules, gap, victim="reaver", legio="", **options):
    """The mutant g1 stands beside b1."""
    battle = Stage([victim], [mutant(rules, legio=legio)], **options).stand("b1", 30, 24)
    return beside(battle, "g1", "b1", gap)


@pytest.mark.parametrize(("mutated", "penalty"), [(False, -1), (True, -2)])
def test_no_trait_lifts_the_penalty_for_being_corrupted(mutated, penalty):
    battle = duel(mutant("callous", mutated=mutated), "reaver")
    battle.b1.critical["head"] = 1
    assert command_roll(battle).bonus == penalty


@pytest.mark.parametrize(
    ("rule", "gap", "victim", "penalties"),
    [
        ("aetheric-conduit", 6, "questoris", [-1, -1]),
        ("aetheric-conduit", 6.1, "reaver", [0, 0]),
        ("malicious-cacophony", 12, "reaver", [-2, -1]),
        ("malicious-cacophony", 12.1, "reaver", [0, 0]),
        ("malicious-cacophony aetheric-conduit", 6, "reaver", [-3, -2]),
        ("malicious-cacophony", 12, mutant(""), [0, 0]),
    ],
)
def test_command_auras(rule, gap, victim, penalties):
    found = [command_roll(near(rule, gap, victim), reason=each).modifiers for each in ("order", "recover")]
    assert [sum(each.amount for each in modifiers if each.rule in rule) for modifiers in found] == penalties


@pytest.mark.parametrize(("gap", "victim", "saves"), [(6, "reaver", 3), (6.1, "reaver", 1), (6, mutant(""), 1)])
def test_corrupting_presence(gap, victim, saves):
    battle = near("corrupting-presence", gap, victim).load(further_saves=2)
    assert battle.do(shields.make_saves, battle.b1, 1, Hits(source="a shot", strength=5)).dice("save") == saves


def test_frozen_soul_has_two_dice_that_only_vent():
    battle = duel(mutant("frozen-soul"), "reaver", phase="damage-control").load(vent_dice=[4, 3])
    battle.b1.heat = 2
    assert battle.do(repairs.make_repairs, battle.b1).dice("vent-dice") == 2
    assert (battle.b1.heat, repair_roll(battle, emergency=True).venting) == (1, 0)


def test_overwhelming_rage():
    battle = duel(mutant("overwhelming-rage"), "reaver", apart=1)
    assert [rolls(battle, each).hit.dice for each in ("smash", "laser-blaster")] == [1, 3]
    assert [command_roll(battle, order=each).certain for each in ("charge", "first-fire")] == [True, False]


def test_preternatural_grace():
    battle = duel(mutant("preternatural-grace"), "reaver")
    assert [reactor_roll(battle, purpose=each).dice for each in ("stabilisers", "draining")] == [0, 1]


def test_unholy_vigour():
    battle = duel(mutant("unholy-vigour"), "reaver")
    battle.b1.critical |= {"head": 1, "legs": 3}
    battle.g1.critical["legs"] = 2
    assert battle.b1.critical_effects == battle.g1.critical_effects
    assert repair_number(battle, "critical:legs") == 4


@pytest.mark.parametrize(("apart", "facing", "struck"), [(12, 90, True), (12.1, 90, False), (11, 270, False)])
def test_warp_conduit(apart, facing, struck):
    battle = duel(mutant("warp-conduit"), "reaver", apart=apart).stand("b1", 24, 4, facing)
    battle.answer(warp_conduit=["g1", "g1"], tempest="head").load(armour=[2, 2]).activate("b1")
    assert (battle.g1.structure_lost["head"], battle.g1.shields_lost) == (struck, 0)


@pytest.mark.parametrize(
    ("gap", "order", "face", "heat"),
    [
        (12, "first-fire", 1, 2),
        (12, "first-fire", 2, 1),
        (12, "first-fire", 4, 0),
        (12, "charge", 1, 0),
        (12.1, "first-fire", 1, 0),
    ],
)
def test_aura_of_fury_heats_a_titan(gap, order, face, heat):
    battle = near("aura-of-fury", gap, phase="strategy").load(command=face)
    battle.do(orders.give, battle.b1, order)
    assert (battle.b1.order, battle.b1.heat) == (order, heat)


def test_aura_of_fury_shakes_a_banner_and_spares_the_raging():
    battle = near("aura-of-fury", 5, "questoris", phase="strategy")
    battle.do(orders.give, battle.b1, "first-fire")
    assert (battle.b1.order, battle.b1.shaken) == ("", True)
    battle = near("aura-of-fury", 5, mutant("overwhelming-rage"), phase="strategy")
    assert not battle.do(orders.give, battle.b1, "first-fire").dice("command")


def test_chitinous_carapace():
    battle = duel("reaver", mutant("chitinous-carapace"))
    assert [rolls(battle, on=each).armour.bonus for each in ("body", "weapon:2", "weapon:0", "legs")] == [6, 6, 8, 8]
    assert battle.activate("g1", "movement").options("boost") == ["stabilisers", "none"]


def test_daemonic_bile_is_a_weapon_once_in_combat():
    battle = duel(mutant("daemonic-bile ignus ferrox"), "reaver", apart=6)
    bile = rolls(battle, "bile")
    assert (bile.hit.dice, bile.armour.sides, bile.armour.bonus, bile.armour.reroll_below) == (0, 10, 5, 0)
    assert battle.load(smash=3).fire("bile").dice("save") == 3
    assert not weapon_options(battle, "bile")


@pytest.mark.parametrize(("phase", "head"), [("movement", 0), ("combat", 1)])
def test_daemonic_bile_is_refused(phase, head):
    battle = duel(mutant("daemonic-bile"), "reaver", apart=6, phase=phase)
    battle.b1.critical["head"] = head
    assert not weapon_options(battle, "bile")


@pytest.mark.parametrize(("rule", "caught"), [("daemonic-ichor", True), ("", False)])
def test_daemonic_ichor(rule, caught):
    battle = near(rule, 10)
    blast = battle.do(catastrophe.doom, battle.g1, Hits(source="a hit", strength=0, fate="catastrophic-meltdown"))
    assert ("at Strength 10" in blast.text) == caught


@pytest.mark.parametrize(("apart", "penalty"), [(8, 0), (8.1, -1)])
def test_empyrean_shroud(apart, penalty):
    assert rolls(duel("reaver", mutant("empyrean-shroud"), apart=apart)).hit.bonus == penalty


@pytest.mark.parametrize(
    ("gap", "victim", "numbers"), [(6, "reaver", [3, 6]), (6.1, "reaver", [4, 5]), (6, mutant("frozen-soul"), [3, 5])]
)
def test_gelid_aura(gap, victim, numbers):
    battle = near("gelid-aura", gap, victim)
    assert [repair_number(battle, each) for each in ("vent", "critical:legs")] == numbers
    assert repair_number(battle, "vent", "g1") == 3


@pytest.mark.parametrize(("apart", "shields_lost", "penalty"), [(2.1, 0, -1), (2, 0, 0), (2.1, 4, 0)])
def test_immaterial_shield_spoils_aim(apart, shields_lost, penalty):
    battle = duel("reaver", mutant("immaterial-shield"), apart=apart)
    battle.g1.shields_lost = shields_lost
    assert rolls(battle).hit.bonus == penalty


@pytest.mark.parametrize(("face", "warped"), [(5, 0), (4, 1)])
def test_immaterial_shield_wards_off_what_passes_shields(face, warped):
    battle = duel(muster.titan("reaver", ["warp-missile-support-rack"]), mutant("immaterial-shield"), apart=24)
    assert battle.load(hit=6, ward=face).fire("rack").dice("warp") == warped


@pytest.mark.parametrize(("apart", "dice"), [(2, 3), (2.1, None)])
def test_organic_protrusions(apart, dice):
    battle = duel(mutant("organic-protrusions"), "reaver", apart=apart)
    assert (battle.fire("smash").dice("hit") if weapon_options(battle, "smash") else None) == dice


@pytest.mark.parametrize(
    ("gap", "victim", "legio", "penalty"),
    [
        (7, "reaver", "", -1),
        (7.1, "reaver", "", 0),
        (7, mutant("unholy-vigour"), "", 0),
        (7, having("", legio="legio-mordaxis"), "", 0),
        (7, "reaver", "legio-mordaxis", 0),
        (6, "reaver", "legio-mordaxis", -1),
    ],
)
def test_pestilence_cloud(gap, victim, legio, penalty):
    assert repair_roll(near("pestilence-cloud", gap, victim, legio)).bonus == penalty


@pytest.mark.parametrize(("phase", "dice"), [("damage-control", 5), ("strategy", 3)])
def test_preternatural_regeneration(phase, dice):
    assert repair_roll(duel(mutant("preternatural-regeneration"), "reaver", phase=phase)).dice == dice


def test_writhing_carapace_swaps_within_the_first_weapons_cost():
    armed = muster.titan("reaver", ["laser-blaster", "gatling-blaster", "warp-missile-support-rack"])
    battle = duel(mutant("writhing-carapace", armed), "reaver", phase="strategy")
    battle.b1.shots_fired = (2,)
    offered = battle.answer(writhing_carapace="reaver/vulcan-mega-bolter").moment("phase_opens")
    assert "reaver/turbo-laser-destructor" not in offered.options("writhing-carapace")
    assert (guns_of(battle.b1)[2].weapon.id, orders.orderable(battle.state, "blue")) == (
        "reaver/vulcan-mega-bolter",
        [],
    )
    battle.answer(writhing_carapace=armed.weapons[2].id).moment("phase_opens")
    assert (battle.b1.weapons, battle.b1.shots_fired) == (armed.weapons, (2,))
    battle.b1.disabled = (2,)
    assert not battle.moment("phase_opens").asks


# Personal Traits


def test_a_corrupted_princeps_rolls_on_a_table_of_its_own():
    battle = duel(mutant("", seniores=True), having("", seniores=True)).load(trait=[3, 3])
    battle.do(princeps.traits_step, None)
    assert (battle.b1.trait, battle.g1.trait) == ("strong-of-essence", "swift-killer")


def test_tormentor():
    battle = duel(mutant("tormentor"), "reaver")
    battle.g1.critical["legs"] = 1
    assert [rolls(battle, how=each).hit.bonus for each in ("@body", "@legs", "")] == [-1, -2, 0]


@pytest.mark.parametrize(("gap", "order"), [(12, ""), (12.1, "charge")])
def test_exemplar_of_fear(gap, order):
    battle = near("exemplar-of-fear", gap, phase="strategy").answer(exemplar_of_fear=["yes", "yes"])
    battle.load(command=[10, 1]).do(orders.issue, battle.b1, "charge")
    assert battle.b1.order == order
    assert gap > 12 or battle.load(command=10).do(orders.issue, battle.b1, "charge").result


@pytest.mark.parametrize(("face", "trait"), [(4, "strong-of-essence"), (3, "")])
def test_strong_of_essence_passes_to_an_heir(face, trait):
    dying = mutant("unholy-vigour daemonic-ichor", trait="strong-of-essence", seniores=True)
    battle = Stage([dying, "reaver", "warhound", "reaver"], ["reaver"]).stand("b1", 30, 24).stand("b3", 30, 30)
    beside(battle, "b2", "b1", 8).answer(strong_of_essence="b2").load(inherit=face)
    assert kill(battle, "b1", "g1").options("strong-of-essence") == ["b2", "no"]
    assert (battle.b2.trait, battle.b2.entry.rules, battle.b2.entry.seniores) == (trait, ("unholy-vigour",), False)
    assert (command_roll(battle, "b2").bonus, repair_number(battle, "critical:head", "b2")) == (1, 4)


def test_beast_of_aeons_binds_its_maniple():
    beast, mate = mutant("beast-of-aeons", maniple="ferrox"), having("", maniple="ferrox")
    battle = Stage([beast, mate, "reaver"], ["reaver"], phase="strategy").answer(beast_of_aeons="yes")
    battle.moment("phase_opens")
    assert battle.do(orders.issue, battle.b1, "charge").result
    open_to = [orders.open_orders(battle.state, hooks_of(battle), each) for each in (battle.b2, battle.b3)]
    assert open_to == [("charge",), orders.ORDER_DIE]


@pytest.mark.parametrize(("how", "stride"), [("speed", (7, 2)), ("turns", (6, 3))])
def test_distorted_form(how, stride):
    battle = duel(mutant("distorted-form"), "reaver", phase="movement")
    battle.answer(distorted_form=how).moment("phase_opens")
    assert allowance(battle)[:2] == stride
    assert allowance(battle, boosted=True)[:2] == (9, 3)
    battle.b1.order = "full-stride"
    assert battle.activate("b1", "combat").asked("move")[0].speed == 6


def test_shackled_rolls_two_dice():
    battle = duel(mutant("shackled"), entry("reaver")).load(look_up=[2, 5])
    assert "picks 2 or 5" in battle.do(spirit.awaken, battle.b1).text
