"""The page of a drawn mission."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from moderati.armoury.presets import PRESETS, preset
from moderati.bots.registry import BOTS
from moderati.games.missions import Draw
from moderati.games.redraws import FACE_UP
from moderati.games.storage.saved_items import Item
from moderati.render.battle_map import table_map
from moderati.render.handout import Handout, cards_of, handout_for
from moderati.render.map_key import table_key
from moderati.scenarios import reference
from moderati.scenarios.briefing import ONLY_WITH, Briefing
from moderati.scenarios.house_rules import HouseRules
from moderati.ui.templating import render


@dataclass(frozen=True, slots=True, kw_only=True)
class Belongings:
    """What this browser has saved."""

    forces: Sequence[Item] = ()
    house_rules: Mapping[str, str] = field(default_factory=dict)  # names by link
    choices: Mapping[str, str] = field(default_factory=dict)  # on the form that starts a game, last time


def decks() -> dict[str, tuple[reference.Entry, ...]]:
    return {kind: reference.entries(kind) for kind in reference.KINDS}


def presets() -> dict[str, str]:
    return {name: f"{preset(name).name}, {preset(name).points:,}" for name in PRESETS}


def briefing_values(handout: Handout) -> dict[str, Any]:
    """What the macros of briefing.html need."""
    return {
        "handout": handout,
        "drawing": table_map(handout.table, features=handout.features),
        "key": table_key([handout.table]),
    }


def mission_page(draw: Draw, saved: Belongings, origin: str, error: str = "") -> str:
    briefing, house_rules = draw.briefing, draw.house_rules
    return render(
        "mission.html",
        **briefing_values(handout_for(briefing, house_rules=house_rules)),
        draw=draw,
        briefing=briefing,
        cards=cards_of(briefing, house_rules),
        link=origin + Draw(briefing=briefing, rules=draw.rules).address(),
        without_rules=replace(draw, rules="").address(),
        kinds=reference.KINDS,
        face_up=FACE_UP,
        decks=decks(),
        options=[o for o in reference.entries("option") if ONLY_WITH.get(o.id, briefing.mission) == briefing.mission],
        saved=saved,
        presets=presets(),
        bots=list(BOTS),
        error=error,
    )


def mission_pdf(briefing: Briefing, house_rules: HouseRules, paper: str) -> bytes:
    from moderati.render.pdf import to_pdf  # ReportLab is slow to load
    from moderati.render.sheet import mission_sheet

    return to_pdf(mission_sheet(handout_for(briefing, house_rules=house_rules), paper))
