"""A job is an endless, numbered run of battles. Each depends on the job and its number alone."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from hashlib import blake2b
from itertools import count
from typing import ClassVar, TypeVar

from moderati import __version__
from moderati.armoury.force import Force
from moderati.bots.registry import make_bot
from moderati.engine.battle import Battle
from moderati.engine.codec import encode
from moderati.engine.rolls import keyed_number
from moderati.engine.state import State
from moderati.engine.table import SIDES, Side
from moderati.lab.role_lists import force_for_role
from moderati.scenarios.briefing import Briefing
from moderati.scenarios.clash.detachments import CLASH
from moderati.scenarios.draw import dealt, draw
from moderati.scenarios.house_rules import NO_HOUSE_RULES, HouseRules
from moderati.scenarios.options.confined_tunnels import ConfinedTunnels, scale_limit
from moderati.scenarios.start import USUAL_RATING, default_forces, mission_of, new_battle, opening_state

__all__ = ["Job", "Lineup", "exchanged"]

T = TypeVar("T")

_SEEDS = 10**10  # a spreadsheet rounds longer numbers
_GOLDEN = (5**0.5 - 1) / 2  # its multiples cover a range evenly, wherever they are cut off
_GAP_STEP = 50


def exchanged(by_side: Mapping[Side, T]) -> dict[Side, T]:
    return {"blue": by_side["green"], "green": by_side["blue"]}


@dataclass(frozen=True, slots=True, kw_only=True)
class Lineup:
    """One battle before it is played. Forces and bots are by the colour that they play."""

    seed: int
    briefing: Briefing
    forces: Mapping[Side, Sequence[Force]]
    bots: Mapping[Side, str]
    house_rules: HouseRules
    swapped: bool

    def battle(self) -> Battle:
        bots = {side: make_bot(name, self.seed) for side, name in self.bots.items()}
        return new_battle(
            self.briefing, self.forces, seed=self.seed, bots=bots, house_rules=self.house_rules, recording=False
        )


@dataclass(frozen=True, kw_only=True)
class Job:
    """The scenario's fields are those of `scenarios.draw.draw`: what they leave open is drawn anew for each battle."""

    counts_weapons: ClassVar[bool] = False  # its results say what each weapon did

    seed: int = 0
    code: str | None = None
    mission: str | None = None
    map: str | None = None
    primary: str | None = None
    planetary: str | None = None
    battlefield: str | None = None
    options: tuple[str, ...] = ()
    bans: tuple[str, ...] = ()
    rounds: int | None = None
    blue: Force | None = None  # None: one that suits the scenario
    green: Force | None = None
    allies: Mapping[Side, Sequence[Force]] = field(default_factory=dict)  # a side's other seats, in Clash of Titans
    blue_bot: str = "standard"
    green_bot: str = "standard"
    rating: int | None = None
    house_rules: HouseRules = NO_HOUSE_RULES
    swap: bool = True  # the forces change colours in every other battle, unless the mission gives them roles
    spread: int = 0  # try gaps in points up to this far beyond both no gap and the printed one
    flags: tuple[str, ...] = field(default=(), compare=False)  # how `moderati battle` names these forces and rules

    def check(self) -> None:
        """Raise ModeratiError now for what would spoil every battle."""
        self.opening  # noqa: B018 - building it is the check
        self.lineup(0).battle()

    @cached_property
    def briefing(self) -> Briefing:
        """The draw of the job's own seed. Every battle shares its mission, options and length."""
        return self._draw(self.seed)

    @cached_property
    def forces(self) -> dict[Side, Force]:
        return default_forces(
            self.briefing, self.rating, blue=self.blue, green=self.green, house_rules=self.house_rules
        )

    @cached_property
    def opening(self) -> State:
        """The forces as they muster, unswapped: their units' ids, names and points."""
        return opening_state(self.briefing, self._seated(self.forces), house_rules=self.house_rules)

    @property
    def bots(self) -> dict[Side, str]:
        return {"blue": self.blue_bot, "green": self.green_bot}

    @property
    def names_forces(self) -> bool:
        return bool(self.blue or self.green)

    @property
    def swaps(self) -> bool:
        mission = mission_of(self.briefing)
        return self.swap and not (mission and mission.has_roles)

    @property
    def has_gap(self) -> bool:
        """Whether there is a gap in points to weigh. Cards set none, and Clash of Titans has no points limit."""
        return self.briefing.mission not in ("", CLASH)

    @property
    def printed_gap(self) -> int:
        """Green's points less Blue's."""
        mission = mission_of(self.briefing)
        return mission.gap if mission else 0

    @property
    def gaps(self) -> tuple[int, int]:
        """The least and the greatest that a job with a `spread` tries."""
        return min(self.printed_gap, 0) - self.spread, max(self.printed_gap, 0) + self.spread

    @cached_property
    def fingerprint(self) -> str:
        """Jobs that share it play the same battles."""
        terms = {each.name: getattr(self, each.name) for each in fields(self) if each.compare}
        terms |= {
            side: encode([replace(f, warnings=()) for f in each]) for side, each in self._seated(self.forces).items()
        }
        terms |= {"house_rules": repr(replace(self.house_rules, text="")), "allies": None, "version": __version__}
        text = re.sub(r"\.0\b", "", json.dumps(terms, sort_keys=True))  # 2.0 and 2 are the same job
        # The letter keeps a spreadsheet from reading it as a number.
        return "j" + blake2b(text.encode(), digest_size=6).hexdigest()

    def tried_gap(self, game: int) -> int | None:
        """None for a battle at the printed gap, as two in five are even with a `spread`."""
        if not self.spread or game % 5 in (0, 3):
            return None
        least, most = self.gaps
        return least + _GAP_STEP * round((most - least) * (game * _GOLDEN % 1) / _GAP_STEP)

    def lineup(self, game: int) -> Lineup:
        seed, briefing = self._seeded_draw(game)
        forces, bots, swapped = self._seated(self._forces_for(game, seed)), self.bots, self.swaps and game % 2 == 1
        briefing = dealt(briefing, seed, forces)
        if swapped:
            hands = briefing.hands and (briefing.hands[1], briefing.hands[0])
            forces, bots, briefing = exchanged(forces), exchanged(bots), replace(briefing, hands=hands)
        return Lineup(
            seed=seed, briefing=briefing, forces=forces, bots=bots, house_rules=self.house_rules, swapped=swapped
        )

    def opening_of(self, game: int) -> State:
        """As `opening`, for a kind of job whose forces change from battle to battle."""
        return self.opening

    def _seated(self, forces: Mapping[Side, Force]) -> dict[Side, Sequence[Force]]:
        return {side: (force, *self.allies.get(side, ())) for side, force in forces.items()}

    def _draw(self, seed: int) -> Briefing:
        return draw(
            seed,
            code=self.code,
            mission=self.mission,
            map=self.map,
            primary=self.primary,
            planetary=self.planetary,
            battlefield=self.battlefield,
            options=self.options,
            bans=self.bans,
            rounds=self.rounds,
            secret=self.code is None,
        )

    def _seeded_draw(self, game: int) -> tuple[int, Briefing]:
        """Lists are written to one Scale limit, so a draw that rolls another is drawn again."""
        seeds = (keyed_number(self.seed, f"lab/{game}/{attempt}") % _SEEDS for attempt in count())
        draws = ((seed, self._draw(seed)) for seed in seeds)
        return next(each for each in draws if self._scale_limit(each[1]) == self._scale_limit(self.briefing))

    def _scale_limit(self, briefing: Briefing) -> int | None:
        return scale_limit(briefing.layout, self.house_rules.tables) if ConfinedTunnels.id in briefing.options else None

    def _forces_for(self, game: int, seed: int) -> dict[Side, Force]:
        """With a `spread`, lists are built for their roles, afresh for each battle, so that no one list decides."""
        gap = self.tried_gap(game)
        if gap is None and (self.names_forces or not self.spread):
            return self.forces
        gap = self.printed_gap if gap is None else gap
        rating = self.rating or (min(f.points for f in self.forces.values()) if self.names_forces else USUAL_RATING)
        points, limit = (rating + max(-gap, 0), rating + max(gap, 0)), self._scale_limit(self.briefing)
        return {
            side: force_for_role(self.briefing, side, points[place], self.forces[side].kind, limit, seed + place)
            for place, side in enumerate(SIDES)
        }
