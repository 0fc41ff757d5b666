"""Stratagems that are played during the battle."""

from moderati.abilities.stratagems.base import Stratagem
from moderati.armoury.profiles import Weapon
from moderati.engine.dice import title
from moderati.engine.effects import Party
from moderati.engine.proposals import Aim
from moderati.engine.questions import Under
from moderati.engine.situations import Attack, Hits
from moderati.engine.step import Step
from moderati.engine.table import Side, opponent
from moderati.engine.units import Titan, Unit
from moderati.rules import catastrophe, hits, orders, shields, templates


def _bombard(
    step: Step, side: Side, name: str, inches: int, scatter: str, dice: tuple[str, str], strength: int
) -> None:
    """A marker placed anywhere, which always scatters. `dice` are the hits on a base touched, and under the hole."""
    things = templates.exposed(step)
    prompt = f'{name}: place the {inches}" marker anywhere'
    spot = step.tape.propose(Aim(topic="bombard", prompt=f"{prompt}.", side=side, template="blast", inches=inches))
    marker = Under(
        topic="blast",
        prompt=f'{prompt}, and scatter it {scatter}". Who is under it?',
        side=side,
        template="blast",
        among=tuple(things),
        inches=inches,
        spot=spot[0] if spot else None,
        scatter=step.dice.scatter(scatter),
    )
    covered = step.ask(marker)
    if not covered.touched:
        step.tell(f"{side.title()}'s {name} falls on empty ground.", kind="stratagem")
    with hits.together(step):
        for victim, models in templates.by_victim(covered, things):
            rolls = [dice[model in covered.under_hole] for model in models]
            count = sum(step.dice.total(side, "hit-count", f"Hits on {victim.name}", each) for each in rolls)
            hits.suffer(step, victim, Hits(source=name, count=count, strength=strength, traits={"blast": inches}))


class ArtilleryBombardment(Stratagem):
    id = "artillery-bombardment"
    name = "Artillery Bombardment"
    summary = 'Every Strategy phase: a 5" marker anywhere, scattered D10". One S8 hit, or two under the hole.'
    turn = 70

    def play(self, step: Step, side: Side, mover: Unit | None) -> bool:
        step.state.memory[f"{self.id}/{side}"] = step.state.round
        _bombard(step, side, self.name, 5, "D10", ("1", "2"), 8)
        return True

    def strategy_phase(self, step: Step) -> None:
        for side in step.state.turn_order:
            on_call = step.state.memory.get(f"{self.id}/{side}", step.state.round) < step.state.round
            if on_call and step.players.confirm(side, "bombard-again", f"Call down your {self.name}?"):
                self.play(step, side, None)


class OrbitalLanceStrike(Stratagem):
    id = "orbital-lance-strike"
    name = "Orbital Lance Strike"
    summary = 'In Strategy: a 3" marker anywhere, scattered D6". D3 S10 hits, or 2D3 under the hole.'

    def play(self, step: Step, side: Side, mover: Unit | None) -> bool:
        _bombard(step, side, self.name, 3, "D6", ("D3", "2D3"), 10)
        return True


class BlindBarrage(Stratagem):
    id = "blind-barrage"
    name = "Blind Barrage"
    summary = "In Strategy: for this round, attacks by or on one unit are at -2 to hit."
    reads = ("this_round",)

    def playable(self, step: Step, side: Side, mover: Unit | None) -> bool:
        return bool(step.state.fielded())

    def play(self, step: Step, side: Side, mover: Unit | None) -> bool:
        unit = step.players.choose_unit(
            side, self.id, f"{self.name}: which unit is wrapped in smoke?", step.state.fielded()
        )
        unit.this_round[self.id] = 1
        step.tell(f"Attacks by and on {unit.name} are at -2 to hit this round.", unit, kind="stratagem")
        return True

    def applies_to(self, unit: Party, other: Party = None, weapon: Weapon | None = None) -> bool:
        return any(isinstance(each, Unit) and self.id in each.this_round for each in (unit, other))

    def hit_modifier(self, attack: Attack) -> int:
        return -2 if self.applies_to(attack.attacker, attack.target) else 0


