"""Ovals, polygons, sight lines and paths. Knows no game."""
