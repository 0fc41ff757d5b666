"""The Machine Spirit: whether it wakes, and what it does then."""

from moderati.engine.dice import title
from moderati.engine.effects import Hooks
from moderati.engine.situations import CommandCheck, Push
from moderati.engine.step import Step
from moderati.engine.table import opponent
from moderati.engine.units import Titan
from moderati.rules import command, forced_moves, movement, repairs, targets, wild_attacks
from moderati.rules.default_tables import default_tables, is_ours, source_of

RESULTS = ("belligerent", "haughty", "stalwart", "impetuous", "wrathful")


def _waking(titan: Titan, hooks: Hooks) -> list[str]:
    return [each.rule_id for each in hooks.on("spirit_always_wakes", titan) if each.spirit_always_wakes(titan)]


def chance_to_stir(push: Push, hooks: Hooks) -> float:
    """That the Machine Spirit face, once rolled, costs the action."""
    if hooks.on("spirit_stirs", push.titan) or _waking(push.titan, hooks):
        return 1.0
    check = CommandCheck(push.titan, "machine-spirit", tags=tuple(push.tags), state=push.state)
    return 1 - command.command_roll(check, hooks).chance


def stirs(step: Step, titan: Titan, *, taxing: bool = False) -> bool:
    """The Machine Spirit face was rolled. True if the action is lost; what else follows waits for `step.settle`."""
    for effect in step.each("spirit_stirs", titan):
        if (lost := effect.spirit_stirs(step, titan, taxing)) is not None:
            return lost
    waking = _waking(titan, step.hooks)

    def wake() -> None:
        step.tell(f"{titan.name}'s Machine Spirit awakens, and the action is lost.", titan, kind="spirit", rules=waking)
        step.later(lambda: awaken(step, titan))

    if waking:
        wake()
        return True
    return not command.check(step, CommandCheck(titan, "machine-spirit"), on_failure=wake)


def awaken(step: Step, titan: Titan, result: str = "") -> None:
    """Apply the Awakened Machine Spirit table: the given result, an effect's, or else one that is rolled."""
    rolling = step.each("before_spirit_roll", titan) if titan.fielded and not result else ()
    if any(effect.before_spirit_roll(step, titan) for effect in rolling):
        return
    if not titan.fielded or any(effect.spirit_awakens(step, titan) for effect in step.each("spirit_awakens", titan)):
        return
    rows = step.state.tables.machine_spirit
    result = result or next(filter(None, (e.spirit_result(step, titan) for e in step.each("spirit_result", titan))), "")
    if result:
        row = next(row for row in (*rows, *default_tables().machine_spirit) if row.result == result)
    else:
        row, _ = step.dice.on_table(titan, "spirit", f"{titan.name}'s Machine Spirit", rows, 6, ours=is_ours(rows))
    name = title(row.result)
    step.tell(f"{titan.name}'s Machine Spirit is {name} ({source_of(rows)}).", titan, kind="spirit", result=row.result)
    if row.result == "haughty" and titan.order != "shutdown":
        titan.order = ""
    elif row.result == "stalwart":
        repairs.make_repairs(step, titan)
    elif row.result in ("impetuous", "wrathful"):
        face_the_enemy(step, titan, name)
        if row.result == "wrathful":
            wild_attacks.wrath(step, titan)
        elif inches := step.dice.total(titan, "impetuous", "Inches moved", row.distance):
            forced_moves.shove(step, titan, inches, name)


def face_the_enemy(step: Step, titan: Titan, cause: str) -> None:
    turns = movement.allowance(titan, step.hooks, step.state.tables).turns
    if turns and (enemy := targets.nearest(step, titan, step.state.fielded(opponent(titan.side)))):
        forced_moves.spin(step, titan, 45 * turns, cause, toward=enemy)
