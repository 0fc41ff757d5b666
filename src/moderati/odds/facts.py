"""The cards that a query puts in play, and the local facts that they would ask a tape measure about."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from moderati.abilities.base import weapons_of
from moderati.abilities.by_hand import ByHand
from moderati.abilities.innate import INNATE
from moderati.engine.effects import Effect, Hooks
from moderati.engine.units import Unit
from moderati.odds.fields import Field
from moderati.odds.targets import FixtureTarget, Target

OVERLOAD = "overload"
MOST_EFFECTS = 100

_DARKNESS = "tunnel-war/sight"
_OVERLOADING, _TRANSFER, _TUNNELS = "overloading-void-shields", "power-transfer", "tunnel-war"


class Fact(NamedTuple):
    label: str
    effect: str = ""  # what it brings into play; its aura has the same tag
    occasion: str = ""  # of that aura: shot, push or repair
    marks: tuple[str, ...] = ()  # on the target, for this round


FACTS = {
    "target-fired": Fact("The target has fired this round", marks=("attacked", "fired")),
    "target-vented": Fact("The target has vented, and not moved since", marks=("vented", "flooded-battlefield/steam")),
    "through-geyser": Fact("The shot passes through a geyser", "geysers", "shot"),
    "near-forge": Fact('The target is within 6" of the Hell Forge', "hell-forge", "shot"),
    "near-convoy": Fact("The target is close to the convoy", "convoy-assault", "shot"),
    "near-radiation": Fact('Pushing within 3" of a Rad marker', "radiation", "push"),
    "near-facility": Fact('Pushing within 6" of a research facility', "research-station", "push"),
    "forge-dread": Fact("Pushing as an attacker near the Hell Forge", "hell-forge", "push"),
    "in-conflagration": Fact("Repairing inside the Conflagration", "conflagration", "repair"),
}


class Setting(NamedTuple):
    hooks: Hooks
    tags: dict[str, tuple[str, ...]]  # by occasion
    memory: dict[str, int]
    transfer: bool

    def with_rules_of(self, units: Sequence[Unit], notes: list[str], omitted: Collection[str] = ()) -> "Setting":
        """With these units' army rules and corrections in play. What is not enforced of them is added to `notes`."""
        innate: list[Effect] = [each() for each in INNATE if each.id not in omitted]
        innate += [ByHand()] if any(map(ByHand().owned_by, units)) else []
        return self._replace(hooks=Hooks([*self.hooks.effects, *_army_rules(units, notes, omitted)], innate))


def _rule_ids(unit: Unit) -> list[str]:
    return [*unit.entry.rules, *[rule for weapon in weapons_of(unit.entry) for rule in weapon.rules]]


def _army_rules(units: Sequence[Unit], notes: list[str], omitted: Collection[str]) -> list[Effect]:
    if not (ids := dict.fromkeys(rule for unit in units for rule in _rule_ids(unit) if rule not in omitted)):
        return []
    from moderati.abilities.army_rules import ARMY_RULES  # loading them takes longer than the odds do
    from moderati.abilities.rows.conditions import no_owner_note

    rules = [ARMY_RULES[each] for each in ids]
    notes += [f"{each.name}: {each.unenforced} is not enforced." for each in rules if each.unenforced]
    # Whoever an aura is for is taken to be near, but one side's aura for its friends must not help the other.
    for rule in [each for each in rules if getattr(each, "affects", "") == "all"]:
        sides = {unit.side for unit in units if rule.id in _rule_ids(unit)}
        for unit in units if len(sides) == 1 else ():
            unit.marks[no_owner_note(rule.id, "enemies" if unit.side in sides else "friends")] = 1
    return [each() for each in rules if not each.innate]


def _named(given: Sequence[Field], implied: Sequence[str]) -> list[Effect]:
    if not (given or implied):
        return []
    from moderati.scenarios.rulebook import RULEBOOK  # loading it takes longer than the odds do

    known = [name for name, effect in RULEBOOK.effects.items() if not effect.owned]
    ids = [*[each.one_of("card, mission or option", known) for each in given], *implied]
    return [RULEBOOK.effects[each]() for each in dict.fromkeys(ids)]


def read_setting(root: Field, target: Target, *, overloads: bool = False) -> Setting:
    """The effects, facts and darkness of a query. What it says of the target is marked on the target."""
    facts = [FACTS[each.one_of("fact", FACTS)] for each in root["facts"].each(MOST_EFFECTS, "ids")]
    memory = {_DARKNESS: root["darkness"].count(2, 20, why="2D10")} if root["darkness"] else {}
    implied = [*[fact.effect for fact in facts if fact.effect], *[_OVERLOADING] * overloads, *[_TUNNELS] * bool(memory)]
    effects = _named(list(root["effects"].each(MOST_EFFECTS, "ids")), implied)
    # A Stratagem that is named is taken to be played on the target, or to stand beside it.
    facts += [Fact(each.name, each.id, "shot", (each.id,)) for each in effects if each.kind == "rule"]
    if not isinstance(target, FixtureTarget):
        target.this_round |= {mark: 1 for fact in facts for mark in fact.marks}
    elif all(effect.id != target.rule for effect in effects):
        effects += _named([], [target.rule])
    return Setting(
        hooks=Hooks(effects),
        tags={
            occasion: tuple(fact.effect for fact in facts if fact.occasion == occasion)
            for occasion in ("shot", "push", "repair")
        },
        memory=memory,
        transfer=any(effect.id == _TRANSFER for effect in effects),
    )
