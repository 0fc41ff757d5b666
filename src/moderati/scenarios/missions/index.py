"""Every effect of this package, for the rulebook."""

from moderati.engine.effects import Effect
from moderati.engine.rulebook import StepFunction
from moderati.scenarios.missions.base import Mission, mission_step
from moderati.scenarios.missions.beast_nest import BeastNest
from moderati.scenarios.missions.blistering_sands import BlisteringSands
from moderati.scenarios.missions.convoy_assault import ConvoyAssault
from moderati.scenarios.missions.forge_fane import ForgeFane
from moderati.scenarios.missions.frozen_wasteland import FrozenWasteland
from moderati.scenarios.missions.hell_forge import HellForge
from moderati.scenarios.missions.precipice import Precipice
from moderati.scenarios.missions.research_station import ResearchStation
from moderati.scenarios.missions.stronghold import Stronghold
from moderati.scenarios.missions.tunnel_war import TunnelWar

_IN_ORDER: tuple[type[Mission], ...] = (
    Stronghold,
    Precipice,
    BeastNest,
    FrozenWasteland,
    BlisteringSands,
    TunnelWar,
    ResearchStation,
    HellForge,
    ForgeFane,
    ConvoyAssault,
)
MISSIONS = {mission.id: mission for mission in _IN_ORDER}
EFFECTS: tuple[type[Effect], ...] = _IN_ORDER
STEPS: dict[str, StepFunction] = {"mission": mission_step}
