"""Questions whose usual answer is assumed. Each is shown as a box, which the players tick if it was otherwise."""

from collections import Counter
from collections.abc import Collection
from typing import Any, NamedTuple

from moderati.engine.asks import Ask, Choose
from moderati.engine.proposals import Place
from moderati.engine.questions import Nearest, Within
from moderati.engine.rolls import Roll
from moderati.engine.step import Step
from moderati.engine.table import Marker
from moderati.engine.tape import BASE_CONTACT
from moderati.engine.units import Titan, Unit, unit_of

_PLAIN_LABELS = ("Yes", "No")
_MOST_NAMED = 2
_ROLL = "roll/"  # how the key of a tick for a die begins
_OCCASIONS = ("command", "push", "repair", "save", "hull")


class Tick(NamedTuple):
    key: str
    source: str  # the card or rule that asks; empty for the core rules
    when: str  # what a tick says, such as 'within 6" of a nest'
    who: str  # the id of a unit, a marker or a side
    kind: str  # aura, tape, roll or offer
    ask: Ask[Any]  # the first that it stands for


class Assumptions:
    def __init__(self, step: Step, ticked: Collection[str], shown: Collection[str] | None = None) -> None:
        """With `shown`, only those are assumed: the players have seen no box for the others, so they are asked."""
        self.met: dict[str, Tick] = {}
        self.moment = ""  # tells a question from the same one asked earlier, such as ", after its move"
        self._step, self._ticked, self._shown = step, ticked, shown
        self._rolled = Counter[str]()

    def _is_ticked(self, ask: Ask[Any], key: str, when: str, who: str, kind: str) -> bool | None:
        """None if it must be asked."""
        if self._shown is not None and key not in self._shown:
            return None
        if key not in self.met:
            source = self._owner_of(who, when) if kind == "aura" else self._cause()
            self.met[key] = Tick(key, source, when, who, kind, ask)
        return key in self._ticked

    def _cause(self) -> str:
        effect = self._step.hooks.find(self._step.causes[-1]) if self._step.causes else None
        return effect.name if effect else ""

    def _owner_of(self, unit_id: str, aura: str) -> str:
        """The core rules measure an aura, so the rule that has it is not among the step's causes."""
        state = self._step.state
        unit = state.units[unit_id]
        for effect in self._step.hooks.on("auras", unit):
            if any(each.label == aura for occasion in _OCCASIONS for each in effect.auras(state, occasion, unit)):
                return effect.name
        return ""

    def aura(self, ask: Within | Nearest) -> Any:
        ticked = self._is_ticked(ask, f"aura/{ask.of}/{ask.aura}", ask.aura, str(ask.of), "aura")
        return NotImplemented if ticked is None else ask.among[:ticked]

    def near_unit(self, ask: Within, unit: Unit) -> Any:
        """One box says that something is near the unit. If several things could be, the players are asked which."""
        when = f"{_reach(ask)} {self._some_of(ask.among, unit)}{self.moment}"
        if not self._step.causes and (built_in := _automatic_attack(ask, unit)):
            when += f", for its {built_in}"
        key = f"near/{ask.of}/{''.join(self._step.causes[-1:])}/{ask.inches:g}{self.moment}"
        ticked = self._is_ticked(ask, key, when, unit.id, "tape")
        if ticked is False:
            return ()
        return ask.among if ticked and len(ask.among) == 1 else NotImplemented

    def each_near(self, ask: Within) -> Any:
        """A box for each thing that may be near a marker or in an area."""
        state = self._step.state
        place = state.name_of(ask.of) if isinstance(ask.of, str) else ask.of.name
        manner = {"any": "", "wholly": "wholly ", "centre": "with its centre "}[ask.how]
        when = f"{manner}{_reach(ask)} {place}{self.moment}"
        ticks = {each: self._is_ticked(ask, f"in/{each}/{when}", when, each, "tape") for each in ask.among}
        return NotImplemented if None in ticks.values() else tuple(each for each in ask.among if ticks[each])

    def roll(self, ask: Roll, *, usually_fails: bool = False) -> Any:
        """For one die with two results. The likelier is assumed, or the lower if it `usually_fails`."""
        if ask.count != 1 or len(ask.bands) != 2:
            return NotImplemented
        low, high = ask.bands
        usual, other = (low, high) if usually_fails or high.lowest - 1 >= ask.sides / 2 else (high, low)
        top = ask.sides if other is high else high.lowest - 1
        faces = str(top) if top == other.lowest else f"{other.lowest}\N{EN DASH}{top}"
        when = f"{faces} on a D{ask.sides}" + ("" if other.label in _PLAIN_LABELS else f": {other.label.lower()}")
        who = ask.unit or ask.side or ""
        self._rolled[key := f"{_ROLL}{ask.topic}/{who}"] += 1
        again = ", once more" * (self._rolled[key] > 1)
        ticked = self._is_ticked(ask, f"{key}/{self._rolled[key]}", when + again, who, "roll")
        return NotImplemented if ticked is None else ((other if ticked else usual).lowest,)

    def offer(self, ask: Choose) -> Any:
        who = ask.unit or ask.side or ""
        ticked = self._is_ticked(ask, f"use/{ask.topic}/{who}", "used", who, "offer")
        if ticked is False:
            return ask.decline
        return ask.options[0].id if ticked and len(ask.options) == 2 else NotImplemented

    def placing(self, ask: Place) -> Any:
        ticked = self._is_ticked(ask, f"pass/{ask.thing}", "places none", ask.side or "", "offer")
        return NotImplemented if ticked is None else None if ticked else ask.on_trust

    def _some_of(self, among: tuple[str, ...], unit: Unit) -> str:
        state = self._step.state
        things = [state.units.get(unit_of(each)) or state.table.markers.get(each) for each in among]
        if isinstance(first := things[0], Marker):
            return " or ".join(map(state.name_of, among)) if len(among) <= _MOST_NAMED else f"any {first.kind} marker"
        if first is None or len(among) == 1:
            return " or ".join(map(state.name_of, among))
        return "a friend" if first.side == unit.side else "an enemy"


def _automatic_attack(ask: Within, unit: Unit) -> str:
    """The name of the built-in weapon that this measures for, if any."""
    own = unit.chassis.built_in if isinstance(unit, Titan) else [a for k in unit.entry.knights for a in k.auto_attacks]
    return next((auto.name for auto in own if auto.range == ask.inches), "")


def _reach(ask: Within) -> str:
    if ask.inches > BASE_CONTACT:
        return f'within {ask.inches:g}" of'
    return "touching" if isinstance(ask.of, str) else "in"


def is_roll(key: str) -> bool:
    return key.startswith(_ROLL)


def is_offer(step: Step, ask: Ask[Any]) -> bool:
    """Whether a rule asks if it is to be used."""
    return isinstance(ask, Choose) and bool(ask.decline) and not ask.secret and bool(step.hooks.find(ask.topic))
