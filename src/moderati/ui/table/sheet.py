"""The sheet of an activation, drawn from the asks that its step has met."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from moderati.abilities import on_sheets
from moderati.abilities.base import Ability, Sheet
from moderati.engine.asks import Choose, Option
from moderati.engine.effects import Hooks
from moderati.engine.events import Event
from moderati.engine.log import OpenStep
from moderati.engine.questions import Journey, Shot, Sighting, Travel
from moderati.engine.rolls import Roll
from moderati.engine.state import State
from moderati.engine.table import SIDES
from moderati.engine.units import Titan, Unit
from moderati.games.game import Game
from moderati.games.seats import Viewer
from moderati.games.table.sheets import progress
from moderati.games.table.sheets.answerer import BOOSTS, Answerer
from moderati.games.table.sheets.attacks import options_for
from moderati.games.table.sheets.draft import Draft, draft_of
from moderati.rules import groups
from moderati.rules.guns import SMASH, guns_of
from moderati.ui.controls import Reach, Thing, reaches_of, things_of
from moderati.ui.table.force import activation_name
from moderati.ui.table.weapons import WeaponRow, summary, weapon_row
from moderati.ui.terminals import Terminal, speed_of, terminal_of

_TOLD = 3
_AS_THEY_ROLL = ("after_roll", "may_reroll", "reactor_roll", "location_roll", "rerolls_location")
_SHOWN_BY_THE_KEYS = ("attack", "hits", "shields", "damage", "edit")


class Chip(NamedTuple):
    key: str
    label: str
    on: bool
    summary: str = ""


class Refused(NamedTuple):
    key: str
    name: str
    why: str
    pushes: bool  # it may have been declared before the range was known


@dataclass(slots=True, kw_only=True)
class AttackPart:
    attacker: Unit
    prompt: str  # of an attack that a rule gives in the middle of the sheet
    targets: list[Thing]  # empty once it can no longer be changed
    target_id: str = ""
    target: Terminal | None = None
    sighting: Sighting | None = None
    shot: Shot | None = None
    reaches: list[Reach] = field(default_factory=list)
    mates: list[Unit] = field(default_factory=list)  # who could merge shields with the target
    bystanders: list[Thing] = field(default_factory=list)  # whom a template could catch
    rows: list[WeaponRow] = field(default_factory=list)
    refused: list[Refused] = field(default_factory=list)
    spent: list[tuple[str, str]] = field(default_factory=list)
    hidden_by: str = ""  # a rule that hides the target until it has attacked


@dataclass(slots=True, kw_only=True)
class SheetView:
    step: OpenStep
    draft: Draft
    unit: Terminal
    waiting: bool  # False: a question must be answered first
    chips: list[Chip]
    reminders: list[Any]
    re_rolls: list[Ability]  # and the like, which the players apply as they roll
    told: list[Event]
    speed: str = ""
    boosts: list[Option] = field(default_factory=list)
    journey: Journey | None = None
    travel: Travel | None = None
    things: dict[str, Thing] = field(default_factory=dict)
    repair_roll: Roll | None = None
    repairs: list[Option] = field(default_factory=list)
    repaired: int = 0
    may_strike: bool = False
    attack: AttackPart | None = None
    goes_on: str = ""  # the unit whose part must be left before the rest of the sheet can follow
    strikers: list[Unit] = field(default_factory=list)  # the squadron's Titans that are still to fire on this sheet


def sheet_on_show(game: Game, viewer: Viewer) -> OpenStep | None:
    """This phone's own sheet, or else an attack on one of its units."""
    shown = [(step, draft_of(step.task)) for step in reversed(progress.open_sheets(game))]
    shown = [(step, draft) for step, draft in shown if draft.shown or _has_boxes(game, step)]
    units = game.battle.state.units
    for step, draft in shown:
        if draft.seat in viewer.seats:
            return step
    for step, draft in shown:
        if any(each in units and units[each].seat in viewer.seats for each in draft.targets.values()):
            return step
    return None


def _has_boxes(game: Game, step: OpenStep) -> bool:
    """What a sheet assumes must be seen. An aura is remembered, so it is left to the players to change."""
    return any(tick.kind != "aura" for tick in progress.ticks_of(game, step))


