"""Effects: the cards, missions, options and abilities that change the core rules, and the hooks by which they do.

An effect overrides the hooks that it needs, and only those are called. It stores nothing in itself: what it must
remember goes in the state. Hooks that take no step are pure: they never ask and never change anything.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, ClassVar

from moderati.armoury.profiles import Weapon
from moderati.engine.ability_hooks import AbilityHooks
from moderati.engine.questions import Aura, Travel
from moderati.engine.reaction_hooks import ReactionHooks
from moderati.engine.roll_hooks import SHORTHANDS, RollHooks
from moderati.engine.situations import Attack, CommandCheck, Defence, Hits, Impact
from moderati.engine.state import State
from moderati.engine.table import Side
from moderati.engine.units import Banner, Fixture, Titan, Unit

if TYPE_CHECKING:
    from moderati.engine.step import Step

__all__ = ["Effect", "Hooks", "Party"]

Party = Unit | Fixture | None


class Effect(RollHooks, AbilityHooks, ReactionHooks):
    id: ClassVar[str]
    kind: ClassVar[str] = "rule"
    summary: ClassVar[str] = ""  # in our own words
    rulings: ClassVar[tuple[str, ...]] = ()
    reminders: ClassVar[Mapping[str, str]] = {}  # by phase: what players must do or keep in mind then
    turn: ClassVar[int] = 0  # the order of effects: primary 10, secondary 20, planet 30, battlefield 40, mission 50
    precedence: ClassVar[int] = 0  # on a roll the higher has the last word, whatever its turn: local 2, ability 3
    ranges: ClassVar[tuple[float, ...]] = ()  # the distances to a target that it cares about
    owned: ClassVar[bool] = False  # True: it is called only where `applies_to` says so
    innate: ClassVar[bool] = False  # True: it is in every battle, without being listed in the state
    # The fields of the two units and of the state that its pure hooks read in an attack, such as "heat" or "round".
    # "this_round.fired" is one note of that field. Bots keep an estimate while those are unchanged.
    # None stands for them all, which is always right, and slower.
    reads: ClassVar[tuple[str, ...] | None] = None

    def __init__(self, side: Side | None = None) -> None:
        self.side = side
        self.rule_id = "" if self.kind == "rule" and not self.owned else self.id

    def applies_to(self, unit: Party, other: Party = None, weapon: Weapon | None = None) -> bool:
        """Whether it has a part in what `unit` does or rolls. In an attack, `other` is the unit on the other end."""
        return True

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

    def before_other_attack(self, step: "Step", unit: Unit) -> None:
        """Before any other attack: on First Fire, after a charge, or between one weapon and the next."""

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

    def spirit_stirs(self, step: "Step", titan: Titan, taxing: bool) -> bool | None:
        """In place of the Command check for a Machine Spirit face: whether the action is lost. None to check."""
        return None

    def spirit_awakens(self, step: "Step", titan: Titan) -> bool:
        """True if this effect took the place of the roll on the Awakened Machine Spirit table."""
        return False

    def spares_knight(self, step: "Step", banner: Banner, model: str) -> bool:
        """True if another Knight must die in place of the one that an attacker has singled out."""
        return False

    def averts_catastrophe(self, step: "Step", titan: Titan, roll: int) -> bool:
        return False

    def model_lost(self, step: "Step", unit: Unit, model: str) -> None:
        """A model has just been destroyed, and still lies where it stood."""

    # Pure hooks. Those that build a roll are in `RollHooks`, and those that only army rules use in `AbilityHooks`.

    def auras(self, state: State, occasion: str, unit: Unit | Fixture) -> Iterable[Aura]:
        """What must be measured for a "command" check, a "push", a "repair", a "save", or a "shot" at this unit.

        The occasion is "hull" when hits from no weapon reach a Titan's armour.
        """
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

    def dice_modifier(self, attack: Attack) -> int:
        return 0

    def strength_modifier(self, attack: Attack, strength: int) -> int:
        return 0

    def voidbreaker_modifier(self, attack: Attack) -> int:
        return 0

    def change_hits(self, impact: Impact) -> Hits:
        """The hits as this victim takes them, before any save: those given, or a changed copy."""
        return impact.hits

    def defences(self, titan: Titan) -> Iterable[Defence]:
        return ()

    def leak_modifier(self, titan: Titan) -> int:
        return 0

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


_HOOKS = tuple(
    name for name in dir(Effect) if callable(getattr(Effect, name)) and name[0] != "_" and name != "applies_to"
)
ATTACK_HOOKS = (
    *("ranges_to", "forbids", "loses_shot", "scatters_shot", "offers_mode"),
    *("dice_modifier", "strength_modifier", "voidbreaker_modifier", "change_hits"),
    *("hit_roll", "save_roll", "location_roll", "armour_roll"),
)
"""The pure hooks that shape an attack."""
_NO_EFFECTS: Mapping[str, tuple[Effect, ...]] = dict.fromkeys(_HOOKS, ())
_ROLL_HOOKS = frozenset(vars(RollHooks)).intersection(_HOOKS)


@cache
def _hooks_of(effect: type) -> frozenset[str]:
    overridden = {hook for hook in _HOOKS if getattr(effect, hook) is not getattr(Effect, hook)}
    return frozenset(overridden | {hook for hook, short in SHORTHANDS.items() if overridden.intersection(short)})


class Hooks(dict[str, tuple[Effect, ...]]):
    """The effects in force, by the name of each hook that they override."""

    def __init__(self, effects: Iterable[Effect] = (), innate: Iterable[Effect] = ()) -> None:
        """`effects` are those that were put in play; `every` has the innate ones too."""
        self.effects = tuple(sorted(effects, key=lambda effect: effect.turn))
        self.every = (*innate, *self.effects)
        self.ranges = tuple(inches for effect in self.every if not effect.owned for inches in effect.ranges)
        self._ranged = [effect for effect in self.every if effect.owned and effect.ranges]
        super().__init__(_NO_EFFECTS)
        self.named: set[str] = set()  # the hooks that are overridden by an effect which events name, or which is owned
        self._owned: set[str] = set()  # the hooks that an owned effect overrides
        for effect in self.every:
            kind: type = type(effect)
            for hook in (overridden := _hooks_of(kind)):
                self[hook] += (effect,)
            if effect.owned:
                self._owned |= overridden
            if effect.owned or effect.rule_id:
                self.named |= overridden
        for hook in _ROLL_HOOKS:
            if len(self[hook]) > 1:
                self[hook] = tuple(sorted(self[hook], key=lambda effect: effect.precedence))

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self.effects)

    def on(self, hook: str, unit: Party, other: Party = None, weapon: Weapon | None = None) -> Sequence[Effect]:
        """The effects to call for something that `unit` does or rolls. An owned one is called only for its owners."""
        if hook in self._owned:
            return [each for each in self[hook] if not each.owned or each.applies_to(unit, other, weapon)]
        return self[hook]

    def ranges_between(self, attacker: Unit | Fixture, target: Unit | Fixture) -> tuple[float, ...]:
        """The distances that the effects care about when the one attacks the other."""
        ranges = self.ranges
        for effect in self._ranged:
            saves = effect in self["save_roll"] and effect.applies_to(target, attacker)
            if saves or effect.applies_to(attacker, target):
                ranges += effect.ranges
        for effect in self["ranges_for"]:
            ranges += tuple(effect.ranges_for(attacker, target))
        return ranges

    def find(self, effect_id: str, side: Side | None = None) -> Effect | None:
        for effect in self.every:
            if effect.id == effect_id and side in (None, effect.side):
                return effect
        return None
