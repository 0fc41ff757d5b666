"""The core rules on dice, the round, orders, movement, terrain and forces."""

from collections.abc import Iterator
from functools import partial

from moderati.engine.rule_tables import RuleTables
from moderati.rules import combat, groups, repairs
from moderati.rules.log_text import listed
from moderati.rules.orders import ORDERS
from moderati.rules.sequence import PHASES
from moderati.scenarios.reference.article import Article, by_switch, origin, rule

_rule = partial(rule, "basics")


def basics(tables: RuleTables) -> Iterator[Article]:
    yield _rule(
        "Dice and distances",
        "Re-rolls come before modifiers, modifiers add up, and no die is re-rolled twice.",
        {
            "D3 and D10": "A D3 is a D6 halved, rounded up. A D10 reads 1 to 10.",
            "Roll-off": "Each side rolls a D10, and the higher wins. Roll again on a tie.",
            "Scatter die": "Four faces show an arrow and two a Hit. A random direction follows the arrow on any face.",
            "Measuring": "Measure between the nearest points of bases. Within means any part at that distance or less; "
            "wholly within means all of the base. Fractions round down.",
        },
    )
    yield _rule(
        "Setting up a battle",
        "Lay the terrain, roll off for control of the battlefield, place objectives, buy Stratagems, and deploy.",
        {
            "Control": "The winner of the roll-off is the controller, and picks a zone.",
            "Before deployment": "Settle Personal Traits and squadrons, and buy Stratagems in secret.",
            "Deployment": "Take turns to place one unit wholly inside your zone, the controller first. A mission may "
            "set another order.",
        },
    )
    yield _rule(
        "The round",
        f"A round has these phases: {listed(PHASES.values())}.",
        {
            "Strategy phase": "Decide the First Player, play Stratagems, issue orders, rally Shaken Banners, and then "
            "try to restart reactors.",
            "First Player": "Each side rolls a D10, and the winner says who holds the Opus Titanica and goes first. A "
            "tie is rolled again in round 1; later it changes hands.",
            "Activations": "In Movement, Damage Control and Combat the sides take turns to activate one unit, squadron "
            "or Lance, the First Player first. No one may pass, but a unit may do nothing. When one side has run out, "
            "the other activates the rest.",
            "End phase": "In order: the cards' and the mission's effects, Reactor Leaks, Stabilisers Damaged, Vortex "
            "drift and other effects. Then every order but Shutdown is discarded.",
        },
        aliases=("initiative", "turn sequence"),
    )
    yield _end_of_battle(tables)
    yield _rule(
        "Command checks",
        "Roll a D10 and add any modifiers. The check passes if that reaches the unit's Command.",
        {"Natural rolls": "A 1 always fails, and a 10 always passes."},
    )
    yield from _movement(tables)
    yield from _forces()


def _end_of_battle(tables: RuleTables) -> Article:
    rolls = ("ends-after-round-4", "ends-after-round-5")
    fourth, fifth = (tables.figures[each] for each in rolls)
    random_length = (
        f"On a D10, it ends after round 4 on {fourth}+ and after round 5 on {fifth}+ {origin(tables, *rolls)}. Round 6 "
        "is the last."
    )
    return _rule(
        "Ending the battle",
        "The side with more Victory points (VP) wins, unless the mission has another test. Level is a draw.",
        {
            "Length": by_switch(
                tables, "random-length", "Five rounds (PROVISIONAL), unless the mission says otherwise.", random_length
            ),
            "Wipe-out": "The battle also ends after a round in which a side has no unit on the table or in reserve. "
            + by_switch(tables, "wipe-out-wins", "Score it as usual.", "The other side wins."),
            "Shut down at the end": "A Titan still on Shutdown counts as destroyed.",
            "Scale at objectives": by_switch(
                tables,
                "scale-for-each-knight",
                "A Banner counts its Scale once, however many Knights it has.",
                "A Banner counts its Scale once for each Knight.",
            ),
            "Kills": "A kill belongs to the unit whose attack caused it. A knock-on or self-inflicted loss belongs to "
            "no one.",
        },
    )


def _movement(tables: RuleTables) -> Iterator[Article]:
    yield _rule(
        "Moving a Titan",
        "A Titan moves up to its Speed, and makes as many turns of up to 45 degrees as its Manoeuvre.",
        {
            "Direction": 'It keeps its facing as it moves. Travel outside its Front arc, sideways or back, costs 2" an '
            "inch.",
            "Turns": "They pivot on the centre of the base, cost no distance, and may come at any point of the move.",
            "Power to Locomotors": "Push the reactor before moving, to use the boosted Speed in this activation.",
            "Power to Stabilisers": "Push the reactor before moving, to use the boosted Manoeuvre in this activation. "
            "Both boosts need two pushes.",
            "Other bases": "No base may cross or overlap another. Every move stops at the table's edge.",
            "Halved twice": by_switch(
                tables,
                "speed-halves-once",
                "Quake and Locomotors Seized each halve Speed, and both apply.",
                "Quake and Locomotors Seized together halve Speed only once.",
            ),
        },
        aliases=("movement phase",),
    )
    yield _rule(
        "Collisions and forced moves",
        "A unit that is forced to move stops when it meets another unit or Blocking terrain, and collides.",
        {
            "With a unit": "Each takes D6 hits, with the other's Scale as their Strength.",
            "With Blocking terrain": "The mover takes D6 hits, each at Strength 2D6.",
            "Saves": "There are no shield saves against a collision. A move that a player chooses never collides.",
            "Forced moves": "They ignore movement costs, but not Dangerous or Deadly terrain. A forced turn stops "
            "short of an obstacle, and does no harm.",
            "When Immobilised": by_switch(
                tables,
                "immobilised-stands-firm",
                "A Titan can still be forced to move and turn.",
                "A Titan ignores forced moves and turns.",
            ),
        },
    )
    yield _rule(
        "Terrain",
        "A unit is in a piece of terrain while any part of its base is.",
        {
            "Blocking terrain": "No unit may cross it or stop on it. A Titan may step over a piece that is narrower "
            "than its base, and lower than half its Scale in inches.",
            "Difficult terrain": 'Each inch costs 2". Costs multiply, so backing through it costs 4" an inch.',
            "Dangerous terrain": "It is Difficult, and after the move each full inch in it is a Strength 3 hit to the "
            "Legs, with no saves.",
            "Deadly terrain": "A model that moves into it is destroyed, with no Catastrophic Damage roll.",
            "Agile": "Every Banner ignores Difficult and Dangerous terrain.",
        },
    )


