"""How much help a seat wants. It is a setting, and can be changed at any time."""

from moderati.games.game import Game

HELP = "help"
SHEETS, DICE, TERMINALS = "sheets", "dice", "terminals"
LEVELS = {
    SHEETS: ("Sheets", "It shows what to roll, and you enter what changed."),
    DICE: ("Die by die", "It asks for every roll, one at a time. For learning the game."),
    TERMINALS: ("Terminals only", "You move the markers. It reminds you, runs the End phase and scores."),
}


def level_of(game: Game, seat: str) -> str:
    """A game from before there were sheets stays die by die until its players choose otherwise."""
    chosen = game.seats[seat].settings.get(HELP)
    if isinstance(chosen, str) and chosen in LEVELS:
        return chosen
    return SHEETS if game.battle.state.tables.edition > 1 else DICE
