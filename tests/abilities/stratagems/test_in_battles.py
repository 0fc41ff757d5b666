"""Bots play whole battles with every Stratagem in their hands."""

from dataclasses import replace

import pytest

from moderati.abilities.stratagems.index import STRATAGEMS
from moderati.armoury.force import Force, TitanEntry
from moderati.armoury.muster import banner, titan
from moderati.battlefield.invariants import overlaps
from moderati.bots.registry import make_bot
from moderati.engine.table import SIDES
from moderati.scenarios.draw import draw
from moderati.scenarios.start import new_battle
from tests.support.army import in_maniple

OWNERS = sorted({card.owner for card in STRATAGEMS.values()} - {""})
ALLEGIANCE = {"loyalist": "adaptive-tactics", "traitor": "unbridled-hatred"}
TITANS = (
    *in_maniple(
        "axiom",
        titan("warlord", ["sunfury-plasma-annihilator", "mori-quake-cannon", "apocalypse-missile-launchers"]),
        titan("reaver", ["power-fist", "laser-blaster", "apocalypse-missile-launcher"]),
        "warhound",
    ),
)


def force(owner, need, share):
    """It lists its Legio's Stratagems, and a sixth of the others that it may buy. The enemy's rules pay for them."""
    general = [card.id for card in STRATAGEMS.values() if not card.owner and set(card.needs) <= {need}]
    listed = [card.id for card in STRATAGEMS.values() if card.owner == owner] + general[share % 6 :: 6]
    units = [replace(each, legio=owner) if isinstance(each, TitanEntry) else each for each in TITANS]
    return Force(
        name=owner,
        kind="household" if need == "household" else "legio",
        units=(*units, banner("questoris")),
        legio=owner,
        rules=(ALLEGIANCE[need],) if need in ALLEGIANCE else (),
        stratagems=tuple(listed),
        legio_rules=30,
    )


def fight(seed, bot):
    needs = ("loyalist", "traitor", "household")
    forces = {
        side: force(OWNERS[(2 * seed + n) % len(OWNERS)], needs[(seed // 3 + n) % 3], 2 * seed + n)
        for n, side in enumerate(SIDES)
    }
    battle = new_battle(draw(seed=seed), forces, seed=seed, bots={side: make_bot(bot, seed) for side in SIDES}).run()
    assert battle.state.over
    assert not overlaps(battle.state.table, battle.state.units)
    return {event.facts["chosen"] for event in battle.events(None) if event.facts.get("chosen") in STRATAGEMS}


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 14))])
def test_the_standard_bot_plays_a_large_hand(seed):
    assert len(fight(seed, "standard")) >= 12
