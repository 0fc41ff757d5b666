"""Answers a sheet's asks for targets, sightings and weapons, and hands each attack's rolls to its outcome."""

from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from moderati.engine.asks import Ask, Choose, Option
from moderati.engine.questions import Shot, Sighting
from moderati.engine.step import Step
from moderati.engine.units import Banner, Titan, Unit
from moderati.errors import IllegalAnswerError
from moderati.games.table.sheets.draft import AIMED, DRAIN, IN_GROUPS, MAXIMAL, Entry
from moderati.games.table.sheets.outcomes import WeaponOutcome
from moderati.rules import reactor, targets, weapon_choice
from moderati.rules.guns import guns_of
from moderati.rules.weapon_choice import Bonus, Fire

if TYPE_CHECKING:
    from moderati.games.table.sheets.answerer import Answerer


def modes_of(fire: Fire) -> set[str]:
    attack = fire.attack
    own = {DRAIN: attack.drain, MAXIMAL: attack.maximal, AIMED: fire.location}
    return {mode for mode, on in own.items() if on} | set(attack.using)


def options_for(ask: Choose, gun: str) -> list[Option]:
    return [option for option in ask.options if option.value and option.value.gun.key == gun]


def option_for(ask: Choose, gun: str, modes: Collection[str], location: str = "") -> Option | None:
    """The option with as many of these modes as the weapon can use. None if it does not bear."""
    fitting = [
        option
        for option in options_for(ask, gun)
        if modes_of(option.value) <= set(modes) and (not location or option.value.location in ("", location))
    ]
    # A weapon may bear only in one of its modes.
    usual = next(iter(options_for(ask, gun)), None)
    return max(fitting, key=lambda option: len(modes_of(option.value)), default=usual)


def costs_to_fire(fire: Fire) -> bool:
    """Whether even a miss changes the attacker's terminal."""
    return not {"draining", "limited", "taxing"}.isdisjoint(fire.attack.weapon.traits)


def _measure_again(step: Step, ask: Choose, fired: Fire, shot: Shot) -> None:
    """The next group of a Banner's Knights fires under the same ask, from another place, where more guns may bear."""
    for fire in filter(None, (option.value for option in ask.options)):
        fire.attack.shot = shot
        fire.shots.update(dict.fromkeys(fire.shots, shot))
    banner, bonus = step.state.units[ask.unit], Bonus(fired.attack.extra_dice, fired.attack.armour_bonus)
    guns = [gun for gun in guns_of(banner) if any(gun.key == each.id for each in ask.refused)]
    shots = {model: shot for gun in guns for model in gun.models}
    options, ask.refused = weapon_choice.ways_to_fire(step, banner, ask.about, guns, shots, bonus)
    ask.options = [*options, *ask.options]


