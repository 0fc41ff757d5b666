"""What is wrong with a force, in sentences. An illegal force can still be played: these are warnings.

These are the core rules for lists. `abilities.lists.legality` adds those of army rules.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from moderati.armoury import catalogue
from moderati.armoury.datasheets import BannerSheet, Maniple, ManipleBanners
from moderati.armoury.force import BannerEntry, Force, Knight, TitanEntry
from moderati.armoury.list_rules import ListRule, Swap
from moderati.armoury.maniple_places import fill
from moderati.armoury.muster import list_points, options_of
from moderati.armoury.traits import AUXILIARY_BANNER, AUXILIARY_TITAN, RANKS, RETAINERS, title

LANCE_SIZE = 3
LANCE_LEADERS = ("high-scion", "seneschal")
SQUADRON_SIZE = 3

Changes = Callable[[TitanEntry | BannerEntry], Sequence[ListRule]]
"""What the army rules of a unit change."""


def check(
    force: Force, rating: int | None = None, max_scale: int | None = None, changes: Changes = lambda _: ()
) -> tuple[str, ...]:
    """Every way in which the force breaks the rules for lists, or the battle's limits. Empty if it is legal."""
    titans = [unit for unit in force.units if isinstance(unit, TitanEntry)]
    banners = [unit for unit in force.units if isinstance(unit, BannerEntry)]
    may_mix = any(each.mixed_lances for banner in banners for each in changes(banner))
    found = []
    for number, unit in enumerate(force.units, 1):
        faults = list(_titan(unit) if isinstance(unit, TitanEntry) else _banner(unit, may_mix))
        if unit.points != (cost := list_points(unit)):
            faults.append(f"is listed at {unit.points:,} points, which is used, but costs {cost:,} by the armoury")
        if max_scale is not None and unit.chassis.scale > max_scale:
            faults.append(f"is Scale {unit.chassis.scale}, over this battle's limit of {max_scale}")
        found += [f"{unit_label(unit, number)} {fault}." for fault in faults]
    found += [*_organisation(force, titans, banners), *_squadrons(titans, changes)]
    for (maniple_id, number), swaps in swaps_in(titans, changes).items():
        maniple, members = catalogue.maniple(maniple_id), maniples(titans)[maniple_id, number]
        faults = [*_places(maniple, members, swaps, force), *_maniple(maniple, members, banners, changes)]
        found += [f"{maniple_label(maniple_id, number)} {fault}." for fault in faults]
    for label, lance in lances(banners).items():
        found += [f"{lance_label(label)} {fault}." for fault in _lance(lance)]
    if rating is not None and force.points > rating:
        found.append(f"The force has {force.points:,} points, over the Battle Rating of {rating:,}.")
    return tuple(found)


def unit_label(unit: TitanEntry | BannerEntry, number: int) -> str:
    return f"{unit.name or unit.chassis.name} (unit {number})"


def maniple_label(maniple_id: str, number: int) -> str:
    return f"The {catalogue.maniple(maniple_id).name}" + (f" (number {number + 1})" if number else "")


def lance_label(name: str) -> str:
    return name if "lance" in name.lower() else f"Lance {name}"


def swaps_in(titans: Sequence[TitanEntry], changes: Changes) -> dict[tuple[str, int], tuple[Swap, ...]]:
    """The substitutions open to each maniple. Where a force must settle on one class, it is the best fit."""
    groups = maniples(titans)
    offered = {
        key: tuple(dict.fromkeys(swap for titan in members for each in changes(titan) for swap in each.swaps))
        for key, members in groups.items()
    }

    def settled(chassis: str) -> dict[tuple[str, int], tuple[Swap, ...]]:
        return {
            key: tuple(replace(swap, takes=(chassis,)) if swap.alike else swap for swap in swaps)
            for key, swaps in offered.items()
        }

    def faults(chosen: dict[tuple[str, int], tuple[Swap, ...]]) -> int:
        return sum(fill(key[0], classes_of(groups[key]), swaps).faults for key, swaps in chosen.items())

    classes = {each: None for swaps in offered.values() for swap in swaps if swap.alike for each in swap.takes}
    return min(map(settled, classes), key=faults, default=offered)


def classes_of(titans: Iterable[TitanEntry]) -> tuple[str, ...]:
    return tuple(sorted(titan.chassis.id for titan in titans))


def maniples(titans: Iterable[TitanEntry]) -> dict[tuple[str, int], list[TitanEntry]]:
    """The Titans of each maniple, by its id and number."""
    groups: dict[tuple[str, int], list[TitanEntry]] = {}
    for titan in titans:
        if titan.maniple:
            groups.setdefault((titan.maniple, titan.maniple_number), []).append(titan)
    return groups


