"""The table game of a pairing. It is made when a player first opens it, and its seats go to the players' phones."""

from contextlib import suppress
from typing import NamedTuple

from moderati.armoury.force import Force
from moderati.engine.table import SIDES, Side
from moderati.errors import StaleAskError
from moderati.games import joining
from moderati.games.errors import NoSuchGameError
from moderati.games.game import Game
from moderati.games.new_game import GameOptions, bring_force, may_bring_force, new_game, title_of
from moderati.games.seats import digest, new_token
from moderati.games.storage.manager import GameManager
from moderati.tournaments import lists
from moderati.tournaments.missions import allowance_of, points_of
from moderati.tournaments.model import MOST_VP, Allowance, Entrant, Outcome, Pairing, Round, Score, Tournament

_OUTCOMES: dict[Side | None, Outcome] = {"blue": "first", "green": "second", None: "draw"}


class Progress(NamedTuple):
    """How a game stands. None of it is secret."""

    round: int  # 0 in the set-up
    rounds: int
    score: Score | None  # once it is over
    watch: str  # the spectators' link


def progress_of(game: Game) -> Progress:
    state = game.battle.state
    first, second = (min(max(state.vp(side), 0), MOST_VP) for side in SIDES)
    score = Score(first, second, _OUTCOMES[state.verdict.winner]) if state.verdict else None
    return Progress(state.round, state.rounds, score, game.watch_address)


def open_game(games: GameManager, tournament: Tournament, round_: Round, player: Entrant) -> str:
    """The id of the player's game in this round, in which their phone now has its seat."""
    pairing = round_.pairing_of(player.id)
    if pairing is None or not pairing.table:
        raise StaleAskError(f"You have no table in round {round_.number}.")
    if not (pairing.game and games.store.has(pairing.game)):
        if pairing.score:
            raise StaleAskError("That table has its result already.")
        pairing.game = games.new_id(tournament.id, str(tournament.version), repr(pairing.players))
        games.add(pairing.game, lambda: _new_game(tournament, round_, pairing))
    _seat(games, pairing, player)
    return pairing.game


def _new_game(tournament: Tournament, round_: Round, pairing: Pairing) -> Game:
    players = {side: tournament.entrants[each] for side, each in zip(SIDES, pairing.players, strict=True)}
    forces = {side: force for side, each in players.items() if (force := _force(tournament, round_, each, side))}
    options = GameOptions(
        mode="table",
        briefing=round_.briefing,
        forces=forces,
        rating=min(points_of(tournament, round_).values()),
        players={side: each.name for side, each in players.items()},
        house_rules=round_.house_rules,
    )
    game = new_game(pairing.game, options)
    game.record.title = f"Round {round_.number}: {title_of(round_.briefing)}"
    # No browser has this digest. With an organiser, a game outlives its players, and no opponent lets a phone in.
    game.record.tournament, game.record.host = tournament.id, digest(tournament.id)
    phones = {side: each.browser for side, each in players.items() if each.browser}
    for side, browser in phones.items():
        joining.give_key(game, list(SIDES) if len(phones) == 1 else [side], new_token(), browser)
    for side, each in players.items():
        game.seats[side].cardboard = side not in phones
        if side not in forces:
            game.note(f"{each.name} has handed in no list, so a preset stands in for it.")
    return game


def _force(tournament: Tournament, round_: Round, player: Entrant, side: Side) -> Force | None:
    army = lists.list_for(tournament, player, allowance_of(round_, side))
    if army is None:
        return None
    force = lists.force_in(army)
    return force if player.browser else force.without_stratagems()  # with no phone, their seat is on the opponent's


def _seat(games: GameManager, pairing: Pairing, player: Entrant) -> None:
    side = SIDES[pairing.players.index(player.id)]
    with games.reading(pairing.game) as game:
        if any(side in key.seats and key.browser == player.browser for key in game.record.keys.values()):
            return
        with games.changing(game.id):
            held = next((key.seats for key in game.record.keys.values() if side in key.seats), [])
            seats = [side, *(each for each in held if each != side and game.seats[each].cardboard)]
            for seat in seats:
                joining.invite(game, seat)
                game.seats[seat].cardboard = seat != side
            joining.give_key(game, seats, new_token(), player.browser)
            game.note(f"{game.seats[side].name} takes the seat on their own phone.")


def move_seats(games: GameManager, tournament: Tournament, player: Entrant) -> None:
    """After a change of phone, so that the old one opens none of their games."""
    for _, pairing in tournament.pairings_of(player.id):
        with suppress(NoSuchGameError):
            _seat(games, pairing, player)


def update_force(games: GameManager, tournament: Tournament, player: Entrant, allowance: Allowance) -> None:
    """After a list is handed in: a game that is still being set up takes it."""
    round_ = tournament.current
    pairing = round_.pairing_of(player.id) if round_ else None
    if not (round_ and pairing and pairing.game):
        return
    side = SIDES[pairing.players.index(player.id)]
    if lists.list_for(tournament, player, allowance_of(round_, side)) != player.lists[allowance]:
        return
    with suppress(NoSuchGameError), games.reading(pairing.game) as game:
        if may_bring_force(game) and (force := _force(tournament, round_, player, side)):
            with games.changing(game.id):
                bring_force(game, side, force)


def stratagems_bought(games: GameManager, pairing: Pairing, player: Entrant) -> list[str]:
    """What a player alone was told of their Stratagems in a game. It is for the organiser too."""
    with suppress(NoSuchGameError), games.reading(pairing.game) as game:
        side = SIDES[pairing.players.index(player.id)]
        return [each.text for each in game.battle.events(side) if each.kind == "stratagem" and each.audience]
    return []


def release(games: GameManager, game_id: str) -> None:
    """A game that has lost its pairing is deleted, or left to its players if the battle has begun."""
    with suppress(NoSuchGameError), games.reading(game_id) as game:
        if not game.battle.state.round:
            games.delete(game_id)
            return
        with games.changing(game_id):
            game.record.tournament = game.record.host = ""
            game.announce("This game is no longer part of the tournament.")
