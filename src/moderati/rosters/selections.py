"""The tree of forces and selections that BattleScribe saves as XML and New Recruit as JSON."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any
from xml.parsers import expat

from moderati.inputs.files import MAX_DEPTH, LimitError, too_deep
from moderati.rosters.normalise import label
from moderati.rosters.roster import MAX_POINTS, MAX_UNITS, RosterError, too_many_units

MAX_PARTS = 250_000
"""Elements or objects in one file. A roster of the full 20 MB has some 150,000."""

_POINTS = frozenset({"pts", "pt", "points", "point", "point(s)"})
_MOST_IN_FORCES = MAX_UNITS * 4  # a force's own selections are its units and its few settings
_UNIT_PROFILES = ("Unit", "Model")
_TITANS = ("Warhound Titan", "Reaver Titan", "Warlord Titan")  # counted early too, as they sit within maniples
_LISTS = {
    "costs": "cost",
    "categories": "category",
    "profiles": "profile",
    "selections": "selection",
    "forces": "force",
}
_NODES = ("roster", "force", "selection")


@dataclass(slots=True)
class Selection:
    """A roster, a force or a selection."""

    tag: str
    name: str
    custom_name: str
    entry: str  # the catalogue entry's id; for a roster, its game's
    type: str  # unit, model or upgrade; for a roster, its game's name; for a force, its catalogue's
    number: int
    cost: float | None = None  # in points, for all `number` of it and without its children; a roster's is its total
    category: str = ""
    has_unit_profile: bool = False
    children: list["Selection"] = field(default_factory=list)

    @property
    def points(self) -> int:
        """With its children's."""
        return round(sum(part.cost or 0 for part in self.walk()))

    def walk(self) -> Iterator["Selection"]:
        """Itself and all beneath it, in the file's order."""
        waiting = [self]
        while waiting:
            yield (part := waiting.pop())
            waiting += reversed(part.children)


def too_many_parts(place: str) -> LimitError:
    return LimitError(f"{place}: more than the limit of {MAX_PARTS:,} parts, which no list of {MAX_UNITS} units needs.")


def from_xml(text: str, place: str, lines_before: int = 0) -> Selection:
    """Read as a stream, so that a file past a limit is refused as soon as it passes it."""
    tree = _Tree(place)
    parser = expat.ParserCreate()
    owners: list[Selection | None] = []  # for each open element, the selection that it is
    parts = 0

    def start(tag: str, fields: dict[str, str]) -> None:
        nonlocal parts
        if (parts := parts + 1) > MAX_PARTS:
            raise too_many_parts(place)
        if (depth := len(owners)) >= MAX_DEPTH:
            raise too_deep(place)
        tag = tag.rpartition(":")[2]
        if not depth:
            tree.root_tag = tag
            owners.append(tree.add("roster", fields, None))
        else:
            # Each thing sits in a plural wrapper: <selection><costs><cost/></costs></selection>.
            owner = owners[-2] if depth > 1 else None
            owners.append(owner and tree.add(tag, fields, owner))

    def doctype(_name: str, system_id: str | None, _public_id: str | None, has_subset: int) -> None:
        if system_id or has_subset:
            raise LimitError(f"{place}: XML entities and document type definitions are not allowed; the limit is none.")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _tag: owners.pop()
    parser.StartDoctypeDeclHandler = doctype
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        if cause == expat.errors.XML_ERROR_UNDEFINED_ENTITY:
            cause = "XML entities are not allowed"
        raise RosterError(f"{place}, line {error.lineno + lines_before}: not valid XML ({cause}).") from None
    if tree.root_tag in ("catalogue", "gameSystem"):
        raise RosterError(f"{place}: this is a BattleScribe data file, not a list. Open your .ros or .rosz file.")
    if tree.root_tag != "roster" or tree.root is None:
        raise RosterError(f"{place}: this XML is not a roster: it starts with <{label(tree.root_tag)}>.")
    return tree.root


def from_json(roster: Any, place: str) -> Selection:
    tree = _Tree(place)

    def read(tag: str, fields: Any, owner: Selection | None) -> None:
        if not isinstance(fields, dict):
            where = f"in {owner.name!r}, " if owner else ""
            raise RosterError(f"{place}: {where}a {tag} must be an object, not {label(repr(fields), 40)}.")
        if not (node := tree.add(tag, fields, owner)):
            return
        for plural, singular in _LISTS.items():
            items = fields.get(plural) or []
            if isinstance(items, dict):  # as a converter from XML leaves it
                items = items.get(singular, items)
            for item in items if isinstance(items, list) else [items]:
                if singular != "profile" or (isinstance(item, dict) and item.get("typeName") in _UNIT_PROFILES):
                    read(singular, item, node)

    read("roster", roster, None)
    assert tree.root
    return tree.root


class _Tree:
    def __init__(self, place: str) -> None:
        self.place = place
        self.root: Selection | None = None
        self.root_tag = ""
        self.in_forces = 0

    def add(self, tag: str, fields: Mapping[str, Any], owner: Selection | None) -> Selection | None:
        """Take in one element. If it is a roster, force or selection, the result is its node."""
        if owner is None:
            self.root = self._node(tag, fields)
            return self.root
        if tag in _NODES:
            self.in_forces += owner.tag != "selection" or fields.get("name", "") in _TITANS
            if self.in_forces > _MOST_IN_FORCES:
                raise too_many_units(self.place)
            owner.children.append(node := self._node(tag, fields))
            return node
        if tag == "cost":
            value = self._number(fields.get("value", 0), owner.name, "cost")
            if str(fields.get("name", "")).strip().lower() in _POINTS:
                owner.cost = (owner.cost or 0) + value
        elif tag == "category" and str(fields.get("primary")).lower() == "true":
            owner.category = owner.category or label(str(fields.get("name", "")))
        elif tag == "profile" and fields.get("typeName", fields.get("profileTypeName")) in _UNIT_PROFILES:
            owner.has_unit_profile = True
        return None

    def _node(self, tag: str, fields: Mapping[str, Any]) -> Selection:
        name = label(str(fields.get("name") or ""))
        entry, kind = {
            "roster": ("gameSystemId", "gameSystemName"),
            "force": ("entryId", "catalogueName"),
        }.get(tag, ("entryId", "type"))
        number = self._number(fields.get("number", 1), name, "number")
        if number < 0 or number != int(number):
            raise RosterError(f"{self.place}: the number of {name!r} is {number:g}; it must be a whole number.")
        return Selection(
            tag=tag,
            name=name,
            custom_name=label(str(fields.get("customName") or "")),
            entry=str(fields.get(entry) or "").rpartition("::")[2].lower(),
            type=str(fields.get(kind) or "").lower(),
            number=int(number),
        )

    def _number(self, given: Any, owner: str, what: str) -> float:
        try:
            number = float(given)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if not abs(number) <= MAX_POINTS:
            shown = label(repr(given), 40)
            raise RosterError(f"{self.place}: the {what} of {owner!r} is {shown}, not a number up to {MAX_POINTS:,}.")
        return number
