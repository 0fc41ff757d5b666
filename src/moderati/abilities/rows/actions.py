"""Things that a rule does to a unit at once."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from moderati.abilities.base import Ability, Entry
from moderati.armoury import catalogue
from moderati.engine.dice import title
from moderati.engine.situations import Hits
from moderati.engine.step import Step
from moderati.engine.units import Titan, Unit
from moderati.rules import hits, shields


def strip_orders(step: Step, units: Iterable[Unit], *, sparing: tuple[str, ...] = ("emergency-repairs",)) -> None:
    """A Titan that is shut down stays so."""
    for unit in units:
        if unit.order not in ("", "shutdown", *sparing):
            step.tell(f"{unit.name} loses its {title(unit.order)} order.", unit, kind="order")
            unit.order = ""


def bar_orders(_: Step, unit: Unit) -> None:
    unit.this_round["no-orders"] = 1


def restore_shields(step: Step, titan: Titan, levels: int) -> None:
    titan.shields_lost = max(titan.shields_lost - levels, 0)
    step.tell(f"{titan.name} restores its shields. {shields.describe(titan)}", titan, kind="repair")


def on_titan(do: Callable[[Step, Titan], object]) -> Callable[[Step, Unit], object]:
    return lambda step, unit: do(step, unit) if isinstance(unit, Titan) else None


def body_hit(step: Step, titan: Titan, source: str, strength: int) -> None:
    hits.suffer(step, titan, Hits(source=source, strength=strength, location="body", void_saves=False))


def abilities_of(step: Step, titan: Titan) -> list[type[Ability]]:
    rules = [step.rulebook.effects.get(each) for each in titan.entry.rules]
    return [rule for rule in rules if rule and issubclass(rule, Ability)]


def set_rules(step: Step, titan: Titan, rules: Iterable[str]) -> None:
    """Change a Titan's rules in mid-battle. Of its profiles, only its Smash, extra weapons and specials follow."""
    titan.entry = entry = replace(titan.entry, rules=tuple(rules))
    special = catalogue.chassis(entry.chassis.id).special
    fresh: Entry = replace(entry, chassis=replace(entry.chassis, smash=None, extra_weapons=(), special=special))
    for rule in abilities_of(step, titan):
        fresh = rule().refit(fresh)
    new = fresh.chassis
    chassis = replace(entry.chassis, smash=new.smash, extra_weapons=new.extra_weapons, special=new.special)
    titan.entry = replace(entry, chassis=chassis)
