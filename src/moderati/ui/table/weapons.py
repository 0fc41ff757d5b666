"""A weapon on an attack sheet: what to roll, and a key for each thing that it can do."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import takewhile
from typing import NamedTuple, TypeVar, cast

from moderati.engine.asks import Choose, Option
from moderati.engine.dice import title
from moderati.engine.effects import Hooks
from moderati.engine.roll_specs import RollSpec
from moderati.engine.situations import Attack, Hits
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.units import LOCATIONS, Banner, Fixture, Titan, Unit
from moderati.games.table.manual_activations import hears_attacks
from moderati.games.table.sheets.attacks import costs_to_fire, modes_of, option_for, options_for
from moderati.games.table.sheets.draft import AIMED, DRAIN, IN_GROUPS, MAXIMAL, USUAL_SHOT, Draft, Entry, Outcome, pair
from moderati.games.table.sheets.filling import modes_for
from moderati.games.table.sheets.outcomes import thresholds
from moderati.games.table.sheets.ticks import is_roll
from moderati.rules import armour, banners, shields
from moderati.rules.attack_modes import terms_of
from moderati.rules.attack_profile import CLOSE, AttackProfile, as_taken, attack_profile, landed_hits
from moderati.rules.guns import rolled_dice
from moderati.rules.log_text import counted
from moderati.rules.weapon_choice import Fire, attacks_of

T = TypeVar("T", bound=Unit | Fixture)
DASH = "\N{EN DASH}"
_MODE_NAMES = {MAXIMAL: "Maximal", DRAIN: "Drain", AIMED: "Aim", IN_GROUPS: "In groups"}
_GRADE_NAMES = {armour.DIRECT: "Direct", armour.DEVASTATING: "Dev.", armour.CRITICAL: "Crit."}
_ACTS_ON_ANY_HIT = frozenset(("concussive", "quake", "shock"))
_NO_ARMOUR_ROLL = frozenset(("warp", "impale"))
_TEMPLATES = frozenset(("blast", "firestorm", "beam"))
_MOST_HIT_KEYS = 6


class Cell(NamedTuple):
    """A key that adds one hit."""

    location: str
    grade: int
    label: str
    says: str
    faces: str  # empty if no face gives it
    entered: int


class Toggle(NamedTuple):
    mode: str
    label: str
    on: bool
    summary: str = ""


@dataclass(slots=True, kw_only=True)
class WeaponRow:
    attacker: Unit | Fixture
    target: str
    key: str
    name: str
    dice: str
    to_hit: str  # empty if it makes no Hit roll
    strength: int
    notes: list[str]  # traits and re-rolls, which the players must apply as they roll
    reasons: list[tuple[str, str]]
    toggles: list[Toggle]
    victim: Unit | Fixture
    entry: Entry | None  # given: it has fired, and further taps add to that
    outcome: Outcome
    pushes: bool
    counts_ones: bool
    needs_entering: bool  # even if it misses
    hits_others: bool
    lost: str = ""
    save: str = ""
    shield_levels: int = 0  # given: shields meet it
    defences: list[Option] = field(default_factory=list)
    places: list[tuple[str, list[Cell]]] = field(default_factory=list)
    hit_keys: int = 0  # given: it has no Armour roll to enter, only hits
    heavy: str = ""  # the faces for a heavy hit on the weapon that was struck
    acts_on_any_hit: bool = False
    dice_only: bool = False
    again: bool = False  # it has just fired, and this is a further attack


def weapon_row(ask: Choose, gun: str, draft: Draft, step: Step, entry: Entry | None = None) -> WeaponRow:
    """`ask` is the choice of weapon, at the moment when this one fires."""
    state, hooks = step.state, step.hooks
    modes = entry.modes if entry else modes_for(draft, ask.unit, options_for(ask, gun)[0].value.gun)
    option = option_for(ask, gun, modes)
    assert option
    fire: Fire = option.value
    volleys = [attack for _, attack in attacks_of(fire, state, hooks)] or [fire.attack]
    attack, profiles = volleys[0], [attack_profile(each, hooks, state.tables) for each in volleys]
    profile = profiles[0]
    victim = state.units.get(draft.victims.get(pair(ask.unit, gun), ""), attack.target)
    shot = None if victim is attack.target else USUAL_SHOT
    mate = state.units.get(draft.bearers.get(victim.id, ""))
    if entry:
        victim, mate = _as_it_is_reached(victim, victim.id, entry), mate and _as_it_is_reached(mate, victim.id, entry)
    hits = as_taken(victim, landed_hits(attack, profile, 1, victim=victim, shot=shot, tables=state.tables), hooks)
    dice = sum(each.dice for each in profiles)
    sides = rolled_dice(attack.weapon)
    smash = f"{attack.copies if attack.copies > 1 else ''}D{sides}" if sides else ""
    pushes = profile.pushes or terms_of(attack, hooks).push
    row = WeaponRow(
        attacker=attack.attacker,
        target=attack.target.id,
        key=gun,
        name=attack.weapon.name,
        dice=smash + f"+{dice}" * bool(dice) if smash else str(dice),
        to_hit="/".join(f"{pool.lowest}+" for pool in profile.pools) if profile.rolls_to_hit else "",
        strength=hits.strength,
        notes=[*_a_knight(fire, attack), *_notes(profile)],
        reasons=list(_reasons(attack, profile, hooks)),
        toggles=list(_toggles(ask, fire, modes_of(fire) | ({IN_GROUPS} & set(modes)), hooks)),
        victim=victim,
        entry=entry,
        outcome=entry.outcomes.get(victim.id, Outcome()) if entry else Outcome(),
        pushes=pushes,
        counts_ones=profile.rolls_to_hit and (profile.overheats or _reads_ones(attack, profile, hooks)),
        needs_entering=not pushes and _a_miss_counts(fire, draft, step),
        hits_others=not _TEMPLATES.isdisjoint(profile.traits),
        lost=profile.lost,
        dice_only="vortex" in profile.traits,
        again=not entry and draft.has_just_fired(ask.unit, gun),
    )
    if not (row.lost or row.dice_only):
        _add_keys(row, hits, mate, state, hooks)
    return row


def _as_it_is_reached(unit: T, victim: str, entry: Entry) -> T:
    """Less the shields that it has lost, by merging, to the template's earlier victims."""
    earlier = takewhile(lambda each: each != victim, entry.outcomes)
    lost = sum(entry.outcomes[each].shields for each in earlier if (entry.outcomes[each].bearer or each) == unit.id)
    if lost and isinstance(unit, Titan):
        shields.lose_levels(copy := unit.clone(), lost)
        return cast("T", copy)
    return unit


