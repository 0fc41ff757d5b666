"""Answers the asks of an activation or an order from a sheet's draft."""

from dataclasses import dataclass
from typing import Any

from moderati.abilities import on_sheets
from moderati.engine.asks import Ask, Choose, Decision, Option
from moderati.engine.questions import Journey, Nearest, Spin, Travel, Within
from moderati.engine.rolls import Roll
from moderati.engine.state import Task
from moderati.engine.step import Step
from moderati.engine.units import Banner, Unit, unit_of
from moderati.games.table.sheets.attacks import Attacks
from moderati.games.table.sheets.draft import SHEET, Draft, Entry
from moderati.games.table.sheets.ticks import Assumptions, is_offer

DONE = Option("done", "Done")
BOOSTS = ("locomotors", "stabilisers")  # in the order in which they are rolled for


@dataclass(slots=True, kw_only=True)
class Waiting(Choose):
    """A sheet is open for more. Its one answer finishes it, and must come from a person. It is `about` its answerer."""

    def is_forced(self) -> bool:
        return False


def only_answer(ask: Ask[Any]) -> Any:
    """The answer to an ask that has but one, or else NotImplemented."""
    if isinstance(ask, Decision) and not ask.secret and ask.is_forced():
        return ask.candidates()[0]
    if isinstance(ask, Roll) and len(ask.meanings()) == 1:
        return (max(ask.meanings()[0].lowest, min(2, ask.sides)),) * ask.count
    return None if isinstance(ask, Spin) else NotImplemented


def any_knight(step: Step, ask: Ask[Any]) -> Any:
    """Nobody is asked which Knight of their own falls while only its leader differs, and it carries nothing."""
    if not isinstance(ask, Choose) or ask.topic != "casualty" or ask.unit != ask.about.id:
        return NotImplemented
    banner: Banner = ask.about
    rankless = [option for option in ask.options if not option.value.rank]
    carries = any(unit_of(marker.carried_by) == banner.id for marker in step.state.table.markers.values())
    alike = all(option.value == rankless[0].value for option in rankless)
    return rankless[0].id if rankless and alike and not carries else NotImplemented


