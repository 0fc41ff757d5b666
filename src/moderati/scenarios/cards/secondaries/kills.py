"""The Secondary Objectives that count kills made in a certain way."""

from collections.abc import Iterator

from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.units import Loss, Titan
from moderati.rules.log_text import listed
from moderati.scenarios.cards.base import Secondary
from moderati.scenarios.cards.leaders import banners_of, is_commander, is_household, killed_by, ranked, titans_of


def _tally(kills: list[tuple[str, bool]], manner: str) -> tuple[int, str]:
    """The score for these kills, each a name and whether it was a commander."""
    commander = any(each for _, each in kills)
    reason = f"{listed(name for name, _ in kills)} fell to {manner}" + (", a commander included" if commander else "")
    return min(3 * len(kills), 9) + commander, reason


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

    def earned(self, step: Step) -> tuple[int, str]:
        state = step.state
        fallen = [
            u for u in state.units_of(self.enemy) if u.loss and u.loss.melee and killed_by(state, u.loss, self.side)
        ]
        return _tally([(unit.name, is_commander(unit)) for unit in fallen], "its melee attacks")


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

    def _prizes(self, state: State) -> Iterator[tuple[str, Loss | None, bool]]:
        for unit in state.units_of(self.enemy):
            if isinstance(unit, Titan):
                yield unit.name, unit.loss, unit.entry.seniores
            elif is_household(state, self.enemy):
                for model, rank in ranked(unit).items():
                    yield f"the leader of {unit.name}", unit.losses.get(model), rank == "seneschal"

    def earned(self, step: Step) -> tuple[int, str]:
        kills = [
            (name, commander)
            for name, loss, commander in self._prizes(step.state)
            if loss and loss.targeted and not loss.melee and killed_by(step.state, loss, self.side)
        ]
        return _tally(kills, "its guns' Targeted Attacks")
