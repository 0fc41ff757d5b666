"""The reactor after the pushes that a Titan plans."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from moderati.engine.effects import Hooks
from moderati.engine.rule_tables import RuleTables
from moderati.engine.situations import Push
from moderati.engine.units import Titan
from moderati.odds import dice
from moderati.odds.landing import Shooting
from moderati.rules import reactor, spirit
from moderati.rules.attack_profile import can_push
from moderati.scenarios.options.power_transfer import transfer


class Strain(NamedTuple):
    """One action that heats the reactor. An awakened spirit loses the action, and so what would follow its push."""

    push: bool = True
    maximal_dice: int = 0  # Hit dice on Maximal Fire
    taxing: bool = False
    heat: int = 0  # with no roll
    purpose: str = ""  # of the push, as in `Push`


@dataclass(frozen=True, slots=True, kw_only=True)
class ReactorOutcome:
    orange: float  # where the marker ends
    red: float
    awakened: float  # at least once; for a Psi-Titan, a Psychic Manifestation
    overflow: float  # heat passed the last hole, and burnt the Body
    heat: tuple[float, ...]  # the chance of each hole
    shields_lost: tuple[float, ...]  # the chance that Power Transfer costs 0, 1, 2... levels

    @property
    def mean_heat(self) -> float:
        return sum(heat * chance for heat, chance in enumerate(self.heat))


class _Core(NamedTuple):
    heat: int
    shields_lost: int
    awakened: bool = False
    overflow: bool = False


def strains_of(shootings: Iterable[Shooting]) -> list[Strain]:
    """What these attacks ask of their attacker's reactor."""
    strains = list[Strain]()
    for _, profile, _, terms in shootings:
        rolls = profile.overheats and profile.rolls_to_hit and not (profile.lost or profile.scatters)
        strain = Strain(
            profile.pushes, profile.dice if rolls else 0, "taxing" in profile.traits, 0, "draining" * profile.pushes
        )
        if not profile.refusal:
            strains += filter(
                any, [Strain(terms.push), *[strain] * (1 + terms.repeats), Strain(False, heat=terms.heat)]
            )
    return strains


class _Reactor:
    def __init__(
        self, titan: Titan, hooks: Hooks, tags: Sequence[str], transfers: bool, tables: RuleTables | None
    ) -> None:
        self.titan, self.transfers, self.tables = titan, transfers, tables
        self.hooks, self.tags = hooks, tags
        self.wakes = spirit.chance_to_stir(Push(titan, tags), hooks)

    def heated(self, core: _Core, heat: int) -> _Core:
        last_hole = len(self.titan.chassis.reactor) - 1
        heat += core.heat
        return core._replace(heat=min(heat, last_hole), overflow=core.overflow or heat > last_hole)

    def pushed(self, core: _Core, purpose: str) -> Iterator[tuple[_Core, bool, float]]:
        """Each end of one push, whether the spirit woke in it, and its chance."""
        push = Push(self.titan, self.tags, purpose=purpose)
        stirring = reactor.stirring_faces(reactor.reactor_roll(push, self.hooks))
        for face, chance in reactor.face_chances(push, self.hooks).items():
            twin = self.titan.clone()
            twin.shields_lost = core.shields_lost
            heat = transfer(twin, reactor.HEAT[face]) if self.transfers else reactor.HEAT[face]
            after = self.heated(core._replace(shields_lost=twin.shields_lost), heat)
            wakes = self.wakes if face in stirring else 0
            yield after, False, chance * (1 - wakes)
            yield after._replace(awakened=True), True, chance * wakes

    def strained(self, core: _Core, strain: Strain) -> Iterator[tuple[_Core, float]]:
        ones = dice.thinned(dice.as_array({strain.maximal_dice: 1.0}), dice.chance_below(2)).tolist()
        if strain.push and not can_push(replace(self.titan, heat=core.heat), self.tables):
            yield core, 1.0  # the action is given up
            return
        for pushed, woke, chance in self.pushed(core, strain.purpose) if strain.push else [(core, False, 1.0)]:
            if woke:
                yield pushed, chance
                continue
            for heat, share in enumerate(ones):
                fired = self.heated(pushed, heat + strain.heat)
                for taxed, _, part in self.pushed(fired, "taxing") if strain.taxing else [(fired, False, 1.0)]:
                    yield taxed, chance * share * part


def reactor_odds(
    titan: Titan,
    strains: Iterable[Strain],
    hooks: Hooks,
    tags: Sequence[str] = (),
    *,
    transfers: bool = False,
    tables: RuleTables | None = None,
) -> ReactorOutcome:
    """Every action is tried while the reactor can be pushed. With `transfers`, by Power Transfer while shields last."""
    plant, cores = _Reactor(titan, hooks, tags, transfers, tables), {_Core(titan.heat, titan.shields_lost): 1.0}
    for strain in strains if titan.order != "shutdown" else ():
        before, cores = cores, defaultdict(float)
        for core, chance in before.items():
            for after, share in plant.strained(core, strain):
                cores[after] += chance * share
    colours = titan.chassis.reactor
    heat, levels = [0.0] * len(colours), [0.0] * (len(titan.chassis.void_shields) - titan.shields_lost)
    for core, chance in cores.items():
        heat[core.heat] += chance
        levels[core.shields_lost - titan.shields_lost] += chance
    return ReactorOutcome(
        orange=dice.tidy(sum(chance for chance, colour in zip(heat, colours, strict=True) if colour == "orange")),
        red=dice.tidy(sum(chance for chance, colour in zip(heat, colours, strict=True) if colour == "red")),
        awakened=dice.tidy(sum(chance for core, chance in cores.items() if core.awakened)),
        overflow=dice.tidy(sum(chance for core, chance in cores.items() if core.overflow)),
        heat=tuple(map(dice.tidy, heat)),
        shields_lost=tuple(map(dice.tidy, levels)),
    )
