"""State, asks, hooks, events, views and the step driver. Knows no rule."""
