"""Stratagems that strike from off the table."""

from typing import ClassVar

from moderati.abilities.rows.case import ALWAYS
from moderati.abilities.rows.clauses import SAVE, set_roll, when
from moderati.abilities.rows.conditions import ANY_DISTANCE, banner
from moderati.abilities.rows.markers import covered_by, landing, pick_spot, strike_covered
from moderati.abilities.stratagems.base import HOUSEHOLD, LOYALIST, TRAITOR, EveryRound, Stratagem
from moderati.abilities.stratagems.rows import ForTheRound, StratagemRow
from moderati.engine.asks import Option
from moderati.engine.questions import Under
from moderati.engine.situations import Hits, Modifier
from moderati.engine.step import Step
from moderati.engine.table import Area, Marker, Point, Side, Table
from moderati.engine.units import Banner, Titan, Unit
from moderati.geometry.oval import Oval
from moderati.geometry.plane import clamp, direction
from moderati.geometry.sweeps import room_to_edge
from moderati.rules import armour, damage, forced_moves, hits, shields, templates
from moderati.rules.attack_profile import ARC_BONUS


class Bombardment(Stratagem):
    """A Blast marker that is placed anywhere, and always scatters."""

    inches: ClassVar[int] = 5
    scatter: ClassVar[str] = "D10"
    dice: ClassVar[tuple[str, str]]  # the hits on a base that it touches, and on one under its hole
    strength: ClassVar[int]

    def hits(self) -> Hits:
        return Hits(source=self.name, strength=self.strength, traits={"blast": self.inches})

    def bombard(self, step: Step, side: Side) -> list[Unit]:
        prompt = f'{self.name}: place the {self.inches}" marker anywhere'
        spot = pick_spot(step, side, f"{prompt}.", self.inches)
        prompt += f', and scatter it {self.scatter}". Who is under it?'
        covered = covered_by(step, side, prompt, self.inches, spot, self.scatter)
        if not covered.touched:
            step.tell(f"{side.title()}'s {self.name} falls on empty ground.", kind="stratagem")
        return strike_covered(step, side, covered, self.dice, self.hits())

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        self.bombard(step, side)
        return True


class ArtilleryBombardment(EveryRound, Bombardment):
    id, name = "artillery-bombardment", "Artillery Bombardment"
    summary = 'Every Strategy phase: a 5" marker anywhere, scattered D10". One S8 hit, or two under the hole.'
    dice, strength = ("1", "2"), 8

    def wanted(self, step: Step, side: Side) -> bool:
        return step.players.confirm(side, "bombard-again", f"Call down your {self.name}?")

    def use(self, step: Step, side: Side) -> None:
        self.bombard(step, side)


class FireSupportBombardment(ArtilleryBombardment):
    id, name, needs = "fire-support-bombardment", "Fire Support Bombardment", HOUSEHOLD


class OrbitalLanceStrike(Bombardment):
    id, name = "orbital-lance-strike", "Orbital Lance Strike"
    summary = 'In Strategy: a 3" marker anywhere, scattered D6". D3 S10 hits, or 2D3 under the hole.'
    inches, scatter, dice, strength = 3, "D6", ("D3", "2D3"), 10


class QuakeShells(Bombardment):
    id, name = "quake-shells", "Quake Shells"
    summary = (
        'In Strategy: a 5" marker anywhere, scattered D10". D3 S6 hits, or D6 under the hole, and each unit is '
        'thrown D6" in a random direction.'
    )
    dice, strength = ("D3", "D6"), 6

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        for victim in self.bombard(step, side):
            throw(step, victim, self.name)
        return True


def throw(step: Step, unit: Unit, cause: str) -> None:
    """D6" in a random direction."""
    if unit.fielded:
        inches = step.dice.total(unit, "thrown", f"{unit.name} is thrown", "D6", aside=True)
        forced_moves.shove(step, unit, inches, cause, bearing=step.dice.bearing(), rolled="D6")


class LocalisedWarpStorm(Bombardment):
    id, name, needs = "localised-warp-storm", "Localised Warp Storm", TRAITOR
    summary = 'In Strategy: a 3" marker anywhere, scattered D10". What it touches takes D3 Warp hits, with no saves.'
    inches, dice = 3, ("D3", "D3")

    def hits(self) -> Hits:
        return Hits(source=self.name, strength=0, traits={"warp": 1}, void_saves=False, ion_saves=False)


class SacrificialLockOn(StratagemRow):
    id, name, needs = "sacrificial-lock-on", "Sacrificial Lock-on", LOYALIST
    summary = (
        'As Combat opens: a 5" marker on one of your own models. D3 S10 hits on all that it touches, and 2D3 on '
        "that model. Shields work as usual."
    )
    rulings = ("The marker is centred on the model.",)
    timing, phases, goes_to, among = "any-phase", ("combat",), "one", ALWAYS

    def appeal(self, unit: Unit) -> float:
        return -unit.entry.points

    def resolve(self, step: Step, side: Side, units: list[Unit], unit: Unit | None) -> None:
        (bait,) = units
        models = [Option(model, step.state.name_of(model)) for model in bait.standing]
        model = self.choose(step, side, "over which model?", models)
        marker = Under(
            topic="blast",
            prompt=f'{self.name}: centre the 5" marker on {model.label}. Who is under it?',
            side=side,
            template="blast",
            among=tuple(templates.exposed(step)),
            target=model.id,
            inches=5,
        )
        each = Hits(source=self.name, strength=10, traits={"blast": 5})
        strike_covered(step, side, step.ask(marker), ("D3", "2D3"), each)