class ThermalMines(Stratagem):
    id = "thermal-mines"
    name = "Thermal Mines"
    summary = "After an enemy moves or turns, on a 2+ it takes D3 S8 hits to the Legs, with no saves. On a 1, keep it."
    timing = "enemy-move"

    def play(self, step: Step, side: Side, mover: Unit | None) -> bool:
        assert mover
        if not step.dice.reaches(side, self.id, "Do the mines go off?", 2):
            return False
        location = "legs" if isinstance(mover, Titan) else ""
        hits.roll_hits(
            step, mover, "D3", Hits(source=self.name, strength=8, location=location, void_saves=False, ion_saves=False)
        )
        return True


class VoidbreakerField(Stratagem):
    id = "voidbreaker-field"
    name = "Voidbreaker Field"
    summary = (
        "After a void-shielded enemy moves or turns, roll a D6: on a 2+ it makes that many saves. On a 1, keep it."
    )
    timing = "enemy-move"

    def playable(self, step: Step, side: Side, mover: Unit | None) -> bool:
        return isinstance(mover, Titan) and bool(mover.shield_save)

    def play(self, step: Step, side: Side, mover: Unit | None) -> bool:
        assert isinstance(mover, Titan)
        count = step.dice.total(side, self.id, "Saves that the field forces", "D6")
        if count > 1:
            shields.make_saves(step, mover, count, Hits(source=self.name, count=count, strength=0))
        return count > 1


class Sabotage(Stratagem):
    id = "sabotage"
    name = "Sabotage"
    summary = "As any phase opens: an enemy that is not shut down loses its order, and takes the Order die's."
    timing = "any-phase"

    def _victims(self, step: Step, side: Side) -> list[Unit]:
        return [unit for unit in step.state.fielded(opponent(side)) if unit.order != "shutdown"]

    def playable(self, step: Step, side: Side, mover: Unit | None) -> bool:
        return bool(self._victims(step, side))

    def play(self, step: Step, side: Side, mover: Unit | None) -> bool:
        unit = step.players.choose_unit(side, self.id, f"{self.name}: against which unit?", self._victims(step, side))
        order = step.dice.one_of(side, "order-die", "Order die", orders.ORDER_DIE, [title(o) for o in orders.ORDER_DIE])
        unit.order = ""
        if order in orders.legal_orders(unit):
            orders.give(step, unit, order)
        else:
            step.tell(f"{unit.name} cannot take {title(order)}, and is left with no order.", unit, kind="order")
        return True


class NobleSacrifice(Stratagem):
    id = "noble-sacrifice"
    name = "Noble Sacrifice"
    summary = (
        "In Strategy: one of your Structurally Compromised Titans blows itself up. Roll a D6, +1 on orange and +3 on "
        "red: up to 4 is a Magazine Detonation, and 5+ a Catastrophic Meltdown."
    )

    def _martyrs(self, step: Step, side: Side) -> list[Titan]:
        return [titan for titan in step.state.titans(side) if titan.compromised]

    def playable(self, step: Step, side: Side, mover: Unit | None) -> bool:
        return bool(self._martyrs(step, side))

    def play(self, step: Step, side: Side, mover: Unit | None) -> bool:
        titan = step.players.choose_unit(side, self.id, f"{self.name}: which Titan?", self._martyrs(step, side))
        need = 5 - catastrophe.REACTOR_BONUS.get(titan.reactor_colour, 0)
        labels = ("Magazine Detonation", "Catastrophic Meltdown")
        melts = step.dice.reaches(titan, self.id, f"How does {titan.name} end?", need, labels=labels)
        fate = "catastrophic-meltdown" if melts else "magazine-detonation"
        catastrophe.doom(step, titan, Hits(source=self.name, strength=0, fate=fate))
        return True


TRICKS = (
    ArtilleryBombardment,
    OrbitalLanceStrike,
    BlindBarrage,
    ThermalMines,
    VoidbreakerField,
    Sabotage,
    NobleSacrifice,
)
