"""Stratagems that make attacks better, or give one out of turn."""

from dataclasses import replace

import pytest

from moderati.armoury.muster import banner, titan
from moderati.engine.situations import Hits
from moderati.engine.units import Loss
from moderati.rules import combat, forced_moves, spirit
from moderati.rules.attack_profile import as_taken
from tests.support.army import bare, beside, hooks_of, in_maniple, kill, rolls, weapon_options
from tests.support.bot_staging import token
from tests.support.staging import BODY, terrain
from tests.support.stratagems import (
    GUNS,
    LASER,
    attacks,
    firing,
    holding,
    in_hand,
    next_round,
    play,
    playing,
    step_forward,
)

FIST = titan("reaver", ["power-fist"])
WALL = terrain("blocking", 18, 12, 30, 13, height=3.5)


def gain(card, *forces, roll="hit", **options):
    """What playing it adds to a roll of b1's laser."""
    after, before = (getattr(rolls(each(card, *forces, **options)), roll).bonus for each in (playing, holding))
    return after - before


def test_the_warmasters_portion_lasts_for_round_one():
    battle = playing("warmasters-portion")
    assert [rolls(battle).hit.reroll_below, rolls(next_round(battle)).hit.reroll_below] == [2, 0]


@pytest.mark.parametrize(("apart", "more"), [(16, 0), (16.1, 1)])
def test_precision_volley(apart, more):
    assert gain("precision-volley", apart=apart) == more


@pytest.mark.parametrize(("apart", "more"), [(8, 1), (8.1, 0)])
def test_a_spearhead_assault_is_for_close_range(apart, more):
    assert [gain("spearhead-assault", roll=roll, apart=apart) for roll in ("hit", "armour")] == [more, more]


@pytest.mark.parametrize(("facing", "more"), [(90, 0), (0, 2), (270, 3)])
def test_a_spearhead_assault_opens_the_flanks(facing, more):
    battle = playing("spearhead-assault").stand("b1", 24, 4, facing)
    assert rolls(battle, by="g1", at="b1").armour.bonus == LASER.weapons[0].strength + more


def test_destroyer_of_cities():
    battle = playing("destroyer-of-cities", effects=["destroying-terrain"], pieces=[WALL], apart=16)
    assert "Strength 10" in battle.load(hit=6).fire("laser-blaster", at=WALL.id).asked("armour")[0].prompt
    taken = [
        as_taken(battle.b1, Hits(source=each, strength=3), hooks_of(battle)) for each in ("Dangerous terrain", "x")
    ]
    assert [each.strength for each in taken] == [1, 3]


@pytest.mark.parametrize(("killer", "below"), [("g1", 2), ("b1", 0)])
def test_an_eye_for_an_eye(killer, below):
    battle = holding("eye-for-an-eye", [LASER, LASER])
    kill(battle, "b2", by=killer)
    assert rolls(battle).hit.reroll_below == below


def test_marked_prey_stays_marked():
    battle = next_round(beside(playing("marked-prey", [LASER], [LASER, "warhound"]), "g2", "g1", 1))
    marked, other = rolls(battle), rolls(battle, at="g2")
    assert (marked.hit.bonus - other.hit.bonus, marked.armour.bonus - other.armour.bonus) == (1, 1)


@pytest.mark.parametrize(("apart", "locked"), [(12, True), (12.1, False)])
def test_a_target_lock_takes_the_activation_and_ends_with_its_titan(apart, locked):
    battle = beside(holding("target-lock", [LASER, LASER], apart=apart), "b2", "b1", 1)
    assert bool(battle.activate("b1").asked("target")) != locked

    def aimed():
        return "Targeted Attack" in str(rolls(battle, how="@body", by="b2").hit)

    assert aimed() != locked
    kill(battle, "b1", by="g1")
    assert aimed()


def test_an_offensive_surge_fires_one_weapon_of_each_titan_twice():
    battle = playing("offensive-surge", [*in_maniple("ferrox", GUNS), LASER])
    assert "+offensive-surge" not in weapon_options(beside(battle, "b2", "b1", 1), "laser-blaster", by="b2")
    assert (len(attacks(battle.fire("laser-blaster", how="+offensive-surge"))), battle.b1.heat) == (2, 1)
    assert "+offensive-surge" not in weapon_options(battle, "gatling-blaster")


