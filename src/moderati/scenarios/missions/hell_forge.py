"""Hell Forge: bring down a corrupted manufactorum."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar

from moderati.engine.proposals import Lay
from moderati.engine.questions import Aura
from moderati.engine.situations import Attack, CommandCheck, Hits
from moderati.engine.state import State, Verdict
from moderati.engine.step import Step
from moderati.engine.table import Table, Terrain
from moderati.engine.units import Fixture, Unit
from moderati.errors import ModeratiError
from moderati.rules import armour, sequence, targets
from moderati.rules.prizes import WIN, Demolish, Prize
from moderati.scenarios.missions.base import (
    ATTACKER,
    DEFENDER,
    DEPLOY_DEFENDER_FIRST,
    Markers,
    Mission,
    Pieces,
    layout_seed,
    the_marker,
)
from moderati.scenarios.missions.maps import Plan
from moderati.scenarios.terrain import features
from moderati.scenarios.terrain.features import Scenery

STRUCTURE = 10
LOST = "hell-forge/structure-lost"
SIZE = 6
SHROUD = 6  # units this near the forge are hidden with it...
CLEAR_SIGHT = 12  # ...from attackers farther away than this
DREAD = 18
WEAKEST = 4

FORGE = Fixture(id="hell-forge", name="The Hell Forge", scale=10, rule="hell-forge", side=DEFENDER)
_PIECE = Terrain(id=FORGE.id, name=FORGE.name, kind="blocking", height=5.5, style="forge", permanent=True)


def structure_cost(armour_roll: int) -> int:
    """The Structure points that an Armour roll takes from the forge."""
    return (armour_roll >= 15) + (armour_roll >= 18)


def _share_lost(armour_roll: int) -> float:
    return structure_cost(armour_roll) / STRUCTURE


class HellForge(Mission):
    id = "hell-forge"
    name = "Hell Forge"
    reads = ()
    group = "Forge World"
    summary = (
        "The attacker must destroy a forge with 10 Structure points. An Armour roll of 15-17 takes one, and 18+ takes "
        f'two. Attacks from over {CLEAR_SIGHT}" on it, or on a unit within {SHROUD}" of it, are at -2 to hit and -1 '
        "Strength."
    )
    set_up = (
        "Set out moderate to dense industrial and urban terrain.",
        'The defender marks out the Hell Forge, 6" by 6", wholly in their zone. It is Blocking terrain.',
        DEPLOY_DEFENDER_FIRST,
    )
    scoring = (
        "If the Hell Forge is destroyed, the battle ends at once and the attacker wins. Otherwise the defender does.",
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "strategy": "The attacker's units within 18\" of the forge are at -1 on all Command checks.",
        "combat": 'Attacks from over 12" on the forge, or on a unit within 6" of it, are at -2 to hit and -1 Strength '
        "(to no less than 4).",
    }
    rulings = (
        "The forge has no shields and no arcs, and counts as Scale 10. Warp and Impale cannot harm it, nor can "
        "explosions.",
        'The 12" is measured from the attacker to its target, and the shroud covers units of both sides.',
        "A Strength of 4 or less is left as it is.",
    )
    gap = 500
    sets_the_odds = True
    deploys_first = DEFENDER
    ranges = (CLEAR_SIGHT,)
    scenery = (Scenery("industrial", 0.14), Scenery("urban", 0.13))
    position_markers: ClassVar[Mapping[str, tuple[str, ...]]] = {"hell-forge": ("destroyed",)}

    @classmethod
    def check_map(cls, plan: Plan, table: Table) -> None:
        if not _sites(table, 0):
            raise ModeratiError(f'expected room in blue\'s zone for the forge, which is {SIZE}" by {SIZE}".')

    @classmethod
    def suggest_groundwork(cls, table: Table, seed: int) -> Table:
        return features.with_pieces(table, _sites(table, seed)[0])

    def lay_groundwork(self, step: Step) -> None:
        table, prompt = step.state.table, self.set_up[1]
        sites = _sites(table, layout_seed(step.state)) if table.on_screen else [(_PIECE,)]
        step.tape.lay(
            Lay(topic="forge", prompt=prompt, side=DEFENDER, layouts=sites, fault=lambda laid: _fault(table, laid))
        )
        step.tell("Blue marks out the Hell Forge." if table.on_screen else prompt, kind="set-up")

    def restore(self, state: State, markers: Markers) -> None:
        state.memory[LOST] = STRUCTURE if the_marker(markers, "hell-forge").get("destroyed") else 0

    def fixtures(self, state: State) -> Iterable[Fixture]:
        return (FORGE,) if state.table.piece(FORGE.id) else ()

    def auras(self, state: State, occasion: str, unit: Unit | Fixture) -> Iterable[Aura]:
        if isinstance(unit, Fixture) or not state.table.piece(FORGE.id):
            return ()
        inches = SHROUD if occasion == "shot" else DREAD if (occasion, unit.side) == ("command", ATTACKER) else 0
        return (Aura(self.id, f'within {inches}" of the Hell Forge', (FORGE.id,), inches),) if inches else ()

    def _shrouded(self, attack: Attack) -> bool:
        return attack.shot.beyond(CLEAR_SIGHT) and (attack.target.id == FORGE.id or self.id in attack.shot.tags)

    def hit_modifier(self, attack: Attack) -> int:
        return -2 if self._shrouded(attack) else 0

    def strength_modifier(self, attack: Attack, strength: int) -> int:
        return -1 if strength > WEAKEST and self._shrouded(attack) else 0

    def command_modifier(self, check: CommandCheck) -> int:
        return -1 if self.id in check.tags else 0

    def fixture_hit(self, step: Step, fixture: Fixture, hits: Hits) -> None:
        labels = ("No damage", "1 Structure point", "2 Structure points")
        totals = armour.roll_armour(step, fixture, hits, lambda total: labels[structure_cost(total)])
        self.wear(step, sum(map(structure_cost, totals)), hits.source, hits.by)

    def wear(self, step: Step, points: int, source: str, by: str = "") -> None:
        """The forge loses Structure, to an attack or by a player's hand. Its last point ends the battle."""
        memory = step.state.memory
        lost = min(points, STRUCTURE - memory.get(LOST, 0))
        memory[LOST] = memory.get(LOST, 0) + lost
        text = f"{source}: the Hell Forge loses {lost} Structure ({STRUCTURE - memory[LOST]} left)."
        step.tell(text, FORGE, by, kind="damage", amount=lost)
        if memory[LOST] == STRUCTURE:
            self._fall(step)

    def _fall(self, step: Step) -> None:
        step.tape.lift(FORGE.id)
        targets.forget_sightings(step)
        step.tell("The Hell Forge is destroyed, and the battle ends.", FORGE, kind="objective")
        sequence.end_battle(step)

    def prizes(self, state: State) -> Iterator[Prize]:
        yield Demolish(ATTACKER, FORGE.id, WIN, _share_lost)

    def verdict(self, step: Step) -> Verdict:
        if step.state.memory.get(LOST, 0) >= STRUCTURE:
            return Verdict(ATTACKER, "Green wins: the Hell Forge is destroyed.")
        return Verdict(DEFENDER, "Blue wins: the Hell Forge still stands.")


def _sites(table: Table, seed: int) -> list[Pieces]:
    squares = features.squares_in(table.zones[DEFENDER], SIZE, table.zones[ATTACKER], seed)
    return [(features.reshaped(_PIECE, square),) for square in squares]


def _fault(table: Table, pieces: Pieces) -> str:
    if len(pieces) != 1 or not features.same_but_for_shape(pieces[0], _PIECE):
        return "Place the Hell Forge alone, and change nothing but where it stands."
    return features.square_fault(table, pieces[0], SIZE, table.zones[DEFENDER])
