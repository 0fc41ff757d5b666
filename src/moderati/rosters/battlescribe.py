"""Turn a saved roster's selections into a force. An entry is known by its id first, then by its name."""

import re
from functools import cache

from moderati.abilities.army_rules import ARMY_RULES
from moderati.armoury import catalogue
from moderati.armoury.datasheets import BannerSheet
from moderati.armoury.muster import MAX_KNIGHTS
from moderati.rosters.data_files import data
from moderati.rosters.draft import ForceDraft
from moderati.rosters.normalise import Words, unmarked, words
from moderati.rosters.roster import MAX_UNITS, RosterError, too_many_units
from moderati.rosters.selections import Selection
from moderati.rosters.unit_draft import Named, UnitDraft
from moderati.rosters.vocabulary import Term, rule_term, terms, weapon_phrases

GAME_SYSTEM = "975a-00f4-df37-b565"

_MOST_OF_ONE = 12  # copies of one weapon on one model
# Old rosters carry damage trackers, and every roster has folders and settings. None of them is a rule.
_TRACKERS = frozenset(map(words, ("Body", "Head", "Legs", "Void Shields", "Plasma Reactor", "Battle Level")))
_FOLDERS = frozenset(map(words, ("Titan Legion", "Knight House", "Baronial Court", "Warrior Elite", "Squadron")))
_MODEL_WORDS = frozenset(words("scion lord stalker"))


def is_titanicus(roster: Selection) -> bool:
    if roster.entry or roster.type:
        return roster.entry == GAME_SYSTEM or "titanicus" in roster.type
    return any(part.entry in _ids("chassis") or part.name.endswith((" Titan", " Banner")) for part in roster.walk())


def read_force(roster: Selection, place: str) -> ForceDraft:
    force = ForceDraft(place, name=roster.name, total=None if roster.cost is None else round(roster.cost))
    if sum(part.number for part in roster.walk() if part.entry in _ids("chassis")) > MAX_UNITS:
        raise too_many_units(place)
    reader = _Reader(force)
    for part in roster.children:
        reader.read(part, UnitDraft("", legio=_legio_of(roster)))
    return force


