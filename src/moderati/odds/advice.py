"""Which gun first, where to aim, whether to push, and how to defend: each with its gain and its cost."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import permutations
from typing import NamedTuple

from moderati.engine.situations import Attack, Defence
from moderati.engine.units import LOCATIONS, Titan
from moderati.odds.costs import FREE, Cost, defence_cost, volley_cost
from moderati.odds.goals import goal_for
from moderati.odds.landing import Shooting
from moderati.odds.outcome import Outcome, TitanOutcome, percent
from moderati.odds.phrasing import weapon_label
from moderati.odds.query import Query, can_drain, can_overcharge, with_usable_options
from moderati.odds.volley import under_fire
from moderati.rules import shields
from moderati.rules.attack import location_name

__all__ = ["MOST_TO_PERMUTE", "Advice", "Tip", "advise"]

MOST_TO_PERMUTE = 5

_TOPICS = ("target", "maximal", "drain")
_LEVEL = 0.0005  # a smaller gain would be shown as 0.0 points


class Tip(NamedTuple):
    topic: str  # order, target, maximal, drain or defence
    text: str
    gain: float  # in chance, for whoever takes the advice, over the choice that `text` sets against it
    change: bool  # whether it differs from the query


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice:
    goal: str  # completes "the chance to ..."
    chance: float  # of the query as it was asked
    tips: tuple[Tip, ...]  # each changes one thing
    plan: tuple[Attack, ...]  # the best volley found: no one change betters it
    plan_chance: float
    costs: tuple[Cost, ...] = ()  # one for each tip
    plan_cost: Cost = FREE  # over the query as it was asked

    @property
    def costed_tips(self) -> list[tuple[Tip, Cost]]:
        return list(zip(self.tips, self.costs or [FREE] * len(self.tips), strict=True))


class _Choice(NamedTuple):
    """How one weapon is fired. Like weapons share a `gun`, so plans that only swap them are one plan."""

    gun: int
    location: str
    drain: bool
    maximal: bool


_Plan = tuple[_Choice, ...]
_Tips = Iterator[tuple[Tip, Cost]]


class _Planner:
    def __init__(self, query: Query) -> None:
        self.query = query
        self.attacks = [with_usable_options(attack) for attack in query.volleys[0]]
        guns = [(attack.weapon.id, attack.copies, attack.extra_dice) for attack in self.attacks]
        self.asked = tuple(
            _Choice(guns.index(gun), attack.location, attack.drain, attack.maximal)
            for gun, attack in zip(guns, self.attacks, strict=True)
        )
        self._shootings: dict[_Choice, Shooting] = {}
        self._outcomes: dict[tuple[_Plan, Defence], Outcome] = {}

    def shooting(self, choice: _Choice) -> Shooting:
        if choice not in self._shootings:
            gun, location, drain, maximal = choice
            attack = replace(self.attacks[gun], location=location, drain=drain, maximal=maximal)
            self._shootings[choice] = self.query.shooting(attack)
        return self._shootings[choice]

    def outcome(self, plan: _Plan, defence: Defence | None = None) -> Outcome:
        query, key = self.query, (plan, defence or self.query.defence)
        if key not in self._outcomes:
            fired = [self.shooting(choice) for choice in plan]
            after = under_fire(query.target, [fired], query.hooks, query.tables, key[1], mates=query.mates)
            self._outcomes[key] = after.outcome()
        return self._outcomes[key]

    def cost(self, plan: _Plan, rival: _Plan) -> Cost:
        return volley_cost(self.query, [*map(self.shooting, plan)], [*map(self.shooting, rival)])

    def orders(self, plan: _Plan) -> list[_Plan]:
        return list(dict.fromkeys(permutations(plan))) if len(plan) <= MOST_TO_PERMUTE else self.shifts(plan)

    def shifts(self, plan: _Plan) -> list[_Plan]:
        """The plan with any one weapon moved to another place."""
        rests = [(choice, plan[:place] + plan[place + 1 :]) for place, choice in enumerate(plan)]
        return [plan, *[(*rest[:to], choice, *rest[to:]) for choice, rest in rests for to in range(len(plan))]]

    def variants(self, plan: _Plan, place: int, topic: str) -> list[_Plan]:
        """The plan with each legal way of settling one question for one weapon, the plain way first."""
        choice, target = plan[place], self.query.target
        attack = self.attacks[choice.gun]
        if topic == "target":
            locations = ["", *(LOCATIONS if isinstance(target, Titan) else ()), choice.location]
            ways = [choice._replace(location=location) for location in dict.fromkeys(locations)]
        elif topic == "drain":
            ways = [choice._replace(drain=on) for on in (False, True) if can_drain(attack)]
        else:
            ways = [choice._replace(maximal=on) for on in (False, True) if can_overcharge(attack)]
        return [(*plan[:place], way, *plan[place + 1 :]) for way in ways if self.shooting(way).batches]

    def neighbours(self, plan: _Plan) -> list[_Plan]:
        changed = [self.variants(plan, place, topic) for place in range(len(plan)) for topic in _TOPICS]
        return [*self.shifts(plan), *[each for variants in changed for each in variants]]


def advise(query: Query) -> Advice:
    """Advice on the query's first volley, fired once. It works out a few dozen volleys."""
    planner = _Planner(query)
    asked, nearby = planner.asked, [planner.outcome(plan) for plan in planner.neighbours(planner.asked)]
    name, goal = goal_for(query.target, nearby)

    def chance(plan: _Plan) -> float:
        return goal(planner.outcome(plan))

    tips = [*_order_tip(planner, chance)]
    for place in range(len(asked)):
        tips += [tip for topic in _TOPICS for tip in _weapon_tip(planner, place, topic, chance)]
    tips += _defence_tip(planner, goal)
    best = max(planner.orders(asked), key=chance)
    best = best if chance(best) >= chance(asked) + _LEVEL else asked
    while chance(better := max(planner.neighbours(best), key=chance)) >= chance(best) + _LEVEL:
        best = better
    plan = tuple(planner.shooting(choice).attack for choice in best)
    return Advice(
        goal=name,
        chance=chance(asked),
        tips=tuple(tip for tip, _ in tips),
        costs=tuple(cost for _, cost in tips),
        plan=plan,
        plan_chance=chance(best),
        plan_cost=planner.cost(best, asked),
    )