def _a_miss_counts(fire: Fire, draft: Draft, step: Step) -> bool:
    """A sheet assumes that its own unit fired its guns. It cannot in melee, or for an attack that a rule gives."""
    attack, attacker = fire.attack, fire.attack.attacker
    # A card's die that has come up strikes after the first weapon, even one that missed.
    awaited = any(map(is_roll, draft.ticks)) and all(entry.kind != "fire" for entry in draft.entries)
    assumed = attacker.id == step.active and attack.shot.beyond(CLOSE) and not awaited
    in_doubt = not (assumed or isinstance(attacker, Fixture)) and hears_attacks(step.hooks, attacker)
    return costs_to_fire(fire) or bool(attack.using) or in_doubt


def _reads_ones(attack: Attack, profile: AttackProfile, hooks: Hooks) -> bool:
    return not profile.blast and bool(hooks.on("before_hits", attack.attacker, attack.target, attack.weapon))


def _re_rolls(roll: RollSpec) -> str:
    below = roll.reroll_below
    if roll.singles and not roll.reroll_failures:
        return "one die" if roll.singles == 1 else f"{roll.singles} dice"
    return "failures" if roll.reroll_failures else "" if below < 2 else "1s" if below == 2 else f"1{DASH}{below - 1}"


def _a_knight(fire: Fire, attack: Attack) -> Iterator[str]:
    """Some of a Banner's Knights may be out of range or sight."""
    if len(set(fire.gun.models)) > 1 and not rolled_dice(attack.weapon):
        yield f"{attack.weapon.dice} {'die' if attack.weapon.dice == 1 else 'dice'} for each that bears"


