"""Whatever an effect does to the dice, the exact odds agree with it, and the bots' estimate moves the same way."""

import tomllib
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.rows.case import Condition
from moderati.abilities.rows.rule import Row
from moderati.armoury import catalogue, muster
from moderati.bots.estimates import cache
from moderati.engine.effects import ATTACK_HOOKS, Hooks
from moderati.engine.questions import Aura
from moderati.engine.state import InPlay
from moderati.scenarios.rulebook import RULEBOOK
from tests.support import contract
from tests.support.staging import duel

PUSH_HOOKS, REPAIR_HOOKS = ("command_roll", "reactor_roll", "spirit_always_wakes"), ("repair_roll", "repair_number")
ROLL_HOOKS = (*ATTACK_HOOKS, *PUSH_HOOKS, *REPAIR_HOOKS)
MID_ROLL_HOOKS = (
    *("after_roll", "before_hits", "rerolls_command", "defences"),
    *("diverts_heat", "spares_knight", "averts_catastrophe", "softens_hits"),
)
"""These act in the middle of a roll, where a player may choose. No description of a roll can hold them."""

EXCEPTIONS = {
    effect_id: reason
    for path in sorted(Path(__file__).with_name("contract_exceptions").glob("*.toml"))
    for effect_id, reason in tomllib.loads(path.read_text(encoding="utf-8")).items()
}
"""The effects whose part in a roll these stagings cannot show, each with the reason."""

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

GUN = replace(
    catalogue.weapon("reaver/laser-blaster"), dice=1, short_range=30, short_accuracy=-1, traits={}, needs_draining=()
)
TRAITS = {
    "industrial-world": {"firestorm": 1},
    "ionic-flare-shield": {"blast": 3, "automatic": 1},
    "convoy-assault": {"blast": 3, "automatic": 1},
    "corrupted-titan": {"psi": 1},
    "immateria-ward": {"psi": 1},
}
RANKS = ("high-scion", "seneschal")


def is_for_knights(effect_id):
    return effect_id in ARMY_RULES and ARMY_RULES[effect_id].category == "household" and effect_id not in RANKS


def knights_with(rules, gun, victim):
    """A Banner in which one Knight has the gun, and its target, which has the rules only if it is a Banner too."""
    banner = muster.banner("questoris", 3)
    knights = [replace(knight, weapons=() if n else (gun,)) for n, knight in enumerate(banner.knights)]
    attacker = replace(banner, knights=tuple(knights), rules=rules, refitted=True)
    return attacker, replace(victim, rules=rules * (victim.chassis == banner.chassis), refitted=True)


def staged(effect_id, target, apart):
    """Both units have the rule, and whatever it waits for has happened."""
    rules = (effect_id,) if effect_id in ARMY_RULES else ()
    gun = replace(GUN, traits=TRAITS.get(effect_id, {}), rules=rules)
    titan = replace(muster.titan("reaver"), rules=rules, refitted=True, corrupted=effect_id == "corrupted-titan")
    attacker = replace(titan, weapons=(gun,))
    if effect_id in RANKS:
        banner = muster.banner("questoris", 3, rank=effect_id)
        knights = [replace(knight, weapons=() if n else (gun,)) for n, knight in enumerate(banner.knights)]
        attacker = replace(banner, knights=tuple(knights), refitted=True)
    knights = {"ionic-flare-shield": ("styrix", 1), "knight-lancer-ion-gauntlet-shield": ("cerastus", 2, ["lancer"])}
    victim = muster.banner(*knights.get(effect_id, ("questoris", 3))) if target == "banner" else titan
    if is_for_knights(effect_id):
        attacker, victim = knights_with(
            rules, replace(gun, strength=10 if target == "banner" else 7), replace(victim, rules=rules)
        )
    stage = duel(attacker, victim, apart=apart)
    if target == "bare":
        stage.g1.shields_lost = len(titan.chassis.void_shields) - 1
        stage.g1.structure_lost |= {"body": 3, "legs": 1}
    stage.g1.this_round |= {"blind-barrage": 1, "flooded-battlefield/steam": 1}
    stage.b1.this_round |= {"swift-killer": 1}
    stage.state.memory["tunnel-war/sight"] = 12
    return stage


def rolls(effect):
    """Those that its hooks could change; if there are none, one that shows that it keeps out of them."""
    effect_id = effect.id
    if not overrides(effect, ROLL_HOOKS) and not issubclass(effect, Row):
        yield staged(effect_id, "shielded", 7), contract.attack
    if overrides(effect, ATTACK_HOOKS):
        for target in ("shielded", "bare", "banner"):
            for apart in (7,) if issubclass(effect, Row) else (1.5, 7, 25):
                yield staged(effect_id, target, apart), contract.attack
    if effect_id not in RANKS and not is_for_knights(effect_id) and overrides(effect, PUSH_HOOKS):
        dazed = staged(effect_id, "bare", 7)
        dazed.b1.critical["head"] = 1
        yield dazed, contract.push
    if overrides(effect, REPAIR_HOOKS):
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


def roll_hooks(effect):
    """There are no odds for a Banner's Command checks."""
    return ATTACK_HOOKS if is_for_knights(effect.id) else ROLL_HOOKS


def changes_the_dice(effect):
    others = {name: each for name, each in RULEBOOK.effects.items() if name != effect.id}
    having = replace(RULEBOOK, effects=others | {effect.id: with_its_aura(effect)})
    lacking, changed = replace(RULEBOOK, effects=others), False
    for stage, read in rolls(effect):
        stage.state.effects = ()
        without = read(stage, lacking)
        cache.forget()  # it takes the innate effects to be the same in every battle
        stage.state.effects = () if effect.innate else (InPlay(effect.id, "blue"),)
        changed |= contract.agree(read(stage, having), without)
        cache.forget()
    return changed


@pytest.mark.parametrize("effect", RULEBOOK.effects.values(), ids=lambda effect: effect.id)
def test_the_dice_the_odds_and_the_bots_agree(effect, monkeypatch):
    monkeypatch.setattr(Condition, "holds", lambda *_: True)  # each rule's own test tries its conditions
    if overrides(effect, MID_ROLL_HOOKS):
        assert effect.id in EXCEPTIONS
    if effect.id in EXCEPTIONS and not overrides(effect, roll_hooks(effect)):
        assert overrides(effect, MID_ROLL_HOOKS), "it needs no exception"
    else:
        assert changes_the_dice(effect) == overrides(effect, roll_hooks(effect)) or effect.id in EXCEPTIONS
