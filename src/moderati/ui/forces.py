"""The list of a browser's forces, and the presets."""

from collections.abc import Sequence
from functools import partial

from moderati.armoury.presets import PRESETS, preset
from moderati.games.missions import Draw
from moderati.games.storage.saved_items import Item
from moderati.rosters import wording
from moderati.ui.templating import render


def on_the_way(path: str, mission: Draw | None) -> str:
    """An address that remembers the mission to go back to."""
    return mission.address(path) if mission else path


def forces_page(saved: Sequence[Item], mission: Draw | None, *, pasted: str = "", error: str = "") -> str:
    presets = {name: preset(name) for name in PRESETS}
    to = partial(on_the_way, mission=mission)
    return render("forces.html", saved=saved, presets=presets, wording=wording, to=to, pasted=pasted, error=error)
