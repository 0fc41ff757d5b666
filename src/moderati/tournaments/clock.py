"""A round's clock. It runs on past zero, and ends no game."""

import time

from moderati.errors import ModeratiError
from moderati.tournaments.model import Round, Tournament

MOST_MINUTES = 720


def seconds_left(tournament: Tournament, round_: Round) -> float:
    if round_.ends_at is not None:
        return round_.ends_at - time.time()
    return tournament.settings.minutes * 60 if round_.paused_with is None else round_.paused_with


def reading(tournament: Tournament) -> dict[str, float | str]:
    """What a page counts down from: the server's time and the time left, in milliseconds, and the clock's state."""
    round_ = tournament.current or tournament.rounds[0]
    state = "running" if round_.ends_at is not None else "paused" if round_.clock_started else "waiting"
    if round_.pairings and not round_.unfinished:
        state = "finished"
    return {"now": round(time.time() * 1000), "left": round(seconds_left(tournament, round_) * 1000), "state": state}


def start(tournament: Tournament, round_: Round) -> None:
    if round_.ends_at is None:
        tournament.note(f"The clock of round {round_.number} {'goes on' if round_.clock_started else 'starts'}.")
        round_.ends_at, round_.paused_with = time.time() + seconds_left(tournament, round_), None


def pause(tournament: Tournament, round_: Round) -> None:
    if round_.ends_at is not None:
        round_.ends_at, round_.paused_with = None, seconds_left(tournament, round_)
        tournament.note(f"The clock of round {round_.number} is paused.")


def reset(tournament: Tournament, round_: Round) -> None:
    if round_.clock_started:
        round_.ends_at = round_.paused_with = None
        tournament.note(f"The clock of round {round_.number} is reset.")


def add_minutes(tournament: Tournament, round_: Round, minutes: int) -> None:
    if abs(minutes) > MOST_MINUTES:
        raise ModeratiError(f"A clock changes by at most {MOST_MINUTES} minutes at a time.")
    if round_.ends_at is not None:
        round_.ends_at += minutes * 60
    elif round_.paused_with is not None:
        round_.paused_with += minutes * 60
    else:
        raise ModeratiError("Start the clock first. The length of every round is in the settings.")
    tournament.note(f"The clock of round {round_.number} changes by {minutes:+} minutes.")