@pytest.mark.parametrize(("y", "better"), [(10, 1), (14, 0)])
def test_a_frontier_guard_stands_by_an_objective(y, better):
    battle = token(holding("frontier-guard"), 24, y)
    play(battle, "frontier-guard")
    assert rolls(battle).hit.base == LASER.chassis.bs - better


@pytest.mark.parametrize(("apart", "more"), [(22, 1), (22.1, 0)])
def test_a_steadfast_bastion(apart, more):
    assert gain("steadfast-bastion", apart=apart) == more
    assert next_round(playing("steadfast-bastion")).b1.weapons == LASER.weapons


@pytest.mark.parametrize(("order", "slowed"), [("", True), ("split-fire", False)])
def test_civilisations_ruin_shakes_through_shields(order, slowed):
    battle = playing("civilisations-ruin", [titan("warlord", ["mori-quake-cannon"])], apart=26).load(hit=6, save=[6, 6])
    battle.b1.order = order
    battle.fire("mori-quake-cannon")
    assert ("quake" in battle.g1.marks) == slowed


def test_auspex_bafflers_deepen_cover_only():
    def worse(**options):
        after, before = (rolls(each("auspex-bafflers", **options), by="g1", at="b1").hit for each in (playing, holding))
        return before.bonus - after.bonus

    assert (worse(), worse(pieces=[terrain("blocking", 18, 7, 30, 8, height=2.5)])) == (0, 1)


def test_a_maniple_of_one_borrows_a_trait_for_a_round():
    battle = holding("maniple-of-one", in_maniple("axiom", LASER)).answer(maniple_of_one="myrmidon")
    before = battle.b1.entry
    play(battle, "maniple-of-one")
    assert hooks_of(battle).find("myrmidon").owns(battle.b1)
    assert not hooks_of(battle).find("axiom").owns(battle.b1)
    assert next_round(battle).b1.entry == before


def test_weapons_to_full_overload_after_each_weapon():
    battle = firing(holding("weapons-to-full", [GUNS]), weapon=["0", "1"])
    battle.b1.this_round["combat"] = 1
    outcome = battle.moment("phase_opens")
    assert (len(attacks(outcome)), [ask.sides for ask in outcome.asked("overload")]) == (2, [10, 10])


def test_an_opening_salvo_costs_heat_and_the_first_turn():
    battle = firing(holding("opening-salvo", phase="strategy"))
    assert (attacks(battle.moment("strategy_phase")), battle.b1.heat) == ([("b1", "g1")], 2)
    assert battle.state.first_player == "green"


def test_a_first_round_stratagem_is_not_offered_later():
    assert not next_round(holding("opening-salvo")).moment("strategy_phase").of_kind("stratagem")


def test_a_day_of_retribution_doubles_the_range_once():
    gatling = titan("reaver", ["gatling-blaster"])
    battle = firing(holding("a-day-of-retribution", [gatling], apart=gatling.weapons[0].long_range + 5))
    assert (attacks(play(battle, "a-day-of-retribution")), battle.b1.heat) == ([("b1", "g1")], 3)
    assert battle.b1.weapons == gatling.weapons


@pytest.mark.parametrize(("theirs", "ours", "shots"), [("charge", "", 1), ("charge", "first-fire", 2), ("", "", 0)])
def test_reactionary_fire(theirs, ours, shots):
    battle = firing(holding("reactionary-fire", [GUNS]), ["g1", "g1"], ["0", "1"])
    battle.g1.order, battle.b1.order = theirs, ours
    assert (len(attacks(battle.move("g1"))), "movement" in battle.b1.this_round) == (shots, bool(shots))


@pytest.mark.parametrize(("apart", "shots"), [(2, 1), (4, 1), (4.1, 0)])
def test_punish_their_folly(apart, shots):
    battle = holding("punish-their-folly", apart=apart).answer(
        target=lambda ask: ask.options[0].id, weapon="0" * shots or "cease"
    )
    battle.g1.order = "charge"
    outcome = step_forward(battle)
    assert attacks(outcome).count(("b1", "g1")) == shots
    assert all("Ballistic Skill" in ask.prompt for ask in outcome.asked("hit"))


