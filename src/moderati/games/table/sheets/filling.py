"""One tap on a sheet, as a change to its draft."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from moderati.engine.asks import Choose
from moderati.engine.log import OpenStep
from moderati.engine.questions import Shot, Sighting, Travel
from moderati.engine.units import LOCATIONS, Banner, Titan, Unit
from moderati.errors import IllegalAnswerError, StaleAskError, UnknownIdError
from moderati.games.arguments import argument
from moderati.games.game import Game
from moderati.games.table.sheets import memory, progress
from moderati.games.table.sheets.answerer import BOOSTS
from moderati.games.table.sheets.attacks import options_for
from moderati.games.table.sheets.draft import AIMED, Draft, Entry, Outcome, pair, to_json
from moderati.rules import armour, groups, reactor
from moderati.rules.guns import Gun, guns_of

MOST_ENTRIES = 60
MOST_HITS = 30
MOST_TICKS = 60
_LONGEST_NAME = 200


def modes_for(draft: Draft, unit: str, gun: Gun) -> list[str]:
    """A Melee attack is aimed unless the players say otherwise, as that costs it nothing."""
    return draft.modes.get(pair(unit, gun.key), [AIMED] * ("melee" in gun.weapon.traits))


class Filling:
    """Reads a tap's arguments, and changes the draft by them."""

    def __init__(self, game: Game, step: OpenStep, draft: Draft, args: dict[str, Any]) -> None:
        self._game, self._step, self._draft, self._args = game, step, draft, args
        self._units = game.battle.state.units
        self._unit = self._unit_named(argument(args, "by", str, step.task.unit))

    def apply(self) -> None:
        for name, change in self._CHANGES.items():
            if name in self._args:
                change(self)
        if len(self._draft.entries) > MOST_ENTRIES or len(self._draft.ticks) > MOST_TICKS:
            raise IllegalAnswerError("This sheet is full. Finish it first.")

    def _unit_named(self, unit: str) -> Unit:
        if unit not in self._units:
            raise UnknownIdError("unit", unit, self._units)
        return self._units[unit]

    def _word(self, name: str) -> str:
        if len(word := argument(self._args, name, str)) > _LONGEST_NAME:
            raise IllegalAnswerError(f"{name} is longer than {_LONGEST_NAME} letters.")
        return word

    def _count(self, name: str) -> int:
        if not 0 <= (count := argument(self._args, name, int)) <= MOST_HITS:
            raise IllegalAnswerError(f"{name} runs from 0 to {MOST_HITS}.")
        return count

    def _face(self) -> str:
        if (face := self._word("face")) not in ("", *reactor.HEAT):
            raise UnknownIdError("face of the Reactor die", face, reactor.HEAT)
        return face

    @property
    def _on(self) -> bool:
        return argument(self._args, "on", bool, True)

    # The activation

    def _tick(self) -> None:
        key, ticks = self._word("tick"), self._draft.ticks
        if self._on:
            ticks[key] = len(self._draft.entries)
        else:
            ticks.pop(key, None)
        if any(tick.key == key and tick.kind == "aura" for tick in progress.ticks_of(self._game, self._step)):
            memory.remember_aura(self._game, key, self._on)

    def _push(self) -> None:
        """With no boost named, the first that is offered and not yet taken."""
        pushes, boost = self._draft.pushes, self._word("push")
        if not boost:
            ask = progress.progress(self._game, self._step).boost
            boost = next((each for each in BOOSTS if ask and each in ask.candidates() and each not in pushes), "")
        if boost not in BOOSTS:
            raise IllegalAnswerError(f"{self._unit.name} has no further push to make in this move.")
        pushes[boost] = self._face()
        if not pushes[boost]:
            del pushes[boost]

    def _travel(self) -> None:
        was = to_json(self._draft.travel or Travel(moved=True))
        self._draft.travel = argument(
            {"travel": was | argument(self._args, "travel", dict[str, Any])}, "travel", Travel
        )

    def _repair(self) -> None:
        self._draft.entries.append(Entry(kind="repair", unit=self._unit.id, repair=self._word("repair")))

    def _go_on(self) -> None:
        """To what follows within the sheet. `next` may name the squadron mate that acts next."""
        draft = self._draft
        draft.entries.append(Entry(kind="hold" if self._args.get("hold") is True else "next", unit=self._unit.id))
        if (mate := self._word("next")) in draft.targets:
            draft.targets = {mate: draft.targets[mate]} | draft.targets

    # Aiming

    def _target(self) -> None:
        aim(self._game, self._draft, self._unit, self._word("target"))
        self._draft.victims.clear()
        memory.remember_shot(self._game, self._draft, self._unit)

    def _strike(self) -> None:
        self._draft.strike = argument(self._args, "strike", bool)
        squadron = self._unit, *groups.mates(self._game.battle.state, self._unit)
        memory.remember_strike(self._game, squadron, self._draft.strike)

    def _aimed_at(self) -> str:
        """The target that the sheet has reached, which a rule may have left no choice of."""
        sighting = progress.progress(self._game, self._step, self._draft).attacks.sighting
        if sighting is None or sighting.unit != self._unit.id:
            raise StaleAskError(f"{self._unit.name} is not attacking.")
        if self._draft.targets.get(self._unit.id) != sighting.target:
            shown = self._draft.shot_at(self._unit.id, sighting.target)
            aim(self._game, self._draft, self._unit, sighting.target)
            self._draft.shots[pair(self._unit.id, sighting.target)] = shown
        return sighting.target

    def _shot(self) -> None:
        draft, target = self._draft, self._aimed_at()
        was, given = to_json(draft.shot_at(self._unit.id, target)), argument(self._args, "shot", dict[str, Any])
        if isinstance(given.get("sight"), dict):
            if "obscured" in given["sight"]:
                was |= {"high": None, "paired": None}  # they were given against the cover that is being changed
            given["sight"] = was.get("sight", {}) | given["sight"]
        shot = argument({"shot": was | given}, "shot", Shot)
        if len(repr(shot.tags)) > _LONGEST_NAME or shot.seen is not None:
            raise IllegalAnswerError("That is no shot that a sheet offers.")
        Sighting(topic="", prompt="", models=("",), target=target).check((replace(shot, tags=()),))
        draft.shots[pair(self._unit.id, target)] = shot
        memory.remember_shot(self._game, draft, self._unit)

    def _bearer(self) -> None:
        self._draft.bearers[self._aimed_at()] = self._unit_named(self._word("bearer")).id if self._on else ""

    # Weapons

    def _weapon(self) -> None:
        draft, unit, args = self._draft, self._unit, self._args
        guns = {gun.key: gun for gun in guns_of(replace(unit, disabled=()) if isinstance(unit, Titan) else unit)}
        if (key := self._word("gun")) not in guns:
            raise UnknownIdError("weapon", key, guns, unit.name)
        adds = draft.has_just_fired(unit.id, key) and args.get("again") is not True
        entry, own = draft.last_shot if adds else None, pair(unit.id, key)
        if "mode" in args:
            others = [mode for mode in modes_for(draft, unit.id, guns[key]) if mode != args["mode"]]
            draft.modes[own] = others[-8:] + [self._word("mode")] * self._on
            if entry:
                entry.modes = draft.modes[own]
        elif "victim" in args:
            draft.victims[own] = self._unit_named(self._word("victim")).id
        elif args.get("clear") is True:
            draft.entries = [each for each in draft.entries if each is not entry]
        else:
            entry = entry or self._new_entry(guns[key])
            self._fill(entry, draft.victims.get(own, entry.target))

    def _new_entry(self, gun: Gun) -> Entry:
        draft, unit, target = self._draft, self._unit, self._aimed_at()
        if argument(self._args, "at", str, target) != target:
            raise StaleAskError("The target has changed since that tap.")
        ask: Choose | None = progress.progress(self._game, self._step, draft).waiting_at
        if ask is None or ask.topic != "weapon" or ask.unit != unit.id:
            raise StaleAskError(f"{unit.name} cannot fire now.")
        falls_short = "face" in self._args and not options_for(ask, gun.key)
        entry = Entry(kind="push" if falls_short else "fire", unit=unit.id, target=target, gun=gun.key)
        entry.modes, entry.shot = modes_for(draft, unit.id, gun), draft.shot_at(unit.id, target)
        draft.entries.append(entry)
        memory.remember_shot(self._game, draft, unit)
        return entry

    def _fill(self, entry: Entry, victim: str) -> None:
        args = self._args
        entry.by_dice = args.get("dice") is True
        entry.face = self._face() if "face" in args else entry.face
        entry.ones = self._count("ones") if "ones" in args else entry.ones
        entry.ones = min(entry.ones + (args.get("another_one") is True), MOST_HITS)  # a page may not know the count
        if not args.keys() & {"shields", "defence", "grade", "hits"}:
            return
        outcome = entry.outcomes.setdefault(victim, Outcome())
        outcome.bearer = self._draft.bearers.get(victim, "")
        outcome.shields = self._count("shields") if "shields" in args else outcome.shields
        outcome.defence = self._word("defence") if "defence" in args else outcome.defence
        outcome.hits = self._count("hits") if "hits" in args else outcome.hits
        if "grade" in args:
            self._add_hit(outcome, self._unit_named(victim))
            if entry.shot and victim == entry.target:
                entry.shot = _with_in_sight(entry.shot, outcome.location)

    def _add_hit(self, outcome: Outcome, victim: Unit) -> None:
        """An attack strikes one location, so a hit on another takes the place of those entered."""
        grade, location = self._count("grade"), argument(self._args, "location", str, "")
        places = (
            [""] if isinstance(victim, Banner) else [*LOCATIONS, *map("weapon:{}".format, range(len(victim.weapons)))]
        )
        if location not in places:
            raise UnknownIdError("location", location, places, victim.name)
        if grade > (armour.DEVASTATING if location.startswith("weapon:") else armour.CRITICAL):
            raise IllegalAnswerError(f"There is no grade {grade} of hit there.")
        kept = [each for each in outcome.grades if each != armour.SUPERFICIAL] if outcome.location == location else []
        if self._args.get("instead") is True:
            kept = kept[:-1]
        outcome.location, outcome.grades = location, [*kept, grade][-MOST_HITS:]

    _CHANGES: Mapping[str, Callable[["Filling"], None]] = {
        "tick": _tick,
        "push": _push,
        "travel": _travel,
        "repair": _repair,
        "target": _target,
        "strike": _strike,
        "shot": _shot,
        "bearer": _bearer,
        "gun": _weapon,
        "next": _go_on,
    }


def _with_in_sight(shot: Shot, location: str) -> Shot:
    """A location that the players say was hit is not hidden, whatever the sheet remembered."""
    sight = replace(shot.sight, legs=True) if location == "legs" else replace(shot.sight, upper=True)
    return replace(shot, sight=sight)


def aim(game: Game, draft: Draft, attacker: Unit, target: str) -> None:
    """Name a target for an attacker, and for the squadron that may strike with it."""
    for unit in (attacker, *groups.mates(game.battle.state, attacker)):
        draft.targets[unit.id] = target
        draft.shots.setdefault(pair(unit.id, target), memory.usual_shot(game, unit.id, target))
    in_use = {pair(unit, each) for unit, each in draft.targets.items()}
    draft.shots = {key: shot for key, shot in draft.shots.items() if key in in_use}
