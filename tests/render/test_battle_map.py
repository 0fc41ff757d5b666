from xml.etree import ElementTree

import pytest

from moderati.engine.table import Marker, box
from moderati.render.battle_map import battle_map, table_map
from moderati.render.drawing import to_svg
from moderati.render.map_ground import hatching, terrain_symbol
from moderati.render.map_key import table_key
from moderati.render.text_map import text_map
from moderati.scenarios.initial_state import plain_table
from moderati.scenarios.maps import map_table
from tests.support.staging import duel, terrain


def find(drawing, attribute, value):
    return ElementTree.fromstring(to_svg(drawing)).find(f".//*[@{attribute}='{value}']")


@pytest.mark.parametrize(
    ("turned", "place", "turn"), [(False, "translate(10 42)", "rotate(90)"), (True, "translate(38 6)", "rotate(270)")]
)
def test_a_model_is_drawn_where_it_stands_and_as_it_faces(turned, place, turn):
    stage = duel("reaver", "warhound")
    stage.state.table.poses["b1"] = 10, 6, 0
    model = find(battle_map(stage.state, turned=turned), "data-model", "b1")
    assert (model.get("transform"), model[1].get("transform")) == (place, turn)
    assert [model.get(f"data-{key}") for key in ("unit", "x", "y", "facing")] == ["b1", "10", "6", "0"]
    assert "B1" in [element.text for element in model]


def test_damage_shows_in_the_symbol_and_in_words():
    stage = duel("reaver", "warhound")
    whole = find(battle_map(stage.state), "data-model", "g1")
    titan = stage.state.units["g1"]
    titan.shields_lost, titan.critical["legs"] = len(titan.chassis.void_shields) - 1, 2
    titan.structure_lost["legs"] = titan.structure_left("legs")
    hurt = find(battle_map(stage.state), "data-model", "g1")
    assert all(words in hurt[0].text for words in ("shields down", "Structure", "2 Critical Damage", "Compromised"))
    assert len(hurt) > len(whole)
    assert len(hurt[1]) == len(whole[1]) - 1  # the ring of shields has gone


def test_a_real_table_has_zones_and_no_models():
    stage = duel("reaver", "warhound")
    stage.state.table.poses.clear()
    drawing = battle_map(stage.state)
    assert find(drawing, "class", "zone") is not None
    assert find(drawing, "data-model", "b1") is None


def test_an_effect_area_stops_at_the_edge():
    table = plain_table()
    table.markers["rad"] = Marker(id="rad", kind="rad", name="Rad marker 1", diameter=0, footing="flat", reach=3)
    table.poses["rad"] = 1, 24, 0
    area = next(item for item in table_map(table).items if getattr(item, "css_class", "") == "reach")
    across = [x for x, _ in area.items[0].runs[0]]
    assert (min(across), max(across)) == (0, 4)


def test_kinds_of_terrain_differ_by_more_than_colour():
    def pattern(kind):
        return tuple((len(item.runs), item.pen.dash) for item in terrain_symbol(box(0, 0, 6, 6), kind))

    assert len({pattern(kind) for kind in ("blocking", "difficult", "dangerous", "deadly", "clear")}) == 5


def test_hatching_skips_the_notch_of_a_concave_shape():
    cup = [(0, 0), (6, 0), (6, 4), (4, 4), (4, 1), (2, 1), (2, 4), (0, 4)]
    assert [run for run in hatching(cup, 0, 3) if run[0][1] == 3] == [[(0, 3), (2, 3)], [(4, 3), (6, 3)]]


@pytest.mark.parametrize(
    ("table", "top", "left"),
    [
        (map_table("confrontation"), ['18"', '30"'], ['18"', '12"', '18"']),
        (map_table("fortified-position"), ['12"', '24"', '12"'], ['10"', '28"', '10"']),
        (plain_table(192, 48), ['192"'], ['12"', '24"', '12"']),
    ],
)
def test_measures_run_to_the_corners_of_the_zones(table, top, left):
    chains = find(table_map(table), "class", "measures")
    assert [list(chains[number].itertext()) for number in (0, 2)] == [top, left]


def test_the_key_has_every_colour_of_blocking_terrain():
    table = plain_table()
    table.terrain = (terrain("blocking", 0, 0, 4, 4, style="forest"), terrain("blocking", 8, 0, 12, 4, style="rock"))
    [symbol] = table_key([table])
    drawn = to_svg(symbol, themed=True)
    assert [colour in drawn for colour in ("forest", "rock", "urban")] == [True, True, False]


def test_the_key_and_the_text_map_show_what_is_on_the_table():
    table = plain_table()
    table.terrain = (terrain("deadly", 0, 20, 4, 24),)
    assert [symbol.title for symbol in table_key([table])] == ["Deadly"]
    rows = ["".join(sign for sign, _ in row) for row in text_map(table)]
    assert (rows[0], rows[12], rows[-1]) == ("." * 48, "xxxx".ljust(48), ":" * 48)