def sheet_view(game: Game, step: OpenStep) -> SheetView:
    """It holds no secret, so both phones share it."""
    key = "sheet", step.serial
    if key not in game.memo:
        game.memo[key] = _sheet_view(game, step)
    view: SheetView = game.memo[key]
    return view


def _sheet_view(game: Game, step: OpenStep) -> SheetView:
    sheet = progress.progress(game, step)
    state, hooks, draft, at = sheet.step.state.seen_by(None), sheet.step.hooks, sheet.draft, sheet.waiting_at
    attack = _attack(game, step, sheet, state)
    kinds: list[tuple[Unit, Sheet]] = [(sheet.unit, "move")] if sheet.journey else []
    kinds += [(sheet.unit, "repair")] if sheet.repair_roll else []
    if attack:
        kinds.append((attack.attacker, "attack"))
        kinds += [(attack.target.unit, "defence")] if attack.target else []
    toggles = {rule.id: rule for unit, kind in kinds for rule in on_sheets.toggles(state, hooks, unit, kind)}
    public = [event for event in sheet.step.events if event.audience is None]
    view = SheetView(
        step=step,
        draft=draft,
        unit=terminal_of(attack.attacker if attack else sheet.unit, state, hooks),
        waiting=sheet.is_waiting,
        chips=[
            *_assumed(game, step, draft, state),
            *(Chip(rule.id, rule.name, rule.id in draft.ticks, rule.summary) for rule in toggles.values()),
        ],
        reminders=list(
            {r.id: r for unit, kind in kinds for r in on_sheets.reminders(state, hooks, unit, kind)}.values()
        ),
        re_rolls=list({rule.id: rule for unit, _ in kinds for rule in _re_rolls(state, hooks, unit)}.values()),
        told=[each for each in public if each.kind not in _SHOWN_BY_THE_KEYS and "inches" not in each.facts][-_TOLD:],
        attack=attack,
        may_strike=sheet.attacks.may_strike and not any(entry.kind != "edit" for entry in draft.entries),
    )
    if sheet.boost or sheet.journey:
        view.speed, view.journey = speed_of(sheet.unit, state, hooks), sheet.journey
        view.boosts = [option for option in sheet.boost.options if option.id in BOOSTS] if sheet.boost else []
        view.travel = draft.travel or Travel(moved=True)
    if ask := sheet.journey:
        view.things = things_of(state, (*ask.models, *ask.underfoot, *ask.hazards))
    if sheet.repair_roll:
        view.repair_roll, view.repaired = sheet.repair_roll, sum(each.kind == "repair" for each in draft.entries)
        view.repairs = [option for option in at.options if option.value] if at and at.topic == "repair" else []
    if at and sheet.attacks.strikes:
        mates = groups.mates(state, state.units[sheet.step.active or at.unit])
        view.strikers = [mate for mate in mates if activation_name(mate, state) == "Attack"]
    interrupts = at and (at.unit != sheet.step.active or (at.topic == "repair" and state.phase != "damage-control"))
    view.goes_on = at.unit if at and interrupts and not draft.order else ""
    return view


def _re_rolls(state: State, hooks: Hooks, unit: Unit) -> Iterator[Ability]:
    for rule in (rule for hook in _AS_THEY_ROLL for rule in hooks.on(hook, unit)):
        if isinstance(rule, Ability) and rule.owned_by(unit) and rule.available(unit, state):
            yield rule


def _assumed(game: Game, step: OpenStep, draft: Draft, state: State) -> Iterator[Chip]:
    for tick in progress.ticks_of(game, step):
        who = (
            ""
            if tick.who == step.task.unit
            else f"{tick.who.title() if tick.who in SIDES else state.name_of(tick.who)} "
        )
        label = tick.source if tick.kind == "offer" else f"{tick.source}: " * bool(tick.source) + who + tick.when
        yield Chip(tick.key, label[:1].upper() + label[1:], tick.key in draft.ticks)


