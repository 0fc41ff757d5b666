"""What the narrative missions share: a map, a gap in Battle Rating, terrain of a stated kind, and no Victory points."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from moderati.engine.proposals import Lay
from moderati.engine.state import State, Task, Verdict
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Area, Side, Table, Terrain, opponent
from moderati.errors import ModeratiError
from moderati.rules import objectives
from moderati.rules.hazards import Hazardous
from moderati.rules.log_text import counted
from moderati.rules.prizes import Attrition, Objective, Prize
from moderati.rules.scenario import Scenario, scenario_of
from moderati.scenarios.cards.base import Planet, planet_of
from moderati.scenarios.initial_state import plain_table
from moderati.scenarios.missions.maps import Plan, mission_plans
from moderati.scenarios.terrain.checks import layout_fault
from moderati.scenarios.terrain.features import Scenery, reshaped, scatter_scenery, with_pieces

if TYPE_CHECKING:
    from moderati.scenarios.house_rules import HouseRules

Pieces = tuple[Terrain, ...]
Markers = Sequence[Mapping[str, Any]]

DEFENDER: Side = "blue"
ATTACKER: Side = "green"
LAYOUT_SEED = "battle/layout"

DEPLOY_BY_CHOICE = "Roll off. The winner picks a zone, and deploys first; then take turns, a unit at a time."
DEPLOY_IN_TURN = "Roll off, and take turns to deploy one unit, the winner first."
DEPLOY_DEFENDER_FIRST = "The defender deploys their whole force, and then the attacker does."
HALVES = "A Structurally Compromised Titan, or a Banner that has lost over half its Knights, counts half, rounded down."


class Mission(Scenario, Objective, Hazardous):
    """It is won or lost by its `verdict`. Its prizes share out the `WIN`, so that the bots can weigh them."""

    kind = "mission"
    turn = 50
    won_on_vp = False
    choice_of_zone = False

    group: ClassVar[str]  # Death World or Forge World
    set_up: ClassVar[tuple[str, ...]]
    scoring: ClassVar[tuple[str, ...]]
    about_our_map: ClassVar[tuple[str, ...]] = ()  # its sentences that are untrue of a map from house rules
    rounds: ClassVar[int] = 5
    has_roles: ClassVar[bool] = True  # blue defends, and green attacks
    gap: ClassVar[int] = 0  # green's Battle Rating less blue's
    scenery: ClassVar[tuple[Scenery, ...]]
    position_markers: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # each kind that a position file has, with its keys

    @classmethod
    def role(cls, side: Side) -> str:
        return ("defender" if side == DEFENDER else "attacker") if cls.has_roles else ""

    @classmethod
    def ratings(cls, rating: int) -> dict[Side, int]:
        """Each side's points, when the smaller force has `rating`."""
        return {"blue": rating + max(-cls.gap, 0), "green": rating + max(cls.gap, 0)}

    # The table

    @classmethod
    def table(cls, house_rules: "HouseRules | None" = None, *, on_screen: bool = True) -> Table:
        """The zones, the edges and whatever else the map fixes."""
        plan = mission_plans()[cls.id] | (house_rules.maps.get(cls.id, {}) if house_rules else {})
        table = plain_table(on_screen=on_screen)
        for side in SIDES:
            table.zones[side] = Area(cls.zone_name(side), plan[side])
            table.edges[side] = Area(table.edges[side].name, plan.get(f"{side}_edge", table.edges[side].shapes))
        table.terrain = tuple(piece if on_screen else reshaped(piece, ()) for piece in cls.features(plan))
        return table

    @classmethod
    def suggested_table(
        cls, seed: int, house_rules: "HouseRules | None" = None, planet: type[Planet] | None = None
    ) -> Table:
        """The table as it is if the players take the first suggestion for all its terrain."""
        table = cls.suggest_groundwork(cls.table(house_rules), seed)
        return with_pieces(table, cls.suggest_scenery(table, seed, planet))

    @classmethod
    def suggest_scenery(cls, table: Table, seed: int, planet: type[Planet] | None = None) -> Pieces:
        """A planet card with a rule for terrain replaces the mission's kind, on the same ground."""
        if planet is None or planet.terrain == Planet.terrain:
            return scatter_scenery(table, seed, cls.scenery)
        confined = all(each.in_blue_zone for each in cls.scenery)
        return scatter_scenery(table, seed, [Scenery(planet.terrain_style, planet.terrain_density, confined or None)])

    @classmethod
    def check_map(cls, plan: Plan, table: Table) -> None:
        """Raise ModeratiError if the mission cannot be played on a map that the players have drawn."""

    @classmethod
    def zone_name(cls, side: Side) -> str:
        return f"{side}'s zone"

    @classmethod
    def features(cls, plan: Plan) -> Pieces:
        return ()

    @classmethod
    def suggest_groundwork(cls, table: Table, seed: int) -> Table:
        """The table with what `lay_groundwork` offers first."""
        return table

    def lay_groundwork(self, step: Step) -> None:
        """The terrain of the mission's own rules, which goes down before the scenery."""

    def scenery_fault(self, table: Table, pieces: Pieces) -> str:
        return layout_fault(table, pieces)

    def lay_terrain(self, step: Step) -> None:
        step.then(self.task(self.lay_scenery, "Set out the terrain"))
        self.lay_groundwork(step)

    def lay_scenery(self, step: Step, side: Side) -> None:
        table, seed, planet = step.state.table, layout_seed(step.state), planet_of(step.hooks)
        drawn = table if table.on_screen else self.suggest_groundwork(self.table(), seed)
        rules = [planet.id] if planet.terrain != Planet.terrain else []
        prompt = f"Set out the terrain of a {planet.name}: {planet.terrain}." if rules else self.set_up[0]
        layouts = [self.suggest_scenery(drawn, seed, planet)]
        lay = Lay(topic="terrain", prompt=prompt, side=side, layouts=layouts, fault=partial(self.scenery_fault, table))
        laid = f"The terrain is laid, in {counted(len(step.tape.lay(lay)), 'piece')}."
        step.tell(laid if table.on_screen else prompt, kind="set-up", rules=rules)

    def task(self, part: Callable[[Step, Side], None], label: str, side: Side = DEFENDER) -> Task:
        """A step of its own for one of this mission's methods."""
        return Task("mission", label, side, effect=self.id, detail=part.__name__)

    # The result

    def restore(self, state: State, markers: Markers) -> None:
        """Put the markers of a position file on the table."""

    def higher_wins(self, totals: Mapping[Side, int], what: str) -> Verdict:
        blue, green = totals["blue"], totals["green"]
        if blue == green:
            return Verdict(None, f"A draw, at {blue:,} each in {what}.")
        winner: Side = "blue" if blue > green else "green"
        return Verdict(winner, f"{winner.title()} wins by {max(blue, green):,} to {min(blue, green):,} in {what}.")


