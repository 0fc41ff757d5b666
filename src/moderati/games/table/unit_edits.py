"""Changing a Titan or a Banner by hand."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from moderati.engine.dice import title
from moderati.engine.situations import Hits
from moderati.engine.state import Task
from moderati.engine.step import Step
from moderati.engine.units import DESTROYED, FIELDED, LOCATIONS, RESERVE, WAITING, Banner, Titan, Unit
from moderati.errors import IllegalAnswerError, UnknownIdError
from moderati.games.table import corrections, kills, manual_activations
from moderati.games.table.changes import Change
from moderati.rules import banners, damage, losses, orders, repairs, shields, weapon_effects
from moderati.rules.log_text import counted
from moderati.rules.sequence import PHASES

SHAKEN_CHECK = "shaken-check"
_FELL_TOGETHER = "edit/fell-together"

Editor = Callable[[Step, Any, Change], None]


def edit_unit(step: Step, unit: Unit, *changes: Change) -> None:
    editors, lost = editors_of(unit), len(unit.losses)
    for change in changes:
        if change.key not in editors:
            raise UnknownIdError("track", change.key, editors, unit.name)
        try:
            editors[change.key](step, unit, change)
        except IllegalAnswerError as error:
            raise IllegalAnswerError(f"{unit.name}: {error}") from None
    if isinstance(unit, Banner) and len(unit.losses) > lost and all(each.key != "shaken" for each in changes):
        _schedule_shaken_check(step, unit, lost)


def editors_of(unit: Unit) -> Mapping[str, Editor]:
    """All that can be changed on this unit, by key."""
    editors: dict[str, Editor] = {
        "order": _order,
        "status": _status,
        "credit": _credit,
        "activated": _activated,
        "attacked": _attacked,
        "quake": _quake,
        **corrections.EDITORS,
    }
    if isinstance(unit, Banner):
        editors |= {"structure_lost": _banner_structure, "knights_lost": _knights_lost, "shaken": _shaken}
        return editors | {f"lost.{number}": _knight for number in range(1, len(unit.models) + 1)}
    editors |= {"heat": _heat, "shields_lost": _shields, "shields_burnt_out": _burnt_out, "vented": _vented}
    for location in LOCATIONS:
        editors |= {f"structure_lost.{location}": _structure, f"critical.{location}": _critical}
    for index, weapon in enumerate(unit.weapons):
        editors[f"disabled.{index}"] = _disabled
        if "limited" in weapon.traits:
            editors[f"shots_fired.{index}"] = _shots
    return editors


def _tell(step: Step, unit: Unit, text: str) -> None:
    step.tell(f"By hand: {unit.name}{text}.", unit, kind="edit")


def _heat(step: Step, titan: Titan, change: Change) -> None:
    titan.heat = change.number(titan.heat, 0, len(titan.chassis.reactor) - 1)
    _tell(step, titan, f" is at {titan.heat} heat ({titan.reactor_colour})")


def _shields(step: Step, titan: Titan, change: Change) -> None:
    last = len(titan.chassis.void_shields) - 1
    titan.shields_lost = change.number(titan.shields_lost, 0, last)
    titan.shields_burnt_out &= not titan.shield_save
    left = f"at {last - titan.shields_lost} of {last}, saving on {titan.shield_save}+"
    _tell(step, titan, f"'s shields are {left if titan.shield_save else 'down'}")


def _burnt_out(step: Step, titan: Titan, change: Change) -> None:
    titan.shields_burnt_out = change.flag()
    if titan.shields_burnt_out:
        shields.collapse(titan)
    _tell(step, titan, f"'s shield generators are {'destroyed' if titan.shields_burnt_out else 'whole'}")


def _structure(step: Step, titan: Titan, change: Change) -> None:
    location, lost = change.part, titan.structure_lost[change.part]
    titan.structure_lost[location] = change.number(lost, 0, lost + titan.structure_left(location))
    _tell(step, titan, f" has {titan.structure_left(location)} Structure left in the {location.title()}")


def _critical(step: Step, titan: Titan, change: Change) -> None:
    location, now = change.part, titan.critical[change.part]
    level = change.number(now, 0, len(titan.chassis.locations[location].critical_effects))
    if level > now and titan.fielded:
        _tell(step, titan, " takes Critical Damage")
        damage.critical_damage(step, titan, location, Hits(source="By hand", strength=0), level - now)
    else:
        titan.critical[location] = level
        _tell(step, titan, f" is at Critical Damage {level} in the {location.title()}")


def _disabled(step: Step, titan: Titan, change: Change) -> None:
    index, disabled = int(change.part), change.flag()
    titan.disabled = tuple(each for each in titan.disabled if each != index) + (index,) * disabled
    _tell(step, titan, f"'s {titan.weapons[index].name} is {'disabled' if disabled else 'working'}")


def _shots(step: Step, titan: Titan, change: Change) -> None:
    index = int(change.part)
    weapon = titan.weapons[index]
    used = change.number(titan.shots_fired.count(index), 0, weapon.traits["limited"])
    titan.shots_fired = tuple(each for each in titan.shots_fired if each != index) + (index,) * used
    _tell(step, titan, f"'s {weapon.name} has used {used} of {counted(weapon.traits['limited'], 'shot')}")


def _vented(step: Step, titan: Titan, change: Change) -> None:
    vented = change.flag()
    _tell(step, titan, f" has {'' if vented else 'not '}vented plasma this round")
    if vented:
        repairs.note_vent(step, titan)
    else:
        titan.this_round.pop("vented", None)


def _attacked(step: Step, unit: Unit, change: Change) -> None:
    how = change.word(("", "guns", "melee"))
    _tell(step, unit, f" has attacked this round, with {how}" if how else " has not attacked this round")
    if how:
        manual_activations.attacked(step, unit, melee=how == "melee")
    else:
        unit.this_round = {key: note for key, note in unit.this_round.items() if key not in ("attacked", "fired")}


def _activated(step: Step, unit: Unit, change: Change) -> None:
    if activated := change.flag():
        unit.this_round[step.state.phase] = 1
    else:
        unit.this_round.pop(step.state.phase, None)
    _tell(step, unit, " has had its activation" if activated else " is still to activate")


def _quake(step: Step, unit: Unit, change: Change) -> None:
    if change.flag():
        weapon_effects.quake(step, unit)
    else:
        unit.marks.pop("quake", None)
    _tell(step, unit, f" is {'' if 'quake' in unit.marks else 'not '}slowed by Quake")


def orders_for(unit: Unit) -> tuple[str, ...]:
    """By hand, any order that its kind of unit can ever have."""
    barred = ("coordinated-strike",) if isinstance(unit, Titan) else ("emergency-repairs", "shutdown")
    return tuple(order for order in orders.ORDERS if order not in barred)


def _order(step: Step, unit: Unit, change: Change) -> None:
    order = change.word(("", *orders_for(unit)))
    if order == "shutdown":
        assert isinstance(unit, Titan)
        orders.shut_down(step, unit, "By hand")
    else:
        unit.order, unit.next_order = order, ""
        _tell(step, unit, f" is on {title(order)}" if order else " has no order")


def _shaken(step: Step, banner: Banner, change: Change) -> None:
    banner.shaken = change.flag()
    if banner.shaken:
        banner.order = banner.next_order = ""
    _tell(step, banner, " is Shaken" if banner.shaken else " is not Shaken")


def _banner_structure(step: Step, banner: Banner, change: Change) -> None:
    each = banner.chassis.structure_per_model
    dead, banner.structure_lost = divmod(change.number(banner.structure_lost, 0, each), each)
    if dead and banner.standing:
        _lose_knights(step, banner, 1)
    else:
        _tell(step, banner, f" has {each - banner.structure_lost} Structure left")


def _knights_lost(step: Step, banner: Banner, change: Change) -> None:
    lost = len(banner.losses)
    wanted = change.number(lost, 0, len(banner.models))
    _lose_knights(step, banner, wanted - lost)
    for model in list(banner.losses)[wanted:]:
        _bring_back(step, banner, model)


def _lose_knights(step: Step, banner: Banner, count: int) -> None:
    for _ in range(count):
        _destroy(step, banner, (banners.pick_casualty(step, banner, banner, banner.standing),))


def _schedule_shaken_check(step: Step, banner: Banner, lost_before: int) -> None:
    """It waits on the agenda, so that one check covers all the Knights of an attack, entered one tap at a time."""
    state = step.state
    waiting = any((task.name, task.unit) == (SHAKEN_CHECK, banner.id) for task in state.agenda)
    if banner.fielded and state.phase in PHASES and not waiting:
        step.then(Task(SHAKEN_CHECK, f"Shaken check: {banner.name}", banner.side, banner.id, detail=str(lost_before)))


def shaken_check(step: Step, task: Task) -> None:
    """There is none if the Knights have been brought back. The task's detail is how many were lost before them."""
    if isinstance(banner := step.state.units[task.unit], Banner) and len(banner.losses) > int(task.detail):
        banners.steel_nerve(step, banner)


