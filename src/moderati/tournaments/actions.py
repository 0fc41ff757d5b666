"""What the organiser's and the players' pages can do, by name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from moderati.errors import ModeratiError, StaleAskError, UnknownIdError
from moderati.games.arguments import argument
from moderati.games.errors import NotYoursError
from moderati.games.seats import digest, new_token
from moderati.tournaments import clock, entrants, lists, missions, results, rounds, table_games
from moderati.tournaments.entry_list import read_entries
from moderati.tournaments.forms import ListForm
from moderati.tournaments.manager import TournamentManager, check_key, check_organiser
from moderati.tournaments.missions import MissionChoice
from moderati.tournaments.model import MOST_VP, ArmyList, Entrant, Outcome, Pairing, Round, Score, Tournament

_CLOCK = {"start": clock.start, "pause": clock.pause, "reset": clock.reset}
_OUTCOMES: dict[str, Outcome | None] = {"": None, "first": "first", "second": "second", "draw": "draw"}


@dataclass(frozen=True, slots=True)
class Request:
    """One action's arguments, read against the tournament that it changes."""

    manager: TournamentManager
    tournament: Tournament
    browser: str
    args: dict[str, Any]

    def text(self, name: str) -> str:
        return argument(self.args, name, str, "")

    def number(self, name: str) -> int:
        return argument(self.args, name, int)

    def round(self) -> Round:
        return self.tournament.round(self.number("round"))

    def current_round(self) -> Round:
        if (round_ := self.round()) is not self.tournament.current:
            raise StaleAskError(f"Round {round_.number} is not the one being played.")
        return round_

    def entrant(self, name: str = "player") -> Entrant:
        return self.tournament.entrant(self.number(name))

    def pairing(self, round_: Round) -> Pairing:
        """By its `players`, so that a page which is behind cannot reach another pair who now have that table."""
        players = argument(self.args, "players", tuple[int, ...])
        for pairing in round_.tables:
            if pairing.players == players:
                return pairing
        raise StaleAskError("That pairing has changed.")

    def own_entrant(self) -> Entrant:
        return own_entrant(self.tournament, self.browser)

    def score(self, round_: Round) -> Score:
        """`first`, `second` and `outcome`, as they were typed. With a winner named, VP that are left out are 0."""
        typed, outcome = [self.text(name).strip() for name in ("first", "second")], self.text("outcome")
        if outcome not in _OUTCOMES:
            raise UnknownIdError("outcome", outcome, _OUTCOMES)
        if not outcome and not (all(typed) and missions.is_won_on_vp(round_)):
            raise ModeratiError("Give both players' VP." if missions.is_won_on_vp(round_) else "Say who won.")
        for vp in filter(None, typed):
            if not (vp.isdecimal() and len(vp) <= len(str(MOST_VP))):
                raise ModeratiError(f"VP are whole numbers from 0 to {MOST_VP}, not {vp[:20]!r}.")
        return Score.of(int(typed[0] or 0), int(typed[1] or 0), _OUTCOMES[outcome])


def own_entrant(tournament: Tournament, browser: str) -> Entrant:
    if entrant := tournament.entrant_at(browser):
        return entrant
    raise NotYoursError("This phone is no player's in this tournament.")


def check_not_begun(manager: TournamentManager, round_: Round) -> None:
    if manager.has_begun(round_):
        raise StaleAskError(f"Round {round_.number} has begun: its clock has started, or a table has played.")


def _pair(request: Request) -> None:
    """Naming the `round` stops two organisers from pairing two."""
    if request.round().pairings:
        raise StaleAskError("That round has just been paired.")
    rounds.pair_next(request.tournament)


def _unpair(request: Request) -> None:
    check_not_begun(request.manager, round_ := request.current_round())
    rounds.unpair(request.tournament, round_)


def _pair_again(request: Request) -> None:
    _unpair(request)
    rounds.pair_next(request.tournament)


def _match(request: Request) -> None:
    """An `opponent` of 0 is a bye."""
    opponent = request.entrant("opponent") if request.number("opponent") else None
    tables = (round_ := request.current_round()).tables
    rounds.match(request.tournament, round_, request.entrant(), opponent)
    for broken in tables:
        if broken not in round_.pairings and (progress := request.manager.progress(broken)) and progress.round:
            raise ModeratiError(
                f"The battle at table {broken.table} has begun. To break it up, first remove that table."
            )


def _unseat(request: Request) -> None:
    rounds.unseat(request.tournament, request.current_round(), request.entrant())


def _swap_sides(request: Request) -> None:
    rounds.swap_sides(request.tournament, round_ := request.current_round(), request.pairing(round_))


def _move_table(request: Request) -> None:
    round_ = request.current_round()
    rounds.move_table(request.tournament, round_, request.pairing(round_), request.number("table"))


def _clock(request: Request) -> None:
    """`add` is minutes; without it, `do` is start, pause or reset."""
    if "add" in request.args:
        clock.add_minutes(request.tournament, request.current_round(), request.number("add"))
    elif (name := request.text("do")) in _CLOCK:
        _CLOCK[name](request.tournament, request.current_round())
    else:
        raise UnknownIdError("change to the clock", name, _CLOCK)


def _result(request: Request) -> None:
    results.record(request.tournament, round_ := request.round(), request.pairing(round_), request.score(round_))


def _clear_result(request: Request) -> None:
    results.clear(request.tournament, round_ := request.round(), request.pairing(round_))


