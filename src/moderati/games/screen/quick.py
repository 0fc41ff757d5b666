"""A quick battle against the bot: the mission is drawn and the table is set, so play begins at round 1."""

from moderati.armoury.presets import preset
from moderati.errors import UnknownIdError
from moderati.games.game import Game
from moderati.games.new_game import GameOptions, new_game
from moderati.scenarios.draw import draw

# By preset: its name here, and what it is like to play.
FORCES = {
    "legio-1000": ("Hunting pack", "A Reaver and three Warhounds. Fast, and the shortest battle."),
    "axiom": ("Battle line", "A Warlord, two Reavers and two Warhounds. A little of everything."),
    "household": ("Knight Household", "Six Banners of Knights. Close in, and bring the giants down."),
}


def quick_game(game_id: str, force: str, seed: int | None = None) -> Game:
    if force not in FORCES:
        raise UnknownIdError("force for a quick battle", force, FORCES)
    options = GameOptions(
        mode="screen",
        briefing=draw(seed, secret=True),
        forces={"blue": preset(force)},
        bots={"green": "standard"},
        seed=seed,
    )
    game = new_game(game_id, options)
    game.seats["blue"].settings["set-up"] = True
    return game
