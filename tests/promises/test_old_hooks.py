"""A card that was written against the first release's hooks still changes what it changed."""

from dataclasses import replace

import pytest

from moderati.engine.effects import Effect
from moderati.engine.questions import Aura
from moderati.scenarios.rulebook import RULEBOOK
from tests.support import army, staging
from tests.support.staging import duel


class OldCard(Effect):
    id, name, kind = "old-card", "Old Card", "battlefield"

    def auras(self, state, occasion, unit):
        return [Aura("near", "near b1", ("b1",), 99)] * (occasion != "shot")

    def hit_modifier(self, attack):
        return -1

    def rerolls_saves(self, titan, tags):
        return "near" in tags

    def armour_modifier(self, structure_lost):
        return structure_lost

    def command_modifier(self, check):
        return -2

    def command_passes_on(self, check):
        return 9 if check.order == "charge" else None

    def servitor_modifier(self, titan):
        return 2

    def repair_cost(self, action, tags):
        return 2 if action == "critical" and "near" in tags else None

    def extra_reactor_dice(self, tags):
        return len(tags)

    def worst_reactor_faces(self, faces):
        return [max(faces, key=["Blank", "1 heat", "Machine Spirit", "2 heat"].index)]


@pytest.fixture
def battle(monkeypatch):
    rulebook = replace(RULEBOOK, effects={**RULEBOOK.effects, OldCard.id: OldCard})
    for module in (staging, army):
        monkeypatch.setattr(module, "RULEBOOK", rulebook)
    return duel("reaver", "reaver", effects=[OldCard.id])


def test_it_changes_an_attack(battle):
    battle.g1.structure_lost["body"] = 1
    rolls = army.rolls(battle)
    assert (rolls.hit.bonus, rolls.save.reroll_failures, rolls.armour.modifiers[-1].amount) == (-1, True, 1)


def test_it_changes_command_checks_and_repairs(battle):
    assert [army.command_roll(battle, order=order).lowest for order in ("first-fire", "charge")] == [6, 9]
    assert army.repair_roll(battle).dice == 5
    assert [army.repair_number(battle, action) for action in ("critical:head", "vent")] == [2, 4]


def test_it_changes_a_push(battle):
    battle.load(reactor=[staging.BLANK, staging.TWO_HEAT]).move("b1", boost="locomotors")
    assert battle.b1.heat == 2
