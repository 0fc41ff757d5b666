from dataclasses import replace

import pytest

from moderati.armoury import muster
from moderati.rules import activation, combat
from moderati.rules.attack_profile import hits_from
from tests.support.army import having, rolls
from tests.support.households import behind, household, without_seneschal
from tests.support.staging import duel

GUN, BLADE = "battlecannon", "melee-weapon"
FURIOUS = ("aerthegn-furious-assault", "gotrith-furious-assault", "savage-fighter")


def of_scale(scale):
    titan = muster.titan("reaver")
    return replace(titan, chassis=replace(titan.chassis, scale=scale))


def up_close(quality, enemy="reaver", facing="b1", **options):
    """The Seneschal is dead, since theirs is a re-roll of every 1."""
    return without_seneschal(household(quality, enemy, apart=0.5, facing=facing, **options))


def charging(battle, unit_id="b1"):
    battle.state.phase, battle.state.units[unit_id].order = "movement", "charge"
    return battle


@pytest.mark.parametrize(("rule", "at_range"), [("warrior-born", 0), ("warrior-elite", 2)])
def test_the_rerolls_of_a_rank_may_be_named_alone(rule, at_range):
    knights = having(rule, "questoris")
    assert [rolls(duel(knights, "reaver", apart=each), GUN).hit.reroll_below for each in (1, 10)] == [2, at_range]


@pytest.mark.parametrize(("gap", "below"), [(11.9, 2), (12.1, 0)])
def test_second_son(gap, below):
    battle = behind(household("second-son", apart=25), "b4", gap)
    assert rolls(battle, GUN, by="b4").hit.reroll_below == below
    assert rolls(battle, by="g1", at="b4").hit.reroll_below == 0
    assert rolls(household("second-son", apart=1, facing="b2"), GUN, by="b2").hit.reroll_below == 0


@pytest.mark.parametrize(
    ("quality", "mate"),
    [("dancing-blade", 0), ("iron-of-the-earth", 0), ("vizier-of-blades", 0), ("the-blade-that-rends-all-who-defy", 2)],
)
def test_melee_rerolls(quality, mate):
    assert [rolls(up_close(quality), each).hit.reroll_below for each in (BLADE, GUN)] == [2, 0]
    assert rolls(up_close(quality, facing="b2"), BLADE, by="b2").hit.reroll_below == mate


@pytest.mark.parametrize(
    ("quality", "roll", "in_combat"),
    [("blackhearted", "hit", 0), ("implacable-foe", "armour", 0), ("methodical-butcher", "armour", 2)],
)
def test_rerolls_on_a_charge(quality, roll, in_combat):
    battle = up_close(quality)
    assert getattr(rolls(battle, BLADE), roll).reroll_below == 0
    assert getattr(rolls(charging(battle), BLADE), roll).reroll_below == 2
    battle.state.phase = "combat"
    assert getattr(rolls(battle, BLADE), roll).reroll_below == in_combat


@pytest.mark.parametrize(("quality", "least"), [("beast-killer", 4), ("coldshroud-esteemed-ancestry", 6)])
def test_the_lance_rerolls_against_greater_scale(quality, least):
    battles = [household(quality, of_scale(scale), facing="b2") for scale in (least - 1, least)]
    assert [rolls(battle, GUN, by="b2").hit.reroll_below for battle in battles] == [0, 2]


@pytest.mark.parametrize(
    ("quality", "by", "least", "with_a_gun"),
    [("destroyer-of-civilisations", "b1", 9, 1), ("boastful-hunter", "b2", 6, 0)],
)
def test_armour_rolls_against_greater_scale(quality, by, least, with_a_gun):
    def gain(scale, weapon):
        found = rolls(up_close(quality, of_scale(scale), facing=by), weapon, by=by)
        return found.armour.bonus - found.hits.strength

    assert (gain(least - 1, BLADE), gain(least, BLADE), gain(least, GUN)) == (0, 1, with_a_gun)


@pytest.mark.parametrize(("scale", "order", "bonus"), [(8, "", 0), (7, "", -2), (8, "coordinated-strike", -2)])
def test_giant_killer(scale, order, bonus):
    battle = household("giant-killer", of_scale(scale), facing="b2")
    battle.b2.order = order
    assert rolls(battle, GUN, "@body", by="b2").hit.bonus == bonus


@pytest.mark.parametrize("quality", FURIOUS)
def test_furious_assault(quality):
    battle = household(quality, "questoris", apart=0.5)
    assert [hits_from(face, rolls(battle, BLADE).hit) for face in (5, 6)] == [1, 2]
    for weapon, by, at, gain in ((BLADE, "g1", "b1", 1), (GUN, "g1", "b1", 0), (BLADE, "b1", "g1", 0)):
        found = rolls(battle, weapon, by=by, at=at)
        assert found.armour.bonus - found.hits.strength == gain


@pytest.mark.parametrize("quality", ["favoured-by-mars", "scion-of-ryza", "child-of-the-omnissiah"])
@pytest.mark.parametrize(("weapon", "strength"), [("avenger-gatling-cannon", 3), ("rapid-fire-battlecannon", 6)])
def test_better_weapons(quality, weapon, strength):
    battle = household(quality, court={"kit": [weapon, "thermal-cannon"]})
    assert (rolls(battle, weapon).hits.strength, rolls(battle, "thermal-cannon").hits.strength) == (strength, 8)


