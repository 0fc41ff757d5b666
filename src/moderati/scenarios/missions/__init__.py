"""The Death World and Forge World missions, a file for each."""
