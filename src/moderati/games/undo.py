"""Undo and redo. A player confirms before losing other taps, and the other side may have to allow it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from moderati.engine.codec import decode
from moderati.engine.patches import patched
from moderati.engine.state import State
from moderati.errors import IllegalAnswerError, StaleAskError
from moderati.games.arguments import argument
from moderati.games.errors import NotYoursError
from moderati.games.game import NOTE, Game, Undone, UndoPoint, UndoRequest, copy_of
from moderati.games.seats import Viewer
from moderati.games.undo_rules import Seen, needs_consent, secrets_seen

MOST_UNDONE = 20  # undos in a row that can be redone

_FOR_THE_LOG = {
    Seen.SECRETS: " Secrets had been shown.",
    Seen.SECRET_CHOICE: " A secret choice had been settled, and may have been seen.",
}


@dataclass(frozen=True, slots=True)
class Offer:
    """What undo would take back now."""

    mark: int
    label: str
    free: bool  # False: the opponent will be asked


def offer(game: Game, viewer: Viewer) -> Offer | None:
    """At a table, the last thing that anyone did; on screen, the last that this device did."""
    mark = _latest(game, viewer)
    return Offer(mark.version, mark.label, not needs_consent(game, viewer, mark)) if mark else None


def last_tap(game: Game, viewer: Viewer) -> UndoPoint | None:
    """What a page's Undo button means: this device's last tap, or at a table, failing that, anyone's."""
    return next((mark for mark in reversed(game.marks) if mark.seat in viewer.seats), None) or _latest(game, viewer)


def to_confirm(game: Game, viewer: Viewer) -> list[UndoPoint]:
    """All that would go with an undo that waits for this viewer's confirmation, oldest first."""
    version = game.record.undo_checks.get(viewer.seat)
    marks = [] if version is None else [mark for mark in game.marks if mark.version >= version]
    return marks if marks and marks[0].version == version else []


