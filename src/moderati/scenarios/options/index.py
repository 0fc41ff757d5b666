"""Every effect of this package, for the rulebook."""

from moderati.engine.effects import Effect
from moderati.engine.rulebook import StepFunction
from moderati.scenarios.options.confined_tunnels import ConfinedTunnels
from moderati.scenarios.options.destroying_terrain import DestroyingTerrain
from moderati.scenarios.options.draw_band import DrawBand
from moderati.scenarios.options.overloading_void_shields import OverloadingVoidShields
from moderati.scenarios.options.power_transfer import PowerTransfer
from moderati.scenarios.options.stray_shots import StrayShots

EFFECTS: tuple[type[Effect], ...] = (
    OverloadingVoidShields,
    DestroyingTerrain,
    StrayShots,
    PowerTransfer,
    ConfinedTunnels,
    DrawBand,
)
OPTIONS = {option.id: option for option in EFFECTS}
STEPS: dict[str, StepFunction] = {}
