"""The rift that a Vortex weapon leaves on the table."""

from collections.abc import Iterable

from moderati.engine.questions import Covered, Travel, Under
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Marker
from moderati.engine.units import Fixture, Unit
from moderati.rules import hits, targets, templates
from moderati.rules.attack_profile import VORTEX_DIAMETER, VORTEX_HITS, rift_hits
from moderati.rules.hazards import Hazard, Hazardous, Near


class Vortex(Hazardous):
    id = "vortex"
    name = "Vortex"

    def hazards(self, state: State) -> Iterable[Hazard]:
        yield Near(self.id, 0.5, titans=0.3, knights=0.4)

    def after_move(self, step: Step, unit: Unit, travel: Travel, forced: bool) -> None:
        for rift in step.state.table.markers_of(self.id):
            if rift.id in travel.crossed:
                _swallow(step, unit)

    def round_ends(self, step: Step) -> None:
        for rift in step.state.table.markers_of(self.id):
            if step.dice.scatter_die_hits(None, f"Does {rift.name} close?"):
                step.tape.lift(rift.id)
                step.tell(f"{rift.name} closes.")
                continue
            things = templates.exposed(step)
            prompt = f"{rift.name} drifts D6\" in the arrow's direction. What does it touch on the way?"
            scatter = step.dice.scatter("D6")
            drift = Under(
                topic="drift", prompt=prompt, template="drift", among=tuple(things), origin=rift.id, scatter=scatter
            )
            covered = step.ask(drift)
            step.tape.put(rift, covered.spot)
            step.tell(f"{rift.name} drifts.")
            _swallow_all(step, covered, things)


def open_vortex(step: Step, covered: Covered, things: dict[str, Unit | Fixture], by: str) -> None:
    number = step.state.memory["vortex/opened"] = step.state.memory.get("vortex/opened", 0) + 1
    rift = Marker(
        id=f"vortex-{number}", kind=Vortex.id, name=f"Vortex {number}", diameter=VORTEX_DIAMETER, footing="flat"
    )
    step.tape.put(rift, covered.spot)
    step.bring_into_play(Vortex.id)
    _swallow_all(step, covered, things, by)


def _swallow_all(step: Step, covered: Covered, things: dict[str, Unit | Fixture], by: str = "") -> None:
    with hits.together(step):
        for victim, models in templates.by_victim(covered, things):
            _swallow(step, victim, by, len(models))


def _swallow(step: Step, victim: Unit | Fixture, by: str = "", bases: int = 1) -> None:
    """The hits on all of a Banner's bases are one batch."""
    if targets.still_there(step, victim):
        prompt = f"Vortex: hits on {victim.name}"
        count = sum(step.dice.total(victim, "hit-count", prompt, VORTEX_HITS) for _ in range(bases))
        hits.suffer(step, victim, rift_hits(step.state.tables, count, by))
