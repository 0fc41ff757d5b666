"""Attacks that cover ground: Blast markers, the flame template and beams."""

from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING

from moderati.engine.proposals import Aim
from moderati.engine.questions import Covered, Line, Under
from moderati.engine.situations import Attack
from moderati.engine.step import Step
from moderati.engine.units import DOOMED, Fixture, Titan
from moderati.rules import attack as attacks
from moderati.rules import hits, targets, vortex
from moderati.rules.attack_profile import blast_diameter, flame_gap, longest_range, traits_at, under_the_carapace
from moderati.rules.log_text import counted
from moderati.rules.targets import Target

if TYPE_CHECKING:
    from moderati.rules.attack import Firing


def exposed(step: Step, *, but: str = "") -> dict[str, Target]:
    """What a template can touch, by the id of each model and fixture."""
    things: dict[str, Target] = {m: unit for unit in step.state.fielded() if unit.id != but for m in unit.standing}
    return things | {fixture.id: fixture for fixture in targets.fixtures(step)}


def aim_for(attack: Attack, origin: str) -> Aim | None:
    """The placement that this attack's template needs; None if it has none, or if its range decides where it goes."""
    weapon = attack.weapon
    diameter = blast_diameter(traits_at(weapon, attack.shot))
    if not ("firestorm" in weapon.traits or (diameter and forced_distance(attack) is None)):
        return None
    return Aim(
        topic="aim",
        prompt=f"Place the {weapon.name}'s template on {attack.target.name}.",
        side=attack.attacker.side,
        unit=attack.attacker.id,
        template="blast" if diameter else "flame",
        origin=origin,
        target=attack.target.id,
        inches=diameter or flame_gap(weapon),
        reach=longest_range(weapon),
        arc=weapon.arc,
    )


def forced_distance(attack: Attack) -> float | None:
    """How far from its firer a Blast's hole must go, when the target is too far or too near to take it."""
    if attack.shot.beyond(attack.weapon.long_range):
        return attack.weapon.long_range
    return attack.attacker.scale if under_the_carapace(attack) else None


def _lay(step: Step, firing: "Firing", question: Under) -> bool:
    """Put the template down; False if there is no place for it."""
    aim = None if firing.wild else aim_for(firing.attack, firing.origin)
    if aim is None:
        forced = forced_distance(firing.attack) if question.template == "blast" else None
        question.out = firing.attack.shot.distance + 0.4 if forced is None else forced  # 0.4" is on the smallest base
        return True
    spot = step.tape.propose(aim)
    if spot is None:
        firing.tell(step, "the template cannot be placed clear of friends")
        return False
    question.spot = spot[0] if spot else None
    return True


def _under(firing: "Firing", template: str, prompt: str, among: dict[str, Target]) -> Under:
    attack = firing.attack
    return Under(
        topic=template,
        prompt=prompt,
        side=attack.attacker.side,
        unit=attack.attacker.id,
        template=template,
        among=tuple(among),
        origin=firing.origin,
        target=attack.target.id,
        inches=firing.profile.blast or flame_gap(attack.weapon),
    )


def by_victim(covered: Covered, things: dict[str, Target]) -> list[tuple[Target, list[str]]]:
    """Each unit or fixture that a template touches, nearest first, with those of its models that are touched."""
    found: dict[str, tuple[Target, list[str]]] = {}
    for model in covered.touched:
        found.setdefault(things[model].id, (things[model], []))[1].append(model)
    return list(found.values())


def blast_hits(covered: Covered, things: dict[str, Target]) -> Counter[str]:
    """One hit for each base touched and two for one under the hole, by unit or fixture."""
    return Counter(things[model].id for model in (*covered.touched, *covered.under_hole))


