"""Who leads, by the scoring that the organiser chose."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from moderati.tournaments.model import Entrant, Scoring, Tournament


class System(NamedTuple):
    description: str
    order: tuple[str, ...]  # attributes of a Standing; each breaks the ties of those before it
    win: int = 1  # what makes up a Standing's points
    draw: int = 0
    vp: int = 0


SYSTEMS: dict[Scoring, System] = {
    "wins": System("Wins, then VP, then strength of schedule", ("wins", "vp", "schedule")),
    "match-points": System(
        "3 for a win and 1 for a draw, then VP, then strength of schedule", ("points", "vp", "schedule"), 3, 1
    ),
    "vp": System(
        "VP plus 100 for a win and 50 for a draw, then wins, then strength of schedule",
        ("points", "wins", "schedule"),
        100,
        50,
        vp=1,
    ),
}


@dataclass(slots=True)
class Standing:
    entrant: Entrant
    place: int = 0  # shared by players who are level on every tie-break
    wins: int = 0  # with the byes
    draws: int = 0
    losses: int = 0
    byes: int = 0
    vp: int = 0
    vp_against: int = 0
    points: int = 0
    schedule: Fraction = Fraction(0)  # the mean of the opponents' shares of their games
    opponents: list[int] = field(default_factory=list)

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def record(self) -> int:
        """In half wins."""
        return 2 * self.wins + self.draws


def standings(tournament: Tournament) -> list[Standing]:
    """Best first. A player who has dropped keeps their results and their place."""
    system = SYSTEMS[tournament.settings.scoring]
    rows = _tallies(tournament)
    for row in rows.values():
        row.points = system.win * row.wins + system.draw * row.draws + system.vp * row.vp
        shares = [Fraction(rows[each].record, 2 * rows[each].played) for each in row.opponents]
        row.schedule = sum(shares, Fraction(0)) / (len(shares) or 1)

    def merit(row: Standing) -> list[int | Fraction]:
        return [-getattr(row, name) for name in system.order]

    ranked = sorted(rows.values(), key=lambda row: (merit(row), row.entrant.dropped, row.entrant.name.casefold()))
    for place, row in enumerate(ranked, 1):
        above = ranked[place - 2]
        row.place = above.place if place > 1 and merit(above) == merit(row) else place
    return ranked


def _tallies(tournament: Tournament) -> dict[int, Standing]:
    rows = {each.id: Standing(each) for each in tournament.entrants.values()}
    for round_ in tournament.paired:
        for player in round_.byes:
            rows[player].wins += 1
            rows[player].byes += 1
            rows[player].vp += tournament.settings.bye_vp
    for player, opponent, vp, against, won in _games(tournament):
        row = rows[player]
        row.opponents.append(opponent)
        row.vp += vp
        row.vp_against += against
        row.wins += won is True
        row.draws += won is None
        row.losses += won is False
    return rows


def _games(tournament: Tournament) -> Iterator[tuple[int, int, int, int, bool | None]]:
    """Each result twice, as each of its players has it: who, against whom, both VP, and whether they won."""
    for round_ in tournament.paired:
        for pairing in round_.tables:
            if score := pairing.score:
                first, second = pairing.players
                drawn = score.outcome == "draw"
                yield first, second, score.first, score.second, None if drawn else score.outcome == "first"
                yield second, first, score.second, score.first, None if drawn else score.outcome == "second"
