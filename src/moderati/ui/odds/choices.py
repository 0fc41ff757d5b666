"""The options of the Odds forms' lists, as (value, text) pairs."""

from moderati.armoury import catalogue
from moderati.engine.units import LOCATIONS, Titan, Unit
from moderati.rules.guns import SMASH

Options = list[tuple[str, str]]


def numbers(least: int, most: int) -> Options:
    return [(str(number), str(number)) for number in range(least, most + 1)]


def heats(titan: Titan) -> Options:
    return [(str(heat), f"{heat} {colour}") for heat, colour in enumerate(titan.chassis.reactor)]


def shield_levels(titan: Titan) -> Options:
    saves = titan.chassis.void_shields
    return [
        (str(lost), f"{len(saves) - 1 - lost} left, saving on {save}+" if save else "Collapsed")
        for lost, save in enumerate(saves)
    ]


def arms(attacker: Unit) -> Options:
    weapons = sorted(catalogue.weapons(attacker.chassis.id), key=lambda weapon: weapon.name)
    return [("", "None"), *[(weapon.id.partition("/")[2], weapon.name) for weapon in weapons], (SMASH, "Smash")]


def aims(target: Unit) -> Options:
    if not isinstance(target, Titan):
        return [("", "Any"), ("knight", "A Knight")]
    weapons = [(f"weapon:{index}", weapon.name) for index, weapon in enumerate(target.weapons)]
    return [("", "Any"), *[(location, location.title()) for location in LOCATIONS], *weapons]
