"""What a force brings to a battle: Stratagems, maniple traits and Personal Traits."""
