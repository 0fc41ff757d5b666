"""Catastrophic Damage: how a Titan dies, and whom it takes with it."""

from dataclasses import replace

from moderati.engine.dice import title
from moderati.engine.questions import Scatter, Under
from moderati.engine.reaction_hooks import AVERTED
from moderati.engine.rolls import Band
from moderati.engine.rule_tables import Row
from moderati.engine.situations import Hits
from moderati.engine.step import Step
from moderati.engine.table import Terrain
from moderati.engine.units import DOOMED, FIELDED, HEIGHT_PER_SCALE, Fixture, Loss, Titan, Unit
from moderati.rules import forced_moves, losses, targets, wild_attacks
from moderati.rules import hits as batches
from moderati.rules.attack_profile import CLOSE
from moderati.rules.default_tables import is_ours, source_of

REACTOR_BONUS = {"orange": 1, "red": 3}


def doom(step: Step, titan: Titan, hits: Hits) -> None:
    """The Titan takes no more damage and does nothing more. It is rolled for once the attack is finished."""
    titan.status = DOOMED
    loss = losses.loss_to(step, hits)
    step.later(lambda: _resolve(step, titan, loss, hits.fate))


def _roll(step: Step, titan: Titan) -> tuple[Row, int]:
    rows, bonus = step.state.tables.catastrophic_damage, REACTOR_BONUS.get(titan.reactor_colour, 0)
    prompt = f"Catastrophic Damage for {titan.name}" + (f" (+{bonus} for its reactor)" if bonus else "")
    for effect in step.hooks.on("catastrophe_modifier", titan):
        if more := effect.catastrophe_modifier(titan):
            bonus, prompt = bonus + more, f"{prompt} ({more:+d} for {effect.name})"
    ours = is_ours(rows)
    # The first edition asked for the face if any Titan at all had such an ability.
    owner = titan if step.state.tables.edition > 1 else None
    if not (step.hooks.on("averts_catastrophe", owner) if owner else step.hooks["averts_catastrophe"]):
        return step.dice.on_table(titan, "catastrophe", prompt, rows, 10, bonus, ours=ours)
    # An effect may read the number itself, so a real table must give the face and not just the result.
    found = [[rows[0], *[row for row in rows if face + bonus >= row.roll]][-1] for face in range(1, 11)]
    bands = [Band(face, f"{face}: {title(row.result)}") for face, row in enumerate(found, 1)]
    face = step.dice.roll(titan, "catastrophe", prompt, 1, 10, bands=bands, provisional=ours, house_rules=not ours)[0]
    return found[face - 1], face + bonus


def _resolve(step: Step, titan: Titan, loss: Loss, fate: str) -> None:
    if titan.status != DOOMED:
        return  # an effect has already taken it off the table
    if titan.this_round.pop(losses.OVER_THE_EDGE, 0):
        losses.lose_model(step, titan, titan.id, loss, how="in Deadly terrain")
        return
    for effect in step.each("before_catastrophe", titan) if not fate else ():
        fate = fate or effect.before_catastrophe(step, titan)
    if fate == AVERTED:
        titan.status = FIELDED
    if titan.status != DOOMED:
        return
    rows = step.state.tables.catastrophic_damage
    row = next((row for row in rows if row.result == fate), None)
    if row is None:
        row, roll = _roll(step, titan)
        if any(effect.averts_catastrophe(step, titan, roll) for effect in step.each("averts_catastrophe", titan)):
            titan.status = FIELDED
            return

    # For objectives it falls where it stands now, wherever its death throes take it.
    stood = step.tape.pin(titan.id)
    losses.lose_model(step, titan, titan.id, loss)
    step.tell(f"{titan.name}: {title(row.result)} ({source_of(rows)}).", titan, kind="catastrophe", result=row.result)
    _RESULTS[row.result](step, titan, row)
    step.tape.unpin(titan.id, stood)
    targets.forget_sightings(step)


def _silenced(step: Step, titan: Titan, _: Row) -> None:
    height = HEIGHT_PER_SCALE * titan.scale
    wreck = Terrain(
        id=f"wreck-{titan.id}", name=f"Wreck of {titan.name}", kind="blocking", height=height, style="wreck"
    )
    step.tape.leave_wreck(titan.id, wreck)
    # A token that it dropped, or stood beside, must not lie under the wreck.
    for marker in step.state.table.markers.values():
        if marker.footing == "token" and not marker.carried_by:
            step.tape.step_clear(marker.id)


def _laid_low(step: Step, titan: Titan, row: Row) -> None:
    inches = step.dice.total(titan, "stagger", f"{titan.name} staggers", row.distance, aside=True)
    forced_moves.shove(step, titan, inches, "Laid Low", bearing=step.dice.bearing(), rolled=row.distance)
    _fall(step, titan)


def _wild_fire(step: Step, titan: Titan, _: Row) -> None:
    step.tape.spin(titan, f"Turn {titan.name} in a random direction.", step.dice.bearing() - 180)
    step.tell(f"{titan.name} reels to a random facing and fires blindly.", titan, kind="move")
    wild_attacks.wild_fire(step, titan)
    _fall(step, titan)


def _fall(step: Step, titan: Titan) -> None:
    row = step.state.tables.fall
    reach = row.reach * titan.scale
    victims = {unit.id: unit for unit in step.state.fielded()}
    if not victims:
        return
    strip = Under(
        topic="fall",
        prompt=f'{titan.name} falls in a random direction. Who is touched, up to {reach:g}" from its base?',
        template="fall",
        among=tuple(victims),
        origin=titan.id,
        inches=reach,
        scatter=Scatter(step.dice.bearing(), 0),
    )
    for effect in step.each("before_fall", titan):
        effect.before_fall(step, titan, strip)
    hits = Hits(source=f"{titan.name} falls", strength=row.strength or titan.scale, void_saves=False, ion_saves=False)
    for victim in step.ask(strip).touched:
        batches.roll_hits(step, victims[victim], row.hits, replace(hits))


def _explode(step: Step, titan: Titan, row: Row) -> None:
    things: list[Unit | Fixture] = [*step.state.fielded()]
    things += [fixture for fixture in targets.fixtures(step) if fixture.caught_by_explosions]
    for effect in step.each("before_explosion", titan):
        effect.before_explosion(step, titan)
    scale = titan.scale
    for effect in step.hooks.on("explosion_scale", titan):
        scale = effect.explosion_scale(titan, scale)
    caught = step.tape.within(row.reach * scale, titan.id, things)
    close = step.tape.ids_within(CLOSE, titan.id, [thing.id for thing in caught if not isinstance(thing, Fixture)])
    for thing in caught:
        shielded = thing.id not in close
        hits = Hits(source=title(row.result), strength=row.strength or scale, void_saves=shielded, ion_saves=shielded)
        batches.roll_hits(step, thing, row.hits, hits)


_RESULTS = {
    "silenced": _silenced,
    "laid-low": _laid_low,
    "wild-fire": _wild_fire,
    "magazine-detonation": _explode,
    "catastrophic-meltdown": _explode,
}
RESULTS = tuple(_RESULTS)
