"""A draw lives in its page's address, so Back undoes any change, and other pages can lead back to it."""

from starlette.datastructures import QueryParams

from moderati.games.redraws import FACE_UP
from moderati.scenarios.briefing import Briefing
from moderati.scenarios.code import from_code
from moderati.ui.mission import Draw


def draw_in(query: QueryParams, briefing: Briefing | None = None) -> Draw:
    """With no `briefing`, it is the one of the address's code."""
    return Draw(
        briefing=briefing or from_code(query.get("code", "")),
        locked=[kind for kind in FACE_UP if kind in query.getlist("lock")],
        rules=query.get("rules", "")[:40],
        own_deck=query.get("deck") == "own",
        force=query.get("force", "")[:40],
    )
