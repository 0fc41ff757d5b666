"""Units from forces, the account of their rules, corrections by hand, and a second loadout."""

import json
from pathlib import Path

import pytest

from moderati.abilities.base import weapons_of
from moderati.armoury.presets import PRESETS, preset
from moderati.engine.effects import Hooks
from moderati.odds import counted
from moderati.odds.answers import terminal_answer
from moderati.odds.forces import spelt_out
from moderati.odds.reader import parse_terminal_query
from moderati.rosters import force_from_dict, write_toml
from moderati.scenarios.initial_state import new_state, plain_table
from tests.odds.asking import BARE_WARHOUND, ask, outcome, query

OWN_LIST = {
    "name": "Saturday",
    "units": [
        {
            "name": "Bellator <b>",
            "chassis": "reaver",
            "legio": "legio-gryphonicus",
            "weapons": ["gatling-blaster", "gatling-blaster", "apocalypse-missile-launcher"],
            "weapon_rules": [["hardened-casing"], [], []],
            "seniores": True,
            "trait": "favoured-by-fortune",
            "reminders": ["Lucky paint"],
        },
        {"chassis": "questoris", "knights": 3, "weapons": [["thermal-cannon"] * 2, ["thermal-cannon"], ["errant"]]},
    ],
}


def reaver(*rules, **more):
    return {"chassis": "reaver", "rules": rules, **more}


def rules_of(*weapons, **more):
    return ask(*weapons, **more).as_json()["rules"]


@pytest.mark.parametrize("name", [*PRESETS, "own"])
def test_a_unit_that_is_spelt_out_is_the_one_that_would_fight(name):
    force = force_from_dict(OWN_LIST) if name == "own" else preset(name)
    state = new_state(plain_table(), {"blue": force, "green": preset("axiom")}, [])
    for index, fighting in enumerate(state.units_of("blue")):
        asked = query(target=json.loads(json.dumps(spelt_out(force, index)))).target
        assert (asked.chassis, weapons_of(asked.entry)) == (fighting.chassis, weapons_of(fighting.entry))
        assert set(asked.entry.rules) >= set(fighting.entry.rules)
        assert getattr(asked, "rank", "") == getattr(fighting, "rank", "")


def test_a_unit_of_a_force_is_named_by_place_name_or_chassis_and_can_be_changed():
    name = preset("axiom").units[0].name
    found = [query(attacker={"force": " Axiom", "unit": unit}).volleys for unit in (1, name.upper(), "warlord")]
    assert found[0] == found[1] == found[2]
    target = query(target={"force": "axiom", "unit": 1, "shields_lost": 2, "rules": "ironclad"}).target
    assert (target.name, target.shields_lost) == (name, 2)
    assert {"axiom", "ironclad"} <= set(target.entry.rules)


def test_wargear_works_only_on_its_own_weapon():
    launcher = "apocalypse-missile-launcher"
    homing, plain = ask(f"{launcher}+homing-warheads", launcher, obscured=1).volleys[0]
    assert (homing.profile.pools[0].lowest, plain.profile.pools[0].lowest) == (3, 4)


def test_wargear_that_is_bought_twice_counts_twice():
    (rack,) = query("warp-missile-support-rack+autoloaders+autoloaders").volleys[0]
    assert rack.weapon.traits["limited"] == 3


def test_rules_are_counted_not_counted_or_idle():
    attacker = reaver("lust-for-glory", "favoured-by-fortune", "iron-clad-tyrant", "will-of-iron", reminders="Luck")
    target = BARE_WARHOUND | {"rules": ["dominus-noble-sacrifice", "pinpoint-accuracy"]}
    assert rules_of(attacker=attacker, target=target) == {
        "counted": ["lust-for-glory"],
        "not_counted": ["favoured-by-fortune", "dominus-noble-sacrifice", "Luck"],
        "no_effect": ["iron-clad-tyrant", "will-of-iron", "pinpoint-accuracy"],
    }


def test_a_rule_whose_condition_fails_is_not_claimed():
    near, far = (rules_of(attacker=reaver("ferrox"), target=BARE_WARHOUND, inches=inches) for inches in (8, 9))
    assert (near["counted"], far["counted"], far["no_effect"]) == (["ferrox"], [], ["ferrox"])


def test_two_rules_that_give_the_same_re_roll_are_both_counted():
    rules = ["lust-for-glory", "penumbral-reaper-towering-exemplar"]
    assert set(rules_of("chainfist", attacker=reaver(*rules), inches=1)["counted"]) == set(rules)


def test_one_sides_aura_does_not_help_the_other():
    def hits(**more):
        return ask("chainfist", inches=1, **more).volleys[0][0].mean_hits

    reaper = {"chassis": "warlord", "rules": ["penumbral-reaper-towering-exemplar"]}
    assert hits(target=reaper) == hits(target="warlord") < hits(target="warlord", then=[{"attacker": reaper}])


def test_a_free_push_for_voids_to_full_is_counted():
    found = ask(target={"chassis": "warhound", "rules": ["dedicated-void-shunts"]}, defence="voids-to-full")
    assert (found.defence_reactor.mean_heat, found.as_json()["rules"]["counted"]) == (0, ["dedicated-void-shunts"])


