"""Damage Control: the Repair roll, and what its dice can buy."""

from collections.abc import Sequence
from functools import cache, partial

from moderati.engine.asks import Option
from moderati.engine.effects import Effect, Hooks
from moderati.engine.roll_specs import RollSpec
from moderati.engine.rolls import Band, bands_of
from moderati.engine.situations import Modifier, Need, Repair
from moderati.engine.step import Step
from moderati.engine.units import LOCATIONS, Titan
from moderati.rules import reactor, shields
from moderati.rules.log_text import listed

COSTS = {"vent": 4, "raise": 5, "reignite": 6, "critical": 5}
NAMES = {"vent": "Vent Plasma", "raise": "Raise Shields", "reignite": "Reignite Shields", "critical": "Repair"}
SHUTDOWN_COOLING = 2
EMERGENCY_BONUS = 1
_DONE = Option("done", "No more repairs")
_ALWAYS_BANDED = (*COSTS, *(f"critical:{at}" for at in LOCATIONS))


def repair_roll(repair: Repair, hooks: Hooks) -> RollSpec:
    """The Servitor Clades' dice. What each must show depends on the repair: see `repair_need`."""
    modifiers = (Modifier(EMERGENCY_BONUS, "Emergency Repairs"),) if repair.emergency else ()
    roll = RollSpec(dice=repair.titan.chassis.servitor_clades, modifiers=modifiers)
    for effect in hooks.on("repair_roll", repair.titan):
        roll = effect.repair_roll(repair, roll)
    return roll


def repair_need(repair: Repair, action: str, hooks: Hooks) -> Need:
    """The number for "vent", "raise", "reignite", "critical:<location>" or "weapon:<index>", and who set it."""
    kind, _, which = action.partition(":")
    need = (
        Need(repair.titan.weapons[int(which)].repair, "its card") if kind == "weapon" else Need(COSTS[kind], "as usual")
    )
    for effect in hooks.on("repair_number", repair.titan):
        if (number := effect.repair_number(repair, action, need.base)) != need.base:
            need = Need(number, effect.name, rule=effect.rule_id)
    return need


def repairs_wanted(repair: Repair, hooks: Hooks) -> list[Option]:
    """Every repair that would do something. An option's cost is the number that it needs, and its value the Need."""
    titan = repair.titan
    labels = {"vent": NAMES["vent"]} if titan.heat else {}
    if titan.shields_lost and shields.can_restore(titan):
        action = "raise" if titan.shield_save else "reignite"
        labels[action] = NAMES[action]
    for at in LOCATIONS:
        if titan.critical[at]:
            labels[f"critical:{at}"] = f"{NAMES['critical']} {at.title()}"
    for index in titan.disabled:
        if "specialised" not in titan.weapons[index].traits:
            labels[f"weapon:{index}"] = f"Repair {titan.weapons[index].name}"
    options = []
    for action, label in labels.items():
        need = repair_need(repair, action, hooks)
        note = f"{need.base}+, {need.source}" if need.rule else f"{need.base}+"
        options.append(Option(action, label, note, need.base, need))
    for effect in hooks.on("repair_options", titan):
        options = effect.repair_options(repair, options)
    return options


def carry_out(titan: Titan, action: str) -> None:
    kind, _, which = action.partition(":")
    if kind == "vent":
        reactor.cool(titan, int(which or 1))
    elif kind in ("raise", "reignite"):
        titan.shields_lost -= 1
    elif kind == "critical":
        titan.critical[which] -= 1
    else:
        titan.disabled = tuple(index for index in titan.disabled if index != int(which))


def note_vent(step: Step, titan: Titan) -> None:
    titan.this_round["vented"] = 1
    for effect in step.each("after_vent", titan):
        effect.after_vent(step, titan)


def _bands(step: Step, repair: Repair, bonus: int) -> Sequence[Band]:
    titan = repair.titan
    if _adjusting(step, titan) or step.hooks.on("repair_options", titan):
        return ()  # an effect may add to a die, so every face matters
    usual = _ALWAYS_BANDED if step.hooks["repair_number"] else COSTS  # only an effect tells the locations apart
    actions = [*usual, *[f"weapon:{index}" for index in titan.disabled]]
    return _bands_for(frozenset([repair_need(repair, action, step.hooks).base for action in actions]), bonus)


@cache
def _bands_for(costs: frozenset[int], bonus: int) -> Sequence[Band]:
    faces = sorted({1} | {cost - bonus for cost in costs if 1 < cost - bonus <= 6})
    return [
        Band(low, f"{low}" if high == low + 1 else f"{low}-{high - 1}")
        for low, high in zip(faces, [*faces[1:], 7], strict=True)
    ]


def _adjusting(step: Step, titan: Titan) -> Sequence[Effect]:
    # The first edition asked for every face if any Titan at all had such an ability.
    return step.hooks.on("after_roll", titan) if step.state.tables.edition > 1 else step.hooks["after_roll"]


