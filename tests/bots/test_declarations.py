"""The bots read what objectives and hazards declare, and do not know them by name."""

import ast
from math import dist
from pathlib import Path

import pytest

from moderati import bots
from moderati.bots.board import Board
from moderati.bots.registry import make_bot
from moderati.bots.veteran.lookahead import LookaheadBoard
from moderati.engine.view import View
from moderati.scenarios.briefing import PRINTED_DECKS
from moderati.scenarios.cards.primaries import Chokepoint
from moderati.scenarios.draw import draw
from moderati.scenarios.missions.index import MISSIONS
from moderati.scenarios.rulebook import RULEBOOK
from moderati.scenarios.start import new_battle
from tests.support.bot_staging import alone, march, token
from tests.support.staging import Stage, terrain

ANY = None
ODDITIES = {
    "card_values.py": (ANY, "tuned figures for choosing among cards; one that is missing gets a default"),
    "stratagem_values.py": (ANY, "tuned figures for buying Stratagems, and the situation that each waits for"),
    "standard.py": (ANY, "the topics of asks, some of which are spelt like the rule that puts them"),
    "veteran/bot.py": ({"stratagems", "outflank"}, "topics of asks too"),
    "veteran/rollouts.py": ({"swift-killer"}, "the topic of an ask that comes with a shot"),
    "decisions/stratagems.py": (
        {"orbital-lance-strike", "noble-sacrifice", "a-score-to-settle", "break-through", "hold-the-centre"},
        "some Stratagems are worth more under certain objectives",
    ),
    "decisions/placing.py": ({"beast-nest"}, "it passes once the mission has the nests that it recommends"),
    "decisions/gunnery.py": ({"destroying-terrain"}, "the option makes targets of terrain, each with its Armour"),
    "veteran/cards.py": ({"plant-the-standard"}, "a bearer that shuts down on purpose drops the standard for VP"),
    "veteran/outflanking.py": ({"outflank"}, "buying it, and naming its edge, take a search of their own"),
    "veteran/score_plan/unit_plan.py": ({"outflank"}, "a flanker starts from a table edge, in a later round"),
}
TRAITS = {"vortex"}  # a weapon's trait, as well as the rift that it leaves
ID_OF = {name: kind.id for kind in RULEBOOK.effects.values() for name in (kind.id, kind.__name__)}
ID_OF |= {mission.replace("-", "_"): mission for mission in MISSIONS}


def named_in(path):
    """The effects that a module names: by id, by a key of theirs, or by importing their class or their module."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    texts = [
        node.value.partition("/")[0] for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    ids = {text for text in texts if text in RULEBOOK.effects}
    imported = [
        node.name for node in nodes if isinstance(node, ast.alias) and node.name not in ("Scenario", "stratagems")
    ]
    return (ids | {ID_OF[name] for name in imported if name in ID_OF}) - TRAITS


def test_the_bots_name_no_card_but_for_the_listed_oddities():
    root = Path(bots.__file__).parent
    named = {path.relative_to(root).as_posix(): ids for path in root.rglob("*.py") if (ids := named_in(path))}
    assert named == {file: ids or named.get(file) for file, (ids, _reason) in ODDITIES.items()}


class Crossroads(Chokepoint):
    id = "crossroads"


@pytest.mark.parametrize("bot", ["standard", "veteran"])
def test_chokepoint_under_a_new_id_is_played_for(bot, monkeypatch):
    monkeypatch.setitem(RULEBOOK.effects, Crossroads.id, Crossroads)
    stage = token(alone("warhound", 6, 6, bot=bot, effects=[Crossroads.id]), 14, 28)
    assert LookaheadBoard(stage.battle().view("blue"), "blue", 0).score_plan.stake("b1") > 5
    assert dist(march(stage, 5)[-1][:2], (14, 28)) < 9


def wants(state, rulebook=RULEBOOK):
    """All that the two sides play for, as values that can be compared."""
    found = []
    for side in state.armies:
        own = Board(View(rulebook, state, side), side, 0).priorities()
        found.append((own.goals, own.kills, dict(own.stakes), dict(own.wards), dict(own.fixtures)))
    return found


@pytest.mark.parametrize("card", [*PRINTED_DECKS["primary"], *MISSIONS])
def test_every_primary_and_mission_gives_the_bots_something_to_play_for(card):
    briefing = draw(3, **{"mission" if card in MISSIONS else "primary": card})
    players = dict.fromkeys(("blue", "green"), make_bot("advance"))
    state = new_battle(briefing, bots=players, recording=False).run(until=lambda state: state.round == 1).state
    without = state.clone()
    without.effects = tuple(each for each in state.effects if each.id != card)
    assert wants(state) != wants(without)


def priorities(stage, side="blue"):
    return Board(stage.battle().view("blue"), "blue", 0).priorities(side)


def test_a_target_to_be_crippled_is_hunted_and_then_spared():
    stage = Stage(["reaver"], ["warhound", "warhound", "warhound"], effects=[("make-them-suffer", "blue")])
    stage.state.secrets["blue"]["make-them-suffer/targets"] = ("g2", "g3")
    stage.g3.structure_lost["head"] = 4
    own = priorities(stage)
    assert (own.stakes["g3"] < own.stakes["g1"] < own.stakes["g2"], own.spared) == (True, {"g3"})


def test_the_enemys_secret_targets_are_guessed_and_not_read():
    stage = Stage(["warlord", "warhound", "warhound"], ["reaver"], effects=[("expedient-strike", "green")])
    stage.state.secrets["green"]["expedient-strike/targets"] = ("b1", "b2")
    assert set(priorities(stage, "green").stakes) == {"b2", "b3"}


def test_a_scoring_stratagem_in_the_hand_is_played_for():
    stage = Stage(["reaver"], ["warhound"], effects=["chokepoint"])
    stage.state.secrets["blue"]["stratagems"] = ("a-score-to-settle", "break-through")
    own = priorities(stage)
    assert own.stakes["g1"] == own.vp
    assert [(goal.place, goal.reach) for goal in own.goals] == [(stage.state.table.edges["green"], 9)]


@pytest.mark.parametrize(
    ("effect", "kind"),
    [
        ("conflagration", "conflagration"),
        ("radiation", "rad"),
        ("vortex", "vortex"),
        ("beast-nest", "nest"),
        ("research-station", "facility"),
        ("shattered-world", ""),
    ],
)
def test_a_hazard_is_a_risk_only_where_it_says(effect, kind):
    stage = token(Stage(["reaver"], ["reaver"], effects=[effect]), 5, 5, "marker", kind)
    (risk,) = priorities(stage).risks
    assert risk(stage.b1, 6, 6, 2) > risk(stage.b1, 24, 24, 2) == 0


def test_the_wind_is_a_risk_only_near_the_drop():
    chasm = terrain("deadly", 0, 0, 48, 12, style="chasm")
    stage = Stage(["warhound"], ["reaver"], effects=["precipice"], pieces=[chasm])
    (risk,) = priorities(stage).risks
    assert risk(stage.b1, 24, 15, 2) > risk(stage.b1, 24, 30, 2) == 0
