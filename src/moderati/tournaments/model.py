"""A tournament as plain data."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from moderati.errors import ModeratiError
from moderati.games.errors import NoSuchGameError
from moderati.rules.log_text import counted
from moderati.scenarios.briefing import Briefing
from moderati.scenarios.code import from_code
from moderati.scenarios.house_rules import HouseRules
from moderati.scenarios.house_rules.links import from_link

MOST_PLAYERS = 256
MOST_ROUNDS = 20
MOST_LETTERS = 60  # in the name of a tournament, a player or a club
MOST_VP = 999

Outcome = Literal["first", "second", "draw"]
Scoring = Literal["wins", "match-points", "vp"]
Source = Literal["game", "players", "organiser", "corrected", "first", "second"]
"""Who gave a result. The last two are one player's word, which does not count until it is confirmed."""

_briefing = lru_cache(maxsize=256)(from_code)


class NoSuchTournamentError(NoSuchGameError):
    def __init__(self) -> None:
        super().__init__("There is no such tournament, or this link or token does not open it.")


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    name: str
    points: int = 1750  # the limit on a list
    minutes: int = 150  # of a round
    scoring: Scoring = "wins"
    bye_vp: int = 0
    clubs_apart: bool = True  # in round 1
    sign_up: bool = True  # players may enter themselves
    bans: tuple[str, ...] = ()


class Allowance(NamedTuple):
    """What a mission lets one side bring. A player hands in a list for each that the tournament has."""

    fewer: int = 0  # points below the tournament's limit
    scale: int = 0  # the largest Scale, or 0 for any


@dataclass(frozen=True, slots=True)
class ArmyList:
    body: str  # the short form, as JSON
    notes: tuple[str, ...] = ()  # what the reader said of the text that it came from


@dataclass(slots=True, kw_only=True)
class Entrant:
    id: int
    name: str
    club: str = ""
    dropped: bool = False
    browser: str = ""  # the digest of their phone's browser
    lists: dict[Allowance, ArmyList] = field(default_factory=dict)


class PhoneRequest(NamedTuple):
    """A phone that asks to be an entrant's."""

    entrant: int
    number: str  # shown on that phone and to the organiser, so that they can be compared


class Score(NamedTuple):
    first: int
    second: int
    outcome: Outcome  # it need not follow the VP: a player may concede, and a narrative mission has none

    @classmethod
    def of(cls, first: int, second: int, outcome: Outcome | None = None) -> "Score":
        if not (0 <= first <= MOST_VP and 0 <= second <= MOST_VP):
            raise ModeratiError(f"VP are whole numbers from 0 to {MOST_VP}.")
        return cls(first, second, outcome or ("draw" if first == second else "first" if first > second else "second"))


class Result(NamedTuple):
    score: Score
    source: Source


@dataclass(slots=True, kw_only=True)
class Pairing:
    """The first player is Blue and the second Green. A bye has no second player, and its table is 0."""

    first: int
    second: int | None = None
    table: int = 0
    game: str = ""  # the id of its table game, once a player has opened that
    result: Result | None = None

    @property
    def players(self) -> tuple[int, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)

    @property
    def score(self) -> Score | None:
        """The result, if it counts."""
        return self.result.score if self.result and self.reported_by is None else None

    @property
    def reported_by(self) -> int | None:
        """The player whose result waits to be confirmed."""
        return {"first": self.first, "second": self.second}.get(self.result.source) if self.result else None


@dataclass(slots=True, kw_only=True)
class Round:
    number: int
    code: str  # its mission's
    rules: str = ""  # house rules, packed by `to_link`
    chosen: bool = False  # the organiser set its mission, so no other round's choice changes it
    ends_at: float | None = None  # while its clock runs; a time of day, so a restart changes nothing
    paused_with: float | None = None  # the seconds left, while its clock is paused
    pairings: list[Pairing] = field(default_factory=list)

    @property
    def briefing(self) -> Briefing:
        return _briefing(self.code)

    @property
    def house_rules(self) -> HouseRules:
        return from_link(self.rules)

    @property
    def tables(self) -> list[Pairing]:
        return sorted((each for each in self.pairings if each.table), key=lambda each: each.table)

    @property
    def byes(self) -> list[int]:
        return [each.first for each in self.pairings if not each.table]

    @property
    def unfinished(self) -> list[Pairing]:
        return [each for each in self.tables if not each.score]

    @property
    def clock_started(self) -> bool:
        return self.ends_at is not None or self.paused_with is not None

    def pairing_of(self, entrant: int | None) -> Pairing | None:
        return next((each for each in self.pairings if entrant in each.players), None)

    def table(self, number: int) -> Pairing:
        for pairing in self.tables:
            if pairing.table == number:
                return pairing
        raise ModeratiError(f"Round {self.number} has no table {number}.")


class LogLine(NamedTuple):
    at: float
    text: str


@dataclass(slots=True, kw_only=True)
class Tournament:
    id: str
    organiser_key: str  # in the organisers' link, and the token of the API
    settings: Settings
    version: int = 0  # rises with every change
    updated: float = 0
    organisers: set[str] = field(default_factory=set)  # the digests of their browsers
    entrants: dict[int, Entrant] = field(default_factory=dict)
    requests: dict[str, PhoneRequest] = field(default_factory=dict)  # by browser
    rounds: list[Round] = field(default_factory=list)  # all that are planned; those that are paired come first
    log: list[LogLine] = field(default_factory=list)  # for the organisers

    @property
    def name(self) -> str:
        return self.settings.name

    @property
    def address(self) -> str:
        return f"/tournaments/{self.id}"

    @property
    def organiser_address(self) -> str:
        return f"{self.address}/organiser/{self.organiser_key}"

    @property
    def paired(self) -> list[Round]:
        return [each for each in self.rounds if each.pairings]

    @property
    def current(self) -> Round | None:
        """The latest round to be paired."""
        return next(reversed(self.paired), None)

    @property
    def next_round(self) -> Round | None:
        return next((each for each in self.rounds if not each.pairings), None)

    @property
    def over(self) -> bool:
        return self.next_round is None and not any(each.unfinished for each in self.rounds)

    @property
    def playing(self) -> list[Entrant]:
        return [each for each in self.entrants.values() if not each.dropped]

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            raise ModeratiError(
                f"There is no round {number}: this tournament has {counted(len(self.rounds), 'round')}."
            )
        return self.rounds[number - 1]

    def paired_round(self, number: int) -> Round:
        if not (round_ := self.round(number)).pairings:
            raise ModeratiError(f"Round {number} has not been paired.")
        return round_

    def entrant(self, entrant_id: int) -> Entrant:
        if entrant_id not in self.entrants:
            raise ModeratiError("That player is not in this tournament.")
        return self.entrants[entrant_id]

    def entrant_at(self, browser: str) -> Entrant | None:
        return next((each for each in self.entrants.values() if browser and each.browser == browser), None)

    def names(self, pairing: Pairing) -> list[str]:
        return [self.entrants[each].name for each in pairing.players]

    def pairings_of(self, entrant: int) -> Iterator[tuple[Round, Pairing]]:
        return ((each, pairing) for each in self.rounds if (pairing := each.pairing_of(entrant)))

    def game_ids(self) -> set[str]:
        return {pairing.game for each in self.rounds for pairing in each.pairings if pairing.game}

    def note(self, text: str) -> None:
        self.log.append(LogLine(time.time(), text))
