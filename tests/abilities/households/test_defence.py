from dataclasses import replace

import numpy as np
import pytest

from moderati.armoury import catalogue
from moderati.engine.questions import Shot, Sight
from moderati.engine.situations import Attack, Hits
from moderati.engine.units import Loss
from moderati.odds.banner import BannerOdds
from moderati.rules import banners, hits
from moderati.rules.attack_profile import attack_profile, cannot_bear
from moderati.scenarios.rulebook import RULEBOOK
from tests.support import contract
from tests.support.army import hooks_of, rolls
from tests.support.households import household, without_seneschal

GUN = replace(catalogue.weapon("reaver/laser-blaster"), short_range=8, long_range=40, short_accuracy=0, long_accuracy=0)
SUPERFICIAL, DIRECT, DEVASTATING, CRITICAL = 1, 2, 3, 6  # faces of the Armour die at Strength 10


def attack_on(battle, at="b1", distance=10, obscured=0, **weapon):
    shot = Shot(distance=distance, sight=Sight(obscured))
    return Attack(battle.g1, battle.state.units[at], replace(GUN, **weapon), shot, state=battle.state)


def to_hit(battle, *args, **kwargs):
    return attack_profile(attack_on(battle, *args, **kwargs), hooks_of(battle)).pools[0].bonus


def shot(battle, count=1, strength=10, **fields):
    return Hits(source="A gun", count=count, strength=strength, by="g1", attack=attack_on(battle), **fields)


def struck(battle, *faces, **fields):
    """The Seneschal's Banner takes hits that these Armour dice decide, and keeps its nerve."""
    battle.load(armour=list(faces), command=10)
    return battle.do(hits.inflict, battle.b1, shot(battle, len(faces), ion_saves=False, **fields))


def test_hunter_of_traitors():
    battle = household("hunter-of-traitors")
    assert [to_hit(battle, obscured=each) for each in range(4)] == [0, -2, -3, -2]
    assert to_hit(battle, "b2", obscured=1) == -1


def test_from_darkness_born():
    battle = household("from-darkness-born")
    assert [to_hit(battle, "b2", long_accuracy=each) for each in (-1, 0, 1, 2)] == [-1, 0, 0, 1]
    assert to_hit(battle, "b4", long_accuracy=1) == 1


@pytest.mark.parametrize(
    ("quality", "own", "mate"),
    [
        ("caesarean-urban-fighter", [-1, -2, -3], [-1, -2, -3]),
        ("gotrith-urban-fighter", [0, -2, -2], [0, -2, -2]),
        ("shadow-fighter", [-2, -3, -4], [0, -1, -2]),
    ],
)
def test_harder_to_hit_in_round_one(quality, own, mate):
    def by_cover(unit_id):
        return [to_hit(battle, unit_id, obscured=each) for each in range(3)]

    battle = household(quality)
    assert (by_cover("b1"), by_cover("b2"), by_cover("b4")) == (own, mate, [0, -1, -2])
    battle.state.round = 2
    assert by_cover("b1") == [0, -1, -2]


def test_one_who_walks_unshackled_by_reality():
    battle = household("one-who-walks-unshackled-by-reality")
    assert [to_hit(battle, distance=each) for each in (11.9, 12.1, 18, 18.1)] == [0, -1, -1, -2]


def test_hidden_loyalties():
    def hidden():
        return [each for each in ("b1", "b2", "b4") if cannot_bear(attack_on(battle, each), hooks_of(battle))]

    battle = household("hidden-loyalties")
    assert not hidden()
    battle.activate("b1", "movement")
    assert hidden() == ["b2"]
    battle.state.round = 2
    assert not hidden()
    without_seneschal(battle).state.round = 1
    assert not hidden()


@pytest.mark.parametrize(
    ("quality", "strong", "baned", "no_weapon"),
    [("xenos-sympathiser", 11 / 36, 0, True), ("ancient-bulwark", 1 / 6, 1 / 6, False)],
)
def test_an_ion_save_against_any_strength(quality, strong, baned, no_weapon):
    def save(unit, taken):
        return banners.ion_save(unit, taken, hooks_of(battle))

    battle = household(quality)
    assert save(battle.b1, shot(battle)).chance == pytest.approx(strong)
    assert save(battle.b1, shot(battle, traits={"shieldbane": 1})).chance == pytest.approx(baned)
    assert save(battle.b1, shot(battle, strength=4)).lowest == 4
    assert bool(save(battle.b1, Hits(source="A blast", strength=10))) == no_weapon
    assert save(battle.b1, shot(battle, ion_saves=False)) is save(battle.b2, shot(battle)) is None