def _forces() -> Iterator[Article]:
    yield _rule(
        "Battlegroups",
        "A Legio's force is one maniple or more, and any reinforcements. Its Battle Rating is its total points.",
        {
            "Maniples": "Each has Titans that it must have and others that it may, and gives its trait to them alone.",
            "Reinforcements": "Single Titans and Banners outside the maniples.",
            "Auxiliary Titan": "A force may have one for each maniple or Lance, as a reinforcement.",
            "Weapons": "Every mount must be filled.",
            "Princeps Seniores": "One Titan of each maniple carries one. Checks to give that Titan an order are at +2, "
            "and it has a Personal Trait, rolled on a D6 or chosen by agreement.",
        },
    )
    yield _rule(
        "Squadrons",
        f"Up to {groups.LARGEST_SQUADRON} Warhounds may form a squadron before deployment. It activates as one, a "
        "Titan at a time, and need not stay together.",
        {
            "Forming one": "Its Titans are all of one maniple, or all reinforcements.",
            "Shared orders": "One check may give several of them the same order. Use the worst Command and all their "
            "modifiers, with +1 for each Titan after the first. It passes or fails for all.",
            "Squadron Coordinated Strike": "Declare it as the squadron activates in Combat, with two or more "
            "attacking. All attack one target, with +1 on Armour rolls. It is not an order.",
            "Merged shields": "Squadron mates in base contact may merge their void shields for all of one enemy "
            "unit's attacks. For each attack, pick one with active shields to make the saves and take the losses. A "
            "target on Shutdown cannot merge.",
        },
        aliases=("merging",),
    )


def orders(tables: RuleTables) -> Iterator[Article]:
    yield rule(
        "order",
        "Issuing orders",
        "In the Strategy phase the sides take turns to name a unit and an order, and make a Command check for it.",
        {
            "Failure": "The unit gets no order, and its player issues no more this round. Passing is final too.",
            "Limits": "A unit holds one order at most, until the round ends. A Titan on Shutdown and a Shaken Banner "
            "can be given none.",
            "Banners": "They cannot take Emergency Repairs or Shutdown.",
            "Order die": "It has one face for each order that a Titan can take.",
        },
    )
    details = _order_details(tables)
    for order, summary in ORDERS.items():
        yield rule("order", order.replace("-", " ").title(), summary, details[order])


def _order_details(tables: RuleTables) -> dict[str, dict[str, str]]:
    strike = "coordinated-strike-strength"
    return {
        "first-fire": {
            "Movement": "The unit neither moves nor turns. It attacks with one weapon, or a Banner with one type.",
            "Combat": "It attacks as usual, with that weapon too.",
        },
        "full-stride": {
            "Movement": "The unit moves as usual.",
            "Combat": "It makes no attacks. It moves again inside its Front arc, with no turns, at its default Speed "
            "unless it pushes again.",
        },
        "charge": {
            "Movement": "A Titan may turn before it starts to move, but not after, and stays inside its Front arc. It "
            f'then makes one Smash or Melee attack, with 1 more die for each full {combat.INCHES_PER_CHARGE_DIE}" from '
            "where it started, in a straight line.",
            "Banners": "Knights charge in a straight line, and each in reach attacks. The Knight that moved least sets "
            "the distance, and each extra die goes to one weapon of one Knight.",
            "Combat": "The unit attacks as usual, with no extra dice.",
        },
        "emergency-repairs": {
            "At once": f"The Titan makes a Repair roll, with +{repairs.EMERGENCY_BONUS} on each die.",
            "This round": "It activates in Movement or in Combat, but not both. Damage Control is as usual.",
        },
        "split-fire": {
            "Movement": "The unit may move, but not turn.",
            "Combat": "Name a target for every weapon before any of them fires.",
        },
        "shutdown": {
            "By choice": by_switch(
                tables, "shutdown-needs-no-check", "It needs a Command check.", "It needs no Command check."
            ),
            "Forced": "It replaces any other order, and ends the Titan's activation.",
            "While it lasts": "The Titan has no Movement or Combat activation, rolls no Reactor die, and cannot "
            f"restore its shields. In Damage Control it first loses {repairs.SHUTDOWN_COOLING} heat.",
            "Restart": "At the end of a later Strategy phase, if the reactor is not on orange or red, roll a D6. It "
            "restarts on 5+, or on 3+ with no heat. Its shields are still collapsed.",
        },
        "coordinated-strike": {
            "Who": "A Banner in a Lance, if its Knights' arm weapons match.",
            "Combat": f"Each type of weapon without Melee fires with one Knight's Dice, at +{tables.figures[strike]} "
            f"Strength for each further Knight that could fire it at the target {origin(tables, strike)}.",
        },
    }
