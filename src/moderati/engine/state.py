"""Everything that a battle is at one moment, as plain data. The dice seed is not part of it."""

from dataclasses import dataclass, field, replace
from typing import Any

from moderati.armoury.force import OwnRule
from moderati.armoury.traits import UNENFORCED_STRATAGEM
from moderati.engine.rule_tables import RuleTables
from moderati.engine.table import Side, Table
from moderati.engine.units import FIELDED, Titan, Unit, unit_of

__all__ = ["Army", "Award", "InPlay", "Notes", "State", "Task", "Verdict"]

Notes = dict[str, tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Task:
    """A step waiting to be run: the name it has in the rulebook, and what it is about."""

    name: str
    label: str = ""
    side: Side | None = None
    unit: str = ""
    effect: str = ""
    detail: str = ""
    args: dict[str, Any] | None = None  # JSON values only


@dataclass(frozen=True, slots=True)
class InPlay:
    """A card, mission or option in force, with its holder if it serves one side."""

    id: str
    side: Side | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Army:
    name: str
    kind: str  # legio or household
    points: int  # at the start of the battle
    seats: tuple[str, ...]  # the first speaks for the side
    legio_rules: int = 0
    listed_stratagems: tuple[str, ...] = ()  # from its list; hidden from the opponent
    reminders: tuple[str, ...] = ()
    legio: str = ""
    rules: tuple[str, ...] = ()  # the ids of the army rules that belong to the whole side
    own_rules: tuple[OwnRule, ...] = ()
    own_stratagems: tuple[OwnRule, ...] = ()  # hidden from the opponent

    def public(self) -> "Army":
        """Without the Stratagems of its list, whether or not we enforce them."""
        if not (self.listed_stratagems or self.own_stratagems or self.reminders):
            return self
        reminders = tuple(each for each in self.reminders if not each.startswith(UNENFORCED_STRATAGEM))
        return replace(self, listed_stratagems=(), own_stratagems=(), reminders=reminders)


@dataclass(frozen=True, slots=True)
class Award:
    """Victory points with their reason. An award of 0 explains what was missed."""

    side: Side
    column: str  # primary, secondary, stratagems or adjustment
    vp: int
    reason: str
    rule: str = ""


@dataclass(frozen=True, slots=True)
class Verdict:
    winner: Side | None
    reason: str


@dataclass(slots=True, kw_only=True)
class State:
    table: Table
    tables: RuleTables
    armies: dict[Side, Army]
    units: dict[str, Unit]
    effects: tuple[InPlay, ...] = ()
    agenda: list[Task] = field(default_factory=list)
    free_play: bool = False  # True: the players begin activations as they please; no turn order is kept
    rounds: int = 5
    round: int = 0
    phase: str = "set-up"
    controller: Side = "blue"  # has control of the battlefield
    first_player: Side = "blue"
    memory: dict[str, int] = field(default_factory=dict)  # effects' public numbers, keyed "effect-id/what"
    notes: Notes = field(default_factory=dict)  # effects' public ids and words, keyed likewise
    secrets: dict[Side, Notes] = field(default_factory=lambda: {"blue": {}, "green": {}})
    awards: tuple[Award, ...] = ()
    verdict: Verdict | None = None

    def _sharing(self, armies: dict[Side, Army], secrets: dict[Side, Notes]) -> "State":
        # Written out, since a bot's every choice needs one and dataclasses.replace takes five times as long.
        return State(
            table=self.table,
            tables=self.tables,
            armies=armies,
            units=self.units,
            effects=self.effects,
            agenda=self.agenda,
            free_play=self.free_play,
            rounds=self.rounds,
            round=self.round,
            phase=self.phase,
            controller=self.controller,
            first_player=self.first_player,
            memory=self.memory,
            notes=self.notes,
            secrets=secrets,
            awards=self.awards,
            verdict=self.verdict,
        )

    def clone(self) -> "State":
        clone = self._sharing(self.armies.copy(), {side: notes.copy() for side, notes in self.secrets.items()})
        clone.table = self.table.clone()
        clone.units = {unit_id: unit.clone() for unit_id, unit in self.units.items()}
        clone.agenda, clone.memory, clone.notes = self.agenda.copy(), self.memory.copy(), self.notes.copy()
        return clone

    def seen_by(self, side: Side | None) -> "State":
        """This state without the secrets of any other side. It shares its parts, so it is only for reading."""
        armies, secrets = self.armies.copy(), self.secrets.copy()
        for owner, army in self.armies.items():
            if owner != side:
                armies[owner], secrets[owner] = army.public(), {}
        return self._sharing(armies, secrets)

    @property
    def over(self) -> bool:
        return self.verdict is not None

    def units_of(self, side: Side) -> list[Unit]:
        """A side's units, on the table or not."""
        return [unit for unit in self.units.values() if unit.side == side]

    def fielded(self, side: Side | None = None) -> list[Unit]:
        """The units on the table: one side's, or everyone's with the First Player's first."""
        if side is not None:
            return [unit for unit in self.units.values() if unit.side == side and unit.status == FIELDED]
        return [unit for each in self.turn_order for unit in self.fielded(each)]

    def titans(self, side: Side | None = None) -> list[Titan]:
        """The Titans among `fielded`."""
        return [unit for unit in self.fielded(side) if isinstance(unit, Titan)]

    @property
    def turn_order(self) -> tuple[Side, Side]:
        return ("blue", "green") if self.first_player == "blue" else ("green", "blue")

    def side_of(self, seat: str) -> Side | None:
        return next((side for side, army in self.armies.items() if seat in army.seats), None)

    def vp(self, side: Side, column: str = "") -> int:
        return sum(award.vp for award in self.awards if award.side == side and column in ("", award.column))

    def name_of(self, thing: str) -> str:
        """What players call a unit, a model, a marker or a terrain piece."""
        if unit := self.units.get(unit_of(thing)):
            return unit.name if thing == unit.id else f"{unit.name}, Knight {thing.partition('.')[2]}"
        found = self.table.markers.get(thing) or self.table.piece(thing)
        return found.name if found else thing
