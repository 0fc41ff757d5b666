"""The pages of a screen game."""
