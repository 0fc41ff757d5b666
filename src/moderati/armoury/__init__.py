"""Unit, weapon and maniple facts; forces, presets and their legality."""
