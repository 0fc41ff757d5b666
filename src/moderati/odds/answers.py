"""All that there is to say about a query, ready to print or to send as JSON."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from moderati.engine.situations import Attack
from moderati.engine.units import Titan, Unit
from moderati.odds import counted
from moderati.odds.advice import Advice
from moderati.odds.costs import Cost, attackers_reactor
from moderati.odds.counted import RuleNote
from moderati.odds.landing import Shooting
from moderati.odds.outcome import BannerOutcome, Outcome, rounded
from moderati.odds.phrasing import roll_line, weapon_label
from moderati.odds.query import Query, TerminalQuery
from moderati.odds.reactor import ReactorOutcome, Strain, reactor_odds, strains_of
from moderati.odds.repairs import RepairOdds, chance_of_repairs, repair_odds
from moderati.rules.attack_profile import NO_PUSH, can_push

__all__ = ["Answer", "Json", "TerminalAnswer", "advice_json", "answer", "outcome_json", "terminal_answer"]

Json = dict[str, Any]


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    query: Query
    outcome: Outcome
    volleys: tuple[tuple[Shooting, ...], ...]
    reactors: tuple[ReactorOutcome | None, ...]  # each attacker's after one volley; None if it strains nothing
    defence_reactor: ReactorOutcome | None  # the target's after one push for Voids to Full
    warnings: tuple[str, ...]
    rules: tuple[RuleNote, ...] = ()
    versus: "Answer | None" = None

    def as_json(self) -> Json:
        return {
            **outcome_json(self.outcome),
            "weapons": [
                {"id": each.attack.weapon.id, "roll": roll_line(each), "mean_hits": each.mean_hits}
                for volley in self.volleys
                for each in volley
            ],
            "reactors": [_reactor_json(each) for each in self.reactors],
            "defence_reactor": _reactor_json(self.defence_reactor),
            "warnings": list(self.warnings),
            "rules": _rules_json(self.rules),
            **({"versus": self.versus.as_json()} if self.versus else {}),
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class TerminalAnswer:
    query: TerminalQuery
    reactor: ReactorOutcome
    repairs: tuple[RepairOdds, ...]  # of the Titan as it stands, before the pushes
    all_needs: float | None
    warnings: tuple[str, ...]
    rules: tuple[RuleNote, ...] = ()

    def as_json(self) -> Json:
        repairs = [{"action": r.action, "need": r.need.number, "at_least": r.at_least} for r in self.repairs]
        return {
            "reactor": _reactor_json(self.reactor),
            "repairs": repairs,
            "all_needs": self.all_needs,
            "warnings": list(self.warnings),
            "rules": _rules_json(self.rules),
        }


def answer(query: Query) -> Answer:
    def figures(omitted: frozenset[str]) -> object:
        other = query.without(omitted) if query.without else query
        found = _answer(replace(other, rounds=min(other.rounds, 2)))  # a third round shows nothing new of a rule
        return rounded([found.outcome, found.reactors, found.defence_reactor])

    units = {
        counted.ATTACKER: [unit for volley in query.volleys if isinstance(unit := volley[0].attacker, Unit)],
        counted.TARGET: [unit for unit in (query.target, *query.mates) if isinstance(unit, Unit)],
    }
    versus = answer(query.versus) if query.versus else None
    return replace(_answer(query), rules=tuple(counted.rule_notes(units, figures)), versus=versus)


def _answer(query: Query) -> Answer:
    volleys = tuple(tuple(map(query.shooting, volley)) for volley in query.volleys)
    warnings = [*query.notes]
    for asked, fired in zip(query.volleys, volleys, strict=True):
        warnings += [each for pair in zip(asked, fired, strict=True) for each in _warnings(*pair)]
    target = query.target
    if sum("impale" in each.profile.traits for volley in volleys for each in volley if each.attack.armour_bonus) > 1:
        warnings.append("Each Impale weapon is rolled for apart here; in a Coordinated Strike they pull together.")
    pushes = isinstance(target, Titan) and query.defence.push and target.shield_save
    return Answer(
        query=query,
        outcome=query.outcome(),
        volleys=volleys,
        reactors=tuple(attackers_reactor(query, volley) if strains_of(volley) else None for volley in volleys),
        defence_reactor=reactor_odds(target, [Strain(purpose=query.defence.id)], query.hooks, tables=query.tables)
        if pushes and isinstance(target, Titan)
        else None,
        warnings=tuple(dict.fromkeys(warnings)),
    )


def terminal_answer(query: TerminalQuery) -> TerminalAnswer:
    def figures(omitted: frozenset[str]) -> object:
        found = _terminal_answer(query.without(omitted) if query.without else query)
        return rounded([found.reactor, found.all_needs, [each.at_least for each in found.repairs]])

    notes = counted.rule_notes({counted.REACTOR: [query.titan]}, figures)
    return replace(_terminal_answer(query), rules=tuple(notes))


def _terminal_answer(query: TerminalQuery) -> TerminalAnswer:
    titan, hooks, tags = query.titan, query.hooks, query.repair_tags
    strains = [Strain()] * query.pushes + [Strain(push=False, maximal_dice=query.maximal_dice)]
    stalled = bool(query.pushes) and not can_push(titan, query.tables)
    emergency = query.emergency_repairs
    return TerminalAnswer(
        query=query,
        reactor=reactor_odds(titan, strains, hooks, query.push_tags, transfers=query.transfer, tables=query.tables),
        repairs=tuple(repair_odds(titan, hooks, tags, emergency)),
        all_needs=chance_of_repairs(titan, query.needs, hooks, tags, emergency) if query.needs else None,
        warnings=(*query.notes, *[f"{titan.name} pushes nothing: {NO_PUSH}."] * stalled),
    )


def _warnings(asked: Attack, fired: Shooting) -> list[str]:
    name, profile = asked.weapon.name, fired.profile
    if profile.refusal:
        return [f"{name} cannot fire: {profile.refusal.reason}."]
    if profile.lost:
        return [f"{name} scores nothing: the shot is lost to {profile.lost}."]
    found = []
    if asked.maximal and not fired.attack.maximal:
        found.append(f"{name} has no Maximal Fire at this range, and fires without it.")
    if asked.drain and not profile.pushes:
        why = (
            NO_PUSH if asked.weapon.needs_draining and isinstance(asked.attacker, Titan) else "it gains nothing by one"
        )
        found.append(f"{name} fires without a push: {why}.")
    return found


def outcome_json(outcome: Outcome) -> Json:
    means = {"mean_structure_left": outcome.mean_structure_left}
    if isinstance(outcome, BannerOutcome):
        means["mean_knights_left"] = outcome.mean_knights_left
    return {"destroyed": outcome.destroyed, **means, **asdict(outcome)}


def _rules_json(notes: tuple[RuleNote, ...]) -> Json:
    statuses = (counted.COUNTED, counted.NOT_COUNTED, counted.NO_EFFECT)
    return {status: [note.id or note.name for note in notes if note.status == status] for status in statuses}


def _reactor_json(outcome: ReactorOutcome | None) -> Json | None:
    return {**asdict(outcome), "mean_heat": outcome.mean_heat} if outcome else None


def _cost_json(cost: Cost) -> Json:
    return {"text": cost.text, "reactor": _reactor_json(cost.reactor), "otherwise": _reactor_json(cost.otherwise)}


def advice_json(advice: Advice) -> Json:
    return {
        "goal": advice.goal,
        "chance": advice.chance,
        "tips": [tip._asdict() | {"cost": _cost_json(cost)} for tip, cost in advice.costed_tips],
        "plan": [weapon_label(attack) for attack in advice.plan],
        "plan_chance": advice.plan_chance,
        "plan_cost": _cost_json(advice.plan_cost),
    }
