"""The house rules that a battle is played by, and what a card says under them."""

from collections import deque
from dataclasses import replace
from functools import lru_cache

from moderati.engine.battle import Battle
from moderati.engine.codec import decode
from moderati.engine.state import State
from moderati.engine.table import SIDES
from moderati.scenarios.clash.detachments import CLASH
from moderati.scenarios.clash.squads import is_event
from moderati.scenarios.house_rules.maps import our_plan
from moderati.scenarios.house_rules.model import OPEN_ENGINE_WAR, HouseRules
from moderati.scenarios.house_rules.reader import parse_house_rules
from moderati.scenarios.house_rules.wording import describe_for, describe_for_forty_k, map_text
from moderati.scenarios.missions.maps import Plan
from moderati.scenarios.reference import Entry
from moderati.scenarios.rulebook import RULEBOOK
from moderati.scenarios.start import HOUSE_RULES, bare_table, briefing_of, rounds_of

read_cached = lru_cache(maxsize=32)(parse_house_rules)  # a live page asks after every tap


def house_rules_in(state: State) -> HouseRules:
    """Those that a battle began with. If it does not hold their file, its own tables say what differs from ours."""
    return next(map(read_cached, state.notes.get(HOUSE_RULES, ())), None) or HouseRules(tables=state.tables)


def recovered_from(battle: Battle) -> HouseRules:
    """As `house_rules_in`. For a save that lacks their file, the length and zones are read from its first state."""
    rules, briefing = house_rules_in(battle.state), briefing_of(battle.state)
    if HOUSE_RULES in battle.state.notes or briefing is None or briefing.mission == CLASH:
        return rules
    oldest = deque(battle.history(), maxlen=1)
    opening: State = decode(oldest[0][1], State) if oldest else battle.state
    table, ours = opening.table, bare_table(briefing)
    plan: Plan = {side: table.zones[side].shapes for side in SIDES if table.zones[side] != ours.zones[side]}
    plan |= {f"{side}_edge": table.edges[side].shapes for side in SIDES if table.edges[side] != ours.edges[side]}
    lengths = {briefing.mission or OPEN_ENGINE_WAR: opening.rounds} if opening.rounds != rounds_of(briefing) else {}
    maps = {briefing.mission or briefing.map: plan} if plan else {}
    return replace(rules, maps=maps, lengths=lengths)


def changes_in(state: State, rules: HouseRules | None = None) -> list[str]:
    """The changes that bear on this battle and its forces, in sentences."""
    rules = rules or house_rules_in(state)
    if is_event(state):
        return describe_for_forty_k(rules)
    briefing = briefing_of(state)
    return describe_for(rules, briefing, [unit.entry for unit in state.units.values()]) if briefing else []


def in_force(entry: Entry, rules: HouseRules) -> Entry:
    """A card, mission or option, with the house rules' figures in place of ours."""
    effect = RULEBOOK.effects.get(entry.id)
    if rulings_under := getattr(effect, "rulings_under", None):
        entry = replace(entry, rulings=rulings_under(rules.tables))
    if entry.id not in rules.maps:
        return entry
    plan = rules.maps[entry.id]
    whole = {part: shapes for part, shapes in our_plan(entry.id).items() if not part.endswith("_edge")} | plan
    redrawn = f"{map_text(whole)} (House rules.)"
    outdated = getattr(effect, "about_our_map", ())
    set_up, rulings = _without(outdated, entry.set_up), _without(outdated, entry.rulings)
    if entry.kind == "map":
        return replace(entry, summary=redrawn, rulings=rulings)
    return replace(entry, set_up=(*set_up[:1], redrawn, *set_up[1:]), rulings=rulings)


def _without(sentences: tuple[str, ...], lines: tuple[str, ...]) -> tuple[str, ...]:
    for sentence in sentences:
        lines = tuple(line.replace(sentence, "").strip() for line in lines)
    return tuple(filter(None, lines))
