"""Exact outcomes of attacks, pushes and repairs."""
