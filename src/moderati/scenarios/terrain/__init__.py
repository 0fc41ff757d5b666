"""Lays out terrain, and checks the layouts that players draw."""
