"""Keeping games, forces and house rules on disk."""
