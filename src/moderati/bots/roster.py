"""The earlier name of `moderati.bots.registry`."""

from moderati.bots.registry import BOTS, built_in_bot, make_bot

__all__ = ["BOTS", "built_in_bot", "make_bot"]
