"""What the organiser of a Clash can do."""

from moderati.errors import UnknownIdError
from moderati.games import joining
from moderati.games.errors import NoSuchGameError, NotYoursError
from moderati.games.game import Game
from moderati.games.seats import Viewer
from moderati.games.storage.manager import GameManager
from moderati.games.storage.saved_items import Item
from moderati.scenarios.clash.detachments import is_clash


class Organiser:
    """A browser, and the Clashes that it has set up. Games are passed in from within `manager.reading`."""

    def __init__(self, manager: GameManager, browser: str) -> None:
        self._manager, self._browser = manager, browser
        self._saved = manager.saved_items(browser, "clash")

    def clashes(self) -> list[Item]:
        return [item for item in self._saved.items() if self._manager.store.has(item.id)]

    def host(self, game: Game, *, playing: bool) -> Game:
        """Take charge of a new game. An organiser who does not play invites someone to every seat."""
        game.record.host = self._browser
        if not playing:
            for seat in _people(game):
                joining.invite(game, seat)
        self._saved.put(game.id, game.record.title, {})  # so that it can be found with no seat
        return game

    def hosts(self, game: Game) -> bool:
        return game.record.host == self._browser

    def check_desk(self, game: Game, viewer: Viewer | None) -> None:
        """The desk is open to a Clash's organiser and to its players."""
        if not (is_clash(game.battle.state) and (viewer or self.hosts(game))):
            raise NoSuchGameError

    def free_seat(self, game: Game, seat: str) -> None:
        """For a player who has gone home, or lost their phone."""
        if not self.hosts(game):
            raise NotYoursError("Only the organiser can free another player's seat.")
        if seat not in _people(game):
            raise UnknownIdError("seat", seat, _people(game))
        if not game.seats[seat].invitation:
            with self._manager.changing(game.id):
                joining.invite(game, seat)
                game.note(f"The organiser frees the seat of {game.seats[seat].name} for another phone.")

    def delete(self, game: Game) -> None:
        """For everyone."""
        if not self.hosts(game):
            raise NotYoursError("Only the organiser can delete a Clash.")
        self._manager.delete(game.id)
        self._saved.remove(game.id)


def _people(game: Game) -> list[str]:
    return [seat.id for seat in game.seats.values() if not seat.bot]
