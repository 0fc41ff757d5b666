"""The exact odds against the engine's own rolled attacks: pushes go through, and nobody moves between weapons."""

import random
from dataclasses import replace
from math import sqrt

import pytest

from moderati.armoury import catalogue
from moderati.engine.proposals import Aim
from moderati.engine.questions import Line, Sight, Under
from moderati.engine.rolls import Roll
from moderati.engine.step import Step
from moderati.engine.units import LOCATIONS, Titan
from moderati.odds.reader import parse_query
from moderati.rules import attack as attacks
from moderati.rules.attack_profile import longest_range
from moderati.scenarios.rulebook import RULEBOOK
from tests.support.staging import BLANK, Stage

SIGMAS = 4
SPOT = (24, 24)
WEAPONS = [weapon.id for weapon in catalogue.weapons()]
CARDS = ["mist", "corrosive-haze", "lightning-storm", "industrial-world", "flooded-battlefield"]


class Rolling(Step):
    """A Blast is aimed at the base's centre, and real geometry says where its misses land."""

    def ask(self, ask):
        if isinstance(ask, Roll):
            return (BLANK,) * ask.count if ask.topic == "reactor" else tuple(self.die(ask) for _ in range(ask.count))
        if isinstance(ask, Aim):
            return (SPOT,)
        if isinstance(ask, Line) or (isinstance(ask, Under) and ask.template == "flame"):
            return ask.usual()
        if ask.topic == "merge":
            return "yes"
        if ask.topic == "shield-bearer":
            able = [self.state.units[option.id] for option in reversed(ask.options)]
            return min(able, key=lambda each: (each.shield_save, each.shields_lost - len(each.chassis.void_shields))).id
        return self.defence if ask.topic == "defence" else super().ask(ask)

    def die(self, roll):
        face = self.random.randrange(roll.sides) + 1
        return self.random.randrange(roll.sides) + 1 if face < roll.reroll_below else face

    def later(self, _consequence):
        """A Titan's death throes come after it is destroyed."""


def rolled_targets(query, trials):
    attacker, effects = query.volleys[0][0].attacker, [effect.id for effect in query.hooks.effects]
    entry = attacker.entry
    if isinstance(attacker, Titan):
        entry = replace(entry, weapons=tuple(attack.weapon for attack in query.volleys[0]))
    stage = Stage([entry], [each.entry for each in (query.target, *query.mates)], effects=effects)
    stage.stand("b1", 24, 3, 90)
    start = stage.g1
    for track in ("shields_lost", "structure_lost", "critical", "disabled"):
        if hasattr(start, track):
            setattr(start, track, getattr(query.target, track))
    step = Rolling(RULEBOOK, stage.world, stage.state)
    step.random, step.defence = random.Random(2018), query.defence.id
    fresh = stage.b1
    mates = [replace(mate, id=f"g{number}", squadron="A") for number, mate in enumerate(query.mates, 2)]
    for place, mate in enumerate(mates):
        start.squadron = mate.squadron
        stage.stand(mate.id, SPOT[0], SPOT[1] + (2.5, -2.5)[place], 270)
    for _ in range(trials):
        target = stage.state.units["g1"] = start.clone()
        stage.state.units |= {mate.id: mate.clone() for mate in mates}
        for attack in query.volleys[0]:
            if not target.fielded:
                break
            shooter = stage.state.units["b1"] = fresh.clone()
            for number, model in enumerate(target.standing):
                stage.state.table.poses[model] = (3 * number, 46, 270) if number else (*SPOT, 270)
            attacks.resolve(step, replace(attack, attacker=shooter, target=target), origin=shooter.models[0])
        step.events.clear()
        stage.state.table.markers.clear()
        yield target


def measures(unit):
    """Of a unit that is alive; one that is destroyed has 0 for each."""
    if not isinstance(unit, Titan):
        return {"alive": 1, "knights": len(unit.standing), "structure lost": unit.structure_lost}
    return {
        "alive": 1,
        "compromised": unit.compromised,
        "shields lost": unit.shields_lost,
        "burnt out": unit.shields_burnt_out,
        "shut down": unit.order == "shutdown",
        "disabled": len(unit.disabled),
        **{f"{name} left": unit.structure_left(name) for name in LOCATIONS},
        **{f"{name} critical": unit.critical[name] for name in LOCATIONS},
    }


def assert_agrees(query, trials):
    """Of thousands of comparisons one may stray by luck. More trials cure that, and make a true fault plainer."""
    assert all(query.shooting(attack).batches for attack in query.volleys[0])
    assert not any(strays(query, trials)) or list(strays(query, 30 * trials)) == []


def strays(query, trials):
    exact = [(measures(unit), chance) for unit, chance in query.distribution().states()]
    rolled = [measures(unit) for unit in rolled_targets(query, trials) if unit.fielded]
    for name in exact[0][0]:
        mean = sum(values[name] * chance for values, chance in exact)
        variance = max(sum(values[name] ** 2 * chance for values, chance in exact) - mean**2, 0)
        # One trial's worth is allowed for, since a count cannot come closer to a mean that is near 0.
        grain = max(values[name] for values, _ in exact) / trials + 1e-9
        seen = sum(values[name] for values in rolled) / trials
        if abs(seen - mean) > SIGMAS * sqrt(variance / trials) + grain:
            yield f"{name}: {seen} rolled, {mean} exact"


