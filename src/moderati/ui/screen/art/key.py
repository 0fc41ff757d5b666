"""What the pictures on the battlefield mean. The key lists only the terrain and markers that the table has."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup

from moderati.engine.state import State
from moderati.engine.table import Terrain, box
from moderati.render.map_ground import Frame
from moderati.ui.screen.art import markers
from moderati.ui.screen.art.svg import disc, lines, polygons, tag, use
from moderati.ui.screen.art.terrain import terrain
from moderati.ui.screen.art.worlds import World, world_of

_KINDS = {"blocking": "Blocking", "difficult": "Difficult", "dangerous": "Dangerous", "deadly": "Deadly"}
_ON_MODELS = {
    "Facing": polygons([[(0, -0.7), (0.9, 0.6), (-0.9, 0.6)]], "#fff8e6"),
    "Shield levels left": disc(0, 0, 1, stroke="#a5f0ff", stroke_width=0.2, stroke_dasharray="1.7 0.4"),
    "Lost Structure": use("wound", scale=0.08),
    "Critical Damage": use("blaze", scale=0.05),
    "Reactor, in its track's colour": disc(0, 0, 1.4, "url(#fire)")
    + disc(0, 0, 0.4, "#ff9426", stroke="#000", stroke_width=0.1),
    "Fell here": lines([[(-0.6, -0.6), (0.6, 0.6)], [(-0.6, 0.6), (0.6, -0.6)]], "#6fb1ff", 0.25),
    "Moved from": lines([[(-1.1, 0.6), (1.1, -0.6)]], "#6fb1ff", 0.2, stroke_dasharray="0.45 0.3"),
}


def key_of(state: State) -> Iterator[tuple[Markup, str]]:
    world, table = world_of(state), state.table
    pictures = {_KINDS[each.kind]: _sample(each, world) for each in table.terrain if each.kind in _KINDS}
    pictures |= {
        each.kind.replace("-", " ").capitalize(): markers.symbol(replace(each, diameter=2))
        for each in table.markers.values()
    }
    backing = polygons([box(-1.5, -1.5, 1.5, 1.5)], "#4a4f58")
    for meaning, picture in (pictures | _ON_MODELS).items():
        yield Markup(tag("svg", backing, picture, viewBox="-1.5 -1.5 3 3")), meaning


@lru_cache(maxsize=256)
def _sample(piece: Terrain, world: World) -> str:
    square = replace(piece, id="sample", shape=box(-1.2, -1.2, 1.2, 1.2), height=0, permanent=False)
    return terrain(Frame(0, 0), square, world)
