"""Enters a battle that bots have played into a table game, as the players at that table would.

`trace` records the battle, `sheets` and `terminals` say what to tap at each level of help, and `hands` does the
tapping: straight into the game, or on real pages.
"""
