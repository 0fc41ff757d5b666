"""How long a round of a tournament takes to pair, from the request to the disk, and its pages to draw.

Run `python benchmarks/pairing.py`. The peer is a greedy pairing of the same standings, as a spreadsheet does it: each
player from the top takes the next whom they have not met. Times are CPU time; importing networkx is shown apart.
"""

import argparse
import time
from contextlib import closing
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from timeit import repeat

from moderati.games.storage.manager import GameManager
from moderati.tournaments import results, rounds
from moderati.tournaments.entry_list import Entry
from moderati.tournaments.manager import TournamentManager
from moderati.tournaments.model import Score, Settings, Tournament
from moderati.tournaments.settings import new_tournament
from moderati.tournaments.standings import standings
from moderati.ui.tournaments import organiser
from moderati.ui.tournaments.pages import player_page, tv_page


def greedy_rematches(tournament: Tournament) -> int:
    waiting, rematches = standings(tournament), 0
    while len(waiting) > 1:
        top = waiting.pop(0)
        new = [each for each in waiting if each.entrant.id not in top.opponents]
        rematches += not new
        waiting.remove((new or waiting)[0])
    return rematches


def play(manager: TournamentManager, players: int, length: int, luck: Random) -> None:
    entries = [Entry(f"Player {number}", f"Club {luck.randrange(players // 6 + 1)}") for number in range(players)]
    key = str(players)
    manager.add(key, lambda: new_tournament(key, Settings(name=key), length, players=entries))
    seconds, greedy_seconds, rematches, greedy = [], [], 0, 0
    for _ in range(length):
        start = time.process_time()
        greedy += greedy_rematches(manager.get(key))
        greedy_seconds.append(time.process_time() - start)
        start = time.process_time()
        manager.once(key, "", lambda tournament: rounds.pair_next(tournament, luck))
        seconds.append(time.process_time() - start)
        with manager.changing(key) as tournament:
            round_ = tournament.paired[-1]
            rematches += len(rounds.rematches(tournament, round_))
            for table in round_.tables:
                results.record(tournament, round_, table, Score.of(luck.randrange(0, 45, 5), luck.randrange(0, 45, 5)))
    print(
        f"{players:3} players, {length} rounds: slowest {max(seconds):.2f} s, {rematches} rematches;"
        f" greedy {max(greedy_seconds):.3f} s, {greedy} rematches"
    )


def time_pages(manager: TournamentManager, players: int) -> None:
    tournament = manager.get(str(players))
    tournament.entrants[1].browser = "phone"
    pages = {
        "a player's page": lambda: player_page(manager, tournament, "phone", "you"),
        "the TV": lambda: tv_page(manager, tournament, "http://club"),
        "the organiser's round": lambda: organiser.page(manager, tournament, "round", 0, "http://club", unshared=False),
    }
    times = (
        f"{name} {1000 * min(repeat(page, timer=time.process_time, number=1)):.0f} ms" for name, page in pages.items()
    )
    print(f"    {', '.join(times)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[12, 128, 256])
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()
    start = time.process_time()
    import_module("networkx")
    print(f"Importing networkx, once: {time.process_time() - start:.2f} s")
    with TemporaryDirectory() as folder, closing(GameManager(Path(folder))) as games:
        manager = TournamentManager(games)
        for players in args.players:
            play(manager, players, args.rounds, Random(players))
            time_pages(manager, players)


if __name__ == "__main__":
    main()
