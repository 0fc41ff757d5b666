"""The house rules form: what was typed, what its buttons do, and the rules that it makes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from moderati.errors import ModeratiError, UnknownIdError
from moderati.games.seats import tidy_name
from moderati.inputs.fields import Field
from moderati.scenarios.briefing import MAPS, MOST_ROUNDS
from moderati.scenarios.house_rules import NO_HOUSE_RULES, HouseRules, parse_house_rules
from moderati.scenarios.house_rules.links import from_link
from moderati.scenarios.house_rules.reader import USUAL_LENGTHS
from moderati.scenarios.house_rules.settings import name_of, setting
from moderati.scenarios.house_rules.tables import BANNED, RESULT_TABLES, our_tables, range_of, rows_of
from moderati.scenarios.house_rules.writer import to_toml
from moderati.scenarios.missions.index import MISSIONS
from moderati.ui.house_rules.map_form import MapForm
from moderati.ui.house_rules.table_form import TableForm

MAP_IDS = (*MAPS, *MISSIONS)
_TABLES = (*RESULT_TABLES, "fall")


@dataclass(slots=True)
class Figure:
    group: str  # "figures", "stratagem_costs" or "rounds"
    key: str
    label: str
    usual: int
    limits: tuple[int, int]
    note: str = ""
    typed: str = ""
    error: str = ""

    @property
    def name(self) -> str:
        return f"{self.group}.{self.key}"

    def check(self) -> int:
        """Left empty, or wrong, it is ours."""
        try:
            return Field(self.typed, self.label).count(*self.limits, usual=self.usual)
        except ModeratiError as error:
            self.error = str(error)
            return self.usual


def _figures(typed: Mapping[str, str]) -> list[Figure]:
    return [replace(figure, typed=typed.get(figure.name, "")) for figure in _blank_figures()]


def _blank_figures() -> Iterator[Figure]:
    for key, usual in our_tables().figures.items():
        yield Figure("figures", key, setting(key).label, usual, range_of(key), setting(key).note)
    for key, usual in our_tables().stratagem_costs.items():
        yield Figure("stratagem_costs", key, name_of(key), usual, (1, BANNED))
    for key, usual in USUAL_LENGTHS.items():
        yield Figure("rounds", key, name_of(key), usual, (1, MOST_ROUNDS))


@dataclass(slots=True)
class RulesForm:
    """It shows one map at a time. `rules` holds the other maps and the profiles, and all that has passed `check`."""

    rules: HouseRules
    name: str
    map: MapForm
    tables: dict[str, TableForm]
    figures: list[Figure]
    switches: dict[str, bool]

    @classmethod
    def of(cls, rules: HouseRules, map_id: str = "") -> Self:
        tables = rules.tables
        groups = {"figures": tables.figures, "stratagem_costs": tables.stratagem_costs}
        groups["rounds"] = USUAL_LENGTHS | rules.lengths
        form = cls(
            rules,
            rules.name,
            MapForm.of(_known_map(map_id or next(iter(rules.maps), "line-of-battle")), rules),
            {name: TableForm.of(name, rows_of(tables, name)) for name in _TABLES},
            _figures({f"{group}.{key}": str(each[key]) for group, each in groups.items() for key in each}),
            our_tables().switches | tables.switches,
        )
        form.check()
        return form

    @classmethod
    def read(cls, fields: Iterable[tuple[str, str]]) -> Self:
        """The form as it was posted, after doing what its button asked."""
        typed: dict[str, list[str]] = {}
        for name, value in fields:
            typed.setdefault(name, []).append(value)
        first = {name: values[0] for name, values in typed.items()}
        form = cls(
            from_link(first.get("rest", "")),
            first.get("name", ""),
            MapForm.read(_known_map(first.get("shown", "")), typed),
            {name: TableForm.read(name, typed) for name in _TABLES},
            _figures(first),
            {key: f"switches.{key}" in typed for key in our_tables().switches},
        )
        form._edit(*first.get("do", "").split()[:3])
        form.check()
        # Another map is shown only once this one is right, so that nothing typed is lost.
        if (chosen := first.get("map", form.map.id)) != form.map.id and not form.map.errors:
            form.map = MapForm.of(_known_map(chosen), form.rules)
            form.map.check()
        return form

    @property
    def errors(self) -> list[str]:
        """Each with the part of the form that it is in."""
        found = [f"{name_of(self.map.id)}. {error}" for error in self.map.errors]
        found += [f"{name_of(name)}. {error}" for name, table in self.tables.items() for error in table.errors]
        return found + [figure.error for figure in self.figures if figure.error]

    def _edit(self, verb: str = "", part: str = "", place: str = "") -> None:
        number = int(place) if place.isdecimal() and len(place) < 3 else 0
        if verb == "reset-map":
            self.map = MapForm.of(self.map.id, NO_HOUSE_RULES)
        elif part not in self.tables:
            self.map.edit(verb, part, number)
        elif verb == "reset-table":
            self.tables[part] = TableForm.of(part, rows_of(our_tables(), part))
        else:
            self.tables[part].edit(verb, number)

    def check(self) -> None:
        """Note every error, and bring `rules` up to date with the parts that have none."""
        groups: dict[str, Any] = {}
        for figure in self.figures:
            groups.setdefault(figure.group, {})[figure.key] = figure.check()
        lengths = groups.pop("rounds")
        groups |= {name: value for name, table in self.tables.items() if (value := table.check())}
        plan = self.map.check()
        made = replace(
            self.rules,
            name=tidy_name(self.name),
            maps=self.rules.maps | ({} if plan is None else {self.map.id: plan}),
            lengths=lengths,
            tables=replace(self.rules.tables, switches=self.switches, **groups),
        )
        # Reading it back drops whatever is the same as ours.
        self.rules = parse_house_rules(to_toml(parse_house_rules(to_toml(made))))


def _known_map(map_id: str) -> str:
    if map_id not in MAP_IDS:
        raise UnknownIdError("map", map_id, MAP_IDS)
    return map_id