def _notes(profile: AttackProfile) -> Iterator[str]:
    pool = profile.pools[0]
    if profile.scatters:
        yield "Scatters"
    if again := _re_rolls(pool):
        yield f"re-roll {again} to hit"
    if profile.overheats:
        yield "count 1s before any re-roll"
    if pool.extra:
        yield f"{pool.extra_from}s hit twice" if pool.extra == 1 else f"{pool.extra_from}s: +{pool.extra} hits"
    if profile.blast:
        yield f'{profile.blast}" Blast'
    if not _TEMPLATES.isdisjoint(profile.traits):
        yield "tap its name for others hit"
    if profile.voidbreaker:
        yield f"+{counted(profile.voidbreaker, 'save')}"


def _reasons(attack: Attack, profile: AttackProfile, hooks: Hooks) -> Iterator[tuple[str, str]]:
    for pool in profile.pools if profile.rolls_to_hit else ():
        yield "To hit", f"{pool}, for {pool.dice} of the dice" if len(profile.pools) > 1 else str(pool)
    if profile.scatters:
        yield "Scatters", profile.scatters.capitalize()
    weapon = attack.weapon
    yield "Its card", f"{weapon.dice * attack.copies} dice, Strength {weapon.strength}"
    if profile.traits:
        yield "Traits", ", ".join(title(name) + f" {n}" * (n > 1) for name, n in profile.traits.items())
    if names := [effect.name for rule in profile.rules if (effect := hooks.find(rule))]:
        yield "Changed by", ", ".join(names)


def _toggles(ask: Choose, fire: Fire, modes: set[str], hooks: Hooks) -> Iterator[Toggle]:
    offered = {mode: None for option in options_for(ask, fire.gun.key) for mode in sorted(modes_of(option.value))}
    if len(set(fire.gun.models)) > 1:
        offered[IN_GROUPS] = None
    for mode in offered:
        rule = None if mode in _MODE_NAMES else hooks.find(mode)
        yield Toggle(
            mode, rule.name if rule else _MODE_NAMES.get(mode, title(mode)), mode in modes, rule.summary if rule else ""
        )


def _add_keys(row: WeaponRow, hits: Hits, mate: Unit | None, state: State, hooks: Hooks) -> None:
    victim, save = row.victim, None
    bearer = mate if isinstance(mate, Titan) and mate.shield_save else victim
    if isinstance(bearer, Titan) and bearer.shield_save and hits.void_saves:
        offered = shields.defences(bearer, hooks, state.tables)
        chosen = next((each for each in offered if each.id == row.outcome.defence), shields.NO_DEFENCE)
        save = shields.void_save(bearer, hits, hooks, chosen)
        row.shield_levels = len(bearer.chassis.void_shields) - 1 - bearer.shields_lost
        row.defences = [Option(each.id, each.label.partition(":")[0], each.label) for each in offered[1:]]
        if not shields.saves_forced(hits):
            row.notes.append("too weak for shields")
    elif isinstance(victim, Banner):
        save = banners.ion_save(victim, hits, hooks, state.tables)
    elif isinstance(victim, Titan):
        save = shields.ward_save(victim, hits)
    if save:
        row.save = f"{save.lowest}+" if save.lowest <= save.sides else ""
        row.reasons.append(("Save", str(save)))
        row.notes += [f"saves re-roll {again}" for again in [_re_rolls(save)] if again]
    if isinstance(victim, Fixture) or not _NO_ARMOUR_ROLL.isdisjoint(hits.traits):
        row.hit_keys = _MOST_HIT_KEYS
        return
    row.acts_on_any_hit = not _ACTS_ON_ANY_HIT.isdisjoint(hits.traits)
    for effect in hooks.on("saves_left", victim) if row.save else ():
        if isinstance(victim, Banner) and (left := effect.saves_left(victim)):
            row.notes.append(f"{effect.name}: {counted(left, 'level')} left")
            row.acts_on_any_hit = True

    @cache
    def roll_at(location: str) -> RollSpec:
        return armour.armour_roll(victim, replace(hits, location=location), hooks, location)

    row.places = list(_places(victim, row.outcome, roll_at))
    if (struck := row.outcome.location).startswith("weapon:"):
        row.heavy = faces_giving(roll_at(struck), victim, struck, range(2, 4))
    for location in LOCATIONS if isinstance(victim, Titan) else ("",):
        roll = roll_at(location)
        row.reasons.append(
            (location.title() or "Armour", f"D{roll.sides}, {armour.reasons(roll)}, against {roll.base}+")
        )
    row.notes += [f"Armour on D{roll.sides}"] * (roll.sides != 6) + [
        f"Armour re-rolls {r}" for r in [_re_rolls(roll)] if r
    ]


