"""The odds of any run of attacks on one unit. It needs no battle."""

from collections.abc import Sequence

from moderati.engine.effects import Hooks
from moderati.engine.rule_tables import RuleTables
from moderati.engine.situations import Attack, Defence
from moderati.engine.units import Titan, Unit
from moderati.odds.banner import BannerOdds
from moderati.odds.landing import Shooting, shooting
from moderati.odds.outcome import Outcome
from moderati.odds.titan import TitanOdds
from moderati.rules.shields import NO_DEFENCE


def under_fire(
    target: Unit,
    rounds: Sequence[Sequence[Shooting]],
    hooks: Hooks,
    tables: RuleTables | None = None,
    defence: Defence = NO_DEFENCE,
    repair_tags: Sequence[str] | None = None,
    mates: Sequence[Titan] = (),
) -> TitanOdds | BannerOdds:
    """The target after each round's attacks. Given `repair_tags`, a Titan repairs its shields between rounds."""
    batches = [[batch for each in attacks for batch in each.batches] for attacks in rounds]
    if not isinstance(target, Titan):
        knights = BannerOdds(target, hooks, tables)
        for batch in [batch for of_round in batches for batch in of_round]:
            knights.take(batch)
        return knights
    named = [each.attack.location.partition(":")[2] for attacks in rounds for each in attacks]
    titan = TitanOdds(target, hooks, {int(index) for index in named if index}, mates)
    for number, of_round in enumerate(batches):
        if number:
            titan.next_round(repair_tags)
        for batch in of_round:
            titan.take(batch, defence)
    return titan


def volley_odds(
    target: Unit,
    attacks: Sequence[Attack],
    hooks: Hooks,
    tables: RuleTables | None = None,
    defence: Defence = NO_DEFENCE,
) -> Outcome:
    """What these attacks, made in order by any units, leave of the target. It takes about a millisecond an attack."""
    shootings = [shooting(attack, hooks, tables) for attack in attacks]
    return under_fire(target, [shootings], hooks, tables, defence).outcome()
