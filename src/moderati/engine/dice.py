"""A step's way to ask the dice."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from moderati.engine.questions import Scatter
from moderati.engine.roll_specs import RollSpec, SymbolRoll
from moderati.engine.rolls import Band, Roll, bands_of, parse_dice
from moderati.engine.rule_tables import Row
from moderati.engine.table import SIDES, Side
from moderati.engine.units import Banner, Fixture, Titan, Unit

if TYPE_CHECKING:
    from moderati.engine.effects import Effect
    from moderati.engine.step import Step

T = TypeVar("T")
Roller = Side | Unit | Fixture | None
Revise = Callable[[dict[Side, int]], None]
Singles = Callable[[Sequence[int]], int]
"""From the faces of a roll, lowest first, to how many of the lowest are re-rolled."""

_SCATTER_DIE = (Band(1, "Arrow"), Band(5, "Hit"))


@cache
def title(result: str) -> str:
    return result.replace("-", " ").title()


def _first_stage(roll: Roll, below: int, limit: int) -> Roll:
    """The roll without its re-rolls, in bands that tell apart the dice that may have one."""
    if not roll.bands or max(below, limit) < 2:
        return replace(roll, reroll_below=0)
    labels = [[band.label for band in roll.bands if band.lowest <= face][-1] for face in range(1, roll.sides + 1)]
    notes = [": re-roll" if face < below else ": may re-roll" * (face < limit) for face in range(1, roll.sides + 1)]
    return replace(roll, reroll_below=0, bands=bands_of([a + b for a, b in zip(labels, notes, strict=True)]))


class Dice:
    def __init__(self, step: "Step") -> None:
        self._step = step
        self.first: Sequence[int] = ()  # the last roll's faces, before any re-roll that was a roll of its own
        self.rerolled = False  # it had such a re-roll

    def roll(
        self,
        who: Roller,
        topic: str,
        prompt: str,
        count: int = 1,
        sides: int = 6,
        *,
        bands: Sequence[Band] = (),
        reroll_below: int = 0,
        provisional: bool = False,
        house_rules: bool = False,
        aside: bool = False,
        hidden: bool = False,
        spec: RollSpec | None = None,
        about: Any = None,
        singles: Singles | None = None,
    ) -> list[int]:
        """The faces rolled. A real table may answer with any face of the right band, so read no more from them."""
        if count <= 0:
            return []
        side, unit = (who, "") if who is None or isinstance(who, str) else (who.side, who.id)
        roll = Roll(
            topic=topic,
            prompt=prompt,
            side=side,
            unit=unit,
            count=count,
            sides=sides,
            bands=bands,
            reroll_below=reroll_below,
            provisional=provisional,
            house_rules=house_rules,
            aside=aside,
            hidden=hidden,
            spec=spec,
            about=about,
        )
        step, offering = self._step, list["Effect"]()
        if (
            step.hooks["may_reroll"]
            and isinstance(who, Titan | Banner)
            and not (aside or hidden or (spec and spec.final))
        ):
            offering = [each for each in step.hooks.on("may_reroll", who) if each.may_reroll(step.state, who, roll)]
        if offering or (spec and spec.singles):
            return self._in_stages(roll, offering, singles)
        self.first, self.rerolled = step.ask(roll), False
        return list(self.first)

    def _in_stages(self, roll: Roll, offering: Sequence["Effect"], singles: Singles | None) -> list[int]:
        """No die is re-rolled twice, so here the first faces must be known."""
        step, spec, below = self._step, roll.spec, roll.reroll_below
        limit = min(spec.singles_below or spec.lowest, spec.lowest) if spec and spec.singles else 0
        # A step that answers for itself is told the outcome, after whatever re-rolls the players have made.
        self.first = step.ask(roll if step.answerer else _first_stage(roll, below, limit))
        self.rerolled = False
        if step.answerer and (step.inferred or below > 1):
            return list(self.first)
        first, kept = self.first, sorted(face for face in self.first if face >= below)
        if spec and spec.singles:
            kept = kept[singles(kept) if singles else sum(face < limit for face in kept[: spec.singles]) :]
        for effect in step.crediting(offering):
            while kept and (faces := effect.rerolls_dice(step, step.state.units[roll.unit], roll, tuple(kept))):
                for face in faces:
                    kept.remove(face)
        if len(kept) == roll.count:
            return list(first)
        self.first, self.rerolled = first, True
        prompt = f"{roll.prompt} (re-roll)"
        return [*kept, *step.ask(replace(roll, prompt=prompt, count=roll.count - len(kept), reroll_below=0, spec=None))]

    def again(
        self, who: Roller, topic: str, prompt: str, count: int, sides: int, bands: Sequence[Band], about: Any = None
    ) -> list[int]:
        """A re-roll, which stands."""
        side, unit = (who, "") if who is None or isinstance(who, str) else (who.side, who.id)
        asked: dict[str, Any] = {"count": count, "sides": sides, "bands": bands, "about": about}
        roll = Roll(topic=topic, prompt=f"{prompt} (re-roll)", side=side, unit=unit, **asked)
        return list(self._step.ask(roll)) if count else []

    def roll_as(
        self,
        who: Roller,
        topic: str,
        prompt: str,
        roll: RollSpec,
        bands: Sequence[Band] = (),
        about: Any = None,
        singles: Singles | None = None,
    ) -> list[int]:
        """The faces of a described roll, after its re-rolls. Single re-rolls go to failures, or by `singles`."""
        self.note_use(who, roll)
        again = roll.die.reroll_below
        return self.roll(
            who,
            topic,
            prompt,
            roll.dice,
            roll.sides,
            bands=bands,
            reroll_below=again,
            spec=roll,
            about=about,
            singles=singles,
        )

    def note_use(self, who: Roller, roll: RollSpec | SymbolRoll) -> None:
        """Tell the effects that changed a roll that it is being made, as some can be used only so often."""
        if self._step.hooks["after_use"] and isinstance(who, Titan | Banner):
            for effect in self._step.each("after_use", who):
                if effect.id in roll.rules:
                    effect.after_use(self._step, who)

    def symbols(self, who: Roller, topic: str, prompt: str, roll: SymbolRoll, about: Any = None) -> list[str]:
        """What each die of a described roll shows, after its re-rolls."""

        def possible(face: str) -> str:
            while face in roll.impossible:
                (face,) = self.meaning(who, topic, prompt, roll.faces)
            return face

        self.note_use(who, roll)
        if not roll.dice:
            return [roll.faces[0]]
        faces = [possible(face) for face in self.meaning(who, topic, prompt, roll.faces, roll.dice, about)]
        for place in [place for place, face in enumerate(faces) if face in roll.reroll]:
            (rolled,) = self.again(who, topic, prompt, 1, len(roll.faces), bands_of(roll.faces))
            faces[place] = possible(roll.faces[rolled - 1])
        return faces

    def reaches(
        self, who: Roller, topic: str, prompt: str, need: int, sides: int = 6, labels: tuple[str, str] = ("No", "Yes")
    ) -> bool:
        """Whether one die shows `need` or more. The labels say what less, and that much, mean."""
        if not 1 < need <= sides:
            return need <= 1
        bands = (Band(1, labels[0]), Band(need, labels[1]))
        return self.roll(who, topic, prompt, 1, sides, bands=bands)[0] >= need

    def total(self, who: Roller, topic: str, prompt: str, dice: str, *, aside: bool = False) -> int:
        """The result of "D3+1", "2D6" or a plain number. A D3 is rolled as a die of three faces."""
        count, sides, bonus = parse_dice(dice)
        return sum(self.roll(who, topic, f"{prompt} ({dice})", count, sides, aside=aside)) + bonus

    def one_of(self, who: Roller, topic: str, prompt: str, things: Sequence[T], labels: Sequence[str] = ()) -> T:
        """One of the things at random, by a die with a face for each."""
        if len(things) == 1:
            return things[0]
        bands = [Band(face, label) for face, label in enumerate(labels or map(str, things), 1)]
        return things[self.roll(who, topic, prompt, 1, len(things), bands=bands)[0] - 1]

    def draw(self, topic: str, cards: Sequence[T]) -> T:
        """One of the cards, drawn where no one sees."""
        return cards[self.roll(None, topic, "Shuffle", 1, len(cards), hidden=True)[0] - 1]

    def on_table(
        self,
        who: Roller,
        topic: str,
        prompt: str,
        rows: Sequence[Row],
        sides: int,
        bonus: int = 0,
        *,
        ours: bool = True,
    ) -> tuple[Row, int]:
        """The row that a roll finds, and the roll with its bonus. The table is `ours`, or else the house rules'."""
        # Each row begins at face 1 if it can, so that a player who picks it enters a face that the die has.
        ends = [*(row.roll for row in rows[1:]), sides + bonus + 2]
        bands = [
            Band(max(row.roll - bonus, 1) if end - bonus > 1 else row.roll - bonus, title(row.result))
            for row, end in zip(rows, ends, strict=True)
        ]
        roll = self.roll(who, topic, prompt, 1, sides, bands=bands, provisional=ours, house_rules=not ours)[0] + bonus
        return next((row for row in reversed(rows) if roll >= row.roll), rows[0]), roll

    def meaning(
        self, who: Roller, topic: str, prompt: str, faces: Sequence[str], count: int = 1, about: Any = None
    ) -> list[str]:
        """Special dice, given what each face means."""
        rolled = self.roll(who, topic, prompt, count, len(faces), bands=bands_of(faces), about=about)
        return [faces[face - 1] for face in rolled]

    def bearing(self) -> int:
        """A random direction."""
        return self.roll(None, "direction", "Scatter die", 1, 360, aside=True)[0] - 1

    def scatter(self, distance: str) -> Scatter:
        return Scatter(self.bearing(), self.total(None, "scatter", "Scatter distance", distance, aside=True))

    def scatter_die_hits(self, who: Roller, prompt: str) -> bool:
        return self.roll(who, "scatter-die", prompt, bands=_SCATTER_DIE)[0] >= _SCATTER_DIE[1].lowest

    def compare(self, topic: str, prompt: str, sides: int = 10, revise: Revise | None = None) -> Side | None:
        """The side that rolls higher; None on a tie. `revise` may first change the rolls in place."""
        blue, green = self._step.ask_together(Roll(topic=topic, prompt=prompt, side=s, sides=sides) for s in SIDES)
        rolls: dict[Side, int] = {"blue": blue[0], "green": green[0]}
        if revise:
            revise(rolls)
        return None if rolls["blue"] == rolls["green"] else max(SIDES, key=rolls.__getitem__)

    def roll_off(self, topic: str, prompt: str, sides: int = 10, revise: Revise | None = None) -> Side:
        while (winner := self.compare(topic, prompt, sides, revise)) is None:
            pass
        return winner
