"""All that there is to say about a query, ready to print or to send as JSON."""

from dataclasses import asdict, dataclass
from typing import Any

from moderati.engine.situations import Attack
from moderati.engine.units import Banner, Titan
from moderati.odds.advice import Advice
from moderati.odds.costs import Cost, attackers_reactor
from moderati.odds.landing import Shooting
from moderati.odds.outcome import Outcome, TitanOutcome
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
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class TerminalAnswer:
    query: TerminalQuery
    reactor: ReactorOutcome
    repairs: tuple[RepairOdds, ...]  # of the Titan as it stands, before the pushes
    all_needs: float | None
    warnings: tuple[str, ...]

    def as_json(self) -> Json:
        repairs = [{"action": r.action, "need": r.need.number, "at_least": r.at_least} for r in self.repairs]
        reactor, warnings = _reactor_json(self.reactor), list(self.warnings)
        return {"reactor": reactor, "repairs": repairs, "all_needs": self.all_needs, "warnings": warnings}


def answer(query: Query) -> Answer:
    volleys = tuple(tuple(map(query.shooting, volley)) for volley in query.volleys)
    warnings = [*query.notes]
    for asked, fired in zip(query.volleys, volleys, strict=True):
        warnings += [each for pair in zip(asked, fired, strict=True) for each in _warnings(*pair)]
    target = query.target
    if isinstance(target, Banner):
        warnings += [f"Not counted: {reminder}." for reminder in target.entry.reminders if "Shield" in reminder]
    pushes = isinstance(target, Titan) and query.defence.push and target.shield_save
    return Answer(
        query=query,
        outcome=query.outcome(),
        volleys=volleys,
        reactors=tuple(attackers_reactor(query, volley) if strains_of(volley) else None for volley in volleys),
        defence_reactor=reactor_odds(target, [Strain()], query.hooks, tables=query.tables)
        if pushes and isinstance(target, Titan)
        else None,
        warnings=tuple(dict.fromkeys(warnings)),
    )


def terminal_answer(query: TerminalQuery) -> TerminalAnswer:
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
    if not isinstance(outcome, TitanOutcome):
        means["mean_knights_left"] = outcome.mean_knights_left
    return {"destroyed": outcome.destroyed, **means, **asdict(outcome)}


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