def lances(banners: Iterable[BannerEntry]) -> dict[str, list[BannerEntry]]:
    groups: dict[str, list[BannerEntry]] = {}
    for banner in banners:
        if banner.lance:
            groups.setdefault(banner.lance, []).append(banner)
    return groups


def rank_of(banner: BannerEntry) -> str:
    """The rank of the Banner's leader; empty if it has none."""
    return next((knight.rank for knight in banner.knights if knight.rank), "")


def _titan(titan: TitanEntry) -> Iterator[str]:
    if not titan.weapons:
        yield "is unarmed: every weapon mount must be filled"
    else:
        carried = Counter(weapon.mount for weapon in titan.weapons)
        for mount in catalogue.titan_sheet(titan.chassis.id).mounts:
            if carried[mount.mount] != mount.count:
                yield f"has {_some(carried[mount.mount], f'{mount.mount} weapon')}, and must have {mount.count}"
    for weapon in {weapon.id: weapon for weapon in titan.weapons if weapon.legio}.values():
        if titan.legio != f"legio-{weapon.legio}":
            yield f"has the {weapon.name}, which only Legio {title(weapon.legio)} may take"
    if titan.seniores and not titan.maniple:
        yield "has a Princeps Seniores, but is in no maniple"
    if titan.trait and not titan.seniores:
        yield "has a Personal Trait, but no Princeps Seniores"
    if titan.mutated and not titan.corrupted:
        yield "has a mutation, but is not Corrupted"


def _banner(banner: BannerEntry, may_mix: bool) -> Iterator[str]:
    sheet = catalogue.banner_sheet(banner.chassis.id)
    rank = rank_of(banner)
    if not sheet.min_models <= len(banner.knights) <= sheet.max_models:
        yield f"has {_some(len(banner.knights), 'model')}, and must have {sheet.min_models} to {sheet.max_models}"
    for fault, models in Counter(fault for knight in banner.knights for fault in _knight(sheet, knight)).items():
        yield f"has {_some(models, 'model')} {fault}"
    if banner.battle_standard and not (rank == "seneschal" and sheet.battle_standard_points):
        yield "has a Battle Standard, which is for a Seneschal's Banner of Questoris or Cerastus Knights"
    if rank in LANCE_LEADERS and not banner.lance:
        yield f"is led by a {RANKS[rank]}, but is in no Lance"
    if banner.lance and rank != "seneschal":
        if len({_arms(knight) for knight in banner.knights}) > 1 and not may_mix:
            yield "mixes arm weapons, which within a Lance only the Seneschal's Banner may do"
        if AUXILIARY_BANNER in banner.chassis.special:
            yield "is an Auxiliary Banner, which may join a Lance only as the Seneschal's"


def _knight(sheet: BannerSheet, knight: Knight) -> Iterator[str]:
    options = options_of(sheet, knight)
    if not options and any(choice.min for choice in sheet.choices):
        yield "with no weapons chosen"
        return
    for choice in sheet.choices:
        taken = [option for option in options if option in choice.options]
        if not choice.min <= len(taken) <= choice.max:
            allowed = choice.max if choice.min == choice.max else f"{choice.min} to {choice.max}"
            yield f"with {len(taken)}, not {allowed}, of these: {', '.join(map(title, choice.options))}"
        elif not choice.repeat and len(set(taken)) < len(taken):
            yield f"with the same option twice: {title(max(taken, key=taken.count))}"
    for option in dict.fromkeys(options):
        if not any(option in choice.options for choice in sheet.choices):
            yield f"whose {title(option)} is not part of a whole loadout"


def _organisation(force: Force, titans: list[TitanEntry], banners: list[BannerEntry]) -> Iterator[str]:
    maniple_count, lance_count = len(maniples(titans)), len(lances(banners))
    if force.kind == "household":
        seneschals = sum(rank_of(banner) == "seneschal" for banner in banners)
        if not lance_count:
            yield "A Household needs at least one Lance."
        elif seneschals != 1:
            yield f"A Household has one Seneschal; this one has {seneschals or 'none'}."
    elif not maniple_count:
        yield "A battlegroup needs at least one maniple; its Titans are all reinforcements, with no maniple trait."
    auxiliaries = {
        "Auxiliary Titan": sum(AUXILIARY_TITAN in titan.chassis.special for titan in titans if not titan.maniple),
        "Auxiliary Banner": sum(AUXILIARY_BANNER in banner.chassis.special for banner in banners if not banner.lance),
    }
    for name, count in auxiliaries.items():
        if count > maniple_count + lance_count:
            yield f"The reinforcements have {_some(count, name)}; the limit is one for each maniple or Lance."
    retainers = sum(RETAINERS in banner.chassis.special for banner in banners if not banner.lance)
    if retainers > sum(RETAINERS not in banner.chassis.special for banner in banners):
        yield f"The force has {_some(retainers, 'Armiger Banner')}; the limit is one for each Banner of other Knights."


