"""Moderati: referee, opponent and analyst for Adeptus Titanicus."""

__version__ = "0.1.0"
