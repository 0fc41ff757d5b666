"""Frozen Wasteland: chasms in the ice, and a cold that kills exposed crews."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from moderati.engine.proposals import Lay
from moderati.engine.situations import Hits
from moderati.engine.step import Step
from moderati.engine.table import Side, Table, Terrain, opponent
from moderati.engine.units import Titan
from moderati.rules import damage
from moderati.scenarios.missions.base import DEPLOY_BY_CHOICE, BattleOfAttrition, Pieces, layout_seed
from moderati.scenarios.terrain import chasms
from moderati.scenarios.terrain.checks import count_routes, form_fault
from moderati.scenarios.terrain.features import Scenery, with_pieces

VENTS_ON = 3
MOST_CHASMS = 30
MOST_SUGGESTED = 8


class FrozenWasteland(BattleOfAttrition):
    id = "frozen-wasteland"
    name = "Frozen Wasteland"
    group = "Death World"
    summary = (
        "The players split the ice with Deadly chasms. The cold helps reactors, and worsens every wound to the Head."
    )
    set_up = (
        "Set out sparse to moderate natural terrain.",
        "Roll off, and take turns to place a chasm of any shape, which is Deadly terrain. Once a player passes, the "
        "other may place one more.",
        "Chasms stay out of the zones, cover half the table at most, and leave two routes for a Warlord's base.",
        DEPLOY_BY_CHOICE,
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "damage-control": "Vent Plasma needs 3+.",
        "end": "Reactor Leaks add 1 less heat. A Titan with Critical Damage to the Head takes 1 more; if that destroys "
        "it, it is Silenced.",
    }
    rulings = (
        "The extra Critical Damage comes in every End phase for as long as the Head has any.",
        "Chasms go down before other terrain, and each is checked as it is placed. The two routes may not overlap.",
    )
    scenery = (Scenery("natural", 0.15),)

    @classmethod
    def suggest_groundwork(cls, table: Table, seed: int) -> Table:
        return with_pieces(table, chasms.generate_chasms(table, seed))

    def lay_groundwork(self, step: Step) -> None:
        first = step.dice.roll_off("first-chasm", "Roll off to place the first chasm")
        step.then(self.task(self.place_chasm, "Place a chasm", first))

    def place_chasm(self, step: Step, side: Side) -> None:
        part = self.place_chasm if self._offer_chasm(step, side) else self.place_last_chasm
        step.then(self.task(part, "Place a chasm", opponent(side)))

    def place_last_chasm(self, step: Step, side: Side) -> None:
        self._offer_chasm(step, side, " Your opponent has passed, so this is the last.")

    def _offer_chasm(self, step: Step, side: Side, note: str = "") -> bool:
        table = step.state.table
        if len(table.terrain) >= MOST_CHASMS:
            return False
        lay = Lay(
            topic="chasm",
            prompt=f"Place a chasm, or pass. {self.set_up[2]}{note}",
            side=side,
            layouts=_suggestions(table, layout_seed(step.state)),
            fault=lambda laid: "Place one chasm at a time." if len(laid) > 1 else chasms.chasm_fault(table, laid),
        )
        laid = step.tape.lay(lay)
        step.tell(f"{side.title()} places {laid[0].name if laid else 'no chasm'}.", kind="set-up")
        return bool(laid)

    def scenery_fault(self, table: Table, pieces: Pieces) -> str:
        if fault := form_fault(table, pieces):
            return fault
        if count_routes(table, pieces, most=chasms.ROUTES) < count_routes(table, most=chasms.ROUTES):
            return "Two separate routes, each wide enough for a Warlord's base, must join the deployment zones."
        return ""

    def repair_cost(self, action: str, tags: Sequence[str]) -> int | None:
        return VENTS_ON if action == "vent" else None

    def leak_modifier(self, titan: Titan) -> int:
        return -1

    def end_phase(self, step: Step) -> None:
        for titan in step.state.titans():
            if titan.fielded and titan.critical["head"]:
                step.tell(f"Biting Cold reaches the crew of {titan.name}.", titan, kind="weather")
                damage.critical_damage(step, titan, "head", Hits(source="Biting Cold", strength=0, fate="silenced"))
                step.settle()


def _suggestions(table: Table, seed: int) -> list[Pieces]:
    """First the next chasm of the layout on the mission's sheet, or once that is whole, a pass."""
    number = len(table.terrain) + 1
    if not table.on_screen:
        chasm = Terrain(id=f"chasm-{number}", name=f"Chasm {number}", kind="deadly", style="chasm", permanent=True)
        return [(chasm,), ()] if number <= 4 else [(), (chasm,)]
    bare = table.clone()
    bare.terrain = ()
    planned = [(piece,) for piece in chasms.generate_chasms(bare, seed)[number - 1 : number]]
    planned = [layout for layout in planned if not chasms.chasm_fault(table, layout)]
    others = chasms.chasm_options(table, f"{seed}/{number}", 3) if number <= MOST_SUGGESTED else []
    return [*planned, (), *[(piece,) for piece in others]]
