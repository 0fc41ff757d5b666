"""What a browser keeps for next time: forces, house rules, and the events that it organises."""

import json
import time
from dataclasses import dataclass
from typing import Any

from moderati.errors import ModeratiError
from moderati.games.errors import TooManyError
from moderati.games.storage.database import Database

MOST_OF_A_KIND = 100  # for one browser
MOST_ITEMS = 10_000  # for all


class NotOnShelfError(ModeratiError):
    """Nothing of this browser's has that id."""


@dataclass(frozen=True, slots=True)
class Item:
    id: str
    name: str
    body: Any


class SavedItems:
    def __init__(self, database: Database, browser: str, kind: str) -> None:
        self._database = database
        self._owner = browser, kind
        self.kind = kind

    def items(self) -> list[Item]:
        query = "SELECT id, name, body FROM shelf WHERE browser = ? AND kind = ? ORDER BY updated DESC"
        rows = self._database.read(query, *self._owner)
        return [Item(item_id, name, self._database.parse(body)) for item_id, name, body in rows]

    def get(self, item_id: str) -> Item:
        query = "SELECT name, body FROM shelf WHERE browser = ? AND kind = ? AND id = ?"
        for name, body in self._database.read(query, *self._owner, item_id):
            return Item(item_id, name, self._database.parse(body))
        raise NotOnShelfError(f"This browser has no such saved {self.kind}.")

    def put(self, item_id: str, name: str, body: Any) -> None:
        with self._database.writing() as connection:
            row = (*self._owner, item_id, name, json.dumps(body), time.time())
            connection.execute("INSERT OR REPLACE INTO shelf VALUES (?, ?, ?, ?, ?, ?)", row)
            query = "SELECT count(*), total(browser = ? AND kind = ?) FROM shelf"
            everyone, own = connection.execute(query, self._owner).fetchone()
            if own > MOST_OF_A_KIND or everyone > MOST_ITEMS:
                raise TooManyError(
                    f"The limit is {MOST_OF_A_KIND} for a browser and {MOST_ITEMS:,} in all. Delete one first."
                )

    def remove(self, item_id: str) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM shelf WHERE browser = ? AND kind = ? AND id = ?", (*self._owner, item_id))
