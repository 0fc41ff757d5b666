"""Home. A phone alone shows it before the rules are imported, so this module must not import them at its top."""

from collections.abc import Sequence
from functools import cache
from typing import TypedDict

from moderati.games.storage.store import Summary
from moderati.ui.templating import render


class Playable(TypedDict):
    """What Home offers: names, by id."""

    missions: dict[str, str]
    kinds: dict[str, str]  # of the cards that are dealt face up
    cards: dict[str, dict[str, str]]  # by kind


@cache
def playable() -> Playable:
    from moderati.games.redraws import FACE_UP
    from moderati.scenarios import reference
    from moderati.scenarios.clash.detachments import CLASH

    def names(kind: str) -> dict[str, str]:
        return {entry.id: entry.name for entry in reference.entries(kind) if entry.id != CLASH}

    return {
        "missions": names("mission"),
        "kinds": {kind: reference.KINDS[kind] for kind in FACE_UP},
        "cards": {kind: names(kind) for kind in FACE_UP},
    }


def home_page(games: Sequence[Summary], offered: Playable, *, code: str = "", error: str = "") -> str:
    return render("home.html", games=games, **offered, code=code, error=error)
