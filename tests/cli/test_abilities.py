"""`moderati abilities`."""

import json

from moderati.abilities.army_rules import ARMY_RULES


def test_every_rule_is_listed_and_is_enforced_only_if_all_of_it_is(moderati):
    listed = json.loads(moderati("abilities --json").out)
    assert {each["id"]: each["enforced"] for each in listed} == {
        rule.id: not rule.unenforced for rule in ARMY_RULES.values()
    }


def test_one_rule(moderati):
    (rule,) = json.loads(moderati("abilities hunting-auspex --json").out)
    assert (rule["name"], rule["kind"], rule["owner"]) == ("Hunting Auspex", "wargear", "legio-fureans")
    assert "Legio Fureans, from 20 points" in moderati("abilities Hunting-Auspex").out


def test_a_legio_lists_its_rules(moderati):
    listed = json.loads(moderati("abilities fureans --kind legio-trait --json").out)
    assert [each["id"] for each in listed] == ["machine-rage", "many-faces-of-the-omnissiah"]
    assert "Offensive Surge" in moderati("abilities legio-fureans").out


def test_a_misspelt_id_is_refused_with_the_nearest(moderati):
    assert "Did you mean 'hunting-auspex'" in moderati("abilities hunting-auspx").err


def test_a_roster_gives_the_rules_of_the_force_and_of_each_unit(moderati):
    force = json.loads(moderati("roster legio-fureans --json").out)
    assert (force["legio"], force["allegiance"]) == ("legio-fureans", "traitor")
    assert {"machine-rage", "unbridled-hatred"} <= set(force["rules"])
    assert {"machine-rage", "ferrox", "hunting-auspex"} <= set(force["units"][1]["rules"])
    assert "ferrox" not in force["units"][4]["rules"]
