"""The table on screen: answers the tape's questions and checks moves and placements."""
