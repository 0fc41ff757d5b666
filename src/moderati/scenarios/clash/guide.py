"""What players are told of the scenario, for either kind of force."""

from dataclasses import dataclass

from moderati.engine.state import State
from moderati.rules.default_tables import default_tables
from moderati.scenarios.clash.armies import INFILTRATORS_KEEP_OFF
from moderati.scenarios.clash.chart import ONE_CHART_A_SIDE, filled
from moderati.scenarios.clash.reserves import need_to_arrive
from moderati.scenarios.clash.scenario import ClashOfTitans
from moderati.scenarios.clash.squads import is_event
from moderati.scenarios.house_rules.in_force import changes_in


@dataclass(frozen=True, slots=True)
class Guide:
    set_up: tuple[str, ...]
    rules: tuple[tuple[str, str], ...]  # each with its heading


def guide_to(state: State) -> Guide:
    needs = [need_to_arrive(state.tables, turn) for turn in (2, 3, 4)]
    ours = needs == [need_to_arrive(default_tables(), turn) for turn in (2, 3, 4)]
    rolls = "Each arrives on {}+ in turn 2, {}+ in turn 3 and {}+ after that".format(*needs)
    rules = {
        "Talk": "A side may talk for two minutes from the start of its Movement phase, and at no other time.",
        "Reserves": f"{rolls} ({'PROVISIONAL' if ours else 'house rules'}), anywhere along its own edge.",
        "Length": "After turn 6, play another on a 2+; after the next on a 3+, and so on: 6 to 11 turns in all.",
        "Victory": f"{' '.join(ClashOfTitans.scoring)} Exactly half still controls, and a tie holds nothing.",
    }
    if changes := changes_in(state):
        rules["House rules"] = " ".join(changes)
    if not is_event(state):
        return Guide(ClashOfTitans.set_up, (*rules.items(), ("With Titans", ClashOfTitans.rulings[-1])))
    slots = ", ".join(f"{slot.name} {slot.least}-{slot.most}" for slot in filled([]))
    whose = "side" if ONE_CHART_A_SIDE in state.memory else "detachment"
    set_up = (
        *ClashOfTitans.set_up[:3],
        "The commanders roll again, and the lower starts each rank: Titans and War Machines, Heavy Support, Troops, "
        "Elites, HQ, Fast Attack. In a go, each of a side's detachments places one choice in its own zone. Holding one "
        "in Reserve does not use the go.",
        f'Infiltrators go last, anywhere more than {INFILTRATORS_KEEP_OFF}" from the enemy. A flank takes only those '
        "of the detachment next to it.",
        ClashOfTitans.set_up[-1],
    )
    more = {
        "Deep Strike": "Put a marker anywhere, flanks included. It stays on a Hit, and otherwise scatters 2D6 inches. "
        "Off the table, the unit is lost.",
        "Falling back": "Straight toward the unit's own edge.",
        "Force chart": f"For each {whose}: {slots}. War Machines stand outside it.",
        "Not refereed": "Moving, shooting and assaults are played from your own Warhammer 40,000 rulebook.",
    }
    return Guide(set_up, tuple((rules | more).items()))
