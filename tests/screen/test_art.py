import re
from math import cos, sin, tau
from random import Random
from xml.etree import ElementTree

import pytest

from moderati.armoury import catalogue, muster
from moderati.engine.state import InPlay
from moderati.engine.table import Marker, Terrain
from moderati.engine.units import Loss
from moderati.scenarios.briefing import DECKS
from moderati.scenarios.missions import hell_forge
from moderati.scenarios.terrain.kits import STYLES
from moderati.ui.screen.art import board, sprites
from moderati.ui.screen.art.weapons import FAMILIES, family_of
from moderati.ui.screen.field import frame_of
from moderati.ui.templating import STATIC
from tests.support.staging import Stage, duel, terrain


def painted(state):
    """The whole table as an element, once all that it refers to is found to exist."""
    frame = frame_of(state, False)
    svg = (
        f"<svg>{sprites.definitions()}{board.scenery(frame, state)}{''.join(board.pieces(frame, state).values())}</svg>"
    )
    assert set(re.findall(r'(?:href="|url\()#([\w-]+)', svg)) <= set(re.findall(r' id="([^"]+)"', svg))
    return ElementTree.fromstring(svg)


def piece(state, key):
    return painted(state).find(f".//*[@data-key='{key}']")


def parts(element):
    return [each.get("href")[1:] for each in element.iter("use")]


def test_every_titan_has_a_hull_of_its_own_and_carries_its_weapons():
    for chassis in catalogue.TITAN_IDS:
        stage = duel(chassis, "warhound")
        guns = {f"gun-{family_of(weapon.id)}" for weapon in stage.b1.weapons}
        assert set(parts(piece(stage.state, "model b1"))) >= {chassis, *guns}


def test_every_banner_is_drawn_knight_by_knight():
    stage = Stage(list(catalogue.BANNER_IDS), ["warhound"])
    drawn = {each.get("data-model") for each in painted(stage.state).iterfind(".//*[@data-model]")}
    assert drawn == {model for unit in stage.state.units.values() for model in unit.models}


def test_every_family_of_weapon_has_a_picture_and_a_shot():
    shots = (STATIC / "screen" / "shots.js").read_text(encoding="utf-8")
    for family in FAMILIES:
        assert sprites.has_part(f"gun-{family}")
        assert f"\n  {family}: " in shots
    assert {family_of(weapon.id) for weapon in catalogue.weapons()} == set(FAMILIES)


def test_a_model_shows_its_shields_wounds_and_heat():
    stage = duel("reaver", "warhound")
    whole = piece(stage.state, "model b1")
    assert len(whole.findall(".//*[@class='shield']")) == 4
    assert not {"wound", "blaze"} & set(parts(whole))
    assert whole.find(".//*[@fill='url(#fire)']") is None
    stage.b1.shields_lost, stage.b1.heat = 3, len(stage.b1.chassis.reactor) - 1
    stage.b1.structure_lost["body"], stage.b1.critical["legs"] = 2, 1
    hurt = piece(stage.state, "model b1")
    assert len(hurt.findall(".//*[@class='shield']")) == 1
    assert {"wound", "blaze"} <= set(parts(hurt))
    assert hurt.find(".//*[@fill='url(#fire)']") is not None


def test_a_silenced_titan_is_drawn_as_its_own_hulk():
    stage = duel("reaver", "warhound", pieces=[terrain("blocking", 1, 1, 4, 4, piece_id="wreck-b1", style="wreck")])
    stage.b1.losses["b1"], stage.b1.status = Loss(round=1), "destroyed"
    (wreck,) = painted(stage.state).findall(".//*[@data-piece='wreck-b1']")
    assert "reaver" in parts(wreck)


def test_each_planet_has_its_own_ground():
    state, grounds = duel("reaver", "warhound").state, set()
    for planet in DECKS["planetary"]:
        state.effects = (InPlay(planet),)
        grounds.add(ElementTree.tostring(painted(state)))
    assert len(grounds) == len(DECKS["planetary"])


@pytest.mark.parametrize("seed", range(3))
def test_terrain_of_any_shape_and_style_can_be_drawn(seed):
    luck, state = Random(seed), duel("reaver", "warhound").state
    looks = [(kit.name, kit.kind, kit.style) for style in STYLES.values() for kit in (*style.standing, *style.low)]
    looks += [
        ("Odd", kind, style)
        for kind in ("blocking", "deadly", "clear", "odd")
        for style in ("wall", "forge", "run-off", "road", "bridge", "")
    ]

    def shape():
        corners, size = luck.choice((3, 4, 7, 30)), luck.choice((0, 0.05, 1, 4, 20))
        return tuple(
            (24 + reach * cos(tau * n / corners), 24 + reach * sin(tau * n / corners))
            for n in range(corners)
            for reach in [size * luck.uniform(0.2, 1)]
        )

    state.table.terrain = tuple(
        Terrain(id=f"piece-{n}", name=name, kind=kind, style=style, shape=shape(), height=3)
        for n, (name, kind, style) in enumerate(dict.fromkeys(looks))
    )
    assert len(painted(state).findall(".//*[@class='terrain']")) == len(state.table.terrain)


@pytest.mark.parametrize(("kind", "part"), [("minefield", "mark-other"), ("asset", "mark-asset")])
def test_a_marker_of_an_unknown_kind_is_drawn_and_named(kind, part):
    state = duel("reaver", "warhound").state
    state.table.markers["new"] = Marker(id="new", kind=kind, name="Blue Novelty", owner="blue", state="novelty")
    state.table.poses["new"] = (10, 10, 0)
    marker = piece(state, "marker new")
    assert (parts(marker), marker.get("data-name")) == ([part], "Novelty")


def test_a_name_stays_text():
    name = '<b a="1">& co'
    assert piece(duel(muster.titan("reaver", name=name), "warhound").state, "model b1").get("data-name") == name


def test_the_hell_forge_shows_its_structure():
    forge = terrain("blocking", 20, 20, 26, 26, piece_id=hell_forge.FORGE.id, style="forge", permanent=True)
    state = duel("reaver", "warhound", pieces=[forge]).state
    state.memory[hell_forge.LOST] = 3
    assert piece(state, "landmark hell-forge").get("data-note") == "Structure 7 of 10"
