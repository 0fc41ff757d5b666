"""Battlefield Assets: emplacements that stand in their owner's zone. They are not units."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from moderati.abilities.base import weapons_of
from moderati.abilities.rows.conditions import ANY_DISTANCE
from moderati.abilities.stratagems.base import Stratagem
from moderati.armoury.profiles import MM_PER_INCH, Weapon
from moderati.engine.asks import Option
from moderati.engine.effects import Party
from moderati.engine.proposals import Apart, Place
from moderati.engine.questions import Aura, Travel
from moderati.engine.roll_specs import RollSpec
from moderati.engine.situations import Attack, CommandCheck, Hits, Impact
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Area, Marker, Side, box, opponent
from moderati.engine.units import Fixture, Titan, Unit
from moderati.rules import armour, attack, reactor, targets
from moderati.rules.attack_profile import cannot_bear
from moderati.rules.prizes import Demolish, Objective, Prize

BASE = 40 / MM_PER_INCH
SCALE = 3


def _destroyed_on(total: int) -> int:
    return 3 if total >= 16 else 5 if total >= 12 else 0


def chance_destroyed(armour_roll: int) -> float:
    need = _destroyed_on(armour_roll)
    return (7 - need) / 6 if need else 0.0


class Asset(Stratagem, Objective):
    timing = "deployment"
    turn = 70
    reads = ()
    reach: ClassVar[float] = 0

    def standing(self, state: State, side: Side | None = None) -> list[Marker]:
        return [m for m in state.table.markers_of("asset") if m.state == self.id and side in (None, m.owner)]

    def ground(self, step: Step, side: Side) -> Area:
        """Where it may stand."""
        return step.tape.zone(side)

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        marker = Marker(
            id=f"{side}-{self.id}",
            kind="asset",
            name=f"{side.title()} {self.name}",
            owner=side,
            diameter=BASE,
            footing="flat",
            state=self.id,
            reach=self.reach,
        )
        area = self.ground(step, side)
        prompt = f"Place your {self.name} wholly inside {area.name}."
        place = Place(topic="asset", prompt=prompt, side=side, thing=marker.id, inside=(area,), wholly=True)
        if step.state.tables.edition > 1:  # an older game may hold answers that put one on another
            place.apart = (Apart(tuple(each.id for each in step.state.table.markers_of("asset")), 0),)
        step.tape.place_marker(marker, place)
        return True

    def fixtures(self, state: State) -> Iterable[Fixture]:
        return [
            Fixture(id=m.id, name=m.name, scale=SCALE, rule=self.id, side=m.owner, caught_by_explosions=True)
            for m in self.standing(state)
        ]

    def prizes(self, state: State) -> Iterable[Prize]:
        """No VP, but the enemy would still be rid of it."""
        return [Demolish(opponent(m.owner), m.id, 0, chance_destroyed) for m in self.standing(state) if m.owner]

    def applies_to(self, unit: Party, other: Party = None, weapon: Weapon | None = None) -> bool:
        """Most Assets have a part only in attacks on themselves, so the bots' other estimates still hold."""
        return isinstance(other, Fixture) and other.rule == self.id

    def hit_modifier(self, attack: Attack) -> int:
        if isinstance(attack.target, Fixture) and attack.target.rule == self.id:
            return -2 if attack.shot.beyond(attack.weapon.short_range) else -1
        return 0

    def fixture_hit(self, step: Step, fixture: Fixture, hits: Hits) -> None:
        labels = {0: "No effect", 5: "12-15", 3: "16+"}
        for total in armour.roll_armour(step, fixture, hits, lambda total: labels[_destroyed_on(total)]):
            need = _destroyed_on(total)
            if need and step.dice.reaches(None, "asset-falls", f"{fixture.name} is destroyed on {need}+", need):
                self.destroy(step, fixture.id, "is destroyed")
                return
        step.tell(f"{fixture.name} stands.", kind="damage")

    def after_move(self, step: Step, unit: Unit, travel: Travel, forced: bool) -> None:
        for marker in self.standing(step.state) if isinstance(unit, Titan) and travel.moved else ():
            if marker.id in travel.crossed:
                sides, prompt = 6 if marker.id in travel.stood_on else 10, f"{unit.name} treads on {marker.name}"
                if not step.dice.reaches(unit, "crush", prompt, unit.scale, sides, ("Crushed", "It stands")):
                    self.destroy(step, marker.id, f"is crushed by {unit.name}")

    def destroy(self, step: Step, marker_id: str, how: str) -> None:
        marker = step.state.table.markers.get(marker_id)
        if marker:
            key = f"assets/lost/{marker.owner}"
            step.state.memory[key] = step.state.memory.get(key, 0) + 1
            step.tape.lift(marker_id)
            step.tell(f"{marker.name} {how}.", kind="stratagem")

    def _aura(self, state: State, side: Side | None) -> list[Aura]:
        markers = tuple(marker.id for marker in self.standing(state, side))
        return [Aura(self.id, f'within {self.reach:g}" of a {self.name}', markers, self.reach)] if markers else []