def _enter(request: Request) -> None:
    if not (entries := read_entries(request.text("text"))):
        raise ModeratiError("Type or paste the players' names, one to a line.")
    entrants.enter(request.tournament, entries)


def _rename(request: Request) -> None:
    old = (entrant := request.entrant()).name
    entrants.rename(request.tournament, entrant, request.text("name"), request.text("club"))
    if entrant.name != old:
        request.tournament.note(f"{old} is now called {entrant.name}.")


def _drop(request: Request) -> None:
    entrants.set_dropped(request.tournament, request.entrant(), argument(request.args, "dropped", bool))


def _remove(request: Request) -> None:
    entrants.remove(request.tournament, request.entrant())


def _admit(request: Request) -> None:
    agree = argument(request.args, "agree", bool)
    entrant = entrants.settle_request(request.tournament, request.text("number"), agree)
    if agree:
        table_games.move_seats(request.manager.games, request.tournament, entrant)


def _new_link(request: Request) -> None:
    request.tournament.organiser_key, request.tournament.organisers = new_token(), {request.browser}
    request.tournament.note("The organiser's link is replaced, and every other organiser is signed out.")


def _report(request: Request) -> None:
    round_, player = request.round(), request.own_entrant()
    pairing, score = request.pairing(round_), request.score(round_)
    if player.id not in pairing.players:
        raise NotYoursError("That is another table's result.")
    progress = request.manager.progress(pairing)
    played = progress.score if progress else None
    if played not in (None, score):
        raise StaleAskError("That is not the result that your game has now. Look again, or correct it in the game.")
    results.report(request.tournament, round_, pairing, player, score, from_game=played is not None)


def _sign_up(request: Request) -> None:
    entrants.sign_up(request.tournament, request.browser, request.text("name"), request.text("club"))


def _claim(request: Request) -> None:
    entrants.claim(request.tournament, request.browser, request.entrant())


def _drop_out(request: Request) -> None:
    entrants.set_dropped(request.tournament, request.own_entrant(), True)


def _withdraw_request(request: Request) -> None:
    request.tournament.requests.pop(request.browser, None)


def _not_me(request: Request) -> None:
    """For a player who picked the wrong name."""
    entrant = request.own_entrant()
    if any(pairing.game for _, pairing in request.tournament.pairings_of(entrant.id)):
        raise NotYoursError("This phone has a seat in that player's game. Ask the organiser to let their own phone in.")
    entrant.browser = ""


Action = Callable[[Request], None]

ORGANISERS: Mapping[str, Action] = {
    "pair": _pair,
    "unpair": _unpair,
    "pair-again": _pair_again,
    "match": _match,
    "unseat": _unseat,
    "swap-sides": _swap_sides,
    "move-table": _move_table,
    "clock": _clock,
    "result": _result,
    "clear-result": _clear_result,
    "enter": _enter,
    "rename": _rename,
    "drop": _drop,
    "remove": _remove,
    "admit": _admit,
    "new-link": _new_link,
}
PLAYERS: Mapping[str, Action] = {
    "sign-up": _sign_up,
    "claim": _claim,
    "report": _report,
    "drop-out": _drop_out,
    "withdraw-request": _withdraw_request,
    "not-me": _not_me,
}


def action_digest(sender: str, action_id: object) -> str:
    """What is kept of an action's id. The same id from someone else is another action."""
    return "" if action_id in (None, "") else digest(f"{sender}/{action_id}")


def act(manager: TournamentManager, tournament_id: str, browser: str, name: str, args: dict[str, Any]) -> None:
    """Do a named action. If this browser has used its `action_id`, nothing changes."""
    actions = {**ORGANISERS, **PLAYERS}
    if name not in actions:
        raise UnknownIdError("action", name, actions)

    def change(tournament: Tournament) -> None:
        if name in ORGANISERS:
            check_organiser(tournament, browser)
        actions[name](Request(manager, tournament, browser, args))

    manager.once(tournament_id, action_digest(browser, args.get("action_id")), change)


def add_organiser(tournament: Tournament, key: str, browser: str) -> None:
    check_key(tournament, key)
    if browser not in tournament.organisers:
        tournament.organisers.add(browser)
        tournament.note("Another browser opens the organiser's link.")


def choose_mission(manager: TournamentManager, tournament: Tournament, number: int, choice: MissionChoice) -> None:
    check_not_begun(manager, round_ := tournament.round(number))
    missions.set_mission(tournament, round_, choice)
    rounds.share_out_roles(tournament, round_, round_.tables)
    tournament.note(f"The mission of round {number} is now {round_.code}.")


def list_holder(tournament: Tournament, browser: str, player: int) -> Entrant:
    """A player's lists are for that player and the organiser alone."""
    own = tournament.entrant_at(browser)
    if own is None or own.id != player:
        check_organiser(tournament, browser)
    return tournament.entrant(player)


def hand_in(
    manager: TournamentManager, tournament_id: str, browser: str, player: int, form: ListForm, army: ArmyList
) -> bool:
    """False if the list has warnings that must be seen first."""
    with manager.changing(tournament_id) as tournament:
        entrant, allowance = list_holder(tournament, browser, player), form.allowance
        if entrant.lists.get(allowance) == army:
            return True
        rights = {"by_organiser": browser in tournament.organisers, "overrule": form.overrule}
        lists.check(tournament, entrant, allowance, army, **rights)
        if form.needs_a_look(army):
            return False
        lists.hand_in(tournament, entrant, allowance, army, **rights)
        table_games.update_force(manager.games, tournament, entrant, allowance)
    return True
