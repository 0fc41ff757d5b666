"""Quick jobs, made-up results, and bots that go wrong. Workers import the bots from here."""

import os
from pathlib import Path

from moderati.armoury.force import Force
from moderati.armoury.muster import titan
from moderati.bots.random_bot import RandomBot
from moderati.lab.executors import Executor
from moderati.lab.job import Job
from moderati.lab.results import Result, SideResult
from moderati.scenarios.code import to_code

QUICK = "--rounds 1 --blue-bot random --green-bot random --blue legio-1000 --green legio-1000"
MARKER = "MODERATI_TEST_MARKER"


def force(name, *chassis, unit_name=""):
    return Force(name=name, units=tuple(titan(each, name=unit_name) for each in chassis))


def quick_job(**terms):
    usual = {"seed": 1, "rounds": 1, "blue_bot": "random", "green_bot": "random"}
    forces = {"blue": force("Big", "warlord", "reaver"), "green": force("Small", "warhound", "warhound", "warhound")}
    return Job(**usual | forces | terms)


class Oracle(Executor):
    """Plays nothing: `winner(lineup, game)` says which of the job's forces wins."""

    def __init__(self, winner):
        self.winner = winner

    def results(self, job, games, *, until=None):
        for game in games:
            lineup = job.lineup(game)
            blue, green = (SideResult(sum(each.points for each in lineup.forces[side])) for side in ("blue", "green"))
            yield Result(
                game=game,
                seed=lineup.seed,
                code=to_code(lineup.briefing),
                swapped=lineup.swapped,
                winner=self.winner(lineup, game),
                blue=blue,
                green=green,
            )


class Fickle(RandomBot):
    """Raises in the second battle of seed 1."""

    def __init__(self, seed):
        super().__init__(seed)
        self.unlucky = seed == quick_job().lineup(1).seed

    def choose(self, view, ask):
        if self.unlucky:
            self.go_wrong()
        return super().choose(view, ask)

    def go_wrong(self):
        raise ZeroDivisionError("=no\nluck")


class Deadly(Fickle):
    def go_wrong(self):
        os._exit(1)


class DeadlyOnce(Fickle):
    def go_wrong(self):
        marker = Path(os.environ[MARKER])
        if not marker.exists():
            marker.touch()
            os._exit(1)
