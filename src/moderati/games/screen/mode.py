"""A game on screen: the app holds the table, the dice and the turn order."""

from moderati.games.mode import Mode


class ScreenMode(Mode):
    name = "screen"
    label = "On screen"


MODE = ScreenMode()
