"""Stratagems that bring infantry, which is too small to be a unit."""

from moderati.abilities.base import WHOLE
from moderati.abilities.stratagems.assets import fire_from
from moderati.abilities.stratagems.base import LOYALIST, ByHand, EveryRound
from moderati.armoury.profiles import Weapon
from moderati.engine.proposals import Place
from moderati.engine.situations import Hits
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Marker, Side, Terrain, opponent
from moderati.engine.units import Fixture
from moderati.rules import hits


class SecutariiBattalion(EveryRound):
    id, name, needs = "secutarii-battalion", "Secutarii Battalion", LOYALIST
    summary = 'Every Strategy phase: enemies of Scale 3 or less within 2" of one of your Titans take D6 S3 hits.'

    def use(self, step: Step, side: Side) -> None:
        state = step.state
        for enemy in [each for each in state.fielded(opponent(side)) if each.scale <= 3]:
            if step.tape.within(2, enemy.id, state.titans(side)):
                hits.roll_hits(step, enemy, "D6", Hits(source=self.name, strength=3))


class TitanHunterInfantry(EveryRound):
    id, name = "titan-hunter-infantry", "Titan Hunter Infantry"
    summary = (
        "Every Strategy phase: hide two markers in terrain. In Combat each may fire once, in place of activating a "
        'unit: 4 dice at S5 on 5+, to 12", with +1 within 6".'
    )
    rulings = (
        "A side places both of its markers together. The piece that a marker is in hides nothing from it.",
        "At a table their attacks are entered as the Combat phase opens, or once it is over.",
    )
    weapon = Weapon(
        id=id, name="Titan Hunter guns", arc="360", dice=4, strength=5, short_range=6, long_range=12, short_accuracy=1
    )

    def _markers(self, state: State, side: Side | None = None) -> list[Marker]:
        return [marker for marker in state.table.markers_of(self.id) if side in (None, marker.owner)]

    def _cover(self, state: State) -> list[Terrain]:
        return [piece for piece in state.table.terrain if piece.kind not in ("clear", "deadly")]

    def suits(self, state: State, side: Side) -> bool:
        return bool(self._cover(state)) or not state.table.on_screen

    def use(self, step: Step, side: Side) -> None:
        state = step.state
        terrain = step.tape.area_of("a piece of terrain", self._cover(state))
        for _ in range(2):
            number = state.memory[f"{self.id}/markers"] = state.memory.get(f"{self.id}/markers", 0) + 1
            name = f"{side.title()} Titan Hunters {number}"
            marker = Marker(id=f"{self.id}-{number}", kind=self.id, name=name, owner=side, footing="flat")
            prompt = f"Place {name} wholly inside a piece of terrain."
            place = Place(
                topic="marker", prompt=prompt, side=side, thing=marker.id, inside=(terrain,), wholly=True, anywhere=True
            )
            if step.tape.place_marker(marker, place):
                self._clash(step, marker, self._markers(state, opponent(side)))

    def _clash(self, step: Step, marker: Marker, enemies: list[Marker]) -> None:
        """Opposing markers in one piece remove each other."""
        for piece in step.tape.within(0, marker.id, self._cover(step.state)) if enemies else ():
            for enemy in step.tape.within(0, piece.id, enemies)[:1]:
                step.tell(f"{marker.name} and {enemy.name} wipe each other out.", kind="stratagem")
                step.tape.lift(marker.id)
                step.tape.lift(enemy.id)
                return

    def _fire(self, step: Step, side: Side, marker: Marker) -> bool:
        post = Fixture(id=marker.id, name=marker.name, scale=0, rule=self.id, side=side)
        if fired := fire_from(step, post, side, self.weapon, 5):
            step.tape.lift(marker.id)
        return fired

    def takes_turn(self, step: Step, side: Side) -> bool:
        markers = self._markers(step.state, side) if step.state.phase == "combat" else []
        return any(self._fire(step, side, marker) for marker in markers)

    def phase_opens(self, step: Step) -> None:
        state = step.state
        for marker in self._markers(state) if state.phase in ("combat", "end") and state.free_play else ():
            if marker.owner and step.players.confirm(marker.owner, self.id, f"Do {marker.name} fire?"):
                self._fire(step, marker.owner, marker)

    def end_phase(self, step: Step) -> None:
        for marker in self._markers(step.state):
            step.tape.lift(marker.id)


class TitanGuardInfantry(ByHand):
    id, name = "titan-guard-infantry", "Titan Guard Infantry"
    summary = (
        'As a Warbreaker activates in Combat, six infantry stands get out within 3" and attack. They are then a unit '
        'of Speed 4", each with 1 die at S4 on 4+, to 10".'
    )
    timing, phases, unenforced = "mid-phase", ("combat",), WHOLE

    def suits(self, state: State, side: Side) -> bool:
        return any("warbreaker" in unit.chassis.id for unit in state.units_of(side))


CARDS = (TitanHunterInfantry, SecutariiBattalion, TitanGuardInfantry)
