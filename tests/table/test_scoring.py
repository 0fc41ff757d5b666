"""How many questions the scoring asks, at the most, once both sides have agreed to show their secrets."""

from moderati.engine.battle import Battle
from moderati.engine.codec import encode
from moderati.engine.questions import Question
from moderati.engine.state import InPlay, Task
from moderati.engine.step import World
from moderati.games.mode import mode_named
from moderati.rules import sequence
from moderati.scenarios.briefing import PRIMARIES, SECONDARIES, Briefing
from moderati.scenarios.start import default_forces, opening_state


def answered(battle, until):
    """Answer with the largest dice and the first options; the asks that were put."""
    asked = []
    while not until(battle.run().state):
        if not battle.asks:
            battle.begin(battle.state.agenda[0])
            continue
        asked.append(ask := battle.asks[0])
        if ask.kind == "roll":
            battle.answer(ask.id, [ask.sides if ask.side != "green" else 1] * ask.count)
        else:
            battle.answer(ask.id, encode(ask.usual() if isinstance(ask, Question) else ask.candidates()[0]))
    return asked


def questions(primary, blue=None, green=None):
    cards = {"map": "line-of-battle", "primary": primary, "planetary": "arctic-world", "battlefield": "mist"}
    state = opening_state(briefing := Briefing(**cards), default_forces(briefing), on_screen=False, free_play=True)
    state.effects += tuple(InPlay(card, side) for card, side in ((blue, "blue"), (green, "green")) if card)
    state.agenda = [Task("set-up")]
    battle = Battle(mode_named("table").rulebook, state, World(seed=0, real_dice=True))
    answered(battle, lambda state: state.round)
    battle.state.agenda = [sequence.SCORING]
    return sum(ask.topic != "reveal" for ask in answered(battle, lambda state: state.over))


def test_the_most_demanding_cards_together_ask_nine_questions():
    primary = max(PRIMARIES, key=questions)
    worst = sorted(SECONDARIES, key=lambda card: questions("death-and-destruction", card))[-2:]
    break_through = 2  # each side's may ask once
    assert questions(primary, *worst) + break_through == 9
