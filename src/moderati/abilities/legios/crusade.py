"""Crusade Legio."""

from moderati.abilities.base import WHOLE
from moderati.abilities.legios.crusade_traits import TRAITS
from moderati.abilities.legios.crusade_wargear import WARGEAR
from moderati.abilities.rows.rule import Group, row

LEGIO = Group(
    "legio-crusade",
    "Crusade Legio",
    (
        *TRAITS,
        *WARGEAR,
        row("stratagem", "blistering-march", "Blistering March", "See your book.", cost=3, unenforced=WHOLE),
        row("stratagem", "crusade-reactor-surge", "Reactor Surge", "See your book.", cost=1, unenforced=WHOLE),
        row("stratagem", "directed-radburst", "Directed Radburst", "See your book.", cost=1, unenforced=WHOLE),
        row(
            "stratagem",
            "electromagnetic-overload",
            "Electromagnetic Overload",
            "See your book.",
            cost=2,
            unenforced=WHOLE,
        ),
        row("stratagem", "enduring-gods", "Enduring Gods", "See your book.", cost=2, unenforced=WHOLE),
        row("stratagem", "eye-for-an-eye", "Eye for an Eye", "See your book.", cost=2, unenforced=WHOLE),
        row("stratagem", "fuelled-by-hatred", "Fuelled by Hatred", "See your book.", cost=2, unenforced=WHOLE),
        row("stratagem", "locomotive-override", "Locomotive Override", "See your book.", cost=1, unenforced=WHOLE),
        row("stratagem", "marked-prey", "Marked Prey", "See your book.", cost=3, unenforced=WHOLE),
        row("stratagem", "opening-salvo", "Opening Salvo", "See your book.", cost=3, unenforced=WHOLE),
        row("stratagem", "power-reserves", "Power Reserves", "See your book.", cost=1, unenforced=WHOLE),
        row("stratagem", "reactionary-fire", "Reactionary Fire", "See your book.", cost=2, unenforced=WHOLE),
        row("stratagem", "scouting-run", "Scouting Run", "See your book.", cost=1, unenforced=WHOLE),
        row("stratagem", "target-lock", "Target Lock", "See your book.", cost=3, unenforced=WHOLE),
        row("stratagem", "vindictive-in-death", "Vindictive in Death", "See your book.", cost=2, unenforced=WHOLE),
    ),
)
