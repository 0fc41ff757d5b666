"""Stratagem points, and what they can buy."""

from collections.abc import Sequence
from dataclasses import dataclass

from moderati.abilities.stratagems.assets import ASSETS
from moderati.abilities.stratagems.base import Stratagem
from moderati.abilities.stratagems.outflank import Outflank, outflank_cost
from moderati.abilities.stratagems.tertiary import TERTIARIES
from moderati.abilities.stratagems.tricks import TRICKS
from moderati.engine.asks import Option, Pick
from moderati.engine.effects import Hooks
from moderati.engine.state import State
from moderati.engine.table import Side, opponent
from moderati.engine.units import Banner, Titan
from moderati.rules.default_tables import figure
from moderati.rules.scenario import scenario_of

STRATAGEMS: dict[str, type[Stratagem]] = {each.id: each for each in (*TRICKS, *TERTIARIES, *ASSETS, Outflank)}

_BASE_POINTS = ((1250, 2), (1750, 3))
_MOST_BASE_POINTS = 4
_LEADER_POINTS = {"high-scion": 1, "seneschal": 2}
_POINTS_FOR_ENEMY_LEGIO = 2
_ASSET_IDS = frozenset(asset.id for asset in ASSETS)


def stratagem_points(state: State, hooks: Hooks, side: Side) -> int:
    """What a side may spend on anything. Points for Assets alone come on top."""
    own, enemy = state.armies[side], state.armies[opponent(side)]
    rating = max(own.points, enemy.points)
    points = next((base for most, base in _BASE_POINTS if rating <= most), _MOST_BASE_POINTS)
    points += _POINTS_FOR_ENEMY_LEGIO * enemy.legio_rules
    points += sum(_LEADER_POINTS.get(unit.rank, 0) for unit in state.units_of(side) if isinstance(unit, Banner))
    points += sum(effect.stratagem_points(state, side) for effect in hooks["stratagem_points"])
    if enemy.points - own.points >= figure(state.tables, "underdog-gap") and not scenario_of(hooks).sets_the_odds:
        points += figure(state.tables, "underdog-points")
    return points


def asset_points(hooks: Hooks) -> int:
    return sum(effect.asset_points() for effect in hooks["asset_points"])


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
        squadrons = [option.value for option in picked if option.value is not None]  # only Outflank has a value
        if len(squadrons) > 1 and (not squadrons[0] or len(set(squadrons)) > 1):
            return "Outflank can be bought again only for Titans of one squadron."
        return ""


def purchase(state: State, hooks: Hooks, side: Side) -> Purchase:
    """The secret ask by which a side buys its hand. What its list names comes first."""
    points, extra = stratagem_points(state, hooks, side), asset_points(hooks)
    scoring = scenario_of(hooks).won_on_vp
    options = [
        Option(each.id, each.name, each.summary, state.tables.stratagem_costs[each.id])
        for each in STRATAGEMS.values()
        if each.id in state.tables.stratagem_costs and (scoring or each.timing != "scoring")
    ]
    for unit in state.units_of(side):
        if isinstance(unit, Banner) and unit.entry.lance and state.tables.edition > 1:
            continue  # of a Household, only Freeblades outflank
        squadron = unit.squadron if isinstance(unit, Titan) else ""
        label = f"{Outflank.name}: {unit.name}"
        options.append(Option(f"{Outflank.id}:{unit.id}", label, Outflank.summary, outflank_cost(unit), squadron))
    options = [option for option in options if option.cost <= points + (extra if option.id in _ASSET_IDS else 0)]
    listed = state.armies[side].listed_stratagems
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