def _places(victim: Unit, outcome: Outcome, roll_at: Callable[[str], RollSpec]) -> Iterator[tuple[str, list[Cell]]]:
    def cell(location: str, grade: int, label: str, says: str, *, or_worse: bool = False) -> Cell:
        grades = range(grade, armour.CRITICAL + 1) if or_worse else range(grade, grade + 1)
        entered = sum(each in grades for each in outcome.grades) if outcome.location == location else 0
        return Cell(location, grade, label, says, faces_giving(roll_at(location), victim, location, grades), entered)

    for location in LOCATIONS if isinstance(victim, Titan) else ("",):
        name = location.title() or "Knights"
        yield name, [cell(location, n, label, f"{name}, {armour.GRADES[n]}") for n, label in _GRADE_NAMES.items()]
    if isinstance(victim, Titan) and victim.weapons:
        guns = [(f"weapon:{index}", weapon.name) for index, weapon in enumerate(victim.weapons)]
        yield "Guns", [cell(at, armour.DIRECT, name.split()[0], name, or_worse=True) for at, name in guns]


def faces_giving(roll: RollSpec, victim: Unit, location: str, grades: range) -> str:
    """Such as "4-5". With Rending, "6+2" is a 6 and then 2 or more on the added die."""
    plate = thresholds(victim, location)

    def gives(total: int) -> bool:
        return armour.grade(plate, total + roll.bonus) in grades

    top = roll.extra_from - 1 if roll.extra else roll.sides
    if faces := [face for face in range(2, top + 1) if gives(face)]:
        return str(faces[0]) if len(faces) == 1 else f"{faces[0]}{DASH}{faces[-1]}"
    rending = [(face, more) for face in range(top + 1, roll.sides + 1) for more in range(1, roll.extra + 1)]
    return next((f"{face}+{more}" for face, more in rending if gives(face + more)), "")


def summary(entry: Entry, state: State) -> str:
    """What was entered for a weapon that is done with."""
    parts = []
    for victim, outcome in entry.outcomes.items():
        name = "" if victim == entry.target else f"{state.name_of(victim)}: "
        if outcome.grades:
            place = outcome.location.partition(":")[0].title()
            parts.append(f"{name}{place + ' ' if place else ''}{armour.describe(outcome.grades)}")
        elif outcome.shields or outcome.hits:
            parts.append(
                name
                + (f"{counted(outcome.shields, 'shield')} down" if outcome.shields else counted(outcome.hits, "hit"))
            )
    nothing = "rolled die by die" if entry.by_dice else "fell short" if entry.kind == "push" else "no effect"
    return "; ".join([*(parts or [nothing]), *filter(None, [entry.face])])
