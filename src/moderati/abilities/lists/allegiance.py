"""A force's allegiance. The force holds it as the rules that it brings."""

from collections.abc import Collection
from typing import NamedTuple


class Allegiance(NamedTuple):
    id: str
    name: str
    kind: str  # of force
    rules: tuple[str, ...]
    sides: tuple[str, ...] = ()  # whose wargear its Titans may take, if not just its own


ALLEGIANCES = {
    each.id: each
    for each in (
        Allegiance("loyalist", "Loyalist", "legio", ("adaptive-tactics",)),
        Allegiance("traitor", "Traitor", "legio", ("unbridled-hatred",)),
        Allegiance("blackshield", "Blackshield", "legio", ("decentralised-command",)),
        *(
            Allegiance(name, name.replace("-", " ").title(), "household", (name, ability), sides)
            for name, ability, sides in (
                ("questoris-imperialis", "valorous-charge", ("loyalist",)),
                ("questoris-mechanicus", "targeting-solutions", ("loyalist", "traitor")),
                ("questoris-traitoris", "lust-for-blood", ("traitor",)),
                ("questoris-oblitus", "firm-resolve", ("blackshield",)),
            )
        ),
    )
}


def allegiances_in(rules: Collection[str]) -> list[Allegiance]:
    """A legal force has one, or none."""
    return [each for each in ALLEGIANCES.values() if any(rule in rules for rule in each.rules)]
