"""What an objective pays for, as plain values. Scoring, the table's questions and the bots all read them.

A `side` of None means either side. A place is the id of a marker or a terrain piece, or an area.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple

from moderati.engine.effects import Effect
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Area, Side, opponent
from moderati.engine.units import Banner, Loss, Unit, unit_of
from moderati.rules.log_text import counted, listed
from moderati.rules.objectives import points_lost, total_scale

WIN = 40  # what winning a mission is worth, in VP: about as much as destroying a whole force
EVERY_ROUND = range(1000)

Spot = str | Area


class Score(NamedTuple):
    side: Side
    vp: int
    reason: str


class Scorer:
    """Measures for the prizes of one objective, and asks no question twice."""

    def __init__(self, step: Step) -> None:
        self.step, self.state = step, step.state
        self._within = cache(step.tape.ids_within)

    def within(self, inches: float, place: Spot, units: Iterable[Unit]) -> list[Unit]:
        return [self.state.units[each] for each in self._within(inches, place, tuple(unit.id for unit in units))]

    def nearest(self, distances: Iterable[float], place: Spot, units: list[Unit]) -> tuple[float, list[Unit]]:
        """The least of the distances that any unit is within, and those units. Each question halves what is left."""
        left, found = sorted(distances), (float("inf"), list[Unit]())
        while left:
            middle = len(left) // 2
            if near := self.within(left[middle], place, units):
                left, units, found = left[:middle], near, (left[middle], near)
            else:
                left = left[middle + 1 :]
        return found

    def name(self, place: Spot) -> str:
        return self.state.name_of(place) if isinstance(place, str) else place.name


def sides_of(side: Side | None) -> tuple[Side, ...]:
    return (side,) if side else SIDES


def _are(units: Sequence[Unit]) -> str:
    return f"{listed(unit.name for unit in units)} {'is' if len(units) == 1 else 'are'}"


# Where units stand when the battle ends


class Presence(NamedTuple):
    """How one side stands at a place. Each is 0 or 1 when scoring, and a chance when a bot looks ahead."""

    more: float  # it has the greater Scale there
    less: float
    absent: float  # none of its units is there
    unopposed: float  # no enemy is

    @classmethod
    def of(cls, own: int, enemy: int) -> "Presence":
        """From each side's Scale there."""
        return cls(own > enemy, own < enemy, not own, not enemy)

    @property
    def level(self) -> float:
        return 1 - self.more - self.less

    @property
    def alone(self) -> float:
        return (1 - self.absent) * self.unopposed

    @property
    def more_but_opposed(self) -> float:
        return self.more - self.alone

    @property
    def reversed(self) -> "Presence":
        return Presence(self.less, self.more, self.unopposed, self.absent)


class Pay(NamedTuple):
    """VP for each place at which a side's `Presence` is so; or once, if it is so at `at_least` places."""

    when: Literal["more", "level", "alone", "unopposed", "more_but_opposed"]
    vp: float
    at_least: int = 0

    def expected(self, places: Sequence[Presence]) -> float:
        chances: list[float] = [getattr(each, self.when) for each in places]
        if not self.at_least:
            return self.vp * sum(chances)
        spread = [1.0]  # the chance of each number of places
        for chance in chances:
            spread = [a * (1 - chance) + b * chance for a, b in zip([*spread, 0.0], [0.0, *spread], strict=True)]
        return self.vp * sum(spread[self.at_least :])


