"""From a briefing and two forces to a battle."""

from collections.abc import Mapping
from dataclasses import replace

from moderati.armoury.builder import build_force
from moderati.armoury.force import Force
from moderati.armoury.presets import PRESETS, preset
from moderati.engine.battle import Battle
from moderati.engine.state import InPlay, State
from moderati.engine.step import World
from moderati.engine.table import SIDES, Side, Table, opponent
from moderati.engine.view import Player
from moderati.errors import ModeratiError
from moderati.scenarios.briefing import Briefing
from moderati.scenarios.cards.base import planet_of
from moderati.scenarios.cards.dealing import check_deck
from moderati.scenarios.cards.deployment import OWN_MAP
from moderati.scenarios.cards.open_engine_war import DECK, HAND, OWN_DECK, OpenEngineWar, suggested_terrain
from moderati.scenarios.clash.detachments import detachments_for
from moderati.scenarios.code import from_code, to_code
from moderati.scenarios.house_rules import NO_HOUSE_RULES, HouseRules
from moderati.scenarios.house_rules.writer import to_data, to_toml
from moderati.scenarios.initial_state import Forces, new_state
from moderati.scenarios.maps import map_table
from moderati.scenarios.missions.base import LAYOUT_SEED, Mission
from moderati.scenarios.options.confined_tunnels import ConfinedTunnels, refuse_oversized, scale_limit
from moderati.scenarios.rulebook import RULEBOOK

__all__ = [
    "CODE",
    "HOUSE_RULES",
    "USUAL_RATING",
    "USUAL_ROUNDS",
    "bare_table",
    "briefing_of",
    "default_forces",
    "mission_of",
    "new_battle",
    "note_house_rules",
    "opening_state",
    "ratings_of",
    "rounds_of",
    "suggested_table",
]

CODE = "briefing/code"  # in the state's notes: the battle's code, without its hands
HOUSE_RULES = "briefing/house-rules"  # likewise: the file of its house rules, so that every save holds them
USUAL_ROUNDS = 5
USUAL_RATING = 1250  # of the smaller force in a mission

_USUAL_PRESETS: dict[Side, str] = {"blue": "axiom", "green": "venator"}
_FAIR_GAP = 100  # a preset within this many points of what is wanted will do


def mission_of(briefing: Briefing) -> type[Mission] | None:
    """None for Open Engine War."""
    if not briefing.mission:
        return None
    mission = RULEBOOK.effects.get(briefing.mission)
    if mission is None or not issubclass(mission, Mission):
        raise ModeratiError(f"The mission {briefing.mission} cannot be started as an ordinary battle.")
    return mission


def ratings_of(briefing: Briefing, rating: int) -> dict[Side, int]:
    """Each side's points, when the smaller force has `rating`."""
    mission = mission_of(briefing)
    return mission.ratings(rating) if mission else dict.fromkeys(SIDES, rating)


def rounds_of(briefing: Briefing, house_rules: HouseRules | None = None) -> int:
    mission = mission_of(briefing)
    usual = mission.rounds if mission else USUAL_ROUNDS
    return briefing.rounds or (house_rules or NO_HOUSE_RULES).rounds(briefing.mission or None, usual)


def default_forces(
    briefing: Briefing,
    rating: int | None = None,
    *,
    blue: Force | None = None,
    green: Force | None = None,
    house_rules: HouseRules | None = None,
) -> dict[Side, Force]:
    """The forces given, and for each one left out, a Legio that suits the scenario, the rating and its opponent."""
    given = {side: force for side, force in zip(SIDES, (blue, green), strict=True) if force}
    limit = _scale_limit(briefing, house_rules or NO_HOUSE_RULES)
    gaps = ratings_of(briefing, 0)
    forces = dict(given)
    for side in [side for side in SIDES if side not in given]:
        if rating is not None:
            forces[side] = _legio(side, rating + gaps[side], limit, slack=0)
        elif rival := given.get(opponent(side)):
            forces[side] = _legio(side, rival.points - gaps[opponent(side)] + gaps[side], limit, slack=_FAIR_GAP)
        elif limit or any(gaps.values()):
            forces[side] = _legio(side, USUAL_RATING + gaps[side], limit, slack=0)
        else:
            forces[side] = preset(_USUAL_PRESETS[side])
    return {side: forces[side] for side in SIDES}


