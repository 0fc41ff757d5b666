"""Stratagems that move a unit, or change how it moves."""

from dataclasses import replace
from typing import ClassVar

from moderati.abilities.rows.actions import bar_orders
from moderati.abilities.rows.case import ALWAYS
from moderati.abilities.rows.clauses import passes, when
from moderati.abilities.rows.conditions import chassis, noted, ordering, scale, titan, titan_is
from moderati.abilities.rows.markers import pick_spot
from moderati.abilities.stratagems.base import LOYALIST, TRAITOR
from moderati.abilities.stratagems.outflank import Outflank
from moderati.abilities.stratagems.rows import (
    DONE,
    ForTheBattle,
    ForTheRound,
    Interrupt,
    StratagemRow,
    cede_first_player,
)
from moderati.armoury.profiles import SIDESTEPS, SUREFOOTED
from moderati.engine.asks import Option
from moderati.engine.proposals import Apart, Place
from moderati.engine.situations import Hits
from moderati.engine.step import Step
from moderati.engine.table import Side, opponent
from moderati.engine.units import RESERVE, Titan, Unit
from moderati.rules import damage, deployment, forced_moves, hits, losses, movement, spirit, targets

mobile = titan_is(lambda unit: unit.order != "shutdown" and "immobilised" not in unit.critical_effects)


class Gait(ForTheRound):
    """For the round, the Titans' chassis have one more special rule."""

    special: ClassVar[str]

    def affect(self, step: Step, titan: Titan) -> None:
        titan.entry = replace(
            titan.entry, chassis=replace(titan.chassis, special=(*titan.chassis.special, self.special))
        )

    def end_for(self, unit: Unit) -> None:
        super().end_for(unit)
        if isinstance(unit, Titan):
            special = list(unit.chassis.special)
            special.remove(self.special)
            unit.entry = replace(unit.entry, chassis=replace(unit.chassis, special=tuple(special)))


class TheLongRetreat(Gait):
    id, name, needs = "the-long-retreat", "The Long Retreat", LOYALIST
    summary = "In Strategy: this round your Titans move sideways and backwards at full Speed."
    special = SIDESTEPS


class RelentlessMarch(Gait):
    id, name, owner = "relentless-march", "Relentless March", "legio-osedax"
    summary = "In Strategy: this round Full Stride needs no check, and Difficult and Dangerous terrain have no effect."
    special = SUREFOOTED
    clauses = (when(ordering("full-stride"), passes()),)


class Advance(StratagemRow):
    """A move before the battle's first Movement phase, with no push."""

    first_round, only = True, mobile
    farthest: ClassVar[int | None] = None

    def affect(self, step: Step, titan: Titan) -> None:
        allowed = movement.allowance(titan, step.hooks, step.state.tables)
        most = min(filter(None, (allowed.most_inches, self.farthest)), default=None)
        movement.walk(step, titan, allowed._replace(most_inches=most), free=True)
        titan.this_round[self.id] = 1


class MarchOfTheDead(Advance):
    id, name, owner = "march-of-the-dead", "March of the Dead", "legio-mortis"
    summary = "In round 1's Strategy phase: each Titan may move, with no push. The enemy is then First Player."

    def resolve(self, step: Step, side: Side, units: list[Unit], unit: Unit | None) -> None:
        super().resolve(step, side, units, unit)
        cede_first_player(step, side)


class MethodicalAdvance(Advance):
    id, name, owner = "methodical-advance", "Methodical Advance", "legio-kulisaetai"
    summary = (
        "In round 1's Strategy phase: the Titans of one Scale may move, with no push. Those that do take no order, and "
        "the enemy is First Player."
    )

    def recipients(self, step: Step, side: Side, unit: Unit | None) -> list[Unit]:
        titans = self.candidates(step, side, unit)
        sizes = [each.scale for each in titans]
        options = [Option(str(size), f"Scale {size}") for size in sorted(set(sizes), key=lambda n: -n * sizes.count(n))]
        chosen = int(self.choose(step, side, "which Scale?", options).id)
        return [each for each in titans if each.scale == chosen]

    def resolve(self, step: Step, side: Side, units: list[Unit], unit: Unit | None) -> None:
        super().resolve(step, side, units, unit)
        for each in units:
            if "moved" in each.this_round:
                bar_orders(step, each)
        cede_first_player(step, side)


class ScoutingRun(Advance):
    id, name, owner = "scouting-run", "Scouting Run", "legio-crusade"
    summary = 'After deployment: one Titan of Scale 6 or less moves up to 6", with no push.'
    rulings = ("Each copy is for a different Titan.",)
    timing, goes_to, repeatable, farthest = "deployed", "one", True, 6
    among, only = titan & scale(most=6), mobile & ~noted(id)


class FogOfWar(StratagemRow):
    id, name, owner = "fog-of-war", "Fog of War", "legio-solaria"
    summary = "In round 1's Strategy phase: deploy one Warhound again."
    goes_to, first_round, repeatable, among = "one", True, True, chassis("warhound")

    def affect(self, step: Step, titan: Titan) -> None:
        deployment.redeploy(step, titan)


class LocomotiveOverride(StratagemRow):
    id, name, owner = "locomotive-override", "Locomotive Override", "legio-crusade"
    summary = "In Combat: a Titan of Scale 9 or 10 turns up to 180°, and takes a level of Critical Damage to its Legs."
    timing, phases, goes_to, among, only = "mid-phase", ("combat",), "one", titan & scale(9, 10), mobile

    def appeal(self, unit: Unit) -> float:
        return "combat" not in unit.this_round

    def affect(self, step: Step, titan: Titan) -> None:
        if movement.walk(step, titan, movement.Allowance(0, 4, None, ()), free=True).turned or step.state.free_play:
            damage.critical_damage(step, titan, "legs", Hits(source=self.name, strength=0))


