"""Every briefing tells all that its cards enforce."""

import ast
import inspect
import re
import sys
from html import unescape

import pytest

from moderati.cli.briefing import show_handout
from moderati.render.handout import handout_for
from moderati.scenarios import reference
from moderati.scenarios.briefing import MISSIONS, Briefing
from moderati.scenarios.code import to_code
from moderati.scenarios.draw import draw
from moderati.scenarios.rulebook import RULEBOOK
from tests.support.serving import ApiGame, client  # noqa: F401

BRIEFINGS = [draw(4), *(Briefing(mission=each) for each in MISSIONS if each != "clash-of-titans")]


def in_play(briefing):
    cards = [entry for entry in reference.in_briefing(briefing) if entry.kind in set(reference.KINDS) - {"map"}]
    return [line for card in cards for line in (card.summary, *card.reminders.values(), *card.scoring)]


@pytest.mark.parametrize("briefing", BRIEFINGS, ids=lambda briefing: briefing.mission or "cards")
def test_the_pages_tell_what_each_card_does_in_play(client, briefing):  # noqa: F811
    code = to_code(briefing)
    pages = [
        client.get(f"/mission?code={code}").text,
        ApiGame.create(client, code=code).page("blue", "/briefing"),
        ApiGame.create(client, "screen", code=code).page("blue"),
    ]
    for page in map(unescape, pages):
        assert [line for line in in_play(briefing) if line not in page] == []


def test_the_terminal_tells_it_too(capsys):
    briefing = Briefing(mission="convoy-assault")
    show_handout(handout_for(briefing), None, [], [])
    printed = " ".join(capsys.readouterr().out.split())
    assert [line for line in in_play(briefing) if line not in printed] == []


def enforced_figures(card):
    """The Strengths of a card's hits, the distances that it measures, and the ranges that it declares."""
    names = vars(sys.modules[card.__module__])
    for node in ast.walk(ast.parse(inspect.getsource(card))):
        if isinstance(node, ast.Call):
            measured = node.args[:1] if getattr(node.func, "attr", "") in ("within", "ids_within") else []
            for each in (*measured, *(word.value for word in node.keywords if word.arg == "strength")):
                yield names.get(each.id) if isinstance(each, ast.Name) else getattr(each, "value", None)
    yield from card.ranges


@pytest.mark.parametrize(
    "entry", [each for each in reference.entries() if each.kind != "map"], ids=lambda entry: entry.id
)
def test_a_cards_text_has_the_figures_of_its_code(entry):
    told = " ".join((entry.summary, *entry.set_up, *entry.reminders.values(), *entry.scoring))
    figures = {each for each in enforced_figures(RULEBOOK.effects[entry.id]) if isinstance(each, int) and each}
    assert figures <= set(map(int, re.findall(r"\d+", told)))


@pytest.mark.parametrize(
    ("mission", "facts"),
    [
        ("stronghold", ["activating in it"]),
        ("convoy-assault", ['escort within 6"', "No Blast"]),
        ("blistering-sands", ["1 heat", "Strength 7", "5+"]),
        ("beast-nest", ["D3+1 Strength 8"]),
        ("hell-forge", ['over 12"', 'within 6"', "-2 to hit"]),
    ],
)
def test_a_missions_summary_names_its_hazards(mission, facts):
    assert [fact for fact in facts if fact not in reference.entry(mission).summary] == []
