"""Clash of Titans as a mission. With Titans, the core rules play the rounds and these hooks add the rest."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from moderati.engine.proposals import Place
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Area, Side, Table, box
from moderati.engine.units import Unit
from moderati.rules.default_tables import default_tables
from moderati.rules.prizes import WIN, Closest, Hold, Pay, Prize
from moderati.scenarios.cards.base import Planet
from moderati.scenarios.clash import command, deployment, ground, layout, positions, scoring, tally
from moderati.scenarios.clash.detachments import CLASH
from moderati.scenarios.clash.forces import troops_of
from moderati.scenarios.clash.reserves import reserve_rolls
from moderati.scenarios.clash.squads import is_event
from moderati.scenarios.missions.base import Mission, Pieces
from moderati.scenarios.terrain.checks import intrudes
from moderati.scenarios.terrain.generator import generate_terrain

if TYPE_CHECKING:
    from moderati.scenarios.house_rules import HouseRules
    from moderati.scenarios.positions.fields import Field

_DENSITY = 0.1
_CLEARINGS = [
    Area(ground.marker(number).name, (box(x - 1, y - 1, x + 1, y + 1),)) for number, (x, y) in ground.MARKERS.items()
]


class ClashOfTitans(Mission):
    id = CLASH
    name = "Clash of Titans"
    group = "Six-player"
    summary = (
        "Three detachments a side fight on a table 16 feet long, for three markers and four quarters. It is written "
        "for Warhammer 40,000; playing it with Titanicus battlegroups is our adaptation."
    )
    set_up = (
        "Set out terrain as you agree, and a marker midway between each pair of facing zones.",
        "Each side names a Supreme Commander. They roll a D6 each, and the higher picks a table edge.",
        "Each commander gives every detachment a zone in secret. Reveal both choices together.",
        "The commanders roll again, and the lower starts each rank: Titans deploy, then Banners. In a go, each of a "
        "side's detachments places one choice in its own zone. Holding one in Reserve does not use the go.",
        "The commanders roll once more, and the higher goes first or last.",
    )
    scoring = (
        'Each marker is 1 VP to the side with the closest controlling unit within 6".',
        "Each quarter is 1 VP to a side with at least twice the enemy's controlling units in it.",
        "A unit that is immobilised, or under half strength, cannot control.",
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "strategy": "From round 2, roll for each Reserve. It arrives anywhere on its own edge.",
        "movement": "A side may talk for two minutes from the start of this phase, and at no other time.",
        "end": "After round 6, play another on a 2+; after the next on a 3+, and so on up to a 6.",
    }
    rulings = (
        "Zones are 12\" deep, as that measure is lost, and are numbered from Blue's left. With fewer than six players, "
        "one leads several detachments.",
        "Exactly half strength still controls. A tie gives a marker to no one, and a quarter needs one unit at least. "
        "A unit counts in the quarter that holds its centre.",
        "Reserves arrive on 4+ in turn 2, 3+ in turn 3 and 2+ after that. These numbers are PROVISIONAL.",
        "With Titans, a squadron or a Lance is one choice, and Banners deploy as Fast Attack. A Reserve is set against "
        "its edge in the Strategy phase, and then acts as usual. The roll to go first settles round 1 only. There is "
        "no Deep Strike, no Infiltration and no card. A side has one hand of Stratagems, which its commander plays.",
    )
    rounds = command.LEAST_TURNS
    has_roles = False

    @classmethod
    def table(cls, house_rules: "HouseRules | None" = None, *, on_screen: bool = True) -> Table:
        return layout.long_table(house_rules.tables if house_rules else default_tables(), on_screen=on_screen)

    @classmethod
    def suggest_scenery(cls, table: Table, seed: int, planet: type[Planet] | None = None) -> Pieces:
        return generate_terrain(table, seed, density=_DENSITY, keep_clear=_CLEARINGS)

    def scenery_fault(self, table: Table, pieces: Pieces) -> str:
        if fault := super().scenery_fault(table, pieces):
            return fault
        for piece in (piece for piece in pieces if piece.kind in ("blocking", "deadly")):
            if clearing := next((each for each in _CLEARINGS if intrudes(piece, each)), None):
                return f"{piece.name} lies on {clearing.name}, which must be kept clear."
        return ""

    def take_control(self, step: Step) -> None:
        step.then(command.EDGES, command.ZONES)

    def deploy(self, step: Step) -> None:
        step.then(deployment.ORDER)

    def placement(self, state: State, unit: Unit) -> Place:
        zone = ground.zone_area(state, unit.side, unit.seat)
        prompt = f"Deploy {unit.name} wholly inside {zone.name}."
        return replace(super().placement(state, unit), prompt=prompt, inside=(zone,))

    def after_deployment(self, step: Step) -> None:
        step.then(command.FIRST_TURN)

    def claims_initiative(self, step: Step) -> Side | None:
        return step.state.first_player if step.state.round == 1 else None

    def strategy_phase(self, step: Step) -> None:
        step.then(*reserve_rolls(step.state, step.state.turn_order))

    def is_over(self, step: Step) -> bool:
        (over,) = (command.is_last_turn(step) for _ in step.crediting([self]))
        return over

    def prizes(self, state: State) -> Iterator[Prize]:
        """For the bots. A quarter really goes to twice the enemy's number of units, which `score` counts."""
        each = WIN / (len(ground.MARKERS) + len(ground.QUARTERS))
        yield from (Closest(ground.marker(number).id, ground.REACH, each) for number in ground.MARKERS)
        yield Hold([*map(ground.quarter, ground.QUARTERS)], 0, (Pay("more", each),), by_centre=True)

    def score(self, step: Step) -> None:
        survey = troops_of(step.state).survey(step)
        if not is_event(step.state):
            tally.keep_counts(step.state, survey)  # a real table could not be measured again for the scoreboard
        scoring.award(step, survey)

    def read_position(self, position: "Field", house_rules: "HouseRules") -> State:
        return positions.read_position(position, house_rules.tables)
