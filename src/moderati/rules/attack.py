"""One attack with one weapon, from the push to the last consequence."""

from dataclasses import dataclass, replace
from typing import Any

from moderati.armoury.profiles import Weapon
from moderati.engine.questions import Shot
from moderati.engine.roll_specs import RollSpec
from moderati.engine.rolls import bands_of
from moderati.engine.situations import Attack, Hits
from moderati.engine.step import Step
from moderati.engine.units import Fixture, Titan, Unit
from moderati.rules import hits, reactor, targets, templates
from moderati.rules.attack_profile import CLOSE, AttackProfile, attack_profile, hits_from, landed_hits
from moderati.rules.guns import rolled_dice
from moderati.rules.log_text import counted

_SCORES = ("Miss", "Hit", "Two hits", "Three hits")
# Of a unit that is caught by a shot at another, only its arc and whether it is close need to be known.
_BYSTANDER = Weapon(id="bystander", name="", arc="360", dice=0, strength=0, short_range=CLOSE, long_range=CLOSE)


@dataclass(slots=True)
class Firing:
    """An attack under way."""

    attack: Attack
    profile: AttackProfile
    origin: str  # the model that templates and lines start from
    wild: bool = False  # a dying Titan's: nobody aims it, and nobody is credited
    mount: int | None = None  # which of a Titan's weapons it is
    ones: int = 0  # Hit dice that stand at 1
    first_ones: int = 0  # the same, before an effect's re-roll

    def hits(self, step: Step, count: int, victim: Unit | Fixture | None = None, *, anywhere: bool = False) -> Hits:
        """Its hits on the target, or on another victim, whose distance and arc are then measured."""
        attack, shot = self.attack, None
        own_shot = victim is not None and victim.id == attack.attacker.id
        if own_shot:
            shot = Shot(distance=0)
        elif victim and victim.id != attack.target.id and not isinstance(victim, Fixture):
            shots = targets.sight(step, attack.attacker, victim, [_BYSTANDER])
            shot = shots.get(self.origin) or next(iter(shots.values()))
        tables = step.state.tables
        landed = landed_hits(attack, self.profile, count, victim=victim, shot=shot, anywhere=anywhere, tables=tables)
        landed.origin, landed.mount = self.origin, self.mount
        if self.wild or own_shot:
            landed.by = ""
        return landed

    def tell(self, step: Step, outcome: str, amount: int = 0) -> None:
        attack = self.attack
        manner = ["Maximal Fire"] if attack.maximal else []
        manner += [f"aimed at {location_name(attack)}"] if attack.location else []
        weapon = attack.weapon.name + (f" ({', '.join(manner)})" if manner else "")
        text = f"{attack.attacker.name} attacks {attack.target.name} with {weapon}: {outcome}."
        facts: dict[str, Any] = {"weapon": attack.weapon.id, "dice": self.profile.dice, "location": attack.location}
        step.tell(text, attack.target, attack.attacker, kind="attack", amount=amount, rules=self.profile.rules, **facts)


def location_name(attack: Attack) -> str:
    if isinstance(attack.target, Titan) and attack.location.startswith("weapon:"):
        return f"its {attack.target.weapons[int(attack.location[7:])].name}"
    return "a chosen Knight" if attack.location == "knight" else f"the {attack.location.title()}"


def resolve(step: Step, attack: Attack, *, origin: str = "", index: int | None = None, calm: bool = False) -> None:
    """Make a legal attack. `index` is a Titan's weapon's; if `calm`, a push cannot wake the Machine Spirit."""
    attacker = attack.attacker
    wild = isinstance(attacker, Titan) and attacker.destroyed
    for effect in step.each("on_targeted", attack.target, attacker):
        effect.on_targeted(step, attack)
    for effect in step.each("change_attack", attacker, attack.target):
        if not (changed := effect.change_attack(step, attack)):
            return
        attack = changed
    if sides := rolled_dice(attack.weapon):
        dice = step.dice.roll(attacker, "smash", f"{attack.weapon.name} dice (D{sides})", attack.copies, sides)
        attack = replace(attack, extra_dice=attack.extra_dice + sum(dice))
    firing = Firing(attack, attack_profile(attack, step.hooks, step.state.tables), origin or attacker.id, wild, index)

    if isinstance(attacker, Titan) and not wild:
        if firing.profile.pushes and not reactor.push(
            step, attacker, attack.weapon.name, calm=calm, purpose="draining"
        ):
            return
        if index is not None and "limited" in attack.weapon.traits:
            attacker.shots_fired += (index,)
    if not isinstance(attacker, Fixture):
        note_attack(attacker, melee="melee" in firing.profile.traits)

    with hits.together(step):
        _strike(step, firing)
        if isinstance(attacker, Titan) and firing.profile.overheats:
            reactor.add_heat(step, attacker, firing.first_ones, "Maximal Fire")
    if isinstance(attacker, Titan) and attacker.fielded and "taxing" in attack.weapon.traits:
        reactor.push(step, attacker, "Taxing", purpose="taxing")
    for effect in step.each("after_attack", attacker, attack.target):
        if not isinstance(attacker, Fixture) and attacker.fielded:
            effect.after_attack(step, attack)


