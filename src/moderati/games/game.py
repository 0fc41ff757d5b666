"""A battle with people at it: seats, what each may see, and the marks that undo goes back to."""

from dataclasses import dataclass, field, replace
from typing import Any

from moderati.bots.registry import built_in_bot
from moderati.engine.asks import Ask, Decision
from moderati.engine.battle import Battle
from moderati.engine.codec import encode
from moderati.engine.events import Event
from moderati.engine.log import Entry, OpenStep
from moderati.engine.rolls import keyed_number
from moderati.engine.state import Task
from moderati.engine.view import Player, View
from moderati.games.mode import UNANSWERED, Mode, mode_named
from moderati.games.seats import Key, RejoinRequest, Seat, Viewer

NOTE = Task("note")  # the task of a log entry that is about the players, not the battle


@dataclass(frozen=True, slots=True, kw_only=True)
class UndoPoint:
    """The battle just before something that a player did."""

    version: int  # of the game at the time, which names the mark
    seat: str
    label: str  # fit for anyone to read
    entries: int
    open: list[OpenStep]
    sealed: bool = False  # it was a secret choice
    action_id: str = ""  # of the tap that made it, as a digest
    settings: dict[str, dict[str, Any]] = field(default_factory=dict)  # by seat, for the seats that had any


@dataclass(frozen=True, slots=True, kw_only=True)
class UndoRequest:
    seat: str
    mark: int
    label: str
    reason: str = ""  # why the other side must allow it


@dataclass(frozen=True, slots=True, kw_only=True)
class Undone:
    """What one undo removed, kept for redo."""

    seat: str  # who undid it
    marks: list[UndoPoint]
    log: list[Entry]  # from the first of those marks on
    open: list[OpenStep]
    settings: dict[str, dict[str, Any]] | None  # if the undo changed them


@dataclass(slots=True, kw_only=True)
class GameRecord:
    """All that is kept of a game apart from its battle and its marks. It is secret: show only parts of it."""

    id: str
    mode: str
    title: str
    seats: dict[str, Seat]
    keys: dict[str, Key] = field(default_factory=dict)  # by the digest of a token
    version: int = 0  # rises with every action
    code: str = ""  # the mission's, with no hands in it
    chosen_seed: bool = False  # whoever chose it can foresee the dice
    house_rules: str = ""  # the text of their file
    own_deck: bool = False
    watch_key: str = ""  # in the spectators' link
    host: str = ""  # the digest of the organiser's browser
    tournament: str = ""  # the id of the tournament that paired it, which also settles the roles and optional rules
    knocks: list[RejoinRequest] = field(default_factory=list)  # the rejoin requests that wait
    refusals: dict[str, str] = field(default_factory=dict)  # why a rejoin request failed, by the browser that made it
    undo_request: UndoRequest | None = None
    undo_checks: dict[str, int] = field(default_factory=dict)  # by seat: the mark of an undo that it must confirm
    undone: list[Undone] = field(default_factory=list)  # the latest last
    undone_serial: int = 0  # the battle's, after the last undo or redo; once that moves on, nothing can be redone
    notices: list[str] = field(default_factory=list)  # from the last action, for everyone
    extras: dict[str, Any] = field(default_factory=dict)  # a mode's own JSON values, which undo leaves alone


def bots_for(seats: dict[str, Seat], seed: int) -> dict[str, Player]:
    """A bot's own seed is derived one way, so it cannot work out the dice."""
    return {
        seat.id: built_in_bot(seat.bot, keyed_number(seed, f"seat/{seat.id}") % 2**32)
        for seat in seats.values()
        if seat.bot
    }


def copy_of(steps: list[OpenStep]) -> list[OpenStep]:
    return [replace(step, answers=dict(step.answers), waiting=dict(step.waiting), held=[*step.held]) for step in steps]