class Answerer:
    """It also notes the asks that it meets, from which the page draws the sheet."""

    def __init__(self, step: Step, unit: Unit, draft: Draft, assumptions: Assumptions | None = None) -> None:
        self.step, self.unit, self.draft = step, unit, draft
        self.left = list(draft.entries)
        self.done = draft.idle
        self.reactor_faces: list[tuple[str, str]] = []  # for the pushes that come next, each with its Titan
        self.assumptions = assumptions or Assumptions(step, draft.ticks)
        self.attacks = Attacks(self)
        self.is_waiting = False
        self.waiting_at: Choose | None = None  # None while it waits: the activation has run to its end
        self.boost: Choose | None = None
        self.journey: Journey | None = None
        self.repair_roll: Roll | None = None
        self._events_before = len(step.events)
        self._ordering = bool(draft.order)
        self._made_up_dice = False  # the last ask was a roll, and the sheet answered it
        self._real_dice = False  # the last ask was a Command check, and the players were asked
        self._accepted: set[str] = set()

    def __call__(self, ask: Ask[Any]) -> Any:
        if isinstance(ask, Waiting):
            return NotImplemented
        after_made_up_dice, self._made_up_dice = self._made_up_dice, False
        after_real_dice, self._real_dice = self._real_dice, False
        for part in (self.attacks.answer, self._entered, only_answer):
            if (answer := part(ask)) is not NotImplemented:
                self._made_up_dice = isinstance(ask, Roll)
                return answer
        if after_made_up_dice and isinstance(ask, Choose) and ask.decline and self._changes_dice(ask.topic):
            self._made_up_dice = True
            return ask.decline  # an outcome is entered after any re-roll
        if after_real_dice and isinstance(ask, Within) and not ask.aura and self.step.causes:
            return NotImplemented  # it may allow a re-roll, and the players have the die in hand
        answer = any_knight(self.step, ask)
        answer = self._assumed(ask) if answer is NotImplemented else answer
        self._real_dice = answer is NotImplemented and isinstance(ask, Roll) and ask.topic == "command"
        return answer

    def _changes_dice(self, rule: str) -> bool:
        return any(effect.id == rule for effect in self.step.hooks["after_roll"])

    # The entries

    def take(self, entry: Entry) -> None:
        self.left = [each for each in self.left if each is not entry]

    def apply_edits(self) -> None:
        """Changes by hand take effect in the order in which they were made among the other entries."""
        while self.left and (entry := self.left[0]).kind == "edit":
            self.take(entry)
            self.step.rulebook.steps["edit"](self.step, Task("edit", unit=entry.unit, args=entry.changes))

    def wait(self, at: Choose | None) -> None:
        """Stop for more entries, unless the players have finished."""
        if not self.done:
            self.is_waiting, self.waiting_at, unit = True, at, self.unit
            prompt = f"Has {unit.name} finished?"
            self.step.ask(Waiting(topic=SHEET, prompt=prompt, side=unit.side, unit=unit.id, options=[DONE], about=self))
            self.is_waiting, self.waiting_at, self.done = False, None, True

    def _entered(self, ask: Ask[Any]) -> Any:
        own, by_a_rule = ask.unit == self.step.active, bool(self.step.causes)
        if isinstance(ask, Roll):
            return self._roll(ask)
        if isinstance(ask, Journey) and own and not by_a_rule:
            self.journey, self.assumptions.moment = ask, ", after its move"
            travel = self.draft.travel or Travel(moved=True)
            ask.check(travel)
            return travel
        if isinstance(ask, Choose) and ask.topic == "boost" and own:
            return self._boost(ask)
        if isinstance(ask, Choose) and ask.topic == "repair":
            return self._repair(ask)
        if ask.topic == "move-or-fight":
            return "no" if self.draft.idle else "yes"
        return () if ask.topic == "order-mates" else NotImplemented

    def _roll(self, ask: Roll) -> Any:
        if ask.topic == "reactor" and self.reactor_faces and self.reactor_faces[0][0] == ask.unit:
            _, face = self.reactor_faces.pop(0)
            return next(((band.lowest,) * ask.count for band in ask.bands if band.label == face), NotImplemented)
        if ask.topic == "repair":
            self.repair_roll = ask
            return (ask.sides,) * ask.count
        if ask.topic == "command" and self._ordering:
            self._ordering = False
            return (ask.sides,)
        return NotImplemented

    def _boost(self, ask: Choose) -> str:
        self.boost, pushed = ask, [each for each in BOOSTS if each in self.draft.pushes]
        self.reactor_faces = [(ask.unit, self.draft.pushes[each]) for each in pushed]
        chosen = "both" if len(pushed) > 1 else pushed[0] if pushed else ask.decline
        ask.check(chosen)
        return chosen

    def _repair(self, ask: Choose) -> str:
        self.apply_edits()
        if not self.left:
            self.wait(ask)
        elif (entry := self.left[0]).unit == ask.unit and entry.kind in ("repair", "next"):
            self.take(entry)
            ask.check(entry.repair or ask.decline)
            return entry.repair or ask.decline
        return ask.decline

    # What goes without saying

    def _assumed(self, ask: Ask[Any]) -> Any:
        units = self.step.state.units
        if isinstance(ask, Within | Nearest) and ask.aura:
            # If nothing has happened to an idle unit, this is for a roll that it does not make.
            return (
                () if self.draft.idle and len(self.step.events) == self._events_before else self.assumptions.aura(ask)
            )
        if isinstance(ask, Within):
            unit = units.get(unit_of(ask.of)) if isinstance(ask.of, str) else None
            if unit and unit.fielded:
                return self.assumptions.near_unit(ask, unit)
            about_itself = not unit and ask.among == (self.step.active,)
            return self.assumptions.each_near(ask) if about_itself else NotImplemented
        if isinstance(ask, Roll) and ask.topic in self.step.causes and ask.unit in units and units[ask.unit].fielded:
            return self.assumptions.roll(ask)
        if isinstance(ask, Choose) and is_offer(self.step, ask):
            return self._offer(ask)
        return NotImplemented

    def _offer(self, ask: Choose) -> Any:
        rule = self.step.hooks.find(ask.topic)
        if rule and not rule.owned:
            return self.assumptions.offer(ask)
        if not on_sheets.is_toggle(self.step.hooks, ask.topic):
            return self.assumptions.offer(ask) if self.draft.idle else NotImplemented
        since = self.draft.ticks.get(ask.topic)
        if since is None or since > len(self.draft.entries) - len(self.left):
            return ask.decline
        # The toggle itself says yes once. The players are asked about any further use.
        first = len(ask.options) == 2 and ask.topic not in self._accepted
        self._accepted.add(ask.topic)
        return ask.options[0].id if first else NotImplemented
