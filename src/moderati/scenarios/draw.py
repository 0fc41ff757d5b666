"""The draw: a briefing from a seed, with any cards locked or banned, or from a code."""

import secrets
from collections.abc import Iterable
from dataclasses import replace

from moderati.engine.rolls import keyed_number
from moderati.engine.state import State
from moderati.engine.table import SIDES, Side
from moderati.errors import ModeratiError
from moderati.inputs.ids import plain_id
from moderati.scenarios.briefing import CARDS, DECKS, LAYOUTS, Briefing, known_ids
from moderati.scenarios.cards.dealing import Deal, open_deal, shuffled
from moderati.scenarios.code import from_code
from moderati.scenarios.initial_state import Forces, new_state, plain_table

__all__ = ["dealt", "draw", "hands_for"]


def draw(
    seed: int | None = None,
    *,
    code: str | None = None,
    mission: str | None = None,
    map: str | None = None,
    primary: str | None = None,
    planetary: str | None = None,
    battlefield: str | None = None,
    options: Iterable[str] | None = None,
    bans: Iterable[str] | None = None,
    rounds: int | None = None,
    forces: Forces | None = None,
    secret: bool = False,
) -> Briefing:
    """Draw whatever is not locked. A mission takes a planet or a battlefield effect only if one is named.

    Given `forces`, only Secondaries that they can play are dealt. If `secret`, none are: the battle deals them as it
    is set up, so that its code can be shown to both sides. A `code` stands for all the cards, but may be given
    more options or another length.
    """
    named = {"map": map, "primary": primary, "planetary": planetary, "battlefield": battlefield}
    cards = {kind: plain_id(card) for kind, card in named.items() if card}
    chosen = tuple(plain_id(option) for option in options or ())
    banned = known_ids("card", [plain_id(card) for card in bans or ()], CARDS)
    if code is not None:
        if mission or cards or banned:
            raise ModeratiError("A code already holds the whole draw: give no mission, card or ban with it.")
        coded = from_code(code)
        hands = None if secret else coded.hands
        return replace(coded, options=(*coded.options, *chosen), rounds=rounds or coded.rounds, hands=hands)

    seed = secrets.randbits(64) if seed is None else seed
    if not mission:
        cards = {kind: cards.get(kind) or _top_card(seed, kind, banned) for kind in named}
    briefing = Briefing(
        mission=plain_id(mission or ""),
        map=cards.get("map", ""),
        primary=cards.get("primary", ""),
        planetary=cards.get("planetary", ""),
        battlefield=cards.get("battlefield", ""),
        options=chosen,
        bans=banned,
        layout=keyed_number(seed, "draw/layout") % LAYOUTS,
        rounds=rounds,
    )
    return briefing if secret else dealt(briefing, seed, forces)


def dealt(briefing: Briefing, seed: int, forces: Forces | None = None) -> Briefing:
    """The briefing with its Secondaries dealt, if it has none yet and is played with them."""
    if briefing.mission or briefing.hands:
        return briefing
    deck = shuffled(briefing.secondary_deck, seed, "draw/secondary")
    blue, green = Deal(_facing(forces), deck).hands.values() if forces else (deck[:2], deck[::-1][:2])
    return replace(briefing, hands=((blue[0], blue[1]), (green[0], green[1])))


def hands_for(briefing: Briefing, forces: Forces | None = None) -> dict[Side, tuple[str, ...]]:
    """Each side's Secondaries, after any redraws that these forces must make. They are empty if none are dealt."""
    held = {side: briefing.hand(side) for side in SIDES}
    if not (briefing.hands and forces):
        return held
    deal = open_deal(_facing(forces), briefing.secondary_deck, briefing.layout, held)
    return {side: tuple(hand) for side, hand in deal.hands.items()}


def _facing(forces: Forces) -> State:
    return new_state(plain_table(), forces, ())


def _top_card(seed: int, kind: str, bans: tuple[str, ...]) -> str:
    for card in shuffled(DECKS[kind], seed, f"draw/{kind}"):
        if card not in bans:
            return card
    raise ModeratiError(f"Every {kind} card is banned: leave at least one.")
