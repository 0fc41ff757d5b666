"""The Open Engine War cards, a file for each deck."""
