"""The colours of each planet, by day. The dark theme lays dusk over them."""

from typing import NamedTuple

from moderati.engine.state import State


class World(NamedTuple):
    soil: str
    patch: str  # drifts and stains on the soil
    marks: str  # what is drawn on it: slabs, dunes, cracks, embers, craters or tufts
    rock: str = "#8d857a"
    leaves: str = "#4c7a3c"
    depths: str = "#4a3d36"  # the walls of a chasm


ASH = World("#a39a8a", "#6f675d", "craters")
_ICE = World("#d9e6ee", "#8fb6d2", "dunes", rock="#9db4c8", leaves="#4f7f78", depths="#4f9fd0")
_SAND = World("#dcb67c", "#b97c45", "dunes", rock="#b9784c", leaves="#8a8c45", depths="#8a4e2c")
_JUNGLE = World("#8d9c62", "#4f6e3a", "tufts", rock="#7f8574", leaves="#3c7a3a")
_FORGE = World("#a8826a", "#6b3f2e", "embers", rock="#7a6158")
_WORKS = World("#a3a093", "#84694a", "slabs")
_HIVE = World("#9da3ac", "#666e7c", "slabs")
_CRAGS = World("#a99aa0", "#6c5a72", "cracks", rock="#8b7f8e", leaves="#6b7552", depths="#5a3f58")

# By the id of a planet or a mission.
_WORLDS = {
    "arctic-world": _ICE,
    "arid-world": _SAND,
    "blighted-world": World("#a09a7c", "#71587a", "cracks", rock="#857c78", leaves="#80683f"),
    "death-world": _JUNGLE,
    "forge-world": _FORGE,
    "hive-world": _HIVE,
    "industrial-world": _WORKS,
    "shattered-world": _CRAGS,
    "toxic-world": World("#a9a870", "#7f9a2c", "craters", rock="#85836a", leaves="#7d8f2e"),
    "beast-nest": _JUNGLE,
    "blistering-sands": _SAND,
    "convoy-assault": _WORKS,
    "forge-fane": _FORGE,
    "frozen-wasteland": _ICE,
    "hell-forge": _FORGE,
    "precipice": _CRAGS,
    "research-station": _WORKS,
    "stronghold": _JUNGLE,
    "tunnel-war": _HIVE,
}


def world_of(state: State) -> World:
    return next((_WORLDS[each.id] for each in state.effects if each.id in _WORLDS), ASH)
