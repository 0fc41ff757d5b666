"""Stratagem points, and what they can buy."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from moderati.abilities.lists.allegiance import allegiances_in
from moderati.abilities.stratagems.assets import ASSETS
from moderati.abilities.stratagems.base import Stratagem
from moderati.abilities.stratagems.index import STRATAGEMS, own_stratagems
from moderati.abilities.stratagems.outflank import Outflank, outflank_cost
from moderati.engine.asks import Option, Pick
from moderati.engine.effects import Hooks
from moderati.engine.state import State
from moderati.engine.table import Side, opponent
from moderati.engine.units import Banner, Titan
from moderati.rules.default_tables import figure
from moderati.rules.scenario import scenario_of

_BASE_POINTS = ((1250, 2), (1750, 3))
_MOST_BASE_POINTS = 4
_LEADER_POINTS = {"high-scion": 1, "seneschal": 2}
POINTS_FOR_ENEMY_LEGIO = 2
_CRUSADE = "legio-crusade"
_ASSET_IDS = frozenset(asset.id for asset in ASSETS)


def usual_points(rating: int, ranks: Sequence[str]) -> int:
    """What a force has whoever it fights, given the ranks of its Banners' leaders."""
    points = next((base for most, base in _BASE_POINTS if rating <= most), _MOST_BASE_POINTS)
    return points + sum(_LEADER_POINTS.get(rank, 0) for rank in ranks)


def stratagem_points(state: State, hooks: Hooks, side: Side) -> int:
    """What a side may spend on anything. Points for Assets alone come on top."""
    own, enemy = state.armies[side], state.armies[opponent(side)]
    ranks = [unit.rank for unit in state.units_of(side) if isinstance(unit, Banner)]
    points = usual_points(max(own.points, enemy.points), ranks) + POINTS_FOR_ENEMY_LEGIO * enemy.legio_rules
    points += sum(effect.stratagem_points(state, side) for effect in hooks["stratagem_points"])
    if enemy.points - own.points >= figure(state.tables, "underdog-gap") and not scenario_of(hooks).sets_the_odds:
        points += figure(state.tables, "underdog-points")
    return points


def asset_points(hooks: Hooks) -> int:
    return sum(effect.asset_points() for effect in hooks["asset_points"])


def open_to(state: State, side: Side, timings: tuple[str, ...] = (), phase: str = "") -> tuple[Stratagem, ...]:
    """The Stratagems that a side's kind of force, its allegiance and its Legios allow. That is no secret.

    Given `timings` or a `phase`, only those that are played then.
    """
    army = state.armies[side]
    legios = [unit.entry.legio for unit in state.units.values() if unit.side == side and isinstance(unit, Titan)]
    return _open_to(army.kind, army.rules, frozenset(legios), timings, phase)


def on_sale(state: State, hooks: Hooks, side: Side) -> tuple[Stratagem, ...]:
    """Those that are open to a side, less any that score VP in a battle where VP do not count."""
    scoring = scenario_of(hooks).won_on_vp
    return tuple(card for card in open_to(state, side) if scoring or not card.for_vp)


@cache
def _open_to(
    kind: str, rules: tuple[str, ...], legios: frozenset[str], timings: tuple[str, ...], phase: str
) -> tuple[Stratagem, ...]:
    has = {"", kind, *legios, *(each.id for each in allegiances_in(rules))}
    timed = [card for card in STRATAGEMS.values() if card.timing in timings or not timings]
    timed = [card for card in timed if phase in card.phases or not phase]
    return tuple(card() for card in timed if has.issuperset((card.owner, *card.needs)))


def repeat_cost(state: State, hooks: Hooks, side: Side, card: Stratagem) -> int:
    """Of each copy after the first; 0 if there may be none."""
    if card.repeatable:
        return state.tables.stratagem_costs[card.id]
    return max((effect.repeat_cost(state, side, card.id) for effect in hooks["repeat_cost"]), default=0)


def card_in(option_id: str) -> str:
    """An option's id is a Stratagem's, then ":" and a unit's if it is bought for one, or "#" and a copy's number."""
    return option_id.partition(":")[0].partition("#")[0]


