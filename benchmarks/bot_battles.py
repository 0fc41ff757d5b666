"""What the bots' benchmarks share: the scenarios and their lists, a stopwatch, and a file that lets a run resume."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from time import process_time
from typing import NamedTuple, TypeVar

from moderati.armoury.force import Force
from moderati.armoury.muster import titan
from moderati.armoury.presets import preset
from moderati.engine.asks import Decision
from moderati.engine.battle import Battle
from moderati.engine.table import SIDES, Side
from moderati.engine.view import Player, View
from moderati.lab.estimates import Record
from moderati.lab.gc_tuning import after_a_battle, tidy_rarely
from moderati.lab.role_lists import force_for_role
from moderati.scenarios.draw import draw
from moderati.scenarios.missions.index import MISSIONS
from moderati.scenarios.start import USUAL_RATING, new_battle, ratings_of

T = TypeVar("T")

OPEN_WAR = "open-engine-war"
SIEGE = "hell-forge/siege"  # Hell Forge, with the attacker's list below
SCENARIOS = (OPEN_WAR, *MISSIONS, SIEGE)

_SIEGE_GUNS = ("belicosa-volcano-cannon", "belicosa-volcano-cannon", "apocalypse-missile-launchers")
_SIEGE_LIST = Force(
    name="Siege",
    units=(
        *(titan("warlord", _SIEGE_GUNS, maniple="extergimus", seniores=not place) for place in range(3)),
        titan("warhound", ["vulcan-mega-bolter", "vulcan-mega-bolter"]),
    ),
)


def has_roles(scenario: str) -> bool:
    return scenario == SIEGE or (scenario in MISSIONS and MISSIONS[scenario].has_roles)


@lru_cache(maxsize=128)
def forces_for(scenario: str, seed: int) -> Mapping[Side, Force]:
    """Where the sides have roles, a list built for each. Otherwise both have the Axiom preset, of five Titans."""
    if not has_roles(scenario):
        return dict.fromkeys(SIDES, preset("axiom"))
    briefing = draw(seed, mission=scenario.partition("/")[0])
    ratings = ratings_of(briefing, USUAL_RATING)
    forces = {side: force_for_role(briefing, side, ratings[side], seed=seed) for side in SIDES}
    return forces | {"green": _SIEGE_LIST} if scenario == SIEGE else forces


def battle_of(scenario: str, seed: int, bots: Mapping[Side, Player]) -> Battle:
    forces = forces_for(scenario, seed)
    briefing = draw(seed, mission="" if scenario == OPEN_WAR else scenario.partition("/")[0], forces=forces)
    return new_battle(briefing, forces, seed=seed, bots=bots, recording=False)


class Timed:
    """A bot with a stopwatch, in CPU time."""

    def __init__(self, bot: Player) -> None:
        self._bot, self.seconds, self.longest = bot, 0.0, 0.0

    def choose(self, view: View, ask: Decision[T]) -> T:
        start = process_time()
        answer = self._bot.choose(view, ask)
        seconds = process_time() - start
        self.seconds, self.longest = self.seconds + seconds, max(self.longest, seconds)
        return answer


class Outcome(NamedTuple):
    winner: Side | None
    thinking: Sequence[float]  # Blue's seconds, and Green's


class Battles:
    """Plays each battle once. With a file, each outcome is added to it at once, and a later run reads it back."""

    def __init__(self, make: Callable[[str, int], Player], path: Path | None = None) -> None:
        self._make, self._path = make, path
        rows = map(json.loads, path.read_text(encoding="utf-8").splitlines()) if path and path.exists() else ()
        self._outcomes = {tuple(key): Outcome(*outcome) for key, outcome in rows}
        tidy_rarely()

    def outcome(self, scenario: str, seed: int, blue: str, green: str) -> Outcome:
        key = (scenario, seed, blue, green)
        if key not in self._outcomes:
            bots = {side: Timed(self._make(name, seed)) for side, name in zip(SIDES, (blue, green), strict=True)}
            verdict = battle_of(scenario, seed, bots).run().state.verdict
            self._outcomes[key] = Outcome(verdict.winner, [round(bot.seconds, 3) for bot in bots.values()])
            after_a_battle()
            if self._path:
                with self._path.open("a", encoding="utf-8") as file:
                    print(json.dumps([key, self._outcomes[key]]), file=file)
        return self._outcomes[key]

    def add(self, record: Record, scenario: str, seed: int, side: Side, bot: str, rival: str) -> float:
        """Count a battle from the point of view of `bot`, which plays that side. It gives the bot's thinking time."""
        outcome = self.outcome(scenario, seed, *((bot, rival) if side == "blue" else (rival, bot)))
        record.add(outcome.winner, side)
        return outcome.thinking[SIDES.index(side)]
