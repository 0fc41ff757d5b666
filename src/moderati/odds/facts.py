"""The cards that a query puts in play, and the local facts that they would ask a tape measure about."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from moderati.abilities.innate import INNATE
from moderati.engine.effects import Effect, Hooks
from moderati.engine.units import Unit
from moderati.odds.fields import Field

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

    def with_rules_of(self, units: Iterable[Unit], notes: list[str]) -> "Setting":
        """With the army rules of these units in play. What is not enforced of them is added to `notes`."""
        if not (ids := dict.fromkeys(rule for unit in units for rule in unit.entry.rules)):
            return self
        from moderati.abilities.army_rules import ARMY_RULES

        rules = [ARMY_RULES[each] for each in ids]
        notes += [f"{each.name}: {each.unenforced} is not enforced." for each in rules if each.unenforced]
        effects = [*self.hooks.effects, *[each() for each in rules if not each.innate]]
        return self._replace(hooks=Hooks(effects, [innate() for innate in INNATE]))


def _named(given: Sequence[Field], implied: Sequence[str]) -> list[Effect]:
    if not (given or implied):
        return []
    from moderati.scenarios.rulebook import RULEBOOK  # loading it takes longer than the odds do

    known = {name: effect for name, effect in RULEBOOK.effects.items() if not effect.owned}
    ids = [*[each.one_of("card, mission or option", known) for each in given], *implied]
    return [known[each]() for each in dict.fromkeys(ids)]


def read_setting(root: Field, target: Unit, *, overloads: bool = False) -> Setting:
    """The effects, facts and darkness of a query. What it says of the target is marked on the target."""
    facts = [FACTS[each.one_of("fact", FACTS)] for each in root["facts"].each(MOST_EFFECTS, "ids")]
    memory = {_DARKNESS: root["darkness"].count(2, 20, why="2D10")} if root["darkness"] else {}
    implied = [*[fact.effect for fact in facts if fact.effect], *[_OVERLOADING] * overloads, *[_TUNNELS] * bool(memory)]
    effects = _named(list(root["effects"].each(MOST_EFFECTS, "ids")), implied)
    # A Stratagem that is named is taken to be played on the target, or to stand beside it.
    facts += [Fact(each.name, each.id, "shot", (each.id,)) for each in effects if each.kind == "rule"]
    target.this_round |= {mark: 1 for fact in facts for mark in fact.marks}
    return Setting(
        hooks=Hooks(effects, [innate() for innate in INNATE]),
        tags={
            occasion: tuple(fact.effect for fact in facts if fact.occasion == occasion)
            for occasion in ("shot", "push", "repair")
        },
        memory=memory,
        transfer=any(effect.id == _TRANSFER for effect in effects),
    )
