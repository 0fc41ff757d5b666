"""The pages of Clash of Titans."""
