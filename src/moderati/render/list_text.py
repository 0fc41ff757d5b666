"""The sentences that a test of lists gets, in a terminal and on a page alike."""

from moderati.armoury.labels import with_points
from moderati.lab.balance import CardEffect, in_points, signed
from moderati.lab.list_tally import ALIKE, Comparison, ListTally, Work
from moderati.lab.swaps import Swap
from moderati.rules.log_text import counted, listed

WORK = (
    "Figures are for an average battle. Shields are the void shield saves that enemies failed, and damage is the "
    "Structure that they lost. The last column counts both."
)
CARDS = "A card's effect is the list's share with it, less its share without. Few battles have any one card."
SWAPS = "These are the bots' estimates of one salvo, and count no heat. Only a test shows whether a swap wins more."

_CARDS_EACH_WAY = 3
_FEWEST_WITH_A_CARD = 4


def names(comparison: Comparison) -> list[str]:
    """Two versions of a list often share a name, so each gets a letter."""
    names = [with_points(each.force.name, each.force.points) for each in comparison.lists]
    return [f"{letter}: {name}" for letter, name in zip("AB", names, strict=True)] if names[1:] else names


def rivals(comparison: Comparison) -> str:
    return listed([f"{rival.name} ({rival.points:,})" for rival in comparison.test.rivals])


def verdict(comparison: Comparison) -> str:
    if not comparison.games:
        return "No battle has been played to its end."
    if not comparison.lists[1:]:
        return f"Its share of {counted(comparison.games, 'battle')} is {comparison.lists[0].record.share.in_percent()}."
    return {
        "first": "A does better than B.",
        "second": "B does better than A.",
        "alike": f"They are within {100 * ALIKE:.0f} percentage points of each other.",
        "unclear": "These battles do not tell the two apart.",
    }[comparison.finding]


def difference(comparison: Comparison) -> str:
    return (
        f"A's share less B's is {in_points(comparison.difference)} percentage points, "
        f"over {counted(comparison.games, 'battle')} each on the same draws and dice."
    )


def errors(comparison: Comparison) -> str:
    first = comparison.first_error
    return f"{counted(comparison.errors, 'battle')} failed, and no figure counts those: {first.error}" if first else ""


def figures(work: Work) -> tuple[str, ...]:
    rate = "free" if work.per_100_points is None else f"{work.per_100_points:.1f}"
    return f"{work.attacks:.1f}", f"{work.shields:.1f}", f"{work.damage:.1f}", rate


def telling_cards(tally: ListTally) -> list[CardEffect]:
    """The surest good cards for a list, and then the surest bad ones."""
    cards = [each for each in tally.cards if each.record.played >= _FEWEST_WITH_A_CARD]
    good = sorted((each for each in cards if each.effect.value > 0), key=lambda each: -each.effect.low)
    bad = sorted((each for each in cards if each.effect.value < 0), key=lambda each: each.effect.high)
    return good[:_CARDS_EACH_WAY] + bad[:_CARDS_EACH_WAY][::-1]


def swap(swap: Swap) -> str:
    titan = swap.titan.name or swap.titan.chassis.name
    price = f"{signed(swap.points)} points" if swap.points else "the same points"
    return f"{titan}: {swap.weapon.name} in place of {swap.old.name}, at {price}. Its salvo does {swap.gain:.0%} more."