def a_target(pick, kind):
    if kind == "banner":
        chassis = pick.choice(["questoris", "cerastus", "styrix", "armiger", "acastus"])
        return {"chassis": chassis, "knights": pick.randint(1, catalogue.banner_sheet(chassis).max_models)}
    chassis = catalogue.chassis(pick.choice(["warhound", "reaver", "warbringer", "warlord"]))
    collapsed = len(chassis.void_shields) - 1
    return {
        "chassis": chassis.id,
        "shields_lost": collapsed if kind == "bare" else collapsed - pick.randint(1, 2),
        "structure_lost": {name: len(each.structure) - pick.randint(1, 4) for name, each in chassis.locations.items()},
        "critical": {"head": pick.randint(0, 3), "body": pick.randint(0, 1), "legs": pick.randint(0, 3)},
        "disabled": pick.choice([[], [0]]),
    }


def a_query(weapon_ids, kind, seed):
    """A situation, drawn at random, in which all of these weapons can fire with whatever options they are given."""
    pick = random.Random(f"{weapon_ids} {kind} {seed}")
    reach = min(longest_range(catalogue.weapon(each)) for each in weapon_ids)
    while True:
        ways = [pick.choice(["", "", "+drain", "+maximal", "+drain+maximal", "@body", "@weapon"]) for _ in weapon_ids]
        if kind == "banner":
            ways = [way.replace("@weapon", "@knight") for way in ways]
        query = parse_query(
            {
                "attacker": weapon_ids[0].partition("/")[0],
                "weapons": [each + way for each, way in zip(weapon_ids, ways, strict=True)],
                "target": a_target(pick, kind),
                "range": pick.uniform(0, reach),
                "arc": pick.choice(["front", "flank", "rear"]),
                "obscured": pick.choice([0, 0, 1, 2]),
                "effects": pick.sample(CARDS, pick.randint(0, 2)),
                "defence": pick.choice(["none", "voids-to-full", "overload"]),
            }
        )
        if all((fired := query.shooting(each)).batches and fired.attack == each for each in query.volleys[0]):
            return query


def a_volley(seed):
    pick = random.Random(seed)
    arms = [weapon.id for weapon in catalogue.weapons(pick.choice(catalogue.TITAN_IDS)) if weapon.long_range > 13]
    return a_query(pick.choices(arms, k=3), pick.choice(["bare", "shielded", "shielded", "banner"]), seed)


@pytest.mark.parametrize("kind", ["bare", "shielded", "banner"])
@pytest.mark.parametrize("weapon", random.Random(1).sample(WEAPONS, 5))
def test_a_share_of_the_weapons(weapon, kind):
    assert_agrees(a_query([weapon], kind, 0), 400)


@pytest.mark.parametrize("seed", range(3))
def test_a_few_volleys(seed):
    assert_agrees(a_volley(seed), 600)


@pytest.mark.parametrize(
    ("attacker", "weapons", "inches"),
    [
        ("reaver", ["warp-missile-support-rack", "warp-missile-support-rack@weapon"], 20),
        ("warhound", ["ursus-claw-audax", "natrix-shock-lance+drain", "vulcan-mega-bolter"], 5),
        ("warlord", ["smash", "arioch-titan-power-claw@weapon"], 1),
    ],
)
def test_the_traits_that_pass_shields(attacker, weapons, inches):
    target = {"chassis": "warhound", "structure_lost": {"body": 4}, "critical": {"body": 1, "legs": 2}, "disabled": [0]}
    assert_agrees(parse_query({"attacker": attacker, "weapons": weapons, "target": target, "range": inches}), 1500)


@pytest.mark.parametrize("defence", ["none", "overload"])
@pytest.mark.parametrize("lost", [(0, 2), (3, 2, 2)])
def test_merged_shields(lost, defence):
    target, *mates = [{"chassis": "warhound", "shields_lost": each} for each in lost]
    weapons = ["vulcan-mega-bolter", "gatling-blaster", "laser-blaster", "laser-blaster"]
    asked = {"attacker": "reaver", "weapons": weapons, "target": target, "range": 14, "defence": defence}
    merged = parse_query(asked | {"merged_with": mates})
    assert merged.outcome().unscathed > parse_query(asked).outcome().unscathed + 0.05
    assert_agrees(merged, 500)


def test_static_rounds_stop_working_when_an_earlier_weapon_drops_the_shields():
    target = {"chassis": "warhound", "shields_lost": 2}
    weapons = ["vulcan-mega-bolter", "vulcan-mega-bolter+static-rounds"]
    asked = {"attacker": "warhound", "weapons": weapons, "target": target, "range": 7, "arc": "rear"}
    static, plain = (parse_query(asked | {"weapons": each}) for each in (weapons, weapons[:1] * 2))
    assert static.outcome().mean_structure_left == pytest.approx(plain.outcome().mean_structure_left)
    assert static.outcome().shields_down > plain.outcome().shields_down
    assert_agrees(static, 300)


@pytest.mark.parametrize("change", ["vortex", "legs hidden"])
def test_what_no_query_can_ask_of_a_blast(change):
    target = {"chassis": "reaver", "shields_lost": 4, "structure_lost": {"legs": 4}}
    query = parse_query({"attacker": "warhound", "weapons": ["plasma-blastgun"], "target": target, "range": 12})
    attack = query.volleys[0][0]
    if change == "vortex":
        attack.weapon = replace(attack.weapon, traits={"vortex": 1})
    else:
        attack.shot = replace(attack.shot, sight=Sight(2, legs=False))
    assert_agrees(query, 1500)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["bare", "shielded", "banner"])
@pytest.mark.parametrize("weapon", WEAPONS)
def test_every_weapon(weapon, kind):
    assert_agrees(a_query([weapon], kind, 1), 2000)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 160))
def test_sixty_volleys(seed):
    assert_agrees(a_volley(seed), 3000)