@dataclass(slots=True, kw_only=True)
class Purchase(Pick):
    for_assets: int = 0  # how much of the budget buys Assets only

    def excess(self, picked: Sequence[Option]) -> str:
        if fault := Pick.excess(self, picked):
            return fault
        if self.for_assets:
            others = sum(option.cost for option in picked if option.id not in _ASSET_IDS)
            if others > self.budget - self.for_assets:
                return f"{self.for_assets} of your {self.budget} points buy only Battlefield Assets."
        if len(picked) < 2:
            return ""
        squadrons = [option.value for option in picked if option.value is not None]  # only Outflank has a value
        if len(squadrons) > 1 and (not squadrons[0] or len(set(squadrons)) > 1):
            return "Outflank can be bought again only for Titans of one squadron."
        slots = [slot for option in picked if (slot := _slot_of(option.id))]
        twice = next((slot for slot in slots if slots.count(slot) > 1), "")
        return twice and f"{STRATAGEMS[twice].name} can be bought only once."

    def fault(self, answer: tuple[str, ...]) -> str:
        if fault := Pick.fault(self, answer):
            return fault
        first_costs = {option.id: option.cost for option in self.options}
        for option in self.options:
            cheaper = "#" in option.id and option.cost < first_costs[card_in(option.id)]
            if cheaper and option.id in answer and card_in(option.id) not in answer:
                return f"{option.label} costs less only if you buy the first too."
        return ""

    def candidates(self) -> Sequence[tuple[str, ...]]:
        copies = {option.id for option in self.options if "#" in option.id}
        picks = Pick.candidates(self)
        return [each for each in picks if copies.isdisjoint(each) or {*map(card_in, copies & {*each})} <= {*each}]


@cache
def _slot_of(option_id: str) -> str:
    card = STRATAGEMS.get(card_in(option_id))
    return card.slot if card else ""


def _options(state: State, hooks: Hooks, side: Side, points: int) -> Iterator[Option]:
    costs, at_a_table = state.tables.stratagem_costs, not state.table.on_screen
    allowed = {card.id: card for card in on_sale(state, hooks, side)}
    for card_id, cost in costs.items():
        card = allowed.get(card_id)
        if card is None or (card.by_hand and not at_a_table):
            continue
        if card.owner == _CRUSADE and card.id not in state.armies[side].listed_stratagems:
            continue  # such a Legio has only those that it chose when it was founded
        if nominees := card.nominees(state, side):
            yield from (Option(f"{card.id}:{u.id}", f"{card.name}: {u.name}", card.summary, cost) for u in nominees)
        elif card.suits(state, side):
            yield Option(card.id, card.name, card.summary + " Not enforced." * card.by_hand, cost)
            again = repeat_cost(state, hooks, side, card)
            for copy in range(2, 2 + (points - cost) // again) if again else ():
                yield Option(f"{card.id}#{copy}", f"{card.name}, copy {copy}", cost=again)
    for unit in state.units_of(side):
        if isinstance(unit, Banner) and unit.entry.lance and state.tables.edition > 1:
            continue  # of a Household, only Freeblades outflank
        squadron = unit.squadron if isinstance(unit, Titan) else ""
        label = f"{Outflank.name}: {unit.name}"
        yield Option(f"{Outflank.id}:{unit.id}", label, Outflank.summary, outflank_cost(unit), squadron)
    for own in own_stratagems(state, side).values() if at_a_table else ():
        yield Option(own.id, own.name, f"{own.summary} Not enforced.", own.cost)


def _listed(state: State, side: Side) -> tuple[str, ...]:
    """The ids of the options that a side's list names."""
    copies = Counter(state.armies[side].listed_stratagems)
    named = [f"{card}#{copy}" if copy > 1 else card for card, count in copies.items() for copy in range(1, count + 1)]
    return (*named, *own_stratagems(state, side))


def purchase(state: State, hooks: Hooks, side: Side) -> Purchase:
    """The secret ask by which a side buys its hand. What its list names comes first."""
    points, extra, listed = stratagem_points(state, hooks, side), asset_points(hooks), _listed(state, side)
    options = [
        option
        for option in _options(state, hooks, side, points)
        if option.cost <= points + (extra if option.id in _ASSET_IDS else 0)
    ]
    options.sort(key=lambda option: option.id not in listed)
    prompt = f"Buy Stratagems with {points} points" + (f", and {extra} more for Assets alone." if extra else ".")
    return Purchase(
        topic="stratagems",
        prompt=prompt,
        side=side,
        secret=True,
        options=options,
        budget=points + extra,
        for_assets=extra,
        about=listed,
    )
