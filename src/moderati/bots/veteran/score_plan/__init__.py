"""Planning back from the final score: where each unit should stand when the battle ends, and what that is worth."""
