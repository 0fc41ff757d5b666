"""What a piece of advice costs. The gain in chance leaves out what a push does to the Titan that makes it."""

from collections.abc import Sequence
from dataclasses import dataclass

from moderati.engine.situations import Defence
from moderati.engine.units import Titan
from moderati.odds import dice
from moderati.odds.landing import Shooting
from moderati.odds.outcome import percent
from moderati.odds.query import Query
from moderati.odds.reactor import ReactorOutcome, Strain, reactor_odds, strains_of
from moderati.rules.log_text import listed

_NOTICEABLE = 0.0005


@dataclass(frozen=True, slots=True)
class Cost:
    text: str
    reactor: ReactorOutcome | None = None  # of whoever takes the advice, if it changes
    otherwise: ReactorOutcome | None = None  # the same reactor after the choice that the advice is set against


FREE = Cost("Costs nothing.")


def attackers_reactor(query: Query, volley: Sequence[Shooting]) -> ReactorOutcome | None:
    """After this volley; None for a Banner."""
    attacker = volley[0].attack.attacker
    if not isinstance(attacker, Titan):
        return None
    return reactor_odds(
        attacker, strains_of(volley), query.hooks, query.push_tags, transfers=query.transfer, tables=query.tables
    )


def volley_cost(query: Query, advised: Sequence[Shooting], rival: Sequence[Shooting]) -> Cost:
    """The cost of firing one way and not the other: to the reactor, or else in hits."""
    reactor, otherwise = attackers_reactor(query, advised), attackers_reactor(query, rival)
    if reactor and otherwise and (changes := _changes(reactor, otherwise)):
        hotter = _strain(reactor) > _strain(otherwise)
        return Cost(f"{'Cost' if hotter else 'Spares the reactor'}: {changes}.", reactor, otherwise)
    hits, rival_hits = (f"{sum(each.mean_hits for each in volley):.1f}" for volley in (advised, rival))
    if float(hits) < float(rival_hits):
        return Cost(f"Cost: {hits} hits on average in place of {rival_hits}, which the gain allows for.")
    return FREE


def defence_cost(query: Query, target: Titan, defence: Defence) -> Cost:
    if defence.burns_out:
        return Cost("Cost: if any save fails, its shields are gone for the rest of the battle.")
    if not defence.push:
        return FREE
    reactor, otherwise = (
        reactor_odds(target, [Strain(purpose=defence.id)] * pushes, query.hooks, tables=query.tables)
        for pushes in (1, 0)
    )
    changes = _changes(reactor, otherwise)
    return Cost(f"Cost of each push: {changes}.", reactor, otherwise) if changes else FREE


def _strain(reactor: ReactorOutcome) -> float:
    return reactor.mean_heat + sum(_risks(reactor).values())


def _risks(reactor: ReactorOutcome) -> dict[str, float]:
    """The worst first."""
    return {
        "burn the Body": reactor.overflow,
        "end on red": reactor.red,
        "end on orange or red": dice.tidy(reactor.orange + reactor.red),
        "wake the Machine Spirit": reactor.awakened,
        "lose shield levels": dice.tidy(1 - reactor.shields_lost[0]),
    }


def _changes(reactor: ReactorOutcome, otherwise: ReactorOutcome) -> str:
    before = _risks(otherwise)
    parts = [
        f"{percent(chance)} to {risk}" + (f" (otherwise {percent(before[risk])})" if before[risk] else "")
        for risk, chance in _risks(reactor).items()
        if abs(chance - before[risk]) >= _NOTICEABLE
    ]
    heat = reactor.mean_heat - otherwise.mean_heat
    parts += [f"{abs(heat):.1f} {'more' if heat > 0 else 'less'} heat on average"] if round(heat, 1) else []
    return listed(parts) if parts else ""
