"""The forces that the Odds forms load units from: this browser's, and the presets."""

from collections.abc import Iterable
from functools import cache
from urllib.parse import urlencode

from moderati.armoury.force import TitanEntry
from moderati.armoury.presets import PRESETS, preset
from moderati.errors import ModeratiError
from moderati.games.drafts import chosen_force
from moderati.games.storage.saved_items import SavedItems
from moderati.odds.forces import spelt_out, unit_label
from moderati.ui.odds.choices import Options
from moderati.ui.odds.fields import UNITS
from moderati.ui.odds.form import Form

_GONE = "That unit is no longer in a force of this browser's."


class Loader:
    def __init__(self, saved: SavedItems) -> None:
        self.saved = [(item.id, item.name) for item in saved.items()]
        self.presets = [(name, preset(name).name) for name in PRESETS]
        self._force = cache(lambda choice: chosen_force(saved, choice))

    def chosen(self, form: Form, unit: str) -> str:
        """The force whose units are offered: the one picked, else the first attacker's, else the latest saved."""
        known = [choice for choice, _ in (*self.saved, *self.presets)]
        return next((each for key in (unit, "attacker") if (each := form.forces.get(key, "")) in known), known[0])

    def units(self, choice: str, *, titans_only: bool = False) -> Options:
        """A value has the chassis too, in case the force is changed while the page is open."""
        return [
            (f"{choice}/{index}/{entry.chassis.id}", unit_label(entry))
            for index, entry in enumerate(self._force(choice).units)
            if isinstance(entry, TitanEntry) or not titans_only
        ]

    def loaded(self, form: Form, pairs: Iterable[tuple[str, str]]) -> str:
        """If the fields ask for units to be loaded, the query of an address that holds them in full."""
        wanted = {unit: value for name, value in pairs for unit in UNITS if value and name == f"{unit}_load"}
        for unit, value in wanted.items():
            choice, *rest = value.split("/")
            if choice not in dict(self.saved + self.presets) or value not in dict(self.units(choice)):
                raise ModeratiError(_GONE)
            form.forces[unit] = choice
            form.load(unit, spelt_out(self._force(choice), int(rest[0])))
        return f"{form.query()}&{urlencode([each for each in form.page_fields() if each[1]])}" if wanted else ""
