"""The draw, maps, terrain, cards, missions and optional rules."""
