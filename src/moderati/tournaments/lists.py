"""Players' army lists: which ones the missions call for, and whether one is within its limit."""

import json
from functools import lru_cache

from moderati.abilities.army_rules import ARMY_RULES
from moderati.armoury.force import Force
from moderati.armoury.traits import UNENFORCED_STRATAGEM
from moderati.engine.table import SIDES
from moderati.errors import ModeratiError
from moderati.games.drafts import ForceDraft
from moderati.games.errors import NotYoursError
from moderati.rosters import force_from_dict, force_to_dict
from moderati.tournaments.missions import allowance_of
from moderati.tournaments.model import Allowance, ArmyList, Entrant, Round, Tournament


@lru_cache(maxsize=512)
def force_in(army: ArmyList) -> Force:
    return force_from_dict(json.loads(army.body))


def army_list(draft: ForceDraft) -> ArmyList:
    return ArmyList(json.dumps(force_to_dict(draft.force())), tuple(" ".join(note.split()) for note in draft.notes))


def warnings_of(army: ArmyList) -> list[str]:
    """What may be wrong with it, other than its size."""
    return [*army.notes, *force_in(army).warnings]


def stratagems_in(force: Force) -> list[str]:
    """Their names. They are for its player and the organiser alone."""
    return [
        *(ARMY_RULES[each].name for each in force.stratagems),
        *(each.name for each in force.own_stratagems),
        *(each.removeprefix(UNENFORCED_STRATAGEM) for each in force.unknown_stratagems),
    ]


def allowances(tournament: Tournament) -> dict[Allowance, list[Round]]:
    """Each list that a player may need, the largest first, with the rounds that call for it."""
    found: dict[Allowance, list[Round]] = {}
    for round_ in tournament.rounds:
        for allowance in {allowance_of(round_, side) for side in SIDES}:
            found.setdefault(allowance, []).append(round_)
    return dict(sorted(found.items()))


def fault_of(tournament: Tournament, allowance: Allowance, force: Force) -> str:
    """Why a force is not within an allowance, at the prices of each round that has it; empty if it is."""
    limit = tournament.settings.points - allowance.fewer
    if not force.units:
        return "The list has no units."
    for round_ in allowances(tournament).get(allowance, ()):
        played = round_.house_rules.force(force)
        if played.points > limit:
            prices = f" under the house rules of round {round_.number}" * (played.points != force.points)
            over = played.points - limit
            return f"The list has {played.points:,} points{prices}, which is {over:,} over the limit of {limit:,}."
        for chassis in (unit.chassis for unit in played.units):
            if allowance.scale and chassis.scale > allowance.scale:
                return f"A {chassis.name} is Scale {chassis.scale}, and the limit is Scale {allowance.scale}."
    return ""


def list_for(tournament: Tournament, entrant: Entrant, allowance: Allowance) -> ArmyList | None:
    """The list handed in for this allowance, or else the largest of their others that is within it."""
    if allowance in entrant.lists:
        return entrant.lists[allowance]
    fitting = [each for each in entrant.lists.values() if not fault_of(tournament, allowance, force_in(each))]
    return max(fitting, key=lambda each: force_in(each).points, default=None)


def is_locked(tournament: Tournament, entrant: Entrant, allowance: Allowance) -> bool:
    """Once a player knows whom a list will face, they cannot change it."""
    paired = (
        allowance_of(round_, SIDES[pairing.players.index(entrant.id)])
        for round_, pairing in tournament.pairings_of(entrant.id)
        if pairing.table
    )
    in_use = {each: army for each in paired if (army := list_for(tournament, entrant, each))}
    return allowance in in_use or entrant.lists.get(allowance) in in_use.values()


def check(
    tournament: Tournament,
    entrant: Entrant,
    allowance: Allowance,
    army: ArmyList,
    *,
    by_organiser: bool,
    overrule: bool,
) -> None:
    """The organiser may change a locked list, and with `overrule` may take one that is over its limit."""
    force = force_in(army)
    if allowance not in allowances(tournament):
        raise ModeratiError("No round calls for that list any more.")
    if is_locked(tournament, entrant, allowance) and not by_organiser:
        raise NotYoursError("You have been paired with that list, so only the organiser can change it.")
    if (fault := fault_of(tournament, allowance, force)) and not (by_organiser and overrule and force.units):
        raise ModeratiError(fault)


def hand_in(
    tournament: Tournament,
    entrant: Entrant,
    allowance: Allowance,
    army: ArmyList,
    *,
    by_organiser: bool = False,
    overrule: bool = False,
) -> None:
    check(tournament, entrant, allowance, army, by_organiser=by_organiser, overrule=overrule)
    entrant.lists[allowance] = army
    if by_organiser:
        force = force_in(army)
        fault = fault_of(tournament, allowance, force)
        tournament.note(f"The organiser takes a list of {force.points:,} points for {entrant.name}. {fault}".strip())
