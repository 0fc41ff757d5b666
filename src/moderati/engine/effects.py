"""The hooks by which cards, missions and options change the core rules.

An effect overrides the few that it needs, and only those are dispatched. It keeps nothing in itself: its memory is in
the state. Hooks that take no step are pure: they never ask and never mutate.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, ClassVar

from moderati.engine.questions import Aura, Travel
from moderati.engine.situations import Attack, CommandCheck, Defence, Hits
from moderati.engine.state import State
from moderati.engine.table import Side
from moderati.engine.units import Fixture, Titan, Unit

if TYPE_CHECKING:
    from moderati.engine.step import Step

__all__ = ["Effect", "Hooks"]


class Effect:
    id: ClassVar[str]
    name: ClassVar[str]
    kind: ClassVar[str] = "rule"
    summary: ClassVar[str] = ""  # in our own words
    rulings: ClassVar[tuple[str, ...]] = ()
    reminders: ClassVar[Mapping[str, str]] = {}  # by phase: what players must do or keep in mind then
    turn: ClassVar[int] = (
        0  # effects act in this order: primary 10, secondary 20, planet 30, battlefield 40, mission 50
    )
    precedence: ClassVar[int] = 0  # when two set one number the higher wins: card 0, mission 1, local 2
    ranges: ClassVar[tuple[float, ...]] = ()  # the distances to a target that it cares about

    def __init__(self, side: Side | None = None) -> None:
        self.side = side
        self.rule_id = "" if self.kind == "rule" else self.id  # events name cards, missions and options only

    # Moments of the battle, in order. Each is a step of its own.

    def brief(self, step: "Step") -> None:
        """Before anything is on the table."""

    def lay_terrain(self, step: "Step") -> None: ...

    def take_control(self, step: "Step") -> None:
        """The roll-off for control of the battlefield."""

    def place_tokens(self, step: "Step") -> None: ...

    def muster(self, step: "Step") -> None:
        """Just before deployment."""

    def deploy(self, step: "Step") -> None: ...

    def after_deployment(self, step: "Step") -> None: ...

    def round_opens(self, step: "Step") -> None:
        """Before the First Player is decided."""

    def strategy_phase(self, step: "Step") -> None:
        """After the First Player is decided, and before orders."""

    def phase_opens(self, step: "Step") -> None:
        """As Movement, Damage Control, Combat and End open; in Strategy, just before orders."""

    def movement_ends(self, step: "Step") -> None: ...

    def end_phase(self, step: "Step") -> None:
        """At the start of the End phase, before critical effects."""

    def round_ends(self, step: "Step") -> None:
        """After critical effects."""

    def score(self, step: "Step") -> None:
        """When the battle has ended: give VP with `step.award`."""

    # Things that happen inside a step.

    def claims_initiative(self, step: "Step") -> Side | None:
        """The side that becomes First Player without a roll."""
        return None

    def on_activation(self, step: "Step", unit: Unit) -> None:
        """A unit activates in Movement, Damage Control or Combat."""

    def takes_activation(self, step: "Step", unit: Unit) -> bool:
        """True if the unit spent its activation on this effect."""
        return False

    def boost_fails(self, step: "Step", titan: Titan) -> bool:
        """True if a Titan that declared Power to Locomotors must keep to its default Speed."""
        return False

    def after_move(self, step: "Step", unit: Unit, travel: Travel, forced: bool) -> None:
        """After any move, even one of 0 inches, that the unit survived."""

    def before_attacks(self, step: "Step", unit: Unit) -> None:
        """A unit is about to name its target in Combat."""

    def after_roll(self, step: "Step", unit: Unit, topic: str, faces: list[int], need: int) -> None:
        """A unit has rolled to "hit", to "save" or to "repair". An effect may change `faces` in place."""

    def before_hits(self, step: "Step", attack: Attack, hits: Hits, ones: int) -> None:
        """A weapon with no template has rolled to hit, and `ones` of its dice stand at 1."""

    def after_attack(self, step: "Step", attack: Attack) -> None: ...

    def shields_collapsed(self, step: "Step", titan: Titan, hits: Hits) -> None:
        """These hits, now resolved, brought the Titan's shields down."""

    def fixture_hit(self, step: "Step", fixture: Fixture, hits: Hits) -> None:
        """Called only on the effect that `fixture.rule` names."""

    def diverts_heat(self, step: "Step", titan: Titan) -> bool:
        """Before a push: True if this effect will take its heat, in `absorb_heat`."""
        return False

    def absorb_heat(self, step: "Step", titan: Titan, heat: int) -> int:
        """Returns the heat that still reaches the reactor."""
        return heat

    def after_vent(self, step: "Step", titan: Titan) -> None: ...

    def rerolls_command(self, step: "Step", check: CommandCheck) -> bool:
        """True to roll a failed check again."""
        return False

    def after_command(self, step: "Step", check: CommandCheck, face: int) -> None:
        """After a check and what came of it."""

    def still_orderable(self, step: "Step", check: CommandCheck, units: Sequence[Unit]) -> tuple[Sequence[Unit], bool]:
        """After a failed order: which of `units` may yet be given orders, and whether only one order remains."""
        return (), False

    def averts_catastrophe(self, step: "Step", titan: Titan, roll: int) -> bool:
        return False

    def model_lost(self, step: "Step", unit: Unit, model: str) -> None:
        """A model has just been destroyed, and still lies where it stood."""

    # Pure hooks.

    def auras(self, state: State, occasion: str, unit: Unit | Fixture) -> Iterable[Aura]:
        """What must be measured for a "command" check, a "push", a "repair", a "save", or a "shot" at this unit."""
        return ()

    def ranges_to(self, target: Unit | Fixture, memory: Mapping[str, int]) -> Iterable[float]:
        """Like `ranges`, for distances that depend on the target or the round."""
        return ()

    def fixtures(self, state: State) -> Iterable[Fixture]:
        """What can be shot besides units."""
        return ()

    def forbids(self, attack: Attack) -> str:
        """Why this attack may not be made."""
        return ""

    def loses_shot(self, attack: Attack) -> bool:
        """True if the attack is spent and hits nothing."""
        return False

    def scatters_shot(self, attack: Attack) -> bool:
        """True if a Blast misses without a roll, and scatters."""
        return False

    def hit_modifier(self, attack: Attack) -> int:
        return 0

    def dice_modifier(self, attack: Attack) -> int:
        return 0

    def strength_modifier(self, attack: Attack, strength: int) -> int:
        return 0

    def voidbreaker_modifier(self, attack: Attack) -> int:
        return 0

    def armour_modifier(self, structure_lost: int) -> int:
        """For Armour rolls on a location or a Banner that has lost this much Structure."""
        return 0

    def defences(self, titan: Titan) -> Iterable[Defence]:
        return ()

    def rerolls_saves(self, titan: Titan, tags: Sequence[str]) -> bool:
        return False

    def command_modifier(self, check: CommandCheck) -> int:
        return 0

    def command_passes_on(self, check: CommandCheck) -> int | None:
        """A number that the check needs whatever the modifiers."""
        return None

    def repair_cost(self, action: str, tags: Sequence[str]) -> int | None:
        """The number that "vent", "raise", "reignite" or "critical" needs in place of the usual one."""
        return None

    def servitor_modifier(self, titan: Titan) -> int:
        return 0

    def leak_modifier(self, titan: Titan) -> int:
        return 0

    def extra_reactor_dice(self, tags: Sequence[str]) -> int:
        return 0

    def worst_reactor_faces(self, faces: Sequence[str]) -> Sequence[str]:
        """Of several Reactor dice, those that the owner may choose among."""
        return faces

    def spirit_always_wakes(self, titan: Titan) -> bool:
        return False

    def speed(self, unit: Unit, speed: int) -> int:
        return speed

    def most_inches(self, unit: Unit) -> float | None:
        """A cap on the inches travelled in one activation."""
        return None

    def asset_points(self) -> int:
        """Stratagem points that each side gains for Battlefield Assets alone."""
        return 0


_HOOKS = tuple(name for name, member in vars(Effect).items() if callable(member) and not name.startswith("_"))


@cache
def _hooks_of(effect: type) -> tuple[str, ...]:
    return tuple(hook for hook in _HOOKS if getattr(effect, hook) is not getattr(Effect, hook))


class Hooks(dict[str, tuple[Effect, ...]]):
    """The effects in force, by the name of each hook that they override."""

    def __init__(self, effects: Iterable[Effect] = ()) -> None:
        self.effects = tuple(sorted(effects, key=lambda effect: effect.turn))
        self.ranges = tuple(inches for effect in self.effects for inches in effect.ranges)
        super().__init__(dict.fromkeys(_HOOKS, ()))
        for effect in self.effects:
            kind: type = type(effect)
            for hook in _hooks_of(kind):
                self[hook] += (effect,)

    def find(self, effect_id: str, side: Side | None = None) -> Effect | None:
        return next((e for e in self.effects if e.id == effect_id and side in (None, e.side)), None)