class ImpetuousMachineSpirit(Interrupt):
    id, name, owner = "impetuous-machine-spirit", "Impetuous Machine Spirit", "legio-atarus"
    summary = 'In place of a roll for an awakened Machine Spirit, it is Impetuous, and moves D6+2".'
    timing, among = "spirit-wakes", titan_is(lambda unit: not unit.entry.corrupted)

    def outcome(self, step: Step, unit: Unit) -> str:
        assert isinstance(unit, Titan)
        spirit.face_the_enemy(step, unit, self.name)
        forced_moves.shove(step, unit, step.dice.total(unit, "impetuous", "Inches moved", "D6+2"), self.name)
        return DONE


class WarpDisplacement(StratagemRow):
    id, name, needs = "warp-displacement", "Warp Displacement", TRAITOR
    summary = (
        'In any phase: one unit is carried 2D6" in a line of your choice, through anything. It is destroyed if it '
        "lands in Blocking terrain. Other terrain there is destroyed, and deals it D3 S7 hits."
    )
    rulings = ("Deadly terrain destroys it as usual, and terrain that a mission fixes is not removed.",)
    timing, goes_to, among = "mid-phase", "one", ALWAYS

    def resolve(self, step: Step, side: Side, units: list[Unit], unit: Unit | None) -> None:
        (moved,) = units
        inches = step.dice.total(moved, self.id, f"How far is {moved.name} carried?", "2D6")
        prompt = f'{self.name}: pick the point toward which {moved.name} goes {inches}".'
        spot = pick_spot(step, side, prompt, topic="displace", about=(moved.id, inches))
        way = "through the warp, the way that its player chooses"
        travel = forced_moves.shove(step, moved, inches, self.name, way=way, collides=False, leaps_toward=spot)
        if travel and travel.struck == "terrain":
            for model in moved.standing:
                losses.lose_model(step, moved, model, how="inside Blocking terrain")
        elif travel and moved.fielded:
            forced_moves.collide(step, moved, travel)
            self._land(step, moved)

    def _land(self, step: Step, unit: Unit) -> None:
        rough = [piece for piece in step.state.table.terrain if piece.kind in ("difficult", "dangerous")]
        if unit.fielded and (pieces := step.tape.within(0, unit.id, rough)):
            for piece in [piece for piece in pieces if not (piece.permanent or piece.rule)]:
                step.tape.lift(piece.id)
                step.tell(f"{piece.name} is destroyed.", kind="terrain")
            targets.forget_sightings(step)
            body = "body" if isinstance(unit, Titan) else ""
            hits.roll_hits(step, unit, "D3", Hits(source=self.name, strength=7, location=body, void_saves=False))


class CombatDrop(ForTheBattle):
    id, name, owner = "combat-drop", "Combat Drop", "legio-tempestus"
    summary = (
        'Hold back a Titan of Scale 7 or less. In a Strategy phase from round 2 it lands more than 3" from any enemy, '
        'scatters D6", and does nothing until Damage Control. A crash may destroy it.'
    )
    rulings = (
        "It stops at the first thing in the way of its scatter. Blocking terrain deals it D3+2 S9 hits, a smaller unit "
        "is a collision, and any other unit destroys it.",
        "It must land in the last round at the latest.",
    )
    timing, goes_to, among, only = "deployment", "one", titan & scale(most=7), ~noted(Outflank.id)

    def affect(self, step: Step, titan: Titan) -> None:
        titan.status = RESERVE

    def round_opens(self, step: Step) -> None:
        state = step.state
        for unit in [each for each in state.units.values() if self.id in each.marks and each.status == RESERVE]:
            prompt = f"{self.name}: does {unit.name} land now?"
            last = state.round >= state.rounds
            if state.round > 1 and (last or step.players.confirm(unit, "drop-now", prompt, advised=True)):
                self._drop(step, unit)

    def _drop(self, step: Step, unit: Unit) -> None:
        enemies = tuple(each.id for each in step.state.fielded(opponent(unit.side)))
        prompt = f'Place {unit.name} anywhere more than 3" from an enemy.'
        place = Place(
            topic="drop", prompt=prompt, side=unit.side, unit=unit.id, thing=unit.id, apart=(Apart(enemies, 3),)
        )
        if not deployment.bring_on(step, unit, place):
            return
        self.end_for(unit)
        unit.this_round |= {"no-orders": 1, "movement": 1}
        inches = step.dice.total(unit, "thrown", f"{unit.name} scatters", "D6", aside=True)
        travel = forced_moves.shove(
            step, unit, inches, self.name, bearing=step.dice.bearing(), rolled="D6", collides=False
        )
        struck = travel and step.state.units.get(travel.struck)
        if travel and travel.struck == "terrain":
            hits.roll_hits(step, unit, "D3+2", Hits(source=self.name, strength=9))
        elif travel and struck and unit.fielded:
            if struck.scale >= unit.scale:
                losses.lose_model(step, unit, unit.id, how=f"as it lands on {struck.name}")
            forced_moves.collide(step, unit, travel)


CARDS = (
    TheLongRetreat,
    WarpDisplacement,
    RelentlessMarch,
    MarchOfTheDead,
    MethodicalAdvance,
    ScoutingRun,
    FogOfWar,
    LocomotiveOverride,
    ImpetuousMachineSpirit,
    CombatDrop,
)
