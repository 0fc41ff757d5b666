"""Which of the army rules in a query its odds count, and which they cannot."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from moderati.abilities.base import Ability, ArmyRule, weapons_of
from moderati.armoury import catalogue
from moderati.engine.effects import ATTACK_HOOKS, Hooks
from moderati.engine.units import Banner, Titan, Unit
from moderati.errors import ModeratiError

COUNTED, NOT_COUNTED, NO_EFFECT = "counted", "not_counted", "no_effect"
ATTACKER, TARGET, REACTOR = "attacker", "target", "reactor"

# The pure hooks that the odds call.
_READ = (
    *ATTACK_HOOKS,
    *("either_skill", "scatter_distance", "cools_maximal_fire", "saves_left", "least_ion_save", "detonation_modifier"),
    *("reactor_roll", "forbids_push", "command_roll", "spirit_always_wakes"),
    *("repair_roll", "repair_number", "repair_options"),
)
# These hooks need a battle or a player's choice, so the odds never call them. They are by whose rules they belong to.
_UNREAD = {
    ATTACKER: (
        *("may_reroll", "after_roll", "before_attacks", "change_attack", "before_hits", "rerolls_location"),
        *("after_hits", "shields_collapsed", "before_push", "lessens_heat"),
    ),
    TARGET: (
        *("may_reroll", "after_roll", "on_targeted", "retargets", "defences", "shield_mates", "diverts_hits"),
        *("softens_hits", "lessens_damage", "after_critical_damage", "before_catastrophe", "averts_catastrophe"),
    ),
    REACTOR: (
        *("may_reroll", "after_roll", "before_push", "after_push", "lessens_heat", "before_repairs"),
        *("waives_check", "passes_failed_check"),
    ),
}


class RuleNote(NamedTuple):
    status: str  # counted, not_counted or no_effect
    id: str  # empty for a name in a list that is no rule known to us
    name: str
    owners: tuple[str, ...]
    text: str  # what it does, and what of it is left out


def has_rules(unit: Unit) -> bool:
    entry = unit.entry
    return bool(entry.rules or entry.reminders or any(weapon.rules for weapon in weapons_of(entry)))


def is_read(rule: type[ArmyRule]) -> bool:
    """Whether the odds could count it in some query."""
    if not issubclass(rule, Ability):
        return _overrides(rule, _READ)
    return _overrides(rule, _READ) or (rule.refit, rule.refit_weapon) != (Ability.refit, Ability.refit_weapon)


def _overrides(rule: type[ArmyRule], hooks: Iterable[str]) -> bool:
    own = Hooks([rule()])
    return any(own[hook] for hook in hooks)


def _beyond_the_odds(rule: type[ArmyRule], role: str, unit: Unit) -> bool:
    """Whether it could change what happens, in a way that the odds do not follow."""
    automatic = [gun.id for gun in unit.chassis.built_in] if isinstance(unit, Titan) else []
    automatic += catalogue.banner_sheet(unit.chassis.id).auto_attacks if isinstance(unit, Banner) else []
    if getattr(rule, "affects", "") == "incoming":
        role = {ATTACKER: TARGET, TARGET: ATTACKER}.get(role, role)
    return bool(rule.unenforced) or _overrides(rule, _UNREAD[role]) or (role == ATTACKER and rule.id in automatic)


def rule_notes(units: Mapping[str, Sequence[Unit]], figures: Callable[[frozenset[str]], object]) -> list[RuleNote]:
    """`units` are by role, and `figures` works the query out without some of its rules.

    A rule is counted if the figures change without it, or with it alone: two rules may each give the same re-roll.
    """
    owners = [(role, unit) for role, those in units.items() for unit in those if has_rules(unit)]
    return (
        [*_known(owners, cache(partial(_or_none, figures))), *_unknown([unit for _, unit in owners])] if owners else []
    )


def _or_none(figures: Callable[[frozenset[str]], object], omitted: frozenset[str]) -> object:
    """A query may make no sense without a rule, as when it fires a weapon that the rule brings."""
    try:
        return figures(omitted)
    except ModeratiError:
        return None


def _known(owners: Sequence[tuple[str, Unit]], figures: Callable[[frozenset[str]], object]) -> Iterator[RuleNote]:
    from moderati.abilities.army_rules import ARMY_RULES  # loading them takes longer than the odds do
    from moderati.abilities.descriptions import gap_in
    from moderati.abilities.equipping import rule_ids

    held: dict[str, list[tuple[str, Unit]]] = {}
    for role, unit in owners:
        # In a query a Legio brings no rules but those that are listed.
        for rule_id in rule_ids(replace(unit.entry, legio="") if isinstance(unit, Titan) else unit.entry):
            held.setdefault(rule_id, []).append((role, unit))
    read = frozenset(each for each in held if is_read(ARMY_RULES[each]))
    with_all, with_none = figures(frozenset()), figures(read)
    for rule_id, those in held.items():
        rule, alone = ARMY_RULES[rule_id], frozenset([rule_id])
        names = tuple(dict.fromkeys(unit.name for _, unit in those))
        if rule_id in read and (figures(alone) != with_all or figures(read - alone) != with_none):
            status = COUNTED
        else:
            status = NOT_COUNTED if any(_beyond_the_odds(rule, *each) for each in those) else NO_EFFECT
        yield RuleNote(status, rule_id, rule.name, names, f"{rule.summary} {gap_in(rule)}".strip())


def _unknown(units: Sequence[Unit]) -> Iterator[RuleNote]:
    for name in dict.fromkeys(name for unit in units for name in unit.entry.reminders):
        owners = tuple(dict.fromkeys(unit.name for unit in units if name in unit.entry.reminders))
        yield RuleNote(NOT_COUNTED, "", name, owners, "It is no rule that Moderati knows.")
