"""Exact odds, worked out from the same attack profile that the dice roller reads."""
