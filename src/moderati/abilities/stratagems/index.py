"""Every Stratagem, by id."""

from functools import cache

from moderati.abilities.base import WHOLE
from moderati.abilities.stratagems import (
    assets,
    battlefield,
    bombardments,
    command,
    engineering,
    extra_attacks,
    gunnery,
    infantry,
    last_stands,
    manoeuvres,
    mines,
    outflank,
    tertiary,
    tricks,
    upgrades,
)
from moderati.abilities.stratagems.base import ByHand, Stratagem
from moderati.armoury.force import OwnRule
from moderati.engine.state import State
from moderati.engine.table import Side

OWN = "own-"  # with its place in the force's list, the id of a Stratagem that a player wrote

_PHASES_OF = {
    "orders": ("strategy",),
    "move": ("movement", "combat"),
    "attack": ("movement", "combat"),
    "defence": ("movement", "combat"),
    "repair": ("strategy", "damage-control"),
    "end": ("end",),
}
"""When such a one comes up, by the moment that its player chose."""

GROUPS: dict[str, tuple[type[Stratagem], ...]] = {
    "Bombardments": bombardments.CARDS,
    "Mines": mines.CARDS,
    "Tricks": (*tricks.CARDS, outflank.Outflank),
    "Victory points": tertiary.CARDS,
    "Battlefield Assets": assets.ASSETS,
    "The battlefield": battlefield.CARDS,
    "Infantry": infantry.CARDS,
    "Command": command.CARDS,
    "Gunnery": gunnery.CARDS,
    "Extra attacks": extra_attacks.CARDS,
    "Manoeuvres": manoeuvres.CARDS,
    "Reactor and repairs": engineering.CARDS,
    "Upgrades": upgrades.CARDS,
    "Last stands": last_stands.CARDS,
}
"""Under the headings that players see as they buy."""

STRATAGEMS = {card.id: card for cards in GROUPS.values() for card in cards}


@cache
def _written(own: OwnRule, card_id: str) -> type[Stratagem]:
    fields = {"id": card_id, "name": own.name, "summary": own.text, "timing": "own", "unenforced": WHOLE}
    card: type[Stratagem] = type("OwnStratagem", (ByHand,), fields)
    card.cost, card.phases = own.cost, _PHASES_OF.get(own.moment, card.phases)
    return card


def own_stratagems(state: State, side: Side) -> dict[str, type[Stratagem]]:
    written = enumerate(state.armies[side].own_stratagems, 1)
    return {f"{OWN}{number}": _written(own, f"{OWN}{number}") for number, own in written}


def stratagem_of(state: State, side: Side, card_id: str) -> type[Stratagem]:
    """One of ours, or one that this side's player wrote."""
    return STRATAGEMS.get(card_id) or own_stratagems(state, side)[card_id]