def test_the_reactors_rules_and_corrections():
    titan = reaver("infusive-supercoolant", "lust-for-glory", heat=2, by_hand={"repair": -9})
    assert terminal_answer(parse_terminal_query({"titan": titan})).repairs[0].at_least == ()
    found = terminal_answer(parse_terminal_query({"titan": titan | {"by_hand": None}})).as_json()["rules"]
    assert (found["counted"], found["no_effect"]) == (["infusive-supercoolant"], ["lust-for-glory"])


def test_the_account_of_rules_names_only_real_hooks():
    assert {*counted._READ, *[hook for hooks in counted._UNREAD.values() for hook in hooks]} <= set(Hooks())


def test_corrections_by_hand_stand_for_what_they_equal():
    def corrected(**by_hand):
        return outcome("gatling-blaster", attacker=reaver(by_hand=by_hand), target=BARE_WARHOUND)

    assert corrected(hit=-1) == outcome("gatling-blaster", target=BARE_WARHOUND, obscured=1) != corrected()
    assert corrected(armour="+2") == outcome("gatling-blaster", target=BARE_WARHOUND, arc="rear")
    saving = {"chassis": "warhound", "by_hand": {"reroll_save": "1s"}}
    assert outcome(target=saving) == outcome(defence="voids-to-full") != outcome()


def test_a_second_loadout_takes_the_first_volleys_place():
    shared = {"target": BARE_WARHOUND, "then": [{"attacker": "warhound"}], "coordinated_strike": True, "arc": "rear"}
    attacker = reaver("lust-for-glory")
    both = ask("gatling-blaster", attacker=attacker, versus={"weapons": ["melta-cannon"]}, **shared)
    assert both.outcome == outcome("gatling-blaster", attacker=attacker, **shared)
    assert both.versus.outcome == outcome("melta-cannon", attacker=attacker, **shared)
    other = ask(attacker=attacker, versus={"attacker": "warlord", "range": 20}, target=BARE_WARHOUND).versus
    assert other.outcome == outcome(attacker="warlord", inches=20, target=BARE_WARHOUND)


def test_flags_ask_what_a_file_does(moderati):
    Path("lists").mkdir()
    Path("lists/mine.toml").write_text(write_toml(force_from_dict(OWN_LIST)), encoding="utf-8")
    flags = "odds -a lists/mine.toml:1 --then warhound=inferno-gun --coordinated-strike -t warhound -r 7"
    flags += " --rule ferrox --target-rule ironclad --by-hand hit=-1,save=1 --versus-weapon melta-cannon"
    hand = {"by_hand": {"hit": -1}}
    asked = {
        "attacker": {"force": "mine.toml", "unit": "reaver", "rules": ["ferrox"], **hand},
        "then": [{"attacker": {"chassis": "warhound", **hand}, "weapons": ["inferno-gun"], "coordinated_strike": True}],
        "target": {"chassis": "warhound", "rules": ["ironclad"], "by_hand": {"save": 1}},
        "versus": {"weapons": ["melta-cannon"]},
        "coordinated_strike": True,
        "range": 7,
    }
    Path("lists/q.json").write_text(json.dumps(asked), encoding="utf-8")
    out = moderati(flags).out
    assert out == moderati("odds lists/q.json").out
    assert all(each in out for each in ("Counted: Lust for Glory", "Not counted: Favoured", "Lucky paint", "B - A"))
    Path("kept.json").write_text(moderati(f"{flags} --as-query").out, encoding="utf-8")
    Path("lists/mine.toml").unlink()
    assert moderati("odds kept.json").out == out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-a axiom:9 -t reaver", "--attacker: give a whole number from 1 to 5 (its place in the force)"),
        ("-a reaver -t axiom:warhund", "--target: unknown unit of that force 'warhund'. Did you mean 'warhound'?"),
        ("-a gone.toml:1 -t reaver", "--attacker: gone.toml"),
        ("-a hell-forge -t reaver", "--attacker: unknown chassis"),
        ("-a reaver -t hell-forj", "Did you mean 'hell-forge'?"),
        ("-a reaver -t hell-forge -w laser-blaster@body", "has no locations to aim at"),
        ("-a reaver -t hell-forge --structure-lost 10", "from 0 to 9"),
        ("-a reaver -t hell-forge --armour 12", "--armour: this does not go with hell-forge"),
        ("-a reaver -t reaver --size 3x3", "--size: this is for a target that is no unit"),
        ("-a reaver -t reaver --by-hand hit=10", "--by-hand: give a whole number from -9 to 9"),
        ("-a reaver -t reaver --by-hand hits=1", "--by-hand: unknown key 'hits'. Did you mean 'hit'?"),
        ("-a reaver -t reaver --target-rule ironcald", "--target-rule: unknown army rule"),
        ("-a reaver -t reaver --then warhound=melta-cannon", "--then: unknown Warhound Titan weapon"),
        ("-a reaver -t reaver --versus-weapon inferno-gun", "--versus-weapon: unknown Reaver Titan weapon"),
    ],
)
def test_bad_flags_are_refused(refusal, flags, message):
    assert message in refusal(f"odds -r 9 {flags}")
