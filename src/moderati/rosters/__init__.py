"""Reads players' army lists."""
