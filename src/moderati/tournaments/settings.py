"""Making a tournament, and changing its terms."""

from collections.abc import Sequence
from dataclasses import replace

from moderati.errors import ModeratiError, UnknownIdError
from moderati.games.seats import new_token
from moderati.scenarios.briefing import CARDS, ONLY_WITH, known_ids
from moderati.scenarios.draw import draw
from moderati.tournaments import entrants, missions
from moderati.tournaments.clock import MOST_MINUTES
from moderati.tournaments.entry_list import Entry
from moderati.tournaments.missions import LEAST_POINTS, MissionChoice
from moderati.tournaments.model import MOST_ROUNDS, MOST_VP, Settings, Tournament
from moderati.tournaments.standings import SYSTEMS

MOST_POINTS = 20_000


def new_tournament(
    tournament_id: str,
    settings: Settings,
    rounds: int,
    *,
    players: Sequence[Entry] = (),
    codes: Sequence[str] = (),
    every_round: MissionChoice | None = None,
) -> Tournament:
    """`codes` are the missions of the first rounds; an empty one is drawn, as are the rest."""
    choice = every_round or MissionChoice()
    tournament = Tournament(id=tournament_id, organiser_key=new_token(), settings=_checked(settings, rounds))
    if any(codes[rounds:]):
        raise ModeratiError(f"There are mission codes for {len(codes)} rounds, and the tournament has {rounds}.")
    for _ in range(rounds):
        missions.add_round(tournament, choice)
    for round_, code in zip(tournament.rounds, codes, strict=False):
        try:
            if code:
                missions.set_mission(tournament, round_, replace(choice, code=code))
        except ModeratiError as error:
            raise ModeratiError(f"The mission of round {round_.number}: {error}") from None
    entrants.enter(tournament, players)
    return tournament


def amend(tournament: Tournament, settings: Settings, rounds: int) -> None:
    """A round that is added has the last one's optional rules and house rules."""
    old, tournament.settings = tournament.settings, _checked(settings, rounds)
    if rounds < len(tournament.paired):
        raise ModeratiError(f"Round {len(tournament.paired)} is paired already, so there cannot be fewer rounds.")
    if (old, len(tournament.rounds)) == (tournament.settings, rounds):
        return
    del tournament.rounds[rounds:]
    missions.apply_bans(tournament, old.bans)
    last = tournament.rounds[-1]
    options = tuple(each for each in last.briefing.options if each not in ONLY_WITH)
    while len(tournament.rounds) < rounds:
        missions.add_round(tournament, MissionChoice(options=options, rules=last.rules))
    for round_ in tournament.rounds:
        missions.check_points(tournament, round_)
    scoring = f" The ranking is now: {SYSTEMS[settings.scoring].description}." * (settings.scoring != old.scoring)
    tournament.note(f"The organiser changes the settings.{scoring}")


def _checked(settings: Settings, rounds: int) -> Settings:
    for what, number, least, most in (
        ("The number of rounds", rounds, 1, MOST_ROUNDS),
        ("The points limit", settings.points, LEAST_POINTS, MOST_POINTS),
        ("A round's length in minutes", settings.minutes, 1, MOST_MINUTES),
        ("A bye's VP", settings.bye_vp, 0, MOST_VP),
    ):
        if not least <= number <= most:
            raise ModeratiError(f"{what} must be from {least:,} to {most:,}, not {number:,}.")
    if settings.scoring not in SYSTEMS:
        raise UnknownIdError("scoring", settings.scoring, SYSTEMS)
    bans = known_ids("card", settings.bans, CARDS)
    draw(bans=bans, secret=True)  # it fails if they leave too few cards
    name = entrants.checked_name(settings.name, "The tournament's name") or "A tournament"
    return replace(settings, name=name, bans=bans)
