from pytest import approx  # noqa: PT013

from moderati.odds.prompts import option_odds
from moderati.scenarios.rulebook import RULEBOOK
from tests.odds.asking import BARE_WARHOUND, outcome
from tests.support.staging import duel


def previews(battle, played, topic):
    return option_odds(battle.state, RULEBOOK.hooks(battle.state.effects), played.asked(topic)[0])


def test_each_weapon_option_has_the_odds_of_its_own_attack():
    battle = duel("reaver", "warhound", apart=16, effects=["mist"])
    battle.g1.shields_lost, battle.g1.critical["body"] = 3, 3
    played = battle.fire("laser-blaster")  # every die misses
    found = previews(battle, played, "weapon")
    assert set(found) == set(played.options("weapon")) - {"cease"}
    asked = {"target": BARE_WARHOUND | {"critical": {"body": 3}}, "inches": 16, "effects": ["mist"]}
    assert found["1 @body"].destroyed == approx(outcome("laser-blaster@body", **asked).destroyed)
    assert found["1"].structure_lost == approx(14 - outcome("laser-blaster", **asked).mean_structure_left)
    assert "to destroy" in found["1"].text
    assert "to disable" in found["1 @weapon:0"].text
    assert previews(battle, played, "hit") == {}


def test_a_banner_fires_all_its_copies_at_the_shields():
    battle = duel("questoris", "warhound", apart=12)
    found = previews(battle, battle.fire("battlecannon"), "weapon")["questoris/rapid-fire-battlecannon"]
    exact = outcome("rapid-fire-battlecannon", attacker={"chassis": "questoris", "knights": 3}, inches=12)
    assert (found.shields_down, found.shields_lost) == approx((exact.shields_down, 3 - exact.mean_shields_left))


def test_each_defence_has_its_chance_to_hold():
    battle = duel("reaver", "warhound", effects=["overloading-void-shields"])
    battle.g1.shields_lost = 2
    played = battle.load(hit=[6, 6, 1], save=[6, 6]).fire("laser-blaster")
    found = previews(battle, played, "defence")
    holds = {name: 1 - preview.shields_down for name, preview in found.items()}
    assert holds == approx({"none": (1 / 2) ** 2, "voids-to-full": (7 / 12) ** 2, "overload": (5 / 6) ** 2})
    assert found["overload"].text == "69.4% to lose nothing, 30.6% to burn out for good"
