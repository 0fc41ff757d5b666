"""From an organiser's choices to a Clash with empty seats."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from moderati.armoury.force import Force
from moderati.engine.rule_tables import RuleTables
from moderati.engine.table import SIDES, Side
from moderati.errors import ModeratiError
from moderati.games.clash import lists
from moderati.games.game import Game
from moderati.games.mode import mode_named
from moderati.games.new_game import MOST_UNITS, house_changes, note_changes, seat_state
from moderati.games.seats import tidy_name
from moderati.rosters import Roster
from moderati.scenarios.clash.detachments import CLASH, seat_name
from moderati.scenarios.clash.event import SEATS, event_state, give_command
from moderati.scenarios.clash.scenario import ClashOfTitans
from moderati.scenarios.code import to_code
from moderati.scenarios.draw import draw
from moderati.scenarios.house_rules import NO_HOUSE_RULES, HouseRules
from moderati.scenarios.start import default_forces, note_house_rules, opening_state

FIGURES = {
    "clash-zone-depth": ("Depth of the zones, in inches", 6, 18),
    "clash-reserves-turn-2": ("Reserve roll in turn 2", 1, 6),
    "clash-reserves-turn-3": ("Reserve roll in turn 3", 1, 6),
    "clash-reserves-later": ("Reserve roll after that", 1, 6),
}
"""Those that an organiser may set, each with its least and its most."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    title: str = ""
    players: Mapping[str, str] = field(default_factory=dict)  # by seat
    commanders: Mapping[Side, str] = field(default_factory=dict)  # left out, a side's first seat
    figures: Mapping[str, int] = field(default_factory=dict)
    seed: int | None = None
    house_rules: HouseRules = NO_HOUSE_RULES

    def __post_init__(self) -> None:
        for side, seat in self.commanders.items():
            if seat not in SEATS[side]:
                raise ModeratiError(f"{side.title()}'s Supreme Commander must be one of: {', '.join(SEATS[side])}.")
        for key, value in self.figures.items():
            label, least, most = FIGURES[key]
            if not least <= value <= most:
                raise ModeratiError(f"{label}: give a number from {least} to {most}.")

    @property
    def name(self) -> str:
        return tidy_name(self.title, 60) or ClashOfTitans.name

    @property
    def tables(self) -> RuleTables:
        tables = self.house_rules.tables
        return replace(tables, figures=tables.figures | dict(self.figures))

    @property
    def rules(self) -> HouseRules:
        """The house rules, with the organiser's own figures over them."""
        return replace(self.house_rules, tables=self.tables)


def new_event(game_id: str, terms: Terms, rosters: Mapping[str, Roster], *, one_chart_a_side: bool = False) -> Game:
    """A Warhammer 40,000 event. A seat with no roster brings its own after joining."""
    state = event_state(commanders=terms.commanders, tables=terms.tables, one_chart_a_side=one_chart_a_side)
    note_house_rules(state, terms.rules)
    game = seat_state(game_id, mode_named("clash"), state, terms.name, seed=terms.seed, players=terms.players)
    game.battle.world.real_dice = True
    note_changes(game, house_changes(game))
    for seat, roster in rosters.items():
        try:
            game.battle.edit(lists.list_task(seat, roster))
        except ModeratiError as error:
            raise ModeratiError(f"{seat_name(seat)}: {error}") from error
    return game


def new_titan_clash(
    game_id: str, terms: Terms, mode_name: str, forces: Mapping[str, Force], bots: Mapping[str, str]
) -> Game:
    """A table or screen game of six battlegroups. A seat with no force gets its side's usual one."""
    mode, briefing = mode_named(mode_name), draw(terms.seed, mission=CLASH)
    if bots and mode.at_a_table:
        raise ModeratiError("A bot cannot see a real table. Play on screen, or give every seat to a person.")
    usual = default_forces(briefing)
    fielded = {seat: forces.get(seat, usual[side]) for side in SIDES for seat in SEATS[side]}
    for seat, force in fielded.items():
        if not 0 < len(force.units) <= MOST_UNITS:
            raise ModeratiError(f"{seat_name(seat)}: a force here has from 1 to {MOST_UNITS} units.")
    state = opening_state(
        briefing,
        {side: [fielded[seat] for seat in SEATS[side]] for side in SIDES},
        on_screen=not mode.at_a_table,
        free_play=mode.at_a_table,
        house_rules=terms.rules,
    )
    for side, seat in terms.commanders.items():
        give_command(state, side, seat)
    for seat, force in fielded.items():
        lists.name_list(state, seat, force.name)
    game = seat_state(game_id, mode, state, terms.name, seed=terms.seed, bots=bots, players=terms.players)
    game.record.code = to_code(briefing)
    note_changes(game, house_changes(game))
    return game