class _Reader:
    def __init__(self, force: ForceDraft) -> None:
        self.force = force
        self.lances = 0
        self.squadrons = 0

    def read(self, part: Selection, setting: UnitDraft) -> None:
        """Read anything outside a unit. `setting` has the Legio, formation and rank that units here get."""
        if part.tag == "selection" and (not part.number or _is_tracker(part)):
            return
        if part.tag == "selection" and (chassis := _chassis(part)):
            self._unit(part, chassis, setting)
            return
        setting = setting.copy()
        setting.legio = _legio_of(part) or setting.legio
        name = words(part.name)
        if part.tag == "force":
            self._force(part, setting)
        elif (term := _term(part)) and term.kind == "maniple":
            setting.maniple = self.force.new_maniple(term.value)
        elif name in _FOLDERS or (term and term.kind == "rank"):
            self._folder(part, setting)
        elif term and term.kind == "force-rule":  # what is beneath Engines of War is a class, not a Titan
            self.force.take(term, None)
            return
        elif term and term.kind == "stratagem":
            self.force.named += [term.ids] * min(part.number, _MOST_OF_ONE)
        elif not (term and self.force.take(term, None)) and not self._unknown(part):
            return
        first = len(self.force.units)
        for child in part.children:
            self.read(child, setting)
        self._name_after_folder(part, first)

    def _force(self, part: Selection, setting: UnitDraft) -> None:
        if "lance" in words(part.name):
            self.lances += 1
            taken = {unit.lance for unit in self.force.units}
            setting.lance = part.custom_name if part.custom_name not in ("", *taken) else f"Lance {self.lances}"

    def _folder(self, part: Selection, setting: UnitDraft) -> None:
        if (term := _term(part)) and term.value in ("seneschal", "high-scion"):
            setting.rank = term.value
        elif words(part.name) == ("squadron",):
            self.squadrons += 1
            setting.squadron = f"Squadron {self.squadrons}"

    def _name_after_folder(self, part: Selection, first: int) -> None:
        """A name given to a Baronial Court or the like is its one Banner's."""
        if words(part.name) in _FOLDERS and len(inside := self.force.units[first:]) == 1:
            inside[0].name = inside[0].name or part.custom_name

    def _unknown(self, part: Selection) -> bool:
        """Keep what the armoury lacks as a reminder. True if there may be units within it."""
        self.force.reminders.append(_shown(part))
        if any(_chassis(inner) for inner in part.walk()):
            return True
        if part.points:
            self.force.warnings.append(
                f"{part.name!r} ({part.points:,} points) is not a unit in the armoury, so it is left out of the force."
            )
        return not part.points

    def _unit(self, part: Selection, chassis: Term, setting: UnitDraft) -> None:
        unit = setting.copy()
        unit.chassis, unit.name = chassis.chassis, part.custom_name
        if any(inner.cost is not None for inner in part.walk()):
            unit.points = round(part.points / part.number)
        if chassis.kind == "legend":
            unit.make_legend(chassis.value)
        if unit.is_titan:
            unit.kits = self._kits(part, unit, part.number, part.number)[:1]
        else:
            self._knights(part, unit)
        self.force.add(unit, part.number)

    def _knights(self, banner: Selection, unit: UnitDraft) -> None:
        models = [part for part in banner.children if _is_model(part, unit.chassis)]
        if sum(model.number for model in models) > MAX_KNIGHTS * banner.number:
            raise RosterError(f"{self.force.place}: {banner.name!r} has more than the limit of {MAX_KNIGHTS} models.")
        for model in sorted(models, key=lambda model: not _is_leader(model, unit.chassis)):
            count = model.number // banner.number
            unit.kits += self._kits(model, unit, model.number, banner.number)[:count] if count else []
        if not unit.kits:
            unit.kits = [[] for _ in range(catalogue.banner_sheet(unit.chassis).min_models)]
            self.force.warnings.append(f"{banner.name!r} lists no models; it is taken to have {len(unit.kits)}.")
        loose: list[str] = []
        for part in banner.children:
            if not _is_model(part, unit.chassis):
                self._gear(part, unit, loose, banner.number)
        for index, option in enumerate(loose):
            unit.kits[index % len(unit.kits)].append(option)

    def _kits(self, model: Selection, unit: UnitDraft, models: int, copies: int) -> list[list[str]]:
        """The options of each of a selection's models. Its children's numbers are for all of them together."""
        options: list[str] = []
        for part in model.children:
            self._gear(part, unit, options, copies)
        if len(options) > _MOST_OF_ONE * models:
            raise RosterError(f"{self.force.place}: {model.name!r} has more than the limit of {_MOST_OF_ONE} weapons.")
        return [options[index::models] for index in range(models)]

    def _gear(self, part: Selection, unit: UnitDraft, options: list[str], copies: int, on: range = range(0)) -> None:
        """`on` has the places of the weapons that the selection is beneath."""
        if not part.number or _is_tracker(part):
            return
        if option := _option(part, unit.chassis):
            first = len(options)
            options += [option] * min(part.number, _MOST_OF_ONE * MAX_UNITS)
            on = range(first // copies, len(options) // copies)
            # A loadout lists its own weapons again beneath it.
            sheet = catalogue.datasheet(unit.chassis)
            loadout = sheet.loadouts.get(option) if isinstance(sheet, BannerSheet) else None
            own = loadout.weapons if loadout else (option,)
            children = [child for child in part.children if _option(child, unit.chassis) not in own]
        else:
            count, points = max(part.number // copies, 1), round((part.cost or 0) / copies)
            term = self._rule(part, unit, Named((), count, points, tuple(on[:count])))
            children = [] if term and term.kind in ("force-rule", "legio") else part.children
        for child in children:
            self._gear(child, unit, options, copies, on)

    def _rule(self, part: Selection, unit: UnitDraft, named: Named) -> Term | None:
        term, points = _term(part), named.points or 0
        if term and term.ids and ARMY_RULES[term.ids[0]].price:
            named = named._replace(copies=1)  # its number counts the steps of its cost
        if term and term.kind == "legio":  # the choices of a Crusade Legio are the whole Legio's
            self.force.name_legio(term.value, unit)
            for child in part.children:
                self.read(child, UnitDraft(""))
            return term
        if (term and self.force.take(term, unit, named)) or (not points and _is_idle(part, term)):
            return term
        unit.remind(_shown(part), points)
        if part.category.lower() in ("arm", "carapace", "shoulder", "weapon"):
            self.force.warnings.append(
                f"{part.name!r} is not a weapon that the armoury has for a {catalogue.chassis(unit.chassis).name}; "
                "it is kept as a reminder, not enforced."
            )
        return None


@cache
def _ids(table: str) -> dict[str, str]:
    return {entry: meaning for meaning, entries in data("battlescribe")[table].items() for entry in entries}


@cache
def _option_ids(chassis_id: str) -> dict[str, str]:
    return {
        entry: option for option, entries in data("battlescribe")["options"][chassis_id].items() for entry in entries
    }


def _legio_of(part: Selection) -> str:
    """The Legio that is chosen for everything within a selection; empty if none is."""
    folders = [child for child in part.children if words(child.name) == words("Titan Legion")]
    found = (_term(each) for holder in (part, *folders) for each in holder.children)
    return next((term.value for term in found if term and term.kind == "legio" and "legio-" in term.value), "")


def _term(part: Selection) -> Term | None:
    if rule_id := _ids("rules").get(part.entry):
        return rule_term([ARMY_RULES[rule_id]])
    return terms().get(words(_ids("names").get(part.entry, part.name)))


def _chassis(part: Selection) -> Term | None:
    """The unit that a selection is, if it is one."""
    if chassis_id := _ids("chassis").get(part.entry):
        return Term("chassis", chassis=chassis_id)
    if (term := _term(part)) and term.kind in ("legend", "chassis"):
        return term
    name = words(part.name)
    if name[-1:] not in (("titan",), ("banner",)) or name[0] == "replace":
        return None
    # The last chassis named is the exact one: a Questoris Knight Styrix Banner is of Styrix.
    found = [
        term
        for index in range(len(name))
        for size in (1, 2)
        if (term := terms().get(name[index : index + size])) and term.kind in ("chassis", "pattern")
    ]
    return Term("chassis", chassis=found[-1].chassis) if found else None


def _option(part: Selection, chassis_id: str) -> str:
    if option := _option_ids(chassis_id).get(part.entry):
        return option
    sheet = catalogue.datasheet(chassis_id)
    name = _without(words(re.sub(r"\(.*\)| (?:WH|R)$", "", part.name)), "reaver titan")
    if isinstance(sheet, BannerSheet):
        for option, loadout in sheet.loadouts.items():
            if _without(name, f"{chassis_id} knight") == words(loadout.name):
                return option
    phrases = weapon_phrases(chassis_id)
    readings = phrases.get(name) or phrases.get(_without(name, "pattern")) or ()
    mounts = {option: weapon.mount for option, weapon in sheet.weapons.items()}
    mounted = [reading for reading in readings if mounts.get(reading.option) == part.category.lower()]
    return (mounted or readings)[0].option if readings else ""


def _without(name: Words, unwanted: str) -> Words:
    return tuple(word for word in name if word not in words(unwanted))


def _is_model(part: Selection, chassis_id: str) -> bool:
    if part.entry in _ids("roles"):
        return True
    if ((term := _term(part)) and term.kind != "role") or words(part.name)[-1:] == ("banner",):
        return False
    return not _option(part, chassis_id) and (part.type == "model" or bool(set(words(part.name)) & _MODEL_WORDS))


def _is_leader(part: Selection, chassis_id: str) -> bool:
    if role := _ids("roles").get(part.entry):
        return role == "leader"
    return ("martial" if chassis_id in ("armiger", "moirax") else "lord") in words(part.name)


def _is_tracker(part: Selection) -> bool:
    return not part.cost and (words(part.name) in _TRACKERS or "⦾" in part.name or "⦿" in part.name)


def _is_idle(part: Selection, term: Term | None) -> bool:
    """Whether a free selection only restates the chassis, or only holds others."""
    name = words(part.name)
    restated = name[-1:] == words("atrapos") or name == words("Stalker Banner")
    return restated or name in _FOLDERS or bool(term and term.kind == "noise")


def _shown(part: Selection) -> str:
    """A rule's name without BattleScribe's tags and die-roll number."""
    return re.sub(r"^\d+\.? +", "", unmarked(part.name).strip()) or "An unnamed selection"
