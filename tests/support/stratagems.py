"""Staged battles in which blue holds Stratagems.

battle = playing("bloodthirst", apart=2)      # it has been played
battle = holding("even-in-death")             # it will be played when it is first offered
"""

from dataclasses import replace

from moderati.abilities.equipping import granted_by
from moderati.abilities.lists.allegiance import ALLEGIANCES
from moderati.abilities.stratagems import hand
from moderati.abilities.stratagems.index import STRATAGEMS
from moderati.armoury.force import TitanEntry
from moderati.armoury.muster import titan
from tests.support.staging import Stage, entry

LASER = titan("reaver", ["laser-blaster"])
GUNS = titan("reaver", ["laser-blaster", "gatling-blaster"])


def _of_legio(spec, legio):
    """With none of the Legio's traits, so that only the Stratagem is tested."""
    unit = entry(spec)
    return replace(unit, legio=legio, refitted=True) if isinstance(unit, TitanEntry) else unit


def entitled(card_id, blue=(LASER,), green=(LASER,), *, apart=10, **options):
    """Blue's force may buy the Stratagem. b1 and g1 face each other, `apart` inches between their bases."""
    card = STRATAGEMS[card_id]
    battle = Stage([_of_legio(each, card.owner) for each in blue], green, stratagems=True, **options)
    state = battle.state
    state.effects = tuple(each for each in state.effects if each.id not in granted_by(card.owner))
    rules = [rule for need in card.needs if need in ALLEGIANCES for rule in ALLEGIANCES[need].rules]
    kind = "household" if "household" in card.needs else "legio"
    state.armies["blue"] = replace(state.armies["blue"], rules=tuple(rules), kind=kind)
    battle.stand("b1", 24, 4, 90)
    return battle.stand("g1", 24, 4 + battle.depth_of("b1") + apart + battle.depth_of("g1"), 270)


def holding(card_id, *forces, copies=1, **options):
    battle = entitled(card_id, *forces, **options)
    battle.state.secrets["blue"]["stratagems"] = (card_id,) * copies
    battle.state.memory["stratagems/unshown/blue"] = STRATAGEMS[card_id].cost * copies
    return battle.answer(stratagem=[lambda ask: ask.options[0].id] * 20)


def play(battle, card_id, unit_id=None):
    return battle.do(hand.play, "blue", card_id, battle.state.units.get(unit_id))


def playing(card_id, *forces, **options):
    battle = holding(card_id, *forces, **options)
    play(battle, card_id)
    return battle


def in_hand(battle):
    return hand.held(battle.state, "blue")


def next_round(battle):
    battle.state.round += 1
    for unit in battle.state.units.values():
        unit.this_round = {}
    battle.moment("round_opens")
    return battle


def step_forward(battle, unit_id="g1", inches=1):
    """For a unit that faces up or down the table. Negative inches go backwards."""
    x, y, facing = battle.pose(unit_id)
    return battle.move(unit_id, (x, y + (inches if facing == 90 else -inches), facing))


def firing(battle, target="g1", weapon="0"):
    """Script one attack."""
    return battle.answer(target=target, weapon=weapon)


def attacks(outcome):
    """The attacker and the target of each."""
    return [(event.units[1], event.units[0]) for event in outcome.of_kind("attack")]
