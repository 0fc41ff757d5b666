"""Command checks."""

from collections.abc import Callable, Sequence

from moderati.engine.dice import title
from moderati.engine.effects import Effect, Hooks
from moderati.engine.roll_specs import RollSpec
from moderati.engine.rolls import Band, bands_of
from moderati.engine.situations import CommandCheck, Modifier
from moderati.engine.step import Step
from moderati.engine.units import Titan
from moderati.rules.log_text import listed

_PURPOSES = {"machine-spirit": "to master its spirit", "casualties": "to hold its nerve", "recover": "to rally"}
_WOUNDED = RollSpec(11, "the Princeps is wounded", sides=10, top_succeeds=False, fixed=True)


def _effects(check: CommandCheck, hooks: Hooks, hook: str) -> list[Effect]:
    """Those that have a part in the check of any unit that rolls."""
    if not check.mates:
        return list(hooks.on(hook, check.unit))
    called = [hooks.on(hook, unit) for unit in check.rolling]
    return [effect for effect in hooks[hook] if any(effect in each for each in called)]


def command_roll(check: CommandCheck, hooks: Hooks) -> RollSpec:
    units, modifiers = check.rolling, []
    for titan in [unit for unit in units if isinstance(unit, Titan)]:
        effects = titan.critical_effects
        if "princeps-wounded" in effects:
            return _WOUNDED
        if titan.entry.seniores and check.reason == "order":
            modifiers.append(Modifier(2, "Princeps Seniores"))
        if "miu-feedback" in effects:
            modifiers.append(Modifier(-2, "MIU Feedback"))
    if len(units) > 1:
        modifiers.append(Modifier(len(units) - 1, "squadron"))
    roll = RollSpec(max(unit.chassis.command for unit in units), "Command", sides=10, modifiers=tuple(modifiers))
    for effect in _effects(check, hooks, "command_roll"):
        roll = effect.command_roll(check, roll)
    return roll


def passes_on(check: CommandCheck, hooks: Hooks) -> int:
    """The lowest face of the D10 that passes; 11 if none does."""
    return command_roll(check, hooks).lowest


def chance_to_pass(check: CommandCheck, hooks: Hooks) -> float:
    """Without any re-roll."""
    roll = command_roll(check, hooks)
    return (roll.sides + 1 - roll.lowest) / roll.sides


def check(step: Step, check: CommandCheck, on_failure: Callable[[], None] | None = None) -> bool:
    """Make a Command check. Effects that answer it wait for `step.settle`, after what came of it."""
    units, check.state = check.rolling, step.state
    if step.hooks["auras"]:
        check.tags = tuple({tag: None for unit in units for tag in step.tape.auras("command", unit)})
    names = listed([unit.name for unit in units])
    purpose = f"for {title(check.order)}" if check.order else _PURPOSES.get(check.reason, f"for {check.reason}")
    roll, answering = command_roll(check, step.hooks), _effects(check, step.hooks, "after_command")
    roll = _waived(step, check, roll) if step.hooks["waives_check"] and not roll.certain else roll
    face, lowest = 0, roll.lowest
    low = max(min(roll.base - roll.bonus - check.slip, lowest - 1), 0) if check.slip else 0
    high = max(roll.base - roll.bonus + check.margin, lowest) if check.margin else roll.extra_from or roll.sides + 1
    if roll.certain:
        face = roll.sides
        step.dice.note_use(check.unit, roll)
    elif lowest <= roll.sides:
        meanings = ["Pass" if each >= lowest else "Fail" for each in range(1, roll.sides + 1)]
        meanings[max(high, lowest) - 1 :] = [f"Pass, on {high}+"] * (roll.sides + 1 - max(high, lowest))
        meanings[:low] = [f"Fail, by {check.slip} or more"] * low
        if answering:
            meanings[0] = "Natural 1"
        prompt, bands = f"{names}: Command check {purpose}, {roll}", bands_of(meanings)
        face = _roll(step, check, roll, prompt, bands)
        check.high = face >= max(high, lowest)
    passed = face >= lowest or _passes_anyway(step, check)
    check.low = bool(check.slip) and not passed and face <= low
    outcome = "passed" if passed else "failed"
    text = f"{names}: Command check {purpose} {outcome}, {roll if face and not roll.certain else roll.source}."
    step.tell(text, *units, kind="command", rules=roll.rules, reason=check.reason, outcome=outcome)
    if on_failure and not passed:
        on_failure()
    if answering:
        step.later(lambda: _answer(step, check, face, answering))
    return passed


def _waived(step: Step, check: CommandCheck, roll: RollSpec) -> RollSpec:
    for effect in step.crediting(_effects(check, step.hooks, "waives_check")):
        if effect.waives_check(step, check):
            return roll.changed(effect, certain=True, source=effect.name)
    return roll


def _challenged(step: Step, check: CommandCheck, roll: RollSpec) -> bool:
    challengers = () if roll.stands or roll.reroll_failures else step.each("challenges_command", check.unit)
    return any(effect.challenges_command(step, check) for effect in challengers)


def _roll(step: Step, check: CommandCheck, roll: RollSpec, prompt: str, bands: Sequence[Band]) -> int:
    dice, unit = step.dice, check.unit
    if roll.best_of == 1:
        face = dice.roll_as(unit, "command", prompt, roll, bands)[0]
    else:
        dice.note_use(unit, roll)
        face = max(dice.roll(unit, "command", prompt, roll.best_of, roll.sides, bands=bands))
    check.fumbled = max(dice.first) == 1
    if dice.rerolled:
        return face
    if face >= roll.lowest:
        again = _challenged(step, check, roll)
    elif roll.best_of > 1 and face < roll.die.reroll_below:
        again = True
    else:
        again = not (roll.reroll_failures or roll.final) and _rerolls(step, check)
    return max(dice.again(unit, "command", prompt, roll.best_of, roll.sides, bands)) if again else face


def _passes_anyway(step: Step, check: CommandCheck) -> bool:
    offering = _effects(check, step.hooks, "passes_failed_check") if step.hooks["passes_failed_check"] else []
    return any(effect.passes_failed_check(step, check) for effect in step.crediting(offering))


def _rerolls(step: Step, check: CommandCheck) -> bool:
    offering = _effects(check, step.hooks, "rerolls_command")
    return any(effect.rerolls_command(step, check) for effect in step.crediting(offering))


def _answer(step: Step, check: CommandCheck, face: int, effects: list[Effect]) -> None:
    for effect in step.crediting(effects):
        if check.unit.fielded:
            effect.after_command(step, check, face)
