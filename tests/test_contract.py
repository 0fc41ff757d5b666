"""Whatever an effect does to the dice, the exact odds agree with it, and the bots' estimate moves the same way."""

from dataclasses import replace
from functools import partial

import pytest

from moderati.armoury import catalogue, muster
from moderati.engine.effects import ATTACK_HOOKS, Hooks
from moderati.engine.questions import Aura
from moderati.engine.state import InPlay
from moderati.scenarios.rulebook import RULEBOOK
from tests.support import contract
from tests.support.staging import duel

ROLL_HOOKS = (*ATTACK_HOOKS, "command_roll", "repair_roll", "repair_number", "reactor_roll", "spirit_always_wakes")
MID_ROLL_HOOKS = (
    *("after_roll", "before_hits", "rerolls_command", "defences"),
    *("diverts_heat", "spares_knight", "averts_catastrophe"),
)
"""These act in the middle of a roll, where a player may choose. No description of a roll can hold them."""

EXCEPTIONS = {
    "battle-standard": "it re-rolls a Banner's Command check, for which there are no odds",
    "iron-clad-tyrant": "it re-rolls a check for an order, for which there are no odds",
    "myrmidon": "it changes only checks for orders, for which there are no odds",
    "lord-scion": "it changes only a Banner's Command checks, for which there are no odds",
    "devoted-servant": "its player picks the die after seeing the roll",
    "favoured-by-fortune": "its player picks one die in a round, so no single attack can count on it",
    "will-of-iron": "the odds of destruction are those of taking Catastrophic Damage, before that is rolled",
    "seneschal": "the odds count the Knights that die, and not which",
    "stray-shots": "its hits fall on others, and the odds are for the target",
    "overloading-void-shields": "it is a choice, with odds of its own: see tests/odds/test_against_the_dice.py",
    "power-transfer": "it is a choice, with odds of its own: see tests/odds/test_reactor_and_repairs.py",
    **dict.fromkeys(
        ("apocalypse-missile-strongpoint", "macro-cannon-battery", "command-bastion", "plasma-generator"),
        "it changes only attacks on itself, and the odds cannot target an Asset",
    ),
}

AURAS = {
    "geysers": ("shot",),
    "convoy-assault": ("shot",),
    "hell-forge": ("shot", "command"),
    "chokepoint": ("command",),
    "communications-relay": ("command",),
    "radiation": ("push",),
    "research-station": ("push",),
    "conflagration": ("repair",),
    "void-shield-relay": ("save",),
}
"""The occasions on which an effect's aura is made to hold, wherever the units stand."""

GUN = replace(catalogue.weapon("reaver/laser-blaster"), dice=1, short_range=30, traits={}, needs_draining=())
TRAITS = {
    "industrial-world": {"firestorm": 1},
    "ionic-flare-shield": {"blast": 3, "automatic": 1},
    "convoy-assault": {"blast": 3, "automatic": 1},
    "corrupted-titan": {"psi": 1},
}
RANKS = ("high-scion", "seneschal")


def staged(effect_id, target, apart):
    """Both units have the rule, and whatever it waits for has happened."""
    gun = replace(GUN, traits=TRAITS.get(effect_id, {}), rules=(effect_id,))
    titan = replace(muster.titan("reaver"), rules=(effect_id,), corrupted=effect_id == "corrupted-titan")
    attacker = replace(titan, weapons=(gun,))
    if effect_id in RANKS:
        banner = muster.banner("questoris", 3, rank=effect_id)
        knights = [replace(knight, weapons=() if n else (gun,)) for n, knight in enumerate(banner.knights)]
        attacker = replace(banner, knights=tuple(knights))
    knights = {"ionic-flare-shield": ("styrix", 1), "knight-lancer-ion-gauntlet-shield": ("cerastus", 2, ["lancer"])}
    victim = muster.banner(*knights.get(effect_id, ("questoris", 3))) if target == "banner" else titan
    stage = duel(attacker, victim, apart=apart)
    if target == "bare":
        stage.g1.shields_lost = len(titan.chassis.void_shields) - 1
        stage.g1.structure_lost |= {"body": 3, "legs": 1}
    stage.g1.this_round |= {"blind-barrage": 1, "flooded-battlefield/steam": 1}
    stage.b1.this_round |= {"swift-killer": 1}
    stage.state.memory["tunnel-war/sight"] = 12
    return stage


def rolls(effect_id):
    for target in ("shielded", "bare", "banner"):
        for apart in (1.5, 7, 25):
            yield staged(effect_id, target, apart), contract.attack
    if effect_id not in RANKS:
        yield staged(effect_id, "bare", 7), contract.push
        hot, hurt = staged(effect_id, "bare", 7), staged(effect_id, "bare", 7)
        hot.b1.heat = hurt.b1.critical["legs"] = 1
        yield hot, partial(contract.repair, action="vent")
        yield hurt, partial(contract.repair, action="critical:legs")


def with_its_aura(effect):
    def auras(self, state, occasion, unit):
        return [Aura(self.id, "anywhere", ("b1", "g1"), 99)] * (occasion in AURAS[self.id])

    return type(effect.__name__, (effect,), {"auras": auras}) if effect.id in AURAS else effect


def overrides(effect, hooks):
    return any(Hooks([effect("blue")])[hook] for hook in hooks)


def changes_the_dice(effect):
    others = {name: each for name, each in RULEBOOK.effects.items() if name != effect.id}
    having = replace(RULEBOOK, effects=others | {effect.id: with_its_aura(effect)})
    lacking, changed = replace(RULEBOOK, effects=others), False
    for stage, read in rolls(effect.id):
        stage.state.effects = ()
        without = read(stage, lacking)
        stage.state.effects = () if effect.innate else (InPlay(effect.id, "blue"),)
        changed |= contract.agree(read(stage, having), without)
        if not overrides(effect, ROLL_HOOKS):
            break  # one roll shows that it keeps out of them
    return changed


@pytest.mark.parametrize("effect", RULEBOOK.effects.values(), ids=lambda effect: effect.id)
def test_the_dice_the_odds_and_the_bots_agree(effect):
    if overrides(effect, MID_ROLL_HOOKS):
        assert effect.id in EXCEPTIONS
    if effect.id in EXCEPTIONS and not overrides(effect, ROLL_HOOKS):
        assert overrides(effect, MID_ROLL_HOOKS), "it needs no exception"
    else:
        assert changes_the_dice(effect) == overrides(effect, ROLL_HOOKS) or effect.id in EXCEPTIONS