class Hold(NamedTuple):
    """Places that pay by the Scale of each side within so many inches."""

    places: Sequence[Spot]
    within: float
    pays: tuple[Pay, ...]
    side: Side | None = None
    by_centre: bool = False  # the places are rectangles, and a unit is in the one that holds its centre
    survey: Callable[[Step], list[list[Unit]]] | None = None  # finds who is at each place, in fewer questions

    def lead(self, side: Side, places: Sequence[Presence]) -> float:
        """The VP of a side that stands so at each place, less its enemy's."""
        own = sum(pay.expected(places) for pay in self.pays) if self.side in (None, side) else 0
        if self.side == side:
            return own
        theirs = [each.reversed for each in places]
        return own - sum(pay.expected(theirs) for pay in self.pays)

    def present(self, step: Step) -> list[list[Unit]]:
        """The units at each place."""
        if self.survey:
            return self.survey(step)
        how = "centre" if self.by_centre else "any"
        return [step.tape.within(self.within, place, step.state.fielded(), how=how) for place in self.places]

    def scores(self, scorer: Scorer) -> Iterator[Score]:
        state, present, names = scorer.state, self.present(scorer.step), [*map(scorer.name, self.places)]
        for side in sides_of(self.side):
            scales = {
                name: (total_scale(state, units, side), total_scale(state, units, opponent(side)))
                for name, units in zip(names, present, strict=True)
            }
            for pay in self.pays:
                met = [name for name in names if getattr(Presence.of(*scales[name]), pay.when)]
                if not pay.at_least:
                    yield from (Score(side, int(pay.vp), self._reason(pay, name, scales[name])) for name in met)
                elif len(met) >= pay.at_least:
                    yield Score(side, int(pay.vp), self._reason(pay, listed(met)))
            if len(names) == 1:
                own, enemy = scales[names[0]]
                yield Score(side, 0, f"it has Scale {own} against {enemy} {self._at(names[0])}")
            else:
                held = [name for name, (own, enemy) in scales.items() if own > enemy]
                yield Score(side, 0, f"it controls only {listed(held)}" if held else "it controls nothing")

    def _at(self, name: str) -> str:
        return f'within {self.within:g}" of {name}' if self.within else f"in {name}"

    def _reason(self, pay: Pay, name: str, scales: tuple[int, int] | None = None) -> str:
        where = self._at(name)
        if pay.when in ("alone", "unopposed"):
            return f"only its units are {where}" if pay.when == "alone" else f"no enemy is {where}"
        count = f", at Scale {scales[0]} against {scales[1]}" if scales else ""
        return f"{name} is contested{count}" if pay.when == "level" else f"it controls {name}{count}"


class Reach(NamedTuple):
    """VP for having a unit near a place, by distance. Only the nearest distance pays."""

    side: Side
    place: Spot
    vp: Mapping[float, int]

    def gains(self) -> tuple[Side, dict[float, int]]:
        """Whose units matter, and what they add to their side's lead by coming within each distance."""
        order = sorted(self.vp, reverse=True)
        before = [0, *(self.vp[inches] for inches in order)]
        return self.side, {inches: self.vp[inches] - vp for inches, vp in zip(order, before, strict=False)}

    def scores(self, scorer: Scorer) -> Iterator[Score]:
        inches, units = scorer.nearest(self.vp, self.place, scorer.state.fielded(self.side))
        who = f"{_are(units)} within {inches:g}" if units else f"none of its units is within {max(self.vp):g}"
        yield Score(self.side, self.vp.get(inches, 0), f'{who}" of {scorer.name(self.place)}')


class KeepOut(NamedTuple):
    """VP for having no enemy near a place, by distance. Only the greatest clear distance pays."""

    side: Side
    place: Spot
    vp: Mapping[float, int]

    def gains(self) -> tuple[Side, dict[float, int]]:
        """As for `Reach`. It is the enemy's units that matter."""
        order = sorted(self.vp, reverse=True)
        after = [*(self.vp[inches] for inches in order[1:]), 0]
        return opponent(self.side), {inches: self.vp[inches] - vp for inches, vp in zip(order, after, strict=True)}

    def scores(self, scorer: Scorer) -> Iterator[Score]:
        inches, units = scorer.nearest(self.vp, self.place, scorer.state.fielded(opponent(self.side)))
        name = scorer.name(self.place)
        if clear := max([each for each in self.vp if each < inches], default=0):
            yield Score(self.side, self.vp[clear], f'no enemy is within {clear:g}" of {name}')
        else:
            yield Score(self.side, 0, f'{_are(units)} within {inches:g}" of {name}')


class Occupy(NamedTuple):
    """Every unit at a place adds to its side's total."""

    place: Spot
    value: Callable[[State, Unit], int]  # what a unit adds
    side: Side | None = None
    within: float = 0
    least_scale: int = 0
    vp: float = 0  # in a mission, what a whole force there is worth; otherwise the total is in VP

    def present(self, step: Step) -> list[Unit]:
        units = [unit for unit in step.state.fielded(self.side) if unit.scale >= self.least_scale]
        return step.tape.within(self.within, self.place, units)

    def scores(self, scorer: Scorer) -> Iterator[Score]:
        present, name = self.present(scorer.step), scorer.name(self.place)
        for side in sides_of(self.side):
            counts = [self.value(scorer.state, unit) for unit in present if unit.side == side]
            yield Score(side, sum(counts), f"{counted(len(counts), 'unit')} at {name}")


