"""Work out who carries what, from the weapons that a typed list mentions under a unit."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import islice, product

from moderati.armoury import muster
from moderati.armoury.datasheets import BannerSheet, TitanSheet
from moderati.rosters.vocabulary import Reading
from moderati.rules.log_text import counted

Kit = list[str]

_MOST_READINGS = 500  # ways of reading one unit's weapons that are tried


@dataclass(slots=True)
class Mention:
    text: str
    readings: tuple[Reading, ...]
    count: int | None = None
    mount: str = ""


@dataclass(slots=True)
class Group:
    """Knights that a list speaks of together."""

    count: int | None = None
    role: str = ""  # leader, trooper, rank (a High Scion or Seneschal, named alone) or some ("2 with...")
    pattern: str = ""
    mentions: list[Mention] = field(default_factory=list)

    @property
    def armed(self) -> bool:
        return bool(self.pattern or self.mentions)


def arm_titans(
    sheet: TitanSheet, mentions: list[Mention], copies: int, points: int | None
) -> tuple[list[Kit], list[str]]:
    """The weapons of each of several Titans listed together, and the guesses that had to be made."""
    slots = [mention for mention in mentions for _ in range(mention.count or 1)]
    mounts = sum(mount.count for mount in sheet.mounts)
    if copies == 1 or len(slots) != mounts * copies:
        kit, notes = _arm_titan(sheet, slots, points)
        return [kit] * copies, notes
    # There are enough for them all: either totals ("2x plasma, 2x bolter"), or each Titan's in turn.
    totals = all(mention.count and mention.count % copies == 0 for mention in mentions)
    shares = [slots[at::copies] if totals else slots[at * mounts : (at + 1) * mounts] for at in range(copies)]
    armed = [_arm_titan(sheet, share, None) for share in shares]
    notes = ["its weapons were shared out evenly"] if totals and len(mentions) > 1 else []
    return [kit for kit, _ in armed], notes + [note for _, more in armed for note in more]


def _arm_titan(sheet: TitanSheet, slots: list[Mention], points: int | None) -> tuple[Kit, list[str]]:
    """Take the reading that best fills the mounts; then the one that makes the points; then the likeliest."""
    room = Counter({mount.mount: mount.count for mount in sheet.mounts})

    def complete(readings: tuple[Reading, ...]) -> Kit:
        kit = [reading.option for reading in readings]
        return kit + [it.fixed for it in sheet.mounts if it.fixed for _ in range(it.count - kit.count(it.fixed))]

    def fault(readings: tuple[Reading, ...]) -> tuple[int, bool, int]:
        weapons = [sheet.weapons[option] for option in complete(readings)]
        over = (Counter(weapon.mount for weapon in weapons) - room).total()
        return over, muster.titan_points(sheet.chassis.id, weapons) != points, sum(it.doubt for it in readings)

    choices = [
        [it for it in slot.readings if sheet.weapons[it.option].mount == slot.mount] or slot.readings for slot in slots
    ]
    best, *others = sorted(islice(product(*choices), _MOST_READINGS), key=fault)
    rival = next((other for other in others if fault(other) == fault(best) and sorted(other) != sorted(best)), best)
    notes = [
        f"{slot.text!r} was read as {sheet.weapons[one.option].name}, not {sheet.weapons[other.option].name}"
        for slot, one, other in zip(slots, best, rival, strict=True)
        if one != other
    ]
    return complete(best), notes


def arm_banner(
    sheet: BannerSheet, size: int | None, shared: Group, groups: list[Group], points: int | None
) -> tuple[list[Kit], list[str]]:
    """The options of each Knight, leader first. `shared` is what was said of the whole Banner."""
    size, shared, groups = _settle(sheet, size, replace(shared, mentions=list(shared.mentions)), groups)
    listed = sum(group.count or 1 for group in groups)
    notes = []
    if size is None and (listed > 1 or any(group.count for group in groups if group.role != "leader")):
        size = listed
    if size is None and not (size := _implied_size(sheet, shared)):
        sizes = range(sheet.min_models, sheet.max_models + 1)
        size = min(sizes, key=lambda n: abs(_cost(sheet, _kits(sheet, n, shared, groups)) - (points or 0)))
        if size > 1 and _cost(sheet, _kits(sheet, size, shared, groups)) != points:
            notes.append(f"it does not say how many models there are, so {size} were taken")
    if listed > size:
        notes.append(f"it says {counted(size, 'model')} but describes {listed}, so it has {listed}")
    return _kits(sheet, max(size, listed), shared, groups), notes


def _settle(
    sheet: BannerSheet, size: int | None, shared: Group, groups: list[Group]
) -> tuple[int | None, Group, list[Group]]:
    """Tell the groups that add Knights from those that speak again of Knights already counted."""
    troopers = any(group.role == "trooper" for group in groups)
    groups = [group for group in groups if group.role != "rank" or group.armed or troopers]
    first, *rest = groups or [Group(role="none")]
    # "3 Errants", followed by their Lord Scion and Scions Martial, or by "1 with a rocket pod".
    whole = not first.role and first.count and size in (None, first.count)
    if whole and (not first.armed or all(_restates(sheet, group) for group in rest)):
        size, groups = first.count, rest
        shared = Group(pattern=first.pattern or shared.pattern, mentions=shared.mentions + first.mentions)
    # "Lord Scion and 2 Scions Martial", followed by what they all carry, or by "2 Lancers, 1 Acheron".
    named = [group for group in groups if group.role]
    if troopers and not any(group.armed for group in named) and len(named) < len(groups):
        size, groups = sum(group.count or 1 for group in named), [group for group in groups if not group.role]
    if groups and groups[-1].role != "some" and not shared.armed and not any(group.armed for group in groups[:-1]):
        last = groups[-1]
        shared = Group(pattern=last.pattern, mentions=last.mentions)
        groups = [*groups[:-1], Group(last.count, last.role)]
    if len(groups) == 1 and groups[0].count is None and not groups[0].role:
        shared = Group(pattern=groups[0].pattern or shared.pattern, mentions=shared.mentions + groups[0].mentions)
        groups = []
    return size, shared, sorted(groups, key=lambda group: group.role not in ("leader", "rank"))


def _restates(sheet: BannerSheet, group: Group) -> bool:
    return bool(group.role) and (group.role != "some" or not _tally(sheet, group)[0])


def _kits(sheet: BannerSheet, size: int, shared: Group, groups: list[Group]) -> list[Kit]:
    own = [kit for group in groups for kit in _deal(sheet, group, group.count or 1)]
    own += [[] for _ in range(size - len(own))]
    kits = []
    for mine, common in zip(own, _deal(sheet, shared, len(own)), strict=True):
        kit: Kit = []
        for choice in sheet.choices:
            taken, offered = ([option for option in side if option in choice.options] for side in (mine, common))
            kit += taken if len(taken) >= choice.max else list((Counter(taken) | Counter(offered)).elements())
            if choice.min and kit and not (taken or offered):  # a free hull gun goes without saying
                kit += [name for name in choice.options if name in sheet.auto_attacks][:1]
        kits.append(kit)
    return kits


def _deal(sheet: BannerSheet, group: Group, models: int) -> list[Kit]:
    """A number before a weapon is for each Knight if one Knight can carry that many, and otherwise for them all."""
    required, optional = _tally(sheet, group)
    kits: list[Kit] = [[] for _ in range(models)]
    for choice in sheet.choices:
        counts = {option: count for option, count in (required | optional).items() if option in choice.options}
        if choice.min and sum(count or 1 for count in counts.values()) <= choice.max:
            dealt = [option for option, count in counts.items() for _ in range((count or 1) * models)]
        else:
            dealt = [option for option, count in counts.items() for _ in range(count or models)]
        for index, option in enumerate(dealt):
            kits[index % models].append(option)
    return kits


def _tally(sheet: BannerSheet, group: Group) -> tuple[dict[str, int | None], dict[str, int | None]]:
    """How many of each option are mentioned, or None where no number is given: those required, then the rest."""
    said: dict[str, int | None] = {}
    for mention in group.mentions:
        option = mention.readings[0].option
        said[option] = (said[option] or 1) + (mention.count or 1) if option in said else mention.count
    counts: dict[str, int | None] = {}
    for option, count in said.items():
        # One weapon of a loadout stands for the whole of it.
        name = next((name for name, loadout in sheet.loadouts.items() if option in loadout.weapons), option)
        each = sheet.loadouts[name].weapons.count(option) if name in sheet.loadouts else 1
        counts[name] = max(counts.get(name) or 0, -(-(count or 0) // each)) or None
    pattern = Counter(sheet.patterns.get(group.pattern, (group.pattern,) if group.pattern else ()))
    for choice in sheet.choices:
        if sum(count or 1 for option, count in counts.items() if option in choice.options) < choice.max:
            counts |= {
                option: count if count > 1 else None for option, count in pattern.items() if option in choice.options
            }
    needed = {option for choice in sheet.choices if choice.min for option in choice.options}
    return {k: n for k, n in counts.items() if k in needed}, {k: n for k, n in counts.items() if k not in needed}


def _implied_size(sheet: BannerSheet, shared: Group) -> int:
    """The size that totals such as "3x thermal cannon, 3x melee weapon" make; 0 if they make none."""
    if not sheet.choices:
        return 0
    arms = sheet.choices[0]
    total = sum(count or 1 for option, count in _tally(sheet, shared)[0].items() if option in arms.options)
    return min(total // arms.max, muster.MAX_KNIGHTS) if total > arms.max and total % arms.max == 0 else 0


def _cost(sheet: BannerSheet, kits: list[Kit]) -> int:
    return muster.banner(sheet.chassis.id, weapons=kits).points
