"""Two loadouts side by side."""

from typing import NamedTuple

from moderati.engine.units import Titan
from moderati.odds import phrasing
from moderati.odds.answers import Answer
from moderati.odds.outcome import percent


class Row(NamedTuple):
    label: str
    first: str
    second: str
    difference: str  # the second less the first; for chances, in points


def loadout(found: Answer) -> str:
    attacks = [fired.attack for fired in found.volleys[0]]
    return f"{attacks[0].attacker.name}: {', '.join(map(phrasing.weapon_label, attacks))}"


def side_by_side(first: Answer, second: Answer) -> list[Row]:
    """Both are answers about one target."""
    both = first, second
    chances = [dict(phrasing.headlines(each.query.target, each.outcome)) for each in both]
    for bars, each in zip(chances, both, strict=True):
        if reactor := each.reactors[0]:
            bars["Own reactor ends orange or red"] = reactor.orange + reactor.red
    rows = []
    for label in chances[0] | chances[1]:
        one, other = (bars.get(label, 0) for bars in chances)
        rows.append(Row(label, percent(one), percent(other), _signed(100 * (other - one), 1)))
    name, _, bars_left = phrasing.spread(first.outcome)
    if bars_left:
        rows.append(_amounts(f"{name}, on average", [phrasing.spread(each.outcome)[1] for each in both], 1))
    hits = [sum(fired.mean_hits for fired in each.volleys[0]) for each in both]
    rows.append(_amounts("Hits a volley, on average", hits, 1))
    if all(isinstance(each.volleys[0][0].attack.attacker, Titan) for each in both):
        costs = [sum(fired.attack.weapon.points for fired in each.volleys[0]) for each in both]
        rows.append(_amounts("The weapons' points", costs, 0))
    return rows


def _amounts(label: str, amounts: list[float] | list[int], places: int) -> Row:
    one, other = amounts
    return Row(label, f"{one:.{places}f}", f"{other:.{places}f}", _signed(other - one, places))


def _signed(amount: float, places: int) -> str:
    return f"{amount:+.{places}f}" if round(amount, places) else "0"