class BattleOfAttrition(Mission):
    """Equal forces, a choice of zones, and a win for whoever destroys more."""

    has_roles = False
    choice_of_zone = True
    scoring = ("Add up the points of the enemy units destroyed. The higher total wins; level is a draw.", HALVES)

    def prizes(self, state: State) -> Iterator[Prize]:
        return (Attrition(side, {}) for side in SIDES)

    def verdict(self, step: Step) -> Verdict:
        for side in SIDES:
            tell_losses(step, side)
        destroyed = {side: objectives.points_lost(step.state, opponent(side)) for side in SIDES}
        return self.higher_wins(destroyed, "points destroyed")


def mission_step(step: Step, task: Task) -> None:
    for mission in step.crediting([scenario_of(step.hooks)]):
        getattr(mission, task.detail)(step, task.side)


def layout_seed(state: State) -> int:
    return state.memory.get(LAYOUT_SEED, 0)


def tell_losses(step: Step, side: Side) -> None:
    for unit in step.state.units_of(side):
        if unit.destroyed:
            step.tell(f"{unit.name} is destroyed: {unit.entry.points:,} points.", unit, kind="score")
        elif unit.compromised:
            step.tell(
                f"{unit.name} is crippled, and counts half: {unit.entry.points // 2:,} points.", unit, kind="score"
            )


def share(part: int, whole: int) -> str:
    """Rounded down, so that a share just short of a threshold never reads as reaching it."""
    return f"{1000 * part // whole / 10 if whole else 100:g}% ({part:,} of {whole:,} points)"


def the_marker(markers: Markers, kind: str) -> Mapping[str, Any]:
    found = [marker for marker in markers if marker["kind"] == kind]
    if len(found) != 1:
        raise ModeratiError(f"this mission needs one marker of the kind {kind!r}, and there are {len(found)}.")
    return found[0]