@pytest.mark.parametrize(("inches", "shots"), [(1, 0), (-1, 1)])
def test_cull_the_weak_answers_a_step_back(inches, shots):
    battle = firing(holding("vulturum-cull-the-weak"))
    assert (len(attacks(step_forward(battle, inches=inches))), battle.b1.heat) == (shots, shots)


def test_cull_the_weak_answers_a_forced_move_once_a_phase():
    battle = firing(holding("vulturum-cull-the-weak", copies=2))
    shoves = [battle.do(forced_moves.shove, battle.g1, 1, "A blow", away_from="b1") for _ in range(2)]
    assert [len(attacks(each)) for each in shoves] == [1, 0]


def test_blood_begets_blood_fires_at_the_nearest():
    battle = firing(holding("blood-begets-blood", [LASER, LASER], [LASER, LASER]).stand("g2", 26, 30))
    outcome = kill(battle, "b2", by="g1")
    assert (outcome.options("target"), attacks(outcome), battle.b1.heat) == (["g1", "hold"], [("b1", "g1")], 2)


def on_the_brink(battle):
    bare(battle).g1.critical["body"] = 3
    return battle.load(hit=6, location=BODY, armour=6)


@pytest.mark.parametrize(("gap", "shots"), [(12, 2), (12.1, 1)])
def test_no_pity_for_the_vanquished(gap, shots):
    battle = beside(holding("no-pity-for-the-vanquished", [GUNS], [LASER, LASER], apart=20), "g2", "g1", gap)
    battle.g1.structure_lost["body"] = len(LASER.chassis.locations["body"].structure) - 1
    battle = on_the_brink(battle).answer(target="g2")
    outcome = battle.answer(weapon=["0", "0"]).do(combat.attack_target, battle.b1, battle.g1, ["0"])
    assert attacks(outcome) == [("b1", "g1"), ("b1", "g2")][:shots]
    assert all(each.value.gun.key == "0" for each in outcome.asked("weapon")[-1].options[:-1])


def test_fuelled_by_hatred_charges_again():
    battle = on_the_brink(firing(holding("fuelled-by-hatred", [FIST], [LASER, LASER], apart=1)))
    battle.b1.order, battle.g1.structure_lost["body"] = "charge", 5
    moves = battle.move("b1").asked("move")
    assert [(ask.most_inches, ask.turns, ask.charge) for ask in moves[1:]] == [(5, 1, True)]


@pytest.mark.parametrize(("armour", "follows"), [(6, True), (1, False)])
def test_the_scent_of_blood_brings_another_activation(armour, follows):
    battle = firing(bare(holding("scent-of-blood", [LASER, LASER]))).load(hit=6, location=BODY, armour=armour)
    battle.g1.structure_lost["body"] = 5
    battle.activate("b1")
    assert ("combat" in battle.b2.this_round, battle.b2.heat) == (follows, 2 * follows)


def test_a_blistering_march_fires_once_on_full_stride():
    battle = firing(holding("blistering-march")).answer(blistering_march=["no", "yes"])
    battle.b1.order = "full-stride"
    battle.moment("phase_opens")
    assert (attacks(battle.activate("b1")), battle.b1.heat) == ([("b1", "g1")], 1)


@pytest.mark.parametrize("corrupted", [False, True])
def test_a_tormented_machine_spirit_fires_at_the_nearest_friend_or_foe(corrupted):
    battle = holding("tormented-machine-spirit", [replace(GUNS, corrupted=corrupted), LASER], apart=20)
    outcome = battle.stand("b2", 28, 12).do(spirit.awaken, battle.b1)
    assert (attacks(outcome), outcome.of_kind("spirit")) == ([("b1", "b2")] * 2, [])


def test_a_vengeful_knight_rams_a_titan_and_is_lost():
    battle = holding("vengeful", [banner("questoris", 3)], apart=0.5, phase="strategy")
    assert not battle.moment("strategy_phase").of_kind("stratagem")
    battle.b1.losses |= dict.fromkeys(battle.b1.models[1:], Loss(round=1))
    battle.moment("strategy_phase")
    outcome = firing(battle, weapon="smash").load(hit=6).activate("b1", "movement")
    assert f"Strength {2 * battle.b1.scale + 1}" in outcome.asked("armour")[0].prompt
    assert (battle.b1.destroyed, in_hand(battle)) == (True, ())
