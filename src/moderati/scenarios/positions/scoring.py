"""From a position's text to its result."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from os import PathLike
from typing import Any, Protocol, runtime_checkable

from moderati.abilities.stratagems.base import HAND
from moderati.abilities.stratagems.tertiary import TERTIARIES
from moderati.engine.battle import Battle
from moderati.engine.effects import Effect
from moderati.engine.state import InPlay, State, Verdict
from moderati.engine.step import Step, World
from moderati.engine.table import SIDES, Side
from moderati.errors import ModeratiError
from moderati.inputs import files
from moderati.rules.sequence import SCORING
from moderati.scenarios.briefing import DECKS, MISSIONS, ONLY_WITH, OPTIONS, Briefing
from moderati.scenarios.cards.base import Primary, Secondary
from moderati.scenarios.cards.open_engine_war import OpenEngineWar
from moderati.scenarios.house_rules import NO_HOUSE_RULES, HouseRules
from moderati.scenarios.initial_state import new_state
from moderati.scenarios.maps import map_table
from moderati.scenarios.missions.base import Mission
from moderati.scenarios.positions import cards
from moderati.scenarios.positions.fields import Field, PositionError
from moderati.scenarios.positions.units import LAST_ROUND, Units
from moderati.scenarios.rulebook import RULEBOOK
from moderati.scenarios.start import mission_of, rounds_of

__all__ = ["COLUMNS", "MOST_MARKERS", "ReadsItsPositions", "Scored", "score_file", "score_position"]

MOST_MARKERS = 100
COLUMNS = ("primary", "secondary", "stratagems")

_KEYS = ("mission", "map", "primary", "planetary", "battlefield", "options", "round", "sides", "units", "markers")


@runtime_checkable
class ReadsItsPositions(Protocol):
    """A scenario whose positions are not made of Titans and Banners reads them itself."""

    def read_position(self, position: Field, house_rules: HouseRules) -> State:
        """The state in which its scoring phase will run. The position's own keys have been checked."""


@dataclass(frozen=True, slots=True)
class Scored:
    file: str
    scenario: str  # a mission's id, or open-engine-war
    state: State  # once it is scored: `awards` explains each VP
    verdict: Verdict
    remarks: tuple[str, ...]  # all else that was said in scoring it
    warnings: tuple[str, ...]

    def as_dict(self) -> dict[str, Any]:
        result: dict[str, Any] = {"file": self.file, "winner": self.verdict.winner}
        if self.scenario == OpenEngineWar.id:
            result["vp"] = {side: {column: self.state.vp(side, column) for column in COLUMNS} for side in SIDES}
        elif self.scenario == "clash-of-titans":
            result["vp"] = {side: self.state.vp(side) for side in SIDES}
        awards = [asdict(award) for award in self.state.awards]
        words = {"reason": self.verdict.reason, "awards": awards, "remarks": self.remarks, "warnings": self.warnings}
        return result | words


def score_file(path: str | PathLike[str], house_rules: HouseRules | None = None) -> Scored:
    return score_position(files.read_text(path), str(path), house_rules)


def score_position(text: str, file: str = "the position", house_rules: HouseRules | None = None) -> Scored:
    """Score a position's JSON. `file` names it in errors."""
    position = Field(files.parse_pasted_json(text, file), file).table(_KEYS)
    rules = house_rules or NO_HOUSE_RULES
    scenario = position["mission"].one_of("mission", (*MISSIONS, OpenEngineWar.id)) if position["mission"] else ""
    effect = RULEBOOK.effects.get(scenario or OpenEngineWar.id)
    if effect is None:
        raise position["mission"].error(f"positions of {scenario} cannot be scored.")
    reader = effect()
    state = (
        reader.read_position(position, rules)
        if isinstance(reader, ReadsItsPositions)
        else _state(position, effect, rules)
    )
    state.agenda = [SCORING]
    battle = Battle(RULEBOOK, state, World(seed=0), recording=False).run()
    assert state.verdict
    reasons = tuple(f"{award.reason}." for award in state.awards)
    told = [event.text for event in battle.events() if event.kind != "verdict" and not event.text.endswith(reasons)]
    return Scored(file, effect.id, state, state.verdict, tuple(told), tuple(position.warnings))