class HaywireBarrage(Stratagem):
    id, name = "haywire-barrage", "Haywire Barrage"
    summary = (
        'In Strategy: a point anywhere, scattered D10". Within 6", a Titan whose Scale 2D6 reaches takes Critical '
        "Damage to a random location, but never a fatal level. A Banner takes D3 S7 hits with no saves."
    )

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        for victim in step.tape.within(6, landing(step, side, self.name, "D10"), step.state.fielded()):
            if isinstance(victim, Banner):
                hits.roll_hits(step, victim, "D3", Hits(source=self.name, strength=7, ion_saves=False))
            elif step.dice.total(side, self.id, f"{victim.name} is hurt on {victim.scale}+", "2D6") >= victim.scale:
                self._scramble(step, victim)
            else:
                step.tell(f"{self.name} does not harm {victim.name}.", victim, kind="stratagem")
        return True

    def _scramble(self, step: Step, titan: Titan) -> None:
        surge = Hits(source=self.name, strength=0)
        location = damage.roll_location(step, titan, surge)
        track = titan.chassis.locations.get(location)
        if track and titan.critical[location] < len(track.critical_effects):
            damage.critical_damage(step, titan, location, surge)
        elif not track and armour.weapon_index(location) not in titan.disabled:
            damage.wreck_weapon(step, titan, armour.weapon_index(location), 0, surge)
        else:
            step.tell(f"{self.name} finds nothing left to break on {titan.name}.", titan, kind="stratagem")


class StaticRain(ForTheRound):
    id, name = "static-rain", "Static Rain"
    summary = (
        'In Strategy: pick any point. Each Titan within 12" makes D3 void saves, and Banners within 12" have no ion '
        "saves this round."
    )
    whose, among = "both", ALWAYS
    clauses = (when(banner, set_roll(SAVE, base=7, modifiers=(), fixed=True)),)

    def recipients(self, step: Step, side: Side, unit: Unit | None) -> list[Unit]:
        caught = step.tape.within(12, landing(step, side, self.name), step.state.fielded())
        for titan in [each for each in caught if isinstance(each, Titan) and each.shield_save]:
            count = step.dice.total(side, "hit-count", f"Saves that {titan.name} must make", "D3")
            shields.make_saves(step, titan, count, Hits(source=self.name, count=count, strength=0))
        return [each for each in caught if isinstance(each, Banner)]


class StrafingRun(Stratagem):
    id, name = "strafing-run", "Strafing Run"
    summary = (
        'In Strategy: draw a line from one table edge to another. Each unit within 2" of it takes D3 S6 hits, in the '
        "arc that the line comes from."
    )
    rulings = ("On screen you pick two points on the line, in the order in which it passes them.",)

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        first = pick_spot(step, side, f"{self.name}: pick a point that the line passes.")
        second = pick_spot(step, side, f"{self.name}: pick a later point on the line.", topic="strafe", about=first)
        ends = _across(step.state.table, first, second) if first and second else None
        start = Marker(id=self.id, kind=self.id, name="the start of the strafing run", diameter=0, footing="flat")
        step.tape.put(start, ends and ends[0])
        line = Area("the line of the strafing run", (ends,) if ends else ())
        victims = [(each, self._arc(step, each)) for each in step.tape.within(2, line, step.state.fielded())]
        step.tape.lift(start.id)
        if not victims:
            step.tell(f"{side.title()}'s {self.name} hits nothing.", kind="stratagem")
        with hits.together(step):
            for victim, bonus in victims:
                hits.roll_hits(step, victim, "D3", Hits(source=self.name, strength=6, armour=bonus))
        return True

    def _arc(self, step: Step, unit: Unit) -> tuple[Modifier, ...]:
        def comes_from(arc: str) -> bool:
            return bool(step.tape.ids_within(ANY_DISTANCE, unit.id, [self.id], arcs=(arc,)))

        if isinstance(unit, Banner) or comes_from("front"):
            return ()
        return (ARC_BONUS["rear" if comes_from("rear") else "flank"],)


def _across(table: Table, first: Point, second: Point) -> tuple[Point, Point]:
    """Where the line through two points enters the table, and where it leaves."""
    x, y = clamp(first[0], 0, table.width), clamp(first[1], 0, table.depth)
    dx, dy = direction(x, y, *second)

    def edge(dx: float, dy: float) -> Point:
        run = room_to_edge(Oval(x, y), dx, dy, table.width, table.depth)
        return x + dx * run, y + dy * run

    return edge(-dx, -dy), edge(dx, dy)


CARDS = (
    ArtilleryBombardment,
    FireSupportBombardment,
    OrbitalLanceStrike,
    QuakeShells,
    HaywireBarrage,
    StaticRain,
    StrafingRun,
    SacrificialLockOn,
    LocalisedWarpStorm,
)
