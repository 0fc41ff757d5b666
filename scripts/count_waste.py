"""Counts the orders and pushes that a bot wastes, over drawn missions with the usual forces.

python scripts/count_waste.py [BOT] [--battles N] [--seed N]
"""

import argparse
from collections import Counter, defaultdict
from itertools import pairwise
from math import dist
from typing import TypeVar

from moderati.bots.registry import make_bot
from moderati.engine.asks import Decision
from moderati.engine.battle import Battle
from moderati.engine.proposals import Move
from moderati.engine.table import SIDES
from moderati.engine.view import Player, View
from moderati.rules.movement import allowance
from moderati.scenarios.draw import draw
from moderati.scenarios.start import new_battle

T = TypeVar("T")
UnitRound = tuple[str, int]

KINDS = {
    "charge": "Charges that made no charge attack",
    "full-stride": "Full Strides that covered under half their allowance",
    "locomotors": "Pushes for Locomotors that ended within unboosted range",
}


class Watched:
    """A bot, with notes on its moves. A unit that is destroyed before it can move has wasted nothing."""

    def __init__(self, bot: Player) -> None:
        self._bot = bot
        self.charges: list[UnitRound] = []
        self.strides: dict[UnitRound, list[tuple[float, float]]] = defaultdict(list)  # inches covered and allowed
        self.pushes: list[bool] = []  # whether each was wasted
        self.orders = Counter[str]()

    def choose(self, view: View, ask: Decision[T]) -> T:
        answer = self._bot.choose(view, ask)
        if isinstance(ask, Move):
            self._note(view, ask, answer)
        elif ask.topic == "order" and answer != ask.decline:
            self.orders[answer.partition(" ")[2]] += 1
        return answer

    def _note(self, view: View, ask: Move, routes) -> None:
        state, unit = view.state, view.state.units[ask.unit]
        paths = [
            [state.table.poses[model][:2], *(pose[:2] for pose in route)]
            for model, route in zip(unit.standing, routes, strict=False)
        ]
        if ask.charge:
            self.charges.append((unit.id, state.round))
        if unit.order == "full-stride":
            covered = max((sum(dist(*leg) for leg in pairwise(path)) for path in paths), default=0)
            self.strides[unit.id, state.round].append((covered, ask.most_inches or ask.speed))
        if ask.speed > (usual := allowance(unit, view.hooks, state.tables).speed):
            self.pushes.append(all(dist(path[0], path[-1]) <= usual for path in paths))

    def wasted(self, battle: Battle) -> dict[str, list[bool]]:
        attacks = [event for event in battle.events() if event.kind == "attack" and event.phase == "movement"]
        struck = {(event.units[-1], event.round) for event in attacks}
        strides = [map(sum, zip(*moves, strict=True)) for moves in self.strides.values()]
        return {
            "charge": [charge not in struck for charge in self.charges],
            "full-stride": [covered < allowed / 2 for covered, allowed in strides],
            "locomotors": self.pushes,
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bot", nargs="?", default="standard")
    parser.add_argument("--battles", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1000, help="of the first battle")
    args = parser.parse_args()
    found, orders = defaultdict(list), Counter[str]()
    for seed in range(args.seed, args.seed + args.battles):
        bot = Watched(make_bot(args.bot, seed))
        battle = new_battle(draw(seed), seed=seed, bots=dict.fromkeys(SIDES, bot), recording=False).run()
        orders += bot.orders
        for kind, each in bot.wasted(battle).items():
            found[kind] += each
    for kind, label in KINDS.items():
        print(f"{label}: {sum(found[kind])} of {len(found[kind])}, {sum(found[kind]) / (len(found[kind]) or 1):.0%}")
    print("Orders tried:", ", ".join(f"{order} {count}" for order, count in orders.most_common()))


if __name__ == "__main__":
    main()
