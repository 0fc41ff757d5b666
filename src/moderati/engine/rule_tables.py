"""The figures that house rules may replace. A battle keeps its own copy."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True, kw_only=True)
class Row:
    """One result of a table; it applies from `roll` up to the next row's."""

    roll: int
    result: str
    hits: str = "0"  # a number, or dice such as "D3+1"
    strength: int = 0  # 0: the Titan's Scale
    distance: str = "0"  # inches moved, as a number or dice
    reach: float = 0  # inches for each point of the Titan's Scale


@dataclass(frozen=True, slots=True, kw_only=True)
class RuleTables:
    reactor_overload: tuple[Row, ...]
    machine_spirit: tuple[Row, ...]
    catastrophic_damage: tuple[Row, ...]
    fall: Row
    figures: dict[str, int] = field(default_factory=dict)
    switches: dict[str, bool] = field(default_factory=dict)
    stratagem_costs: dict[str, int] = field(default_factory=dict)  # of all the Stratagems that this battle knows
    edition: int = 1  # raised when a corrected rule asks new questions, which a battle under way must not meet

    def __hash__(self) -> int:
        return self.edition  # its dicts have no hash
