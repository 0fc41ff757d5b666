"""Void shields: who saves, on what, and what a failure costs."""

from dataclasses import replace

from moderati.engine.asks import Option
from moderati.engine.effects import Hooks
from moderati.engine.roll_specs import RollSpec
from moderati.engine.rolls import Band
from moderati.engine.rule_tables import RuleTables
from moderati.engine.situations import Defence, Hits, Impact, Modifier, Push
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


def defences(titan: Titan, hooks: Hooks, tables: RuleTables | None = None) -> list[Defence]:
    offered = [each for effect in hooks.on("defences", titan) for each in effect.defences(titan)]
    able = reactor.may_declare(Push(titan, purpose=VOIDS_TO_FULL.id), hooks, tables)
    return [each for each in (NO_DEFENCE, VOIDS_TO_FULL, *offered) if not each.push or able]


def save_roll(unit: Unit, hits: Hits, hooks: Hooks, roll: RollSpec) -> RollSpec:
    """A void or ion save, as the effects leave it."""
    for effect in hooks.on("save_roll", unit, hits.attacker, hits.weapon):
        roll = effect.save_roll(Impact(unit, hits), roll)
    return roll


def void_save(titan: Titan, hits: Hits, hooks: Hooks, defence: Defence = NO_DEFENCE) -> RollSpec:
    """The save against each of these hits, on the number that is under the marker now."""
    roll = RollSpec(
        defence.save or titan.shield_save,
        "shields",
        modifiers=(SHIELDBANE,) if "shieldbane" in hits.traits else (),
        top_succeeds=False,
        reroll_below=2 if defence.push or defence.free else 0,
    )
    return save_roll(titan, hits, hooks, roll)


def ward_save(titan: Titan, hits: Hits) -> RollSpec | None:
    """The save, if there is one, against hits that pass through active shields."""
    return RollSpec(hits.ward, "its shields", top_succeeds=False) if hits.ward and titan.shield_save else None


def ward_off(step: Step, titan: Titan, hits: Hits) -> int:
    """How many hits that pass through the shields are saved all the same."""
    if not (roll := ward_save(titan, hits)):
        return 0
    bands = (Band(1, "Failed"), Band(roll.lowest, "Saved"))
    faces = step.dice.roll_as(titan, "ward", f"{titan.name} saves: {roll}", roll._replace(dice=hits.count), bands)
    saved = sum(face >= roll.lowest for face in faces)
    step.tell(f"{titan.name} saves {saved} of {counted(hits.count, 'hit')} on {roll}.", titan, hits.by, kind="shields")
    return saved


def roll_saves(step: Step, unit: Unit, count: int, roll: RollSpec, hits: Hits | None = None) -> int:
    """How many of a unit's void or ion saves fail."""
    lowest = roll.lowest
    if lowest > roll.sides:
        return count
    bands = (Band(1, "Failed"), Band(lowest, "Saved"))
    about = hits and Impact(unit, hits)
    faces = step.dice.roll_as(unit, "save", f"{unit.name} saves: {roll}", roll._replace(dice=count), bands, about)
    if roll.die.reroll_below <= 1 or min(faces) >= lowest:  # or else a die may have had its re-roll
        for effect in step.each("after_roll", unit):
            effect.after_roll(step, unit, "save", faces, lowest)
    return sum(face < lowest for face in faces)


def _near_enough_to_merge(step: Step, titan: Titan) -> list[Titan]:
    squadron = groups.mates(step.state, titan) if groups.UNMERGED not in titan.this_round else []
    reach = dict.fromkeys((mate.id for mate in squadron), BASE_CONTACT)
    for effect in step.hooks.on("shield_mates", titan):
        for mate, inches in effect.shield_mates(step.state, titan):
            reach[mate.id] = max(inches, reach.get(mate.id, BASE_CONTACT))
    able = [mate for mate in step.state.titans(titan.side) if mate.id in reach and mate.shield_save]
    return [
        mate
        for inches in sorted(set(reach.values()))
        for mate in step.tape.within(inches, titan.id, [mate for mate in able if reach[mate.id] == inches])
    ]


