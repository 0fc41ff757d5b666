"""The Odds pages: a volley, and a Titan's reactor and repairs."""