def blast(step: Step, firing: "Firing") -> None:
    profile, things = firing.profile, exposed(step)
    marker = _under(firing, "blast", f'Who is under the {profile.blast}" marker?', things)
    if not _lay(step, firing, marker):
        return
    if profile.scatters:
        firing.tell(step, f"every shot scatters ({profile.scatters})")
    on_target = 0 if profile.scatters else attacks.roll_to_hit(step, firing)
    landings = [step.ask(marker)] * on_target if on_target else []
    struck_true = {things[model].id for covered in landings for model in covered.touched}
    for _ in range(profile.dice - min(on_target, profile.dice)):
        prompt = f'A miss: scatter the {profile.blast}" marker {profile.scatter}". Who is under it?'
        landings.append(step.ask(replace(marker, prompt=prompt, scatter=step.dice.scatter(profile.scatter))))

    if "vortex" in profile.traits:
        for covered in landings:
            vortex.open_vortex(step, covered, things, firing.hits(step, 0).by)
        return
    counts = sum((blast_hits(covered, things) for covered in landings), Counter[str]())
    victims = {thing.id: thing for thing in things.values() if thing.id in counts}
    for victim in _in_order(step, firing, list(victims.values())):
        _land(step, firing, victim, counts[victim.id], anywhere=victim.id not in struck_true)


def _in_order(step: Step, firing: "Firing", victims: list[Target]) -> list[Target]:
    # Catastrophes wait until every victim is struck, so only a Concussive push makes the order matter.
    attacker = firing.attack.attacker
    if len(victims) < 2 or "concussive" not in firing.profile.traits or isinstance(attacker, Fixture) or firing.wild:
        return victims
    ordered = []
    while victims:
        ordered.append(step.players.choose_unit(attacker, "victim", "Whose hits are resolved next?", victims))
        victims = [victim for victim in victims if victim is not ordered[-1]]
    return ordered


def _land(step: Step, firing: "Firing", victim: Target, count: int, *, anywhere: bool = False) -> None:
    if targets.still_there(step, victim):
        landed = firing.hits(step, count, victim, anywhere=anywhere)
        text = f"{victim.name} takes {counted(count, 'hit')} from the {landed.source}."
        step.tell(text, victim, firing.attack.attacker, kind="hits", amount=count)
        hits.inflict(step, victim, landed)


def firestorm(step: Step, firing: "Firing") -> None:
    things = exposed(step, but=firing.attack.attacker.id)
    flame = _under(firing, "flame", "Who is under the flame template, nearest first?", things)
    if not _lay(step, firing, flame):
        return
    covered = step.ask(flame)
    firing.tell(step, f"the flames touch {counted(len(covered.touched), 'base')}")
    victims = by_victim(covered, things)
    nearest = next((victim for victim, _ in victims if _bears_the_brunt(firing, victim)), None)
    attack = firing.attack
    clinging = sum(
        each.flame_hits(attack) for each in step.hooks.on("flame_hits", attack.attacker, None, attack.weapon)
    )
    for victim, models in victims:
        further = firing.profile.dice - 1 if victim is nearest else clinging * len(models)
        _land(step, firing, victim, len(models) + further)


def _bears_the_brunt(firing: "Firing", thing: Target) -> bool:
    """Terrain or an Asset that merely lies in the way takes no attack off a unit."""
    return not isinstance(thing, Fixture) or thing.id == firing.attack.target.id


def beam(step: Step, firing: "Firing") -> None:
    attack, state = firing.attack, step.state
    in_the_open = exposed(step, but=attack.attacker.id).values()
    things = {thing.id: thing for thing in in_the_open if _bears_the_brunt(firing, thing)}
    standing = [piece for piece in state.table.terrain if piece.kind == "blocking" or piece.height]
    walls = [piece.id for piece in standing if piece.id != attack.target.id]
    line = Line(
        topic="beam",
        prompt=f"What does the {attack.weapon.name}'s beam cross, nearest first?",
        side=attack.attacker.side,
        unit=attack.attacker.id,
        among=tuple(dict.fromkeys([*things, *walls])),
        origin=firing.origin,
        through=attack.target.id,
        inches=attack.weapon.long_range,
        margin=0.02,
    )
    crossed = step.ask(line)
    firing.tell(step, "a beam")
    count, fade = firing.profile.dice, firing.profile.traits["beam"]
    if crossed and crossed[0] != attack.target.id:
        firing.attack = replace(attack, location="")
    for thing in crossed:
        if count <= 0:
            return
        if thing not in walls:
            _land(step, firing, victim := things[thing], count)
            doomed = isinstance(victim, Titan) and victim.status == DOOMED
            if doomed and state.tables.edition > 1 and step.hooks.on("averts_catastrophe", victim):
                step.settle()  # it may yet be saved, and then it stops the beam
            if targets.still_there(step, things[thing]):
                return
        count -= fade
