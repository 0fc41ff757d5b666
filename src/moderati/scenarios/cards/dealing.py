"""Dealing the Secondary Objectives, with the redraws that the forces call for."""

from collections.abc import Iterable, Mapping, Sequence

from moderati.engine.rolls import keyed_number
from moderati.engine.state import State
from moderati.engine.table import SIDES, Side
from moderati.errors import ModeratiError
from moderati.scenarios.briefing import CARDS_DEALT
from moderati.scenarios.cards.decks import SECONDARY_BY_ID

Hands = Mapping[Side, Sequence[str]]


def shuffled(cards: Iterable[str], seed: int, key: str) -> list[str]:
    return sorted(cards, key=lambda card: keyed_number(seed, f"{key}/{card}"))


def playable(state: State, side: Side, cards: Iterable[str]) -> list[str]:
    return [card for card in cards if not SECONDARY_BY_ID[card](side).unplayable(state)]


def check_deck(state: State, deck: Sequence[str]) -> None:
    """Refuse a deck from which these forces might not be dealt their hands."""
    usable = playable(state, "green", playable(state, "blue", deck))
    if len(usable) < CARDS_DEALT:
        raise ModeratiError(
            f"The bans leave {len(usable)} secondary cards that both of these forces can play, and {CARDS_DEALT} must "
            f"be dealt. These do not suit the forces: {', '.join(card for card in deck if card not in usable)}."
        )


class Deal:
    """Two playable cards for each side, from one deck.

    Blue draws from the top and green from the bottom, so that neither side's redraws change what the other gets.
    """

    def __init__(self, state: State, deck: Sequence[str], held: Hands | None = None) -> None:
        check_deck(state, deck)
        first = held or dict.fromkeys(SIDES, ())
        self._state = state
        self._deck = [card for card in deck if not any(card in first[side] for side in SIDES)]
        self.hands = {side: playable(state, side, first[side]) for side in SIDES}
        self.discarded = {side: [card for card in first[side] if card not in self.hands[side]] for side in SIDES}
        for side in SIDES:
            while len(self.hands[side]) < 2:
                self._draw(side)

    def can_draw(self, side: Side) -> bool:
        return bool(playable(self._state, side, self._deck))

    def redraw(self, side: Side, card: str) -> None:
        self.hands[side].remove(card)
        self.discarded[side].append(card)
        self._draw(side)

    def _draw(self, side: Side) -> None:
        while True:
            card = self._deck.pop(0 if side == "blue" else -1)
            if playable(self._state, side, [card]):
                self.hands[side].append(card)
                return
            self.discarded[side].append(card)


def open_deal(state: State, deck: Sequence[str], layout: int, held: Hands) -> Deal:
    """Hands that a briefing dealt. Their redraws come in an order that its code fixes."""
    return Deal(state, shuffled(deck, layout, "redraws"), held)