def note_attack(unit: Unit, *, melee: bool) -> None:
    unit.this_round["attacked"] = 1
    if not melee:
        unit.this_round["fired"] = 1


def _strike(step: Step, firing: Firing) -> None:
    profile, attack = firing.profile, firing.attack
    if profile.lost:
        firing.tell(step, f"the shot is lost to {profile.lost}")
    elif profile.blast:
        templates.blast(step, firing)
    elif "firestorm" in profile.traits:
        templates.firestorm(step, firing)
    elif "beam" in profile.traits:
        templates.beam(step, firing)
    else:
        count = roll_to_hit(step, firing)
        landed = firing.hits(step, count)
        if profile.rolls_to_hit:
            for effect in step.each("before_hits", attack.attacker, attack.target):
                effect.before_hits(step, attack, landed, firing.ones)
        hits.inflict(step, attack.target, landed)


def roll_to_hit(step: Step, firing: Firing) -> int:
    profile, attack = firing.profile, firing.attack
    if not profile.rolls_to_hit:
        firing.tell(step, counted(profile.dice, "automatic hit"), profile.dice)
        return profile.dice
    count, inferred = 0, False
    for pool in profile.pools:
        faces, inferred = _hit_dice(step, firing, pool), step.inferred
        if not isinstance(attack.attacker, Fixture) and not firing.wild:
            for effect in step.each("after_roll", attack.attacker):
                effect.after_roll(step, attack.attacker, "hit", faces, pool.lowest)
        firing.ones += faces.count(1)
        count += sum(hits_from(face, pool) for face in faces)
    needs = " and ".join(map(str, profile.pools))
    dice = "1 die" if profile.dice == 1 else f"{profile.dice} dice"
    # A Blast that misses may yet scatter onto its target.
    scored = f"{counted(count, 'shot')} on target" if profile.blast else counted(count, "hit")
    firing.tell(step, f"{dice} on {needs}" if inferred else f"{scored} from {dice} on {needs}", count)
    return count


def _hit_dice(step: Step, firing: Firing, pool: RollSpec) -> list[int]:
    attack = firing.attack
    prompt = f"{attack.weapon.name} to hit: {pool}"
    meanings = [_SCORES[hits_from(face, pool)] for face in range(1, 7)]
    if attack.maximal or step.hooks.on("before_hits", attack.attacker, attack.target):
        meanings[0] = "Natural 1"
    again = pool.die.reroll_below
    if not (attack.maximal and again) or (
        (pool.singles or step.hooks.on("may_reroll", attack.attacker)) and not step.answerer
    ):
        faces = step.dice.roll_as(attack.attacker, "hit", prompt, pool, bands_of(meanings), attack)
        firing.first_ones += step.dice.first.count(1) if faces else 0
        return faces
    # Maximal Fire counts the 1s before any re-roll, so the re-roll is a roll of its own.
    first = [f"{each}: re-roll" if face < again else each for face, each in enumerate(meanings, 1)]
    faces = step.dice.roll(attack.attacker, "hit", prompt, pool.dice, bands=bands_of(first), spec=pool, about=attack)
    firing.first_ones += faces.count(1)
    kept = [face for face in faces if face >= again]
    rerolled = len(faces) - len(kept)
    prompt += " (re-roll)"
    return kept + step.dice.roll(attack.attacker, "hit", prompt, rerolled, bands=bands_of(meanings), about=attack)