@pytest.mark.parametrize(("weapon", "by", "each"), [(GUN, "b1", 3), (BLADE, "b1", 1), (GUN, "b2", 2)])
def test_sacred_armament(weapon, by, each):
    found = rolls(household("sacred-armament", apart=0.5, facing=by), weapon, by=by)
    assert found.hit.dice == each * found.hits.attack.copies


def test_trusted_bearer():
    battle = up_close("trusted-bearer", court={"kit": ["warden"]})
    assert [rolls(battle, each).armour.reroll_below for each in ("gatling-cannon", BLADE)] == [2, 0]


@pytest.mark.parametrize(("facing", "gain"), [(270, 0), (0, 2), (90, 3)])
def test_dishonourable(facing, gain):
    battle = household("dishonourable")
    found = rolls(battle.stand("g1", *battle.pose("g1")[:2], facing), GUN)
    assert found.armour.bonus - found.hits.strength == gain


@pytest.mark.parametrize(("phase", "order"), [("combat", ""), ("movement", "first-fire")])
def test_warmasters_chosen(phase, order):
    battle = household("warmasters-chosen", apart=0.5, court={"kit": ["warden"]}).answer(warmasters_chosen="yes")
    battle.b1.order = order
    assert rolls(battle, "gatling-cannon").armour.reroll_below == 0
    battle.activate("b1", phase)
    assert [rolls(battle, each).armour.reroll_below for each in ("gatling-cannon", BLADE)] == [2, 0]
    assert not rolls(battle, "gatling-cannon").armour.reroll_failures
    battle.b1.this_round = {}
    assert not battle.activate("b1", "combat").asked("warmasters-chosen")


def test_improved_ordnance_rerolls_every_failure():
    battle = household("warmasters-chosen").answer(warmasters_chosen="yes")
    battle.activate("b1")
    assert rolls(battle, GUN).armour.reroll_failures


def charge_dice(battle, unit_id):
    charging(battle, unit_id).answer(target="g1", weapon=lambda ask: ask.options[0].id)

    def strike(step):
        step.active = unit_id
        combat.charge_attack(step, battle.state.units[unit_id], 0)

    return battle.do(strike).dice("hit")


def test_aggression_unbound():
    usual = charge_dice(household("", apart=0.5, facing="b2"), "b2")
    battle = household("aggression-unbound", apart=0.5, facing="b2")
    assert not battle.fire(BLADE, by="b2").asked("aggression-unbound")
    assert charge_dice(battle.load(aggression_unbound=3), "b2") == usual + 3


@pytest.mark.parametrize(("gaps", "dice"), [((3.1, 3.1), 1), ((2.9, 3.1), 2), ((2.9, 2.9), 3)])
def test_resolute_brotherhood(gaps, dice):
    battle = household("resolute-brotherhood").stand("b1", 24, 20)
    battle.b1.losses |= dict.fromkeys(("b1.2", "b1.3"))
    width = 2 * battle.depth_of("b1")
    battle.stand("b2", 24, 20 - width - gaps[0]).stand("b3", 24 + width + gaps[1], 20)
    behind(battle, "g1", 0.5)
    assert rolls(battle, BLADE).hit.dice == 1
    assert rolls(charging(battle), BLADE).hit.dice == dice


def test_skirmisher():
    battle = household("skirmisher", apart=0.5, facing="b2")
    assert rolls(battle, GUN, by="b2").hit.bonus == (usual := rolls(household("", apart=0.5), GUN).hit.bonus)
    battle.b2.order = battle.b4.order = "full-stride"
    assert rolls(battle, GUN, by="b2").hit.bonus == usual - 2
    outcome = battle.answer(target="g1", weapon=lambda ask: ask.options[0].id).activate("b2")
    assert not [each for each in outcome.options("weapon") if BLADE in each or "smash" in each]
    assert [event.kind for event in outcome.events][-2:] == ["attack", "move"]
    assert not battle.activate("b4").asked("target")


@pytest.mark.parametrize(
    ("quality", "between", "next_round"), [("courting-death", 2, 0), ("vengeance-above-all", 3, 1)]
)
def test_a_second_activation_costs_a_knight(quality, between, next_round):
    battle = household(quality).answer(**{quality: "yes"}).load(command=10)
    battle.activate("b1")
    assert (len(battle.b1.standing), activation.may_activate(battle.state, battle.b1)) == (between, True)
    assert not battle.activate("b1").asked(quality)
    assert (len(battle.b1.standing), activation.may_activate(battle.state, battle.b1)) == (2, False)
    battle.b1.this_round = {}
    assert not battle.activate("b1", "movement").asked(quality)
    assert len(battle.activate("b1", "combat").asked(quality)) == next_round


@pytest.mark.parametrize(("apart", "struck"), [(1.9, ["b4", "g1"]), (2.1, ["b4"])])
def test_noxious(apart, struck):
    battle = household("noxious", apart=apart).stand("b4", 4, 1).stand("b2", 10.5, 3)
    assert not battle.activate("b1", "movement").of_kind("hits")
    outcome = battle.activate("b1", "combat")
    assert [event.units[0] for event in outcome.of_kind("hits")] == struck
    assert not outcome.asked("save")