def undo(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """Go back to a `mark`, or to before the action whose id is `tap`; with neither, take back one action.

    `through` is the last mark that the player means to lose. If there are later ones, nothing is undone until they
    confirm. With `tap` it is that action alone.
    """
    mark = _chosen(game, viewer, args)
    if not _may_undo(game, viewer, mark):
        raise NotYoursError("You can only take back what you did yourself.")
    game.mode.check_undo(game, viewer, mark)
    game.record.undo_checks.pop(viewer.seat, None)
    latest = game.marks[-1].version
    if argument(args, "through", int, mark.version if "tap" in args else latest) < latest:
        game.record.undo_checks[viewer.seat] = mark.version
        return
    game.close_undo_request(viewer)
    if reason := needs_consent(game, viewer, mark):
        game.record.undo_request = UndoRequest(
            seat=viewer.seat, mark=mark.version, label=mark.label, reason=reason.value
        )
    else:
        _go_back(game, viewer.seat, mark, f"{game.seats[viewer.seat].name} takes back {mark.label}")


def cancel(game: Game, viewer: Viewer, _: dict[str, Any]) -> None:
    """Decline to confirm an undo."""
    game.record.undo_checks.pop(viewer.seat, None)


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
        _go_back(game, request.seat, _find(game, request.mark), f"{replier} lets {asker} take back {request.label}")
    else:
        game.announce(f"{replier} does not let {asker} take back {request.label}.", "undo")
    game.record.undo_request = None


def redo_offer(game: Game, viewer: Viewer) -> UndoPoint | None:
    """The first tap of those that redo would bring back."""
    undone = _redoable(game)
    return undone[-1].marks[0] if undone and _may_undo(game, viewer, undone[-1]) else None


def redo(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """Bring back what the last undo took, with the same dice. Naming its `mark` keeps two phones from redoing twice."""
    mark = redo_offer(game, viewer)
    if mark is None or argument(args, "mark", int, mark.version) != mark.version:
        raise StaleAskError("There is nothing to redo, or the game has moved on since the undo.")
    battle, undone, was_open = game.battle, game.record.undone.pop(), copy_of(game.battle.open)
    notes = [entry for entry in battle.log[mark.entries :] if entry.task == NOTE]
    newer_notes = notes[sum(entry.task == NOTE for entry in undone.log) :]
    battle.rewind(mark.entries)
    battle.state = decode(patched(battle.encoded(), [change for entry in undone.log for change in entry.patch]), State)
    # Copies, because the store takes an entry that it already has, in the same place, for an unchanged log.
    battle.log += map(replace, [*undone.log, *newer_notes])
    battle.open = copy_of(undone.open)
    game.marks += undone.marks
    if undone.settings is not None:
        _restore_settings(game, undone.settings)
    game.close_undo_request(viewer)
    game.mode.after_undo(game, was_open)
    _finish(game, f"{game.seats[viewer.seat].name} puts back {mark.label}{_and_later(undone)}.")


def _latest(game: Game, viewer: Viewer) -> UndoPoint | None:
    return next((mark for mark in reversed(game.marks) if _may_undo(game, viewer, mark)), None)


def _chosen(game: Game, viewer: Viewer, args: dict[str, Any]) -> UndoPoint:
    if "tap" in args:
        action_id = viewer.action_digest(argument(args, "tap", str))
        if mark := next((mark for mark in game.marks if mark.action_id == action_id), None):
            return mark
        raise StaleAskError("Nothing was undone: your last tap was refused, or is not one that Undo takes back.")
    if "mark" in args:
        return _find(game, argument(args, "mark", int))
    if mark := _latest(game, viewer):
        return mark
    raise IllegalAnswerError("There is nothing to undo.")


def _find(game: Game, version: int) -> UndoPoint:
    for mark in reversed(game.marks):
        if mark.version == version:
            return mark
    raise StaleAskError("That has already been undone.")


def _may_undo(game: Game, viewer: Viewer, done: UndoPoint | Undone) -> bool:
    return done.seat in viewer.seats or (game.mode.at_a_table and not viewer.watching)


def _redoable(game: Game) -> list[Undone]:
    return game.record.undone if game.record.undone_serial == game.battle.serial else []


def _go_back(game: Game, seat: str, mark: UndoPoint, told: str) -> None:
    battle, earlier = game.battle, _redoable(game)
    seen = secrets_seen(game, seat, mark) if game.opponents(seat) else None
    kept = sum(each.version < mark.version for each in game.marks)
    undone = Undone(
        seat=seat, marks=game.marks[kept:], log=battle.log[mark.entries :], open=copy_of(battle.open), settings=None
    )
    del game.marks[kept:]
    battle.rewind(mark.entries)
    battle.log += [entry for entry in undone.log if entry.task == NOTE]
    for step in mark.open:
        # Begun afresh, a step has a new serial: the dice still to come are new, and old answers are stale.
        battle.begin(step.task, list(step.answers.values()))
        for reopened in battle.open:
            if reopened.task == step.task:
                reopened.held = [*step.held]
    for entry in undone.log:
        if entry.task.name in game.mode.kept_by_undo:
            with suppress(IllegalAnswerError, StaleAskError):
                battle.edit(entry.task)
    if game.answered_by_standing():  # one that was set since would at once play it all again
        undone = replace(undone, settings=game.settings())
        _restore_settings(game, mark.settings)
    game.record.undone = [*earlier, undone][-MOST_UNDONE:]
    game.mode.after_undo(game, undone.open)
    _finish(game, f"{told}{_and_later(undone)}.{_FOR_THE_LOG[seen] if seen else ''}")


def _and_later(undone: Undone) -> str:
    return ", and all that came after" if len(undone.marks) > 1 else ""


def _restore_settings(game: Game, settings: dict[str, dict[str, Any]]) -> None:
    for seat in game.seats.values():
        seat.settings = dict(settings.get(seat.id, {}))


def _finish(game: Game, told: str) -> None:
    game.note(told, "undo")
    game.play_on()
    game.record.undone_serial = game.battle.serial
