"""The switch that mends the odd band in Forge-Fane's victory conditions. The mission reads it."""

from moderati.scenarios.options.base import OptionalRule


class DrawBand(OptionalRule):
    id = "forge-fane-draw-band"
    name = "Forge-Fane draw band"
    kind = "switch"
    summary = (
        "For Forge-Fane, and not a printed rule. An attacker who holds the fane and has destroyed from 50% up to 66% "
        "of the defender's points draws, and does not lose."
    )
