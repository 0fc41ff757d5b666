"""What the builder's actions share."""

from dataclasses import dataclass
from typing import Any, TypeVar

from moderati.abilities.base import Entry
from moderati.abilities.lists.formations import Formation, formation_of
from moderati.armoury.force import Force
from moderati.errors import StaleAskError
from moderati.games.arguments import argument
from moderati.games.drafts import ForceDraft, Table

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Edit:
    """One action on a draft whose tables are as `force_to_dict` writes them."""

    draft: ForceDraft
    force: Force  # as it was before the action
    entries: dict[str, Entry]  # its units, by their keys in the draft
    args: dict[str, Any]

    def given(self, name: str, kind: type[T]) -> T:
        return argument(self.args, name, kind)

    def optional(self, name: str, default: T) -> T:
        return argument(self.args, name, type(default), default)

    @property
    def key(self) -> str:
        key = self.given("unit", str)
        if key not in self.entries:
            raise StaleAskError("That unit is no longer in the force.")
        return key

    @property
    def unit(self) -> Table:
        return self.draft.units[self.key]

    @property
    def entry(self) -> Entry:
        return self.entries[self.key]

    @property
    def formation(self) -> Formation:
        """The one that the action names, or else the reinforcements."""
        key = self.optional("formation", "")
        for formation in (Formation(), *map(formation_of, self.force.units)):
            if formation.key == key:
                return formation
        raise StaleAskError("That maniple or Lance is no longer in the force.")

    def members(self, formation: Formation) -> dict[str, Entry]:
        return {key: entry for key, entry in self.entries.items() if formation_of(entry) == formation}


def drop(table: Table, *keys: str) -> None:
    for key in keys:
        table.pop(key, None)
