"""A Command Terminal for each unit, to cut out and mark with pegs or a pencil. Its figures are those of a battle."""

from collections.abc import Iterator, Sequence
from functools import partial

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.base import Ability, ArmyRule, Entry, weapons_of
from moderati.abilities.descriptions import as_rule, unit_rules
from moderati.abilities.equipping import equipped
from moderati.armoury.force import BannerEntry, Force, TitanEntry
from moderati.armoury.profiles import Armour, AutoAttack, Weapon
from moderati.armoury.traits import RANKS, title, trait_names
from moderati.render.drawing import Drawing, Path, Pen, Text, caption, circle, line, rectangle
from moderati.render.printed_roster import Flow, summary
from moderati.render.typesetting import Column, shortened, wrapped
from moderati.rosters import wording
from moderati.rules.armour import heavy_detonation
from moderati.rules.damage import effect_name

_PAD = 8
_HOLE = 8.5  # the radius
_PITCH = 20
_LABEL = 62  # the width of a track's name
_SMALL = 7
_THIN = Pen(stroke="muted", width=0.5)
_REACTOR = {"green": ("green", 0.2), "yellow": ("brass", 0.25), "orange": ("heat", 0.45), "red": ("harm", 0.6)}
_DISABLED = "Out / fix / Str 9"  # the rolls that disable it, that repair it, and that detonate it at Strength 9
_COLUMNS = {
    "Weapon": 0,
    "Arc": 0.29,
    "Dice": 0.36,
    "Str": 0.4,
    "Short": 0.435,
    "Long": 0.5,
    "Traits": 0.57,
    _DISABLED: 0.87,
}
_ION_STRENGTHS: tuple[str, ...] = ("1-6", "7", "8", "9", "10+")

Hole = tuple[str, str, float]
"""What it shows, and its colour and tint."""


def pages(force: Force, paper: str = "a4") -> list[Drawing]:
    flow = Flow(force, paper)
    flow.turn()
    for unit in force.units:
        flow.add(partial(_terminal, listed=unit, force=force))
    return flow.drawings()


def _terminal(page: Column, listed: Entry, force: Force) -> None:
    unit, card = equipped(listed), Column(page.x + _PAD, page.y + _PAD, page.width - 2 * _PAD, 8)
    right = card.x + card.width
    card.items.append(Text(right, card.y + 12, f"{unit.points:,} points", 9, "brass", "end", bold=True))
    card.title(shortened(unit.name or wording.class_of(unit), 14, card.width - 70, bold=True), 1.75)
    about = [wording.class_of(unit)] * bool(unit.name) + [wording.place_of(unit), *wording.distinctions(unit, force)]
    card.paragraph(" · ".join(about), colour="muted")
    if isinstance(unit, TitanEntry):
        _titan(card, unit)
    else:
        _banner(card, unit)
    card.size = _SMALL
    for rule in (*unit_rules(listed, force), *map(as_rule, (*unit.own_rules, *force.own_rules))):
        summary(card, rule, after="Its changes to the figures are counted above." * _refits(rule, listed))
    page.items += [rectangle(page.x, page.y, page.width, card.y + _PAD / 2 - page.y, Pen(stroke="ink", width=1))]
    page.items += card.items
    page.y = card.y + _PAD * 1.5


def _refits(rule: type[ArmyRule], unit: Entry) -> bool:
    if not issubclass(rule, Ability):
        return False
    ability = rule()
    weapons = filter(ability.works_with, weapons_of(unit))
    return ability.refit(unit) != unit or any(ability.refit_weapon(each, unit) != each for each in weapons)


def _figures(card: Column, figures: dict[str, str]) -> None:
    width = card.width / len(figures)
    for place, (name, value) in enumerate(figures.items()):
        x = card.x + place * width
        card.items.append(rectangle(x, card.y, width, 25, Pen("panel", "muted", 0.5)))
        card.items.append(Text(x + width / 2, card.y + 8, name.upper(), 6, "muted", "middle"))
        card.items.append(caption(x + width / 2, card.y + 17, value, 10))
    card.y += 30


def _track(card: Column, x: float, name: str, holes: Sequence[Hole]) -> None:
    """On the row that begins at the card's `y`."""
    middle = card.y + _PITCH / 2
    card.items.append(Text(x, middle + 3, shortened(name, 8, _LABEL - 2, bold=True), 8, bold=True))
    for place, (text, colour, tint) in enumerate(holes):
        centre = x + _LABEL + _HOLE + place * _PITCH
        card.items += [
            circle(centre, middle, _HOLE, Pen(colour, "ink", 0.7, tint=tint)),
            caption(centre, middle, text, 7.5),
        ]


def _box(x: float, y: float) -> Path:
    return rectangle(x, y, 7, 7, Pen("harm", "ink", 0.6, tint=0.12))


def _armour(values: Armour) -> str:
    return f"Direct {values.direct}+, Devastating {values.devastating}+, Critical {values.critical}+"


