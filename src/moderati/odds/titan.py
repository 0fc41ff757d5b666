"""The exact distribution of a Titan's state under fire.

For each state of the shields there is one array of chances, with an axis each for the weapons, Body, Head and Legs.
An attack strikes one location, so it is a sum of small matrices that each act along one axis. An axis lists only the
states reached so far, in the order that they were reached: an older, smaller array is a corner of a newer one.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from moderati.engine.effects import Hooks
from moderati.engine.situations import Defence, Hits
from moderati.engine.units import LOCATIONS, Titan
from moderati.odds import dice
from moderati.odds.dice import Chances
from moderati.odds.hull import Blow, Hull
from moderati.odds.landing import Landing
from moderati.odds.outcome import TitanOutcome
from moderati.odds.repairs import shields_regained
from moderati.odds.tracks import Matrix
from moderati.odds.voids import Voids, after_merged_saves, save_counts
from moderati.rules import armour, shields

Layers = dict[Voids, Chances]

_AXES = ("body", "head", "legs")  # after the weapons


class _Fitted(NamedTuple):
    """A blow, cut down to the states reached."""

    nothing: float
    head: Matrix | None
    legs: Matrix | None
    body: dict[tuple[int, int], Matrix]  # by the state of the weapons before and after


class TitanOdds:
    def __init__(
        self, titan: Titan, hooks: Hooks, singled_out: Collection[int] = (), mates: Sequence[Titan] = ()
    ) -> None:
        """`singled_out` must hold the index of every weapon that a Targeted Attack will name. `mates` merge shields."""
        self._mates = mates
        self.titan, self.hooks, self._hull = titan, hooks, Hull(titan, hooks)
        self._collapsed = len(titan.chassis.void_shields) - 1
        self._tracks = self._hull.tracks
        self._reached = {
            name: [track.index(titan.structure_lost[name], titan.critical[name])]
            for name, track in self._tracks.items()
        }
        self._disabled = [frozenset(titan.disabled)]
        # Of weapons that differ in nothing, only how many are disabled is kept.
        kinds = [
            (
                weapon.disabled,
                armour.heavy_detonation(weapon),
                weapon.rules,
                index in titan.disabled,
                index in singled_out and index + 1,
            )
            for index, weapon in enumerate(titan.weapons)
        ]
        self._alike = [[other for other, each in enumerate(kinds) if each == kind] for kind in kinds]
        plated = armour.softens_a_critical(titan, hooks)
        self._plated_hull = Hull(titan, hooks, plated=True) if plated else self._hull
        self._layers: Layers = {Voids.of(titan, mates)._replace(plated=plated): np.ones((1, 1, 1, 1))}

    def take(self, landing: Landing, defence: Defence = shields.NO_DEFENCE) -> None:
        """One batch of hits."""
        after: Layers = {}
        for hits, counts in landing:
            saves, exposed = None, {}
            for voids, layer in self._layers.items():
                met = {}
                if hits.void_saves and (voids.mates or voids.lost < self._collapsed):
                    saves = save_counts(hits, counts) if saves is None else saves
                    met = after_merged_saves(voids, self.titan, self._mates, hits, self.hooks, saves, defence)
                if not met:
                    exposed[voids] = layer
                for left, chance in met.items():
                    _gather(after, left, chance * layer)
            for voids in list(exposed) if hits.ward else ():
                if ward := shields.ward_save(voids.on(self.titan), hits):
                    self._strike(hits, dice.thinned(counts, 1 - ward.chance), {voids: exposed.pop(voids)}, after)
            if exposed:
                self._strike(hits, counts, exposed, after)
        self._layers = after

    def take_by_shields(self, up: Landing, down: Landing, defence: Defence) -> None:
        """One batch of hits that differs by whether the Titan's own shields are up."""
        before, after = self._layers, Layers()
        for landing, collapsed in ((up, False), (down, True)):
            self._layers = {
                voids: layer for voids, layer in before.items() if (voids.lost == self._collapsed) == collapsed
            }
            self.take(landing, defence)
            for voids, layer in self._layers.items():
                _gather(after, voids, layer)
        self._layers = after

    def _strike(self, hits: Hits, counts: Chances, exposed: Layers, after: Layers) -> None:
        for plated in {voids.plated for voids in exposed}:
            layers = {voids: layer for voids, layer in exposed.items() if voids.plated == plated}
            bare = {voids._replace(plated=False): layer for voids, layer in layers.items()}
            for shocked, blow in enumerate((self._plated_hull if plated else self._hull).blows(hits, counts)):
                parts = [] if blow is None else blow.split() if plated else [blow]
                for part, struck in zip(parts, (layers, bare), strict=False):
                    self._land(part, struck, after, shocked=bool(shocked))

    def next_round(self, repair_tags: Sequence[str] | None = None) -> None:
        """Shock lifts. Given the tags of its Repair roll, the Titan then spends every die on its shields."""
        after: Layers = {}
        for voids, layer in self._layers.items():
            voids = voids._replace(shut_down=self.titan.order == "shutdown")
            twin = voids.on(self.titan)
            if repair_tags is None or not shields.can_restore(twin):
                _gather(after, voids, layer)
                continue
            burnt = self._burnt_out(layer)
            for levels, chance in shields_regained(twin, self.hooks, repair_tags).items():
                _gather(after, voids._replace(lost=voids.lost - levels), chance * ~burnt * layer)
            if burnt.any():
                _gather(after, voids, burnt * layer)
        self._layers = after

    def _land(self, blow: Blow, exposed: Layers, after: Layers, *, shocked: bool) -> None:
        fitted = self._fit(
            blow, [max(sizes) for sizes in zip(*[layer.shape for layer in exposed.values()], strict=True)]
        )
        for voids, layer in exposed.items():
            struck, down = self._apply(fitted, layer), voids._replace(lost=self._collapsed)
            if shocked:
                voids = down._replace(shut_down=True)
            elif voids != down and (burnt := self._burnt_out(struck)).any():
                _gather(after, down, burnt * struck)
                struck *= ~burnt
            _gather(after, voids, struck)

    def _burnt_out(self, layer: Chances) -> np.ndarray:
        """Which states of the Body have VSG Burnout, shaped to multiply a layer."""
        body, levels = self._tracks["body"], self.titan.chassis.locations["body"].critical_effects
        burns = np.array([False, *["vsg-burnout" in effects for effects in levels]])
        found: np.ndarray = burns[body.critical[self._reached["body"][: layer.shape[1]]]]
        return found[:, None, None]

    def _reach(self, name: str, matrices: Sequence[Matrix], starts: int) -> list[Matrix]:
        """Add to an axis what these matrices lead to from its first states, and cut them to it."""
        reached = self._reached[name]
        if not matrices:
            return []
        rows, known = np.array(matrices).take(reached[:starts], axis=1), set(reached)
        reached += [end for end in np.flatnonzero(rows.any(axis=(0, 1))).tolist() if end not in known]
        return list(rows.take(reached, axis=2))

    def _fit(self, blow: Blow, shape: Sequence[int]) -> _Fitted:
        blocks: dict[tuple[int, int], Matrix] = {}
        for before, disabled in enumerate(self._disabled[: shape[0]]):
            if "body" in blow.locations:
                blocks[before, before] = blow.locations["body"]
            for index, hit in blow.weapons.items():
                key = before, before if index in disabled else self._disabling(disabled, index)
                matrix = hit.disabled if index in disabled else hit.working
                blocks[key] = blocks[key] + matrix if key in blocks else matrix
        head, legs = (
            self._reach(name, [blow.locations[name]], starts)[0] if name in blow.locations else None
            for name, starts in zip(_AXES[1:], shape[2:], strict=True)
        )
        body = dict(zip(blocks, self._reach("body", list(blocks.values()), shape[1]), strict=True))
        if legs is None:
            return _Fitted(blow.nothing, head, legs, body)
        return _Fitted(0, head, legs + blow.nothing * np.eye(*legs.shape), body)  # saves a pass over the layer

    def _disabling(self, disabled: frozenset[int], index: int) -> int:
        """The state of the weapons once this one is disabled too."""
        after = disabled | {next(each for each in self._alike[index] if each not in disabled)}
        if after not in self._disabled:
            self._disabled.append(after)
        return self._disabled.index(after)

    def _apply(self, blow: _Fitted, layer: Chances) -> Chances:
        weapons, bodies, heads, legs = layer.shape
        out = np.zeros((len(self._disabled), *[len(self._reached[name]) for name in _AXES]))
        # One state of the weapons at a time, which keeps the work within the processor's cache.
        for before in range(weapons):
            part = layer[before]
            if blow.nothing:
                out[before, :bodies, :heads, :legs] += blow.nothing * part
            if blow.head is not None:
                out[before, :bodies, :, :legs] += blow.head[:heads].T @ part
            if blow.legs is not None:
                out[before, :bodies, :heads] += (part.reshape(-1, legs) @ blow.legs[:legs]).reshape(bodies, heads, -1)
        for (before, after), matrix in blow.body.items():
            if before < weapons:
                moved = matrix[:bodies].T @ layer[before].reshape(bodies, -1)
                out[after, :, :heads, :legs] += moved.reshape(-1, heads, legs)
        return out

    def states(self) -> Iterator[tuple[Titan, float]]:
        """Every state that the Titan may be alive in, with its chance. Of like weapons, the first are the disabled."""
        for voids, layer in self._layers.items():
            for weapons, *places in np.argwhere(layer > 0).tolist():
                titan = voids.on(self.titan)
                titan.disabled = tuple(sorted(self._disabled[weapons]))
                for name, place in zip(_AXES, places, strict=True):
                    state = divmod(self._reached[name][place], self._tracks[name].levels)
                    titan.structure_lost[name], titan.critical[name] = state
                yield titan, float(layer[weapons, *places])

    def outcome(self) -> TitanOutcome:
        hull = np.zeros([len(self._reached[name]) for name in _AXES])
        weapons, by_voids = np.zeros(len(self._disabled)), {}
        for voids, layer in self._layers.items():
            _corner(hull, layer.shape[1:])[...] += layer.sum(axis=0)
            weapons[: len(layer)] += (each := layer.reshape(len(layer), -1).sum(axis=1))
            by_voids[voids] = float(each.sum())
        left, critical = [], {}
        for name in _AXES:
            track, reached = self._tracks[name], self._reached[name]
            left.append(track.holes - 1 - track.lost[reached])
            alone = np.einsum(f"bhl->{name[0]}", hull)
            critical[name] = _tidied(np.bincount(track.critical[reached], alone, track.levels))
        body, head, legs = left
        total = body[:, None, None] + head[:, None] + legs
        sound = float((hull @ (legs > 0)) @ (head > 0) @ (body > 0))
        alive = sum(by_voids.values())
        levels = np.bincount([self._collapsed - v.lost for v in by_voids], list(by_voids.values()), self._collapsed + 1)
        return TitanOutcome(
            destroyed=dice.tidy(1 - alive),
            compromised=dice.tidy(alive - sound),
            shields_down=dice.tidy(levels[0]),
            shields_burnt_out=dice.tidy(sum(chance for voids, chance in by_voids.items() if voids.burnt_out)),
            shut_down=dice.tidy(sum(chance for voids, chance in by_voids.items() if voids.shut_down)),
            unscathed=dice.tidy(sum(layer[0, 0, 0, 0] for layer in self._layers.values())),
            shields_left=_tidied(levels),
            structure_left=_tidied(np.bincount(total.ravel(), hull.ravel())),
            critical={name: critical[name] for name in LOCATIONS},
            disabled=tuple(
                dice.tidy(float(weapons @ [len(each.intersection(alike)) for each in self._disabled]) / len(alike))
                for alike in self._alike
            ),
        )


def _tidied(chances: np.ndarray) -> tuple[float, ...]:
    return tuple(map(dice.tidy, chances.tolist()))


def _corner(array: Chances, shape: Sequence[int]) -> Chances:
    return array[tuple(map(slice, shape))]


def _gather(layers: Layers, voids: Voids, layer: Chances) -> None:
    """Add a layer, which is the caller's to give away, to any that is there for these shields."""
    if (there := layers.get(voids)) is None:
        layers[voids] = layer
        return
    shape = tuple(map(max, there.shape, layer.shape))
    if layer.shape == shape:
        there, layer = layer, there
    elif there.shape != shape:
        smaller, there = there, np.zeros(shape)
        _corner(there, smaller.shape)[...] = smaller
    _corner(there, layer.shape)[...] += layer
    layers[voids] = there
