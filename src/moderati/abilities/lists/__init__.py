"""Army rules in a list: what they cost, who may take them, and whether a list is legal."""
