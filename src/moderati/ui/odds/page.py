"""The two Odds pages, each a function from an address's fields to HTML."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlencode

from moderati.armoury import catalogue
from moderati.engine.effects import ATTACK_HOOKS, Effect, Hooks
from moderati.engine.situations import Repair
from moderati.engine.units import LOCATIONS, Fixture, Titan
from moderati.errors import ModeratiError
from moderati.games.house_rules import RulesChoice
from moderati.odds import phrasing
from moderati.odds.advice import advise
from moderati.odds.answers import answer, terminal_answer
from moderati.odds.facts import FACTS
from moderati.odds.fields import Field
from moderati.odds.outcome import percent
from moderati.odds.query import Query, TerminalQuery, can_overcharge
from moderati.odds.ranges import by_range
from moderati.odds.reader import parse_query, parse_terminal_query
from moderati.rules.repairs import repair_roll
from moderati.scenarios.house_rules import HouseRules
from moderati.scenarios.house_rules.wording import describe
from moderati.scenarios.rulebook import RULEBOOK
from moderati.ui.odds import charts, choices
from moderati.ui.odds.form import MOST_ROUNDS, SLOTS, Form
from moderati.ui.templating import render

VOLLEY_PATH, TERMINAL_PATH = "/odds", "/odds/reactor"

_VOLLEY = {"attacker": "reaver", "target": "warhound", "range": "14"}
_TERMINAL = {"titan": "reaver"}
_USUAL_PUSHES = ("pushes", "2")
# An effect is offered if it has a hook that these odds read.
_TERMINAL_HOOKS = ("spirit_always_wakes", "command_roll", "absorb_heat", "repair_roll", "repair_number")
_ASKED_AS_FACTS = frozenset(("tunnel-war", *[fact.effect for fact in FACTS.values()]))

_Q = TypeVar("_Q", Query, TerminalQuery)


class Page(NamedTuple):
    html: str
    problem: str  # given: the address was bad, and the page shows the usual question instead


def volley_page(fields: Iterable[tuple[str, str]], house: RulesChoice, origin: str = "") -> Page:
    fields = list(fields)
    if ("from_tab", TERMINAL_PATH) in fields:
        fields = Form(fields, **_TERMINAL).switched("titan", "attacker")
    form, query, problem = _read(fields, _VOLLEY, partial(_volley_query, house.rules))
    found, advice, bands = answer(query), advise(query), by_range(query)
    attacker, distance = query.volleys[0][0].attacker, query.volleys[0][0].shot.distance
    attacks = () if form.unarmed else query.volleys[0]
    assert not isinstance(attacker, Fixture)
    form, (left, mean, spread) = form.with_plan(attacks), phrasing.spread(found.outcome)
    values = {
        "found": found,
        "attacks": attacks,
        "attacker": attacker,
        "target": query.target,
        "arms": choices.arms(attacker),
        "aims": choices.aims(query.target),
        "can_overcharge": can_overcharge,
        "slots": SLOTS[: len(attacks) + 1],
        "most_rounds": MOST_ROUNDS,
        "advice": advice,
        "better": form.with_plan(advice.plan).address(VOLLEY_PATH) + _rules_field(house),
        "left": (left, mean, charts.column_chart(left, spread)),
        "bands": bands,
        "range_chart": charts.range_chart(query.target, bands, distance),
        "distance": distance,
        "effects": _offered(form, (*ATTACK_HOOKS, "defences", *_TERMINAL_HOOKS)),
        "facts": FACTS,
    }
    return _page("odds/volley.html", VOLLEY_PATH, form, house, origin, problem, values)


def terminal_page(fields: Iterable[tuple[str, str]], house: RulesChoice, origin: str = "") -> Page:
    fields = [field for field in fields if field[0] != "rules"] or [("heat", "2"), _USUAL_PUSHES]
    if ("from_tab", VOLLEY_PATH) in fields:
        left = Form(fields, **_VOLLEY)
        fields = left.switched("attacker", "titan") + ([] if left.other_tab else [_USUAL_PUSHES])
    form, query, problem = _read(fields, _TERMINAL, partial(_terminal_query, house.rules))
    values = {
        "found": terminal_answer(query),
        "titan": query.titan,
        "dice": repair_roll(Repair(query.titan, query.repair_tags), query.hooks).dice,
        "effects": _offered(form, _TERMINAL_HOOKS),
        "facts": {name: fact for name, fact in FACTS.items() if fact.occasion in ("push", "repair")},
    }
    return _page("odds/reactor.html", TERMINAL_PATH, form, house, origin, problem, values)


def _read(fields: list[tuple[str, str]], usual: dict[str, str], parse: Callable[[Form], _Q]) -> tuple[Form, _Q, str]:
    """The form, its query, and what was wrong if the usual question had to stand in for it."""
    form = Form(fields, **usual)
    try:
        return form, parse(form), ""
    except ModeratiError as error:
        problem = str(error)
    # A value picked from the old chassis' list may not fit the new one, and is then forgotten with the rest.
    if len(settled := [field for field in fields if field[0] != "changed"]) < len(fields):
        return _read(settled, usual, parse)
    form = Form((), **usual)
    return form, parse(form), problem


def _terminal_query(rules: HouseRules, form: Form) -> TerminalQuery:
    return parse_terminal_query(form.terminal_query(), "The link", rules)


def _volley_query(rules: HouseRules, form: Form) -> Query:
    Field(form["rounds"] or None, "The link", "rounds").count(1, MOST_ROUNDS)
    return parse_query(form.volley_query(), "The link", rules)


def _offered(form: Form, hooks: Iterable[str]) -> list[type[Effect]]:
    cards = Hooks(effect() for effect in RULEBOOK.effects.values() if effect.kind != "rule")
    ids = {effect.id for hook in hooks for effect in cards[hook]} - _ASKED_AS_FACTS | {*form.all("effect")}
    return sorted((effect for effect in RULEBOOK.effects.values() if effect.id in ids), key=lambda effect: effect.name)


def _rules_field(house: RulesChoice) -> str:
    return f"&rules={house.link}" if house.link else ""


def _page(
    template: str, path: str, form: Form, house: RulesChoice, origin: str, problem: str, values: dict[str, Any]
) -> Page:
    shared = {
        "path": path,
        "form": form,
        "link": origin + form.address(path) + _rules_field(house),
        "house": house,
        "changes": describe(house.rules),
        "leaving": f"{form.query()}&{urlencode({'other_tab': form.other_tab, 'from_tab': path})}{_rules_field(house)}",
        "problem_text": problem,
        "catalogue": catalogue,
        "locations": LOCATIONS,
        "is_titan": lambda unit: isinstance(unit, Titan),
        "numbers": choices.numbers,
        "heats": choices.heats,
        "shield_levels": choices.shield_levels,
        "words": phrasing,
        "percent": percent,
        "frame": charts,
    }
    return Page(render(template, **shared, **values), problem)
