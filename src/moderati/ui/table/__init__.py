"""The pages of a table game."""
