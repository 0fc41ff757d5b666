"""A volley at a Titan in icepool, as its documentation would have it written: a die of states, mapped once a weapon.

It is the odds' peer in the benchmark, and their oracle in the tests. It takes only figures from the armoury, and
states the rules afresh, for weapons that roll to hit and have no template.
"""

from functools import cache
from typing import NamedTuple

from icepool import Die, d, d6

from moderati.armoury.profiles import Location, TitanChassis, Weapon

LOCATIONS = ("head", "body", "legs")
DEAD = (-1,)


class Gun(NamedTuple):
    dice: int
    hits_on: int
    strength: int
    traits: frozenset[str] = frozenset()
    targeted: str = ""


def gun(weapon: Weapon, skill: int, inches: float, targeted: str = "") -> Gun:
    long = inches > weapon.short_range
    need = skill - (weapon.long_accuracy if long else weapon.short_accuracy) + (2 if targeted else 0)
    traits = set(weapon.traits) - set(weapon.needs_draining) - ({"fusion"} if long else set())
    return Gun(weapon.dice, min(max(need, 2), 6), weapon.strength, frozenset(traits), targeted)


def volley(  # noqa: C901 - the rules are nested functions, so that `memoise` can wrap them
    chassis: TitanChassis, armours: list[int], start: tuple, guns: list[Gun], arc: int = 0, *, memoise: bool = False
) -> Die:
    """A state is DEAD, or (shields lost, head, body, legs, disabled weapons); a location is (lost, critical)."""
    remember = cache if memoise else lambda function: function
    collapsed = len(chassis.void_shields) - 1

    @remember
    def hit_count(gun: Gun) -> Die:
        double = "rapid" in gun.traits and gun.hits_on < 6
        return gun.dice @ d6.map(lambda face: (face >= gun.hits_on) + (double and face == 6))

    @remember
    def armour_roll(gun: Gun, bonus: int) -> Die:
        die = d(10 if "fusion" in gun.traits else 6)
        die = die.reroll([1], depth=1) if "ordnance" in gun.traits else die
        die = die.map(lambda face: face + d(3) if face >= 6 else face) if "rending" in gun.traits else die
        return die.map(lambda roll: 0 if roll == 1 else roll + gun.strength + bonus)

    @remember
    def on_location(location: Location, track: tuple, gun: Gun, hits: int, bonus: int) -> Die:
        bands = (location.direct, location.devastating, location.critical)
        grade = armour_roll(gun, bonus + location.structure[track[0]]).map(lambda n: sum(n >= band for band in bands))

        def apply(grades: tuple) -> tuple:
            (lost, critical), last = track, len(location.structure) - 1
            for each in sorted(grades):
                critical += (lost + min(each, 2) > last) + (each == 3)
                lost = min(lost + min(each, 2), last)
            return DEAD if critical > len(location.critical_effects) else (lost, critical)

        return grade.pool(hits).expand().map(apply, star=False)

    @remember
    def on_weapon(armour: int, gun: Gun, hits: int) -> Die:
        strength = armour_roll(gun, arc).map(lambda n: 9 if n >= armour + 4 else 7 if n >= armour else 0)
        return strength.pool(hits).expand().map(lambda each: tuple(sorted(filter(None, each))), star=False)

    @remember
    def detonations(body: tuple, strengths: tuple) -> Die:
        tracks = Die([body])
        for strength in strengths:
            blast = Gun(1, 0, strength)
            tracks = tracks.map(
                lambda track, blast=blast: (
                    DEAD if track == DEAD else on_location(chassis.locations["body"], track, blast, 1, 0)
                ),
                star=False,
            )
        return tracks

    def put(state: tuple, place: int, track: tuple) -> tuple:
        return DEAD if track == DEAD else (*state[:place], track, *state[place + 1 :])

    def wreck(state: tuple, index: int, strengths: tuple) -> Die:
        if strengths and index not in state[4]:
            state, strengths = (*state[:4], tuple(sorted((*state[4], index)))), strengths[1:]
        return detonations(state[2], strengths).map(lambda track: put(state, 2, track), star=False)

    def strike(state: tuple, gun: Gun, hits: int, where: str) -> Die:
        if where in LOCATIONS:
            place = 1 + LOCATIONS.index(where)
            tracks = on_location(chassis.locations[where], state[place], gun, hits, arc)
            return tracks.map(lambda track: put(state, place, track), star=False)
        return Die(range(len(armours))).map(
            lambda index: on_weapon(armours[index], gun, hits).map(lambda each: wreck(state, index, each), star=False)
        )

    def land(state: tuple, gun: Gun, hits: int) -> Die | tuple:
        if state == DEAD or not hits:
            return state
        if state[0] < collapsed:
            failures = (hits if gun.strength > 3 else 0) @ (d6 < chassis.void_shields[state[0]])
            return failures.map(lambda failed: (min(state[0] + failed, collapsed), *state[1:]))
        where = Die([gun.targeted] if gun.targeted else ["head", "body", "body", "legs", "legs", "weapon"])
        return where.map(lambda name: strike(state, gun, hits, name))

    def attack(state: tuple, gun: Gun) -> Die:
        return hit_count(gun).map(lambda hits: land(state, gun, hits))

    states = Die([start])
    for each in guns:
        states = states.map(lambda state, each=each: attack(state, each), star=False)
    return states
