"""Forge-Fane: a platform over industrial run-off, and attackers without end."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import ClassVar

from moderati.engine.proposals import Apart, Place
from moderati.engine.state import State, Verdict
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Side, Table, Terrain
from moderati.engine.units import Unit
from moderati.rules import objectives
from moderati.rules.prizes import WIN, Attrition, Occupy, Prize
from moderati.scenarios.missions import endless_tide
from moderati.scenarios.missions.base import ATTACKER, DEFENDER, Mission, Pieces, share
from moderati.scenarios.missions.maps import Plan, pieces_of
from moderati.scenarios.options.draw_band import DrawBand
from moderati.scenarios.terrain.features import Scenery, passage_fault

STAND_OFF = 8
DRAW_BELOW, WIN_AT = 50, 66  # per cent of the defender's points


class ForgeFane(Mission):
    id = "forge-fane"
    name = "Forge-Fane"
    group = "Forge World"
    summary = (
        "The attacker storms a platform by its four bridges, and each round brings back 3D10 Scale of destroyed units."
    )
    about_our_map = (
        'The fane is the middle 24" by 24". A bridge 10" wide joins it to each edge, and all the rest is Deadly.',
    )
    set_up = (
        "Set out moderate to dense industrial and urban terrain on the fane. Any on a bridge must let every unit pass.",
        *about_our_map,
        'The defender deploys on the fane. Then the attacker deploys on any of the bridges, 8" or more from every '
        "enemy.",
    )
    scoring = (
        "The attacker wins with more Scale on the fane than the defender, and 66% or more of its points destroyed.",
        "With more Scale on the fane and under 50% destroyed, it is a draw. Anything else is the defender's win.",
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "strategy": "Before the First Player is decided, the attacker rolls 3D10 and brings back destroyed units of "
        'that much Scale, whole, within 3" of a table edge. Titans that return together may form a maniple or a '
        "squadron."
    }
    rulings = (
        "As printed, an attacker who holds the fane draws below 50% destroyed, and loses from 50% up to 66%. We play "
        "it so. The switch forge-fane-draw-band makes that band a draw.",
        "Only units wholly destroyed count, and no Scale is halved.",
        'A unit that returns is a new unit, placed wholly on a bridge and within 3" of an edge. The 8" from the enemy '
        "is for deployment only.",
        "It returns outside any maniple, squadron or Lance. A maniple formed of returning Titans has a Princeps "
        "Seniores only if one of them had.",
    )
    gap = 500
    sets_the_odds = True
    deploys_first = DEFENDER
    scenery = (Scenery("industrial", 0.14, in_blue_zone=True), Scenery("urban", 0.13, in_blue_zone=True))

    @classmethod
    def zone_name(cls, side: Side) -> str:
        return "the fane" if side == DEFENDER else "the bridges"

    @classmethod
    def features(cls, plan: Plan) -> Pieces:
        run_off = Terrain(id="run-off", name="Run-off", kind="deadly", style="run-off", permanent=True)
        bridge = Terrain(id="bridge", name="Bridge", kind="clear", style="bridge", permanent=True)
        return pieces_of(plan["run_off"], run_off) + pieces_of(plan[ATTACKER], bridge)

    def scenery_fault(self, table: Table, pieces: Pieces) -> str:
        return passage_fault(table, pieces, table.zones[DEFENDER])

    def placement(self, state: State, unit: Unit) -> Place:
        place = super().placement(state, unit)
        if unit.side == DEFENDER or state.round:
            return place
        enemies = tuple(enemy.id for enemy in state.fielded(DEFENDER))
        prompt = f'Deploy {unit.name} wholly on a bridge, {STAND_OFF}" or more from every enemy.'
        return replace(place, prompt=prompt, apart=(Apart(enemies, STAND_OFF, inclusive=True),))

    def deploy(self, step: Step) -> None:
        super().deploy(step)
        if step.state.free_play:
            step.tell(self.set_up[2], kind="instruction")

    def round_opens(self, step: Step) -> None:
        endless_tide.bring_reserves(step, ATTACKER)

    def _fane(self, state: State) -> Occupy:
        return Occupy(state.table.zones[DEFENDER], objectives.scale_of, vp=WIN / 2)

    def prizes(self, state: State) -> Iterator[Prize]:
        yield self._fane(state)
        yield Attrition(ATTACKER, {WIN_AT: WIN // 2})

    def verdict(self, step: Step) -> Verdict:
        state = step.state
        on_the_fane = self._fane(state).present(step)
        blue, green = (objectives.total_scale(state, on_the_fane, side) for side in SIDES)
        lost = sum(unit.entry.points for unit in state.units_of(DEFENDER) if unit.destroyed)
        began_with = state.armies[DEFENDER].points
        if green <= blue:
            return Verdict(DEFENDER, f"Blue wins: green has Scale {green} on the fane, and needed more than {blue}.")
        facts = f"green holds the fane by Scale {green} to {blue}, and has destroyed {share(lost, began_with)}"
        if 100 * lost >= WIN_AT * began_with:
            return Verdict(ATTACKER, f"Green wins: {facts}.")
        if 100 * lost < DRAW_BELOW * began_with:
            return Verdict(None, f"A draw: {facts}, which is under {DRAW_BELOW}%.")
        band = f"from {DRAW_BELOW}% up to {WIN_AT}%"
        if step.hooks.find(DrawBand.id) or state.tables.switches.get(DrawBand.id):
            step.tell(f"By the players' agreement, {band} is a draw.", kind="score", rules=[DrawBand.id])
            return Verdict(None, f"A draw: {facts}. As printed, that would be the defender's win.")
        return Verdict(
            DEFENDER,
            f"Blue wins: {facts}. As printed, the attacker loses {band}, though less would draw; "
            f"the option {DrawBand.id} makes this a draw.",
        )
