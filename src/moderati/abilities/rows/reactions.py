"""Clauses and classes for rules that re-roll single dice, soften hits, steer the Machine Spirit or count inches."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.clauses import ARMOUR, Amount, Clauses, change, theirs, when
from moderati.abilities.rows.conditions import unspent
from moderati.abilities.rows.rule import Row
from moderati.engine.asks import Option
from moderati.engine.dice import title
from moderati.engine.questions import Travel
from moderati.engine.roll_specs import Downgrade, RollSpec
from moderati.engine.rolls import Roll
from moderati.engine.situations import Hits, Repair
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.units import Titan, Unit
from moderati.rules import reactor, repairs, spirit

_HIGHER_IS_BETTER = ("hit", "save", "armour", "command", "repair")


def reroll_dice(roll: str, count: Amount, below: int = 0) -> Clauses:
    """So many single dice of a Hit or Repair roll. Given `below`, only Hit dice that show less."""

    def more(spec: RollSpec, case: Case) -> RollSpec:
        dice = count(case) if callable(count) else count
        return spec.changed(case.rule, singles=spec.singles + dice, singles_below=below) if dice else spec

    return change(roll, more)


def scatters(dice: str) -> Clauses:
    """How far a Blast that misses goes, such as "D6"."""
    return change("scatter_distance", lambda *_: dice)


def spirit_is(result: str) -> Clauses:
    """A Machine Spirit that wakes has this result of `rules.spirit.RESULTS`, with no roll."""
    return change("spirit_result", lambda *_: result)


def downgrade(result: int, to: int, *, on: int = 1, once: bool = False, fatal: bool = False) -> Clauses:
    """For a `Plating`: a hit on the owner with this result of `rules.armour` counts as another, on a D6 of `on`."""

    def soften(spec: RollSpec, case: Case) -> RollSpec:
        return spec._replace(downgrades=(*spec.downgrades, Downgrade(result, to, on, once, case.rule.id, fatal)))

    return theirs(when(unspent, change(ARMOUR, soften)))


class Plating(Row):
    """A rule with a `downgrade` clause. Each hit that it softens counts toward its `limit`."""

    def after_downgrade(self, step: Step, unit: Unit) -> None:
        if self.owns(unit):
            self.spend(unit, step.state)
        step.tell(f"{self.name} softens a hit on {unit.name}.", unit, kind="ability")


class Resistance(Row):
    """The owner is spared some of quake, shock, concussive and pivot, on a D6 of `resists_on`."""

    spared: ClassVar[tuple[str, ...]] = ()
    resists_on: ClassVar[int] = 1

    def resists(self, step: Step, unit: Unit, hits: Hits) -> Collection[str]:
        if not any(("concussive" if name == "pivot" else name) in hits.traits for name in self.spared):
            return ()
        prompt, labels = f"{self.name}: does {unit.name} keep its footing?", ("Staggers", "Keeps its footing")
        if not step.dice.reaches(unit, self.id, prompt, self.resists_on, labels=labels):
            return ()
        step.tell(f"{self.name} steadies {unit.name}.", unit, kind="ability")
        return self.spared


class AnyDie(Row):
    """The owner may re-roll one die of any roll that it makes, or of those in `topics`, while it is `unspent`.

    Where a table enters outcomes and no dice, its toggle counts a use.
    """

    topics: ClassVar[tuple[str, ...]] = ()
    whole: ClassVar[bool] = False  # True: all the dice of the roll, and not one
    sheet = "attack"

    def may_reroll(self, state: State, unit: Unit, roll: Roll) -> bool:
        return (not self.topics or roll.topic in self.topics) and self.unspent(unit, state)

    def rerolls_dice(self, step: Step, unit: Unit, roll: Roll, faces: Sequence[int]) -> Sequence[int]:
        bands = roll.meanings()
        shown = {[band for band in bands if band.lowest <= face][-1]: face for face in sorted(faces, reverse=True)}
        if roll.topic in _HIGHER_IS_BETTER:
            shown.pop(bands[-1], None)
        if not (shown and self.may_reroll(step.state, unit, roll)) or (self.whole and len(faces) < roll.count):
            return ()
        options = [Option(str(face), f"Re-roll: {band.label}", value=[face]) for band, face in reversed(shown.items())]
        if self.whole:
            options = [Option("all", "Re-roll every die", value=faces)]
        advice = options[0].id if _wasted(roll, max(faces) if self.whole else min(faces)) else ""
        rolled = "" if step.state.free_play else f"You rolled {', '.join(map(str, faces))}."  # a table sees its dice
        prompt, keep = f"{self.name}: re-roll? {roll.prompt}", Option("keep", "Keep the roll", rolled, value=())
        again: Sequence[int] = step.players.choose(unit, self.id, prompt, options, decline=keep, advice=advice).value
        if again:
            self.spend(unit, step.state)
            step.tell(f"{unit.name} uses {self.name} to re-roll.", unit, kind="ability", chosen=self.id)
        return again

    def on_activation(self, step: Step, unit: Unit) -> None:
        if step.answerer and step.state.phase == "combat" and self.available(unit, step.state):
            self.offer(step, unit, "a die is re-rolled", pays=False)


def _wasted(roll: Roll, face: int) -> bool:
    """Whether this face is a failure that another try may well mend."""
    if roll.topic == "reactor":
        return reactor.REACTOR_DIE[face - 1] in (reactor.TWO_HEAT, reactor.SPIRIT)
    return roll.spec is not None and roll.topic != "repair" and face < roll.spec.lowest <= roll.sides - 1


def choose_spirit_result(step: Step, titan: Titan, rule: Row, *, optional: bool = False) -> str:
    """Let the player pick from the Awakened Machine Spirit table. Empty if they would rather roll."""
    options = [Option(each, title(each)) for each in spirit.RESULTS]
    advice = "stalwart" if repairs.repairs_wanted(Repair(titan), step.hooks) else "wrathful"
    roll = Option("roll", "Roll for it") if optional else None
    prompt = f"{rule.name}: what does {titan.name}'s Machine Spirit do?"
    chosen = step.players.choose(titan, rule.id, prompt, options, decline=roll, advice=advice)
    if chosen is roll:
        return ""
    step.tell(f"{titan.name} uses {rule.name}.", titan, kind="ability", chosen=rule.id)
    return chosen.id


class OnTheMove(Row):
    """A rule that waits for its owner to have moved more than `inches` in a round: see `moved_far`.

    On screen the routes are added up. At a table it is a toggle on the sheet of the move.
    """

    inches: ClassVar[float]
    only_by_choice: ClassVar[bool] = False  # True: only its own moves in the Movement phase count
    sheet = "move"

    def after_move(self, step: Step, unit: Unit, travel: Travel, forced: bool) -> None:
        notes, far = unit.this_round, f"{self.id}/far"
        if not (self.owns(unit) and travel.moved) or far in notes:
            return
        if self.only_by_choice and (forced or step.state.phase != "movement"):
            return
        hundredths = notes.get(self.id, 0) + round(100 * max(travel.inches, travel.straight))
        notes[self.id] = hundredths
        prompt = f'{self.name}: has {unit.name} moved more than {self.inches:g}"?'
        asking = not (step.state.table.on_screen or forced)
        if hundredths > 100 * self.inches or (asking and step.players.confirm(unit, self.id, prompt, advised=True)):
            notes[far] = 1


moved_far = Condition(
    lambda case: None if case.assumed else f"{case.rule.id}/far" in case.unit.this_round, ("this_round",)
)