def fire_from(step: Step, battery: Fixture, side: Side, weapon: Weapon, skill: int) -> bool:
    """An attack by something that is no unit. False if it holds its fire."""
    state, options = step.state, []
    for enemy in state.fielded(opponent(side)):
        glance = step.tape.glance(targets.sighting(state, step.hooks, battery, enemy, [weapon]))
        if not glance or not cannot_bear(Attack(battery, enemy, weapon, glance[0], state=state), step.hooks):
            options.append(Option(enemy.id, enemy.name, value=enemy))
    hold = Option("hold", "Hold fire")
    prompt = f"Whom does {battery.name} attack?"
    target = step.players.choose(side, "battery-target", prompt, options, decline=hold, about=weapon).value
    if target is None:
        return False
    shot = targets.sight(step, battery, target, [weapon])[battery.id]
    declared = Attack(battery, target, weapon, shot, skill=skill, state=state)
    if why := cannot_bear(declared, step.hooks):
        step.tell(f"{battery.name} cannot attack {target.name}: {why.reason}.", rules=[why.rule])
    else:
        attack.resolve(step, declared)
    return True


class Battery(Asset):
    weapon: ClassVar[Weapon]
    skill: ClassVar[int] = 4

    def strategy_phase(self, step: Step) -> None:
        for side in step.state.turn_order:
            for battery in [fixture for fixture in self.fixtures(step.state) if fixture.side == side]:
                fire_from(step, battery, side, self.weapon, self.skill)


class ApocalypseMissileStrongpoint(Battery):
    id = "apocalypse-missile-strongpoint"
    name = "Apocalypse Missile Strongpoint"
    summary = 'Attacks in each Strategy phase on 4+: 5 dice at S4, Barrage, to 120".'
    weapon = Weapon(
        id=id,
        name="Apocalypse missiles",
        arc="360",
        dice=5,
        strength=4,
        short_range=30,
        long_range=120,
        long_accuracy=1,
        traits={"barrage": 1},
    )


class MacroCannonBattery(Battery):
    id = "macro-cannon-battery"
    name = "Macro Cannon Battery"
    summary = 'Attacks in each Strategy phase on 4+: 2 dice at S10, Ordnance, to 24".'
    weapon = Weapon(
        id=id,
        name="Macro cannon",
        arc="360",
        dice=2,
        strength=10,
        short_range=12,
        long_range=24,
        long_accuracy=-1,
        traits={"ordnance": 1},
    )


class CommandBastion(Asset):
    id = "command-bastion"
    name = "Command Bastion"
    summary = 'After a failed order check, one more order may go to a unit within 18" of it.'
    reach = 18

    def still_orderable(self, step: Step, check: CommandCheck, units: Sequence[Unit]) -> tuple[Sequence[Unit], bool]:
        bastions = self.standing(step.state, check.unit.side)
        return step.tape.within(self.reach, bastions[0].id, units) if bastions else (), True


