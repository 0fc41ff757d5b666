"""Rules that were once read wrongly. A battle that began under the old reading keeps it."""

from dataclasses import replace

import pytest

from moderati.abilities.stratagems.purchase import purchase
from moderati.armoury.muster import banner, titan
from moderati.engine.situations import Hits
from moderati.odds.prompts import option_odds
from moderati.rules import combat, weapon_effects
from moderati.scenarios.initial_state import plain_table
from tests.support.army import bare, hooks_of, weapon_options
from tests.support.staging import BODY, Stage, duel, terrain


def of_edition_one(battle):
    switches = {name: on for name, on in battle.state.tables.switches.items() if name != "push-from-last-hole"}
    battle.state.tables = replace(battle.state.tables, edition=1, switches=switches)
    return battle


def pushes(battle):
    """Whether each of a boost, a Draining shot and Voids to Full is open to b1."""
    boost = "locomotors" in battle.move("b1").options("boost")
    drain = "drain" in weapon_options(battle, "laser-blaster")
    return (
        boost,
        drain,
        "voids-to-full" in battle.load(hit=6).fire("laser-blaster", by="g1", at="b1").options("defence"),
    )


@pytest.mark.parametrize(
    ("heat", "reading", "allowed"), [(4, "", True), (5, "", False), (5, "switch", True), (5, "old", True)]
)
def test_a_titan_in_its_last_hole_cannot_push(heat, reading, allowed):
    battle = duel("reaver", "reaver")
    battle.b1.heat = heat
    if reading == "switch":
        battle.switch("push-from-last-hole")
    assert pushes(of_edition_one(battle) if reading == "old" else battle) == (allowed,) * 3


def test_a_draining_weapon_cannot_fire_from_the_last_hole():
    battle = duel(titan("reaver", ["volcano-cannon"]), "reaver")
    battle.b1.heat = 5
    assert not weapon_options(battle, "volcano-cannon")


def test_cripple_the_foe_costs_two_and_only_freeblades_outflank():
    battle = Stage([banner("questoris", lance="first"), "questoris"], ["reaver"], kinds={"blue": "household"})
    costs = {option.id: option.cost for option in purchase(battle.state, hooks_of(battle), "blue").options}
    assert (costs["cripple-the-foe"], [each for each in costs if each.startswith("outflank:")]) == (2, ["outflank:b2"])


@pytest.mark.parametrize("old", [False, True])
def test_a_swift_killer_may_turn_before_a_shot_on_first_fire(old):
    battle = duel(titan("reaver", seniores=True, trait="swift-killer"), "reaver", phase="movement")
    battle = of_edition_one(battle) if old else battle
    assert bool(battle.do(combat.first_fire, battle.b1).asked("swift-killer")) != old


def test_a_swift_killer_may_turn_between_weapons():
    battle = duel(titan("reaver", seniores=True, trait="swift-killer"), "reaver")
    fired = battle.answer(swift_killer=["no", "yes"], target="g1", weapon=["0", "1"]).activate("b1")
    assert ["Swift Killer" in ask.prompt for ask in fired.asked("hit")] == [False, True]


@pytest.mark.parametrize("old", [False, True])
def test_a_vortex_leaves_ion_saves(old):
    entry = titan("reaver", ["melta-cannon"])
    knights = banner("cerastus", 3, ["lancer"])
    # No printed ion shield saves at a Vortex's Strength, but one from house rules may.
    shields = (replace(knights.chassis.ion_shields[0], saves=(4,) * 5),)
    battle = duel(
        replace(entry, weapons=(replace(entry.weapons[0], traits={"vortex": 1}),)),
        replace(knights, chassis=replace(knights.chassis, ion_shields=shields)),
    )
    battle = of_edition_one(battle) if old else battle
    assert bool(battle.load(hit=6).fire("melta-cannon").dice("save")) != old


def test_a_beam_stops_at_a_titan_that_its_will_of_iron_saves():
    stubborn = titan("reaver", seniores=True, trait="will-of-iron")
    battle = Stage([titan("warlord", ["volkite-destructor"])], [stubborn, "reaver"])
    bare(battle.stand("b1", 24, 4).stand("g1", 24, 12).stand("g2", 24, 17)).load(
        location=BODY, armour=[6, 6, 6], will_of_iron=10
    )
    battle.g1.critical["body"], battle.g1.structure_lost["body"] = 3, 5
    fired = battle.fire("volkite-destructor", how="drain")
    assert (battle.g1.fielded, any("g2" in event.units for event in fired.events)) == (True, False)


def test_a_recoil_strikes_the_claw_that_fired():
    battle = duel(titan("warhound", ["ursus-claw"] * 2), "reaver").load(impale=1, armour=6)
    claw = Hits(source=battle.b1.weapons[1].name, strength=3, by="b1", mount=1)
    battle.do(weapon_effects.haul, battle.g1, [claw])
    assert battle.b1.disabled == (1,)


def test_a_knights_automatic_gun_is_not_offered_a_hidden_target():
    battle = Stage(["acastus"], ["warhound"] * 3, pieces=[terrain("blocking", 27, 10, 27.5, 30, 20)])
    battle.stand("b1", 24, 20).stand("g1", 30, 20).stand("g2", 24, 25).stand("g3", 19, 20)
    assert battle.do(combat.automatic_attacks, battle.b1).options("auto-target") == ["g2", "g3"]


def test_the_odds_beside_a_weapon_count_a_void_shield_relay():
    def shields_lost(bought):
        battle = duel("reaver", "reaver", stratagems=True)
        battle.answer(stratagems=[bought, ()], asset=((28, 4, 0),)).moment("muster")
        (ask,) = battle.fire("laser-blaster", by="g1", at="b1").asked("weapon")
        return option_odds(battle.state, hooks_of(battle), ask)[ask.options[0].id].shields_lost

    assert shields_lost(("void-shield-relay",)) == pytest.approx(shields_lost(()) / 3)


def test_a_table_that_gives_only_bands_is_told_its_repair_dice_by_band():
    battle = duel("reaver", "reaver", table=plain_table(on_screen=False)).load(repair=[4, 5, 1])
    battle.b1.heat = 1
    assert "dice 1-3, 4, 5." in battle.activate("b1", "damage-control").asked("repair")[1].prompt
