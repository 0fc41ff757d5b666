"""How any Clash stands: its six detachments, who would win if it ended now, and the result as a table."""

from dataclasses import dataclass
from typing import NamedTuple

from moderati.engine.state import State
from moderati.engine.step import Step, World
from moderati.engine.table import SIDES, Side
from moderati.engine.units import FIELDED, RESERVE
from moderati.games.clash.lists import list_of
from moderati.games.game import Game
from moderati.scenarios.clash import battlegroups, ground, tally
from moderati.scenarios.clash.detachments import commander_of, seats_of
from moderati.scenarios.clash.scoring import Objective, objectives
from moderati.scenarios.clash.squads import is_event, squads_of
from moderati.scenarios.clash.troops import RANKS
from moderati.spreadsheets import to_csv


class ScoreRow(NamedTuple):
    """A unit of either game, as a scoreboard needs it."""

    name: str
    rank: str
    models: int
    points: int
    in_reserve: bool
    destroyed: bool
    controls: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Detachment:
    seat: str
    side: Side
    player: str
    force: str
    commander: bool
    zone: int | None
    points: int
    units: int
    controlling: int
    reserves: int
    destroyed: int


def lines_of(state: State, seat: str) -> list[ScoreRow]:
    if is_event(state):
        return [
            ScoreRow(
                s.name,
                RANKS[s.rank],
                s.models,
                s.points,
                s.status == RESERVE,
                s.status == FIELDED and not s.alive,
                s.controls,
            )
            for s in squads_of(state, seat)
        ]
    return [
        ScoreRow(
            u.name,
            u.chassis.name,
            len(u.models),
            u.entry.points,
            u.status == RESERVE,
            u.destroyed,
            battlegroups.controls(u),
        )
        for u in state.units.values()
        if u.seat == seat
    ]


def detachments(game: Game, side: Side) -> list[Detachment]:
    state, found = game.battle.state, []
    for seat in (game.seats[each] for each in seats_of(state, side)):
        lines = lines_of(state, seat.id)
        detachment = Detachment(
            seat=seat.id,
            side=side,
            player=seat.player or (f"The {seat.bot} bot" if seat.bot else ""),
            force=list_of(state, seat.id)[0] or ("" if is_event(state) else state.armies[side].name),
            commander=seat.id == commander_of(state, side),
            zone=ground.zone_of(state, seat.id),
            points=sum(line.points for line in lines),
            units=len(lines),
            controlling=sum(line.controls for line in lines),
            reserves=sum(line.in_reserve for line in lines),
            destroyed=sum(line.destroyed for line in lines),
        )
        found.append(detachment)
    return found


def projection(game: Game) -> list[Objective] | None:
    """Who holds each objective now. None for Titans at a real table, which are measured only at the end."""
    state = game.battle.state
    if is_event(state) or tally.by_counts(state):
        return objectives(tally.reported(state))
    if not state.table.on_screen:
        return None
    return objectives(battlegroups.Battlegroups().survey(Step(game.battle.rulebook, World(seed=0), state)))


def result_csv(game: Game) -> str:
    """A row for each detachment. Until the battle is over, the score is the projection."""
    state, held = game.battle.state, projection(game) or []
    rows: list[dict[str, str | int]] = []
    for side in SIDES:
        own = [each.name for each in held if each.holder == side]
        rows += [
            {
                "event": game.record.title,
                "side": side,
                "seat": each.seat,
                "player": each.player,
                "commander": "yes" if each.commander else "no",
                "force": each.force,
                "zone": each.zone or "",
                "points": each.points,
                "units": each.units,
                "units_destroyed": each.destroyed,
                "units_controlling": each.controlling,
                "turns": state.round,
                "side_vp": len(own),
                "side_objectives": ", ".join(own),
                "result": _result(state, side),
            }
            for each in detachments(game, side)
        ]
    return to_csv([list(rows[0]), *(list(row.values()) for row in rows)])


def _result(state: State, side: Side) -> str:
    if state.verdict is None:
        return "unfinished"
    return "draw" if state.verdict.winner is None else "win" if state.verdict.winner == side else "loss"
