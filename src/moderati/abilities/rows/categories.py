"""Base classes for oddities, one for each category of rule."""

from moderati.abilities.rows.rule import Row


class LegioTrait(Row):
    category = "legio-trait"


class Wargear(Row):
    category = "wargear"


class PersonalTrait(Row):
    category = "personal-trait"


class CrusadeTrait(Row):
    category = "crusade-trait"


class UnitRule(Row):
    category = "unit-rule"


class ManipleTrait(Row):
    category = "maniple-trait"
