"""What a battle is about, before any force or die: its cards or its mission, and the players' agreements."""

from collections.abc import Iterable
from dataclasses import dataclass

from moderati.engine.table import Side
from moderati.errors import ModeratiError, UnknownIdError
from moderati.inputs.ids import plain_id
from moderati.scenarios.cards.extra import EXTRA_CARDS

__all__ = [
    "BATTLEFIELDS",
    "CARDS",
    "CARDS_DEALT",
    "DECKS",
    "LAYOUTS",
    "MAPS",
    "MISSIONS",
    "MOST_ROUNDS",
    "ONLY_WITH",
    "OPTIONS",
    "PLANETS",
    "PRIMARIES",
    "PRINTED_CARDS",
    "PRINTED_DECKS",
    "SECONDARIES",
    "Briefing",
    "Hand",
    "known_ids",
    "plain_id",
]

# What is printed. Mission codes count on the order of these lists, so it must never change.
MAPS = (
    "chance-engagement",
    "confrontation",
    "flank-engagement",
    "fortified-position",
    "line-of-battle",
    "scattered-front",
    "spearhead",
    "staggered-front",
    "strengthened-flank",
)
PRIMARIES = ("acquisition", "chokepoint", "conquest", "death-and-destruction", "seize-and-hold", "wrath-and-ruin")
SECONDARIES = (
    "cut-off-the-head",
    "expedient-strike",
    "hold-the-line",
    "honour-duel",
    "make-them-suffer",
    "martial-pride",
    "plant-the-standard",
    "preserve-the-past",
    "pride-in-precision",
    "secure-ground",
    "seize-the-quadrants",
    "virulent-messenger",
)
PLANETS = (
    "arctic-world",
    "arid-world",
    "blighted-world",
    "death-world",
    "forge-world",
    "hive-world",
    "industrial-world",
    "shattered-world",
    "toxic-world",
    "war-world",
)
BATTLEFIELDS = (
    "conflagration",
    "corrosive-haze",
    "flooded-battlefield",
    "geysers",
    "lightning-storm",
    "mist",
    "pitch-black",
    "radiation",
    "thick-smog",
    "unstable-ground",
    "vox-ghosts",
    "vox-screech",
)
MISSIONS = (
    "stronghold",
    "precipice",
    "beast-nest",
    "frozen-wasteland",
    "blistering-sands",
    "tunnel-war",
    "research-station",
    "hell-forge",
    "forge-fane",
    "convoy-assault",
    "clash-of-titans",
)
OPTIONS = (
    "overloading-void-shields",
    "destroying-terrain",
    "stray-shots",
    "power-transfer",
    "confined-tunnels",
    "forge-fane-draw-band",
)

PRINTED_DECKS = {
    "map": MAPS,
    "primary": PRIMARIES,
    "secondary": SECONDARIES,
    "planetary": PLANETS,
    "battlefield": BATTLEFIELDS,
}
PRINTED_CARDS = tuple(card for deck in PRINTED_DECKS.values() for card in deck)
DECKS = {kind: (*deck, *(c.id for c in EXTRA_CARDS if c.kind == kind)) for kind, deck in PRINTED_DECKS.items()}
CARDS = tuple(card for deck in DECKS.values() for card in deck)
ONLY_WITH = {"confined-tunnels": "tunnel-war", "forge-fane-draw-band": "forge-fane"}
"""The options that belong to one mission."""

LAYOUTS = 200
MOST_ROUNDS = 12
CARDS_DEALT = 4

Hand = tuple[str, str]


@dataclass(frozen=True, slots=True, kw_only=True)
class Briefing:
    """A mission, or else an Open Engine War draw. An empty id is a card that is not in play."""

    mission: str = ""
    map: str = ""
    primary: str = ""
    planetary: str = ""
    battlefield: str = ""
    options: tuple[str, ...] = ()
    bans: tuple[str, ...] = ()
    hands: tuple[Hand, Hand] | None = None  # blue's Secondaries, then green's; None: dealt in secret during set-up
    layout: int = 0  # the seed of the terrain, below LAYOUTS
    rounds: int | None = None  # None: as printed

    def __post_init__(self) -> None:
        object.__setattr__(self, "options", known_ids("option", self.options, OPTIONS))
        object.__setattr__(self, "bans", known_ids("card", self.bans, CARDS))
        self._check_cards()
        self._check_secondaries()
        self._check_agreements()

    @property
    def cards(self) -> tuple[str, ...]:
        """The cards that lie face up from the start."""
        return tuple(filter(None, (self.map, self.primary, self.planetary, self.battlefield)))

    @property
    def secondary_deck(self) -> tuple[str, ...]:
        return () if self.mission else tuple(card for card in DECKS["secondary"] if card not in self.bans)

    def hand(self, side: Side) -> tuple[str, ...]:
        """A side's Secondaries as first dealt; none if they are to be dealt in secret."""
        return self.hands[side == "green"] if self.hands else ()

    def _check_cards(self) -> None:
        if self.mission and self.mission not in MISSIONS:
            raise UnknownIdError("mission", self.mission, MISSIONS)
        for kind in ("map", "primary", "planetary", "battlefield"):
            card = getattr(self, kind)
            if card and card not in DECKS[kind]:
                raise UnknownIdError(f"{kind} card", card, DECKS[kind])
            if card in self.bans:
                raise ModeratiError(f"{card} is both chosen and banned.")
            if not card and not self.mission:
                raise ModeratiError(f"Open Engine War needs a {kind} card.")
        if self.mission and (self.map or self.primary or self.hands):
            raise ModeratiError(f"The mission {self.mission} has its own map and objectives, so it takes no such card.")
        if self.mission == "clash-of-titans" and self.cards:
            raise ModeratiError("Clash of Titans is played without cards.")

    def _check_secondaries(self) -> None:
        if not self.mission and (left := len(self.secondary_deck)) < CARDS_DEALT:
            raise ModeratiError(f"The bans leave {left} secondary cards, and {CARDS_DEALT} must be dealt.")
        if self.hands:
            dealt = known_ids("secondary card", [*self.hands[0], *self.hands[1]], DECKS["secondary"])
            if len(dealt) != CARDS_DEALT or [len(hand) for hand in self.hands] != [2, 2]:
                raise ModeratiError("Each side is dealt two secondary cards, and all four differ.")
            if banned := [card for card in dealt if card in self.bans]:
                raise ModeratiError(f"{banned[0]} is both dealt and banned.")

    def _check_agreements(self) -> None:
        for option in self.options:
            if ONLY_WITH.get(option, self.mission) != self.mission:
                raise ModeratiError(f"The option {option} is only for the mission {ONLY_WITH[option]}.")
        if not 0 <= self.layout < LAYOUTS:
            raise ModeratiError(f"A terrain layout is a number from 0 to {LAYOUTS - 1}, not {self.layout}.")
        if self.rounds is not None and not 1 <= self.rounds <= MOST_ROUNDS:
            raise ModeratiError(f"A battle lasts from 1 to {MOST_ROUNDS} rounds, not {self.rounds}.")


def known_ids(kind: str, given: Iterable[str], known: tuple[str, ...]) -> tuple[str, ...]:
    """The given ids, each once, in the order of the known ones."""
    given = list(given)
    for each in given:
        if each not in known:
            raise UnknownIdError(kind, each, known)
    return tuple(each for each in known if each in given)
