"""The rift that a Vortex weapon leaves on the table."""

from moderati.engine.effects import Effect
from moderati.engine.questions import Covered, Travel, Under
from moderati.engine.situations import Hits
from moderati.engine.step import Step
from moderati.engine.table import Marker
from moderati.engine.units import Fixture, Unit
from moderati.rules import hits, templates
from moderati.rules.profile import VORTEX_DIAMETER, VORTEX_HITS, VORTEX_STRENGTH


class Vortex(Effect):
    id = "vortex"
    name = "Vortex"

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
            for model in covered.touched:
                _swallow(step, things[model])


def open_vortex(step: Step, covered: Covered, things: dict[str, Unit | Fixture], by: str) -> None:
    number = step.state.memory["vortex/opened"] = step.state.memory.get("vortex/opened", 0) + 1
    rift = Marker(
        id=f"vortex-{number}", kind=Vortex.id, name=f"Vortex {number}", diameter=VORTEX_DIAMETER, footing="flat"
    )
    step.tape.put(rift, covered.spot)
    step.bring_into_play(Vortex.id)
    for model in covered.touched:
        _swallow(step, things[model], by)


def _swallow(step: Step, victim: Unit | Fixture, by: str = "") -> None:
    hits.roll_hits(
        step,
        victim,
        VORTEX_HITS,
        Hits(source="Vortex", strength=VORTEX_STRENGTH, void_saves=False, ion_saves=False, by=by),
    )
