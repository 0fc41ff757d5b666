"""The guided first battle: two Titans a side, and a short lesson for each thing that is asked."""

from typing import Any, NamedTuple

from moderati.abilities.stratagems.moments import Hand
from moderati.armoury.force import Force
from moderati.armoury.muster import titan
from moderati.engine.asks import Ask
from moderati.games.game import Game
from moderati.games.mode import UNANSWERED
from moderati.games.new_game import GameOptions, new_game
from moderati.games.views import suggestion
from moderati.scenarios.briefing import DECKS, Briefing

GUIDED = "guided"  # in the game's extras


class Lesson(NamedTuple):
    title: str
    text: str


_PLAIN_SECONDARIES = ("expedient-strike", "hold-the-line", "pride-in-precision", "seize-the-quadrants")
_BRIEFING = Briefing(
    map="line-of-battle",
    primary="chokepoint",
    planetary="industrial-world",
    battlefield="mist",
    bans=tuple(card for card in DECKS["secondary"] if card not in _PLAIN_SECONDARIES),
    layout=3,
    rounds=4,
)

# By the ask's topic, or by its phase and topic.
LESSONS = {
    "secondary": Lesson(
        "How to win",
        "You have a Reaver and a quick Warhound, and four rounds. The Primary Objective, under Mission below, scores"
        " for both sides. A Secondary scores for you alone. Many count Scale, a unit's size: 8 for a Reaver and 6 for"
        " a Warhound. Unsure? Hint is always there.",
    ),
    "objective": Lesson(
        "Objectives", "The side with more Scale near the brass diamond holds it. Drag it where it suits you."
    ),
    "deploy-next": Lesson("Deployment", "The sides take turns to set down one Titan in their own shaded zone."),
    "deploy": Lesson(
        "Deployment",
        "Drag the Titan, and turn it by the knob ahead of it. Its guns fire forwards, and buildings block both"
        " sight and movement.",
    ),
    "first-player": Lesson(
        "Strategy phase", "The First Player acts first in every phase. That means firing first, but also moving first."
    ),
    "order": Lesson(
        "Strategy phase",
        "An order trades one thing for another, and needs a Command check. You need not give any. While the enemy is"
        " far, Full Stride closes the gap.",
    ),
    "movement/activate": Lesson("Movement phase", "The sides take turns to move one Titan. Tap one of yours, twice."),
    "boost": Lesson(
        "Moving",
        "Drag the Titan within the lit area. Going sideways or backwards costs double, and turns are few, so end"
        " facing the enemy. Pushing the reactor buys Speed or turns, and heat.",
    ),
    "move": Lesson("Moving", "Drag the Titan within the lit area, and end facing the enemy. Then confirm."),
    "damage-control/activate": Lesson(
        "Damage Control phase",
        "Each Titan in turn rolls its repair dice. A reactor left in the orange or the red may overload first.",
    ),
    "repair": Lesson(
        "Repairs", "Each die pays for one repair, if it is high enough. Shields and a cool reactor matter most."
    ),
    "combat/activate": Lesson(
        "Combat phase", "The sides take turns to attack with one Titan. Lead with one that may not live to fire later."
    ),
    "target": Lesson(
        "Choosing a target",
        "All of a Titan's weapons fire at one target. Tap an enemy to see which of them bear, and the odds.",
    ),
    "weapon": Lesson(
        "Shields first",
        "While void shields stand, they take every hit. Strip them with many light shots, then use the heavy gun:"
        " its Strength and a die must beat the Armour.",
    ),
    "aim": Lesson("Templates", "A Blast hits every base that it touches, and twice under its hole. A miss scatters."),
    "defence": Lesson(
        "Under fire",
        "Each hit forces a shield save, and each failure costs a level. Pushing the reactor re-rolls 1s, for heat.",
    ),
}
END_PHASE = Lesson(
    "End phase",
    "That was one round. It closed with the End phase, in which lasting damage bites and orders lapse. Each round"
    " goes the same way, and the objectives are scored after the fourth.",
)
LAST_WORD = Lesson(
    "That is the game", "A full battle adds more Titans, Knights, Stratagems and a mission drawn afresh."
)


def guided_game(game_id: str, seed: int | None = None) -> Game:
    def pair(name: str, reaver: str, warhound: str) -> Force:
        return Force(name=name, units=(titan("reaver", name=reaver), titan("warhound", name=warhound)))

    opening = GameOptions(
        mode="screen",
        briefing=_BRIEFING,
        forces={
            "blue": pair("Your Titans", "Your Reaver", "Your Warhound"),
            "green": pair("The enemy", "Enemy Reaver", "Enemy Warhound"),
        },
        bots={"green": "standard"},
        seed=seed,
    )
    game = new_game(game_id, opening)
    state = game.battle.state
    state.effects = tuple(each for each in state.effects if each.id != Hand.id)  # no Stratagems, for either side
    game.record.title, game.record.extras[GUIDED] = "Your first battle", True
    return game


def spared(game: Game, ask: Ask[Any]) -> Any:
    """The answer to what a first battle leaves for later: the terrain, and the choice of sides."""
    return suggestion(game, ask) if game.record.extras.get(GUIDED) and ask.topic in ("terrain", "zone") else UNANSWERED


def lesson(game: Game, ask: Ask[Any] | None) -> tuple[Lesson, bool] | None:
    """The lesson for this moment, and whether it is new to the player."""
    if not game.record.extras.get(GUIDED):
        return None
    if ask is None:
        return (LAST_WORD, True) if game.over else None
    state, answered = game.battle.current, _answered(game)
    if state.round == 2 and not any(round_ == 2 for round_, _, _ in answered):
        return END_PHASE, True
    found = _lesson_for(state.phase, ask.topic)
    return found and (found, all(_lesson_for(phase, topic) != found for _, phase, topic in answered))


def _lesson_for(phase: str, topic: str) -> Lesson | None:
    return LESSONS.get(f"{phase}/{topic}") or LESSONS.get(topic)


def _answered(game: Game) -> list[tuple[int, str, str]]:
    """The round, the phase and the topic of each answer that the player has given."""
    battle = game.battle
    steps = [(data["round"], data["phase"], entry.answers) for entry, data in battle.history()]
    steps += [(battle.state.round, battle.state.phase, tuple(step.answers.values())) for step in battle.open]
    return [
        (round_, phase, answer.fingerprint.split("|")[1])
        for round_, phase, answers in steps
        for answer in answers
        if answer.by == "person"
    ]
