"""The list of a browser's forces, and the builder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from moderati.armoury.force import BannerEntry, TitanEntry
from moderati.armoury.legality import rank_of
from moderati.armoury.presets import PRESETS, preset
from moderati.games.drafts import ForceDraft
from moderati.games.missions import Draw
from moderati.games.storage.saved_items import Item
from moderati.rosters import force_to_dict
from moderati.rosters.builder_options import choices
from moderati.ui.templating import render

_choices = cache(choices)


@dataclass(frozen=True, slots=True)
class Slot:
    """One drop-down list of a model's weapons."""

    name: str
    options: Sequence[dict[str, Any]]
    chosen: str


def on_the_way(path: str, mission: Draw | None) -> str:
    """An address that remembers the mission to go back to."""
    return mission.address(path) if mission else path


def forces_page(saved: Sequence[Item], mission: Draw | None, *, pasted: str = "", error: str = "") -> str:
    presets = {name: preset(name) for name in PRESETS}
    to = partial(on_the_way, mission=mission)
    return render("forces.html", saved=saved, presets=presets, to=to, pasted=pasted, error=error)


def builder_page(draft_id: str, draft: ForceDraft, mission: Draw | None) -> str:
    force = draft.force()
    listed = force_to_dict(force)["units"]
    units = [_unit(*each) for each in zip(draft.units, force.units, listed, strict=True)]
    play = f"{replace(mission, force=draft_id).address()}#start" if mission else f"/draw?force={draft_id}"
    return render("builder.html", id=draft_id, play=play, draft=draft, force=force, units=units, choices=_choices())


def _unit(key: str, entry: TitanEntry | BannerEntry, listed: dict[str, Any]) -> dict[str, Any]:
    chassis = next(each for each in _choices()["chassis"] if each["id"] == entry.chassis.id)
    weapons = listed["weapons"]
    kits = weapons if weapons and isinstance(weapons[0], list) else [weapons] * listed.get("knights", 1)
    models = [entry] if isinstance(entry, TitanEntry) else entry.knights
    return {
        "key": key,
        "entry": entry,
        "chassis": chassis,
        "rank": "" if isinstance(entry, TitanEntry) else rank_of(entry),
        "kits": [_slots(chassis, kit) for kit in kits],
        "armament": ", ".join(dict.fromkeys(weapon.name for model in models for weapon in model.weapons)),
    }


def _slots(chassis: dict[str, Any], kit: Sequence[str]) -> list[Slot]:
    left, slots = list(kit), []
    for slot in chassis["slots"]:
        fitting = [option["id"] for option in slot["options"]]
        for number in range(1, slot["max"] + 1):
            chosen = next((option for option in left if option in fitting), "")
            if chosen:
                left.remove(chosen)
            name = slot["name"].removesuffix("s").capitalize() + (f" {number}" if slot["max"] > 1 else "")
            slots.append(Slot(name, slot["options"], chosen))
    # What a list gave it beyond its mounts stays in sight, to be taken off.
    everything = [option for slot in chassis["slots"] for option in slot["options"]]
    return slots + [Slot("Extra", everything, option) for option in left]
