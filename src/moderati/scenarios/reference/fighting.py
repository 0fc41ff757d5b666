"""The core rules on attacks, shields, damage and Knights."""

from collections.abc import Iterator
from functools import partial

from moderati.abilities.innate import SENESCHAL_BONUS
from moderati.armoury.legality import LANCE_SIZE
from moderati.engine.rule_tables import RuleTables
from moderati.rules import damage, groups, shields
from moderati.rules.attack_profile import ARC_BONUS, CLOSE
from moderati.rules.log_text import listed
from moderati.scenarios.reference.article import Article, by_switch, origin, rule

_rule = partial(rule, "combat")


def attacks(tables: RuleTables) -> Iterator[Article]:
    yield _rule(
        "Making an attack",
        "In Combat a unit names one enemy, and may use each of its weapons on it, finishing one before the next.",
        {
            "Sequence": "Check arc, sight and range. Declare options and push if needed. Roll to hit, make shield "
            "saves, find the location, make Armour rolls and apply the damage. Concussive, Quake and Shock follow, and "
            "Catastrophic Damage is last.",
            "Range": "Up to its Short range a weapon uses its Short accuracy, and from there to Long its Long one.",
            "Hit roll": "Roll a D6 for each of the weapon's Dice. It hits if, with modifiers, it reaches Ballistic "
            f'Skill, or Weapon Skill within {CLOSE}". A natural 1 misses, and a natural 6 hits.',
            "Wasted weapons": "A disabled weapon cannot attack. Once the target is gone, unused weapons are wasted.",
        },
        aliases=("combat phase", "shooting", "to hit"),
    )
    yield _rule(
        "Arcs, sight and cover",
        "A weapon needs its target in its arc and in sight. Terrain and other units block sight.",
        {
            "Arcs": "A Titan has four of 90 degrees: Front, Rear and two flanks. A target is in one if any part of its "
            "base is.",
            "Corridor": "A strip as wide as the Titan's base, straight ahead of it.",
            "Arc struck": "The one that holds the centre of the attacker's base. On a boundary, use the lower bonus.",
            "Obscured": "Hit rolls are at -1 if a quarter of the target or more is hidden, and -2 if half or more is.",
        },
        aliases=("line of sight", "LOS"),
    )
    yield _rule(
        "Targeted Attacks",
        "Take -2 to hit, and choose the location in place of rolling for it.",
        {
            "Declaring one": "Before the Hit roll, name a location or a weapon that the attacker can see. Shields work "
            "as usual.",
            "Needing more than 6": by_switch(
                tables, "targeted-sixes-hit", "The attack cannot be targeted.", "The attack hits on 6s."
            ),
            "Not allowed": "With Blast, Firestorm, Vortex or Impale, or with an automatic attack.",
            "Against a Banner": "The attacker picks the casualties, among the Knights that it can see.",
        },
        aliases=("aimed", "called shot"),
    )
    yield _rule(
        "Smash Attacks",
        'Every Titan has a Smash: range 1", D3 dice, Melee, at a Strength of its Scale plus 1.',
        {
            "When": "Once in its Combat activation, in any arc, as well as its weapons and at the same target; or "
            "after a Charge. It cannot be disabled.",
            "Knights": "They can Smash only a target whose Scale is no greater than theirs.",
        },
    )
    yield _rule(
        "Void shields",
        "Roll a D6 for each hit, all together, needing the number under the shield marker. Each failure moves the "
        "marker one hole, and on X the shields have collapsed.",
        {
            "Saves": "A natural 1 fails, and so does a save that would need 7 or more.",
            "The whole attack": "An attack that meets active shields makes no Armour rolls, even if it collapses them.",
            "Weak hits": f"Active shields stop hits below Strength {shields.WEAKEST_FELT} with no roll.",
            "Up close": f'Attacks from within {CLOSE}" ignore void shields.',
            "Voids to Full": "Before the saves, push the reactor to re-roll their natural 1s. One push covers one "
            "attack.",
        },
    )
    yield from _damage()


