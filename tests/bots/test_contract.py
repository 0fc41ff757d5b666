"""What holds of every bot, over whole battles."""

import subprocess
import sys
from itertools import product

import pytest

from moderati.armoury.presets import preset
from moderati.bots.estimates import cache
from moderati.bots.registry import BOTS, make_bot
from moderati.engine.asks import Choose, Option
from moderati.engine.codec import decode, encode
from moderati.engine.state import State
from moderati.engine.table import SIDES
from moderati.errors import ModeratiError, UnknownIdError
from moderati.scenarios.draw import draw
from moderati.scenarios.missions.index import MISSIONS
from moderati.scenarios.start import new_battle
from tests.support.bot_staging import facing

OPTIONS = ["overloading-void-shields", "destroying-terrain", "stray-shots", "power-transfer"]
SMALL = {"blue": preset("legio-1000"), "green": preset("household-1000")}


def fight(briefing, blue, green, forces=None, seed=1):
    return new_battle(briefing, forces, seed=seed, bots={"blue": blue, "green": green}, recording=False).run()


class Amnesiac:
    """A new bot with empty caches for every ask. It checks that the view comes back as it went."""

    def __init__(self, name):
        self.name = name

    def choose(self, view, ask):
        cache.forget()
        before = view.state.clone()
        answer = make_bot(self.name, 1).choose(view, ask)
        assert view.state == before
        return answer


@pytest.mark.parametrize("name", ["standard", pytest.param("veteran", marks=pytest.mark.slow)])
def test_a_bot_that_forgets_everything_between_asks_plays_the_same_battle(name):
    briefing = draw(4, forces=SMALL, rounds=3, options=OPTIONS)
    straight = fight(briefing, make_bot(name, 1), make_bot(name, 1), SMALL)
    assert fight(briefing, Amnesiac(name), Amnesiac(name), SMALL).events() == straight.events()


def test_a_battle_reloaded_in_every_round_plays_on_the_same():
    briefing = draw(5, forces=SMALL, rounds=3)
    bots = dict.fromkeys(SMALL, make_bot("standard", 1))
    battle = new_battle(briefing, SMALL, seed=1, bots=bots, recording=False)
    while not battle.over:
        battle.run(until=lambda state, last=battle.state.round: state.round > last)
        battle.state = decode(encode(battle.state), State)
    assert battle.events() == fight(briefing, *bots.values(), SMALL).events()


class Surefooted:
    def __init__(self):
        self.moves = 0

    def choose(self, view, ask):
        answer = make_bot("standard").choose(view, ask)
        if ask.kind == "move":
            self.moves += 1
            assert not view.surveyor.preview(ask, answer).fallen
        return answer


@pytest.mark.parametrize("mission", MISSIONS)
def test_the_standard_bot_plays_each_mission_and_never_walks_into_deadly_ground(mission):
    briefing, bot = draw(2, mission=mission, planetary="shattered-world", options=OPTIONS, rounds=2), Surefooted()
    assert fight(briefing, bot, bot, SMALL).over
    assert bot.moves


@pytest.mark.slow
@pytest.mark.parametrize("rival", ["random", "advance"])
def test_the_standard_bot_wins_most_battles_against_the_weaker_ones(rival):
    forces, wins = dict.fromkeys(SIDES, preset("axiom")), 0
    for seed, side in product(range(3), SIDES):
        bots = [make_bot("standard" if each == side else rival) for each in SIDES]
        wins += fight(draw(seed, forces=forces), *bots, forces, seed).state.verdict.winner == side
    assert wins >= 4


@pytest.mark.parametrize("name", BOTS)
def test_every_bot_answers_at_a_real_table(name):
    battle = new_battle(draw(3, forces=SMALL, rounds=2), SMALL, seed=1, on_screen=False)
    battle.world.bots.update(dict.fromkeys(SMALL, make_bot(name)))
    while asks := battle.run().asks:
        battle.answer(asks[0].id, encode(asks[0].usual()))
    assert battle.over


@pytest.mark.parametrize(("decline", "expected"), [("no", "no"), ("", "yes")])
def test_an_unknown_topic_is_declined_or_else_answered_first(decline, expected):
    stage = facing("reaver", "reaver")
    ask = Choose(topic="new", prompt="", side="blue", options=[Option("yes", ""), Option("no", "")], decline=decline)
    assert make_bot("standard").choose(stage.battle().view("blue"), ask) == expected


def test_the_standard_bot_needs_no_numpy():
    code = "import sys; from moderati.bots.registry import make_bot; make_bot('standard'); exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_an_unknown_bot_is_refused_with_the_nearest_name():
    with pytest.raises(UnknownIdError, match="Did you mean 'standard'"):
        make_bot("standrd")


GUESTS = """
class Vandal:
    def choose(self, view, ask):
        view.state.units["g1"].heat = 4
        for option in getattr(ask, "options", ()):
            if ask.topic == "target" and option.value:
                option.value.heat = 4
        return ask.candidates()[0]

class Fumbler:
    def __init__(self, seed):
        self.seed = seed

    def choose(self, view, ask):
        return self.seed
"""


@pytest.fixture
def guests(tmp_path, monkeypatch):
    (tmp_path / "guest_bots.py").write_text(GUESTS, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield
    sys.modules.pop("guest_bots", None)


@pytest.mark.usefixtures("guests")
def test_a_guest_plays_on_copies():
    stage = facing("reaver", "reaver", bot="guest_bots:Vandal")
    assert stage.activate("b1").of_kind("attack")
    assert stage.g1.heat == 0


@pytest.mark.usefixtures("guests")
def test_a_guest_is_given_its_seed_and_blamed_for_an_illegal_answer():
    stage = facing("reaver", "reaver", bot="guest_bots:Fumbler")
    assert stage.world.bots["blue"].bot.seed == 1
    with pytest.raises(ModeratiError, match="guest_bots:Fumbler gave an illegal answer"):
        stage.activate("b1")


@pytest.mark.usefixtures("guests")
@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("guest_bots:Vandel", "Did you mean 'Vandal'"),
        ("no_such_module:Bot", "cannot be imported"),
        ("my bots.py:Bot", "module:Class"),
    ],
)
def test_a_guest_that_cannot_be_loaded_is_explained(name, message):
    with pytest.raises(ModeratiError, match=message):
        make_bot(name)
