"""The reactor after the pushes that a Titan plans."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from moderati.engine.effects import Hooks
from moderati.engine.situations import CommandCheck
from moderati.engine.units import Titan
from moderati.odds import dice
from moderati.odds.landing import Shooting
from moderati.rules import command, reactor, spirit
from moderati.scenarios.options.power_transfer import transfer


class Strain(NamedTuple):
    """One action that heats the reactor. An awakened spirit loses the action, and so what would follow its push."""

    push: bool = True
    maximal_dice: int = 0  # Hit dice on Maximal Fire
    taxing: bool = False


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
    strains = []
    for attack, profile, _ in shootings:
        rolls = attack.maximal and profile.rolls_to_hit and not (profile.lost or profile.scatters)
        strain = Strain(profile.pushes, profile.dice if rolls else 0, "taxing" in profile.traits)
        if any(strain) and not profile.refusal:
            strains.append(strain)
    return strains


def face_chances(hooks: Hooks, tags: Sequence[str] = ()) -> dict[str, float]:
    """The Reactor die that counts. An owner who may choose keeps the spirit asleep."""
    count, adding = reactor.reactor_dice(hooks, tags)
    chances: dict[str, float] = defaultdict(float)
    for faces in product(reactor.REACTOR_DIE, repeat=count):
        allowed = adding[-1].worst_reactor_faces(faces) if adding else faces
        chosen = min(allowed, key=lambda face: (face == reactor.SPIRIT, reactor.HEAT[face]))
        chances[chosen] += len(reactor.REACTOR_DIE) ** -count
    return chances


def chance_to_awaken(titan: Titan, hooks: Hooks, tags: Sequence[str] = ()) -> float:
    """Once the Machine Spirit face is rolled."""
    if spirit.is_psi_titan(titan) or any(effect.spirit_always_wakes(titan) for effect in hooks["spirit_always_wakes"]):
        return 1.0
    return dice.chance_below(command.passes_on(CommandCheck(titan, "machine-spirit", tags=tuple(tags)), hooks), 10)


class _Reactor:
    def __init__(self, titan: Titan, hooks: Hooks, tags: Sequence[str], transfers: bool) -> None:
        self.titan, self.transfers = titan, transfers
        self.faces, self.wakes = face_chances(hooks, tags), chance_to_awaken(titan, hooks, tags)

    def heated(self, core: _Core, heat: int) -> _Core:
        last_hole = len(self.titan.chassis.reactor) - 1
        heat += core.heat
        return core._replace(heat=min(heat, last_hole), overflow=core.overflow or heat > last_hole)

    def pushed(self, core: _Core) -> Iterator[tuple[_Core, bool, float]]:
        """Each end of one push, whether the spirit woke in it, and its chance."""
        for face, chance in self.faces.items():
            twin = self.titan.clone()
            twin.shields_lost = core.shields_lost
            heat = transfer(twin, reactor.HEAT[face]) if self.transfers else reactor.HEAT[face]
            after = self.heated(core._replace(shields_lost=twin.shields_lost), heat)
            wakes = self.wakes if face == reactor.SPIRIT else 0
            yield after, False, chance * (1 - wakes)
            yield after._replace(awakened=True), True, chance * wakes

    def strained(self, core: _Core, strain: Strain) -> Iterator[tuple[_Core, float]]:
        ones = dice.thinned(dice.as_array({strain.maximal_dice: 1.0}), dice.faces()[1]).tolist()
        for pushed, woke, chance in self.pushed(core) if strain.push else [(core, False, 1.0)]:
            if woke:
                yield pushed, chance
                continue
            for heat, share in enumerate(ones):
                fired = self.heated(pushed, heat)
                for taxed, _, part in self.pushed(fired) if strain.taxing else [(fired, False, 1.0)]:
                    yield taxed, chance * share * part


def reactor_odds(
    titan: Titan, strains: Iterable[Strain], hooks: Hooks, tags: Sequence[str] = (), *, transfers: bool = False
) -> ReactorOutcome:
    """Every action is tried, whatever came of the last. With `transfers`, by Power Transfer while shields last."""
    plant, cores = _Reactor(titan, hooks, tags, transfers), {_Core(titan.heat, titan.shields_lost): 1.0}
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