def _places(maniple: Maniple, titans: list[TitanEntry], swaps: tuple[Swap, ...], force: Force) -> Iterator[str]:
    filling = fill(maniple.id, classes_of(titans), swaps)
    unless = " (unless a Legio trait allows it)" if force.legio_rules > len(force.legios) else ""
    if filling.short:
        yield f"is short of {_titans(Counter(filling.short))}{unless}"
    if filling.extra:
        yield f"has no place for {_titans(Counter(filling.extra))}{unless}"


def _maniple(maniple: Maniple, titans: list[TitanEntry], banners: list[BannerEntry], changes: Changes) -> Iterator[str]:
    most = max([1, *(each.seniores for titan in titans for each in changes(titan))])
    if not 1 <= (seniores := sum(titan.seniores for titan in titans)) <= most:
        yield f"must have {'one' if most == 1 else f'1 to {most}'} Princeps Seniores, and has {seniores or 'none'}"
    legios = {titan.legio for titan in titans}
    if maniple.legio and legios != {f"legio-{maniple.legio}"}:
        yield f"is for Legio {title(maniple.legio)} only"
    elif len(legios) > 1:
        yield "must be all of one Legio"
    if escort := maniple.banners:
        # Where a list puts no Banner in the maniple, it takes the reinforcements that suit it.
        suited = [banner for banner in banners if _may_escort(banner, escort)]
        own = [
            each for each in banners if (each.maniple, each.maniple_number) == (maniple.id, titans[0].maniple_number)
        ]
        kinds = " or ".join(map(title, [escort.loadout] if escort.loadout else escort.types))
        if len(own or [each for each in suited if not each.maniple]) < escort.min:
            yield f"needs {_some(escort.min, 'Banner')} of {kinds} Knights"
        elif len(own) > escort.max or any(each not in suited for each in own):
            yield f"may have only {_some(escort.max, 'Banner')}, of {kinds} Knights"


def _may_escort(banner: BannerEntry, escort: ManipleBanners) -> bool:
    kits = [options_of(catalogue.banner_sheet(banner.chassis.id), knight) for knight in banner.knights]
    return banner.chassis.id in escort.types and all(escort.loadout in ("", *kit) for kit in kits)


def _lance(banners: list[BannerEntry]) -> Iterator[str]:
    if len(banners) != LANCE_SIZE:
        yield f"has {_some(len(banners), 'Banner')}, and must have {LANCE_SIZE}"
    elif len({banner.chassis.id for banner in banners}) == LANCE_SIZE:
        yield "needs two Banners of the same type of Knight"
    if (leaders := sum(rank_of(banner) in LANCE_LEADERS for banner in banners)) != 1:
        yield f"must have one High Scion or Seneschal, and has {leaders or 'none'}"
    if (retainers := sum(RETAINERS in banner.chassis.special for banner in banners)) > 1:
        yield f"has {retainers} Armiger Banners, and may have one"


def _squadrons(titans: list[TitanEntry], changes: Changes) -> Iterator[str]:
    for label in dict.fromkeys(titan.squadron for titan in titans if titan.squadron):
        mates = [titan for titan in titans if titan.squadron == label]
        most = min(max([SQUADRON_SIZE, *(each.squadron for each in changes(titan))]) for titan in mates)
        of_any = all(any(each.any_squadron for each in changes(titan)) for titan in mates)
        if not 2 <= len(mates) <= most or not (of_any or all("squadron" in each.chassis.special for each in mates)):
            size = "two or three" if most == SQUADRON_SIZE else f"2 to {most}"
            yield f"Squadron {label!r} must be {size} {'Titans' if of_any else 'Warhounds'}."
        if len({(titan.maniple, titan.maniple_number) for titan in mates}) > 1 and not of_any:
            yield f"Squadron {label!r} must come from one maniple, or wholly from the reinforcements."
        for titan in mates:
            if any(each.no_squadron for each in changes(titan)):
                yield f"{titan.name or titan.chassis.name} cannot be in a squadron."


def _arms(knight: Knight) -> tuple[str, ...]:
    return tuple(sorted(weapon.id for weapon in knight.weapons if weapon.mount == "arm"))


def _titans(counts: Counter[str]) -> str:
    *most, last = (_some(count, title(chassis_id)) for chassis_id, count in counts.items())
    return f"{', '.join(most)} and {last}" if most else last


def _some(count: int, thing: str) -> str:
    return f"{count or 'no'} {thing}{'' if count == 1 else 's'}"
