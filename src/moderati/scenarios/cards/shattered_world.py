"""The planet that breaks up under the battle."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, NamedTuple

from moderati.abilities.stratagems.assets import Asset
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Area, Marker, Table, Terrain, box
from moderati.engine.units import Banner, Unit, unit_of
from moderati.rules import banners, losses
from moderati.rules.hazards import Hazard, OutsideMiddle
from moderati.rules.scenario import scenario_of
from moderati.scenarios.cards.base import Planet, Primary
from moderati.scenarios.cards.tokens import OBJECTIVE

SECTION = 12
_HAIR = 0.001  # what only touches a section's border is not on it


class Section(NamedTuple):
    """Columns are lettered from blue's left, and rows are numbered from blue's edge."""

    column: int
    row: int

    @property
    def name(self) -> str:
        return f"{chr(ord('A') + self.column)}{self.row + 1}"

    def area(self, near: float = 0, far: float = 0) -> Area:
        """Its ground, less a margin along its lower borders and its higher ones."""
        x, y = self.column * SECTION, self.row * SECTION
        return Area(f"section {self.name}", (box(x + near, y + near, x + SECTION - far, y + SECTION - far),))


def outer_sections(table: Table) -> list[Section]:
    columns, rows = int(table.width // SECTION), int(table.depth // SECTION)
    return [
        Section(column, row)
        for row in range(rows)
        for column in range(columns)
        if abs(2 * column + 1 - columns) > 1 or abs(2 * row + 1 - rows) > 1
    ]


def _holds_its_section(step: Step, piece: Terrain) -> bool:
    """A mission's moats, walls and chasms are permanent too, but it does not hang on them."""
    return piece.permanent and (piece.style in ("road", "forge", "bridge") or scenario_of(step.hooks).kind != "mission")


def escapes_on(unit: Unit) -> int:
    return 4 if unit.scale <= 4 else 5 if unit.scale <= 8 else 6


class ShatteredWorld(Planet):
    id = "shattered-world"
    name = "Shattered World"
    summary = 'In each End phase one outer 12" square falls away with all that is on it, and is Deadly from then on.'
    terrain_style = "natural"
    set_up = ("Divide the table into 12\" squares: A to D from blue's left, and 1 to 4 from blue's edge.",)
    rulings = (
        "The square is drawn from the twelve outer ones that are left.",
        "The +1 and the +2 do not add up. Lost models make no Catastrophic Damage roll.",
        "A token, an Asset or a piece of scenery is lost with the square that holds its centre.",
        "In Wrath and Ruin a lost token scores for the enemy, and a lost standard scores nothing. A carried token is "
        "dropped on the nearest sound ground.",
        "A square with a mission's road, forge or bridge, or a Secure Ground piece, never shatters.",
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "movement": "Shattered squares are Deadly terrain.",
        "end": "A random outer square shatters. A model wholly on it is lost; one partly on it escapes on 6+, or 5+ at "
        "Scale 8 or less, or 4+ at Scale 4 or less.",
    }

    def hazards(self, state: State) -> Iterable[Hazard]:
        yield OutsideMiddle(SECTION, risk=0.08)  # one outer section in twelve falls in each round

    def end_phase(self, step: Step) -> None:
        if section := self._draw(step):
            where = f"column {section.name[0]}, row {section.row + 1}"
            step.tell(f"The square of ground at {where} shatters, and is Deadly terrain from now on.", kind="terrain")
            self._swallow_things(step, section)
            name, (shape,) = f"Shattered ground ({where})", section.area().shapes
            piece_id = f"shattered-{section.name.lower()}"
            step.tape.add_terrain(Terrain(id=piece_id, name=name, kind="deadly", shape=shape, style="chasm"))
            self._swallow_models(step, section)

    def _draw(self, step: Step) -> Section | None:
        """A section that can shatter. One that must not is struck off as it comes up, which saves measuring all."""
        state, key = step.state, self.key("drawn")
        anchors = [piece.id for piece in state.table.terrain if _holds_its_section(step, piece)]
        while left := [each for each in outer_sections(state.table) if each.name not in state.notes.get(key, ())]:
            section = step.dice.one_of(None, self.id, "Which section shatters?", left, [each.name for each in left])
            state.notes[key] = (*state.notes.get(key, ()), section.name)
            if not step.tape.ids_within(0, section.area(_HAIR, _HAIR), anchors):
                return section
        return None

    def _swallow_things(self, step: Step, section: Section) -> None:
        state = step.state
        lying = [each for each in state.table.markers.values() if not each.carried_by]
        markers = [each for each in lying if each.footing == "token" or each.kind == "asset"]
        primaries = [effect.id for effect in step.hooks.effects if isinstance(effect, Primary)]
        scenery = [piece for piece in state.table.terrain if not piece.permanent and piece.kind != "deadly"]
        things: list[Marker | Terrain] = [*markers, *scenery]
        for thing in step.tape.inside(section.area(far=_HAIR), things, how="centre"):
            if thing.kind == "asset":
                Asset().destroy(step, thing.id, "is lost with the ground")
                continue
            step.tape.lift(thing.id)
            kind, rules = "terrain" if thing in scenery else "objective", primaries if thing.kind == OBJECTIVE else ()
            step.tell(f"{thing.name} is lost with the ground.", kind=kind, rules=rules)

    def _swallow_models(self, step: Step, section: Section) -> None:
        state = step.state
        models = [model for unit in state.fielded() for model in unit.standing]
        touched = step.tape.ids_within(0, section.area(_HAIR, _HAIR), models)
        doomed = step.tape.ids_within(0, section.area(), touched, how="wholly")
        escaped, bereaved = [], {}
        for model in touched:
            unit = state.units[unit_of(model)]
            need, labels = escapes_on(unit), ("Falls", "Escapes")
            prompt = f"{state.name_of(model)} escapes on {need}+"
            if model not in doomed and step.dice.reaches(unit, "escape", prompt, need, labels=labels):
                escaped.append(model)
            else:
                losses.lose_model(step, unit, model, how="as the ground falls away")
                bereaved[unit.id] = unit
        for model in escaped:
            step.tape.step_clear(model)
            step.tell(f"{state.name_of(model)} scrambles to the nearest sound ground.", model, kind="move")
        for unit in bereaved.values():
            if isinstance(unit, Banner):
                banners.steel_nerve(step, unit)
