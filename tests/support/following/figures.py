"""Checks the numbers that a sheet shows against the rolls that the battle made."""

from moderati.engine.situations import Attack, Impact
from moderati.engine.units import Titan
from moderati.rules import armour
from moderati.ui.table.weapons import faces_giving


def misprints(row, fired):
    """What a weapon's row shows, wherever the battle rolled for something else."""
    rolls = [each.ask for each in fired.asked if each.ask.kind == "roll" and each.ask.spec]
    # Players leave out the dice of a Knight that is out of range, and allow for its own cover, as they roll.
    to_hit = [roll for roll in rolls if isinstance(roll.about, Attack) and isinstance(roll.about.attacker, Titan)]
    if to_hit and (needs := {f"{roll.spec.lowest}+" for roll in to_hit}) != set(row.to_hit.split("/")):
        yield f"{row.to_hit} to hit, and not {needs}"
    if to_hit and row.dice.isdigit() and int(row.dice) != (dice := sum(roll.count for roll in to_hit)):
        yield f"{row.dice} dice, and not {dice}"
    outcome = fired.volleys[0].outcomes.get(fired.target)
    on_it = [roll for roll in rolls if isinstance(roll.about, Impact) and roll.about.target.id == fired.target]
    spec = next((roll.spec for roll in on_it if roll.topic == "armour"), None)
    if not spec or row.shield_levels or on_it[0].about.hits.attacker.order == "coordinated-strike":
        return  # the Strength of such a strike depends on how many Knights bear
    for cell in (cell for _, cells in row.places for cell in cells):
        if cell.location == outcome.location:
            grades = range(cell.grade, (armour.CRITICAL if ":" in cell.location else cell.grade) + 1)
            if (faces := faces_giving(spec, row.victim, cell.location, grades)) != cell.faces:
                yield f"{cell.says} on {cell.faces!r}, and not {faces!r} ({armour.reasons(spec)})"
