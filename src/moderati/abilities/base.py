"""Army rules, and among them abilities: effects that are called only for the units that own them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple, TypeGuard

from moderati.armoury.force import BannerEntry, TitanEntry
from moderati.armoury.list_rules import NO_CHANGE, ListRule
from moderati.armoury.profiles import Weapon
from moderati.engine.effects import Effect, Party
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Side
from moderati.engine.units import Titan, Unit

if TYPE_CHECKING:
    from moderati.abilities.rows.case import Condition

Entry = TitanEntry | BannerEntry
Sheet = Literal["orders", "move", "attack", "defence", "repair", "end"]

WHOLE = "the whole rule"
GROWN = "grown"  # the mount of a mutation's weapon, on which no Legio, maniple or wargear has any effect


class Limit(NamedTuple):
    """How often a rule may be used."""

    times: int = 1
    per: Literal["battle", "round", "phase"] = "battle"
    shared: bool = False  # True: by a whole side, and not by each unit


ONCE_A_BATTLE, ONCE_A_ROUND = Limit(), Limit(per="round")


class ArmyRule(Effect):
    """A rule that a force can bring."""

    category: ClassVar[str] = ""  # legio-trait, maniple-trait, wargear, personal-trait, stratagem...
    owner: ClassVar[str] = ""  # the Legio, maniple or House that it is for; empty if it is for any
    cost: ClassVar[int] = 0  # points, or Stratagem points; the lowest, where it varies
    unenforced: ClassVar[str] = ""  # the part that is left to the players, or `WHOLE`
    sheet: ClassVar[Sheet | None] = None  # at a table, where its toggle or its reminder stands

    # Who may take it. Only the checks of a list read these.
    takes: ClassVar["Condition | None"] = None  # of the unit
    needs: ClassVar[tuple[str, ...]] = ()  # of the force or the unit: loyalist, traitor, corrupted...
    price: ClassVar[Callable[[Entry, Weapon | None], int] | None] = None  # where `cost` varies
    slot: ClassVar[str] = ""  # a unit, or a weapon, has only one of the rules that share a slot
    in_lists: ClassVar[ListRule] = NO_CHANGE


class Ability(ArmyRule):
    """It belongs to each unit, weapon or force that lists its id, and to a Titan whose trait or maniple it is."""

    owned = True
    precedence = 3
    affects: ClassVar[Literal["own", "incoming", "both", "all"]] = "own"
    """Which rolls and events it is called for.

    own: what an owner does, and the rolls that it makes: those of its attacks, and its saves, checks and repairs.
    incoming: the rolls that the other unit makes in an attack by or on an owner.
    both: either of those.
    all: everyone's, as an aura needs. Its hooks must then test `owns` themselves.
    """
    fits: ClassVar[Callable[[Weapon], bool] | None] = None  # given: it is fitted to a weapon, and to which it may be
    limit: ClassVar[Limit | None] = None
    only_with: ClassVar[str] = ""  # the optional rule without which it does nothing
    also_on: ClassVar[tuple[Sheet, ...]] = ()  # further sheets that show its toggle

    def owned_by(self, unit: Unit) -> bool:
        if self.id in unit.entry.rules or unit.side == self.side:
            return True
        if type(self).fits:
            return any(self.id in weapon.rules for weapon in weapons_of(unit.entry))
        return isinstance(unit, Titan) and self.id in (unit.trait, unit.entry.maniple)

    def owns(self, unit: Party) -> TypeGuard[Unit]:
        return isinstance(unit, Unit) and self.owned_by(unit)

    def owners(self, state: State, side: Side | None = None) -> list[Unit]:
        """Those that are on the table."""
        return [unit for unit in state.fielded(side) if self.owned_by(unit)]

    def works_with(self, weapon: Weapon | None) -> bool:
        if weapon is None:
            return True
        if weapon.mount == GROWN and self.category in ("legio-trait", "crusade-trait", "maniple-trait", "wargear"):
            return False
        return not type(self).fits or self.id in weapon.rules

    def applies_to(self, unit: Party, other: Party = None, weapon: Weapon | None = None) -> bool:
        if self.affects == "own":
            return self.owns(unit) and self.works_with(weapon)
        return self.affects == "all" or self.owns(other) or (self.affects == "both" and self.owns(unit))

    # Lasting changes to profiles. They are made once, as a battle begins.

    def refit(self, entry: Entry) -> Entry:
        return entry

    def refit_weapon(self, weapon: Weapon, entry: Entry) -> Weapon:
        return weapon

    # Using it.

    @property
    def scarce(self) -> bool:
        return self.limit is not None and self.limit.per == "battle"

    def unspent(self, unit: Unit, state: State | None) -> bool:
        """Outside a battle, as in an odds query, nothing has been spent."""
        if self.limit is None:
            return True
        if state is None:  # hits from no weapon carry none, and the unit's own marks still count
            return unit.marks.get(f"{self.id}/used", 0) < self.limit.times
        notes, key = self._uses(self.limit, unit, state)
        return notes.get(key, 0) < self.limit.times

    def spend(self, unit: Unit, state: State) -> None:
        if self.limit:
            notes, key = self._uses(self.limit, unit, state)
            notes[key] = notes.get(key, 0) + 1

    def _uses(self, limit: Limit, unit: Unit, state: State) -> tuple[dict[str, int], str]:
        key = f"{self.id}/used" + (f"/{state.phase}" if limit.per == "phase" else "")
        if limit.shared:
            return state.memory, f"{key}/{unit.side}" + ("" if limit.per == "battle" else f"/{state.round}")
        return unit.marks if limit.per == "battle" else unit.this_round, key

    def available(self, unit: Unit, state: State) -> bool:
        """Whether its toggle is worth showing on the unit's sheet."""
        return self.unspent(unit, state)

    def offer(self, step: Step, unit: Unit, question: str = "", *, pays: bool = True) -> bool:
        """Ask whether a unit uses it now, and count the use. A bot says yes if it `pays`."""
        prompt = f"{self.name}: {question}" if question else f"Does {unit.name} use {self.name}?"
        if not (self.unspent(unit, step.state) and step.players.confirm(unit, self.id, prompt, advised=pays)):
            return False
        self.spend(unit, step.state)
        step.tell(f"{unit.name} uses {self.name}.", unit, kind="ability", rules=[self.id], chosen=self.id)
        return True


def weapons_of(entry: Entry) -> tuple[Weapon, ...]:
    if isinstance(entry, TitanEntry):
        return entry.weapons
    return tuple(weapon for knight in entry.knights for weapon in knight.weapons)
