"""What every Knightly Quality has, and the conditions and clauses that several share.

A list puts the quality on the Seneschal's Banner. As a battle begins, a `LanceQuality` goes to the rest of that Lance.
"""

from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from moderati.abilities.base import Ability
from moderati.abilities.rows.case import ALWAYS, Case, Condition
from moderati.abilities.rows.clauses import COMMAND, Clauses, change, for_anyone, ignore, passes, refit_chassis, when
from moderati.abilities.rows.conditions import banner, checking, near, ordering, owner, unit_is
from moderati.abilities.rows.rule import Row, row
from moderati.armoury.list_rules import KNIGHTLY_QUALITY
from moderati.engine.state import State
from moderati.engine.units import Banner, Unit
from moderati.rules import groups


def has_seneschal(unit: Unit) -> bool:
    """Living or not."""
    return isinstance(unit, Banner) and any(knight.rank == "seneschal" for knight in unit.entry.knights)


def is_court(unit: Unit) -> bool:
    """Whether an owner is the Seneschal's own Banner. One in no Lance, as in an odds query, is taken to be."""
    return isinstance(unit, Banner) and (not unit.entry.lance or has_seneschal(unit))


class Quality(Row):
    category, slot = "household", KNIGHTLY_QUALITY
    takes: ClassVar[Condition | None] = unit_is(has_seneschal)

    def courts(self, state: State) -> list[Banner]:
        """The Seneschals' Banners that are on the table."""
        return [unit for unit in self.owners(state) if isinstance(unit, Banner) and is_court(unit)]


class LanceQuality(Quality):
    """Every Banner of the Seneschal's Lance owns it. Clauses for only the Seneschal's own go under `court`."""


def quality(rule_id: str, name: str, summary: str, *clauses: Clauses, **fields: Any) -> type[Row]:
    """One of the Seneschal's Banner."""
    return row("household", rule_id, name, summary, *clauses, base=Quality, **fields)


def lance_quality(rule_id: str, name: str, summary: str, *clauses: Clauses, **fields: Any) -> type[Row]:
    """One of every Banner in the Seneschal's Lance."""
    return row("household", rule_id, name, summary, *clauses, base=LanceQuality, **fields)


def lance_of(state: State, unit: Unit) -> list[Unit]:
    """The Banners of its Lance that are on the table, itself first."""
    return [unit, *groups.mates(state, unit)]


def _leader_lives(unit: Unit) -> bool:
    return isinstance(unit, Banner) and unit.fielded and unit.leader not in unit.losses


def _court_of(rule: Ability, state: State, unit: Unit) -> Unit | None:
    return next((each for each in lance_of(state, unit) if rule.owned_by(each) and is_court(each)), None)


def of_court(condition: Condition) -> Condition:
    """The same, of the Seneschal's Banner, which must be on the table."""

    def test(case: Case) -> bool | None:
        if case.state is None:
            return None
        found = _court_of(case.rule, case.state, case.unit)
        return found is not None and condition.test(replace(case, unit=found))

    return Condition(test, ("units", *condition.reads))


court = unit_is(is_court)
led = unit_is(_leader_lives, "losses")
seneschal_lives = of_court(led)
no_standard = unit_is(lambda unit: has_seneschal(unit) and not bears_standard(unit))
NERVE = checking("casualties")
NO_BONUS = ignore(COMMAND, "Seneschal")
LOSES_BONUS = "The Seneschal's +3 on Command checks is lost."
WHILE_ALIVE = "Orders need no check only while the Seneschal lives."


def bears_standard(unit: Unit) -> bool:
    return isinstance(unit, Banner) and unit.entry.battle_standard


class _Model(NamedTuple):
    id: str


def near_seneschal(inches: float, who: Condition = ALWAYS) -> Condition:
    """A friendly Banner is this near the Seneschal's own model. `who` must hold of the Seneschal's Banner."""
    reached = near(inches, "the Seneschal", owner & court & led & who)
    (fact,) = reached.facts

    def models(case: Case, state: State) -> list[Any]:
        return [_Model(each.leader or each.id) for each in fact.sources(case, state) if isinstance(each, Banner)]

    return banner & (owner & court & led & who | replace(reached, facts=(fact._replace(sources=models),)))


def near_court(inches: float, who: Condition = ALWAYS) -> Condition:
    """Another friendly Banner is this near the Seneschal's, of which `who` must hold."""
    return banner & near(inches, "the Seneschal's Banner", owner & court & who)


def around(reached: Condition, *parts: Clauses) -> Clauses:
    return for_anyone(when(reached, *parts))


def unchecked(*orders: str) -> Clauses:
    """The Seneschal gives these orders with no Command check."""
    return when(ordering(*orders) & seneschal_lives, passes())


NEVER_SHAKEN = (*when(checking("casualties", "recover"), passes()), *change("steadies", lambda *_: True))


def special(name: str) -> Clauses:
    """Something that the core rules read among a chassis' special rules."""
    return refit_chassis(lambda chassis: replace(chassis, special=(*chassis.special, name)))
