"""Stratagems that change the ground, the air or the light."""

from collections.abc import Iterable
from typing import ClassVar

from moderati.abilities.rows.case import ALWAYS, Case, Condition
from moderati.abilities.rows.clauses import COMMAND, HIT, SAVE, add, change, for_anyone, reroll, when
from moderati.abilities.rows.conditions import of_legio
from moderati.abilities.rows.markers import LeavesMarkers, by_marker, landing, pick_spot
from moderati.abilities.stratagems.base import TRAITOR, Stratagem
from moderati.abilities.stratagems.rows import ForTheBattle, InsteadOfActing, glance_within, stratagem
from moderati.armoury.profiles import Weapon
from moderati.engine.asks import Option
from moderati.engine.effects import Party
from moderati.engine.proposals import Apart, Place
from moderati.engine.questions import Aura, Travel
from moderati.engine.roll_specs import RollSpec
from moderati.engine.rolls import parse_dice
from moderati.engine.situations import Attack, Hits
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Marker, Side, Terrain
from moderati.engine.units import Banner, Fixture, Titan, Unit
from moderati.geometry.plane import heading
from moderati.rules import hits, reactor, targets

# Markers.


class Cloud(Stratagem, LeavesMarkers):
    """A 5" marker that is placed anywhere, and lies until the round ends."""

    aim: ClassVar[str] = "smoke"  # the topic of its placing

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        prompt = f'{self.name}: place the {self.diameter:g}" marker anywhere.'
        self.put(step, side, pick_spot(step, side, prompt, self.diameter, topic=self.aim))
        return True


class ConcealmentBarrage(Cloud):
    id, name = "concealment-barrage", "Concealment Barrage"
    summary = 'In Strategy: place a 5" marker anywhere. It blocks sight until the round ends.'
    opaque = True


class TracerCloud(Cloud):
    id, name = "tracer-cloud", "Tracer Cloud"
    summary = 'In Strategy: place a 5" marker anywhere. This round, attacks on a unit under it re-roll misses.'
    rulings = ("Both sides' attacks do.",)
    aim = "bombard"
    clauses = (for_anyone(when(by_marker("under the Tracer Cloud", of_other=True), reroll(HIT))),)


class StygianVeil(Stratagem, LeavesMarkers):
    id, name, owner = "stygian-veil", "Stygian Veil", "legio-tritonis"
    summary = (
        'In Strategy: pick up to three points, at least 10" apart. Until the End phase, nothing is seen within 3" of '
        'one, and units of other Legios within 6" have -2 on Command checks.'
    )
    diameter, opaque, reach, once_a_phase = 6, True, 3, True
    clauses = (for_anyone(when(~of_legio(owner) & by_marker('within 6" of a point of the veil', 3), add(COMMAND, -2))),)

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        points: list[str] = []
        for _ in range(3):
            apart = (Apart(tuple(points), 10, inclusive=True, by_centre=True),)
            prompt = f'{self.name}: pick a point, at least 10" from the others.'
            if not (marker := self.put_by(step, side, prompt, apart=apart, optional=bool(points))):
                break
            points.append(marker.id)
        return True

    def phase_opens(self, step: Step) -> None:
        if step.state.phase == "end":
            self.clear(step)


def _irradiated(roll: RollSpec, case: Case) -> RollSpec:
    """One more void save; or the ion save against a hit that is 1 stronger."""
    banner = case.unit
    if isinstance(banner, Banner) and case.impact:
        row = [each for each in banner.chassis.ion_shields if each.min_models <= len(banner.standing)][-1:]
        usual, worse = (row[0].saves[min(max(case.impact.hits.strength + n - 6, 0), 4)] if row else 0 for n in (0, 1))
        return roll.changed(case.rule, base=worse or 7, fixed=not worse) if worse != usual else roll
    count, sides, more = parse_dice(roll.further or "0")
    return roll.changed(case.rule, further=f"{count}D{sides}+{more + 1}" if count else str(more + 1))


CURSED_EARTH = stratagem(
    ForTheBattle,
    "cursed-earth",
    "Cursed Earth",
    "In round 1's Strategy phase: for the battle, every Titan rolls one more void save against each attack, and hits "
    "count as 1 stronger against ion shields.",
    change(SAVE, _irradiated),
    whose="both",
    among=ALWAYS,
    first_round=True,
)

under_the_marker = Condition(lambda case: None if case.assumed else case.rule.id in (case.tags or ()))


