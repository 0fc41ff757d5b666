"""Ready-made forces with the rules of a Legio or a House, each for a Battle Rating of 1,750."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from moderati.armoury.force import BannerEntry, Force, TitanEntry
from moderati.armoury.muster import banner, titan

_LOYALIST, _TRAITOR = "adaptive-tactics", "unbridled-hatred"


def _titan(name: str, chassis: str, weapons: str, wargear: dict[str, int] | None = None, **fields: Any) -> TitanEntry:
    """`wargear` has the cost of each piece, as the armoury knows no army rule. A test checks these."""
    wargear = wargear or {}
    return titan(
        chassis, weapons.split(), name=name, rules=tuple(wargear), upgrade_points=sum(wargear.values()), **fields
    )


def _maniple(maniple_id: str, trait: str, leader: TitanEntry, *others: TitanEntry) -> list[TitanEntry]:
    return [replace(each, maniple=maniple_id) for each in (replace(leader, seniores=True, trait=trait), *others)]


def _legio(name: str, legio: str, allegiance: str, stratagems: str, *units: TitanEntry | BannerEntry) -> Force:
    members = tuple(replace(unit, legio=legio) if isinstance(unit, TitanEntry) else unit for unit in units)
    return Force(name=name, units=members, legio=legio, rules=(allegiance,), stratagems=tuple(stratagems.split()))


def _fureans() -> Force:
    auspex = {"hunting-auspex": 20}
    maniple = _maniple(
        "ferrox",
        "titan-stalker",
        _titan("Amber Stare", "reaver", "melta-cannon chainfist vulcan-mega-bolter"),
        _titan("Long Hunger", "reaver", "gatling-blaster laser-blaster apocalypse-missile-launcher", auspex),
        _titan("Stripe", "warhound", "plasma-blastgun vulcan-mega-bolter"),
        _titan("Snarl", "warhound", "plasma-blastgun vulcan-mega-bolter"),
    )
    weapons = "belicosa-volcano-cannon macro-gatling-blaster apocalypse-missile-launchers"
    support = _titan("Old Maneater", "warlord", weapons, auspex), banner("cerastus", 2, ["lancer"], name="Beaters")
    return _legio("Legio Fureans", "legio-fureans", _TRAITOR, "offensive-surge", *maniple, *support)


def _gryphonicus() -> Force:
    plating = {"gravatus-plating": 20}
    maniple = _maniple(
        "axiom",
        "master-duellist",
        _titan("High Eyrie", "warlord", "sunfury-plasma-annihilator macro-gatling-blaster paired-laser-blasters"),
        _titan("First Challenge", "reaver", "melta-cannon chainfist vulcan-mega-bolter", {"motive-sub-reactor": 25}),
        _titan("Gauntlet Thrown", "reaver", "gatling-blaster laser-blaster apocalypse-missile-launcher", plating),
        _titan("Grey Pinion", "reaver", "volcano-cannon laser-blaster apocalypse-missile-launcher", plating),
        _titan("Fledgling", "warhound", "plasma-blastgun vulcan-mega-bolter", {"enhanced-auspex-relay": 10}),
    )
    return _legio("Legio Gryphonicus", "legio-gryphonicus", _LOYALIST, "artillery-bombardment", *maniple)


def _mortis() -> Force:
    guns = "belicosa-volcano-cannon belicosa-volcano-cannon apocalypse-missile-launchers"
    remains = {"remains-of-the-fallen": 20}
    claw = "sunfury-plasma-annihilator arioch-titan-power-claw paired-gatling-blasters"
    maniple = _maniple(
        "myrmidon",
        "ancient-of-terra",
        _titan("Last Rites", "warlord", guns, {"the-warmasters-beneficence": 25}),
        _titan("Charnel King", "warlord", claw, remains),
        _titan("Pallbearer", "reaver", "volcano-cannon laser-blaster turbo-laser-destructor", remains),
        _titan("Gravedigger", "reaver", "melta-cannon melta-cannon turbo-laser-destructor", remains),
    )
    return _legio("Legio Mortis", "legio-mortis", _TRAITOR, "march-of-the-dead", *maniple)


def _astorum() -> Force:
    maniple = _maniple(
        "venator",
        "hero-of-the-crusade",
        _titan("Eclipse", "reaver", "melta-cannon volcano-cannon turbo-laser-destructor", {"plasmatic-binders": 25}),
        _titan("Corona", "warhound", "vulcan-mega-bolter vulcan-mega-bolter"),
        _titan("Penumbra", "warhound", "plasma-blastgun vulcan-mega-bolter"),
        _titan("Flare", "warhound", "plasma-blastgun vulcan-mega-bolter"),
        _titan("Zenith", "warhound", "turbo-laser-destructor vulcan-mega-bolter"),
    )
    weapons = "sunfury-plasma-annihilator macro-gatling-blaster paired-laser-blasters"
    warlord = _titan("Black Sun Rising", "warlord", weapons, {"bastion-shielding": 10})
    return _legio("Legio Astorum", "legio-astorum", _LOYALIST, "blind-barrage thermal-mines", *maniple, warlord)


def _ignatum() -> Force:
    array = {"gravitic-sensor-array": 15}
    weapons = "sunfury-plasma-annihilator macro-gatling-blaster paired-gatling-blasters"
    maniple = _maniple(
        "mandatum",
        "death-before-dishonour",
        _titan("Hive Queen", "warlord", weapons, array),
        _titan("Sting", "warhound", "plasma-blastgun vulcan-mega-bolter", array),
        _titan("Barb", "warhound", "plasma-blastgun vulcan-mega-bolter", array),
        _titan("Smoulder", "warhound", "inferno-gun vulcan-mega-bolter"),
        _titan("Kindle", "warhound", "plasma-blastgun inferno-gun"),
    )
    reaver = _titan("Warden of the Gate", "reaver", "melta-cannon gatling-blaster vulcan-mega-bolter", array)
    return _legio("Legio Ignatum", "legio-ignatum", _LOYALIST, "punish-their-folly", *maniple, reaver)


def _audax() -> Force:
    plating = {"reinforced-plating": 15}
    hunters = _maniple(
        "lupercal",
        "pack-alpha",
        _titan("Red Muzzle", "warhound", "plasma-blastgun ursus-claw-audax", plating),
        _titan("Hamstring", "warhound", "plasma-blastgun vulcan-mega-bolter", plating),
        _titan("Worry", "warhound", "plasma-blastgun vulcan-mega-bolter", plating),
        _titan("Gnaw", "warhound", "vulcan-mega-bolter vulcan-mega-bolter", plating),
    )
    ambush = _maniple(
        "venator",
        "master-of-ambush",
        _titan("Lone Howl", "dire-wolf", "volcano-cannon ardex-defensor-mega-bolter"),
        _titan("Ash Paw", "warhound", "vulcan-mega-bolter ursus-claw-audax", plating),
        _titan("Soot", "warhound", "vulcan-mega-bolter vulcan-mega-bolter", plating),
    )
    knights = banner("questoris", 3, ["gallant"], name="Houndsmen")
    return _legio("Legio Audax", "legio-audax", _TRAITOR, "blind-barrage", *hunters, *ambush, knights)


def _vulpa() -> Force:
    brawler, emitters = "melta-cannon chainfist vulcan-mega-bolter", {"disruption-emitters": 35}
    maniple = _maniple(
        "corsair",
        "razor-tongue",
        _titan("Flayer", "reaver", brawler, emitters),
        _titan("Red Thirst", "reaver", brawler, emitters | {"overwhelming-rage": 15}, corrupted=True),
        _titan("Close Embrace", "reaver", "power-fist chainfist vulcan-mega-bolter", {"shikarian-conduits": 20}),
        _titan("Harrow", "reaver", "melta-cannon chainfist turbo-laser-destructor", emitters),
        _titan("Second Cut", "reaver", "gatling-blaster power-fist turbo-laser-destructor", emitters),
    )
    return _legio("Legio Vulpa", "legio-vulpa", _TRAITOR, "bloodthirst", *maniple)


def _vyronii() -> Force:
    first, second = "First Lance", "Second Lance"
    court: dict[str, Any] = {"battle_standard": True, "rules": ("vyronii-resolute",)}
    banners = (
        banner("cerastus", 4, ["lancer"], "seneschal", name="Emerald Court", lance=first, **court),
        banner("cerastus", 3, ["castigator"], name="Mist Riders", lance=first),
        banner("cerastus", 4, ["acheron"], name="Marsh Lights", lance=first),
        banner("questoris", 5, ["errant"], "high-scion", name="Reed Banner", lance=second),
        banner("questoris", 5, ["paladin"], name="Willow Banner", lance=second),
        banner("questoris", 5, ["warden"], name="Alder Banner", lance=second),
    )
    allegiance = ("questoris-imperialis", "valorous-charge")
    return Force(name="House Vyronii", kind="household", units=banners, legio="house-vyronii", rules=allegiance)


LEGIO_PRESETS: dict[str, Callable[[], Force]] = {
    "legio-astorum": _astorum,
    "legio-audax": _audax,
    "legio-fureans": _fureans,
    "legio-gryphonicus": _gryphonicus,
    "legio-ignatum": _ignatum,
    "legio-mortis": _mortis,
    "legio-vulpa": _vulpa,
    "house-vyronii": _vyronii,
}
