"""Seats, undo, saves and storage."""
