"""Following a battle with terminals only: each marker is moved as it moves on the cardboard."""

from moderati.engine.units import Banner
from moderati.games.table import checklists
from moderati.games.table.unit_edits import SHAKEN_CHECK
from moderati.rules import reactor
from tests.support.following.follower import BATTERY, Follower
from tests.support.following.trace import differences, terminals, tracks


class TerminalsFollower(Follower):
    def own_answer(self, ask):
        unit = self.now.after.units.get(ask.unit)
        if ask.topic in ("killer", "kill-manner"):
            loss = unit.losses.get(getattr(unit, "leader", "")) if not unit.destroyed else unit.loss
            manners = {option.value: option.id for option in ask.options}
            return loss.by or "nobody" if ask.topic == "killer" else manners[loss.melee, loss.targeted]
        if ask.topic == "command" and self.game.battle.open[0].task.detail == checklists.OPENING:
            return [1 + (not unit.shaken) * (ask.sides - 1)]
        return super().own_answer(ask)

    def is_ticked(self, tick, ticks, pool):
        """A battery's attack is rolled on the table, like any other."""
        return tick.ask.topic != BATTERY and super().is_ticked(tick, ticks, pool)

    def other_step(self, played):
        if any(each.ask.topic == BATTERY for each in played.asked):
            self._move_pegs(played)

    def order(self, played):
        self._move_pegs(played)

    def activation(self, played):
        before = played.before
        acted = [
            u
            for u in before.titans()
            if before.phase in played.after.units[u.id].this_round.keys() - u.this_round.keys()
        ]
        cools = [u for u in acted if u.reactor_colour in reactor.OVERLOAD_DIE or (u.order == "shutdown" and u.heat)]
        if before.phase == "damage-control" and cools:
            for unit in cools:
                self.pools[unit.id] = [each for each in played.asked if each.active == unit.id]
                self.hands.sheet(unit.side, unit.id)
                self.answer_questions()
        else:
            self._move_pegs(played)
        for move in differences(terminals(self.state), terminals(played.after)):
            self._move(*move)
        self._move_markers(played)

    def _move_pegs(self, played):
        for _, moved in played.moves:
            for move in moved:
                self._move(*move)
        if any(task.name == SHAKEN_CHECK for task in self.state.agenda):
            self.hands.checklist(checklists.OPENING, [])
            self.answer_questions()

    def _move(self, unit_id, key, value):
        unit, wanted = self.state.units[unit_id], self.now.after.units[unit_id]
        now = tracks(unit)[key]
        if now == value or unit.destroyed or (key == "order" and not value and wanted.destroyed):
            return
        if key.startswith("critical"):
            for _ in range(abs(value - now)):
                self.hands.edit(unit, add={key: 1 if value > now else -1})
        elif key == "knights_lost":
            for model in [each for each in wanted.losses if each not in unit.losses][: value - now]:
                if len(self.state.units[unit_id].standing) == 1 and wanted.structure_lost != unit.structure_lost:
                    self.hands.edit(unit, set={"structure_lost": wanted.structure_lost})
                self.hands.edit(unit, set={f"lost.{unit.models.index(model) + 1}": True})
                self.answer_questions()
        elif not (key == "shaken" and any(task.name == SHAKEN_CHECK for task in self.state.agenda)):
            self.hands.edit(unit, set={key: value})
        if not isinstance(unit, Banner) or key == "status":
            self.answer_questions()

    def _move_markers(self, played):
        for marker in list(self.state.table.markers.values()):
            after = played.after.table.markers.get(marker.id)
            if after is None and marker.id in played.before.table.markers:
                self.hands.edit(None, set={f"markers.{marker.id}.removed": True})
            elif after and after.carried_by != marker.carried_by:
                self.hands.edit(None, set={f"markers.{marker.id}.carried_by": after.carried_by})