def _shown(step: Step, dice: Sequence[int], bands: Sequence[Band], bonus: int) -> str:
    """A real table says only which band each die fell in, so its dice are told by band."""
    if not bands or step.state.table.on_screen:
        return ", ".join(map(str, dice))
    labels = [next(band.label for band in reversed(bands) if band.lowest <= die - bonus) for die in dice]
    return ", ".join(labels) + (f", each with {bonus:+d}" if bonus else "")


def _vent_first(step: Step, repair: Repair, roll: RollSpec) -> list[Option]:
    """Roll and spend the dice that can only vent plasma."""
    titan = repair.titan
    if not (roll.venting and titan.heat):
        return []
    vent = next(each for each in repairs_wanted(repair, step.hooks) if each.id == "vent")
    lowest = vent.cost - roll.bonus
    bands = bands_of(["Vents" if face >= lowest else "Nothing" for face in range(1, 7)])
    faces = step.dice.roll_as(
        titan, "vent-dice", f"{titan.name}'s dice for venting", roll._replace(dice=roll.venting), bands
    )
    if vents := min(sum(face >= lowest for face in faces), titan.heat):
        reactor.cool(titan, vents)
        note_vent(step, titan)
    return [vent] * vents


def _singles(step: Step, repair: Repair, roll: RollSpec, faces: Sequence[int]) -> int:
    """How many of these dice, lowest first, are re-rolled: any that can buy nothing, and others if the player likes."""
    costs = [option.cost - roll.bonus for option in repairs_wanted(repair, step.hooks)]
    useless, low = (
        sum(face < cost for face in faces[: roll.singles]) for cost in (min(costs, default=0), max(costs, default=0))
    )
    labels = ["None", "The lowest die", *[f"The {count} lowest dice" for count in range(2, low + 1)]]
    options = [Option(str(count), labels[count], value=count) for count in range(useless, low + 1)]
    prompt = f"{repair.titan.name} has rolled {', '.join(map(str, faces))}. Which are re-rolled?"
    count: int = step.players.choose(repair.titan, "repair-re-roll", prompt, options).value
    return count


def make_repairs(step: Step, titan: Titan, *, emergency: bool = False) -> None:
    """Roll the Servitor Clades, and spend the dice one at a time. A repair takes the lowest die that can pay for it."""
    for effect in step.each("before_repairs", titan):
        effect.before_repairs(step, titan)
    if not repairs_wanted(Repair(titan), step.hooks):
        return
    repair = Repair(titan, step.tape.auras("repair", titan), step.state, emergency)
    roll = repair_roll(repair, step.hooks)
    bonus, bands = roll.bonus, _bands(step, repair, roll.bonus)
    prompt = f"Repair roll for {titan.name}" + (f", {bonus:+d} on each die" if bonus else "")
    rules, done = list(roll.rules), _vent_first(step, repair, roll)
    prompt += "".join(f", with {name}" for name, _ in roll.changes) if roll.singles or roll.reroll_below else ""
    faces = step.dice.roll_as(titan, "repair", prompt, roll, bands, singles=partial(_singles, step, repair, roll))
    for effect in step.each("after_roll", titan):
        effect.after_roll(step, titan, "repair", faces, 0)
    dice = sorted(face + bonus for face in faces)
    while dice:
        wanted = repairs_wanted(repair._replace(dice=tuple(dice)), step.hooks)
        rules += [rule for option in wanted for rule in option.value.rules]
        chosen = step.players.choose(
            titan,
            "repair",
            f"{titan.name} has repair dice {_shown(step, dice, bands, bonus)}.",
            [option for option in wanted if option.cost <= dice[-1]],
            decline=_DONE,
            about=tuple(dice),
            refused=[option._replace(note=f"needs {option.note}") for option in wanted if option.cost > dice[-1]],
        )
        if chosen.id == "done":
            break
        dice.remove(next(die for die in dice if die >= chosen.cost))
        carry_out(titan, chosen.id)
        done.append(chosen)
        if chosen.id.startswith("vent"):
            note_vent(step, titan)
    text = f"{titan.name}'s Repair roll: {listed(each.label for each in done) if done else 'nothing is repaired'}."
    step.tell(text, titan, kind="repair", amount=len(done), rules=rules, repairs=" ".join(each.id for each in done))


def damage_control(step: Step, titan: Titan) -> None:
    if titan.order == "shutdown" and titan.heat:
        reactor.cool(titan, SHUTDOWN_COOLING - (reactor.IDLING in titan.marks))
        step.tell(f"{titan.name} cools while shut down, to {titan.heat} heat.", titan, kind="reactor")
    reactor.overload(step, titan)
    if titan.fielded:
        make_repairs(step, titan)
