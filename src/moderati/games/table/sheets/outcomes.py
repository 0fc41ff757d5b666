"""Turns what a weapon did into answers to the rolls of its attack: the fewest dice that would have done it."""

from typing import Any

from moderati.armoury.profiles import Armour
from moderati.engine.asks import Ask, Choose
from moderati.engine.questions import Covered, Line, Shot, Sighting, Under, Within
from moderati.engine.roll_specs import RollSpec
from moderati.engine.rolls import Roll
from moderati.engine.situations import Attack, Hits, Impact
from moderati.engine.step import Step
from moderati.engine.tape import BASE_CONTACT
from moderati.engine.units import Banner, Fixture, Titan, Unit, unit_of
from moderati.games.table.sheets.draft import Entry, Outcome
from moderati.rules import armour, shields
from moderati.rules.attack_profile import CLOSE, blast_diameter, traits_at
from moderati.rules.weapon_choice import Fire, attacks_of

SOME_MISS = 0  # stands for a die that missed, and was no natural 1


def thresholds(target: Unit, location: str) -> Armour:
    """The Armour totals for each grade of a sheet. A weapon is disabled by a Direct Hit, and a heavy hit is worse."""
    if isinstance(target, Banner):
        return target.chassis.armour
    if location in target.chassis.locations:
        return target.chassis.locations[location]
    weapon = target.weapons[armour.weapon_index(location)]
    return Armour(direct=weapon.disabled, devastating=armour.heavy_detonation(weapon), critical=99)


def _face_for(grade: int, plate: Armour, roll: RollSpec) -> int:
    """It need not be a face that the die has, since the players may pick a result that we think impossible."""
    if grade == armour.SUPERFICIAL:
        return 1
    lowest = (plate.direct, plate.devastating, plate.critical)[grade - 1] - roll.bonus
    if armour.grade(plate, max(lowest, 2) + roll.bonus) == grade:
        return max(lowest, 2)
    return lowest if lowest != 1 else 2  # a natural 1 would do nothing