def shield_bearer(step: Step, titan: Titan, hits: Hits) -> Titan | None:
    """The Titan whose shields meet these hits: the target, or a squadron mate that merges with it."""
    own = [titan] if titan.shield_save else []
    if titan.order == "shutdown" and step.hooks["shield_keepers"]:
        keepers = [t for each in step.hooks.on("shield_keepers", titan) for t in each.shield_keepers(step.state, titan)]
        own += step.tape.within(BASE_CONTACT, titan.id, [each for each in keepers if each.shield_save])
    if titan.order == "shutdown" or not (titan.squadron or step.hooks["shield_mates"]):
        return own[0] if own else None
    mates = _near_enough_to_merge(step, titan)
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
        text = f"{titan.name}'s shields shrug off the {hits.source}."
        step.tell(text, titan, hits.by, kind="shields", outcome="held")
        return
    storms = step.hooks["voidbreaker_modifier"] if hits.voidbreaker > hits.traits.get("voidbreaker", 0) else ()
    make_saves(step, titan, count, hits, rules=[effect.rule_id for effect in storms])


def make_saves(step: Step, titan: Titan, count: int, hits: Hits, rules: list[str] | None = None) -> None:
    """One batch of void saves, all on the number under the marker now."""
    measured_first = step.state.tables.edition > 1  # so that the odds beside each defence are right
    if measured_first:
        hits = with_auras(step, titan, hits)
    options = [Option(each.id, each.label, value=each) for each in defences(titan, step.hooks, step.state.tables)]
    prompt = f"{titan.name} must make {counted(count, 'shield save')} against {hits.source}."
    defence: Defence = step.players.choose(titan, "defence", prompt, options, about=(count, hits)).value

    push = reactor.roll_push(step, titan, "Voids to Full", purpose=VOIDS_TO_FULL.id) if defence.push else None
    if push and push.awakened:
        defence = defence._replace(push=False)
    roll = void_save(titan, hits if measured_first else with_auras(step, titan, hits), step.hooks, defence)
    if roll.further:
        count += step.dice.total(titan, "further-saves", f"Further saves for {titan.name}", roll.further)
    for effect in step.each("after_use", titan) if defence.free else ():
        if effect.id == defence.rule:
            effect.after_use(step, titan)
    failed = roll_saves(step, titan, count, roll, hits)

    if failed and defence.burns_out:
        titan.shields_burnt_out = True
        collapse(titan)
    else:
        lose_levels(titan, failed)
    saves = counted(failed, "shield save") if step.inferred else f"{failed} of {counted(count, 'shield save')}"
    text = f"{titan.name} fails {saves} on {roll}. {describe(titan)}"
    named = (defence.rule, *roll.rules, *(rules or ()))
    step.tell(text, titan, hits.by, kind="shields", amount=failed, rules=named, saves=count, outcome=outcome(titan))
    if not titan.shield_save:
        for effect in step.each("shields_collapsed", step.state.units.get(hits.by), titan):
            effect.shields_collapsed(step, titan, hits)
    if push:
        reactor.pay(step, titan, push)


def with_auras(step: Step, unit: Unit, hits: Hits) -> Hits:
    """The hits, with the tags of the auras that hold for this unit's saves."""
    tags = step.tape.auras("save", unit) if step.hooks["save_roll"] else ()
    return replace(hits, tags=(*hits.tags, *tags)) if tags else hits


def lose_levels(titan: Titan, levels: int) -> None:
    titan.shields_lost = min(titan.shields_lost + levels, len(titan.chassis.void_shields) - 1)


def collapse(titan: Titan) -> None:
    lose_levels(titan, len(titan.chassis.void_shields))


def can_restore(titan: Titan) -> bool:
    return not (titan.shields_burnt_out or titan.order == "shutdown" or "vsg-burnout" in titan.critical_effects)


def outcome(titan: Titan) -> str:
    """For an event's facts."""
    return "burnt-out" if titan.shields_burnt_out else "held" if titan.shield_save else "collapsed"


def describe(titan: Titan) -> str:
    if titan.shields_burnt_out:
        return "Its shield generators are destroyed."
    left = len(titan.chassis.void_shields) - 1 - titan.shields_lost
    return f"It has {counted(left, 'shield level')} left." if left else "Its shields collapse."
