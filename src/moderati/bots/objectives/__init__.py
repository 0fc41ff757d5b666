"""What the cards and missions ask of a side, and which unit goes where for it."""
