"""Legio Atarus."""

from collections import Counter

from moderati.abilities.base import ONCE_A_BATTLE, ONCE_A_ROUND, Limit
from moderati.abilities.rows.categories import LegioTrait, PersonalTrait, UnitRule
from moderati.abilities.rows.clauses import ARMOUR, REACTOR, refit_weapon, reroll, set_roll, when, with_traits
from moderati.abilities.rows.conditions import against, in_combat
from moderati.abilities.rows.markers import LeavesMarkers
from moderati.abilities.rows.options import mode
from moderati.abilities.rows.out_of_turn import sidestep
from moderati.abilities.rows.reactions import spirit_is
from moderati.abilities.rows.rule import Group, personal_trait
from moderati.abilities.rows.weapons import apocalypse_missiles
from moderati.armoury.list_rules import WEAPON_UPGRADE
from moderati.engine.dice import title
from moderati.engine.situations import Hits
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Marker, Side, opponent
from moderati.engine.units import Fixture, Titan, Unit, unit_of
from moderati.rules import combat, groups, orders, reactor, targets
from moderati.rules import hits as batches

_hated = against("legio-mortis", "legio-fureans")


class SeizingTheInitiative(LegioTrait):
    id, name = "seizing-the-initiative", "Seizing the Initiative"
    summary = "Once a battle, re-roll a lower roll for the Opus Titanica. If you then win, you must go first."
    limit = Limit(shared=True)

    def after_initiative_roll(self, step: Step, rolls: dict[Side, int]) -> Side | None:
        for side in SIDES:
            titans = [unit for unit in step.state.units_of(side) if self.owned_by(unit) and groups.maniple_of(unit)]
            theirs = rolls[opponent(side)]
            question = f"re-roll your {rolls[side]} against their {theirs}?"
            if (
                titans
                and rolls[side] < theirs
                and self.offer(step, titans[0], question, pays=step.state.round > 1 and theirs < 7)
            ):
                (rolls[side],) = step.dice.again(side, "initiative", "Roll for the Opus Titanica", 1, 10, ())
                return side
        return None


class Headstrong(PersonalTrait):
    id, name = "headstrong", "Headstrong"
    summary = "In the End phase the Titan may keep its order for the next round, with no new check."

    def round_ends(self, step: Step) -> None:
        for titan in step.state.titans():
            ordered = self.owned_by(titan) and titan.order not in ("", "shutdown")
            if ordered and self.offer(step, titan, f"keep {title(titan.order)}?", pays=titan.critical["head"] > 1):
                titan.marks[self.id] = orders.ORDER_DIE.index(titan.order)

    def phase_opens(self, step: Step) -> None:
        for titan in self.owners(step.state):
            if (kept := titan.marks.pop(self.id, None)) is not None and not titan.order:
                orders.give(step, titan, orders.ORDER_DIE[kept])


class UnconventionalThinker(PersonalTrait):
    id, name = "unconventional-thinker", "Unconventional Thinker"
    summary = 'Once a battle, as an enemy Titan is about to move or fire, move up to D6" any way and turn up to 90°.'
    rulings = ("It is used as the enemy Titan activates, before it pushes its reactor or names a target.",)
    affects, limit, sheet = "all", ONCE_A_BATTLE, "defence"

    def on_activation(self, step: Step, unit: Unit) -> None:
        acting = isinstance(unit, Titan) and step.state.phase != "damage-control"
        for titan in self.owners(step.state, opponent(unit.side)) if acting else ():
            if combat.can_act(titan) and self.offer(
                step, titan, f"move before {unit.name} acts?", pays=unit.order == "charge"
            ):
                sidestep(step, titan, step.dice.total(titan, "sidestep", f"Inches for {titan.name}", "D6"), turns=2)


class InfernusMissiles(LeavesMarkers):
    id, name, category, cost = "infernus-missiles", "Infernus Missiles", "wargear", 25
    summary = (
        'Apocalypse missiles gain Voidbreaker (2), and leave a 5" fire under a unit that they hit. In the End phase '
        "it deals a Strength 4 hit, with no saves, to each model on it: to a Titan's Legs."
    )
    rulings = (
        "With Destroying Terrain, Blocking terrain that the fire touches takes such a hit at once and in the "
        "End phase.",
    )
    fits, slot = apocalypse_missiles, WEAPON_UPGRADE
    clauses = (refit_weapon(lambda weapon: with_traits(weapon, voidbreaker=2)),)

    def _flames(self, count: int = 1) -> Hits:
        return Hits(source="Infernus fire", count=count, strength=4, location="legs", void_saves=False, ion_saves=False)

    def _terrain_under(self, step: Step, fire: Marker) -> list[Fixture]:
        return step.tape.within(
            0, fire.id, [each for each in targets.fixtures(step) if step.state.table.piece(each.id)]
        )

    def after_hits(self, step: Step, target: Unit | Fixture, hits: Hits) -> None:
        if isinstance(target, Fixture) or not (self.works_with(hits.weapon) and self.owns(hits.attacker)):
            return
        fire = self.put(step, hits.attacker.side, target)
        for piece in self._terrain_under(step, fire):
            step.state.notes[self.id] = (*step.state.notes.get(self.id, ()), piece.id)
            batches.inflict(step, piece, self._flames())

    def end_phase(self, step: Step) -> None:
        state = step.state
        alight = [each for each in targets.fixtures(step) if each.id in state.notes.get(self.id, ())]
        state.notes.pop(self.id, None)
        for fire in [*[marker.id for marker in state.table.markers_of(self.id)], *[piece.id for piece in alight]]:
            models = step.tape.ids_within(0, fire, [model for unit in state.fielded() for model in unit.standing])
            for unit, count in Counter(map(unit_of, models)).items():
                batches.suffer(step, state.units[unit], self._flames(count))
        self.clear(step)
        for piece in alight:
            batches.suffer(step, piece, self._flames())


class AdvancedReactor(UnitRule):
    id, name = "advanced-reactor", "Advanced Reactor"
    summary = "The Reactor die's 2 heat counts as 1. A Machine Spirit that wakes is always Wrathful."
    clauses = (
        set_roll(
            REACTOR, faces=tuple(reactor.ONE_HEAT if face == reactor.TWO_HEAT else face for face in reactor.REACTOR_DIE)
        ),
        spirit_is("wrathful"),
    )


LEGIO = Group(
    "legio-atarus",
    "Legio Atarus",
    (
        SeizingTheInitiative,
        Headstrong,
        personal_trait(
            "shedim-drift-veteran",
            "Shedim Drift Veteran",
            "In Combat, re-roll the Armour rolls of one weapon; against Legio Mortis or Fureans, those of all.",
            mode(reroll(ARMOUR), only=in_combat & ~_hated),
            when(in_combat & _hated, reroll(ARMOUR)),
            limit=ONCE_A_ROUND,
            ruling="The dice that do no harm are re-rolled.",
        ),
        UnconventionalThinker,
        InfernusMissiles,
        AdvancedReactor,
    ),
)
