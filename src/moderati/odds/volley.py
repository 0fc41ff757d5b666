"""The odds of any run of attacks on one unit. It needs no battle."""

from collections.abc import Sequence
from dataclasses import replace

from moderati.engine.effects import Hooks
from moderati.engine.rule_tables import RuleTables
from moderati.engine.situations import Attack, Defence
from moderati.engine.units import Banner, Titan, Unit
from moderati.odds.banner import BannerOdds
from moderati.odds.fixture import FixtureOdds
from moderati.odds.landing import Shooting, shooting
from moderati.odds.outcome import UnitOutcome
from moderati.odds.targets import Target
from moderati.odds.titan import TitanOdds
from moderati.odds.waning_shields import WaningShieldOdds
from moderati.rules.shields import NO_DEFENCE

Distribution = TitanOdds | BannerOdds | FixtureOdds


def under_fire(
    target: Target,
    rounds: Sequence[Sequence[Shooting]],
    hooks: Hooks,
    tables: RuleTables | None = None,
    defence: Defence = NO_DEFENCE,
    repair_tags: Sequence[str] | None = None,
    mates: Sequence[Titan] = (),
) -> Distribution:
    """The target after each round's attacks. Given `repair_tags`, a Titan repairs its shields between rounds."""
    if not isinstance(target, Titan):
        odds = _banner_odds(target, hooks, tables) if isinstance(target, Banner) else FixtureOdds(target, hooks)
        for batch in [batch for attacks in rounds for each in attacks for batch in each.batches]:
            odds.take(batch)
        return odds
    named = [each.attack.location.partition(":")[2] for attacks in rounds for each in attacks]
    titan = TitanOdds(target, hooks, {int(index) for index in named if index}, mates)
    for number, attacks in enumerate(rounds):
        if number:
            titan.next_round(repair_tags)
        for each in attacks:
            if each.batches and _turns_on_shields(each.attack, hooks):
                up, down = (_with_shields(each.attack, target, hooks, tables, up=up).batches for up in (True, False))
                for pair in zip(up, down, strict=True):
                    titan.take_by_shields(*pair, defence)
            else:
                for batch in each.batches:
                    titan.take(batch, defence)
    return titan


def _banner_odds(banner: Banner, hooks: Hooks, tables: RuleTables | None) -> BannerOdds:
    limits = [left for each in hooks.on("saves_left", banner) if (left := each.saves_left(banner)) is not None]
    return WaningShieldOdds(banner, hooks, tables, min(limits)) if limits else BannerOdds(banner, hooks, tables)


def _turns_on_shields(attack: Attack, hooks: Hooks) -> bool:
    """Whether an army rule makes the Hit roll depend on the target's shields, which an earlier attack may drop."""
    effects = hooks.on("hit_roll", attack.attacker, attack.target, attack.weapon)
    return any(each.owned and "shields_lost" in (each.reads or ()) for each in effects)


def _with_shields(attack: Attack, titan: Titan, hooks: Hooks, tables: RuleTables | None, *, up: bool) -> Shooting:
    twin = replace(titan, shields_lost=0 if up else len(titan.chassis.void_shields) - 1)
    return shooting(replace(attack, target=twin), hooks, tables)


def volley_odds(
    target: Unit,
    attacks: Sequence[Attack],
    hooks: Hooks,
    tables: RuleTables | None = None,
    defence: Defence = NO_DEFENCE,
) -> UnitOutcome:
    """What these attacks, made in order by any units, leave of the target. It takes about a millisecond an attack."""
    shootings = [shooting(attack, hooks, tables) for attack in attacks]
    after = under_fire(target, [shootings], hooks, tables, defence)
    assert not isinstance(after, FixtureOdds)
    return after.outcome()
