"""The Secondary Objectives that count kills made in a certain way."""

from collections.abc import Iterator

from moderati.engine.state import State
from moderati.rules.prizes import Kill, Prize
from moderati.scenarios.cards.base import Secondary
from moderati.scenarios.cards.leaders import (
    banners_of,
    is_commander,
    is_household,
    ranked,
    seniores_ids,
    titan_ids,
    titans_of,
)


def _with_bonus(kills: Kill, commanders: list[str]) -> Iterator[Prize]:
    yield kills
    yield kills._replace(targets=commanders, vp=1, most=1, reason="a commander was among them")


class MartialPride(Secondary):
    id = "martial-pride"
    name = "Martial Pride"
    summary = "Destroy enemy units with Smash Attacks and Melee weapons."
    scoring = (
        "3 VP: each enemy unit that you destroyed in melee, up to 9",
        "+1 VP: one was a Princeps Seniores' Titan or the Seneschal's Banner",
    )
    rulings = (
        "A Banner is destroyed by whatever kills its last Knight.",
        "The extra VP needs such a kill of a Princeps Seniores' Titan, or of the Banner that began with the Seneschal.",
        "A force with no Melee weapon may redraw it.",
    )

    def may_discard(self, state: State) -> str:
        weapons = [weapon for titan in titans_of(state, self.side) for weapon in titan.weapons]
        weapons += [w for banner in banners_of(state, self.side) for k in banner.entry.knights for w in k.weapons]
        return "" if any("melee" in weapon.traits for weapon in weapons) else "its force has no Melee weapon"

    def prizes(self, state: State) -> Iterator[Prize]:
        enemies = state.units_of(self.enemy)
        kills = Kill(self.side, [unit.id for unit in enemies], 3, most=9, manner="melee", called="enemy")
        return _with_bonus(kills, [unit.id for unit in enemies if is_commander(unit)])


class PrideInPrecision(Secondary):
    id = "pride-in-precision"
    name = "Pride in Precision"
    summary = "Destroy enemy Titans, or a Household's leaders, with Targeted Attacks from your guns."
    scoring = (
        "3 VP: each Titan or Household leader killed by your guns' Targeted Attacks, up to 9",
        "+1 VP: one was a Princeps Seniores or the Seneschal",
    )
    rulings = (
        "Against a Legio only Titans count. Against a Household its Titans and its leaders count, under one cap of 9.",
        "A High Scion or the Seneschal counts as a Lord Scion.",
        "A force whose Titans have no arm weapon without Melee may redraw it, and so may one with no Titans.",
    )

    def may_discard(self, state: State) -> str:
        arms = [weapon for titan in titans_of(state, self.side) for weapon in titan.weapons if weapon.mount == "arm"]
        return "its force has no Titan with a gun on an arm" if all("melee" in arm.traits for arm in arms) else ""

    def prizes(self, state: State) -> Iterator[Prize]:
        banners = banners_of(state, self.enemy) if is_household(state, self.enemy) else []
        leaders = {model: rank for banner in banners for model, rank in ranked(banner).items()}
        kills = Kill(self.side, [*titan_ids(state, self.enemy), *leaders], 3, most=9, manner="targeted-shot")
        seneschals = [model for model, rank in leaders.items() if rank == "seneschal"]
        return _with_bonus(kills, seniores_ids(state, self.enemy) + seneschals)