class DirectedRadburst(InsteadOfActing, LeavesMarkers):
    id, name, owner = "directed-radburst", "Directed Radburst", "legio-crusade"
    summary = (
        'In place of its move, a Titan gains 1 heat and puts a 5" marker within 2". This round, a Titan under it rolls '
        "one more void save, and hits count as 1 stronger against ion shields there."
    )
    phases, repeatable = ("movement",), True
    clauses = (for_anyone(when(under_the_marker, change(SAVE, _irradiated))),)

    def affect(self, step: Step, titan: Titan) -> None:
        prompt = f'{self.name}: place the hole of the 5" marker within 2" of {titan.name}.'
        self.put_by(step, titan.side, prompt, near=titan.id, inches=2)
        reactor.add_heat(step, titan, 1, self.name)

    def auras(self, state: State, occasion: str, unit: Unit | Fixture) -> Iterable[Aura]:
        markers = tuple(marker.id for marker in self.markers(state))
        return [Aura(self.id, "under a Radburst marker", markers)] if markers and occasion == "save" else []


# The ground.


class ScatterableMines(Stratagem):
    id, name = "scatterable-mines", "Scatterable Mines"
    summary = 'In Strategy: a point anywhere, scattered D10". The ground within 6" of it is Dangerous for this round.'

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        centres = [point for shape in landing(step, side, self.name, "D10").shapes for point in shape]
        ring = [heading(degrees) for degrees in range(0, 360, 15)]
        shape = tuple((round(x + 6 * dx, 3), round(y + 6 * dy, 3)) for x, y in centres for dx, dy in ring)
        number = sum(piece.id.startswith(self.id) for piece in step.state.table.terrain) + 1
        step.tape.add_terrain(Terrain(id=f"{self.id}-{number}", name="Minefield", kind="dangerous", shape=shape))
        step.tell('The ground within 6" of the mines is Dangerous until the round ends.', kind="terrain")
        return True

    def round_ends(self, step: Step) -> None:
        for piece in step.state.table.terrain:
            if piece.id.startswith(self.id):
                step.tape.lift(piece.id)
                step.tell("The minefield is removed.", kind="terrain")


class UnhallowedGround(Stratagem):
    id, name, needs = "unhallowed-ground", "Unhallowed Ground", TRAITOR
    summary = (
        "In round 1's Strategy phase: as each Movement phase ends, every unit that has not moved in it takes D3 S6 "
        "hits to the Legs, with no saves."
    )
    rulings = ("Turning on the spot is not moving.",)
    first_round = True

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        step.tell("From now on, the ground harms any unit that does not move.", kind="terrain")
        return True

    def after_move(self, step: Step, unit: Unit, travel: Travel, forced: bool) -> None:
        if travel.moved and step.state.phase == "movement":
            unit.this_round[f"{self.id}/moved"] = 1

    def phase_opens(self, step: Step) -> None:
        for unit in step.state.units.values() if step.state.phase == "movement" else ():
            if not unit.fielded:  # to arrive is to move
                unit.this_round[f"{self.id}/moved"] = 1

    def movement_ends(self, step: Step) -> None:
        for unit in [each for each in step.state.fielded() if f"{self.id}/moved" not in each.this_round]:
            legs = "legs" if isinstance(unit, Titan) else ""
            each = Hits(source=self.name, strength=6, location=legs, void_saves=False, ion_saves=False)
            hits.roll_hits(step, unit, "D3", each)


class BurnedOnes(Stratagem):
    id, name, owner = "burned-ones", "Burned Ones", "legio-infernus"
    summary = (
        "In Combat: a piece of Blocking terrain within 12\" of one of the Legio's Titans becomes Difficult terrain."
    )
    rulings = ("Terrain that a mission or a card makes indestructible is spared.",)
    timing, phases, repeatable = "mid-phase", ("combat",), True

    def _pieces(self, step: Step, side: Side) -> list[Terrain]:
        """The largest first."""
        state = step.state
        pieces = [piece for piece in state.table.terrain if piece.kind == "blocking" and not piece.permanent]
        titans = [each for each in state.titans(side) if each.entry.legio == self.owner]
        near = [piece for piece in pieces if glance_within(step, 12, piece.id, titans)]
        return sorted(near, key=lambda piece: -piece.height)

    def in_reach(self, step: Step, side: Side, unit: Unit | None) -> bool:
        return bool(self._pieces(step, side)) or not step.state.table.on_screen

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        if not (options := [Option(piece.id, piece.name) for piece in self._pieces(step, side)]):
            step.tell("Replace the piece with Difficult terrain of the same size.", kind="instruction")
            return True
        piece = step.players.choose(side, self.id, f"{self.name}: which piece?", options, advice=options[0].id)
        step.tape.change_terrain(piece.id, kind="difficult", height=0.5, name=f"Ruins of {piece.label}")
        targets.forget_sightings(step)
        step.tell(f"{piece.label} burns down, and leaves Difficult terrain.", kind="terrain")
        return True


