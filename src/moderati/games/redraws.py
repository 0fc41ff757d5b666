"""Changing a draw a card at a time, before any game begins."""

from collections.abc import Collection
from dataclasses import replace

from moderati.errors import ModeratiError, UnknownIdError
from moderati.scenarios.briefing import DECKS, Briefing
from moderati.scenarios.draw import draw

FACE_UP = ("map", "primary", "planetary", "battlefield")


def redrawn(briefing: Briefing, kinds: Collection[str]) -> Briefing:
    """The briefing with other cards of these kinds, where their decks still have one."""
    for kind in kinds:
        if kind not in FACE_UP:
            raise UnknownIdError("deck", kind, FACE_UP)
    held = [getattr(briefing, kind) for kind in kinds if len(set(DECKS[kind]) - set(briefing.bans)) > 1]
    fresh = draw(bans=[*briefing.bans, *filter(None, held)], secret=True)
    layout = fresh.layout if "map" in kinds else briefing.layout
    return replace(briefing, layout=layout, **{kind: getattr(fresh, kind) for kind in kinds})


def with_ban(briefing: Briefing, card: str) -> Briefing:
    """The briefing with a card out of its deck, and another drawn if that one was in play."""
    kinds = [kind for kind in FACE_UP if getattr(briefing, kind) == card]
    if any(set(DECKS[kind]) <= {card, *briefing.bans} for kind in kinds):
        raise ModeratiError("That is the last card of its deck, so it cannot be banned.")
    return replace(redrawn(briefing, kinds), bans=(*briefing.bans, card), hands=None)
