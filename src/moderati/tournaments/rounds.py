"""Pairing a round, and the organiser's changes to it."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import count

from moderati.errors import ModeratiError, StaleAskError
from moderati.rules.log_text import counted, listed
from moderati.tournaments import swiss
from moderati.tournaments.missions import has_roles
from moderati.tournaments.model import Entrant, Pairing, Round, Tournament
from moderati.tournaments.standings import standings

MOST_TABLE_NUMBER = 999


def pair_next(tournament: Tournament, luck: random.Random | None = None) -> Round:
    """Players who are level on every tie-break are ordered by `luck`."""
    round_, luck = tournament.next_round, luck or random.Random()
    if round_ is None:
        raise StaleAskError(f"The last of its {counted(len(tournament.rounds), 'round')} is paired already.")
    for earlier in tournament.paired:
        if waiting := [str(each.table) for each in earlier.unfinished]:
            where = f"table {waiting[0]}" if len(waiting) == 1 else f"tables {listed(waiting)}"
            raise StaleAskError(f"Round {earlier.number} has no result yet for {where}.")
    if len(tournament.playing) < 2:
        raise ModeratiError("A round needs at least two players.")
    by_club = tournament.settings.clubs_apart and round_.number == 1
    rows = sorted(standings(tournament), key=lambda row: (row.place, luck.random()))
    ranked = [
        swiss.Player(row.entrant.id, row.record, row.opponents, row.byes, row.entrant.club.casefold() * by_club)
        for row in rows
        if not row.entrant.dropped
    ]
    tables, bye = swiss.pair(ranked)
    round_.pairings = [Pairing(first=a.id, second=b.id, table=number) for number, (a, b) in enumerate(tables, 1)]
    round_.pairings += [Pairing(first=bye.id)] if bye else []
    share_out_roles(tournament, round_, round_.tables)
    tournament.note(f"Round {round_.number} is paired.")
    return round_


def share_out_roles(tournament: Tournament, round_: Round, tables: list[Pairing]) -> None:
    """In a mission with roles, whoever has attacked less, and defended more, attacks. Green is the attacker."""
    attacks = Counter[int | None]()
    for earlier in filter(has_roles, tournament.rounds[: round_.number - 1] if has_roles(round_) else ()):
        attacks.update(each.second for each in earlier.tables)
        attacks.subtract(each.first for each in earlier.tables)
    for pairing in tables:
        if attacks[pairing.first] < attacks[pairing.second]:
            pairing.second, pairing.first = pairing.players


def unpair(tournament: Tournament, round_: Round) -> None:
    round_.pairings = []
    tournament.note(f"The pairings of round {round_.number} are taken back.")


def unseated(tournament: Tournament, round_: Round) -> list[Entrant]:
    """Late entries, and anyone else who is playing but has neither a table nor a bye."""
    seated = {player for each in round_.pairings for player in each.players}
    return [each for each in tournament.playing if each.id not in seated]


def rematches(tournament: Tournament, round_: Round) -> set[int]:
    """The tables whose players have met before."""
    met = {frozenset(each.players) for earlier in tournament.rounds[: round_.number - 1] for each in earlier.tables}
    return {each.table for each in round_.tables if frozenset(each.players) in met}


def match(tournament: Tournament, round_: Round, player: Entrant, opponent: Entrant | None) -> None:
    """Seat two players together, or give one a bye. Those who lose their opponent play each other, or have a bye."""
    wanted = [each.id for each in (player, opponent) if each]
    if opponent is player:
        raise ModeratiError("Choose two different players.")
    for each in filter(None, (player, opponent)):
        if each.dropped:
            raise ModeratiError(f"{each.name} has dropped. Bring them back first.")
    broken = [each for each in round_.pairings if set(each.players) & set(wanted)]
    if any(set(each.players) == set(wanted) for each in broken):
        return
    for pairing in broken:
        _check_no_result(pairing)
    left = [each for p in broken for each in p.players if each not in wanted and not tournament.entrants[each].dropped]
    waiting = [p for p in round_.pairings if not (p.table or p in broken or tournament.entrants[p.first].dropped)]
    if len(left) == 1 and waiting:
        broken.append(waiting[0])
        left.append(waiting[0].first)
    round_.pairings = [each for each in round_.pairings if each not in broken]
    numbers = _free_tables(round_, [each.table for each in broken])
    made = [
        Pairing(first=players[0], second=players[1], table=next(numbers)) if players[1:] else Pairing(first=players[0])
        for players in (wanted, left)
        if players
    ]
    share_out_roles(tournament, round_, [each for each in made if each.table])
    round_.pairings += made
    told = [" plays ".join(tournament.names(each)) + ("" if each.table else " has a bye") for each in made]
    tournament.note(f"Round {round_.number} is changed: {', and '.join(told)}.")


def _free_tables(round_: Round, preferred: list[int]) -> Iterator[int]:
    taken = {each.table for each in round_.tables} | {*preferred}
    yield from sorted(filter(None, preferred))
    yield from (number for number in count(1) if number not in taken)


def unseat(tournament: Tournament, round_: Round, player: Entrant) -> None:
    """Remove a player's table or bye, so that no one scores for it."""
    if pairing := round_.pairing_of(player.id):
        _check_no_result(pairing)
        round_.pairings.remove(pairing)
        if not round_.pairings:
            raise ModeratiError("That is the round's last pairing. Take back the round instead.")
        tournament.note(f"Round {round_.number} is changed: no pairing for {listed(tournament.names(pairing))}.")


def swap_sides(tournament: Tournament, round_: Round, pairing: Pairing) -> None:
    _check_no_result(pairing)
    pairing.second, pairing.first = pairing.players
    pairing.game, pairing.result = "", None
    tournament.note(f"Round {round_.number} is changed: {listed(tournament.names(pairing))} swap sides.")


def move_table(tournament: Tournament, round_: Round, pairing: Pairing, number: int) -> None:
    """Any players who are at that table take this one."""
    if not 1 <= number <= MOST_TABLE_NUMBER:
        raise ModeratiError(f"Tables are numbered from 1 to {MOST_TABLE_NUMBER}.")
    for other in round_.tables:
        if other.table == number:
            other.table = pairing.table
    pairing.table = number
    tournament.note(f"Round {round_.number} is changed: {listed(tournament.names(pairing))} move to table {number}.")


def _check_no_result(pairing: Pairing) -> None:
    if pairing.score:
        raise ModeratiError(f"Table {pairing.table} has a result. Clear that first.")