# What becomes of units

_MANNERS: dict[str, tuple[str, Callable[[Loss], bool]]] = {
    "": ("an attack", lambda _: True),
    "melee": ("a melee attack", lambda loss: loss.melee),
    "targeted": ("a Targeted Attack", lambda loss: loss.targeted),
    "targeted-shot": ("a gun's Targeted Attack", lambda loss: loss.targeted and not loss.melee),
}


class Kill(NamedTuple):
    """VP for each of these enemy units or models that is destroyed."""

    side: Side
    targets: Sequence[str]
    vp: int
    together: bool = False  # it pays once, for all of them
    most: int = 0  # a cap on its VP
    rounds: range = EVERY_ROUND  # when they must fall
    by: Sequence[str] | None = None  # the units whose attacks count; None for any
    manner: Literal["", "melee", "targeted", "targeted-shot"] = ""
    called: str = "target"  # for "no target fell"
    reason: str = ""  # in place of naming the fallen

    @property
    def needs_killer(self) -> bool:
        """Whether a real table must be asked who made each kill, and how."""
        return self.by is not None or bool(self.manner)

    def counts(self, state: State, target: str) -> bool:
        """Whether a target has fallen, and in a way that pays."""
        if (loss := loss_of(state, target)) is None or loss.round not in self.rounds:
            return False
        if not self.needs_killer:
            return True
        killers = [unit.id for unit in state.units_of(self.side)] if self.by is None else self.by
        return loss.by in killers and _MANNERS[self.manner][1](loss)

    def scores(self, scorer: Scorer) -> Iterator[Score]:
        state = scorer.state
        fallen = [target for target in self.targets if self.counts(state, target)]
        how = f" to {_MANNERS[self.manner][0]}" if self.needs_killer else ""
        killers = listed(map(state.name_of, self.by)) if self.by else ""
        how += killers and f" by {killers}"
        how += f" by round {self.rounds[-1]}" if self.rounds.stop < EVERY_ROUND.stop else ""
        if not fallen:
            yield Score(self.side, 0, f"no {self.called} fell{how}")
        elif self.together and len(fallen) < len(self.targets):
            yield Score(self.side, 0, f"not every {self.called} fell{how}")
        else:
            vp = self.vp * (1 if self.together else len(fallen))
            names = listed(map(state.name_of, fallen))
            deed = f"{killers} destroyed {names}" if killers and not self.manner else f"{names} fell{how}"
            yield Score(self.side, min(vp, self.most or vp), self.reason or deed)


def loss_of(state: State, target: str) -> Loss | None:
    """How a unit, or one model of a Banner, was destroyed; None while it lives."""
    unit = state.units[unit_of(target)]
    if target != unit.id:
        return unit.losses.get(target)
    return (unit.loss or Loss(round=state.round)) if unit.destroyed else None


class Survive(NamedTuple):
    """VP for each of these units, friend or enemy, that is alive at the end: whole, or crippled."""

    side: Side
    units: Sequence[str]
    whole: int = 0
    crippled: int = 0  # a Structurally Compromised Titan, or a Banner that has lost over half its Knights

    def vp_for(self, unit: Unit) -> int:
        return 0 if unit.destroyed else self.crippled if unit.compromised else self.whole

    def scores(self, scorer: Scorer) -> Iterator[Score]:
        if units := [scorer.state.units[each] for each in self.units]:
            paying = [unit for unit in units if self.vp_for(unit)]
            yield Score(self.side, sum(map(self.vp_for, paying)), listed(map(_fate, paying or units)))


def _fate(unit: Unit) -> str:
    if unit.loss:
        return f"{unit.name} was destroyed in round {unit.loss.round}"
    if isinstance(unit, Banner):
        return f"{unit.name} lost {len(unit.losses)} of its {len(unit.models)} Knights"
    return f"{unit.name} {'is Structurally Compromised' if unit.compromised else 'stands uncompromised'}"


