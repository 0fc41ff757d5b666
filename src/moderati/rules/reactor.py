"""The plasma reactor: pushing it, heat, and overload."""

from collections.abc import Sequence
from typing import NamedTuple

from moderati.engine.asks import Option
from moderati.engine.dice import title
from moderati.engine.effects import Effect, Hooks
from moderati.engine.situations import Hits
from moderati.engine.step import Step
from moderati.engine.units import Titan
from moderati.rules import catastrophe, hits, shields, spirit
from moderati.rules.default_tables import is_ours, source_of

BLANK, ONE_HEAT, TWO_HEAT, SPIRIT = "Blank", "1 heat", "2 heat", "Machine Spirit"
REACTOR_DIE = (BLANK, ONE_HEAT, ONE_HEAT, ONE_HEAT, TWO_HEAT, SPIRIT)
HEAT = {BLANK: 0, ONE_HEAT: 1, TWO_HEAT: 2, SPIRIT: 1}
OVERLOAD_DIE = {"orange": 6, "red": 10}
OVERFLOW_STRENGTH = 9


class Push(NamedTuple):
    heat: int
    awakened: bool = False
    diverted_by: Effect | None = None


def reactor_dice(hooks: Hooks, tags: Sequence[str]) -> tuple[int, list[Effect]]:
    """How many Reactor dice a push rolls, and the effects that add any. The last of them says which die counts."""
    adding = [effect for effect in hooks["extra_reactor_dice"] if effect.extra_reactor_dice(tags)]
    adding.sort(key=lambda effect: effect.precedence)
    return 1 + sum(effect.extra_reactor_dice(tags) for effect in adding), adding


def roll_push(step: Step, titan: Titan, reason: str, *, calm: bool = False, taxing: bool = False) -> Push:
    """Roll for a push and test the Machine Spirit, which stays asleep if `calm`. The heat is left for `pay`."""
    if titan.order == "shutdown":
        return Push(0)
    diverted_by = next((effect for effect in step.each("diverts_heat") if effect.diverts_heat(step, titan)), None)
    tags = step.tape.auras("push", titan) if step.hooks["extra_reactor_dice"] else ()
    count, adding = reactor_dice(step.hooks, tags)
    faces = step.dice.meaning(titan, "reactor", f"{reason}: {titan.name} pushes its reactor", REACTOR_DIE, count)
    face = faces[0]
    if adding:
        worst = adding[-1].worst_reactor_faces(faces)
        options = [Option(each, each) for each in HEAT if each in worst]
        face = step.players.choose(titan, "reactor-face", "Which Reactor die counts?", options).id
    rules = [effect.rule_id for effect in adding]
    step.tell(f"{titan.name} pushes its reactor ({reason}): {face}.", titan, kind="reactor", rules=rules)
    return Push(HEAT[face], face == SPIRIT and not calm and spirit.stirs(step, titan, taxing=taxing), diverted_by)


def pay(step: Step, titan: Titan, push: Push) -> None:
    heat = push.heat
    if push.diverted_by and heat:
        for effect in step.crediting([push.diverted_by]):
            heat = effect.absorb_heat(step, titan, heat)
    add_heat(step, titan, heat)


def push(step: Step, titan: Titan, reason: str, *, calm: bool = False, taxing: bool = False) -> bool:
    """Push the reactor; False if the action that it was for is lost."""
    rolled = roll_push(step, titan, reason, calm=calm, taxing=taxing)
    pay(step, titan, rolled)
    step.settle()
    return not rolled.awakened and titan.fielded and titan.order != "shutdown"


def add_heat(step: Step, titan: Titan, heat: int, cause: str = "") -> None:
    """Heat past the last hole burns the Body instead. Any Catastrophic Damage waits for `step.settle`."""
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
    sides = OVERLOAD_DIE.get(titan.reactor_colour)
    if sides is None:
        return
    rows = step.state.tables.reactor_overload
    row, _ = step.dice.on_table(titan, "overload", f"Reactor overload on {titan.name}", rows, sides, ours=is_ours(rows))
    step.tell(f"{titan.name}'s reactor overloads: {title(row.result)} ({source_of(rows)}).", titan, kind="reactor")
    if row.result in catastrophe.RESULTS:
        catastrophe.doom(step, titan, Hits(source="Reactor overload", strength=0, fate=row.result))
    elif row.result == "shields-collapse" and titan.shield_save:
        shields.collapse(titan)
    else:
        hits.roll_hits(step, titan, row.hits, _burn("Reactor overload", 0, row.strength or titan.scale))
    step.settle()


def _burn(source: str, count: int, strength: int) -> Hits:
    return Hits(source=source, count=count, strength=strength, location="body", void_saves=False)
