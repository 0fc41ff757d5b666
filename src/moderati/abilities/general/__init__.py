"""The army rules that belong to no one Legio or House."""
