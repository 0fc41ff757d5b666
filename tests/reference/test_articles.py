"""The Rules page has an entry for everything that is enforced, with the figures in force."""

from dataclasses import replace
from html import unescape

import pytest

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.stratagems.index import STRATAGEMS
from moderati.armoury import catalogue
from moderati.armoury.traits import ENFORCED_SPECIALS, RANKS
from moderati.engine.rule_tables import Row
from moderati.rules import catastrophe, spirit
from moderati.rules.damage import CRITICAL_EFFECTS
from moderati.rules.default_tables import default_tables
from moderati.rules.orders import ORDERS
from moderati.scenarios.reference.index import GROUPS, articles, mentioned_in, search
from moderati.scenarios.rulebook import RULEBOOK
from moderati.ui.reference import MOST_SHOWN
from tests.support.serving import client  # noqa: F401

OURS = default_tables()


def text_of(article_id, tables=OURS):
    return " ".join(next(each for each in articles(tables) if each.entry.id == article_id).lines)


def everything(tables):
    return [article.lines for article in articles(tables)]


def ids(group=None):
    return {article.entry.id for article in articles() if group in (None, article.group)}


def test_ids_differ_and_every_chapter_has_articles():
    assert len(ids()) == len(articles())
    assert {article.group for article in articles()} == set(GROUPS)


def test_every_weapon_trait_has_an_article():
    weapons = catalogue.weapons()
    bands = [band for weapon in weapons for band in (weapon.at_short, weapon.at_long) if band]
    traits = {trait for each in (*weapons, *bands) for trait in each.traits}
    assert {"bypass" if trait.startswith("bypass") else trait for trait in traits} <= ids("trait")


def test_every_order_critical_effect_and_stratagem_has_an_article():
    assert set(ORDERS) <= ids("order")
    chassis = catalogue.titans()
    levels = [level for each in chassis for part in each.locations.values() for level in part.critical_effects]
    assert {effect for level in levels for effect in level} | set(CRITICAL_EFFECTS) <= ids("critical")
    assert set(STRATAGEMS) <= ids("stratagem")


def test_every_effect_has_an_article():
    assert set(RULEBOOK.effects) - ids() == {"plain-battle"}


@pytest.mark.parametrize("name", sorted({*ENFORCED_SPECIALS, *RANKS}))
def test_every_enforced_special_rule_is_found(name):
    assert [article for article, _ in search(name) if article.group != "core"]


@pytest.mark.parametrize(
    ("table", "results"),
    [
        ("machine_spirit", spirit.RESULTS),
        ("catastrophic_damage", catastrophe.RESULTS),
        ("reactor_overload", [*(row.result for row in OURS.reactor_overload), *catastrophe.RESULTS]),
    ],
)
def test_every_result_of_a_table_is_told_with_its_effect(table, results):
    for result in results:
        tables = replace(OURS, **{table: (Row(roll=1, result=result, hits="D3", distance="D6", reach=1),)})
        points = next(each for each in articles(tables) if each.entry.id == table.replace("_", "-")).points
        (effect,) = [text for heading, text in points.items() if heading.endswith(result.replace("-", " ").title())]
        assert len(effect.split()) > 2
        assert "house rules" in points["Source"]


@pytest.mark.parametrize("figure", OURS.figures)
def test_every_figure_is_read_from_the_tables(figure):
    tables = replace(OURS, switches=OURS.switches | {"random-length": True})
    assert everything(replace(tables, figures=OURS.figures | {figure: 77})) != everything(tables)


@pytest.mark.parametrize("switch", OURS.switches)
def test_every_switch_changes_the_rule_that_is_told(switch):
    tables = replace(OURS, switches=OURS.switches | {switch: True})
    assert [each for each in articles(tables) if each.group != "core" and "(House rule.)" in " ".join(each.lines)]


def test_a_stratagem_costs_what_the_tables_say():
    assert "Cost: 5 Stratagem points." in text_of("sabotage", replace(OURS, stratagem_costs={"sabotage": 5}))


@pytest.mark.parametrize(
    ("query", "article_id", "said"),
    [
        ("infiltrators", "clash-of-titans-40000", 'more than 18"'),
        ("deep strike", "clash-of-titans-40000", "2D6"),
        ("maximal fire", "maximal-fire", "add 2 to its Strength"),
        ("haughty", "machine-spirit", "loses its order"),
        ("shields collapse", "reactor-overload", "Only if they are already down"),
        ("laid low", "catastrophic-damage", 'staggers D6"'),
        ("voids to full", "void-shields", "re-roll"),
        ("dangerous terrain", "terrain", "Strength 3"),
        ("ion", "ion-shields", "save each hit"),
    ],
)
def test_a_search_leads_with_the_rule_and_its_line(query, article_id, said):
    article, line = search(query)[0]
    assert article.entry.id == article_id
    assert said in line


@pytest.mark.parametrize(
    ("query", "said"),
    [("infiltrators", 'more than 18"'), ("maximal fire", "add 2 to its Strength"), ("haughty", "loses its order")],
)
def test_the_page_shows_what_a_search_finds(client, query, said):  # noqa: F811
    assert said in unescape(client.get("/rules", params={"q": query}).text)


def test_an_article_links_to_the_rules_that_it_names():
    known = {article.entry.id: article for article in articles()}
    assert "battlefield-assets" in {each.entry.id for each in mentioned_in(known["command-bastion"], articles())}


def test_a_legio_has_a_page_that_leads_to_its_rules():
    known = {article.entry.id: article for article in articles()}
    linked = {each.entry.id for each in mentioned_in(known["legio-fureans"], articles())}
    assert {"machine-rage", "hunting-auspex", "offensive-surge"} <= linked
    assert "Legio Fureans" in text_of("hunting-auspex")
    assert "20 points." in text_of("hunting-auspex")
    assert search("fureans")[0][0].entry.id == "legio-fureans"


def test_an_army_rule_says_so_if_and_only_if_some_of_it_is_not_enforced():
    said = {each.entry.id for each in articles() if not each.is_enforced}
    assert said == {rule.id for rule in ARMY_RULES.values() if rule.unenforced}


def test_the_contents_lead_to_every_article_and_a_search_shows_the_best(client):  # noqa: F811
    contents = client.get("/rules").text
    assert all(f'href="/rules/{each}"' in contents for each in ids())
    assert client.get("/rules?q=the").text.count('class="panel entry"') == MOST_SHOWN
    assert "Only if they are already down" in unescape(client.get("/rules/reactor-overload").text)


@pytest.mark.slow
def test_every_army_rule_and_card_is_found_by_its_name():
    names = {rule.id: rule.name for rule in (*ARMY_RULES.values(), *RULEBOOK.effects.values())}
    del names["plain-battle"]
    found = {name: [article.entry.id for article, _ in search(name)[:MOST_SHOWN]] for name in set(names.values())}
    assert [each for each, name in names.items() if each not in found[name]] == []
