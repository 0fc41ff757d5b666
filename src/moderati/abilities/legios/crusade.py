"""Crusade Legio."""

from moderati.abilities.legios.crusade_traits import TRAITS
from moderati.abilities.legios.crusade_wargear import WARGEAR
from moderati.abilities.rows.rule import Group

LEGIO = Group(
    "legio-crusade",
    "Crusade Legio",
    (
        *TRAITS,
        *WARGEAR,
    ),
)
