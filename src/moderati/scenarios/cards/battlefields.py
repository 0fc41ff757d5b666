"""The Battlefield Effect cards that need no markers."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from moderati.engine.asks import Option
from moderati.engine.dice import title
from moderati.engine.questions import Travel
from moderati.engine.situations import Attack, CommandCheck, Hits
from moderati.engine.step import Step
from moderati.engine.table import opponent
from moderati.engine.units import Banner, Fixture, Titan, Unit
from moderati.rules import hits, orders
from moderati.scenarios.cards.base import BattlefieldEffect


class CorrosiveHaze(BattlefieldEffect):
    id = "corrosive-haze"
    name = "Corrosive Haze"
    reads = ()
    summary = "Armour rolls are at +1 against a location, or a Banner, that has already lost Structure."
    rulings = (
        "The +1 is read once for each attack, and applies to detonations and to hits from cards and missions too.",
        "Weapons have no Structure, so they never take it. A Banner takes it once it has lost a point or a Knight.",
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "combat": "+1 to Armour rolls on a location or a Banner that has lost Structure."
    }

    def armour_modifier(self, structure_lost: int) -> int:
        return 1 if structure_lost else 0


class FloodedBattlefield(BattlefieldEffect):
    id = "flooded-battlefield"
    name = "Flooded Battlefield"
    reads = (f"this_round.{id}/steam",)
    summary = (
        'Titans wade 8" at most, and Banners at half Speed. Attacks on Banners, and on Titans in their own steam, are '
        "at -1 to hit."
    )
    rulings = (
        'The 8" is of distance travelled in one activation. Half Speed rounds down.',
        "Only a Vent in the Damage Control phase raises steam. Turning on the spot does not clear it.",
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "movement": 'A Titan moves 8" at most. A Banner has half Speed.',
        "damage-control": "Mark each Titan that vents plasma: it is hidden in steam until it moves.",
        "combat": "-1 to hit Banners, and Titans that vented in Damage Control and have not moved since.",
    }

    def most_inches(self, unit: Unit) -> float | None:
        return 8 if isinstance(unit, Titan) else None

    def speed(self, unit: Unit, speed: int) -> int:
        return speed // 2 if isinstance(unit, Banner) else speed

    def after_vent(self, step: Step, titan: Titan) -> None:
        if step.state.phase == "damage-control" and self.key("steam") not in titan.this_round:
            titan.this_round[self.key("steam")] = 0  # it becomes 1, and counts, for the Combat phase alone
            step.tell(f"{titan.name} boils the flood around it into steam.", titan)

    def phase_opens(self, step: Step) -> None:
        for titan in step.state.titans():
            if self.key("steam") in titan.this_round:
                titan.this_round[self.key("steam")] = int(step.state.phase == "combat")

    def after_move(self, step: Step, unit: Unit, travel: Travel, forced: bool) -> None:
        if travel.moved and unit.this_round.pop(self.key("steam"), None) is not None:
            step.tell(f"{unit.name} leaves its steam behind.", unit)

    def hit_modifier(self, attack: Attack) -> int:
        target = attack.target
        if isinstance(target, Titan):
            return -target.this_round.get(self.key("steam"), 0)
        return -1 if isinstance(target, Banner) else 0


class LightningStorm(BattlefieldEffect):
    id = "lightning-storm"
    name = "Lightning Storm"
    reads = ()
    summary = "Every weapon has Voidbreaker +1. In each End phase, a Titan with no shields takes an S8 Body hit on 5+."
    rulings = (
        'The card\'s "D5" is read as a D6.',
        "A weapon too weak to force saves still forces the extra one when it hits.",
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "combat": "An attack that hits void shields forces one more save.",
        "end": "Roll a D6 for each Titan with collapsed shields: on 5+ it takes an S8 hit to the Body.",
    }

    def voidbreaker_modifier(self, attack: Attack) -> int:
        return 1

    def end_phase(self, step: Step) -> None:
        for titan in step.state.titans():
            exposed = titan.fielded and not titan.shield_save
            if exposed and step.dice.reaches(titan, self.id, f"Lightning strikes {titan.name} on 5+", 5):
                hits.suffer(step, titan, Hits(source="Lightning", strength=8, location="body", void_saves=False))


class Mist(BattlefieldEffect):
    id = "mist"
    name = "Mist"
    reads = ()
    summary = 'Shots at more than 15" are at -1 to hit.'
    ranges = (15,)
    rulings = ('Measure between the nearest points of the bases; exactly 15" is clear.',)
    reminders: ClassVar[Mapping[str, str]] = {"combat": '-1 to hit at more than 15".'}

    def hit_modifier(self, attack: Attack) -> int:
        return -1 if attack.shot.beyond(15) else 0


class PitchBlack(BattlefieldEffect):
    id = "pitch-black"
    name = "Pitch Black"
    reads = ("this_round.fired", "this_round.vented")
    summary = 'A unit cannot be attacked from more than 12" until it fires or vents plasma in that round.'
    ranges = (12,)
    rulings = ("Any attack with a weapon without Melee, or a Vent that succeeded, gives a unit away for the round.",)
    reminders: ClassVar[Mapping[str, str]] = {
        "damage-control": "Mark each Titan that vents plasma: it can be attacked at any range this round.",
        "combat": 'Attack only within 12", or at a unit that has fired or vented this round.',
    }

    def forbids(self, attack: Attack) -> str:
        target = attack.target
        lit = not isinstance(target, Fixture) and ("fired" in target.this_round or "vented" in target.this_round)
        return 'the target is hidden in the dark, more than 12" away' if attack.shot.beyond(12) and not lit else ""

    def after_attack(self, step: Step, attack: Attack) -> None:
        if not isinstance(attack.attacker, Fixture) and "fired" in attack.attacker.this_round:
            self._give_away(step, attack.attacker, "guns")

    def after_vent(self, step: Step, titan: Titan) -> None:
        self._give_away(step, titan, "vents")

    def _give_away(self, step: Step, unit: Unit, by: str) -> None:
        if self.id not in unit.this_round:
            unit.this_round[self.id] = 1
            step.tell(f"{unit.name}'s {by} give it away in the dark, for the rest of the round.", unit)


class ThickSmog(BattlefieldEffect):
    id = "thick-smog"
    name = "Thick Smog"
    reads = ()
    summary = "An attack from more inches away than twice the target's Scale misses, and a Blast does not even scatter."
    rulings = (
        "The shot is still spent: a Draining weapon pushes the reactor, and a Limited one is used.",
        "It applies to weapons that hit without a roll too.",
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "combat": "An attack misses outright beyond twice the target's Scale in inches."
    }

    def ranges_to(self, target: Unit | Fixture, memory: Mapping[str, int]) -> Iterable[float]:
        return (2 * target.scale,)

    def loses_shot(self, attack: Attack) -> bool:
        return attack.shot.beyond(2 * attack.target.scale)


class UnstableGround(BattlefieldEffect):
    id = "unstable-ground"
    name = "Unstable Ground"
    summary = "On a D10 of 1-2, Power to Locomotors gives no extra Speed, and the Titan's Legs take D3 S6 Quake hits."
    rulings = ("The reactor is still pushed. The hits come after the move, even a move of no distance.",)
    reminders: ClassVar[Mapping[str, str]] = {
        "movement": "Roll a D10 for Power to Locomotors. On 1-2: default Speed, then D3 S6 Quake hits to the Legs, "
        "with no shields."
    }

    def boost_fails(self, step: Step, titan: Titan) -> bool:
        prompt = f"{self.name}: it gives way under {titan.name} on 1-2"
        if step.dice.reaches(titan, self.id, prompt, 3, 10, ("Gives way", "Holds")):
            return False
        step.scratch[self.key(titan.id)] = True
        step.tell(f"The ground gives way under {titan.name}, which keeps to its default Speed.", titan, kind="move")
        return True

    def after_move(self, step: Step, unit: Unit, travel: Travel, forced: bool) -> None:
        if not forced and step.scratch.pop(self.key(unit.id), False):
            stumble = Hits(source=self.name, strength=6, traits={"quake": 1}, location="legs", void_saves=False)
            hits.roll_hits(step, unit, "D3", stumble)


class VoxGhosts(BattlefieldEffect):
    id = "vox-ghosts"
    name = "Vox Ghosts"
    summary = "On a natural 1 for a Command check, the enemy may give that unit any order but Shutdown."
    rulings = (
        "Any Command check counts, not only one for an order, and the check still fails.",
        "The order goes to one unit, replaces any other, must be legal for it, and starts once its activation ends.",
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "strategy": "A natural 1 on any Command check lets the enemy give that unit an order, but not Shutdown."
    }

    def after_command(self, step: Step, check: CommandCheck, face: int) -> None:
        if face != 1:
            return
        # A squadron rolls together, but a Lance's leader rolls alone.
        units = [unit for unit in (check.unit, *check.mates) if unit is check.unit or isinstance(unit, Titan)]
        options = [
            Option(f"{unit.id} {order}", f"{unit.name}: {title(order)}", orders.ORDERS[order], value=(unit, order))
            for unit in units
            for order in orders.legal_orders(unit)
            if unit.fielded and order != "shutdown"
        ]
        enemy, none = opponent(check.unit.side), Option("none", "No order")
        chosen = step.players.choose(enemy, "false-order", f"{self.name}: send a false order?", options, decline=none)
        if chosen is not none:
            unit, order = chosen.value
            step.tell(f"A ghost on the vox gives {unit.name} an order of {enemy}'s choosing.", unit, kind="order")
            orders.give(step, unit, order)


class VoxScreech(BattlefieldEffect):
    id = "vox-screech"
    name = "Vox Screech"
    summary = (
        "The Machine Spirit face always wakes the spirit, with no Command check. Psi and Corrupted Titans are spared."
    )
    rulings = ("A Titan is Corrupted only if its list says so.",)
    reminders: ClassVar[Mapping[str, str]] = {
        "movement": "Here and in any phase, the Machine Spirit face wakes the spirit with no Command check."
    }

    def spirit_always_wakes(self, titan: Titan) -> bool:
        return not titan.entry.corrupted  # nor a Psi-Titan, which has no Machine Spirit to wake
