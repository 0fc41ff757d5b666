"""The class behind every row, and the groups that rows are listed in."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from moderati.abilities.base import ArmyRule, Limit, Sheet
from moderati.abilities.rows.clauses import Clauses
from moderati.abilities.rows.hooks import BY_ATTACKER, OCCASIONS, AllHooks, ClauseReader
from moderati.armoury.profiles import Weapon
from moderati.engine.effects import ATTACK_HOOKS

_OF_THE_STATE = frozenset(("round", "memory", "notes", "units"))
_LAST = 4  # the precedence of a rule that must see what all the others have done


class Row(ClauseReader):
    """An ability made of `clauses`. A real oddity subclasses it, and adds hooks of its own."""

    clauses: ClassVar[Iterable[Clauses]] = ()

    def __init_subclass__(cls) -> None:
        own = vars(cls).copy()
        if not (clauses := [clause for part in own.get("clauses", ()) for clause in part]):
            return
        cls.by_hook = {each.hook: tuple(c for c in clauses if c.hook == each.hook) for each in clauses}
        in_attacks = [clause for clause in clauses if clause.hook in (*BY_ATTACKER, "save_roll")]
        measuring = {
            "ranges_for": any(clause.when.ranges for clause in in_attacks),
            "shot_auras": any(clause.when.facts for clause in in_attacks),
            "auras": any(clause.when.facts for clause in clauses if clause.hook in OCCASIONS),
        }
        for hook in (*cls.by_hook, *[hook for hook, needed in measuring.items() if needed]):
            if hook in own:
                raise TypeError(f"{cls.id} has both a clause and a method for {hook}.")
            setattr(cls, hook, vars(AllHooks)[hook])
        if any(_OF_THE_STATE.intersection(clause.when.reads) for clause in cls.by_hook.get("stride", ())):
            raise TypeError(f"{cls.id}: Speed is worked out with no state, so it can depend only on the unit.")

        whose = {clause.whose for clause in clauses}
        derived: dict[str, Any] = {"affects": "all" if "anyone" in whose else "both" if "theirs" in whose else "own"}
        if own.keys().isdisjoint(ATTACK_HOOKS):
            derived["reads"] = tuple({name: None for clause in in_attacks for name in clause.when.reads})
        if any(clause.last for clause in clauses):
            derived["precedence"] = _LAST
        for clause in cls.by_hook.get("available", ()):
            derived["sheet"] = clause.change(None, None)  # type: ignore[arg-type]
        for name in derived.keys() - own.keys():
            setattr(cls, name, derived[name])


def row(
    category: str,
    rule_id: str,
    name: str,
    summary: str,
    *clauses: Clauses,
    cost: int = 0,
    limit: Limit | None = None,
    fits: Callable[[Weapon], bool] | None = None,
    ruling: str = "",
    unenforced: str = "",
    sheet: Sheet | None = None,
    base: type[Row] = Row,
    **fields: object,
) -> type[Row]:
    """An ability from its clauses. Where a clause's amount reads a unit or the state, give all that as `reads`."""
    given = {"cost": cost, "limit": limit, "fits": fits, "unenforced": unenforced, "sheet": sheet}
    fields |= {key: value for key, value in given.items() if value}
    fields |= {"id": rule_id, "name": name, "summary": summary, "category": category, "clauses": clauses}
    return type(rule_id, (base,), fields | {"rulings": (ruling,) if ruling else ()})


legio_trait, maniple_trait = partial(row, "legio-trait"), partial(row, "maniple-trait")
personal_trait, crusade_trait = partial(row, "personal-trait"), partial(row, "crusade-trait")
wargear, mutation, unit_rule = partial(row, "wargear"), partial(row, "mutation"), partial(row, "unit-rule")
allegiance, household = partial(row, "allegiance"), partial(row, "household")


def same_as(rule: type[ArmyRule], rule_id: str, name: str, **fields: object) -> type[ArmyRule]:
    """A rule that works just as another does."""
    return type(rule_id, (rule,), {"id": rule_id, "name": name, "owner": "", **fields})


@dataclass(frozen=True)
class Group:
    """A Legio or a House, with its rules."""

    id: str
    name: str
    rules: tuple[type[ArmyRule], ...]

    @property
    def kind(self) -> str:
        """Of the force that it is for."""
        return "household" if self.id.startswith("house-") else "legio"

    def __post_init__(self) -> None:
        for rule in self.rules:
            rule.owner = self.id
