"""Taking things back: freely at a table, and on screen until a die or a secret has shown."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from moderati.engine.log import Entry, OpenStep
from moderati.errors import IllegalAnswerError, StaleAskError
from moderati.games.arguments import argument
from moderati.games.errors import NotYoursError
from moderati.games.game import NOTE, Game, UndoPoint, UndoRequest
from moderati.games.seats import Viewer


@dataclass(frozen=True, slots=True)
class Offer:
    """What undo would take back now."""

    mark: int
    label: str
    free: bool  # False: the opponent will be asked


def offer(game: Game, viewer: Viewer) -> Offer | None:
    """At a table, the last thing that anyone did; on screen, the last that this device did."""
    mark = next((mark for mark in reversed(game.marks) if _may_undo(game, viewer, mark)), None)
    return Offer(mark.version, mark.label, _is_free(game, viewer, mark)) if mark else None


def undo(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`mark`: how far back to go; left out, one action. Naming it keeps two phones from undoing twice."""
    latest = offer(game, viewer)
    if latest is None and "mark" not in args:
        raise IllegalAnswerError("There is nothing to undo.")
    mark = _find(game, argument(args, "mark", int, latest.mark if latest else 0))
    if not _may_undo(game, viewer, mark):
        raise NotYoursError("You can only take back what you did yourself.")
    if _is_free(game, viewer, mark):
        _go_back(game, mark, f"{game.seats[viewer.seat].name} takes back {mark.label}")
    else:
        game.record.undo_request = UndoRequest(seat=viewer.seat, mark=mark.version, label=mark.label)


def may_reply(game: Game, viewer: Viewer) -> bool:
    request = game.record.undo_request
    return request is not None and any(seat.id in viewer.seats for seat in game.opponents(request.seat))


def reply(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`agree`: the opponent's word on the request. Whoever made it may withdraw it with false."""
    request, agree = game.record.undo_request, argument(args, "agree", bool)
    if request is None or argument(args, "mark", int, request.mark) != request.mark:
        raise StaleAskError("That request is no longer open.")
    asker, replier = game.seats[request.seat].name, game.seats[viewer.seat].name
    if not may_reply(game, viewer):
        if agree or request.seat not in viewer.seats:
            raise NotYoursError("Only the opponent can agree to an undo.")
    elif agree:
        _go_back(game, _find(game, request.mark), f"{replier} lets {asker} take back {request.label}")
    else:
        game.note(f"{replier} does not let {asker} take back {request.label}.", "undo")
        game.record.notices.append(f"{replier} said no to the undo.")
    game.record.undo_request = None


def _find(game: Game, version: int) -> UndoPoint:
    for mark in reversed(game.marks):
        if mark.version == version:
            return mark
    raise StaleAskError("That has already been undone.")


def _may_undo(game: Game, viewer: Viewer, mark: UndoPoint) -> bool:
    return mark.seat in viewer.seats or (game.mode.at_a_table and not viewer.watching)


def _is_free(game: Game, viewer: Viewer, mark: UndoPoint) -> bool:
    if game.mode.at_a_table or all(seat.id in viewer.seats for seat in game.opponents(viewer.seat)):
        return True  # a bot always agrees
    battle = game.battle
    since = battle.log[mark.entries :]
    if any(each.sealed and _is_opened(game, each) for each in game.marks if each.version >= mark.version):
        return False
    if any(change["path"][0] in ("secrets", "effects", "verdict") for entry in since for change in entry.patch):
        return False
    if any(battle.attempt(step).state.secrets != battle.state.secrets for step in battle.open):
        return False
    return not _shown([*since, *battle.open], viewer) - _shown(mark.open, viewer)


def _is_opened(game: Game, sealed: UndoPoint) -> bool:
    """A sealed choice stays shut only while its step waits for the other side's."""
    before = {asked for step in sealed.open for asked in step.waiting.values()}
    now = {ask.fingerprint() for ask in game.battle.asks}
    return not now or not now < before


def _shown(steps: Iterable[Entry | OpenStep], viewer: Viewer) -> Counter[str]:
    """The dice that these steps have rolled, and the choices that the other side has made in them."""
    return Counter(
        answer.fingerprint
        for step in steps
        for answer in (step.answers.values() if isinstance(step, OpenStep) else step.answers)
        if answer.by == "dice" or (answer.by in ("person", "bot") and answer.side != viewer.side)
    )


def _go_back(game: Game, mark: UndoPoint, told: str) -> None:
    battle = game.battle
    notes = [entry for entry in battle.log[mark.entries :] if entry.task == NOTE]
    later = 0
    while game.marks and game.marks[-1].version >= mark.version:
        later += game.marks.pop().version > mark.version
    battle.rewind(mark.entries)
    battle.log += notes
    for step in mark.open:
        # Begun afresh, a step has a new serial: the dice still to come are new, and old answers are stale.
        battle.begin(step.task, list(step.answers.values()))
        for reopened in battle.open:
            if reopened.task == step.task:
                reopened.held = [*step.held]
    game.record.undo_request = None
    game.note(f"{told}, and all that came after." if later else f"{told}.", "undo")