def _order_tip(planner: _Planner, chance: Callable[[_Plan], float]) -> _Tips:
    asked, orders = planner.asked, planner.orders(planner.asked)
    if len(orders) < 2:
        return
    best, worst = max(orders, key=chance), min(orders, key=chance)
    if (gain := chance(best) - chance(asked)) >= _LEVEL:
        names = ", then ".join(weapon_label(planner.shooting(choice).attack) for choice in best)
        yield Tip("order", f"Fire in this order: {names}.", gain, True), planner.cost(best, asked)
    elif (gain := chance(asked) - chance(worst)) >= _LEVEL:
        yield (
            Tip("order", "The order is the best, here set against the worst.", gain, False),
            planner.cost(asked, worst),
        )
    else:
        yield Tip("order", "Fire in any order.", 0.0, False), FREE


def _weapon_tip(planner: _Planner, place: int, topic: str, chance: Callable[[_Plan], float]) -> _Tips:
    asked, variants = planner.asked, planner.variants(planner.asked, place, topic)
    if not variants or variants == [asked]:
        return
    # A push or a penalty that gains nothing is not worth taking.
    best = max(variants, key=chance)
    best = best if chance(best) >= chance(variants[0]) + _LEVEL else variants[0]
    rival = asked if best != asked else max([each for each in variants if each != best], key=chance)
    attack = planner.shooting(best[place]).attack
    twins = [choice.gun for choice in asked].count(asked[place].gun) > 1
    gun = f"{attack.weapon.name} (weapon {place + 1})" if twins else attack.weapon.name
    if topic == "target":
        text = f"aim at {location_name(attack)}" if attack.location else "do not make a Targeted Attack"
    elif topic == "maximal":
        text = "use Maximal Fire" if attack.maximal else "do not use Maximal Fire"
    else:
        traits = " and ".join(trait.title() for trait in attack.weapon.needs_draining)
        text = f"push the reactor for {traits}" if attack.drain else f"do not push the reactor for {traits}"
    yield Tip(topic, f"{gun}: {text}.", max(chance(best) - chance(rival), 0), best != asked), planner.cost(best, rival)


def _name(defence: Defence) -> str:
    return defence.label.partition(":")[0]


def _defence_tip(planner: _Planner, goal: Callable[[Outcome], float]) -> _Tips:
    query = planner.query
    if not isinstance(query.target, Titan) or not any(each.shield_save for each in (query.target, *query.mates)):
        return
    outcomes = {each: planner.outcome(planner.asked, each) for each in shields.defences(query.target, query.hooks)}
    chances = {defence: goal(outcome) for defence, outcome in outcomes.items()}
    # The cheapest that is as good as any: they are listed by what they cost.
    best = next(defence for defence, chance in chances.items() if chance < min(chances.values()) + _LEVEL)
    others = [chance for defence, chance in chances.items() if defence != best]
    rival = chances[query.defence] if best != query.defence else min(others, default=chances[best])
    weighed = ", ".join(f"{_name(defence)} {percent(chance)}" for defence, chance in chances.items())
    text, outcome = f"Defender: {_name(best)} is best. The attacker's chance is: {weighed}.", outcomes[best]
    if best.burns_out and isinstance(outcome, TitanOutcome):
        text += f" It survives with its shields gone for good {percent(outcome.shields_burnt_out)} of the time."
    tip = Tip("defence", text, max(rival - chances[best], 0), best != query.defence)
    yield tip, defence_cost(query, query.target, best)
