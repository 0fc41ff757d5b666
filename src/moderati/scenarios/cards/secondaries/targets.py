"""The Secondary Objectives that mark particular units, to be killed, crippled or kept alive."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import SIDES
from moderati.engine.units import Unit
from moderati.rules.log_text import listed
from moderati.rules.prizes import EVERY_ROUND, Earned, Kill, Prize, Sacrifice, Survive
from moderati.scenarios.cards.base import Secondary, Secret
from moderati.scenarios.cards.leaders import (
    banners_of,
    is_household,
    seneschal_of,
    seneschals_lance,
    seniores_ids,
    titan_ids,
)

_EARLY, _LATE = EVERY_ROUND[:3], EVERY_ROUND[3:]  # up to round 2, and after it

_ANY_CAUSE = "A loss counts whatever caused it."


class CutOffTheHead(Secondary):
    id = "cut-off-the-head"
    name = "Cut off the Head"
    summary = "Destroy a secretly chosen enemy Princeps Seniores, or a Household's Seneschal's Lance, and do it early."
    set_up = ("After deployment, note one enemy Princeps Seniores in secret. Against a Household, note nothing.",)
    scoring = ("5 VP: your target, or all the Seneschal's Lance, is destroyed", "+5 VP: by the end of round 2")
    rulings = ("Every Banner of the Lance must be destroyed, and for the bonus the last by round 2.", _ANY_CAUSE)

    def unplayable(self, state: State) -> str:
        if is_household(state, self.enemy):
            return "" if seneschal_of(state, self.enemy) else "the enemy has no Seneschal"
        return "" if seniores_ids(state, self.enemy) else "the enemy has no Princeps Seniores"

    def secrets(self, state: State) -> Iterator[Secret]:
        if not is_household(state, self.enemy):
            yield Secret("targets", "Choose the enemy Princeps Seniores to kill.", seniores_ids(state, self.enemy))

    def prizes(self, state: State) -> Iterator[Prize]:
        lance = [banner.id for banner in seneschals_lance(state, self.enemy)]
        targets = lance if is_household(state, self.enemy) else self.chosen(state, "targets")
        yield Kill(self.side, targets, 5, together=True)
        yield Kill(self.side, targets, 5, together=True, rounds=_EARLY, reason="that was by round 2")


class ExpedientStrike(Secondary):
    id = "expedient-strike"
    name = "Expedient Strike"
    summary = "Destroy two secretly chosen enemy Titans, in the first two rounds if you can."
    set_up = ("After deployment, note two enemy Titans in secret.",)
    scoring = ("5 VP: each target destroyed in round 1 or 2", "or 5 VP: both are destroyed later")
    rulings = (
        "One early kill and one late is 5 VP; one late kill alone is none.",
        "It is redrawn against a Household, or any force of fewer than two Titans.",
        _ANY_CAUSE,
    )

    def unplayable(self, state: State) -> str:
        if is_household(state, self.enemy):
            return "the enemy is a Household"
        return "" if len(titan_ids(state, self.enemy)) >= 2 else "the enemy has fewer than two Titans"

    def secrets(self, state: State) -> Iterator[Secret]:
        yield Secret("targets", "Choose two enemy Titans to destroy.", titan_ids(state, self.enemy), 2)

    def prizes(self, state: State) -> Iterator[Prize]:
        targets = self.chosen(state, "targets")
        yield Kill(self.side, targets, 5, rounds=_EARLY)
        yield Kill(self.side, targets, 5, together=True, rounds=_LATE)


class HonourDuel(Secondary):
    id = "honour-duel"
    name = "Honour Duel"
    summary = (
        "Your chosen Princeps Seniores must kill two chosen Titans in person. Between Households, Seneschals duel."
    )
    set_up = ("After deployment, note in secret your Princeps Seniores, an enemy one, and a second enemy Titan.",)
    scoring = (
        "6 VP: your champion destroyed the chosen Princeps Seniores",
        "4 VP: your champion destroyed the second Titan",
        "or 10 VP: your Seneschal killed theirs with a Targeted Attack",
    )
    rulings = (
        "Only a kill by the champion's own attack counts.",
        "A Seneschal must fall to a Targeted Attack of the Banner that holds yours, while yours lives.",
        "It is redrawn when only one side is a Household.",
    )

    def unplayable(self, state: State) -> str:
        households = [is_household(state, side) for side in SIDES]
        if all(households):
            return "" if all(seneschal_of(state, side) for side in SIDES) else "a Household has no Seneschal"
        if any(households):
            return "only one side is a Household"
        if not all(seniores_ids(state, side) for side in SIDES):
            return "a side has no Princeps Seniores"
        return "" if len(titan_ids(state, self.enemy)) >= 2 else "the enemy has fewer than two Titans"

    def secrets(self, state: State) -> Iterator[Secret]:
        if is_household(state, self.side):
            return
        yield Secret("own", "Choose your champion.", seniores_ids(state, self.side), role="as champion")
        rivals = seniores_ids(state, self.enemy)
        yield Secret("targets", "Choose the enemy Princeps Seniores to duel.", rivals, role="as the first target")
        others = [each for each in titan_ids(state, self.enemy) if each not in self.chosen(state, "targets")]
        yield Secret("targets", "Choose a second enemy Titan to duel.", others, role="as the second target")

    def model_lost(self, step: Step, unit: Unit, model: str) -> None:
        # Losses record only their round, so the order of two in one round is kept here.
        own, theirs = seneschal_of(step.state, self.side), seneschal_of(step.state, self.enemy)
        if own and theirs and model == own[1] and theirs[1] not in theirs[0].losses:
            step.state.memory[self.key(f"fell-first/{self.side}")] = 1

    def prizes(self, state: State) -> Iterator[Prize]:
        if not is_household(state, self.side):
            champion, targets = self.chosen(state, "own"), self.chosen(state, "targets")
            yield Kill(self.side, targets[:1], 6, by=champion[:1])
            yield Kill(self.side, targets[1:2], 4, by=champion[:1])
        elif (own := seneschal_of(state, self.side)) and (theirs := seneschal_of(state, self.enemy)):
            kill, death = theirs[0].losses.get(theirs[1]), own[0].losses.get(own[1])
            too_late = self.key(f"fell-first/{self.side}") in state.memory or (
                death and kill and death.round < kill.round
            )
            if too_late:
                yield Earned(self.side, 0, "its own Seneschal fell first")
            yield Kill(
                self.side, [] if too_late else [theirs[1]], 10, by=[own[0].id], manner="targeted", called="Seneschal"
            )


class MakeThemSuffer(Secondary):
    id = "make-them-suffer"
    name = "Make Them Suffer"
    summary = "Cripple two secretly chosen enemy Titans, or one Banner of a Household, and leave them alive."
    set_up = ("After deployment, note two enemy Titans in secret; against a Household, a Banner of three or more.",)
    scoring = (
        "5 VP: each target that is Structurally Compromised, and not destroyed",
        "or 10 VP: the Banner lost over half its Knights, but not all",
    )
    rulings = ("Two Knights lost of four is not over half.", "It is redrawn when the targets cannot be chosen.")

    def _choice(self, state: State) -> Secret:
        if not is_household(state, self.enemy):
            return Secret("targets", "Choose two enemy Titans to cripple.", titan_ids(state, self.enemy), 2)
        banners = [banner.id for banner in banners_of(state, self.enemy) if len(banner.models) >= 3]
        return Secret("targets", "Choose an enemy Banner to cripple.", banners)

    def unplayable(self, state: State) -> str:
        choice = self._choice(state)
        lack = "fewer than two Titans" if choice.how_many == 2 else "no Banner of three Knights or more"
        return "" if len(choice.among) >= choice.how_many else f"the enemy has {lack}"

    def secrets(self, state: State) -> Iterator[Secret]:
        yield self._choice(state)

    def prizes(self, state: State) -> Iterator[Prize]:
        yield Survive(self.side, self.chosen(state, "targets"), crippled=10 if is_household(state, self.enemy) else 5)


class PreserveThePast(Secondary):
    id = "preserve-the-past"
    name = "Preserve the Past"
    summary = "Keep a secretly chosen Princeps Seniores of your own, or your Seneschal, alive and whole."
    set_up = ("After deployment, note one of your Princeps Seniores in secret. A Household notes nothing.",)
    scoring = (
        "10 VP: your charge is neither destroyed nor Structurally Compromised",
        "or 5 VP: it is Compromised; or the Seneschal is dead, but a Banner of their Lance lives",
    )
    rulings = ("A Titan still shut down when the battle ends is destroyed.",)

    def unplayable(self, state: State) -> str:
        if is_household(state, self.side):
            return "" if seneschal_of(state, self.side) else "its force has no Seneschal"
        return "" if seniores_ids(state, self.side) else "its force has no Princeps Seniores"

    def secrets(self, state: State) -> Iterator[Secret]:
        if not is_household(state, self.side):
            yield Secret("own", "Choose the Princeps Seniores to guard.", seniores_ids(state, self.side))

    def prizes(self, state: State) -> Iterator[Prize]:
        if not (is_household(state, self.side) and (seneschal := seneschal_of(state, self.side))):
            yield Survive(self.side, self.chosen(state, "own"), whole=10, crippled=5)
        elif seneschal[1] not in seneschal[0].losses:
            yield Earned(self.side, 10, "its Seneschal lives", kept_by=seneschal[0].id)
        elif living := [banner for banner in seneschals_lance(state, self.side) if not banner.destroyed]:
            reason = f"its Seneschal is dead, but the Lance lives on in {listed(banner.name for banner in living)}"
            yield Earned(self.side, 5, reason, kept_by=living[0].id if len(living) == 1 else "")
        else:
            yield Earned(self.side, 0, "its Seneschal is dead, and all of the Lance")


class VirulentMessenger(Secondary):
    id = "virulent-messenger"
    name = "Virulent Messenger"
    summary = "One of your Titans secretly carries a plague. It scores by dying, best of all in the enemy's zone."
    set_up = ("After deployment, note one of your Titans in secret.",)
    scoring = ("5 VP: the carrier was destroyed outside your zone", "+5 VP: it fell in the enemy's zone")
    rulings = (
        "A base is in a zone if any part of it is, and one that touches your own zone scores nothing.",
        "A Titan falls where it stood, before any move from Catastrophic Damage.",
        "It is redrawn by a force with no Titans.",
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "combat": "Mark where each of the holder's Titans falls: any of them may be the carrier."
    }

    def unplayable(self, state: State) -> str:
        return "" if titan_ids(state, self.side) else "its force has no Titans"

    def secrets(self, state: State) -> Iterator[Secret]:
        yield Secret("own", "Choose the Titan that carries the payload.", titan_ids(state, self.side))

    def prizes(self, state: State) -> Iterator[Prize]:
        zones = state.table.zones
        yield Sacrifice(self.side, self.chosen(state, "own"), {zones[self.side]: 0, zones[self.enemy]: 10}, elsewhere=5)
