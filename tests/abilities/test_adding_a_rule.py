"""The manual's army rule is one row, and everything that shows or weighs a roll honours it."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from moderati.abilities.army_rules import ARMY_RULES
from moderati.bots.board import Board
from moderati.bots.decisions import gunnery
from moderati.bots.veteran.bot import VeteranBot
from moderati.engine.view import View
from moderati.odds.answers import answer
from moderati.odds.prompts import option_odds
from moderati.odds.reader import parse_query
from moderati.rules import targets
from moderati.rules.guns import guns_of
from moderati.scenarios.initial_state import plain_table
from moderati.scenarios.rulebook import RULEBOOK
from tests.support import army, staging
from tests.support.army import bare, having, hooks_of, rolls
from tests.support.staging import duel

PAGE = Path(__file__).parents[2] / "docs" / "programmers" / "adding-an-army-rule.md"
ROW, TEST = re.findall(r"```\w+\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[:2]


@pytest.fixture(autouse=True)
def rulebook(monkeypatch):
    exec(ROW, names := {})
    rule = names["CLOSE_QUARTERS"]
    rulebook = replace(RULEBOOK, effects={**RULEBOOK.effects, rule.id: rule})
    monkeypatch.setitem(ARMY_RULES, rule.id, rule)
    for module in (staging, army):
        monkeypatch.setattr(module, "RULEBOOK", rulebook)
    return rulebook


exec(TEST, {"pytest": pytest, "rolls": rolls, "duel": duel, "having": having}, globals())


def staged(rules, apart, **options):
    return bare(duel(having(rules), "reaver", apart=apart, **options))


def test_a_table_asks_its_owner_about_12_inches_and_tells_of_the_re_roll():
    battle = staged("close-quarters", 12)
    table = staged("close-quarters", 12, table=plain_table(on_screen=False))
    asked = [
        targets.sighting(table.state, hooks_of(table), *pair, table.b1.weapons[1:2])
        for pair in ((table.b1, table.g1), (table.g1, table.b1))
    ]
    assert [12 in each.ranges for each in asked] == [True, False]
    (roll,) = battle.load(hit=6).fire("laser-blaster").asked("armour")
    assert (roll.reroll_below, "Close Quarters" in roll.prompt) == (3, True)


@pytest.mark.parametrize(("apart", "better"), [(12, True), (12.1, False)])
def test_the_odds_the_screen_and_both_bots_count_it(rulebook, apart, better):
    def readings(rules):
        battle = staged(rules, apart)
        (ask,) = battle.fire("laser-blaster").asked("weapon")
        query = {
            "attacker": {"chassis": "reaver", "rules": rules.split()},
            "weapons": ["laser-blaster"],
            "range": apart,
        }
        odds = answer(parse_query(query | {"target": {"chassis": "reaver", "shields_lost": 4}})).as_json()
        boards = [board(View(rulebook, battle.state, "blue"), "blue", 0) for board in (Board, VeteranBot.board)]
        return [
            -odds["mean_structure_left"],
            option_odds(battle.state, hooks_of(battle), ask)[ask.options[0].id].structure_lost,
            *[gunnery.salvo_worth(board, battle.b1, battle.g1, guns_of(battle.b1)) for board in boards],
        ]

    assert [now > before for now, before in zip(readings("close-quarters"), readings(""), strict=True)] == [better] * 4
