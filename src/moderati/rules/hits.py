"""Where every batch of hits comes in, whatever dealt it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from moderati.engine.situations import Hits
from moderati.engine.step import Step
from moderati.engine.units import Banner, Fixture, Titan, Unit
from moderati.rules import armour, banners, damage, shields, weapon_effects
from moderati.rules.attack_profile import as_taken
from moderati.rules.log_text import counted


def inflict(step: Step, target: Unit | Fixture, hits: Hits) -> None:
    """Resolve hits. Any Catastrophic Damage roll waits for `step.settle`, so that an attack can finish first."""
    if hits.count <= 0:
        return
    hits = as_taken(target, hits, step.hooks)
    if isinstance(target, Fixture):
        for effect in step.crediting(each for each in step.hooks["fixture_hit"] if each.id == target.rule):
            if harms_fixtures(hits):
                effect.fixture_hit(step, target, hits)
    elif not target.fielded:
        return
    elif isinstance(target, Banner):
        banners.strike(step, target, hits)
    elif hits.void_saves and (bearer := shields.shield_bearer(step, target, hits)):
        shields.meet(step, bearer, hits)
    else:
        _reach_the_hull(step, target, hits)
    for effect in step.each("after_hits", hits.attacker, target) if step.hooks["after_hits"] else ():
        effect.after_hits(step, target, hits)


def harms_fixtures(hits: Hits) -> bool:
    return "warp" not in hits.traits and "impale" not in hits.traits


def _reach_the_hull(step: Step, titan: Titan, hits: Hits) -> None:
    if hits.ward:
        hits = replace(hits, count=hits.count - shields.ward_off(step, titan, hits))
    for effect in step.each("diverts_hits", titan):
        if hits.count:
            hits = replace(hits, count=hits.count - effect.diverts_hits(step, titan, hits))
    if hits.count and "impale" in hits.traits:
        weapon_effects.impale(step, titan, hits)
    elif hits.count:
        weapon_effects.after_damage(step, titan, hits, damage.strike(step, titan, hits))


@contextmanager
def together(step: Step) -> Iterator[None]:
    """Hits that land at one moment. No Titan's end is rolled for until all of them, and any collisions, are dealt."""
    outermost = "landing" not in step.scratch
    step.scratch["landing"] = True
    yield
    if outermost:
        del step.scratch["landing"]
        step.settle()


def _announce(step: Step, target: Unit | Fixture, hits: Hits) -> None:
    text = f"{hits.source}: {target.name} takes {counted(hits.count, 'hit')} at Strength {hits.strength}."
    step.tell(text, target, kind="hits", amount=hits.count, rules=hits.rules)


def suffer(step: Step, target: Unit | Fixture, hits: Hits) -> None:
    """Hits that come from no weapon: told, resolved, and followed to their end."""
    if hits.count <= 0 or not (isinstance(target, Fixture) or target.fielded):
        return
    _announce(step, target, hits)
    with together(step):
        inflict(step, target, hits)


def roll_hits(step: Step, target: Unit | Fixture, dice: str, hits: Hits) -> None:
    """Like `suffer`, for a number of hits such as "D3+1"."""
    if isinstance(target, Fixture) or target.fielded:
        hits.count = step.dice.total(target, "hit-count", f"{hits.source}: hits on {target.name}", dice)
        suffer(step, target, hits)


def critical_hit(step: Step, unit: Unit, source: str, location: str = "") -> None:
    """A stated Critical Hit, with no saves and no Armour roll."""
    hits = Hits(source=source, strength=0)
    if isinstance(unit, Banner):
        banners.take_damage(step, unit, hits, knights=1, points=0)
    else:
        damage.apply_results(step, unit, location, [armour.CRITICAL], hits)
    step.settle()


def suffer_mixed(step: Step, unit: Unit, hits: Hits, strengths: list[int]) -> None:
    """One batch, with no saves, in which each hit has its own Strength."""
    parts = [replace(hits, strength=each, count=strengths.count(each)) for each in sorted(set(strengths))]
    with together(step):
        for part in parts:
            _announce(step, unit, part)
        if isinstance(unit, Banner):
            banners.pierce(step, unit, *parts)
        else:
            damage.strike(step, unit, *parts)
