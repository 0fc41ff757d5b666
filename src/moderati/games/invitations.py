"""Accepting an invitation, with or without a force of one's own."""

from collections.abc import Sequence
from dataclasses import dataclass

from moderati.armoury.force import Force
from moderati.errors import IllegalAnswerError
from moderati.games import joining, new_game
from moderati.games.drafts import ForceDraft, chosen_force, keep_draft, titanicus_force
from moderati.games.game import Game
from moderati.games.seats import digest, tidy_name
from moderati.games.storage.manager import GameManager
from moderati.rosters import Roster, read_roster


@dataclass(slots=True, kw_only=True)
class JoinForm:
    """The join form as it was sent, and what to say if it is shown again."""

    player: str = ""
    force: str = ""  # a preset's name or a saved force's id
    pasted: str = ""
    upload: tuple[bytes, str] | None = None  # the content of a list, and its name
    has_file: bool = False  # that list is a file, and not the pasted text
    doubts: Sequence[str] = ()  # warnings about the list
    typed: Roster | None = None  # that list, if it was typed, to show beside how it was read
    doubted: str = ""  # the digest of that list, which is taken as it is if it comes again
    tried: str = ""  # the digest of the pasted text that was last read, and is still in the form
    error: str = ""

    @property
    def list_name(self) -> str:
        """For a list that has no name of its own."""
        name = tidy_name(self.player)
        return f"{name}'s list" if name else "A typed list"


def is_spent(game: Game, code: str) -> bool:
    return all(seat.invitation != code for seat in game.seats.values())


def accept(manager: GameManager, game: Game, code: str, form: JoinForm, *, token: str, browser: str) -> bool:
    """Take the seat, from within `reading`. False if the player must first see its list's warnings or reading."""
    side, seen = joining.invited(game, code).side, form.doubted
    force = _brought_force(manager, code, form, browser)
    if (form.doubts or form.typed) and form.doubted != seen:  # once seated, it is too late to mend the list
        return False
    with manager.changing(game.id):
        joining.join(game, code, token, browser, form.player)
        if force:
            new_game.bring_force(game, side, force)
    return True


def _brought_force(manager: GameManager, code: str, form: JoinForm, browser: str) -> Force | None:
    """A list is also saved among the browser's forces, and the form is told of its warnings."""
    saved, list_id = manager.saved_items(browser, "force"), manager.new_id(browser, code)
    pasted = digest(" ".join(form.pasted.split()))
    # The drop-down was changed after the pasted list had been read and remarked on, so it is what the player means.
    chosen_since = form.tried == pasted and not form.has_file and form.force != list_id and (form.force or form.doubted)
    if form.upload is None or chosen_since:
        return chosen_force(saved, form.force) if form.force else None
    if form.force not in ("", list_id):
        raise IllegalAnswerError("You chose a force and also gave a list. Clear the one that you do not want.")
    form.tried = "" if form.has_file else pasted
    roster = read_roster(*form.upload)
    force, draft = titanicus_force(roster), ForceDraft.of_roster(roster)
    keep_draft(saved, list_id, draft)
    form.force, form.doubts, form.doubted = list_id, [*draft.notes, *force.warnings], digest(repr(draft.units))
    form.typed = roster if draft.typed else None
    return force
