"""The hooks that army rules need, and no card has yet."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from moderati.armoury.profiles import Weapon
from moderati.engine.questions import Aura
from moderati.engine.situations import Attack, CommandCheck, Hits, Push, Squadding, Stride, Terms
from moderati.engine.state import State
from moderati.engine.units import Banner, Fixture, Titan, Unit

if TYPE_CHECKING:
    from moderati.engine.step import Step


class AbilityHooks:
    """Part of `Effect`."""

    # Things that happen inside a step.

    def after_activation(self, step: "Step", unit: Unit) -> None: ...

    def on_targeted(self, step: "Step", attack: Attack) -> None:
        """Before any die of an attack is rolled. It is called for the target's effects."""

    def after_mode(self, step: "Step", attack: Attack) -> None:
        """An attack has been made that used this effect: see `offers_mode`."""

    def after_use(self, step: "Step", unit: Unit) -> None:
        """A unit has made a roll that this effect changed."""

    def on_order(self, step: "Step", unit: Unit, order: str) -> None:
        """A unit is being given an order, which has yet to take effect."""

    def waives_check(self, step: "Step", check: CommandCheck) -> bool:
        """True to pass a Command check before it is rolled."""
        return False

    def challenges_command(self, step: "Step", check: CommandCheck) -> bool:
        """True to have a passed check rolled again."""
        return False

    def after_push(self, step: "Step", push: Push) -> None:
        """The Reactor die has been rolled, or waived."""

    def retargets(self, step: "Step", attacker: Unit, target: Unit) -> Unit:
        """The unit that must be attacked in place of the one named. It is called for the target's effects."""
        return target

    def diverts_hits(self, step: "Step", titan: Titan, hits: Hits) -> int:
        """How many of the hits that are about to reach a Titan's hull this effect has dealt elsewhere."""
        return 0

    # Pure hooks.

    def ranges_for(self, attacker: Unit | Fixture, target: Unit | Fixture) -> Iterable[float]:
        """Like `ranges`, for distances that depend on both. It is called whoever they are."""
        return ()

    def shot_auras(self, state: State, attacker: Unit | Fixture, target: Unit | Fixture) -> Iterable[Aura]:
        """Like `auras` for a "shot", where they depend on both. It is called whoever they are."""
        return ()

    def either_skill(self, attack: Attack) -> bool:
        """True if the attack may use the better of Weapon Skill and Ballistic Skill."""
        return False

    def saves_left(self, banner: Banner) -> int | None:
        """How many more ion saves a Banner may fail before it has none. None if there is no such limit."""
        return None

    def offers_mode(self, attack: Attack) -> bool:
        """True if the player may choose to use this effect on this attack. Its id then joins `Attack.using`."""
        return False

    def weapon_in_mode(self, weapon: Weapon) -> Weapon:
        """The profile that a weapon has in an attack that uses this effect."""
        return weapon

    def mode_terms(self, attack: Attack, terms: Terms) -> Terms:
        return terms

    def forbids_order(self, state: State, unit: Unit, order: str) -> bool:
        return False

    def forbids_push(self, push: Push) -> bool:
        """True if the Titan may not declare Power to Locomotors or Power to Stabilisers, as `push.purpose` says."""
        return False

    def stride(self, unit: Unit, stride: Stride) -> Stride:
        return stride

    def smashes_too(self, titan: Titan) -> bool:
        """True if a charge may end with a Smash as well as a Melee attack."""
        return False

    def squadding(self, titan: Titan, terms: Squadding) -> Squadding:
        return terms

    def shield_mates(self, state: State, titan: Titan) -> Iterable[tuple[Titan, float]]:
        """Others that may merge their shields with this Titan's, each with how near it must be."""
        return ()