class CommunicationsRelay(Asset):
    id = "communications-relay"
    name = "Communications Relay"
    summary = 'Enemy Command checks within 18" of it are at -1.'
    reach = 18

    def auras(self, state: State, occasion: str, unit: Unit | Fixture) -> Iterable[Aura]:
        return self._aura(state, opponent(unit.side)) if occasion == "command" and unit.side else ()

    def command_modifier(self, check: CommandCheck) -> int:
        return -1 if self.id in check.tags else 0


class VoidShieldRelay(Asset):
    id = "void-shield-relay"
    name = "Void Shield Relay"
    summary = 'Friends within 2" of it that have not moved this round re-roll failed void saves.'
    reach = 2

    def auras(self, state: State, occasion: str, unit: Unit | Fixture) -> Iterable[Aura]:
        still = isinstance(unit, Titan) and "moved" not in unit.this_round
        return self._aura(state, unit.side) if occasion == "save" and still else ()

    def applies_to(self, unit: Party, other: Party = None, weapon: Weapon | None = None) -> bool:
        return True

    def save_roll(self, impact: Impact, roll: RollSpec) -> RollSpec:
        return roll.rerolling(self) if self.id in impact.hits.tags and isinstance(impact.target, Titan) else roll


class PlasmaGenerator(Asset):
    id = "plasma-generator"
    name = "Plasma Generator"
    summary = 'A friend within 1" of it may give up its Movement activation to lose D3 heat.'
    reach = 1

    def takes_activation(self, step: Step, unit: Unit) -> bool:
        if step.state.phase != "movement" or not (isinstance(unit, Titan) and unit.fielded and unit.heat):
            return False
        if not step.tape.within(self.reach, unit.id, self.standing(step.state, unit.side)):
            return False
        if not step.players.confirm(unit, self.id, f"Give up {unit.name}'s activation to lose D3 heat?"):
            return False
        reactor.cool(unit, step.dice.total(unit, self.id, "Heat lost", "D3"))
        step.tell(f"{unit.name} draws on the {self.name}, and is at {unit.heat} heat.", unit, kind="reactor")
        return True


class ForwardObservers(Asset):
    id = "forward-observers"
    name = "Forward Observers"
    summary = (
        "As a unit with a Barrage weapon activates: place this Asset anywhere. Your Barrage attacks have no penalty "
        "for indirect fire at a target that it can see."
    )
    timing, phases = "activation", ("movement", "combat")

    def suits(self, state: State, side: Side) -> bool:
        return any(map(_has_barrage, state.units_of(side)))

    def playable(self, step: Step, side: Side, unit: Unit | None) -> bool:
        fires = unit is not None and (step.state.phase == "combat" or unit.order == "first-fire")
        return unit is not None and fires and _has_barrage(unit) and not self.standing(step.state, side)

    def ground(self, step: Step, side: Side) -> Area:
        table = step.state.table
        return Area("the table", (box(0, 0, table.width, table.depth),))

    def shot_auras(self, state: State, attacker: Unit | Fixture, target: Unit | Fixture) -> Iterable[Aura]:
        posts = tuple(marker.id for marker in self.standing(state, attacker.side))
        if posts and not isinstance(attacker, Fixture) and _has_barrage(attacker):
            yield Aura(self.id, f"in sight of your {self.name}", posts, ANY_DISTANCE, visible=True)

    def hit_roll(self, attack: Attack, roll: RollSpec) -> RollSpec:
        if self.id in attack.shot.tags:
            roll = roll.changed(
                self, modifiers=tuple(each for each in roll.modifiers if each.source != "indirect fire")
            )
        return super().hit_roll(attack, roll)


def _has_barrage(unit: Unit) -> bool:
    return any("barrage" in weapon.traits for weapon in weapons_of(unit.entry))


ASSETS = (
    ApocalypseMissileStrongpoint,
    MacroCannonBattery,
    CommandBastion,
    CommunicationsRelay,
    VoidShieldRelay,
    PlasmaGenerator,
    ForwardObservers,
)
