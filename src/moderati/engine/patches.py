"""Reversible differences between two states in their JSON form. Applying one runs no rule."""

from typing import Any

Change = dict[str, Any]
"""`path` (the keys down to a value), with `old` unless it was added and `new` unless it was removed."""


def difference(old: dict[str, Any], new: dict[str, Any], path: tuple[str, ...] = ()) -> list[Change]:
    changes: list[Change] = []
    for key, after in new.items():
        if key not in old:
            changes.append({"path": [*path, key], "new": after})
        elif (before := old[key]) != after:
            if isinstance(before, dict) and isinstance(after, dict) and list(after)[: len(before)] == list(before):
                changes += difference(before, after, (*path, key))
            else:  # a mapping that lost a key is replaced whole, which keeps the order of its keys
                changes.append({"path": [*path, key], "old": before, "new": after})
    return changes


def patched(data: dict[str, Any], changes: list[Change], *, backwards: bool = False) -> dict[str, Any]:
    """The data with the changes made, or unmade. The original is left as it was."""
    for change in changes:
        data = _changed(data, change["path"], change, "old" if backwards else "new")
    return data


def _changed(data: dict[str, Any], path: list[str], change: Change, version: str) -> dict[str, Any]:
    data, key = dict(data), path[0]
    if len(path) > 1:
        data[key] = _changed(data[key], path[1:], change, version)
    elif version in change:
        data[key] = change[version]
    else:
        del data[key]
    return data
