"""What the odds come to. Entry n of a tuple is the chance that the unit is alive with exactly n of that thing."""

from dataclasses import asdict, dataclass, is_dataclass


def _mean(chances: tuple[float, ...]) -> float:
    return sum(count * chance for count, chance in enumerate(chances))


@dataclass(frozen=True, slots=True, kw_only=True)
class TitanOutcome:
    destroyed: float
    compromised: float  # like all that follow, it counts only a Titan that is alive
    shields_down: float
    shields_burnt_out: float
    shut_down: float
    unscathed: float  # nothing but its shields has changed
    shields_left: tuple[float, ...]
    structure_left: tuple[float, ...]  # Head, Body and Legs together
    critical: dict[str, tuple[float, ...]]  # by location, then level
    disabled: tuple[float, ...]  # the chance for each of its weapons

    @property
    def mean_structure_left(self) -> float:
        return _mean(self.structure_left)

    @property
    def mean_shields_left(self) -> float:
        return _mean(self.shields_left)


@dataclass(frozen=True, slots=True, kw_only=True)
class BannerOutcome:
    destroyed: float
    unscathed: float
    knights_left: tuple[float, ...]
    structure_left: tuple[float, ...]  # of all its Knights together

    @property
    def mean_knights_left(self) -> float:
        return _mean(self.knights_left)

    @property
    def mean_structure_left(self) -> float:
        return _mean(self.structure_left)


@dataclass(frozen=True, slots=True, kw_only=True)
class FixtureOutcome:
    destroyed: float
    unscathed: float
    structure_left: tuple[float, ...]  # terrain or an Asset has one point

    @property
    def mean_structure_left(self) -> float:
        return _mean(self.structure_left)


UnitOutcome = TitanOutcome | BannerOutcome
Outcome = UnitOutcome | FixtureOutcome


def rounded(figures: object) -> object:
    """For comparing outcomes, so that two ways of reaching one figure come out equal."""
    if is_dataclass(figures) and not isinstance(figures, type):
        figures = asdict(figures)
    if isinstance(figures, dict | list | tuple):
        return [rounded(each) for each in (figures.values() if isinstance(figures, dict) else figures)]
    return round(figures, 12) if isinstance(figures, float) else figures


def percent(chance: float) -> str:
    """Never 0% or 100% for what is not certain."""
    if chance <= 0 or chance >= 1:
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.0005 else ">99.9%" if chance >= 0.9995 else f"{chance:.1%}"
