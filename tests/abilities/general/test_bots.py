"""The standard bot uses the optional rules when they pay, and keeps them when they do not."""

from dataclasses import replace

import pytest

from moderati.armoury import muster
from moderati.bots.standard import StandardBot
from moderati.engine.units import WAITING
from moderati.rules import damage
from tests.support.army import bare, beside, having, kill, rolls
from tests.support.staging import Stage, duel, terrain


def bot(battle, side="blue"):
    battle.world.bots[side] = StandardBot()
    return battle


def used(outcome):
    return {event.facts.get("chosen") for event in outcome.events}


@pytest.mark.parametrize(("lost", "pays"), [(0, False), (5, True)])
def test_a_warp_conduit_waits_for_a_wounded_titan(lost, pays):
    battle = bot(duel(having("warp-conduit", corrupted=True), "warhound"))
    battle.g1.structure_lost["body"] = lost
    assert ("warp-conduit" in used(battle.activate("b1"))) == pays


@pytest.mark.parametrize("critical", [0, 1])
def test_knights_die_only_for_a_titan_in_danger(critical):
    green = [having("", maniple="dominus"), replace(muster.banner("questoris"), maniple="dominus")]
    battle = Stage(["reaver"], green).stand("b1", 24, 10).stand("g1", 24, 28).stand("g2", 28, 28)
    battle.g1.critical["legs"] = critical
    shot = bot(bare(battle), "green").load(hit=6).fire("laser-blaster")
    assert ("dominus-noble-sacrifice" in used(shot)) == critical


def test_a_null_emitter_is_discharged_in_combat():
    mutant = having("frozen-soul chitinous-carapace", corrupted=True, mutated=True)
    assert "null-emitter" in used(bot(duel(having("null-emitter"), mutant)).activate("b1"))


def test_a_ruptura_reaver_takes_its_free_move():
    blue = [having("", each, maniple="ruptura") for each in ("warbringer", "reaver")]
    battle = bot(Stage(blue, ["reaver", "reaver"]).stand("b1", 24, 6).stand("g1", 24, 34))
    before = battle.pose("b2")
    battle.do(damage.critical_damage, battle.g1, "legs", rolls(battle).hits, 4)
    assert battle.pose("b2") != before


def test_the_entity_finds_an_heir():
    battle = Stage([having("", corrupted=True, trait="strong-of-essence"), "reaver"], ["reaver"]).stand("b1", 30, 24)
    assert "strong-of-essence" in used(kill(bot(beside(battle, "b2", "b1", 4)), "b1", "g1"))


def test_a_canis_pack_hides_behind_terrain():
    wall = terrain("blocking", 18, 24, 30, 26, height=12)
    battle = bot(Stage([having("", "warhound", maniple="canis")], ["reaver"], pieces=[wall]).stand("g1", 24, 44))
    battle.b1.status = WAITING
    battle.moment("deploy")
    battle.moment("after_deployment")
    assert 12 < battle.pose("b1")[1] < 24