class Game:
    def __init__(self, record: GameRecord, battle: Battle, marks: list[UndoPoint] | None = None) -> None:
        self.record = record
        self.battle = battle
        self.marks = marks or []
        self.mode: Mode = mode_named(record.mode)
        self.action_id = ""  # of the action in progress, as a digest
        self.memo: dict[Any, Any] = {}  # for what is slow to work out; emptied by every action

    @property
    def id(self) -> str:
        return self.record.id

    @property
    def version(self) -> int:
        return self.record.version

    @property
    def seats(self) -> dict[str, Seat]:
        return self.record.seats

    @property
    def over(self) -> bool:
        return self.battle.over

    @property
    def watch_address(self) -> str:
        """The spectators' link, which is all that they need."""
        return f"/games/{self.id}/watch/{self.record.watch_key}"

    # Who sees what

    def viewer(self, key_digest: str) -> Viewer | None:
        key = self.record.keys.get(key_digest)
        if key is None:
            return None
        seat = self.seats[key.shown or key.seats[0]]
        one_side = all(self.seats[each].side == seat.side for each in key.seats)
        sees = seat.side if key.shown or one_side else None
        return Viewer(seats=tuple(key.seats), seat=seat.id, side=seat.side, sees=sees, key=key_digest)

    def is_shared(self, viewer: Viewer) -> bool:
        """Whether both sides use this device."""
        return len({self.seats[seat].side for seat in viewer.seats}) > 1

    def opponents(self, seat: str) -> list[Seat]:
        """The people on the other side."""
        return [other for other in self.seats.values() if other.side != self.seats[seat].side and not other.bot]

    def has_device(self, seat: str) -> bool:
        return not self.seats[seat].cardboard and any(seat in key.seats for key in self.record.keys.values())

    def settings(self) -> dict[str, dict[str, Any]]:
        """A copy of the settings of each seat that has any."""
        return {seat.id: dict(seat.settings) for seat in self.seats.values() if seat.settings}

    def answered_by_standing(self) -> list[Ask[Any]]:
        """The open asks that a standing answer would settle."""
        return [ask for ask in self.battle.asks if self.mode.standing_answer(self, ask) is not UNANSWERED]

    def short_name(self, seat_id: str) -> str:
        """Its player's name, with the seat's number if that name has several seats."""
        seat = self.seats[seat_id]
        namesakes = sum(other.player == seat.player for other in self.seats.values())
        if not seat.player or namesakes == 1:
            return seat.player or seat.colour
        return f"{seat.player} {seat.id.rpartition('-')[2]}"

    def view(self, viewer: Viewer) -> View:
        return self.battle.view(viewer.sees)

    def events(self, viewer: Viewer, last: int | None = None) -> list[Event]:
        """What a viewer has been told, oldest first. With `last`, the cost does not grow with the game."""
        battle = self.battle
        if last is None:
            return battle.events(viewer.sees)
        told: list[Event] = []
        batches = [battle.attempt(step).events for step in battle.open]
        entries = reversed(battle.log)
        while len(told) < last and (batches or (entry := next(entries, None))):
            batch = batches.pop() if batches else entry.events  # type: ignore[union-attr]
            told += [event for event in reversed(batch) if battle.over or event.shown_to(viewer.sees)]
        return told[:last][::-1]

    def may_answer(self, viewer: Viewer, ask: Ask[Any]) -> bool:
        if ask.secret:
            return ask.seat in viewer.seats and ask.side == viewer.sees
        return not viewer.watching and self.mode.may_answer(self, viewer, ask)

    def asks(self, viewer: Viewer) -> list[Ask[Any]]:
        """The open asks that a viewer may answer, its own first."""
        asks = [ask for ask in self.battle.asks if self.may_answer(viewer, ask)]
        return sorted(asks, key=lambda ask: bool(ask.seat) and ask.seat not in viewer.seats)

    def waiting_for(self) -> list[Seat]:
        """The seats that have something to answer, which is never a secret."""
        asked = {ask.seat for ask in self.battle.asks}
        return [seat for seat in self.seats.values() if seat.id in asked]

    def hand_over_to(self, viewer: Viewer) -> list[Seat]:
        """On a shared phone, the seats that have a secret to answer once they hold it."""
        asked = {ask.seat for ask in self.battle.asks if ask.secret and ask.side != viewer.sees}
        return [self.seats[seat] for seat in viewer.seats if seat in asked]

    # Changing it, from within an action

    def mark(self, viewer: Viewer, label: str, *, sealed: bool = False) -> None:
        """Call this before changing the battle, and the action can be undone. Anyone may read the label."""
        self.close_undo_request(viewer)
        self.record.undone = []
        self.record.undo_checks.pop(viewer.seat, None)
        point = UndoPoint(
            version=self.version,
            seat=viewer.seat,
            label=label,
            entries=len(self.battle.log),
            open=copy_of(self.battle.open),
            sealed=sealed,
            action_id=self.action_id,
            settings=self.settings(),
        )
        self.marks.append(point)

    def note(self, text: str, kind: str = "players") -> None:
        """Write a line in the log for everyone. Undo never removes it."""
        state = self.battle.state
        event = Event(state.round, state.phase, text, kind)
        self.battle.log.append(Entry(serial=0, task=NOTE, events=(event,), scheduled=False))

    def announce(self, text: str, kind: str = "players") -> None:
        """A note that every page also shows until the next action."""
        self.note(text, kind)
        self.record.notices.append(text)

    def close_undo_request(self, by: Viewer) -> None:
        """Acting on the battle ends a request to undo. Whoever made it is told, unless they did so themselves."""
        request, self.record.undo_request = self.record.undo_request, None
        if request and request.seat not in by.seats:
            actor, asker = self.seats[by.seat].name, self.seats[request.seat].name
            self.announce(f"{actor} played on, so {asker} has not taken back {request.label}.", "undo")

    def play_on(self) -> None:
        """Run the rules, the bots and the standing answers until a person is needed."""
        while True:
            self.battle.run()
            self.record.notices += self.battle.notices
            self.battle.notices = []
            if not (self._answer_unasked() or self.mode.move_on(self)):
                break
        self.mode.after_play(self)

    def _answer_unasked(self) -> bool:
        for ask in self.battle.asks:
            answer = self._only_answer(ask) if ask.secret else UNANSWERED
            if answer is UNANSWERED:
                answer = self.mode.standing_answer(self, ask)
            if answer is not UNANSWERED:
                self.battle.answer(ask.id, answer)
                return True
        return False

    def _only_answer(self, ask: Ask[Any]) -> Any:
        if not (isinstance(ask, Decision) and ask.seat):
            return UNANSWERED
        cardboard = self.seats[ask.seat].cardboard
        if cardboard and ask.topic == "stratagems":
            return []  # that player holds real cards
        # A secret ask with one answer is put only so that the opponent cannot tell, and here no opponent is looking.
        if (cardboard or all(seat.cardboard for seat in self.opponents(ask.seat))) and ask.is_forced():
            return encode(ask.candidates()[0])
        return UNANSWERED
