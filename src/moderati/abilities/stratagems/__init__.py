"""Stratagems and Battlefield Assets: bought in secret, and shown when they are played."""
