"""The two Odds pages, each a function from an address's fields to HTML."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlencode

from moderati.armoury import catalogue
from moderati.engine.effects import ATTACK_HOOKS, Effect, Hooks
from moderati.engine.situations import Repair
from moderati.engine.units import LOCATIONS, Banner, Titan, Unit
from moderati.errors import ModeratiError
from moderati.games.house_rules import RulesChoice
from moderati.games.storage.saved_items import SavedItems
from moderati.odds import comparison, phrasing
from moderati.odds.advice import advise
from moderati.odds.answers import answer, terminal_answer
from moderati.odds.facts import FACTS
from moderati.odds.fields import Field
from moderati.odds.fixture_reader import LARGEST
from moderati.odds.outcome import percent
from moderati.odds.query import Query, TerminalQuery, Volley, can_overcharge
from moderati.odds.ranges import by_range
from moderati.odds.reader import MOST_ATTACKS, parse_query, parse_terminal_query
from moderati.rules.repairs import repair_roll
from moderati.scenarios.house_rules import HouseRules
from moderati.scenarios.house_rules.wording import describe
from moderati.scenarios.options.destroying_terrain import ARMOUR_VALUES
from moderati.scenarios.rulebook import RULEBOOK
from moderati.ui.odds import charts, choices, queries
from moderati.ui.odds.fields import FIRST, LATER, SLOTS, VERSUS, resting_on_rules
from moderati.ui.odds.forces import Loader
from moderati.ui.odds.form import Form
from moderati.ui.templating import render

VOLLEY_PATH, TERMINAL_PATH = "/odds", "/odds/reactor"
MOST_ROUNDS = 5

_VOLLEY = {"attacker": "reaver", "target": "warhound", "range": "14"}
_TERMINAL = {"titan": "reaver"}
_USUAL_PUSHES = ("pushes", "2")
# An effect is offered if it has a hook that these odds read.
_TERMINAL_HOOKS = ("spirit_always_wakes", "command_roll", "absorb_heat", "repair_roll", "repair_number")
_ASKED_AS_FACTS = frozenset(("tunnel-war", *[fact.effect for fact in FACTS.values()]))

_Q = TypeVar("_Q", Query, TerminalQuery)


class Page(NamedTuple):
    html: str
    problem: str = ""  # given: the address was bad, and the page shows another question instead
    moved_to: str = ""  # given: a unit was loaded, and this address holds it without its force


class Attacker(NamedTuple):
    """One unit's part of the form."""

    prefix: str
    unit: Unit
    attacks: Volley


def volley_page(fields: Iterable[tuple[str, str]], house: RulesChoice, saved: SavedItems, origin: str = "") -> Page:
    fields, loader = list(fields), Loader(saved)
    if ("from_tab", TERMINAL_PATH) in fields:
        fields = Form(fields, **_TERMINAL).switched("titan", "attacker")
    form, query, problem = _read(fields, _VOLLEY, partial(_volley_query, house.rules))
    if (early := _loading(loader, form, fields, VOLLEY_PATH, house)).moved_to:
        return early
    volleys = dict(zip(form.firing, query.volleys, strict=True))
    volleys |= {VERSUS: query.versus.volleys[0]} if query.versus else {}
    attackers = {}
    for prefix, volley in volleys.items():
        unit = volley[0].attacker
        assert isinstance(unit, Unit)
        attackers[prefix] = Attacker(prefix, unit, () if form.unarmed and prefix == FIRST else volley[: len(SLOTS)])
        form = form.with_plan(attackers[prefix].attacks, prefix)
    found, advice, bands = answer(query), advise(query), by_range(query)
    rival_bands = by_range(query.versus) if query.versus else []
    distance, (left, mean, spread) = query.volleys[0][0].shot.distance, phrasing.spread(found.outcome)
    values = {
        "found": found,
        "first": attackers[FIRST],
        "later": [attackers[prefix] for prefix in form.firing[1:]],
        "rival": attackers.get(VERSUS),
        "free": next((prefix for prefix in LATER if prefix not in attackers), ""),
        "target": query.target,
        "can_overcharge": can_overcharge,
        "slots": SLOTS,
        "most_rounds": _most_rounds(query),
        "armour_values": ARMOUR_VALUES,
        "largest_piece": LARGEST,
        "advice": advice,
        "better": form.with_plan(advice.plan).address(VOLLEY_PATH) + _rules_field(house),
        "left": (left, mean, charts.column_chart(left, spread)) if spread else None,
        "bands": bands,
        "rival_bands": rival_bands,
        "range_chart": charts.range_chart(query.target, bands, distance, rival_bands),
        "distance": distance,
        "comparison": comparison,
        "effects": _offered(form, (*ATTACK_HOOKS, "defences", *_TERMINAL_HOOKS)),
        "facts": FACTS,
        "loader": loader,
    }
    return _page("odds/volley.html", VOLLEY_PATH, form, house, origin, problem or early.problem, values)