def _legio(side: Side, points: int, limit: int | None, slack: int) -> Force:
    """A preset close to the points, and at most `slack` over them; or else a force built to them."""
    for force in map(preset, (_USUAL_PRESETS[side], *PRESETS)):
        fits = not limit or all(unit.chassis.scale <= limit for unit in force.units)
        plain = force.kind == "legio" and not force.legio
        if plain and fits and points - _FAIR_GAP / 2 - slack / 2 <= force.points <= points + slack:
            return force
    return build_force(max(points, 250) if slack else points, max_scale=limit, seed=SIDES.index(side))


def _scale_limit(briefing: Briefing, house_rules: HouseRules) -> int | None:
    return scale_limit(briefing.layout, house_rules.tables) if ConfinedTunnels.id in briefing.options else None


def bare_table(briefing: Briefing, house_rules: HouseRules | None = None, *, on_screen: bool = True) -> Table:
    """The zones, the edges and a mission's fixed features, before any terrain is laid."""
    if mission := mission_of(briefing):
        return mission.table(house_rules, on_screen=on_screen)
    return (house_rules or NO_HOUSE_RULES).redraw(briefing.map, map_table(briefing.map, on_screen=on_screen))


def suggested_table(briefing: Briefing, house_rules: HouseRules | None = None) -> Table:
    """The table with the terrain that a battle with this briefing offers first."""
    hooks = RULEBOOK.hooks(tuple(map(InPlay, briefing.cards)))
    if mission := mission_of(briefing):
        return mission.suggested_table(briefing.layout, house_rules, planet_of(hooks))
    table = bare_table(briefing, house_rules)
    table.terrain = suggested_terrain(table, hooks, briefing.layout)
    return table


def opening_state(
    briefing: Briefing,
    forces: Forces,
    *,
    on_screen: bool = True,
    free_play: bool = False,
    house_rules: HouseRules | None = None,
    own_deck: bool = False,
) -> State:
    """A battle before its set-up. With `own_deck` the players deal real cards, and each names the Secondary kept."""
    rules = house_rules or NO_HOUSE_RULES
    detachments = {
        side: [rules.force(force) for force in detachments_for(briefing.mission, forces[side])] for side in SIDES
    }
    if limit := _scale_limit(briefing, rules):
        for seat in range(max(map(len, detachments.values()))):
            refuse_oversized({side: each[seat] for side, each in detachments.items() if seat < len(each)}, limit)
    state = new_state(
        bare_table(briefing, rules, on_screen=on_screen),
        detachments,
        [briefing.mission or OpenEngineWar.id, *briefing.cards, *briefing.options],
        rounds=rounds_of(briefing, rules),
        tables=rules.tables,
        free_play=free_play,
    )
    state.memory[LAYOUT_SEED] = briefing.layout
    state.notes[CODE] = (to_code(replace(briefing, hands=None)),)
    note_house_rules(state, rules)
    if briefing.mission:
        return state
    check_deck(state, briefing.secondary_deck)
    state.notes[DECK] = briefing.secondary_deck
    state.memory |= {key: 1 for key, holds in ((OWN_DECK, own_deck), (OWN_MAP, briefing.map in rules.maps)) if holds}
    for side in SIDES if briefing.hands else ():
        state.secrets[side][HAND] = briefing.hand(side)
    return state


def note_house_rules(state: State, rules: HouseRules) -> None:
    if rules != NO_HOUSE_RULES and to_data(rules):
        state.notes[HOUSE_RULES] = (to_toml(rules),)


def briefing_of(state: State) -> Briefing | None:
    """The briefing that a battle began with, without its hands; None for one that began without."""
    return next(map(from_code, state.notes.get(CODE, ())), None)


def new_battle(
    briefing: Briefing,
    forces: Forces | None = None,
    *,
    seed: int = 0,
    bots: Mapping[str, Player] | Mapping[Side, Player] | None = None,
    on_screen: bool = True,
    free_play: bool = False,
    real_dice: bool = False,
    house_rules: HouseRules | None = None,
    own_deck: bool = False,
    recording: bool = True,
) -> Battle:
    """A battle that waits for `run`. `bots` are by seat, or by side for all its seats; people play the rest."""
    state = opening_state(
        briefing,
        forces or default_forces(briefing, house_rules=house_rules),
        on_screen=on_screen,
        free_play=free_play,
        house_rules=house_rules,
        own_deck=own_deck,
    )
    players: dict[str, Player] = {str(key): bot for key, bot in (bots or {}).items()}
    seated = {
        seat: bot
        for side, army in state.armies.items()
        for seat in army.seats
        if (bot := players.get(seat) or players.get(side))
    }
    return Battle(RULEBOOK, state, World(seed=seed, bots=seated, real_dice=real_dice), recording=recording)
