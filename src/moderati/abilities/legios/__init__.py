"""The Legios, a file for each."""
