"""At a real table a quality is a toggle or a chip on a sheet, and asks nothing of those who do not use it."""

import pytest

from moderati.engine.table import Terrain
from moderati.rules import activation
from moderati.ui.game_pages import game_page
from tests.support.companion import staged
from tests.support.following.hands import Hands, viewer_of
from tests.support.households import lance

GUN = "questoris/rapid-fire-battlecannon"
DIRECT, CRITICAL = 1, 3


class Table(Hands):
    def __init__(self, quality, **options):
        super().__init__(staged(lance(quality), ["questoris"], **options)("a-table"))

    def sheet(self, unit, **args):
        side = self.unit(unit).side
        self.press(side, "sheet", unit=unit, show=True, **args)
        return game_page(self.game, viewer_of(side), {})

    def finish(self, unit):
        self.press(self.unit(unit).side, "finish-sheet", unit=unit)
        return [ask.topic for ask in self.game.battle.asks]

    def unit(self, unit_id):
        return self.game.battle.current.units[unit_id]

    def is_ready(self, unit_id):
        return activation.may_activate(self.game.battle.current, self.unit(unit_id))


@pytest.mark.parametrize("quality", ["vengeance-above-all", "ancestral-pride", "warmasters-chosen", "noxious"])
def test_an_unused_quality_asks_nothing(quality):
    table = Table(quality)
    table.sheet("b1", target="g1")
    assert table.finish("b1") == []
    assert not table.is_ready("b1")


def test_a_second_activation_is_a_toggle():
    table = Table("vengeance-above-all")
    assert "Vengeance Above All" in table.sheet("b1", target="g1")
    table.sheet("b1", tick="vengeance-above-all")
    assert (table.finish("b1"), table.is_ready("b1")) == ([], True)
    table.sheet("b1", target="g1")
    table.finish("b1")
    assert len(table.unit("b1").standing) == 2


def test_giving_up_the_first_combat_is_a_toggle():
    table = Table("ancestral-pride")
    assert "Ancestral Pride" in table.sheet("b2", target="g1")
    table.sheet("b2", tick="ancestral-pride")
    assert (table.finish("b2"), table.is_ready("b3"), table.is_ready("b4")) == ([], False, True)


def test_a_skirmisher_fires_from_its_sheet_on_full_stride():
    table = Table("skirmisher", arrange=lambda state: setattr(state.units["b2"], "order", "full-stride"))
    assert "Battlecannon" in table.sheet("b2", target="g1")
    table.sheet("b2", gun=GUN, grade=DIRECT)
    assert (table.finish("b2"), table.unit("g1").structure_lost) == ([], 1)
    assert "moved" in table.unit("b2").this_round


def test_softening_a_hit_is_a_toggle_on_the_attackers_sheet():
    table = Table("survivor-of-betrayal")
    assert "Survivor of Betrayal" in table.sheet("g1", target="b1")
    table.sheet("g1", tick="survivor-of-betrayal")
    table.sheet("g1", gun=GUN, grade=CRITICAL)
    assert (table.finish("g1"), table.unit("b1").total_lost) == ([], 2)


def test_a_kush_veteran_counts_inches_in_deadly_terrain():
    def arrange(state):
        state.table.terrain = (Terrain(id="pit", name="Pit", kind="deadly", shape=()),)

    table = Table("kush-veteran", phase="movement", arrange=arrange)
    assert "Inches in Deadly terrain" in table.sheet("b2")
    table.sheet("b2", travel={"hazards": {"deadly": 2}})
    assert [(ask.topic, ask.count) for ask in table.game.battle.asks] == [("armour", 2)]
