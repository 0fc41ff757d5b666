"""Command checks."""

from collections.abc import Callable

from moderati.engine.dice import title
from moderati.engine.effects import Hooks
from moderati.engine.rolls import bands_of
from moderati.engine.situations import CommandCheck, Modifier, Need
from moderati.engine.step import Step
from moderati.engine.units import Banner, Titan, Unit
from moderati.rules.log_text import listed

SENESCHAL_BONUS = 3

_PURPOSES = {"machine-spirit": "to master its spirit", "casualties": "to hold its nerve", "recover": "to rally"}


def _own_modifiers(unit: Unit, check: CommandCheck) -> list[Modifier]:
    if isinstance(unit, Banner):
        rank = unit.rank
        bonus = SENESCHAL_BONUS if rank == "seneschal" else unit.chassis.command - unit.chassis.command_with_leader
        return [Modifier(bonus, title(rank))] if rank else []
    modifiers = []
    if unit.entry.seniores and check.reason == "order":
        modifiers.append(Modifier(2, "Princeps Seniores"))
    if "miu-feedback" in unit.critical_effects:
        modifiers.append(Modifier(-2, "MIU Feedback"))
    if unit.entry.corrupted:
        modifiers.append(Modifier(-2 if unit.entry.mutated else -1, "Corrupted"))
    return modifiers


def _rolling(check: CommandCheck) -> tuple[Unit, ...]:
    """A squadron's Titans check together; a Lance's leader checks for the rest."""
    return (check.unit, *check.mates) if isinstance(check.unit, Titan) else (check.unit,)


def command_need(check: CommandCheck, hooks: Hooks) -> Need:
    for effect in hooks["command_passes_on"]:
        if number := effect.command_passes_on(check):
            return Need(number, effect.name, rule=effect.rule_id)
    units = _rolling(check)
    modifiers = [modifier for unit in units for modifier in _own_modifiers(unit, check)]
    if len(units) > 1:
        modifiers.append(Modifier(len(units) - 1, "squadron"))
    for effect in hooks["command_modifier"]:
        if amount := effect.command_modifier(check):
            modifiers.append(Modifier(amount, effect.name, effect.rule_id))
    return Need(max(unit.chassis.command for unit in units), "Command", tuple(modifiers))


def passes_on(check: CommandCheck, hooks: Hooks) -> int:
    """The lowest face of the D10 that passes: a 1 fails and a 10 passes, but 11 for a wounded Princeps."""
    if any(isinstance(unit, Titan) and "princeps-wounded" in unit.critical_effects for unit in _rolling(check)):
        return 11
    return min(max(command_need(check, hooks).number, 2), 10)


def check(step: Step, check: CommandCheck, on_failure: Callable[[], None] | None = None) -> bool:
    """Make a Command check. Effects that answer it wait for `step.settle`, after what came of it."""
    units = _rolling(check)
    if step.hooks["auras"]:
        check.tags = tuple({tag: None for unit in units for tag in step.tape.auras("command", unit)})
    names = listed([unit.name for unit in units])
    purpose = f"for {title(check.order)}" if check.order else _PURPOSES[check.reason]
    need, lowest = command_need(check, step.hooks), passes_on(check, step.hooks)
    face = 0
    if lowest <= 10:
        meanings = ["Pass" if each >= lowest else "Fail" for each in range(1, 11)]
        if step.hooks["after_command"]:
            meanings[0] = "Natural 1"
        prompt, bands = f"{names}: Command check {purpose}, {need}", bands_of(meanings)
        face = step.dice.roll(check.unit, "command", prompt, 1, 10, bands=bands)[0]
        if face < lowest and any(effect.rerolls_command(step, check) for effect in step.each("rerolls_command")):
            face = step.dice.roll(check.unit, "command", f"{prompt} (re-roll)", 1, 10, bands=bands)[0]
    passed = face >= lowest
    reason = str(need) if face else "the Princeps is wounded"
    text = f"{names}: Command check {purpose} {'passed' if passed else 'failed'}, {reason}."
    step.tell(text, *units, kind="command", rules=need.rules)
    if on_failure and not passed:
        on_failure()
    if step.hooks["after_command"]:
        step.later(lambda: _answer(step, check, face))
    return passed


def _answer(step: Step, check: CommandCheck, face: int) -> None:
    for effect in step.each("after_command"):
        if check.unit.fielded:
            effect.after_command(step, check, face)
