"""Reading the cards and the mission in play. One that is not listed here asks for nothing but a fight."""

from collections.abc import Callable

from moderati.abilities.stratagems.hand import held
from moderati.bots.estimates.attack import FixtureArmour
from moderati.bots.objectives import hazards, missions, primaries, secondaries
from moderati.bots.objectives.priorities import Priorities, Prize
from moderati.engine.effects import Hooks
from moderati.engine.state import State
from moderati.engine.table import Side

Reader = Callable[[Priorities], None]

_FOR_BOTH: dict[str, tuple[Reader, ...]] = {
    "plain-battle": (missions.attrition,),
    "acquisition": (primaries.acquisition,),
    "chokepoint": (primaries.chokepoint,),
    "conquest": (primaries.conquest,),
    "death-and-destruction": (primaries.death_and_destruction,),
    "seize-and-hold": (primaries.seize_and_hold,),
    "wrath-and-ruin": (primaries.wrath_and_ruin,),
    "shattered-world": (hazards.shattering,),
    "conflagration": (hazards.conflagration,),
    "radiation": (hazards.radiation,),
    "vortex": (hazards.vortex,),
    "stronghold": (missions.hold_the_zone,),
    "precipice": (missions.hold_the_zone, hazards.winds),
    "beast-nest": (missions.attrition, hazards.nests),
    "frozen-wasteland": (missions.attrition,),
    "blistering-sands": (missions.blistering_sands,),
    "tunnel-war": (missions.attrition,),
    "research-station": (missions.research_station, hazards.siphons),
    "hell-forge": (missions.hell_forge,),
    "forge-fane": (missions.forge_fane,),
    "clash-of-titans": (missions.clash_of_titans,),
    "convoy-assault": (missions.convoy_assault,),
}
_FOR_THE_HOLDER: dict[str, Reader] = {
    "cut-off-the-head": secondaries.cut_off_the_head,
    "expedient-strike": secondaries.expedient_strike,
    "honour-duel": secondaries.honour_duel,
    "make-them-suffer": secondaries.make_them_suffer,
    "martial-pride": secondaries.martial_pride,
    "plant-the-standard": secondaries.plant_the_standard,
    "preserve-the-past": secondaries.preserve_the_past,
    "pride-in-precision": secondaries.pride_in_precision,
    "secure-ground": secondaries.secure_ground,
    "seize-the-quadrants": secondaries.seize_the_quadrants,
    "virulent-messenger": secondaries.virulent_messenger,
}
_FOR_THE_OTHER: dict[str, Reader] = {
    "hold-the-line": secondaries.deny_hold_the_line,
    "plant-the-standard": secondaries.deny_plant_the_standard,
    "secure-ground": secondaries.deny_secure_ground,
    "seize-the-quadrants": secondaries.deny_seize_the_quadrants,
}
_ASSET = FixtureArmour(((12, 1 / 3), (16, 1 / 3)))
_ASSET_ROUND = 0.2  # VP that an enemy Asset is worth in each round to come


def priorities_of(state: State, hooks: Hooks, side: Side) -> Priorities:
    priorities = Priorities(state, side)
    for effect in hooks.effects:
        if effect.side is None:
            for read in _FOR_BOTH.get(effect.id, ()):
                read(priorities)
        elif reader := (_FOR_THE_HOLDER if effect.side == side else _FOR_THE_OTHER).get(effect.id):
            reader(priorities)
    _stratagems(priorities)
    return priorities


def _stratagems(priorities: Priorities) -> None:
    state, hand = priorities.state, held(priorities.state, priorities.side)
    if "break-through" in hand:
        secondaries.break_through(priorities)
    if vp := ("a-score-to-settle" in hand) + 0.5 * ("cripple-the-foe" in hand):
        for unit in priorities.alive(priorities.enemy):
            priorities.stakes[unit.id] += vp * priorities.vp
    for marker in state.table.markers.values():
        if marker.kind == "asset" and marker.owner == priorities.enemy:
            vp = _ASSET_ROUND * (state.rounds - state.round) + 2 * ("cripple-the-foe" in hand)
            priorities.prizes[marker.id] = Prize(vp * priorities.vp, _ASSET)
