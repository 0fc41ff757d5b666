"""The Machine Spirit: whether it wakes, and what it does then."""

from moderati.engine.dice import title
from moderati.engine.situations import CommandCheck
from moderati.engine.step import Step
from moderati.engine.table import opponent
from moderati.engine.units import Titan
from moderati.rules import command, forced_moves, movement, repairs, targets, wild_attacks
from moderati.rules.default_tables import is_ours, source_of

RESULTS = ("belligerent", "haughty", "stalwart", "impetuous", "wrathful")


def is_psi_titan(titan: Titan) -> bool:
    return any("psi" in weapon.traits for weapon in titan.weapons)


def stirs(step: Step, titan: Titan, *, taxing: bool = False) -> bool:
    """The Machine Spirit face was rolled. True if the action is lost; what else follows waits for `step.settle`."""
    if is_psi_titan(titan):
        corrupted = [other for other in step.state.titans() if other.entry.corrupted]
        strained = any(titan.critical.values()) or step.tape.within(6, titan.id, corrupted)
        _look_up(step, titan, "Psychic Manifestation", 10 if strained else 6)
        return not taxing
    waking = [e.rule_id for e in step.hooks["spirit_always_wakes"] if e.spirit_always_wakes(titan)]

    def wake() -> None:
        step.tell(f"{titan.name}'s Machine Spirit awakens, and the action is lost.", titan, kind="spirit", rules=waking)
        step.later(lambda: _awaken(step, titan))

    if waking:
        wake()
        return True
    return not command.check(step, CommandCheck(titan, "machine-spirit"), on_failure=wake)


def _look_up(step: Step, titan: Titan, table: str, sides: int) -> None:
    roll = step.dice.roll(titan, "look-up", f"{table} table", 1, sides)[0]
    step.tell(f"{titan.name} rolls {roll} on the {table} table. Not enforced: see your book.", titan, kind="spirit")


def _awaken(step: Step, titan: Titan) -> None:
    if not titan.fielded:
        return
    if titan.entry.corrupted:
        _look_up(step, titan, "Awakened Entity", 6)
        return
    rows = step.state.tables.machine_spirit
    row, _ = step.dice.on_table(titan, "spirit", f"{titan.name}'s Machine Spirit", rows, 6, ours=is_ours(rows))
    name = title(row.result)
    step.tell(f"{titan.name}'s Machine Spirit is {name} ({source_of(rows)}).", titan, kind="spirit")
    if row.result == "haughty" and titan.order != "shutdown":
        titan.order = ""
    elif row.result == "stalwart":
        repairs.repair_roll(step, titan)
    elif row.result in ("impetuous", "wrathful"):
        _face_the_enemy(step, titan, name)
        if row.result == "wrathful":
            wild_attacks.wrath(step, titan)
        elif inches := step.dice.total(titan, "impetuous", "Inches moved", row.distance):
            forced_moves.shove(step, titan, inches, name)


def _face_the_enemy(step: Step, titan: Titan, cause: str) -> None:
    turns = movement.allowance(titan, step.hooks, step.state.tables).turns
    if turns and (enemy := targets.nearest(step, titan, step.state.fielded(opponent(titan.side)))):
        forced_moves.spin(step, titan, 45 * turns, cause, toward=enemy)
