"""Who sits where, and what a device may see and do."""

import re
import secrets
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from moderati.engine.table import Side

MOST_LETTERS = 40  # in a player's name

# Python calls these unprintable: the joiners of Persian and of emoji, the tags of flags, and emoji newer than itself.
_PART_OF_A_NAME = re.compile("[\u200c\u200d\U000e0020-\U000e007f\U0001f000-\U0001faff]")


def new_token() -> str:
    return secrets.token_urlsafe(18)


def digest(token: str) -> str:
    """What is kept in place of a token, so that a copy of the database opens no seat."""
    return sha256(token.encode(errors="replace")).hexdigest()[:32]


def tidy_name(typed: str, most: int = MOST_LETTERS) -> str:
    letters = (each if each.isprintable() or _PART_OF_A_NAME.match(each) else " " for each in typed[:400])
    return " ".join("".join(letters).split())[:most].strip(" \u200c\u200d")


@dataclass(slots=True, kw_only=True)
class Seat:
    id: str  # as the battle knows it: blue, green, blue-2...
    side: Side
    player: str = ""
    bot: str = ""
    cardboard: bool = False  # its player has no phone, and borrows the opponent's for secrets
    invitation: str = ""  # the code of its join link, until that is used
    left: bool = False  # that link was made when its player left the game
    ousted: str = ""  # the digest of the browser that last lost it to a rejoin request
    ousted_by: str = ""  # who let that other phone in
    agrees_to_export: bool = False
    settings: dict[str, Any] = field(default_factory=dict)  # JSON values that only this seat sees

    @property
    def colour(self) -> str:
        return self.id.replace("-", " ").title()

    @property
    def name(self) -> str:
        return f"{self.player} ({self.colour})" if self.player else self.colour


@dataclass(slots=True, kw_only=True)
class Key:
    """What one token opens. A shared phone has several seats, and shows the secrets of one at a time."""

    seats: list[str]
    shown: str = ""  # the seat whose secrets are on the screen; empty while both sides may look
    browser: str = ""  # the digest of the browser that holds it, which lists the game as its own


@dataclass(frozen=True, slots=True, kw_only=True)
class RejoinRequest:
    """A phone that asks for a seat back."""

    number: str  # shown on that phone and to whoever approves, so that they can be compared
    seat: str
    token: str  # a digest
    browser: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Viewer:
    """Whoever a page, a view or an action is for. With no seats, a spectator."""

    seats: tuple[str, ...] = ()  # it acts for all of these
    seat: str = ""  # the one that it speaks as
    side: Side | None = None  # the side of that seat
    sees: Side | None = None  # whose secrets it may be shown: never use `side` for that
    key: str = ""  # the digest of its token

    def action_digest(self, action_id: object) -> str:
        """What is kept of an action's id. The same id from another device is another action."""
        return digest(f"{self.key}/{action_id}")

    @property
    def watching(self) -> bool:
        return not self.seats


SPECTATOR = Viewer()
