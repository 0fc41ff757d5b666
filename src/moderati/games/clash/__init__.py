"""Clash of Titans with people at it: the Warhammer 40,000 event, and the talk timer of any Clash."""
