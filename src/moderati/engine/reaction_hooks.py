"""The hooks by which an effect answers a die, a hit, a push or a check, or changes what comes of it."""

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING

from moderati.armoury.profiles import Weapon
from moderati.engine.asks import Option
from moderati.engine.questions import Under
from moderati.engine.rolls import Roll
from moderati.engine.situations import Attack, CommandCheck, Damage, Hits, Repair
from moderati.engine.state import State
from moderati.engine.table import Side
from moderati.engine.units import Banner, Fixture, Titan, Unit

if TYPE_CHECKING:
    from moderati.engine.step import Step

AVERTED = "averted"


class ReactionHooks:
    """Part of `Effect`. A hook that takes no step is pure."""

    # Dice.

    def may_reroll(self, state: State, unit: Unit, roll: Roll) -> bool:
        """True if it could re-roll a die of this roll, whatever the roll is for."""
        return False

    def rerolls_dice(self, step: "Step", unit: Unit, roll: Roll, faces: Sequence[int]) -> Sequence[int]:
        """If it `may_reroll`: which of these faces are rolled again. It is asked again while it names any."""
        return ()

    def concedes_initiative(self, state: State) -> Side | None:
        """The side that loses the roll for First Player without rolling."""
        return None

    def after_initiative_roll(self, step: "Step", rolls: dict[Side, int]) -> Side | None:
        """It may change `rolls` in place. Returns a side that must go first if it now wins."""
        return None

    def after_control_roll(self, step: "Step", rolls: dict[Side, int]) -> None:
        """In the roll-off for control of the battlefield. It may change `rolls` in place."""

    # Command checks and orders.

    def passes_failed_check(self, step: "Step", check: CommandCheck) -> bool:
        """True to pass a check that has failed, after any re-roll."""
        return False

    def after_order(self, step: "Step", check: CommandCheck) -> None:
        """The check has passed, and the order has been given."""

    def always_orderable(self, unit: Unit) -> bool:
        """True if no effect can forbid it an order."""
        return False

    def steadies(self, step: "Step", banner: Banner) -> bool:
        """True if a Banner that would become Shaken does not."""
        return False

    def stratagem_points(self, state: State, side: Side) -> int:
        """For the side to spend, besides its usual ones."""
        return 0

    def repeat_cost(self, state: State, side: Side, stratagem_id: str) -> int:
        """What each further copy of a Stratagem costs the side, if this effect lets it buy more; otherwise 0."""
        return 0

    def reuses_stratagem(self, state: State, side: Side, cost: int) -> bool:
        """True if the side may now play again a used Stratagem of this cost."""
        return False

    def takes_turn(self, step: "Step", side: Side) -> bool:
        """True if the side has spent its turn on this effect, in place of activating a unit."""
        return False

    def restart_modifier(self, titan: Titan) -> int:
        return 0

    # The reactor and repairs.

    def before_push(self, step: "Step", titan: Titan) -> None: ...

    def lessens_heat(self, step: "Step", titan: Titan, heat: int, cause: str) -> int:
        """The heat that the Titan gains, of what it would."""
        return heat

    def before_spirit_roll(self, step: "Step", titan: Titan) -> bool:
        """True if this effect has taken the place of whatever table an awakened spirit or entity would roll on."""
        return False

    def after_spirit_face(self, step: "Step", titan: Titan) -> None:
        """The Reactor die has stirred the Titan's Machine Spirit, and the check has been made."""

    def spirit_result(self, step: "Step", titan: Titan) -> str:
        """The result that an awakened Machine Spirit has in place of a roll; empty to roll."""
        return ""

    def entity_rolls(self, step: "Step", titan: Titan) -> Sequence[int]:
        """Rolls on the Awakened Entity table for the player to pick from, in place of the usual one."""
        return ()

    def before_repairs(self, step: "Step", titan: Titan) -> None: ...

    def overload_die(self, step: "Step", titan: Titan, sides: int) -> int:
        """The sides of the die for a Reactor Overload; 0 for no roll."""
        return sides

    def cools_maximal_fire(self, attack: Attack) -> bool:
        """True if Hit rolls of 1 on Maximal Fire add no heat."""
        return False

    def repair_options(self, repair: Repair, options: list[Option]) -> list[Option]:
        """The repairs that the Titan may spend dice on. "vent:2" vents twice with one die."""
        return options

    # Attacks and hits.

    def change_attack(self, step: "Step", attack: Attack) -> Attack | None:
        """An attack is declared, and no die is rolled yet. Returns it, a changed copy, or None if it is lost."""
        return attack

    def weapon_in_repeat(self, weapon: Weapon) -> Weapon:
        """The profile for the second attack of a weapon that this effect fires twice."""
        return weapon

    def shield_keepers(self, state: State, titan: Titan) -> Iterable[Titan]:
        """Others whose shields may cover this Titan, in base contact, while it is shut down."""
        return ()

    def scatter_distance(self, attack: Attack, dice: str) -> str:
        """For a Blast that misses, such as "D6"."""
        return dice

    def flame_hits(self, attack: Attack) -> int:
        """Further hits on each base under a flame template, but for those of the nearest unit."""
        return 0

    def rerolls_location(self, step: "Step", titan: Titan, hits: Hits, location: str) -> bool:
        """It is called for the attacker's effects."""
        return False

    def after_hits(self, step: "Step", target: Unit | Fixture, hits: Hits) -> None:
        """A batch of hits has been resolved, whether or not shields stopped it. It is for the attacker's effects."""

    # Damage. These are called for the victim's effects; with `affects = "incoming"`, for the attacker's.

    def resists(self, step: "Step", unit: Unit, hits: Hits) -> Collection[str]:
        """What these hits do not do, of quake, shock and concussive; or pivot, for only the turn of Concussive."""
        return ()

    def stands_firm(self, unit: Unit) -> bool:
        """True if nothing can force it to move or turn."""
        return False

    def least_ion_save(self, banner: Banner, hits: Hits) -> int:
        """The save that it has against hits that are too strong for its ion shields; 0 for none."""
        return 0

    def softens_hits(self, step: "Step", banner: Banner, results: list[int]) -> None:
        """The Armour rolls on a Banner have come to these results, lowest first. It may change them in place."""

    def sacrifice_number(self, banner: Banner, number: int) -> int:
        """What the D6 needs for another Knight to die in the Seneschal's place."""
        return number

    def after_downgrade(self, step: "Step", unit: Unit) -> None:
        """One of this effect's `RollSpec.downgrades` has softened a hit on the unit."""

    def lessens_damage(self, step: "Step", titan: Titan, damage: Damage) -> Damage:
        return damage

    def after_results(self, step: "Step", titan: Titan, location: str, results: Sequence[int], hits: Hits) -> None:
        """The Titan has taken these Superficial, Direct, Devastating or Critical Hits."""

    def after_critical_damage(self, step: "Step", titan: Titan, location: str, levels: int, hits: Hits) -> None:
        """It may have been Catastrophic. Anything that takes time belongs in `step.later`."""

    def after_weapon_disabled(self, step: "Step", titan: Titan, index: int, hits: Hits) -> None: ...

    def on_detonation(self, step: "Step", titan: Titan, index: int) -> None:
        """A disabled weapon has detonated."""

    def detonation_modifier(self, titan: Titan, weapon: Weapon) -> int:
        """To the Strength of the hit when this weapon detonates."""
        return 0

    def before_catastrophe(self, step: "Step", titan: Titan) -> str:
        """Before the roll. Returns the result that takes its place, `AVERTED`, or empty to roll."""
        return ""

    def catastrophe_modifier(self, titan: Titan) -> int:
        return 0

    def before_fall(self, step: "Step", titan: Titan, strip: Under) -> None:
        """It may change in place the question of who is under the falling Titan."""

    def before_explosion(self, step: "Step", titan: Titan) -> None: ...

    def explosion_scale(self, titan: Titan, scale: int) -> int:
        """For the reach and Strength of a Magazine Detonation or a Catastrophic Meltdown."""
        return scale