def _knight(step: Step, banner: Banner, change: Change) -> None:
    model = banner.models[int(change.part) - 1]
    if change.flag():
        _destroy(step, banner, (model,))
    else:
        _bring_back(step, banner, model)


def _status(step: Step, unit: Unit, change: Change) -> None:
    status = change.word((FIELDED, RESERVE, WAITING, DESTROYED))
    if status == DESTROYED:
        _destroy(step, unit, unit.standing)
        return
    if unit.destroyed:
        for model in _last_to_fall(step, unit):
            _bring_back(step, unit, model)
    if unit.status != status:
        unit.status = status
        _tell(step, unit, {FIELDED: " is on the table", RESERVE: " is in reserve", WAITING: " is to deploy"}[status])


def _destroy(step: Step, unit: Unit, models: tuple[str, ...]) -> None:
    if not (models := tuple(model for model in models if model in unit.standing)):
        return
    last = len(models) == len(unit.standing)
    # Of a Banner's Knights, the cards count only its leader and the last to fall.
    counted = last or (isinstance(unit, Banner) and unit.leader in models)
    name = unit.name if last else step.state.name_of(models[0])
    if last:
        step.state.memory[f"{_FELL_TOGETHER}/{unit.id}"] = len(models)
    loss = losses.loss_to(step, kills.killing_blow(step, unit, name) if counted else None)
    for model in models:
        by = f"by {step.state.name_of(loss.by)} " if loss.by else ""
        losses.lose_model(step, unit, model, loss, how=f"{by}(entered by hand)")


