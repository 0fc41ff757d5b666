"""Void shields: who saves, on what, and what a failure costs."""

from moderati.engine.asks import Option
from moderati.engine.effects import Hooks
from moderati.engine.rolls import Band
from moderati.engine.situations import Defence, Hits, Modifier, Need
from moderati.engine.step import Step
from moderati.engine.tape import BASE_CONTACT
from moderati.engine.units import Titan, Unit, unit_of
from moderati.rules import groups, reactor
from moderati.rules.log_text import counted

WEAKEST_FELT = 4  # active shields stop a weaker hit without a roll

NO_DEFENCE = Defence("none", "Save as usual")
VOIDS_TO_FULL = Defence("voids-to-full", "Voids to Full: push the reactor to re-roll 1s", push=True)
SHIELDBANE = Modifier(-1, "Shieldbane")


def saves_forced(hits: Hits) -> int:
    return (hits.count if hits.strength >= WEAKEST_FELT else 0) + hits.voidbreaker


def defences(titan: Titan, hooks: Hooks) -> list[Defence]:
    return [NO_DEFENCE, VOIDS_TO_FULL, *[each for effect in hooks["defences"] for each in effect.defences(titan)]]


def save_need(titan: Titan, hits: Hits, defence: Defence = NO_DEFENCE) -> Need:
    modifiers = (SHIELDBANE,) if "shieldbane" in hits.traits else ()
    return Need(defence.save or titan.shield_save, "shields", modifiers, defence.rule)


def saves_on(need: Need) -> int:
    """The lowest face that saves: a natural 1 fails, and 7 means that none does."""
    return min(max(need.number, 2), 7)


def roll_saves(step: Step, unit: Unit, count: int, need: Need, reroll_below: int = 0) -> int:
    """How many of a unit's void or ion saves fail."""
    lowest = saves_on(need)
    if lowest > 6:
        return count
    bands = (Band(1, "Failed"), Band(lowest, "Saved"))
    faces = step.dice.roll(unit, "save", f"{unit.name} saves: {need}", count, bands=bands, reroll_below=reroll_below)
    if all(face >= lowest or reroll_below <= 1 for face in faces):  # else a die may have had its re-roll
        for effect in step.each("after_roll"):
            effect.after_roll(step, unit, "save", faces, lowest)
    return sum(face < lowest for face in faces)


def shield_bearer(step: Step, titan: Titan, hits: Hits) -> Titan | None:
    """The Titan whose shields meet these hits: the target, or a squadron mate that merges with it."""
    own = [titan] if titan.shield_save else []
    if not titan.squadron or titan.order == "shutdown":
        return own[0] if own else None
    mates = [mate for mate in groups.mates(step.state, titan) if isinstance(mate, Titan) and mate.shield_save]
    mates = step.tape.within(BASE_CONTACT, titan.id, mates)
    if mates:
        # The choice holds for all the weapons of the attacking unit.
        key = f"merge/{titan.id}/{unit_of(hits.by) or step.asked}"
        if key not in step.scratch:
            step.scratch[key] = step.players.confirm(titan, "merge", f"Merge {titan.name}'s shields?", about=hits)
        own += mates if step.scratch[key] else []
    if len(own) > 1:
        return step.players.choose_unit(titan, "shield-bearer", "Whose shields take this attack?", own)
    return own[0] if own else None


def meet(step: Step, titan: Titan, hits: Hits) -> None:
    """Active shields take a whole attack, even if it collapses them."""
    count = saves_forced(hits)
    if not count:
        step.tell(f"{titan.name}'s shields shrug off the {hits.source}.", titan, hits.by, kind="shields")
        return
    storms = step.hooks["voidbreaker_modifier"] if hits.voidbreaker > hits.traits.get("voidbreaker", 0) else ()
    make_saves(step, titan, count, hits, rules=[effect.rule_id for effect in storms])


def make_saves(step: Step, titan: Titan, count: int, hits: Hits, rules: list[str] | None = None) -> None:
    """One batch of void saves, all on the number under the marker now."""
    options = [Option(each.id, each.label, value=each) for each in defences(titan, step.hooks)]
    prompt = f"{titan.name} must make {counted(count, 'shield save')} against {hits.source}."
    defence: Defence = step.players.choose(titan, "defence", prompt, options, about=(count, hits)).value
    need = save_need(titan, hits, defence)

    push = reactor.roll_push(step, titan, "Voids to Full") if defence.push else None
    reroll_below = 2 if push and not push.awakened else 0
    if step.hooks["rerolls_saves"]:
        tags = step.tape.auras("save", titan)
        if any(effect.rerolls_saves(titan, tags) for effect in step.hooks["rerolls_saves"]):
            reroll_below = saves_on(need)
    failed = roll_saves(step, titan, count, need, reroll_below)

    if failed and defence.burns_out:
        titan.shields_burnt_out = True
        collapse(titan)
    else:
        lose_levels(titan, failed)
    text = f"{titan.name} fails {failed} of {counted(count, 'shield save')} on {need}. {describe(titan)}"
    step.tell(text, titan, hits.by, kind="shields", amount=failed, rules=(*need.rules, *(rules or ())))
    if not titan.shield_save:
        for effect in step.each("shields_collapsed"):
            effect.shields_collapsed(step, titan, hits)
    if push:
        reactor.pay(step, titan, push)


def lose_levels(titan: Titan, levels: int) -> None:
    titan.shields_lost = min(titan.shields_lost + levels, len(titan.chassis.void_shields) - 1)


def collapse(titan: Titan) -> None:
    lose_levels(titan, len(titan.chassis.void_shields))


def can_restore(titan: Titan) -> bool:
    return not (titan.shields_burnt_out or titan.order == "shutdown" or "vsg-burnout" in titan.critical_effects)


def describe(titan: Titan) -> str:
    if titan.shields_burnt_out:
        return "Its shield generators are destroyed."
    left = len(titan.chassis.void_shields) - 1 - titan.shields_lost
    return f"It has {counted(left, 'shield level')} left." if left else "Its shields collapse."