def _damage() -> Iterator[Article]:
    yield _rule(
        "Armour rolls and damage",
        "For each hit roll a D6, add its Strength and any modifiers, and read the total against the location's armour.",
        {
            "Location die": f"Roll it once for the attack. Its faces are {listed(damage.LOCATION_DIE)}. Special is the "
            "Body unless the Titan says otherwise, and a Weapon is picked at random. Re-roll what the attacker cannot "
            "see.",
            "Modifiers": f"+{ARC_BONUS['flank'][0]} in a flank, +{ARC_BONUS['rear'][0]} in the Rear, and the bonus at "
            "the location's Structure marker. Read them once, and apply the rolls from the lowest up.",
            "Superficial Hit": "Below the lowest band, or on a natural 1: no effect.",
            "Direct Hit": "Lose 1 Structure point.",
            "Devastating Hit": "Lose 2 Structure points.",
            "Critical Hit": "Lose 2 Structure points, and take 1 Critical Damage.",
            "A full track": "A hit whose Structure loss does not fit on the track also causes 1 Critical Damage.",
            "Structurally Compromised": "A Titan whose Head, Body or Legs marker is in its last hole.",
            "Hits with no weapon": "Terrain, the reactor, explosions and cards need no Hit roll, and get no bonus for "
            "the arc. Shields apply and the location is rolled, unless the rule says otherwise.",
        },
    )
    yield _rule(
        "Damage to weapons",
        "An Armour roll that reaches a weapon's armour disables it until it is repaired.",
        {
            "Detonation": "Such a roll on a weapon that is already disabled causes a hit to the Body, with no shield "
            "save: Strength 7, or Strength 9 in the higher band on its card, usually 4 or more over its armour.",
            "In one attack": "Hits apply from the lowest up, so one may disable a weapon and the next detonate it.",
        },
    )
    yield _rule(
        "Critical Damage",
        "The Head, Body and Legs each have their own levels of it. Only the effects at the present level apply.",
        {
            "Levels": "A Titan's terminal lists the effects of each. One more past the top is Catastrophic Damage.",
            "Effects": f"{listed(map(damage.effect_name, damage.CRITICAL_EFFECTS))}.",
        },
    )


def critical_effects(_: RuleTables) -> Iterator[Article]:
    for effect, text in damage.CRITICAL_EFFECTS.items():
        yield rule("critical", damage.effect_name(effect), text, key=effect)


def knights(tables: RuleTables) -> Iterator[Article]:
    yield rule(
        "knights",
        "Knight Banners",
        "A Banner is one unit. Its Knights move and fire in any direction, and have no reactor, flank or rear.",
        {
            "Coherency": 'Each Knight moves up to its Speed, and they must end in one group, with gaps of 3" at most. '
            "They may pass through each other. A split Banner must close up as far as it can.",
            "Attacks": "It uses one type of weapon at a time. Every Knight that has it, with range and sight, adds its "
            "Dice.",
            "Damage": "There is no location, and no bonus for arc or damage. A Direct Hit costs 1 Structure point, a "
            "Devastating Hit 2, and a Critical Hit destroys a Knight.",
            "Casualties": "Critical Hits come first. Whenever the shared track runs out, remove a Knight of the "
            "owner's choice, reset the track and carry the rest over.",
            "Lord Scion": "While this leader lives, the Banner has +2 on Command checks.",
        },
    )
    yield rule(
        "knights",
        "Ion shields",
        "A Banner rolls a D6 to save each hit. Its card gives the number, by the hit's Strength and the Knights that "
        "it had before the attack.",
        {
            "Saves": "A natural 1 fails. The shields never run down, and each unsaved hit takes an Armour roll.",
            "Up close": by_switch(
                tables,
                "ion-shields-work-up-close",
                f'There is no ion save against an attack from within {CLOSE}".',
                f'Within {CLOSE}", only Melee attacks deny the save.',
            ),
            "Ion gauntlet shield": "A Banner with a Knight Lancer has +1 on its ion saves.",
            "Ionic flare shield": "Blast hits on the Banner lose 1 Strength, to no less than 3.",
        },
    )
    penalty = "shaken-hit-penalty"
    yield rule(
        "knights",
        "Shaken",
        "After each attack that kills one of its Knights, a Banner makes a Command check, and is Shaken if it fails.",
        {
            "Effect": f"It loses its order, can take no other, and is at -{tables.figures[penalty]} to hit "
            f"{origin(tables, penalty)}.",
            "Rally": "It recovers by passing a Command check in a Strategy phase, after orders.",
        },
    )
    yield rule(
        "knights",
        "Households and Lances",
        f"A Knight Household has one Lance or more. A Lance is {LANCE_SIZE} Banners, two or more of them of one type, "
        "which deploy and activate as one.",
        {
            "Lance coherency": f'Its Banners must end a move linked by gaps of {groups.LANCE_COHERENCY}" at most.',
            "Lance orders": "One check by the leader's Banner may give the same order to any Banners linked to it.",
            "Weapons": "Within a Lance's Banner the arm weapons match. The Seneschal's Banner may mix them, but then "
            "cannot use Coordinated Strike.",
            "High Scion": "Leads a Lance, and gives 1 Stratagem point. That Banner has +2 on Command checks, and "
            "re-rolls Hit dice of 1 when it uses Weapon Skill.",
            "Seneschal": "Leads one Lance in place of a High Scion, and gives 2 Stratagem points. That Banner has "
            f"+{SENESCHAL_BONUS} on Command checks, and re-rolls all Hit dice of 1. If a Targeted Attack would "
            "kill the Seneschal, another of its Knights dies instead on a D6 of 6. A High King counts as one.",
            "Freeblades": "Banners outside any Lance. They may mix weapons, and have none of a Lance's benefits.",
            "Retainers": "A force may have one Armiger Banner for each Banner of other Knights.",
            "Auxiliary Knight Banner": "A force may have one for each Lance or maniple, as a reinforcement. In a Lance "
            "it can only be the Seneschal's.",
            "Armigers": "Each Armiger Banner needs one other Banner in the force.",
        },
    )
