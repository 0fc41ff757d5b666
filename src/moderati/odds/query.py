"""A question for the odds: who fires what, at whom, under which cards."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from moderati.engine.effects import Hooks
from moderati.engine.rule_tables import RuleTables
from moderati.engine.situations import Attack, Defence
from moderati.engine.units import Titan
from moderati.odds.landing import Shooting, shooting
from moderati.odds.outcome import Outcome
from moderati.odds.targets import Target
from moderati.odds.volley import Distribution, under_fire
from moderati.rules.attack_profile import Refusal, can_push, traits_at
from moderati.rules.shields import NO_DEFENCE
from moderati.rules.templates import forced_distance

Volley = tuple[Attack, ...]
"""One unit's attacks, in order."""


@dataclass(frozen=True, kw_only=True)
class Query:
    target: Target
    mates: tuple[Titan, ...] = ()  # those that merge their shields with the target
    volleys: tuple[Volley, ...]
    hooks: Hooks = field(default_factory=Hooks)
    tables: RuleTables | None = None
    defence: Defence = NO_DEFENCE
    rounds: int = 1
    repairs: bool = False  # between rounds the target spends its Repair roll on its shields
    push_tags: tuple[str, ...] = ()  # of the auras that hold for the attackers' pushes
    repair_tags: tuple[str, ...] = ()  # and for the target's Repair rolls
    transfer: bool = False  # the attackers' pushes use Power Transfer
    notes: tuple[str, ...] = ()  # what its reader has to say of it
    versus: "Query | None" = None  # the same, with another loadout in the first volley
    without: "Callable[[frozenset[str]], Query] | None" = field(default=None, compare=False)  # some army rules

    def shooting(self, attack: Attack) -> Shooting:
        """An option that the weapon lacks is left out. Even a Blast is not fired at a target beyond its reach."""
        attack = with_usable_options(attack)
        found = shooting(attack, self.hooks, self.tables)
        if found.batches and found.profile.blast and forced_distance(attack) is not None:
            return Shooting(attack, replace(found.profile, refusal=Refusal(found.profile.scatters)), [])
        return found

    def distribution(self) -> Distribution:
        """The target's whole state afterwards; see its `states`."""
        fired = [self.shooting(attack) for volley in self.volleys for attack in volley]
        rounds = [
            [each for each in fired if before < each.profile.traits.get("limited", self.rounds)]
            for before in range(self.rounds)
        ]
        repairs = self.repair_tags if self.repairs else None
        return under_fire(self.target, rounds, self.hooks, self.tables, self.defence, repairs, self.mates)

    def outcome(self) -> Outcome:
        return self.distribution().outcome()


@dataclass(frozen=True, kw_only=True)
class TerminalQuery:
    """A question about one Titan's reactor and repairs."""

    titan: Titan
    hooks: Hooks = field(default_factory=Hooks)
    tables: RuleTables | None = None
    pushes: int = 0
    maximal_dice: int = 0
    emergency_repairs: bool = False
    needs: tuple[str, ...] = ()  # repairs that one roll must all pay for
    push_tags: tuple[str, ...] = ()
    repair_tags: tuple[str, ...] = ()
    transfer: bool = False
    notes: tuple[str, ...] = ()
    without: "Callable[[frozenset[str]], TerminalQuery] | None" = field(default=None, compare=False)


def can_drain(attack: Attack) -> bool:
    titan = attack.attacker
    return isinstance(titan, Titan) and bool(attack.weapon.needs_draining) and can_push(titan, attack.tables)


def can_overcharge(attack: Attack) -> bool:
    return "maximal-fire" in traits_at(attack.weapon, attack.shot)


def with_usable_options(attack: Attack) -> Attack:
    drain, maximal = attack.drain and can_drain(attack), attack.maximal and can_overcharge(attack)
    return (
        attack if (drain, maximal) == (attack.drain, attack.maximal) else replace(attack, drain=drain, maximal=maximal)
    )
