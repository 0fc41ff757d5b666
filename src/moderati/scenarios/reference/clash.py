"""Clash of Titans as it is played with Warhammer 40,000 armies, from the guide that a game shows."""

from collections.abc import Iterator

from moderati.engine.rule_tables import RuleTables
from moderati.scenarios.clash import ground
from moderati.scenarios.clash.detachments import DETACHMENTS
from moderati.scenarios.clash.event import event_state
from moderati.scenarios.clash.guide import guide_to
from moderati.scenarios.reference.article import Article, origin, rule


def clash_in_40k(tables: RuleTables) -> Iterator[Article]:
    guide, depth = guide_to(event_state(tables=tables)), "clash-zone-depth"
    yield rule(
        "clash",
        "Clash of Titans in Warhammer 40,000",
        f"Two sides of {DETACHMENTS} detachments fight for {len(ground.MARKERS)} markers and {len(ground.QUARTERS)} "
        "quarters. The sides take whole turns of Movement, Shooting and Assault.",
        {
            "The table": f'It is {ground.WIDTH}" by {ground.DEPTH}", in quarters {ground.QUARTER}" wide. Each long '
            f'edge has a flank of {ground.FLANK}" at either end, and between them {len(ground.ZONES)} zones, each '
            f'{ground.ZONE}" wide and {tables.figures[depth]}" deep {origin(tables, depth)}.',
            **{f"Set-up {number}": text for number, text in enumerate(guide.set_up, 1)},
            **dict(guide.rules),
        },
        key="clash-of-titans-40000",
        aliases=("40k", "Infiltrators", "Infiltration", "Supreme Commander", "egg timer"),
    )