class WeaponOutcome:
    """Answers the asks of one weapon's attack. Each part of an outcome is used once, so any further roll is asked."""

    def __init__(self, step: Step, entry: Entry, fire: Fire) -> None:
        self._step, self._entry, self._fire = step, entry, fire
        self._outcomes = {victim: each for victim, each in entry.outcomes.items() if each.landed}
        self._volleys = len(attacks_of(fire, step.state, step.hooks))
        self._rolled: list[Attack] = []
        self._used: set[tuple[str, str]] = set()
        self._rending = 0  # Rending dice that the Armour roll just answered will ask for
        self._saving: Outcome | None = None

    def _first(self, what: str, victim: str = "") -> bool:
        first = (what, victim) not in self._used
        self._used.add((what, victim))
        return first

    def answer(self, ask: Ask[Any]) -> Any:
        if isinstance(ask, Roll):
            return self._roll(ask)
        if isinstance(ask, Under | Line):
            return self._template(ask)
        if isinstance(ask, Sighting):
            return self._bystander(ask)
        if isinstance(ask, Within):
            return self._merging(ask)
        return self._choice(ask) if isinstance(ask, Choose) else NotImplemented

    def _is_own(self, attack: Attack | None) -> bool:
        """A wild or a further attack by the same weapon has been sighted afresh, or rolls to hit again."""
        own = self._fire.attack
        same = attack is not None and attack.attacker is own.attacker and attack.weapon == own.weapon
        return same and ("foreign", "") not in self._used

    def _outcome_of(self, target: Unit | Fixture, hits: Hits) -> Outcome | None:
        return self._outcomes.get(target.id) if self._is_own(hits.attack) else None

    def _roll(self, ask: Roll) -> Any:
        own = ask.unit == self._entry.unit
        if isinstance(ask.about, Attack):
            return self._to_hit(ask, ask.about)
        if ask.topic == "smash" and own:
            return (ask.sides,) * ask.count
        if ask.topic == "rending" and self._rending:
            self._rending -= 1
            return (0,)
        if ask.aside and self._rolled and not self._used - {("hit", ""), ("template", "")}:
            return (1,) * ask.count  # where the misses scattered
        if ask.topic == "save" and self._saving and isinstance(self._step.state.units[ask.unit], Titan):
            lost, self._saving = self._saving.shields, None
            return (1,) * lost + (ask.sides,) * (ask.count - lost)
        if ask.topic == "ward" and ask.unit in self._outcomes and self._first("ward", ask.unit):
            return (1,) * ask.count
        if ask.topic == "weapon-hit":
            return self._weapon_struck()
        if isinstance(ask.about, Impact) and (outcome := self._outcome_of(ask.about.target, ask.about.hits)):
            return self._on_the_hull(ask, ask.about, outcome)
        return NotImplemented

    def _to_hit(self, ask: Roll, attack: Attack) -> Any:
        if not any(attack is each for each in self._rolled):
            shots = (self._fire.attack.shot, *(self._fire.shots or {}).values())
            if len(self._rolled) == self._volleys or not any(attack.shot is shot for shot in shots):
                self._used.add(("foreign", ""))
            self._rolled.append(attack)
        if not self._is_own(attack):
            return NotImplemented
        faces: tuple[int, ...] = ()
        if self._first("hit"):
            outcome = self._outcomes.get(self._entry.target)
            hits = outcome.landed if outcome else 0
            if blast_diameter(traits_at(attack.weapon, attack.shot)):
                hits = min(hits, 1)  # the first marker brings them all
            faces = (ask.spec.lowest if ask.spec else ask.sides,) * hits + (1,) * self._entry.ones
        return faces + (SOME_MISS,) * (ask.count - len(faces))

    def _template(self, ask: Under | Line) -> Any:
        if (
            ask.unit != self._entry.unit
            or ask.topic not in ("blast", "flame", "beam")
            or not self._is_own(self._fire.attack)
        ):
            return NotImplemented
        first = self._first("template")
        struck = {
            next(each for each in ask.among if unit_of(each) == victim): outcome.landed
            for victim, outcome in self._outcomes.items()
            if first and victim in map(unit_of, ask.among)
        }
        if isinstance(ask, Line):
            return tuple(struck)
        if ask.template == "flame":
            return Covered(tuple(struck))
        return Covered(tuple(model for model, count in struck.items() for _ in range(count)))

    def _bystander(self, ask: Sighting) -> Any:
        outcome, victim = self._outcomes.get(ask.target), self._step.state.units.get(ask.target)
        if not outcome or ask.unit != self._entry.unit or not self._first("sighting", ask.target):
            return NotImplemented
        inside_shields = isinstance(victim, Titan) and victim.shield_save and outcome.grades
        return (Shot(distance=CLOSE if inside_shields else CLOSE + 1),)

    def _merging(self, ask: Within) -> Any:
        outcome = self._outcomes.get(ask.of) if isinstance(ask.of, str) else None
        if not outcome or ask.inches != BASE_CONTACT or self._step.causes or not self._first("merge", str(ask.of)):
            return NotImplemented
        return (outcome.bearer,) if outcome.bearer in ask.among else ()

    def _choice(self, ask: Choose) -> Any:
        outcome = self._outcomes.get(ask.unit)
        if ask.topic == "merge" and outcome:
            return "yes"
        if ask.topic == "shield-bearer" and outcome and outcome.bearer in ask.candidates():
            return outcome.bearer
        if ask.topic == "victim":
            return next(each for each in (*self._outcomes, *ask.candidates()) if each in ask.candidates())
        if ask.topic == "defence":
            return self._defence(ask)
        return NotImplemented

    def _defence(self, ask: Choose) -> Any:
        _, hits = ask.about
        for victim, outcome in self._outcomes.items() if self._is_own(hits.attack) else ():
            on_shields = outcome.shields or outcome.defence
            if victim == hits.attack.target.id and on_shields and self._first("defence", victim):
                chosen = outcome.defence or shields.NO_DEFENCE.id
                ask.check(chosen)
                self._saving = outcome
                return chosen
        return NotImplemented

    def _on_the_hull(self, ask: Roll, impact: Impact, outcome: Outcome) -> Any:
        target = impact.target
        if ask.topic == "save" and isinstance(target, Banner) and (outcome.grades or outcome.hits):
            return (1,) * outcome.landed if self._first("save", target.id) else NotImplemented
        if not outcome.grades or isinstance(target, Fixture) or not self._first(ask.topic, target.id):
            return NotImplemented
        if ask.topic == "location":
            wanted = outcome.location.partition(":")[0].title()
            return next(((band.lowest,) for band in ask.bands if band.label == wanted), NotImplemented)
        if ask.topic != "armour" or not ask.spec:
            return NotImplemented
        roll, plate = ask.spec, thresholds(target, impact.hits.location or outcome.location)
        faces = tuple(_face_for(grade, plate, roll) for grade in outcome.grades)
        self._rending = sum(face >= roll.extra_from for face in faces) if roll.extra > 1 else 0
        return faces

    def _weapon_struck(self) -> Any:
        for victim, outcome in self._outcomes.items():
            rolled = ("location", victim) in self._used and outcome.location.startswith("weapon:")
            if rolled and self._first("weapon-hit", victim):
                return (armour.weapon_index(outcome.location) + 1,)
        return NotImplemented
