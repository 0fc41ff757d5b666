"""Hits on a Knight Banner: ion shields, casualties and being Shaken."""

from dataclasses import replace

from moderati.engine.asks import Option
from moderati.engine.effects import Hooks
from moderati.engine.roll_specs import RollSpec
from moderati.engine.rule_tables import RuleTables
from moderati.engine.situations import CommandCheck, Hits
from moderati.engine.step import Step
from moderati.engine.units import Banner, Unit, unit_of
from moderati.rules import armour, command, damage, losses, shields, weapon_effects
from moderati.rules.log_text import counted


def ion_save(banner: Banner, hits: Hits, hooks: Hooks, tables: RuleTables | None = None) -> RollSpec | None:
    """The save against each of these hits, by the Banner's size before the attack; None if there is none."""
    size = len(banner.standing)
    rows = [row for row in banner.chassis.ion_shields if row.min_models <= size]
    save = rows[-1].saves[min(max(hits.strength - 6, 0), 4)] if rows and hits.ion_saves else 0
    if not save and hits.ion_saves:
        save = max((each.least_ion_save(banner, hits) for each in hooks.on("least_ion_save", banner)), default=0)
    if not save:
        return None
    bane = "shieldbane" in hits.traits and not (tables and tables.switches.get("shieldbane-spares-ion-shields"))
    roll = RollSpec(save, "ion shields", modifiers=(shields.SHIELDBANE,) if bane else (), top_succeeds=False)
    return shields.save_roll(banner, hits, hooks, roll)


def casualties(banner: Banner, knights: int, points: int) -> tuple[int, int]:
    """The Knights lost to so many Critical Hits and Structure points, and the Structure lost afterwards."""
    more, lost = divmod(banner.structure_lost + points, banner.chassis.structure_per_model)
    dead = min(knights + more, len(banner.standing))
    return dead, lost if dead < len(banner.standing) else 0


def strike(step: Step, banner: Banner, hits: Hits) -> None:
    if hits.ion_saves:
        hits = shields.with_auras(step, banner, hits)
    if roll := ion_save(banner, hits, step.hooks, step.state.tables):
        failed = shields.roll_saves(step, banner, hits.count, roll, hits)
        saves = "saves" if step.inferred else f"{failed} of {counted(hits.count, 'save')}"
        text = f"{banner.name} fails {saves} on {roll}."
        step.tell(text, banner, hits.by, kind="shields", amount=failed, rules=roll.rules, saves=hits.count)
        if not failed:
            return
        hits = replace(hits, count=failed)
    pierce(step, banner, hits)


def pierce(step: Step, banner: Banner, hits: Hits, *stronger: Hits) -> None:
    """Resolve hits that got past the ion shields. Any `stronger` are of the same batch."""
    if "warp" in hits.traits:
        rolled = [damage.roll_warp(step, banner.name, hits) for _ in range(hits.count)]
        knights, points = rolled.count(None), sum(filter(None, rolled))
    else:
        results, rules = armour.roll_grades(step, banner, (hits, *stronger))
        results = list(armour.downgraded(step, banner, results, hits))
        for effect in step.each("softens_hits", banner):
            effect.softens_hits(step, banner, results)
        knights = results.count(armour.CRITICAL)
        points = sum(result for result in results if result != armour.CRITICAL)
        text = f"{hits.source} on {banner.name}: {armour.describe(results)}."
        amount = points + knights * banner.chassis.structure_per_model
        step.tell(text, banner, hits.by, kind="damage", amount=amount, rules=(*hits.rules, *rules))

    if spared := weapon_effects.resisted(step, banner, hits):
        hits = replace(hits, traits={name: value for name, value in hits.traits.items() if name not in spared})
    take_damage(step, banner, hits, knights=knights, points=points)
    if "quake" in hits.traits and banner.fielded:
        weapon_effects.quake(step, banner)


def take_damage(step: Step, banner: Banner, hits: Hits, *, knights: int, points: int) -> None:
    dead, banner.structure_lost = casualties(banner, knights, points)
    for left_to_die in range(dead, 0, -1):
        losses.lose_model(step, banner, _casualty(step, banner, hits, left_to_die), losses.loss_to(step, hits))
    if "concussive" in hits.traits and (knights or points):
        shake(step, banner)
    elif dead:
        steel_nerve(step, banner)


def _casualty(step: Step, banner: Banner, hits: Hits, left_to_die: int) -> str:
    attacker = step.state.units.get(unit_of(hits.by)) if hits.targeted else None
    standing = banner.standing
    seen = tuple(model for model in standing if hits.seen is None or model in hits.seen)
    if attacker is None or not seen:
        # When all must die, the order is nobody's choice.
        return pick_casualty(step, banner, banner, standing[-1:] if left_to_die == len(standing) else standing)
    model = pick_casualty(step, attacker, banner, seen)
    others = tuple(other for other in standing if other != model)
    if others and any(effect.spares_knight(step, banner, model) for effect in step.each("spares_knight", banner)):
        return pick_casualty(step, banner, banner, others)
    return model


def pick_casualty(step: Step, chooser: Unit, banner: Banner, models: tuple[str, ...]) -> str:
    options = []
    for model in reversed(models):
        knight = banner.knight(model)
        note = ", ".join([*filter(None, [knight.rank.replace("-", " ").title()]), *[w.name for w in knight.weapons]])
        options.append(Option(model, step.state.name_of(model), note, value=knight))
    return step.players.choose(chooser, "casualty", f"Which Knight of {banner.name} falls?", options, about=banner).id


def steel_nerve(step: Step, banner: Banner) -> None:
    """A Banner that has lost Knights is Shaken unless it passes a Command check."""
    if banner.fielded and not banner.shaken and not command.check(step, CommandCheck(banner, "casualties")):
        shake(step, banner)


def shake(step: Step, banner: Banner) -> None:
    if banner.fielded and not banner.shaken:
        for effect in step.each("steadies", banner):
            if effect.steadies(step, banner):
                step.tell(f"{effect.name}: {banner.name} is not Shaken.", banner, kind="ability")
                return
        banner.shaken, banner.order, banner.next_order = True, "", ""
        step.tell(f"{banner.name} is Shaken.", banner, kind="critical", outcome="shaken")


def recover(step: Step, banner: Banner) -> None:
    if banner.fielded and banner.shaken and command.check(step, CommandCheck(banner, "recover")):
        banner.shaken = False
        step.tell(f"{banner.name} is no longer Shaken.", banner, kind="repair")
    step.settle()