class Sacrifice(NamedTuple):
    """VP if a side's own unit is destroyed, by the first of the areas that it falls in."""

    side: Side
    units: Sequence[str]
    vp_in: Mapping[Area, int]
    elsewhere: int

    @property
    def best(self) -> tuple[Area, int]:
        return max(self.vp_in.items(), key=lambda each: each[1])

    def scores(self, scorer: Scorer) -> Iterator[Score]:
        for unit in (scorer.state.units[each] for each in self.units):
            if not unit.destroyed:
                yield Score(self.side, 0, f"{unit.name} survived")
            elif area := next((area for area in self.vp_in if scorer.within(0, area, [unit])), None):
                yield Score(self.side, self.vp_in[area], f"{unit.name} fell in {area.name}")
            else:
                where = listed(area.name for area in self.vp_in)
                yield Score(self.side, self.elsewhere, f"{unit.name} fell outside {where}")


class Attrition(NamedTuple):
    """VP by the percentage of the enemy's points that is lost. Only the highest reached pays."""

    side: Side
    vp: Mapping[int, int]  # empty in a mission where every point counts
    round_up: bool = False  # the half that a crippled unit counts

    def vp_for(self, lost: float, total: int) -> int:
        return max([vp for percent, vp in self.vp.items() if total and 100 * lost >= percent * total], default=0)

    def scores(self, scorer: Scorer) -> Iterator[Score]:
        state, enemy = scorer.state, opponent(self.side)
        lost, total = points_lost(state, enemy, round_up=self.round_up), state.armies[enemy].points
        vp = self.vp_for(lost, total)
        share = next((f"{at}% or more" for at, paid in self.vp.items() if paid == vp), f"under {min(self.vp)}%")
        yield Score(self.side, vp, f"the enemy lost {lost:,} of {total:,} points, {share}")


class Earned(NamedTuple):
    """VP that a side has already."""

    side: Side
    vp: int
    reason: str
    kept_by: str = ""  # a unit with whose death they would be lost

    def scores(self, _: Scorer) -> Iterator[Score]:
        yield Score(self.side, self.vp, self.reason)


# Deeds still to be done. The objective's own hooks see them done, and it then declares `Earned`, or gives its verdict.


class Visit(NamedTuple):
    """A place that a unit need only get to, and may then leave."""

    side: Side | None
    place: Spot
    within: float
    vp: int
    bearers: Sequence[str] | None = None  # the only models that can do it; None for any
    sooner: int = 0  # the rounds before the last by which it must be there
    carried: bool = False  # the VP are lost again if the unit dies


class Demolish(NamedTuple):
    """A fixture to destroy."""

    side: Side
    fixture: str
    vp: int
    damage: Callable[[int], float]  # the share of it that an Armour roll of this total takes, on average


class Escort(NamedTuple):
    """A marker that moves as each Movement phase ends, if a friend is near it and no enemy is."""

    side: Side
    marker: str
    vp: int
    speed: float
    bearing: float
    within: float
    halted_within: float


class Closest(NamedTuple):
    """A marker that goes to the side with the closest unit within so many inches."""

    place: Spot
    within: float
    vp: float


Scored = Hold | Reach | KeepOut | Occupy | Kill | Survive | Sacrifice | Attrition | Earned
Prize = Scored | Visit | Demolish | Escort | Closest


class Objective(Effect):
    """An effect that scores, or that decides who wins."""

    def prizes(self, state: State) -> Iterable[Prize]:
        """What it pays for, as things stand. It is pure, and `state` may be a view with no secrets in it.

        Of a unit it reads only the entry, the status, the losses and whether it is Compromised: bots keep the answer
        while those and the rest of the state are unchanged.
        """
        return ()

    def scores(self, step: Step) -> list[Score]:
        """Measure its prizes, in order. A side has a line for each that pays, or else one that says why none did."""
        scorer = Scorer(step)
        prizes = [prize for prize in self.prizes(step.state) if isinstance(prize, Scored)]
        scores = [score for prize in prizes for score in prize.scores(scorer)]
        by_side = [[score for score in scores if score.side == side] for side in SIDES]
        return [score for own in by_side for score in [each for each in own if each.vp] or own[:1]]

    def total(self, step: Step) -> tuple[int, str]:
        """Its VP and their reasons together, for an objective that one side holds."""
        scores = self.scores(step)
        reasons = dict.fromkeys(score.reason for score in scores)
        return sum(score.vp for score in scores), "; ".join(reasons) or "there was no target"
