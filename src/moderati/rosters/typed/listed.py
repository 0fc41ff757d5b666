"""One unit of a typed list, while the lines about it are being read."""

from dataclasses import dataclass, field, replace

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.lists.fitting import is_for_a_weapon, suits
from moderati.armoury import catalogue, muster
from moderati.armoury.datasheets import TitanSheet
from moderati.rosters.roster import MAX_UNITS
from moderati.rosters.typed.arming import Group, Kit, arm_banner, arm_titans
from moderati.rosters.typed.lines import Line
from moderati.rosters.unit_draft import UnitDraft

_DEAREST_BANNER = 700


@dataclass(slots=True)
class Listed:
    draft: UnitDraft
    line: Line
    head: int  # the place in that line of the token that names it
    copies: int = 1  # "2x Warhound"
    size: int | None = None  # "3 Knights"
    points: int | None = None
    each: bool = False  # the points are for each copy
    itemised: bool = False  # its weapons have points of their own
    declared: bool = False  # it is called a Banner, so the Knights that follow are its own
    whole: bool = False  # its own line arms it, so Knights on the next line are another Banner
    doubtful: bool = False  # it may be a title or a remark; weapons or points will settle it
    plural: bool = False  # "Warhounds", with no number
    summary: bool = False  # named on a maniple's heading, perhaps to be listed again below
    shared: Group = field(default_factory=Group)
    groups: list[Group] = field(default_factory=list)
    open_group: Group | None = None
    lines: list[Line] = field(default_factory=list)  # all that are about it
    last_weapon: Line | None = None  # the line above, if it gave just one weapon

    @property
    def group(self) -> Group:
        """Whose weapons are being listed."""
        return self.open_group or self.shared

    @property
    def armed(self) -> bool:
        return self.shared.armed or any(group.armed for group in self.groups)

    @property
    def base_points(self) -> int:
        sheet = catalogue.datasheet(self.draft.chassis)
        return sheet.chassis.points if isinstance(sheet, TitanSheet) else sheet.leader_points + sheet.model_points

    def could_cost(self, points: int) -> bool:
        most = self.base_points * 1.5 + 100 if self.draft.is_titan else _DEAREST_BANNER
        return min(self.base_points, 150) * 0.6 <= points <= most * self.copies

    def awaits(self, points: int) -> bool:
        """Whether points on a line of their own are this unit's, rather than the whole list's."""
        priced = self.points is not None and not (self.draft.is_titan and self.points == self.base_points)
        if priced or not self.could_cost(points) or not 0 < self.copies <= MAX_UNITS:
            return False
        cost = sum(muster.list_points(unit.entry()) for unit in replace(self, points=points).drafts()[0])
        return not self.armed or abs(points - cost) <= cost / 5

    def drafts(self) -> tuple[list[UnitDraft], list[str]]:
        """A unit for each copy, armed and priced, and the guesses that were made."""
        kits, notes = self._titans() if self.draft.is_titan else self._banners()
        units = [self.draft.copy() for _ in kits]
        lines = tuple(dict.fromkeys(line.number for line in (self.line, *self.lines)))
        for index, (unit, own) in enumerate(zip(units, kits, strict=True)):
            unit.kits, unit.lines = own, lines
            notes += _imply_weapons(unit) if unit.is_titan else []
            if index:  # only one of several can be the leader
                unit.flags -= {"seniores", "battle_standard"}
                unit.trait, unit.rank = (), "lord-scion"
                unit.rules = [each for each in unit.rules if ARMY_RULES[each.ids[0]].category != "household"]
        self._price(units)
        return units, list(dict.fromkeys(notes))

    def _titans(self) -> tuple[list[list[Kit]], list[str]]:
        sheet = catalogue.titan_sheet(self.draft.chassis)
        weapons = sum(mention.count or 1 for mention in self.shared.mentions)
        mounts = sum(mount.count for mount in sheet.mounts)
        guesses = []
        if self.plural and self.copies == 1:
            if weapons > mounts and weapons % mounts == 0:
                self.copies = weapons // mounts
            elif not (self.points and self.could_cost(self.points)):
                guesses.append("it does not say how many there are, so one was taken")
        points = self.points and self.points - self.draft.upgrade_points
        kits, notes = arm_titans(sheet, self.shared.mentions, self.copies, points)
        return [[kit] for kit in kits], guesses + notes

    def _banners(self) -> tuple[list[list[Kit]], list[str]]:
        sheet = catalogue.banner_sheet(self.draft.chassis)
        standard = sheet.battle_standard_points if "battle_standard" in self.draft.flags else 0
        points = self.points and self.points - standard - self.draft.upgrade_points
        if points and self.size is None and not self.groups and sheet.min_models <= self.copies <= sheet.max_models:
            # "3x Questoris Banner" is one Banner of three if that is what its points buy.
            kits, notes = arm_banner(sheet, self.copies, self.shared, [], points)
            if not self.each and muster.banner(sheet.chassis.id, weapons=kits).points == points:
                return [kits], notes
        each = points and (points if self.each else points // self.copies)
        kits, notes = arm_banner(sheet, self.size, self.shared, self.groups, each)
        return [kits] * self.copies, notes

    def _price(self, units: list[UnitDraft]) -> None:
        if self.points is None or (self.itemised and self.points == self.base_points and self.draft.is_titan):
            return
        costs = [unit.entry().points for unit in units]
        if self.each or abs(self.points - costs[0]) < abs(self.points - sum(costs)):
            prices = [self.points] * len(units)
        else:
            share, left = divmod(self.points - sum(costs), len(units))
            prices = [cost + share + (index < left) for index, cost in enumerate(costs)]
        for unit, price in zip(units, prices, strict=True):
            unit.points = max(price, 0)


def _imply_weapons(unit: UnitDraft) -> list[str]:
    """A list may name the wargear in place of its weapon: a "vortex missile" is a warp missile with that payload."""
    sheet, notes = catalogue.titan_sheet(unit.chassis), []
    for rule in (ARMY_RULES[each.ids[0]] for each in unit.rules):
        titan = muster.titan(unit.chassis, unit.kits[0])
        if is_for_a_weapon(rule) and not any(suits(rule, weapon, titan) for weapon in titan.weapons):
            empty = [it.mount for it in sheet.mounts if sum(w.mount == it.mount for w in titan.weapons) < it.count]
            fitting = [weapon for mount in empty for weapon in sheet.options(mount) if suits(rule, weapon, titan)]
            if len(fitting) == 1:
                unit.kits = [[*unit.kits[0], fitting[0].id]]
                notes.append(f"{rule.name} was taken to come with the {fitting[0].name}")
    return notes
