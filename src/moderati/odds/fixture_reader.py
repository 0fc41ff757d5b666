"""The Hell Forge, terrain and Battlefield Assets as a query's target. Their figures come from their own rules."""

from moderati.abilities.stratagems import assets
from moderati.engine.roll_specs import Die
from moderati.engine.rule_tables import RuleTables
from moderati.engine.table import Terrain
from moderati.odds.fields import Field
from moderati.odds.targets import FixtureTarget
from moderati.rules.default_tables import default_tables
from moderati.scenarios.missions import hell_forge
from moderati.scenarios.options import destroying_terrain as terrain

USUAL_SIZE, LARGEST = 4, 24  # of a terrain piece, in inches

TERRAIN = {f"{style}-terrain": style for style in terrain.USUAL_ARMOUR}
ASSETS = {asset.id: asset for asset in assets.ASSETS}
FIXTURES = {
    hell_forge.FORGE.id: hell_forge.FORGE.name,
    **{name: f"{style.title()} terrain" for name, style in TERRAIN.items()},
    **{name: asset.name for name, asset in ASSETS.items()},
}
"""Names by id."""


def read_fixture(field: Field, fixture_id: str, tables: RuleTables | None) -> FixtureTarget:
    own = ("armour", "size") if fixture_id in TERRAIN else () if fixture_id in ASSETS else ("structure_lost",)
    for key, value in field.value.items():
        if value and key not in ("chassis", "fixture", "name", *own):
            raise field[key].error(f"this does not go with {fixture_id}.")
    if fixture_id in TERRAIN:
        return _terrain(field, fixture_id, tables or default_tables())
    return _asset(fixture_id) if fixture_id in ASSETS else _forge(field)


def _forge(field: Field) -> FixtureTarget:
    forge = hell_forge.FORGE
    return FixtureTarget(
        id=forge.id,
        name=forge.name,
        scale=forge.scale,
        rule=forge.rule,
        harm=lambda total: (hell_forge.structure_cost(total), 1),
        size=(hell_forge.SIZE, hell_forge.SIZE),
        structure=hell_forge.STRUCTURE,
        structure_lost=field["structure_lost"].count(0, hell_forge.STRUCTURE - 1, why="one more destroys it"),
    )


def _asset(asset_id: str) -> FixtureTarget:
    return FixtureTarget(
        id=asset_id,
        name=FIXTURES[asset_id],
        scale=assets.SCALE,
        rule=asset_id,
        harm=lambda total: (1, assets.chance_destroyed(total)),
        size=(assets.BASE, assets.BASE),
        round=True,
    )


def _terrain(field: Field, piece_id: str, tables: RuleTables) -> FixtureTarget:
    piece = Terrain(id=piece_id, name=FIXTURES[piece_id], kind="blocking", style=TERRAIN[piece_id])
    value = field["armour"].count(terrain.ARMOUR_VALUES[0], terrain.ARMOUR_VALUES[-1], terrain.armour_of(piece, tables))
    sides = [each.number(1, LARGEST, "a number of inches") for each in field["size"].each(2, "sides")] or [USUAL_SIZE]

    def harm(total: int) -> tuple[int, float]:
        die = terrain.collapse_die(total, value)
        return 1, Die(die).reaches(terrain.FALLS_ON) if die else 0

    return FixtureTarget(
        id=piece.id,
        name=piece.name,
        scale=terrain.SCALE,
        rule=terrain.DestroyingTerrain.id,
        harm=harm,
        size=(sides[0], sides[-1]),
        armour=value,
    )