def _briefing(position: Field, mission: str) -> Briefing:
    if not (mission or position["map"] or position["primary"]):
        raise position.error("a position needs a `mission`, or else a `map` and a `primary`.")
    for kind in ("map", "primary") if mission else ():
        if position[kind]:
            raise position[kind].error("a position with a `mission` has no such card.")
    named = {kind: position[kind].one_of(f"{kind} card", DECKS[kind]) for kind in _KEYS[1:5] if position[kind]}
    for kind in () if mission else ("map", "primary"):
        named[kind] = position[kind].one_of(f"{kind} card", DECKS[kind])
    options = []
    for field in position["options"].each(len(OPTIONS) * 2, "options"):
        options.append(field.one_of("option", OPTIONS))
        if ONLY_WITH.get(options[-1], mission) != mission:
            field.warn(f"this is only for {ONLY_WITH[options.pop()]}, and is ignored.")
    if mission:
        return Briefing(mission=mission, options=tuple(options))
    # No planet or battlefield effect changes a score, so any will do.
    planet, battlefield = DECKS["planetary"][0], DECKS["battlefield"][0]
    return Briefing(
        map=named["map"], primary=named["primary"], planetary=planet, battlefield=battlefield, options=tuple(options)
    )


def _state(position: Field, scenario: type[Effect], rules: HouseRules) -> State:
    briefing = _briefing(position, scenario.id if scenario.kind == "mission" else "")
    mission = mission_of(briefing)
    given = position["sides"].table(SIDES) if position["sides"] else position["sides"]
    sides = {
        side: given[side].table(("force", "secondary", "stratagems")) if given[side] else given[side] for side in SIDES
    }
    units = Units(position["units"])
    forces = {side: units.force(side, sides[side]["force"]) for side in SIDES}
    # The file gives each unit's points, so house rules change only its profile.
    forces = {
        side: replace(force, units=tuple(replace(rules.entry(unit), points=unit.points) for unit in force.units))
        for side, force in forces.items()
    }
    table = mission.table(rules) if mission else rules.redraw(briefing.map, map_table(briefing.map))
    effects = [scenario.id, *filter(None, [briefing.map, briefing.primary]), *briefing.options]
    state = new_state(table, forces, effects, rounds=rounds_of(briefing, rules), tables=rules.tables)
    state.round = position["round"].whole(1, LAST_ROUND) if position["round"] else state.rounds
    state.phase = "scoring"
    units.restore(state)
    if mission:
        _restore_mission(state, mission(), position, sides)
    else:
        _restore_cards(state, units, position, sides)
    return state


def _markers(position: Field, kinds: Mapping[str, tuple[str, ...]]) -> list[tuple[str, Field]]:
    """The markers that this scenario reads, each with its kind."""
    every = {"objective", "standard", "bridge", "facility", "hell-forge", "convoy", *kinds}
    found = []
    for each in position["markers"].each(MOST_MARKERS, "markers"):
        field = each.table(("kind", "at", "carried_by", "owner", "destroyed", "state", "escaped"))
        if (kind := field["kind"].one_of("kind of marker", every)) not in kinds:
            field.warn(f"a marker of the kind {kind!r} plays no part in this battle, and is ignored.")
            continue
        for key in field.value:
            if key not in ("kind", "at", "owner", *kinds[kind]) and field[key].value:
                raise field[key].error(f"a marker of the kind {kind!r} takes only: {', '.join(kinds[kind])}.")
        found.append((kind, field))
    return found


def _restore_mission(state: State, mission: Mission, position: Field, sides: Mapping[Side, Field]) -> None:
    for field in (side[key] for side in sides.values() for key in ("secondary", "stratagems")):
        if field.value:
            field.warn("a mission is not won on VP, so this is ignored.")
    table = state.table
    markers = [
        {"kind": kind}
        | {
            key: field[key].point(table.width, table.depth) if key == "at" else field[key].flag()
            for key in mission.position_markers[kind]
        }
        for kind, field in _markers(position, mission.position_markers)
    ]
    try:
        mission.restore(state, markers)
    except ModeratiError as error:
        raise PositionError(f"{position['markers'].place}: {error}") from error


def _restore_cards(state: State, units: Units, position: Field, sides: Mapping[Side, Field]) -> None:
    held = {}
    for side in SIDES:
        if secondary := sides[side]["secondary"]:
            named = (
                replace(secondary, value={"card": secondary.value}) if isinstance(secondary.value, str) else secondary
            )
            held[side] = named.table(cards.SECONDARY_KEYS)
            state.effects += (InPlay(held[side]["card"].one_of("secondary card", DECKS["secondary"]), side),)
        scoring = [each.id for each in TERTIARIES]
        bought = [
            each.one_of("scoring Stratagem", scoring) for each in sides[side]["stratagems"].each(10, "Stratagems")
        ]
        state.secrets[side][HAND] = tuple(dict.fromkeys(bought))
    step = Step(RULEBOOK, World(seed=0), state)
    markers = _markers(position, cards.MARKERS)
    cards.restore_standards(step, [field for kind, field in markers if kind == "standard"])
    for card in step.crediting(step.hooks.effects):
        if isinstance(card, Primary):
            objectives = [field for kind, field in markers if kind == "objective"]
            cards.restore_objectives(step, card, units, position["markers"], objectives)
        elif isinstance(card, Secondary):
            cards.restore_secondary(step, card, units, held[card.side])
