"""What Concussive, Quake, Shock and Impale do after the hits themselves."""

from dataclasses import replace

from moderati.engine.rolls import Band
from moderati.engine.situations import Hits
from moderati.engine.step import Step
from moderati.engine.units import Titan, Unit, unit_of
from moderati.rules import armour, damage, forced_moves, orders

IMPALE_HITS = "D3+1"
STAGGERING = ("quake", "concussive", "shock")
CONCUSSION_DIE = (Band(1, "Turns left"), Band(3, "Pushed back"), Band(5, "Turns right"))


def shocks_on(best: int) -> int:
    return 3 if best >= armour.DIRECT else 6


def resisted(step: Step, unit: Unit, hits: Hits) -> set[str]:
    """What the unit's effects spare it, of quake, shock, concussive and pivot."""
    if not step.hooks["resists"] or not unit.on_table or hits.traits.keys().isdisjoint(STAGGERING):
        return set()
    return {name for effect in step.each("resists", unit, hits.attacker) for name in effect.resists(step, unit, hits)}


def after_damage(step: Step, titan: Titan, hits: Hits, best: int) -> None:
    if spared := resisted(step, titan, hits):
        hits = replace(hits, traits={name: value for name, value in hits.traits.items() if name not in spared})
    if "concussive" in hits.traits and titan.on_table:
        _concuss(step, titan, hits, pivots="pivot" not in spared)
    if not titan.fielded:
        return
    if "quake" in hits.traits:
        quake(step, titan)
    if "shock" in hits.traits and step.dice.reaches(titan, "shock", f"Is {titan.name} shocked?", shocks_on(best)):
        if titan.order != "shutdown":
            titan.this_round["shocked"] = 1
        orders.shut_down(step, titan, hits.source)


def quake(step: Step, unit: Unit) -> None:
    """Halve its Speed until the next Movement phase ends."""
    unit.marks["quake"] = step.state.round + (step.state.phase != "strategy")
    step.tell(f"{unit.name} is staggered: half Speed until the next Movement phase ends.", unit, kind="critical")


def _concuss(step: Step, titan: Titan, hits: Hits, *, pivots: bool) -> None:
    face = step.dice.roll(titan, "concussive", f"Concussive hit on {titan.name}", bands=CONCUSSION_DIE)[0]
    if not (pivots or CONCUSSION_DIE[1].lowest <= face < CONCUSSION_DIE[2].lowest):
        return
    if face < CONCUSSION_DIE[1].lowest:
        forced_moves.spin(step, titan, 45, hits.source)
    elif face >= CONCUSSION_DIE[2].lowest:
        forced_moves.spin(step, titan, -45, hits.source)
    else:
        inches = step.dice.total(titan, "concussive-push", "Inches pushed", "D3")
        forced_moves.shove(step, titan, inches, hits.source, away_from=hits.origin or hits.by)


def impale(step: Step, titan: Titan, hits: Hits) -> None:
    """In a squadron's Coordinated Strike the claws pull together, after all of its attacks."""
    held: list[tuple[Titan, Hits]] | None = step.scratch.get("impaled")
    if held is None or not hits.by:
        haul(step, titan, [hits])
    else:
        held.append((titan, hits))


def impale_strength(claws: list[Hits]) -> int:
    return max(claw.strength for claw in claws) + len(claws) - 1


def haul(step: Step, titan: Titan, claws: list[Hits]) -> None:
    if not titan.fielded:
        return
    hits, strength = claws[0], impale_strength(claws)
    roller = step.state.units.get(hits.by)
    face = step.dice.roll(roller, "impale", f"Impale: D6 + {strength} must beat Scale {titan.scale}")[0]
    if face == 1:
        for claw in claws:
            _recoil(step, claw)
        return
    left = step.dice.reaches(roller, "impale-turn", f"Which way is {titan.name} hauled?", 4, labels=("Right", "Left"))
    forced_moves.spin(step, titan, 90 if left else -90, hits.source)
    if face + strength > titan.scale:
        count = step.dice.total(roller, "hit-count", "Devastating Hits to the Legs", IMPALE_HITS)
        damage.apply_results(step, titan, "legs", [armour.DEVASTATING] * count, replace(hits, fate="laid-low"))


def _recoil(step: Step, claw: Hits) -> None:
    hunter = step.state.units.get(unit_of(claw.by))
    if not isinstance(hunter, Titan) or not hunter.fielded:
        return
    index = [weapon.name for weapon in hunter.weapons].index(claw.source) if claw.mount is None else claw.mount
    recoil = Hits(source="The snapping cable", strength=7, location=f"weapon:{index}")
    damage.strike(step, hunter, recoil)
    if hunter.fielded:
        damage.apply_results(step, hunter, "legs", [armour.DEVASTATING], recoil)
