"""The units of a position: what they are, where they stand, and how they died."""

from collections.abc import Sequence
from dataclasses import replace

from moderati.armoury import catalogue
from moderati.armoury.force import BannerEntry, Force, Knight, TitanEntry
from moderati.armoury.profiles import TitanChassis
from moderati.armoury.traits import RANKS
from moderati.engine.state import State
from moderati.engine.table import SIDES, Side
from moderati.engine.units import DESTROYED, FIELDED, Banner, Loss, Titan, Unit
from moderati.errors import UnknownIdError
from moderati.inputs.ids import plain_id
from moderati.scenarios.initial_state import short_name
from moderati.scenarios.positions.fields import Field

MOST_UNITS = 500
MOST_KNIGHTS = 30
MOST_POINTS = 100_000
LAST_ROUND = 99

_TITAN_ONLY = ("seniores", "compromised", "shutdown")
_UNIT_KEYS = ("id", "side", "chassis", "points", "at", "facing", "destroyed", "lance", "knights", *_TITAN_ONLY)
_KNIGHT_KEYS = ("at", "facing", "rank", "destroyed")
_LOSS_KEYS = ("round", "by", "melee", "targeted")


class Units:
    """A file's units. It names them as it likes, and the state knows them as b1, b2... and g1, g2..."""

    def __init__(self, listed: Field) -> None:
        if not isinstance(listed.value, list):
            raise listed.error("give a list of the units, in [ ].")
        self._fields: dict[Side, list[Field]] = {side: [] for side in SIDES}
        self._ids: dict[str, str] = {}
        for each in listed.each(MOST_UNITS, "units"):
            field = each.table(_UNIT_KEYS)
            side, name = field["side"].side(), field["id"].text()
            if name in self._ids:
                raise field["id"].error(f"two units have the id {name!r}.")
            self._fields[side].append(field)
            self._ids[name] = f"{side[0]}{len(self._fields[side])}"
        self._knights: dict[str, list[Field]] = {}

    def force(self, side: Side, kind: Field) -> Force:
        """A side's force. Where the file does not say, it is a Household if it has a Seneschal."""
        entries = tuple(map(self._entry, self._fields[side]))
        ranks = [knight.rank for entry in entries if isinstance(entry, BannerEntry) for knight in entry.knights]
        usual = "household" if "seneschal" in ranks else "legio"
        return Force(name=side, kind=kind.one_of("force", ("legio", "household")) if kind else usual, units=entries)

    def _entry(self, field: Field) -> TitanEntry | BannerEntry:
        chassis = catalogue.chassis(field["chassis"].one_of("chassis", catalogue.CHASSIS_IDS))
        points = field["points"].whole(0, MOST_POINTS)
        if isinstance(chassis, TitanChassis):
            if field["knights"].value:
                raise field["knights"].error(f"a {chassis.name} is a Titan, and has no Knights.")
            return TitanEntry(chassis=chassis, weapons=(), points=points, seniores=field["seniores"].flag())
        models = [each.table(_KNIGHT_KEYS) for each in field["knights"].each(MOST_KNIGHTS, "Knights")]
        if not models:
            raise field["knights"].error('a Banner needs a list of its Knights, such as [{"at": [31, 43]}].')
        self._knights[field.path] = models
        for key in _TITAN_ONLY:
            if field[key].flag():
                field[key].warn("this is for Titans, and is ignored for a Banner.")
        knights = tuple(Knight(weapons=(), rank=m["rank"].one_of("rank", RANKS) if m["rank"] else "") for m in models)
        lance = plain_id(field["lance"].text()) if field["lance"] else ""
        return BannerEntry(chassis=chassis, knights=knights, points=points, lance=lance)

    def find(self, state: State, reference: Field) -> Unit:
        """The unit that a value names, in any letter case."""
        name = reference.text()
        alike = [name] if name in self._ids else [each for each in self._ids if each.casefold() == name.casefold()]
        if len(alike) != 1:
            raise UnknownIdError("unit", name, self._ids, reference.place)
        return state.units[self._ids[alike[0]]]

    def find_model(self, state: State, reference: Field) -> str:
        """The model that a value names: "g1.2" is a Banner's second Knight, and "g1" any that is left of it."""
        name, _, number = reference.text().rpartition(".")
        if name and number.isdecimal() and reference.text() not in self._ids:
            unit = self.find(state, replace(reference, value=name))
            if f"{unit.id}.{number}" not in unit.models:
                raise reference.error(f"{unit.name} has no Knight {number}.")
            return f"{unit.id}.{number}"
        unit = self.find(state, reference)
        return (unit.standing or tuple(unit.losses)[-1:])[0]

    def restore(self, state: State) -> None:
        """Put the units where the file has them, and as it has them."""
        for field in (field for side in SIDES for field in self._fields[side]):
            unit = self.find(state, field["id"])
            unit.name = f"{short_name(unit)} {field['id'].text()}"
            self._stand(state, unit, field, self._knights[field.path] if isinstance(unit, Banner) else [field])
            unit.status = FIELDED if unit.standing else DESTROYED
            if isinstance(unit, Titan) and field["compromised"].flag():
                unit.structure_lost["body"] = unit.structure_left("body")
            if isinstance(unit, Titan) and field["shutdown"].flag() and unit.fielded:
                unit.order = "shutdown"

    def _stand(self, state: State, unit: Unit, field: Field, models: Sequence[Field]) -> None:
        table, losses = state.table, {}
        # A Banner marked as destroyed has lost whichever Knights are not marked so themselves.
        whole = self._loss(state, field["destroyed"]) if isinstance(unit, Banner) else None
        for model, given in zip(unit.models, models, strict=True):
            if loss := self._loss(state, given["destroyed"]) or whole:
                losses[model] = loss
            if given["at"] or not loss:
                facing = given["facing"].bearing() if given["facing"] else 90 if unit.side == "blue" else 270
                table.poses[model] = (*given["at"].point(table.width, table.depth), facing)
        unit.losses = dict(sorted(losses.items(), key=lambda item: item[1].round))

    def _loss(self, state: State, destroyed: Field) -> Loss | None:
        if not isinstance(destroyed.value, dict) and not destroyed.flag():
            return None
        how = (destroyed if isinstance(destroyed.value, dict) else replace(destroyed, value={})).table(_LOSS_KEYS)
        fell = how["round"].whole(1, LAST_ROUND) if how["round"] else state.round
        if not how["round"]:
            destroyed.warn(f"no round is given, so it is taken to be the last, round {state.round}.")
        elif fell > state.round:
            how["round"].warn(f"this is after the battle's last round, {state.round}.")
        by = self.find(state, how["by"]).id if how["by"] else ""
        return Loss(round=fell, by=by, melee=how["melee"].flag(), targeted=how["targeted"].flag())
