"""What an undo would let a player take unfair advantage of: secrets, dice and the other side's choices."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from moderati.engine.log import Entry, OpenStep
from moderati.engine.table import opponent
from moderati.games.game import Game, UndoPoint
from moderati.games.seats import Viewer

REVEAL = "reveal"  # the kind of an event that tells that a side's secrets are shown


class Seen(StrEnum):
    """What has happened since a mark, in words for the players."""

    SECRETS = "Secrets have been shown"
    SECRET_CHOICE = "A secret choice has been settled"
    RESULT = "The battle has been scored"
    DICE = "Dice have been rolled"
    CHOICE = "An opponent has made a choice"


def needs_consent(game: Game, viewer: Viewer, mark: UndoPoint) -> Seen | None:
    """Why the other side must allow this undo. None if it need not, or has no device of its own to be asked on."""
    if not any(game.has_device(seat.id) and seat.id not in viewer.seats for seat in game.opponents(viewer.seat)):
        return None
    if (seen := secrets_seen(game, viewer.seat, mark)) or game.mode.at_a_table:
        return seen  # at a table both players watch the dice and hear the choices
    if game.over:
        return Seen.RESULT
    battle = game.battle
    since = _answers([*battle.log[mark.entries :], *battle.open], viewer) - _answers(mark.open, viewer)
    if not since:
        return None
    return Seen.DICE if any(by == "dice" for by, _ in since) else Seen.CHOICE


def secrets_seen(game: Game, seat: str, mark: UndoPoint) -> Seen | None:
    """Whether a seat may have learnt a secret of the other side's since the mark."""
    battle, other = game.battle, opponent(game.seats[seat].side)
    since = battle.log[mark.entries :]
    if any(event.kind == REVEAL for entry in since for event in entry.events):
        return Seen.SECRETS
    paths = [change["path"] for entry in since for change in entry.patch]
    if not (
        any(each.sealed and _is_opened(game, each) for each in game.marks if each.version >= mark.version)
        or any(path[:2] == ["secrets", other] for path in paths)
        or any(battle.attempt(step).state.secrets[other] != battle.state.secrets[other] for step in battle.open)
    ):
        return None
    brought_a_card_into_play = any(path[0] == "effects" for path in paths)
    return Seen.SECRETS if brought_a_card_into_play else Seen.SECRET_CHOICE


def _is_opened(game: Game, sealed: UndoPoint) -> bool:
    """A sealed choice stays shut only while its step waits for the other side's."""
    before = {asked for step in sealed.open for asked in step.waiting.values()}
    now = {ask.fingerprint() for ask in game.battle.asks}
    return not now or not now < before


def _answers(steps: Iterable[Entry | OpenStep], viewer: Viewer) -> Counter[tuple[str, str]]:
    """The dice that these steps have rolled, and the choices that the other side has made in them."""
    return Counter(
        (answer.by, answer.fingerprint)
        for step in steps
        for answer in (step.answers.values() if isinstance(step, OpenStep) else step.answers)
        if answer.by == "dice" or (answer.by in ("person", "bot") and answer.side != viewer.side)
    )
