"""Damage Control: the Repair roll, and what its dice can buy."""

from collections.abc import Sequence

from moderati.engine.asks import Option
from moderati.engine.effects import Hooks
from moderati.engine.rolls import Band
from moderati.engine.situations import Need
from moderati.engine.step import Step
from moderati.engine.units import LOCATIONS, Titan
from moderati.rules import reactor, shields
from moderati.rules.log_text import listed

COSTS = {"vent": 4, "raise": 5, "reignite": 6, "critical": 5}
NAMES = {"vent": "Vent Plasma", "raise": "Raise Shields", "reignite": "Reignite Shields", "critical": "Repair"}
SHUTDOWN_COOLING = 2
EMERGENCY_BONUS = 1


def repair_need(action: str, hooks: Hooks, tags: Sequence[str] = ()) -> Need:
    """The number for "vent", "raise", "reignite" or "critical", and who set it."""
    for effect in sorted(hooks["repair_cost"], key=lambda effect: -effect.precedence):
        if (cost := effect.repair_cost(action, tags)) is not None:
            return Need(cost, effect.name, rule=effect.rule_id)
    return Need(COSTS[action], "as usual")


def repair_dice(titan: Titan, hooks: Hooks) -> int:
    return titan.chassis.servitor_clades + sum(e.servitor_modifier(titan) for e in hooks["servitor_modifier"])


def repairs_wanted(titan: Titan, hooks: Hooks, tags: Sequence[str] = ()) -> list[Option]:
    """Every repair that would do something. An option's cost is the number that it needs, and its value the Need."""
    actions = ["vent"] if titan.heat else []
    if titan.shields_lost and shields.can_restore(titan):
        actions.append("raise" if titan.shield_save else "reignite")
    actions += [f"critical:{location}" for location in LOCATIONS if titan.critical[location]]
    options = []
    for action in actions:
        kind, _, location = action.partition(":")
        need = repair_need(kind, hooks, tags)
        note = f"{need.base}+, {need.source}" if need.rule else f"{need.base}+"
        options.append(Option(action, f"{NAMES[kind]} {location.title()}".strip(), note, need.base, need))
    for index in titan.disabled:
        weapon = titan.weapons[index]
        if "specialised" not in weapon.traits:
            need = Need(weapon.repair, "its card")
            options.append(Option(f"weapon:{index}", f"Repair {weapon.name}", f"{need.base}+", need.base, need))
    return options


def carry_out(titan: Titan, action: str) -> None:
    kind, _, which = action.partition(":")
    if kind == "vent":
        reactor.cool(titan, 1)
    elif kind in ("raise", "reignite"):
        titan.shields_lost -= 1
    elif kind == "critical":
        titan.critical[which] -= 1
    else:
        titan.disabled = tuple(index for index in titan.disabled if index != int(which))


def note_vent(step: Step, titan: Titan) -> None:
    titan.this_round["vented"] = 1
    for effect in step.each("after_vent"):
        effect.after_vent(step, titan)


def _bands(step: Step, titan: Titan, tags: Sequence[str], bonus: int) -> Sequence[Band]:
    if step.hooks["after_roll"]:
        return ()  # an effect may add to a die, so every face matters
    costs = {repair_need(action, step.hooks, tags).base for action in COSTS}
    costs |= {titan.weapons[index].repair for index in titan.disabled}
    faces = sorted({1} | {cost - bonus for cost in costs if 1 < cost - bonus <= 6})
    return [
        Band(low, f"{low}" if high == low + 1 else f"{low}-{high - 1}")
        for low, high in zip(faces, [*faces[1:], 7], strict=True)
    ]


def repair_roll(step: Step, titan: Titan, bonus: int = 0) -> None:
    """Roll the Servitor Clades, and spend the dice one at a time. A repair takes the lowest die that can pay for it."""
    if not repairs_wanted(titan, step.hooks):
        return
    tags = step.tape.auras("repair", titan)
    prompt = f"Repair roll for {titan.name}" + (f", +{bonus} on each die" if bonus else "")
    faces = step.dice.roll(
        titan, "repair", prompt, repair_dice(titan, step.hooks), bands=_bands(step, titan, tags, bonus)
    )
    for effect in step.each("after_roll"):
        effect.after_roll(step, titan, "repair", faces, 0)
    dice = sorted(face + bonus for face in faces)
    rules = [effect.rule_id for effect in step.hooks["servitor_modifier"]]
    done = []
    while dice:
        wanted = repairs_wanted(titan, step.hooks, tags)
        rules += [rule for option in wanted for rule in option.value.rules]
        chosen = step.players.choose(
            titan,
            "repair",
            f"{titan.name} has repair dice {', '.join(map(str, dice))}.",
            [option for option in wanted if option.cost <= dice[-1]],
            decline=Option("done", "No more repairs"),
            about=tuple(dice),
            refused=[option._replace(note=f"needs {option.note}") for option in wanted if option.cost > dice[-1]],
        )
        if chosen.id == "done":
            break
        dice.remove(next(die for die in dice if die >= chosen.cost))
        carry_out(titan, chosen.id)
        done.append(chosen.label)
        if chosen.id == "vent":
            note_vent(step, titan)
    outcome = listed(done) if done else "nothing is repaired"
    step.tell(f"{titan.name}'s Repair roll: {outcome}.", titan, kind="repair", amount=len(done), rules=rules)


def damage_control(step: Step, titan: Titan) -> None:
    if titan.order == "shutdown" and titan.heat:
        reactor.cool(titan, SHUTDOWN_COOLING)
        step.tell(f"{titan.name} cools while shut down, to {titan.heat} heat.", titan, kind="reactor")
    reactor.overload(step, titan)
    if titan.fielded:
        repair_roll(step, titan)
