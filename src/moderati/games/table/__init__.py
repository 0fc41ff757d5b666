"""The table companion: real Titans and real dice, with the rules remembered."""