def _titan(card: Column, titan: TitanEntry) -> None:
    chassis = titan.chassis
    figures = {"Scale": str(chassis.scale), "Command": f"{chassis.command}+", "BS": f"{chassis.bs}+"}
    figures |= {"WS": f"{chassis.ws}+", "Speed": '{:g}" / {:g}"'.format(*chassis.speed)}
    _figures(
        card, figures | {"Manoeuvre": "{} / {}".format(*chassis.manoeuvre), "Servitors": str(chassis.servitor_clades)}
    )
    half = card.x + card.width / 2
    _track(
        card, card.x, "Void shields", [(f"{save}+" if save else "X", "plasma", 0.15) for save in chassis.void_shields]
    )
    _track(card, half - 14, "Reactor", [(each[0].upper(), *_REACTOR[each]) for each in chassis.reactor])
    card.y += _PITCH + 2
    for name, location in chassis.locations.items():
        card.items.append(line([(card.x, card.y), (card.x + card.width, card.y)], _THIN))
        card.y += 2
        _track(card, card.x, name.title(), [(f"+{bonus}" if bonus else "", "panel", 1) for bonus in location.structure])
        card.items.append(Text(card.x + _LABEL, card.y + _PITCH + 7, _armour(location), _SMALL))
        for level, effects in enumerate(location.critical_effects):
            y = card.y + 5 + level * 9.5
            card.items.append(_box(half + 48, y - 3.5))
            card.items.append(Text(half + 59, y + 2.5, ", ".join(map(effect_name, effects)), _SMALL))
        card.y += max(_PITCH + 11, len(location.critical_effects) * 9.5 + 2)
    _weapons(card, [*titan.weapons, *chassis.extra_weapons], chassis.built_in)


def _banner(card: Column, banner: BannerEntry) -> None:
    chassis = banner.chassis
    figures = {"Scale": str(chassis.scale), "Command": f"{chassis.command}+"}
    _figures(card, figures | {"BS": f"{chassis.bs}+", "WS": f"{chassis.ws}+", "Speed": f'{chassis.speed:g}"'})
    top, half = card.y, card.x + card.width / 2 + 30
    _track(card, card.x, "Structure", [(str(left), "panel", 1) for left in range(chassis.structure_per_model, 0, -1)])
    card.y += _PITCH
    initials = ("".join(word[0] for word in RANKS.get(each.rank, "").split()) for each in banner.knights[:9])
    _track(card, card.x, "Models lost", [(each, "harm", 0.12) for each in initials])
    card.items.append(Text(card.x + _LABEL, card.y + _PITCH + 8, _armour(chassis.armour), _SMALL))
    rows = [("Ion save, by Strength", _ION_STRENGTHS)] if chassis.ion_shields else []
    for each in chassis.ion_shields:
        rows.append((f"{each.min_models} or more models", tuple(f"{save}+" if save else "-" for save in each.saves)))
    for number, (name, cells) in enumerate(rows):
        y = top + 8 + number * 10
        card.items.append(Text(half, y, name, _SMALL, bold=not number))
        card.items += [
            Text(half + 95 + at * 24, y, cell, _SMALL, anchor="middle", bold=not number)
            for at, cell in enumerate(cells)
        ]
    card.y += _PITCH + 14
    weapons = [weapon for knight in banner.knights for weapon in knight.weapons]
    _weapons(
        card, [*weapons, *chassis.extra_weapons], [gun for knight in banner.knights for gun in knight.auto_attacks]
    )


def _weapons(card: Column, weapons: Sequence[Weapon], automatic: Sequence[AutoAttack]) -> None:
    """A Titan's weapons are disabled one by one; a Banner's are only counted."""
    have_cards = any(each.disabled for each in weapons)
    _row(card, list(_COLUMNS)[: None if have_cards else -1], "muted")
    for weapon in weapons if have_cards else dict.fromkeys(weapons):
        name = weapon.name if have_cards else f"{weapons.count(weapon)}x {weapon.name}"
        _row(card, [name, title(weapon.arc), str(weapon.dice), str(weapon.strength), *_ranges(weapon)])
        left, right = (card.x + _COLUMNS[each] * card.width for each in ("Traits", _DISABLED))
        if weapon.disabled:
            rolls = f"{weapon.disabled}+ / {weapon.repair}+ / {heavy_detonation(weapon)}+"
            card.items += [_box(right, card.y - 9.5), Text(right + 11, card.y - 3, rolls, 8)]
        for number, row in enumerate(wrapped(", ".join(_notes(weapon)), _SMALL, right - left - 4)):
            card.y += 8 * bool(number)
            card.items.append(Text(left, card.y - 3, row, _SMALL))
    for gun in {each.id: each for each in automatic}.values():
        arcs = f", {' and '.join(gun.arcs)} arcs" if gun.arcs else ""
        _row(card, [gun.name, f'Automatic: {gun.hits} at Strength {gun.strength}, within {gun.range:g}"{arcs}'])
    card.items.append(line([(card.x, card.y + 1), (card.x + card.width, card.y + 1)], _THIN))
    card.y += 5


def _row(card: Column, cells: Sequence[str], colour: str = "ink") -> None:
    card.items.append(line([(card.x, card.y), (card.x + card.width, card.y)], _THIN))
    for share, cell in zip(_COLUMNS.values(), cells, strict=False):
        text = cell if share else shortened(cell, 8, card.width * _COLUMNS["Arc"] - 4, bold=True)
        card.items.append(Text(card.x + share * card.width, card.y + 9, text, 8, colour, bold=not share))
    card.y += 12


def _ranges(weapon: Weapon) -> list[str]:
    bands = ((weapon.short_range, weapon.short_accuracy), (weapon.long_range, weapon.long_accuracy))
    return [f'{inches:g}"' + (f" {bonus:+d}" if bonus else "") if inches else "T" for inches, bonus in bands]


def _notes(weapon: Weapon) -> Iterator[str]:
    yield from trait_names(weapon.traits, weapon.needs_draining)
    for name, band in (("Short", weapon.at_short), ("Long", weapon.at_long)):
        if band:
            gains = [*[f"Strength {band.strength}"] * bool(band.strength), *trait_names(band.traits)]
            yield f"at {name} range {' and '.join(gains)}"
    yield from (ARMY_RULES[each].name for each in weapon.rules)
