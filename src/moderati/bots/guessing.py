"""A guess at the secrets that a view hides. It supposes that the enemy chose as the standard bot would."""

from functools import lru_cache

from moderati.abilities.stratagems.base import HAND, Stratagem, played
from moderati.abilities.stratagems.hand import unshown_points
from moderati.abilities.stratagems.purchase import on_sale
from moderati.bots.stratagem_values import TACTICS
from moderati.engine.effects import Hooks
from moderati.engine.rule_tables import RuleTables
from moderati.engine.state import State
from moderati.engine.table import SIDES, Side
from moderati.engine.units import unit_of
from moderati.scenarios.cards.base import Secondary, Secret
from moderati.scenarios.cards.leaders import is_commander


def with_guesses(state: State, hooks: Hooks) -> State:
    """A view's state, with the secret choices that are hidden or still to be made filled in. It is only for reading."""
    guessed = state.seen_by(None)
    guessed.secrets = {side: dict(secrets) for side, secrets in state.secrets.items()}
    for side in SIDES:
        if HAND not in guessed.secrets[side] and (hand := _likely_hand(state, hooks, side)):
            guessed.secrets[side][HAND] = hand
    for card in hooks.effects:
        if isinstance(card, Secondary) and not (card.chosen(state, "own") or card.chosen(state, "targets")):
            for secret in card.secrets(guessed):
                chosen = (*card.chosen(guessed, secret.what), *_likeliest(state, secret)[: secret.how_many])
                guessed.secrets[card.side][card.key(secret.what)] = chosen
    return guessed


def _likeliest(state: State, secret: Secret) -> list[str]:
    """The cheapest targets; the first of several commanders; and the cheapest bearers, which are quickest."""
    units = {each: state.units[unit_of(each)] for each in secret.among}
    if secret.what != "targets" and all(map(is_commander, units.values())):
        return list(units)
    return sorted(units, key=lambda each: units[each].entry.points)


def _likely_hand(state: State, hooks: Hooks, side: Side) -> tuple[str, ...]:
    """The best value for the points that it has not yet shown. What is bought for deployment has been shown."""
    if (points := unshown_points(state, side)) <= 0:
        return ()
    return _best_value(on_sale(state, hooks, side), state.tables, points, played(state, side))


@lru_cache(maxsize=64)
def _best_value(
    cards: tuple[Stratagem, ...], tables: RuleTables, points: int, shown: tuple[str, ...]
) -> tuple[str, ...]:
    costs, hand = tables.stratagem_costs, list[str]()
    hidden = [each.id for each in cards if each.timing != "deployment" and each.id in costs and each.id not in shown]
    for each in sorted([each for each in hidden if each in TACTICS], key=lambda each: -TACTICS[each].vp / costs[each]):
        if costs[each] <= points:
            hand.append(each)
            points -= costs[each]
    return tuple(hand)
