"""A unit's Command Terminal, ready to show: its tracks, and its numbers with the cards counted in."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from moderati.abilities import on_sheets
from moderati.abilities.base import WHOLE
from moderati.abilities.by_hand import ByHand
from moderati.abilities.descriptions import gap_in
from moderati.armoury.profiles import Armour, Weapon
from moderati.armoury.traits import RANKS, title, trait_names
from moderati.engine.effects import Hooks
from moderati.engine.situations import CommandCheck, Hits, Repair
from moderati.engine.state import State
from moderati.engine.units import DOOMED, FIELDED, LOCATIONS, Banner, Titan, Unit, unit_of
from moderati.games.table.steps import order_check
from moderati.rules import armour, banners, command, groups, guns, movement, orders, reactor, repairs, upkeep
from moderati.rules.damage import CRITICAL_EFFECTS, effect_name
from moderati.rules.log_text import counted, listed

_NO_HITS = Hits(source="", strength=0)
_SHORT = {"Emergency Repairs": "Repairs", "Coordinated Strike": "Strike"}
_UNFLAGGED = ("Seniores", "Compromised")
_STATUSES = {"waiting": "", "reserve": "In reserve", "destroyed": "Destroyed", FIELDED: "", DOOMED: "Dying"}


class Track(NamedTuple):
    key: str  # its name in an edit
    label: str
    at: int  # the hole that the marker is in, from 0
    pips: tuple[str, ...]  # a CSS class for each pip
    reading: str
    aside: str = ""
    tone: str = ""
    worse: int = -1  # which of the minus and plus keys moves the marker on

    @property
    def last(self) -> int:
        return len(self.pips)


class Holes(NamedTuple):
    """A track as the cardboard has it."""

    key: str
    label: str
    aside: str
    at: int
    holes: list[tuple[str, str, str]]  # what each shows, its CSS class, and what it says to a screen reader


class Note(NamedTuple):
    name: str
    text: str = ""
    tone: str = ""


class Arm(NamedTuple):
    key: str
    weapon: Weapon
    name: str
    figures: str
    traits: str
    unusable: str = ""
    shots: int = 0  # used, of a Limited weapon's


class KnightRow(NamedTuple):
    number: int
    name: str
    arms: str
    standing: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Terminal:
    unit: Unit
    is_titan: bool
    tracks: list[Track]
    tags: list[Note]
    warnings: list[Note]  # critical effects and the like, spelled out
    _state: State
    _hooks: Hooks

    @property
    def face(self) -> tuple[Hashable, ...]:
        """All that it shows at a glance."""
        unit = self.unit
        criticals = unit.critical.items() if isinstance(unit, Titan) else ()
        return unit.id, unit.name, unit.destroyed, *self.tracks, *criticals, *self.flags

    @property
    def flags(self) -> list[Note]:
        """What its tracks do not show, in a word or two."""
        unit = self.unit
        flags = [tag._replace(name=_SHORT.get(tag.name, tag.name)) for tag in self.tags if tag.name not in _UNFLAGGED]
        flags += [note for note in self.warnings if note.name in ("Quake", "Shaken")]
        if isinstance(unit, Titan) and unit.disabled and not unit.destroyed:
            flags.append(Note(f"{counted(len(unit.disabled), 'gun')} out", tone="harm"))
        corrected = ByHand().owns(unit) and not unit.destroyed
        return flags + [Note("By hand", tone="effect")] * corrected

    @property
    def headline(self) -> list[Note]:
        """The figures along the top of the cardboard, with the rules in force counted in."""
        unit, hooks, tables = self.unit, self._hooks, self._state.tables
        needs = command.passes_on(CommandCheck(unit, "order", state=self._state), hooks)
        plain, pushed = (movement.allowance(unit, hooks, tables, movement.Boost(on, on)) for on in (False, True))
        speeds = dict.fromkeys(f"{each.most_inches or each.speed:g}" for each in (plain, pushed))
        notes = [Note("Cmd", f"{needs}+" if needs <= 10 else "fails"), Note("BS", f"{unit.chassis.bs}+")]
        notes += [Note("WS", f"{unit.chassis.ws}+"), Note("Speed", "/".join(speeds) + '"')]
        if isinstance(unit, Titan):
            dice = repairs.repair_roll(Repair(unit, state=self._state), hooks).dice
            notes += [Note("Turns", f"{plain.turns}/{pushed.turns}"), Note("Repair", f"{dice}D6")]
        return [*notes, Note("Scale", str(unit.scale))]

    @property
    def holes(self) -> list[Holes]:
        unit = self.unit
        return list(_titan_holes(unit, self._hooks) if isinstance(unit, Titan) else _banner_holes(unit))

    @property
    def figures(self) -> list[Note]:
        return list(_figures(self.unit, self._state, self._hooks))

    @property
    def armour(self) -> list[tuple[str, int, int, int, str]]:
        """For each location, the lowest Direct, Devastating and Critical totals, and what the attacker adds."""
        unit = self.unit
        if isinstance(unit, Banner):
            return [self._armour_row("Knights", unit.chassis.armour)]
        return [self._armour_row(name.title(), values, name) for name, values in unit.chassis.locations.items()]

    def _armour_row(self, name: str, values: Armour, location: str = "") -> tuple[str, int, int, int, str]:
        _, *modifiers = armour.armour_roll(self.unit, _NO_HITS, self._hooks, location).modifiers
        bonus = ", ".join(f"{each.amount:+d} {each.source}" for each in modifiers)
        return name, values.direct, values.devastating, values.critical, bonus

    @property
    def criticals(self) -> list[Track]:
        return [_critical(self.unit, each) for each in LOCATIONS] if isinstance(self.unit, Titan) else []

    @property
    def arms(self) -> list[Arm]:
        unit = self.unit
        if isinstance(unit, Banner):
            return [_arm(gun.key, gun.weapon, len(gun.models)) for gun in guns.guns_of(unit, with_smash=False)]
        return [
            _arm(str(index), weapon)._replace(unusable=guns.unusable(unit, index), shots=unit.shots_fired.count(index))
            for index, weapon in enumerate(unit.weapons)
        ]

    @property
    def knights(self) -> list[KnightRow]:
        unit = self.unit
        if not isinstance(unit, Banner):
            return []
        return [
            KnightRow(
                number,
                RANKS.get(knight.rank) or f"Knight {number}",
                ", ".join(weapon.name for weapon in knight.weapons),
                model not in unit.losses,
            )
            for number, (model, knight) in enumerate(zip(unit.models, unit.entry.knights, strict=True), 1)
        ]

    @property
    def not_enforced(self) -> list[str]:
        """Names on its list that we do not know."""
        return list(dict.fromkeys(self.unit.entry.reminders))

    @property
    def rules(self) -> list[Note]:
        """Its army rules, each saying what of it the players must apply themselves."""
        notes = []
        for rule in on_sheets.rules_of(self._state, self.unit):
            left = on_sheets.left_to_players(rule, self._hooks)
            gap = "Not enforced." if left == WHOLE else gap_in(rule)
            notes.append(Note(rule.name, f"{rule.summary} {gap}".strip()))
        return notes


def terminal_of(unit: Unit, state: State, hooks: Hooks) -> Terminal:
    return Terminal(
        unit=unit,
        is_titan=isinstance(unit, Titan),
        tracks=_titan_tracks(unit, hooks) if isinstance(unit, Titan) else _banner_tracks(unit),
        tags=list(_tags(unit, state)),
        warnings=[] if unit.destroyed else list(_warnings(unit, hooks)),
        _state=state,
        _hooks=hooks,
    )


def _draining(lost: int, last: int) -> tuple[str, ...]:
    return ("on",) * (last - lost) + ("",) * lost


def _titan_tracks(titan: Titan, hooks: Hooks) -> list[Track]:
    chassis, save = titan.chassis, titan.shield_save
    levels = _draining(titan.shields_lost, len(chassis.void_shields) - 1)
    down = "Burnt" if titan.shields_burnt_out else "Down"
    heat = tuple(f"{colour} {'on' * (hole <= titan.heat)}" for hole, colour in enumerate(chassis.reactor))[1:]
    colour = titan.reactor_colour
    tracks = [
        Track(
            "shields_lost",
            "Shields",
            titan.shields_lost,
            levels,
            f"{save}+" if save else down,
            "",
            "" if save else "harm",
        ),
        Track(
            "heat",
            "Heat",
            titan.heat,
            heat,
            str(titan.heat),
            "" if colour == "green" else colour,
            "heat" * (colour in reactor.OVERLOAD_DIE),
            1,
        ),
    ]
    for name in LOCATIONS:
        lost, left = titan.structure_lost[name], titan.structure_left(name)
        bonus = armour.armour_roll(titan, _NO_HITS, hooks, name).bonus
        pips, aside = _draining(lost, lost + left), f"{bonus:+d}" if bonus else ""
        tracks.append(
            Track(f"structure_lost.{name}", name.title(), lost, pips, str(left), aside, "" if left else "harm")
        )
    return tracks


def _banner_tracks(banner: Banner) -> list[Track]:
    lost, each = banner.structure_lost, banner.chassis.structure_per_model
    standing, knights = len(banner.standing), len(banner.models)
    return [
        Track("structure_lost", "Structure", lost, _draining(lost, each), str(each - lost)),
        Track("knights_lost", "Knights", knights - standing, _draining(knights - standing, knights), str(standing)),
    ]


def _armour_values(values: Armour) -> str:
    return f"Direct {values.direct} · Devastating {values.devastating} · Critical {values.critical}"


def _titan_holes(titan: Titan, hooks: Hooks) -> Iterator[Holes]:
    chassis = titan.chassis
    last = len(chassis.void_shields) - 1
    saves = [
        (f"{save}+" if save else "\N{MULTIPLICATION X}", "void", f"{last - at} left")
        for at, save in enumerate(chassis.void_shields)
    ]
    yield Holes("shields_lost", "Void shields", "Burnt out" * titan.shields_burnt_out, titan.shields_lost, saves)
    heat = [(str(at), f"heat-{colour}", f"{at} heat, {colour}") for at, colour in enumerate(chassis.reactor)]
    sides = reactor.OVERLOAD_DIE.get(titan.reactor_colour)
    yield Holes("heat", "Reactor", f"Overloads on a D{sides}" if sides else "", titan.heat, heat)
    for name, location in chassis.locations.items():
        bonuses = [
            armour.armour_roll(titan, _NO_HITS, hooks, name, lost).bonus for lost in range(len(location.structure))
        ]
        holes = [(f"{n:+d}" if n else "", "hull", f"{len(bonuses) - 1 - at} left") for at, n in enumerate(bonuses)]
        yield Holes(f"structure_lost.{name}", name.title(), _armour_values(location), titan.structure_lost[name], holes)


def _banner_holes(banner: Banner) -> Iterator[Holes]:
    each = banner.chassis.structure_per_model
    holes = [(str(each - at), "hull", f"{each - at} left") for at in range(each + 1)]
    yield Holes("structure_lost", "Structure", _armour_values(banner.chassis.armour), banner.structure_lost, holes)


def _critical(titan: Titan, name: str) -> Track:
    level, top = titan.critical[name], len(titan.chassis.locations[name].critical_effects)
    pips = ("red on",) * level + ("red",) * (top - level)
    return Track(f"critical.{name}", f"{name.title()} crit", level, pips, str(level), "", "harm" * bool(level), 1)


def _tags(unit: Unit, state: State) -> Iterator[Note]:
    if status := _STATUSES[unit.status]:
        by = f" by {state.name_of(unit.loss.by)}" if unit.loss and unit.loss.by else ""
        yield Note(status + by, tone="harm" if unit.destroyed else "")
    if unit.destroyed:
        return
    if unit.order:
        yield Note(title(unit.order), tone="harm" if unit.order == "shutdown" else "plasma")
    if unit.compromised:
        yield Note("Compromised", tone="harm")
    if isinstance(unit, Titan) and unit.entry.seniores:
        yield Note("Seniores", tone="brass")
    for marker in state.table.markers.values():
        if marker.carried_by and unit_of(marker.carried_by) == unit.id:
            yield Note(f"Carries {marker.name}", tone="brass")


def _warnings(unit: Unit, hooks: Hooks) -> Iterator[Note]:
    if "quake" in unit.marks:
        yield Note("Quake", "Its Speed is halved in its next Movement phase.", "heat")
    if isinstance(unit, Banner):
        if unit.shaken:
            yield Note("Shaken", "It takes no orders until it rallies.", "harm")
        return
    if sides := reactor.OVERLOAD_DIE.get(unit.reactor_colour):
        yield Note("Overloading", f"It rolls a D{sides} for its reactor in Damage Control.", "heat")
    for effect in unit.critical_effects:
        leak, changed_by = upkeep.leak_of(unit, hooks) if effect.startswith("reactor-leak") else (0, [])
        change = f" {listed(map(title, changed_by))} makes that {leak}." if changed_by else ""
        yield Note(effect_name(effect), CRITICAL_EFFECTS[effect] + change, "harm")
    if unit.disabled:
        yield Note("Disabled", listed(unit.weapons[index].name for index in unit.disabled) + ".", "harm")


def speed_of(unit: Unit, state: State, hooks: Hooks) -> str:
    """Such as `4" (6" pushed), 1 turn (2)`."""
    plain = movement.allowance(unit, hooks, state.tables)
    pushed = movement.allowance(unit, hooks, state.tables, movement.Boost(True, True))
    text = f'{plain.most_inches or plain.speed:g}"'
    if isinstance(unit, Titan):
        text += f', {counted(plain.turns, "turn")}; pushed {pushed.most_inches or pushed.speed:g}", {pushed.turns}'
    return ", ".join([text, *map(title, dict.fromkeys((*plain.rules, *pushed.rules)))])


def repair_numbers(titan: Titan, hooks: Hooks) -> list[str]:
    """Such as "Vent 3+, Arctic World"."""
    names = {"vent": "Vent", "raise": "Raise", "reignite": "Reignite", "critical": "Critical"}
    needs = {name: repairs.repair_need(Repair(titan), action, hooks) for action, name in names.items()}
    return [f"{name} {need.base}+" + (f", {need.source}" if need.rule else "") for name, need in needs.items()]


def _figures(unit: Unit, state: State, hooks: Hooks) -> Iterator[Note]:
    chassis = unit.chassis
    if unit.order:
        yield Note(title(unit.order), orders.ORDERS[unit.order])
    yield Note("Command", order_check(unit, hooks))
    yield Note("Speed", speed_of(unit, state, hooks))
    yield Note("Skill", f"BS {chassis.bs}+, WS {chassis.ws}+")
    yield Note("Scale", f"{chassis.scale} ({unit.entry.points} points)")
    if isinstance(unit, Titan):
        roll = repairs.repair_roll(Repair(unit, state=state), hooks)
        dice = ", ".join([f"{roll.dice} dice", *[name for name, _ in roll.changes]])
        yield Note("Repair", "\n".join([dice, *repair_numbers(unit, hooks)]))
        yield Note("Shields", " ".join(f"{save}+" for save in unit.chassis.void_shields[:-1]))
    else:
        saves = {s: banners.ion_save(unit, Hits(source="", strength=s), hooks, state.tables) for s in range(6, 11)}
        spans = {6: "S1-6", 10: "S10+"}
        shown = [f"{spans.get(s, f'S{s}')}: {save.lowest}+" for s, save in saves.items() if save]
        yield Note("Ion save", "; ".join(shown) or "none")
    carried = (
        unit.chassis.built_in if isinstance(unit, Titan) else [a for k in unit.entry.knights for a in k.auto_attacks]
    )
    for auto in {each.id: each for each in carried}.values():
        arcs = f", {' and '.join(auto.arcs)} arcs" if auto.arcs else ""
        hits = "1 hit" if auto.hits == "1" else f"{auto.hits} hits"
        yield Note("Automatic", f'{auto.name}: {hits} at S{auto.strength}, within {auto.range:g}"{arcs}')
    if mates := groups.mates(state, unit):
        yield Note("Squadron" if isinstance(unit, Titan) else "Lance", listed(mate.name for mate in mates))


def weapon_figures(weapon: Weapon) -> str:
    bands = ((weapon.short_range, weapon.short_accuracy), (weapon.long_range, weapon.long_accuracy))
    reach = " / ".join(f'{inches:g}"' + (f" {bonus:+d}" if bonus else "") for inches, bonus in bands if inches)
    return f"{_dice(weapon.dice)}, S{weapon.strength}, {reach or 'template'}"


def _arm(key: str, weapon: Weapon, copies: int = 1) -> Arm:
    traits = trait_names(weapon.traits, weapon.needs_draining)
    if weapon.disabled:
        traits.append(f"disabled on {weapon.disabled}+, repaired on {weapon.repair}+")
    name = weapon.name if copies == 1 else f"{copies} \N{MULTIPLICATION SIGN} {weapon.name}"
    return Arm(key, weapon, name, weapon_figures(weapon), ", ".join(traits))


def _dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"
