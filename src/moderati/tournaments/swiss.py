"""One round of Swiss pairing, as the cheapest perfect matching of the players."""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import NamedTuple

Faults = tuple[int, ...]


class Player(NamedTuple):
    id: int
    record: int = 0  # players with the same one should meet
    met: Collection[int] = ()  # earlier opponents, each as often as they met
    byes: int = 0
    club: str = ""  # players with the same one should not meet


def pair(ranked: Sequence[Player]) -> tuple[list[tuple[Player, Player]], Player | None]:
    """The tables from the top down, each with its higher player first, and the bye. `ranked` is best first."""
    import networkx as nx  # 0.3 s, and a download on a phone

    count = len(ranked)
    faults = {(a, b): _of_table(ranked[a], ranked[b], b - a) for a, b in combinations(range(count), 2)}
    if count % 2:  # whoever is matched with one more, who does not exist, has the bye
        faults |= {(a, count): _of_bye(ranked[a], count - 1 - a) for a in range(count)}
    costs = _costs(faults, tables=(count + 1) // 2)
    dearest = max(costs.values(), default=0)
    graph: nx.Graph[int] = nx.Graph()
    graph.add_weighted_edges_from((a, b, dearest + 1 - cost) for (a, b), cost in costs.items())
    matched = sorted(map(sorted, nx.max_weight_matching(graph, maxcardinality=True)))
    bye = next((ranked[a] for a, b in matched if b == count), None)
    return [(ranked[a], ranked[b]) for a, b in matched if b < count], bye


# The faults of a match, the gravest first: a rematch, a second bye, a bye that is not the lowest player's, unequal
# records, clubmates, and places apart. Gaps are squared, so that two small ones are better than one large one.
def _of_table(a: Player, b: Player, places_apart: int) -> Faults:
    rematches = sum(each == b.id for each in a.met)
    return rematches, 0, 0, (a.record - b.record) ** 2, bool(a.club) and a.club == b.club, places_apart**2


def _of_bye(player: Player, places_from_last: int) -> Faults:
    return 0, player.byes, places_from_last, 0, 0, 0


def _costs(faults: dict[tuple[int, int], Faults], tables: int) -> dict[tuple[int, int], int]:
    """One number for each match, in which any fault outweighs all the lesser faults of a whole round.

    They are integers of any size, which networkx matches exactly.
    """
    costs = dict.fromkeys(faults, 0)
    for kind in zip(*faults.values(), strict=True):
        scale = max(kind) * tables + 1
        costs = {match: cost * scale + fault for (match, cost), fault in zip(costs.items(), kind, strict=True)}
    return costs
