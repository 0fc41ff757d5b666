"""Where a mission is even, and what each card does to two forces. One pooled sample answers for all the cards."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from moderati.engine.table import SIDES
from moderati.lab.estimates import Curve, Estimate, Record, Spread, difference, fit_curve, proportion
from moderati.lab.job import Job
from moderati.lab.results import Result
from moderati.lab.tally import Tally
from moderati.scenarios import reference
from moderati.scenarios.code import from_code

_GAP_GRAIN = 50


class CardEffect(NamedTuple):
    card: reference.Entry
    record: Record  # a side's, in the battles with this card
    effect: Estimate  # its share with the card, less its share without

    @property
    def clear(self) -> bool:
        return self.effect.low > 0 or self.effect.high < 0


def card_effects(by_card: Mapping[str, Record], whole: Record) -> list[CardEffect]:
    """The cards that were in some of a side's battles but not in all, from the best for it to the worst."""
    effects = [
        CardEffect(reference.entry(card), record, difference(record.share, (whole - record).share))
        for card, record in sorted(by_card.items())
        if record.played < whole.played
    ]
    return sorted(effects, key=lambda each: -each.effect.value)


@dataclass(slots=True)
class SecondaryTally:
    card: reference.Entry
    record: Record = field(default_factory=Record)  # of whoever kept it
    vp: Spread = field(default_factory=Spread)

    @property
    def scored(self) -> Estimate:
        return proportion(sum(times for vp, times in self.vp.counts.items() if vp > 0), self.record.played)


class FairGap(NamedTuple):
    """Green's points less Blue's. None stands for a figure that the gaps tried do not reach."""

    gap: int | None
    low: int | None
    high: int | None
    favoured: str  # with no even gap: the side that is clearly ahead at the printed one, if either is


def signed(number: float) -> str:
    return f"{round(number):+,}".replace("-", "−") if round(number) else "0"


def in_points(difference: Estimate) -> str:
    """A difference between shares in percentage points, with its interval."""
    return "{} ({} to {})".format(*(signed(100 * each) for each in difference))


class Balance(Tally):
    """With a `spread`, the figures of a plain tally are those of the battles at the printed gap."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.by_gap: dict[int, Record] = defaultdict(Record)
        self._by_card: dict[str, Record] = defaultdict(Record)
        self._secondaries: dict[str, SecondaryTally] = {}

    def count(self, result: Result) -> None:
        printed = self.job.tried_gap(result.game) is None
        if self.job.spread and not (printed and self.job.names_forces):  # a named list is no sample of built ones
            self.by_gap[result.green.points - result.blue.points].add(result.winner)
        if not printed:
            return
        super().count(result)
        for card in from_code(result.code).cards:
            self._by_card[card].add(result.winner)
        for side in SIDES:
            if card := result.of(side).secondary:
                kept = self._secondaries.setdefault(card, SecondaryTally(reference.entry(card)))
                kept.record.add(result.winner, side)
                kept.vp.add(result.of(side).secondary_vp)

    @property
    def cards(self) -> list[CardEffect]:
        return card_effects(self._by_card, self.record)

    @property
    def secondaries(self) -> list[SecondaryTally]:
        return sorted(self._secondaries.values(), key=lambda each: (-each.scored.value, each.card.id))

    @property
    def curve(self) -> Curve | None:
        return fit_curve(self.by_gap)

    @property
    def fair_gap(self) -> FairGap | None:
        """Its interval holds every gap at which the curve's own interval takes in 50%."""
        if not (curve := self.curve):
            return None
        least, most = self.job.gaps
        gap, favoured = None, ""
        if curve.even_at is not None and curve.at(least).value >= 0.5 >= curve.at(most).value:
            gap = _GAP_GRAIN * round(curve.even_at / _GAP_GRAIN)
        else:
            printed = curve.at(self.job.printed_gap)
            favoured = "blue" if printed.low > 0.5 else "green" if printed.high < 0.5 else ""
        tried = range(least, most + 1, _GAP_GRAIN)
        even = [each for each in tried if each == gap or curve.at(each).low <= 0.5 <= curve.at(each).high]
        low, high = min(even, default=least), max(even, default=most)
        return FairGap(gap, low if low > least else None, high if high < tried[-1] else None, favoured)

    def as_json(self) -> dict[str, Any]:
        fair = self.fair_gap
        gaps = {"printed": self.job.printed_gap, "tried": list(self.job.gaps), "fair": fair and fair._asdict()}
        cards = [
            {
                "id": card.id,
                "kind": card.kind,
                "games": record.played,
                "blue_share": record.share.as_json(),
                "effect": effect.as_json(),
            }
            for card, record, effect in self.cards
        ]
        secondaries = [
            {
                "id": each.card.id,
                "kept": each.record.played,
                "scored": each.scored.as_json(),
                "mean_vp": round(each.vp.mean, 3),
                "holder_share": each.record.share.as_json(),
            }
            for each in self.secondaries
        ]
        more = {"gap": gaps if self.job.spread else None, "cards": cards, "secondaries": secondaries}
        return super().as_json() | more