def _last_to_fall(step: Step, unit: Unit) -> list[str]:
    """The models that the edit which destroyed the unit took, or else those that its killer took in that round."""
    models = list(unit.losses)
    if count := step.state.memory.get(f"{_FELL_TOGETHER}/{unit.id}"):
        return models[-count:]
    return [model for model in models if unit.losses[model] == unit.loss]


def _bring_back(step: Step, unit: Unit, model: str) -> None:
    if unit.losses.pop(model, None):
        step.state.memory.pop(f"{_FELL_TOGETHER}/{unit.id}", None)
        unit.status = FIELDED if unit.destroyed else unit.status
        step.tell(f"By hand: {step.state.name_of(model)} is back on the table.", unit, kind="edit")


def _credit(step: Step, unit: Unit, change: Change) -> None:
    """Ask again who destroyed it."""
    if not (change.flag() and (loss := unit.loss)):
        raise IllegalAnswerError("only a destroyed unit has a kill to credit.")
    blow = kills.killing_blow(step, unit, unit.name, always_ask=True)
    unit.losses[next(reversed(unit.losses))] = replace(losses.loss_to(step, blow), round=loss.round)
    _tell(step, unit, f" was destroyed by {step.state.name_of(blow.by) if blow.by else 'no enemy attack'}")
