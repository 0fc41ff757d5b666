"""The earlier name of `moderati.scenarios.initial_state`."""

from moderati.scenarios.initial_state import Forces, force_rules, new_state, plain_table, short_name

__all__ = ["Forces", "force_rules", "new_state", "plain_table", "short_name"]
