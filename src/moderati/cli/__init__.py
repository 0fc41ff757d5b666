"""The moderati command, with no rule in it."""
