"""What each weapon trait does."""

from collections.abc import Iterator

from moderati.engine.rule_tables import RuleTables
from moderati.rules import armour, shields, weapon_effects
from moderati.rules.attack_profile import FLAME_LENGTH, SCATTER, VORTEX_DIAMETER, VORTEX_HITS, VORTEX_STRENGTH
from moderati.scenarios.reference.article import Article, by_switch, rule


def _trait(name: str, summary: str, *, aliases: tuple[str, ...] = (), **points: str) -> Article:
    headed = {heading.replace("_", " ").capitalize(): text for heading, text in points.items()}
    return rule("trait", name, summary, headed, aliases=aliases)


def weapon_traits(tables: RuleTables) -> Iterator[Article]:
    yield _trait(
        "Automatic",
        "A defence gun hits with no Hit roll as its unit activates in Combat, if it can see its target.",
        ardex_cannon='Every enemy unit within 6" in the Front or Rear arc takes D3 Strength 5 hits.',
        knights="A Knight's meltagun or autocannon scores one hit on an enemy in its range.",
    )
    yield _trait(
        "Barrage",
        "It may fire at a target that it cannot see, at -2 to hit. Arc and range still apply.",
        indirect_fire="Cover adds no further penalty, and the hits may land on any location.",
    )
    yield _trait(
        "Beam",
        "There is no Hit roll. Draw a line through the target's nearest point, out to the weapon's range: the first "
        "unit on it takes as many hits as the weapon has Dice.",
        passing_through="With Beam (X), if that unit is destroyed the next takes X fewer hits, and so on until one "
        "survives. Each piece of terrain crossed also costs X.",
        aiming="A location may be chosen only on the first thing on the line.",
    )
    yield _trait(
        "Blast",
        "Put the marker's hole over the target's base, in arc and sight, touching no friend. Each shot scores 1 hit on "
        "every base that the marker touches, or 2 on one under the hole.",
        misses=f'Each die that misses scatters {SCATTER}" in a random direction, and hits what it lands on.',
        bad_range="Beyond its range the marker is put at Long range, and every shot scatters. Against a target too "
        "close for a Carapace weapon it is put at the firer's Scale in inches, and does the same.",
        several_shots="All of an attack's hits on one unit are one batch of saves, on one location.",
    )
    yield _trait("Bypass", "Its hits allow no void or ion saves. If it names one kind of shield, it skips only that.")
    yield _trait("Carapace", "It cannot target a unit of smaller Scale that is within the firer's Scale in inches.")
    yield _trait(
        "Concussive",
        "If a hit gets past a Titan's shields, roll one D6. It turns 45 degrees left on 1-2, is pushed D3\" straight "
        "back from the attacker on 3-4, and turns 45 degrees right on 5-6.",
        banners="A Direct Hit or better leaves a Banner Shaken, with no check.",
    )
    yield _trait(
        "Draining",
        "The Titan must push its reactor before each attack with it.",
        on_one_trait="Where only one trait is marked Draining, the push is optional, and gives that trait for the "
        "attack.",
    )
    yield _trait(
        "Firestorm",
        f'There is no Hit roll. Lay the {FLAME_LENGTH:g}" flame template from the weapon, in its arc and touching no '
        "friend. The nearest base touched takes as many hits as the weapon has Dice, and each other base takes 1.",
    )
    yield _trait("Fusion", "At Short range its Armour rolls use a D10.")
    yield _trait(
        "Impale",
        "It ignores void shields. On hitting a Titan, roll a D6 and add its Strength in place of an Armour roll. The "
        f"target turns 90 degrees, and if the total beats its Scale takes {weapon_effects.IMPALE_HITS} Devastating "
        "Hits to the Legs.",
        the_turn="Roll a D6: right on 1-3, left on 4-6. A Titan that Impale destroys is always Laid Low.",
        recoil="On a natural 1 the target is unharmed. The attacker takes a Strength 7 hit on that weapon, and a "
        "Devastating Hit to its Legs.",
        squadrons="In a Coordinated Strike roll once, after all the attacks, with the best Strength and +1 for each "
        "further Impale weapon that hit.",
        banners="Make an ordinary Armour roll.",
    )
    yield _trait("Limited", "A weapon with Limited (X) can attack X times in the battle.")
    yield _trait(
        "Maximal Fire",
        "Before the Hit roll you may add 2 to its Strength. Each Hit die that then shows 1, before any re-roll, gives "
        "the Titan 1 heat.",
        aliases=("overcharge",),
    )
    yield _trait("Melee", "It always uses Weapon Skill, and the attacker may choose the location with no penalty.")
    yield _trait("Ordnance", "Its Armour dice that show 1 are re-rolled.")
    yield _trait(
        "Paired",
        "Check sight from both mounts. If only one sees the target, halve the Dice. If it is obscured from only one, "
        "half the dice take the penalty.",
    )
    yield _trait("Psi", "It ignores void shields, and has +2 Strength against Corrupted units.")
    yield _trait("Quake", "A hit that gets past shields halves the target's Speed until the next Movement phase ends.")
    yield _trait("Rapid", "A Hit die that shows 6 scores 2 hits, unless it needed a 6.")
    yield _trait("Rending", f"An Armour die that shows {armour.RENDS_ON} or more adds a D3.")
    yield _trait(
        "Shieldbane",
        f"Shield saves against it are at {shields.SHIELDBANE[0]}.",
        banners=by_switch(
            tables, "shieldbane-spares-ion-shields", "It worsens ion saves too.", "It leaves ion saves as they are."
        ),
    )
    yield _trait(
        "Shock",
        f"Roll one D6 for an attack that gets past a Titan's shields. It shuts down on "
        f"{weapon_effects.shocks_on(armour.DIRECT)}+ after a Direct Hit or better, and otherwise on a "
        f"{weapon_effects.shocks_on(armour.SUPERFICIAL)}.",
        recovery="This Shutdown replaces any order, and lifts in that round's End phase.",
    )
    yield _trait("Specialised", "Once it is disabled it cannot be repaired.")
    yield _trait(
        "Taxing",
        "After each attack with it, the Psi-Titan rolls a Reactor die. A Machine Spirit face calls for a Psychic "
        "Manifestation.",
    )
    yield _trait(
        "Voidbreaker",
        "With Voidbreaker (X), an attack that hits active void shields forces X more saves.",
        limits="It adds them once for the attack. It does nothing to ion shields, or when shields are bypassed.",
    )
    yield _trait(
        "Vortex",
        f'It fires as a {VORTEX_DIAMETER}" Blast. Each base touched takes {VORTEX_HITS} Strength {VORTEX_STRENGTH} '
        "hits that ignore void shields, and the template stays on the table.",
        drift='In each End phase roll the Scatter die. A Hit removes it; otherwise it moves D6", and strikes all that '
        "it touches on the way. It also strikes a unit that moves into it.",
        banners="They keep their ion saves.",
    )
    yield _trait(
        "Warp",
        "For each hit, find the location and roll a D6 in place of saves and armour. It loses 1 Structure point on a "
        "1 and D3 on 2-3, and takes 1 Critical Damage on 4-6.",
        on_a_weapon="It is disabled, or detonates at Strength 7 if it already was. On 4-6 the Body also loses 1 "
        "Structure point.",
        banners="There is no ion save, and 4-6 destroys a Knight.",
    )
