"""Destroying Terrain."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from moderati.engine.asks import Option
from moderati.engine.rule_tables import RuleTables
from moderati.engine.situations import Hits
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Terrain
from moderati.engine.units import Fixture
from moderati.rules import armour, targets
from moderati.scenarios.options.base import OptionalRule

SCALE = 6
FALLS_ON = 5
OVERKILL = 5  # an Armour roll this far over the Armour value rolls a D10
RUBBLE_HEIGHT = 0.5
ARMOUR_VALUES = range(7, 19)
USUAL_ARMOUR = {"industrial": 13, "wreck": 13, "rock": 13, "urban": 11, "forest": 9}
"""By style. The figure "terrain-armour-<style>" of house rules replaces one."""


def armour_of(piece: Terrain, tables: RuleTables) -> int:
    style = piece.style if piece.style in USUAL_ARMOUR else "urban"
    return piece.armour or _armour_of_style(style, tables)


def _armour_of_style(style: str, tables: RuleTables) -> int:
    return tables.figures.get(f"terrain-armour-{style}", USUAL_ARMOUR[style])


def collapse_die(armour_roll: int, value: int) -> int:
    """The sides of the die that an Armour roll earns against this Armour value; 0 if it earns none."""
    return 10 if armour_roll >= value + OVERKILL else 6 if armour_roll >= value else 0


def destructible(state: State) -> list[Terrain]:
    return [piece for piece in state.table.terrain if piece.kind == "blocking" and not piece.permanent]


class DestroyingTerrain(OptionalRule):
    id = "destroying-terrain"
    name = "Destroying Terrain"
    summary = (
        "Blocking terrain can be attacked. For each Armour roll that reaches its Armour value roll a D6, or a D10 if "
        "the roll is 5 or more over. On 5+ the piece falls, and leaves Difficult terrain."
    )
    reminders: ClassVar[Mapping[str, str]] = {"combat": "Blocking terrain may be targeted like an enemy unit."}
    rulings = (
        "Unless the players agree on another, a piece's Armour value is 13 for industrial terrain, rock or a Silenced "
        "Titan, 11 for urban terrain and 9 for forest.",
        "Every hit is rolled for, those of a template that only touches the piece too. Terrain counts as Scale 6. "
        "Warp, Impale, collisions, explosions and a Beam that only crosses it do it no harm.",
        "Tunnel walls, the Hell Forge and a Secure Ground piece are exempt.",
    )

    @classmethod
    def rulings_under(cls, tables: RuleTables) -> tuple[str, ...]:
        armour = {style: _armour_of_style(style, tables) for style in USUAL_ARMOUR}
        if armour == USUAL_ARMOUR:
            return cls.rulings
        own = (
            "Unless the players agree on another, the house rules give an Armour value of {industrial} to industrial "
            "terrain, {rock} to rock, {wreck} to a Silenced Titan, {urban} to urban terrain and {forest} to forest."
        )
        return own.format_map(armour), *cls.rulings[1:]

    def muster(self, step: Step) -> None:
        state = step.state
        unsettled = destructible(state)
        while unsettled:
            options = [Option(p.id, p.name, f"Armour {armour_of(p, state.tables)}", value=p) for p in unsettled]
            prompt, agreed = "Agree on Armour values. Is any of these to change?", Option("agreed", "They are agreed")
            piece = step.players.choose(state.controller, "terrain-armour", prompt, options, decline=agreed).value
            if piece is None:
                return
            usual = armour_of(piece, state.tables)
            values = [Option(str(value), str(value), value=value) for value in ARMOUR_VALUES if value != usual]
            prompt, keep = f"The Armour value of {piece.name}?", Option("keep", f"Keep {usual}", value=usual)
            value = step.players.choose(state.controller, "armour-value", prompt, values, decline=keep).value
            step.tape.change_terrain(piece.id, armour=value)
            step.tell(f"{piece.name} has Armour {value}.", kind="set-up")
            unsettled.remove(piece)

    def fixtures(self, state: State) -> Iterable[Fixture]:
        return [Fixture(id=piece.id, name=piece.name, scale=SCALE, rule=self.id) for piece in destructible(state)]

    def fixture_hit(self, step: Step, fixture: Fixture, hits: Hits) -> None:
        piece = step.state.table.piece(fixture.id)
        if piece is None or piece.kind != "blocking":
            return
        value = armour_of(piece, step.state.tables)

        labels = {0: "No effect", 6: "Roll a D6", 10: "Roll a D10"}
        for total in armour.roll_armour(step, fixture, hits, lambda total: labels[collapse_die(total, value)]):
            roller, prompt = step.state.units.get(hits.by), f"{piece.name} falls on {FALLS_ON}+"
            if (sides := collapse_die(total, value)) and step.dice.reaches(
                roller, "collapse", prompt, FALLS_ON, sides, ("It stands", "It falls")
            ):
                self._level(step, piece, hits)
                return
        step.tell(f"{piece.name} (Armour {value}) stands.", hits.by, kind="damage")

    def _level(self, step: Step, piece: Terrain, hits: Hits) -> None:
        step.tape.change_terrain(piece.id, kind="difficult", height=RUBBLE_HEIGHT, name=f"Ruins of {piece.name}")
        targets.forget_sightings(step)
        step.tell(f"{piece.name} falls, and leaves Difficult terrain of the same size.", hits.by, kind="terrain")