def terminal_page(fields: Iterable[tuple[str, str]], house: RulesChoice, saved: SavedItems, origin: str = "") -> Page:
    fields, loader = [field for field in fields if field[0] != "rules"] or [("heat", "2"), _USUAL_PUSHES], Loader(saved)
    if ("from_tab", VOLLEY_PATH) in fields:
        left = Form(fields, **_VOLLEY)
        fields = left.switched("attacker", "titan") + ([] if left.other_tab else [_USUAL_PUSHES])
    form, query, problem = _read(fields, _TERMINAL, partial(_terminal_query, house.rules))
    if (early := _loading(loader, form, fields, TERMINAL_PATH, house)).moved_to:
        return early
    values = {
        "found": terminal_answer(query),
        "titan": query.titan,
        "dice": repair_roll(Repair(query.titan, query.repair_tags), query.hooks).dice,
        "effects": _offered(form, _TERMINAL_HOOKS),
        "facts": {name: fact for name, fact in FACTS.items() if fact.occasion in ("push", "repair")},
        "loader": loader,
    }
    return _page("odds/reactor.html", TERMINAL_PATH, form, house, origin, problem or early.problem, values)


def _loading(loader: Loader, form: Form, fields: list[tuple[str, str]], path: str, house: RulesChoice) -> Page:
    """Where to go if a unit is to be loaded, or why it cannot be."""
    try:
        query = loader.loaded(form, fields)
    except ModeratiError as error:
        return Page("", problem=str(error))
    return Page("", moved_to=query and f"{path}?{query}{_rules_field(house)}")


def _read(fields: list[tuple[str, str]], usual: dict[str, str], parse: Callable[[Form], _Q]) -> tuple[Form, _Q, str]:
    """The form, its query, and what was wrong if the usual question had to stand in for it."""
    form = Form(fields, **usual)
    try:
        return form, parse(form), ""
    except ModeratiError as error:
        problem = f"{error} The usual question is shown instead."
    # A value picked from the old chassis' list may not fit the new one, and is then forgotten with the rest. So is one
    # that does not fit the unit's new rules.
    changed: list[str] = [value for name, value in fields if name == "changed"]
    if changed:
        return _read(_without(fields, "changed", *resting_on_rules(changed)), usual, parse)
    form = Form((), **usual)
    return form, parse(form), problem


def _without(fields: list[tuple[str, str]], *names: str) -> list[tuple[str, str]]:
    return [field for field in fields if field[0] not in names]


def _terminal_query(rules: HouseRules, form: Form) -> TerminalQuery:
    return parse_terminal_query(queries.terminal_query(form), "The link", rules)


def _volley_query(rules: HouseRules, form: Form) -> Query:
    """Adding weapons or units may leave room for fewer rounds."""
    rounds = Field(form["rounds"] or None, "The link", "rounds").count(1, MOST_ROUNDS)
    query = parse_query(queries.volley_query(form) | {"rounds": 1}, "The link", rules)
    if rounds == 1:
        return query
    form.values["rounds"] = [str(min(rounds, _most_rounds(query)))]
    return parse_query(queries.volley_query(form), "The link", rules)


def _most_rounds(query: Query) -> int:
    attacks = max(sum(map(len, each.volleys)) for each in (query, query.versus) if each)
    return min(MOST_ROUNDS, MOST_ATTACKS // attacks)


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
        "is_banner": lambda unit: isinstance(unit, Banner),
        "choices": choices,
        "words": phrasing,
        "percent": percent,
        "frame": charts,
    }
    return Page(render(template, **shared, **values), problem)
