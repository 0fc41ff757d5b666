"""Changing one of blue's secrets changes nothing that green can see, until it is revealed."""

from dataclasses import replace

import pytest

from moderati.armoury.presets import preset
from moderati.bots.random_bot import RandomBot
from moderati.scenarios.draw import draw
from moderati.scenarios.start import new_battle

GREEN_HAND = ("hold-the-line", "seize-the-quadrants")


class Witness:
    """Plays both sides at random, but for blue's secret answers, and notes all that reaches green."""

    def __init__(self, secrets):
        self.secrets, self.bot, self.seen = secrets, RandomBot(3), []

    def choose(self, view, ask):
        if ask.side == "green":
            self.seen.append(("asked", ask.id, ask.prompt, list(ask.candidates()), view.state.clone()))
        else:
            self.seen.append(("waiting", ask.id, ask.topic, "" if ask.secret else ask.prompt))
        if ask.side == "blue" and ask.topic in self.secrets:
            wanted = self.secrets[ask.topic]
            return wanted(ask) if callable(wanted) else wanted
        return self.bot.choose(view, ask)

    def after_step(self, battle):
        entry = battle.log[-1]
        told = [event for event in entry.events if event.shown_to("green")]
        self.seen.append(("told", entry.task, told, battle.view("green").state.clone()))


def witnessed(hand, *, blue="axiom", green="venator", revealed=lambda state: state.phase == "scoring", **secrets):
    """What green has seen by the time that the secret is revealed, and the battle played to its end."""
    briefing = replace(draw(4, rounds=2, primary="conquest"), hands=(hand, GREEN_HAND))
    answers = {"secondary": hand[0], "stratagems": (), "stratagem": "pass"}
    witness = Witness(answers | {topic.replace("_", "-"): answer for topic, answer in secrets.items()})
    forces = {"blue": preset(blue), "green": preset(green)}
    battle = new_battle(briefing, forces, seed=8, bots={"blue": witness, "green": witness}, recording=False)
    battle.after_step = witness.after_step
    battle.run(until=revealed)
    seen = list(witness.seen)
    assert battle.run().over
    return seen, battle


def reasons(battle, column):
    return [award.reason for award in battle.state.awards if (award.side, award.column) == ("blue", column)]


@pytest.mark.parametrize("other", ["honour-duel", "martial-pride", "virulent-messenger"])
def test_the_card_not_kept_is_never_seen_nor_is_its_redraw(other):
    """Against a Household, the first must be redrawn. The second may be, by a force with no Melee weapon."""
    options = {"blue": "venator", "green": "household", "redraw": lambda ask: ask.candidates()[0]}
    options["revealed"] = lambda state: state.over
    plain, _ = witnessed(("secure-ground", "plant-the-standard"), **options)
    swapped, battle = witnessed(("secure-ground", other), **options)
    assert swapped == plain
    assert any(other in event.rules for event in battle.events()) == (other != "virulent-messenger")


@pytest.mark.parametrize(
    ("card", "topic"),
    [
        ("cut-off-the-head", "secret-targets"),
        ("expedient-strike", "secret-targets"),
        ("honour-duel", "secret-own"),
        ("honour-duel", "secret-targets"),
        ("make-them-suffer", "secret-targets"),
        ("plant-the-standard", "secret-own"),
        ("preserve-the-past", "secret-own"),
        ("virulent-messenger", "secret-own"),
    ],
)
def test_a_secret_choice_shows_only_in_the_score(card, topic):
    def play(place):
        choice = {topic: lambda ask: ask.candidates()[place]}
        return witnessed((card, "secure-ground"), blue="legio-2250", green="legio-2250", **choice)

    (first, one_battle), (last, other_battle) = play(0), play(-1)
    assert one_battle.state.secrets["blue"] != other_battle.state.secrets["blue"]
    assert first == last
    assert reasons(one_battle, "secondary") != reasons(other_battle, "secondary")


def test_a_stratagem_shows_only_when_it_is_played():
    hand = ("secure-ground", "martial-pride")
    scorer, scored = witnessed(hand, stratagems=("a-score-to-settle",))
    assert reasons(scored, "stratagems")
    for bought in [(), ("break-through",), ("artillery-bombardment",)]:
        assert witnessed(hand, stratagems=bought)[0] == scorer


def test_the_witness_does_notice_what_is_public():
    assert witnessed(("secure-ground", "martial-pride"))[0] != witnessed(("martial-pride", "secure-ground"))[0]