class Attacks:
    def __init__(self, sheet: "Answerer") -> None:
        self._sheet, self._step, self._draft = sheet, sheet.step, sheet.draft
        self._named: set[tuple[str, str]] = set()  # attackers and the targets that the sheet named for them
        self._fired: set[str] = set()
        self._outcome: WeaponOutcome | None = None
        self.choice_of_target: Choose | None = None  # the latest of each, for the page
        self.sighting: Sighting | None = None
        self.may_strike = self.strikes = False

    def answer(self, ask: Ask[Any]) -> Any:
        if isinstance(ask, Choose) and (handler := self._HANDLERS.get(ask.topic)):
            self._outcome = None
            return handler(self, ask)
        if isinstance(ask, Sighting) and (ask.unit, ask.target) in self._named and self._is_able(ask.unit):
            return self._sighting(ask)
        return self._outcome.answer(ask) if self._outcome else NotImplemented

    def _is_able(self, unit: str) -> bool:
        return self._step.state.units[unit].fielded

    def _splits(self, unit: str) -> bool:
        """Whether its weapons may have different targets. In a Coordinated Strike they may not."""
        state, own_turn = self._step.state, unit == self._step.active and not self.strikes
        return own_turn and state.units[unit].order == "split-fire" and state.phase == "combat"

    def _next(self, unit: str, target: str = "") -> Entry | None:
        """The entry that is due from this attacker. On Split Fire the rules take them target by target."""
        self._sheet.apply_edits()
        left = self._sheet.left
        if self._splits(unit) and target:
            return next((each for each in left if (each.unit, each.target) == (unit, target)), None)
        return left[0] if left and left[0].unit == unit and left[0].kind != "repair" else None

    def _strike(self, ask: Choose) -> str:
        self.may_strike, lead = True, self._sheet.unit.id
        first = self._next(lead)
        target = first.target if first and first.target else self._draft.targets.get(lead, "")
        offered = [each for each in ask.candidates() if each != ask.decline]
        target = offered[0] if len(offered) == 1 else target
        if not self._draft.strike or target not in offered:
            return ask.decline
        self.choice_of_target, self.strikes = ask, True
        self._named |= {(unit.id, target) for unit in ask.about}
        return target

    def _target(self, ask: Choose) -> str:
        sheet, unit, self.choice_of_target = self._sheet, ask.unit, ask
        targets.forget_sightings(self._step)  # that of a unit which a Blast caught was made up
        entry = self._next(unit)
        if splits := self._splits(unit):
            entry = next((each for each in sheet.left if (each.unit, each.gun) == (unit, ask.about[0].key)), None)
        offered = [each for each in ask.candidates() if each != ask.decline]
        target = entry.target if entry and entry.target else self._draft.targets.get(unit, "")
        target = offered[0] if len(offered) == 1 and target not in offered else target
        if self._draft.idle or not offered or (sheet.left and not entry and not splits):
            return ask.decline
        if target in offered:
            self._named.add((unit, target))
            return target
        if entry:
            sheet.take(entry)
        elif not sheet.left:
            sheet.wait(ask)
        return ask.decline

    def _next_target(self, ask: Choose) -> str:
        """The target that is on the sheet now comes last, so that the step waits there."""
        now = self._draft.targets.get(ask.unit)
        entered = [each.target for each in self._sheet.left if each.target != now]
        return next(each for each in (*entered, *ask.candidates()) if each in ask.candidates())

    def _sighting(self, ask: Sighting) -> Any:
        self.sighting, entry = ask, self._next(ask.unit, ask.target)
        shot = entry.shot if entry and entry.shot else self._draft.shot_at(ask.unit, ask.target)
        known = [aura.tag for aura in ask.auras]
        return (replace(shot, tags=tuple(tag for tag in shot.tags if tag in known)),)

    def _weapon(self, ask: Choose) -> str:
        sheet, unit, target = self._sheet, self._step.state.units[ask.unit], ask.about
        # Each weapon has its own range and cover, as the players may have changed them since the last.
        targets.forget_sightings(self._step)
        while unit.fielded and targets.still_there(self._step, target) and (entry := self._next(unit.id, target.id)):
            sheet.take(entry)
            if entry.kind in ("next", "hold"):
                return self._miss(ask) if entry.kind == "next" else ask.decline
            if entry.kind == "push":
                self._fall_short(unit, entry)
            elif (option := self._fire(ask, entry)) and IN_GROUPS in entry.modes and isinstance(unit, Banner):
                weapon_choice.fire(self._step, option.value)
                self._outcome = None
                following = self._next(unit.id, target.id)
                shot = following.shot if following and following.shot else self._draft.shot_at(unit.id, target.id)
                _measure_again(self._step, ask, option.value, shot)
            else:
                return option.id
        on_the_sheet = not self._splits(unit.id) or self._draft.targets.get(unit.id) == target.id
        if sheet.left or not on_the_sheet or not (unit.fielded and targets.still_there(self._step, target)):
            return ask.decline
        sheet.wait(ask)
        return self._miss(ask)

    def _fire(self, ask: Choose, entry: Entry) -> Option:
        outcome = entry.outcomes.get(entry.target)
        option = option_for(ask, entry.gun, entry.modes, outcome.location if outcome else "")
        if option is None:
            why = next((f"{each.label}: {each.note}." for each in ask.refused if each.id == entry.gun), "")
            raise IllegalAnswerError(why or "That weapon has already been used.")
        if option.value.location and (entry.by_dice or (outcome and outcome.hits)):
            option = self._where_aimed(ask, option)
        self._fired.add(entry.unit)
        self._sheet.reactor_faces = [(entry.unit, entry.face)] * bool(entry.face)
        self._outcome = None if entry.by_dice else WeaponOutcome(self._step, entry, option.value)
        return option

    def _where_aimed(self, ask: Choose, option: Option) -> Option:
        """For a Targeted Attack that was entered with no key of a location."""
        gun, modes = option.value.gun, modes_of(option.value)
        aimed = {each.value.location: each for each in options_for(ask, gun.key) if modes_of(each.value) == modes}
        places = [Option(at, each.label.rpartition(", at ")[2]) for at, each in aimed.items()]
        prompt = f"Where is the {gun.weapon.name} aimed?"
        return aimed[self._step.ask(Choose(topic=AIMED, prompt=prompt, side=ask.side, unit=ask.unit, options=places))]

    def _miss(self, ask: Choose) -> str:
        """A unit that named a target has attacked it, even if nothing changed. Some cards must know that."""
        plain = [
            each for each in ask.options if each.value and not modes_of(each.value) and not costs_to_fire(each.value)
        ]
        # A weapon that was entered may have been lost to the Machine Spirit before it fired.
        attacked = ask.unit in self._fired and "attacked" in self._step.state.units[ask.unit].this_round
        if not plain or attacked or ask.unit != self._step.active:
            return ask.decline
        return self._fire(ask, Entry(kind="fire", unit=ask.unit, target=ask.about.id, gun=plain[0].value.gun.key)).id

    def _fall_short(self, unit: Unit, entry: Entry) -> None:
        """A shot that is declared and then found out of range still pushes the reactor."""
        gun = next((gun for gun in guns_of(unit) if gun.key == entry.gun), None)
        if gun is None or not isinstance(unit, Titan):
            raise IllegalAnswerError(f"{unit.name} has no such weapon to push for.")
        self._step.tell(
            f"{unit.name}'s {gun.weapon.name} falls short of {self._step.state.name_of(entry.target)}.", unit
        )
        self._sheet.reactor_faces = [(unit.id, entry.face)] * bool(entry.face)
        reactor.push(self._step, unit, gun.weapon.name)

    _HANDLERS = {"strike": _strike, "target": _target, "next-target": _next_target, "weapon": _weapon}  # noqa: RUF012