def _attack(game: Game, step: OpenStep, sheet: Answerer, state: State) -> AttackPart | None:
    draft, hooks, at, seen = sheet.draft, sheet.step.hooks, sheet.waiting_at, sheet.attacks
    choice, sighting = seen.choice_of_target, None if at and at.topic == "target" else seen.sighting
    if not (sighting or (at and at.topic == "target")):
        return None
    attacker = state.units[sighting.unit if sighting else at.unit if at else ""]
    fired = [entry for entry in draft.entries if entry.kind in ("fire", "push")]
    splits = attacker.order == "split-fire" and state.phase == "combat" and not seen.strikes
    free = splits or not any(entry.unit == attacker.id or seen.strikes for entry in fired)
    own_choice = choice and (choice.unit == attacker.id or choice.topic == "strike")
    ids = [option.id for option in choice.options if option.value] if choice and own_choice and free else []
    given = attacker.id != sheet.step.active and at is not None and choice is not None
    part = AttackPart(
        attacker=attacker,
        prompt=choice.prompt if given and choice else "",
        targets=list(things_of(state, ids).values()) if len(ids) > 1 or not sighting else [],
    )
    if sighting is None:
        return part
    target = state.units.get(sighting.target)
    part.target_id, part.target = sighting.target, terminal_of(target, state, hooks) if target else None
    part.sighting, part.shot, part.reaches = (
        sighting,
        draft.shot_at(attacker.id, sighting.target),
        reaches_of(sighting, state),
    )
    others = sorted(state.fielded(), key=lambda unit: unit.side == attacker.side)
    part.bystanders = list(things_of(state, [unit.id for unit in others]).values())
    if isinstance(target, Titan) and target.squadron:
        part.mates = [mate for mate in groups.mates(state, target) if isinstance(mate, Titan) and mate.shield_save]
    last, earlier = draft.last_shot, None if sheet.done else progress.before_last_shot(game, step, draft)
    if last and earlier and (then := earlier.waiting_at) and then.topic == "weapon" and options_for(then, last.gun):
        fired.pop()
        part.rows.append(weapon_row(then, last.gun, draft, earlier.step, last))
    names = {(unit.id, gun.key): gun.weapon.name for unit in game.battle.state.units.values() for gun in guns_of(unit)}
    part.spent = [(names.get((each.unit, each.gun), "Weapon"), summary(each, state)) for each in fired]
    if at and at.topic == "weapon":
        _add_weapons(part, at, sheet, state)
    return part


def _add_weapons(part: AttackPart, ask: Choose, sheet: Answerer, state: State) -> None:
    guns = dict.fromkeys(option.value.gun.key for option in ask.options if option.value)
    part.rows += [weapon_row(ask, gun, sheet.draft, sheet.step) for gun in guns]
    # A weapon keeps its place on the sheet as it fires, so that a second tap finds the same key.
    order = [gun.key for gun in guns_of(part.attacker)]
    part.rows.sort(key=lambda row: order.index(row.key) if row.key in order else -1)
    own = guns_of(part.attacker) if isinstance(part.attacker, Titan) else ()
    draining = {gun.key for gun in own if "draining" in gun.weapon.traits or gun.weapon.needs_draining}
    pushed = {entry.gun for entry in sheet.draft.entries if (entry.kind, entry.unit) == ("push", ask.unit)}
    for option in ask.refused:
        if option.id not in pushed and (option.id != SMASH or not guns):
            part.refused.append(Refused(option.id, option.label, option.note, option.id in draining))
    target = part.target.unit if part.target else None
    if (
        not guns
        and target
        and "fired" not in target.this_round
        and sheet.step.hooks.on("forbids", part.attacker, target)
    ):
        part.hidden_by = target.id


def next_units(game: Game, viewer: Viewer, view: SheetView, state: State) -> list[Unit]:
    """This phone's units that are still to act. With both sides on one phone, the other side's come first."""
    if view.strikers:
        return []
    busy = {step.task.unit for step in game.battle.open}
    seats = [seat.id for seat in game.seats.values() if seat.id in viewer.seats or seat.cardboard]
    units = [u for u in state.units.values() if u.seat in seats and u.id not in busy and activation_name(u, state)]
    others = [unit for unit in units if unit.side != view.unit.unit.side]
    return others or units