def test_all_but_dead():
    battle = household("all-but-dead")
    assert rolls(battle, by="g1", at="b1").hits.strength == GUN.strength - 1
    assert rolls(battle, "battlecannon").hits.strength == 5


@pytest.mark.parametrize(
    ("quality", "strength", "face", "needs", "usual", "softened"),
    [
        *[(each, 7, DIRECT, 5, 1, 0) for each in ("drunken-lord", "malinax-favoured-scion", "broken-soul")],
        ("krast-unwavering", 10, CRITICAL, 5, 4, 2),
        *[(each, 10, CRITICAL, 6, 4, 2) for each in ("grace-of-the-omnissiah", "soul-of-decay")],
        ("grace-of-the-omnissiah", 10, DEVASTATING, 6, 2, 1),
        ("survivalist", 10, CRITICAL, 6, 4, 0),
        ("survivalist", 10, DEVASTATING, 6, 2, 2),
    ],
)
def test_a_die_softens_a_hit(quality, strength, face, needs, usual, softened):
    for die, lost in ((needs - 1, usual), (needs, softened)):
        battle = household(quality).load(**{quality: [die, 6]})
        struck(battle, face, strength=strength)
        assert battle.b1.total_lost == lost


def test_survivalist_discards_only_the_hit_that_would_kill():
    battle = household("survivalist").load(survivalist=6)
    assert struck(battle, DIRECT, DEVASTATING, DEVASTATING).dice("survivalist") == 1
    assert battle.b1.total_lost == 3


def test_the_odds_of_a_survivalist_are_those_of_the_dice():
    battle = household("survivalist")
    battle.b1.structure_lost, battle.b1.shaken, battle.b1.losses["b1.3"] = 2, True, Loss(round=1)
    taken = shot(battle, 3, ion_saves=False)

    def left(step):
        return [len(step.state.units["b1"].standing) == knights for knights in range(3)]

    dice = contract.expected(battle, RULEBOOK, lambda step: hits.inflict(step, step.state.units["b1"], taken), left)
    odds = BannerOdds(battle.b1, hooks_of(battle))
    odds.take([(taken, np.array([0.0, 0.0, 0.0, 1.0]))])
    outcome = odds.outcome()
    assert (outcome.destroyed, *outcome.knights_left[1:]) == pytest.approx(dice)


@pytest.mark.parametrize(
    ("quality", "die", "saved"), [("survivalist", 4, True), ("survivalist", 3, False), ("", 5, False)]
)
def test_survivalist_has_more_willing_sacrifices(quality, die, saved):
    battle = household(quality).load(bodyguard=die).answer(casualty="b1.1")
    struck(battle, CRITICAL, targeted=True)
    assert bool(battle.b1.rank) == saved


def test_survivor_of_betrayal():
    battle = household("survivor-of-betrayal").answer(survivor_of_betrayal="soften")
    assert not struck(battle, SUPERFICIAL).asked("survivor-of-betrayal")
    struck(battle, DIRECT, CRITICAL)
    assert battle.b1.total_lost == 3
    assert not struck(battle, CRITICAL).asked("survivor-of-betrayal")


@pytest.mark.parametrize("dead", [1, 3])
def test_unto_death(dead):
    battle = household("unto-death")
    battle.answer(unto_death=["yes"] * 3, target=["g1"] * 3, weapon=[lambda ask: ask.options[0].id] * 3)
    outcome = struck(battle, *[CRITICAL] * dead)
    assert [event.facts["dice"] for event in outcome.of_kind("attack")] == [2] * dead
    assert (len(battle.b1.standing), battle.b1.destroyed) == (3 - dead, dead == 3)
    assert {loss.by for loss in battle.b1.losses.values()} == {"g1"}


@pytest.mark.parametrize(("chassis", "kit", "lost"), [("questoris", ["paladin"], 2), ("styrix", None, 1)])
def test_consecrated_autosimulacra(chassis, kit, lost):
    battle = household("consecrated-autosimulacra", court={"chassis": chassis, "kit": kit}, phase="damage-control")
    battle.b1.structure_lost = battle.b2.structure_lost = 3
    assert battle.load(mend=[4, 5, 6]).moment("phase_opens").dice("mend") == 3
    assert (battle.b1.structure_lost, battle.b2.structure_lost) == (lost, 3)
