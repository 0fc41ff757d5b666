"""The plasma reactor: pushing it, heat, and overload."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from moderati.engine.asks import Option
from moderati.engine.dice import title
from moderati.engine.effects import Effect, Hooks
from moderati.engine.roll_specs import SymbolRoll
from moderati.engine.rolls import Band
from moderati.engine.rule_tables import RuleTables
from moderati.engine.situations import Hits, Push
from moderati.engine.step import Step
from moderati.engine.units import Titan
from moderati.rules import catastrophe, hits, shields, spirit
from moderati.rules.attack_profile import can_push
from moderati.rules.default_tables import is_ours, source_of

BLANK, ONE_HEAT, TWO_HEAT, SPIRIT = "Blank", "1 heat", "2 heat", "Machine Spirit"
REACTOR_DIE = (BLANK, ONE_HEAT, ONE_HEAT, ONE_HEAT, TWO_HEAT, SPIRIT)
HEAT = {BLANK: 0, ONE_HEAT: 1, TWO_HEAT: 2, SPIRIT: 1}
OVERLOAD_DIE = {"orange": 6, "red": 10}
OVERFLOW_STRENGTH = 9
IDLING = "idling"  # among the marks of a Titan that is shut down: its reactor still runs, and cools more slowly


class Pushed(NamedTuple):
    heat: int
    awakened: bool = False
    diverted_by: Effect | None = None


def reactor_roll(push: Push, hooks: Hooks) -> SymbolRoll:
    roll = SymbolRoll(REACTOR_DIE)
    for effect in hooks.on("reactor_roll", push.titan):
        roll = effect.reactor_roll(push, roll)
    return roll


def face_chances(push: Push, hooks: Hooks) -> Mapping[str, float]:
    """The chance that each face is the one that counts. An owner who may choose keeps the spirit asleep."""
    return reactor_roll(push, hooks).chances(liked=(BLANK, ONE_HEAT, TWO_HEAT, SPIRIT))


def hottest(faces: Sequence[str]) -> Sequence[str]:
    """For a rule that counts the worst of several dice: the most heat, and between equals the Machine Spirit."""
    return [max(faces, key=lambda face: (HEAT[face], face == SPIRIT))]


def stirring_faces(roll: SymbolRoll) -> tuple[str, ...]:
    return (SPIRIT, *roll.waking) if roll.dice else ()


def may_declare(push: Push, hooks: Hooks, tables: RuleTables | None = None) -> bool:
    """What needs no Reactor die can be declared even when the reactor cannot be pushed."""
    return can_push(push.titan, tables) or not reactor_roll(push, hooks).dice


def _gamble(step: Step, titan: Titan, roll: SymbolRoll) -> SymbolRoll:
    bands = [Band(each.lowest, each.label) for each in roll.gambles]
    prompt = f"{' and '.join(name for name, _ in roll.changes)}: how is the Reactor die rolled?"
    return roll.after_gamble(step.dice.roll(titan, "reactor-gamble", prompt, bands=bands)[0])


def roll_push(step: Step, titan: Titan, reason: str, *, calm: bool = False, purpose: str = "") -> Pushed:
    """Roll for a push and test the Machine Spirit, which stays asleep if `calm`. The heat is left for `pay`."""
    if titan.order == "shutdown" and IDLING not in titan.marks:
        return Pushed(0)
    for effect in step.each("before_push", titan):
        effect.before_push(step, titan)
    diverted_by = next((each for each in step.each("diverts_heat", titan) if each.diverts_heat(step, titan)), None)
    tags = step.tape.auras("push", titan) if step.hooks["reactor_roll"] else ()
    declared = Push(titan, tags, step.state, purpose)
    roll = reactor_roll(declared, step.hooks)
    if roll.gambles and roll.dice:
        roll = _gamble(step, titan, roll)
    faces = step.dice.symbols(titan, "reactor", f"{reason}: {titan.name} pushes its reactor", roll)
    face = faces[0]
    if len(faces) > 1:
        options = [Option(each, each) for each in HEAT if each in roll.counting(faces)]
        face = step.players.choose(titan, "reactor-face", "Which Reactor die counts?", options).id
    text = f"{titan.name} pushes its reactor ({reason}): {face}."
    if not roll.dice:
        text = f"{titan.name} needs no push ({reason}): {roll.changes[-1][0]}."
    step.tell(text, titan, kind="reactor", rules=roll.rules, outcome="pushed", face=face)
    for effect in step.each("after_push", titan):
        effect.after_push(step, declared._replace(face=face))
    awakened = face in stirring_faces(roll) and not calm and spirit.stirs(step, titan, taxing=purpose == "taxing")
    for effect in step.each("after_spirit_face", titan) if face == SPIRIT and not calm else ():
        effect.after_spirit_face(step, titan)
    return Pushed(HEAT[face], awakened, diverted_by)


def pay(step: Step, titan: Titan, push: Pushed) -> None:
    heat = push.heat
    if push.diverted_by and heat:
        for effect in step.crediting([push.diverted_by]):
            heat = effect.absorb_heat(step, titan, heat)
    add_heat(step, titan, heat)


def push(step: Step, titan: Titan, reason: str, *, calm: bool = False, purpose: str = "") -> bool:
    """Push the reactor; False if the action that it was for is lost."""
    rolled = roll_push(step, titan, reason, calm=calm, purpose=purpose)
    pay(step, titan, rolled)
    step.settle()
    return not rolled.awakened and titan.fielded and titan.order != "shutdown"


def add_heat(step: Step, titan: Titan, heat: int, cause: str = "") -> None:
    """Heat past the last hole burns the Body instead. Any Catastrophic Damage waits for `step.settle`."""
    for effect in step.each("lessens_heat", titan) if heat > 0 and titan.fielded else ():
        heat = effect.lessens_heat(step, titan, heat, cause)
    if heat <= 0 or not titan.fielded:
        return
    last_hole = len(titan.chassis.reactor) - 1
    excess = titan.heat + heat - last_hole
    titan.heat = min(titan.heat + heat, last_hole)
    text = f"{titan.name} gains {heat} heat, and is at {titan.heat} ({titan.reactor_colour})."
    step.tell(f"{cause}: {text}" if cause else text, titan, kind="reactor", amount=heat)
    hits.inflict(step, titan, _burn("Excess heat", excess, OVERFLOW_STRENGTH))


def cool(titan: Titan, heat: int) -> None:
    titan.heat = max(titan.heat - heat, 0)


def overload(step: Step, titan: Titan) -> None:
    """What a Titan on orange or red suffers before it repairs."""
    if sides := OVERLOAD_DIE.get(titan.reactor_colour):
        roll_overload(step, titan, sides)


def roll_overload(step: Step, titan: Titan, sides: int) -> None:
    for effect in step.each("overload_die", titan):
        sides = sides and effect.overload_die(step, titan, sides)
    if not sides:
        return
    rows = step.state.tables.reactor_overload
    row, _ = step.dice.on_table(titan, "overload", f"Reactor overload on {titan.name}", rows, sides, ours=is_ours(rows))
    text = f"{titan.name}'s reactor overloads: {title(row.result)} ({source_of(rows)})."
    step.tell(text, titan, kind="reactor", outcome="overload", result=row.result)
    if row.result in catastrophe.RESULTS:
        catastrophe.doom(step, titan, Hits(source="Reactor overload", strength=0, fate=row.result))
    elif row.result == "shields-collapse" and titan.shield_save:
        shields.collapse(titan)
    else:
        hits.roll_hits(step, titan, row.hits, _burn("Reactor overload", 0, row.strength or titan.scale))
    step.settle()


def _burn(source: str, count: int, strength: int) -> Hits:
    return Hits(source=source, count=count, strength=strength, location="body", void_saves=False)
