"""What the cards of a position left on the table and in the players' notes."""

from dataclasses import replace

from moderati.engine.step import Step
from moderati.engine.table import Marker, Terrain, box
from moderati.engine.units import unit_of
from moderati.scenarios.cards.base import Primary, Secondary, Secret
from moderati.scenarios.cards.primaries import Acquisition, Chokepoint, WrathAndRuin
from moderati.scenarios.cards.secondaries.targets import VirulentMessenger
from moderati.scenarios.cards.secondaries.territory import DROPPED, PLANTED, PlantTheStandard, SecureGround, standard
from moderati.scenarios.cards.tokens import OBJECTIVE, drop, token
from moderati.scenarios.positions.fields import Field
from moderati.scenarios.positions.units import Units

MARKERS = {OBJECTIVE: ("at", "carried_by", "owner", "destroyed"), "standard": ("at", "owner", "state")}
SECONDARY_KEYS = ("card", "own", "targets", "terrain")


def _stand(step: Step, marker: Marker, field: Field) -> None:
    table = step.state.table
    step.tape.put(marker, field["at"].point(table.width, table.depth))


def restore_objectives(step: Step, primary: Primary, units: Units, markers: Field, given: list[Field]) -> None:
    state = step.state
    if isinstance(primary, Chokepoint) and not given:
        step.tape.put(token(1), state.table.centre)
    elif not primary.tokens:
        for field in given:
            field.warn(f"{primary.name} has no Objective tokens, so this one is ignored.")
        return
    elif len(given) > primary.tokens:
        raise markers.error(f"{primary.name} has at most {primary.tokens} of the kind 'objective', not {len(given)}.")
    elif len(given) < primary.tokens:
        markers.warn(f"{primary.name} has {primary.tokens} Objective tokens, and only these {len(given)} are scored.")
    for number, field in enumerate(given, 1):
        if field["carried_by"] and not isinstance(primary, Acquisition):
            raise field["carried_by"].error(f"a token cannot be carried in {primary.name}.")
        if isinstance(primary, WrathAndRuin):
            owner = field["owner"].side()
            primary.note_placed(state, owner)
            if not field["destroyed"].flag():
                step.tape.put(token(number, owner), None)
        elif field["destroyed"].flag():
            continue
        elif field["carried_by"]:
            _carry(step, token(number), units.find_model(state, field["carried_by"]), field)
        else:
            _stand(step, token(number), field)


def _carry(step: Step, marker: Marker, model: str, field: Field) -> None:
    if model not in step.state.units[unit_of(model)].losses:
        step.tape.put(replace(marker, carried_by=model), None)
        return
    field["carried_by"].warn(f"{step.state.name_of(model)} is destroyed, so the token is loose.")
    if step.tape.pin(model) is None:
        _stand(step, marker, field)
    else:
        drop(step, marker, model)


def restore_standards(step: Step, given: list[Field]) -> None:
    for field in given:
        owner = field["owner"].side()
        state = field["state"].one_of("state", (PLANTED, DROPPED, "carried"))
        card = step.hooks.find(PlantTheStandard.id, owner)
        if not isinstance(card, PlantTheStandard):
            field.warn(f"{owner} does not hold {PlantTheStandard.name}, so this standard is ignored.")
        elif standard(owner, state).id in step.state.table.markers:
            raise field.error(f"{owner} has only one standard.")
        elif state != "carried":
            card.show(step.state)
            _stand(step, standard(owner, state), field)


def restore_secondary(step: Step, card: Secondary, units: Units, field: Field) -> None:
    """Call it after `restore_standards`."""
    state = step.state
    if reason := card.unplayable(state):
        field.warn(f"{card.name} should have been redrawn, as {reason}. It scores nothing.")
        step.award(card.side, "secondary", 0, f"{card.name}, {reason}")
        state.effects = tuple(each for each in state.effects if (each.id, each.side) != (card.id, card.side))
        return
    named = {what: field[what].each(10, "units") for what in ("own", "targets")}
    if isinstance(card, PlantTheStandard):
        _restore_bearer(step, card, units, named["own"])
    else:
        for secret in card.secrets(state):
            picked = _take(step, secret, units, field[secret.what], named[secret.what], card.chosen(state, secret.what))
            state.secrets[card.side][card.key(secret.what)] = (*card.chosen(state, secret.what), *picked)
    for what, left in named.items():
        if left and card.chosen(state, what):
            raise field[what].error(f"{card.name} names {len(card.chosen(state, what))} here, and there are more.")
        if left:
            field[what].warn(f"{card.name} names no such unit between these forces, so this is ignored.")
    if isinstance(card, SecureGround):
        _restore_ground(step, card, field["terrain"])
    if isinstance(card, VirulentMessenger):
        for carrier in card.chosen_units(state, "own"):
            if step.tape.pin(carrier.id) is None:
                raise field["own"].error(f"{card.name} needs to know where {carrier.name} fell: give it an `at`.")


def _take(
    step: Step, secret: Secret, units: Units, field: Field, named: list[Field], taken: tuple[str, ...]
) -> list[str]:
    """Take the units of one secret choice out of those named. A choice that can go only one way may be left out."""
    if not field and len(secret.among) == secret.how_many:
        return list(secret.among)
    if len(named) < secret.how_many:
        raise field.error(f"a unit is missing here. The card says: {secret.prompt}")
    picked: list[str] = []
    for _ in range(secret.how_many):
        found = [(each, units.find(step.state, each)) for each in named]
        reference, unit = next((pair for pair in found if pair[1].id in secret.among), found[0])
        if unit.id in (*taken, *picked):
            raise reference.error(f"{unit.name} is named twice.")
        if unit.id not in secret.among:
            raise reference.error(f"{unit.name} cannot be chosen. The card says: {secret.prompt}")
        named.remove(reference)
        picked.append(unit.id)
    return picked


def _restore_bearer(step: Step, card: PlantTheStandard, units: Units, named: list[Field]) -> None:
    if not named:
        return
    reference = named.pop(0)
    model = units.find_model(step.state, reference)
    unit = step.state.units[unit_of(model)]
    if unit.side != card.side:
        raise reference.error(f"{unit.name} is not one of {card.side}'s units.")
    step.state.secrets[card.side][card.key("own")] = (model,)
    if model in unit.losses and step.tape.pin(model) is not None:
        card.model_lost(step, unit, model)


def _restore_ground(step: Step, card: SecureGround, field: Field) -> None:
    x0, y0, x1, y1 = field.numbers("x0", "y0", "x1", "y1")
    if x0 == x1 or y0 == y1:
        raise field.error("the piece has no area: give two opposite corners, [x0, y0, x1, y1].")
    shape = box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
    piece = Terrain(id=f"{card.side}-ground", name="its terrain piece", kind="clear", shape=shape)
    step.tape.add_terrain(piece)
    card.hold(step, piece.id)
