"""The Stratagems on sale, as a player sees them: those of their list, and the rest under headings."""

from typing import NamedTuple

from moderati.abilities.stratagems.index import GROUPS, STRATAGEMS
from moderati.abilities.stratagems.purchase import Purchase, card_in
from moderati.engine.asks import Option

_LISTED, _LEGIO = "In your list", "Your Legio's"
_HEADING = {card.id: heading for heading, cards in GROUPS.items() for card in cards}


class Section(NamedTuple):
    heading: str
    options: list[Option]
    unfolded: bool


def already_ticked(ask: Purchase) -> tuple[str, ...]:
    """As much of the force's list as its points pay for."""
    ticked: tuple[str, ...] = ()
    for listed in ask.about or ():
        if not ask.fault((*ticked, listed)):
            ticked += (listed,)
    return ticked


def sections_of(ask: Purchase) -> list[Section]:
    sections: dict[str, list[Option]] = {heading: [] for heading in (_LISTED, _LEGIO, *GROUPS)}
    for option in ask.options:
        card = card_in(option.id)
        listed = option.id in (ask.about or ()) or (":" in option.id and card in (ask.about or ()))
        sections[_LISTED if listed else _LEGIO if STRATAGEMS[card].owner else _HEADING[card]].append(option)
    shown = [(heading, options) for heading, options in sections.items() if options]
    return [Section(heading, options, not place or heading == _LEGIO) for place, (heading, options) in enumerate(shown)]
