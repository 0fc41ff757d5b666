"""The pages that list and edit house rules."""
