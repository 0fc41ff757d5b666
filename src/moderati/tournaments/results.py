"""Results: a player's word and the opponent's confirmation, or the organiser's."""

from moderati.errors import StaleAskError
from moderati.games.errors import NotYoursError
from moderati.tournaments.model import Entrant, Pairing, Result, Round, Score, Source, Tournament


def in_words(tournament: Tournament, pairing: Pairing, score: Score) -> str:
    """ "Ann beat Bo 30–12"."""
    first, second = tournament.names(pairing)
    if score.outcome == "second":
        first, second, score = second, first, Score(score.second, score.first, "first")
    players = f"{first} and {second} drew" if score.outcome == "draw" else f"{first} beat {second}"
    return f"{players} {score.first}–{score.second}" if score.first or score.second else players


def report(
    tournament: Tournament, round_: Round, pairing: Pairing, player: Entrant, score: Score, *, from_game: bool
) -> None:
    """It counts once both players have given the same one. A different one takes the place of the last."""
    if pairing.score == score:
        return
    if pairing.score:
        raise NotYoursError("That table has its result. Only the organiser can change it.")
    if pairing.result and pairing.reported_by != player.id and pairing.result.score == score:
        pairing.result = Result(score, "game" if from_game else "players")
        _note(tournament, round_, pairing, f"{in_words(tournament, pairing, score)}, as both players confirm")
    else:
        pairing.result = Result(score, "first" if player.id == pairing.first else "second")


def record(tournament: Tournament, round_: Round, pairing: Pairing, score: Score) -> None:
    """The organiser's word, which needs no other."""
    old, told = pairing.score, in_words(tournament, pairing, score)
    if old == score:
        return
    source: Source = "corrected" if old else "organiser"
    how = (
        f"corrected by the organiser from “{in_words(tournament, pairing, old)}”"
        if old
        else "typed in by the organiser"
    )
    pairing.result = Result(score, source)
    _note(tournament, round_, pairing, f"{told}, {how}")


def clear(tournament: Tournament, round_: Round, pairing: Pairing) -> None:
    if round_ is not tournament.current:
        raise StaleAskError("A later round has been paired, so this result can be corrected but not cleared.")
    if pairing.result:
        told = in_words(tournament, pairing, pairing.result.score)
        _note(tournament, round_, pairing, f"the organiser clears the result, which was “{told}”")
        pairing.result = None


def _note(tournament: Tournament, round_: Round, pairing: Pairing, text: str) -> None:
    tournament.note(f"Round {round_.number}, table {pairing.table}: {text}.")
