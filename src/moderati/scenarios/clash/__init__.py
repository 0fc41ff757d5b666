"""Clash of Titans: six players on a sixteen-foot table."""
