"""Where a unit could go, and how good it would be to stand there."""
