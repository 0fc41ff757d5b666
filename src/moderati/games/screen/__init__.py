"""Play on screen."""
