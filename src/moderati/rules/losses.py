"""Taking models off the table, and recording who destroyed them and how."""

from moderati.engine.situations import Hits
from moderati.engine.step import Step
from moderati.engine.units import DESTROYED, Loss, Unit, unit_of
from moderati.rules import targets

OVER_THE_EDGE = "over-the-edge"  # the note on a Titan that was pushed into Deadly terrain by its killing blow


def loss_to(step: Step, hits: Hits | None = None) -> Loss:
    """A loss in this round, credited to the unit whose attack dealt the hits, if one did."""
    if hits is None or unit_of(hits.by) not in step.state.units:
        return Loss(round=step.state.round)
    return Loss(round=step.state.round, by=unit_of(hits.by), melee=hits.melee, targeted=hits.targeted)


def lose_model(step: Step, unit: Unit, model: str, loss: Loss | None = None, how: str = "") -> None:
    """Destroy one model, with no Catastrophic Damage roll. `how` completes "X is destroyed"."""
    if model in unit.losses:
        return
    loss = unit.losses[model] = loss or loss_to(step)
    if not unit.standing:
        unit.status, unit.order, unit.next_order = DESTROYED, "", ""
    targets.forget_sightings(step)  # it may have hidden something
    how = how or (f"by {step.state.name_of(loss.by)}" if loss.by else "")
    name = unit.name if unit.destroyed else step.state.name_of(model)
    kind = "destroyed" if unit.destroyed else "casualty"
    step.tell(f"{name} is destroyed{' ' if how else ''}{how}.", unit, loss.by, kind=kind)
    for effect in step.each("model_lost", unit, step.state.units.get(loss.by)):
        effect.model_lost(step, unit, model)