class FalseIntel(Stratagem):
    id, name = "false-intel", "False Intel"
    summary = 'Before deployment: move one Objective token up to D6".'
    timing = "deployment"

    def _tokens(self, state: State) -> list[Marker]:
        return [marker for marker in state.table.markers_of("objective") if not marker.carried_by]

    def suits(self, state: State, side: Side) -> bool:
        return bool(self._tokens(state))

    def playable(self, step: Step, side: Side, unit: Unit | None) -> bool:
        return self.suits(step.state, side)

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        options = [Option(marker.id, marker.name) for marker in self._tokens(step.state)]
        token = step.players.choose(side, self.id, f"{self.name}: which objective?", options)
        inches = step.dice.total(side, "token-moved", f"How far may {token.label} move?", "D6")
        prompt = f'Move {token.label} up to {inches}".'
        step.tape.place(Place(topic="facility", prompt=prompt, side=side, thing=token.id, near=token.id, inches=inches))
        step.tell(f'{token.label} is moved by up to {inches}".', kind="stratagem")
        return True


# The light.


class Darkness(Stratagem):
    """A unit cannot attack what is beyond its sight, unless that has given itself away in this round."""

    first_round = True
    reads = ("marks", "this_round")

    def roll_for_sight(self, step: Step, who: Side | Unit, units: Iterable[Unit], seers: str) -> None:
        inches = 5 * step.dice.total(who, "sight", f'{self.name}: {seers} 5" for each point', "D6+1")
        for unit in units:
            unit.marks[self.id] = inches
        step.tell(f'{self.name}: {seers} {inches}".', kind="weather", amount=inches)

    def _sight(self, unit: Party) -> int:
        return unit.marks.get(self.id, 0) if isinstance(unit, Titan | Banner) else 0

    def lit_up(self, target: Unit | Fixture) -> bool:
        return not isinstance(target, Fixture) and "fired" in target.this_round

    def applies_to(self, unit: Party, other: Party = None, weapon: Weapon | None = None) -> bool:
        return bool(self._sight(unit))

    def ranges_for(self, attacker: Unit | Fixture, target: Unit | Fixture) -> Iterable[float]:
        return filter(None, [self._sight(attacker)])

    def forbids(self, attack: Attack) -> str:
        sight = self._sight(attack.attacker)
        unseen = sight and attack.shot.beyond(sight) and not self.lit_up(attack.target)
        return f'it is more than {sight}" away in the dark' if unseen else ""


class DawnAttack(Darkness):
    id, name = "dawn-attack", "Dawn Attack"
    summary = (
        "In round 1's Strategy phase: in rounds 1 and 2 each Titan sees only (D6+1) x 5\", but any can target a Titan "
        "that has fired in that round."
    )
    rulings = ("Each Titan rolls once for each round, as it opens.",)

    def _darken(self, step: Step) -> None:
        for unit in step.state.units.values():
            if isinstance(unit, Titan) and not unit.destroyed:
                self.roll_for_sight(step, unit, [unit], f"{unit.name} sees")

    def lit_up(self, target: Unit | Fixture) -> bool:
        return isinstance(target, Titan) and super().lit_up(target)

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        self._darken(step)
        return True

    def round_opens(self, step: Step) -> None:
        if step.state.round == 2:
            self._darken(step)
        elif [unit for unit in step.state.units.values() if unit.marks.pop(self.id, 0)]:
            step.tell("Day breaks.", kind="weather")


class DuskAttack(Darkness):
    id, name = "dusk-attack", "Dusk Attack"
    summary = (
        "In round 1's Strategy phase: from the end of round 3, every unit sees only (D6+1) x 5\", but can target one "
        "that has fired a gun in that round."
    )

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        step.tell("Night will fall at the end of round 3.", kind="weather")
        return True

    def end_phase(self, step: Step) -> None:
        if step.state.round == 3:
            self.roll_for_sight(step, step.state.first_player, step.state.units.values(), "every unit sees")


CARDS = (
    ConcealmentBarrage,
    TracerCloud,
    ScatterableMines,
    CURSED_EARTH,
    DawnAttack,
    DuskAttack,
    FalseIntel,
    UnhallowedGround,
    StygianVeil,
    DirectedRadburst,
    BurnedOnes,
)
